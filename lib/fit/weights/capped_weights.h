/* The Chung-Lu weights whose expected degrees are the observed ones, when some pairs are capped.
 *
 * A capped pair gives fewer edges than its weights ask for, so a hub's weight is above its expected
 * degree. As in the plain estimate, a node's pair with itself is not taken out.
 *
 * By chance the partners' degrees vary more than their weights do, so too many pairs seem capped,
 * and the solution is too high. It gives the intervals' upper limits. For the estimates and the
 * lower limits a second solution errs the other way (`runs_low`): counting any set of partners as
 * certain and the rest as uncapped overstates a degree, and so understates the weight. By Robbins's
 * (1956) identity for Poisson counts, the nodes of degree below t have the weight that the degrees
 * up to and including t add up to. */
#ifndef RGM_FIT_WEIGHTS_CAPPED_WEIGHTS_H
#define RGM_FIT_WEIGHTS_CAPPED_WEIGHTS_H

#include "model/kernels/degree_classes.h"

/* The nodes at one end of the pairs. A pair's probability is the product of its factors, up to 1.
 */
typedef struct {
    const rgm_degree_classes *groups;
    bool runs_low;
    double *factors; /* Each weight over the root of their sum, by class, in rising order. */
    /* For each class and one past the last: the factors of the nodes before it, and the number of
     * nodes from it on. */
    double *sum_below, *nodes_from;
} rgm_capped_side;

/* Solves for both sides of a graph with `ends` out-degrees in all. `groups` has the nodes by
 * out-degree and by in-degree, which are the same if the graph is undirected. */
rgm_status rgm_solve_capped_weights(rgm_context *context, const rgm_degree_classes groups[2],
                                    uint64_t ends, bool runs_low, rgm_pool *pool,
                                    rgm_capped_side sides[2]);

/* The weight with which a node would expect `degree` edges with these partners, or infinity if they
 * are too few. `own` is its factor among them, which moves too, or NULL in a directed graph. */
double rgm_weight_for_degree(const rgm_capped_side *partners, const double *own, double degree);

#endif
