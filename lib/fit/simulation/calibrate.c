/* Each trial value gets a score: how many standard deviations its graphs' mean statistic lies above
 * the observed one. The score rises with the value, so the estimate and the two limits are where it
 * crosses 0 and the two critical scores. The three searches share their trials.
 *
 * In a large graph the interval is so short that the score is a straight line across it. One batch
 * of graphs then gives its height and spread, and a few graphs far to each side give its slope. */
#include "fit/simulation/calibrate.h"

#include "core/parallel.h"
#include "numeric/special.h"
#include "random/replicate.h"

#include <math.h>

enum {
    TRIALS_PER_CROSSING = 16,
    /* The default samples at each trial value fall from USUAL_SAMPLES to LARGE_GRAPH_SAMPLES, so as
     * to draw about EDGES_PER_TRIAL edges. Fewer samples only widen the interval, by 13% at 16. */
    USUAL_SAMPLES = 100,
    LARGE_GRAPH_SAMPLES = 16,
    EDGES_PER_TRIAL = 10000000,
    QUICK_SAMPLES = 8,
    /* A graph with LARGE_GRAPH edges tries a straight line first. Its slope comes from SIDE_SAMPLES
     * graphs at SIDE_STEPS steps to each side, and its centre may move MOST_MOVES times. */
    LARGE_GRAPH = 100000,
    SIDE_SAMPLES = 2,
    SIDE_STEPS = 10,
    MOST_MOVES = 5,
    /* For the forecast: the usual number of trial values, and the check's cost in graphs. */
    USUAL_TRIALS = 4,
    USUAL_CHECK = 12
};

/* A crossing is interpolated once the scores of the two trials around it differ by WIDEST_BRACKET
 * or less, or one of them is within CLOSE_ENOUGH of the target. For a limit that must be the outer
 * trial, so that an error widens the interval. */
static const double WIDEST_BRACKET = 2.5;
static const double CLOSE_ENOUGH = 0.25;
/* Scores inside this are never near a limit, and need no check against the ranks. */
static const double CENTRAL_SCORE = 1.5;

/* The trials that give a line its slope go at most this share of the way to the end of the range,
 * so that the score bends little between them. */
static const double SMOOTH_SHARE = 0.25;
/* The straight line is trusted if the trials to each side score at least LEAST_SIDE_SCORE, and the
 * one between them at most GREATEST_MIDDLE_SCORE. The slope's error is then under a tenth, and adds
 * little to the estimate's. */
static const double LEAST_SIDE_SCORE = 7;
static const double GREATEST_MIDDLE_SCORE = 3;

/* A greater score means that the samples are all the same, but for rounding. */
static const double ROUNDING_SCORE = 1e9;

typedef struct {
    double value, score;
} trial;

/* How far a batch of simulated statistics lies above the observed one. */
typedef struct {
    double mean;
    double spread; /* The standard deviation of that mean, if the value on trial is the true one. */
} batch;

typedef struct {
    rgm_fitting *fitting;
    const rgm_calibration *calibration;
    rgm_plan *plan; /* In simulated graphs. */
    uint64_t samples;
    double *statistics;
    const rgm_model *model; /* The one being simulated, whose parameter is `value`. */
    double value;
    size_t count;
    trial trials[3 * TRIALS_PER_CROSSING + 1]; /* By increasing value. */
} search;

static rgm_status run_sample(rgm_context *worker, void *shared, uint64_t index, void *record)
{
    (void)index;
    const search *state = shared;
    RGM_OWNED(rgm_graph) graph = NULL;
    RGM_TRY(rgm_model_sample(worker, state->model, &graph));
    return state->calibration->measure(worker, state->calibration->user, state->value, graph,
                                       record);
}

/* Leaves in `statistics` how far each of `count` graphs of this value is above the observed one. */
static rgm_status simulate(rgm_context *context, search *state, double value, uint64_t count,
                           batch *found)
{
    const rgm_calibration *calibration = state->calibration;
    const rgm_fitting *fitting = state->fitting;
    double observed;
    RGM_OWNED(rgm_model) model = NULL;
    RGM_TRY(calibration->measure(context, calibration->user, value, fitting->graph, &observed));
    RGM_TRY(calibration->make_model(context, calibration->user, value, &model));
    rgm_plan_search_step(state->plan, (double)count);
    state->model = model;
    state->value = value;
    double nanoseconds = 20 * (double)count * (double)(fitting->edges + fitting->n);
    rgm_replicates replicates = {
        .stage = "simulating the model",
        .count = count,
        .record_size = sizeof *state->statistics,
        .workers = rgm_worker_count_within(context, count, nanoseconds,
                                           rgm_sample_bytes(fitting->n, (double)fitting->edges)),
        .run = run_sample,
        .shared = state};
    RGM_TRY(rgm_replicates_run(context, &replicates, state->statistics));
    rgm_count_simulated(state->fitting, count);
    double mean = 0;
    for (uint64_t i = 0; i < count; i++) {
        state->statistics[i] -= observed;
        mean += state->statistics[i] / (double)count;
    }
    double squares = 0;
    for (uint64_t i = 0; i < count; i++) {
        squares += (state->statistics[i] - mean) * (state->statistics[i] - mean);
    }
    *found = (batch){mean, sqrt(squares / (double)(count - 1) * (1 + 1 / (double)count))};
    return RGM_OK;
}

/* Near a boundary the statistic is discrete and skewed, and the normal score overstates how rare
 * the observed one is. So where the ranks show a heavier tail, they decide. */
static double score_of(const search *state, batch found)
{
    double count = (double)state->samples;
    double mean = found.mean;
    uint64_t beyond = 0;
    for (uint64_t i = 0; i < state->samples; i++) {
        beyond += state->statistics[i] * mean <= 0;
    }
    double size = mean == 0 ? 0 : fabs(mean) / found.spread;
    if (size > CENTRAL_SCORE && beyond > 0) {
        double by_rank = -rgm_normal_quantile(((double)beyond - 0.5) / count);
        size = fmax(CENTRAL_SCORE, fmin(size, by_rank));
    }
    return copysign(size > ROUNDING_SCORE ? INFINITY : size, mean);
}

static rgm_status score_value(rgm_context *context, search *state, double value, double *score)
{
    batch found;
    RGM_TRY(simulate(context, state, value, state->samples, &found));
    *score = score_of(state, found);
    return RGM_OK;
}

static rgm_status try_value(rgm_context *context, search *state, double value)
{
    double score;
    value = fmin(state->calibration->turn, fmax(state->calibration->lowest, value));
    RGM_TRY(score_value(context, state, value, &score));
    size_t place = state->count++;
    for (; place > 0 && state->trials[place - 1].value > value; place--) {
        state->trials[place] = state->trials[place - 1];
    }
    state->trials[place] = (trial){value, score};
    return RGM_OK;
}

/* How many trials lie before the crossing. If noise makes several, a limit takes the outermost. */
static size_t trials_before(const search *state, double target)
{
    size_t before = target > 0 ? state->count : 0;
    while (target > 0 && before > 0 && state->trials[before - 1].score > target) {
        before--;
    }
    while (target <= 0 && before < state->count && state->trials[before].score < target) {
        before++;
    }
    return before;
}

static double interpolate(trial left, trial right, double target, double margin)
{
    double rise = right.score - left.score;
    double share = isfinite(rise) ? (target - left.score) / rise : 0.5;
    return left.value + fmin(1 - margin, fmax(margin, share)) * (right.value - left.value);
}

/* Sets *crossing to the best guess so far, and returns the value to try next, or NaN if none. */
static double plan_trial(const search *state, double target, int round, double *crossing)
{
    const rgm_calibration *calibration = state->calibration;
    size_t before = trials_before(state, target);
    if (before == 0 || before == state->count) {
        trial first = state->trials[0];
        trial last = state->trials[state->count - 1];
        trial end = before == 0 ? first : last;
        *crossing = before == 0 ? calibration->lowest : calibration->turn;
        double leap = fmax(calibration->step * fmin(64, 0.25 + fabs(end.score - target) / 2),
                           (last.value - first.value) / 2);
        return end.value == *crossing ? NAN : end.value + (before == 0 ? -leap : leap);
    }
    trial left = state->trials[before - 1];
    trial right = state->trials[before];
    *crossing = interpolate(left, right, target, 0);
    double below = target - left.score;
    double above = right.score - target;
    if (below + above <= WIDEST_BRACKET ||
        (below <= CLOSE_ENOUGH && target <= 0 && isfinite(above)) ||
        (above <= CLOSE_ENOUGH && target >= 0 && isfinite(below))) {
        return NAN;
    }
    /* Aiming a little past the crossing replaces the far end of the bracket. If that keeps failing
     * the score is far from linear, and the search turns to halving. */
    return interpolate(left, right, target + (above > below ? 0.5 : -0.5),
                       fmin(0.5, 0.05 + 0.15 * round));
}

static rgm_status find_crossing(rgm_context *context, search *state, double target,
                                double *crossing)
{
    double next = plan_trial(state, target, 0, crossing);
    for (int round = 0; round < TRIALS_PER_CROSSING && !isnan(next); round++) {
        RGM_TRY(try_value(context, state, next));
        next = plan_trial(state, target, round + 1, crossing);
    }
    return RGM_OK;
}

static uint64_t sample_count(const rgm_fitting *fitting)
{
    if (fitting->options.samples || fitting->quick) {
        return fitting->options.samples ? fitting->options.samples : QUICK_SAMPLES;
    }
    uint64_t affordable = EDGES_PER_TRIAL / (fitting->edges + 1);
    return rgm_max(LARGE_GRAPH_SAMPLES, rgm_min(USUAL_SAMPLES, affordable));
}

/* Student's quantile, by the start of its expansion in 1 / freedom. */
static double critical_score(const search *state)
{
    double z = rgm_interval_reach(state->fitting);
    double freedom = (double)state->samples - 1;
    return z + z * (z * z + 1) / (4 * freedom) +
           z * (5 * pow(z, 4) + 16 * z * z + 3) / (96 * freedom * freedom);
}

static rgm_status find_limits(rgm_context *context, search *state, rgm_estimate *estimate)
{
    double critical = critical_score(state);
    RGM_TRY(find_crossing(context, state, -critical, &estimate->low));
    RGM_TRY(find_crossing(context, state, critical, &estimate->high));
    if (trials_before(state, -critical) == state->count || trials_before(state, critical) == 0) {
        rgm_reject_model(state->fitting, estimate,
                         "The graph is more extreme than the model's own graphs at every value of "
                         "the parameter");
        return RGM_OK;
    }
    estimate->low = fmin(estimate->low, estimate->value);
    estimate->high = fmax(estimate->high, estimate->value);
    return RGM_OK;
}

/* Beyond `turn` the statistic falls again, so the top of the range may explain the graph as well as
 * a smaller value does. This tries that value, and widens the interval if so. */
static rgm_status look_past_turn(rgm_context *context, search *state, rgm_estimate *estimate)
{
    const rgm_calibration *calibration = state->calibration;
    double score;
    RGM_TRY(score_value(context, state, calibration->highest, &score));
    if (estimate->value == calibration->turn &&
        score > state->trials[state->count - 1].score * 1.1 - 0.5) {
        estimate->value = calibration->highest;
    }
    bool doubled = estimate->high < calibration->turn && score <= critical_score(state);
    if (doubled) {
        rgm_put_note(state->fitting->result,
                     "A much greater value gives graphs like this one too. The estimate is the "
                     "smaller value, and the interval spans both.");
    }
    if (doubled || estimate->high >= calibration->turn) {
        estimate->high = calibration->highest;
    }
    return RGM_OK;
}

/* Moves `value` to the crossing of the parabola through three small batches, and gives the slope
 * there. Both are NaN if it has no crossing. */
static rgm_status move_to_crossing(rgm_context *context, search *state, double reach, double *value,
                                   double *slope)
{
    batch found[3];
    for (int i = 0; i < 3; i++) {
        RGM_TRY(simulate(context, state, *value + (i - 1) * reach, SIDE_SAMPLES, &found[i]));
    }
    double rise = (found[2].mean - found[0].mean) / 2;
    double bend = found[2].mean + found[0].mean - 2 * found[1].mean;
    double rise_there = sqrt(rise * rise - 2 * bend * found[1].mean);
    *value -= reach * 2 * found[1].mean / (rise + rise_there);
    *slope = rise_there / reach;
    return RGM_OK;
}

/* The method for a large graph: takes the score as a straight line in the value. It sets the
 * estimate only if that line proves steep and straight enough. */
static rgm_status follow_line(rgm_context *context, search *state, rgm_estimate *estimate)
{
    const rgm_calibration *calibration = state->calibration;
    double value = calibration->start;
    double before = NAN;
    double slope = 0;
    double reach = 0;
    for (int moves = 0; !(fabs(value - before) < reach / 2); moves++) {
        double room = fmin(value - calibration->lowest, calibration->turn - value);
        reach = fmin(SIDE_STEPS * calibration->step, SMOOTH_SHARE * room);
        if (moves == MOST_MOVES || isnan(value) || reach < SIDE_STEPS * calibration->step / 2) {
            return RGM_OK;
        }
        before = value;
        RGM_TRY(move_to_crossing(context, state, reach, &value, &slope));
    }
    batch middle;
    RGM_TRY(simulate(context, state, value, state->samples, &middle));
    if (slope * reach > LEAST_SIDE_SCORE * middle.spread &&
        fabs(middle.mean) < GREATEST_MIDDLE_SCORE * middle.spread) {
        value -= middle.mean / slope;
        double margin = state->fitting->quick ? NAN : critical_score(state) * middle.spread / slope;
        *estimate = (rgm_estimate){value, value - margin, value + margin};
    }
    return RGM_OK;
}

/* The estimate, and then its limits. */
typedef struct {
    const rgm_calibration *calibration;
    double values[3];
} plausible_values;

static rgm_status make_plausible(rgm_context *context, const void *user, size_t index,
                                 rgm_model **model)
{
    const plausible_values *plausible = user;
    const rgm_calibration *calibration = plausible->calibration;
    return calibration->make_model(context, calibration->user, plausible->values[index], model);
}

rgm_status rgm_calibrate(rgm_context *context, rgm_fitting *fitting,
                         const rgm_calibration *calibration, rgm_estimate *estimate)
{
    RGM_POOL(pool);
    search state = {.fitting = fitting, .calibration = calibration};
    state.samples = sample_count(fitting);
    state.statistics = rgm_pool_array(context, &pool, state.samples, sizeof *state.statistics);
    RGM_TRY(pool.status);
    uint64_t usual = fitting->edges >= LARGE_GRAPH ? state.samples + UINT64_C(3) * SIDE_SAMPLES
                                                   : USUAL_TRIALS * state.samples;
    RGM_PLAN(context, plan, "fitting by simulation", usual + (fitting->quick ? 0 : USUAL_CHECK));
    state.plan = &plan;
    *estimate = (rgm_estimate){NAN, NAN, NAN};
    if (fitting->edges >= LARGE_GRAPH) {
        RGM_TRY(follow_line(context, &state, estimate));
    }
    if (isnan(estimate->value)) {
        RGM_TRY(try_value(context, &state, calibration->start));
        RGM_TRY(find_crossing(context, &state, 0, &estimate->value));
        if (!fitting->quick) {
            RGM_TRY(find_limits(context, &state, estimate));
        }
    }
    if (calibration->turn < calibration->highest) {
        RGM_TRY(look_past_turn(context, &state, estimate));
    }
    if (estimate->value <= calibration->lowest || estimate->value >= calibration->highest) {
        estimate->state = RGM_BOUNDARY;
    }
    plausible_values plausible = {calibration, {estimate->value, estimate->low, estimate->high}};
    rgm_model_check check = {RGM_COUNT_OF(plausible.values), make_plausible, &plausible,
                             calibration->checked_features, calibration->tolerated_factor};
    plan.total = plan.done + plan.step + USUAL_CHECK;
    rgm_plan_step(&plan, USUAL_CHECK);
    return rgm_check_model(context, fitting, &check, estimate);
}
