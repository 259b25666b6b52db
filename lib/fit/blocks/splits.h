/* Cuts blocks in parts, as a first guess at a finer partition. Sweeps then move the misplaced
 * nodes, and merges undo the cuts that do not pay. */
#ifndef RGM_FIT_BLOCKS_SPLITS_H
#define RGM_FIT_BLOCKS_SPLITS_H

#include "fit/blocks/tally.h"

typedef enum {
    RGM_SPLIT_ASSORTATIVE, /* Into halves with few edges between them. */
    RGM_SPLIT_SPECTRAL,    /* Along the strongest pattern that the blocks leave, of either kind. */
    RGM_SPLIT_REGIONS,     /* Around random nodes, for graphs of great diameter. */
    RGM_SPLIT_AT_RANDOM,   /* Sweeps then part the nodes by the blocks of their neighbours. */
    RGM_SPLIT_BY_DEGREE
} rgm_split_kind;

/* Cuts each block into up to 2^halvings, for which the tally must have the capacity, and counts
 * afresh. It draws from worker->stream, which only the context of a parallel task has open. */
rgm_status rgm_split_blocks(rgm_context *worker, rgm_tally *tally, rgm_split_kind kind,
                            uint32_t halvings);

#endif
