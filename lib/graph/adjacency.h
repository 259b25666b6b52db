/* Sorted adjacency, built on first use and then kept by the graph. */
#ifndef RGM_GRAPH_ADJACENCY_H
#define RGM_GRAPH_ADJACENCY_H

#include "core/result.h"
#include "graph/graph.h"

typedef struct rgm_adjacency {
    uint64_t n;
    uint64_t *offsets; /* n + 1 of them. */
    rgm_node *neighbors;
    uint64_t loops;   /* The graph's self-loops, even if these rows leave them out. */
    bool has_repeats; /* Whether some row holds a neighbour twice. */

    /* These three are set only in oriented rows, which hold each edge at just one end (see
     * oriented.h). `whole_degrees` are the degrees in the simple undirected graph. */
    uint32_t *whole_degrees;
    uint8_t *levels;       /* A logarithm of the degree. Nodes are ordered by it, then by number. */
    uint32_t *arc_degrees; /* With links, each node's out-degree and then its in-degree. */
    rgm_pool memory;
} rgm_adjacency;

void rgm_adjacency_free(rgm_adjacency *adjacency);
RGM_DEFINE_OWNED(rgm_adjacency)

typedef rgm_status rgm_rows_builder(rgm_context *context, const rgm_graph *graph,
                                    uint32_t direction, rgm_adjacency *rows);

/* Gives the rows that the graph caches in `slot`. If there are none yet, `build` makes them in a
 * zeroed struct. */
rgm_status rgm_kept_rows(rgm_context *context, const rgm_graph *graph, uint32_t direction,
                         const rgm_rows_slot *slot, rgm_rows_builder *build,
                         const rgm_adjacency **rows);

/* The adjacency of the simple graph under `graph`: rows are strictly increasing, with no loops.
 * RGM_ALL ignores direction, so a mutual pair is one edge. Statistics, censuses and fits are
 * defined on these. The arrays come from a pool, with its slack at the end. */
rgm_status rgm_graph_simple(rgm_context *context, const rgm_graph *graph, uint32_t direction,
                            const rgm_adjacency **adjacency);

/* The n degrees of that simple graph, in `pool`. The rows are built only if the degrees cannot be
 * counted from the edge array. */
rgm_status rgm_simple_degrees(rgm_context *context, const rgm_graph *graph, uint32_t direction,
                              rgm_pool *pool, uint64_t **degrees);

typedef struct {
    uint64_t edges; /* Of the simple graph, with its own direction. */
    uint64_t loops;
    uint64_t repeats;
} rgm_edge_counts;

/* Takes no time for a graph that is known to be simple; otherwise it builds the adjacency. */
rgm_status rgm_count_simple_edges(rgm_context *context, const rgm_graph *graph,
                                  rgm_edge_counts *counts);

/* Puts the values that open every result about a graph: nodes, edges, directed, loops_dropped and
 * repeats_merged. */
rgm_status rgm_put_graph_size(rgm_context *context, const rgm_graph *graph, rgm_result *result);

/* The same, for a caller that has the counts already. */
void rgm_put_edge_counts(rgm_result *result, const rgm_graph *graph, const rgm_edge_counts *counts);

/* Puts a column of `count` node names: those of nodes[0], nodes[stride] and so on or, if `nodes` is
 * NULL, of the nodes from 0. */
rgm_status rgm_put_node_names(rgm_context *context, const rgm_graph *graph, const rgm_node *nodes,
                              uint64_t stride, uint64_t count, rgm_result *result,
                              const char *table, const char *column);

RGM_INLINE uint64_t rgm_degree(const rgm_adjacency *adjacency, uint64_t node)
{
    return adjacency->offsets[node + 1] - adjacency->offsets[node];
}

RGM_INLINE const rgm_node *rgm_row(const rgm_adjacency *adjacency, uint64_t node)
{
    return adjacency->neighbors + adjacency->offsets[node];
}

/* Whether `other` is in the row of `node`, by bisection. The rows must be sorted. */
static inline bool rgm_row_has(const rgm_adjacency *adjacency, uint64_t node, rgm_node other)
{
    const rgm_node *row = rgm_row(adjacency, node);
    uint64_t length = rgm_degree(adjacency, node);
    for (; length > 1; length -= length / 2) {
        row += row[length / 2] <= other ? length / 2 : 0;
    }
    return length > 0 && *row == other;
}

#endif
