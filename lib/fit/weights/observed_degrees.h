/* The degrees of a fitted graph, in the forms that several estimators need. */
#ifndef RGM_FIT_WEIGHTS_OBSERVED_DEGREES_H
#define RGM_FIT_WEIGHTS_OBSERVED_DEGREES_H

#include "fit/estimator.h"
#include "model/kernels/degree_classes.h"

/* The simple graph's degrees by RGM_OUT and RGM_IN. If it is undirected, they are one array. */
rgm_status rgm_fit_both_degrees(rgm_context *context, const rgm_fitting *fitting, rgm_pool *pool,
                                uint64_t *degrees[2]);

typedef struct {
    uint64_t ends;    /* The sum of the degrees. */
    rgm_wide squares; /* The sum of their squares. */
} rgm_degree_sums;

/* Sums the simple graph's degrees in one direction. */
rgm_status rgm_sum_simple_degrees(rgm_context *context, const rgm_graph *graph, uint32_t direction,
                                  rgm_degree_sums *sums);

/* The free parameters of a model with a weight for each node, and an in-weight if it is directed.
 * The two kinds have equal sums. */
static inline uint64_t rgm_weight_count(const rgm_fitting *fitting)
{
    return fitting->flags && fitting->n > 0 ? 2 * fitting->n - 1 : fitting->n;
}

/* Puts the table `degrees`: `degree`, or `out_degree` and `in_degree`, and `nodes`. */
void rgm_put_degree_classes(const rgm_fitting *fitting, const rgm_degree_classes *groups);

#endif
