/* Nodes grouped by degree, for the models in which nodes of one degree get one estimate. */
#ifndef RGM_FIT_DEGREE_CLASSES_H
#define RGM_FIT_DEGREE_CLASSES_H

#include "fit/estimator.h"

typedef struct {
    uint64_t degree[2]; /* Indexed by RGM_OUT and RGM_IN. */
    uint64_t nodes;
} rgm_degree_class;

typedef struct {
    uint64_t count;
    rgm_degree_class *classes; /* By increasing out-degree, and then in-degree. */
    uint32_t *class_of;        /* Each node's. */
} rgm_degree_classes;

/* Groups n nodes by the pair (out[u], in[u]), in O(n) time. Both may be one array. */
rgm_status rgm_group_by_degree(rgm_context *context, uint64_t n, const uint64_t *out,
                               const uint64_t *in, rgm_pool *pool, rgm_degree_classes *groups);

/* The simple graph's degrees by RGM_OUT and RGM_IN. If it is undirected, they are one array. */
rgm_status rgm_fit_both_degrees(rgm_context *context, const rgm_fitting *fitting, rgm_pool *pool,
                                uint64_t *degrees[2]);

/* The free parameters of a model with a weight for each node, and an in-weight if it is directed.
 * The two kinds have equal sums. */
static inline uint64_t rgm_weight_count(const rgm_fitting *fitting)
{
    return fitting->flags && fitting->n > 0 ? 2 * fitting->n - 1 : fitting->n;
}

/* Puts the table `degrees`: `degree`, or `out_degree` and `in_degree`, and `nodes`. */
void rgm_put_degree_classes(const rgm_fitting *fitting, const rgm_degree_classes *groups);

#endif
