/* The nodes of each mode. */
#ifndef RGM_GRAPH_MODES_H
#define RGM_GRAPH_MODES_H

#include "core/memory.h"
#include "graph/graph.h"

typedef struct {
    rgm_node *nodes; /* The first mode's in order, and then the second's. */
    uint64_t sizes[2];
} rgm_mode_lists;

/* All the nodes of a one-mode graph are in the first. The array comes from `pool`. */
rgm_status rgm_list_modes(rgm_context *context, const rgm_graph *graph, rgm_pool *pool,
                          rgm_mode_lists *lists);

#endif
