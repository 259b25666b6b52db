/* A model as the null of an observed graph.
 *
 * The samples of a model that was fitted to the graph are not exchangeable with it: the graph is
 * closer to the fit than they are. With a parameter for each node, a plain test then rejects nearly
 * every graph that the model itself made. So the test conditions on what the fit used, if the model
 * says what law that leaves (see rgm_model_trait), and otherwise refits each sample (see refit.h).
 *
 * Each of these calls gives a sampler to a null that has only its graph. */
#ifndef RGM_INFERENCE_MODEL_NULL_H
#define RGM_INFERENCE_MODEL_NULL_H

#include "inference/null_model.h"

/* The model as it stands. It must be on the graph's nodes. */
rgm_status rgm_take_null_model(rgm_context *context, const rgm_model *model, rgm_null *null);

/* The same, except that a model with a parameter for each node that was fitted to this graph is
 * treated as by rgm_fit_null_model(). */
rgm_status rgm_take_fitted_model(rgm_context *context, const rgm_model *model, rgm_null *null);

/* The model called `name`, fitted to the graph under null->fitting. */
rgm_status rgm_fit_null_model(rgm_context *context, const char *name, rgm_null *null);

/* Whether the null has blocks that the caller did not give, and that may therefore have been fitted
 * to the graph. A model that was fitted elsewhere does not say where its blocks came from. */
bool rgm_may_have_found_blocks(const rgm_null *null);

/* Says how the test allows for the fit, if there was one. */
void rgm_put_fitted_notes(const rgm_null *null, rgm_result *result);

#endif
