#include "fit/weights/capped_weights.h"

#include "core/pace.h"

#include <math.h>

enum {
    /* Degrees that force a pair have no solution, and only this limit stops their hubs' weights
     * from growing. */
    MOST_ROUNDS = 200,
    /* The classes near the cap at which a low solution tries to split the partners. */
    SPLITS = 8
};

static const double TOLERANCE = 1e-6;

static void add_up(rgm_capped_side *side)
{
    uint64_t count = side->groups->count;
    side->sum_below[0] = side->nodes_from[count] = 0;
    for (uint64_t i = 0, back = count - 1; i < count; i++, back--) {
        side->sum_below[i + 1] =
            side->sum_below[i] + (double)side->groups->classes[i].nodes * side->factors[i];
        side->nodes_from[back] =
            side->nodes_from[back + 1] + (double)side->groups->classes[back].nodes;
    }
}

static double low_factor(const rgm_capped_side *partners, double degree, uint64_t first_capped)
{
    uint64_t count = partners->groups->count;
    double factor = degree / partners->sum_below[count];
    uint64_t first = first_capped - rgm_min(first_capped, SPLITS / 2);
    for (uint64_t split = first; split < rgm_min(first + SPLITS, count); split++) {
        if (partners->sum_below[split + 1] > 0) {
            factor = fmax(factor,
                          (degree - partners->nodes_from[split]) / partners->sum_below[split + 1]);
        }
    }
    return factor;
}

/* The expected degree is piecewise linear in the factor, with a bend where each class is capped. */
static double factor_for_degree(const rgm_capped_side *partners, double degree)
{
    uint64_t low = 0;
    uint64_t first_capped = partners->groups->count;
    while (low < first_capped) {
        uint64_t middle = (low + first_capped) / 2;
        if (partners->sum_below[middle] <
            (degree - partners->nodes_from[middle]) * partners->factors[middle]) {
            first_capped = middle;
        } else {
            low = middle + 1;
        }
    }
    if (partners->runs_low) {
        return low_factor(partners, degree, first_capped);
    }
    double uncapped = partners->sum_below[first_capped];
    return uncapped > 0 ? (degree - partners->nodes_from[first_capped]) / uncapped : INFINITY;
}

double rgm_weight_for_degree(const rgm_capped_side *partners, const double *own, double degree)
{
    /* One of the partners may be the node itself. */
    uint64_t first_joined = partners->factors[0] == 0;
    if (!partners->runs_low && degree >= partners->nodes_from[first_joined] - 1) {
        return INFINITY;
    }
    double factor = factor_for_degree(partners, degree);
    return factor * (partners->sum_below[partners->groups->count] + (own ? factor - *own : 0));
}

/* Moves each factor half way to its solution, since both ends of a pair move at once. Returns the
 * greatest relative change. */
static double improve(rgm_capped_side sides[2], double *solutions[2])
{
    double change = 0;
    for (int side = 0; side < 2; side++) {
        for (uint64_t i = 0; i < sides[side].groups->count; i++) {
            solutions[side][i] = factor_for_degree(
                &sides[1 - side], (double)sides[side].groups->classes[i].degree[0]);
        }
    }
    for (int side = 0; side < 2; side++) {
        double *factors = sides[side].factors;
        for (uint64_t i = 0; i < sides[side].groups->count; i++) {
            double ratio = factors[i] > 0 ? sqrt(solutions[side][i] / factors[i]) : 1;
            factors[i] *= ratio;
            change = fmax(change, fabs(ratio - 1));
        }
        add_up(&sides[side]);
    }
    return change;
}

rgm_status rgm_solve_capped_weights(rgm_context *context, const rgm_degree_classes groups[2],
                                    uint64_t ends, bool runs_low, rgm_pool *pool,
                                    rgm_capped_side sides[2])
{
    double *solutions[2];
    for (int side = 0; side < 2; side++) {
        uint64_t count = groups[side].count;
        rgm_capped_side *own = &sides[side];
        own->groups = &groups[side];
        own->runs_low = runs_low;
        own->factors = rgm_pool_array(context, pool, count, sizeof(double));
        own->sum_below = rgm_pool_array(context, pool, count + 1, sizeof(double));
        own->nodes_from = rgm_pool_array(context, pool, count + 1, sizeof(double));
        solutions[side] = rgm_pool_array(context, pool, count, sizeof(double));
        RGM_TRY(pool->status);
        for (uint64_t i = 0; i < count; i++) {
            own->factors[i] = (double)groups[side].classes[i].degree[0] / sqrt((double)ends);
        }
        add_up(own);
    }
    for (int round = 0; round < MOST_ROUNDS && improve(sides, solutions) > TOLERANCE; round++) {
        RGM_TRY(rgm_poll(context));
    }
    return RGM_OK;
}
