#include "fit/weight_fit.h"

#include "fit/pick_likelihood.h"
#include "fit/profile.h"
#include "numeric/special.h"

#include <math.h>

enum {
    /* A history with more picks than the first is climbed by Newton's method, from the fit to its
     * start: one part in as many as the second, up to that first number of picks again. */
    LONG_HISTORY = 1 << 15,
    PILOT_PARTS = 16,
    ELLIPSE_POINTS = 256
};

/* A parameter, as a coordinate in which the likelihood is nearer to a parabola. */
typedef struct {
    const char *name;
    double (*value_at)(double coordinate);
    double lowest, highest, start; /* As coordinates. */
    double least;                  /* What `lowest` stands for. `highest` stands for infinity. */
} axis;

static double unchanged(double x)
{
    return x;
}

/* A node of in-degree 0 needs a > 0, and an exponent that is not negative. */
static const axis exponent_axes[] = {{"exponent", unchanged, -10, 10, 1, -INFINITY},
                                     {"exponent", unchanged, 1e-6, 10, 1, 0}};
static const axis a_axes[] = {{"a", sinh, -25, 25, 0, -INFINITY}, {"a", exp, -20, 25, 0, 0}};

typedef struct {
    rgm_history history;
    rgm_degree_weight *table;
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
    const problem *task = user;
    rgm_weight_fit weights = weights_at(task, point);
    return rgm_history_log_likelihood(context, &task->history, weights.exponent, weights.a,
                                      task->table, value);
}

static rgm_surface surface_of(problem *task, double reach)
{
    rgm_surface surface = {.dimension = task->dimension,
                           .scale = 1 / sqrt((double)task->history.picks + 25),
                           .reach = reach,
                           .evaluate = evaluate,
                           .user = task};
    for (size_t i = 0; i < task->dimension; i++) {
        surface.lowest[i] = task->axes[i]->lowest;
        surface.highest[i] = task->axes[i]->highest;
    }
    return surface;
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

static rgm_status find_summit(rgm_context *context, problem *task, double reach, rgm_summit *summit)
{
    *summit = (rgm_summit){0};
    for (size_t i = 0; i < task->dimension; i++) {
        summit->coordinates[i].value = task->axes[i]->start;
    }
    if (task->history.picks == 0) {
        for (size_t i = 0; i < task->dimension; i++) {
            const axis *along = task->axes[i];
            summit->coordinates[i] =
                (rgm_estimate){along->start, along->lowest, along->highest, RGM_UNDETERMINED};
        }
        return RGM_OK;
    }
    rgm_surface surface = surface_of(task, reach);
    if (task->history.picks > LONG_HISTORY) {
        problem pilot = *task;
        pilot.history = rgm_history_prefix(
            &task->history, rgm_min(LONG_HISTORY, task->history.picks / PILOT_PARTS));
        rgm_surface pilot_surface = surface_of(&pilot, 0);
        rgm_summit guess = *summit;
        bool found;
        RGM_TRY(rgm_profile_surface(context, &pilot_surface, &guess));
        RGM_TRY(task->dimension == 2 && !task->history.directed
                    ? climb_by_slope(context, task, surface, &guess, &found)
                    : rgm_climb_parabola(context, &surface, &guess, &found));
        if (found) {
            *summit = guess;
            return RGM_OK;
        }
    }
    return rgm_profile_surface(context, &surface, summit);
}

static double parameter_at(const axis *along, double coordinate)
{
    if (coordinate <= along->lowest || coordinate >= along->highest) {
        return coordinate <= along->lowest ? along->least : INFINITY;
    }
    return along->value_at(coordinate);
}

/* `stranded` says that an earlier parameter has no maximum. The best value of this one then depends
 * on where that search was stopped. */
static void put_parameter(const rgm_fitting *fitting, const axis *along, rgm_estimate coordinate,
                          bool stranded)
{
    rgm_estimate estimate = {parameter_at(along, coordinate.value),
                             parameter_at(along, coordinate.low),
                             parameter_at(along, coordinate.high), coordinate.state};
    if (stranded && estimate.state == RGM_INTERIOR) {
        estimate.state = RGM_NO_MAXIMUM;
        rgm_put_estimate(fitting, along->name, estimate);
        rgm_put_note(fitting->result, "So %s has no estimate either.", along->name);
        return;
    }
    rgm_put_estimate(fitting, along->name, estimate);
    if (estimate.state == RGM_UNDETERMINED) {
        rgm_put_note(fitting->result, "The history does not determine %s: the likelihood is level.",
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
    double statistic = fmax(0, 2 * (greatest - linear)) / task->history.dispersion;
    rgm_put_real(fitting->result, NULL, "linear_log_likelihood", linear);
    rgm_put_real(fitting->result, NULL, "linear_statistic", statistic);
    rgm_put_real(fitting->result, NULL, "linear_p", rgm_chi_square_tail(statistic, 1));
    return RGM_OK;
}

rgm_status rgm_fit_weights(rgm_context *context, const rgm_fitting *fitting, uint64_t m,
                           uint32_t free_parameters, rgm_weight_fit *weights)
{
    RGM_POOL(pool);
    problem task = {.free_parameters = free_parameters, .typical_degree = 2 * (double)m};
    if (free_parameters & RGM_FREE_EXPONENT) {
        task.axes[task.dimension++] = &exponent_axes[fitting->flags != 0];
    }
    if (free_parameters != RGM_FREE_EXPONENT) {
        task.axes[task.dimension++] = &a_axes[fitting->flags != 0];
    }
    RGM_TRY(rgm_history_read(context, fitting, m, &pool, &task.history));
    task.table = rgm_pool_array(context, &pool, task.history.greatest_degree + UINT64_C(1),
                                sizeof *task.table);
    RGM_TRY(pool.status);
    double reach = rgm_interval_reach(fitting) * sqrt(task.history.dispersion);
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
