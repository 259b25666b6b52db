/* The simple graph under a graph, as a list of edges. */
#ifndef RGM_GRAPH_SIMPLIFY_H
#define RGM_GRAPH_SIMPLIFY_H

#include "graph/graph.h"

/* Appends the edges of rgm_graph_simplify(): the graph's own if it is simple, and otherwise the
 * distinct ones that are not self-loops, sorted. */
rgm_status rgm_append_simple_edges(rgm_context *context, const rgm_graph *graph,
                                   rgm_edge_list *edges);

#endif
