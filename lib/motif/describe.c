#include "motif/describe.h"

#include "core/advice.h"
#include "core/text.h"
#include "motif/triad.h"

#include <string.h>

typedef struct {
    uint32_t size;
    const char *edges; /* In any labelling. */
    const char *name;
} usual_name;

static const usual_name directed_names[] = {
    {3, "", "empty"},
    {3, "01", "single arc"},
    {3, "01 10", "mutual pair"},
    {3, "01 02", "out-star"},
    {3, "10 20", "in-star"},
    {3, "01 12", "chain"},
    {3, "01 10 20", "mutual in"},
    {3, "01 10 02", "mutual out"},
    {3, "01 10 02 20", "mutual chain"},
    {3, "01 02 12", "feed-forward loop"},
    {3, "01 12 20", "3-cycle"},
    {3, "01 10 20 21", "regulated mutual"},
    {3, "01 10 02 12", "regulating mutual"},
    {3, "01 10 12 20", "mutual cascade"},
    {3, "01 10 02 20 12", "semi-clique"},
    {4, "01 02 03", "out-star"},
    {4, "10 20 30", "in-star"},
    {4, "01 12 23", "chain"},
    {4, "02 03 12 13", "bi-fan"},
    {4, "01 02 13 23", "bi-parallel"},
    {4, "01 12 23 30", "4-cycle"},
    {5, "01 02 03 04", "out-star"},
    {5, "10 20 30 40", "in-star"},
    {5, "01 12 23 34", "chain"},
    {5, "01 12 23 34 40", "5-cycle"},
    {6, "01 02 03 04 05", "out-star"},
    {6, "10 20 30 40 50", "in-star"},
    {6, "01 12 23 34 45", "chain"},
    {6, "01 12 23 34 45 50", "6-cycle"},
    {7, "01 02 03 04 05 06", "out-star"},
    {7, "10 20 30 40 50 60", "in-star"},
    {7, "01 12 23 34 45 56", "chain"},
    {7, "01 12 23 34 45 56 60", "7-cycle"},
    {8, "01 02 03 04 05 06 07", "out-star"},
    {8, "10 20 30 40 50 60 70", "in-star"},
    {8, "01 12 23 34 45 56 67", "chain"},
    {8, "01 12 23 34 45 56 67 70", "8-cycle"},
};

static const usual_name undirected_names[] = {
    {3, "01 12", "path"},
    {3, "01 02 12", "triangle"},
    {4, "01 02 03", "star"},
    {4, "01 12 23", "path"},
    {4, "01 02 12 23", "paw"},
    {4, "01 12 23 30", "4-cycle"},
    {4, "01 12 23 30 02", "diamond"},
    {5, "01 02 03 04", "star"},
    {5, "01 12 23 34", "path"},
    {5, "01 02 03 34", "fork"},
    {5, "01 12 23 34 40", "5-cycle"},
    {5, "01 02 12 13 24", "bull"},
    {5, "01 02 12 03 04", "cricket"},
    {5, "01 02 12 23 34", "tadpole"},
    {5, "01 12 23 30 04", "banner"},
    {5, "01 02 12 03 04 34", "butterfly"},
    {5, "01 12 23 34 40 02", "house"},
    {5, "01 12 23 30 02 04", "dart"},
    {5, "01 12 23 30 02 14", "kite"},
    {5, "02 03 04 12 13 14", "K2,3"},
    {5, "01 02 03 04 12 23 34", "gem"},
    {5, "01 02 03 04 12 13 14", "book"},
    {5, "01 02 03 12 13 23 34", "lollipop"},
    {5, "01 02 03 04 12 23 34 41", "wheel"},
    {6, "01 02 03 04 05", "star"},
    {6, "01 12 23 34 45", "path"},
    {6, "01 12 23 34 45 50", "6-cycle"},
    {6, "01 02 12 03 14 25", "net"},
    {6, "01 12 23 34 45 50 03", "domino"},
    {6, "02 03 04 05 12 13 14 15", "K2,4"},
    {6, "03 04 05 13 14 15 23 24 25", "K3,3"},
    {6, "01 02 12 34 35 45 03 14 25", "prism"},
    {6, "01 02 03 04 05 12 23 34 45 51", "wheel"},
    {6, "02 03 04 05 12 13 14 15 24 25 34 35", "octahedron"},
    {7, "01 02 03 04 05 06", "star"},
    {7, "01 12 23 34 45 56", "path"},
    {7, "01 12 23 34 45 56 60", "7-cycle"},
    {8, "01 02 03 04 05 06 07", "star"},
    {8, "01 12 23 34 45 56 67", "path"},
    {8, "01 12 23 34 45 56 67 70", "8-cycle"},
};

const char *const rgm_triad_labels[RGM_TRIAD_CLASSES] = {
    "003",  "012",  "021D", "102",  "021C", "111U", "021U", "030T",
    "120U", "111D", "201",  "030C", "120C", "120D", "210",  "300"};

/* Mangan and Alon's (2003), by which arcs repress: 4 for X>Y, 2 for X>Z and 1 for Y>Z. */
static const char *const signed_loops[] = {
    "C1 feed-forward loop", "I1 feed-forward loop", "I3 feed-forward loop", "C3 feed-forward loop",
    "I4 feed-forward loop", "C4 feed-forward loop", "C2 feed-forward loop", "I2 feed-forward loop"};

void rgm_name_ids(rgm_shape_format format, rgm_class_names *names)
{
    const usual_name *usual = format.directed ? directed_names : undirected_names;
    size_t count = format.directed ? RGM_COUNT_OF(directed_names) : RGM_COUNT_OF(undirected_names);
    rgm_shape_format plain = rgm_plain_format(format);
    uint64_t clique = 0;
    for (uint32_t bit = 0; bit < format.size * format.size; bit++) {
        clique |= (uint64_t)(bit % (format.size + 1) != 0) << bit;
    }
    *names = (rgm_class_names){1, {clique}, {"clique"}};
    for (size_t i = 0; i < count; i++) {
        if (usual[i].size == format.size) {
            rgm_shape shape = rgm_spell_shape(plain, usual[i].edges);
            names->ids[names->count] = rgm_classify(plain, &shape, NULL).id;
            names->names[names->count++] = usual[i].name;
        }
    }
}

static const char *usual_name_of(const rgm_census_kind *kind, uint64_t id)
{
    /* From the last, so that a triangle is not called a clique. */
    for (size_t i = kind->names.count; i-- > 0;) {
        if (kind->names.ids[i] == id) {
            return kind->names.names[i];
        }
    }
    return NULL;
}

const char *rgm_class_name(const rgm_census_kind *kind, rgm_class class)
{
    if (rgm_has_signed_loops(kind) && class.id == RGM_FEED_FORWARD_LOOP) {
        rgm_shape shape = rgm_shape_of(kind->format, class);
        int xy = kind->palette.signs[shape.arcs[0][1] - 1];
        int xz = kind->palette.signs[shape.arcs[0][2] - 1];
        int yz = kind->palette.signs[shape.arcs[1][2] - 1];
        if (xy && xz && yz) {
            return signed_loops[4 * (xy < 0) + 2 * (xz < 0) + (yz < 0)];
        }
    }
    return usual_name_of(kind, class.id);
}

bool rgm_is_signed_loop_name(const char *text)
{
    for (size_t i = 0; i < RGM_COUNT_OF(signed_loops); i++) {
        if (strcmp(text, signed_loops[i]) == 0 ||
            (strlen(text) == 2 && strncmp(text, signed_loops[i], 2) == 0)) {
            return true;
        }
    }
    return false;
}

const char *rgm_class_label(const rgm_census_kind *kind, rgm_class class,
                            char label[RGM_LABEL_SIZE])
{
    const rgm_palette *palette = &kind->palette;
    rgm_shape shape = rgm_shape_of(kind->format, class);
    char *end = label + rgm_format(label, RGM_LABEL_SIZE, "%" PRIu64, class.id);
    if (palette->modes) {
        *end++ = '/';
        for (uint32_t node = 0; node < kind->format.size; node++) {
            *end++ = (char)('1' + shape.nodes[node] % 2);
        }
    }
    if (palette->nodes.attribute) {
        *end++ = '/';
        for (uint32_t node = 0; node < kind->format.size; node++) {
            *end++ = RGM_COLOR_LETTERS[shape.nodes[node] >> palette->modes];
        }
    }
    if (palette->edges.attribute) {
        *end++ = '/';
        RGM_FOR_SHAPE_ARCS (kind->format, &shape, from, to) {
            *end++ = RGM_COLOR_LETTERS[shape.arcs[from][to] - 1];
        }
    }
    *end = '\0';
    return label;
}

void rgm_put_shape(rgm_result *result, const char *table, const rgm_census_kind *kind,
                   rgm_class class)
{
    rgm_shape_format format = rgm_plain_format(kind->format);
    rgm_shape shape = rgm_shape_of(format, (rgm_class){class.id});
    char edges[4 * RGM_MOTIF_MAX_SIZE * RGM_MOTIF_MAX_SIZE];
    size_t length = 0;
    RGM_FOR_SHAPE_ARCS (format, &shape, from, to) {
        edges[length++] = (char)('0' + from);
        edges[length++] = format.directed ? '>' : '-';
        edges[length++] = (char)('0' + to);
        edges[length++] = ' ';
    }
    edges[length ? length - 1 : 0] = '\0';
    rgm_put_integer(result, table, "id", class.id);
    if (!rgm_has_catalogue(format.directed, format.size)) {
        char digits[RGM_REAL_TEXT_SIZE];
        rgm_format(digits, sizeof digits, "%" PRIu64, class.id);
        rgm_put_text(result, table, "id_text", digits);
    }
    rgm_put_text(result, table, "name",
                 table ? rgm_class_name(kind, class) : usual_name_of(kind, class.id));
    if (format.directed && format.size == 3) {
        uint32_t code = rgm_triad_code(shape.arcs[0][1] + 2U * shape.arcs[1][0],
                                       shape.arcs[0][2] + 2U * shape.arcs[2][0],
                                       shape.arcs[1][2] + 2U * shape.arcs[2][1]);
        rgm_put_text(result, table, "triad", rgm_triad_labels[rgm_triad_class(code)]);
    }
    rgm_put_text(result, table, "edges", edges);
}

void rgm_put_class_colors(rgm_result *result, const char *table, const rgm_census_kind *kind,
                          rgm_class class)
{
    const rgm_palette *palette = &kind->palette;
    rgm_shape shape = rgm_shape_of(kind->format, class);
    char label[RGM_LABEL_SIZE];
    rgm_put_text(result, table, "class", rgm_class_label(kind, class, label));
    if (palette->modes) {
        const char *modes = strchr(label, '/') + 1;
        label[modes - label + kind->format.size] = '\0';
        rgm_put_text(result, table, "modes", modes);
    }
    char list[4 * RGM_MESSAGE_SIZE];
    if (palette->nodes.attribute) {
        list[0] = '\0';
        for (uint32_t node = 0; node < kind->format.size; node++) {
            rgm_append_to_list(list, sizeof list,
                               palette->nodes.values[shape.nodes[node] >> palette->modes]);
        }
        rgm_put_text(result, table, "node_colors", list);
    }
    if (palette->edges.attribute) {
        list[0] = '\0';
        RGM_FOR_SHAPE_ARCS (kind->format, &shape, from, to) {
            rgm_append_to_list(list, sizeof list, palette->edges.values[shape.arcs[from][to] - 1]);
        }
        rgm_put_text(result, table, "edge_colors", list);
    }
}

void rgm_put_class(rgm_result *result, const char *table, const rgm_census_kind *kind,
                   rgm_class class)
{
    rgm_put_shape(result, table, kind, class);
    if (rgm_has_colors_or_modes(kind)) {
        rgm_put_class_colors(result, table, kind, class);
    }
}

static void put_colors(rgm_result *result, const char *of, const rgm_colors *colors)
{
    for (uint32_t i = 0; i < colors->count; i++) {
        rgm_put_text(result, "colors", "of", of);
        rgm_put_text(result, "colors", "attribute", colors->attribute);
        rgm_put_text(result, "colors", "letter", (char[]){RGM_COLOR_LETTERS[i], '\0'});
        rgm_put_text(result, "colors", "value", colors->values[i]);
    }
}

void rgm_put_palette(const rgm_context *context, rgm_result *result, const rgm_census_kind *kind)
{
    const rgm_palette *palette = &kind->palette;
    put_colors(result, "node", &palette->nodes);
    put_colors(result, "edge", &palette->edges);
    if (palette->mixed_edges > 0) {
        rgm_put_note(
            result,
            "An edge that is listed with several values of '%.80s' has the colour `mixed`, "
            "and no sign. There are %" PRIu64 ".",
            palette->edges.attribute, palette->mixed_edges);
    }
    if (kind->format.directed && kind->format.size == 3 && palette->edges.count > 1 &&
        !rgm_has_signed_loops(kind)) {
        rgm_put_note(result, "If these colours are signs, %s names the feed-forward loops.",
                     RGM_OPTION(context, "signs", "POSITIVE,NEGATIVE"));
    }
}
