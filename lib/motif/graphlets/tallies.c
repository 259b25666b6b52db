/* Numbers the edges, gives each thread its tallies, and runs the passes. */
#include "motif/graphlets/tallies.h"

#include "core/pace.h"
#include "core/parallel.h"
#include "motif/methods.h"

#include <math.h>

enum {
    MAX_TASKS = 1000,
    NANOSECONDS_PER_TASK = 200 * 1000,
    KERNELS_PER_PASS = 3,
    /* A node's maps of three further nodes are summed in 64 bits. With this degree it is the centre
     * of over 2^64 stars of five nodes, whatever joins its neighbours. */
    OVERFLOWING_DEGREE = 1 << 19,
    /* A shorter oriented row has too few cliques to matter to the cost. */
    CROWDED_ROW = 16
};

/* The orbits that kernels add to. */
static const uint8_t tallied_orbits[] = {34, 36, 46, 49, 50, 51, 52, 54, 59, 62,
                                         63, 64, 65, 66, 67, 68, 69, 70, 71, 72};

static rgm_status count_bit_words(rgm_context *context, const rgm_tallies *tallies, uint64_t *words)
{
    const rgm_numbered_graph *graph = &tallies->graph;
    /* A matrix of the greater neighbours, or up to eight sums for each. */
    *words = graph->most_greater * (rgm_divide_up(graph->most_greater, 64) + 8);
    RGM_FOR_POLLED (context, root, tallies->request.size == 5 ? graph->rows.n : 0) {
        *words = rgm_max(*words, rgm_shared_neighbor_words(graph, (rgm_node)root));
    }
    return RGM_OK;
}

static void add_five_node_arrays(rgm_context *context, rgm_pool *pool, rgm_tallier *made)
{
    uint64_t n = made->graph->rows.n;
    made->walks = rgm_pool_touched(context, pool, n, sizeof *made->walks);
    made->reached = rgm_pool_array(context, pool, n + 1, sizeof *made->reached);
    made->slots = rgm_pool_array(context, pool, n, sizeof *made->slots);
    made->shared_counts = rgm_pool_array(context, pool, made->graph->longest_row, sizeof(uint32_t));
    made->node_mask = made->request.by_node ? UINT32_MAX : 0;
    uint64_t width = made->request.by_node ? n : 1;
    rgm_wide *maps =
        rgm_pool_array(context, pool, width * RGM_COUNT_OF(tallied_orbits), sizeof *maps);
    for (size_t i = 0; maps && i < RGM_COUNT_OF(tallied_orbits); i++) {
        made->maps[tallied_orbits[i]] = maps + i * width;
    }
}

static rgm_tallier *new_tallier(rgm_context *context, const rgm_tallies *tallies, uint64_t words,
                                rgm_pool *pool)
{
    const rgm_numbered_graph *graph = &tallies->graph;
    uint64_t most_triangles = rgm_min(graph->rows.pairs, rgm_pairs_among(graph->most_greater));
    rgm_tallier made = {.request = tallies->request, .graph = graph};
    made.edges = rgm_pool_array(context, pool, graph->rows.pairs, sizeof *made.edges);
    made.settled = tallies->edges ? tallies->edges : made.edges;
    made.places = rgm_pool_touched(context, pool, graph->rows.n, sizeof *made.places);
    made.triangles = rgm_pool_array(context, pool, most_triangles + 1, sizeof *made.triangles);
    made.bits = rgm_pool_array(context, pool, words, sizeof *made.bits);
    made.paths.entries = rgm_pool_touched(context, pool, graph->rows.n, sizeof(uint64_t));
    if (tallies->request.size == 5) {
        add_five_node_arrays(context, pool, &made);
    }
    return rgm_pool_copy(context, pool, &made, 1, sizeof made);
}

/* The large arrays are cleared by threads, since fresh memory is slow to write. */
static rgm_status clear_tallier(rgm_context *worker, void *shared, uint64_t index)
{
    const rgm_tallier *self = ((const rgm_tallies *)shared)->talliers[index];
    const rgm_ranked *rows = &self->graph->rows;
    RGM_TRY(rgm_zero_polled(worker, self->edges, rows->pairs * sizeof *self->edges));
    size_t width = self->request.by_node ? rows->n : 1;
    for (size_t i = 0; self->request.size == 5 && i < RGM_COUNT_OF(tallied_orbits); i++) {
        RGM_TRY(rgm_zero_polled(worker, self->maps[tallied_orbits[i]], width * sizeof(rgm_wide)));
        if (width > RGM_STEPS_PER_POLL) {
            RGM_TRY(rgm_poll(worker));
        }
    }
    return RGM_OK;
}

/* Makes up to `wanted` talliers: as many as the memory limit allows, with room left for a result as
 * large as one of them. */
static rgm_status add_talliers(rgm_context *context, uint32_t wanted, rgm_pool *pool,
                               rgm_tallies *tallies)
{
    uint64_t words;
    RGM_TRY(count_bit_words(context, tallies, &words));
    tallies->talliers = rgm_pool_array(context, pool, wanted, sizeof *tallies->talliers);
    RGM_TRY(pool->status);
    double bytes_each;
    do {
        double before = pool->bytes;
        tallies->talliers[tallies->workers++] = new_tallier(context, tallies, words, pool);
        RGM_TRY(pool->status);
        tallies->edges = tallies->talliers[0]->edges;
        bytes_each = pool->bytes - before;
    } while (tallies->workers < wanted &&
             rgm_memory_require(context, pool->bytes + 3 * bytes_each, "a thread") == RGM_OK);
    return rgm_parallel_for(context, NULL, tallies->workers, tallies->workers, clear_tallier,
                            tallies);
}

typedef struct {
    const rgm_tallies *tallies;
    uint32_t tasks;
    rgm_root_kernel *kernels[KERNELS_PER_PASS];
} pass;

/* Every task takes roots of all degrees, so tasks take about equally long. */
static rgm_status visit_roots(rgm_context *worker, void *shared, uint64_t task)
{
    const pass *job = shared;
    rgm_tallier *self = job->tallies->talliers[worker->worker];
    for (size_t i = 0; i < KERNELS_PER_PASS && job->kernels[i]; i++) {
        for (uint64_t root = task; root < self->graph->rows.n; root += job->tasks) {
            RGM_TRY(job->kernels[i](worker, self, (rgm_node)root));
            RGM_TRY(rgm_spend(worker, &self->steps, 1));
        }
    }
    return RGM_OK;
}

/* Moves the other threads' tallies of a share of the edges to the first thread's. */
static rgm_status settle_edges(rgm_context *worker, void *shared, uint64_t task)
{
    const pass *job = shared;
    const rgm_tallies *tallies = job->tallies;
    uint64_t first = rgm_share_start(tallies->graph.rows.pairs, task, job->tasks);
    uint64_t last = rgm_share_start(tallies->graph.rows.pairs, task + 1, job->tasks);
    rgm_edge_tally *restrict sums = tallies->talliers[0]->edges + first;
    for (uint32_t other = 1; other < tallies->workers; other++) {
        rgm_edge_tally *restrict parts = tallies->talliers[other]->edges + first;
        RGM_FOR_POLLED (worker, i, last - first) {
            sums[i].triangles += parts[i].triangles;
            sums[i].apex_degrees += parts[i].apex_degrees;
            sums[i].cycles += parts[i].cycles;
            sums[i].cliques += parts[i].cliques;
            sums[i].beside[0] += parts[i].beside[0];
            sums[i].beside[1] += parts[i].beside[1];
            parts[i] = (rgm_edge_tally){0};
        }
    }
    return RGM_OK;
}

static rgm_status run_pass(rgm_context *context, pass job)
{
    uint32_t workers = job.tallies->workers;
    RGM_TRY(rgm_parallel_for(context, RGM_CENSUS_STAGE, job.tasks, workers, visit_roots, &job));
    return workers > 1 ? rgm_parallel_for(context, NULL, job.tasks, workers, settle_edges, &job)
                       : RGM_OK;
}

/* The share of the pairs in a node's oriented row that are joined, judged from its first few. */
static double row_density(const rgm_adjacency *oriented, uint64_t node, uint8_t *marks)
{
    enum {
        PROBES = 4
    };
    unsigned shift = oriented->arc_degrees ? RGM_LINK_BITS : 0;
    const uint32_t *row = rgm_row(oriented, node);
    uint64_t length = rgm_degree(oriented, node);
    uint64_t joined = 0;
    for (uint64_t i = 0; i < length; i++) {
        marks[row[i] >> shift] = 1;
    }
    for (uint64_t probe = 0; probe < PROBES; probe++) {
        uint64_t other = row[(2 * probe + 1) * length / (2 * PROBES)] >> shift;
        for (uint64_t i = 0; i < rgm_degree(oriented, other); i++) {
            joined += marks[rgm_row(oriented, other)[i] >> shift];
        }
    }
    for (uint64_t i = 0; i < length; i++) {
        marks[row[i] >> shift] = 0;
    }
    return fmin(1, 2 * (double)joined / PROBES / (double)length);
}

rgm_status rgm_tally_cost(rgm_context *context, const rgm_adjacency *oriented, uint32_t size,
                          double *nanoseconds)
{
    RGM_POOL(pool);
    uint8_t *marks = rgm_pool_zeroed(context, &pool, oriented->n, sizeof *marks);
    RGM_TRY(pool.status);
    *nanoseconds = 0;
    uint64_t spent = 0;
    for (uint64_t node = 0; node < oriented->n; node++) {
        double degree = oriented->whole_degrees[node];
        double length = (double)rgm_degree(oriented, node);
        *nanoseconds += 20 * degree + length * (2 * degree + length);
        if (size == 5) {
            *nanoseconds += degree * (40 + degree / 2 + length * length / 4);
        }
        if (size == 5 && length >= CROWDED_ROW) {
            double four_cliques = pow(length * row_density(oriented, node, marks), 3) / 6;
            *nanoseconds += four_cliques * (2 + length / 200);
        }
        RGM_TRY(rgm_spend(context, &spent, 1 + 4 * rgm_degree(oriented, node)));
    }
    return RGM_OK;
}

rgm_status rgm_tally_graph(rgm_context *context, const rgm_adjacency *oriented,
                           rgm_tally_request request, rgm_pool *pool, rgm_tallies *tallies)
{
    *tallies = (rgm_tallies){.request = request};
    RGM_TRY(rgm_number_edges(context, oriented, pool, &tallies->graph));
    if (request.size == 5 && tallies->graph.longest_row >= OVERFLOWING_DEGREE) {
        return RGM_FAIL(context, RGM_ERROR_OVERFLOW,
                        "a node of degree %" PRIu32 " is the centre of about %.4g stars of five "
                        "nodes; a count must be below 2^64",
                        tallies->graph.longest_row, pow(tallies->graph.longest_row, 4) / 24);
    }
    double cost;
    RGM_TRY(rgm_tally_cost(context, oriented, request.size, &cost));
    uint32_t tasks = (uint32_t)fmin(MAX_TASKS, 1 + cost / NANOSECONDS_PER_TASK);
    RGM_TRY(add_talliers(context, rgm_worker_count(context, tasks, cost), pool, tallies));
    RGM_PLAN(context, plan, RGM_CENSUS_STAGE, 10);
    rgm_plan_step(&plan, request.size == 5 ? 4 : 8);
    RGM_TRY(run_pass(context, (pass){tallies, tasks, {rgm_tally_cliques, rgm_tally_four_cycles}}));
    rgm_plan_step(&plan, request.size == 5 ? 5.5 : 2);
    if (request.size < 5) {
        return run_pass(context, (pass){tallies, tasks, {rgm_tally_beside}});
    }
    RGM_TRY(run_pass(
        context, (pass){tallies,
                        tasks,
                        {rgm_tally_beside, rgm_tally_five_cycles, rgm_tally_shared_neighbors}}));
    rgm_plan_step(&plan, 0.5);
    return request.by_node ? run_pass(context, (pass){tallies, tasks, {rgm_tally_far_edges}})
                           : RGM_OK;
}
