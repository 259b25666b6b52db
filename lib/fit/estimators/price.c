/* Price: the number of arcs gives c, and a history gives a by maximum likelihood.
 *
 * From a snapshot, the in-degrees would be sufficient for a if repeats were allowed. In a simple
 * graph that estimate runs high, so far that its interval never covers at c = 10. So its score is
 * used only as a statistic, and calibrated by simulating the simple law. The search is over the
 * share a / (a + c) of citations that ignore in-degree, whose range is finite. */
#include "core/pace.h"
#include "fit/calibrate.h"
#include "fit/growth/history.h"
#include "fit/growth/weight_fit.h"
#include "graph/adjacency.h"
#include "numeric/solve.h"

#include <math.h>

/* How near the share comes to 0 and 1, where the model is not defined. */
static const double EDGE_OF_RANGE = 1e-6;

typedef struct {
    uint64_t n;
    uint64_t c;
} snapshot;

typedef struct {
    const snapshot *size;
    double arcs;
    uint64_t greatest;
    uint64_t *above; /* For each j below the greatest in-degree, the nodes with more than j. */
} citations;

static double a_of_share(const snapshot *size, double share)
{
    return (double)size->c * share / (1 - share);
}

static rgm_status count_citations(rgm_context *context, const snapshot *size,
                                  const rgm_graph *graph, rgm_pool *pool, citations *counts)
{
    uint64_t *degrees;
    RGM_TRY(rgm_simple_degrees(context, graph, RGM_IN, pool, &degrees));
    *counts = (citations){.size = size};
    uint64_t arcs = 0;
    RGM_FOR_POLLED (context, node, graph->n) {
        counts->greatest = rgm_max(counts->greatest, degrees[node]);
        arcs += degrees[node];
    }
    counts->arcs = (double)arcs;
    uint64_t *at_least = rgm_pool_zeroed(context, pool, counts->greatest + 1, sizeof *at_least);
    RGM_TRY(pool->status);
    RGM_FOR_POLLED (context, node, graph->n) {
        at_least[degrees[node]]++;
    }
    for (uint64_t degree = counts->greatest; degree > 0; degree--) {
        at_least[degree - 1] += at_least[degree];
    }
    counts->above = at_least + 1;
    return RGM_OK;
}

/* The derivative in a of the log-likelihood with repeats, for large n. */
static double score(double share, void *user)
{
    const citations *counts = user;
    double a = a_of_share(counts->size, share);
    double sum = -counts->arcs / (counts->arcs / (double)counts->size->n + a);
    for (uint64_t j = 0; j < counts->greatest; j++) {
        sum += (double)counts->above[j] / (a + (double)j);
    }
    return sum;
}

static rgm_status measure(rgm_context *context, const void *user, double share,
                          const rgm_graph *graph, double *statistic)
{
    RGM_POOL(pool);
    citations counts;
    RGM_TRY(count_citations(context, user, graph, &pool, &counts));
    *statistic = score(share, &counts);
    return RGM_OK;
}

static rgm_status make_model(rgm_context *context, const void *user, double share,
                             rgm_model **model)
{
    const snapshot *size = user;
    return rgm_model_price(context, size->n, size->c, a_of_share(size, share), 0, model);
}

static double limit_of_share(const snapshot *size, double share)
{
    if (share <= EDGE_OF_RANGE || share >= 1 - EDGE_OF_RANGE) {
        return share <= EDGE_OF_RANGE ? 0 : INFINITY;
    }
    return a_of_share(size, share);
}

static rgm_status estimate_share(rgm_context *context, const rgm_fitting *fitting,
                                 const snapshot *size, rgm_estimate *share)
{
    RGM_POOL(pool);
    citations counts;
    RGM_TRY(count_citations(context, size, fitting->graph, &pool, &counts));
    double start = rgm_find_root(score, &counts, EDGE_OF_RANGE, 1 - EDGE_OF_RANGE, 0);
    start = isnan(start) ? score(0.5, &counts) > 0 : start;
    double n = (double)size->n;
    rgm_calibration calibration = {.lowest = EDGE_OF_RANGE,
                                   .highest = 1 - EDGE_OF_RANGE,
                                   .turn = 1 - EDGE_OF_RANGE,
                                   .start = start,
                                   .step = 2 * sqrt((start + 1 / n) / counts.arcs),
                                   .make_model = make_model,
                                   .measure = measure,
                                   .user = size};
    return rgm_calibrate(context, fitting, &calibration, share);
}

static rgm_status fit_snapshot(rgm_context *context, const rgm_fitting *fitting, uint64_t c,
                               rgm_weight_fit *weights)
{
    snapshot size = {fitting->n, c};
    rgm_put_method(fitting, "simulated moments: the score of the in-degrees");
    rgm_put_likelihood(fitting, NAN, NULL, 2);
    rgm_estimate share = {NAN, 0, 1, RGM_UNDETERMINED};
    if (c + 1 < size.n) {
        RGM_TRY(estimate_share(context, fitting, &size, &share));
    }
    rgm_estimate a = {limit_of_share(&size, share.value), limit_of_share(&size, share.low),
                      limit_of_share(&size, share.high), share.state};
    if (a.state == RGM_UNDETERMINED) {
        rgm_put_note(fitting->result, "Every node cites all before it, so a is undetermined.");
    } else if (a.state == RGM_BOUNDARY) {
        a.state = RGM_NO_MAXIMUM;
        rgm_put_note(fitting->result, "No a is best: the in-degrees are %s.",
                     a.value > 0
                         ? "as even as if they played no part, which is the limit as a grows"
                         : "as uneven as in the limit as a falls to 0");
    }
    rgm_put_estimate(fitting, "a", a);
    *weights = (rgm_weight_fit){.a = a.value, .exists = a.state == RGM_INTERIOR};
    return RGM_OK;
}

static rgm_status fit(rgm_context *context, rgm_fitting *fitting)
{
    uint64_t c;
    rgm_weight_fit weights;
    RGM_TRY(rgm_fit_picks_per_node(context, fitting, "c", &c));
    RGM_TRY(fitting->given & RGM_GIVEN_HISTORY
                ? rgm_fit_weights(context, fitting, c, RGM_FREE_A, &weights)
                : fit_snapshot(context, fitting, c, &weights));
    return weights.exists ? rgm_model_price(context, fitting->n, c, weights.a, 0, &fitting->model)
                          : RGM_OK;
}

const rgm_estimator rgm_price_estimator = {
    .name = "price",
    .summary = "c and a, from a history or by simulation from a snapshot",
    .accepts = RGM_GIVEN_DIRECTED | RGM_GIVEN_HISTORY,
    .has_places = true,
    .fit = fit,
};
