#include "io/table/symmetry.h"

#include "core/advice.h"
#include "core/pace.h"

/* Sums rgm_arc_imbalance() over the entries, without the weights and with them. The two sums settle
 * nearly every matrix with no sorting. */
static rgm_status sum_differences(const rgm_reader *reader, uint64_t sums[2])
{
    const rgm_node *ends = reader->edges.ends;
    RGM_FOR_POLLED (reader->context, i, reader->edges.count) {
        uint64_t weight = 0;
        sums[0] += rgm_arc_imbalance(ends[2 * i], ends[2 * i + 1], 0);
        if (reader->weight_count > 0) {
            memcpy(&weight, &reader->weights[i], sizeof weight);
            sums[1] += rgm_arc_imbalance(ends[2 * i], ends[2 * i + 1], weight);
        }
    }
    return RGM_OK;
}

/* Whether opposite entries agree up to rounding, in a matrix whose pattern is symmetric. */
static rgm_status compare_weights(const rgm_reader *reader, bool *are_close)
{
    const rgm_node *ends = reader->edges.ends;
    RGM_KEYED_LIST(upper);
    RGM_KEYED_LIST(lower);
    RGM_FOR_POLLED (reader->context, i, reader->edges.count) {
        rgm_node u = ends[2 * i];
        rgm_node v = ends[2 * i + 1];
        rgm_entry entry = {rgm_entry_key(rgm_min(u, v), rgm_max(u, v)),
                           {.real = reader->weights[i]}};
        if (u != v) {
            RGM_TRY(rgm_keyed_list_add(reader->context, u < v ? &upper : &lower, entry));
        }
    }
    RGM_TRY(rgm_keyed_list_sort(reader->context, &upper));
    RGM_TRY(rgm_keyed_list_sort(reader->context, &lower));
    *are_close = upper.count == lower.count;
    RGM_FOR_POLLED (reader->context, i, *are_close ? upper.count : 0) {
        *are_close &= rgm_entries_agree(upper.items[i].real, lower.items[i].real);
    }
    return RGM_OK;
}

/* A triangle may be an acyclic graph, or half of a symmetric matrix, as MRtrix writes a connectome.
 */
static rgm_status note_triangle(rgm_reader *reader)
{
    const rgm_node *ends = reader->edges.ends;
    bool above = false;
    bool below = false;
    RGM_FOR_POLLED (reader->context, i, reader->edges.count) {
        above |= ends[2 * i] < ends[2 * i + 1];
        below |= ends[2 * i] > ends[2 * i + 1];
        if (above && below) {
            return RGM_OK;
        }
    }
    rgm_put_note(reader->report,
                 "The matrix is triangular, and is read as directed. If it is half of a symmetric "
                 "one, give %s.",
                 RGM_SWITCH(reader->context, "undirected"));
    return RGM_OK;
}

rgm_status rgm_settle_symmetry(rgm_reader *reader)
{
    if (reader->kinds == RGM_ARCS || rgm_reader_has(reader, RGM_INPUT_DIRECTED)) {
        reader->kinds = RGM_ARCS;
        return RGM_OK;
    }
    uint64_t sums[2] = {0};
    if (reader->weight_count > 0) {
        RGM_TRY(rgm_reader_reserve_weights(reader, 0));
    }
    RGM_TRY(sum_differences(reader, sums));
    reader->symmetric = sums[0] == 0;
    if (reader->symmetric && sums[1] != 0) {
        RGM_TRY(compare_weights(reader, &reader->symmetric));
        reader->source.has_dropped_text |= reader->symmetric;
    }
    reader->kinds = reader->symmetric ? RGM_EDGES : RGM_ARCS;
    if (!reader->symmetric) {
        return rgm_reader_has(reader, RGM_INPUT_UNDIRECTED) ? RGM_OK : note_triangle(reader);
    }
    rgm_node *ends = reader->edges.ends;
    size_t count = 0;
    RGM_FOR_POLLED (reader->context, i, reader->edges.count) {
        bool stays = ends[2 * i] <= ends[2 * i + 1];
        memmove(ends + 2 * count, ends + 2 * i, RGM_EDGE_BYTES);
        if (reader->weight_count > 0) {
            reader->weights[count] = reader->weights[i];
        }
        count += stays;
    }
    reader->edges.count = count;
    reader->weight_count = rgm_min(reader->weight_count, count);
    return RGM_OK;
}
