/* The general method is a profile search. Two more serve long histories, each many times faster
 * where it applies: Newton's method if the likelihood is a sharp parabola, and otherwise the
 * profile search on sums by segment (segments.h). Neither can replace the other. With 90,000 edges,
 * Newton's method or its pilot saves a factor of 20 at exponent 1.3, where hubs spoil the sums, and
 * the sums save as much at exponent 0.1, where the likelihood is too flat for Newton's method. */
#include "fit/growth/weight_fit.h"

#include "fit/growth/pick_likelihood.h"
#include "fit/growth/profile.h"
#include "numeric/special.h"

#include <math.h>

enum {
    /* A history with more than LONG_HISTORY picks is fitted by Newton's method. That starts from a
     * pilot fit to the first 1 / PILOT_PARTS of the picks, or to LONG_HISTORY of them if fewer. */
    LONG_HISTORY = 1 << 15,
    PILOT_PARTS = 16,
    ELLIPSE_POINTS = 256
};

/* A parameter, as a coordinate in which the likelihood is nearer to a parabola. */
typedef struct {
    const char *name;
    double (*value_at)(double coordinate);
    double lowest, highest, start; /* These three are coordinates. */
    /* The parameter's value at `lowest`. At `highest` it is infinite. */
    double least;
} axis;

static double unchanged(double x)
{
    return x;
}

/* A node of in-degree 0 needs a > 0, and an exponent that is not negative. */
static const axis exponent_axes[] = {{"exponent", unchanged, -10, 10, 1, -INFINITY},
                                     {"exponent", unchanged, 1e-6, 10, 1, 0}};
static const axis a_axes[] = {{"a", sinh, -300, 300, 0, -INFINITY}, {"a", exp, -20, 25, 0, 0}};

typedef struct {
    rgm_pick_likelihood likelihood;
    uint32_t free_parameters;
    size_t dimension;
    const axis *axes[RGM_MOST_COORDINATES];
    double typical_degree;
} problem;

static rgm_weight_fit weights_at(const problem *task, const double *point)
{
    size_t last = task->dimension > 1 ? 1 : 0;
    return (rgm_weight_fit){
        .exponent = task->free_parameters & RGM_FREE_EXPONENT ? point[0] : 1,
        .a = task->free_parameters & RGM_FREE_A ? task->axes[last]->value_at(point[last]) : 0,
    };
}

static rgm_status evaluate(rgm_context *context, void *user, const double *point, double *value)
{
    problem *task = user;
    rgm_weight_fit weights = weights_at(task, point);
    return rgm_history_log_likelihood(context, &task->likelihood, weights.exponent, weights.a,
                                      value);
}

static rgm_surface surface_of(problem *task, double reach)
{
    rgm_surface surface = {.dimension = task->dimension,
                           .scale = 1 / sqrt((double)task->likelihood.history.picks + 25),
                           .reach = reach,
                           .evaluate = evaluate,
                           .user = task};
    for (size_t i = 0; i < task->dimension; i++) {
        surface.lowest[i] = task->axes[i]->lowest;
        surface.highest[i] = task->axes[i]->highest;
    }
    return surface;
}

/* In an undirected graph, a must exceed minus the least power of a degree, and its useful values
 * may be as close to that as 1e-20 or as far as 1e40, depending on the exponent. So the profile's
 * second coordinate is the clearance: the logarithm of the least weight, scaled to run from far
 * below the gap between the two least weights to far above the greatest weight. */
static const double MOST_CLEARANCE = 20;
/* At exponent 0 the powers are all equal, and close to it rounding hides their differences. */
static const double LEAST_EXPONENT = 1e-4;

static bool a_may_be_negative(const problem *task)
{
    return task->dimension == 2 && !task->likelihood.history.directed;
}

static double clear_of_zero(double exponent)
{
    return copysign(fmax(fabs(exponent), LEAST_EXPONENT), exponent);
}

static double a_coordinate_of_clearance(void *user, const double *point)
{
    const rgm_history *history = &((const problem *)user)->likelihood.history;
    double exponent = clear_of_zero(point[0]);
    double lightest = exponent > 0 ? history->least_degree : history->greatest_degree;
    double heaviest = exponent > 0 ? history->greatest_degree : history->least_degree;
    double log_step = log(expm1(exponent * log1p(copysign(1, exponent) / lightest)));
    double log_span = log(expm1(exponent * log(heaviest / lightest)));
    double share = (1 + point[1] / MOST_CLEARANCE) / 2;
    return asinh(pow(lightest, exponent) *
                 expm1(point[1] + log_step + share * (log_span - log_step)));
}

static rgm_status evaluate_by_clearance(rgm_context *context, void *user, const double *point,
                                        double *value)
{
    return evaluate(context, user,
                    (double[]){clear_of_zero(point[0]), a_coordinate_of_clearance(user, point)},
                    value);
}

static rgm_status profile(rgm_context *context, problem *task, double reach, rgm_summit *summit)
{
    rgm_surface surface = surface_of(task, reach);
    if (!a_may_be_negative(task)) {
        return rgm_profile_surface(context, &surface, summit);
    }
    surface.evaluate = evaluate_by_clearance;
    surface.derive = a_coordinate_of_clearance;
    surface.lowest[1] = -MOST_CLEARANCE;
    surface.highest[1] = MOST_CLEARANCE;
    RGM_TRY(rgm_profile_surface(context, &surface, summit));
    summit->coordinates[0].value = clear_of_zero(summit->coordinates[0].value);
    return RGM_OK;
}

/* In an undirected graph a greater a can offset a greater exponent, along a ridge too narrow and
 * curved for Newton's method. The ridge is straight if the second coordinate is the slope of log
 * weight against log degree, at a typical degree. */
static double a_of_slope(const problem *task, double exponent, double slope)
{
    return pow(task->typical_degree, exponent) * (exponent / slope - 1);
}

static rgm_status evaluate_by_slope(rgm_context *context, void *user, const double *point,
                                    double *value)
{
    double a = a_of_slope(user, point[0], point[1]);
    return evaluate(context, user, (double[]){point[0], asinh(a)}, value);
}

static rgm_status climb_by_slope(rgm_context *context, problem *task, rgm_surface surface,
                                 rgm_summit *summit, bool *found)
{
    rgm_summit top = *summit;
    rgm_estimate *exponent = &top.coordinates[0];
    rgm_estimate *slope = &top.coordinates[1];
    slope->value =
        exponent->value / (1 + sinh(slope->value) / pow(task->typical_degree, exponent->value));
    surface.evaluate = evaluate_by_slope;
    RGM_TRY(rgm_climb_parabola(context, &surface, &top, found));
    if (!*found) {
        return RGM_OK;
    }
    /* The limits of a are its extremes on the ellipse that touches the other two intervals. */
    rgm_estimate a = {asinh(a_of_slope(task, exponent->value, slope->value)), NAN, NAN};
    for (int point = 0; point < ELLIPSE_POINTS; point++) {
        double angle = 2 * M_PI * point / ELLIPSE_POINTS;
        double x = exponent->value + (exponent->high - exponent->value) * cos(angle);
        double y = slope->value + (slope->high - slope->value) * cos(angle - acos(top.correlation));
        *found &= !(x / y <= 0);
        a.low = fmin(a.low, asinh(a_of_slope(task, x, y)));
        a.high = fmax(a.high, asinh(a_of_slope(task, x, y)));
    }
    *slope = a;
    *summit = *found ? top : *summit;
    return RGM_OK;
}

static rgm_status climb_from_pilot(rgm_context *context, problem *task, double reach,
                                   rgm_summit *guess, bool *found)
{
    uint64_t picks = rgm_min(LONG_HISTORY, task->likelihood.history.picks / PILOT_PARTS);
    problem pilot = *task;
    RGM_TRY(
        rgm_history_prefix(context, &task->likelihood.history, picks, &pilot.likelihood.history));
    RGM_TRY(profile(context, &pilot, 0, guess));
    rgm_surface surface = surface_of(task, reach);
    return a_may_be_negative(task) ? climb_by_slope(context, task, surface, guess, found)
                                   : rgm_climb_parabola(context, &surface, guess, found);
}

static rgm_status find_summit(rgm_context *context, problem *task, double reach, rgm_summit *summit)
{
    *summit = (rgm_summit){0};
    for (size_t i = 0; i < task->dimension; i++) {
        summit->coordinates[i].value = task->axes[i]->start;
    }
    if (task->likelihood.history.picks == 0) {
        for (size_t i = 0; i < task->dimension; i++) {
            const axis *along = task->axes[i];
            summit->coordinates[i] =
                (rgm_estimate){along->start, along->lowest, along->highest, RGM_UNDETERMINED};
        }
        return RGM_OK;
    }
    problem whole = *task;
    RGM_SEGMENTS(cut);
    if (task->likelihood.history.picks > LONG_HISTORY) {
        rgm_summit guess = *summit;
        bool found;
        RGM_TRY(climb_from_pilot(context, task, reach, &guess, &found));
        if (found) {
            *summit = guess;
            return RGM_OK;
        }
        RGM_TRY(rgm_cut_history(context, &task->likelihood.history, &cut));
        whole.likelihood.cut = &cut;
    }
    return profile(context, &whole, reach, summit);
}

static double parameter_at(const axis *along, double coordinate)
{
    if (coordinate <= along->lowest || coordinate >= along->highest) {
        return coordinate <= along->lowest ? along->least : INFINITY;
    }
    return along->value_at(coordinate);
}

/* If the first parameter has no maximum, the second's best value depends on where the search was
 * stopped, and so is no estimate. */
static void put_parameter(const rgm_fitting *fitting, const axis *along, rgm_estimate coordinate,
                          bool first_has_no_maximum)
{
    rgm_estimate estimate = {parameter_at(along, coordinate.value),
                             parameter_at(along, coordinate.low),
                             parameter_at(along, coordinate.high), coordinate.state};
    if (first_has_no_maximum && estimate.state == RGM_INTERIOR) {
        estimate.state = RGM_NO_MAXIMUM;
        rgm_put_estimate(fitting, along->name, estimate);
        rgm_put_note(fitting->result, "So %s has no estimate either.", along->name);
        return;
    }
    rgm_put_estimate(fitting, along->name, estimate);
    if (estimate.state == RGM_UNDETERMINED) {
        rgm_put_note(fitting->result, "The history does not determine %s: the likelihood is flat.",
                     along->name);
    } else if (estimate.state == RGM_NO_MAXIMUM) {
        rgm_put_note(
            fitting->result,
            "The likelihood has no maximum: it keeps rising as %s %s, as far as the search "
            "goes (%.3g).",
            along->name, estimate.value > 0 ? "grows" : "falls", along->value_at(coordinate.value));
    }
}

static rgm_status put_linear_test(rgm_context *context, const rgm_fitting *fitting, problem *task,
                                  double greatest)
{
    double linear;
    RGM_TRY(evaluate(context, task, (double[RGM_MOST_COORDINATES]){1}, &linear));
    double statistic = fmax(0, 2 * (greatest - linear)) / task->likelihood.history.dispersion;
    rgm_put_real(fitting->result, NULL, "linear_log_likelihood", linear);
    rgm_put_real(fitting->result, NULL, "linear_statistic", statistic);
    rgm_put_real(fitting->result, NULL, "linear_p", rgm_chi_square_tail(statistic, 1));
    return RGM_OK;
}

rgm_status rgm_fit_weights(rgm_context *context, const rgm_fitting *fitting, uint64_t m,
                           uint32_t free_parameters, rgm_weight_fit *weights)
{
    RGM_POOL(pool);
    problem task = {.likelihood.best = -INFINITY,
                    .free_parameters = free_parameters,
                    .typical_degree = 2 * (double)m};
    if (free_parameters & RGM_FREE_EXPONENT) {
        task.axes[task.dimension++] = &exponent_axes[fitting->flags != 0];
    }
    if (free_parameters != RGM_FREE_EXPONENT) {
        task.axes[task.dimension++] = &a_axes[fitting->flags != 0];
    }
    RGM_TRY(rgm_history_read(context, fitting, m, &pool, &task.likelihood.history));
    task.likelihood.table =
        rgm_pool_array(context, &pool, task.likelihood.history.greatest_degree + UINT64_C(1),
                       sizeof *task.likelihood.table);
    RGM_TRY(pool.status);
    double reach = rgm_interval_reach(fitting) * sqrt(task.likelihood.history.dispersion);
    rgm_summit summit;
    RGM_TRY(find_summit(context, &task, fitting->quick ? 0 : reach, &summit));

    rgm_put_method(fitting, "maximum likelihood of the history, with draws without replacement");
    rgm_put_likelihood(fitting, summit.log_likelihood, "history", task.dimension);
    double point[] = {summit.coordinates[0].value, summit.coordinates[1].value};
    *weights = weights_at(&task, point);
    weights->exists = true;
    for (size_t i = 0; i < task.dimension; i++) {
        put_parameter(fitting, task.axes[i], summit.coordinates[i],
                      summit.coordinates[0].state == RGM_NO_MAXIMUM);
        weights->exists &= summit.coordinates[i].state == RGM_INTERIOR;
    }
    return free_parameters == RGM_FREE_EXPONENT
               ? put_linear_test(context, fitting, &task, summit.log_likelihood)
               : RGM_OK;
}
