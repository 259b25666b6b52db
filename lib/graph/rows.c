#include "graph/rows.h"

#include <stdlib.h>

static int compare_nodes(const void *a, const void *b)
{
    return (*(const rgm_node *)a > *(const rgm_node *)b) -
           (*(const rgm_node *)a < *(const rgm_node *)b);
}

rgm_status rgm_build_rows(rgm_context *context, const rgm_graph *graph, uint32_t direction,
                          rgm_adjacency *adjacency)
{
    uint64_t entries = direction == RGM_ALL ? 2 * graph->edges : graph->edges;
    uint64_t *offsets = rgm_pool_zeroed(context, &adjacency->memory, graph->n + 2, sizeof *offsets);
    rgm_node *neighbors = rgm_pool_array(context, &adjacency->memory, entries, sizeof *neighbors);
    RGM_TRY(adjacency->memory.status);
    RGM_TRY(rgm_graph_degrees(context, graph, direction, offsets + 2));
    for (uint64_t node = 0; node < graph->n; node++) {
        offsets[node + 2] += offsets[node + 1];
    }
    size_t step = direction == RGM_ALL ? 1 : 2;
    for (uint64_t end = direction == RGM_IN; end < 2 * graph->edges; end += step) {
        neighbors[offsets[graph->ends[end] + 1]++] = graph->ends[end ^ 1];
    }
    for (uint64_t node = 0; node < graph->n; node++) {
        qsort(neighbors + offsets[node], offsets[node + 1] - offsets[node], sizeof *neighbors,
              compare_nodes);
    }
    adjacency->n = graph->n;
    adjacency->offsets = offsets;
    adjacency->neighbors = neighbors;
    return RGM_OK;
}
