/* The degree-corrected block model that expects a graph's own degrees and counts of edges. */
#ifndef RGM_FIT_BLOCKS_RATES_H
#define RGM_FIT_BLOCKS_RATES_H

#include "fit/blocks/partition.h"

/* *worst is the largest miss of an expected degree or count, over the square root of its target. */
rgm_status rgm_match_block_rates(rgm_context *context, const rgm_fitted_partition *blocks,
                                 rgm_model **model, double *worst);

#endif
