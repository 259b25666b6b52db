#include "stats/cyclic_core.h"

#include "core/pace.h"
#include "graph/adjacency.h"

rgm_status rgm_count_cyclic_core(rgm_context *context, const rgm_graph *graph, uint64_t *count)
{
    const rgm_adjacency *sides[2];
    RGM_TRY(rgm_graph_simple(context, graph, RGM_OUT, &sides[0]));
    RGM_TRY(rgm_graph_simple(context, graph, RGM_IN, &sides[1]));
    RGM_POOL(pool);
    rgm_node(*left)[2] = rgm_pool_array(context, &pool, graph->n, sizeof *left);
    rgm_node *removed = rgm_pool_array(context, &pool, graph->n, sizeof *removed);
    RGM_TRY(pool.status);
    uint64_t listed = 0;
    RGM_FOR_POLLED (context, node, graph->n) {
        left[node][0] = (rgm_node)rgm_degree(sides[0], node);
        left[node][1] = (rgm_node)rgm_degree(sides[1], node);
        if (left[node][0] == 0 || left[node][1] == 0) {
            removed[listed++] = (rgm_node)node;
        }
    }
    uint64_t spent = 0;
    for (uint64_t done = 0; done < listed; done++) {
        for (int side = 0; side < 2; side++) {
            const rgm_node *row = rgm_row(sides[side], removed[done]);
            uint64_t degree = rgm_degree(sides[side], removed[done]);
            for (uint64_t i = 0; i < degree; i++) {
                if (--left[row[i]][1 - side] == 0 && left[row[i]][side] > 0) {
                    removed[listed++] = row[i];
                }
            }
            RGM_TRY(rgm_spend(context, &spent, 1 + degree));
        }
    }
    *count = graph->n - listed;
    return RGM_OK;
}
