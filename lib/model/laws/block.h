/* The state of a block model. Its blocks are "groups" here, since a block is a share of work. */
#ifndef RGM_MODEL_LAWS_BLOCK_H
#define RGM_MODEL_LAWS_BLOCK_H

#include "model/kernels/tiles.h"

typedef struct {
    rgm_tiling tiling;
    size_t groups;
    const rgm_node *starts; /* groups + 1 of them. */
    const double *probabilities;
    bool planted;
    /* Entry i is the group of node i << guide_shift, which leaves little to search. */
    const rgm_node *guide;
    int guide_shift;
} rgm_partition;

static inline double rgm_group_probability(const rgm_partition *law, size_t r, size_t s)
{
    return law->probabilities[law->planted ? r != s : r * law->groups + s];
}

rgm_status rgm_block_theory(rgm_context *context, const rgm_model *model,
                            const rgm_theory_options *options, rgm_result *result);

#endif
