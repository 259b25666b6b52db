#include "stats/oriented.h"

#include "core/pace.h"
#include "core/parallel.h"

enum {
    ENDS_PER_TASK = 1 << 17,
    NODES_PER_TASK = 1 << 14,
    /* Up to 2^this, each degree is a level of its own; above, each doubling has half that many. */
    LEVEL_BITS = 4
};

typedef struct {
    const rgm_graph *graph;
    uint32_t workers;
    uint32_t *tallies; /* n for each worker. Wrapping could spoil the order, but no count. */
    uint8_t *levels;
} leveller;

void rgm_oriented_clear(rgm_oriented *oriented)
{
    rgm_pool_clear(&oriented->rows.memory);
    rgm_pool_clear(&oriented->with_repeats.memory);
}

static rgm_status tally_ends(rgm_context *worker, void *shared, uint64_t task)
{
    const leveller *job = shared;
    const rgm_node *ends = job->graph->ends;
    uint32_t *tallies = job->tallies + worker->worker * job->graph->n;
    uint64_t last = rgm_min((task + 1) * ENDS_PER_TASK, 2 * job->graph->edges);
    for (uint64_t end = task * ENDS_PER_TASK; end < last; end += 2) {
        tallies[ends[end]]++;
        tallies[ends[end + 1]]++;
    }
    return RGM_OK;
}

/* A byte for each node stays in cache where a degree would not. */
static rgm_status assign_levels(rgm_context *worker, void *shared, uint64_t task)
{
    (void)worker;
    const leveller *job = shared;
    uint64_t n = job->graph->n;
    uint64_t last = rgm_min((task + 1) * NODES_PER_TASK, n);
    for (uint64_t node = task * NODES_PER_TASK; node < last; node++) {
        uint32_t degree = 0;
        for (uint32_t share = 0; share < job->workers; share++) {
            degree += job->tallies[share * n + node];
        }
        unsigned dropped =
            32 - LEVEL_BITS - (unsigned)__builtin_clz(degree | 1 << (LEVEL_BITS - 1));
        job->levels[node] = (uint8_t)((dropped << (LEVEL_BITS - 1)) + (degree >> dropped));
    }
    return RGM_OK;
}

static rgm_status find_levels(rgm_context *context, const rgm_graph *graph, uint8_t *levels)
{
    static const char stage[] = "counting degrees";
    leveller job = {.graph = graph, .levels = levels};
    job.workers =
        rgm_worker_count(context, 2 * graph->edges / (graph->n + 1), (double)graph->edges);
    RGM_POOL(pool);
    job.tallies = rgm_pool_zeroed(context, &pool, job.workers * graph->n, sizeof *job.tallies);
    RGM_TRY(pool.status);
    RGM_TRY(rgm_parallel_for(context, stage, rgm_divide_up(2 * graph->edges, ENDS_PER_TASK),
                             job.workers, tally_ends, &job));
    return rgm_parallel_for(context, stage, rgm_divide_up(graph->n, NODES_PER_TASK), job.workers,
                            assign_levels, &job);
}

rgm_status rgm_orient(rgm_context *context, const rgm_graph *graph, rgm_oriented *oriented)
{
    rgm_adjacency *full = &oriented->with_repeats;
    oriented->levels = rgm_pool_array(context, &full->memory, graph->n, sizeof *oriented->levels);
    RGM_TRY(full->memory.status);
    RGM_TRY(find_levels(context, graph, oriented->levels));
    RGM_TRY(rgm_build_oriented_rows(context, graph, oriented->levels, full));
    return rgm_simplify_rows(context, full, &oriented->rows);
}

rgm_status rgm_oriented_degrees(rgm_context *context, const rgm_oriented *oriented,
                                uint32_t *degrees)
{
    const rgm_adjacency *rows = &oriented->rows;
    RGM_FOR_POLLED (context, node, rows->n) {
        degrees[node] = (uint32_t)rgm_degree(rows, node);
    }
    RGM_FOR_POLLED (context, i, rows->offsets[rows->n]) {
        degrees[rows->neighbors[i]]++;
    }
    return RGM_OK;
}
