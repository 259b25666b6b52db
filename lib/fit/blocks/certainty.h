/* How sure each node's block is: its posterior probability, given the number of blocks. */
#ifndef RGM_FIT_BLOCKS_CERTAINTY_H
#define RGM_FIT_BLOCKS_CERTAINTY_H

#include "fit/blocks/tally.h"

typedef struct {
    double own, second; /* The probabilities of its block and of the runner-up. */
    /* The next best block while the others stay where they are, or its own if there is none. */
    rgm_block second_block;
} rgm_certainty;

/* Gives one for each node, in `pool`. `sweeps` is the number for each chain, or 0 for the default.
 */
rgm_status rgm_find_certainty(rgm_context *context, rgm_pool *pool, const rgm_tally *start,
                              rgm_key key, uint64_t sweeps, rgm_certainty **certainty);

#endif
