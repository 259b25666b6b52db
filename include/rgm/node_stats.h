/** @file
 * Values for each node: coreness, strength and weighted clustering.
 *
 * All are of the simple graph, in which repeated edges add their weights: see rgm_graph_simplify().
 * A call that needs weights gives ::RGM_ERROR_ARGUMENT for a graph with none, and ::RGM_ERROR_DATA
 * for one that is missing or infinite. Below, m is the number of edges.
 */
#ifndef RGM_NODE_STATS_H
#define RGM_NODE_STATS_H

#include <rgm/base.h>

RGM_BEGIN_DECLARATIONS

/** Fills the caller's array of n values with each node's @p coreness: the greatest k for which it
 * is in a subgraph whose degrees are all k or more. Ignores direction. Takes O(n + m) time. */
RGM_API rgm_status rgm_coreness(rgm_context *context, const rgm_graph *graph, uint64_t *coreness);

/** Fills the caller's array of n @p strengths: the sums of the weights of each node's edges, in a
 * ::rgm_direction. Takes O(n + m) time. */
RGM_API rgm_status rgm_strengths(rgm_context *context, const rgm_graph *graph, uint32_t direction,
                                 double *strengths);

/** The definitions of weighted clustering. */
enum rgm_weighted_clustering_kind {
    /** Barrat et al. (2004): each closed pair of neighbours counts by the node's edges to them. */
    RGM_BARRAT = 0,
    /** Onnela et al. (2005): it counts by the geometric mean of the triangle's weights, each over
     * the largest weight in the graph. */
    RGM_ONNELA = 1
};

/** Fills the caller's array of n values with each node's @p clustering, of a
 * ::rgm_weighted_clustering_kind. It is 0 below degree 2. The graph is undirected, and no weight is
 * negative. Takes O(n + m^1.5) time at worst. */
RGM_API rgm_status rgm_weighted_clustering(rgm_context *context, const rgm_graph *graph,
                                           uint32_t kind, double *clustering);

/** Gives the table `nodes`, with a row for each: `node` (its name or id), `degree` (or `out_degree`
 * and `in_degree`), `coreness` and `clustering`. A two-mode graph adds `mode`, 1 or 2. A weighted
 * one adds `strength` (or `out_strength` and `in_strength`) and, where they are defined,
 * `barrat_clustering` and `onnela_clustering`. */
RGM_API rgm_status rgm_node_table(rgm_context *context, const rgm_graph *graph,
                                  rgm_result **result);

RGM_END_DECLARATIONS

#endif
