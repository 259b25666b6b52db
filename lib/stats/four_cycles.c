/* A small or dense graph counts the paths of two edges between each pair in a matrix. */
#include "stats/four_cycles.h"

#include "core/pace.h"
#include "core/parallel.h"
#include "graph/gather.h"
#include "stats/bit_matrix.h"

#include <rgm/stats.h>

enum {
    NODES_PER_RUN = 64,
    MOST_TASKS = 1024,
    NANOSECONDS_PER_STEP = 2
};

typedef struct {
    _Alignas(64) rgm_wide total;
    rgm_path_counts paths;
    uint64_t steps; /* Since the last poll. */
} counter;

typedef struct {
    uint64_t n;
    uint64_t tasks;
    rgm_ranked rows; /* With no entries when the matrix is used. */
    rgm_bit_matrix matrix;
    counter *counters; /* One for each worker. */
} search;

/* A cycle has two diagonals, so over all nodes this gives twice the count. */
RGM_KERNEL(rgm_wide, count_in_matrix, (matrix, node), const rgm_bit_matrix *matrix, uint64_t node)
{
    rgm_wide total = 0;
    for (uint64_t other = 0; other < node; other++) {
        uint64_t paths = rgm_shared_neighbors(matrix, 1, node, other);
        total += paths * (paths - 1) / 2;
    }
    return total;
}

static rgm_status count_in_rows(rgm_context *worker, const rgm_ranked *rows, counter *self,
                                rgm_node root)
{
    const rgm_adjacency plain = {.offsets = rows->offsets, .neighbors = rows->entries};
    const rgm_path_counts paths = self->paths;
    rgm_node gathered[RGM_MOST_GATHERED + RGM_GATHER_RUN];
    for (uint64_t arc = rows->offsets[root], last = rows->middles[root]; arc < last;) {
        uint64_t count;
        const rgm_node *ends =
            rgm_next_rows(&plain, rows->entries, &arc, last, 2 * rows->pairs, gathered, &count);
        uint64_t cycles = 0;
        for (uint64_t i = 0; i < count; i++) {
            cycles += rgm_close_path(paths, root, ends[i]);
        }
        self->total += cycles;
        RGM_TRY(rgm_spend(worker, &self->steps, count));
    }
    rgm_leave_root(rows, root, &self->paths);
    return RGM_OK;
}

/* Later nodes cost more, so each task takes runs of nodes from all over. */
static rgm_status search_nodes(rgm_context *worker, void *shared, uint64_t task)
{
    const search *job = shared;
    counter *self = &job->counters[worker->worker];
    for (uint64_t run = task; run * NODES_PER_RUN < job->n; run += job->tasks) {
        uint64_t last = rgm_min((run + 1) * NODES_PER_RUN, job->n);
        for (uint64_t node = run * NODES_PER_RUN; node < last; node++) {
            if (job->rows.entries) {
                RGM_TRY(count_in_rows(worker, &job->rows, self, (rgm_node)node));
            } else {
                RGM_TRY(rgm_spend(worker, &self->steps, node * job->matrix.words / 8));
                self->total += count_in_matrix[worker->isa](&job->matrix, node);
            }
        }
    }
    return RGM_OK;
}

static rgm_status prepare_rows(rgm_context *context, const rgm_graph *graph, uint32_t workers,
                               rgm_pool *pool, search *job)
{
    const rgm_adjacency *oriented;
    RGM_TRY(rgm_graph_oriented(context, graph, &oriented));
    RGM_TRY(rgm_ranked_build(context, oriented, false, pool, &job->rows));
    for (uint32_t worker = 0; worker < workers; worker++) {
        job->counters[worker].paths.entries =
            rgm_pool_touched(context, pool, job->n, sizeof(uint64_t));
    }
    return pool->status;
}

rgm_status rgm_count_four_cycles(rgm_context *context, const rgm_graph *graph, uint64_t *count)
{
    RGM_OUTPUT(context, count);
    RGM_REQUIRE(context, graph);
    search job = {.n = graph->n};
    uint64_t mean_degree = 2 * graph->edges / rgm_max(job.n, 1);
    double row_steps = (double)graph->edges * (double)(mean_degree + 1);
    double matrix_steps = (double)job.n * (double)job.n * (double)(job.n + 128) / 128;
    job.tasks = rgm_min(rgm_divide_up(job.n, NODES_PER_RUN), MOST_TASKS);
    /* Each worker has an array of n, which should not dwarf the graph. */
    uint32_t workers = rgm_worker_count_within(context, rgm_min(job.tasks, 2 + mean_degree),
                                               row_steps * NANOSECONDS_PER_STEP,
                                               (double)(job.n * sizeof(uint64_t)));
    RGM_POOL(pool);
    job.counters = rgm_pool_zeroed(context, &pool, workers, sizeof *job.counters);
    RGM_TRY(pool.status);
    RGM_TRY(matrix_steps < 4 * row_steps ? rgm_bit_matrix_build(context, graph, &pool, &job.matrix)
                                         : prepare_rows(context, graph, workers, &pool, &job));
    RGM_TRY(
        rgm_parallel_for(context, "counting four-cycles", job.tasks, workers, search_nodes, &job));
    rgm_wide total = 0;
    for (uint32_t worker = 0; worker < workers; worker++) {
        total += job.counters[worker].total;
    }
    total = job.rows.entries ? total : total / 2;
    if (total > UINT64_MAX) {
        return RGM_FAIL(context, RGM_ERROR_OVERFLOW,
                        "the graph has %.4g four-cycles; a count must be below 2^64",
                        (double)total);
    }
    *count = (uint64_t)total;
    return RGM_OK;
}
