/* The method of Clauset, Shalizi and Newman (2009), from the values to the result. */
#include "powerlaw/powerlaw.h"

#include "core/arguments.h"
#include "core/memory.h"
#include "core/pace.h"
#include "graph/adjacency.h"
#include "random/powerlaw.h"

#include <math.h>
#include <rgm/powerlaw.h>

enum {
    DEFAULT_SAMPLES = 1000,
    CURVE_POINTS = 200,
    KNOWN_FLAGS = RGM_POWERLAW_CONTINUOUS | RGM_POWERLAW_NO_BOOTSTRAP | RGM_POWERLAW_NO_RIVALS |
                  RGM_POWERLAW_CURVE | RGM_POWERLAW_FOR_DISPLAY
};

typedef struct {
    rgm_powerlaw_options options;
    const rgm_value_tally *tally;
    uint64_t count;
    rgm_tail_request request;
    rgm_tail_fit fit;
    rgm_tail_bootstrap bootstrap;
    rgm_rival_test rivals[RGM_RIVAL_COUNT];
} analysis;

static rgm_status read_options(rgm_context *context, const rgm_powerlaw_options *given,
                               rgm_powerlaw_options *options)
{
    RGM_TRY(rgm_read_options(context, given, options, sizeof *options));
    RGM_TRY(rgm_check_bits(context, "flags", options->flags, KNOWN_FLAGS));
    RGM_TRY(rgm_check_power_range(context, options->xmin, options->xmax, false));
    options->xmax = options->xmax > 0 ? options->xmax : INFINITY;
    options->samples = options->samples ? options->samples : DEFAULT_SAMPLES;
    options->samples = options->flags & RGM_POWERLAW_NO_BOOTSTRAP ? 0 : options->samples;
    return RGM_OK;
}

static rgm_status explain_no_fit(rgm_context *context, const analysis *work)
{
    const rgm_value_tally *tally = work->tally;
    if (work->fit.first == tally->size) {
        return RGM_FAIL(context, RGM_ERROR_DATA,
                        "nothing to fit: none of the %" PRIu64 " values is %s %g%s", work->count,
                        work->request.xmin > 0 ? "at least" : "above", work->request.xmin,
                        tally->too_large ? " and at most xmax" : "");
    }
    const rgm_level *lowest = &tally->levels[work->fit.first];
    if (lowest->count == lowest->at_least) {
        return RGM_FAIL(context, RGM_ERROR_DATA,
                        "the likelihood has no finite maximum: every value in the tail is %g",
                        lowest->value);
    }
    return RGM_FAIL(
        context, RGM_ERROR_DATA,
        "the likelihood has no finite maximum that can be computed: the values differ too little%s",
        isinf(work->request.xmax) ? "" : ", or crowd against xmax");
}

static void put_estimates(rgm_result *result, const analysis *work)
{
    const rgm_tail_fit *fit = &work->fit;
    rgm_put_text(result, NULL, "law", fit->law.discrete ? "discrete" : "continuous");
    rgm_put_text(result, NULL, "method",
                 work->request.xmin > 0 ? "maximum likelihood, with xmin as given"
                                        : "maximum likelihood, with xmin by least KS distance");
    rgm_put_integer(result, NULL, "n", work->count);
    rgm_put_real(result, NULL, "xmin", fit->law.xmin);
    rgm_put_real(result, NULL, "xmin_low", work->bootstrap.xmin[0]);
    rgm_put_real(result, NULL, "xmin_high", work->bootstrap.xmin[1]);
    rgm_put_real(result, NULL, "xmax", isinf(fit->law.xmax) ? NAN : fit->law.xmax);
    bool hidden =
        work->options.flags & RGM_POWERLAW_FOR_DISPLAY && rgm_tail_is_too_coarse(work->tally, fit);
    rgm_put_real(result, NULL, "alpha", hidden ? NAN : fit->law.alpha);
    rgm_put_real(result, NULL, "alpha_low", hidden ? NAN : work->bootstrap.alpha[0]);
    rgm_put_real(result, NULL, "alpha_high", hidden ? NAN : work->bootstrap.alpha[1]);
    rgm_put_integer(result, NULL, "tail", (uint64_t)fit->count);
    rgm_put_integer(result, NULL, "distinct_values", work->tally->size - fit->first);
    rgm_put_real(result, NULL, "log_likelihood", rgm_tail_likelihood(fit, fit->law.alpha));
    rgm_put_real(result, NULL, "ks", fit->distance);
    rgm_put_integer(result, NULL, "samples", work->options.samples);
    rgm_put_real(result, NULL, "p", work->bootstrap.p);
    rgm_put_tail_verdict(result, work->tally, fit, work->bootstrap.p, work->rivals);
}

static void put_rivals(rgm_result *result, const rgm_rival_test *tests)
{
    rgm_put_cells(result, "rivals", "name", RGM_TYPE_TEXT, NULL, 0);
    for (const rgm_rival_test *test = tests; test < tests + RGM_RIVAL_COUNT && test->name; test++) {
        rgm_put_text(result, "rivals", "name", test->name);
        rgm_put_real(result, "rivals", "ratio", test->ratio);
        rgm_put_real(result, "rivals", "p", test->p);
        rgm_put_real(result, "rivals", "log_ratio", test->log_ratio);
        for (int i = 0; i < 2 && test->parameter_names[i]; i++) {
            rgm_put_text(result, "rival_parameters", "rival", test->name);
            rgm_put_text(result, "rival_parameters", "name", test->parameter_names[i]);
            rgm_put_real(result, "rival_parameters", "estimate", test->parameters[i]);
        }
    }
}

/* The points are evenly spaced along the curve on logarithmic axes, and include the tail's ends. */
static rgm_status put_curve(rgm_context *context, rgm_result *result, const analysis *work)
{
    const rgm_tail_fit *fit = &work->fit;
    const rgm_level *levels = work->tally->levels;
    size_t last = work->tally->size - 1;
    double length = levels[last].log_value - levels[0].log_value +
                    log(levels[0].at_least / levels[last].at_least);
    double next = -INFINITY;
    RGM_FOR_POLLED (context, i, last + 1) {
        const rgm_level *level = &levels[i];
        double along = level->log_value - log(level->at_least);
        if (along < next && i != fit->first && i != last && last >= CURVE_POINTS) {
            continue;
        }
        next = along + length / (CURVE_POINTS - 3);
        double fitted = i < fit->first
                            ? NAN
                            : rgm_power_tail(&fit->law, fit->mass, level->value, level->log_value);
        rgm_put_real(result, "curve", "x", level->value);
        rgm_put_real(result, "curve", "observed", level->at_least / (double)work->count);
        rgm_put_real(result, "curve", "fitted", fitted * fit->count / (double)work->count);
    }
    return RGM_OK;
}

static void put_notes(rgm_result *result, const analysis *work)
{
    const rgm_value_tally *tally = work->tally;
    if (tally->fractional && !(work->options.flags & RGM_POWERLAW_CONTINUOUS)) {
        rgm_put_note(result, "Some values are not whole numbers, so the law is continuous.");
    }
    if (rgm_tail_is_too_coarse(tally, &work->fit)) {
        rgm_put_note(result, "The tail has no more than three distinct values, which are too few "
                             "to give an exponent any meaning.");
    }
    if (tally->not_positive) {
        rgm_put_note(result, "Values of 0 or less lie outside any power law: %" PRIu64 " here.",
                     tally->not_positive);
    }
    if (tally->too_large) {
        rgm_put_note(result, "Values above xmax were left out: %" PRIu64 " here.",
                     tally->too_large);
    }
    if (!work->request.discrete && work->options.samples &&
        2 * (double)(tally->size - work->fit.first) < work->fit.count) {
        rgm_put_note(result, "Most values in the tail are tied, as a continuous law's never are. "
                             "Rounding alone can make p small.");
    }
    if (work->bootstrap.unfitted) {
        rgm_put_note(result, "Resamples with no finite maximum were left out: %" PRIu64 " here.",
                     work->bootstrap.unfitted);
    }
    if (work->request.xmin == 0 && isnan(work->bootstrap.alpha[0])) {
        rgm_put_note(result, "An interval that includes the choice of xmin needs at least 39 "
                             "resamples.");
    }
}

/* Sets the interval for alpha. With xmin given it is the likelihood-ratio interval. Otherwise it is
 * the bootstrap's, widened to cover that one: percentiles alone repeat the upward bias of a small
 * tail's estimate, and a search for xmin can only add doubt. */
static void settle_interval(analysis *work)
{
    double *interval = work->bootstrap.alpha;
    if (work->request.xmin > 0) {
        rgm_tail_interval(&work->fit, interval);
    } else if (!isnan(interval[0])) {
        double known[2];
        rgm_tail_interval(&work->fit, known);
        interval[0] = fmin(interval[0], known[0]);
        interval[1] = fmax(interval[1], known[1]);
    }
}

static rgm_status analyze(rgm_context *context, const double *values, uint64_t count,
                          const rgm_powerlaw_options *options, rgm_result *result)
{
    RGM_TALLY(tally);
    analysis work = {.tally = &tally, .count = count, .bootstrap = {NAN, {NAN, NAN}, {NAN, NAN}}};
    RGM_TRY(read_options(context, options, &work.options));
    uint64_t flags = work.options.flags;
    RGM_TRY(rgm_tally_values(context, values, count, work.options.xmax, &tally));
    bool discrete = !(flags & RGM_POWERLAW_CONTINUOUS) && !tally.fractional;
    work.request = (rgm_tail_request){work.options.xmin, work.options.xmax, discrete};
    RGM_TRY(rgm_check_power_range(context, work.request.xmin, work.request.xmax, discrete));
    RGM_TRY(rgm_fit_tail(context, &tally, work.request, &work.fit));
    if (isnan(work.fit.law.alpha)) {
        return explain_no_fit(context, &work);
    }
    if (work.options.samples > 0) {
        RGM_TRY(rgm_bootstrap_tail(context, &tally, work.request, &work.fit, work.options.samples,
                                   &work.bootstrap));
    }
    settle_interval(&work);
    if (!(flags & RGM_POWERLAW_NO_RIVALS)) {
        RGM_TRY(rgm_test_rivals(context, &tally, &work.fit, work.rivals));
        put_rivals(result, work.rivals);
    }
    put_estimates(result, &work);
    if (flags & RGM_POWERLAW_CURVE) {
        RGM_TRY(put_curve(context, result, &work));
    }
    put_notes(result, &work);
    return RGM_OK;
}

rgm_status rgm_powerlaw_fit(rgm_context *context, const double *values, uint64_t count,
                            const rgm_powerlaw_options *options, rgm_result **result)
{
    RGM_OUTPUT(context, result);
    RGM_TRY(rgm_check_power_values(context, values, count));
    RGM_OWNED(rgm_result) built = rgm_result_new(context);
    RGM_TRY(analyze(context, values, count, options, built));
    return rgm_result_finish(&built, result);
}

rgm_status rgm_powerlaw_fit_degrees(rgm_context *context, const rgm_graph *graph,
                                    uint32_t direction, const rgm_powerlaw_options *options,
                                    rgm_result **result)
{
    static const char *const kinds[] = {[RGM_OUT] = "out", [RGM_IN] = "in", [RGM_ALL] = "all"};
    RGM_OUTPUT(context, result);
    RGM_REQUIRE(context, graph);
    RGM_TRY(rgm_check_direction(context, direction));
    bool directed = rgm_graph_flags(graph) & RGM_DIRECTED;
    uint64_t n = rgm_graph_node_count(graph);
    RGM_POOL(pool);
    uint64_t *counts;
    RGM_TRY(rgm_simple_degrees(context, graph, direction, &pool, &counts));
    double *degrees = rgm_pool_array(context, &pool, n, sizeof *degrees);
    RGM_TRY(pool.status);
    RGM_FOR_POLLED (context, node, n) {
        degrees[node] = (double)counts[node];
    }
    RGM_OWNED(rgm_result) built = rgm_result_new(context);
    RGM_TRY(rgm_put_graph_size(context, graph, built));
    rgm_put_text(built, NULL, "degrees", kinds[directed ? direction : RGM_ALL]);
    if (!directed && direction != RGM_ALL) {
        rgm_put_note(built, "The graph is undirected, so its in- and out-degrees are its degrees.");
    }
    RGM_TRY(analyze(context, degrees, n, options, built));
    return rgm_result_finish(&built, result);
}
