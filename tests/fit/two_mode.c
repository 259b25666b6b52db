/* The fits of two-mode and two-mode-beta, and their use as nulls. */
#include "fit/results.h"

#include <rgm/null.h>

/* Its modes are interleaved, and each has a node with no edge. */
static rgm_graph *web(void)
{
    return sample_of("two-mode-beta weights=2,1,1,0,0.5,1,2,1,1,0.7 "
                     "second-weights=1,1,2,0.5,0,1,1,0.6,1,1.5,1,1 "
                     "order=1,3,5,7,9,11,13,15,17,19,0,2,4,6,8,10,12,14,16,18,20,21");
}

static double edge_probability(const rgm_model *model, rgm_node u, rgm_node v)
{
    RGM_OWNED(rgm_result) result = NULL;
    rgm_theory_options options = {sizeof options, RGM_THEORY_PAIR, .source = u, .target = v};
    OK(rgm_model_theory(context, model, &options, &result));
    size_t row = 0;
    while (strcmp(rgm_result_text(result, "figures", "name", row), "edge_probability") != 0) {
        row++;
    }
    return rgm_result_real(result, "figures", "value", row);
}

TEST(p_is_the_share_of_pairs_between_the_modes)
{
    RGM_OWNED(rgm_graph) graph = web();
    RGM_OWNED(rgm_result) result = NULL;
    RGM_OWNED(rgm_model) model = NULL;
    RGM_OWNED(rgm_graph) drawn = NULL;
    OK(rgm_fit(context, "two-mode", graph, NULL, &result, &model));
    NEAR(parameter_of(result, "p").value, (double)graph->edges / 120, 1e-15);
    OK(rgm_model_sample(context, model, &drawn));
    ck_assert_mem_eq(rgm_graph_modes(drawn), rgm_graph_modes(graph), 22);
    OK(rgm_check_modes(context, drawn));
    RGM_OWNED(rgm_graph) one_mode = GRAPH(2, 0, 0, 1);
    rgm_result *none;
    FAILS(rgm_fit(context, "two-mode", one_mode, NULL, &none, NULL), RGM_ERROR_ARGUMENT,
          "needs a two-mode graph");
}

/* Those are the likelihood equations. */
TEST(the_fitted_two_mode_beta_model_expects_each_degree)
{
    int fitted = 0;
    for (int round = 0; round < 10; round++) {
        RGM_OWNED(rgm_graph) graph = web();
        RGM_OWNED(rgm_result) result = NULL;
        RGM_OWNED(rgm_model) model = NULL;
        OK(rgm_fit(context, "two-mode-beta", graph, NULL, &result, &model));
        if (!model) {
            ck_assert(has_note(result, "no maximum"));
            continue;
        }
        fitted++;
        uint64_t degrees[22];
        OK(rgm_graph_degrees(context, graph, RGM_ALL, degrees));
        double log_likelihood = 0;
        for (rgm_node u = 0; u < 22; u++) {
            double expected = 0;
            for (rgm_node v = 0; v < 22; v++) {
                double p = u == v ? 0 : edge_probability(model, u, v);
                expected += p;
                log_likelihood += log1p(-p) / 2;
            }
            NEAR(expected, (double)degrees[u], 1e-6);
        }
        for (uint64_t edge = 0; edge < graph->edges; edge++) {
            double p = edge_probability(model, graph->ends[2 * edge], graph->ends[2 * edge + 1]);
            log_likelihood += log(p / (1 - p));
        }
        NEAR(value_of(result, "log_likelihood"), log_likelihood, 1e-6);
        ck_assert(parameter_of(result, "second-weight[degree=0]").value == 0);
        ck_assert(value_of(result, "free_parameters") == 21);
    }
    ck_assert_int_gt(fitted, 0);
}

TEST(a_full_row_leaves_the_two_mode_beta_model_no_maximum)
{
    RGM_OWNED(rgm_graph) graph = sample_of("two-mode degrees=3,1,1 second-degrees=2,2,1");
    RGM_OWNED(rgm_result) result = fit_of("two-mode-beta", graph, NULL);
    ck_assert_int_eq(parameter_of(result, "weight[degree=3]").state, RGM_NO_MAXIMUM);
    ck_assert_uint_eq(rgm_result_row_count(result, "parameters"), 4);
}

TEST(fitted_two_mode_nulls_are_exact_and_compare_tells_them_apart)
{
    RGM_OWNED(rgm_graph) graph = sample_of(
        "two-mode-beta weights=3,3,3,3,3,0.2,0.2,0.2,0.2,0.2,1,1,1,1,1,1,1,1,1,1 "
        "second-weights="
        "0.2,0.5,1,0.2,0.5,1,0.2,0.5,1,0.2,0.5,1,0.2,0.5,1,0.2,0.5,1,0.2,0.5,1,0.2,0.5,1,"
        "0.2,0.5,1,0.2,0.5,1,0.2,0.5,1,0.2,0.5,1,0.2,0.5,1,0.2,0.5,1,0.2,0.5,1,0.2,0.5,1");
    const char *nulls[][2] = {{"two-mode", "edges"}, {"two-mode-beta", "degrees"}};
    for (int i = 0; i < 2; i++) {
        RGM_OWNED(rgm_result) test = NULL;
        rgm_test_options options = {sizeof options, .null_name = nulls[i][0], .samples = 19};
        OK(rgm_test_statistics(context, graph, "triangles", &options, &test));
        ck_assert_str_eq(rgm_result_text(test, NULL, "conditioned_on", 0), nulls[i][1]);
        ck_assert(rgm_result_real(test, "statistics", "mean", 0) == 0);
    }
    RGM_OWNED(rgm_result) compared = NULL;
    rgm_compare_options options = {sizeof options, .models = "two-mode,two-mode-beta"};
    OK(rgm_compare(context, graph, &options, &compared));
    ck_assert(rgm_result_integer(compared, "models", "rejected", 0) == 1);
    ck_assert(rgm_result_real(compared, "models", "aic_rank", 1) == 1);
}
