/* An ERGM remembers the pairs that were not observed in the graph that it was fitted to. They do
 * not change its law, but its graphs are comparable with the data only without them. */
#ifndef RGM_MODEL_LAWS_ERGM_H
#define RGM_MODEL_LAWS_ERGM_H

#include "model/model.h"

/* For an ERGM that has none yet. The pairs are the edges of `missing`. */
void rgm_remember_missing_pairs(rgm_model *model, const rgm_graph *missing);

/* For any model. Returns NULL if it has none. */
const rgm_graph *rgm_missing_pairs(const rgm_model *model);

#endif
