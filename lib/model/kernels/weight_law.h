/* Independent edges whose probability grows with a weight at each end. */
#ifndef RGM_MODEL_KERNELS_WEIGHT_LAW_H
#define RGM_MODEL_KERNELS_WEIGHT_LAW_H

#include "model/kernels/tiles.h"
#include "model/kernels/weight_classes.h"

/* An edge's probability from the weights of its source and target, and the sum of the sources'
 * weights. It depends on the product of the two weights, grows with it, and is 0 if that is. */
typedef double (*rgm_link)(double source, double target, double sum);

/* The state of a model whose parameters are `weights` and `in-weights`. */
typedef struct {
    rgm_tiling tiling;
    rgm_link link;
    rgm_weight_classes out, in; /* The same, unless there are in-weights. */
} rgm_weight_law;

/* Checks the arguments, and makes a model that lacks only its expected_edges. */
rgm_status rgm_weight_model_new(rgm_context *context, const rgm_model_type *type, rgm_link link,
                                uint64_t n, const double *weights, const double *in_weights,
                                uint32_t flags, rgm_model **model);

/* The expected edges, to about 12 digits if the link is smooth. */
rgm_status rgm_sum_smooth_link(rgm_context *context, const rgm_model *model,
                               double *expected_edges);

/* `smooth` says that the link has no corner among the model's weights. */
rgm_status rgm_put_weight_theory(rgm_context *context, const rgm_model *model, bool smooth,
                                 const rgm_theory_options *options, rgm_result *result);

/* For construct(): refuses in-weights that are not as many as the weights. */
rgm_status rgm_check_weight_lengths(rgm_context *context, const rgm_argument *arguments);

#endif
