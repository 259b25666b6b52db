/* Newman-Watts: the shortcuts are Binomial(nk/2, p), so once k is known p is a plain share.
 *
 * With the ring's order known, k is read from the ring. Without it, several k may give the same
 * number of edges. The degrees and the triangles then choose, and the interval for p spans every k
 * that they cannot rule out. Samples then check that the model could have made the graph. */
#include "core/pace.h"
#include "fit/rings/ring_shape.h"
#include "fit/simulation/model_check.h"
#include "graph/adjacency.h"
#include "numeric/special.h"

#include <math.h>

/* A k is ruled out when its misfit, a sum of squared z, passes the least by this much. It is well
 * above chi-square's 95% point so as to take little from the interval's own coverage. */
static const double RULED_OUT = 8;

/* A ring's reach is k/2. This is the range of reaches for which the graph has from one to two times
 * the ring's edges. */
typedef struct {
    uint64_t least, greatest;
} reaches;

static uint64_t free_pairs(const rgm_fitting *fitting, uint64_t reach)
{
    return rgm_pair_count(fitting->n, fitting->flags) - fitting->n * reach;
}

static rgm_estimate estimate_p(const rgm_fitting *fitting, uint64_t reach, uint64_t shortcuts)
{
    uint64_t ring = fitting->n * reach;
    rgm_estimate p = rgm_estimate_share(fitting, rgm_min(shortcuts, ring), ring);
    if (shortcuts == free_pairs(fitting, reach)) {
        /* Any further shortcuts had no pair left to join. */
        p = shortcuts > 0 ? (rgm_estimate){1, p.low, 1, RGM_BOUNDARY}
                          : (rgm_estimate){NAN, 0, 1, RGM_UNDETERMINED};
    }
    return p;
}

/* The greatest reach such that every distance along the ring, up to it, has at least `edges`
 * edges. */
static uint64_t reach_with(const uint64_t *on_ring, uint64_t greatest, uint64_t edges)
{
    uint64_t reach = 0;
    while (reach < greatest && on_ring[reach + 1] >= edges) {
        reach++;
    }
    return reach;
}

static rgm_status fit_ordered(rgm_context *context, const rgm_fitting *fitting, reaches range,
                              uint64_t *reach, rgm_estimate *p)
{
    RGM_POOL(pool);
    uint64_t *on_ring = rgm_pool_array(context, &pool, range.greatest + 1, sizeof *on_ring);
    RGM_TRY(pool.status);
    RGM_TRY(rgm_count_ring_edges(context, fitting->graph, range.greatest, on_ring));
    *reach = reach_with(on_ring, range.greatest, fitting->n);
    if (*reach < range.least) {
        *reach = rgm_max(range.least, reach_with(on_ring, range.greatest, fitting->n / 2 + 1));
    }
    uint64_t ring = fitting->n * *reach;
    uint64_t missing = ring;
    for (uint64_t steps = 1; steps <= *reach; steps++) {
        missing -= on_ring[steps];
    }
    uint64_t shortcuts = fitting->edges + missing - ring;
    *p = estimate_p(fitting, *reach, shortcuts);
    rgm_put_method(fitting, "maximum likelihood, with a Clopper-Pearson interval");
    if (missing > 0 || shortcuts > ring) {
        rgm_put_likelihood(fitting, NAN, NULL, 2);
        rgm_reject_model(fitting, p,
                         "The nearest ring has %" PRIu64 " edges, of which %" PRIu64
                         " are missing, and %" PRIu64 " edges are off it",
                         ring, missing, shortcuts);
        return RGM_OK;
    }
    uint64_t pairs = free_pairs(fitting, *reach);
    double log_likelihood = shortcuts == pairs
                                ? 0
                                : rgm_log_binomial_probability(shortcuts, ring, p->value) -
                                      rgm_log_choose(pairs, shortcuts);
    rgm_put_likelihood(fitting, log_likelihood, RGM_LABELLED_GRAPH, 2);
    return RGM_OK;
}

typedef struct {
    rgm_ring_shape shape;
    uint64_t least_degree, greatest_degree; /* Out-degrees, if directed. */
    uint64_t *nodes_of_degree;
} features;

static rgm_status measure(rgm_context *context, const rgm_fitting *fitting, rgm_pool *pool,
                          features *seen)
{
    uint64_t *degrees;
    *seen = (features){.least_degree = UINT64_MAX};
    RGM_TRY(rgm_measure_shape(context, fitting->graph, &seen->shape));
    RGM_TRY(rgm_simple_degrees(context, fitting->graph, RGM_OUT, pool, &degrees));
    seen->nodes_of_degree = rgm_pool_zeroed(context, pool, fitting->n, sizeof(uint64_t));
    RGM_TRY(pool->status);
    RGM_FOR_POLLED (context, node, fitting->n) {
        seen->nodes_of_degree[degrees[node]]++;
        seen->least_degree = rgm_min(seen->least_degree, degrees[node]);
        seen->greatest_degree = rgm_max(seen->greatest_degree, degrees[node]);
    }
    return RGM_OK;
}

static uint64_t ring_degree(const rgm_fitting *fitting, uint64_t reach)
{
    return fitting->flags ? reach : 2 * reach;
}

/* Minus twice the log-likelihood of the degrees, taking each node's shortcuts as an independent
 * binomial. */
static double degree_misfit(const rgm_fitting *fitting, const features *seen, uint64_t reach)
{
    uint64_t own = ring_degree(fitting, reach);
    if (own > seen->least_degree) {
        return INFINITY;
    }
    double share = (double)(fitting->edges - fitting->n * reach) /
                   (double)rgm_max(1, free_pairs(fitting, reach));
    double sum = 0;
    for (uint64_t degree = seen->least_degree; degree <= seen->greatest_degree; degree++) {
        if (seen->nodes_of_degree[degree] > 0) {
            sum += (double)seen->nodes_of_degree[degree] *
                   rgm_log_binomial_probability(degree - own, fitting->n - 1 - own, share);
        }
    }
    return -2 * sum;
}

/* When shortcuts fill a share b of the free pairs, they fade the ring's signed triangles by
 * (1-b)^3, and add noise by closing its paths and each other's. */
static double triangle_misfit(const rgm_fitting *fitting, const features *seen, uint64_t reach)
{
    double n = (double)fitting->n;
    double k = 2 * (double)reach;
    rgm_ring_shape ring = rgm_shape_of_ring(fitting->n, 2 * reach);
    double open = ring.density < 1 ? fmin(1, (1 - seen->shape.density) / (1 - ring.density)) : 1;
    double noise = (1 - open) * open;
    double variance =
        1 + rgm_signed_triangle_variance(fitting->n, 1 - open) +
        noise * pow(open * (1 - ring.density), 2) * n * k * k * (noise + open * open * k / 12);
    double excess = seen->shape.signed_triangles - pow(open, 3) * ring.signed_triangles;
    return excess * excess / variance + log(variance);
}

/* The estimate, and then the ends of the interval, each with its own reach. */
typedef struct {
    const rgm_fitting *fitting;
    uint64_t reaches[3];
    double p[3];
} plausible_rings;

static rgm_status make_model(rgm_context *context, const void *user, size_t index,
                             rgm_model **model)
{
    const plausible_rings *rings = user;
    return rgm_model_newman_watts(context, rings->fitting->n, 2 * rings->reaches[index],
                                  isnan(rings->p[index]) ? 0 : rings->p[index],
                                  rings->fitting->flags, model);
}

static rgm_status fit_unordered(rgm_context *context, rgm_fitting *fitting, reaches range,
                                uint64_t *reach, rgm_estimate *p)
{
    RGM_POOL(pool);
    features seen;
    RGM_TRY(measure(context, fitting, &pool, &seen));
    double *misfits = rgm_pool_array(context, &pool, range.greatest + 1, sizeof *misfits);
    RGM_TRY(pool.status);
    bool possible = seen.least_degree >= ring_degree(fitting, range.least);
    *reach = range.least;
    for (uint64_t h = range.least; h <= range.greatest; h++) {
        misfits[h] =
            triangle_misfit(fitting, &seen, h) + (possible ? degree_misfit(fitting, &seen, h) : 0);
        *reach = misfits[h] <= misfits[*reach] ? h : *reach;
        RGM_TRY(rgm_poll(context));
    }
    *p = estimate_p(fitting, *reach, fitting->edges - fitting->n * *reach);
    plausible_rings rings = {fitting, {*reach, *reach, *reach}};
    for (uint64_t h = range.least; h <= range.greatest; h++) {
        if (h != *reach && misfits[h] < misfits[*reach] + RULED_OUT) {
            rgm_estimate other = estimate_p(fitting, h, fitting->edges - fitting->n * h);
            rings.reaches[1] = other.low < p->low ? h : rings.reaches[1];
            rings.reaches[2] = other.high > p->high ? h : rings.reaches[2];
            p->low = fmin(p->low, other.low);
            p->high = fmax(p->high, other.high);
            rgm_put_note(fitting->result, "Another k fits nearly as well, and the interval for p "
                                          "allows for that.");
        }
    }
    if (!possible) {
        rgm_reject_model(fitting, p, "Some nodes have fewer edges than the ring alone gives");
    }
    rgm_put_method(fitting, "k by matching degrees and triangles, then p from the number of edges");
    rgm_put_likelihood(fitting, NAN, NULL, 2);
    rings.p[0] = p->value;
    rings.p[1] = p->low;
    rings.p[2] = p->high;
    rgm_model_check check = {RGM_COUNT_OF(rings.p), make_model, &rings,
                             rgm_affordable_features(fitting)};
    return rgm_check_model(context, fitting, &check, p);
}

static rgm_status fit(rgm_context *context, rgm_fitting *fitting)
{
    uint64_t n = fitting->n;
    if (n < 3 || fitting->edges < n) {
        return RGM_FAIL(context, RGM_ERROR_DATA,
                        "the graph has %" PRIu64 " nodes and %" PRIu64 " edges; a ring needs at "
                        "least 3 nodes, and as many edges as nodes",
                        n, fitting->edges);
    }
    reaches range = {.greatest = rgm_min(fitting->edges / n, (n - 1) / 2)};
    range.least = rgm_min(range.greatest, rgm_divide_up(fitting->edges, 2 * n));
    uint64_t reach;
    rgm_estimate p;
    RGM_TRY(fitting->given & RGM_GIVEN_ORDER ? fit_ordered(context, fitting, range, &reach, &p)
                                             : fit_unordered(context, fitting, range, &reach, &p));
    rgm_put_whole_estimate(fitting, "k", 2 * reach);
    rgm_put_bounded_estimate(fitting, "p", p);
    return rgm_model_newman_watts(context, n, 2 * reach, isnan(p.value) ? 0 : p.value,
                                  fitting->flags, &fitting->model);
}

const rgm_estimator rgm_newman_watts_estimator = {
    .name = "newman-watts",
    .summary = "k and p, with the ring's order or without it",
    .accepts = RGM_GIVEN_ANY_GRAPH | RGM_GIVEN_ORDER,
    .has_places = true,
    .fit = fit,
};
