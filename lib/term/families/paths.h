/* What the terms of paths share with those of triangles. */
#ifndef RGM_TERM_FAMILIES_PATHS_H
#define RGM_TERM_FAMILIES_PATHS_H

#include "term/toggle_graph.h"

/* The paths of two edges and three nodes that the toggled edge is part of, or would be. */
RGM_INLINE double rgm_two_paths_through(const rgm_toggle_graph *graph, rgm_node tail, rgm_node head,
                                        bool present)
{
    bool turns_back = graph->directed ? rgm_toggle_has(graph, head, tail) : present;
    return (double)rgm_toggle_degree(graph, RGM_SIDE_IN, tail) +
           rgm_toggle_degree(graph, RGM_SIDE_OUT, head) - 2 * turns_back;
}

#endif
