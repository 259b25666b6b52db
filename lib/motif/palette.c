#include "motif/palette.h"

#include "core/advice.h"
#include "core/pace.h"
#include "graph/levels.h"
#include "motif/methods.h"

enum {
    SHAPE_BITS = 64
};

void rgm_palette_clear(rgm_palette *palette)
{
    rgm_graph_free(palette->categorized);
    rgm_graph_free(palette->simple);
    rgm_pool_clear(&palette->memory);
    *palette = (rgm_palette){0};
}

static rgm_status check_count(rgm_context *context, const char *of, const char *name,
                              uint64_t count, int most)
{
    if (count > (uint64_t)most) {
        return RGM_FAIL(context, RGM_ERROR_DATA,
                        "'%.80s' has %" PRIu64 " values; a census takes at most %d %s colours",
                        name, count, most, of);
    }
    return RGM_OK;
}

static const char *copy_value(rgm_context *context, rgm_pool *pool, const rgm_attribute *attribute,
                              uint64_t index)
{
    char digits[RGM_REAL_TEXT_SIZE];
    const char *text = rgm_value_as_text(attribute, index, digits);
    return text ? rgm_pool_copy(context, pool, text, strlen(text) + 1, 1) : "NA";
}

static rgm_status read_node_colors(rgm_context *context, const rgm_graph *graph, const char *name,
                                   rgm_palette *palette)
{
    RGM_POOL(pool);
    rgm_levels levels = {0};
    if (name) {
        RGM_TRY(rgm_node_levels(context, graph, name, &pool, &levels));
        RGM_TRY(check_count(context, "node", name, levels.count, RGM_MOST_NODE_COLORS));
        palette->nodes = (rgm_colors){levels.attribute->name, (uint32_t)levels.count};
    }
    for (uint32_t i = 0; i < levels.count; i++) {
        palette->nodes.values[i] =
            copy_value(context, &palette->memory, levels.attribute, levels.example[i]);
    }
    palette->node_codes = rgm_pool_array(context, &palette->memory, graph->n, 1);
    RGM_TRY(palette->memory.status);
    RGM_FOR_POLLED (context, node, graph->n) {
        palette->node_codes[node] = (uint8_t)((name ? levels.of_node[node] << palette->modes : 0) |
                                              (palette->modes ? graph->nodes->modes[node] : 0));
    }
    return RGM_OK;
}

/* As a category with no value missing, and no longer the weight, an attribute of any type has one
 * rule for repeated edges, here and in the null: if they disagree, the edge is `mixed`. */
static rgm_status categorize(rgm_context *context, const rgm_graph *graph, const char *name,
                             rgm_graph **categorized)
{
    const rgm_attribute *given;
    RGM_TRY(rgm_graph_attribute(context, graph, RGM_OF_EDGES, name, &given));
    RGM_POOL(pool);
    uint64_t *codes = rgm_pool_array(context, &pool, graph->edges, sizeof *codes);
    RGM_TRY(pool.status);
    uint64_t count;
    RGM_TRY(rgm_number_values(context, given, codes, &count));
    RGM_TRY(check_count(context, "edge", name, count, RGM_MOST_EDGE_COLORS));
    const char *values[RGM_MOST_EDGE_COLORS] = {0};
    RGM_FOR_POLLED (context, edge, graph->edges) {
        if (!values[codes[edge]]) {
            values[codes[edge]] = copy_value(context, &pool, given, edge);
        }
    }
    RGM_TRY(pool.status);
    RGM_OWNED(rgm_attribute) category = NULL;
    RGM_TRY(rgm_attribute_from_codes(context, name, (const int64_t *)codes, graph->edges, values,
                                     count, &category));
    rgm_annotations changes = {.size = sizeof changes,
                               .flags = given == graph->weight ? RGM_DROP_WEIGHT : 0,
                               .edge_attributes = (const rgm_attribute *[]){category},
                               .edge_attribute_count = 1};
    return rgm_graph_annotate(context, graph, &changes, categorized);
}

static rgm_status read_edge_colors(rgm_context *context, const rgm_graph *graph, const char *name,
                                   rgm_palette *palette)
{
    RGM_TRY(categorize(context, graph, name, &palette->categorized));
    RGM_TRY(rgm_graph_simplify(context, palette->categorized, &palette->simple));
    const rgm_attribute *merged = rgm_attributes_find(&palette->simple->edge_attributes, name);
    RGM_TRY(check_count(context, "edge", name, merged->levels.count, RGM_MOST_EDGE_COLORS));
    palette->edges = (rgm_colors){merged->name, (uint32_t)merged->levels.count};
    int64_t mixed = -1;
    for (uint32_t i = 0; i < palette->edges.count; i++) {
        palette->edges.values[i] = rgm_names_text(&merged->levels, i);
        mixed = strcmp(palette->edges.values[i], "mixed") == 0 ? i : mixed;
    }
    RGM_FOR_POLLED (context, edge, palette->simple->edges < graph->edges ? merged->length : 0) {
        palette->mixed_edges += merged->integers[edge] == mixed;
    }
    return RGM_OK;
}

static int usual_sign(const char *value)
{
    static const char *const words[][2] = {{"1", "-1"},
                                           {"+", "-"},
                                           {"positive", "negative"},
                                           {"activation", "repression"},
                                           {"activator", "repressor"},
                                           {"activates", "represses"},
                                           {"stimulation", "inhibition"},
                                           {"stimulates", "inhibits"},
                                           {"excitatory", "inhibitory"},
                                           {"up", "down"}};
    char lower[16] = "";
    for (size_t i = 0; i + 1 < sizeof lower && value[i]; i++) {
        lower[i] = (char)(value[i] >= 'A' && value[i] <= 'Z' ? value[i] - 'A' + 'a' : value[i]);
    }
    for (size_t i = 0; i < 2 * RGM_COUNT_OF(words); i++) {
        if (strcmp(lower, words[i / 2][i % 2]) == 0) {
            return i % 2 ? -1 : 1;
        }
    }
    return 0;
}

/* In a code such as 1, 2, 3, the value 1 says nothing of a sign. So signs are taken only if both
 * occur, or if there is no other value. */
static void guess_signs(rgm_palette *palette)
{
    bool seen[3] = {false};
    for (uint32_t i = 0; i < palette->edges.count; i++) {
        palette->signs[i] = usual_sign(palette->edges.values[i]);
        seen[1 + palette->signs[i]] = true;
    }
    if (seen[1] && !(seen[0] && seen[2])) {
        memset(palette->signs, 0, sizeof palette->signs);
    }
}

/* `text` is the positive value, a comma, and the negative one. Either may hold commas too. */
static rgm_status read_signs(rgm_context *context, const char *text, rgm_palette *palette)
{
    const rgm_colors *colors = &palette->edges;
    char known[RGM_MESSAGE_SIZE / 2] = "";
    for (uint32_t i = 0; i < colors->count; i++) {
        size_t length = strlen(colors->values[i]);
        bool leads = strncmp(text, colors->values[i], length) == 0 && text[length] == ',';
        for (uint32_t j = 0; leads && j < colors->count; j++) {
            if (j != i && strcmp(text + length + 1, colors->values[j]) == 0) {
                palette->signs[i] = 1;
                palette->signs[j] = -1;
                return RGM_OK;
            }
        }
        rgm_append_to_list(known, sizeof known, colors->values[i]);
    }
    return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                    "signs is '%.80s'; it must be the edge colour that activates, a comma, and the "
                    "one that represses, and the colours are %s",
                    text, colors->count ? known : "not given");
}

rgm_status rgm_read_palette(rgm_context *context, const rgm_graph *graph,
                            const rgm_census_options *options, bool modes, rgm_palette *palette)
{
    palette->modes = modes;
    if (modes || options->node_colors) {
        RGM_TRY(read_node_colors(context, graph, options->node_colors, palette));
    }
    if (options->edge_colors) {
        RGM_TRY(read_edge_colors(context, graph, options->edge_colors, palette));
    }
    if (options->signs) {
        return read_signs(context, options->signs, palette);
    }
    guess_signs(palette);
    return RGM_OK;
}

static uint32_t bits_for(uint32_t largest)
{
    return largest ? 32 - (uint32_t)__builtin_clz(largest) : 0;
}

rgm_status rgm_palette_format(rgm_context *context, const rgm_palette *palette, bool directed,
                              uint32_t size, rgm_shape_format *format)
{
    *format = (rgm_shape_format){
        size, directed, palette->modes + bits_for((uint32_t)rgm_max(palette->nodes.count, 1) - 1),
        bits_for((uint32_t)rgm_max(palette->edges.count, 1))};
    uint32_t largest = size;
    while (rgm_shape_bits(*format, largest) > SHAPE_BITS) {
        largest--;
    }
    if (largest < size) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "size is %" PRIu32 "; with %" PRIu32 " node colours and %" PRIu32
                        " edge colours it must be at most %" PRIu32,
                        size, palette->nodes.count, palette->edges.count, largest);
    }
    return RGM_OK;
}

/* Finds a simple graph's colours, and the palette's number, from 1, for each of their levels. */
static rgm_status match_colors(rgm_context *context, const rgm_colors *colors,
                               const rgm_graph *graph, const int64_t **levels, uint8_t *color_of)
{
    const rgm_attribute *own = rgm_attributes_find(&graph->edge_attributes, colors->attribute);
    bool matches = own && own->type == RGM_ATTRIBUTE_CATEGORY && own->levels.count <= colors->count;
    for (size_t level = 0; matches && level < own->levels.count; level++) {
        uint8_t i = 0;
        while (i < colors->count &&
               strcmp(colors->values[i], rgm_names_text(&own->levels, level)) != 0) {
            i++;
        }
        color_of[level] = i + 1;
        matches = i < colors->count;
    }
    if (!matches) {
        char null[RGM_ADVICE_SIZE / 2];
        rgm_format(null, sizeof null, "types(%s)", colors->attribute);
        return RGM_FAIL(
            context, RGM_ERROR_ARGUMENT,
            "the edges of this null's graphs have no '%.80s' to colour them; %s keeps it",
            colors->attribute, RGM_OPTION(context, "null", null));
    }
    *levels = own->integers;
    return RGM_OK;
}

/* Gives each edge the link from its lesser end. */
static rgm_status link_edges(rgm_context *context, const rgm_palette *palette,
                             rgm_shape_format format, const rgm_graph *graph,
                             const rgm_numbered_graph *numbered, uint8_t *links)
{
    RGM_OWNED(rgm_graph) simple = NULL;
    const int64_t *levels = NULL;
    uint8_t color_of[RGM_MOST_EDGE_COLORS];
    if (palette->edges.attribute) {
        if (graph != palette->categorized) {
            RGM_TRY(rgm_graph_simplify(context, graph, &simple));
        }
        graph = simple ? simple : palette->simple;
        RGM_TRY(match_colors(context, &palette->edges, graph, &levels, color_of));
    }
    RGM_FOR_POLLED (context, edge, graph->edges) {
        rgm_node source = numbered->rows.ranks[graph->ends[2 * edge]];
        rgm_node target = numbered->rows.ranks[graph->ends[2 * edge + 1]];
        uint32_t color = levels ? color_of[levels[edge]] : 1;
        if (source != target) {
            links[rgm_find_edge(numbered, source, target)] |=
                (uint8_t)(source < target ? color : rgm_reverse_colors(format, color));
        }
    }
    return RGM_OK;
}

rgm_status rgm_color_graph(rgm_context *context, const rgm_palette *palette,
                           rgm_shape_format format, const rgm_graph *graph, rgm_pool *pool,
                           rgm_colored_graph *colored)
{
    RGM_DYADS(dyads);
    RGM_TRY(rgm_find_dyads(context, graph, &dyads));
    RGM_TRY(rgm_number_edges(context, &dyads.rows, pool, &colored->numbered));
    const rgm_ranked *rows = &colored->numbered.rows;
    colored->edges = dyads.edges;
    colored->links = rgm_pool_array(context, pool, 2 * rows->pairs, 1);
    colored->node_codes = rgm_pool_array(context, pool, rows->n, 1);
    RGM_TRY(pool->status);
    RGM_POOL(scratch);
    uint8_t *upward = rgm_pool_touched(context, &scratch, rows->pairs, 1);
    RGM_TRY(scratch.status);
    RGM_TRY(link_edges(context, palette, format, graph, &colored->numbered, upward));
    uint64_t spent = 0;
    for (rgm_node node = 0; node < rows->n; node++) {
        colored->node_codes[node] =
            palette->node_codes ? palette->node_codes[rows->nodes[node]] : 0;
        for (uint64_t arc = rows->offsets[node]; arc < rows->offsets[node + 1]; arc++) {
            uint32_t link = upward[colored->numbered.edge_of[arc]];
            colored->links[arc] =
                (uint8_t)(arc < rows->middles[node] ? rgm_reverse_colors(format, link) : link);
        }
        RGM_TRY(rgm_spend(context, &spent, 1 + colored->numbered.degrees[node]));
    }
    return RGM_OK;
}
