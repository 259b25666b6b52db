/* A null that rewires follows Besag and Clifford (Biometrika, 1989): one run of a reversible chain
 * leads from the observed graph to a hub, and each sample is a run of the same length from the hub.
 * Under the null the observed graph is then exchangeable with the samples, even if the chain has
 * not mixed, and the samples need nothing from each other. */
#include "inference/ensemble.h"

#include "core/pace.h"
#include "core/parallel.h"
#include "graph/adjacency.h"
#include "model/kernels/fixed_degrees.h"
#include "random/replicate.h"

#include <math.h>
#include <rgm/rewire.h>

enum {
    /* A low guess at drawing and measuring a graph, which only has to tell when threads pay. */
    NANOSECONDS_PER_GRAPH = 2000,
    NANOSECONDS_PER_EDGE = 50,
    CELLS_PER_PUT = 512
};

/* What follows the measured values in a sample's record. */
typedef struct {
    double simple_edges;
    double unmixed; /* 1 if a model's own chain said so. */
    rgm_mixing mixing;
} sample_facts;

#define FACT_COUNT (sizeof(sample_facts) / sizeof(double))

typedef struct {
    const rgm_null *null;
    const rgm_measure *measure;
    rgm_ensemble *ensemble;
    rgm_key observed_key;
    rgm_walker **walkers; /* One for each worker, made on first use. */
} drawing;

void rgm_ensemble_clear(rgm_ensemble *ensemble)
{
    rgm_chain_free(ensemble->chain);
    rgm_pool_clear(&ensemble->memory);
    *ensemble = (rgm_ensemble){0};
}

static rgm_status walk_to_hub(rgm_context *context, const rgm_null *null, rgm_ensemble *ensemble)
{
    RGM_OWNED(rgm_chain) from_observed = NULL;
    RGM_TRY(rgm_chain_new(context, null->graph, null->chain_flags, &from_observed));
    ensemble->trials = null->trials;
    if (ensemble->trials == 0) {
        RGM_TRY(rgm_chain_default_trials(context, from_observed, &ensemble->trials));
    }
    RGM_OWNED(rgm_walker) walker = NULL;
    RGM_OWNED(rgm_graph) hub = NULL;
    RGM_TRY(rgm_walker_new(context, from_observed, &walker));
    RGM_TRY(rgm_walker_sample(context, walker, ensemble->trials, NULL, &hub));
    return rgm_chain_new(context, hub, null->chain_flags, &ensemble->chain);
}

static rgm_status draw_graph(rgm_context *worker, const drawing *state, sample_facts *facts,
                             rgm_graph **graph)
{
    if (state->null->rewires) {
        rgm_walker **walker = &state->walkers[worker->worker];
        if (!*walker) {
            RGM_TRY(rgm_walker_new(worker, state->ensemble->chain, walker));
        }
        return rgm_walker_sample(worker, *walker, state->ensemble->trials, &facts->mixing, graph);
    }
    if (!rgm_model_is_chain(state->null->model, &(uint64_t){0})) {
        return rgm_model_sample(worker, state->null->model, graph);
    }
    RGM_OWNED(rgm_result) report = NULL;
    RGM_TRY(rgm_model_sample_report(worker, state->null->model, graph, &report));
    facts->unmixed = rgm_result_real(report, NULL, "mixed", 0) == 0;
    return RGM_OK;
}

static rgm_status run_sample(rgm_context *worker, void *shared, uint64_t index, void *record)
{
    (void)index;
    const drawing *state = shared;
    double *values = record;
    sample_facts *facts = (sample_facts *)(values + state->measure->columns);
    *facts = (sample_facts){0};
    RGM_OWNED(rgm_graph) graph = NULL;
    RGM_TRY(draw_graph(worker, state, facts, &graph));
    rgm_edge_counts counts;
    RGM_TRY(rgm_count_simple_edges(worker, graph, &counts));
    facts->simple_edges = (double)counts.edges;
    return state->measure->run(worker, state->measure->shared, graph, values);
}

static rgm_status run_observed(rgm_context *worker, void *shared, uint64_t index)
{
    const drawing *state = shared;
    rgm_context_use_substream(worker, state->observed_key, index);
    return state->measure->run(worker, state->measure->shared, state->null->graph,
                               state->ensemble->measured.values);
}

static rgm_status measure_observed(rgm_context *context, drawing *state)
{
    if (state->null->graph && !state->measure->excess_counts) {
        state->observed_key = rgm_key_draw(context);
        return rgm_parallel_for(context, "measuring the graph", 1, 1, run_observed, state);
    }
    for (size_t j = 0; j < state->measure->columns; j++) {
        state->ensemble->measured.values[j] = state->null->graph ? 0 : NAN;
    }
    return RGM_OK;
}

static uint32_t count_workers(const rgm_context *context, const drawing *state)
{
    const rgm_null *null = state->null;
    double edges = null->model ? null->model->expected_edges : (double)null->edges;
    double each = NANOSECONDS_PER_GRAPH + NANOSECONDS_PER_EDGE * edges;
    if (null->rewires) {
        each +=
            (double)state->ensemble->trials * rgm_chain_trial_nanoseconds(state->ensemble->chain);
    }
    return state->measure->on_calling_thread
               ? 1
               : rgm_worker_count(context, null->samples, each * (double)null->samples);
}

static rgm_status measure_samples(rgm_context *context, drawing *state)
{
    const rgm_measurements *measured = &state->ensemble->measured;
    rgm_replicates replicates = {.stage = "measuring random graphs",
                                 .count = measured->samples,
                                 .record_size = measured->stride * sizeof(double),
                                 .workers = count_workers(context, state),
                                 .run = run_sample,
                                 .shared = state};
    RGM_POOL(pool);
    state->walkers = rgm_pool_zeroed(context, &pool, replicates.workers, sizeof *state->walkers);
    RGM_TRY(pool.status);
    rgm_status status = rgm_replicates_run(context, &replicates, rgm_measured_row(measured, 1));
    for (uint32_t i = 0; i < replicates.workers; i++) {
        rgm_walker_free(state->walkers[i]);
    }
    return status;
}

static rgm_status judge_mixing(rgm_context *context, rgm_ensemble *ensemble)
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
    ensemble->mixing = mean.facts.mixing;
    /* One run's verdict is noisy, so a model's own chain goes by the majority. */
    ensemble->mixed = ensemble->chain ? rgm_chain_mixed(ensemble->chain, ensemble->trials,
                                                        &ensemble->mixing, measured->samples)
                                      : mean.facts.unmixed < 0.5;
    return RGM_OK;
}

static rgm_status score(rgm_context *context, rgm_ensemble *ensemble, double least_unit)
{
    const rgm_measurements *measured = &ensemble->measured;
    ensemble->scores =
        rgm_pool_array(context, &ensemble->memory, measured->columns, sizeof *ensemble->scores);
    RGM_TRY(ensemble->memory.status);
    RGM_TRY(rgm_score(context, measured, least_unit, ensemble->scores));
    for (size_t j = 0; !ensemble->mixed && j < measured->columns; j++) {
        ensemble->scores[j].mean = ensemble->scores[j].sd = ensemble->scores[j].z = NAN;
    }
    return RGM_OK;
}

rgm_status rgm_ensemble_draw(rgm_context *context, const rgm_null *null, const rgm_measure *measure,
                             rgm_ensemble *ensemble)
{
    rgm_measurements *measured = &ensemble->measured;
    *measured = (rgm_measurements){null->samples, measure->columns, measure->columns + FACT_COUNT};
    size_t row_bytes = measured->stride * sizeof(double);
    RGM_TRY(rgm_memory_require(context, (double)(null->samples + 1) * (double)row_bytes,
                               "the table of all the samples"));
    measured->values = rgm_pool_array(context, &ensemble->memory, null->samples + 1, row_bytes);
    RGM_TRY(ensemble->memory.status);

    drawing state = {.null = null, .measure = measure, .ensemble = ensemble};
    RGM_TRY(measure_observed(context, &state));
    if (null->rewires) {
        RGM_TRY(walk_to_hub(context, null, ensemble));
    }
    RGM_TRY(measure_samples(context, &state));
    RGM_TRY(judge_mixing(context, ensemble));
    /* In units of its own sd, a class that a single sample holds once would be as extreme as
     * anything can be, and a census with many rare classes would lose its power. */
    return score(context, ensemble, measure->excess_counts ? 1 : 0);
}

rgm_status rgm_ensemble_shift(rgm_context *context, const rgm_ensemble *ensemble,
                              const double *shifts, rgm_ensemble *shifted)
{
    *shifted = (rgm_ensemble){.measured = ensemble->measured,
                              .mixed = ensemble->mixed,
                              .simple_edges = ensemble->simple_edges};
    rgm_measurements *measured = &shifted->measured;
    measured->values = rgm_pool_copy(context, &shifted->memory, measured->values,
                                     measured->samples + 1, measured->stride * sizeof(double));
    RGM_TRY(shifted->memory.status);
    rgm_stream stream;
    rgm_stream_open(&stream, context, rgm_key_draw(context), 0);
    RGM_FOR_POLLED (context, sample, measured->samples) {
        double share = 2 * rgm_random_unit(&stream);
        for (size_t j = 0; j < measured->columns; j++) {
            rgm_measured_row(measured, 1 + sample)[j] += share * shifts[j];
        }
    }
    return score(context, shifted, 0);
}

rgm_status rgm_put_ensemble(rgm_context *context, const rgm_null *null,
                            const rgm_ensemble *ensemble, rgm_result *result)
{
    RGM_TRY(rgm_put_null(context, null, result));
    if (null->rewires) {
        rgm_put_mixing(result, ensemble->chain, ensemble->trials, &ensemble->mixing, null->samples);
        if (!ensemble->mixed) {
            rgm_put_note(result, "Without mixing there is no mean, sd or z. The p-values are "
                                 "valid still, but may have little power.");
        }
    } else if (!ensemble->mixed) {
        rgm_put_boolean(result, NULL, "mixed", false);
        rgm_put_boolean(result, NULL, "approximate", true);
        rgm_put_note(result, "The null's own chain did not mix, so there is no mean, sd or z, and "
                             "the p-values cannot be trusted.");
    }
    if (null->model && (null->model->flags & (RGM_LOOPS | RGM_MULTI)) &&
        !rgm_null_has_density(null, ensemble->simple_edges)) {
        rgm_put_note(result,
                     "Without their loops and repeats the null's graphs have %.6g edges against "
                     "this graph's %" PRIu64 ", which alone can make a count look significant.",
                     ensemble->simple_edges, null->edges);
    }
    return RGM_OK;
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
