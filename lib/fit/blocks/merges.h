/* Improves a partition by joining blocks. */
#ifndef RGM_FIT_BLOCKS_MERGES_H
#define RGM_FIT_BLOCKS_MERGES_H

#include "fit/blocks/tally.h"

/* Joins up to `most` disjoint pairs of blocks that shorten the description, the best first, and
 * counts afresh. While there are more than RGM_MOST_BLOCKS, pairs that lengthen it will do too. */
rgm_status rgm_merge_blocks(rgm_context *context, rgm_tally *tally, uint32_t most);

#endif
