/* The lists of what the library knows by name. */
#ifndef RGM_REGISTRY_REGISTRY_H
#define RGM_REGISTRY_REGISTRY_H

#include "model/model.h"

/* Ended by NULL. */
extern const rgm_model_type *const rgm_model_types[];

/* The error lists the known names. */
rgm_status rgm_find_model_type(rgm_context *context, const char *name, const rgm_model_type **type);

/* Puts the tables `models` and `parameters` of rgm_registry(). */
void rgm_list_models(rgm_result *result);

#endif
