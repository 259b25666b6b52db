#include "support/suite.h"

#include <string.h>

static rgm_result *goodness(const rgm_graph *graph, const char *spec, const char *statistics,
                            uint64_t samples)
{
    RGM_OWNED(rgm_model) model = model_of(spec);
    rgm_goodness_options options = {sizeof options, .statistics = statistics, .samples = samples};
    rgm_result *result;
    OK(rgm_goodness(context, graph, model, &options, &result));
    return result;
}

static double cell(const rgm_result *result, const char *column, size_t row)
{
    return rgm_result_real(result, "goodness", column, row);
}

static double total(const rgm_result *result, const char *statistic, const char *column)
{
    double sum = 0;
    for (size_t row = 0; row < rgm_result_row_count(result, "goodness"); row++) {
        if (strcmp(rgm_result_text(result, "goodness", "statistic", row), statistic) == 0) {
            sum += cell(result, column, row);
        }
    }
    return sum;
}

TEST(goodness_has_the_known_means_and_quantiles_of_gnp)
{
    RGM_OWNED(rgm_graph) graph = GRAPH(5, 0, 0, 1, 1, 2, 2, 0, 2, 3);
    RGM_OWNED(rgm_result) result = goodness(graph, "gnp n=5 p=0.5", NULL, 20000);
    ck_assert_uint_eq(rgm_result_row_count(result, "goodness"), 5 + 4 + 5 + 1);
    const double observed[] = {1, 1, 2, 1, 0, 1, 3, 0, 0, 4, 2, 0, 0, 4, 4};
    /* Degrees are binomial with p, and an edge's partners with p^2. */
    const double means[] = {5 / 16.0, 20 / 16.0,  30 / 16.0,          20 / 16.0,
                            5 / 16.0, 135 / 64.0, 135 / 64.0,         45 / 64.0,
                            5 / 64.0, 5,          5 * (1 - 27 / 64.0)};
    for (size_t row = 0; row < RGM_COUNT_OF(observed); row++) {
        ck_assert_double_eq(cell(result, "observed", row), observed[row]);
    }
    for (size_t row = 0; row < RGM_COUNT_OF(means); row++) {
        ck_assert_double_eq_tol(cell(result, "mean", row), means[row], 0.07);
    }
    ck_assert(cell(result, "value", 12) == 4 && isinf(cell(result, "value", 13)));
    ck_assert_str_eq(rgm_result_text(result, "goodness", "statistic", 14), "edges");
    const char *const columns[] = {"low", "lower_quartile", "median", "upper_quartile", "high"};
    for (size_t i = 0; i < RGM_COUNT_OF(columns); i++) {
        ck_assert_double_eq(cell(result, columns[i], 14), ((const double[]){2, 4, 5, 6, 8})[i]);
    }
    ck_assert_double_eq_tol(cell(result, "p", 14), 2 * 386 / 1024.0, 0.04);
}

TEST(goodness_loses_nothing_beyond_its_range)
{
    RGM_OWNED(rgm_graph) graph = sample_of("watts-strogatz n=600 k=6 p=1");
    const char *const specs[] = {"barabasi-albert n=600 m=3", "watts-strogatz n=600 k=2 p=0"};
    for (size_t i = 0; i < RGM_COUNT_OF(specs); i++) {
        RGM_OWNED(rgm_result) result = goodness(graph, specs[i], NULL, 20);
        ck_assert_ptr_nonnull(strstr(rgm_result_note(result, 0), "also counts all greater"));
        for (int j = 0; j < 2; j++) {
            const char *column = j ? "mean" : "observed";
            ck_assert_double_eq_tol(total(result, "degree", column), 600, 1e-9);
            ck_assert_double_eq_tol(total(result, "esp", column), total(result, "edges", column),
                                    1e-9);
            ck_assert_double_eq_tol(total(result, "distance", column), 300 * 599, 1e-7);
        }
        ck_assert_uint_gt(rgm_result_integer(result, NULL, "outside", 0), 10);
    }
}

TEST(goodness_takes_distributions_among_other_terms)
{
    RGM_OWNED(rgm_graph) graph = sample_of("gnm n=20 m=60 directed");
    RGM_OWNED(rgm_result) result = goodness(graph, "gnm n=20 m=60 directed",
                                            "mutual + odegree,idegree(1) + dspartners+model", 0);
    ck_assert_uint_eq(rgm_result_integer(result, NULL, "samples", 0), 100);
    ck_assert_double_eq_tol(total(result, "odegree", "mean"), 20, 1e-9);
    ck_assert_double_eq_tol(total(result, "dsp", "mean"), 380, 1e-9);
    ck_assert(total(result, "idegree", "mean") == 0 && total(result, "idegree1", "mean") > 0);
    ck_assert(total(result, "mutual", "mean") > 0 && total(result, "edges", "p") == 1);

    RGM_OWNED(rgm_model) model = model_of("gnp n=20 p=0.1 directed");
    RGM_OWNED(rgm_model) other = model_of("gnp n=21 p=0.1 directed");
    rgm_result *none;
    rgm_goodness_options options = {sizeof options, .statistics = "esp + edges + oops"};
    FAILS(rgm_goodness(context, graph, model, &options, &none), RGM_ERROR_ARGUMENT,
          "at character 15");
    options.statistics = "degree";
    FAILS(rgm_goodness(context, graph, model, &options, &none), RGM_ERROR_ARGUMENT,
          "write idegree");
    FAILS(rgm_goodness(context, graph, other, NULL, &none), RGM_ERROR_ARGUMENT, "21 nodes");
}

/* The graph is from the model, so a p of 0.1 or less comes at most one time in ten. */
TEST(goodness_rejects_a_true_model_no_more_than_its_level)
{
    int rejected = 0;
    for (int trial = 0; trial < 1000; trial++) {
        RGM_OWNED(rgm_graph) graph = sample_of("gnp n=20 p=0.3");
        RGM_OWNED(rgm_result) result = goodness(graph, "gnp n=20 p=0.3", "gwesp(1, TRUE)", 19);
        rejected += cell(result, "p", 0) <= 0.1 + 1e-12;
    }
    ck_assert(rejected > 50 && rejected < 155);
}
