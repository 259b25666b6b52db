/* Shares the search among tasks, and estimates its cost. Every task takes roots of all degrees and
 * a share of each hub, so tasks take about equally long and progress is even in time. */
#include "core/pace.h"
#include "core/parallel.h"
#include "motif/methods.h"
#include "motif/search.h"

#include <math.h>

enum {
    MAX_TASKS = 1000,
    /* Each task that shares a hub stacks the hub's surroundings again. */
    NANOSECONDS_PER_TASK = 1000 * 1000,
    /* Below this the estimate from degrees will do, and probes would cost more than the census. */
    PROBE_FROM_NANOSECONDS = 20 * 1000 * 1000,
    PROBES = 256,
    /* A prime above MAX_TASKS. A hub's first shares are the dearest, so they go round the tasks. */
    SHARE_ROTATION = 7919
};

typedef struct {
    rgm_ranked graph;
    double *costs; /* Of each root, roughly, in nanoseconds. */
    double cost;
    uint32_t tasks;
    rgm_node first_hub;
    rgm_search **searches; /* One for each worker. */
} enumeration;

/* As though the root's surroundings were a tree that branches like its neighbours. */
static double root_cost(const rgm_ranked *graph, rgm_node root, uint32_t size)
{
    uint64_t reach = 0;
    for (uint64_t i = graph->offsets[root]; i < graph->middles[root]; i++) {
        rgm_node neighbor = rgm_dyad_node(graph->entries[i]);
        reach += graph->offsets[neighbor + 1] - graph->offsets[neighbor];
    }
    if (reach == 0) {
        return 0;
    }
    double degree = (double)(graph->middles[root] - graph->offsets[root]);
    double branching = (double)reach / degree - 1;
    double sets = degree;
    for (uint32_t member = 2; member < size - 2; member++) {
        sets *= degree / member + branching;
    }
    return sets * (40 + branching * (degree / size + branching));
}

static rgm_status prepare(rgm_context *context, const rgm_catalogue *catalogue,
                          const rgm_dyads *dyads, rgm_pool *pool, enumeration *job)
{
    *job = (enumeration){0};
    RGM_TRY(rgm_ranked_build(context, &dyads->rows, true, pool, &job->graph));
    job->costs = rgm_pool_array(context, pool, dyads->n, sizeof *job->costs);
    RGM_TRY(pool->status);
    uint64_t spent = 0;
    for (rgm_node root = 0; root < dyads->n; root++) {
        job->costs[root] = root_cost(&job->graph, root, catalogue->size);
        job->cost += job->costs[root];
        RGM_TRY(
            rgm_spend(context, &spent, 1 + job->graph.middles[root] - job->graph.offsets[root]));
    }
    return RGM_OK;
}

static rgm_status run_task(rgm_context *worker, void *shared, uint64_t index)
{
    const enumeration *job = shared;
    rgm_search *search = job->searches[worker->worker];
    uint32_t task = (uint32_t)index;
    for (rgm_node root = job->first_hub; root < job->graph.n; root++) {
        uint32_t share = (uint32_t)((index + (uint64_t)root * SHARE_ROTATION) % job->tasks);
        RGM_TRY(rgm_search_root(worker, search, root, share, job->tasks));
    }
    for (rgm_node root = task; root < job->first_hub; root += job->tasks) {
        RGM_TRY(rgm_search_root(worker, search, root, 0, 1));
    }
    return RGM_OK;
}

static rgm_status count(rgm_context *context, const rgm_catalogue *catalogue,
                        const rgm_dyads *dyads, rgm_wide *totals)
{
    RGM_POOL(pool);
    enumeration job;
    RGM_TRY(prepare(context, catalogue, dyads, &pool, &job));
    job.tasks = (uint32_t)fmin(MAX_TASKS, 1 + job.cost / NANOSECONDS_PER_TASK);
    while (job.first_hub < dyads->n && job.costs[job.first_hub] <= job.cost / job.tasks) {
        job.first_hub++;
    }
    uint32_t workers =
        rgm_worker_count_within(context, job.tasks, job.cost,
                                (double)((2 * job.graph.n + job.graph.pairs) * sizeof(uint64_t)));
    job.searches = rgm_pool_array(context, &pool, workers, sizeof *job.searches);
    for (uint32_t worker = 0; worker < workers && pool.status == RGM_OK; worker++) {
        job.searches[worker] = rgm_search_new(context, &pool, catalogue, &job.graph);
    }
    RGM_TRY(pool.status);
    RGM_TRY(rgm_parallel_for(context, RGM_CENSUS_STAGE, job.tasks, workers, run_task, &job));
    for (uint32_t worker = 0; worker < workers; worker++) {
        rgm_search_add_totals(job.searches[worker], totals);
    }
    return RGM_OK;
}

/* Probes roots in proportion to their rough costs, on a stream of its own. */
static rgm_status cost(rgm_context *context, const rgm_catalogue *catalogue, const rgm_dyads *dyads,
                       double *nanoseconds)
{
    RGM_POOL(pool);
    enumeration job;
    RGM_TRY(prepare(context, catalogue, dyads, &pool, &job));
    *nanoseconds = 1U << catalogue->bits; /* To clear and read the tallies. */
    if (job.cost < PROBE_FROM_NANOSECONDS) {
        *nanoseconds += job.cost;
        return RGM_OK;
    }
    rgm_search *search = rgm_search_new(context, &pool, catalogue, &job.graph);
    RGM_TRY(pool.status);
    rgm_stream stream;
    rgm_stream_open(&stream, context, (rgm_key){0}, 0);
    double spacing = job.cost / PROBES;
    double due = -spacing / 2;
    for (rgm_node root = 0; root < dyads->n; root++) {
        due += job.costs[root];
        while (due > 0) {
            double probed;
            RGM_TRY(rgm_search_probe(context, search, root, &stream, &probed));
            *nanoseconds += probed * spacing / job.costs[root];
            due -= spacing;
            RGM_TRY(rgm_poll(context));
        }
    }
    return RGM_OK;
}

const rgm_census_method rgm_enumeration_method = {count, cost};
