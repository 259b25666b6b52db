/* Independent edges whose probability grows with a weight at each end. */
#ifndef RGM_MODEL_WEIGHT_LAW_H
#define RGM_MODEL_WEIGHT_LAW_H

#include "model/tiles.h"
#include "model/weight_classes.h"

/* An edge's probability from the weights of its source and target, and the sum of the sources'
 * weights. It never falls as either weight grows, and is 0 if either is. */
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

/* For construct(): refuses in-weights that are not as many as the weights. */
rgm_status rgm_check_weight_lengths(rgm_context *context, const rgm_argument *arguments);

#endif
