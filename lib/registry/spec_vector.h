/* The values that a vector takes in a spec. */
#ifndef RGM_REGISTRY_SPEC_VECTOR_H
#define RGM_REGISTRY_SPEC_VECTOR_H

#include "model/model.h"

#include <rgm/registry.h>

/* Reads `text` as the value of a vector parameter. Its memory is `pool`'s, or the caller's. */
rgm_status rgm_parse_vector(rgm_context *context, rgm_pool *pool, const rgm_parameter *parameter,
                            const char *text, const rgm_spec_values *bound, rgm_argument *argument);

/* Moves *text past `prefix`, and returns whether it was there. */
bool rgm_skip_prefix(const char **text, const char *prefix);

#endif
