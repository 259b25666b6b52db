/* Closed forms of independent edges among a few kinds of node. */
#ifndef RGM_MODEL_THEORY_NODE_KINDS_H
#define RGM_MODEL_THEORY_NODE_KINDS_H

#include "model/theory.h"

/* A *kind*: a number of nodes whose degrees have the same law, with its mean and variance. */
typedef struct {
    double nodes, mean, variance;
    double skew; /* The sum of p(1-p)^2, which with the variance fixes the third cumulant. */
} rgm_node_kind;

typedef struct {
    rgm_node_kind *kinds;
    size_t count;
} rgm_node_kinds;

/* Adds `partners` possible neighbours, each with probability p. */
static inline void rgm_add_partners(rgm_node_kind *kind, double partners, double p)
{
    kind->mean += partners * p;
    kind->variance += partners * p * (1 - p);
    kind->skew += partners * p * (1 - p) * (1 - p);
}

/* The sums over all nodes of 1, the mean and the variance. */
rgm_node_kind rgm_sum_kinds(rgm_node_kinds all);

typedef double (*rgm_kind_probability)(const void *user, size_t r, size_t s);

/* The expected triangles of an undirected graph, or NaN if the kinds are too many to sum over. */
rgm_status rgm_expected_triangles(rgm_context *context, rgm_node_kinds all,
                                  rgm_kind_probability probability, const void *user,
                                  double *triangles);

/* Puts degree_sd and, unless `triangles` is NaN, it and the transitivity. */
void rgm_put_clustering(rgm_result *result, rgm_exactness exactness, rgm_node_kinds all,
                        double triangles);

/* Puts the law of a uniform node's degree, taking each kind's as a shifted binomial with the same
 * three cumulants. That has the right limit in sparse graphs and in dense ones. */
rgm_status rgm_put_degree_mixture(rgm_context *context, rgm_result *result, const char *table,
                                  rgm_node_kinds all, const rgm_theory_options *options);

#endif
