/* Watts-Strogatz. Rewiring keeps the number of edges, which gives k.
 *
 * With the ring's order known, p comes from the likelihood of the number of edges off the ring.
 * Without it, p is calibrated by simulation on the triangles that rewiring destroys and the spread
 * of degrees that it makes: inverting the formula for clustering holds only for small p and k. */
#include "fit/rings/off_ring.h"
#include "fit/rings/ring_shape.h"
#include "fit/simulation/calibrate.h"
#include "numeric/solve.h"

#include <math.h>

/* Near p = 1 a graph looks ordered again: see washed_out(). Below this density that is too faint to
 * matter. */
static const double SPARSE = 0.02;

static rgm_status fit_ordered(rgm_context *context, const rgm_fitting *fitting, uint64_t k,
                              rgm_estimate *p)
{
    RGM_POOL(pool);
    uint64_t *on_ring = rgm_pool_array(context, &pool, k / 2 + 1, sizeof *on_ring);
    RGM_TRY(pool.status);
    RGM_TRY(rgm_count_ring_edges(context, fitting->graph, k / 2, on_ring));
    rgm_off_ring counts = {
        .edges = fitting->edges,
        .free_pairs = rgm_pair_count(fitting->n, fitting->flags) - fitting->n * (k / 2),
        .off_ring = fitting->edges,
    };
    for (uint64_t steps = 1; steps <= k / 2; steps++) {
        counts.off_ring -= on_ring[steps];
    }
    *p = rgm_off_ring_estimate(&counts, fitting->options.level);
    rgm_put_method(fitting,
                   "approximate maximum likelihood, from the number of edges off the ring");
    rgm_put_likelihood(fitting, rgm_off_ring_log_likelihood(&counts, p->value),
                       "number of edges off the ring", 1);
    rgm_put_integer(fitting->result, NULL, "edges_off_ring", counts.off_ring);
    if (isnan(p->low)) {
        rgm_reject_model(fitting, p, "More edges are off the ring than even p = 1 explains");
        rgm_put_note(fitting->result, "The nodes may not be in ring order.");
    }
    return RGM_OK;
}

/* Fisher's discriminant between the ring and the fully rewired graph. Triangles carry it in a
 * sparse graph, and the degrees in a dense one or for k = 2. */
typedef struct {
    const rgm_fitting *fitting;
    uint64_t k;
    double ring_triangles, rewired_variance;
    double triangle_weight, variance_weight;
    double observed;
} discriminant;

static rgm_status make_model(rgm_context *context, const void *user, double p, rgm_model **model)
{
    const discriminant *rule = user;
    return rgm_model_watts_strogatz(context, rule->fitting->n, rule->k, p, rule->fitting->flags,
                                    model);
}

static double discriminate(const discriminant *rule, rgm_ring_shape shape)
{
    return rule->variance_weight * shape.degree_variance -
           rule->triangle_weight * shape.signed_triangles;
}

static rgm_status measure(rgm_context *context, const void *user, double p, const rgm_graph *graph,
                          double *statistic)
{
    (void)p;
    rgm_ring_shape shape;
    RGM_TRY(rgm_measure_shape(context, graph, &shape));
    *statistic = discriminate(user, shape);
    return RGM_OK;
}

/* The statistic by the formulas for a large sparse ring, less the observed one. */
static double rough_excess(double p, void *user)
{
    const discriminant *rule = user;
    return rule->variance_weight * rule->rewired_variance * p * (2 - p) -
           rule->triangle_weight * rule->ring_triangles * pow(1 - p, 3) - rule->observed;
}

/* The p at which a ring pair is no likelier an edge than any other pair. Beyond it the graph is
 * emptier on the ring than off it, and so looks ordered again. */
static double washed_out(double density)
{
    double edges_per_free_pair = density / (1 - density);
    return density < SPARSE ? 1 : log1p(edges_per_free_pair) / edges_per_free_pair;
}

static rgm_status fit_unordered(rgm_context *context, rgm_fitting *fitting, uint64_t k,
                                rgm_estimate *p)
{
    double n = (double)fitting->n;
    rgm_ring_shape ring = rgm_shape_of_ring(fitting->n, k);
    double density = fmin(ring.density, 1 - 1 / n);
    discriminant rule = {.fitting = fitting,
                         .k = k,
                         .ring_triangles = ring.signed_triangles,
                         .rewired_variance = (double)k / 2 * (1 - density)};
    rule.triangle_weight = rule.ring_triangles / rgm_signed_triangle_variance(fitting->n, density);
    rule.variance_weight = n / (2 * rule.rewired_variance);
    rgm_ring_shape shape;
    RGM_TRY(rgm_measure_shape(context, fitting->graph, &shape));
    rule.observed = discriminate(&rule, shape);
    double start = rgm_find_root(rough_excess, &rule, 0, 1, 0);
    start = isnan(start) ? rough_excess(0, &rule) < 0 : start;
    double edges = (double)fitting->edges;
    rgm_calibration calibration = {.highest = 1,
                                   .turn = washed_out(fitting->flags ? density / 2 : density),
                                   .start = start,
                                   .step = 2 * sqrt((start + 1 / edges) / edges) / (1.2 - start),
                                   .make_model = make_model,
                                   .measure = measure,
                                   .user = &rule,
                                   .checked_features = rgm_affordable_features(fitting)};
    rgm_put_method(fitting, "simulated moments: triangles and the variance of the degrees");
    rgm_put_likelihood(fitting, NAN, NULL, 2);
    return rgm_calibrate(context, fitting, &calibration, p);
}

static rgm_status fit(rgm_context *context, rgm_fitting *fitting)
{
    uint64_t n = fitting->n;
    if (n < 3 || fitting->edges == 0) {
        return RGM_FAIL(context, RGM_ERROR_DATA, "a ring needs at least 3 nodes and an edge");
    }
    uint64_t k = 2 * rgm_max(1, rgm_min((n - 1) / 2, (fitting->edges + n / 2) / n));
    rgm_note_nearest(fitting, "k", k, n * (k / 2));
    rgm_estimate p = {NAN, 0, 1, RGM_UNDETERMINED};
    if (n * (k / 2) == rgm_pair_count(n, fitting->flags)) {
        rgm_put_method(fitting, "k from the number of edges");
    } else if (fitting->given & RGM_GIVEN_ORDER) {
        RGM_TRY(fit_ordered(context, fitting, k, &p));
    } else {
        RGM_TRY(fit_unordered(context, fitting, k, &p));
    }
    rgm_put_whole_estimate(fitting, "k", k);
    rgm_put_bounded_estimate(fitting, "p", p);
    return rgm_model_watts_strogatz(context, n, k, isnan(p.value) ? 0 : p.value, fitting->flags,
                                    &fitting->model);
}

const rgm_estimator rgm_watts_strogatz_estimator = {
    .name = "watts-strogatz",
    .summary = "k and p, with the ring's order or by simulation without it",
    .accepts = RGM_GIVEN_ANY_GRAPH | RGM_GIVEN_ORDER,
    .has_places = true,
    .fit = fit,
};
