/* What the models that are uniform over simple graphs with fixed degrees share: rewiring, regular
 * and the simple configuration model. */
#ifndef RGM_MODEL_FIXED_DEGREES_H
#define RGM_MODEL_FIXED_DEGREES_H

#include "model/model.h"

/* Whether `model` is one of these. If so, its chain has the model's flags, and *trials is the
 * length that the caller set, or 0 for the default. */
bool rgm_model_is_chain(const rgm_model *model, uint64_t *trials);

#endif
