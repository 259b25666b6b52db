#include "support.h"

#include <math.h>
#include <string.h>

static size_t row_named(const rgm_result *result, const char *table, const char *model)
{
    size_t row = 0;
    while (row < rgm_result_row_count(result, table) &&
           strcmp(rgm_result_text(result, table, "model", row), model) != 0) {
        row++;
    }
    ck_assert_msg(row < rgm_result_row_count(result, table), "%s is not in %s", model, table);
    return row;
}

static double of_model(const rgm_result *result, const char *model, const char *column)
{
    return rgm_result_real(result, "models", column, row_named(result, "models", model));
}

TEST(no_classic_model_fits_karate)
{
    RGM_OWNED(rgm_graph) graph = real_network("newman/karate.gml", 0);
    if (!graph) {
        return;
    }
    RGM_OWNED(rgm_result) result = NULL;
    rgm_compare_options options = {sizeof options,
                                   .models = "gnp,gnm,watts_strogatz,barabasi-albert,price"};
    OK(rgm_compare(context, graph, &options, &result));
    ck_assert_uint_eq(rgm_result_row_count(result, "models"), 4);
    ck_assert_uint_eq(rgm_result_row_count(result, "features"), 16);
    for (size_t row = 0; row < 4; row++) {
        ck_assert(rgm_result_integer(result, "models", "rejected", row));
    }
    ck_assert(strstr(rgm_result_text(result, NULL, "verdict", 0),
                     "No model fits: each is rejected at level 0.05. The nearest is"));
    double likelihood = 78 * log(78.0 / 561) + 483 * log(483.0 / 561);
    ck_assert_double_eq_tol(of_model(result, "gnp", "aic"), 2 - 2 * likelihood, 1e-9);
    ck_assert(of_model(result, "gnm", "aic_rank") == 1 && of_model(result, "gnp", "aic_rank") == 2);
    ck_assert_double_nan(of_model(result, "barabasi-albert", "aic_rank"));
    ck_assert(strstr(rgm_result_text(result, "skipped", "reason", 0), "directed"));
    ck_assert(has_note(result, "density alone"));
    ck_assert_str_eq(rgm_context_error(context), "");
}

/* The true model's p is above 0.005 for all but one graph in 200. tests/study/compare.c measures
 * the rates. */
TEST_EACH(the_true_model_is_kept_and_a_very_different_one_is_not, 4)
{
    static const char *const cases[][4] = {
        {"gnp n=200 p=0.03", "gnp,barabasi-albert", "gnp", "barabasi-albert"},
        {"watts-strogatz n=200 k=6 p=0.1", "watts-strogatz,configuration", "watts-strogatz",
         "configuration"},
        {"barabasi-albert n=200 m=3", "barabasi-albert,gnm", "barabasi-albert", "gnm"},
        {"price n=200 c=3 a=1", "price,gnp", "price", "gnp"},
    };
    int kept = 0;
    for (int i = 0; i < 4; i++) {
        RGM_OWNED(rgm_graph) graph = sample_of(cases[_i][0]);
        RGM_OWNED(rgm_result) result = NULL;
        rgm_compare_options options = {sizeof options, .models = cases[_i][1], .level = 0.005,
                                       .samples = 199};
        OK(rgm_compare(context, graph, &options, &result));
        ck_assert_double_eq(of_model(result, cases[_i][3], "rejected"), 1);
        kept += strstr(rgm_result_text(result, NULL, "verdict", 0), cases[_i][2]) != NULL;
    }
    ck_assert_int_ge(kept, 2);
}

/* Plain samples of the fitted model would spread the degrees about 1.4 times as widely. */
TEST_EACH(a_model_with_a_parameter_for_each_node_keeps_the_degrees, 2)
{
    RGM_OWNED(rgm_graph) graph = sample_of("gnp n=150 p=0.08");
    RGM_OWNED(rgm_result) result = NULL;
    rgm_compare_options options = {sizeof options, .models = _i ? "beta" : "chung-lu",
                                   .samples = 39};
    OK(rgm_compare(context, graph, &options, &result));
    ck_assert_double_eq_tol(rgm_result_real(result, "features", "mean", 0),
                            rgm_result_real(result, "features", "observed", 0), 1e-9);
    ck_assert(has_note(result, "given the observed degrees"));
}

TEST(chung_lu_joins_its_hubs_more_than_a_uniform_graph_does)
{
    RGM_OWNED(rgm_graph) graph = sample_of("barabasi-albert n=60 m=8");
    RGM_OWNED(rgm_result) result = NULL;
    rgm_compare_options options = {sizeof options, .models = "configuration,chung-lu"};
    OK(rgm_compare(context, graph, &options, &result));
    ck_assert_str_eq(rgm_result_text(result, "features", "name", 7), "assortativity");
    ck_assert_double_gt(rgm_result_real(result, "features", "mean", 7),
                        rgm_result_real(result, "features", "mean", 2) +
                            rgm_result_real(result, "features", "sd", 2));
}

TEST(every_model_is_tried_or_skipped_whatever_the_threads)
{
    RGM_OWNED(rgm_graph) graph = sample_of("gnm n=1600 m=2000");
    RGM_OWNED(rgm_result) registry = NULL;
    OK(rgm_registry(context, &registry));
    rgm_result *results[2];
    for (uint32_t i = 0; i < 2; i++) {
        rgm_context_use_substream(context, (rgm_key){7}, 0);
        OK(rgm_context_set_threads(context, 1 + i));
        rgm_compare_options options = {sizeof options, .samples = 4, .level = 0.2};
        OK(rgm_compare(context, graph, &options, &results[i]));
    }
    ck_assert_uint_eq(rgm_result_row_count(results[0], "models") +
                          rgm_result_row_count(results[0], "skipped"),
                      rgm_result_row_count(registry, "models"));
    ck_assert(has_note(results[0], "64 random sources"));
    assert_same_and_free(results[0], results[1]);
}

TEST_EACH(degenerate_graphs_are_compared, 5)
{
    static const char *const specs[] = {"gnm n=2 m=0", "gnm n=2 m=1", "gnm n=9 m=0", "gnp n=7 p=1",
                                        "gnm n=3 m=1 directed"};
    RGM_OWNED(rgm_graph) graph = sample_of(specs[_i]);
    RGM_OWNED(rgm_result) result = NULL;
    OK(rgm_compare(context, graph, NULL, &result));
    ck_assert_double_eq(of_model(result, "gnm", "p"), 1);
}

TEST(a_comparison_refuses_wrong_arguments)
{
    static const struct {
        rgm_compare_options options;
        const char *words;
    } cases[] = {{{.models = "gnp,gnq"}, "gnq"},
                 {{.level = 1}, "level is 1"},
                 {{.flags = 1}, "flags is"},
                 {{.level = NAN}, "level is"},
                 {{.level = 1e-300}, "it must be at least"},
                 {{.samples = 18}, "at least 19"},
                 {{.samples = UINT64_MAX}, "samples is"}};
    RGM_OWNED(rgm_graph) graph = sample_of("gnm n=9 m=9");
    RGM_OWNED(rgm_result) result = NULL;
    for (size_t i = 0; i < RGM_COUNT_OF(cases); i++) {
        rgm_compare_options options = cases[i].options;
        options.size = sizeof options;
        FAILS(rgm_compare(context, graph, &options, &result), RGM_ERROR_ARGUMENT, cases[i].words);
    }
    RGM_OWNED(rgm_graph) lone = make_graph(1, 0, NULL, 0);
    FAILS(rgm_compare(context, lone, NULL, &result), RGM_ERROR_DATA, "at least 2");
    OK(rgm_compare(context, graph,
                   &(rgm_compare_options){sizeof(rgm_compare_options), .models = "price"},
                   &result));
    ck_assert(strstr(rgm_result_text(result, NULL, "verdict", 0), "none could be fitted"));
}
