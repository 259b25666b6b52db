/* The partition that a fit of a block model rests on: the caller's, or else the one found. */
#ifndef RGM_FIT_BLOCKS_PARTITION_H
#define RGM_FIT_BLOCKS_PARTITION_H

#include "fit/blocks/nested.h"
#include "fit/estimator.h"

enum {
    /* What the two block models accept. */
    RGM_GIVEN_FOR_BLOCKS =
        RGM_GIVEN_ANY_GRAPH | RGM_GIVEN_PARTITION | RGM_GIVEN_TWO_MODES | RGM_GIVEN_BLOCK_OPTIONS
};

/* Its blocks are in the order of their labels. Those that were found are labelled from 0, by mode
 * and then from the largest down. It must not be moved, since the tally points into it. */
typedef struct {
    bool inferred;
    uint64_t count;
    uint64_t *labels;
    uint64_t *sizes;
    rgm_block *block_of;
    rgm_node *example; /* For each block, one of its nodes. */

    rgm_block_problem problem;
    rgm_tally tally; /* It numbers the blocks differently: see rgm_tally_number(). */
    rgm_key key;
    rgm_nesting nesting;
} rgm_fitted_partition;

rgm_status rgm_fit_partition(rgm_context *context, rgm_pool *pool, const rgm_fitting *fitting,
                             rgm_block_code code, rgm_fitted_partition *blocks);

/* Puts the description lengths, and the tables `blocks`, `block_edges` and `partition`. */
rgm_status rgm_put_partition(rgm_context *context, const rgm_fitting *fitting,
                             const rgm_fitted_partition *blocks);

/* A block's name: its value if the partition is an attribute, and otherwise its label. */
const char *rgm_block_name(const rgm_fitting *fitting, const rgm_fitted_partition *blocks,
                           uint64_t block, char digits[RGM_REAL_TEXT_SIZE]);

static inline uint32_t rgm_tally_number(const rgm_fitted_partition *blocks, uint64_t block)
{
    return blocks->tally.block_of[blocks->example[block]];
}

static inline uint32_t rgm_edges_between(const rgm_fitted_partition *blocks, uint64_t r, uint64_t s)
{
    return rgm_tally_row(&blocks->tally, 0,
                         rgm_tally_number(blocks, r))[rgm_tally_number(blocks, s)];
}

#endif
