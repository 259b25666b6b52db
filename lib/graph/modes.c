#include "graph/modes.h"

#include "core/pace.h"

rgm_status rgm_list_modes(rgm_context *context, const rgm_graph *graph, rgm_pool *pool,
                          rgm_mode_lists *lists)
{
    *lists = (rgm_mode_lists){rgm_pool_array(context, pool, graph->n, sizeof(rgm_node))};
    RGM_TRY(pool->status);
    const uint8_t *modes = graph->nodes->modes;
    RGM_FOR_POLLED (context, node, modes ? graph->n : 0) {
        lists->sizes[1] += modes[node];
    }
    lists->sizes[0] = graph->n - lists->sizes[1];
    uint64_t next[2] = {0, lists->sizes[0]};
    RGM_FOR_POLLED (context, node, graph->n) {
        lists->nodes[next[modes ? modes[node] : 0]++] = (rgm_node)node;
    }
    return RGM_OK;
}
