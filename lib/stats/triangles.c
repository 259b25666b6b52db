/* Triangles and clustering. In a small or dense graph, the triangles on an edge are the bits that
 * two rows of a matrix share. Otherwise triangle_rows.c finds each once. A graph that fits in
 * memory has under 2^64 triangles. */
#include "stats/triangles.h"

#include "core/pace.h"
#include "core/parallel.h"
#include "stats/bit_matrix.h"
#include "stats/triangle_rows.h"

#include <math.h>
#include <rgm/stats.h>

enum {
    /* With longer rows of bits, each row takes long enough to need a poll. */
    LONG_ROW_WORDS = 64,
    ARCS_PER_TASK = 1 << 12,
    NANOSECONDS_PER_EDGE = 8
};

typedef struct {
    uint64_t n;
    const rgm_adjacency *rows; /* NULL when the matrix is used. */
    rgm_bit_matrix matrix;
    uint64_t nodes_per_task;
    uint32_t workers;
    uint8_t *marks;    /* n for each worker, all 0 between nodes. */
    uint64_t *corners; /* NULL, or for each worker its count of each node's triangles. */
    const uint32_t *degrees;
    atomic_uint_fast64_t total;
} search;

/* The triangles on the edges from `node` to later nodes. Each triangle is met on all three edges,
 * and so is added to `corners` twice at each. */
RGM_KERNEL(uint64_t, search_matrix_row, (matrix, node, corners), const rgm_bit_matrix *matrix,
           uint64_t node, uint64_t *restrict corners)
{
    uint64_t total = 0;
    uint64_t later = UINT64_MAX << node % 64;
    for (uint64_t word = node / 64; word < matrix->words; word++, later = UINT64_MAX) {
        for (uint64_t bits = matrix->bits[node * matrix->words + word] & later; bits;
             bits &= bits - 1) {
            uint64_t other = 64 * word + (uint64_t)__builtin_ctzll(bits);
            uint64_t shared = rgm_shared_neighbors(matrix, 1, node, other);
            total += shared;
            if (corners) {
                corners[other] += shared;
            }
        }
    }
    return total;
}

static rgm_status search_nodes(rgm_context *worker, void *shared, uint64_t task)
{
    search *job = shared;
    uint64_t *corners = job->corners ? job->corners + worker->worker * job->n : NULL;
    uint64_t first = task * job->nodes_per_task;
    uint64_t last = rgm_min(first + job->nodes_per_task, job->n);
    uint64_t total = 0;
    if (job->rows) {
        RGM_TRY(rgm_search_triangle_rows(worker, job->rows, first, last,
                                         job->marks + worker->worker * job->n, corners, &total));
    }
    for (uint64_t node = first; node < last && !job->rows; node++) {
        RGM_TRY(job->matrix.words > LONG_ROW_WORDS ? rgm_poll(worker) : RGM_OK);
        uint64_t found = search_matrix_row[worker->isa](&job->matrix, node, corners);
        total += found;
        if (corners) {
            corners[node] += found;
        }
    }
    atomic_fetch_add(&job->total, total);
    return RGM_OK;
}

RGM_KERNEL(void, matrix_degrees, (matrix, degrees), const rgm_bit_matrix *matrix, uint32_t *degrees)
{
    for (uint64_t node = 0; node < matrix->n; node++) {
        degrees[node] = (uint32_t)rgm_shared_neighbors(matrix, 1, node, node);
    }
}

static rgm_status prepare_matrix(rgm_context *context, const rgm_graph *graph, rgm_pool *pool,
                                 search *job)
{
    uint32_t *degrees = rgm_pool_array(context, pool, graph->n, sizeof *degrees);
    RGM_TRY(rgm_bit_matrix_build(context, graph, pool, &job->matrix));
    matrix_degrees[context->isa](&job->matrix, degrees);
    job->degrees = degrees;
    return RGM_OK;
}

static rgm_status prepare_rows(rgm_context *context, const rgm_graph *graph, rgm_pool *pool,
                               search *job)
{
    RGM_TRY(rgm_graph_oriented(context, graph, &job->rows));
    job->degrees = job->rows->whole_degrees;
    job->marks = rgm_pool_zeroed(context, pool, job->workers * graph->n, sizeof *job->marks);
    return pool->status;
}

/* If `with_corners` is set, the first n of `corners` end as each node's number of triangles. */
static rgm_status find_triangles(rgm_context *context, const rgm_graph *graph, bool with_corners,
                                 rgm_pool *pool, search *job)
{
    uint64_t n = job->n = graph->n;
    uint64_t mean_degree = 2 * graph->edges / rgm_max(n, 1);
    bool in_matrix = rgm_suits_bit_matrix(graph);
    job->nodes_per_task = rgm_divide_up(ARCS_PER_TASK, mean_degree / 2 + 1);
    uint64_t tasks = rgm_divide_up(n, job->nodes_per_task);
    /* Each worker has arrays of n, which should not dwarf the graph. */
    job->workers = rgm_worker_count_within(context, rgm_min(tasks, 2 + mean_degree),
                                           (double)graph->edges * NANOSECONDS_PER_EDGE,
                                           (double)(2 * n * sizeof(uint64_t)));
    RGM_TRY((in_matrix ? prepare_matrix : prepare_rows)(context, graph, pool, job));
    if (with_corners) {
        job->corners = rgm_pool_touched(context, pool, job->workers * n, sizeof *job->corners);
        RGM_TRY(pool->status);
    }
    RGM_TRY(
        rgm_parallel_for(context, "counting triangles", tasks, job->workers, search_nodes, job));
    job->total = in_matrix ? job->total / 3 : job->total;
    RGM_FOR_POLLED (context, node, with_corners && (in_matrix || job->workers > 1) ? n : 0) {
        for (uint32_t worker = 1; worker < job->workers; worker++) {
            job->corners[node] += job->corners[worker * n + node];
        }
        job->corners[node] >>= in_matrix;
    }
    return RGM_OK;
}

static uint64_t neighbor_pairs(uint64_t degree)
{
    return degree * (degree - 1) / 2;
}

static double transitivity_of(const search *job)
{
    rgm_wide paths = 0;
    for (uint64_t node = 0; node < job->n; node++) {
        paths += neighbor_pairs(job->degrees[node]);
    }
    return paths > 0 ? 3 * (double)job->total / (double)paths : NAN;
}

/* Both counts are below 2^63, and signed integers convert faster. */
static double local_clustering(const search *job, uint64_t node)
{
    int64_t pairs = (int64_t)neighbor_pairs(job->degrees[node]);
    return (double)(int64_t)job->corners[node] / (double)(pairs + (pairs == 0));
}

rgm_status rgm_measure_clustering(rgm_context *context, const rgm_graph *graph,
                                  rgm_clustering *clustering)
{
    RGM_POOL(pool);
    search job = {0};
    RGM_TRY(find_triangles(context, graph, true, &pool, &job));
    /* A sum in fixed point does not depend on the nodes' order, so graphs that differ only in their
     * labels give the same double, and a null test counts them as equal. */
    const double unit = 0x1p62;
    rgm_wide sum = 0;
    RGM_FOR_POLLED (context, node, job.n) {
        sum += (uint64_t)(int64_t)(local_clustering(&job, node) * unit);
    }
    *clustering =
        (rgm_clustering){.triangles = job.total,
                         .transitivity = transitivity_of(&job),
                         .mean_clustering = job.n > 0 ? (double)sum / unit / (double)job.n : NAN};
    return RGM_OK;
}

rgm_status rgm_count_triangles(rgm_context *context, const rgm_graph *graph, uint64_t *count)
{
    RGM_OUTPUT(context, count);
    RGM_REQUIRE(context, graph);
    RGM_POOL(pool);
    search job = {0};
    RGM_TRY(find_triangles(context, graph, false, &pool, &job));
    *count = job.total;
    return RGM_OK;
}

rgm_status rgm_transitivity(rgm_context *context, const rgm_graph *graph, double *transitivity)
{
    RGM_OUTPUT(context, transitivity);
    RGM_REQUIRE(context, graph);
    RGM_POOL(pool);
    search job = {0};
    RGM_TRY(find_triangles(context, graph, false, &pool, &job));
    *transitivity = transitivity_of(&job);
    return RGM_OK;
}

rgm_status rgm_local_clustering(rgm_context *context, const rgm_graph *graph, double *clustering)
{
    RGM_REQUIRE(context, graph);
    if (graph->n > 0) {
        RGM_REQUIRE(context, clustering);
    }
    RGM_POOL(pool);
    search job = {0};
    RGM_TRY(find_triangles(context, graph, true, &pool, &job));
    RGM_FOR_POLLED (context, node, job.n) {
        clustering[node] = local_clustering(&job, node);
    }
    return RGM_OK;
}

rgm_status rgm_mean_clustering(rgm_context *context, const rgm_graph *graph, double *clustering)
{
    RGM_OUTPUT(context, clustering);
    RGM_REQUIRE(context, graph);
    rgm_clustering all;
    RGM_TRY(rgm_measure_clustering(context, graph, &all));
    *clustering = all.mean_clustering;
    return RGM_OK;
}
