/* Price's law with given out-degrees, for a snapshot whose nodes differ in how much they cite. */
#ifndef RGM_FIT_GROWTH_CITATIONS_H
#define RGM_FIT_GROWTH_CITATIONS_H

#include "fit/estimator.h"

typedef struct {
    uint64_t n, arcs;
    const uint32_t *out_degrees; /* In order of arrival. None exceeds the nodes before it. */
    uint64_t arcs_against_order; /* Each of these closes a cycle. */
} rgm_citations;

/* Guesses an order of arrival: each node comes after those that it cites, where cycles allow, and
 * otherwise the more cited come first. */
rgm_status rgm_order_citations(rgm_context *context, const rgm_graph *graph, rgm_pool *pool,
                               rgm_citations *citations);

/* Node t cites out_degrees[t] distinct earlier nodes, one after another, each in proportion to its
 * in-degree before this step plus a. The model borrows the out-degrees. */
rgm_status rgm_model_citations(rgm_context *context, const rgm_citations *citations, double a,
                               rgm_model **model);

#endif
