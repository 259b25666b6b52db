/* What the nulls with weights share. */
#ifndef RGM_INFERENCE_NULLS_WEIGHTS_H
#define RGM_INFERENCE_NULLS_WEIGHTS_H

#include "graph/weights.h"
#include "inference/nulls/words.h"

/* Sets the null's `simple` graph, whose weights must obey the `rule`. */
rgm_status rgm_take_weights(rgm_context *context, rgm_weight_rule rule, rgm_null *null);

/* Makes a graph with the edges of `simple`, and their attributes. */
rgm_status rgm_copy_observed_edges(rgm_context *context, const rgm_null *null, rgm_graph **graph);

/* Gives a new sample, which has as many edges as `simple`, its weights in a uniform order. */
rgm_status rgm_deal_weights(rgm_context *context, const rgm_null *null, rgm_graph *sample);

#endif
