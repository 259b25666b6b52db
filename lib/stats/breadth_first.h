/* Breadth-first search from many sources at once. */
#ifndef RGM_STATS_BREADTH_FIRST_H
#define RGM_STATS_BREADTH_FIRST_H

#include "stats/layout.h"

/* One thread's scratch, and what its searches have found. */
typedef struct {
    const rgm_adjacency *rows;
    uint64_t *seen;
    uint64_t *next;
    uint16_t *reached;
    uint8_t *queued;
    rgm_node *frontier;
    rgm_node *candidates;

    rgm_distance_totals totals;
    /* From the source of the last search that had only one. */
    rgm_node farthest;
    uint32_t *distances; /* NULL, or the caller's array, indexed by node - first. */
} rgm_searcher;

/* Readies `searcher` for up to `most_sources` at once, at most RGM_SOURCES_PER_BATCH. */
rgm_status rgm_searcher_open(rgm_context *context, const rgm_search_layout *layout,
                             uint64_t most_sources, rgm_pool *pool, rgm_searcher *searcher);

/* Adds to the totals the distances from `count` sources, which may repeat, to all of their
 * component: the nodes from `first` up to `end`. With at most RGM_SOURCES_PER_WORD sources, `sums`
 * may be an array of that many to add each source's own distances to. */
rgm_status rgm_search(rgm_context *context, rgm_searcher *searcher, rgm_node first, rgm_node end,
                      const rgm_node *sources, size_t count, uint64_t *sums);

#endif
