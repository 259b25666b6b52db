/* The values of every node in one table. */
#include "core/pace.h"
#include "graph/adjacency.h"

#include <rgm/node_stats.h>
#include <rgm/stats.h>

static const char TABLE[] = "nodes";

static rgm_status put_identity(rgm_context *context, const rgm_graph *graph, rgm_result *result)
{
    RGM_TRY(rgm_put_node_names(context, graph, NULL, 1, graph->n, result, TABLE, "node"));
    RGM_FOR_POLLED (context, node, graph->nodes->modes ? graph->n : 0) {
        rgm_put_integer(result, TABLE, "mode", graph->nodes->modes[node] + 1U);
    }
    return RGM_OK;
}

static rgm_status put_structure(rgm_context *context, const rgm_graph *graph, double *reals,
                                rgm_result *result)
{
    static const char *const names[] = {"out_degree", "in_degree", "degree"};
    RGM_POOL(pool);
    uint64_t *counts = NULL;
    for (uint32_t direction = RGM_OUT; direction <= RGM_ALL; direction++) {
        if (graph->directed == (direction != RGM_ALL)) {
            RGM_TRY(rgm_simple_degrees(context, graph, direction, &pool, &counts));
            rgm_put_cells(result, TABLE, names[direction], RGM_TYPE_INTEGER, counts, graph->n);
        }
    }
    RGM_TRY(rgm_coreness(context, graph, counts));
    rgm_put_cells(result, TABLE, "coreness", RGM_TYPE_INTEGER, counts, graph->n);
    RGM_TRY(rgm_local_clustering(context, graph, reals));
    rgm_put_cells(result, TABLE, "clustering", RGM_TYPE_REAL, reals, graph->n);
    return RGM_OK;
}

static rgm_status put_weighted(rgm_context *context, const rgm_graph *graph, double *reals,
                               rgm_result *result)
{
    static const char *const strengths[] = {"out_strength", "in_strength", "strength"};
    static const char *const clusterings[] = {"barrat_clustering", "onnela_clustering"};
    for (uint32_t direction = RGM_OUT; direction <= RGM_ALL; direction++) {
        if (graph->directed == (direction != RGM_ALL)) {
            RGM_TRY(rgm_strengths(context, graph, direction, reals));
            rgm_put_cells(result, TABLE, strengths[direction], RGM_TYPE_REAL, reals, graph->n);
        }
    }
    bool has_triangles = !graph->directed && !graph->nodes->modes;
    for (uint32_t kind = RGM_BARRAT; has_triangles && kind <= RGM_ONNELA; kind++) {
        RGM_TRY(rgm_weighted_clustering(context, graph, kind, reals));
        rgm_put_cells(result, TABLE, clusterings[kind], RGM_TYPE_REAL, reals, graph->n);
    }
    return RGM_OK;
}

rgm_status rgm_node_table(rgm_context *context, const rgm_graph *graph, rgm_result **result)
{
    RGM_OUTPUT(context, result);
    RGM_REQUIRE(context, graph);
    RGM_POOL(pool);
    double *reals = rgm_pool_array(context, &pool, graph->n, sizeof *reals);
    RGM_TRY(pool.status);
    RGM_OWNED(rgm_graph) simple = NULL;
    RGM_TRY(rgm_graph_simplify(context, graph, &simple));
    RGM_OWNED(rgm_result) built = rgm_result_new(context);
    RGM_TRY(put_identity(context, simple, built));
    RGM_TRY(put_structure(context, simple, reals, built));
    rgm_status status = simple->weight ? put_weighted(context, simple, reals, built) : RGM_OK;
    if (status == RGM_ERROR_DATA) { /* Signed weights still have strengths. */
        rgm_put_note(built, "Some columns are left out: %s.", rgm_context_error(context));
    } else {
        RGM_TRY(status);
    }
    return rgm_result_finish(&built, result);
}
