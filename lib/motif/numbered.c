#include "motif/numbered.h"

#include "core/pace.h"

/* The lesser neighbours are in order already, so transposing them sorts the greater ones. Edges are
 * numbered by their lesser ends. */
rgm_status rgm_number_edges(rgm_context *context, const rgm_adjacency *oriented, rgm_pool *pool,
                            rgm_numbered_graph *graph)
{
    if (oriented->offsets[oriented->n] > INT32_MAX) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "the graph has %" PRIu64 " edges; this count takes at most 2^31-1",
                        oriented->offsets[oriented->n]);
    }
    *graph = (rgm_numbered_graph){0};
    rgm_ranked *rows = &graph->rows;
    RGM_TRY(rgm_ranked_build(context, oriented, false, pool, rows));
    graph->edge_of = rgm_pool_array(context, pool, 2 * rows->pairs, sizeof *graph->edge_of);
    graph->degrees = rgm_pool_array(context, pool, rows->n, sizeof *graph->degrees);
    RGM_POOL(scratch);
    struct {
        uint32_t arc;
        uint32_t edge;
    } *next = rgm_pool_array(context, &scratch, rows->n, sizeof *next);
    RGM_TRY(pool->status);
    RGM_TRY(scratch.status);
    uint32_t edges = 0;
    uint64_t spent = 0;
    for (rgm_node node = 0; node < rows->n; node++) {
        uint32_t greater = (uint32_t)(rows->offsets[node + 1] - rows->middles[node]);
        next[node].arc = (uint32_t)rows->middles[node];
        next[node].edge = edges;
        edges += greater;
        graph->degrees[node] = (uint32_t)(rows->offsets[node + 1] - rows->offsets[node]);
        graph->most_greater = (uint32_t)rgm_max(graph->most_greater, greater);
        graph->longest_row = (uint32_t)rgm_max(graph->longest_row, graph->degrees[node]);
        for (uint64_t arc = rows->offsets[node]; arc < rows->middles[node]; arc++) {
            rgm_node lesser = rows->entries[arc];
            uint32_t reverse = next[lesser].arc++;
            rows->entries[reverse] = node;
            graph->edge_of[arc] = graph->edge_of[reverse] = next[lesser].edge++;
        }
        RGM_TRY(rgm_spend(context, &spent, 1 + graph->degrees[node]));
    }
    return RGM_OK;
}
