#include "io/stream/output.h"

#include "core/pace.h"
#include "io/nodes/touched.h"

enum {
    EDGES_PER_POLL = 1 << 16
};

void rgm_write_number(rgm_output *output, const char *before, uint64_t value)
{
    char digits[RGM_DECIMAL_SIZE];
    rgm_write_text(&output->text, before);
    rgm_write_span(output, rgm_span_of_number(digits, value));
}

rgm_span rgm_output_name(const rgm_output *output, uint64_t node, char digits[RGM_DECIMAL_SIZE])
{
    return output->names ? rgm_name_at(output->names, node) : rgm_span_of_number(digits, node);
}

rgm_status rgm_find_output_rows(const rgm_output *output, uint32_t direction, rgm_output_rows *rows)
{
    RGM_TRY(rgm_graph_adjacency(output->context, output->graph, direction, &rows->offsets,
                                &rows->neighbors));
    const rgm_node *neighbors = rows->neighbors;
    size_t ends_per_loop = output->directed ? 1 : 2;
    uint64_t spent = 0;
    rows->has_loops = rows->has_repeats = false;
    for (uint64_t node = 0; node < output->n; node++) {
        uint64_t first = rows->offsets[node];
        uint64_t end = rows->offsets[node + 1];
        RGM_TRY(rgm_spend(output->context, &spent, 1 + end - first));
        uint64_t loop_ends = first < end && neighbors[first] == node;
        uint64_t twins = 0;
        for (uint64_t i = first + 1; i < end; i++) {
            loop_ends += neighbors[i] == (rgm_node)node;
            twins += neighbors[i] == neighbors[i - 1];
        }
        rows->has_loops |= loop_ends > 0;
        rows->has_repeats |= twins > (loop_ends > 0 ? ends_per_loop - 1 : 0);
    }
    return RGM_OK;
}

rgm_status rgm_output_has_repeats(const rgm_output *output, bool *repeats)
{
    *repeats = output->may_repeat;
    if (*repeats && output->graph) {
        rgm_output_rows rows;
        RGM_TRY(rgm_find_output_rows(output, RGM_OUT, &rows));
        *repeats = rows.has_repeats;
    }
    return RGM_OK;
}

rgm_status rgm_names_are_ids(const rgm_output *output, bool *are_ids)
{
    RGM_NAME_TABLE(seen);
    *are_ids = output->names != NULL;
    for (uint64_t node = 0; *are_ids && node < output->n; node++) {
        rgm_span name = rgm_name_at(output->names, node);
        rgm_node first;
        RGM_TRY(node % EDGES_PER_POLL == 0 ? rgm_poll(output->context) : RGM_OK);
        RGM_TRY(rgm_name_table_add(output->context, &seen, name, &first));
        *are_ids = first == node && name.length > 0;
    }
    return RGM_OK;
}

void rgm_output_drop_names(rgm_output *output, const char *reason)
{
    if (output->names) {
        rgm_put_note(output->report,
                     "The nodes' names are lost, and they go by number, because %s.", reason);
    }
    output->names = NULL;
}

rgm_status rgm_output_require_ids(rgm_output *output)
{
    bool are_ids;
    RGM_TRY(rgm_names_are_ids(output, &are_ids));
    if (!are_ids) {
        rgm_output_drop_names(output, "some are empty or shared, which would merge nodes here");
    }
    return RGM_OK;
}

rgm_status rgm_output_mark_touched(const rgm_output *output, rgm_pool *pool, uint8_t **touched)
{
    uint8_t *marks = rgm_pool_zeroed(output->context, pool, output->n, sizeof *marks);
    RGM_TRY(pool->status);
    *touched = marks;
    bool all;
    return rgm_mark_touched(output->context, output->n, output->graph->ends, output->graph->edges,
                            marks, &all);
}

rgm_status rgm_output_refuse(const rgm_output *output, const char *format, const char *what)
{
    return RGM_FAIL(output->context, RGM_ERROR_FORMAT,
                    "%s cannot hold %s; an edge list, GML, GraphML or Pajek can", format, what);
}
