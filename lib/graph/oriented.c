#include "graph/oriented.h"

#include "core/pace.h"
#include "core/parallel.h"
#include "graph/rows.h"

enum {
    ENDS_PER_TASK = 1 << 17,
    NODES_PER_TASK = 1 << 14
};

typedef struct {
    const rgm_graph *graph;
    rgm_adjacency *rows;
    uint32_t workers;
    /* n for each worker: first its tallies of ends, then the last row, plus 1, to hold each node.
     * A tally may wrap. That could spoil the order, but dropping the repeats wraps it back. */
    uint32_t *scratch;
    uint8_t *levels;
    atomic_bool has_repeats;
} orienter;

static rgm_status tally_ends(rgm_context *worker, void *shared, uint64_t task)
{
    const orienter *job = shared;
    const rgm_node *ends = job->graph->ends;
    uint32_t *tallies = job->scratch + worker->worker * job->graph->n;
    uint64_t last = rgm_min((task + 1) * ENDS_PER_TASK, 2 * job->graph->edges);
    for (uint64_t end = task * ENDS_PER_TASK; end < last; end += 2) {
        tallies[ends[end]]++;
        tallies[ends[end + 1]]++;
    }
    return RGM_OK;
}

static rgm_status assign_levels(rgm_context *worker, void *shared, uint64_t task)
{
    (void)worker;
    const orienter *job = shared;
    uint64_t n = job->graph->n;
    uint64_t first = task * NODES_PER_TASK;
    uint64_t last = rgm_min(first + NODES_PER_TASK, n);
    uint32_t *restrict degrees = job->rows->whole_degrees;
    uint8_t *restrict levels = job->levels;
    for (uint32_t share = 0; share < job->workers; share++) {
        uint32_t *restrict tallies = job->scratch + share * n;
        for (uint64_t node = first; node < last; node++) {
            degrees[node] = (share > 0 ? degrees[node] : 0) + tallies[node];
            tallies[node] = 0;
        }
    }
    for (uint64_t node = first; node < last; node++) {
        levels[node] = rgm_degree_level(degrees[node]);
    }
    return RGM_OK;
}

/* Whether the row of `node` has met `neighbor` already. It then has. */
RGM_INLINE bool meet(uint32_t *last_rows, uint64_t node, uint64_t neighbor)
{
    bool met = last_rows[neighbor] == node + 1;
    last_rows[neighbor] = (uint32_t)(node + 1);
    return met;
}

static rgm_status find_repeats(rgm_context *worker, void *shared, uint64_t task)
{
    orienter *job = shared;
    const uint64_t *offsets = job->rows->offsets;
    const rgm_node *neighbors = job->rows->neighbors;
    uint32_t *last_rows = job->scratch + worker->worker * job->graph->n;
    uint64_t last = rgm_min((task + 1) * NODES_PER_TASK, job->graph->n);
    uint64_t spent = 0;
    for (uint64_t node = task * NODES_PER_TASK; node < last; node++) {
        if (atomic_load_explicit(&job->has_repeats, memory_order_relaxed)) {
            break;
        }
        meet(last_rows, node, node);
        for (uint64_t i = offsets[node]; i < offsets[node + 1]; i++) {
            if (meet(last_rows, node, neighbors[i])) {
                job->has_repeats = true;
                return RGM_OK;
            }
        }
        RGM_TRY(rgm_spend(worker, &spent, offsets[node + 1] - offsets[node]));
    }
    return RGM_OK;
}

/* Drops loops too, and takes each dropped edge off the degrees. */
static rgm_status drop_repeats(rgm_context *context, rgm_adjacency *rows, uint32_t *last_rows)
{
    RGM_TRY(rgm_zero_polled(context, last_rows, rows->n * sizeof *last_rows));
    uint32_t *degrees = rows->whole_degrees;
    rgm_node *neighbors = rows->neighbors;
    uint64_t kept = 0;
    uint64_t spent = 0;
    for (uint64_t node = 0, start = 0; node < rows->n; node++) {
        uint64_t end = rows->offsets[node + 1];
        meet(last_rows, node, node);
        for (uint64_t i = start; i < end; i++) {
            rgm_node neighbor = neighbors[i];
            bool met = meet(last_rows, node, neighbor);
            neighbors[kept] = neighbor;
            kept += !met;
            degrees[neighbor] -= met;
            RGM_TRY(rgm_spend(context, &spent, 1));
        }
        rows->offsets[node + 1] = kept;
        degrees[node] -= (uint32_t)(end - start - rgm_degree(rows, node));
        start = end;
        RGM_TRY(rgm_spend(context, &spent, 1));
    }
    return RGM_OK;
}

static rgm_status orient(rgm_context *context, const rgm_graph *graph, uint32_t direction,
                         rgm_adjacency *rows)
{
    (void)direction;
    static const char stage[] = "counting degrees";
    uint64_t n = graph->n;
    uint64_t node_tasks = rgm_divide_up(n, NODES_PER_TASK);
    orienter job = {.graph = graph, .rows = rows};
    job.workers = rgm_worker_count(context, 2 * graph->edges / (n + 1), (double)graph->edges);
    rows->whole_degrees = rgm_pool_array(context, &rows->memory, n, sizeof *rows->whole_degrees);
    RGM_TRY(rows->memory.status);
    RGM_POOL(pool);
    job.scratch = rgm_pool_touched(context, &pool, job.workers * n, sizeof *job.scratch);
    job.levels = rgm_pool_array(context, &pool, n, sizeof *job.levels);
    RGM_TRY(pool.status);
    RGM_TRY(rgm_parallel_for(context, stage, rgm_divide_up(2 * graph->edges, ENDS_PER_TASK),
                             job.workers, tally_ends, &job));
    RGM_TRY(rgm_parallel_for(context, stage, node_tasks, job.workers, assign_levels, &job));
    RGM_TRY(rgm_build_oriented_rows(context, graph, job.levels, false, rows));
    if (graph->known_simple && !graph->directed) {
        return RGM_OK;
    }
    RGM_TRY(rgm_parallel_for(context, "finding repeated edges", node_tasks, job.workers,
                             find_repeats, &job));
    return job.has_repeats ? drop_repeats(context, rows, job.scratch) : RGM_OK;
}

rgm_status rgm_graph_oriented(rgm_context *context, const rgm_graph *graph,
                              const rgm_adjacency **oriented)
{
    return rgm_kept_rows(context, graph, RGM_ALL, &rgm_edge_holder(graph)->oriented, orient,
                         oriented);
}
