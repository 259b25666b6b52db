/* Fits an ERGM by the best method that it allows. */
#ifndef RGM_ERGM_ESTIMATION_FIT_H
#define RGM_ERGM_ESTIMATION_FIT_H

#include "ergm/estimation/monte_carlo.h"

typedef enum {
    RGM_EXACT_LIKELIHOOD,
    RGM_PSEUDO_LIKELIHOOD,
    RGM_SIMULATED_LIKELIHOOD
} rgm_ergm_method;

/* A zeroed struct is safe to clear. It points into itself, so it must not be moved. */
typedef struct {
    rgm_ergm_problem problem;
    /* Set by the caller, so that the forecast of the time includes the log-likelihood. */
    bool wants_likelihood;
    rgm_ergm_method method;
    rgm_ergm_estimate estimate;

    /* The state of a fit by simulation. The other methods set only its `outcome` and `blamed`. */
    rgm_monte_carlo search;
    rgm_simulation simulation;
    rgm_ergm_estimate independent;
    rgm_ergm_estimate pseudo;
    rgm_choices choices;
    rgm_pool memory;
} rgm_ergm_fit;

#define RGM_ERGM_FIT(name) __attribute__((cleanup(rgm_ergm_fit_clear))) rgm_ergm_fit name = {0}

void rgm_ergm_fit_clear(rgm_ergm_fit *fit);

/* The caller has opened the problem and the estimate. An `effective_size` of 0 is the default. */
rgm_status rgm_estimate_ergm(rgm_context *context, rgm_ergm_fit *fit, bool pseudo,
                             double effective_size);

/* For a fit by simulation that has converged. Under a constraint the log-likelihood is relative to
 * that of the uniform law. It overwrites the draws of the last round. */
rgm_status rgm_find_log_likelihood(rgm_context *context, rgm_ergm_fit *fit);

#endif
