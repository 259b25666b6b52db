/** @file
 * Censuses of small subgraphs, and their instances.
 *
 * A class's id is mfinder's: the least value, over the orderings of its k nodes, of the sum of
 * 2^(ik+j) over its arcs from i to j. An undirected edge is two arcs.
 */
#ifndef RGM_MOTIF_H
#define RGM_MOTIF_H

#include <rgm/base.h>

RGM_BEGIN_DECLARATIONS

/** The most nodes of a class. */
enum rgm_motif_limit {
    RGM_MOTIF_MAX_SIZE = 8 /**< Its id then takes 63 bits. */
};

/** The bits of rgm_census_options::flags. */
enum rgm_census_flag {
    /** Lists the three disconnected triads too. Needs a directed graph and size 3. */
    RGM_CENSUS_ALL_TRIADS = 1,
    /** Counts every copy of a class, whatever other edges join its nodes. A triangle then holds
     * three paths. A census with this must be exact, and of at most 6 nodes, 5 if directed, or 4
     * with colours. */
    RGM_CENSUS_NON_INDUCED = 2
};

/** The options of rgm_motif_census(). Zero means the default in every field. */
typedef struct rgm_census_options {
    size_t size;    /**< `sizeof(rgm_census_options)`. */
    uint64_t flags; /**< ::rgm_census_flag bits. */
    /** A node attribute of up to 52 values, none missing, by which to split the classes. */
    const char *node_colors;
    /** Likewise an edge attribute of up to 15. A missing value is the colour `NA`, and an edge that
     * is listed with several values has the colour `mixed`. */
    const char *edge_colors;
    /** The edge colours that activate and repress, as in `"1,2"`, which give the feed-forward loops
     * Alon's names. By default usual pairs are known, such as 1 and -1, or activation and
     * repression. */
    const char *signs;
    /** The chance with which each subgraph is taken, from 1e-12 to 1. The default is all of them.
     */
    double fraction;
} rgm_census_options;

/** Counts the sets of @p size nodes that induce each connected class, in the simple graph under
 * @p graph. @p size is 3 to 8. @p options may be NULL.
 *
 * The result has the values `size`, `induced` and `classes`, and the table `motifs` with a row for
 * every class in order of id: `id`, `name` (undefined if there is no usual one), `triad` (such as
 * 030T; for directed size 3 only), `edges` (such as "0>1 0>2 1>2" or "0-1 0-2"), `observed`, and
 * `concentration`, its share of the table's total.
 *
 * Past 6 nodes, or 5 if directed, the table has only the classes that occur, and `id_text` has the
 * id in decimal. Colours, and the modes of a two-mode graph, split the classes. The table then has
 * `class`, a label such as `38/aab`; and `modes`, `node_colors` and `edge_colors`, in the order of
 * the nodes and of `edges`. The table `colors` gives each colour's `letter` and `value`. Only the
 * classes that occur are listed, and besides all signed feed-forward loops, and all undirected
 * two-mode classes of up to 6 nodes.
 *
 * With a `fraction`, `observed` is a real and an unbiased estimate, and `observed_error` is its
 * standard error. Otherwise the call draws no random numbers.
 *
 * Size 3 takes O(n + edges^1.5) time, and undirected size 4 at most O(n + edges^2). Undirected
 * size 5 takes the sum of the squared degrees, plus the cliques of four. The others take time in
 * proportion to the connected sets of @p size - 2 nodes and the edges near each: see
 * rgm_motif_census_seconds(). A count of 2^64 or more gives ::RGM_ERROR_OVERFLOW, and a graph of
 * over 2^30 nodes or 2^31-1 edges ::RGM_ERROR_ARGUMENT. */
RGM_API rgm_status rgm_motif_census(rgm_context *context, const rgm_graph *graph, uint32_t size,
                                    const rgm_census_options *options, rgm_result **result);

/** Estimates the @p seconds that rgm_motif_census() would take on the context's threads, so that a
 * caller can warn of a long wait. It gives the order of magnitude on a current processor, in time
 * near-linear in the edges, and leaves the context's random stream as it was. */
RGM_API rgm_status rgm_motif_census_seconds(rgm_context *context, const rgm_graph *graph,
                                            uint32_t size, const rgm_census_options *options,
                                            double *seconds);

/** Lists the subgraphs of one class, each once, or at most @p limit of them unless that is 0.
 *
 * @p motif is an id in decimal, a `name`, a `class` of a census with the same @p options, or one of
 * `C1` to `C4` and `I1` to `I4`. An id or a plain name takes every colouring. If @p size is 0, it
 * is the least that has such a class. With a `fraction`, each subgraph is listed with that chance.
 *
 * The table `instances` has the nodes' names in `node1`, `node2`, ...: `node1` is node 0 of the
 * class's `edges`. With colours or modes it also has `name`, `class` and the colours. The named
 * values are `size`, `id`, `name`, `edges`, `listed`, and `complete`, which says that none was left
 * out.
 *
 * It runs on the calling thread, and visits only the sets of nodes that induce part of the class.
 */
RGM_API rgm_status rgm_motif_instances(rgm_context *context, const rgm_graph *graph, uint32_t size,
                                       const char *motif, const rgm_census_options *options,
                                       uint64_t limit, rgm_result **result);

/** Takes the @p size @p nodes of one subgraph, in the class's order. @p label is its `class`, or
 * NULL without colours or modes. Both last until it returns. A non-zero return stops the listing
 * with
 * ::RGM_ERROR_CANCELLED. */
typedef int (*rgm_instance_callback)(void *user, const rgm_node *nodes, uint32_t size,
                                     const char *label);

/** As rgm_motif_instances(), but each subgraph goes to @p callback, and the result has no table of
 * them. */
RGM_API rgm_status rgm_motif_visit(rgm_context *context, const rgm_graph *graph, uint32_t size,
                                   const char *motif, const rgm_census_options *options,
                                   uint64_t limit, rgm_instance_callback callback, void *user,
                                   rgm_result **result);

/** As rgm_motif_visit(), but it writes to @p sink a header and a line of tab-separated names for
 * each subgraph, and with colours or modes its `name` and `class`. */
RGM_API rgm_status rgm_motif_write_instances(rgm_context *context, const rgm_graph *graph,
                                             uint32_t size, const char *motif,
                                             const rgm_census_options *options, uint64_t limit,
                                             rgm_byte_sink sink, void *user, rgm_result **result);

RGM_END_DECLARATIONS

#endif
