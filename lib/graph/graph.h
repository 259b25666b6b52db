/* The graph's fields, and how the library makes one without a copy. */
#ifndef RGM_GRAPH_GRAPH_H
#define RGM_GRAPH_GRAPH_H

#include "graph/edge_list.h"
#include "graph/nodes.h"

#include <rgm/graph.h>

enum {
    RGM_DIRECTION_COUNT = 3
};

typedef struct rgm_adjacency *_Atomic rgm_rows_slot;

/* Node attributes that a model can derive from the key of a sample, such as its points. */
typedef struct {
    rgm_status (*reveal)(rgm_context *context, const rgm_model *model, rgm_key key,
                         rgm_attributes *attributes);
    void (*release)(rgm_model *model);
    rgm_model *model; /* The graph holds a share of it. NULL if nothing is hidden. */
    rgm_key key;
} rgm_hidden_structure;

struct rgm_graph {
    uint64_t n;
    uint64_t edges;
    rgm_node *ends;
    bool directed;
    bool known_simple; /* If false, it may still be simple. */

    const rgm_nodes *nodes; /* Never NULL. For its attributes, see rgm_graph_nodes(). */
    rgm_attributes edge_attributes;
    const rgm_attribute *weight; /* One of those, or NULL. */

    /* A sample's hidden structure, and `nodes` with that added once somebody has asked for it. */
    rgm_hidden_structure hidden;
    const rgm_nodes *_Atomic revealed;

    /* A graph with new annotations borrows `ends` and the rows below from its `holder`. */
    const rgm_graph *holder;
    rgm_shares shares;

    /* Built on first use: see adjacency.h and oriented.h. */
    rgm_rows_slot adjacency[RGM_DIRECTION_COUNT];
    rgm_rows_slot simple_adjacency[RGM_DIRECTION_COUNT];
    rgm_rows_slot oriented;
};

RGM_DEFINE_OWNED(rgm_graph)

/* Makes a graph from edges that are known to be below n. On success it takes the contents of
 * `edges`, and a share of `nodes`, which is NULL for bare nodes. `flags` holds RGM_DIRECTED, and
 * RGM_LOOPS or RGM_MULTI unless the edges are known to have no loops or repeats. Until it hands the
 * graph on, the caller may set its `edge_attributes` and `weight`. */
rgm_status rgm_graph_adopt(rgm_context *context, uint64_t n, rgm_edge_list *edges,
                           const rgm_nodes *nodes, uint32_t flags, rgm_graph **graph);

/* Another share of the same graph, for rgm_graph_free(). */
rgm_graph *rgm_graph_share(const rgm_graph *graph);

/* The graph's nodes with all their attributes, those of a sample's hidden structure included. */
rgm_status rgm_graph_nodes(rgm_context *context, const rgm_graph *graph, const rgm_nodes **nodes);

/* The graph that owns this one's edge array, and caches its rows. */
static inline const rgm_graph *rgm_edge_holder(const rgm_graph *graph)
{
    return graph->holder ? graph->holder : graph;
}

/* The flags with which to adopt some of this graph's edges. */
static inline uint32_t rgm_graph_edge_flags(const rgm_graph *graph)
{
    return rgm_graph_flags(graph) | (graph->known_simple ? 0U : RGM_LOOPS | RGM_MULTI);
}

/* Refuses a two-mode graph that has an edge within one mode, and names its ends. */
rgm_status rgm_check_modes(rgm_context *context, const rgm_graph *graph);

rgm_status rgm_check_direction(rgm_context *context, uint32_t direction);

/* The number of possible edges under RGM_DIRECTED and RGM_LOOPS. It always fits. */
static inline uint64_t rgm_pair_count(uint64_t n, uint32_t flags)
{
    uint64_t arcs = n * n - n;
    return (flags & RGM_DIRECTED ? arcs : arcs / 2) + (flags & RGM_LOOPS ? n : 0);
}

#endif
