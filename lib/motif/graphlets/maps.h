/* Each node's maps in each orbit, from the tallies. Nodes go by their ranks. */
#ifndef RGM_MOTIF_GRAPHLETS_MAPS_H
#define RGM_MOTIF_GRAPHLETS_MAPS_H

#include "motif/graphlets/tallies.h"

typedef struct {
    const rgm_tallies *tallies;
    /* By node. All fit but orbit 7, the cube of the degree, which may wrap for size 4. */
    uint64_t (*small)[RGM_SMALL_ORBITS + 1];
} rgm_node_maps;

rgm_status rgm_node_maps_build(rgm_context *context, const rgm_tallies *tallies, rgm_pool *pool,
                               rgm_node_maps *maps);

/* Fills the counts of all the orbits to the tallies' size, which were taken by node. */
void rgm_maps_at_node(const rgm_node_maps *maps, rgm_node node, rgm_wide *counts);

/* Fills the sums over all nodes, for all the orbits to size 5. */
rgm_status rgm_sum_maps(rgm_context *context, const rgm_node_maps *maps, rgm_wide *counts);

#endif
