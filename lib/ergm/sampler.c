#include "ergm/sampler.h"

#include "ergm/pairs.h"

#include <stdlib.h>

enum {
    /* A time shorter than the gap between draws cannot be seen. So a long burn-in keeps more than
     * the usual draws of each chain, up to this many numbers. */
    PILOT_DRAWS = 256,
    MOST_PILOT_NUMBERS = 1 << 16,
    /* With more nodes and ties than this, two pilot chains are enough, and save memory. */
    LARGE_GRAPH = 20000,
    /* The pilot ends when its later halves are worth this many graphs for each chain, and in all.
     */
    EFFECTIVE_PER_CHAIN = 4,
    EFFECTIVE_IN_ALL = 20,
    /* The pilot first makes FEWEST_SWEEPS. It gives up after MOST_SWEEPS, but not before it has
     * made CHEAP_PILOT proposals. */
    FEWEST_SWEEPS = 16,
    MOST_SWEEPS = 2000,
    CHEAP_PILOT = 4000000,
    /* A sample's spacing, in autocorrelation times, leaves it a correlation with its start of about
     * e^-4. Where that is cheap, it gets up to the greater number. */
    LEAST_TIMES = 2,
    MOST_TIMES = 20,
    CHEAP_SPACING = 10000,
    /* A graph has run away once it has this many ties a node, and a multiple of those expected. */
    RUNAWAY_DEGREE = 100,
    RUNAWAY_FACTOR = 20
};

void rgm_ergm_sampler_free(rgm_ergm_sampler *sampler)
{
    if (sampler) {
        for (size_t i = 0; i < sampler->start_count; i++) {
            rgm_edge_list_clear(&sampler->starts[i]);
        }
        rgm_ergm_law_free(sampler->law);
        rgm_ergm_space_free(sampler->space);
        rgm_pool_clear(&sampler->memory);
        free(sampler);
    }
}

static rgm_status check_coefficients(rgm_context *context, const rgm_ergm_space *space,
                                     const rgm_ergm_request *request)
{
    if (request->coefficient_count != space->count) {
        char names[RGM_MESSAGE_SIZE] = "";
        for (size_t k = 0; k < space->count; k++) {
            rgm_append_to_list(names, sizeof names, space->coefficients[k].name);
        }
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "coefficients has %" PRIu64 " values; the formula needs %zu: %s",
                        request->coefficient_count, space->count, names);
    }
    return rgm_check_coefficients(context, space, request->coefficients);
}

static double mean_ties(const rgm_series *series)
{
    double sum = 0;
    for (size_t i = 0; i < series->chain_count; i++) {
        sum += (double)series->chains[i]->graph->ties;
    }
    return sum / (double)series->chain_count;
}

static bool has_settled(const rgm_series *series)
{
    return rgm_effective_size(series) >=
           fmax(EFFECTIVE_IN_ALL, EFFECTIVE_PER_CHAIN * (double)series->chain_count);
}

static rgm_status refuse_runaway(rgm_context *context, const rgm_ergm_chain *chain)
{
    return RGM_FAIL(context, RGM_ERROR_DATA,
                    "the model is degenerate: a chain ran away to more than %" PRIu64
                    " ties. Lessen the coefficients of its triangle or star terms, or write "
                    "gwesp and gwdegree in their place",
                    chain->most_ties);
}

/* The law's proposals follow the ties, which from an empty start may double in each sweep. */
static rgm_status run_pilot(rgm_context *context, uint64_t burn_in, rgm_series *series)
{
    uint64_t least = burn_in ? rgm_max(burn_in, 4) : FEWEST_SWEEPS;
    rgm_series_forget(series, (double)least / (double)series->capacity);
    for (series->goal = 1;; series->goal += series->goal / 3 + 1) {
        RGM_TRY(rgm_progress(context, "burning in", 0));
        series->goal = burn_in ? rgm_min(series->goal, least) : series->goal;
        rgm_expect_ties(series->law, mean_ties(series) + (double)series->law->space->n / 8);
        RGM_TRY(rgm_series_run(context, series, 1));
        if (series->exploded) {
            return refuse_runaway(context, series->chains[0]);
        }
        if (series->goal < least) {
            continue;
        }
        RGM_TRY(rgm_series_judge(context, series, 0.5));
        if (burn_in || has_settled(series) ||
            (series->goal > MOST_SWEEPS && series->chains[0]->proposals > CHEAP_PILOT)) {
            return RGM_OK;
        }
    }
}

static rgm_status keep_pilot(rgm_context *context, const rgm_ergm_request *request,
                             rgm_series *series, rgm_ergm_sampler *sampler)
{
    double accepted = 0;
    sampler->start_count = series->chain_count;
    for (size_t i = 0; i < series->chain_count; i++) {
        RGM_TRY(rgm_ergm_chain_ties(context, series->chains[i], &sampler->starts[i]));
        accepted += (double)series->chains[i]->accepted / (double)series->chains[i]->proposals;
    }
    rgm_column_summary ties = rgm_summarize_statistic(series, sampler->space->count);
    sampler->expected_ties = ties.mean;
    sampler->expected_ties_error =
        sqrt(ties.variance * ties.time / (double)rgm_series_size(series));
    sampler->acceptance_rate = accepted / (double)series->chain_count;
    sampler->burn_in = (uint64_t)rgm_series_span(series);
    sampler->effective_size = rgm_effective_size(series);
    sampler->time = series->time;
    double cheap = CHEAP_SPACING * rgm_series_span(series) / (double)series->chains[0]->proposals;
    double spacing =
        ceil(fmax(LEAST_TIMES * sampler->time + 1, fmin(MOST_TIMES * sampler->time, cheap)));
    sampler->spacing = request->spacing ? request->spacing : (uint64_t)spacing;
    sampler->mixed = has_settled(series) && (double)sampler->spacing >= sampler->time;
    sampler->law = RGM_TAKE(series->law);
    return RGM_OK;
}

/* The total of the births' weights is about what the dyad-independent terms alone expect. */
static uint64_t runaway_ties(const rgm_ergm_law *law, uint64_t ties)
{
    double usual = fmax((double)ties, law->births.total);
    return (uint64_t)fmin(0x1p62,
                          fmax(RUNAWAY_FACTOR * usual, RUNAWAY_DEGREE * (double)law->space->n));
}

static rgm_status prepare_chains(rgm_context *context, const rgm_ergm_request *request,
                                 rgm_ergm_sampler *sampler)
{
    const rgm_ergm_space *space = sampler->space;
    RGM_EDGE_LIST(ties);
    RGM_TRY(rgm_check_bounds(context, &space->constraints, request->graph));
    RGM_TRY(rgm_ergm_ties(context, space, request->graph, &ties));
    RGM_OWNED(rgm_ergm_law) law = NULL;
    RGM_TRY(rgm_ergm_law_new(context, space, sampler->coefficients, NULL, ties.count, &law));
    double size = (double)space->n + fmax((double)ties.count, law->births.total);
    uint64_t draws =
        rgm_max(PILOT_DRAWS, rgm_min(request->burn_in, MOST_PILOT_NUMBERS / (space->count + 2)));
    RGM_SERIES(series);
    RGM_TRY(rgm_series_open(context, space, size > LARGE_GRAPH ? 2 : RGM_MOST_CHAINS, draws,
                            (rgm_key){0}, 0, &series));
    series.law = RGM_TAKE(law);
    series.follows_ties = true;
    RGM_TRY(rgm_series_start(context, &series, &ties, false, runaway_ties(series.law, ties.count)));
    RGM_TRY(run_pilot(context, request->burn_in, &series));
    return keep_pilot(context, request, &series, sampler);
}

rgm_status rgm_ergm_sampler_new(rgm_context *context, const rgm_ergm_request *request,
                                rgm_ergm_sampler **sampler)
{
    RGM_OWNED(rgm_ergm_sampler) built = rgm_allocate_zeroed(context, 1, sizeof *built);
    if (!built) {
        return RGM_ERROR_MEMORY;
    }
    RGM_TRY(rgm_ergm_space_new(context, request->formula, request->constraints, request->graph,
                               &built->space));
    RGM_TRY(check_coefficients(context, built->space, request));
    built->coefficients = rgm_pool_copy(context, &built->memory, request->coefficients,
                                        request->coefficient_count, sizeof(double));
    RGM_TRY(built->memory.status);
    if (rgm_factors_by_pair(built->space) || built->space->pairs == 0) {
        RGM_TRY(rgm_sample_pairs(context, built->space, built->coefficients, NULL, NULL,
                                 &built->expected_ties));
    } else {
        RGM_TRY(prepare_chains(context, request, built));
    }
    *sampler = RGM_TAKE(built);
    return RGM_OK;
}

rgm_status rgm_ergm_sample(rgm_context *context, const rgm_ergm_sampler *sampler, rgm_key key,
                           rgm_edge_list *ties)
{
    if (!sampler->law) {
        rgm_stream stream;
        rgm_stream_open(&stream, context, key, 1);
        return rgm_sample_pairs(context, sampler->space, sampler->coefficients, &stream, ties,
                                NULL);
    }
    RGM_OWNED(rgm_ergm_chain) chain = NULL;
    RGM_TRY(rgm_ergm_chain_new(context, sampler->space, key, 1, &chain));
    uint64_t start = rgm_random_below(&chain->stream, sampler->start_count);
    RGM_TRY(rgm_ergm_chain_start(context, chain, &sampler->starts[start], false));
    chain->most_ties = runaway_ties(sampler->law, sampler->starts[start].count);
    RGM_TRY(rgm_ergm_chain_run(context, chain, sampler->law, sampler->spacing));
    if (rgm_has_exploded(chain)) {
        return refuse_runaway(context, chain);
    }
    return rgm_ergm_chain_ties(context, chain, ties);
}

void rgm_put_ergm_sampler(rgm_result *report, const rgm_ergm_sampler *sampler)
{
    if (!sampler->law) {
        return;
    }
    rgm_put_text(report, NULL, "method", "chain");
    rgm_put_integer(report, NULL, "burn_in", sampler->burn_in);
    rgm_put_integer(report, NULL, "spacing", sampler->spacing);
    rgm_put_real(report, NULL, "autocorrelation_time", sampler->time);
    rgm_put_real(report, NULL, "effective_sample_size", sampler->effective_size);
    rgm_put_real(report, NULL, "acceptance_rate", sampler->acceptance_rate);
    rgm_put_boolean(report, NULL, "mixed", sampler->mixed);
    if (!sampler->mixed) {
        rgm_put_note(report,
                     "The chains did not mix: an effective sample takes %.3g sweeps or more, "
                     "against a burn-in of %" PRIu64 " and a spacing of %" PRIu64
                     ". Raise burn-in and spacing in the spec. If that does not help, the model is "
                     "close to degenerate.",
                     sampler->time, sampler->burn_in, sampler->spacing);
    }
}
