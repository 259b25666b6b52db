/* Tallies from the cycles whose greatest node is the root. They start with the paths of two edges
 * from the root through lesser nodes, of which there are O(m^1.5) in all. */
#include "core/pace.h"
#include "motif/graphlets/tallies.h"

rgm_status rgm_tally_four_cycles(rgm_context *worker, rgm_tallier *self, rgm_node root)
{
    const rgm_ranked rows = self->graph->rows;
    const uint32_t *edge_of = self->graph->edge_of;
    const rgm_path_counts paths = self->paths;
    if (rows.middles[root] - rows.offsets[root] < 2) {
        return RGM_OK;
    }
    uint64_t cycles = 0;
    for (uint64_t arc = rows.offsets[root]; arc < rows.middles[root]; arc++) {
        cycles += rgm_close_four_cycles(&rows, paths, root, rows.entries[arc], NULL, NULL);
        RGM_TRY(rgm_spend(worker, &self->steps, self->graph->degrees[rows.entries[arc]]));
    }
    /* A path makes a cycle with each other path to its end. A sorted row stops at the root. */
    for (uint64_t arc = rows.offsets[root]; cycles > 0 && arc < rows.middles[root]; arc++) {
        uint32_t total = 0;
        for (uint64_t next = rows.offsets[rows.entries[arc]]; rows.entries[next] < root; next++) {
            uint32_t others = (uint32_t)(paths.entries[rows.entries[next]] - paths.base - 1);
            if (others > 0) {
                self->edges[edge_of[next]].cycles += others;
                total += others;
            }
        }
        self->edges[edge_of[arc]].cycles += total;
        RGM_TRY(rgm_spend(worker, &self->steps, self->graph->degrees[rows.entries[arc]]));
    }
    rgm_leave_root(&rows, root, &self->paths);
    return RGM_OK;
}

/* Counts the paths to each lesser node, and lists those that have any. */
static rgm_status reach_ends(rgm_context *worker, rgm_tallier *self, rgm_node root, size_t *count)
{
    const rgm_ranked rows = self->graph->rows;
    rgm_walks *walks = self->walks;
    rgm_node *reached = self->reached;
    size_t listed = 0;
    for (uint64_t arc = rows.offsets[root]; arc < rows.middles[root]; arc++) {
        for (const rgm_node *end = rows.entries + rows.offsets[rows.entries[arc]]; *end < root;
             end++) {
            uint32_t earlier = walks[*end].paths;
            walks[*end] = (rgm_walks){earlier + 1, 0};
            reached[listed] = *end;
            listed += earlier == 0;
        }
        RGM_TRY(rgm_spend(worker, &self->steps, self->graph->degrees[rows.entries[arc]]));
    }
    *count = listed;
    return RGM_OK;
}

/* Follows each edge between two ends once. With `both_ways`, which is a constant, that gives each
 * end's `onward`. Otherwise it gives only the part from greater neighbours. */
RGM_INLINE rgm_status join_ends(rgm_context *worker, rgm_tallier *self, size_t count,
                                bool both_ways)
{
    const rgm_ranked rows = self->graph->rows;
    rgm_walks *walks = self->walks;
    for (size_t i = 0; i < count; i++) {
        rgm_node end = self->reached[i];
        uint64_t start = rows.middles[end];
        uint64_t stop = rows.offsets[end + 1];
        uint32_t paths = walks[end].paths;
        uint32_t onward = 0;
        for (uint64_t arc = start; arc < stop; arc++) {
            onward += walks[rows.entries[arc]].paths;
            if (both_ways) {
                walks[rows.entries[arc]].onward += paths;
            }
        }
        walks[end].onward += onward;
        RGM_TRY(rgm_spend(worker, &self->steps, 1 + stop - start));
    }
    return RGM_OK;
}

/* The closed walks root, a, x, y, b, for the nodes a and b next to the root. */
static rgm_status credit_neighbors(rgm_context *worker, rgm_tallier *self, rgm_node root)
{
    const rgm_ranked rows = self->graph->rows;
    for (uint64_t arc = rows.offsets[root]; arc < rows.middles[root]; arc++) {
        rgm_node neighbor = rows.entries[arc];
        uint64_t walks = 0;
        for (const rgm_node *end = rows.entries + rows.offsets[neighbor]; *end < root; end++) {
            walks += self->walks[*end].onward;
        }
        rgm_add_maps(self, 34, neighbor, 2 * walks);
        RGM_TRY(rgm_spend(worker, &self->steps, self->graph->degrees[neighbor]));
    }
    return RGM_OK;
}

/* The closed walks that meet the root twice: out to a neighbour and back, then round a triangle. */
static rgm_status credit_returns(rgm_context *worker, rgm_tallier *self, rgm_node root)
{
    const rgm_ranked *rows = &self->graph->rows;
    const rgm_node *lesser = rows->entries + rows->offsets[root];
    uint64_t length = rows->middles[root] - rows->offsets[root];
    uint64_t rounds = 0;
    RGM_FOR_POLLED (worker, i, length) {
        rounds += self->walks[lesser[i]].paths;
    }
    RGM_FOR_POLLED (worker, i, rounds > 0 ? length : 0) {
        rgm_add_maps(self, 34, lesser[i], rounds + 2 * length * self->walks[lesser[i]].paths);
    }
    rgm_add_maps(self, 34, root, 2 * length * rounds);
    return RGM_OK;
}

/* A map of the 5-cycle is a closed walk of five edges. */
rgm_status rgm_tally_five_cycles(rgm_context *worker, rgm_tallier *self, rgm_node root)
{
    bool by_node = self->request.by_node;
    size_t count;
    RGM_TRY(reach_ends(worker, self, root, &count));
    RGM_TRY(credit_returns(worker, self, root));
    if (by_node) {
        RGM_TRY(join_ends(worker, self, count, true));
        RGM_TRY(credit_neighbors(worker, self, root));
    } else {
        RGM_TRY(join_ends(worker, self, count, false));
    }
    rgm_wide total = 0;
    RGM_FOR_POLLED (worker, i, count) {
        rgm_walks *end = &self->walks[self->reached[i]];
        uint64_t walks = (uint64_t)end->paths * end->onward;
        end->paths = 0;
        total += walks;
        if (by_node) {
            rgm_add_maps(self, 34, self->reached[i], 2 * walks);
        }
    }
    /* In a sum over all nodes, the root stands for all five, and for both directions. */
    rgm_add_maps(self, 34, root, by_node ? total : 10 * total);
    return RGM_OK;
}
