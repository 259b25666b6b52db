/* Fits against the maximum of the enumerated likelihood. */
#include "support/results.h"
#include "support/tiny_ergm.h"

#include <math.h>

enum {
    DEGREES = KEEPS_OUT | KEEPS_IN,
    REPEATS = 40
};

/* Coefficients that are not 0 are offsets, or are expected to be infinite. */
static const struct {
    tiny_ergm model;
    uint32_t pooled[2];
} cases[] = {
    {{UNDIRECTED, 5, "edges + triangle", {0}, 0x21b}},
    {{UNDIRECTED, 5, "edges + nodematch(group) + gwesp(0.5, fixed=TRUE)", {0}, 0x21b},
     {0x0f3, 0x2a1}},
    {{UNDIRECTED, 5, "offset(edges) + kstar(2) + edgecov(other)", {-0.7}, 0x21b}},
    {{UNDIRECTED, 5, "edges + triangle", {0}, 0x21b, .missing = 0x102}, {0x0f3}},
    {{UNDIRECTED, 5, "edges + triangle", {0, -INFINITY}, 0x207}},
    {{UNDIRECTED, 5, "edges + nodematch(group) + kstar(2)", {0, -INFINITY}, 0x26c}},
    {{DIRECTED, 4, "edges + mutual + ttriple", {0}, 0x51b}},
    {{DIRECTED, 4, "edges + mutual + nodeicov(size)", {0}, 0x51b}},
    {{DIRECTED, 4, "edges + mutual", {0}, 0x51b, .missing = 0x0a0}},
    {{TWO_MODES, 6, "edges + b1star(2) + b2cov(size)", {0}, 0x09f}},
    {{UNDIRECTED, 5, "nodematch(group) + triangle", {0}, 0x325, "edges", KEEPS_EDGES}},
    {{UNDIRECTED, 6, "edgecov(other) + triangle", {0}, 0x38a7, "degrees", DEGREES}},
    {{DIRECTED, 4, "mutual + nodeicov(size)", {0}, 0x51b, "odegrees", KEEPS_OUT}},
    {{DIRECTED, 4, "edges + mutual", {0}, 0x51b, "bd(maxout=2)", .most = {2}}},
};

static size_t list_observed(int index, uint32_t *observed)
{
    observed[0] = cases[index].model.observed;
    observed[1] = cases[index].pooled[0];
    observed[2] = cases[index].pooled[1];
    return 1 + (size_t)(observed[1] != 0) + (size_t)(observed[2] != 0);
}

static double parameter(const rgm_result *fit, const char *column, size_t k)
{
    return rgm_result_real(fit, "parameters", column, k);
}

TEST_EACH(estimates_are_within_their_claimed_errors, RGM_COUNT_OF(cases))
{
    const tiny_ergm *model = &cases[_i].model;
    uint32_t observed[3];
    size_t count = list_observed(_i, observed);
    RGM_OWNED(tiny_graphs) graphs = list_tiny_graphs(model);
    exact_fit exact = fit_by_enumeration(graphs, observed, count);
    RGM_OWNED(rgm_result) fit = fit_tiny(model, observed, count, 8000);
    REQUIRE(rgm_result_integer(fit, NULL, "converged", 0));
    for (size_t k = 0; k < graphs->count; k++) {
        if (model->coefficients[k] != 0) {
            REQUIRE(parameter(fit, "estimate", k) == model->coefficients[k]);
            continue;
        }
        ck_assert_double_le(parameter(fit, "mc_error", k), 0.02 * exact.errors[k]);
        ck_assert_double_eq_tol(parameter(fit, "estimate", k), exact.estimates[k],
                                TEST_LEVEL_SD * parameter(fit, "mc_error", k) + 1e-6);
        ck_assert_double_eq_tol(parameter(fit, "se", k), exact.errors[k], 0.1 * exact.errors[k]);
    }
    double error = rgm_result_real(fit, NULL, "log_likelihood_error", 0);
    ck_assert_double_le(error, 0.1);
    ck_assert_double_eq_tol(rgm_result_real(fit, NULL, "log_likelihood", 0), exact.log_likelihood,
                            TEST_LEVEL_SD * error + 1e-6);
}

/* An error that is overstated would pass the test above, but not this one. */
TEST(claimed_errors_are_the_actual_ones)
{
    const tiny_ergm *model = &cases[0].model;
    RGM_OWNED(tiny_graphs) graphs = list_tiny_graphs(model);
    exact_fit exact = fit_by_enumeration(graphs, &model->observed, 1);
    double squares[2] = {0, 0};
    for (int i = 0; i < REPEATS; i++) {
        RGM_OWNED(rgm_result) fit = fit_tiny(model, &model->observed, 1, 0);
        double off = rgm_result_real(fit, NULL, "log_likelihood", 0) - exact.log_likelihood;
        squares[0] += pow(off / rgm_result_real(fit, NULL, "log_likelihood_error", 0), 2);
        off = parameter(fit, "estimate", 1) - exact.estimates[1];
        squares[1] += pow(off / parameter(fit, "mc_error", 1), 2);
    }
    /* The quantiles of chi-square with 40 degrees of freedom at TEST_LEVEL. */
    for (int i = 0; i < 2; i++) {
        ck_assert_double_gt(squares[i], 9);
        ck_assert_double_lt(squares[i], 105);
    }
}

TEST(tie_probabilities_are_those_of_the_enumerated_law)
{
    const tiny_ergm *model = &cases[0].model;
    RGM_OWNED(tiny_graphs) graphs = list_tiny_graphs(model);
    RGM_OWNED(rgm_graph) graph = tiny_graph(model, model->observed);
    RGM_OWNED(rgm_result) fit = NULL;
    rgm_fit_options options = {sizeof options, RGM_FIT_PROBABILITIES, .formula = model->formula};
    OK(rgm_fit(context, "ergm", graph, &options, &fit, NULL));
    ck_assert_uint_eq(rgm_result_row_count(fit, "probabilities"), 10);
    for (uint32_t pair = 0; pair < 10; pair++) {
        const double *with = graphs->statistics[model->observed | 1U << pair];
        const double *without = graphs->statistics[model->observed & ~(1U << pair)];
        double odds = exp(parameter(fit, "estimate", 0) * (with[0] - without[0]) +
                          parameter(fit, "estimate", 1) * (with[1] - without[1]));
        ck_assert_double_eq_tol(rgm_result_real(fit, "probabilities", "probability", pair),
                                odds / (1 + odds), 1e-12);
        REQUIRE(rgm_result_real(fit, "probabilities", "tie", pair) ==
                (model->observed >> pair & 1));
    }
}

/* With a triangle term held at 0 the model is dyad-independent, but is fitted by chains. The nodes
 * are too many for a bit matrix, and their classes too many for tables. */
TEST(chains_on_a_large_graph_find_the_exact_estimates)
{
    enum {
        NODES = 2100
    };
    double ages[NODES];
    for (size_t node = 0; node < NODES; node++) {
        ages[node] = (double)(node * node % 211) / 50;
    }
    RGM_OWNED(rgm_attribute) age = NULL;
    RGM_OWNED(rgm_graph) bare = sample_of("gnm n=2100 m=0");
    RGM_OWNED(rgm_graph) nodes = NULL;
    RGM_OWNED(rgm_model) model = NULL;
    RGM_OWNED(rgm_graph) graph = NULL;
    OK(rgm_attribute_from_reals(context, "age", ages, NODES, &age));
    rgm_annotations extra = {sizeof extra, .node_attributes = (const rgm_attribute *[]){age},
                             .node_attribute_count = 1};
    OK(rgm_graph_annotate(context, bare, &extra, &nodes));
    rgm_fit_options options = {sizeof options, RGM_FIT_QUICK,
                               .formula = "edges + absdiff(age) + nodecov(age)"};
    OK(rgm_model_ergm(context, options.formula, (double[]){-7.5, -1, 0.3}, 3, nodes, NULL, &model));
    OK(rgm_model_sample(context, model, &graph));
    RGM_OWNED(rgm_result) exact = NULL;
    RGM_OWNED(rgm_result) fit = NULL;
    OK(rgm_fit(context, "ergm", graph, &options, &exact, NULL));
    options.formula = "edges + absdiff(age) + nodecov(age) + offset(triangle)";
    options.offsets = (const double[]){0};
    options.offset_count = 1;
    options.samples = 300;
    OK(rgm_fit(context, "ergm", graph, &options, &fit, NULL));
    for (size_t k = 0; k < 3; k++) {
        ck_assert_double_eq_tol(parameter(fit, "estimate", k), parameter(exact, "estimate", k),
                                TEST_LEVEL_SD * parameter(fit, "mc_error", k));
    }
}
