/* Exact figures against enumeration, and asymptotic ones against the samplers. */
#include "support/enumerate.h"
#include "support/results.h"
#include "term/formula.h"

#include <math.h>
#include <string.h>

static rgm_result *theory_of(const char *spec, rgm_theory_options options)
{
    RGM_OWNED(rgm_model) model = model_of(spec);
    rgm_result *theory;
    options.size = sizeof options;
    OK(rgm_model_theory(context, model, &options, &theory));
    return theory;
}

/* Expected values, summed over every outcome. */
typedef struct {
    const rgm_model *model;
    long double edges, squared_edges, triangles, clustering, isolated, connected, loops, repeats;
    long double between, joined, only_the_first_pair;
    double edge_counts[32];
    double degrees[8];
} sums;

static void add_outcome(void *user, const rgm_node *ends, size_t edges, double probability)
{
    sums *total = user;
    uint64_t n = total->model->n;
    bool directed = total->model->flags & RGM_DIRECTED;
    int arcs[8][8] = {{0}};
    for (size_t i = 0; i < edges; i++) {
        rgm_node u = ends[2 * i];
        rgm_node v = ends[2 * i + 1];
        total->loops += probability * (u == v);
        total->repeats += probability * (u != v && arcs[u][v] > 0);
        arcs[u][v]++;
        arcs[v][u] += !directed;
    }
    for (size_t u = 0; u < n; u++) {
        int out = 0;
        int in = 0;
        for (size_t v = 0; v < n; v++) {
            out += u != v && arcs[u][v];
            in += u != v && arcs[v][u];
        }
        total->degrees[out] += probability / (double)n;
        total->isolated += probability * (out + in == 0);
    }
    RGM_OWNED(rgm_graph) graph = make_graph(n, directed, ends, edges);
    uint64_t triangles, components, largest;
    OK(rgm_count_triangles(context, graph, &triangles));
    OK(rgm_components(context, graph, &components, &largest, NULL));
    total->triangles += probability * (double)triangles;
    double clustering;
    OK(rgm_mean_clustering(context, graph, &clustering));
    total->clustering += probability * clustering;
    total->connected += probability * (components == 1);
    total->edges += probability * (double)edges;
    total->squared_edges += probability * (double)(edges * edges);
    total->edge_counts[edges] += probability;
    total->between += probability * arcs[0][1];
    total->joined += probability * (arcs[0][1] > 0);
    total->only_the_first_pair += probability * (edges == 1 && arcs[0][1]);
}

static void assert_table(const rgm_result *theory, const char *table, const char *column,
                         const double *expected)
{
    double listed = 0;
    for (size_t row = 0; row < rgm_result_row_count(theory, table); row++) {
        double probability = rgm_result_real(theory, table, "probability", row);
        ck_assert_double_eq_tol(probability,
                                expected[rgm_result_integer(theory, table, column, row)], 1e-11);
        listed += probability;
    }
    ck_assert_double_eq_tol(listed, 1, 1e-8);
}

#define ASSERT_EXACT(theory, name, value)                                                          \
    ck_assert_double_eq_tol(figure_of(theory, name), (double)(value), 1e-11)

static const char *const uniform[] = {
    "gnp n=5 p=0.3",     "gnp n=4 p=0.6 loops",  "gnp n=4 p=0.25 directed",
    "gnp n=4 p=1",       "gnp n=3 p=0",          "gnm n=5 m=4",
    "gnm n=4 m=1 loops", "gnm n=4 m=7 directed", "gnm n=3 m=9 directed loops"};

TEST_EACH(erdos_renyi_figures_equal_enumeration, RGM_COUNT_OF(uniform))
{
    RGM_OWNED(rgm_model) model = model_of(uniform[_i]);
    sums total = {.model = model};
    enumerate(model, add_outcome, &total);
    RGM_OWNED(rgm_graph) one_edge = GRAPH(model->n, model->flags & RGM_DIRECTED, 0, 1);
    RGM_OWNED(rgm_result) theory =
        theory_of(uniform[_i],
                  (rgm_theory_options){.flags = RGM_THEORY_EDGES, .edges = 4, .graph = one_edge});
    ASSERT_EXACT(theory, "edges", total.edges);
    ck_assert_double_eq_tol(pow(figure_of(theory, "edges_sd"), 2),
                            (double)(total.squared_edges - total.edges * total.edges), 1e-10);
    ASSERT_EXACT(theory, "edge_probability", total.joined);
    ASSERT_EXACT(theory, "triangles", total.triangles);
    ASSERT_EXACT(theory, "isolated_nodes", total.isolated);
    if (strcmp(model->type->name, "gnp") == 0) {
        ASSERT_EXACT(theory, "mean_clustering", total.clustering);
    }
    ASSERT_EXACT(theory, "probability_edges", total.edge_counts[4]);
    ASSERT_EXACT(theory, "probability_graph", total.only_the_first_pair);
    ASSERT_EXACT(theory, "probability_complete",
                 total.edge_counts[rgm_pair_count(model->n, model->flags)]);
    if (uniform[_i][2] == 'p') {
        ASSERT_EXACT(theory, "probability_connected", total.connected);
    }
    assert_table(theory, "degrees", "degree", total.degrees);
    assert_table(theory, "edge_counts", "edges", total.edge_counts);
}

static const char *const matchings[] = {
    "configuration degrees=2,2 loops multi", "configuration degrees=4,3,0,2,1 loops multi",
    "configuration degrees=18,19,1 loops multi",
    "configuration degrees=3,1,2 in-degrees=2,3,1 directed loops multi",
    "configuration degrees=11,2 in-degrees=2,11 directed loops multi"};

TEST_EACH(stub_matching_figures_equal_enumeration, RGM_COUNT_OF(matchings))
{
    RGM_OWNED(rgm_model) model = model_of(matchings[_i]);
    sums total = {.model = model};
    enumerate(model, add_outcome, &total);
    RGM_OWNED(rgm_result) theory =
        theory_of(matchings[_i], (rgm_theory_options){.flags = RGM_THEORY_PAIR, .target = 1});
    ASSERT_EXACT(theory, "edges_between", total.between);
    ASSERT_EXACT(theory, "edge_probability", total.joined);
    ASSERT_EXACT(theory, "loops", total.loops);
    ASSERT_EXACT(theory, "repeats", total.repeats);
}

TEST(a_directed_model_gives_its_mean_out_degree)
{
    RGM_OWNED(rgm_result) theory = theory_of("gnm n=10 m=25 directed", (rgm_theory_options){0});
    ASSERT_EXACT(theory, "mean_out_degree", 2.5);
}

TEST(karates_hubs_expect_more_than_one_edge)
{
    RGM_OWNED(rgm_result) theory =
        theory_of("configuration loops multi degrees=16,9,10,6,3,4,4,4,5,2,3,1,2,5,2,2,2,2,2,3,2,2,"
                  "2,5,3,3,2,4,3,4,4,6,12,17",
                  (rgm_theory_options){0});
    ASSERT_EXACT(theory, "edges_between", 16.0 * 17 / 155);
    ck_assert_double_eq_tol(figure_of(theory, "edge_probability"), 0.86, 0.01);
    ASSERT_EXACT(theory, "molloy_reed", (1212 - 2 * 156) / 34.0);
    ck_assert_double_nan(figure_of(theory, "transitivity"));
    ck_assert(has_note(theory, "transitivity is undefined here"));
}

#define TEN_LEAVES "1,1,1,1,1,1,1,1,1,1"
#define FIFTY_LEAVES TEN_LEAVES "," TEN_LEAVES "," TEN_LEAVES "," TEN_LEAVES "," TEN_LEAVES

TEST(transitivity_is_undefined_without_a_path_of_two_edges)
{
    const char *const specs[] = {"watts-strogatz n=30 k=0 p=0.1", "newman-watts n=30 k=0 p=0.1",
                                 ("configuration degrees=" FIFTY_LEAVES "," FIFTY_LEAVES)};
    for (size_t i = 0; i < RGM_COUNT_OF(specs); i++) {
        RGM_OWNED(rgm_result) theory = theory_of(specs[i], (rgm_theory_options){0});
        ck_assert_double_nan(figure_of(theory, "transitivity"));
        ck_assert(has_note(theory, "more paths of two edges"));
    }
}

TEST(figures_stay_accurate_at_the_largest_size)
{
    double n = UINT32_MAX;
    RGM_OWNED(rgm_result) sparse = theory_of("gnp n=4294967295 p=1e-9", (rgm_theory_options){0});
    ck_assert_double_eq_tol(figure_of(sparse, "isolated_nodes") / n, exp((n - 1) * log1p(-1e-9)),
                            1e-12);
    ck_assert_double_eq_tol(figure_of(sparse, "log_probability_complete") / (n * (n - 1) / 2),
                            log(1e-9), 1e-9);
    RGM_OWNED(rgm_result) fixed =
        theory_of("gnm n=4294967295 m=4294967295", (rgm_theory_options){0});
    ck_assert_double_eq_tol(figure_of(fixed, "triangles"), 8.0 / 6, 1e-6);
    ck_assert_double_eq_tol(figure_of(fixed, "isolated_nodes") / n, exp(-2), 1e-8);
}

TEST(regimes_follow_the_thresholds)
{
    static const char *const regimes[][2] = {{"gnp n=1e6 p=5e-7", "subcritical"},
                                             {"gnp n=1e6 p=1e-6", "critical"},
                                             {"gnm n=1e6 m=1e6", "supercritical"},
                                             {"gnp n=1e6 p=1.5e-5", "connected"}};
    for (size_t i = 0; i < RGM_COUNT_OF(regimes); i++) {
        RGM_OWNED(rgm_result) theory = theory_of(regimes[i][0], (rgm_theory_options){0});
        ck_assert_str_eq(rgm_result_text(theory, NULL, "regime", 0), regimes[i][1]);
        ASSERT_EXACT(theory, "giant_threshold", 1e-6);
        ASSERT_EXACT(theory, "connected_threshold", log(1e6) / 1e6);
    }
}

static double statistic_of(const rgm_graph *graph, const char *name)
{
    RGM_OWNED(rgm_formula) formula = NULL;
    double value;
    OK(rgm_formula_bind(context, name, graph, 0, &formula));
    OK(rgm_formula_measure(context, formula, graph, &value));
    return value;
}

/* A tolerance allows for the terms that the limit drops, which for growth shrink only as 1/ln n. */
static const struct {
    const char *spec;
    const char *figure;
    double tolerance;
} limits[] = {
    {"gnp n=200000 p=1e-5", "largest_component_share", 0.01},
    {"gnm n=200000 m=150000 directed", "largest_component", 0.02},
    {"gnp n=3000 p=0.03", "transitivity", 0.02},
    {"gnp n=5000 p=0.002", "mean_distance", 0.02},
    {"gnm n=500 m=50000", "mean_distance", 0.001},
    {"watts-strogatz n=50000 k=10 p=0.2", "transitivity", 0.02},
    {"watts-strogatz n=50000 k=8 p=0.1 directed", "triangles", 0.02},
    {"watts-strogatz n=50000 k=10 p=0.5", "degree_sd", 0.02},
    {"watts-strogatz n=203 k=6 p=0", "mean_distance", 1e-12},
    {"watts-strogatz n=8000 k=4 p=0.006", "mean_distance", 0.3},
    {"barabasi-albert n=100000 m=8", "transitivity", 0.3},
    {"barabasi-albert n=5000 m=5", "mean_distance", 0.1},
    {"barabasi-albert n=5000 m=1", "mean_distance", 0.3},
};

TEST_EACH(limits_agree_with_the_samplers, RGM_COUNT_OF(limits))
{
    RGM_OWNED(rgm_result) theory = theory_of(limits[_i].spec, (rgm_theory_options){0});
    RGM_OWNED(rgm_graph) graph = sample_of(limits[_i].spec);
    ck_assert_double_eq_tol(statistic_of(graph, limits[_i].figure) /
                                figure_of(theory, limits[_i].figure),
                            1, limits[_i].tolerance);
}

/* Each of these is outside the range of the textbook's formula. The values are simulated means. */
static const struct {
    const char *spec, *figure;
    double simulated;
    bool has_formula;
} hard_cases[] = {
    {"gnp n=1000 p=0.001", "largest_component", 92, false},
    {"gnp n=100 p=0.013", "mean_distance", 5.4, false},
    {"geometric n=500 r=0.33 dimension=5", "isolated_nodes", 8.1, false},
    {"watts-strogatz n=100 k=10 p=1", "triangles", 146, true},
    {"newman-watts n=30 k=12 p=0.9", "transitivity", 0.79, true},
    {"regular n=10 d=9", "transitivity", 1, true},
};

TEST_EACH(a_limit_is_right_or_undefined_with_its_reason, RGM_COUNT_OF(hard_cases))
{
    RGM_OWNED(rgm_result) theory = theory_of(hard_cases[_i].spec, (rgm_theory_options){0});
    double value = figure_of(theory, hard_cases[_i].figure);
    if (hard_cases[_i].has_formula) {
        ck_assert_double_eq_tol(value / hard_cases[_i].simulated, 1, 0.05);
    } else {
        ck_assert_double_nan(value);
        ck_assert(has_note(theory, "is undefined here: its formula needs"));
    }
}

TEST(barely_superlinear_attachment_is_still_like_linear)
{
    RGM_OWNED(rgm_result) theory =
        theory_of("attachment n=5000 m=2 exponent=1.01", (rgm_theory_options){0});
    ck_assert_uint_eq(rgm_result_integer(theory, "degrees", "degree", 0), 2);
    ck_assert_double_eq_tol(rgm_result_real(theory, "degrees", "probability", 0), 0.50, 0.01);
    RGM_OWNED(rgm_result) larger =
        theory_of("attachment n=1e6 m=2 exponent=1.01", (rgm_theory_options){0});
    ck_assert_uint_eq(rgm_result_row_count(larger, "degrees"), 0);
    ck_assert(has_note(larger, "far from its limit"));
}

TEST(a_small_graph_with_steep_attachment_has_no_table)
{
    RGM_OWNED(rgm_result) theory =
        theory_of("attachment n=21 m=10 exponent=5", (rgm_theory_options){0});
    ck_assert_uint_eq(rgm_result_row_count(theory, "degrees"), 0);
    ck_assert(has_note(theory, "far from its limit"));
}

TEST(limits_of_stub_matching_agree_with_the_sampler)
{
    enum {
        NODES = 100000
    };
    static uint64_t degrees[NODES];
    for (int dense = 0; dense < 2; dense++) {
        uint64_t n = dense ? NODES / 20 : NODES;
        for (size_t node = 0; node < n; node++) {
            degrees[node] = dense ? 10 + node % 4 * 10 : node % 4 ? 1 : 4;
        }
        RGM_OWNED(rgm_model) model = NULL;
        RGM_OWNED(rgm_graph) graph = NULL;
        RGM_OWNED(rgm_result) theory = NULL;
        OK(rgm_model_configuration(context, n, degrees, NULL, RGM_LOOPS | RGM_MULTI, &model));
        OK(rgm_model_sample(context, model, &graph));
        OK(rgm_model_theory(context, model, NULL, &theory));
        const char *name = dense ? "transitivity" : "largest_component";
        ck_assert_double_eq_tol(statistic_of(graph, name) / figure_of(theory, name), 1,
                                dense ? 0.1 : 0.02);
        if (dense) {
            ck_assert_double_eq_tol(statistic_of(graph, "mean_distance"),
                                    figure_of(theory, "mean_distance"), 0.5);
        }
    }
}

TEST(the_limit_of_being_connected_agrees_with_the_sampler)
{
    enum {
        GRAPHS = 600
    };
    RGM_OWNED(rgm_result) theory = theory_of("gnm n=1000 m=3600", (rgm_theory_options){0});
    double connected = 0;
    for (int i = 0; i < GRAPHS; i++) {
        RGM_OWNED(rgm_graph) graph = sample_of("gnm n=1000 m=3600");
        connected += statistic_of(graph, "components") == 1;
    }
    ck_assert_double_eq_tol(connected / GRAPHS, figure_of(theory, "probability_connected"),
                            TEST_LEVEL_SD * sqrt(0.25 / GRAPHS));
}

TEST(questions_without_an_answer_are_refused)
{
    RGM_OWNED(rgm_model) model = model_of("price n=5 c=1 a=1");
    RGM_OWNED(rgm_graph) graph = GRAPH(4, RGM_DIRECTED, 0, 1);
    rgm_result *theory;
    rgm_theory_options options = {sizeof options, RGM_THEORY_PAIR, 2, 5};
    FAILS(rgm_model_theory(context, model, &options, &theory), RGM_ERROR_ARGUMENT, "pair is 2, 5");
    options.target = 1;
    FAILS(rgm_model_theory(context, model, &options, &theory), RGM_ERROR_DATA, "no closed form");
    options.graph = graph;
    FAILS(rgm_model_theory(context, model, &options, &theory), RGM_ERROR_ARGUMENT, "with 4 nodes");
}
