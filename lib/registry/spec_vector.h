/* The values that a vector takes in a spec. */
#ifndef RGM_REGISTRY_SPEC_VECTOR_H
#define RGM_REGISTRY_SPEC_VECTOR_H

#include "model/model.h"

/* The caller's own vectors, which a spec names as $0, $1, ... */
typedef struct {
    size_t count;
    const double *const *values;
    const uint64_t *lengths;
} rgm_bound_vectors;

/* Reads `text` as the value of a vector parameter. Its memory is `pool`'s, or the caller's. */
rgm_status rgm_parse_vector(rgm_context *context, rgm_pool *pool, const rgm_parameter *parameter,
                            const char *text, const rgm_bound_vectors *bound,
                            rgm_argument *argument);

#endif
