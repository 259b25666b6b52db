/** @file
 * The part that each node and edge plays in small subgraphs.
 *
 * A graphlet is a connected undirected graph on two to five nodes, and its orbits are its nodes or
 * edges up to symmetry. They are numbered as in ORCA (Hočevar and Demšar 2014). All counts are
 * exact, and of induced subgraphs of the simple graph. Only rgm_triad_roles() heeds direction. A
 * count of 2^64 or more gives ::RGM_ERROR_OVERFLOW, and a graph of over 2^31-1 edges
 * ::RGM_ERROR_ARGUMENT. None of these calls draws random numbers.
 */
#ifndef RGM_ORBITS_H
#define RGM_ORBITS_H

#include <rgm/base.h>

RGM_BEGIN_DECLARATIONS

/** Gives each node's graphlet degree vector: how often it is in each orbit of the graphlets on up
 * to @p size nodes, which is 3, 4 or 5.
 *
 * The table `orbits` has a row for each node in order: `node`, its name as text, and then `o0` (the
 * degree) to `o3`, `o14` or `o72`.
 *
 * Size 4 takes O(n + edges^1.5) time, apart from the cliques of a dense graph. Size 5 takes about
 * as long as rgm_motif_census() of that size, and 1,500 bytes a node. */
RGM_API rgm_status rgm_node_orbits(rgm_context *context, const rgm_graph *graph, uint32_t size,
                                   rgm_result **result);

/** Gives the same for edges, in the graphlets on three to @p size nodes, which is 3 or 4.
 *
 * The table `orbits` has a row for each pair of joined nodes, in the order in which the graph first
 * lists them: `source`, `target`, and then `e0` to `e1` or `e11`. */
RGM_API rgm_status rgm_edge_orbits(rgm_context *context, const rgm_graph *graph, uint32_t size,
                                   rgm_result **result);

/** Counts how often each node of a directed graph has each of the 30 roles in the 13 connected
 * triads.
 *
 * The table `orbits` has `node`, and then a column for each role. Its name is the triad's label and
 * the first node that has the role in the class's `edges`: the feed-forward loop "0>1 0>2 1>2"
 * gives `030T.0`, `030T.1` and `030T.2`. Takes O(n + edges^1.5) time. */
RGM_API rgm_status rgm_triad_roles(rgm_context *context, const rgm_graph *graph,
                                   rgm_result **result);

/** Gives the graphlet correlation distance GCD-11 (Yaveroğlu et al. 2014) of each two of @p count
 * graphs. It is 0 for graphs whose nodes' roles go together alike, whatever their sizes.
 *
 * It is the Euclidean distance between the two graphs' 55 Spearman correlations among the orbits 0,
 * 1, 2 and 4 to 11. As in the paper, each graph gets one more node, with a count of 1 in every
 * orbit. An orbit that is still constant has correlations of 0.
 *
 * The table `distances` has `first`, `second` and `distance`, for the pairs (0, 1), (0, 2), ...,
 * (1, 2), .... The graphs are called by their @p names, or by their numbers if that is NULL. */
RGM_API rgm_status rgm_graphlet_distances(rgm_context *context, size_t count,
                                          const rgm_graph *const *graphs, const char *const *names,
                                          rgm_result **result);

RGM_END_DECLARATIONS

#endif
