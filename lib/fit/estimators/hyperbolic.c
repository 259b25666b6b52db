/* The hyperbolic graph, whose likelihood is an integral over the points and out of reach. Each of
 * its parameters governs one statistic and hardly moves the others, so they are fitted in turn by
 * simulation: the exponent to the spread of the degrees, and the temperature to the clustering. The
 * mean degree is the observed one. */
#include "core/pace.h"
#include "fit/simulation/calibrate.h"

#include <math.h>
#include <rgm/stats.h>

/* The parameters, on scales along which their statistics rise nearly in a line. */
enum {
    HEAVINESS, /* 1 / (exponent - 1). */
    COLDNESS,  /* 1 - temperature. */
    LOG_DEGREE,
    PARAMETERS
};

/* The exponents are from 1.8 to 21. Above temperature 1 there is no clustering left to measure. */
static const double LEAST_HEAVINESS = 0.05;
static const double GREATEST_HEAVINESS = 1.25;
/* This, divided by sqrt(n), is a little more than the standard error of the heaviness. */
static const double HEAVINESS_SPREAD = 1.6;
/* The model's densest graphs have a little over half of the pairs. */
static const double GREATEST_DENSITY = 0.5;
/* The interval of the mean degree is sought within this factor. */
static const double DEGREE_RANGE = 30;

typedef struct {
    uint64_t n;
    double values[PARAMETERS];
    size_t on_trial;
} search;

static rgm_status make_model(rgm_context *context, const void *user, double value,
                             rgm_model **model)
{
    search trial = *(const search *)user;
    trial.values[trial.on_trial] = value;
    return rgm_model_hyperbolic(context, trial.n, 1 + 1 / trial.values[HEAVINESS],
                                exp(trial.values[LOG_DEGREE]), 1 - trial.values[COLDNESS], 0,
                                model);
}

/* The standard deviation of the logarithms of the greater half of the degrees. The least
 * degrees are left out, since they are the most distorted in real data, which often lack the
 * isolated nodes. */
static double spread_of_tail(const uint64_t *counts, uint64_t greatest, uint64_t n)
{
    double wanted = ceil((double)n / 2);
    double left = wanted;
    double sum = 0;
    double squares = 0;
    for (uint64_t degree = greatest; left > 0; degree--) {
        double taken = fmin(left, (double)counts[degree]);
        double logarithm = taken > 0 ? log1p((double)degree) : 0;
        sum += taken * logarithm;
        squares += taken * logarithm * logarithm;
        left -= taken;
    }
    return sqrt(fmax(0, squares / wanted - pow(sum / wanted, 2)));
}

static rgm_status measure(rgm_context *context, const void *user, double value,
                          const rgm_graph *graph, double *statistic)
{
    (void)value;
    size_t on_trial = ((const search *)user)->on_trial;
    RGM_POOL(pool);
    uint64_t *degrees;
    uint64_t *counts = rgm_pool_zeroed(context, &pool, graph->n, sizeof *counts);
    RGM_TRY(rgm_simple_degrees(context, graph, RGM_ALL, &pool, &degrees));
    uint64_t ends = 0;
    uint64_t greatest = 0;
    RGM_FOR_POLLED (context, node, graph->n) {
        counts[degrees[node]]++;
        ends += degrees[node];
        greatest = rgm_max(greatest, degrees[node]);
    }
    *statistic =
        on_trial == HEAVINESS ? spread_of_tail(counts, greatest, graph->n) : log1p((double)ends);
    if (on_trial == COLDNESS) { /* The mean over the nodes whose clustering is defined. */
        RGM_TRY(rgm_mean_clustering(context, graph, statistic));
        *statistic *= (double)graph->n / (double)rgm_max(graph->n - counts[0] - counts[1], 1);
    }
    return RGM_OK;
}

static rgm_status calibrate(rgm_context *context, rgm_fitting *fitting, search *state,
                            size_t parameter, uint32_t checked_features, rgm_estimate *estimate)
{
    double n = (double)state->n;
    double start = state->values[parameter];
    const double lowest[] = {LEAST_HEAVINESS, 0, start - log(DEGREE_RANGE)};
    const double highest[] = {GREATEST_HEAVINESS, 1,
                              fmin(start + log(DEGREE_RANGE), log(GREATEST_DENSITY * (n - 1)))};
    state->on_trial = parameter;
    rgm_calibration calibration = {.lowest = lowest[parameter],
                                   .highest = highest[parameter],
                                   .turn = highest[parameter],
                                   .start = start,
                                   .step = 2 / sqrt(n),
                                   .make_model = make_model,
                                   .measure = measure,
                                   .user = state,
                                   .checked_features = checked_features};
    RGM_TRY(rgm_calibrate(context, fitting, &calibration, estimate));
    state->values[parameter] = parameter == LOG_DEGREE ? start : estimate->value;
    return RGM_OK;
}

static rgm_status fit_in_turn(rgm_context *context, rgm_fitting *fitting, search *state,
                              rgm_estimate found[PARAMETERS])
{
    bool quick = fitting->quick;
    fitting->quick = true; /* A rough temperature is enough for finding the exponent. */
    RGM_TRY(calibrate(context, fitting, state, COLDNESS, 0, &found[COLDNESS]));
    fitting->quick = quick;
    RGM_TRY(calibrate(context, fitting, state, HEAVINESS, 0, &found[HEAVINESS]));
    RGM_TRY(calibrate(context, fitting, state, COLDNESS, rgm_affordable_features(fitting),
                      &found[COLDNESS]));
    found[LOG_DEGREE] = (rgm_estimate){.low = NAN, .high = NAN};
    bool fits = !isnan(found[HEAVINESS].low) && !isnan(found[COLDNESS].low);
    if (fits) {
        RGM_TRY(calibrate(context, fitting, state, LOG_DEGREE, 0, &found[LOG_DEGREE]));
    } else if (!quick) {
        rgm_put_boolean(fitting->result, NULL, "fits", false);
        found[HEAVINESS].low = found[HEAVINESS].high = NAN;
        found[COLDNESS].low = found[COLDNESS].high = NAN;
    }
    return RGM_OK;
}

/* Puts the table `spaces` of a quick fit, which is the fit that a null model uses. A few hubs
 * decide the exponent, and a quick fit has no interval to show that doubt. So the table also has
 * models about a standard error to each side, and the null draws from all three. */
static rgm_status put_spaces(rgm_context *context, rgm_fitting *fitting, search state)
{
    state.on_trial = HEAVINESS;
    for (int side = -1; side <= 1; side++) {
        double value = state.values[HEAVINESS] + side * HEAVINESS_SPREAD / sqrt((double)state.n);
        RGM_OWNED(rgm_model) model = NULL;
        RGM_TRY(make_model(context, &state, fmin(fmax(value, LEAST_HEAVINESS), GREATEST_HEAVINESS),
                           &model));
        rgm_put_model(fitting->result, "spaces", "spec", model);
    }
    return RGM_OK;
}

static rgm_status fit(rgm_context *context, rgm_fitting *fitting)
{
    double density = (double)fitting->edges / (double)rgm_pair_count(fitting->n, 0);
    if (!(fitting->edges >= fitting->n / 2 && density > 0 && density < GREATEST_DENSITY)) {
        return RGM_FAIL(context, RGM_ERROR_DATA,
                        "a hyperbolic fit needs a mean degree of 1 or more, and a density below %g",
                        GREATEST_DENSITY);
    }
    double mean_degree = density * ((double)fitting->n - 1);
    search state = {fitting->n, {0.6, 0.5, log(mean_degree)}};
    rgm_estimate found[PARAMETERS];
    RGM_TRY(fit_in_turn(context, fitting, &state, found));
    rgm_put_method(fitting,
                   "simulated moments: the exponent from the spread of the degrees, and the "
                   "temperature from the clustering");
    rgm_put_likelihood(fitting, NAN, NULL, PARAMETERS);
    rgm_estimate heavy = found[HEAVINESS];
    rgm_estimate cold = found[COLDNESS];
    rgm_estimate degree = {mean_degree, exp(found[LOG_DEGREE].low), exp(found[LOG_DEGREE].high)};
    if (!isnan(degree.low)) { /* The interval is centred on a typical graph, and not on the mean. */
        degree.low = fmin(degree.low, mean_degree);
        degree.high = fmax(degree.high, mean_degree);
    }
    rgm_estimate exponent = {1 + 1 / heavy.value, 1 + 1 / heavy.high, 1 + 1 / heavy.low,
                             heavy.state};
    rgm_estimate temperature = {1 - cold.value, 1 - cold.high, 1 - cold.low, cold.state};
    rgm_put_bounded_estimate(fitting, "exponent", exponent);
    rgm_put_estimate(fitting, "mean-degree", degree);
    rgm_put_bounded_estimate(fitting, "temperature", temperature);
    if (fitting->quick) {
        RGM_TRY(put_spaces(context, fitting, state));
    }
    return rgm_model_hyperbolic(context, fitting->n, exponent.value, mean_degree, temperature.value,
                                0, &fitting->model);
}

const rgm_estimator rgm_hyperbolic_estimator = {
    .name = "hyperbolic",
    .summary = "the exponent, the mean degree and the temperature, by simulation",
    .accepts = RGM_GIVEN_UNDIRECTED,
    .has_places = true,
    .fit = fit,
};
