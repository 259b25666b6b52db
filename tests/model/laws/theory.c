/* Closed forms, against sums over the law and against samples. */
#include "model/laws/checks.h"
#include "support/results.h"

#include <math.h>
#include <string.h>

static rgm_result *theory_of(const rgm_model *model, const rgm_node *pair)
{
    rgm_theory_options options = {sizeof options, .rows = 2000};
    if (pair) {
        options.flags = RGM_THEORY_PAIR;
        options.source = pair[0];
        options.target = pair[1];
    }
    rgm_result *result;
    OK(rgm_model_theory(context, model, &options, &result));
    return result;
}

static void assert_figure(const rgm_result *theory, const char *name, double wanted,
                          double tolerance)
{
    /* As the sd of a uniform node's degree, degree_sd is as accurate as the triangles. */
    const char *like = strcmp(name, "degree_sd") == 0 ? "triangles" : name;
    const char *kind = rgm_result_text(theory, "figures", "kind", row_of_figure(theory, like));
    ck_assert_double_eq_tol(figure_of(theory, name), wanted,
                            (strcmp(kind, "exact") == 0 ? tolerance : 0.01) * (wanted + 1));
}

void assert_sums_match(const pair_law *law, const rgm_model *model, double tolerance)
{
    const double *p = law->matrix;
    size_t n = law->n;
    double edges = 0;
    double variance = 0;
    double triangles = 0;
    double degrees[2] = {0}; /* The sums of their means and of their mean squares. */
    for (size_t u = 0; u < n; u++) {
        double mean = 0;
        for (size_t v = 0; v < n; v++) {
            edges += is_pair(law, u, v) * p[u * n + v];
            variance += is_pair(law, u, v) * p[u * n + v] * (1 - p[u * n + v]);
            mean += (u != v) * p[u * n + v];
            degrees[1] += (u != v) * p[u * n + v] * (1 - p[u * n + v]);
            for (size_t w = v + 1; u < v && w < n; w++) {
                triangles += p[u * n + v] * p[u * n + w] * p[v * n + w];
            }
        }
        degrees[0] += mean;
        degrees[1] += mean * mean;
    }
    assert_close(rgm_model_expected_edges(model), edges, tolerance);
    RGM_OWNED(rgm_result) theory = theory_of(model, (const rgm_node[]){(rgm_node)n - 1, 0});
    assert_figure(theory, "edge_probability", p[(n - 1) * n], tolerance);
    assert_figure(theory, "edges_sd", sqrt(variance), tolerance);
    if (!(law->flags & RGM_DIRECTED)) {
        assert_figure(theory, "triangles", triangles, tolerance);
        if (n < 10) { /* A graph's own sd is then well below that of a uniform node. */
            ck_assert_double_nan(figure_of(theory, "degree_sd"));
        } else {
            assert_figure(theory, "degree_sd",
                          sqrt(degrees[1] / (double)n - pow(degrees[0] / (double)n, 2)), tolerance);
        }
        ck_assert_str_eq(
            rgm_result_text(theory, "figures", "kind", row_of_figure(theory, "degree_sd")),
            "asymptotic");
    }
}

enum {
    TABLED_DEGREES = 2000
};

/* The largest gap between the table's distribution function and that of sampled degrees. */
static double table_gap(const rgm_model *model, const rgm_result *theory, uint32_t direction)
{
    RGM_POOL(pool);
    uint64_t *degrees = rgm_pool_array(context, &pool, model->n, sizeof *degrees);
    OK(pool.status);
    double gaps[TABLED_DEGREES + 1] = {0};
    uint64_t samples = rgm_divide_up(100000, model->n);
    for (uint64_t sample = 0; sample < samples; sample++) {
        RGM_OWNED(rgm_graph) graph = NULL;
        OK(rgm_model_sample(context, model, &graph));
        OK(rgm_graph_degrees(context, graph, direction, degrees));
        for (size_t node = 0; node < model->n; node++) {
            gaps[rgm_min(degrees[node], TABLED_DEGREES)] += 1 / (double)(samples * model->n);
        }
    }
    const char *table = direction == RGM_IN ? "in_degrees" : "degrees";
    for (size_t row = 0; row < rgm_result_row_count(theory, table); row++) {
        gaps[rgm_min(rgm_result_integer(theory, table, "degree", row), TABLED_DEGREES)] -=
            rgm_result_real(theory, table, "probability", row);
    }
    double gap = 0;
    double largest = 0;
    for (size_t degree = 0; degree <= TABLED_DEGREES; degree++) {
        gap += gaps[degree];
        REQUIRE(!isnan(gap));
        largest = fmax(largest, fabs(gap));
    }
    return largest;
}

static const char *const tabled[] = {
    "tree n=6",
    "tree n=6 directed",
    "tree n=1",
    "geometric n=50 r=0.2 dimension=3 torus=1",
    "geometric n=20 r=0.6 torus=1",
    "geometric n=1e5 r=0.004",
    "attachment n=1e5 m=2 exponent=0.6 a=-1",
    "attachment n=1e5 m=3 exponent=1 a=-1",
    "attachment n=1e5 m=3 exponent=-1",
    "attachment n=1e5 m=2 exponent=0.9 a=0.5 directed",
    "attachment n=1e5 m=2 exponent=3",
    "attachment n=4 m=3 exponent=3",
    "newman-watts n=1000 k=6 p=0.5",
    "newman-watts n=1000 k=6 p=0.5 directed loops multi",
    "block sizes=300,0,100 probabilities=0.03,1,0.01,1,1,1,0.01,1,0.6",
    "block sizes=300,100 probabilities=0.01,0.1,0,0.2 directed",
    "block sizes=30,10,20 probabilities=1,0.1",
    "chung-lu weights=$0",
    "beta weights=$1",
    "chung-lu weights=$0 in-weights=$2 directed",
};

/* Chance alone leaves gaps of about 0.003. */
TEST_EACH(degree_tables_match_samples, RGM_COUNT_OF(tabled))
{
    enum {
        N = 20000
    };
    static double vectors[3][N];
    double sum = 0;
    for (size_t node = 0; node < N; node++) {
        sum += vectors[0][node] = node % 10 ? 2 / sqrt(rgm_random_unit(&context->stream)) : 0;
        vectors[1][node] = vectors[0][node] / 200;
    }
    for (size_t node = 0; node < N; node++) {
        vectors[2][node] = sum / N;
    }
    RGM_OWNED(rgm_model) model = NULL;
    OK(rgm_model_from_vectors(context, tabled[_i], 3,
                              (const double *[]){vectors[0], vectors[1], vectors[2]},
                              (uint64_t[]){N, N, N}, &model));
    RGM_OWNED(rgm_result) theory = theory_of(model, NULL);
    ck_assert_double_lt(table_gap(model, theory, RGM_OUT), 0.015);
    if (model->flags & RGM_DIRECTED) {
        ck_assert_double_lt(table_gap(model, theory, RGM_IN), 0.015);
    }
}

enum {
    MOST_NODES = 12
};

typedef struct {
    double edges, joined, triangles, leaves, isolated, mean_distance;
} measures;

/* `joined` is of the nodes 0 and 3. */
static measures measure(const rgm_graph *graph)
{
    size_t n = graph->n;
    REQUIRE(n > 1 && n <= MOST_NODES);
    double far[MOST_NODES][MOST_NODES] = {{0}};
    for (size_t cell = 0; cell < n * n; cell++) {
        far[cell / n][cell % n] = cell / n == cell % n ? 0 : INFINITY;
    }
    measures seen = {.edges = (double)graph->edges};
    for (const rgm_node *edge = graph->ends; edge < graph->ends + 2 * graph->edges; edge += 2) {
        far[edge[0]][edge[1]] = far[edge[1]][edge[0]] = edge[0] != edge[1];
        seen.joined = fmax(seen.joined, edge[0] + edge[1] == 3 && edge[0] * edge[1] == 0 &&
                                            (edge[0] == 0 || !graph->directed));
    }
    for (size_t w = 0; w < n; w++) {
        size_t degree = 0;
        for (size_t u = 0; u < n; u++) {
            degree += far[w][u] == 1;
            for (size_t v = 0; v < n; v++) {
                seen.triangles += u < v && v < w && far[u][v] * far[u][w] * far[v][w] == 1;
                far[u][v] = fmin(far[u][v], far[u][w] + far[w][v]);
            }
        }
        seen.leaves += degree == 1;
        seen.isolated += degree == 0;
    }
    for (size_t u = 0; u < n; u++) {
        for (size_t v = 0; v < u; v++) {
            seen.mean_distance += far[u][v] / (double)rgm_pair_count(n, 0);
        }
    }
    return seen;
}

static const struct {
    const char *spec, *figure;
    size_t offset;
} means[] = {
    {"tree n=9", "mean_distance", offsetof(measures, mean_distance)},
    {"tree n=9", "leaves", offsetof(measures, leaves)},
    {"tree n=5 directed", "edge_probability", offsetof(measures, joined)},
    {"geometric n=12 r=0.33 dimension=3 torus=1", "triangles", offsetof(measures, triangles)},
    {"geometric n=9 r=0.2 torus=1", "isolated_nodes", offsetof(measures, isolated)},
    {"geometric n=9 r=0.2 torus=1", "edges_sd", offsetof(measures, edges)},
    {"newman-watts n=9 k=2 p=0.7", "edges_sd", offsetof(measures, edges)},
    {"newman-watts n=4 k=2 p=0.5", "edge_probability", offsetof(measures, joined)},
    {"newman-watts n=7 k=4 p=0.5", "edge_probability", offsetof(measures, joined)},
    {"newman-watts n=5 k=4 p=0.3 directed", "edge_probability", offsetof(measures, joined)},
    {"newman-watts n=6 k=2 p=0.8 loops multi", "edge_probability", offsetof(measures, joined)},
};

TEST_EACH(exact_figures_are_the_means_of_samples, RGM_COUNT_OF(means))
{
    enum {
        SAMPLES = 20000
    };
    RGM_OWNED(rgm_model) model = model_of(means[_i].spec);
    bool of_pair = strcmp(means[_i].figure, "edge_probability") == 0;
    bool of_spread = strcmp(means[_i].figure, "edges_sd") == 0;
    RGM_OWNED(rgm_result) theory = theory_of(model, of_pair ? (const rgm_node[]){0, 3} : NULL);
    double sum = 0;
    double squares = 0;
    for (int sample = 0; sample < SAMPLES; sample++) {
        RGM_OWNED(rgm_graph) graph = NULL;
        OK(rgm_model_sample(context, model, &graph));
        measures seen = measure(graph);
        double value;
        memcpy(&value, (const char *)&seen + means[_i].offset, sizeof value);
        value = of_spread ? pow(value - figure_of(theory, "edges"), 2) : value;
        sum += value;
        squares += value * value;
    }
    assert_total_plausible(sum, SAMPLES,
                           pow(figure_of(theory, means[_i].figure), of_spread ? 2 : 1),
                           squares / SAMPLES - pow(sum / SAMPLES, 2));
}

TEST(figures_match_published_values)
{
    static const struct {
        const char *spec, *figure;
        double value;
    } cases[] = {
        {"geometric n=1e6 r=0.001", "transitivity", 0.586503328}, /* 1 - 3 sqrt 3 / 4 pi */
        {"attachment n=1e6 m=3 exponent=1", "tail_exponent", 3},
        {"attachment n=1e6 m=4 exponent=1 a=2 directed", "tail_exponent", 2.5},
        {"attachment n=1e6 m=4 exponent=0 a=2", "mean_weight", 3},
        {"attachment n=1e6 m=1 exponent=0.99999999999", "mean_weight", 2},
        {"newman-watts n=4e9 k=6 p=0.5", "transitivity", 0.24}, /* 3(k-2) / (4(k-1) + 4kp(p+2)) */
        {"newman-watts n=9 k=2 p=0", "mean_distance", 2.5},
        {"block sizes=50,50 probabilities=0.3,0.3", "transitivity", 0.3},
        {"chung-lu weights=9,2,0,1,1", "capped_pairs", 1},
        {"chung-lu weights=9,2,0,1,1 in-weights=1,9,3,0,0 directed", "capped_pairs", 2},
        {"chung-lu weights=0,0,0", "triangles", 0},
    };
    for (size_t i = 0; i < RGM_COUNT_OF(cases); i++) {
        RGM_OWNED(rgm_model) model = model_of(cases[i].spec);
        RGM_OWNED(rgm_result) theory = theory_of(model, NULL);
        assert_close(figure_of(theory, cases[i].figure), cases[i].value, 1e-8);
    }
}

TEST(too_many_kinds_leave_out_the_triangles)
{
    static double weights[1500];
    for (int node = 0; node < 1500; node++) {
        weights[node] = ldexp(1, node - 1000);
    }
    RGM_OWNED(rgm_model) model = NULL;
    OK(rgm_model_beta(context, 1500, weights, NULL, 0, &model));
    RGM_OWNED(rgm_result) theory = theory_of(model, NULL);
    ck_assert_ptr_nonnull(strstr(rgm_result_note(theory, 0), "too many kinds"));
}

TEST_EACH(simulated_edges_are_not_called_exact, 2)
{
    RGM_OWNED(rgm_model)
    model = model_of(_i ? "ergm formula=edges+triangle coefficients=-2,0.2 n=20"
                        : "ergm formula=edges coefficients=-2 n=20");
    RGM_OWNED(rgm_result) theory = theory_of(model, NULL);
    ck_assert_str_eq(rgm_result_text(theory, "figures", "kind", row_of_figure(theory, "edges")),
                     _i ? "asymptotic" : "exact");
}

TEST(all_pairs_of_a_shuffled_model_are_alike)
{
    RGM_OWNED(rgm_model) model = model_of("block sizes=2,2 probabilities=1,0 shuffled");
    RGM_OWNED(rgm_result) theory = theory_of(model, (const rgm_node[]){0, 1});
    assert_close(figure_of(theory, "edge_probability"), 1.0 / 3, 1e-12);

    RGM_OWNED(rgm_model) looped = model_of("block sizes=2,2 probabilities=1,0 loops shuffled");
    rgm_theory_options options = {sizeof options, RGM_THEORY_PAIR, .target = 1};
    rgm_result *none;
    FAILS(rgm_model_theory(context, looped, &options, &none), RGM_ERROR_DATA, "edge_probability");
}
