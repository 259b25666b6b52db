#include "support.h"

#include <math.h>
#include <pthread.h>
#include <string.h>

static rgm_result *test_of(const rgm_graph *graph, const char *statistics, rgm_test_options options)
{
    rgm_result *result;
    options.size = sizeof options;
    OK(rgm_test_statistics(context, graph, statistics, &options, &result));
    return result;
}

static double figure(const rgm_result *result, const char *column, size_t row)
{
    return rgm_result_real(result, "statistics", column, row);
}

/* Of the 70 graphs with these degrees, 10 are two triangles. */
TEST(two_triangles_are_one_in_seven_of_their_degrees)
{
    RGM_OWNED(rgm_graph) graph = GRAPH(6, 0, 0, 1, 1, 2, 2, 0, 3, 4, 4, 5, 5, 3);
    RGM_OWNED(rgm_result) result =
        test_of(graph, "triangles", (rgm_test_options){.samples = 20000});
    double reach = TEST_LEVEL_SD * sqrt(6.0 / 49 / 20000);
    ck_assert_str_eq(rgm_result_text(result, NULL, "null", 0), "degrees");
    ck_assert_double_eq(figure(result, "observed", 0), 2);
    ck_assert_double_eq_tol(figure(result, "mean", 0), 2.0 / 7, 2 * reach);
    ck_assert_double_eq_tol(figure(result, "sd", 0), 0.700, 2.1 * reach);
    ck_assert_double_eq_tol(figure(result, "z", 0), 2.449, 11 * reach);
    ck_assert_double_eq_tol(figure(result, "p_over", 0), 1.0 / 7, reach);
    ck_assert_double_eq(figure(result, "p_under", 0), 1);
    ck_assert_double_eq(figure(result, "p_adjusted", 0), figure(result, "p_over", 0));
}

TEST(the_null_decides_whether_karate_has_many_triangles)
{
    RGM_OWNED(rgm_graph) graph = real_network("newman/karate.gml", 0);
    if (!graph) {
        return;
    }
    RGM_OWNED(rgm_result)
    uniform = test_of(graph, "triangles", (rgm_test_options){.null_name = "gnm", .samples = 19999});
    ck_assert_str_eq(rgm_result_text(uniform, NULL, "null", 0), "gnm n=34 m=78");
    ck_assert_double_eq(figure(uniform, "observed", 0), 45);
    ck_assert_double_eq_tol(figure(uniform, "z", 0), 7.7, 0.3);
    RGM_OWNED(rgm_result) rewired =
        test_of(graph, "triangles", (rgm_test_options){.samples = 4999});
    ck_assert_double_eq_tol(figure(rewired, "mean", 0), 39.4, 0.45);
    ck_assert_double_eq_tol(figure(rewired, "z", 0), 1.2, 0.17);
    ck_assert_double_gt(figure(rewired, "p_over", 0), 0.05);
}

TEST(a_model_null_gives_the_exact_mean_and_its_samples)
{
    RGM_OWNED(rgm_graph) graph = sample_of("gnm n=20 m=57");
    rgm_test_options options = {
        .null_name = "gnp n=20 p=0.3", .samples = 3000, .flags = RGM_TEST_DISTRIBUTION};
    RGM_OWNED(rgm_result) result = test_of(graph, " triangles , four_cycles,triangles", options);
    ck_assert_uint_eq(rgm_result_row_count(result, "statistics"), 2);
    ck_assert_uint_eq(rgm_result_row_count(result, "distribution"), 3000);
    ck_assert_double_eq(rgm_result_real(result, NULL, "approximate", 0), 0);
    const double means[] = {1140 * pow(0.3, 3), 3 * 4845 * pow(0.3, 4)};
    for (size_t row = 0; row < 2; row++) {
        ck_assert_double_eq_tol(figure(result, "mean", row), means[row],
                                TEST_LEVEL_SD * figure(result, "sd", row) / sqrt(3000));
        const double *values = rgm_result_column_data(
            result, "distribution", rgm_result_text(result, "statistics", "name", row));
        double over = 1;
        for (size_t i = 0; i < 3000; i++) {
            over += values[i] >= figure(result, "observed", row);
        }
        ck_assert_double_eq(figure(result, "p_over", row), over / 3001);
    }
}

TEST(what_a_null_keeps_has_p_of_one_and_no_z)
{
    static const struct {
        const char *null, *label, *statistic, *spec;
    } cases[] = {
        {NULL, "mutual", "reciprocity", "gnm n=12 m=50 directed"},
        {"degrees", "degrees", "degree-sd", "gnm n=20 m=40"},
        {"triads", "triads", "triangles", "gnm n=20 m=30"},
        {"connected", "connected", "largest-component", "tree n=20"},
        {"connected,degrees,mutual", "mutual,connected", "reciprocity", "gnm n=9 m=40 directed"},
    };
    for (size_t i = 0; i < RGM_COUNT_OF(cases); i++) {
        RGM_OWNED(rgm_graph) graph = sample_of(cases[i].spec);
        rgm_test_options options = {.null_name = cases[i].null, .samples = 19};
        RGM_OWNED(rgm_result) result = test_of(graph, cases[i].statistic, options);
        ck_assert_str_eq(rgm_result_text(result, NULL, "null", 0), cases[i].label);
        ck_assert(figure(result, "p_over", 0) == 1 && figure(result, "p_under", 0) == 1);
        ck_assert(figure(result, "p_adjusted", 0) == 1 && isnan(figure(result, "z", 0)));
    }
}

TEST(a_chain_that_has_not_mixed_gives_p_values_alone)
{
    RGM_OWNED(rgm_graph) graph = sample_of("watts-strogatz n=200 k=6 p=0.05");
    rgm_test_options options = {.null_name = "connected", .samples = 49, .trials_per_edge = 0.2};
    RGM_OWNED(rgm_result) result = test_of(graph, "triangles", options);
    ck_assert_double_eq(rgm_result_real(result, NULL, "mixed", 0), 0);
    ck_assert_uint_eq(rgm_result_integer(result, NULL, "trials", 0), 120);
    ck_assert(isnan(figure(result, "mean", 0)) && isnan(figure(result, "sd", 0)));
    ck_assert_double_nan(figure(result, "z", 0));
    ck_assert_double_eq(figure(result, "p_over", 0), 1.0 / 50);
    ck_assert(has_note(result, "valid still"));
}

/* Runs that start from the observed graph itself would leave it in the middle far too often. */
TEST(p_values_are_uniform_even_with_a_very_short_chain)
{
    enum {
        GRAPHS = 1500,
        RANKS = 5
    };
    double counts[RANKS] = {0};
    for (int i = 0; i < GRAPHS; i++) {
        RGM_OWNED(rgm_graph) graph = sample_of("gnm n=24 m=70");
        rgm_test_options options = {.samples = RANKS - 1, .trials_per_edge = 0.2};
        RGM_OWNED(rgm_result) result = test_of(graph, "mean-clustering", options);
        double at_least = round(figure(result, "p_over", 0) * RANKS);
        double tied = at_least + round(figure(result, "p_under", 0) * RANKS) - RANKS;
        counts[(int)at_least - 1 - (int)rgm_random_below(&context->stream, (uint64_t)tied)]++;
    }
    ck_assert_double_gt(chi_square_p(counts, (double[]){0.2, 0.2, 0.2, 0.2, 0.2}, RANKS),
                        TEST_LEVEL);
}

TEST(a_chain_model_of_the_graph_is_the_null_that_rewires_it)
{
    RGM_OWNED(rgm_graph) graph = sample_of("gnm n=30 m=70 directed");
    RGM_OWNED(rgm_model) model = NULL;
    OK(rgm_model_rewiring(context, graph, RGM_KEEP_MUTUAL, &model));
    rgm_result *results[2];
    for (int i = 0; i < 2; i++) {
        rgm_context_use_substream(context, (rgm_key){7}, 0);
        results[i] = test_of(graph, NULL, (rgm_test_options){.null_model = i ? model : NULL, 19});
    }
    assert_same_and_free(results[0], results[1]);
}

TEST(a_chain_model_of_other_degrees_is_sampled_as_it_is)
{
    RGM_OWNED(rgm_graph) graph = sample_of("gnm n=40 m=200");
    RGM_OWNED(rgm_model) model = model_of("regular n=40 d=10");
    RGM_OWNED(rgm_result)
    result = test_of(graph, "degree-sd", (rgm_test_options){.null_model = model, 19});
    ck_assert_str_eq(rgm_result_text(result, NULL, "null", 0), "regular n=40 d=10");
    ck_assert(figure(result, "mean", 0) == 0 && figure(result, "p_over", 0) == 0.05);

    RGM_OWNED(rgm_model) hasty = NULL;
    OK(rgm_model_with_trials(context, model, 20, &hasty));
    RGM_OWNED(rgm_result)
    unmixed = test_of(graph, "triangles", (rgm_test_options){.null_model = hasty, 19});
    ck_assert(isnan(figure(unmixed, "mean", 0)) && has_note(unmixed, "cannot be trusted"));
}

TEST(a_model_from_a_fit_is_an_approximate_null_too)
{
    RGM_OWNED(rgm_graph) graph = sample_of("gnm n=40 m=100");
    RGM_OWNED(rgm_result) fit = NULL;
    RGM_OWNED(rgm_model) model = NULL;
    OK(rgm_fit(context, "gnp", graph, NULL, &fit, &model));
    RGM_OWNED(rgm_result) result =
        test_of(graph, "triangles", (rgm_test_options){.null_model = model, .samples = 9});
    ck_assert(rgm_result_integer(result, NULL, "approximate", 0) &&
              has_note(result, "approximate"));
}

TEST(a_null_must_have_the_graphs_density)
{
    RGM_OWNED(rgm_graph) graph = sample_of("gnm n=40 m=100");
    RGM_OWNED(rgm_result) fitted =
        test_of(graph, "triangles", (rgm_test_options){.null_name = "gnp", .samples = 9});
    ck_assert_double_eq_tol(rgm_result_real(fitted, NULL, "expected_edges", 0), 100, 1e-9);
    rgm_result_free(test_of(graph, "triangles",
                            (rgm_test_options){.null_name = "gnm n=40 m=105", .samples = 9}));

    rgm_result *result;
    rgm_test_options options = {sizeof options, .null_name = "gnm n=40 m=94"};
    FAILS(rgm_test_statistics(context, graph, NULL, &options, &result), RGM_ERROR_DATA,
          "expects 94 edges, but the graph has 100");
    options.null_name = "barabasi_albert";
    FAILS(rgm_test_statistics(context, graph, NULL, &options, &result), RGM_ERROR_DATA,
          "the fitted barabasi-albert null expects");
    ck_assert_ptr_null(result);
}

TEST(edges_lost_as_repeats_are_pointed_out)
{
    RGM_OWNED(rgm_graph) graph = sample_of("gnm n=6 m=12");
    rgm_test_options options = {.null_name = "configuration degrees=4,4,4,4,4,4 loops multi",
                                .samples = 99};
    RGM_OWNED(rgm_result) result = test_of(graph, "triangles", options);
    ck_assert(has_note(result, "Without their loops and repeats"));
}

TEST_EACH(graphs_with_nothing_to_move_are_tested, 3)
{
    RGM_OWNED(rgm_graph) graph = make_graph((uint64_t[]){0, 1, 5}[_i], 0, NULL, 0);
    RGM_OWNED(rgm_result)
    result = test_of(graph, "triangles,transitivity", (rgm_test_options){.samples = 9});
    ck_assert(figure(result, "mean", 0) == 0 && figure(result, "p_adjusted", 0) == 1);
    ck_assert(isnan(figure(result, "p_over", 1)) &&
              has_note(result, "undefined for this graph: transitivity"));
}

TEST(wrong_arguments_are_refused)
{
    static const struct {
        rgm_test_options options;
        const char *statistics, *words;
    } cases[] = {
        {{0}, "triangels", "triangles"},
        {{0}, "triangles,", "expected the name of a term"},
        {{0}, "reciprocity", "directed graphs"},
        {{.null_name = "degree"}, NULL, "must be degrees, triads"},
        {{.null_name = ""}, NULL, "must be degrees, triads"},
        {{.null_name = "gnm n=7 m=4"}, NULL, "undirected on 7 nodes"},
        {{.null_name = "gnm n=6 m=4 directed"}, NULL, "the model is directed"},
        {{.null_name = "gnm n=6 q=4"}, NULL, "unknown key"},
        {{.null_name = "gnm", .trials_per_edge = 5}, NULL, "does not rewire"},
        {{.trials_per_edge = -1}, NULL, "trials_per_edge is -1"},
        {{.trials_per_edge = NAN}, NULL, "trials_per_edge"},
        {{.trials_per_edge = INFINITY}, NULL, "trials_per_edge is inf"},
        {{.samples = UINT64_MAX}, NULL, "samples is 18446744073709551615"},
        {{.flags = RGM_TEST_THREAD_SAFE}, NULL, "flags"},
        {{.flags = UINT64_C(1) << 40}, NULL, "flags"},
    };
    RGM_OWNED(rgm_graph) graph = GRAPH(6, 0, 0, 1, 1, 2, 2, 0, 3, 4);
    rgm_result *result;
    for (size_t i = 0; i < RGM_COUNT_OF(cases); i++) {
        rgm_test_options options = cases[i].options;
        options.size = sizeof options;
        FAILS(rgm_test_statistics(context, graph, cases[i].statistics, &options, &result),
              RGM_ERROR_ARGUMENT, cases[i].words);
    }
    RGM_OWNED(rgm_model) model = model_of("gnm n=6 m=4");
    rgm_test_options options = {sizeof options, .null_name = "gnm", model};
    FAILS(rgm_test_statistics(context, graph, NULL, &options, &result), RGM_ERROR_ARGUMENT, "both");
    FAILS(rgm_test_statistics(context, NULL, NULL, NULL, &result), RGM_ERROR_ARGUMENT, "graph");
    options = (rgm_test_options){sizeof options, .null_name = "connected"};
    FAILS(rgm_test_statistics(context, graph, NULL, &options, &result), RGM_ERROR_DATA,
          "3 components");
    OK(rgm_context_set_memory_limit(context, 1 << 20));
    options = (rgm_test_options){sizeof options, .samples = UINT32_MAX};
    FAILS(rgm_test_statistics(context, graph, NULL, &options, &result), RGM_ERROR_MEMORY,
          "all the samples");
}

TEST_EACH(threads_do_not_change_the_result, 3)
{
    RGM_OWNED(rgm_graph) graph = sample_of("barabasi-albert n=150 m=3");
    rgm_test_options options = {.null_name = (const char *[]){"degrees", "connected", "gnp"}[_i],
                                .samples = 25};
    rgm_result *results[2];
    for (uint32_t i = 0; i < 2; i++) {
        rgm_context_use_substream(context, (rgm_key){7}, 0);
        OK(rgm_context_set_threads(context, 1 + 2 * i));
        results[i] = test_of(graph, NULL, options);
    }
    assert_same_and_free(results[0], results[1]);
}

static int cancel_sampling(void *user, const char *stage, double fraction)
{
    (void)user, (void)fraction;
    return strcmp(stage, "measuring random graphs") == 0;
}

TEST(a_test_can_be_cancelled)
{
    RGM_OWNED(rgm_graph) graph = sample_of("gnm n=300 m=2000");
    rgm_result *result;
    OK(rgm_context_set_progress(context, cancel_sampling, NULL));
    rgm_test_options options = {sizeof options, .samples = 100000};
    FAILS(rgm_test_statistics(context, graph, NULL, &options, &result), RGM_ERROR_CANCELLED, "");
    ck_assert_ptr_null(result);
}

typedef struct {
    pthread_t caller;
    atomic_int calls;
    atomic_int calls_elsewhere;
    int fail_at;
} watcher;

static int measure_three(void *user, rgm_context *own, const rgm_graph *graph, double *values)
{
    watcher *watch = user;
    watch->calls_elsewhere += !pthread_equal(pthread_self(), watch->caller);
    uint64_t triangles;
    if (rgm_count_triangles(own, ++watch->calls == watch->fail_at ? NULL : graph, &triangles)) {
        return 1;
    }
    values[0] = (double)triangles;
    values[1] = (double)rgm_graph_edge_count(graph);
    if (triangles % 2) {
        values[2] = 1;
    }
    return 0;
}

static const char *const THREE[] = {"triangles", "edges", "odd"};

TEST(a_callback_stays_on_the_calling_thread_unless_it_is_thread_safe)
{
    RGM_OWNED(rgm_graph) graph = sample_of("gnm n=100 m=500");
    OK(rgm_context_set_threads(context, 3));
    rgm_result *results[2];
    for (int safe = 0; safe < 2; safe++) {
        watcher watch = {pthread_self()};
        rgm_test_options options = {sizeof options, .samples = 200,
                                    .flags = safe ? RGM_TEST_THREAD_SAFE : 0};
        rgm_context_use_substream(context, (rgm_key){7}, 0);
        OK(rgm_test_callback(context, graph, 3, THREE, measure_three, &watch, &options,
                             &results[safe]));
        ck_assert_int_eq(watch.calls, 201);
        ck_assert(safe || watch.calls_elsewhere == 0);
    }
    rgm_context_use_substream(context, (rgm_key){7}, 0);
    rgm_test_options options = {.samples = 200, .flags = RGM_TEST_DISTRIBUTION};
    RGM_OWNED(rgm_result) registered = test_of(graph, "triangles", options);
    ck_assert_mem_eq(rgm_result_column_data(results[0], "distribution", "triangles"),
                     rgm_result_column_data(registered, "distribution", "triangles"),
                     200 * sizeof(double));
    ck_assert_double_eq_tol(figure(results[0], "samples", 2), 100, TEST_LEVEL_SD * sqrt(50));
    assert_same_and_free(results[0], results[1]);
}

TEST_EACH(a_callback_sees_the_simple_graph, 2)
{
    RGM_OWNED(rgm_graph) graph = GRAPH(5, (uint32_t)_i, 0, 1, 1, 0, 1, 2, 2, 0, 2, 0, 3, 3, 3, 4);
    RGM_OWNED(rgm_result) result = NULL;
    OK(rgm_test_callback(context, graph, 3, THREE, measure_three, &(watcher){0}, NULL, &result));
    ck_assert_uint_eq(rgm_result_integer(result, NULL, "samples", 0), 999);
    ck_assert(figure(result, "observed", 1) == 4 + _i && figure(result, "mean", 1) == 4 + _i);
    ck_assert_uint_eq(rgm_result_integer(result, NULL, "loops_dropped", 0), 1);
}

TEST(a_callback_can_stop_the_test_and_its_names_are_checked)
{
    RGM_OWNED(rgm_graph) graph = sample_of("gnm n=10 m=20");
    rgm_result *result;
    watcher watch = {.fail_at = 5};
    FAILS(rgm_test_callback(context, graph, 3, THREE, measure_three, &watch, NULL, &result),
          RGM_ERROR_CANCELLED, "stopped the test: graph is NULL");
    ck_assert_int_eq(watch.calls, 5);
    FAILS(rgm_test_callback(context, graph, 0, THREE, measure_three, NULL, NULL, &result),
          RGM_ERROR_ARGUMENT, "count is 0");
    FAILS(rgm_test_callback(context, graph, 3, THREE, NULL, NULL, NULL, &result),
          RGM_ERROR_ARGUMENT, "callback is NULL");
    const char *const names[] = {"a", "a", NULL};
    FAILS(rgm_test_callback(context, graph, 2, names, measure_three, NULL, NULL, &result),
          RGM_ERROR_ARGUMENT, "both 'a'");
    FAILS(rgm_test_callback(context, graph, 2, names + 1, measure_three, NULL, NULL, &result),
          RGM_ERROR_ARGUMENT, "names[1] is NULL");
}
