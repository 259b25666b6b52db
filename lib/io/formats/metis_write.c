/* Writes METIS. Its sizes and weights of nodes steer a partition, so only the node attributes that
 * are named as its reader names them become those: `size`, and `weight` or `weight1`, `weight2`,
 * ...
 */
#include "io/format.h"
#include "io/formats/provenance_write.h"
#include "io/write/losses.h"

static bool is_count(const rgm_attribute *attribute)
{
    bool fits = attribute && attribute->type == RGM_ATTRIBUTE_INTEGER;
    for (uint64_t i = 0; fits && i < attribute->length; i++) {
        fits = attribute->integers[i] >= 0;
    }
    return fits;
}

/* The attributes that open each line. */
typedef struct {
    const rgm_attribute **items;
    size_t count;
    bool has_size;
} leading_values;

static bool add_leading(const rgm_output *output, leading_values *leading, const char *name)
{
    const rgm_attribute *attribute = rgm_attributes_find(&output->node_attributes, name);
    if (!is_count(attribute)) {
        return false;
    }
    leading->items[leading->count++] = attribute;
    return true;
}

static bool is_leading(const rgm_output *output, const rgm_attribute *attribute)
{
    const leading_values *leading = output->state;
    for (size_t i = 0; i < leading->count; i++) {
        if (leading->items[i] == attribute) {
            return true;
        }
    }
    return false;
}

static bool is_metis_weight(double value)
{
    return value >= 1 && value <= 0x1p53 && value == floor(value);
}

static rgm_status drop_what_is_lost(rgm_output *output, leading_values *leading)
{
    leading->items = rgm_pool_array(output->context, &output->pool, output->node_attributes.count,
                                    sizeof(const rgm_attribute *));
    RGM_TRY(output->pool.status);
    leading->has_size = add_leading(output, leading, "size");
    for (bool more = !add_leading(output, leading, "weight"); more;) {
        char name[RGM_REAL_TEXT_SIZE];
        rgm_format(name, sizeof name, "weight%zu", leading->count - leading->has_size + 1);
        more = add_leading(output, leading, name);
    }
    output->state = leading;
    rgm_drop_names(output, "METIS holds none");
    rgm_drop_modes(output, "METIS holds none");
    rgm_keep_attributes(output, RGM_OF_NODES, is_leading,
                        "METIS holds only a node's size and weights");
    rgm_keep_attributes(output, RGM_OF_EDGES, rgm_is_output_weight, "METIS holds only the weights");
    return rgm_require_weights(output, "METIS", is_metis_weight, "whole numbers above 0");
}

static void write_header(rgm_output *output, const leading_values *leading)
{
    size_t node_weights = leading->count - leading->has_size;
    if (output->options.spec) {
        rgm_write_provenance(output, '%', "graph");
    }
    rgm_write_format(&output->text, "%" PRIu64 " %" PRIu64, output->n, output->graph->edges);
    if (leading->count > 0 || output->weight) {
        /* NetworKit reads the three flags as one number, with no zeros in front. */
        rgm_write_number(output, " ",
                         100U * leading->has_size + 10U * (node_weights > 0) + !!output->weight);
    }
    if (node_weights > 1) {
        rgm_write_number(output, " ", node_weights);
    }
    rgm_write_byte(output, '\n');
}

static void write_line(rgm_output *output, const leading_values *leading,
                       const rgm_output_rows *rows, const double *weights, uint64_t node)
{
    uint64_t first = rows->offsets[node];
    uint64_t end = rows->offsets[node + 1];
    for (size_t i = 0; i < leading->count; i++) {
        rgm_write_number(output, i > 0 ? " " : "", (uint64_t)leading->items[i]->integers[node]);
    }
    if (leading->count > 0 && first < end) {
        rgm_write_byte(output, ' ');
    }
    if (!weights) {
        rgm_write_node_line(output, rows->neighbors + first, end - first);
        return;
    }
    for (uint64_t i = first; i < end; i++) {
        rgm_write_number(output, i > first ? " " : "", (uint64_t)rows->neighbors[i] + 1);
        rgm_write_number(output, " ", (uint64_t)weights[i]);
    }
    rgm_write_byte(output, '\n');
}

static rgm_status check_metis(const rgm_output *output)
{
    return output->directed ? rgm_output_refuse(output, "METIS", "a directed graph") : RGM_OK;
}

static rgm_status write_metis(rgm_output *output)
{
    rgm_output_rows rows;
    RGM_TRY(rgm_find_output_rows(output, RGM_OUT, &rows));
    if (rows.has_repeats || rows.has_loops) {
        return rgm_output_refuse(output, "METIS", rows.has_repeats ? "repeated edges" : "loops");
    }
    leading_values *leading = rgm_pool_zeroed(output->context, &output->pool, 1, sizeof *leading);
    double *weights = NULL;
    RGM_TRY(output->pool.status);
    RGM_TRY(drop_what_is_lost(output, leading));
    if (output->weight) {
        RGM_TRY(rgm_find_row_weights(output, &rows, &weights));
    }
    if (output->graph->edges == 0) {
        rgm_put_note(output->report, "METIS's own programs refuse a graph with no edges.");
    }
    output->first_number = 1;
    write_header(output, leading);
    for (uint64_t node = 0; node < output->n && output->text.status == RGM_OK; node++) {
        write_line(output, leading, &rows, weights, node);
    }
    return RGM_OK;
}

const rgm_format_writer rgm_metis_writer = {.check = check_metis, .begin = write_metis};
