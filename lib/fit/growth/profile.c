#include "fit/growth/profile.h"

#include "numeric/solve.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum {
    GROWTH = 3, /* Each step uphill is this many times the last. */
    MOST_RESTARTS = 3,
    SLICES = 7, /* Across the confidence region, before closing in on its extremes. */
    USUAL_NEWTON_STEPS = 3,
    MOST_NEWTON_STEPS = 8
};

/* Log-likelihoods that differ by less than this count as equal. */
static const double FLAT = 1e-4;
/* A search stops within PRECISION times rgm_surface::scale of its goal, or within PRECISION times
 * FLAT of the top. */
static const double PRECISION = 0.01;
/* Up to this standard error, the cubic term moves a limit by a few hundredths of the width. */
static const double SHARP = 0.05;

typedef struct {
    rgm_context *context;
    const rgm_surface *surface;
    rgm_plan *plan;    /* Each evaluation is a step. */
    rgm_status status; /* The solvers' callbacks cannot return a status, so it is kept here. */
    size_t axis;       /* The coordinate that is being profiled. */
    double point[RGM_MOST_COORDINATES];
    double best_point[RGM_MOST_COORDINATES];
    double best;
    double stride; /* How far the other coordinate moved in its last climb. */
    double peak;   /* What the limits are measured from. */
} walk;

static double height(walk *state)
{
    double value = -INFINITY;
    if (state->status == RGM_OK) {
        rgm_plan_search_step(state->plan, 1);
        state->status =
            state->surface->evaluate(state->context, state->surface->user, state->point, &value);
    }
    if (value > state->best) {
        state->best = value;
        memcpy(state->best_point, state->point, sizeof state->point);
    }
    return isnan(value) ? -INFINITY : value;
}

static double within_range(const rgm_surface *surface, size_t axis, double x)
{
    return fmin(surface->highest[axis], fmax(surface->lowest[axis], x));
}

static rgm_point point_at(walk *state, size_t axis, rgm_function f, double x)
{
    x = within_range(state->surface, axis, x);
    return (rgm_point){x, f(x, state)};
}

/* Finds the top between `behind` and `ahead`, of which `here` is the highest point so far. */
static rgm_point close_in(walk *state, size_t axis, rgm_function f, rgm_point behind,
                          rgm_point here, rgm_point ahead)
{
    double tolerance = PRECISION * state->surface->scale;
    /* A point far below the best needs only enough precision to show that it is far below. */
    double gain = PRECISION * FLAT * (1 + pow(fmax(0, state->best - here.y), 2));
    gain = fmin(gain, PRECISION * FLAT + PRECISION * (state->best - here.y));
    if (here.y == -INFINITY) {
        return here;
    }
    if (ahead.x == here.x &&
        point_at(state, axis, f, here.x + copysign(tolerance, behind.x - here.x)).y <
            here.y - PRECISION * FLAT) {
        return here;
    }
    bool rightward = behind.x < ahead.x;
    return rgm_maximize_between(f, state, rightward ? behind : ahead, here,
                                rightward ? ahead : behind, tolerance, gain);
}

/* Walks uphill along `axis` in growing steps until it has passed the top, and then closes in. The
 * whole range would not do as a bracket, since the surface is level far from the top. */
static double climb(walk *state, size_t axis, rgm_function f, rgm_point start, double step)
{
    step = start.x < state->surface->highest[axis] ? step : -step;
    rgm_point behind = start;
    rgm_point here = point_at(state, axis, f, start.x + step);
    if (here.y <= start.y && start.y > -INFINITY) {
        behind = here;
        here = start;
        step /= -GROWTH;
    }
    rgm_point ahead;
    for (;;) {
        step *= GROWTH;
        bool at_end = within_range(state->surface, axis, here.x + step) == here.x;
        ahead = at_end ? here : point_at(state, axis, f, here.x + step);
        if (at_end || (ahead.y <= here.y && here.y > -INFINITY)) {
            break;
        }
        behind = here;
        here = ahead;
    }
    rgm_point top = close_in(state, axis, f, behind, here, ahead);
    state->point[axis] = top.x;
    return top.y;
}

static double along_other_axis(double x, void *user)
{
    walk *state = user;
    state->point[1 - state->axis] = x;
    return height(state);
}

/* The greatest height at which the profiled coordinate is x. */
static double profile(double x, void *user)
{
    walk *state = user;
    state->point[state->axis] = x;
    if (state->surface->dimension == 1) {
        return height(state);
    }
    /* The last climb's top is the usual start. If that was for a distant x it may lie on a plateau,
     * so the best point so far is tried too. */
    size_t other = 1 - state->axis;
    rgm_point start = {state->point[other], height(state)};
    if (start.x != state->best_point[other]) {
        rgm_point spare = point_at(state, other, along_other_axis, state->best_point[other]);
        start = spare.y < start.y ? start : spare;
    }
    double top =
        climb(state, other, along_other_axis, start, fmax(state->surface->scale, state->stride));
    state->stride = fmin(1, fabs(state->point[other] - start.x));
    return top;
}

/* How many standard errors a drop from the peak lies beyond the interval's limit. Unlike the drop
 * itself, that is nearly linear in the coordinate. */
static double excess_of_drop(const walk *state, double drop)
{
    double excess = sqrt(2 * fmax(0, drop)) - state->surface->reach;
    return fabs(excess) < PRECISION / 10 ? 0 : excess;
}

static double beyond_limit(double x, void *user)
{
    walk *state = user;
    return excess_of_drop(state, state->peak - profile(x, state));
}

static double beyond_slice(double x, void *user)
{
    walk *state = user;
    return excess_of_drop(state, state->peak - along_other_axis(x, state));
}

/* Finds the interval's limit on one `side` of `top`. It follows the profile if `axis` is the
 * profiled coordinate, and otherwise the slice on which the profiled coordinate stays fixed. *level
 * says whether the surface is as high at that end of the range as at its peak. */
static double find_limit(walk *state, size_t axis, rgm_point top, double side, bool *level)
{
    const rgm_surface *surface = state->surface;
    bool slice = axis != state->axis;
    double end = side < 0 ? surface->lowest[axis] : surface->highest[axis];
    rgm_point inside = {top.x, excess_of_drop(state, state->peak - top.y)};
    double distance = 2 * surface->scale;
    for (;;) {
        double x = within_range(surface, axis, top.x + side * distance);
        double drop = state->peak - (slice ? along_other_axis : profile)(x, state);
        rgm_point reached = {x, excess_of_drop(state, drop)};
        *level = x == end && drop < FLAT;
        if (!(drop < fmax(FLAT, surface->reach * surface->reach / 2))) {
            if (surface->reach == 0) {
                return NAN;
            }
            double limit = rgm_find_root_between(
                slice ? beyond_slice : beyond_limit, state, side < 0 ? reached : inside,
                side < 0 ? inside : reached, PRECISION * surface->scale);
            return isnan(limit) ? x : limit;
        }
        if (x == end) {
            return surface->reach == 0 ? NAN : end;
        }
        inside = reached;
        double fall = fmax(FLAT, drop - (state->peak - top.y));
        distance *= fmin(8, fmax(1.5, 1.2 * surface->reach / sqrt(2 * fall)));
    }
}

/* With `slice`, the first coordinate stays where it is best. */
static rgm_estimate profile_axis(walk *state, size_t axis, bool slice)
{
    state->axis = slice ? 0 : axis;
    bool level_below;
    bool level_above;
    rgm_estimate estimate = {.value = state->best_point[axis]};
    memcpy(state->point, state->best_point, sizeof state->point);
    estimate.low =
        find_limit(state, axis, (rgm_point){state->point[axis], state->peak}, -1, &level_below);
    memcpy(state->point, state->best_point, sizeof state->point);
    estimate.high =
        find_limit(state, axis, (rgm_point){state->point[axis], state->peak}, 1, &level_above);
    if (level_below || level_above) {
        estimate.state = level_below && level_above ? RGM_UNDETERMINED : RGM_NO_MAXIMUM;
        estimate.value = level_below ? state->surface->lowest[axis] : state->surface->highest[axis];
    }
    return estimate;
}

/* The search of the confidence region for the extremes of the derived value. */
typedef struct {
    walk *state;
    rgm_estimate first; /* The first coordinate. */
    double side;
    double extreme; /* The most extreme derived value so far, times `side`. */
} region;

/* The derived value times `side`, at the region's border where the first coordinate is x. */
static double extreme_at(region *search, double x)
{
    walk *state = search->state;
    const rgm_surface *surface = state->surface;
    double top = profile(x, state);
    double excess = excess_of_drop(state, state->peak - top);
    if (excess > PRECISION) {
        return -INFINITY;
    }
    double point[] = {x, state->point[1]};
    if (excess < 0) {
        bool level;
        double best = point[1];
        point[1] = find_limit(state, 1, (rgm_point){best, top}, search->side, &level);
        state->point[1] = best;
    }
    bool open = search->side > 0 && point[1] == surface->highest[1];
    double value = open ? INFINITY : search->side * surface->derive(surface->user, point);
    search->extreme = fmax(search->extreme, value);
    return value;
}

/* An ellipse's border is smooth in this angle, even at the first coordinate's limits. */
static double extreme_at_angle(double angle, void *user)
{
    region *search = user;
    double share = (1 - cos(angle)) / 2;
    return extreme_at(search, search->first.low + share * (search->first.high - search->first.low));
}

static double find_extreme(region search)
{
    if (search.extreme < INFINITY && search.first.low < 0 && search.first.high > 0) {
        extreme_at(&search, -DBL_MIN);
        extreme_at(&search, DBL_MIN);
    }
    rgm_point slices[SLICES];
    size_t best = 0;
    for (size_t i = 0; i < SLICES; i++) {
        if (search.extreme == INFINITY) {
            return search.side * INFINITY;
        }
        double angle = M_PI * (double)i / (SLICES - 1);
        slices[i] = (rgm_point){angle, extreme_at_angle(angle, &search)};
        best = slices[i].y > slices[best].y ? i : best;
    }
    if (best == SLICES - 1 && search.first.high == search.state->surface->highest[0]) {
        return search.side * INFINITY; /* It is still rising at the end of the range. */
    }
    if (isfinite(slices[best].y)) {
        rgm_maximize_between(extreme_at_angle, &search, slices[best - (best > 0)], slices[best],
                             slices[best + (best + 1 < SLICES)], 4 * PRECISION, 0);
    }
    return search.side * search.extreme;
}

static rgm_estimate estimate_derived(walk *state, rgm_estimate first)
{
    const rgm_surface *surface = state->surface;
    double best = state->best_point[0];
    rgm_estimate slice = profile_axis(state, 1, true);
    rgm_estimate derived = {surface->derive(surface->user, (double[]){best, slice.value}), NAN, NAN,
                            slice.state};
    if (surface->reach > 0) {
        double low = surface->derive(surface->user, (double[]){best, slice.low});
        double high = slice.high == surface->highest[1]
                          ? INFINITY
                          : surface->derive(surface->user, (double[]){best, slice.high});
        derived.low = find_extreme((region){state, first, -1, -low});
        derived.high = find_extreme((region){state, first, 1, high});
    }
    return derived;
}

/* The evaluations that a search usually takes, for the forecast. They are right to within a factor
 * of two on dense and sparse histories. */
static double usual_evaluations(const rgm_surface *surface)
{
    if (surface->reach == 0) {
        return surface->dimension == 1 ? 15 : 110;
    }
    return surface->dimension == 1 ? 25 : surface->derive ? 500 : 250;
}

rgm_status rgm_profile_surface(rgm_context *context, const rgm_surface *surface, rgm_summit *summit)
{
    RGM_PLAN(context, plan, "fitting the history", usual_evaluations(surface));
    walk state = {.context = context, .surface = surface, .plan = &plan, .best = -INFINITY};
    for (size_t axis = 0; axis < surface->dimension; axis++) {
        state.best_point[axis] = summit->coordinates[axis].value;
    }
    /* The search for a limit may come upon a higher top, and then all starts again from there. */
    for (int start = 0; start < MOST_RESTARTS; start++) {
        memcpy(state.point, state.best_point, sizeof state.point);
        state.axis = 0;
        climb(&state, 0, profile, point_at(&state, 0, profile, state.point[0]), surface->scale);
        summit->log_likelihood = state.peak = state.best;
        for (size_t axis = 0; axis < surface->dimension; axis++) {
            summit->coordinates[axis] = axis > 0 && surface->derive
                                            ? estimate_derived(&state, summit->coordinates[0])
                                            : profile_axis(&state, axis, false);
        }
        if (!(state.best > state.peak + 10 * FLAT)) {
            break;
        }
    }
    return state.status;
}

typedef struct {
    double value;
    double slope[RGM_MOST_COORDINATES];
    double information[RGM_MOST_COORDINATES]; /* Minus the second derivatives. */
    double mixed_information;
} parabola;

static double height_beside(walk *state, const double *centre, double first, double second)
{
    state->point[0] = centre[0] + first;
    state->point[1] = centre[1] + second;
    return height(state);
}

/* Takes finite differences, wide enough that the error in the surface's values does not show. */
static parabola measure_parabola(walk *state, const double *centre)
{
    double h = 4 * state->surface->scale;
    parabola shape = {.value = height_beside(state, centre, 0, 0), .information = {1, 1}};
    for (size_t axis = 0; axis < state->surface->dimension; axis++) {
        double ahead = height_beside(state, centre, axis ? 0 : h, axis ? h : 0);
        double behind = height_beside(state, centre, axis ? 0 : -h, axis ? -h : 0);
        shape.slope[axis] = (ahead - behind) / (2 * h);
        shape.information[axis] = (2 * shape.value - ahead - behind) / (h * h);
    }
    if (state->surface->dimension == 2) {
        double both = height_beside(state, centre, h, h) + height_beside(state, centre, -h, -h);
        shape.mixed_information =
            ((2 * shape.value - both) / (h * h) - shape.information[0] - shape.information[1]) / 2;
    }
    return shape;
}

rgm_status rgm_climb_parabola(rgm_context *context, const rgm_surface *surface, rgm_summit *summit,
                              bool *found)
{
    RGM_PLAN(context, plan, "fitting the history",
             USUAL_NEWTON_STEPS * (surface->dimension == 1 ? 3 : 7));
    walk state = {.context = context, .surface = surface, .plan = &plan};
    double centre[] = {summit->coordinates[0].value, summit->coordinates[1].value};
    *found = false;
    for (int step = 0; step < MOST_NEWTON_STEPS; step++) {
        parabola shape = measure_parabola(&state, centre);
        double determinant = shape.information[0] * shape.information[1] -
                             shape.mixed_information * shape.mixed_information;
        rgm_summit top = {.log_likelihood = shape.value,
                          .correlation = -shape.mixed_information /
                                         sqrt(shape.information[0] * shape.information[1])};
        bool sharp = true;
        for (size_t axis = 0; axis < surface->dimension && axis < RGM_MOST_COORDINATES; axis++) {
            double variance = shape.information[1 - axis] / determinant;
            double move = variance * shape.slope[axis] -
                          shape.mixed_information / determinant * shape.slope[1 - axis];
            double x = centre[axis] += move;
            if (!(determinant > 0 && variance > 0) || x != within_range(surface, axis, x)) {
                return state.status;
            }
            double margin = surface->reach > 0 ? surface->reach * sqrt(variance) : NAN;
            top.coordinates[axis] = (rgm_estimate){x, x - margin, x + margin, RGM_INTERIOR};
            top.log_likelihood += move * shape.slope[axis] / 2;
            sharp &= variance < SHARP * SHARP;
        }
        if (top.log_likelihood - shape.value < 0.1) {
            *summit = sharp ? top : *summit;
            *found = sharp;
            break;
        }
    }
    return state.status;
}
