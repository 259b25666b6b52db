/* Any two paths of two edges with the same ends make a four-cycle. A small or dense graph counts
 * the paths between each pair in a matrix. Otherwise each cycle is counted from its node of highest
 * degree, which takes the lesser degree of each edge in all (Chiba and Nishizeki 1985). */
#include "core/pace.h"
#include "core/parallel.h"
#include "graph/adjacency.h"
#include "stats/bit_matrix.h"

#include <rgm/stats.h>

enum {
    NODES_PER_TASK = 64,
    ARCS_AHEAD = 8,
    NANOSECONDS_PER_STEP = 2
};

/* Together, so that a step costs one cache miss. */
typedef struct {
    uint32_t degree;
    uint32_t start; /* The node that `paths` lead from. */
    uint32_t paths;
} endpoint;

typedef struct {
    uint64_t n;
    const rgm_adjacency *rows; /* NULL when the matrix is used. */
    rgm_bit_matrix matrix;
    endpoint *endpoints; /* n for each worker. */
    rgm_wide *totals;    /* One for each worker. */
} search;

/* A cycle has two diagonals, so over all nodes this gives twice the count. */
RGM_KERNEL(rgm_wide, count_in_matrix, (matrix, node), const rgm_bit_matrix *matrix, uint64_t node)
{
    rgm_wide total = 0;
    for (uint64_t other = 0; other < node; other++) {
        uint64_t paths = rgm_shared_neighbors(matrix, node, other);
        total += paths * (paths - 1) / 2;
    }
    return total;
}

static inline uint64_t rank_of(const endpoint *endpoints, rgm_node node)
{
    return (uint64_t)endpoints[node].degree << 32 | node;
}

/* Each step needs a row's offset, then the row, then its nodes' endpoints, and each lies anywhere.
 * So the three are fetched in turn, some arcs ahead. */
RGM_INLINE void fetch_ahead(const rgm_adjacency *rows, const endpoint *endpoints, uint64_t arc,
                            uint64_t degree)
{
    if (arc + 3 * ARCS_AHEAD >= rows->offsets[rows->n]) {
        return;
    }
    const rgm_node *middles = rows->neighbors + arc;
    __builtin_prefetch(&rows->offsets[middles[3 * ARCS_AHEAD]]);
    __builtin_prefetch(&endpoints[middles[3 * ARCS_AHEAD]]);
    const rgm_node *row = rgm_row(rows, middles[2 * ARCS_AHEAD]);
    __builtin_prefetch(row);
    __builtin_prefetch(row + RGM_POOL_SLACK / sizeof *row - 1);
    row = rgm_row(rows, middles[ARCS_AHEAD / 2]);
    uint64_t length = rgm_degree(rows, middles[ARCS_AHEAD / 2]);
    for (uint64_t j = 0; length <= rgm_min(degree, 4 * ARCS_AHEAD) && j < length; j++) {
        __builtin_prefetch(&endpoints[row[j]], 1);
    }
}

static rgm_status count_in_rows(rgm_context *worker, const rgm_adjacency *rows, endpoint *endpoints,
                                rgm_node node, rgm_wide *total)
{
    uint64_t rank = rank_of(endpoints, node);
    uint64_t steps = 0;
    for (uint64_t i = rows->offsets[node]; i < rows->offsets[node + 1]; i++) {
        fetch_ahead(rows, endpoints, i, rank >> 32);
        rgm_node middle = rows->neighbors[i];
        if (rank_of(endpoints, middle) > rank) {
            continue;
        }
        const rgm_node *row = rgm_row(rows, middle);
        uint32_t degree = endpoints[middle].degree;
        uint64_t closed = 0;
        for (uint32_t j = 0; j < degree; j++) {
            endpoint *end = &endpoints[row[j]];
            uint32_t counts = (end->start == node) & (rank_of(endpoints, row[j]) < rank);
            uint32_t earlier = end->paths & -counts;
            closed += earlier;
            end->start = node;
            end->paths = earlier + 1;
        }
        *total += closed;
        RGM_TRY(rgm_spend(worker, &steps, degree));
    }
    return RGM_OK;
}

static rgm_status search_nodes(rgm_context *worker, void *shared, uint64_t task)
{
    const search *job = shared;
    uint64_t last = rgm_min((task + 1) * NODES_PER_TASK, job->n);
    rgm_wide total = 0;
    for (uint64_t node = task * NODES_PER_TASK; node < last; node++) {
        if (job->rows) {
            RGM_TRY(count_in_rows(worker, job->rows, job->endpoints + worker->worker * job->n,
                                  (rgm_node)node, &total));
        } else {
            RGM_TRY(node * job->matrix.words < RGM_STEPS_PER_POLL ? RGM_OK : rgm_poll(worker));
            total += count_in_matrix[worker->isa](&job->matrix, node);
        }
    }
    job->totals[worker->worker] += total;
    return RGM_OK;
}

static rgm_status prepare_rows(rgm_context *context, const rgm_graph *graph, uint32_t workers,
                               rgm_pool *pool, search *job)
{
    RGM_TRY(rgm_graph_simple(context, graph, RGM_ALL, &job->rows));
    job->endpoints = rgm_pool_array(context, pool, workers * job->n, sizeof *job->endpoints);
    RGM_TRY(pool->status);
    for (uint32_t worker = 0; worker < workers; worker++) {
        RGM_FOR_POLLED (context, node, job->n) {
            job->endpoints[worker * job->n + node] =
                (endpoint){.degree = (uint32_t)rgm_degree(job->rows, node)};
        }
    }
    return RGM_OK;
}

rgm_status rgm_count_four_cycles(rgm_context *context, const rgm_graph *graph, uint64_t *count)
{
    RGM_OUTPUT(context, count);
    RGM_REQUIRE(context, graph);
    search job = {.n = graph->n};
    uint64_t mean_degree = 2 * graph->edges / rgm_max(job.n, 1);
    double row_steps = (double)graph->edges * (double)(mean_degree + 1);
    double matrix_steps = (double)job.n * (double)job.n * (double)(job.n + 128) / 128;
    uint64_t tasks = rgm_divide_up(job.n, NODES_PER_TASK);
    /* Each worker has an array of n, which should not dwarf the graph. */
    uint32_t workers = rgm_worker_count(context, rgm_min(tasks, 2 + mean_degree),
                                        row_steps * NANOSECONDS_PER_STEP);
    RGM_POOL(pool);
    job.totals = rgm_pool_zeroed(context, &pool, workers, sizeof *job.totals);
    RGM_TRY(matrix_steps < 4 * row_steps ? rgm_bit_matrix_build(context, graph, &pool, &job.matrix)
                                         : prepare_rows(context, graph, workers, &pool, &job));
    RGM_TRY(rgm_parallel_for(context, "counting four-cycles", tasks, workers, search_nodes, &job));
    rgm_wide total = 0;
    for (uint32_t worker = 0; worker < workers; worker++) {
        total += job.totals[worker];
    }
    total = job.rows ? total : total / 2;
    if (total > UINT64_MAX) {
        return RGM_FAIL(context, RGM_ERROR_OVERFLOW,
                        "the graph has %.4g four-cycles; a count must be below 2^64",
                        (double)total);
    }
    *count = (uint64_t)total;
    return RGM_OK;
}
