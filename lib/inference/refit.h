/* Calibrates the test of a fitted model by fitting each sample too.
 *
 * The graph is compared with the mean of its own fit, so a sample should be compared with the mean
 * of its own. That mean is not known, but it is a smooth function of the estimates. One graph is
 * drawn from each sample's fit, and a regression over all those finds the function. Each sample's
 * values are then moved by the difference between the mean at the graph's fit and that at its own.
 */
#ifndef RGM_INFERENCE_REFIT_H
#define RGM_INFERENCE_REFIT_H

#include "inference/null_model.h"
#include "inference/significance.h"

/* How many of the model's parameters are single reals. Only those are corrected for. */
size_t rgm_refitted_count(const rgm_model *model);

/* Fits the null's kind of model to `graph`. It gives NULL, and no error, if none fits. */
rgm_status rgm_refit(rgm_context *context, const rgm_null *null, const rgm_graph *graph,
                     rgm_model **fitted);

/* Writes how far each of those parameters is in `fitted` from the null's, or NaN for NULL. */
void rgm_parameter_gaps(const rgm_null *null, const rgm_model *fitted, double *gaps);

/* Corrects the samples' values. From `offset` on, each of their rows holds the values of the graph
 * from the sample's own fit, and then the `parameters` gaps. Those are overwritten. */
rgm_status rgm_correct_for_fit(rgm_context *context, const rgm_measurements *measured,
                               size_t offset, size_t parameters);

#endif
