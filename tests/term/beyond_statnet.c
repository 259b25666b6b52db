/* The two-mode, weighted and set terms equal their definitions, on random graphs. */
#include "graph/weights.h"
#include "term/support.h"

#include <math.h>

enum {
    N = 40,
    ROUNDS = 12
};

typedef struct {
    double weight[N][N]; /* 0 where there is no edge. Weights tie often. */
    double degree[N];
    rgm_graph *graph;
} example;

static void clear_example(example *self)
{
    rgm_graph_free(self->graph);
}

#define EXAMPLE(name, flags, two_modes)                                                            \
    __attribute__((cleanup(clear_example))) example name = {0};                                    \
    draw_example(&(name), _i, flags, two_modes)

/* Early nodes are hubs, and late ones often isolated. With two modes, the odd nodes are columns. */
static void draw_example(example *self, int round, uint32_t flags, bool two_modes)
{
    OK(rgm_context_set_seed(context, (uint64_t)round));
    static rgm_node ends[2 * N * N];
    static double weights[N * N];
    uint64_t edges = 0;
    for (rgm_node u = 0; u < N; u++) {
        for (rgm_node v = 0; v < (flags ? N : u); v++) {
            double chance = (1.0 + round) * 8 / (1 + u) / (1 + v);
            if (u != v && (!two_modes || (u ^ v) & 1) &&
                rgm_random_unit(&context->stream) < chance) {
                weights[edges] = 1 + (double)rgm_random_below(&context->stream, 5);
                self->weight[u][v] = weights[edges];
                self->weight[v][u] = flags ? self->weight[v][u] : weights[edges];
                self->degree[ends[2 * edges] = u]++;
                self->degree[ends[2 * edges++ + 1] = v]++;
            }
        }
    }
    self->graph = with_attributes(make_graph(N, flags, ends, edges), two_modes);
    double *own;
    OK(rgm_add_weight(context, self->graph, "weight", &own));
    memcpy(own, weights, edges * sizeof *own);
}

TEST_EACH(nestedness_equals_its_sum_over_pairs, ROUNDS)
{
    EXAMPLE(web, 0, true);
    double nested[2] = {0};
    double weighted = 0;
    double checkers[2] = {0};
    for (size_t i = 0; i < N; i++) {
        for (size_t j = i % 2; j < N; j += 2) {
            double shared = 0;
            double falling = 0;
            for (size_t k = 0; k < N; k++) {
                shared += web.weight[i][k] > 0 && web.weight[j][k] > 0;
                falling += web.weight[i][k] > web.weight[j][k] && web.weight[j][k] > 0;
            }
            if (web.degree[i] > web.degree[j] && web.degree[j] > 0) {
                nested[i % 2] += shared / web.degree[j];
                weighted += falling / web.degree[j];
            }
            checkers[i % 2] += i < j ? (web.degree[i] - shared) * (web.degree[j] - shared) : 0;
        }
    }
    double pairs = (double)rgm_pair_count(N / 2, 0);
    ck_assert_double_eq_tol(value_of(web.graph, "nodf"), 50 * (nested[0] + nested[1]) / pairs,
                            1e-10);
    ck_assert_double_eq_tol(value_of(web.graph, "nodf(mode=2)"), 100 * nested[1] / pairs, 1e-10);
    ck_assert_double_eq_tol(value_of(web.graph, "weighted-nodf"), 50 * weighted / pairs, 1e-10);
    ck_assert_double_eq_tol(value_of(web.graph, "c-score"), checkers[1] / pairs, 1e-10);
    ck_assert_double_eq_tol(value_of(web.graph, "c-score(mode=1)"), checkers[0] / pairs, 1e-10);
}

TEST_EACH(weighted_clustering_equals_its_sum_over_triples, ROUNDS)
{
    EXAMPLE(net, 0, false);
    double barrat = 0;
    double onnela = 0;
    double strengths[N];
    OK(rgm_strengths(context, net.graph, RGM_ALL, strengths));
    for (size_t i = 0; i < N; i++) {
        double strength = 0;
        for (size_t j = 0; j < N; j++) {
            strength += net.weight[i][j];
        }
        REQUIRE(strengths[i] == strength);
        for (size_t pair = 0; pair < (size_t)N * N; pair++) {
            double ij = net.weight[i][pair / N];
            double ih = net.weight[i][pair % N];
            double product = ij * ih * net.weight[pair / N][pair % N];
            if (product > 0) {
                barrat += (ij + ih) / 2 / strength / (net.degree[i] - 1);
                onnela += cbrt(product) / 5 / net.degree[i] / (net.degree[i] - 1);
            }
        }
    }
    ck_assert_double_eq_tol(value_of(net.graph, "barrat-clustering"), barrat / N, 1e-12);
    ck_assert_double_eq_tol(value_of(net.graph, "onnela-clustering"), onnela / N, 1e-12);
}

TEST_EACH(rich_clubs_equal_their_definitions, ROUNDS)
{
    EXAMPLE(net, _i % 2 ? RGM_DIRECTED : 0, false);
    const double k = 5;
    double ways = _i % 2 ? 1 : 2;
    double members = 0;
    double edges = 0;
    double weight = 0;
    double of_weight[6] = {0};
    for (size_t u = 0; u < N; u++) {
        members += net.degree[u] > k;
        for (size_t v = 0; v < N; v++) {
            bool within = net.degree[u] > k && net.degree[v] > k && net.weight[u][v] > 0;
            edges += within / ways;
            weight += within * net.weight[u][v] / ways;
            of_weight[(int)net.weight[u][v]] += 1 / ways;
        }
    }
    double heaviest = 0;
    double left = edges;
    for (int value = 5; value > 0; value--) {
        heaviest += value * fmin(left, of_weight[value]);
        left = fmax(left - of_weight[value], 0);
    }
    ck_assert_double_eq_tol(value_of(net.graph, "rich-club(5)"),
                            ways * edges / members / (members - 1), 1e-12);
    ck_assert_double_eq_tol(value_of(net.graph, "weighted-rich-club(5)"), weight / heaviest, 1e-12);
}

TEST(a_curve_runs_while_its_club_has_two_nodes)
{
    RGM_OWNED(rgm_graph) graph = GRAPH(6, 0, 0, 1, 0, 2, 0, 3, 0, 4, 1, 2, 1, 5, 3, 4);
    ck_assert_str_eq(values_of(graph, "rich-club"), "rich-club.1=0.6 rich-club.2=1");
}

TEST_EACH(coreness_is_the_last_core_that_holds_a_node, ROUNDS)
{
    EXAMPLE(net, _i % 2 ? RGM_DIRECTED : 0, false);
    uint64_t coreness[N];
    OK(rgm_coreness(context, net.graph, coreness));
    bool gone[N] = {0};
    double degeneracy = 0;
    for (uint64_t k = 0; k < N; k++) {
        for (size_t step = 0; step < (size_t)N * N; step++) {
            size_t u = step % N;
            uint64_t left = 0;
            for (size_t v = 0; v < N; v++) {
                left += !gone[v] && net.weight[u][v] + net.weight[v][u] > 0;
            }
            gone[u] |= left < k;
        }
        for (size_t u = 0; u < N; u++) {
            REQUIRE(gone[u] == (coreness[u] < k));
            degeneracy = gone[u] ? degeneracy : (double)k;
        }
    }
    ck_assert_double_eq(value_of(net.graph, "degeneracy"), degeneracy);
}

TEST_EACH(correlation_is_pearsons_over_the_pairs, 4)
{
    uint32_t flags = _i % 2 ? RGM_DIRECTED : 0;
    bool weighted = _i / 2;
    EXAMPLE(one, flags, false);
    _i += ROUNDS;
    EXAMPLE(other, flags, false);
    OK(rgm_define_graph(context, "other", other.graph));
    double sums[5] = {0};
    for (size_t pair = 0; pair < (size_t)N * N; pair++) {
        double x = weighted ? one.weight[pair / N][pair % N] : one.weight[pair / N][pair % N] > 0;
        double y = other.weight[pair / N][pair % N];
        for (size_t i = 0; i < 5; i++) {
            sums[i] += (double[]){x, y, x * x, y * y, x * y}[i] / N / (N - 1);
        }
    }
    ck_assert_double_eq_tol(
        value_of(one.graph, weighted ? "correlation(other, weighted=TRUE)" : "correlation(other)"),
        (sums[4] - sums[0] * sums[1]) /
            sqrt((sums[2] - sums[0] * sums[0]) * (sums[3] - sums[1] * sums[1])),
        1e-12);
}

TEST(a_set_is_measured_by_its_own_edges)
{
    RGM_OWNED(rgm_graph) path = GRAPH(7, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 1, 0);
    RGM_OWNED(rgm_attribute) hit = NULL;
    OK(rgm_attribute_from_booleans(context, "hit", (int64_t[]){1, 1, 0, 1, 1, 1, 0}, 7, &hit));
    rgm_annotations extra = {sizeof extra, .node_attributes = (const rgm_attribute *[]){hit},
                             .node_attribute_count = 1};
    rgm_graph *marked;
    OK(rgm_graph_annotate(context, path, &extra, &marked));
    RGM_OWNED(rgm_graph) graph = with_attributes(marked, false);
    ck_assert_str_eq(values_of(graph, "edges-within(hit) + largest-component(hit)"),
                     "edges-within=3 largest-component=3");
    REFUSED(graph, "edges-within(group)", "must be TRUE or FALSE");
}

TEST(weights_that_have_no_meaning_are_refused)
{
    RGM_OWNED(rgm_graph) graph = GRAPH(3, 0, 0, 1, 1, 2);
    REFUSED(graph, "barrat-clustering", "needs weights");
    REFUSED(graph, "nodf", "two-mode");
    double *weights;
    OK(rgm_add_weight(context, graph, "weight", &weights));
    weights[0] = 1;
    weights[1] = -2;
    double values[3];
    FAILS(rgm_weighted_clustering(context, graph, RGM_ONNELA, values), RGM_ERROR_DATA,
          "from '1' to '2' is -2");
    RGM_OWNED(rgm_result) table = NULL;
    OK(rgm_node_table(context, graph, &table));
    ck_assert_double_eq(rgm_result_real(table, "nodes", "strength", 1), -1);
    ck_assert_ptr_nonnull(strstr(rgm_result_note(table, 0), "left out"));
}
