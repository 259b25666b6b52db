/* Exact distances in a component so long and thin that searches share few of their steps. */
#ifndef RGM_STATS_RELAXATION_H
#define RGM_STATS_RELAXATION_H

#include "stats/layout.h"

enum {
    RGM_SOURCES_PER_SWEEP = 32
};

/* One thread's scratch. */
typedef struct {
    const rgm_adjacency *rows;
    uint32_t *distances;
    uint8_t *changed;
    rgm_node *order;
} rgm_sweeper;

rgm_status rgm_sweeper_open(rgm_context *context, const rgm_search_layout *layout, rgm_pool *pool,
                            rgm_sweeper *sweeper);

/* Adds to `totals` the distances from the `count` nodes that start at `source`, at most
 * RGM_SOURCES_PER_BATCH, to all of their component: the nodes from `first` up to `end`. */
rgm_status rgm_sweep_distances(rgm_context *context, const rgm_sweeper *sweeper, rgm_node first,
                               rgm_node end, rgm_node source, size_t count,
                               rgm_distance_totals *totals);

#endif
