/** @file
 * Statistics of a graph: components, degrees, triangles, cycles and distances.
 *
 * All are defined on the simple graph under it, and ignore direction unless they say otherwise. A
 * figure that is undefined for a graph is NaN, and not an error. Below, m is the number of edges.
 */
#ifndef RGM_STATS_H
#define RGM_STATS_H

#include <rgm/base.h>

RGM_BEGIN_DECLARATIONS

/** Finds the @p count of (weak) components and the number of nodes in the @p largest. Unless it is
 * NULL, the caller's array of n @p labels gets each node's component; they are numbered from 0 in
 * the order of their first nodes. Takes nearly O(n + m) time. */
RGM_API rgm_status rgm_components(rgm_context *context, const rgm_graph *graph, uint64_t *count,
                                  uint64_t *largest, rgm_node *labels);

/** Makes the graph of the largest (weak) component, or of the first among equals. It keeps the
 * direction, the loops, the repeats and the order, and all that rgm_graph_subgraph() keeps. */
RGM_API rgm_status rgm_graph_largest_component(rgm_context *context, const rgm_graph *graph,
                                               rgm_graph **component);

/** Counts the triangles, in O(n + m^1.5) time at worst. */
RGM_API rgm_status rgm_count_triangles(rgm_context *context, const rgm_graph *graph,
                                       uint64_t *count);

/** Counts the cycles of four nodes, with or without chords, in O(n + m^1.5) time at worst. Gives
 * ::RGM_ERROR_OVERFLOW from 2^64 of them. */
RGM_API rgm_status rgm_count_four_cycles(rgm_context *context, const rgm_graph *graph,
                                         uint64_t *count);

/** Three times the triangles over the paths of two edges, or NaN if there is no such path. Takes
 * the time of rgm_count_triangles(). */
RGM_API rgm_status rgm_transitivity(rgm_context *context, const rgm_graph *graph,
                                    double *transitivity);

/** Fills the caller's array of n values with each node's @p clustering: the share of its pairs of
 * neighbours that are joined, or 0 below degree 2. Takes the time of rgm_count_triangles(). */
RGM_API rgm_status rgm_local_clustering(rgm_context *context, const rgm_graph *graph,
                                        double *clustering);

/** The mean of rgm_local_clustering() over all nodes, or NaN if there are none. */
RGM_API rgm_status rgm_mean_clustering(rgm_context *context, const rgm_graph *graph,
                                       double *clustering);

/** The share of arcs whose reverse is an arc too. NaN for an undirected graph, or with no arcs.
 * Takes O(n + m) time. */
RGM_API rgm_status rgm_reciprocity(rgm_context *context, const rgm_graph *graph,
                                   double *reciprocity);

/** Newman's degree assortativity: the correlation of the degrees at the two ends of an edge. NaN if
 * all the ends have one degree. Takes O(n + m) time. */
RGM_API rgm_status rgm_assortativity(rgm_context *context, const rgm_graph *graph,
                                     double *assortativity);

/** Gives the named values `mean_degree`, `degree_sd` (with divisor n), `max_degree` and `isolated`,
 * and the table `degrees`: each `degree` that occurs, and the `count` of nodes that have it. A
 * directed graph adds the values `max_in_degree` and `max_out_degree`, and the columns `in_count`
 * and `out_count`. Takes O(n + m) time. */
RGM_API rgm_status rgm_degree_table(rgm_context *context, const rgm_graph *graph,
                                    rgm_result **result);

/** The exact mean distance over the pairs of nodes that a path joins, or NaN if there are none.
 * Takes O(nm) time at worst; rgm_distances() can estimate it instead. */
RGM_API rgm_status rgm_mean_distance(rgm_context *context, const rgm_graph *graph, double *mean);

/** The greatest distance between two nodes that a path joins, or 0 if there are none. Takes a few
 * searches of O(m) each on most real networks, and the time of rgm_mean_distance() at worst. */
RGM_API rgm_status rgm_diameter(rgm_context *context, const rgm_graph *graph, uint64_t *diameter);

/** The bits of rgm_stats_options::flags. */
enum rgm_stats_flag {
    RGM_STATS_EXACT = 1,           /**< Exact distances, however long they take. */
    RGM_STATS_NO_DEGREE_TABLE = 2, /**< rgm_stats() leaves out the table `degrees`. */
    RGM_STATS_ALONG_ARCS = 4       /**< rgm_distances() follows the arcs of a directed graph. */
};

/** The options of rgm_distances() and rgm_stats(). Zero means the default in every field, and NULL
 * means all defaults. */
typedef struct rgm_stats_options {
    size_t size;    /**< `sizeof(rgm_stats_options)`. */
    uint64_t flags; /**< ::rgm_stats_flag bits. */
    /** Estimates distances from this many random sources, at least 2, unless the graph has no more
     * nodes than that to search from. By default distances are exact if that takes a few seconds,
     * and otherwise come from 64 to 1024 sources. The choice depends on the graph alone. */
    uint64_t sources;
} rgm_stats_options;

/** Gives the named values `mean_distance` and `diameter`, over the `joined_pairs` of nodes that a
 * path joins, and `distances_estimated`. If that is true, the mean is an unbiased estimate from
 * `distance_sources` random sources with standard error `mean_distance_error`, and the diameter is
 * a lower bound; otherwise those two values are 0. Only an estimate uses the random stream.
 * With ::RGM_STATS_ALONG_ARCS the pairs of a directed graph are ordered, and an estimate is a ratio
 * of two unbiased ones, of the sum of the distances and of `joined_pairs`. */
RGM_API rgm_status rgm_distances(rgm_context *context, const rgm_graph *graph,
                                 const rgm_stats_options *options, rgm_result **result);

/** Gives all the statistics at once: the named values `nodes`, `edges` (of the simple graph, with
 * its direction), `directed`, `loops_dropped`, `repeats_merged`, `reciprocity`, `components`,
 * `largest_component`, `triangles`, `four_cycles`, `transitivity`, `mean_clustering` and
 * `assortativity`, and all that rgm_distances() and rgm_degree_table() give. It also has:
 * - `two_mode` and `weighted`;
 * - `directed_transitivity`: the share of paths i->j->k that an arc i->k closes;
 * - `directed_mean_distance`, `directed_diameter` and the rest of rgm_distances(), along arcs;
 * - the table `attributes`: `name`, `of` (`node` or `edge`) and `type`.
 *
 * For other statistics, see rgm_stats_formula(). */
RGM_API rgm_status rgm_stats(rgm_context *context, const rgm_graph *graph,
                             const rgm_stats_options *options, rgm_result **result);

RGM_END_DECLARATIONS

#endif
