#include "fit/blocks/problem.h"

#include "core/pace.h"

enum {
    MOST_EDGES = 2000000000 /* Their ends are counted in 32 bits. */
};

static rgm_status classify_degrees(rgm_context *context, rgm_pool *pool, rgm_block_problem *problem,
                                   uint32_t side)
{
    RGM_POOL(scratch);
    uint32_t *class_of = rgm_pool_array(context, pool, problem->n, sizeof *class_of);
    RGM_TRY(pool->status);
    /* For each degree, its class plus 1, or 0 until it occurs. */
    uint32_t *known = rgm_pool_zeroed(context, &scratch, problem->n, sizeof *known);
    RGM_TRY(scratch.status);
    RGM_FOR_POLLED (context, node, problem->n) {
        uint64_t degree = rgm_side_degree(&problem->sides[side], node);
        known[degree] = known[degree] ? known[degree] : ++problem->classes;
        class_of[node] = known[degree] - 1;
        problem->fixed_length -= rgm_log_factorial(problem->counting, degree);
    }
    problem->class_of[side] = class_of;
    return RGM_OK;
}

rgm_status rgm_block_problem_init(rgm_context *context, rgm_pool *pool, const rgm_graph *graph,
                                  rgm_block_code code, rgm_block_problem *problem)
{
    *problem = (rgm_block_problem){.code = code,
                                   .n = (uint32_t)graph->n,
                                   .side_count = graph->directed ? 2 : 1,
                                   .modes = graph->nodes->modes};
    for (uint32_t side = 0; side < problem->side_count; side++) {
        const rgm_adjacency *rows;
        RGM_TRY(rgm_graph_simple(context, graph, side == 0 ? RGM_OUT : RGM_IN, &rows));
        problem->sides[side] = (rgm_block_side){rows->offsets, rows->neighbors};
        problem->edges = rows->offsets[graph->n] / (graph->directed ? 1 : 2);
    }
    if (problem->edges > MOST_EDGES) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "the graph has %" PRIu64 " edges; blocks can be found for up to %d",
                        problem->edges, MOST_EDGES);
    }
    RGM_FOR_POLLED (context, node, graph->n) {
        problem->mode_sizes[rgm_mode_of(problem, node)]++;
    }
    RGM_TRY(rgm_counting_new(context, pool, 2 * problem->edges + graph->n, &problem->counting));
    for (uint32_t side = 0; side < problem->side_count && code == RGM_CODE_DEGREES; side++) {
        RGM_TRY(classify_degrees(context, pool, problem, side));
    }
    return RGM_OK;
}
