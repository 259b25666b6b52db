/* How far the Chung-Lu model, given the degrees, is from uniform.
 *
 * A graph's probability is proportional to the product over its edges of the odds p / (1 - p),
 * where p = min(1, x) and x is the product of the two ends' weights. The product of the x is the
 * same for all graphs with these degrees. That leaves a factor of about 1 / (1 - p) for each edge,
 * its *tilt*, which favours edges between hubs. */
#ifndef RGM_INFERENCE_NULLS_CHUNG_LU_TILT_H
#define RGM_INFERENCE_NULLS_CHUNG_LU_TILT_H

#include "core/memory.h"
#include "graph/graph.h"

typedef struct {
    const uint32_t *class_of[2]; /* By RGM_OUT and RGM_IN. The nodes of one degree are a class. */
    size_t in_classes;
    const float *logs; /* Of the tilts, or NULL if no test could tell the law from uniform. */
} rgm_tilt;

/* Estimates the tilts from the degrees alone, so that they are the same for every graph of the
 * null. The arrays come from `pool`. */
rgm_status rgm_estimate_tilt(rgm_context *context, const rgm_graph *graph, rgm_pool *pool,
                             rgm_tilt *tilt);

RGM_INLINE double rgm_log_tilt(const rgm_tilt *tilt, rgm_node source, rgm_node target)
{
    return tilt
        ->logs[tilt->class_of[RGM_OUT][source] * tilt->in_classes + tilt->class_of[RGM_IN][target]];
}

#endif
