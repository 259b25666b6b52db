#include "graph/adjacency.h"

#include "core/pace.h"
#include "graph/rows.h"

#include <stdlib.h>

void rgm_adjacency_free(rgm_adjacency *adjacency)
{
    if (adjacency) {
        rgm_pool_clear(&adjacency->memory);
        free(adjacency);
    }
}

/* Threads that race each build their own copy, and the first to finish wins. With no lock, a
 * cancelled build or a fork leaves nobody waiting. */
rgm_status rgm_kept_rows(rgm_context *context, const rgm_graph *graph, uint32_t direction,
                         const rgm_rows_slot *slot, rgm_rows_builder *build,
                         const rgm_adjacency **rows)
{
    *rows = atomic_load(slot);
    if (*rows) {
        return RGM_OK;
    }
    RGM_OWNED(rgm_adjacency) built = rgm_allocate_zeroed(context, 1, sizeof *built);
    if (!built) {
        return RGM_ERROR_MEMORY;
    }
    RGM_TRY(build(context, graph, direction, built));
    rgm_adjacency *winner = NULL;
    bool first = atomic_compare_exchange_strong((rgm_rows_slot *)slot, &winner, built);
    *rows = first ? RGM_TAKE(built) : winner;
    return RGM_OK;
}

static rgm_status full_adjacency(rgm_context *context, const rgm_graph *graph, uint32_t direction,
                                 const rgm_adjacency **adjacency)
{
    return rgm_kept_rows(context, graph, direction, &rgm_edge_holder(graph)->adjacency[direction],
                         rgm_build_rows, adjacency);
}

rgm_status rgm_graph_adjacency(rgm_context *context, const rgm_graph *graph, uint32_t direction,
                               const uint64_t **offsets, const rgm_node **neighbors)
{
    if (neighbors) {
        *neighbors = NULL;
    }
    RGM_OUTPUT(context, offsets);
    RGM_REQUIRE(context, neighbors);
    RGM_REQUIRE(context, graph);
    RGM_TRY(rgm_check_direction(context, direction));
    const rgm_adjacency *adjacency;
    RGM_TRY(full_adjacency(context, graph, graph->directed ? direction : RGM_ALL, &adjacency));
    *offsets = adjacency->offsets;
    *neighbors = adjacency->neighbors;
    return RGM_OK;
}

/* If there are no loops or repeats to drop, `simple` borrows the arrays of the full rows. */
static rgm_status simplify_rows(rgm_context *context, const rgm_graph *graph, uint32_t direction,
                                rgm_adjacency *simple)
{
    const rgm_adjacency *full;
    RGM_TRY(full_adjacency(context, graph, direction, &full));
    *simple = (rgm_adjacency){
        .n = full->n, .offsets = full->offsets, .neighbors = full->neighbors, .loops = full->loops};
    if (full->loops == 0 && !full->has_repeats) {
        return RGM_OK;
    }
    simple->offsets = rgm_pool_array(context, &simple->memory, full->n + 1, sizeof(uint64_t));
    simple->neighbors =
        rgm_pool_array(context, &simple->memory, full->offsets[full->n], sizeof(rgm_node));
    RGM_TRY(simple->memory.status);
    uint64_t kept = 0;
    uint64_t spent = 0;
    for (uint64_t node = 0; node < full->n; node++) {
        RGM_TRY(rgm_spend(context, &spent, 1 + rgm_degree(full, node)));
        simple->offsets[node] = kept;
        uint64_t previous = node;
        for (uint64_t i = full->offsets[node], end = full->offsets[node + 1]; i < end; i++) {
            rgm_node neighbor = full->neighbors[i];
            simple->neighbors[kept] = neighbor;
            kept += (neighbor != previous) & (neighbor != node);
            previous = neighbor;
        }
    }
    simple->offsets[full->n] = kept;
    return RGM_OK;
}

rgm_status rgm_graph_simple(rgm_context *context, const rgm_graph *graph, uint32_t direction,
                            const rgm_adjacency **adjacency)
{
    direction = graph->directed ? direction : RGM_ALL;
    if (graph->known_simple && !(graph->directed && direction == RGM_ALL)) {
        return full_adjacency(context, graph, direction, adjacency);
    }
    return rgm_kept_rows(context, graph, direction,
                         &rgm_edge_holder(graph)->simple_adjacency[direction], simplify_rows,
                         adjacency);
}

rgm_status rgm_count_simple_edges(rgm_context *context, const rgm_graph *graph,
                                  rgm_edge_counts *counts)
{
    *counts = (rgm_edge_counts){.edges = graph->edges};
    if (graph->known_simple) {
        return RGM_OK;
    }
    const rgm_adjacency *simple;
    RGM_TRY(rgm_graph_simple(context, graph, RGM_OUT, &simple));
    counts->edges = simple->offsets[graph->n] / (graph->directed ? 1 : 2);
    counts->loops = simple->loops;
    counts->repeats = graph->edges - counts->edges - counts->loops;
    return RGM_OK;
}

void rgm_put_edge_counts(rgm_result *result, const rgm_graph *graph, const rgm_edge_counts *counts)
{
    rgm_put_integer(result, NULL, "nodes", graph->n);
    rgm_put_integer(result, NULL, "edges", counts->edges);
    rgm_put_boolean(result, NULL, "directed", graph->directed);
    rgm_put_integer(result, NULL, "loops_dropped", counts->loops);
    rgm_put_integer(result, NULL, "repeats_merged", counts->repeats);
}

rgm_status rgm_put_graph_size(rgm_context *context, const rgm_graph *graph, rgm_result *result)
{
    rgm_edge_counts counts;
    RGM_TRY(rgm_count_simple_edges(context, graph, &counts));
    rgm_put_edge_counts(result, graph, &counts);
    return RGM_OK;
}

rgm_status rgm_simple_degrees(rgm_context *context, const rgm_graph *graph, uint32_t direction,
                              rgm_pool *pool, uint64_t **degrees)
{
    *degrees = rgm_pool_array(context, pool, graph->n, sizeof **degrees);
    RGM_TRY(pool->status);
    bool mutual_pairs_merge = graph->directed && direction == RGM_ALL;
    bool has_rows =
        atomic_load(&rgm_edge_holder(graph)->adjacency[graph->directed ? direction : RGM_ALL]) !=
        NULL;
    if (graph->known_simple && !mutual_pairs_merge && !has_rows) {
        return rgm_graph_degrees(context, graph, direction, *degrees);
    }
    const rgm_adjacency *rows;
    RGM_TRY(rgm_graph_simple(context, graph, direction, &rows));
    RGM_FOR_POLLED (context, node, graph->n) {
        (*degrees)[node] = rgm_degree(rows, node);
    }
    return RGM_OK;
}

rgm_status rgm_put_node_names(rgm_context *context, const rgm_graph *graph, const rgm_node *nodes,
                              uint64_t stride, uint64_t count, rgm_result *result,
                              const char *table, const char *column)
{
    rgm_put_cells(result, table, column, RGM_TYPE_TEXT, NULL, 0);
    RGM_FOR_POLLED (context, i, count) {
        char digits[RGM_REAL_TEXT_SIZE];
        rgm_put_text(result, table, column,
                     rgm_node_id(graph->nodes, nodes ? nodes[i * stride] : i, digits));
    }
    return RGM_OK;
}
