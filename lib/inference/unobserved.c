#include "inference/unobserved.h"

#include "core/pace.h"
#include "term/node_match.h"

rgm_status rgm_list_unobserved(rgm_context *context, const rgm_graph *graph,
                               const rgm_graph *missing, rgm_pool *pool, rgm_pair_list *pairs)
{
    rgm_node *nodes = rgm_pool_array(context, pool, missing->n, sizeof *nodes);
    RGM_TRY(rgm_pair_list_open(context, pool, missing->edges, graph->directed && missing->directed,
                               pairs));
    RGM_TRY(rgm_match_nodes_by_name(context, graph, missing, "missing", nodes));
    RGM_FOR_POLLED (context, i, missing->edges) {
        const rgm_node *ends = missing->ends + 2 * i;
        if (ends[0] != ends[1]) {
            rgm_pair_list_add(pairs, nodes[ends[0]], nodes[ends[1]]);
        }
    }
    return RGM_OK;
}

rgm_status rgm_hide_unobserved(rgm_context *context, const rgm_graph *graph,
                               const rgm_pair_list *pairs, rgm_graph **seen)
{
    if (pairs->count == 0) {
        *seen = rgm_graph_share(graph);
        return RGM_OK;
    }
    RGM_POOL(pool);
    uint64_t *kept = rgm_pool_array(context, &pool, graph->edges, sizeof *kept);
    RGM_TRY(pool.status);
    uint64_t count = 0;
    RGM_FOR_POLLED (context, i, graph->edges) {
        kept[count] = i;
        count += !rgm_is_listed(pairs, graph->ends[2 * i], graph->ends[2 * i + 1]);
    }
    return rgm_graph_edge_subgraph(context, graph, kept, count, seen);
}
