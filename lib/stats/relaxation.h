/* Exact distances in a component so long and thin that searches share few of their steps. On ring
 * lattices and ladders this is 4 to 15 times as fast as breadth_first.h. */
#ifndef RGM_STATS_RELAXATION_H
#define RGM_STATS_RELAXATION_H

#include "stats/layout.h"

enum {
    RGM_SOURCES_PER_GROUP = 32
};

/* One thread's scratch. */
typedef struct {
    const rgm_adjacency *rows;
    uint32_t *distances;
    uint8_t *changed;
    rgm_node *order;
} rgm_relaxer;

rgm_status rgm_relaxer_open(rgm_context *context, const rgm_search_layout *layout, rgm_pool *pool,
                            rgm_relaxer *relaxer);

/* Adds to `totals` the distances from the `count` nodes that start at `source`, at most
 * RGM_SOURCES_PER_BATCH, to all of their component: the nodes from `first` up to `end`. */
rgm_status rgm_relax_distances(rgm_context *context, const rgm_relaxer *relaxer, rgm_node first,
                               rgm_node end, rgm_node source, size_t count,
                               rgm_distance_totals *totals);

#endif
