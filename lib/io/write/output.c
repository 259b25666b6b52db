#include "io/write/output.h"

#include "core/pace.h"
#include "io/nodes/node_list.h"
#include "io/nodes/touched.h"
#include "io/table/symmetry.h"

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
        uint64_t repeats = 0;
        for (uint64_t i = first + 1; i < end; i++) {
            loop_ends += neighbors[i] == (rgm_node)node;
            repeats += neighbors[i] == neighbors[i - 1];
        }
        rows->has_loops |= loop_ends > 0;
        rows->has_repeats |= repeats > (loop_ends > 0 ? ends_per_loop - 1 : 0);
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

static uint64_t find_neighbor(const rgm_output_rows *rows, rgm_node node, rgm_node neighbor)
{
    uint64_t low = rows->offsets[node];
    for (uint64_t size = rows->offsets[node + 1] - low; size > 1; size -= size / 2) {
        low += rows->neighbors[low + size / 2] <= neighbor ? size / 2 : 0;
    }
    return low;
}

rgm_status rgm_find_row_weights(rgm_output *output, const rgm_output_rows *rows, double **weights)
{
    const rgm_graph *graph = output->graph;
    double *found =
        rgm_pool_zeroed(output->context, &output->pool, rows->offsets[output->n], sizeof *found);
    RGM_TRY(output->pool.status);
    RGM_FOR_POLLED (output->context, i, graph->edges) {
        const rgm_node *ends = graph->ends + 2 * i;
        found[find_neighbor(rows, ends[0], ends[1])] = output->weight->reals[i];
        if (!graph->directed) {
            found[find_neighbor(rows, ends[1], ends[0])] = output->weight->reals[i];
        }
    }
    *weights = found;
    return RGM_OK;
}

/* Unless this sum is 0 the graph is not symmetric, which spares most graphs the building of their
 * rows. */
static rgm_status find_imbalance(const rgm_output *output, uint64_t *imbalance)
{
    const rgm_node *ends = output->graph->ends;
    uint64_t sum = 0;
    RGM_FOR_POLLED (output->context, i, output->graph->edges) {
        sum += rgm_arc_imbalance(ends[2 * i], ends[2 * i + 1], 0);
    }
    *imbalance = sum;
    return RGM_OK;
}

static rgm_status compare_opposite_weights(rgm_output *output, const rgm_output_rows *rows,
                                           bool *are_close)
{
    /* Far above the rounding that a reader forgives in a symmetric matrix. */
    const double tolerance = 1e-4;
    double *weights;
    double largest = 0;
    double widest_gap = 0;
    RGM_TRY(rgm_find_row_weights(output, rows, &weights));
    RGM_FOR_POLLED (output->context, i, output->graph->edges) {
        const rgm_node *ends = output->graph->ends + 2 * i;
        double weight = output->weight->reals[i];
        largest = fmax(largest, fabs(weight));
        widest_gap =
            fmax(widest_gap, fabs(weight - weights[find_neighbor(rows, ends[1], ends[0])]));
    }
    *are_close = widest_gap <= tolerance * largest;
    return RGM_OK;
}

rgm_status rgm_output_hides_direction(rgm_output *output, bool *hides)
{
    uint64_t imbalance = 1;
    *hides = false;
    if (output->directed) {
        RGM_TRY(find_imbalance(output, &imbalance));
    }
    if (imbalance != 0) {
        return RGM_OK;
    }
    rgm_output_rows out;
    rgm_output_rows in;
    RGM_TRY(rgm_find_output_rows(output, RGM_OUT, &out));
    RGM_TRY(rgm_find_output_rows(output, RGM_IN, &in));
    *hides = memcmp(in.offsets, out.offsets, (output->n + 1) * sizeof *in.offsets) == 0 &&
             memcmp(in.neighbors, out.neighbors, in.offsets[output->n] * sizeof(rgm_node)) == 0;
    if (*hides && output->weight && !out.has_repeats) {
        return compare_opposite_weights(output, &out, hides);
    }
    return RGM_OK;
}

rgm_status rgm_output_repeats_within(const rgm_output *output, const rgm_attribute *relation,
                                     bool *repeats)
{
    RGM_TRY(rgm_output_has_repeats(output, repeats));
    if (!*repeats || !relation) {
        return RGM_OK;
    }
    RGM_NAME_TABLE(entries);
    const rgm_node *ends = output->graph->ends;
    RGM_FOR_POLLED (output->context, i, output->graph->edges) {
        uint64_t entry[] = {rgm_entry_key(ends[2 * i], ends[2 * i + 1]),
                            (uint64_t)relation->integers[i]};
        rgm_node index;
        RGM_TRY(rgm_name_table_add(output->context, &entries,
                                   (rgm_span){(const char *)entry, sizeof entry}, &index));
    }
    *repeats = entries.names.count < output->graph->edges;
    return RGM_OK;
}

bool rgm_all_texts(const rgm_names *texts, bool (*passes)(rgm_span text))
{
    for (size_t i = 0; i < texts->count; i++) {
        if (!passes(rgm_name_at(texts, i))) {
            return false;
        }
    }
    return true;
}

bool rgm_is_relation(const rgm_attribute *attribute, bool (*is_held)(rgm_span level))
{
    bool is_relation = attribute->type == RGM_ATTRIBUTE_CATEGORY &&
                       strcmp(attribute->name, "relation") == 0 &&
                       rgm_all_texts(&attribute->levels, is_held);
    for (uint64_t i = 0; is_relation && i < attribute->length; i++) {
        is_relation = !rgm_value_is_missing(attribute, i);
    }
    return is_relation;
}

bool rgm_has_empty_mode(const rgm_output *output)
{
    return output->modes &&
           (!memchr(output->modes, 0, output->n) || !memchr(output->modes, 1, output->n));
}

rgm_status rgm_names_are_ids(const rgm_output *output, bool by_mode, bool *are_ids)
{
    RGM_NAME_TABLE(first_mode);
    RGM_NAME_TABLE(second_mode);
    *are_ids = output->names != NULL;
    /* Among numbers, a reader takes 1.0 for 1, unless the file has our own header. */
    bool is_ours = output->separator == ' ' && rgm_output_has_header(output);
    bool are_numbers = *are_ids && !is_ours && rgm_all_texts(output->names, rgm_span_is_number);
    RGM_FOR_POLLED (output->context, node, *are_ids ? output->n : 0) {
        char digits[RGM_REAL_TEXT_SIZE];
        rgm_span name = rgm_name_at(output->names, node);
        name = are_numbers ? rgm_plain_id(name, digits) : name;
        rgm_name_table *seen =
            by_mode && output->modes && output->modes[node] ? &second_mode : &first_mode;
        size_t before = seen->names.count;
        rgm_node index;
        RGM_TRY(rgm_name_table_add(output->context, seen, name, &index));
        if (index < before || name.length == 0) {
            *are_ids = false;
            return RGM_OK;
        }
    }
    return RGM_OK;
}

rgm_status rgm_order_by_mode(rgm_output *output)
{
    const uint8_t *modes = output->modes;
    bool is_ordered = true;
    RGM_FOR_POLLED (output->context, node, modes ? output->n : 0) {
        is_ordered &= modes[node] || output->first_mode_size == node;
        output->first_mode_size += !modes[node];
    }
    if (is_ordered) {
        return RGM_OK;
    }
    output->places = rgm_pool_array(output->context, &output->pool, output->n, sizeof(rgm_node));
    output->order = rgm_pool_array(output->context, &output->pool, output->n, sizeof(rgm_node));
    RGM_TRY(output->pool.status);
    uint64_t next[] = {0, output->first_mode_size};
    RGM_FOR_POLLED (output->context, node, output->n) {
        output->order[next[modes[node]]] = (rgm_node)node;
        output->places[node] = (rgm_node)next[modes[node]]++;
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
