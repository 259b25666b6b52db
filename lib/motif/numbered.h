/* Ranked rows that are wholly sorted, with a number for each edge. An *arc* is a place in them. */
#ifndef RGM_MOTIF_NUMBERED_H
#define RGM_MOTIF_NUMBERED_H

#include "graph/ranked.h"

typedef struct {
    rgm_ranked rows;
    uint32_t *edge_of; /* Of each arc. */
    uint32_t *degrees;
    uint32_t most_greater; /* The most greater neighbours that a node has. */
    uint32_t longest_row;
} rgm_numbered_graph;

/* From oriented rows, with or without links. The arrays come from `pool`. */
rgm_status rgm_number_edges(rgm_context *context, const rgm_adjacency *oriented, rgm_pool *pool,
                            rgm_numbered_graph *graph);

#define RGM_NO_ARC UINT64_MAX

/* The arc from the lesser of two different ranks to the greater, or RGM_NO_ARC. The search is among
 * the lesser's greater neighbours, which are few. */
RGM_INLINE uint64_t rgm_find_arc(const rgm_numbered_graph *graph, rgm_node u, rgm_node v)
{
    uint64_t lesser = rgm_min(u, v);
    uint64_t greater = rgm_max(u, v);
    uint64_t arc = graph->rows.middles[lesser];
    uint64_t length = graph->rows.offsets[lesser + 1] - arc;
    for (; length > 1; length -= length / 2) {
        arc += graph->rows.entries[arc + length / 2] <= greater ? length / 2 : 0;
    }
    return length > 0 && graph->rows.entries[arc] == greater ? arc : RGM_NO_ARC;
}

/* The number of the edge between two ranks that are joined. */
RGM_INLINE uint32_t rgm_find_edge(const rgm_numbered_graph *graph, rgm_node u, rgm_node v)
{
    return graph->edge_of[rgm_find_arc(graph, u, v)];
}

#endif
