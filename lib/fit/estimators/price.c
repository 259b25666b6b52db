/* Price: the number of arcs gives c, and a history gives a by maximum likelihood.
 *
 * In a snapshot the in-degrees alone do not give a. They also depend on how the out-degrees changed
 * over time, which is unknown: if the first nodes cited little, a looks twice as large. But one
 * balance holds for any such change. Let C_j be the arcs that leave nodes of in-degree j, and S_j
 * the sum of in-degree + a over the nodes with more than j. In a large graph, on average,
 *
 *     C_j = S_j a / ((a + j) (a + j + 1)),
 *
 * since a node's in-degree given its age is negative binomial, and says nothing more of its
 * out-degree. The statistic adds up the differences with the weights j / (a + j), which lose a
 * tenth of the precision of maximum likelihood if all out-degrees are equal. Simulation with the
 * observed out-degrees corrects it for small graphs and for the lack of repeats, and gives its
 * spread.
 *
 * The search is over the share a / (a + c) of citations that ignore in-degree, whose range is
 * finite. */
#include "core/pace.h"
#include "fit/growth/citations.h"
#include "fit/growth/history.h"
#include "fit/growth/weight_fit.h"
#include "fit/simulation/calibrate.h"
#include "numeric/solve.h"

#include <math.h>

enum {
    /* The model makes no cycle. A few arcs that close one are taken for errors in the data: up to
     * STRAY_ARCS of them, or one arc in STRAY_ARCS if that is more. */
    STRAY_ARCS = 20,
    CHECKED_FEATURES = 1 << RGM_DEGREE_VARIANCE | 1 << RGM_TRANSITIVITY
};

/* How near the share comes to 0 and 1, where the model is not defined. */
static const double EDGE_OF_RANGE = 1e-6;
/* A feature must be off by this factor to reject the model, since the features depend on the order
 * of the out-degrees, which is only a guess. */
static const double GUESSED_ORDER_FACTOR = 3;

typedef struct {
    uint64_t c;
    rgm_citations citations;
    /* Every node cites c others, or all before it. The model's own, faster sampler then serves. */
    bool all_cite_c;
} snapshot;

typedef struct {
    uint64_t nodes, arcs_out;
} degree_class;

typedef struct {
    const snapshot *graph;
    uint64_t greatest;
    degree_class *by_in_degree;
} in_degree_table;

static double a_of_share(const snapshot *graph, double share)
{
    return (double)graph->c * share / (1 - share);
}

static rgm_status tabulate(rgm_context *context, const rgm_graph *graph, rgm_pool *pool,
                           in_degree_table *table)
{
    uint64_t *in_degrees;
    uint64_t *out_degrees;
    RGM_TRY(rgm_simple_degrees(context, graph, RGM_IN, pool, &in_degrees));
    RGM_TRY(rgm_simple_degrees(context, graph, RGM_OUT, pool, &out_degrees));
    RGM_FOR_POLLED (context, node, graph->n) {
        table->greatest = rgm_max(table->greatest, in_degrees[node]);
    }
    table->by_in_degree = rgm_pool_zeroed(context, pool, table->greatest + 1, sizeof(degree_class));
    RGM_TRY(pool->status);
    RGM_FOR_POLLED (context, node, graph->n) {
        table->by_in_degree[in_degrees[node]].nodes++;
        table->by_in_degree[in_degrees[node]].arcs_out += out_degrees[node];
    }
    return RGM_OK;
}

/* The statistic of the opening comment. It is positive if the graph's a is greater than the a that
 * `share` stands for. */
static double imbalance(double share, void *user)
{
    const in_degree_table *table = user;
    double a = a_of_share(table->graph, share);
    double above = 0; /* S_j. */
    double sum = 0;
    for (uint64_t degree = table->greatest; degree > 0; degree--) {
        degree_class class = table->by_in_degree[degree];
        double weight = a + (double)degree;
        sum += (double)degree / weight *
               ((double)class.arcs_out - above * a / (weight * (weight + 1)));
        above += (double)class.nodes * weight;
    }
    return sum * (1 + a);
}

static rgm_status measure(rgm_context *context, const void *user, double share,
                          const rgm_graph *graph, double *statistic)
{
    RGM_POOL(pool);
    in_degree_table table = {user};
    RGM_TRY(tabulate(context, graph, &pool, &table));
    *statistic = imbalance(share, &table);
    return RGM_OK;
}

static rgm_status make_model(rgm_context *context, const void *user, double share,
                             rgm_model **model)
{
    const snapshot *graph = user;
    double a = a_of_share(graph, share);
    return graph->all_cite_c ? rgm_model_price(context, graph->citations.n, graph->c, a, 0, model)
                             : rgm_model_citations(context, &graph->citations, a, model);
}

static double limit_of_share(const snapshot *graph, double share)
{
    if (share <= EDGE_OF_RANGE || share >= 1 - EDGE_OF_RANGE) {
        return share <= EDGE_OF_RANGE ? 0 : INFINITY;
    }
    return a_of_share(graph, share);
}

static rgm_status estimate_share(rgm_context *context, rgm_fitting *fitting, snapshot *graph,
                                 rgm_estimate *share)
{
    RGM_POOL(pool);
    in_degree_table table = {graph};
    RGM_TRY(tabulate(context, fitting->graph, &pool, &table));
    RGM_TRY(rgm_order_citations(context, fitting->graph, &pool, &graph->citations));
    double squares = 0;
    graph->all_cite_c = true;
    RGM_FOR_POLLED (context, rank, fitting->n) {
        uint64_t out_degree = graph->citations.out_degrees[rank];
        graph->all_cite_c &= out_degree == rgm_min(rank, graph->c);
        squares += (double)(out_degree * out_degree);
    }
    double start = rgm_find_root(imbalance, &table, EDGE_OF_RANGE, 1 - EDGE_OF_RANGE, 0);
    start = isnan(start) ? imbalance(0.5, &table) > 0 : start;
    double n = (double)fitting->n;
    double arcs = (double)fitting->edges;
    double unevenness = squares * n / (arcs * arcs); /* 1 if the out-degrees are equal. */
    rgm_calibration calibration = {.lowest = EDGE_OF_RANGE,
                                   .highest = 1 - EDGE_OF_RANGE,
                                   .turn = 1 - EDGE_OF_RANGE,
                                   .start = start,
                                   .step = 2 * sqrt(unevenness * (start + 1 / n) / arcs),
                                   .make_model = make_model,
                                   .measure = measure,
                                   .user = graph,
                                   .checked_features = CHECKED_FEATURES,
                                   .tolerated_factor =
                                       graph->all_cite_c ? 0 : GUESSED_ORDER_FACTOR};
    RGM_TRY(rgm_calibrate(context, fitting, &calibration, share));
    uint64_t in_cycles = graph->citations.arcs_against_order;
    if (in_cycles > rgm_max(STRAY_ARCS, fitting->edges / STRAY_ARCS)) {
        rgm_reject_model(fitting, share,
                         "The model makes no cycles, but %" PRIu64 " arcs close one", in_cycles);
    }
    return RGM_OK;
}

static rgm_status fit_snapshot(rgm_context *context, rgm_fitting *fitting, uint64_t c,
                               rgm_weight_fit *weights)
{
    snapshot graph = {c};
    rgm_put_method(fitting, "simulated moments: the balance of in-degrees and out-degrees");
    rgm_put_likelihood(fitting, NAN, NULL, 2);
    rgm_estimate share = {NAN, 0, 1, RGM_UNDETERMINED};
    if (fitting->edges < rgm_pair_count(fitting->n, 0)) {
        RGM_TRY(estimate_share(context, fitting, &graph, &share));
    }
    rgm_estimate a = {limit_of_share(&graph, share.value), limit_of_share(&graph, share.low),
                      limit_of_share(&graph, share.high), share.state};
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
