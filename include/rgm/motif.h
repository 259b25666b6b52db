/** @file
 * Exact censuses of small subgraphs.
 *
 * A class's id is mfinder's: the least value, over the orderings of its k nodes, of the sum of
 * 2^(ik+j) over its arcs from i to j. An undirected edge is two arcs.
 */
#ifndef RGM_MOTIF_H
#define RGM_MOTIF_H

#include <rgm/base.h>

RGM_BEGIN_DECLARATIONS

/** The bits of rgm_census_options::flags. */
enum rgm_census_flag {
    /** Lists the three disconnected triads too. Needs a directed graph and size 3. */
    RGM_CENSUS_ALL_TRIADS = 1,
    /** Counts every copy of a class, whatever other edges join its nodes. A triangle then holds
     * three paths. */
    RGM_CENSUS_NON_INDUCED = 2
};

/** The options of rgm_motif_census(). Zero means the default in every field. */
typedef struct rgm_census_options {
    size_t size;    /**< `sizeof(rgm_census_options)`. */
    uint64_t flags; /**< ::rgm_census_flag bits. */
} rgm_census_options;

/** Counts the sets of @p size nodes that induce each connected class, in the simple graph under
 * @p graph. @p size is 3 to 6 for an undirected graph, and 3 to 5 for a directed one. @p options
 * may be NULL.
 *
 * The result has the values `size`, `induced` and `classes`, and the table `motifs` with a row for
 * every class in order of id: `id`, `name` (undefined if there is no usual one), `triad` (such as
 * 030T; for directed size 3 only), `edges` (such as "0>1 0>2 1>2" or "0-1 0-2"), `observed`, and
 * `concentration`, its share of the table's total.
 *
 * Size 3 takes O(n + edges^1.5) time, and undirected size 4 at most O(n + edges^2). Undirected
 * size 5 takes the sum of the squared degrees, plus the cliques of four. The others take time in
 * proportion to the connected sets of @p size - 2 nodes and the edges near each: see
 * rgm_motif_census_seconds(). A count of 2^64 or more gives ::RGM_ERROR_OVERFLOW, and a graph of
 * over 2^30 nodes or 2^32-1 edges ::RGM_ERROR_ARGUMENT. It draws no random numbers. */
RGM_API rgm_status rgm_motif_census(rgm_context *context, const rgm_graph *graph, uint32_t size,
                                    const rgm_census_options *options, rgm_result **result);

/** Estimates the @p seconds that rgm_motif_census() would take on the context's threads, so that a
 * caller can warn of a long wait. It gives the order of magnitude on a current processor, in time
 * near-linear in the edges, and leaves the context's random stream as it was. */
RGM_API rgm_status rgm_motif_census_seconds(rgm_context *context, const rgm_graph *graph,
                                            uint32_t size, const rgm_census_options *options,
                                            double *seconds);

RGM_END_DECLARATIONS

#endif
