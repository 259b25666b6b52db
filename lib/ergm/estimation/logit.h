/* Maximises the likelihood of independent choices: a multinomial logistic regression. */
#ifndef RGM_ERGM_ESTIMATION_LOGIT_H
#define RGM_ERGM_ESTIMATION_LOGIT_H

#include "ergm/estimation/choices.h"

/* Starts from the estimate's values, and moves those that are not held. It sets the standings, the
 * covariance and the log-likelihood. A decay's value is here the coefficient of its statistic.
 * `scales`, which may be NULL, receives the usual size of each statistic's change. */
rgm_status rgm_fit_choices(rgm_context *context, rgm_choices *choices, rgm_ergm_estimate *estimate,
                           double *scales);

rgm_status rgm_log_likelihood_of_choices(rgm_context *context, rgm_choices *choices,
                                         const double *values, double *log_likelihood);

#endif
