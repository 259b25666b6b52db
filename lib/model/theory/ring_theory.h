/* The closed forms that the small-world models share. */
#ifndef RGM_MODEL_THEORY_RING_THEORY_H
#define RGM_MODEL_THEORY_RING_THEORY_H

#include "model/kernels/ring.h"
#include "model/theory.h"

/* The chances of an edge in a small-world graph, with direction ignored. */
typedef struct {
    double on_ring;  /* The chance that two neighbours on the ring are joined. */
    double off_ring; /* The chance for any other two nodes. */
    double degree_variance;
    /* A node that moves its own edges has a fixed number of them. This is the chance that it has
     * two given ones, relative to independent edges. */
    double both_own;
} rgm_ring_pairs;

/* Puts the triangles, the transitivity and the mean distance. */
void rgm_put_small_world(rgm_result *result, const rgm_model *model, rgm_ring_pairs pairs);

#endif
