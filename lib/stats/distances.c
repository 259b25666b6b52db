/* Exact distances search from every node. An estimate draws its sources independently, each as the
 * first node of a uniform joined pair, so that the mean of their own mean distances is unbiased. */
#include "stats/distances.h"

#include "core/arguments.h"
#include "core/pace.h"
#include "core/parallel.h"
#include "numeric/sort.h"
#include "stats/breadth_first.h"
#include "stats/relaxation.h"
#include "stats/remote.h"

#include <math.h>

enum {
    MOST_DEFAULT_SOURCES = 1024,
    /* From this spread on, scattered sources share too few steps to gain from one search. */
    SEPARATE_FROM_SPREAD = 32
};

/* The default's limit on either method, in nanoseconds on one thread by a model of the cost. A
 * clock would make results depend on the machine. */
static const double patience = 5e9;

typedef struct {
    double mean;
    double error;
    uint64_t diameter;
    uint64_t pairs;   /* Ordered. */
    uint64_t sources; /* 0 if the figures are exact. */
} distance_figures;

typedef struct {
    rgm_search_layout layout;
    uint64_t count;
    uint64_t batch_size;
    rgm_node *sources; /* In increasing order, or NULL for every node. */
    uint64_t *sums;    /* For each of them, in an estimate. */
    rgm_searcher *searchers;
    rgm_sweeper *sweepers;
} survey;

static uint64_t component_of(const rgm_search_layout *layout, rgm_node node)
{
    uint64_t low = 0;
    for (uint64_t high = layout->components; high - low > 1;) {
        uint64_t middle = low + (high - low) / 2;
        *(layout->starts[middle] <= node ? &low : &high) = middle;
    }
    return low;
}

static uint64_t component_size(const rgm_search_layout *layout, rgm_node node)
{
    const rgm_node *start = layout->starts + component_of(layout, node);
    return start[1] - start[0];
}

static rgm_status search_batch(rgm_context *worker, void *shared, uint64_t batch)
{
    const survey *job = shared;
    uint64_t first = batch * job->batch_size;
    size_t count = rgm_min(job->batch_size, job->count - first);
    rgm_node sources[RGM_SOURCES_PER_BATCH];
    for (size_t i = 0; i < count; i++) {
        sources[i] = job->sources ? job->sources[first + i] : (rgm_node)(first + i);
    }
    for (size_t from = 0, to = 0; from < count; from = to) {
        uint64_t component = component_of(&job->layout, sources[from]);
        const rgm_node *start = job->layout.starts + component;
        bool sweep = !job->sums && job->layout.thin[component];
        while (to < count && sources[to] < start[1] &&
               (!sweep || sources[to] - sources[from] == to - from)) {
            to++;
        }
        rgm_searcher *searcher = &job->searchers[worker->worker];
        if (sweep) {
            RGM_TRY(rgm_sweep_distances(worker, &job->sweepers[worker->worker], start[0], start[1],
                                        sources[from], to - from, &searcher->totals));
            continue;
        }
        /* Sums of the worker's own keep two threads off one cache line. */
        uint64_t sums[RGM_SOURCES_PER_WORD] = {0};
        RGM_TRY(rgm_search(worker, searcher, start[0], start[1], sources + from, to - from,
                           job->sums ? sums : NULL));
        if (job->sums) {
            for (size_t i = from; i < to; i++) {
                job->sums[first + i] = sums[i - from];
            }
        }
    }
    return RGM_OK;
}

static rgm_status search_all(rgm_context *context, survey *job, double nanoseconds, rgm_pool *pool,
                             rgm_distance_totals *totals)
{
    uint64_t batches = rgm_divide_up(job->count, job->batch_size);
    uint32_t workers = rgm_worker_count(context, batches, nanoseconds);
    job->searchers = rgm_pool_array(context, pool, workers, sizeof *job->searchers);
    job->sweepers = rgm_pool_array(context, pool, workers, sizeof *job->sweepers);
    RGM_TRY(pool->status);
    for (uint32_t worker = 0; worker < workers; worker++) {
        RGM_TRY(rgm_searcher_open(context, &job->layout, job->batch_size, pool,
                                  &job->searchers[worker]));
        if (!job->sums && job->layout.largest_thin > 0) {
            RGM_TRY(rgm_sweeper_open(context, &job->layout, pool, &job->sweepers[worker]));
        }
    }
    RGM_TRY(rgm_parallel_for(context, "measuring distances", batches, workers, search_batch, job));
    for (uint32_t worker = 0; worker < workers; worker++) {
        totals->sum += job->searchers[worker].totals.sum;
        totals->longest = rgm_max(totals->longest, job->searchers[worker].totals.longest);
    }
    return RGM_OK;
}

static rgm_status draw_sources(rgm_context *context, survey *job, rgm_pool *pool)
{
    job->sources = rgm_pool_array(context, pool, job->count, sizeof *job->sources);
    job->sums = rgm_pool_array(context, pool, job->count, sizeof *job->sums);
    uint64_t *pairs = rgm_pool_array(context, pool, job->count, sizeof *pairs);
    RGM_TRY(pool->status);
    rgm_stream stream;
    rgm_stream_open(&stream, context, rgm_key_draw(context), 0);
    RGM_FOR_POLLED (context, i, job->count) {
        pairs[i] = rgm_random_below(&stream, job->layout.pairs);
    }
    RGM_TRY(rgm_sort_integers(context, pairs, job->sums, job->count));
    uint64_t before = 0;
    for (uint64_t i = 0, component = 0; i < job->count; component++) {
        const rgm_node *start = job->layout.starts + component;
        uint64_t others = start[1] - start[0] - 1;
        for (; i < job->count && pairs[i] - before < others * (others + 1); i++) {
            RGM_TRY(i % RGM_STEPS_PER_POLL ? RGM_OK : rgm_poll(context));
            job->sources[i] = start[0] + (rgm_node)((pairs[i] - before) / others);
        }
        before += others * (others + 1);
    }
    return RGM_OK;
}

static double mean_from_source(const survey *job, uint64_t index)
{
    return (double)job->sums[index] /
           (double)(component_size(&job->layout, job->sources[index]) - 1);
}

/* The node farthest from the most remote source is usually an end of a longest path. */
static rgm_status sweep_twice(rgm_context *context, const survey *job, uint64_t *diameter)
{
    uint64_t remote = 0;
    RGM_FOR_POLLED (context, i, job->count) {
        remote = mean_from_source(job, i) > mean_from_source(job, remote) ? i : remote;
    }
    rgm_node source = job->sources[remote];
    const rgm_node *start = job->layout.starts + component_of(&job->layout, source);
    for (int sweep = 0; sweep < 2; sweep++) {
        RGM_TRY(rgm_search(context, job->searchers, start[0], start[1], &source, 1, NULL));
        source = job->searchers->farthest;
    }
    *diameter = rgm_max(*diameter, job->searchers->totals.longest);
    return RGM_OK;
}

static rgm_status estimate(rgm_context *context, survey *job, rgm_pool *pool,
                           distance_figures *figures)
{
    double count = (double)figures->sources;
    job->count = figures->sources;
    job->batch_size = job->layout.spread < SEPARATE_FROM_SPREAD ? RGM_SOURCES_PER_WORD : 1;
    RGM_TRY(draw_sources(context, job, pool));
    rgm_distance_totals totals = job->layout.left_out;
    double cost = count / RGM_SOURCES_PER_WORD * job->layout.sample_cost;
    RGM_TRY(search_all(context, job, cost, pool, &totals));
    double mean = 0;
    double squares = 0;
    RGM_FOR_POLLED (context, i, job->count) {
        double step = mean_from_source(job, i) - mean;
        mean += step / (double)(i + 1);
        squares += step * step * (double)i / (double)(i + 1);
    }
    double share = (double)job->layout.pairs / (double)figures->pairs;
    figures->mean = share * mean + (double)job->layout.left_out.sum / (double)figures->pairs;
    figures->error = share * sqrt(squares / (count - 1) / count);
    figures->diameter = totals.longest;
    return sweep_twice(context, job, &figures->diameter);
}

/* 0 to search from every node. */
static uint64_t choose_sources(const rgm_search_layout *layout, const rgm_stats_options *options)
{
    uint64_t sources = options->sources;
    if (sources == 0 && !(options->flags & RGM_STATS_EXACT) && layout->exact_cost > patience) {
        uint64_t batches = (uint64_t)(patience / layout->sample_cost);
        sources = rgm_min(rgm_max(batches, 1) * RGM_SOURCES_PER_WORD, MOST_DEFAULT_SOURCES);
    }
    return sources < layout->rows.n ? sources : 0;
}

static rgm_status measure(rgm_context *context, const rgm_graph *graph,
                          const rgm_stats_options *options, distance_figures *figures)
{
    RGM_REQUIRE(context, graph);
    RGM_POOL(pool);
    survey job = {0};
    RGM_TRY(rgm_lay_out_components(context, graph, &pool, &job.layout));
    *figures = (distance_figures){.pairs = job.layout.pairs + job.layout.pairs_left_out,
                                  .sources = choose_sources(&job.layout, options)};
    if (figures->sources > 0) {
        return estimate(context, &job, &pool, figures);
    }
    job.count = job.layout.rows.n;
    job.batch_size = RGM_SOURCES_PER_BATCH;
    rgm_distance_totals totals = job.layout.left_out;
    RGM_TRY(search_all(context, &job, job.layout.exact_cost, &pool, &totals));
    figures->mean = figures->pairs > 0 ? (double)totals.sum / (double)figures->pairs : NAN;
    figures->diameter = totals.longest;
    return RGM_OK;
}

rgm_status rgm_read_stats_options(rgm_context *context, const rgm_stats_options *given,
                                  rgm_stats_options *options)
{
    RGM_TRY(rgm_read_options(context, given, options, sizeof *options));
    RGM_TRY(rgm_check_bits(context, "flags", options->flags,
                           RGM_STATS_EXACT | RGM_STATS_NO_DEGREE_TABLE));
    if (options->sources == 1) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "sources is 1; it must be at least 2, or 0 for the default");
    }
    if (options->sources > 0 && options->flags & RGM_STATS_EXACT) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "sources is %" PRIu64 "; it must be 0 for exact distances",
                        options->sources);
    }
    return RGM_OK;
}

rgm_status rgm_put_distances(rgm_context *context, const rgm_graph *graph,
                             const rgm_stats_options *options, rgm_result *result)
{
    distance_figures figures;
    RGM_TRY(measure(context, graph, options, &figures));
    rgm_put_real(result, NULL, "mean_distance", figures.mean);
    rgm_put_integer(result, NULL, "diameter", figures.diameter);
    rgm_put_integer(result, NULL, "joined_pairs", figures.pairs / 2);
    rgm_put_boolean(result, NULL, "distances_estimated", figures.sources > 0);
    rgm_put_real(result, NULL, "mean_distance_error", figures.error);
    rgm_put_integer(result, NULL, "distance_sources", figures.sources);
    uint64_t all_pairs = rgm_pair_count(graph->n, 0);
    if (figures.pairs / 2 < all_pairs) {
        rgm_put_note(result,
                     "The graph is not connected, so distances are over joined pairs: %" PRIu64
                     " of %" PRIu64 ".",
                     figures.pairs / 2, all_pairs);
    }
    if (figures.sources > 0) {
        rgm_put_note(result,
                     "The mean distance is an estimate from %" PRIu64 " random sources, with "
                     "standard error %.2g, and the diameter is a lower bound.",
                     figures.sources, figures.error);
    }
    return RGM_OK;
}

rgm_status rgm_distances(rgm_context *context, const rgm_graph *graph,
                         const rgm_stats_options *options, rgm_result **result)
{
    RGM_OUTPUT(context, result);
    rgm_stats_options chosen;
    RGM_TRY(rgm_read_stats_options(context, options, &chosen));
    RGM_OWNED(rgm_result) built = rgm_result_new(context);
    RGM_TRY(rgm_put_distances(context, graph, &chosen, built));
    return rgm_result_finish(&built, result);
}

rgm_status rgm_mean_distance(rgm_context *context, const rgm_graph *graph, double *mean)
{
    RGM_OUTPUT(context, mean);
    const rgm_stats_options exact = {.flags = RGM_STATS_EXACT};
    distance_figures figures;
    RGM_TRY(measure(context, graph, &exact, &figures));
    *mean = figures.mean;
    return RGM_OK;
}

rgm_status rgm_diameter(rgm_context *context, const rgm_graph *graph, uint64_t *diameter)
{
    RGM_OUTPUT(context, diameter);
    RGM_REQUIRE(context, graph);
    RGM_POOL(pool);
    survey job = {.batch_size = RGM_SOURCES_PER_BATCH};
    RGM_TRY(rgm_lay_out_components(context, graph, &pool, &job.layout));
    rgm_remote_nodes remote;
    RGM_TRY(rgm_find_remote_nodes(context, &job.layout, &pool, &remote));
    rgm_distance_totals totals = {.longest = remote.longest};
    if (remote.count > 0) {
        job.sources = remote.nodes;
        job.count = remote.count;
        double share = (double)remote.count / (double)job.layout.rows.n;
        RGM_TRY(search_all(context, &job, share * job.layout.exact_cost, &pool, &totals));
    }
    *diameter = totals.longest;
    return RGM_OK;
}
