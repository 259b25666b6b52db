/* Say that a nodes climb, and b others besides the root do not. With stubs told apart, the code of
 * trees.c shows that such trees number
 *
 *     (a - 1)! (b - 1)! K (the climbers' out-degrees) (the others' in-degrees),
 *
 * where K is the climbers' arcs out, less one each. The factorials are in proportion to the
 * integral of t^(a - 1) (1 - t)^(b - 1). So t is drawn first, and given t each node climbs by
 * itself, with chance t out / (t out + (1 - t) in), but for the one that is drawn from K.
 *
 * The density of t is the mean of K, which rises, times a product of linear functions, which has
 * one mode. So the ends of a cell bound it, and t is drawn by rejection from cells that double in
 * width away from the mode. */
#include "rewire/exact/climbs.h"

#include "core/pace.h"
#include "numeric/elementary.h"
#include "numeric/logarithm.h"

#include <math.h>
#include <stdlib.h>

enum {
    BISECTIONS = 50,
    LEAST_EXPONENT = -600 /* Within the range of rgm_exp(). */
};

static const double LEAST_T = 0x1p-53;

RGM_INLINE double weight_of(const rgm_degrees *degrees, uint64_t node, double t)
{
    return t * (double)degrees->out[node] + (1 - t) * (double)degrees->in[node];
}

/* It is exactly 1 for a source, and 0 for a sink. */
RGM_INLINE double chance_of(const rgm_degrees *degrees, uint64_t node, double t)
{
    return t * (double)degrees->out[node] / weight_of(degrees, node, t);
}

RGM_INLINE double spare_arcs_of(const rgm_degrees *degrees, uint64_t node, double t)
{
    return ((double)degrees->out[node] - 1) * chance_of(degrees, node, t);
}

typedef struct {
    double log_product;
    double spare_arcs; /* The mean of K. */
} density;

/* The density at t, in its two parts. The product of all the nodes' weights is divided by the
 * root's own weight, 1 - t, and by t (1 - t) since the exponents are a - 1 and b - 1. */
static rgm_status evaluate(rgm_context *context, const rgm_degrees *degrees, double t, density *at)
{
    density sum = {-rgm_log(t) - 2 * rgm_log(1 - t), 0};
    RGM_FOR_POLLED (context, node, degrees->n) {
        sum.log_product += rgm_log(weight_of(degrees, node, t));
        sum.spare_arcs += spare_arcs_of(degrees, node, t);
    }
    *at = sum;
    return RGM_OK;
}

static double scaled_product(const rgm_climb_plan *plan, double log_product)
{
    return rgm_exp(fmax(log_product - plan->log_scale, LEAST_EXPONENT));
}

static rgm_status find_mode(rgm_context *context, const rgm_degrees *degrees, double *mode)
{
    *mode = 0.5;
    for (int step = 0; step < BISECTIONS; step++) {
        double t = *mode;
        double slope = 2 / (1 - t) - 1 / t;
        RGM_FOR_POLLED (context, node, degrees->n) {
            slope += ((double)degrees->out[node] - (double)degrees->in[node]) /
                     weight_of(degrees, node, t);
        }
        *mode += ldexp(slope > 0 ? 1 : -1, -2 - step);
    }
    return RGM_OK;
}

rgm_status rgm_plan_climbs(rgm_context *context, const rgm_degrees *degrees, rgm_climb_plan *plan)
{
    double mode;
    RGM_TRY(find_mode(context, degrees, &mode));
    density at[RGM_CLIMB_CELLS + 1];
    for (int i = 0; i <= RGM_CLIMB_CELLS; i++) {
        int steps = i - RGM_CLIMB_CELLS / 2;
        double offset = ldexp((steps > 0) - (steps < 0), abs(steps) - RGM_CLIMB_CELLS / 2);
        plan->edges[i] = fmin(fmax(mode + offset, LEAST_T), 1 - LEAST_T);
        RGM_TRY(evaluate(context, degrees, plan->edges[i], &at[i]));
    }
    plan->log_scale = at[RGM_CLIMB_CELLS / 2].log_product;
    for (size_t i = 0; i < RGM_CLIMB_CELLS; i++) {
        double highest = fmax(at[i].log_product, at[i + 1].log_product);
        plan->heights[i] = scaled_product(plan, highest) * at[i + 1].spare_arcs;
    }
    return RGM_OK;
}

static double area_of(const rgm_climb_plan *plan, size_t cell)
{
    return plan->heights[cell] * (plan->edges[cell + 1] - plan->edges[cell]);
}

static size_t draw_cell(rgm_stream *stream, const rgm_climb_plan *plan)
{
    double total = 0;
    for (size_t cell = 0; cell < RGM_CLIMB_CELLS; cell++) {
        total += area_of(plan, cell);
    }
    double wanted = total * rgm_random_unit(stream);
    size_t cell = 0;
    for (double passed = area_of(plan, 0); passed < wanted;) {
        passed += area_of(plan, ++cell);
    }
    return cell;
}

rgm_status rgm_draw_climbs(rgm_context *context, rgm_stream *stream, const rgm_degrees *degrees,
                           const rgm_climb_plan *plan, bool *climbs, rgm_node *last)
{
    double t;
    double height;
    density at;
    do {
        size_t cell = draw_cell(stream, plan);
        t = plan->edges[cell] +
            (plan->edges[cell + 1] - plan->edges[cell]) * rgm_random_unit(stream);
        height = plan->heights[cell] * rgm_random_unit(stream);
        RGM_TRY(evaluate(context, degrees, t, &at));
    } while (height >= scaled_product(plan, at.log_product) * at.spare_arcs);

    double wanted = at.spare_arcs * rgm_random_unit(stream);
    double passed = 0;
    RGM_FOR_POLLED (context, node, degrees->n) {
        climbs[node] = rgm_random_unit(stream) < chance_of(degrees, node, t);
        *last = passed < wanted && degrees->out[node] > 1 ? (rgm_node)node : *last;
        passed += spare_arcs_of(degrees, node, t);
    }
    climbs[*last] = true;
    return RGM_OK;
}
