/* The law of the degrees in a growing graph of a given size, which nears its limit only slowly. */
#ifndef RGM_MODEL_THEORY_GROWTH_THEORY_H
#define RGM_MODEL_THEORY_GROWTH_THEORY_H

#include "model/theory.h"

/* After a clique of m + 1 nodes, each node picks m earlier ones, with weight degree^exponent + a.
 */
typedef struct {
    uint64_t m;
    double exponent, a;
    bool by_in_degree;  /* A node's own picks do not count in its degree. */
    bool from_one_node; /* There is no clique: every node but the first makes m picks. */
} rgm_growth_law;

/* Puts the table of a graph that is small enough to follow node by node. Otherwise it sets
 * *use_limit if the law for large n holds, and notes why there is no table if it does not. */
rgm_status rgm_put_growth_degrees(rgm_context *context, const rgm_model *model, rgm_growth_law law,
                                  const rgm_theory_options *options, rgm_result *result,
                                  bool *use_limit);

/* Puts the out-degrees of a directed graph. */
void rgm_put_growth_out_degrees(rgm_result *result, uint64_t n, rgm_growth_law law,
                                const rgm_theory_options *options);

#endif
