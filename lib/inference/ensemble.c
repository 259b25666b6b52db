#include "inference/ensemble.h"

#include "core/advice.h"
#include "core/pace.h"
#include "core/parallel.h"
#include "graph/adjacency.h"
#include "inference/refit.h"
#include "inference/starts.h"
#include "random/replicate.h"

#include <math.h>

enum {
    /* A null whose samples all run from one start also draws *checks*: samples from other starts,
     * which only show whether the chain mixed (see starts.h). With fewer samples than this, they
     * would add over a quarter to the work. */
    FEWEST_SAMPLES_CHECKED = 99,
    CELLS_PER_PUT = 512
};

/* What follows the measured values in a sample's record. If the null refits, what
 * rgm_correct_for_fit() needs follows this. */
typedef struct {
    double simple_edges;
    double check_seed; /* A random number. That of the first sample seeds the checks. */
    rgm_run_facts run;
} sample_facts;

#define FACT_COUNT (sizeof(sample_facts) / sizeof(double))

typedef struct {
    const rgm_null *null;
    const rgm_measure *measure;
    rgm_ensemble *ensemble;
    const rgm_starts *starts;
    rgm_key key;         /* The key for measuring the observed graph, and later for the checks. */
    rgm_runner *runners; /* One for each worker. */
    uint64_t checks;
} drawing;

void rgm_ensemble_clear(rgm_ensemble *ensemble)
{
    rgm_pool_clear(&ensemble->memory);
    *ensemble = (rgm_ensemble){0};
}

static sample_facts *facts_of(const drawing *state, double *record)
{
    return (sample_facts *)(record + state->measure->columns);
}

/* Fits the sample, and measures a graph from that fit. */
static rgm_status run_refit(rgm_context *worker, const drawing *state, const rgm_graph *sample,
                            double *values)
{
    size_t columns = state->measure->columns;
    RGM_OWNED(rgm_model) fitted = NULL;
    RGM_TRY(rgm_refit(worker, state->null, sample, &fitted));
    rgm_parameter_gaps(state->null, fitted, values + columns);
    if (!fitted) {
        memset(values, 0, columns * sizeof *values);
        return RGM_OK;
    }
    rgm_null own = {.nodes = state->null->nodes, .sampler = state->null->sampler, .model = fitted};
    RGM_OWNED(rgm_graph) graph = NULL;
    RGM_TRY(rgm_null_draw_once(worker, &own, NULL, &graph));
    return state->measure->run(worker, state->measure->shared, graph, values);
}

static rgm_status draw_and_measure(rgm_context *worker, const drawing *state, const rgm_graph *from,
                                   rgm_runner *runner, double *record)
{
    sample_facts *facts = facts_of(state, record);
    RGM_OWNED(rgm_graph) graph = NULL;
    RGM_TRY(rgm_null_draw(worker, state->null, from, runner, &facts->run, &graph));
    rgm_edge_counts counts;
    RGM_TRY(rgm_count_simple_edges(worker, graph, &counts));
    facts->simple_edges = (double)counts.edges;
    RGM_TRY(state->measure->run(worker, state->measure->shared, graph, record));
    facts->check_seed = state->checks ? rgm_random_unit(&worker->stream) : 0;
    return state->null->refits ? run_refit(worker, state, graph, (double *)(facts + 1)) : RGM_OK;
}

static rgm_status run_sample(rgm_context *worker, void *shared, uint64_t index, void *record)
{
    const drawing *state = shared;
    const rgm_graph *from = state->starts->graphs[rgm_start_of(state->starts, index)];
    return draw_and_measure(worker, state, from, &state->runners[worker->worker], record);
}

static rgm_status run_checks(rgm_context *worker, void *shared, uint64_t index)
{
    const drawing *state = shared;
    rgm_context_use_substream(worker, state->key, index);
    RGM_OWNED(rgm_graph) start = NULL;
    RGM_TRY(rgm_null_draw_once(worker, state->null, state->null->graph, &start));
    __attribute__((cleanup(rgm_runner_clear))) rgm_runner runner = {0};
    uint64_t first = 1 + state->null->samples + index * RGM_CHECKS_PER_START;
    for (uint64_t row = first; row < first + RGM_CHECKS_PER_START; row++) {
        RGM_TRY(draw_and_measure(worker, state, start, &runner,
                                 rgm_measured_row(&state->ensemble->measured, row)));
    }
    return RGM_OK;
}

static rgm_status run_observed(rgm_context *worker, void *shared, uint64_t index)
{
    const drawing *state = shared;
    rgm_context_use_substream(worker, state->key, index);
    return state->measure->run(worker, state->measure->shared, state->null->graph,
                               state->ensemble->measured.values);
}

static rgm_status measure_observed(rgm_context *context, drawing *state)
{
    if (state->null->graph && !state->measure->excess_counts) {
        state->key = rgm_key_draw(context);
        return rgm_parallel_for(context, "measuring the graph", 1, 1, run_observed, state);
    }
    for (size_t j = 0; j < state->measure->columns; j++) {
        state->ensemble->measured.values[j] = state->null->graph ? 0 : NAN;
    }
    return RGM_OK;
}

static uint32_t count_workers(const rgm_context *context, const drawing *state, uint64_t tasks,
                              uint64_t graphs)
{
    double nanoseconds = rgm_draw_nanoseconds(state->null) * (double)graphs;
    return state->measure->on_calling_thread
               ? 1
               : rgm_worker_count_within(context, tasks, nanoseconds, rgm_draw_bytes(state->null));
}

static rgm_status measure_samples(rgm_context *context, drawing *state)
{
    const rgm_measurements *measured = &state->ensemble->measured;
    uint64_t samples = measured->samples;
    rgm_replicates replicates = {.stage = "measuring random graphs",
                                 .count = samples,
                                 .record_size = measured->stride * sizeof(double),
                                 .workers = count_workers(context, state, samples, samples),
                                 .run = run_sample,
                                 .shared = state};
    RGM_POOL(pool);
    state->runners = rgm_pool_zeroed(context, &pool, replicates.workers, sizeof *state->runners);
    RGM_TRY(pool.status);
    rgm_status status = rgm_replicates_run(context, &replicates, rgm_measured_row(measured, 1));
    for (uint32_t i = 0; i < replicates.workers; i++) {
        rgm_runner_clear(&state->runners[i]);
    }
    return status;
}

/* The key comes from a sample, so that the context's stream is the same with checks as without. */
static rgm_status measure_checks(rgm_context *context, drawing *state)
{
    double check_seed =
        facts_of(state, rgm_measured_row(&state->ensemble->measured, 1))->check_seed;
    state->key = (rgm_key){.low = (uint64_t)(check_seed * 0x1p53)};
    return rgm_parallel_for(context, "checking other starts", RGM_CHECK_STARTS,
                            count_workers(context, state, RGM_CHECK_STARTS, state->checks),
                            run_checks, state);
}

/* For a null whose only graph is the observed one: every sample repeats its values. */
static rgm_status copy_observed(rgm_context *context, const drawing *state)
{
    const rgm_measurements *measured = &state->ensemble->measured;
    *facts_of(state, measured->values) =
        (sample_facts){.simple_edges = (double)state->null->counts.edges};
    uint64_t spent = 0;
    for (uint64_t row = 1; row <= measured->samples; row++) {
        RGM_TRY(rgm_spend(context, &spent, measured->stride));
        memcpy(rgm_measured_row(measured, row), measured->values,
               measured->stride * sizeof(double));
    }
    return RGM_OK;
}

static rgm_status measure_all(rgm_context *context, drawing *state, rgm_starts *starts)
{
    const rgm_null *null = state->null;
    if (null->is_single && !state->measure->is_callback) {
        RGM_TRY(measure_observed(context, state));
        return copy_observed(context, state);
    }
    /* The plan's weights, in units of the time to draw and measure one graph. */
    double workers = count_workers(context, state, null->samples, null->samples);
    double samples = (double)null->samples * (null->refits ? 2 : 1) / workers;
    double checks = (double)state->checks / fmin(workers, RGM_CHECK_STARTS);
    double runs = rgm_start_runs(null);
    double observed = null->graph && !state->measure->excess_counts;
    RGM_PLAN(context, plan, "measuring random graphs", observed + runs + samples + checks);
    rgm_plan_step(&plan, observed);
    RGM_TRY(measure_observed(context, state));
    rgm_plan_step(&plan, runs);
    RGM_TRY(rgm_make_starts(context, null, starts));
    rgm_plan_step(&plan, samples);
    RGM_TRY(measure_samples(context, state));
    rgm_plan_step(&plan, checks);
    return state->checks ? measure_checks(context, state) : RGM_OK;
}

static rgm_status average_facts(rgm_context *context, rgm_ensemble *ensemble)
{
    const rgm_measurements *measured = &ensemble->measured;
    union {
        sample_facts facts;
        double fields[FACT_COUNT];
    } mean = {.fields = {0}};
    for (size_t field = 0; field < FACT_COUNT; field++) {
        RGM_FOR_POLLED (context, sample, measured->samples) {
            mean.fields[field] += rgm_measured_row(measured, 1 + sample)[measured->columns + field];
        }
        mean.fields[field] /= (double)measured->samples;
    }
    ensemble->simple_edges = mean.facts.simple_edges;
    ensemble->runs = mean.facts.run;
    return RGM_OK;
}

static rgm_status judge_mixing(rgm_context *context, const drawing *state)
{
    rgm_ensemble *ensemble = state->ensemble;
    const rgm_sampler *sampler = state->null->sampler;
    RGM_TRY(average_facts(context, ensemble));
    ensemble->starts = state->starts->count + (state->checks ? RGM_CHECK_STARTS : 0U);
    ensemble->starts_agree = true;
    if (ensemble->starts > 1) {
        RGM_TRY(rgm_starts_agree(context, state->starts, &ensemble->measured, state->checks,
                                 ensemble->scores, &ensemble->starts_agree));
    }
    ensemble->mixed = ensemble->starts_agree &&
                      (!sampler->judge || sampler->judge(state->null, &ensemble->runs, NULL));
    for (size_t j = 0; !ensemble->mixed && j < ensemble->measured.columns; j++) {
        rgm_significance *score = &ensemble->scores[j];
        score->mean = score->sd = score->z = score->z_error = NAN;
    }
    return RGM_OK;
}

static size_t refitted_count(const rgm_null *null)
{
    return null->refits ? rgm_refitted_count(null->model) : 0;
}

static rgm_status make_table(rgm_context *context, const drawing *state, size_t columns)
{
    const rgm_null *null = state->null;
    rgm_ensemble *ensemble = state->ensemble;
    rgm_measurements *measured = &ensemble->measured;
    *measured = (rgm_measurements){null->samples, columns,
                                   columns + FACT_COUNT + (null->refits ? columns : 0) +
                                       refitted_count(null)};
    uint64_t rows = 1 + null->samples + state->checks;
    size_t row_bytes = measured->stride * sizeof(double);
    RGM_TRY(rgm_memory_require(context, (double)rows * (double)row_bytes,
                               "the table of all the samples"));
    measured->values = rgm_pool_array(context, &ensemble->memory, rows, row_bytes);
    ensemble->scores =
        rgm_pool_array(context, &ensemble->memory, columns, sizeof *ensemble->scores);
    double *scales = rgm_pool_zeroed(context, &ensemble->memory, columns, sizeof *scales);
    RGM_TRY(ensemble->memory.status);
    measured->scales = scales;
    if (state->measure->find_scales) {
        state->measure->find_scales(state->measure->shared, scales);
    }
    return RGM_OK;
}

/* Replaces the table of tokens by that of their values. */
static rgm_status expand_tokens(rgm_context *context, const drawing *state)
{
    const rgm_measure *measure = state->measure;
    const rgm_measurements tokens = state->ensemble->measured;
    size_t columns;
    RGM_TRY(measure->settle(context, measure->shared, &columns));
    RGM_TRY(make_table(context, state, columns));
    uint64_t spent = 0;
    for (uint64_t row = 0; row <= tokens.samples + state->checks; row++) {
        const double *from = rgm_measured_row(&tokens, row);
        double *to = rgm_measured_row(&state->ensemble->measured, row);
        measure->expand(measure->shared, from[0], to);
        memcpy(to + columns, from + 1, sizeof(sample_facts));
        if (state->null->refits && row > 0) {
            measure->expand(measure->shared, from[1 + FACT_COUNT], to + columns + FACT_COUNT);
            memcpy(to + 2 * columns + FACT_COUNT, from + 2 + FACT_COUNT,
                   refitted_count(state->null) * sizeof *from);
        }
        RGM_TRY(rgm_spend(context, &spent, 1 + columns));
    }
    return RGM_OK;
}

rgm_status rgm_ensemble_draw(rgm_context *context, const rgm_null *null, const rgm_measure *measure,
                             rgm_ensemble *ensemble)
{
    RGM_STARTS(starts);
    drawing state = {.null = null, .measure = measure, .ensemble = ensemble, .starts = &starts};
    if (null->one_start && !null->is_single && !measure->is_callback &&
        null->samples >= FEWEST_SAMPLES_CHECKED) {
        state.checks = (uint64_t)RGM_CHECK_STARTS * RGM_CHECKS_PER_START;
    }
    rgm_measurements *measured = &ensemble->measured;
    RGM_TRY(make_table(context, &state, measure->columns));
    rgm_engine engine = context->engine;
    context->engine = measure->settle ? NULL : engine;
    rgm_status status = measure_all(context, &state, &starts);
    context->engine = engine;
    RGM_TRY(status);
    if (measure->settle) {
        RGM_TRY(expand_tokens(context, &state));
    }
    RGM_TRY(rgm_correct_for_fit(context, measured, measured->columns + FACT_COUNT,
                                refitted_count(null)));
    /* Counts are compared in units of at least 1. In units of its own sd, a class that occurs once
     * in a single sample would be as extreme as anything can be, and a census with many rare
     * classes would lose its power. */
    RGM_TRY(rgm_score(context, measured, measure->excess_counts ? 1 : 0, ensemble->scores));
    return judge_mixing(context, &state);
}

void rgm_put_ensemble(const rgm_context *context, const rgm_null *null,
                      const rgm_ensemble *ensemble, rgm_result *result)
{
    rgm_put_null(context, null, result);
    if (null->sampler->judge) {
        null->sampler->judge(null, &ensemble->runs, result);
    }
    if (null->sampler->is_chain) {
        rgm_put_boolean(result, NULL, "mixed", ensemble->mixed);
        rgm_put_integer(result, NULL, "starts", ensemble->starts);
    }
    if (!ensemble->starts_agree) {
        char longer[RGM_REAL_TEXT_SIZE];
        rgm_format_real(longer, ceil(4 * (double)null->trials / (double)null->counts.edges));
        rgm_put_note(result,
                     "The chain did not mix: runs from different starts disagree. %s makes them "
                     "four times as long.",
                     RGM_OPTION(context, "trials-per-edge", longer));
    }
    if (null->sampler->is_chain && !ensemble->mixed && !null->approximate) {
        rgm_put_note(result, "Without mixing there is no mean, sd or z. The p-values are valid "
                             "still, but may have little power.");
    }
    if (null->model && (null->model->flags & (RGM_LOOPS | RGM_MULTI)) &&
        !rgm_null_has_density(null, ensemble->simple_edges)) {
        rgm_put_note(result,
                     "Without their loops and repeats the null's graphs have %.6g edges against "
                     "this graph's %" PRIu64 ", which alone can make a count look significant.",
                     ensemble->simple_edges, null->counts.edges);
    }
}

void rgm_put_scores(rgm_result *result, const char *table, const char *const *names,
                    const rgm_ensemble *ensemble)
{
    for (size_t j = 0; j < ensemble->measured.columns; j++) {
        rgm_put_text(result, table, "name", names[j]);
        rgm_put_real(result, table, "observed", ensemble->scores[j].observed);
        rgm_put_significance(result, table, &ensemble->scores[j]);
        rgm_put_integer(result, table, "samples", ensemble->scores[j].samples);
        rgm_put_error_rates(result, table, &ensemble->scores[j]);
    }
}

void rgm_put_distribution(rgm_result *result, const char *name, const rgm_ensemble *ensemble,
                          size_t column, double origin)
{
    const rgm_measurements *measured = &ensemble->measured;
    for (uint64_t done = 0; done < measured->samples; done += CELLS_PER_PUT) {
        double cells[CELLS_PER_PUT];
        size_t count = rgm_min(CELLS_PER_PUT, measured->samples - done);
        for (size_t i = 0; i < count; i++) {
            cells[i] = origin + rgm_measured_row(measured, 1 + done + i)[column];
        }
        rgm_put_cells(result, "distribution", name, RGM_TYPE_REAL, cells, count);
    }
}
