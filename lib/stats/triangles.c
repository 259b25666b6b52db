/* Triangles and clustering. In a small or dense graph, the triangles on an edge are the bits that
 * two rows of a matrix share. Otherwise each is found once, from its first node in the order of
 * oriented.h (Chiba and Nishizeki 1985): two short rows are compared all against all in vectors,
 * and longer ones through marks. A graph that fits in memory has under 2^64 triangles. */
#include "stats/triangles.h"

#include "core/pace.h"
#include "core/parallel.h"
#include "stats/bit_matrix.h"
#include "stats/oriented.h"

#include <math.h>
#include <rgm/stats.h>

enum {
    /* Reading this many from a row's start stays within the pool's slack. */
    LANES = RGM_POOL_SLACK / sizeof(rgm_node),
    /* Fewer spare the comparisons with padding, but make the loop's length harder to predict. */
    MATCHED_AT_ONCE = LANES / 2,
    /* A matrix with rows this short beats building adjacency, however few the edges. */
    SHORT_ROW_WORDS = 8,
    ARCS_AHEAD = 32,
    ARCS_PER_TASK = 1 << 12,
    NANOSECONDS_PER_EDGE = 8
};

typedef struct {
    uint64_t n;
    const rgm_adjacency *rows; /* NULL when the matrix is used. */
    rgm_bit_matrix matrix;
    uint64_t nodes_per_task;
    uint32_t workers;
    uint32_t *marks;   /* n for each worker, all 0 between nodes. */
    uint64_t *corners; /* NULL, or for each worker its count of each node's triangles. */
    uint32_t *degrees;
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
            uint64_t shared = rgm_shared_neighbors(matrix, node, other);
            total += shared;
            if (corners) {
                corners[other] += shared;
            }
        }
    }
    return total;
}

/* The rows that are compared lie anywhere, and so do their offsets. */
RGM_INLINE void fetch_ahead(const rgm_adjacency *rows, uint64_t arc, uint64_t arcs)
{
    if (arc + 2 * ARCS_AHEAD < arcs) {
        __builtin_prefetch(&rows->offsets[rows->neighbors[arc + 2 * ARCS_AHEAD]]);
        const rgm_node *row = rgm_row(rows, rows->neighbors[arc + ARCS_AHEAD]);
        __builtin_prefetch(row);
        __builtin_prefetch(row + LANES - 1);
    }
}

/* The first LANES of a row, with UINT32_MAX, which is no node, past its end. */
RGM_INLINE void pad_row(const rgm_node *row, uint32_t length, rgm_node *restrict padded)
{
#pragma GCC unroll 1
    for (uint32_t lane = 0; lane < LANES; lane++) {
        padded[lane] = row[lane] | -(uint32_t)(lane >= length);
    }
}

/* Adds to `hits` the lanes of `own` that are in `other` too, and returns their number. Neither row
 * is longer than LANES. */
RGM_INLINE uint32_t match_lanes(const rgm_node *own, const rgm_node *other, uint32_t length,
                                uint32_t *restrict hits)
{
    rgm_node padded[LANES];
    pad_row(other, length, padded);
    uint32_t found = 0;
    for (uint32_t first = 0; first == 0 || first < length; first += MATCHED_AT_ONCE) {
#pragma GCC unroll 1
        for (uint32_t lane = 0; lane < LANES; lane++) {
            uint32_t nearest = UINT32_MAX;
#pragma GCC unroll 8
            for (uint32_t i = 0; i < MATCHED_AT_ONCE; i++) {
                uint32_t difference = own[lane] ^ padded[first + i];
                nearest = difference < nearest ? difference : nearest;
            }
            uint32_t hit = (nearest == 0) & (own[lane] != UINT32_MAX);
            hits[lane] += hit;
            found += hit;
        }
    }
    return found;
}

/* How many nodes of `other` are marked. With `credit`, a mark also counts its node's hits. */
RGM_INLINE uint64_t match_marks(bool credit, const rgm_node *other, uint64_t length,
                                uint32_t *restrict marks)
{
    uint64_t found = 0;
    for (uint64_t i = 0; i < length; i++) {
        uint32_t hit = credit ? marks[other[i]] != 0 : marks[other[i]];
        found += hit;
        if (credit) {
            marks[other[i]] += hit;
        }
    }
    return found;
}

/* The triangles whose first node is `node`. With `credit`, their other two corners are counted. */
RGM_INLINE uint64_t search_row(bool credit, bool vectors, const rgm_adjacency *rows, uint64_t node,
                               uint32_t *restrict marks, uint64_t *restrict corners)
{
    const rgm_node *row = rgm_row(rows, node);
    uint64_t degree = rgm_degree(rows, node);
    uint64_t arcs = rows->offsets[rows->n];
    bool short_row = vectors && degree <= LANES;
    rgm_node padded[LANES];
    uint32_t hits[LANES] = {0};
    pad_row(row, (uint32_t)degree, padded);
    bool marked = false;
    uint64_t total = 0;
    for (uint64_t i = 0; i < degree; i++) {
        fetch_ahead(rows, rows->offsets[node] + i, arcs);
        const rgm_node *other = rgm_row(rows, row[i]);
        uint64_t length = rgm_degree(rows, row[i]);
        uint64_t found;
        if (short_row && length <= LANES) {
            found = match_lanes(padded, other, (uint32_t)length, hits);
        } else {
            for (uint64_t j = 0; j < degree && !marked; j++) {
                marks[row[j]] = 1;
            }
            marked = true;
            found = match_marks(credit, other, length, marks);
            total += found;
        }
        if (credit && found > 0) {
            corners[row[i]] += found;
        }
    }
    uint32_t in_lanes = 0;
#pragma GCC unroll 1
    for (uint32_t lane = 0; lane < LANES; lane++) {
        in_lanes += hits[lane];
    }
    for (uint64_t i = 0; i < degree && credit && in_lanes > 0; i++) {
        corners[row[i]] += hits[i];
    }
    for (uint64_t i = 0; i < degree && marked; i++) {
        if (credit) {
            corners[row[i]] += marks[row[i]] - 1;
        }
        marks[row[i]] = 0;
    }
    return total + in_lanes;
}

RGM_KERNEL(uint64_t, search_oriented_row, (vectors, rows, node, marks, corners), bool vectors,
           const rgm_adjacency *rows, uint64_t node, uint32_t *marks, uint64_t *corners)
{
    return corners ? search_row(true, vectors, rows, node, marks, corners)
                   : search_row(false, vectors, rows, node, marks, NULL);
}

static rgm_status search_nodes(rgm_context *worker, void *shared, uint64_t task)
{
    search *job = shared;
    uint64_t *corners = job->corners ? job->corners + worker->worker * job->n : NULL;
    uint64_t last = rgm_min((task + 1) * job->nodes_per_task, job->n);
    uint64_t total = 0;
    for (uint64_t node = task * job->nodes_per_task; node < last; node++) {
        if (job->rows ? rgm_degree(job->rows, node) > 4 * LANES : job->matrix.words > 4 * LANES) {
            RGM_TRY(rgm_poll(worker));
        }
        uint64_t found =
            job->rows
                ? search_oriented_row[worker->isa](worker->isa != RGM_ISA_BASELINE, job->rows, node,
                                                   job->marks + worker->worker * job->n, corners)
                : search_matrix_row[worker->isa](&job->matrix, node, corners);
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
        degrees[node] = (uint32_t)rgm_shared_neighbors(matrix, node, node);
    }
}

/* What a search finds beside the total. */
typedef enum {
    TOTAL_ONLY,
    WITH_DEGREES,
    WITH_CORNERS /* And degrees. The first n corners are then the sums over the workers. */
} detail;

static rgm_status find_triangles(rgm_context *context, const rgm_graph *graph, detail wanted,
                                 rgm_pool *pool, search *job)
{
    uint64_t n = job->n = graph->n;
    uint64_t mean_degree = 2 * graph->edges / rgm_max(n, 1);
    bool in_matrix = rgm_divide_up(n, 64) <= rgm_max(SHORT_ROW_WORDS, mean_degree);
    job->nodes_per_task = rgm_divide_up(ARCS_PER_TASK, mean_degree / 2 + 1);
    uint64_t tasks = rgm_divide_up(n, job->nodes_per_task);
    /* Each worker has arrays of n, which should not dwarf the graph. */
    job->workers = rgm_worker_count(context, rgm_min(tasks, 2 + mean_degree),
                                    (double)graph->edges * NANOSECONDS_PER_EDGE);
    RGM_ORIENTED(oriented);
    if (in_matrix) {
        RGM_TRY(rgm_bit_matrix_build(context, graph, pool, &job->matrix));
    } else {
        RGM_TRY(rgm_orient(context, graph, &oriented));
        job->marks = rgm_pool_zeroed(context, pool, job->workers * n, sizeof *job->marks);
    }
    if (wanted == WITH_CORNERS) {
        job->corners = rgm_pool_zeroed(context, pool, job->workers * n, sizeof *job->corners);
    }
    if (wanted != TOTAL_ONLY) {
        job->degrees = rgm_pool_array(context, pool, n, sizeof *job->degrees);
    }
    RGM_TRY(pool->status);
    job->rows = in_matrix ? NULL : &oriented.rows;
    rgm_status status =
        rgm_parallel_for(context, "counting triangles", tasks, job->workers, search_nodes, job);
    job->rows = NULL;
    RGM_TRY(status);
    job->total = in_matrix ? job->total / 3 : job->total;
    RGM_FOR_POLLED (context, node, job->corners ? n : 0) {
        for (uint32_t worker = 1; worker < job->workers; worker++) {
            job->corners[node] += job->corners[worker * n + node];
        }
        job->corners[node] >>= in_matrix;
    }
    if (job->degrees && in_matrix) {
        matrix_degrees[context->isa](&job->matrix, job->degrees);
    }
    return job->degrees && !in_matrix ? rgm_oriented_degrees(context, &oriented, job->degrees)
                                      : RGM_OK;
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

rgm_status rgm_measure_clustering(rgm_context *context, const rgm_graph *graph,
                                  rgm_clustering *clustering, double *local)
{
    RGM_POOL(pool);
    search job = {0};
    RGM_TRY(find_triangles(context, graph, WITH_CORNERS, &pool, &job));
    /* A sum in fixed point does not depend on the nodes' order, so a null test sees its ties. */
    const double unit = 0x1p62;
    rgm_wide sum = 0;
    RGM_FOR_POLLED (context, node, job.n) {
        double share =
            (double)job.corners[node] / (double)rgm_max(neighbor_pairs(job.degrees[node]), 1);
        sum += (uint64_t)(share * unit);
        if (local) {
            local[node] = share;
        }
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
    RGM_TRY(find_triangles(context, graph, TOTAL_ONLY, &pool, &job));
    *count = job.total;
    return RGM_OK;
}

rgm_status rgm_transitivity(rgm_context *context, const rgm_graph *graph, double *transitivity)
{
    RGM_OUTPUT(context, transitivity);
    RGM_REQUIRE(context, graph);
    RGM_POOL(pool);
    search job = {0};
    RGM_TRY(find_triangles(context, graph, WITH_DEGREES, &pool, &job));
    *transitivity = transitivity_of(&job);
    return RGM_OK;
}

rgm_status rgm_local_clustering(rgm_context *context, const rgm_graph *graph, double *clustering)
{
    RGM_REQUIRE(context, graph);
    if (graph->n > 0) {
        RGM_REQUIRE(context, clustering);
    }
    rgm_clustering all;
    return rgm_measure_clustering(context, graph, &all, clustering);
}

rgm_status rgm_mean_clustering(rgm_context *context, const rgm_graph *graph, double *clustering)
{
    RGM_OUTPUT(context, clustering);
    RGM_REQUIRE(context, graph);
    rgm_clustering all;
    RGM_TRY(rgm_measure_clustering(context, graph, &all, NULL));
    *clustering = all.mean_clustering;
    return RGM_OK;
}
