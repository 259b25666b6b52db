/* Whether the degrees alone settle some pair of nodes, as an edge or as none, in every graph that
 * has them, even one with fractions of edges. Exactly then the beta model's likelihood has no
 * maximum (Rinaldo, Petrovic and Fienberg 2013). The pairs of a node of degree 0 do not count,
 * since a weight of 0 explains them. */
#ifndef RGM_FIT_WEIGHTS_FORCED_PAIRS_H
#define RGM_FIT_WEIGHTS_FORCED_PAIRS_H

#include "rewire/degrees/graphical.h"

/* For the degrees of a simple graph in O(n) time. */
rgm_status rgm_degrees_force_a_pair(rgm_context *context, const rgm_degrees *degrees, bool *forced);

#endif
