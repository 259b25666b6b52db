/* The random geometric graph, whose likelihood is an integral over the points and out of reach.
 *
 * In any one space, r follows from the number of edges. The space is then chosen by simulation: the
 * transitivity falls with the dimension, and the distances are longer in a cube than in a torus.
 * The interval for r spans every space that those cannot rule out. */
#include "fit/simulation/model_check.h"
#include "model/kernels/point_grid.h"
#include "model/theory/close_pair.h"
#include "numeric/solve.h"
#include "numeric/special.h"

#include <math.h>

enum {
    /* In higher dimensions few graphs tell one from the next, and sampling takes quadratic time. */
    MOST_DIMENSIONS = 6,
    MOST_SPACES = 2 * MOST_DIMENSIONS,
    USUAL_SPACES = 6,
    /* The samples of each space fall from the most to the fewest as the graph grows. */
    MOST_SAMPLES = 32,
    QUICK_SAMPLES = 8,
    FEWEST_SAMPLES = 4,
    EDGES_PER_SPACE = 2000000,
    CHOOSING_FEATURES = 1 << RGM_DEGREE_VARIANCE | 1 << RGM_TRANSITIVITY | 1 << RGM_MEAN_DISTANCE
};

/* A space is ruled out when its misfit passes the least by this much: 3.5 standard deviations. */
static const double RULED_OUT = 12;
/* A graph is refused if its triangles are HOPELESS standard deviations below this share of the
 * least that any space gives. */
static const double LEAST_SHARE_OF_TRIANGLES = 0.7;
static const double HOPELESS = 5;

typedef struct {
    uint32_t dimension;
    bool torus;
    rgm_estimate r;
    /* Minus twice the log-likelihood of the features, taken as independent normals. */
    double misfit;
} space;

typedef struct {
    rgm_fitting *fitting;
    rgm_plan *plan; /* Each space is a step, and so is the check. */
    rgm_features observed;
    uint64_t samples;
    size_t count;
    space spaces[MOST_SPACES]; /* Those that were tried, with the best first. */
} search;

typedef struct {
    const space *within;
    double density;
} radius_equation;

static double excess_density(double r, void *user)
{
    const radius_equation *equation = user;
    bool exact;
    return rgm_close_pair_probability(equation->within->dimension, equation->within->torus, r,
                                      &exact) -
           equation->density;
}

static double radius_of(const space *within, double density)
{
    double longest_gap = within->torus ? 0.5 : 1;
    double diameter = sqrt(within->dimension) * longest_gap;
    if (density <= 0 || density >= 1) {
        return density <= 0 ? 0 : nextafter(diameter, INFINITY);
    }
    /* Up to the longest gap the probability has a formula, and beyond it needs a slow integral. */
    radius_equation equation = {within, density};
    return excess_density(longest_gap, &equation) >= 0
               ? rgm_find_root(excess_density, &equation, 0, longest_gap, 0)
               : rgm_find_root(excess_density, &equation, longest_gap, 1.001 * diameter, 1e-6);
}

static rgm_status model_in(rgm_context *context, const rgm_fitting *fitting, const space *within,
                           rgm_model **model)
{
    return rgm_model_geometric(context, fitting->n, within->r.value, within->dimension,
                               within->torus ? RGM_TORUS : RGM_CUBE, 0, model);
}

/* On the torus any two pairs are independent, so the edges have the binomial's variance. In the
 * cube they vary more, as if there were fewer pairs. */
static void set_interval(const search *state, double edges_variance, space *within)
{
    const rgm_fitting *fitting = state->fitting;
    double pairs = (double)rgm_pair_count(fitting->n, 0);
    double edges = (double)fitting->edges;
    double dispersion =
        within->torus ? 1 : fmax(1, edges_variance / fmax(1, edges * (1 - edges / pairs)));
    if (!within->torus) {
        /* The variance is estimated, so this widens the interval as Student's quantile would. */
        double z = rgm_interval_reach(fitting);
        dispersion *= pow(1 + (z * z + 1) / (4 * (double)state->samples), 2);
    }
    double joined = edges / dispersion;
    double apart = (pairs - edges) / dispersion;
    double tail = (1 - fitting->options.level) / 2;
    within->r.low = joined > 0 ? radius_of(within, rgm_beta_quantile(tail, joined, apart + 1)) : 0;
    within->r.high =
        apart > 0 ? radius_of(within, rgm_beta_quantile(1 - tail, joined + 1, apart)) : INFINITY;
}

/* Adds a space to those tried. *z is how far the observed transitivity lies above its graphs'. */
static rgm_status try_space(rgm_context *context, search *state, uint32_t dimension, bool torus,
                            double *z)
{
    rgm_fitting *fitting = state->fitting;
    space trial = {dimension, torus, {.low = NAN, .high = NAN}};
    trial.r.value =
        radius_of(&trial, (double)fitting->edges / (double)rgm_pair_count(fitting->n, 0));
    RGM_OWNED(rgm_model) model = NULL;
    rgm_comparison found;
    rgm_plan_search_step(state->plan, 1);
    RGM_TRY(model_in(context, fitting, &trial, &model));
    RGM_TRY(rgm_compare_features(context, fitting, &state->observed, model, CHOOSING_FEATURES,
                                 state->samples, &found));
    for (size_t feature = 0; feature < RGM_FEATURE_COUNT; feature++) {
        if (CHOOSING_FEATURES >> feature & 1) {
            trial.misfit += pow(found.z[feature], 2) + 2 * log(found.spread[feature]);
        }
    }
    if (!fitting->quick) {
        set_interval(state, found.edges_variance, &trial);
    }
    size_t place = state->count++;
    for (; place > 0 && state->spaces[place - 1].misfit > trial.misfit; place--) {
        state->spaces[place] = state->spaces[place - 1];
    }
    state->spaces[place] = trial;
    *z = found.z[RGM_TRANSITIVITY];
    return RGM_OK;
}

/* The transitivity for small r: the chance that two points of a ball are within its radius. */
static double limiting_transitivity(uint32_t dimension)
{
    return 1.5 * rgm_beta_cdf(0.75, (dimension + 1) / 2.0, 0.5);
}

/* Starts from the dimension that the limit suggests, and goes each way until the transitivity rules
 * out any further one. */
static rgm_status try_dimensions(rgm_context *context, search *state, bool torus)
{
    double transitivity = state->observed.of[RGM_TRANSITIVITY].plain;
    uint32_t first = 1;
    while (first < MOST_DIMENSIONS &&
           2 * transitivity < limiting_transitivity(first) + limiting_transitivity(first + 1)) {
        first++;
    }
    double first_z;
    RGM_TRY(try_space(context, state, first, torus, &first_z));
    double z = first_z;
    for (uint32_t dimension = first - 1; dimension > 0 && z > -sqrt(RULED_OUT); dimension--) {
        RGM_TRY(try_space(context, state, dimension, torus, &z));
    }
    z = first_z;
    for (uint32_t dimension = first + 1; dimension <= MOST_DIMENSIONS && z < sqrt(RULED_OUT);
         dimension++) {
        RGM_TRY(try_space(context, state, dimension, torus, &z));
    }
    return RGM_OK;
}

/* Drops the spaces that are ruled out, and returns an r whose interval spans the rest. */
static rgm_estimate span_spaces(search *state)
{
    while (state->spaces[state->count - 1].misfit > state->spaces[0].misfit + RULED_OUT) {
        state->count--;
    }
    rgm_estimate r = state->spaces[0].r;
    for (const space *kept = state->spaces; kept < state->spaces + state->count; kept++) {
        r.low = fmin(r.low, kept->r.low);
        r.high = fmax(r.high, kept->r.high);
    }
    return r;
}

static rgm_status put_spaces(rgm_context *context, const search *state)
{
    rgm_result *result = state->fitting->result;
    for (const space *kept = state->spaces; kept < state->spaces + state->count; kept++) {
        RGM_OWNED(rgm_model) model = NULL;
        RGM_TRY(model_in(context, state->fitting, kept, &model));
        rgm_put_integer(result, "spaces", "dimension", kept->dimension);
        rgm_put_boolean(result, "spaces", "torus", kept->torus);
        rgm_put_real(result, "spaces", "r", kept->r.value);
        rgm_put_model(result, "spaces", "spec", model);
    }
    return RGM_OK;
}

static rgm_status make_model(rgm_context *context, const void *user, size_t index,
                             rgm_model **model)
{
    const search *state = user;
    return model_in(context, state->fitting, &state->spaces[index], model);
}

/* Higher dimensions are the slowest to simulate, and most graphs that point to them are plainly not
 * geometric: they have far fewer triangles than even the highest gives. */
static rgm_status check_triangles(rgm_context *context, const rgm_features *observed)
{
    rgm_feature own = observed->of[RGM_TRANSITIVITY];
    double least = limiting_transitivity(MOST_DIMENSIONS);
    if (own.value + HOPELESS * own.least_spread < sqrt(least * LEAST_SHARE_OF_TRIANGLES)) {
        return RGM_FAIL(context, RGM_ERROR_DATA,
                        "the model does not fit: the transitivity is %.2g, and a geometric graph "
                        "in up to %d dimensions has about %.2g or more",
                        own.plain, MOST_DIMENSIONS, least);
    }
    return RGM_OK;
}

static rgm_status refit(rgm_context *context, const rgm_model *like, const rgm_graph *graph,
                        rgm_model **model)
{
    const rgm_point_grid *grid = like->state;
    space same = {grid->dimension, grid->torus};
    rgm_edge_counts counts;
    RGM_TRY(rgm_count_simple_edges(context, graph, &counts));
    same.r.value = radius_of(&same, (double)counts.edges / (double)rgm_pair_count(graph->n, 0));
    return model_in(context, &(rgm_fitting){.n = graph->n}, &same, model);
}

static rgm_status fit(rgm_context *context, rgm_fitting *fitting)
{
    if (fitting->edges == 0 || fitting->edges == rgm_pair_count(fitting->n, 0)) {
        return RGM_FAIL(context, RGM_ERROR_DATA, "the graph has %s, so it shows no geometry",
                        fitting->edges ? "every edge" : "no edges");
    }
    RGM_PLAN(context, plan, "fitting by simulation", USUAL_SPACES + 1);
    search state = {fitting, &plan, .samples = fitting->options.samples};
    if (state.samples == 0) {
        state.samples =
            rgm_max(FEWEST_SAMPLES, rgm_min(fitting->quick ? QUICK_SAMPLES : MOST_SAMPLES,
                                            EDGES_PER_SPACE / (fitting->edges + fitting->n)));
    }
    RGM_TRY(rgm_measure_features(context, fitting->graph, CHOOSING_FEATURES, &state.observed));
    RGM_TRY(check_triangles(context, &state.observed));
    RGM_TRY(try_dimensions(context, &state, false));
    RGM_TRY(try_dimensions(context, &state, true));
    rgm_estimate r = span_spaces(&state);
    RGM_TRY(put_spaces(context, &state));
    rgm_model_check check = {state.count, make_model, &state, rgm_affordable_features(fitting)};
    rgm_plan_search_step(&plan, 1);
    RGM_TRY(rgm_check_model(context, fitting, &check, &r));
    if (state.count > 1 && !isnan(r.low)) {
        rgm_put_note(fitting->result, "Another space fits nearly as well, and the interval for r "
                                      "spans all those in the table 'spaces'.");
    }
    rgm_put_method(fitting, "simulated moments: r from the number of edges, and the space from "
                            "transitivity, degrees and distances");
    rgm_put_likelihood(fitting, NAN, NULL, 3);
    rgm_put_estimate(fitting, "r", r);
    rgm_put_whole_estimate(fitting, "dimension", state.spaces[0].dimension);
    rgm_put_whole_estimate(fitting, "torus", state.spaces[0].torus);
    return make_model(context, &state, 0, &fitting->model);
}

const rgm_estimator rgm_geometric_estimator = {
    .name = "geometric",
    .summary = "r, the dimension and whether the space is a torus, by simulation",
    .accepts = RGM_GIVEN_UNDIRECTED,
    .has_places = true,
    .fit = fit,
    .refit = refit,
};
