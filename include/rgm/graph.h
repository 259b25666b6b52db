/** @file
 * Graphs: an array of edges, optional node names, and sorted adjacency built on first use.
 *
 * A graph keeps its self-loops and repeated edges, and so do its adjacency and its degrees.
 * attributes.h has its attributes, weight and modes.
 */
#ifndef RGM_GRAPH_H
#define RGM_GRAPH_H

#include <rgm/base.h>

RGM_BEGIN_DECLARATIONS

/** Which arcs of a node to follow. In an undirected graph the three are the same. */
enum rgm_direction {
    RGM_OUT = 0, /**< The arcs that leave the node. */
    RGM_IN = 1,  /**< The arcs that enter it. */
    RGM_ALL = 2  /**< Both. */
};

/** Makes a graph of @p n nodes from a copy of @p ends, which holds source, target, source, target,
 * ... for @p edges edges. @p flags is 0 or ::RGM_DIRECTED. Takes O(edges) time. */
RGM_API rgm_status rgm_graph_new(rgm_context *context, uint64_t n, const rgm_node *ends,
                                 uint64_t edges, uint32_t flags, rgm_graph **graph);

/** As rgm_graph_new(), with a copy of @p n strings as the nodes' @p names. */
RGM_API rgm_status rgm_graph_new_named(rgm_context *context, uint64_t n, const rgm_node *ends,
                                       uint64_t edges, const char *const *names, uint32_t flags,
                                       rgm_graph **graph);

/** Frees a graph, or does nothing for NULL. */
RGM_API void rgm_graph_free(rgm_graph *graph);

/** The number of nodes. */
RGM_API uint64_t rgm_graph_node_count(const rgm_graph *graph);

/** The number of edges, with loops and repeats. */
RGM_API uint64_t rgm_graph_edge_count(const rgm_graph *graph);

/** ::RGM_DIRECTED or 0. */
RGM_API uint32_t rgm_graph_flags(const rgm_graph *graph);

/** The edges as source, target, source, target, ..., with no copy. Valid until the graph is
 * freed. */
RGM_API const rgm_node *rgm_graph_edges(const rgm_graph *graph);

/** A node's name, or NULL if the graph has no names or no such node. */
RGM_API const char *rgm_graph_node_name(const rgm_graph *graph, rgm_node node);

/** All the nodes' names in order, each with a zero byte after it, or NULL if the graph has none.
 * Unless it is NULL, @p size gets their number of bytes. Valid until the graph is freed. */
RGM_API const char *rgm_graph_node_names(const rgm_graph *graph, size_t *size);

/** Makes the subgraph that @p count distinct @p nodes induce, with its nodes in that order. Nodes
 * and edges keep their attributes. If a graph with no names loses or moves nodes, they get their
 * old ids as names. Takes O(n + edges) time. */
RGM_API rgm_status rgm_graph_subgraph(rgm_context *context, const rgm_graph *graph,
                                      const rgm_node *nodes, uint64_t count, rgm_graph **subgraph);

/** Makes the graph of all the nodes, and of the @p count edges whose numbers are in @p edges, in
 * that order and with their attributes. */
RGM_API rgm_status rgm_graph_edge_subgraph(rgm_context *context, const rgm_graph *graph,
                                           const uint64_t *edges, uint64_t count,
                                           rgm_graph **subgraph);

/** Makes the simple graph under @p graph: without self-loops, and with repeated edges merged. Their
 * weights add up, except that an undirected edge which is listed once each way with one weight
 * counts once. Categories that disagree become `mixed`, and other attributes that disagree become
 * missing. The edges are sorted, unless the graph was simple already. */
RGM_API rgm_status rgm_graph_simplify(rgm_context *context, const rgm_graph *graph,
                                      rgm_graph **simple);

/** The sorted adjacency in a ::rgm_direction: node u's neighbours are `neighbors[offsets[u]]` up to
 * but not including `neighbors[offsets[u + 1]]`. An undirected loop is there twice. The first call
 * builds it, in O(n + edges) time, and the arrays are valid until the graph is freed. */
RGM_API rgm_status rgm_graph_adjacency(rgm_context *context, const rgm_graph *graph,
                                       uint32_t direction, const uint64_t **offsets,
                                       const rgm_node **neighbors);

/** Fills the caller's array of n @p degrees, in a ::rgm_direction. An undirected loop counts
 * twice. Takes O(n + edges) time. */
RGM_API rgm_status rgm_graph_degrees(rgm_context *context, const rgm_graph *graph,
                                     uint32_t direction, uint64_t *degrees);

RGM_END_DECLARATIONS

#endif
