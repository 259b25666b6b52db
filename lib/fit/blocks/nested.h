/* Looks for blocks that are too small for the flat description to resolve: see hierarchy.h. */
#ifndef RGM_FIT_BLOCKS_NESTED_H
#define RGM_FIT_BLOCKS_NESTED_H

#include "fit/blocks/search.h"

typedef struct {
    bool taken; /* The partition is now that of the nested description. */
    /* If not, and a finer partition was found but declined: its number of blocks, and the nats that
     * it saves. Otherwise 0. */
    uint32_t finer_count;
    double saving;
} rgm_nesting;

/* `best` has the shortest flat description. Where that cannot resolve the blocks, or `always`, this
 * replaces it by the partition with the shortest nested description that it finds. */
rgm_status rgm_search_nested(rgm_context *context, const rgm_block_problem *problem, rgm_key key,
                             bool always, rgm_assignment *best, rgm_nesting *outcome);

#endif
