/* The estimators, by their models' names. fit/estimator.h says whether one applies, and runs it. */
#ifndef RGM_REGISTRY_ESTIMATORS_H
#define RGM_REGISTRY_ESTIMATORS_H

#include "fit/estimator.h"

/* Ended by NULL. */
extern const rgm_estimator *const rgm_estimators[];

/* The error lists the known names. */
rgm_status rgm_find_estimator(rgm_context *context, const char *name,
                              const rgm_estimator **estimator);

/* rgm_fit() with RGM_FIT_QUICK added to the `given` options, which may be NULL, for a caller that
 * must have the fitted model. If the estimates give no valid model, it fails with RGM_ERROR_DATA
 * and the reason. */
rgm_status rgm_fit_quickly(rgm_context *context, const char *name, const rgm_graph *graph,
                           const rgm_fit_options *given, rgm_result **result, rgm_model **fitted);

/* Puts the table `estimators` of rgm_registry(). */
void rgm_list_estimators(rgm_result *result);

#endif
