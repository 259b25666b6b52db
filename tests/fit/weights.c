/* The fits of chung-lu and beta, against sums over all the pairs. */
#include "fit/results.h"
#include "fit/weights/capped_weights.h"

enum {
    MOST_NODES = 200
};

typedef struct {
    double log_likelihood;
    double worst_gap; /* Between a node's degree and its expectation. */
    uint64_t capped;
} audit;

static audit audit_model(const rgm_graph *graph, const rgm_model *model, bool beta)
{
    static bool joined[MOST_NODES][MOST_NODES];
    size_t n = graph->n;
    const double *out = model->arguments[0].reals;
    const double *in = graph->directed ? model->arguments[1].reals : out;
    double gaps[2][MOST_NODES] = {{0}};
    double total = 0;
    for (size_t u = 0; u < n; u++) {
        memset(joined[u], 0, n);
        total += out[u];
    }
    for (size_t i = 0; i < graph->edges; i++) {
        joined[graph->ends[2 * i]][graph->ends[2 * i + 1]] = true;
        joined[graph->ends[2 * i + 1]][graph->ends[2 * i]] |= !graph->directed;
    }
    audit found = {0};
    for (size_t pair = 0; pair < n * n; pair++) {
        size_t u = pair / n;
        size_t v = pair % n;
        double product = u == v ? 0 : out[u] * in[v];
        double p = beta ? product / (1 + product) : fmin(1, product / total);
        gaps[0][u] += joined[u][v] - p;
        gaps[1][v] += joined[u][v] - p;
        if (graph->directed || u < v) {
            found.log_likelihood += log(joined[u][v] ? p : 1 - p);
            found.capped += product > total;
        }
    }
    for (size_t u = 0; u < n; u++) {
        found.worst_gap = fmax(found.worst_gap, fmax(fabs(gaps[0][u]), fabs(gaps[1][u])));
    }
    return found;
}

TEST_EACH(weights_have_the_likelihood_that_is_reported, 12)
{
    const char *const specs[] = {"gnp n=100 p=0.01",           "gnp n=60 p=0.7",
                                 "barabasi-albert n=200 m=12", "price n=200 c=3 a=1",
                                 "gnp n=100 p=0.02 directed",  "gnp n=60 p=0.7 directed"};
    bool beta = _i % 2;
    RGM_OWNED(rgm_graph) graph = sample_of(specs[_i / 2]);
    RGM_OWNED(rgm_result) result = NULL;
    RGM_OWNED(rgm_model) model = NULL;
    OK(rgm_fit(context, beta ? "beta" : "chung-lu", graph, NULL, &result, &model));
    audit found = audit_model(graph, model, beta);
    double reported = value_of(result, "log_likelihood");
    ck_assert(reported == found.log_likelihood || fabs(reported - found.log_likelihood) < 1e-6);
    if (beta) {
        ck_assert_double_lt(found.worst_gap, 1e-6);
    } else {
        ck_assert(value_of(result, "capped_pairs") == (double)found.capped);
        ck_assert(has_note(result, "capped") == (found.capped > 0));
    }
}

static rgm_graph *graph_of_bits(uint32_t n, uint32_t flags, uint32_t bits)
{
    rgm_node ends[2 * 32];
    uint64_t edges = 0;
    for (rgm_node u = 0; u < n; u++) {
        for (rgm_node v = flags ? 0 : u; v < n; v++) {
            ends[2 * edges] = u;
            ends[2 * edges + 1] = v;
            edges += u != v && bits & 1;
            bits >>= u != v;
        }
    }
    return make_graph(n, flags, ends, edges);
}

/* All the graphs with one sequence of degrees. */
typedef struct {
    uint32_t example, ever, ever_absent;
    uint32_t open; /* The pairs that no degree of 0 rules out. */
} family;

static size_t degree_key(const rgm_graph *graph, uint32_t *open)
{
    uint64_t out[8];
    uint64_t in[8];
    OK(rgm_graph_degrees(context, graph, RGM_OUT, out));
    OK(rgm_graph_degrees(context, graph, RGM_IN, in));
    size_t key = 0;
    uint32_t pair = 0;
    for (size_t u = 0; u < graph->n; u++) {
        key = graph->directed ? (key * graph->n + out[u]) * graph->n + in[u]
                              : key * graph->n + out[u];
        for (size_t v = graph->directed ? 0 : u; v < graph->n; v++) {
            *open |= (uint32_t)(u != v && out[u] && in[v]) << pair;
            pair += u != v;
        }
    }
    return key;
}

/* For an undirected graph: whether the degrees of its nodes that have edges are on a face of their
 * polytope, sum(S) - sum(T) <= |S| (n - 1 - |T|), for some disjoint S and T. Parity can force a
 * pair inside the polytope too, but there the maximum exists. */
static bool on_a_face(const rgm_graph *graph)
{
    uint64_t degrees[8];
    OK(rgm_graph_degrees(context, graph, RGM_OUT, degrees));
    for (int choice = 1; choice < 729; choice++) {
        int64_t sums[3] = {0};
        int64_t sizes[3] = {0};
        for (int u = 0, rest = choice; u < 6; u++, rest /= 3) {
            sums[rest % 3] += (int64_t)degrees[u];
            sizes[rest % 3] += degrees[u] > 0;
        }
        if (sizes[1] > 0 && sums[1] - sums[2] == sizes[1] * (sizes[0] + sizes[1] - 1)) {
            return true;
        }
    }
    return false;
}

TEST_EACH(beta_has_a_maximum_just_when_it_should, 2)
{
    static family families[1 << 16];
    memset(families, 0, sizeof families);
    uint32_t n = _i ? 4 : 6;
    uint32_t flags = _i ? RGM_DIRECTED : 0;
    for (uint32_t bits = 0; bits < 1U << rgm_pair_count(n, flags); bits++) {
        RGM_OWNED(rgm_graph) graph = graph_of_bits(n, flags, bits);
        uint32_t open = 0;
        family *own = &families[degree_key(graph, &open)];
        *own = (family){bits, own->ever | bits, own->ever_absent | ~bits, open};
    }
    for (size_t key = 0; key < RGM_COUNT_OF(families); key++) {
        const family *own = &families[key];
        if (own->ever_absent) {
            RGM_OWNED(rgm_graph) graph = graph_of_bits(n, flags, own->example);
            RGM_OWNED(rgm_result) result = NULL;
            RGM_OWNED(rgm_model) model = NULL;
            OK(rgm_fit(context, "beta", graph, NULL, &result, &model));
            bool forced = (own->ever & own->ever_absent) != own->open;
            REQUIRE((model == NULL) == (forced && (flags || on_a_face(graph))));
            REQUIRE(model ? audit_model(graph, model, true).worst_gap < 1e-6
                          : has_note(result, "has no maximum"));
        }
    }
}

TEST(chung_lu_says_when_a_certain_pair_is_absent)
{
    /* Two hubs of degree 5 share their leaves: 5 * 5 passes the sum, 20. */
    RGM_OWNED(rgm_graph) graph = sample_of("block sizes=2,5 probabilities=0,1,1,0");
    RGM_OWNED(rgm_result) result = fit_of("chung-lu", graph, NULL);
    ck_assert(value_of(result, "capped_pairs") == 1 && has_note(result, "likelihood is 0"));
    ck_assert(value_of(result, "log_likelihood") == -INFINITY);
}

TEST_EACH(capped_weights_expect_the_observed_degrees, 2)
{
    RGM_OWNED(rgm_graph) graph =
        sample_of(_i ? "chung-lu weights=powerlaw:2000,2,3,900" : "barabasi-albert n=200 m=12");
    RGM_POOL(pool);
    uint64_t *degrees;
    rgm_degree_classes groups[2];
    rgm_capped_side sides[2];
    OK(rgm_simple_degrees(context, graph, RGM_OUT, &pool, &degrees));
    OK(rgm_group_by_degree(context, graph->n, degrees, degrees, &pool, &groups[0]));
    groups[1] = groups[0];
    OK(rgm_solve_capped_weights(context, groups, 2 * graph->edges, false, &pool, sides));
    const rgm_degree_class *classes = groups->classes;
    double weights[MOST_NODES] = {0};
    double total = 0;
    REQUIRE(groups->count <= MOST_NODES);
    for (size_t i = 0; i < groups->count; i++) {
        weights[i] = rgm_weight_for_degree(sides, &sides->factors[i], (double)classes[i].degree[0]);
        total += weights[i] * (double)classes[i].nodes;
    }
    for (size_t i = 0; i < groups->count; i++) {
        double expected = 0;
        for (size_t j = 0; j < groups->count; j++) {
            expected += (double)classes[j].nodes * fmin(1, weights[i] * weights[j] / total);
        }
        NEAR(expected, (double)classes[i].degree[0], 1e-2);
    }
    ck_assert_double_gt(weights[groups->count - 1],
                        (double)classes[groups->count - 1].degree[0] + 1);
}

TEST(a_capped_hub_is_estimated_by_its_weight_and_not_its_degree)
{
    /* It expects 200 + 19,799 * 3 * 8,000 / 107,397 = 4,624 edges, give or take 1.3%. */
    const double weight = 8000;
    RGM_OWNED(rgm_model) truth = NULL;
    static double weights[20000];
    for (size_t node = 0; node < RGM_COUNT_OF(weights); node++) {
        weights[node] = node == 0 ? weight : node <= 200 ? 200 : 3;
    }
    OK(rgm_model_chung_lu(context, RGM_COUNT_OF(weights), weights, NULL, 0, &truth));
    RGM_OWNED(rgm_graph) graph = NULL;
    RGM_OWNED(rgm_result) result = NULL;
    RGM_OWNED(rgm_model) fitted = NULL;
    OK(rgm_model_sample(context, truth, &graph));
    OK(rgm_fit(context, "chung-lu", graph, NULL, &result, &fitted));
    size_t last = rgm_result_row_count(result, "parameters") - 1;
    NEAR(rgm_result_real(result, "parameters", "estimate", last), weight, 0.1 * weight);
    ck_assert(has_note(result, "understates"));
    const rgm_adjacency *rows;
    OK(rgm_graph_simple(context, graph, RGM_OUT, &rows));
    ck_assert(fitted->arguments[0].reals[0] == (double)rgm_degree(rows, 0));
}

TEST_EACH(chung_lu_estimates_lie_within_their_intervals, 8)
{
    const char *const specs[] = {"chung-lu weights=powerlaw:20000,2,3,8000",
                                 "chung-lu directed weights=powerlaw:2000,2,3,900",
                                 "barabasi-albert n=200 m=12",
                                 "barabasi-albert n=12 m=2",
                                 "price n=2000 c=3 a=0.2",
                                 "gnp n=10 p=0.8",
                                 "gnp n=8 p=0.3 directed",
                                 "block sizes=3,100 probabilities=1,0.9,0.9,0.01"};
    for (int round = 0; round < 20; round++) {
        RGM_OWNED(rgm_graph) graph = sample_of(specs[_i]);
        RGM_OWNED(rgm_result) result = fit_of("chung-lu", graph, NULL);
        for (size_t row = 0; row < rgm_result_row_count(result, "parameters"); row++) {
            double estimate = rgm_result_real(result, "parameters", "estimate", row);
            ck_assert_double_le(rgm_result_real(result, "parameters", "low", row), estimate);
            ck_assert_double_le(estimate, rgm_result_real(result, "parameters", "high", row));
        }
    }
}

TEST(the_hub_of_a_star_may_have_any_great_weight)
{
    RGM_OWNED(rgm_graph) graph = sample_of("block sizes=1,1000 probabilities=0,1,1,0");
    RGM_OWNED(rgm_result) result = fit_of("chung-lu", graph, NULL);
    rgm_estimate hub = parameter_of(result, "weight[degree=1000]");
    ck_assert(hub.value == 1000 && hub.high == INFINITY);
}

TEST(a_regular_graph_has_the_weight_of_gnp)
{
    RGM_OWNED(rgm_graph) graph = GRAPH(6, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 0);
    RGM_OWNED(rgm_result) result = fit_of("beta", graph, NULL);
    NEAR(parameter_of(result, "weight[degree=2]").value, 1, 1e-7);
    rgm_estimate isolated = parameter_of(result, "weight[degree=0]");
    ck_assert(isolated.value == 0 && isolated.state == RGM_BOUNDARY &&
              has_note(result, "no maximum"));
    NEAR(pow(1 + isolated.high, -5), 0.025, 1e-6);
}
