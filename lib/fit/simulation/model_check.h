/* Checks that a fitted model could have made the graph. An estimate from one or two statistics has
 * a narrow interval even for a graph that is nothing like the model's. */
#ifndef RGM_FIT_SIMULATION_MODEL_CHECK_H
#define RGM_FIT_SIMULATION_MODEL_CHECK_H

#include "fit/simulation/features.h"

typedef struct {
    /* Model 0 is at the estimate. The others are at the extremes that the fit does not rule out. */
    size_t model_count;
    rgm_status (*make_model)(rgm_context *context, const void *user, size_t index,
                             rgm_model **model);
    const void *user;
    uint32_t features;
    /* Where the models only approximate the law that was fitted, a feature must also be off by more
     * than this factor. 0 for none. */
    double tolerated_factor;
} rgm_model_check;

/* The features that are worth their time in a graph of this size. */
uint32_t rgm_affordable_features(const rgm_fitting *fitting);

/* Sets the fit's value `fits`. The model does not fit if some feature of the graph is far beyond
 * those of every model's samples, on one side: see rgm_reject_model(). Does nothing for an
 * estimate that has no interval. */
rgm_status rgm_check_model(rgm_context *context, rgm_fitting *fitting, const rgm_model_check *check,
                           rgm_estimate *estimate);

#endif
