/* Breadth-first search from many sources at once. */
#ifndef RGM_STATS_BREADTH_FIRST_H
#define RGM_STATS_BREADTH_FIRST_H

#include "stats/layout.h"

/* One thread's scratch, and what its searches have found. */
typedef struct {
    const rgm_adjacency *rows;
    const rgm_adjacency *in_rows;
    uint64_t *seen;
    uint64_t *next;
    uint16_t *reached;
    uint8_t *queued;
    rgm_node *frontier;
    rgm_node *candidates;

    rgm_distance_totals totals;
    uint64_t *pairs_at; /* NULL, or the caller's counts of ordered pairs by their distance. */
    /* After a search from a single source: the node farthest from it. */
    rgm_node farthest;
    uint32_t *distances; /* NULL, or the caller's array, indexed by node - first. */
} rgm_searcher;

/* What one source reaches, itself left out. */
typedef struct {
    uint64_t nodes;
    uint64_t sum; /* Of their distances. */
} rgm_reach;

/* Readies `searcher` for up to `most_sources` at once, at most RGM_SOURCES_PER_BATCH. */
rgm_status rgm_searcher_open(rgm_context *context, const rgm_search_layout *layout,
                             uint64_t most_sources, rgm_pool *pool, rgm_searcher *searcher);

/* Adds to the totals the distances from `count` sources, which may repeat, to all that they reach
 * in their component: the nodes from `first` up to `end`. With at most RGM_SOURCES_PER_WORD
 * sources, `reaches` may be a zeroed array of that many, for what each source reaches. */
rgm_status rgm_search_from(rgm_context *context, rgm_searcher *searcher, rgm_node first,
                           rgm_node end, const rgm_node *sources, size_t count, rgm_reach *reaches);

#endif
