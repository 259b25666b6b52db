#include "fit/profile.h"

#include "numeric/solve.h"

#include <math.h>
#include <string.h>

enum {
    MOST_RESTARTS = 3,
    MOST_NEWTON_STEPS = 8
};

/* Log-likelihoods closer than this are level. */
static const double FLAT = 1e-4;
/* Searches stop within this many of rgm_surface::scale. */
static const double PRECISION = 0.01;
/* Up to this standard error, the cubic term moves a limit by a few hundredths of the width. */
static const double SHARP = 0.05;

typedef struct {
    rgm_context *context;
    const rgm_surface *surface;
    rgm_status status; /* The solvers cannot fail, so a failure waits here. */
    size_t axis;       /* The coordinate that is being profiled. */
    double point[RGM_MOST_COORDINATES];
    double best_point[RGM_MOST_COORDINATES];
    double best;
    double peak; /* What the limits are measured from. */
} walk;

static double height(walk *state)
{
    double value = -INFINITY;
    if (state->status == RGM_OK) {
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

/* Walks uphill along `axis` in doubling steps until it has passed the top, and then closes in. The
 * whole range would not do as a bracket, since the surface is level far from the top. */
static double climb(walk *state, size_t axis, rgm_function f)
{
    const rgm_surface *surface = state->surface;
    double step = surface->scale;
    double behind = state->point[axis];
    double behind_value = f(behind, state);
    double here = within_range(surface, axis, behind + step);
    double value = f(here, state);
    if (value <= behind_value && behind_value > -INFINITY) {
        double start = behind;
        behind = here;
        here = start;
        value = behind_value;
        step = -step;
    }
    double ahead;
    for (;;) {
        step *= 2;
        ahead = within_range(surface, axis, here + step);
        double ahead_value = ahead == here ? value : f(ahead, state);
        if (ahead == here || (ahead_value <= value && value > -INFINITY)) {
            break;
        }
        behind = here;
        here = ahead;
        value = ahead_value;
    }
    double top_value;
    double top = rgm_maximize(f, state, fmin(behind, ahead), fmax(behind, ahead),
                              PRECISION * surface->scale, &top_value);
    state->point[axis] = top_value > value ? top : here;
    return fmax(top_value, value);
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
    /* A start left behind by a far-off x could be on a plateau, so the best point is the spare. */
    size_t other = 1 - state->axis;
    double last = state->point[other];
    double last_value = height(state);
    if (last != state->best_point[other] &&
        along_other_axis(state->best_point[other], state) < last_value) {
        state->point[other] = last;
    }
    return climb(state, other, along_other_axis);
}

/* Nearly linear in x, and 0 at a limit. */
static double beyond_limit(double x, void *user)
{
    walk *state = user;
    return sqrt(2 * fmax(0, state->peak - profile(x, state))) - state->surface->reach;
}

/* *level says whether the surface is as high at that end of the range as at its top. */
static double find_limit(walk *state, double side, bool *level)
{
    const rgm_surface *surface = state->surface;
    memcpy(state->point, state->best_point, sizeof state->point);
    double top = state->point[state->axis];
    double end = side < 0 ? surface->lowest[state->axis] : surface->highest[state->axis];
    double inside = top;
    double distance = 2 * surface->scale;
    for (;;) {
        double x = within_range(surface, state->axis, top + side * distance);
        double drop = state->peak - profile(x, state);
        *level = x == end && drop < FLAT;
        if (!(drop < fmax(FLAT, surface->reach * surface->reach / 2))) {
            if (surface->reach == 0) {
                return NAN;
            }
            double limit = rgm_find_root(beyond_limit, state, fmin(inside, x), fmax(inside, x),
                                         PRECISION * surface->scale);
            return isnan(limit) ? x : limit;
        }
        if (x == end) {
            return surface->reach == 0 ? NAN : end;
        }
        inside = x;
        distance *= fmin(4, fmax(1.5, 1.2 * surface->reach / sqrt(2 * fmax(FLAT, drop))));
    }
}

static rgm_estimate profile_axis(walk *state, size_t axis)
{
    state->axis = axis;
    bool level_below;
    bool level_above;
    rgm_estimate estimate = {.value = state->best_point[axis]};
    estimate.low = find_limit(state, -1, &level_below);
    estimate.high = find_limit(state, 1, &level_above);
    if (level_below || level_above) {
        estimate.state = level_below && level_above ? RGM_UNDETERMINED : RGM_NO_MAXIMUM;
        estimate.value = level_below ? state->surface->lowest[axis] : state->surface->highest[axis];
    }
    return estimate;
}

rgm_status rgm_profile_surface(rgm_context *context, const rgm_surface *surface, rgm_summit *summit)
{
    walk state = {.context = context, .surface = surface, .best = -INFINITY};
    for (size_t axis = 0; axis < surface->dimension; axis++) {
        state.best_point[axis] = summit->coordinates[axis].value;
    }
    /* The search for a limit may come upon a higher top, and then all starts again from there. */
    for (int start = 0; start < MOST_RESTARTS; start++) {
        memcpy(state.point, state.best_point, sizeof state.point);
        state.axis = 0;
        climb(&state, 0, profile);
        summit->log_likelihood = state.peak = state.best;
        for (size_t axis = 0; axis < surface->dimension; axis++) {
            summit->coordinates[axis] = profile_axis(&state, axis);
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

/* By differences so wide that the surface's own rounding does not show. */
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
    walk state = {.context = context, .surface = surface};
    double centre[] = {summit->coordinates[0].value, summit->coordinates[1].value};
    *found = false;
    for (int step = 0; step < MOST_NEWTON_STEPS && !*found; step++) {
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
        if (sharp && top.log_likelihood - shape.value < 0.1) {
            *summit = top;
            *found = true;
        }
    }
    return state.status;
}
