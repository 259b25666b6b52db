/** @file
 * The models' constructors. Nodes are 0 to n-1, with n at most 2^32-1. A flag that a model does
 * not define is refused. A model copies what it needs from its arguments.
 */
#ifndef RGM_MODELS_H
#define RGM_MODELS_H

#include <rgm/base.h>

RGM_BEGIN_DECLARATIONS

/** G(n,p): each pair is an edge independently with probability @p p. ::RGM_DIRECTED and ::RGM_LOOPS
 * change the set of pairs. Edges come in increasing order. */
RGM_API rgm_status rgm_model_gnp(rgm_context *context, uint64_t n, double p, uint32_t flags,
                                 rgm_model **model);

/** G(n,M): uniform over the graphs with exactly @p m edges. Flags and order as rgm_model_gnp(). */
RGM_API rgm_status rgm_model_gnm(rgm_context *context, uint64_t n, uint64_t m, uint32_t flags,
                                 rgm_model **model);

/** Watts-Strogatz: a ring in which each node has @p k neighbours in all (even, and below @p n).
 * For j = 1 to k/2, and within that for u = 0 to n-1, edge (u, u+j mod n) is rewired with
 * probability @p p: its far end moves to a uniform node that is neither u nor adjacent to u, or
 * stays if there is none. With ::RGM_LOOPS and ::RGM_MULTI together the new end is any node. With
 * ::RGM_DIRECTED the arcs leave u, and only u's out-neighbours count as adjacent. */
RGM_API rgm_status rgm_model_watts_strogatz(rgm_context *context, uint64_t n, uint64_t k, double p,
                                            uint32_t flags, rgm_model **model);

/** Barabasi-Albert: from the complete graph on @p m + 1 nodes, each later node picks @p m distinct
 * earlier nodes in turn, with probability proportional to their degrees before this step. With
 * ::RGM_MULTI the picks are independent. For n <= m+1, the complete graph. */
RGM_API rgm_status rgm_model_barabasi_albert(rgm_context *context, uint64_t n, uint64_t m,
                                             uint32_t flags, rgm_model **model);

/** Price: node t cites min(t, @p c) distinct earlier nodes in turn, with weight in-degree + @p a.
 * Always directed, from citing to cited. With ::RGM_MULTI every node after the first makes @p c
 * picks, repeats allowed, and the weights change after each pick. */
RGM_API rgm_status rgm_model_price(rgm_context *context, uint64_t n, uint64_t c, double a,
                                   uint32_t flags, rgm_model **model);

/** The configuration model: uniform over the simple graphs with these @p n @p degrees or, with
 * ::RGM_LOOPS and ::RGM_MULTI together, a uniform matching of stubs. With ::RGM_DIRECTED,
 * @p degrees are the out-degrees; without it @p in_degrees is NULL. */
RGM_API rgm_status rgm_model_configuration(rgm_context *context, uint64_t n,
                                           const uint64_t *degrees, const uint64_t *in_degrees,
                                           uint32_t flags, rgm_model **model);

RGM_END_DECLARATIONS

#endif
