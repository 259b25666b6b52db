#include "numeric/solve.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>

enum {
    /* Enough to halve the whole range of doubles down to the last bit. */
    MOST_STEPS = 2200,
    /* How finely the range is searched for a finite value when the first try has none. */
    MOST_PROBES = 64
};

static const double GOLDEN_SECTION = 0.3819660112501051;

typedef struct {
    double x, y;
} point;

/* How far from `newest` towards `opposite` to try next (Chandrupatla 1997): inverse quadratic
 * interpolation where the three points allow it, else half way. */
static double next_share(point newest, point opposite, point dropped)
{
    double along = (newest.x - opposite.x) / (dropped.x - opposite.x);
    double rise = (newest.y - opposite.y) / (dropped.y - opposite.y);
    if (!(rise * rise < along && (1 - rise) * (1 - rise) < 1 - along)) {
        return 0.5;
    }
    return newest.y / (opposite.y - newest.y) * dropped.y / (opposite.y - dropped.y) +
           (dropped.x - newest.x) / (opposite.x - newest.x) * newest.y / (dropped.y - newest.y) *
               opposite.y / (dropped.y - opposite.y);
}

double rgm_find_root(rgm_function f, void *user, double low, double high, double tolerance)
{
    point newest = {low, f(low, user)};
    point opposite = {high, f(high, user)};
    if (newest.y == 0 || opposite.y == 0) {
        return newest.y == 0 ? low : high;
    }
    bool nan_is_positive = isnan(newest.y) ? opposite.y < 0 : newest.y < 0;
    if (newest.y < 0 ? opposite.y < 0 : newest.y > 0 && opposite.y > 0) {
        return NAN;
    }
    double share = 0.5;
    for (int step = 0; step < MOST_STEPS; step++) {
        double x = newest.x + share * (opposite.x - newest.x);
        point tried = {x, f(x, user)};
        if (tried.y == 0) {
            return x;
        }
        point dropped = newest;
        if ((isnan(tried.y) ? nan_is_positive : tried.y > 0) !=
            (isnan(newest.y) ? nan_is_positive : newest.y > 0)) {
            dropped = opposite;
            opposite = newest;
        }
        newest = tried;
        double least = (DBL_EPSILON * fabs(x) + tolerance / 2 + DBL_MIN) / fabs(opposite.x - x);
        if (!(least < 0.5)) {
            break;
        }
        share = fmin(1 - least, fmax(least, next_share(newest, opposite, dropped)));
    }
    if (isnan(newest.y) || isnan(opposite.y)) {
        return NAN;
    }
    return fabs(newest.y) < fabs(opposite.y) ? newest.x : opposite.x;
}

static point evaluate(rgm_function f, void *user, double x)
{
    double y = f(x, user);
    return (point){x, isnan(y) ? -INFINITY : y};
}

/* Brent's (1973) search: a bracket, its three best points, and its last two moves. */
typedef struct {
    double low, high;
    point best, second, third;
    double move, earlier_move;
} climb;

/* To the top of the parabola through the three points if that is a safe move, else a golden
 * section of the larger side. */
static void choose_move(climb *state, double least)
{
    point best = state->best;
    double r = (best.x - state->second.x) * (best.y - state->third.y);
    double q = (best.x - state->third.x) * (best.y - state->second.y);
    double move = ((best.x - state->second.x) * r - (best.x - state->third.x) * q) / (2 * (q - r));
    double far_side = (best.x < (state->low + state->high) / 2 ? state->high : state->low) - best.x;
    double x = best.x + move;
    if (fabs(state->earlier_move) > least && fabs(move) < fabs(state->earlier_move) / 2 &&
        x > state->low && x < state->high) {
        state->earlier_move = state->move;
        bool near_end = x - state->low < 2 * least || state->high - x < 2 * least;
        state->move = near_end ? copysign(least, far_side) : move;
    } else {
        state->earlier_move = far_side;
        state->move = GOLDEN_SECTION * far_side;
    }
}

static void take_point(climb *state, point tried)
{
    if (tried.y >= state->best.y) {
        *(tried.x < state->best.x ? &state->high : &state->low) = state->best.x;
        state->third = state->second;
        state->second = state->best;
        state->best = tried;
        return;
    }
    *(tried.x < state->best.x ? &state->low : &state->high) = tried.x;
    if (tried.y >= state->second.y || state->second.x == state->best.x) {
        state->third = state->second;
        state->second = tried;
    } else if (tried.y >= state->third.y || state->third.x == state->best.x ||
               state->third.x == state->second.x) {
        state->third = tried;
    }
}

double rgm_maximize(rgm_function f, void *user, double low, double high, double tolerance,
                    double *greatest)
{
    point left = evaluate(f, user, low);
    point right = evaluate(f, user, high);
    point end = left.y >= right.y ? left : right;
    point start = evaluate(f, user, low + GOLDEN_SECTION * (high - low));
    if (start.y == -INFINITY) {
        start = end;
    }
    for (int probe = 2; probe < MOST_PROBES && start.y == -INFINITY; probe++) {
        start = evaluate(f, user, low + fmod(probe * GOLDEN_SECTION, 1) * (high - low));
    }
    climb state = {low, high, start, start, start, 0, 0};
    for (int step = 0; step < MOST_STEPS; step++) {
        double x = state.best.x;
        double least = 1e-8 * fabs(x) + tolerance / 2 + DBL_EPSILON * (high - low);
        if (!(fmax(x - state.low, state.high - x) > 2 * least)) {
            break;
        }
        choose_move(&state, least);
        take_point(&state,
                   evaluate(f, user, x + copysign(fmax(fabs(state.move), least), state.move)));
    }
    point top = end.y >= state.best.y ? end : state.best;
    if (greatest) {
        *greatest = top.y;
    }
    return top.x;
}
