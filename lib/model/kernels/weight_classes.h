/* Nodes in classes of nearly equal weight, heaviest first. No class spans a power of two. */
#ifndef RGM_MODEL_KERNELS_WEIGHT_CLASSES_H
#define RGM_MODEL_KERNELS_WEIGHT_CLASSES_H

#include "core/memory.h"

typedef struct {
    rgm_node first; /* A place in `nodes`. */
    rgm_node count;
    double least, most, sum;
} rgm_weight_class;

typedef struct {
    const double *weights; /* By node. */
    double sum;
    const rgm_node *nodes; /* Class by class. Nodes of weight 0 are in none. */
    const rgm_weight_class *classes;
    size_t count;
} rgm_weight_classes;

/* Checks, copies and classifies the `n` weights of the argument `name`, into `memory`. */
rgm_status rgm_classify_weights(rgm_context *context, rgm_pool *memory, const char *name,
                                uint64_t n, const double *weights, rgm_weight_classes *classes);

/* The weights of the first `count` of `classes->nodes`, in increasing order, in `pool`. */
rgm_status rgm_sort_heaviest(rgm_context *context, rgm_pool *pool,
                             const rgm_weight_classes *classes, size_t count, double **sorted);

/* A weight, and how many nodes it stands for. */
typedef struct {
    double weight;
    double nodes;
} rgm_weight_point;

typedef struct {
    rgm_weight_point *points;
    size_t count;
    bool interpolated; /* If not, the points are the weights themselves, and serve any function. */
} rgm_weight_summary;

/* A few points for each power of two that stand in for the positive weights in any sum of a smooth
 * function, to about 12 digits. Their `nodes` need be neither whole nor positive. */
rgm_status rgm_summarise_weights(rgm_context *context, rgm_pool *pool,
                                 const rgm_weight_classes *classes, rgm_weight_summary *summary);

#endif
