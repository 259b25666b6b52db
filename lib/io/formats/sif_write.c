/* Writes Cytoscape's SIF. The relation is the edge attribute `relation` of an undirected graph.
 * Otherwise it is "directed" or "undirected", since SIF has no other place for the direction. */
#include "io/format.h"
#include "io/write/losses.h"

/* A name may come first in the file, so it must not begin as a comment, a byte-order mark or gzip's
 * signature does. */
static bool fits(rgm_span name)
{
    return strcspn(name.text, "\t\r\n") == name.length && !rgm_span_opens_with(name, '#') &&
           !rgm_span_opens_with(name, '\xef') && !rgm_span_opens_with(name, '\x1f') &&
           rgm_span_trim(name).length == name.length;
}

static bool fits_as_relation(rgm_span level)
{
    return level.length > 0 && fits(level) && !rgm_span_among(level, "directed undirected");
}

static bool is_relation(const rgm_output *output, const rgm_attribute *attribute)
{
    return !output->directed && rgm_is_relation(attribute, fits_as_relation);
}

static rgm_status drop_what_is_lost(rgm_output *output)
{
    rgm_drop_modes(output, "SIF holds none");
    rgm_keep_attributes(output, RGM_OF_NODES, NULL, "SIF holds none");
    rgm_keep_attributes(output, RGM_OF_EDGES, is_relation,
                        "SIF holds only an undirected graph's category 'relation'");
    RGM_TRY(rgm_require_ids(output, false));
    if (output->names && !rgm_all_texts(output->names, fits)) {
        rgm_drop_names(output, "SIF cannot quote a tab, a line break, a blank at either end or "
                               "a leading #");
    }
    return RGM_OK;
}

static void write_name(rgm_output *output, uint64_t node, const char *after)
{
    char digits[RGM_DECIMAL_SIZE];
    rgm_write_span(output, rgm_output_name(output, node, digits));
    rgm_write_text(&output->text, after);
}

static rgm_status write_sif(rgm_output *output)
{
    const rgm_graph *graph = output->graph;
    if (graph->directed && graph->edges == 0) {
        return rgm_output_refuse(output, "SIF", "the direction of a graph with no arcs");
    }
    output->separator = '\t';
    RGM_TRY(drop_what_is_lost(output));
    const rgm_attribute *relation = rgm_attributes_find(&output->edge_attributes, "relation");
    bool repeats;
    RGM_TRY(rgm_output_repeats_within(output, relation, &repeats));
    if (repeats) {
        return rgm_output_refuse(output, "SIF", "repeated edges");
    }
    RGM_POOL(pool);
    uint8_t *touched;
    RGM_TRY(rgm_output_mark_touched(output, &pool, &touched));
    const char *direction = graph->directed ? "\tdirected\t" : "\tundirected\t";
    for (uint64_t i = 0; i < graph->edges && output->text.status == RGM_OK; i++) {
        write_name(output, graph->ends[2 * i], relation ? "\t" : direction);
        if (relation) {
            rgm_write_span(output, rgm_name_at(&relation->levels, (size_t)relation->integers[i]));
            rgm_write_byte(output, '\t');
        }
        write_name(output, graph->ends[2 * i + 1], "\n");
    }
    for (uint64_t node = 0; node < graph->n && output->text.status == RGM_OK; node++) {
        if (!touched[node]) {
            write_name(output, node, graph->edges > 0 ? "\n" : "\t\n");
        }
    }
    return RGM_OK;
}

const rgm_format_writer rgm_sif_writer = {.begin = write_sif};
