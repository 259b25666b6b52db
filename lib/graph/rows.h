/* Turns an edge array into sorted rows of neighbours. */
#ifndef RGM_GRAPH_ROWS_H
#define RGM_GRAPH_ROWS_H

#include "graph/adjacency.h"

/* Fills `adjacency`, which is zeroed, with every arc in `direction`: loops and repeats too. */
rgm_status rgm_build_rows(rgm_context *context, const rgm_graph *graph, uint32_t direction,
                          rgm_adjacency *adjacency);

/* The same, but each edge is only in the row of the end that rgm_precedes() the other. The rows
 * are in no order if they are known to hold no repeats. */
rgm_status rgm_build_oriented_rows(rgm_context *context, const rgm_graph *graph,
                                   const uint8_t *levels, rgm_adjacency *adjacency);

/* Orders nodes by their levels, and then by their numbers. */
RGM_INLINE bool rgm_precedes(const uint8_t *levels, rgm_node a, rgm_node b)
{
    return ((uint64_t)levels[a] << 32 | a) < ((uint64_t)levels[b] << 32 | b);
}

#endif
