/* Chung-Lu: the fitted model has each node's degree as its weight. That matches the expected
 * degrees, except for nodes in pairs whose probability is capped at 1; it does not maximise the
 * likelihood. The estimates and their intervals allow for the cap. */
#include "core/pace.h"
#include "core/text.h"
#include "fit/weights/capped_weights.h"
#include "fit/weights/observed_degrees.h"
#include "numeric/logarithm.h"
#include "numeric/special.h"

#include <math.h>

enum {
    NAME_SIZE = 64
};

/* A solved weight that passes the degree by less than this share is reported as the degree. */
static const double SOLVER_ERROR = 1e-4;

/* Sums over the ordered pairs of nodes, so an undirected graph has each pair twice. */
typedef struct {
    uint64_t weight_sum;
    uint64_t capped;        /* Pairs whose product of weights passes the sum. */
    uint64_t certain;       /* Pairs whose product reaches it. */
    uint64_t certain_edges; /* The certain pairs that are edges. */
    double log_likelihood;  /* Of the pairs that are not certain. */
} tally;

static void add_absent_pairs(tally *sums, uint64_t product, uint64_t pairs)
{
    if (product >= sums->weight_sum) {
        sums->capped += product > sums->weight_sum ? pairs : 0;
        sums->certain += pairs;
    } else {
        sums->log_likelihood += (double)pairs * log1p(-(double)product / (double)sums->weight_sum);
    }
}

/* Counts every pair as absent. sides[RGM_OUT] groups the nodes by out-degree alone, and so on. */
static rgm_status tally_pairs(rgm_context *context, const rgm_degree_classes sides[2], tally *sums)
{
    for (uint64_t i = 0; i < sides[RGM_OUT].count; i++) {
        const rgm_degree_class *from = &sides[RGM_OUT].classes[i];
        for (uint64_t j = 0; j < sides[RGM_IN].count; j++) {
            const rgm_degree_class *to = &sides[RGM_IN].classes[j];
            add_absent_pairs(sums, from->degree[0] * to->degree[0], from->nodes * to->nodes);
        }
        RGM_TRY(rgm_poll(context));
    }
    return RGM_OK;
}

/* Corrects tally_pairs(): removes each node's pair with itself, and counts the pairs that are edges
 * as present. */
static rgm_status tally_edges(rgm_context *context, const rgm_fitting *fitting,
                              uint64_t *const degrees[2], tally *sums)
{
    const rgm_adjacency *adjacency;
    RGM_TRY(rgm_graph_simple(context, fitting->graph, RGM_OUT, &adjacency));
    tally selves = {.weight_sum = sums->weight_sum};
    double log_odds = 0;
    uint64_t work = 0;
    for (uint64_t node = 0; node < fitting->n; node++) {
        uint64_t own = degrees[RGM_OUT][node];
        add_absent_pairs(&selves, own * degrees[RGM_IN][node], 1);
        const rgm_node *row = rgm_row(adjacency, node);
        for (uint64_t i = 0; i < own && (fitting->flags || row[i] < node); i++) {
            uint64_t product = own * degrees[RGM_IN][row[i]];
            if (product >= sums->weight_sum) {
                sums->certain_edges += fitting->flags ? 1 : 2;
            } else {
                log_odds += rgm_log((double)product / (double)(sums->weight_sum - product));
            }
        }
        RGM_TRY(rgm_spend(context, &work, 1 + own));
    }
    sums->capped -= selves.capped;
    sums->certain -= selves.certain;
    sums->log_likelihood += (fitting->flags ? 1 : 2) * log_odds - selves.log_likelihood;
    return RGM_OK;
}

static void put_tally(const rgm_fitting *fitting, const tally *sums)
{
    uint64_t orders = fitting->flags ? 1 : 2;
    bool possible = sums->certain == sums->certain_edges;
    rgm_put_likelihood(fitting, possible ? sums->log_likelihood / (double)orders : -INFINITY,
                       RGM_LABELLED_GRAPH, rgm_weight_count(fitting));
    rgm_put_integer(fitting->result, NULL, "capped_pairs", sums->capped / orders);
    if (sums->capped > 0) {
        rgm_put_note(fitting->result,
                     "Some pairs (%" PRIu64 ") have their probability capped at 1. Their nodes "
                     "expect fewer edges than they have. The model 'beta' has no cap.",
                     sums->capped / orders);
    }
    if (!possible) {
        rgm_put_note(fitting->result,
                     "Some pairs (%" PRIu64 ") are certain under these weights but are not edges, "
                     "so the likelihood is 0.",
                     (sums->certain - sums->certain_edges) / orders);
    }
}

/* Turns an expected degree and its limits into weights, with the low and the high solution for the
 * node's partners. The estimate is from the low one, which is finite even where the degrees force
 * a pair. */
static void allow_for_cap(const rgm_fitting *fitting, const rgm_capped_side *low,
                          const rgm_capped_side *high, uint64_t class, rgm_estimate *weight)
{
    const double *own_low = fitting->flags ? NULL : &low->factors[class];
    const double *own_high = fitting->flags ? NULL : &high->factors[class];
    double solved = rgm_weight_for_degree(low, own_low, weight->value);
    if (solved > weight->value * (1 + SOLVER_ERROR)) {
        weight->value = solved;
    }
    weight->low = rgm_weight_for_degree(low, own_low, weight->low);
    weight->high = rgm_weight_for_degree(high, own_high, weight->high);
}

/* A degree is a sum of independent trials, so it varies less than the binomial with its mean.
 * That bounds the expected degree, which is the weight unless a pair is capped. */
static rgm_status put_weights(rgm_context *context, const rgm_fitting *fitting, const char *label,
                              const rgm_degree_classes *side, const rgm_capped_side *low,
                              const rgm_capped_side *high)
{
    double others = (double)fitting->n - 1;
    for (uint64_t i = 0; i < side->count; i++) {
        uint64_t degree = side->classes[i].degree[0];
        rgm_estimate share = rgm_estimate_share(fitting, degree, fitting->n - 1);
        char name[NAME_SIZE];
        rgm_format(name, sizeof name, "%s=%" PRIu64 "]", label, degree);
        rgm_estimate weight = {(double)degree, share.low * others, share.high * others,
                               degree == 0 ? RGM_BOUNDARY : RGM_INTERIOR};
        if (low) {
            allow_for_cap(fitting, low, high, i, &weight);
        }
        rgm_put_estimate(fitting, name, weight);
        if (weight.value > (double)degree) {
            rgm_put_note(fitting->result,
                         "A hub's degree understates its weight, and the estimates allow for that. "
                         "The fitted model and its likelihood have the degrees as weights.");
        }
        if (degree == 0) {
            rgm_put_note(fitting->result, "A degree of 0 gives a weight on the boundary, 0.");
        }
        RGM_TRY(rgm_poll(context));
    }
    return RGM_OK;
}

static uint64_t greatest_degree(const rgm_degree_classes *side)
{
    return side->count > 0 ? side->classes[side->count - 1].degree[0] : 0;
}

static rgm_status put_sides(rgm_context *context, const rgm_fitting *fitting,
                            const rgm_degree_classes sides[2], const tally *sums)
{
    RGM_POOL(pool);
    rgm_capped_side low[2];
    rgm_capped_side high[2];
    /* A lone hub's pair with itself counts too, since it takes weight and gives no edge. */
    bool capped =
        greatest_degree(&sides[RGM_OUT]) * greatest_degree(&sides[RGM_IN]) > sums->weight_sum;
    if (capped) {
        RGM_TRY(rgm_solve_capped_weights(context, sides, sums->weight_sum, true, &pool, low));
        RGM_TRY(rgm_solve_capped_weights(context, sides, sums->weight_sum, false, &pool, high));
    }
    for (int side = 0; side < (fitting->flags ? 2 : 1); side++) {
        static const char *const labels[] = {"weight[degree", "weight[out", "in-weight[in"};
        RGM_TRY(put_weights(context, fitting, labels[fitting->flags ? 1 + side : 0], &sides[side],
                            capped ? &low[1 - side] : NULL, &high[1 - side]));
    }
    return RGM_OK;
}

static rgm_status fit(rgm_context *context, rgm_fitting *fitting)
{
    RGM_POOL(pool);
    uint64_t n = fitting->n;
    uint64_t *degrees[2];
    rgm_degree_classes sides[2];
    double *weights[2] = {NULL, NULL};
    RGM_TRY(rgm_fit_both_degrees(context, fitting, &pool, degrees));
    RGM_FOR_POLLED (context, side, (fitting->flags ? 2 : 1)) {
        RGM_TRY(rgm_group_by_degree(context, n, degrees[side], degrees[side], &pool, &sides[side]));
        sides[RGM_IN] = sides[side];
        weights[side] = rgm_pool_array(context, &pool, n, sizeof(double));
        RGM_TRY(pool.status);
        RGM_FOR_POLLED (context, node, n) {
            weights[side][node] = (double)degrees[side][node];
        }
    }
    tally sums = {.weight_sum = rgm_max(1, fitting->flags ? fitting->edges : 2 * fitting->edges)};
    RGM_TRY(tally_pairs(context, sides, &sums));
    RGM_TRY(tally_edges(context, fitting, degrees, &sums));
    RGM_TRY(put_sides(context, fitting, sides, &sums));
    rgm_put_method(fitting, "moments: each weight is the node's degree, or more if capped");
    put_tally(fitting, &sums);
    return rgm_model_chung_lu(context, n, weights[RGM_OUT], weights[RGM_IN], fitting->flags,
                              &fitting->model);
}

const rgm_estimator rgm_chung_lu_estimator = {
    .name = "chung-lu",
    .summary = "a weight for each degree, and the pairs that are capped",
    .accepts = RGM_GIVEN_ANY_GRAPH,
    .fit = fit,
};
