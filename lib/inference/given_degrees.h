/* Simulates a fitted model that has a parameter for each node.
 *
 * Such a fit takes the noise in the graph's degrees for the truth, and its samples add that noise a
 * second time. Compared with them, a graph that the model itself made is rejected about half of the
 * time. So the samples keep the observed degrees, which are all that the fit used. Given its
 * degrees a graph of the beta model is exactly uniform. Another model may lean away from uniform,
 * as Chung-Lu does among hubs, by an amount that rewiring its own samples measures. */
#ifndef RGM_INFERENCE_GIVEN_DEGREES_H
#define RGM_INFERENCE_GIVEN_DEGREES_H

#include "inference/ensemble.h"

/* Whether the null's model has a parameter for each node, and does not already keep the degrees. */
bool rgm_fits_each_node(const rgm_null *null);

/* As rgm_ensemble_draw(), for the null's model given the graph's degrees; the model may also
 * be one that keeps them. The first call fills `uniform`, which starts zeroed, with the graph's
 * rewirings, and later calls for the same graph and measure share them. */
rgm_status rgm_draw_given_degrees(rgm_context *context, const rgm_null *null,
                                  const rgm_measure *measure, rgm_ensemble *uniform,
                                  rgm_ensemble *ensemble);

#endif
