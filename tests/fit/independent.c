/* The fits of gnp, gnm, configuration and block. */
#include "fit/results.h"

static rgm_graph *three_of_ten(void)
{
    return GRAPH(5, 0, 0, 1, 1, 2, 3, 4, 1, 0, 2, 2);
}

TEST(gnp_is_the_share_of_pairs_in_the_simple_graph)
{
    RGM_OWNED(rgm_graph) graph = three_of_ten();
    RGM_OWNED(rgm_result) result = NULL;
    RGM_OWNED(rgm_model) model = NULL;
    OK(rgm_fit(context, "gnp", graph, NULL, &result, &model));
    rgm_estimate p = parameter_of(result, "p");
    NEAR(p.value, 0.3, 1e-15);
    NEAR(p.low, 0.0667395, 1e-6);
    NEAR(p.high, 0.6524529, 1e-6);
    NEAR(value_of(result, "log_likelihood"), 3 * log(0.3) + 7 * log(0.7), 1e-12);
    ck_assert(value_of(result, "loops_dropped") == 1 && value_of(result, "repeats_merged") == 1);
    ck_assert_str_eq(rgm_result_text(result, NULL, "sample_space", 0), "labelled graph");
    ck_assert_str_eq(rgm_result_text(result, NULL, "spec", 0), "gnp n=5 p=0.3");
    NEAR(rgm_model_expected_edges(model), 3, 1e-12);
}

TEST(gnp_on_the_boundary)
{
    RGM_OWNED(rgm_graph) empty = make_graph(5, 0, NULL, 0);
    RGM_OWNED(rgm_graph) full = sample_of("gnp n=3 p=1 directed");
    RGM_OWNED(rgm_graph) lone = make_graph(1, 0, NULL, 0);
    RGM_OWNED(rgm_result) none = fit_of("gnp", empty, OPTIONS(.level = 0.9));
    RGM_OWNED(rgm_result) all = fit_of("gnp", full, NULL);
    RGM_OWNED(rgm_result) unknown = fit_of("gnp", lone, NULL);
    rgm_estimate p = parameter_of(none, "p");
    ck_assert(p.value == 0 && p.low == 0 && p.state == RGM_BOUNDARY && has_note(none, "boundary"));
    NEAR(p.high, 1 - pow(0.05, 0.1), 1e-9);
    p = parameter_of(all, "p");
    ck_assert(p.value == 1 && p.high == 1 && p.state == RGM_BOUNDARY);
    NEAR(p.low, pow(0.025, 1.0 / 6), 1e-9);
    ck_assert(value_of(none, "log_likelihood") == 0 && value_of(all, "log_likelihood") == 0);
    p = parameter_of(unknown, "p");
    ck_assert(isnan(p.value) && p.state == RGM_UNDETERMINED && has_note(unknown, "undetermined"));
}

TEST(gnp_pools_graphs_of_one_kind)
{
    RGM_OWNED(rgm_graph) graph = three_of_ten();
    RGM_OWNED(rgm_graph) path = GRAPH(3, 0, 0, 1, 1, 2);
    RGM_OWNED(rgm_graph) arc = GRAPH(2, RGM_DIRECTED, 0, 1);
    const rgm_graph *others[] = {path, graph, arc, NULL};
    RGM_OWNED(rgm_result) result =
        fit_of("gnp", graph, OPTIONS(.pooled = others, .pooled_count = 2));
    NEAR(parameter_of(result, "p").value, 8.0 / 23, 1e-15);
    ck_assert(value_of(result, "graphs") == 3 && has_note(result, "loops and repeats"));
    rgm_result *none;
    FAILS(rgm_fit(context, "gnp", graph, OPTIONS(.pooled = others, .pooled_count = 3), &none, NULL),
          RGM_ERROR_ARGUMENT, "graph 4 is directed");
    FAILS(rgm_fit(context, "gnp", graph, OPTIONS(.pooled = others + 3, .pooled_count = 1), &none,
                  NULL),
          RGM_ERROR_ARGUMENT, "pooled[0] is NULL");
}

TEST(gnm_is_uniform_over_its_graphs)
{
    RGM_OWNED(rgm_graph) graph = three_of_ten();
    RGM_OWNED(rgm_result) result = fit_of("gnm", graph, NULL);
    rgm_estimate m = parameter_of(result, "m");
    ck_assert(m.value == 3 && isnan(m.low) && isnan(m.high));
    NEAR(value_of(result, "log_likelihood"), -log(120), 1e-12);
}

TEST_EACH(the_fitted_configuration_model_has_the_degrees, 2)
{
    RGM_OWNED(rgm_graph) graph = sample_of(_i ? "gnm n=30 m=70 directed" : "gnm n=30 m=70");
    RGM_OWNED(rgm_result) result = NULL;
    RGM_OWNED(rgm_model) model = NULL;
    RGM_OWNED(rgm_graph) drawn = NULL;
    OK(rgm_fit(context, "configuration", graph, NULL, &result, &model));
    OK(rgm_model_sample(context, model, &drawn));
    uint64_t given[30];
    uint64_t kept[30];
    for (uint32_t direction = RGM_OUT; direction <= RGM_IN; direction++) {
        OK(rgm_graph_degrees(context, graph, direction, given));
        OK(rgm_graph_degrees(context, drawn, direction, kept));
        ck_assert_mem_eq(given, kept, sizeof given);
    }
    uint64_t ends = 0;
    for (size_t row = 0; row < rgm_result_row_count(result, "degrees"); row++) {
        ends += rgm_result_integer(result, "degrees", _i ? "in_degree" : "degree", row) *
                rgm_result_integer(result, "degrees", "nodes", row);
    }
    ck_assert_uint_eq(ends, _i ? 70 : 140);
}

TEST(block_counts_each_pair_of_blocks)
{
    const uint64_t labels[] = {9, 4, 9, 4, 4, 70};
    const rgm_fit_options *options = OPTIONS(.partition = labels, .partition_count = 6);
    RGM_OWNED(rgm_graph) graph = GRAPH(6, 0, 0, 2, 1, 3, 0, 1, 4, 2, 5, 0);
    RGM_OWNED(rgm_result) result = NULL;
    RGM_OWNED(rgm_model) model = NULL;
    OK(rgm_fit(context, "block", graph, options, &result, &model));
    NEAR(parameter_of(result, "p[4,4]").value, 1.0 / 3, 1e-15);
    NEAR(parameter_of(result, "p[4,9]").value, 2.0 / 6, 1e-15);
    ck_assert_int_eq(parameter_of(result, "p[9,9]").state, RGM_BOUNDARY);
    ck_assert_int_eq(parameter_of(result, "p[70,70]").state, RGM_UNDETERMINED);
    NEAR(value_of(result, "log_likelihood"), 3 * log(4.0 / 27) + log(0.25), 1e-12);
    ck_assert(value_of(result, "free_parameters") == 5);
    NEAR(rgm_model_expected_edges(model), 5, 1e-12);

    RGM_OWNED(rgm_graph) arcs = make_graph(6, RGM_DIRECTED, rgm_graph_edges(graph), 5);
    RGM_OWNED(rgm_result) directed = fit_of("block", arcs, options);
    NEAR(parameter_of(directed, "p[4,4]").value, 1.0 / 6, 1e-15);
    NEAR(parameter_of(directed, "p[70,9]").value, 0.5, 1e-15);
    ck_assert(parameter_of(directed, "p[9,70]").value == 0);
}

TEST(block_refuses_a_block_for_every_node)
{
    static uint64_t labels[3000];
    for (uint64_t node = 0; node < 3000; node++) {
        labels[node] = node;
    }
    RGM_OWNED(rgm_graph) graph = make_graph(3000, 0, NULL, 0);
    rgm_result *none;
    FAILS(rgm_fit(context, "block", graph, OPTIONS(.partition = labels, .partition_count = 3000),
                  &none, NULL),
          RGM_ERROR_ARGUMENT, "too many blocks");
}

/* There are 4^2 trees on 4 nodes, and each has 4 roots. */
TEST(only_a_tree_has_a_likelihood_as_one)
{
    RGM_OWNED(rgm_graph) tree = GRAPH(4, 0, 0, 1, 1, 2, 1, 3);
    RGM_OWNED(rgm_graph) rooted = GRAPH(4, RGM_DIRECTED, 0, 1, 1, 2, 1, 3);
    RGM_OWNED(rgm_result) plain = fit_of("tree", tree, NULL);
    RGM_OWNED(rgm_result) directed = fit_of("tree", rooted, NULL);
    NEAR(value_of(plain, "log_likelihood"), -log(16), 1e-12);
    NEAR(value_of(directed, "log_likelihood"), -log(64), 1e-12);
    RGM_OWNED(rgm_graph) two_roots = GRAPH(3, RGM_DIRECTED, 0, 1, 2, 1);
    RGM_OWNED(rgm_graph) apart = GRAPH(4, 0, 0, 1, 1, 2, 2, 0);
    RGM_OWNED(rgm_graph) cycle = GRAPH(3, 0, 0, 1, 1, 2, 2, 0);
    rgm_result *none;
    FAILS(rgm_fit(context, "tree", two_roots, NULL, &none, NULL), RGM_ERROR_DATA, "enter node '1'");
    FAILS(rgm_fit(context, "tree", apart, NULL, &none, NULL), RGM_ERROR_DATA, "2 components");
    FAILS(rgm_fit(context, "tree", cycle, NULL, &none, NULL), RGM_ERROR_DATA, "one edge fewer");
}

TEST(only_equal_degrees_are_regular)
{
    RGM_OWNED(rgm_graph) graph = sample_of("regular n=20 d=3 directed");
    RGM_OWNED(rgm_result) result = fit_of("regular", graph, NULL);
    ck_assert_str_eq(rgm_result_text(result, NULL, "spec", 0), "regular n=20 d=3 directed");
    RGM_OWNED(rgm_graph) uneven = GRAPH(3, RGM_DIRECTED, 0, 1, 1, 0, 2, 0);
    rgm_result *none;
    FAILS(rgm_fit(context, "regular", uneven, NULL, &none, NULL), RGM_ERROR_DATA, "from 0 to 2");
}
