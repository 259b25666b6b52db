/** @file
 * The models' constructors. Nodes are 0 to n-1, with n at most 2^32-1. A flag that a model does
 * not define is refused. A model copies what it needs from its arguments.
 * rgm_model_rewiring(), in rewire.h, makes a model from a graph.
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

/** Uniform over the simple graphs in which each of @p n nodes has degree @p d or, with
 * ::RGM_DIRECTED, out-degree and in-degree @p d. The law is exact while d^3, or (n-1-d)^3, is below
 * about n; otherwise it is that of a chain. */
RGM_API rgm_status rgm_model_regular(rgm_context *context, uint64_t n, uint64_t d, uint32_t flags,
                                     rgm_model **model);

/** Chung-Lu: each pair i, j is an edge independently with probability min(1, w_i w_j / S), where w
 * are the @p n @p weights (finite, and 0 or more) and S is their sum. With ::RGM_DIRECTED, arc i to
 * j has probability min(1, w_i v_j / S), where v are the @p in_weights, whose sum must be S to one
 * part in a million; NULL makes them equal to @p weights. Without it @p in_weights is NULL. Takes
 * O(n) time. */
RGM_API rgm_status rgm_model_chung_lu(rgm_context *context, uint64_t n, const double *weights,
                                      const double *in_weights, uint32_t flags, rgm_model **model);

/** The beta model: each pair i, j is an edge independently with odds x_i x_j, where x are the @p n
 * @p weights (finite, and 0 or more). It is the law of greatest entropy with its expected degrees.
 * With ::RGM_DIRECTED, arc i to j has odds x_i y_j, where y are the @p in_weights; NULL makes them
 * equal to @p weights. Without it @p in_weights is NULL. Takes O(n) time. */
RGM_API rgm_status rgm_model_beta(rgm_context *context, uint64_t n, const double *weights,
                                  const double *in_weights, uint32_t flags, rgm_model **model);

/** The stochastic block model: the first `sizes[0]` nodes form block 0, the next `sizes[1]` block
 * 1, and so on for @p blocks blocks. A node of block r joins one of block s independently with
 * probability `probabilities[r * blocks + s]`. The matrix must be symmetric unless @p flags has
 * ::RGM_DIRECTED; ::RGM_LOOPS adds each node's pair with itself. Takes O(blocks^2) time. */
RGM_API rgm_status rgm_model_block(rgm_context *context, uint64_t blocks, const uint64_t *sizes,
                                   const double *probabilities, uint32_t flags, rgm_model **model);

/** The planted partition: rgm_model_block() with probability @p within on the matrix's diagonal and
 * @p between everywhere else. Takes O(blocks) time. */
RGM_API rgm_status rgm_model_planted_partition(rgm_context *context, uint64_t blocks,
                                               const uint64_t *sizes, double within, double between,
                                               uint32_t flags, rgm_model **model);

/** The degree-corrected block model. Node i is in block `blocks[i]`, which is below @p block_count,
 * and its share is `weights[i]` over the sum of its block's weights. Blocks r and s get a Poisson
 * number of edges with mean `edges[r * block_count + s]`, whose ends are drawn by share; self-loops
 * are then dropped and repeats merged. So pairs are independent, with probability
 * 1 - exp(-edges share share), in which the diagonal of an undirected model counts twice. The
 * matrix must be symmetric unless @p flags has ::RGM_DIRECTED. Then the targets' shares come from
 * @p in_weights, unless that is NULL. Takes O(n + block_count^2) time. */
RGM_API rgm_status rgm_model_degree_block(rgm_context *context, uint64_t n, const uint64_t *blocks,
                                          const double *weights, const double *in_weights,
                                          uint64_t block_count, const double *edges, uint32_t flags,
                                          rgm_model **model);

/** A benchmark for community detection, in the role of LFR: rgm_model_degree_block() with weights
 * that follow a power law with @p exponent up to @p max_degree, and sizes that follow one with
 * @p size_exponent from @p min_size to @p max_size. Each of those three limits may be 0 for a
 * default. The expected mean degree is exactly @p mean_degree, and the share @p mixing of the
 * expected edges is between blocks. The blocks and weights are the same in every sample. @p flags
 * must be 0. Takes O(n) time. */
RGM_API rgm_status rgm_model_communities(rgm_context *context, uint64_t n, double mean_degree,
                                         double exponent, double size_exponent, double mixing,
                                         double max_degree, uint64_t min_size, uint64_t max_size,
                                         uint32_t flags, rgm_model **model);

/** Newman-Watts: the ring of rgm_model_watts_strogatz(), in which each node has @p k neighbours in
 * all, and for each of its edges, with probability @p p, one shortcut. A shortcut is a uniform pair
 * of nodes that are not yet joined, and is left out if there is none. With ::RGM_LOOPS and
 * ::RGM_MULTI together its two ends are independent uniform nodes. With ::RGM_DIRECTED the ring's
 * arcs go from u to u+1, ..., u+k/2, and a shortcut is an ordered pair. */
RGM_API rgm_status rgm_model_newman_watts(rgm_context *context, uint64_t n, uint64_t k, double p,
                                          uint32_t flags, rgm_model **model);

/** Nonlinear preferential attachment: from the complete graph on @p m + 1 nodes, each later node
 * picks @p m distinct earlier nodes in turn, with weight degree^exponent + a by their degrees
 * before this step. With ::RGM_MULTI the picks are independent. With ::RGM_DIRECTED every arc goes
 * from the later node to the earlier, the degree is the in-degree, and 0^0 is 1. @p exponent is
 * from -10 to 10, and every weight must be positive and finite. */
RGM_API rgm_status rgm_model_attachment(rgm_context *context, uint64_t n, uint64_t m,
                                        double exponent, double a, uint32_t flags,
                                        rgm_model **model);

/** The space of a geometric model. */
enum rgm_space {
    RGM_CUBE = 0, /**< The unit cube. */
    RGM_TORUS = 1 /**< The unit cube with its opposite faces joined. */
};

/** The random geometric graph: @p n independent uniform points in an ::rgm_space of @p dimension 1
 * to 256, joined where their Euclidean distance is at most @p r. The nodes are numbered by
 * position, so their numbers are not exchangeable. @p flags is 0. */
RGM_API rgm_status rgm_model_geometric(rgm_context *context, uint64_t n, double r,
                                       uint64_t dimension, uint32_t space, uint32_t flags,
                                       rgm_model **model);

/** The points of the graph that rgm_model_sample() draws from a geometric @p model and a context in
 * the same state, which this call advances as that one does. Row u of the table `points` is node u,
 * and its columns `x1`, `x2`, ... are the coordinates, from 0 to 1. Takes O(n dimension) time. */
RGM_API rgm_status rgm_model_points(rgm_context *context, const rgm_model *model,
                                    rgm_result **result);

/** The hyperbolic random graph: @p n independent points in a hyperbolic disk of @p radius R (1/16
 * to 60), with uniform angles and a radial density in proportion to sinh(alpha r). The @p exponent,
 * from 1.01 to 21, is 2 alpha + 1. Points at distance d are joined with probability 1 / (1 + exp((d
 * - R) / 2T)), or at @p temperature T = 0 if d < R. Samples have the node attributes `radius` and
 * `angle`, and their nodes are numbered by position. Sampling takes O(n + m) time, and 36 bytes a
 * node even for a stream. @p flags is 0. */
RGM_API rgm_status rgm_model_hyperbolic_by_radius(rgm_context *context, uint64_t n, double exponent,
                                                  double radius, double temperature, uint32_t flags,
                                                  rgm_model **model);

/** The same, with the radius at which the expected degree is @p mean_degree, to about four digits.
 */
RGM_API rgm_status rgm_model_hyperbolic(rgm_context *context, uint64_t n, double exponent,
                                        double mean_degree, double temperature, uint32_t flags,
                                        rgm_model **model);

/** Holme and Kim's model: as rgm_model_barabasi_albert(), except that each of a new node's @p m
 * edges after the first goes, with probability @p p, to a uniform neighbour of the last node that
 * it picked by degree. That closes a triangle. @p flags is 0. */
RGM_API rgm_status rgm_model_holme_kim(rgm_context *context, uint64_t n, uint64_t m, double p,
                                       uint32_t flags, rgm_model **model);

/** R-MAT, as in Graph500: @p m independent arcs on 2^@p scale nodes, for a scale from 1 to 31. Each
 * pair of bits of an arc's source and target is 00, 01, 10 or 11 with the four @p probabilities,
 * which sum to 1. The model always has ::RGM_DIRECTED, ::RGM_LOOPS and ::RGM_MULTI. */
RGM_API rgm_status rgm_model_rmat(rgm_context *context, uint64_t scale, uint64_t m,
                                  const double *probabilities, uint32_t flags, rgm_model **model);

/** Uniform over the n^(n-2) labelled trees on @p n nodes. With ::RGM_DIRECTED the tree has a
 * uniform root, and its arcs lead away from it. */
RGM_API rgm_status rgm_model_tree(rgm_context *context, uint64_t n, uint32_t flags,
                                  rgm_model **model);

/** A two-mode (bipartite) graph: nodes 0 to @p n1 - 1 are the first mode and the next @p n2 the
 * second, and each pair between them is an edge independently with probability @p p. Its samples
 * have rgm_graph_modes(). @p flags is 0, here and in the other two-mode models. Takes O(n) time. */
RGM_API rgm_status rgm_model_two_mode(rgm_context *context, uint64_t n1, uint64_t n2, double p,
                                      uint32_t flags, rgm_model **model);

/** As rgm_model_two_mode(), but uniform over the graphs with exactly @p m edges. */
RGM_API rgm_status rgm_model_two_mode_edges(rgm_context *context, uint64_t n1, uint64_t n2,
                                            uint64_t m, uint32_t flags, rgm_model **model);

/** As rgm_model_two_mode(), but uniform over the simple graphs in which the first mode has the @p
 * n1
 * @p degrees and the second the @p n2 @p second_degrees. It samples as rgm_model_configuration()
 * does. Takes O(n + edges) time. */
RGM_API rgm_status rgm_model_two_mode_degrees(rgm_context *context, uint64_t n1,
                                              const uint64_t *degrees, uint64_t n2,
                                              const uint64_t *second_degrees, uint32_t flags,
                                              rgm_model **model);

/** As rgm_model_two_mode(), but node i of the first mode joins node j of the second with the odds
 * `weights[i] * second_weights[j]`. The weights are finite, and 0 or more. */
RGM_API rgm_status rgm_model_two_mode_beta(rgm_context *context, uint64_t n1, const double *weights,
                                           uint64_t n2, const double *second_weights,
                                           uint32_t flags, rgm_model **model);

RGM_END_DECLARATIONS

#endif
