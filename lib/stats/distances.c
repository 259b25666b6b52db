/* Exact distances search from every node. An estimate draws its sources independently, each as the
 * first node of a uniform pair within a component, so that the mean of their own mean distances is
 * unbiased. Along arcs sources reach unequal numbers of nodes, so the estimate is a ratio of sums.
 */
#include "stats/distances.h"

#include "core/pace.h"
#include "core/parallel.h"
#include "numeric/sort.h"
#include "stats/breadth_first.h"
#include "stats/relaxation.h"
#include "stats/remote.h"

#include <math.h>
#include <string.h>

enum {
    MOST_DEFAULT_SOURCES = 1024,
    /* If random sources reach one node at this many different levels (the layout's `spread`),
     * searching from each alone is faster than from all at once. */
    SEPARATE_FROM_SPREAD = 32,
    TRIAL_SOURCES = 16
};

/* By default, distances are exact if that takes at most this many nanoseconds on one thread, and an
 * estimate takes as many sources as fit in that time. The time comes from a model of the cost,
 * since a clock would make results depend on the machine. */
static const double patience = 5e9;

typedef struct {
    rgm_search_layout layout;
    uint64_t count;
    uint64_t batch_size;
    rgm_node *sources;  /* In increasing order, or NULL for every node. */
    rgm_reach *reaches; /* What each source reaches. NULL unless estimating. */
    bool counts_pairs;  /* Whether to count the pairs at each distance. */
    rgm_searcher *searchers;
    rgm_relaxer *relaxers;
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
        bool relax = !job->reaches && job->layout.thin[component];
        while (to < count && sources[to] < start[1] &&
               (!relax || sources[to] - sources[from] == to - from)) {
            to++;
        }
        rgm_searcher *searcher = &job->searchers[worker->worker];
        if (relax) {
            RGM_TRY(rgm_relax_distances(worker, &job->relaxers[worker->worker], start[0], start[1],
                                        sources[from], to - from, &searcher->totals));
            continue;
        }
        /* The worker's own array keeps two threads off one cache line. */
        rgm_reach reaches[RGM_SOURCES_PER_WORD];
        if (job->reaches) {
            memset(reaches, 0, sizeof reaches);
        }
        RGM_TRY(rgm_search_from(worker, searcher, start[0], start[1], sources + from, to - from,
                                job->reaches ? reaches : NULL));
        if (job->reaches) {
            memcpy(job->reaches + first + from, reaches, (to - from) * sizeof *reaches);
        }
    }
    return RGM_OK;
}

/* About what a searcher takes, and a relaxer beside it. */
static const double BYTES_PER_NODE = 256;

/* Searches from all the job's sources. If pairs are counted by distance, the first searcher gets
 * the totals. */
static rgm_status search_all(rgm_context *context, survey *job, double nanoseconds, rgm_pool *pool,
                             rgm_distance_totals *totals)
{
    uint64_t batches = rgm_divide_up(job->count, job->batch_size);
    uint32_t workers = rgm_worker_count_within(context, batches, nanoseconds,
                                               BYTES_PER_NODE * (double)job->layout.largest);
    job->searchers = rgm_pool_array(context, pool, workers, sizeof *job->searchers);
    job->relaxers = rgm_pool_array(context, pool, workers, sizeof *job->relaxers);
    RGM_TRY(pool->status);
    for (uint32_t worker = 0; worker < workers; worker++) {
        RGM_TRY(rgm_searcher_open(context, &job->layout, job->batch_size, pool,
                                  &job->searchers[worker]));
        if (job->counts_pairs) {
            job->searchers[worker].pairs_at =
                rgm_pool_zeroed(context, pool, job->layout.largest + 1, sizeof(uint64_t));
            RGM_TRY(pool->status);
        }
        if (!job->reaches && job->layout.largest_thin > 0) {
            RGM_TRY(rgm_relaxer_open(context, &job->layout, pool, &job->relaxers[worker]));
        }
    }
    RGM_TRY(rgm_parallel_for(context, "measuring distances", batches, workers, search_batch, job));
    for (uint32_t worker = 0; worker < workers; worker++) {
        const rgm_searcher *searcher = &job->searchers[worker];
        totals->sum += searcher->totals.sum;
        totals->pairs += searcher->totals.pairs;
        totals->longest = rgm_max(totals->longest, searcher->totals.longest);
        RGM_FOR_POLLED (context, i,
                        worker > 0 && job->counts_pairs ? searcher->totals.longest + 1 : 0) {
            job->searchers->pairs_at[i] += searcher->pairs_at[i];
        }
    }
    return RGM_OK;
}

static rgm_status draw_sources(rgm_context *context, survey *job, rgm_pool *pool)
{
    job->sources = rgm_pool_array(context, pool, job->count, sizeof *job->sources);
    uint64_t *pairs = rgm_pool_array(context, pool, job->count, sizeof *pairs);
    uint64_t *spare = rgm_pool_array(context, pool, job->count, sizeof *spare);
    RGM_TRY(pool->status);
    rgm_stream stream;
    rgm_stream_open(&stream, context, rgm_key_draw(context), 0);
    RGM_FOR_POLLED (context, i, job->count) {
        pairs[i] = rgm_random_below(&stream, job->layout.pairs);
    }
    RGM_TRY(rgm_sort_integers(context, pairs, spare, job->count));
    uint64_t before = 0;
    for (uint64_t i = 0, component = 0; i < job->count; component++) {
        const rgm_node *start = job->layout.starts + component;
        uint64_t others = start[1] - start[0] - 1;
        for (; i < job->count && pairs[i] - before < others * (others + 1); i++) {
            if (i % RGM_STEPS_PER_POLL == 0) {
                RGM_TRY(rgm_poll(context));
            }
            job->sources[i] = start[0] + (rgm_node)((pairs[i] - before) / others);
        }
        before += others * (others + 1);
    }
    return RGM_OK;
}

/* Along arcs, sources are drawn only from the nodes that an arc leaves, which may be few. Each such
 * node is as likely as any other, and *population is their number. */
static rgm_status draw_sources_of_arcs(rgm_context *context, survey *job, rgm_pool *pool,
                                       uint64_t *population)
{
    const rgm_adjacency *rows = &job->layout.rows;
    rgm_node *senders = rgm_pool_array(context, pool, rows->n, sizeof *senders);
    uint64_t *drawn = rgm_pool_array(context, pool, job->count, 2 * sizeof *drawn);
    job->sources = rgm_pool_array(context, pool, job->count, sizeof *job->sources);
    RGM_TRY(pool->status);
    *population = 0;
    RGM_FOR_POLLED (context, node, rows->n) {
        senders[*population] = (rgm_node)node;
        *population += rgm_degree(rows, node) > 0;
    }
    rgm_stream stream;
    rgm_stream_open(&stream, context, rgm_key_draw(context), 0);
    RGM_FOR_POLLED (context, i, job->count) {
        drawn[i] = rgm_random_below(&stream, *population);
    }
    RGM_TRY(rgm_sort_integers(context, drawn, drawn + job->count, job->count));
    RGM_FOR_POLLED (context, i, job->count) {
        job->sources[i] = senders[drawn[i]];
    }
    return RGM_OK;
}

static double mean_from_source(const survey *job, uint64_t index)
{
    return (double)job->reaches[index].sum / (double)job->reaches[index].nodes;
}

static rgm_status search_from(rgm_context *context, const survey *job, rgm_searcher *searcher,
                              rgm_node source, rgm_reach *reach)
{
    const rgm_node *start = job->layout.starts + component_of(&job->layout, source);
    return rgm_search_from(context, searcher, start[0], start[1], &source, 1, reach);
}

/* The node farthest from the most remote source is usually an end of a longest path. The second
 * search runs against the arcs, to find that path's start. */
static rgm_status search_there_and_back(rgm_context *context, const survey *job, uint64_t *diameter)
{
    uint64_t remote = 0;
    RGM_FOR_POLLED (context, i, job->count) {
        remote = mean_from_source(job, i) > mean_from_source(job, remote) ? i : remote;
    }
    rgm_searcher *searcher = job->searchers;
    RGM_TRY(search_from(context, job, searcher, job->sources[remote], NULL));
    searcher->rows = &job->layout.in_rows;
    RGM_TRY(search_from(context, job, searcher, searcher->farthest, NULL));
    *diameter = rgm_max(*diameter, searcher->totals.longest);
    return RGM_OK;
}

static rgm_status average_sources(rgm_context *context, const survey *job,
                                  rgm_distance_figures *figures)
{
    double count = (double)job->count;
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
    return RGM_OK;
}

/* The ratio estimator, with its error by the delta method. */
static rgm_status pool_sources(rgm_context *context, const survey *job,
                               const rgm_distance_totals *totals, uint64_t population,
                               rgm_distance_figures *figures)
{
    double count = (double)job->count;
    double squares = 0;
    figures->mean = (double)totals->sum / (double)totals->pairs;
    RGM_FOR_POLLED (context, i, job->count) {
        double off = (double)job->reaches[i].sum - figures->mean * (double)job->reaches[i].nodes;
        squares += off * off;
    }
    figures->error = sqrt(squares * count / (count - 1)) / (double)totals->pairs;
    figures->pairs = (uint64_t)((rgm_wide)totals->pairs * population / job->count);
    return RGM_OK;
}

static rgm_status estimate(rgm_context *context, survey *job, rgm_pool *pool,
                           rgm_distance_figures *figures)
{
    bool along_arcs = job->layout.along_arcs;
    uint64_t population = 0;
    job->count = figures->sources;
    job->batch_size = job->layout.spread < SEPARATE_FROM_SPREAD ? RGM_SOURCES_PER_WORD : 1;
    job->reaches = rgm_pool_array(context, pool, job->count, sizeof *job->reaches);
    RGM_TRY(along_arcs ? draw_sources_of_arcs(context, job, pool, &population)
                       : draw_sources(context, job, pool));
    rgm_distance_totals totals = job->layout.left_out;
    double cost = (double)job->count / RGM_SOURCES_PER_WORD * job->layout.sample_cost;
    RGM_TRY(search_all(context, job, cost, pool, &totals));
    RGM_TRY(along_arcs ? pool_sources(context, job, &totals, population, figures)
                       : average_sources(context, job, figures));
    figures->diameter = totals.longest;
    return search_there_and_back(context, job, &figures->diameter);
}

/* The layout estimates its costs from the depth of the graph with direction ignored. Paths along
 * arcs may be far longer, so this corrects the costs by a few searches from fixed nodes. */
static rgm_status mend_costs_for_arcs(rgm_context *context, survey *job)
{
    rgm_search_layout *layout = &job->layout;
    double n = (double)layout->rows.n;
    double level_cost = (double)layout->rows.offsets[layout->rows.n] + RGM_STEPS_PER_NODE * n;
    if (n * level_cost <= patience) {
        return RGM_OK;
    }
    RGM_POOL(pool);
    rgm_searcher searcher;
    RGM_TRY(rgm_searcher_open(context, layout, 1, &pool, &searcher));
    double levels = 0;
    for (uint64_t i = 0; i < TRIAL_SOURCES; i++) {
        rgm_reach reach;
        rgm_node source = (rgm_node)rgm_share_start(layout->rows.n, i, TRIAL_SOURCES);
        RGM_TRY(search_from(context, job, &searcher, source, &reach));
        levels += (double)reach.sum / n / TRIAL_SOURCES;
    }
    layout->spread = rgm_max(layout->spread, (uint64_t)levels);
    layout->exact_cost =
        fmax(layout->exact_cost, n * level_cost * fmin(levels / RGM_SOURCES_PER_BATCH, 1));
    layout->sample_cost =
        fmax(layout->sample_cost, level_cost * fmin(levels, RGM_SOURCES_PER_WORD));
    return RGM_OK;
}

/* Returns the number of random sources, or 0 to search from every node. */
static uint64_t choose_sources(const rgm_search_layout *layout, const rgm_stats_options *options)
{
    uint64_t sources = options->sources;
    if (sources == 0 && !(options->flags & RGM_STATS_EXACT) && layout->exact_cost > patience) {
        uint64_t batches = (uint64_t)(patience / layout->sample_cost);
        sources = rgm_min(rgm_max(batches, 1) * RGM_SOURCES_PER_WORD, MOST_DEFAULT_SOURCES);
    }
    return sources < layout->rows.n ? sources : 0;
}

uint64_t rgm_sources_for_many_graphs(uint64_t n, uint64_t edges)
{
    /* A search of a random graph takes about 6 nanoseconds a step, whatever its width. So exact
     * distances, and the sources beyond the first word, each get 10 to 20 milliseconds. */
    double nodes = (double)rgm_min(n, 2 * edges);
    double steps = 2 * (double)edges + RGM_STEPS_PER_NODE * nodes;
    if (nodes * steps <= 0x1p31) {
        return 0;
    }
    uint64_t words = (uint64_t)fmax(0x1p21 / steps, 1);
    return rgm_min(words * RGM_SOURCES_PER_WORD, MOST_DEFAULT_SOURCES);
}

static rgm_status search_from_every_node(rgm_context *context, survey *job, rgm_pool *pool,
                                         rgm_distance_totals *totals)
{
    job->count = job->layout.rows.n;
    job->batch_size = RGM_SOURCES_PER_BATCH;
    *totals = job->layout.left_out;
    return search_all(context, job, job->layout.exact_cost, pool, totals);
}

rgm_status rgm_measure_distances(rgm_context *context, const rgm_graph *graph,
                                 const rgm_stats_options *options, rgm_distance_figures *figures)
{
    RGM_REQUIRE(context, graph);
    RGM_POOL(pool);
    survey job = {0};
    bool along_arcs = options->flags & RGM_STATS_ALONG_ARCS && graph->directed;
    RGM_TRY(rgm_lay_out_components(context, graph, along_arcs ? RGM_FOR_ARCS : RGM_FOR_TOTALS,
                                   &pool, &job.layout));
    if (along_arcs && options->sources == 0 && !(options->flags & RGM_STATS_EXACT)) {
        RGM_TRY(mend_costs_for_arcs(context, &job));
    }
    *figures = (rgm_distance_figures){.pairs = job.layout.pairs + job.layout.pairs_left_out,
                                      .sources = choose_sources(&job.layout, options)};
    if (figures->sources > 0) {
        return estimate(context, &job, &pool, figures);
    }
    rgm_distance_totals totals;
    RGM_TRY(search_from_every_node(context, &job, &pool, &totals));
    figures->pairs = along_arcs ? totals.pairs : figures->pairs;
    figures->mean = figures->pairs > 0 ? (double)totals.sum / (double)figures->pairs : NAN;
    figures->diameter = totals.longest;
    return RGM_OK;
}

rgm_status rgm_distance_counts(rgm_context *context, const rgm_graph *graph, uint32_t direction,
                               rgm_pool *pool, uint64_t **counts, uint64_t *longest)
{
    RGM_POOL(scratch);
    survey job = {.counts_pairs = true};
    rgm_layout_use use =
        direction != RGM_ALL && graph->directed ? RGM_FOR_ARCS : RGM_FOR_EVERY_PAIR;
    RGM_TRY(rgm_lay_out_components(context, graph, use, &scratch, &job.layout));
    rgm_distance_totals totals;
    RGM_TRY(search_from_every_node(context, &job, &scratch, &totals));
    *longest = totals.longest;
    *counts = rgm_pool_copy(context, pool, job.searchers->pairs_at, *longest + 1, sizeof **counts);
    return pool->status;
}

rgm_status rgm_diameter(rgm_context *context, const rgm_graph *graph, uint64_t *diameter)
{
    RGM_OUTPUT(context, diameter);
    RGM_REQUIRE(context, graph);
    RGM_POOL(pool);
    survey job = {.batch_size = RGM_SOURCES_PER_BATCH};
    RGM_TRY(rgm_lay_out_components(context, graph, RGM_FOR_TOTALS, &pool, &job.layout));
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
