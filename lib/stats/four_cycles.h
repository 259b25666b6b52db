/* Any two paths of two edges with the same ends make a four-cycle. Each cycle is counted from its
 * node of highest rank, the *root*. The time is then the sum, over the edges, of the lesser degree
 * of their ends (Chiba and Nishizeki 1985). */
#ifndef RGM_STATS_FOUR_CYCLES_H
#define RGM_STATS_FOUR_CYCLES_H

#include "graph/ranked.h"

/* One thread's counts of the paths from the root to each node. A count is what its entry has above
 * `base`, or 0 for an entry below it, so that raising the base clears them all. */
typedef struct {
    uint64_t *entries; /* One for each node, all 0 at first. */
    uint64_t base;
} rgm_path_counts;

/* Takes one more path from `root` to `end`, and returns the cycles that it closes. */
RGM_INLINE uint64_t rgm_close_path(rgm_path_counts paths, rgm_node root, rgm_node end)
{
    uint64_t earlier = rgm_max(paths.entries[end], paths.base);
    paths.entries[end] = earlier + (end < root);
    return earlier - paths.base;
}

/* Follows the paths from `root` through its lesser neighbour `middle`, in ranked rows with no
 * links, and returns the cycles that they close. Unless `marked` is NULL, it adds to *marked the
 * neighbours of `middle` whose mark is not 0. */
RGM_INLINE uint64_t rgm_close_four_cycles(const rgm_ranked *graph, rgm_path_counts paths,
                                          rgm_node root, rgm_node middle, const uint32_t *marks,
                                          uint64_t *marked)
{
    const rgm_node *row = graph->entries + graph->offsets[middle];
    uint64_t degree = graph->offsets[middle + 1] - graph->offsets[middle];
    uint64_t cycles = 0;
    uint64_t found = 0;
    for (uint64_t i = 0; i < degree; i++) {
        rgm_node end = row[i];
        cycles += rgm_close_path(paths, root, end);
        found += marked && marks[end] != 0;
    }
    if (marked) {
        *marked += found;
    }
    return cycles;
}

/* Clears the counts of a root, none of which exceeds its number of lesser neighbours. */
RGM_INLINE void rgm_leave_root(const rgm_ranked *graph, rgm_node root, rgm_path_counts *paths)
{
    paths->base += graph->middles[root] - graph->offsets[root];
}

#endif
