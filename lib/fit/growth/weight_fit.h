/* Fits the weight degree^exponent + a to a history: the part that all growth models share. */
#ifndef RGM_FIT_GROWTH_WEIGHT_FIT_H
#define RGM_FIT_GROWTH_WEIGHT_FIT_H

#include "fit/estimator.h"

/* Which parameters are free. Otherwise the exponent is 1, and a is 0. */
enum {
    RGM_FREE_EXPONENT = 1,
    RGM_FREE_A = 2
};

typedef struct {
    double exponent, a;
    bool exists; /* Whether the likelihood has one maximum. */
} rgm_weight_fit;

/* Puts the method, the likelihood and the free parameters, for nodes that make about m picks. If
 * only the exponent is free, it also puts the likelihood-ratio test of exponent = 1. */
rgm_status rgm_fit_weights(rgm_context *context, const rgm_fitting *fitting, uint64_t m,
                           uint32_t free_parameters, rgm_weight_fit *weights);

#endif
