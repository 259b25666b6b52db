/* Takes a graph's two modes from its sources and its targets. */
#include "core/advice.h"
#include "core/pace.h"
#include "io/nodes/identity.h"

#include <stdlib.h>

enum {
    IS_SOURCE = 1,
    IS_TARGET = 2,
    /* In a one-mode graph, a node that appears again is as likely a source as a target. So with
     * this many repeats on each side, chance keeps the sides separate once in a million. */
    FEWEST_RECURRENCES = 10,
    FEWEST_IN_A_MODE = 3
};

/* Sets each node's IS_SOURCE and IS_TARGET. Unless `marks_all`, it stops at a node that is both. */
static rgm_status mark_sides(const rgm_reader *reader, bool marks_all, uint8_t *sides,
                             bool *are_separate)
{
    const rgm_node *ends = reader->edges.ends;
    *are_separate = true;
    RGM_FOR_POLLED (reader->context, end, 2 * reader->edges.count) {
        sides[ends[end]] |= end % 2 ? IS_TARGET : IS_SOURCE;
        *are_separate &= sides[ends[end]] != (IS_SOURCE | IS_TARGET);
        if (!*are_separate && !marks_all) {
            return RGM_OK;
        }
    }
    return RGM_OK;
}

/* Makes two nodes of each id that is on both sides. The sources come first. */
static rgm_status split_nodes(rgm_reader *reader, const uint8_t *sides)
{
    rgm_context *context = reader->context;
    uint64_t n = reader->n;
    RGM_POOL(pool);
    uint64_t *old = rgm_pool_array(context, &pool, 2 * n, sizeof *old);
    rgm_node *numbers = rgm_pool_array(context, &pool, 2 * n, sizeof *numbers);
    RGM_TRY(pool.status);
    uint64_t count = 0;
    uint64_t sources = 0;
    for (uint64_t side = 0; side < 2; side++) {
        sources = count;
        RGM_FOR_POLLED (context, node, n) {
            numbers[side * n + node] = (rgm_node)count;
            old[count] = node;
            count += (sides[node] >> side) & 1U;
        }
    }
    rgm_node *ends = reader->edges.ends;
    RGM_FOR_POLLED (context, end, 2 * reader->edges.count) {
        ends[end] = numbers[end % 2 * n + ends[end]];
    }
    RGM_TRY(rgm_reader_pick_nodes(reader, old, count));
    return rgm_reader_set_modes(reader, sources);
}

static bool may_infer(const rgm_reader *reader)
{
    return reader->is_edge_table && reader->kinds == RGM_UNSTATED &&
           !rgm_reader_has(reader, RGM_INPUT_DIRECTED);
}

rgm_status rgm_settle_modes(rgm_reader *reader, bool *is_inferred)
{
    bool is_asked = rgm_reader_has(reader, RGM_INPUT_TWO_MODE) || reader->names_modes;
    if (rgm_reader_has(reader, RGM_INPUT_ONE_MODE) || reader->options.two_mode_by) {
        free(RGM_TAKE(reader->modes));
        return RGM_OK;
    }
    if (reader->modes || !(is_asked || may_infer(reader))) {
        return RGM_OK;
    }
    RGM_POOL(pool);
    uint8_t *sides = rgm_pool_zeroed(reader->context, &pool, reader->n, sizeof *sides);
    RGM_TRY(pool.status);
    bool are_separate;
    RGM_TRY(mark_sides(reader, is_asked, sides, &are_separate));
    uint64_t counts[4] = {0};
    RGM_FOR_POLLED (reader->context, node, are_separate || is_asked ? reader->n : 0) {
        counts[sides[node]]++;
    }
    if (!is_asked) {
        *is_inferred = are_separate && counts[0] == 0 &&
                       rgm_min(counts[IS_SOURCE], counts[IS_TARGET]) >= FEWEST_IN_A_MODE &&
                       rgm_max(counts[IS_SOURCE], counts[IS_TARGET]) + FEWEST_RECURRENCES <=
                           reader->edges.count;
        if (!*is_inferred) {
            return RGM_OK;
        }
    } else if (counts[0] > 0 || (!are_separate && !reader->lacks_node_list)) {
        return RGM_REFUSE(reader, ": some nodes are %s, which does not show their mode; give %s",
                          counts[0] > 0 ? "on no edge" : "both sources and targets",
                          RGM_OPTION(reader->context, "two-mode-by", "ATTRIBUTE"));
    } else if (!are_separate) {
        return split_nodes(reader, sides);
    }
    RGM_TRY(rgm_reader_set_modes(reader, 0));
    RGM_FOR_POLLED (reader->context, node, reader->n) {
        reader->modes[node] = sides[node] == IS_TARGET;
    }
    return RGM_OK;
}

rgm_status rgm_take_mode_column(rgm_reader *reader, bool *is_taken)
{
    const rgm_attribute *mode = rgm_attributes_find(&reader->node_attributes, "mode");
    const rgm_node *ends = reader->edges.ends;
    *is_taken = mode && mode->type == RGM_ATTRIBUTE_INTEGER && !reader->options.two_mode_by &&
                !rgm_reader_has(reader, RGM_INPUT_ONE_MODE);
    RGM_FOR_POLLED (reader->context, node, *is_taken ? reader->n : 0) {
        *is_taken &= mode->integers[node] == 1 || mode->integers[node] == 2;
    }
    RGM_FOR_POLLED (reader->context, edge, *is_taken ? reader->edges.count : 0) {
        *is_taken &= mode->integers[ends[2 * edge]] != mode->integers[ends[2 * edge + 1]];
    }
    if (!*is_taken) {
        return RGM_OK;
    }
    if (!reader->modes) {
        rgm_put_note(reader->report,
                     "The node table's column 'mode' gives the graph two modes; %s reads one mode.",
                     RGM_SWITCH(reader->context, "one-mode"));
    }
    RGM_TRY(rgm_reader_set_modes(reader, 0));
    RGM_FOR_POLLED (reader->context, node, reader->n) {
        reader->modes[node] = mode->integers[node] == 2;
    }
    return RGM_OK;
}
