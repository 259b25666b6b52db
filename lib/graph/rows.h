/* Turns an edge array into sorted rows of neighbours. */
#ifndef RGM_GRAPH_ROWS_H
#define RGM_GRAPH_ROWS_H

#include "graph/adjacency.h"

/* Fills `adjacency`, which is zeroed, with every arc in `direction`: loops and repeats too. */
rgm_status rgm_build_rows(rgm_context *context, const rgm_graph *graph, uint32_t direction,
                          rgm_adjacency *adjacency);

/* The same, but each edge is only in the row of the end with the lower level, or with the lower
 * number on one level. The rows are in no order, and `loops` and `has_repeats` say nothing.
 * `with_links`, which takes at most 2^30 nodes, an entry is four times the neighbour, plus 1 if the
 * arc leaves the row's node or 2 if it enters. */
rgm_status rgm_build_oriented_rows(rgm_context *context, const rgm_graph *graph,
                                   const uint8_t *levels, bool with_links,
                                   rgm_adjacency *adjacency);

/* A node's *level*, a coarse logarithm of its degree with eight steps to each doubling: a float's
 * exponent and first three bits. A byte for each node stays in cache where a degree would not. */
RGM_INLINE uint8_t rgm_degree_level(uint32_t degree)
{
    union {
        float real;
        uint32_t bits;
    } rounded = {.real = (float)(int32_t)((degree + 1) & INT32_MAX)};
    return (uint8_t)((rounded.bits >> 20) - (127 << 3));
}

#endif
