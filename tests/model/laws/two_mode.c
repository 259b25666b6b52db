#include "model/laws/checks.h"

#include <math.h>
#include <rgm/rewire.h>
#include <string.h>

enum {
    MOST_NODES = 300
};

static double matrix[MOST_NODES * MOST_NODES];

/* Node u of the first mode joins v of the second with the odds x[u] x[v]. */
static pair_law law_of(size_t n1, size_t n, const double *x)
{
    for (size_t u = 0; u < n; u++) {
        for (size_t v = 0; v < n; v++) {
            matrix[u * n + v] = (u < n1) != (v < n1) ? x[u] * x[v] / (1 + x[u] * x[v]) : 0;
        }
    }
    return (pair_law){n, 0, matrix};
}

static rgm_model *model_of_spec(const char *spec)
{
    rgm_model *model;
    OK(rgm_model_from_spec(context, spec, &model));
    return model;
}

static double figure_of(const rgm_model *model, const char *name)
{
    RGM_OWNED(rgm_result) result = NULL;
    OK(rgm_model_theory(context, model, NULL, &result));
    size_t row = 0;
    while (strcmp(rgm_result_text(result, "figures", "name", row), name) != 0) {
        row++;
    }
    return rgm_result_real(result, "figures", "value", row);
}

TEST_EACH(independent_two_mode_edges_follow_their_laws, 2)
{
    const double x[][5] = {{0.5, 0.5, 0.5, 0.5, 0.5}, {2, 0.7, 1, 0, 0.4}};
    pair_law law = law_of(2, 5, x[_i]);
    RGM_OWNED(rgm_model) model = model_of_spec(
        _i ? "two-mode-beta weights=2,0.7 second-weights=1,0,0.4" : "two-mode n1=2 n2=3 p=0.2");
    assert_follows_enumeration(&law, model, 40000);
    assert_sums_match(&law, model, 1e-10);
}

TEST(a_large_two_mode_beta_model_follows_its_law)
{
    double x[MOST_NODES];
    for (size_t node = 0; node < MOST_NODES; node++) {
        x[node] = node % 17 ? 3 * pow(rgm_random_unit(&context->stream), 3) : 0;
    }
    pair_law law = law_of(110, MOST_NODES, x);
    RGM_OWNED(rgm_model) model = NULL;
    OK(rgm_model_two_mode_beta(context, 110, x, MOST_NODES - 110, x + 110, 0, &model));
    assert_pairs_follow(&law, model, 300);
    assert_sums_match(&law, model, 1e-9);
}

typedef struct {
    graph_law *law;
    double graphs, four_cycles, isolated;
} enumeration;

/* The 0/1 matrices of 3 rows and 4 columns with `ones` ones and, unless NULL, these margins. */
static enumeration enumerate_matrices(size_t ones, const uint64_t *margins)
{
    enumeration found = {graph_law_new(false)};
    for (unsigned cells = 0; cells < 1 << 12; cells++) {
        rgm_node ends[24];
        uint64_t degrees[7] = {0};
        size_t edges = 0;
        for (rgm_node cell = 0; cell < 12; cell++) {
            if (cells >> cell & 1) {
                degrees[ends[2 * edges] = cell / 4]++;
                degrees[ends[2 * edges++ + 1] = 3 + cell % 4]++;
            }
        }
        if (edges != ones || (margins && memcmp(margins, degrees, sizeof degrees) != 0)) {
            continue;
        }
        graph_law_add(found.law, ends, edges, 1);
        found.graphs++;
        for (int row = 0; row < 3; row++) {
            int shared = __builtin_popcount(cells >> 4 * row & cells >> (row + 1) % 3 * 4 & 15);
            found.four_cycles += shared * (shared - 1) / 2.0;
        }
        for (int node = 0; node < 7; node++) {
            found.isolated += degrees[node] == 0;
        }
    }
    return found;
}

TEST(a_given_number_of_two_mode_edges_is_uniform)
{
    enumeration all = enumerate_matrices(4, NULL);
    RGM_OWNED(graph_law) law = all.law;
    RGM_OWNED(rgm_model) model = model_of_spec("two-mode n1=3 n2=4 m=4");
    assert_model_follows(law, model, 40000);
    assert_close(figure_of(model, "four_cycles"), all.four_cycles / all.graphs, 1e-12);
    assert_close(figure_of(model, "isolated_nodes"), all.isolated / all.graphs, 1e-12);
}

/* A rewiring of one sample is the chain that the model runs where it cannot sample exactly. */
TEST_EACH(given_two_mode_degrees_are_uniform, 4)
{
    const uint64_t margins[][7] = {{2, 2, 1, 2, 1, 1, 1}, {3, 3, 2, 2, 2, 2, 2}};
    const uint64_t *degrees = margins[_i % 2];
    RGM_OWNED(graph_law) law = enumerate_matrices(_i % 2 ? 8 : 5, degrees).law;
    RGM_OWNED(rgm_model) model = NULL;
    RGM_OWNED(rgm_model) chain = NULL;
    RGM_OWNED(rgm_graph) graph = NULL;
    OK(rgm_model_two_mode_degrees(context, 3, degrees, 4, degrees + 3, 0, &model));
    OK(rgm_model_sample(context, model, &graph));
    OK(rgm_model_rewiring(context, graph, 0, &chain));
    assert_model_follows(law, _i < 2 ? model : chain, 20000);
}

TEST(skewed_two_mode_degrees_run_the_chain_and_are_kept)
{
    uint64_t degrees[80];
    for (uint64_t node = 0; node < 40; node++) {
        degrees[node] = degrees[40 + node] = 5 + node / 2;
    }
    RGM_OWNED(rgm_model) model = NULL;
    RGM_OWNED(rgm_graph) graph = NULL;
    RGM_OWNED(rgm_result) report = NULL;
    OK(rgm_model_two_mode_degrees(context, 40, degrees, 40, degrees + 40, 0, &model));
    OK(rgm_model_sample_report(context, model, &graph, &report));
    ck_assert_str_eq(rgm_result_text(report, NULL, "method", 0), "chain");
    uint64_t kept[80];
    OK(rgm_graph_degrees(context, graph, RGM_ALL, kept));
    ck_assert_mem_eq(kept, degrees, sizeof kept);
    OK(rgm_check_modes(context, graph));
    assert_no_loops_or_repeats(graph);
}

TEST_EACH(two_mode_samples_have_their_modes_in_any_order, 3)
{
    const char *specs[] = {
        "two-mode n1=2 n2=3 p=1 order=3,1,0,4,2", "two-mode n1=2 n2=3 m=6 order=3,1,0,4,2",
        "two-mode-beta weights=1e200,1e200 second-weights=1e200,1e200,1e200 order=3,1,0,4,2"};
    RGM_OWNED(rgm_graph) graph = sample_of(specs[_i]);
    ck_assert_mem_eq(rgm_graph_modes(graph), ((uint8_t[]){1, 0, 1, 0, 1}), 5);
    ck_assert_uint_eq(graph->edges, 6);
    OK(rgm_check_modes(context, graph));
}

TEST_EACH(two_mode_models_are_the_same_on_any_threads_and_parts, 3)
{
    const char *specs[] = {
        "two-mode n1=3000 n2=5000 p=0.02", "two-mode n1=3000 n2=5000 m=300000",
        "two-mode-beta weights=powerlaw:500,2.5,1 second-weights=powerlaw:900,2.5,1"};
    RGM_OWNED(rgm_model) model = model_of_spec(specs[_i]);
    assert_reproducible(model);
}

TEST(a_two_mode_model_cannot_be_shuffled)
{
    rgm_model *none;
    FAILS(rgm_model_from_spec(context, "two-mode n1=2 n2=3 p=1 shuffled", &none),
          RGM_ERROR_ARGUMENT, "cannot be shuffled");
}

TEST(bad_two_mode_specs_are_named)
{
    const char *cases[][2] = {{"two-mode n1=2 n2=3", "either p or m"},
                              {"two-mode n1=2 n2=3 p=0.1 m=2", "either p or m"},
                              {"two-mode degrees=1,1", "second-degrees"},
                              {"two-mode n1=2 n2=3 m=7", "m is 7"},
                              {"two-mode n1=3e9 n2=3e9 p=0", "their sum"},
                              {"two-mode n1=3 degrees=1,1 second-degrees=2", "n1 and n2"},
                              {"two-mode degrees=1,1 second-degrees=1", "sums must be equal"},
                              {"two-mode degrees=3,1 second-degrees=2,2", "No simple graph"},
                              {"two-mode-beta weights=1 second-weights=1,-1", "second-weights[1]"}};
    for (size_t i = 0; i < RGM_COUNT_OF(cases); i++) {
        rgm_model *none;
        FAILS(rgm_model_from_spec(context, cases[i][0], &none), RGM_ERROR_ARGUMENT, cases[i][1]);
    }
}
