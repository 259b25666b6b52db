/* The null that a test's options ask for. */
#ifndef RGM_INFERENCE_NULL_MODEL_H
#define RGM_INFERENCE_NULL_MODEL_H

#include "model/model.h"

#include <rgm/null.h>

/* A zeroed struct is safe to clear. */
typedef struct {
    const rgm_graph *graph; /* The observed one, if any. */
    uint64_t edges;         /* Of its simple graph. */
    uint64_t samples;
    uint64_t flags; /* rgm_test_flag bits. */

    /* If set, the samples come from rewiring `graph`, and `model` only names them. */
    bool rewires;
    uint32_t chain_flags;
    uint64_t trials; /* 0 for the default. */

    const rgm_model *model; /* NULL for a null that is named by what it keeps. */
    rgm_model *owned_model;
    rgm_result *fit; /* If the model was fitted to `graph`. */
} rgm_null;

#define RGM_NULL(name) __attribute__((cleanup(rgm_null_clear))) rgm_null name = {0}

void rgm_null_clear(rgm_null *null);

/* Reads `options`, which may have the `allowed` flags, and enforces the density rule. */
rgm_status rgm_null_choose(rgm_context *context, const rgm_graph *graph,
                           const rgm_test_options *options, uint32_t allowed, rgm_null *null);

/* The model called `name`, fitted to `graph`, whatever its density. */
rgm_status rgm_null_fit(rgm_context *context, const rgm_graph *graph, const char *name,
                        rgm_null *null);

/* Whether `edges` is within the density rule's reach of the graph's. */
bool rgm_null_has_density(const rgm_null *null, double edges);

/* Puts the graph's size, `null` and `samples`, and for a model `expected_edges` and `approximate`.
 */
rgm_status rgm_put_null(rgm_context *context, const rgm_null *null, rgm_result *result);

/* Refuses more samples than could ever be stored, and replaces 0 by `usual`. */
rgm_status rgm_settle_samples(rgm_context *context, uint64_t usual, uint64_t *samples);

#endif
