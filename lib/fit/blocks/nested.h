/* Looks past the resolution of the flat description: see hierarchy.h. */
#ifndef RGM_FIT_BLOCKS_NESTED_H
#define RGM_FIT_BLOCKS_NESTED_H

#include "fit/blocks/search.h"

typedef struct {
    bool taken; /* The partition is now that of the nested description. */
    /* If not, the blocks of a finer one that was seen and left, and the nats it saves; or 0. */
    uint32_t finer_count;
    double saving;
} rgm_nesting;

/* `best` has the shortest flat description. Where that cannot resolve the blocks, or `always`, this
 * replaces it by the partition with the shortest nested description that it finds. */
rgm_status rgm_search_nested(rgm_context *context, const rgm_block_problem *problem, rgm_key key,
                             bool always, rgm_assignment *best, rgm_nesting *outcome);

#endif
