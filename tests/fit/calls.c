/* What all fits share: arguments, threads, limits, and graphs that no model expects. */
#include "fit/results.h"
#include "registry/estimators.h"
#include "registry/registry.h"
#include "support/callbacks.h"

TEST(bad_arguments_are_named)
{
    RGM_OWNED(rgm_graph) graph = GRAPH(3, 0, 0, 1, 1, 2);
    const double times[] = {1, 2, 3, NAN};
    const struct {
        const char *name;
        const rgm_fit_options *options;
        const char *words;
    } cases[] = {
        {NULL, NULL, "name is NULL"},
        {"nonesuch", NULL, "can be fitted are gnp, gnm"},
        {"gnp", OPTIONS(.flags = 1 << 20), "0x100000"},
        {"gnp", OPTIONS(.level = 1), "level is 1"},
        {"gnp", OPTIONS(.level = NAN), "level is"},
        {"gnp", OPTIONS(.samples = UINT64_MAX), "samples is"},
        {"gnp", OPTIONS(.pooled_count = 1), "pooled is NULL"},
        {"gnp", ORDERED, "cannot use the nodes' order"},
        {"price", NULL, "cannot use an undirected graph; read it with"},
        {"block", OPTIONS(.partition_count = 3), "is NULL"},
        {"attachment", NULL, "needs the nodes' order or times"},
        {"attachment", OPTIONS(.flags = RGM_FIT_COUNT_TIES), "only with times"},
        {"attachment", OPTIONS(.times = times, .time_count = 2), "times has 2 values"},
        {"attachment", OPTIONS(.times = times + 1, .time_count = 3), "times[2]"},
        {"attachment", OPTIONS(.flags = RGM_FIT_ORDERED, .times = times, .time_count = 3), "both"},
    };
    for (size_t i = 0; i < RGM_COUNT_OF(cases); i++) {
        rgm_result *result = (rgm_result *)graph;
        rgm_model *model = (rgm_model *)graph;
        FAILS(rgm_fit(context, cases[i].name, graph, cases[i].options, &result, &model),
              RGM_ERROR_ARGUMENT, cases[i].words);
        ck_assert(!result && !model);
    }
    rgm_result *result;
    FAILS(rgm_fit(context, "gnp", NULL, NULL, &result, NULL), RGM_ERROR_ARGUMENT, "graph is NULL");
    ck_assert_int_eq(rgm_fit(NULL, "gnp", graph, NULL, &result, NULL), RGM_ERROR_ARGUMENT);
}

TEST(every_estimator_is_listed_under_a_models_name)
{
    RGM_OWNED(rgm_result) registry = NULL;
    OK(rgm_registry(context, &registry));
    for (size_t i = 0; rgm_estimators[i]; i++) {
        const rgm_model_type *type;
        OK(rgm_find_model_type(context, rgm_result_text(registry, "estimators", "name", i), &type));
        ck_assert_str_eq(type->name, rgm_estimators[i]->name);
    }
}

/* A fit either refuses the data, or gives estimates inside their intervals and explains any other
 * state, and any lack of a model. */
static void assert_sound(const rgm_estimator *estimator, const rgm_graph *graph,
                         const rgm_fit_options *options)
{
    RGM_OWNED(rgm_result) result = NULL;
    RGM_OWNED(rgm_model) model = NULL;
    rgm_status status = rgm_fit(context, estimator->name, graph, options, &result, &model);
    if (status == RGM_ERROR_ARGUMENT && strstr(rgm_context_error(context), "a fit of ")) {
        return;
    }
    if (status == RGM_ERROR_DATA && !strstr(rgm_context_error(context), "converge")) {
        return;
    }
    OK(status);
    REQUIRE(rgm_result_text(result, NULL, "method", 0));
    REQUIRE(model ? rgm_model_node_count(model) == graph->n : rgm_result_note(result, 0) != NULL);
    REQUIRE(!(value_of(result, "log_likelihood") > 1e-4));
    for (size_t row = 0; row < rgm_result_row_count(result, "parameters"); row++) {
        rgm_estimate found =
            parameter_of(result, rgm_result_text(result, "parameters", "name", row));
        REQUIRE(isfinite(found.value) == (found.state <= RGM_BOUNDARY));
        REQUIRE(!(found.low > found.value || found.value > found.high));
        REQUIRE(found.state == RGM_INTERIOR || rgm_result_note(result, 0));
    }
}

TEST_EACH(every_fit_is_sound_on_tiny_graphs, 2)
{
    const double times[] = {3, 1, 1, 2, 5, 5, 4, 9};
    const uint64_t blocks[] = {0, 1, 0, 2, 1, 1, 0, 0};
    uint32_t flags = _i ? RGM_DIRECTED : 0;
    for (uint64_t n = 0; n <= 8; n++) {
        for (uint64_t m = 0; m <= rgm_pair_count(n, flags); m += 1 + n / 7) {
            RGM_OWNED(rgm_model) model = NULL;
            RGM_OWNED(rgm_graph) graph = NULL;
            OK(rgm_model_gnm(context, n, m, flags, &model));
            OK(rgm_model_sample(context, model, &graph));
            for (size_t i = 0; rgm_estimators[i]; i++) {
                assert_sound(rgm_estimators[i], graph, OPTIONS(.samples = 8));
                assert_sound(rgm_estimators[i], graph, ORDERED);
                assert_sound(rgm_estimators[i], graph, OPTIONS(.times = times, .time_count = n));
                assert_sound(rgm_estimators[i], graph,
                             OPTIONS(.partition = blocks, .partition_count = n));
            }
        }
    }
}

TEST(a_simulated_fit_is_the_same_on_any_threads)
{
    RGM_OWNED(rgm_graph) graph = sample_of("watts-strogatz n=400 k=6 p=0.2");
    rgm_estimate found[2];
    for (uint32_t i = 0; i < 2; i++) {
        RGM_OWNED(rgm_context) own = rgm_context_new(5);
        RGM_OWNED(rgm_result) result = NULL;
        OK(rgm_context_set_threads(own, 1 + 2 * i));
        OK(rgm_fit(own, "watts-strogatz", graph, NULL, &result, NULL));
        found[i] = parameter_of(result, "p");
    }
    ck_assert(found[0].value == found[1].value && found[0].low == found[1].low &&
              found[0].high == found[1].high);
}

TEST(a_quick_fit_gives_the_model_or_the_reason)
{
    RGM_OWNED(rgm_graph) graph = sample_of("price n=2000 c=3 a=2");
    RGM_OWNED(rgm_graph) star = GRAPH(4, 0, 0, 1, 0, 2, 0, 3);
    RGM_OWNED(rgm_result) result = NULL;
    RGM_OWNED(rgm_model) model = NULL;
    FAILS(rgm_fit_quickly(context, "beta", star, NULL, &result, &model), RGM_ERROR_DATA,
          "no maximum");
    ck_assert(!result && !model);
    OK(rgm_fit_quickly(context, "price", graph, NULL, &result, &model));
    NEAR(parameter_of(result, "a").value, 2, 0.8);
    ck_assert(isnan(parameter_of(result, "a").low) && value_of(result, "simulated_graphs") < 100);
    NEAR(rgm_model_expected_edges(model), (double)graph->edges, 1e-9);
}

TEST(a_long_fit_stops_when_cancelled_or_out_of_memory)
{
    RGM_OWNED(rgm_graph) graph = sample_of("price n=60000 c=4 a=1");
    rgm_result *result;
    OK(rgm_context_set_progress(context, cancel_at_once, NULL));
    FAILS(rgm_fit(context, "attachment", graph, ORDERED, &result, NULL), RGM_ERROR_CANCELLED, "");
    FAILS(rgm_fit(context, "price", graph, NULL, &result, NULL), RGM_ERROR_CANCELLED, "");
    OK(rgm_context_set_progress(context, NULL, NULL));
    OK(rgm_context_set_memory_limit(context, 100000));
    FAILS(rgm_fit(context, "price", graph, ORDERED, &result, NULL), RGM_ERROR_MEMORY, "");
    FAILS(rgm_fit(context, "beta", graph, NULL, &result, NULL), RGM_ERROR_MEMORY, "");
}
