/* What the models with fixed degrees share: rewiring, regular and configuration. */
#ifndef RGM_MODEL_KERNELS_FIXED_DEGREES_H
#define RGM_MODEL_KERNELS_FIXED_DEGREES_H

#include "model/model.h"
#include "rewire/degrees/graphical.h"

/* Gives a model's degrees, with any new arrays from `pool`. */
typedef rgm_status (*rgm_degrees_of)(rgm_context *context, const rgm_model *model, rgm_pool *pool,
                                     rgm_degrees *degrees);

/* Finishes a new model of `edges` edges, which has either `degrees_of` or, for rewiring, the ends
 * of a simple `start` graph, which it copies. */
rgm_status rgm_set_fixed_degrees(rgm_context *context, rgm_model *model, uint64_t edges,
                                 rgm_degrees_of degrees_of, const rgm_node *start);

/* Sets the length of its chain, before anyone else has the model. */
void rgm_set_trials(rgm_model *model, uint64_t trials);

/* The draw() of such a model. */
rgm_status rgm_draw_fixed_degrees(rgm_context *context, const rgm_blocks *blocks,
                                  rgm_edge_list *edges);

/* Whether `model` is one of these, and simple. If so, its chain has the model's flags, and *trials
 * is the length that the caller set, or 0 for the default. */
bool rgm_model_is_chain(const rgm_model *model, uint64_t *trials);

/* Whether it is one, and the simple graph under `graph` is certainly among its graphs: it has the
 * degrees and, if more than those is kept, the edges of the model's start. */
rgm_status rgm_model_chain_holds(rgm_context *context, const rgm_model *model,
                                 const rgm_graph *graph, bool *holds);

#endif
