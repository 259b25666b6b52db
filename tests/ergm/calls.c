/* What an ERGM refuses, what it says of data that it cannot fit, and how it treats its host. */
#include "support/attributes.h"
#include "support/callbacks.h"
#include "support/digest.h"
#include "support/repeatable.h"
#include "support/results.h"

#include <math.h>

#define CLUSTERED "ergm formula='edges + gwesp(0.25, fixed=TRUE)' coefficients=-4.5,1 n=120"
#define FORMULA "edges + nodematch(group) + gwesp(0.25, fixed=TRUE)"

static rgm_status fit_to(const rgm_graph *graph, const char *formula, const char *constraints,
                         rgm_result **result)
{
    rgm_fit_options options = {sizeof options, RGM_FIT_QUICK, .samples = 100, .formula = formula,
                               .constraints = constraints};
    return rgm_fit(context, "ergm", graph, &options, result, NULL);
}

static const char *state_of(const rgm_result *fit, size_t k)
{
    return rgm_result_text(fit, "parameters", "state", k);
}

static const char *const bad_fits[][3] = {
    {"edges + mutual", NULL, "directed"},
    {"edges + gwesp(0.5)", NULL, "fixed=TRUE"},
    {"edges + nodematch(age)", NULL, "group"},
    {"edges + transitivity", NULL, "change statistic"},
    {"offset(edges) + triangle", NULL, "needs 1, for offset(edges)"},
    {"edges + kstar(1)", NULL, "kstar1 = 2 edges"},
    {"edges + nodefactor(group, levels=TRUE)", NULL, "nodefactor.group.c = 2 edges - nodefactor"},
    {"edges + triangle + cycle(3)", NULL, "cycle3 = triangle"},
    {"edges + esp(0:30)", NULL, "repeat each other"},
    {"nodefactor(group, levels=TRUE) + triangle", "edges", "under the constraints"},
    {"triangle", "odegrees", "write degrees"},
    {"triangle", "blockdiag(group)", "the constraints are"},
    {"edges", "bd(3)", "as in bd(maxout=6)"},
    {"edges", "bd(maxout=-1)", "whole number"},
};

TEST_EACH(a_bad_fit_is_told_what_to_write, RGM_COUNT_OF(bad_fits))
{
    RGM_OWNED(rgm_graph) graph = with_attributes(sample_of(CLUSTERED), false);
    rgm_result *fit;
    FAILS(fit_to(graph, bad_fits[_i][0], bad_fits[_i][1], &fit), RGM_ERROR_ARGUMENT,
          bad_fits[_i][2]);
}

static const char *const bad_specs[][2] = {
    {"ergm formula='edges + triangle' coefficients=-2 n=9", "needs 2: edges, triangle"},
    {"ergm formula='edges + gwesp' coefficients=-2,1,-1 n=9", "gwesp.decay is -1"},
    {"ergm formula=edges coefficients=-2", "one of n, nodes and graph"},
    {"ergm formula=triangle coefficients=1 n=9 constraints=degrees", "give graph=FILE"},
};

TEST_EACH(a_bad_spec_is_told_what_to_write, RGM_COUNT_OF(bad_specs))
{
    rgm_model *model;
    FAILS(rgm_model_from_spec(context, bad_specs[_i][0], &model), RGM_ERROR_ARGUMENT,
          bad_specs[_i][1]);
}

TEST(a_graph_outside_its_bounds_is_refused)
{
    RGM_OWNED(rgm_graph) star = GRAPH(5, 0, 2, 0, 2, 1, 2, 3);
    rgm_result *fit;
    FAILS(fit_to(star, "edges", "bd(maxout=2)", &fit), RGM_ERROR_DATA, "node '2' has degree 3");
}

TEST(a_model_that_runs_away_is_not_sampled)
{
    rgm_model *model;
    FAILS(rgm_model_from_spec(context, "ergm formula='edges + triangle' coefficients=-4,2 n=400",
                              &model),
          RGM_ERROR_DATA, "degenerate");
}

TEST(a_statistic_that_the_constraint_holds_is_undetermined)
{
    RGM_OWNED(rgm_graph) graph = with_attributes(sample_of(CLUSTERED), false);
    RGM_OWNED(rgm_result) fit = NULL;
    OK(fit_to(graph, "edges + kstar(2) + nodematch(group)", "degrees", &fit));
    ck_assert_str_eq(state_of(fit, 0), "undetermined");
    ck_assert_str_eq(state_of(fit, 1), "undetermined");
    ck_assert_str_eq(state_of(fit, 2), "interior");
}

/* Group b, the baseline here, has no tie within it. */
TEST(a_combination_at_its_bound_has_no_maximum)
{
    RGM_OWNED(rgm_graph) graph = with_attributes(GRAPH(7, 0, 0, 3, 1, 4, 2, 6, 3, 4, 5, 6), false);
    RGM_OWNED(rgm_result) fit = NULL;
    OK(fit_to(graph, "edges + nodemix(group, levels=c(\"b\", \"a\", \"c\"), levels2=2:5)", NULL,
              &fit));
    ck_assert_str_eq(state_of(fit, 0), "no maximum");
    REQUIRE(isnan(rgm_result_real(fit, "parameters", "estimate", 0)));
    REQUIRE(has_note(fit, "grows without end"));
}

/* Of the graphs with its number of edges, a regular one has the fewest two-stars. */
TEST(a_regular_graph_has_no_maximum_for_edges_and_stars)
{
    RGM_OWNED(rgm_graph) graph = sample_of("regular n=8 d=2");
    RGM_OWNED(rgm_result) fit = NULL;
    OK(fit_to(graph, "edges + kstar(2)", NULL, &fit));
    for (size_t k = 0; k < 2; k++) {
        REQUIRE(isnan(rgm_result_real(fit, "parameters", "estimate", k)));
    }
}

/* No node has degree 3 or 4, so the hubs can neither shrink nor be joined by others. */
TEST(a_forbidden_degree_that_traps_the_chains_is_told)
{
    rgm_node ends[2 * 60];
    for (rgm_node i = 0; i < 60; i++) {
        ends[2 * (size_t)i] = i < 40 ? i / 10 : 2 * i - 36;
        ends[2 * (size_t)i + 1] = i < 40 ? 4 + i : 2 * i - 35;
    }
    RGM_OWNED(rgm_graph) graph = make_graph(100, 0, ends, 60);
    RGM_OWNED(rgm_result) fit = NULL;
    OK(fit_to(graph, "edges + degree(3:4) + gwdegree(2, fixed=TRUE)", NULL, &fit));
    REQUIRE(rgm_result_real(fit, "parameters", "estimate", 1) == -INFINITY);
    REQUIRE(has_note(fit, "No chain can pass"));
}

static uint64_t digest_of_fit(const rgm_graph *graph, const char *constraints, uint32_t threads,
                              rgm_isa isa)
{
    RGM_OWNED(rgm_result) fit = NULL;
    uint64_t digest = EMPTY_DIGEST;
    rgm_fit_options options = {sizeof options, RGM_FIT_TRACE | (constraints ? RGM_FIT_QUICK : 0),
                               .samples = 60, .formula = FORMULA, .constraints = constraints};
    OK(rgm_context_set_threads(context, threads));
    context->isa = (rgm_isa)rgm_min(isa, rgm_isa_detect());
    rgm_context_use_substream(context, (rgm_key){.low = 1}, 0);
    OK(rgm_fit(context, "ergm", graph, &options, &fit, NULL));
    REQUIRE(rgm_result_integer(fit, NULL, "converged", 0));
    OK(rgm_result_write(context, fit, RGM_LAYOUT_JSON, digest_bytes, &digest));
    return digest;
}

TEST_EACH(a_fit_is_the_same_on_any_threads_and_kernels, 2)
{
    RGM_OWNED(rgm_graph) graph = with_attributes(sample_of(CLUSTERED), false);
    const char *constraints = _i ? "degrees" : NULL;
    uint64_t digest = digest_of_fit(graph, constraints, 1, RGM_ISA_V4);
    REQUIRE(digest_of_fit(graph, constraints, 3, RGM_ISA_V3) == digest);
    REQUIRE(digest_of_fit(graph, constraints, 2, RGM_ISA_BASELINE) == digest);
}

TEST(a_sample_is_the_same_on_any_threads_and_kernels)
{
    RGM_OWNED(rgm_model) model = model_of(CLUSTERED);
    ck_assert_uint_gt(assert_repeatable(model), 0);
}

TEST(a_fit_can_be_cancelled)
{
    RGM_OWNED(rgm_graph) graph = with_attributes(sample_of(CLUSTERED), false);
    rgm_result *fit;
    OK(rgm_context_set_progress(context, cancel_at_once, NULL));
    FAILS(fit_to(graph, FORMULA, NULL, &fit), RGM_ERROR_CANCELLED, "");
}

/* A byte for each pair would be 200 MB. */
TEST(a_large_sparse_graph_needs_no_memory_for_its_pairs)
{
    enum {
        NODES = 20000
    };
    RGM_OWNED(rgm_graph) graph = with_attributes(sample_of("gnm n=20000 m=3000"), false);
    RGM_OWNED(rgm_result) fit = NULL;
    OK(rgm_context_set_memory_limit(context, 16 << 20));
    OK(fit_to(graph, "edges + nodematch(group) + concurrent", NULL, &fit));
    /* The graph is uniform, so only its density has an effect. */
    double expected[] = {log(3000 / (NODES * (NODES - 1) / 2.0)), 0, 0};
    for (size_t k = 0; k < 3; k++) {
        ck_assert_double_eq_tol(rgm_result_real(fit, "parameters", "estimate", k), expected[k],
                                5.33 * rgm_result_real(fit, "parameters", "se", k));
    }
    rgm_result *refused;
    rgm_fit_options options = {sizeof options, RGM_FIT_PROBABILITIES, .formula = "edges"};
    FAILS(rgm_fit(context, "ergm", graph, &options, &refused, NULL), RGM_ERROR_MEMORY,
          "every pair");
    OK(rgm_context_set_memory_limit(context, 1 << 20));
    FAILS(fit_to(graph, FORMULA, NULL, &refused), RGM_ERROR_MEMORY, "limit");
}
