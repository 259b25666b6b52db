/* Closed forms of a degree-corrected block model: see kernels/group_law.h. */
#ifndef RGM_MODEL_THEORY_GROUP_THEORY_H
#define RGM_MODEL_THEORY_GROUP_THEORY_H

#include "model/kernels/group_law.h"
#include "model/kernels/merged_links.h"

/* For each group: its nodes' shares on each side, and in `selves` the product of each node's two
 * shares, with which the pairs of a node with itself are taken out. */
typedef struct {
    rgm_weight_set *sides[2];
    rgm_weight_set *selves;
    rgm_weight_set all; /* Without a matrix: every node's share times its group's mass. */
} rgm_group_sets;

/* Makes the sets in `pool`. They are quickest for up to `headroom` times the law's rates. */
rgm_status rgm_group_sets_init(rgm_context *context, rgm_pool *pool, const rgm_group_law *law,
                               double headroom, rgm_group_sets *sets);

/* The expected edges within one group, if its rate were `rate`. */
rgm_links rgm_inner_links(const rgm_group_law *law, const rgm_group_sets *sets, size_t group,
                          double rate);

/* The expected edges between groups, if the rates were `factor` times the law's. */
rgm_status rgm_outer_links(rgm_context *context, const rgm_group_law *law,
                           const rgm_group_sets *sets, double factor, rgm_links *links);

rgm_status rgm_expect_group_edges(rgm_context *context, const rgm_group_law *law, double *edges);

rgm_status rgm_group_theory(rgm_context *context, const rgm_model *model,
                            const rgm_theory_options *options, rgm_result *result);

#endif
