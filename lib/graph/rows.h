/* Turns an edge array into sorted rows of neighbours. */
#ifndef RGM_GRAPH_ROWS_H
#define RGM_GRAPH_ROWS_H

#include "graph/adjacency.h"

/* Fills `adjacency`, which is zeroed, with every arc in `direction`: loops and repeats too. */
rgm_status rgm_build_rows(rgm_context *context, const rgm_graph *graph, uint32_t direction,
                          rgm_adjacency *adjacency);

#endif
