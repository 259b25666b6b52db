/* The nested description (Peixoto 2014): the counts of edges between blocks are a multigraph on the
 * blocks, which is described by blocks in its turn, and so on up to one. The flat description gives
 * every count the same prior, which limits it to about sqrt(n) blocks. */
#ifndef RGM_FIT_BLOCKS_HIERARCHY_H
#define RGM_FIT_BLOCKS_HIERARCHY_H

#include "fit/blocks/tally.h"

enum {
    RGM_MOST_LEVELS = 12
};

typedef struct {
    uint32_t levels; /* The levels above the blocks. The last has one group for each mode. */
    /* For each level, the group of each block or group of the level below. */
    const rgm_block *parents[RGM_MOST_LEVELS];
    double length; /* The description length of the counts of edges between the blocks. */
} rgm_hierarchy;

/* Finds the levels above a partition, in `pool`. They depend on the partition alone. */
rgm_status rgm_find_hierarchy(rgm_context *context, rgm_pool *pool, const rgm_tally *tally,
                              rgm_hierarchy *hierarchy);

#endif
