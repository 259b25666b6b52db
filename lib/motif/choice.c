#include "motif/choice.h"

#include "core/advice.h"
#include "core/text.h"

#include <string.h>

/* The id that the text starts with, or that has its name; or 0. */
static uint64_t id_in(const rgm_class_names *names, const char *text)
{
    for (size_t i = 0; i < names->count; i++) {
        if (strcmp(text, names->names[i]) == 0) {
            return names->ids[i];
        }
    }
    uint64_t id;
    size_t digits = strspn(text, "0123456789");
    bool is_id =
        (text[digits] == '\0' || text[digits] == '/') && rgm_parse_integer(text, digits, &id);
    return is_id ? id : 0;
}

/* The id of the connected shape that has this sum of bits, or else 0. */
static uint64_t least_id(rgm_shape_format format, uint64_t id)
{
    format = rgm_plain_format(format);
    rgm_shape shape = {0};
    for (; id; id &= id - 1) {
        uint32_t from = (uint32_t)__builtin_ctzll(id) / format.size;
        uint32_t to = (uint32_t)__builtin_ctzll(id) % format.size;
        if (from >= format.size || from == to) {
            return 0;
        }
        shape.arcs[from][to] = 1;
        shape.arcs[to][from] |= !format.directed;
    }
    return rgm_shape_is_connected(format, &shape) ? rgm_classify(format, &shape, NULL).id : 0;
}

uint32_t rgm_size_of_choice(bool directed, const char *text)
{
    for (uint32_t size = 3; size <= RGM_MOTIF_MAX_SIZE; size++) {
        rgm_shape_format format = {size, directed};
        rgm_class_names names;
        rgm_name_ids(format, &names);
        uint64_t id = id_in(&names, text);
        if (id != 0 && least_id(format, id) == id) {
            return size;
        }
    }
    return 3;
}

/* Reads the next of the first `count` letters, or else makes *text NULL. */
static uint8_t next_color(const char **text, const char *letters, uint32_t count)
{
    const char *found = *text && **text ? memchr(letters, **text, count) : NULL;
    *text = found ? *text + 1 : NULL;
    return found ? (uint8_t)(found - letters) : 0;
}

/* Reads what follows the id in a label. */
static bool read_colors(const rgm_census_kind *kind, const char *text, rgm_shape *shape)
{
    const rgm_palette *palette = &kind->palette;
    if (palette->modes) {
        next_color(&text, "/", 1);
        for (uint32_t node = 0; node < kind->format.size; node++) {
            shape->nodes[node] = next_color(&text, "12", 2);
        }
    }
    if (palette->nodes.attribute) {
        next_color(&text, "/", 1);
        for (uint32_t node = 0; node < kind->format.size; node++) {
            uint8_t color = next_color(&text, RGM_COLOR_LETTERS, palette->nodes.count);
            shape->nodes[node] |= (uint8_t)(color << palette->modes);
        }
    }
    if (palette->edges.attribute) {
        next_color(&text, "/", 1);
        RGM_FOR_SHAPE_ARCS (kind->format, shape, from, to) {
            uint8_t color = 1 + next_color(&text, RGM_COLOR_LETTERS, palette->edges.count);
            shape->arcs[from][to] = color;
            shape->arcs[to][from] = kind->format.directed ? shape->arcs[to][from] : color;
        }
    }
    return text && !*text;
}

static rgm_status refuse_choice(rgm_context *context, const rgm_census_kind *kind, const char *text)
{
    char known[RGM_MESSAGE_SIZE / 2] = "";
    for (size_t i = kind->names.count; i-- > 0;) {
        if (least_id(kind->format, kind->names.ids[i])) {
            rgm_append_to_list(known, sizeof known, kind->names.names[i]);
        }
    }
    return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                    "'%.80s' is no connected class of %" PRIu32 " nodes in %s graph; give an id or "
                    "a class from its census, or one of the names %s",
                    text, kind->format.size, kind->format.directed ? "a directed" : "an undirected",
                    known);
}

rgm_status rgm_read_choice(rgm_context *context, const rgm_census_kind *kind, const char *text,
                           rgm_class_choice *choice)
{
    if (rgm_is_signed_loop_name(text)) {
        *choice = (rgm_class_choice){RGM_FEED_FORWARD_LOOP, text};
        return rgm_has_signed_loops(kind)
                   ? RGM_OK
                   : RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                              "%.2s is a signed feed-forward loop, so it needs a directed graph, "
                              "size 3 and %s, and %s unless the values are usual ones",
                              text, RGM_OPTION(context, "edge-colors", "ATTRIBUTE"),
                              RGM_OPTION(context, "signs", "POSITIVE,NEGATIVE"));
    }
    *choice = (rgm_class_choice){id_in(&kind->names, text)};
    if (choice->id == 0 || least_id(kind->format, choice->id) != choice->id) {
        return refuse_choice(context, kind, text);
    }
    const char *colors = strchr(text, '/');
    if (!colors) {
        return RGM_OK;
    }
    rgm_shape shape = rgm_shape_of(rgm_plain_format(kind->format), (rgm_class){choice->id});
    if (!read_colors(kind, colors, &shape)) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "'%.80s' does not suit these colours; give a class from a census that has "
                        "the same ones, or only its id",
                        text);
    }
    choice->has_colors = true;
    choice->colors = rgm_classify(kind->format, &shape, NULL).colors;
    return RGM_OK;
}

bool rgm_is_chosen(const rgm_census_kind *kind, const rgm_class_choice *choice, rgm_class class)
{
    if (choice->signed_name) {
        return strncmp(rgm_class_name(kind, class), choice->signed_name, 2) == 0;
    }
    return !choice->has_colors || class.colors == choice->colors;
}
