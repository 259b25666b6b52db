/* The log-likelihood by path sampling (Gelman and Meng 1998). Along a path of coefficients, its
 * derivative is their velocity times the gaps in the statistics. That is smooth, so a few
 * Gauss-Legendre points integrate it, where the midpoint rule would be biased. */
#include "ergm/estimation/matrix.h"
#include "ergm/estimation/monte_carlo.h"

enum {
    POINTS = 8,
    /* Under constraints the path starts further away, at 0. */
    POINTS_FROM_ZERO = 16,
    LONGER_FROM_ZERO = 3,
    FIRST_SIZE = 16 /* The effective sample size that tells how much a point needs. */
};

/* The path aims at this error, but makes no more than its share of the fit's proposals, or
 * LEAST_PROPOSALS if that is more. */
static const double AIMED_ERROR = 0.1;
static const double LEAST_PROPOSALS = 1e6;
/* With all coefficients 0, and no tight bound on the degrees, half of all pairs are ties. A chain
 * on the path counts as run away past this many. */
static const uint64_t MOST_TIES_AT_ZERO = 1000000;

typedef struct {
    double place; /* From 0 to 1. */
    double weight;
} point;

/* The Gauss-Legendre point number `index` of `count`, counted down from 1, by Newton's method on
 * Legendre's polynomial. */
static point legendre_point(int index, int count)
{
    double x = cos(M_PI * (index + 0.75) / (count + 0.5));
    double slope = 1;
    for (int step = 0; step < 8; step++) {
        double value = 1;
        double before = 0;
        for (int degree = 1; degree <= count; degree++) {
            double next = ((2 * degree - 1) * x * value - (degree - 1) * before) / degree;
            before = value;
            value = next;
        }
        slope = count * (x * value - before) / (x * x - 1);
        x -= value / slope;
    }
    return (point){(1 + x) / 2, 1 / ((1 - x * x) * slope * slope)};
}

/* The path is straight. Towards an infinite coefficient, it is the odds that fall evenly. */
static void find_place(const rgm_monte_carlo *fit, const double *start, double place,
                       double *values, double *velocity)
{
    for (size_t k = 0; k < fit->problem->count; k++) {
        double end = fit->estimate->values[k];
        if (fit->problem->coefficients[k].is_decay || end == start[k]) {
            values[k] = end;
            velocity[k] = 0;
        } else if (isinf(end)) {
            values[k] = start[k] + copysign(log1p(-place), end);
            velocity[k] = copysign(1 / (1 - place), end);
        } else {
            velocity[k] = end - start[k];
            values[k] = start[k] + place * velocity[k];
        }
    }
}

static rgm_status measure_slope(rgm_context *context, rgm_simulation *simulation, double size,
                                const double *velocity, double *slope, double *variance)
{
    RGM_TRY(rgm_simulate_to(context, simulation, size, INFINITY));
    *slope = *variance = NAN;
    if (simulation->exploded) {
        return RGM_OK;
    }
    RGM_TRY(rgm_weigh_draws(context, simulation, NULL));
    *slope = rgm_dot(simulation->size - 1, velocity, simulation->gaps);
    return rgm_simulation_variances(context, simulation, NULL, velocity, 1, variance);
}

static void allow_dense_graphs(rgm_simulation *simulation)
{
    for (size_t i = 0; i < simulation->count; i++) {
        for (size_t c = 0; c < simulation->series[i].chain_count; c++) {
            rgm_ergm_chain *chain = simulation->series[i].chains[c];
            chain->most_ties = rgm_max(chain->most_ties, MOST_TIES_AT_ZERO);
        }
    }
}

/* Each point gets proposals in proportion to its weight times the error that one proposal leaves,
 * which is Neyman's allocation. The points are taken from the estimate's end of the path, where
 * that error is greatest, and the sum over those to come is guessed from the one at hand. */
rgm_status rgm_integrate_path(rgm_context *context, rgm_monte_carlo *fit, const double *start)
{
    rgm_simulation *simulation = fit->simulation;
    rgm_ergm_estimate *estimate = fit->estimate;
    RGM_POOL(pool);
    double *values = rgm_pool_zeroed(context, &pool, 2 * estimate->size, sizeof *values);
    RGM_TRY(pool.status);
    double *velocity = values + estimate->size;
    const rgm_constraints *constraints = &fit->problem->space->constraints;
    int points = rgm_is_constrained(constraints) ? POINTS_FROM_ZERO : POINTS;
    double budget = fmax(LEAST_PROPOSALS, RGM_PATH_SHARE * rgm_simulated_proposals(simulation)) *
                    (rgm_is_constrained(constraints) ? LONGER_FROM_ZERO : 1);
    /* Chains that mix worse than the fit's did must not make a point run on and on. */
    double most_at_point = fmax(budget, 2 * FIRST_SIZE * rgm_proposals_per_sample(simulation));
    double weight_left = 1;
    double spread_done = 0;
    double variance = 0;
    for (int i = 0; i < points && !isnan(variance); i++) {
        point at = legendre_point(i, points);
        RGM_TRY(rgm_progress(context, "finding the log-likelihood", 1 - weight_left));
        find_place(fit, start, at.place, values, velocity);
        simulation->most_proposals = rgm_simulated_proposals(simulation) + most_at_point;
        RGM_TRY(rgm_simulate_at(context, simulation, values, i > 0));
        if (constraints->bounded) {
            allow_dense_graphs(simulation);
        }
        double slope;
        double own;
        double before = rgm_simulated_proposals(simulation);
        RGM_TRY(measure_slope(context, simulation, FIRST_SIZE, velocity, &slope, &own));
        double spent = rgm_simulated_proposals(simulation) - before;
        double spread = sqrt(own * spent);
        double whole = spread_done + spread * (at.weight + 0.5 * (weight_left - at.weight));
        double share =
            at.weight * spread * fmin(whole / (AIMED_ERROR * AIMED_ERROR), budget / whole);
        if (share > spent) {
            double time = rgm_proposals_per_sample(simulation);
            RGM_TRY(measure_slope(context, simulation, share / time, velocity, &slope, &own));
        }
        estimate->log_likelihood += at.weight * slope;
        variance += at.weight * at.weight * own;
        spread_done += at.weight * spread;
        weight_left -= at.weight;
    }
    estimate->log_likelihood_error = sqrt(variance);
    return RGM_OK;
}
