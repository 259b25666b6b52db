#include "support.h"

#include <math.h>

enum {
    FEED_FORWARD_LOOP = 38,
    THREE_CYCLE = 98,
    BI_FAN = 204,
    TRIANGLE = 238
};

static rgm_result *motifs_of(const rgm_graph *graph, uint32_t size, rgm_test_options options)
{
    rgm_result *result;
    options.size = sizeof options;
    OK(rgm_test_motifs(context, graph, size, &options, &result));
    return result;
}

static double of_class(const rgm_result *result, uint64_t id, const char *column)
{
    for (size_t row = 0; row < rgm_result_row_count(result, "motifs"); row++) {
        if (rgm_result_integer(result, "motifs", "id", row) == id) {
            return rgm_result_real(result, "motifs", column, row);
        }
    }
    ck_abort_msg("no class %d", (int)id);
    return NAN;
}

TEST(e_coli_has_its_feed_forward_loops_and_bi_fans)
{
    RGM_OWNED(rgm_graph)
    graph = real_network("milo/coliInterNoAutoRegVec.txt", RGM_INPUT_DIRECTED | RGM_INPUT_REVERSE);
    if (!graph) {
        return;
    }
    RGM_OWNED(rgm_result) triads = motifs_of(graph, 3, (rgm_test_options){0});
    ck_assert_str_eq(rgm_result_text(triads, NULL, "null", 0), "mutual");
    ck_assert_double_eq(of_class(triads, FEED_FORWARD_LOOP, "observed"), 40);
    ck_assert_double_eq_tol(of_class(triads, FEED_FORWARD_LOOP, "mean"), 7.7, 0.65);
    ck_assert_double_eq_tol(of_class(triads, FEED_FORWARD_LOOP, "sd"), 3.2, 0.5);
    ck_assert_double_eq(of_class(triads, FEED_FORWARD_LOOP, "p_adjusted"), 0.001);
    RGM_OWNED(rgm_result) tetrads = motifs_of(graph, 4, (rgm_test_options){.samples = 499});
    ck_assert_double_eq(of_class(tetrads, BI_FAN, "observed"), 203);
    ck_assert_double_eq_tol(of_class(tetrads, BI_FAN, "mean"), 61, 4);
    ck_assert_double_le(of_class(tetrads, BI_FAN, "p_adjusted"), 0.05);
}

TEST(the_s208_circuit_has_its_three_cycles)
{
    RGM_OWNED(rgm_graph) graph = real_network("milo/s208_st.txt", RGM_INPUT_DIRECTED);
    if (graph) {
        RGM_OWNED(rgm_result) result = motifs_of(graph, 3, (rgm_test_options){0});
        ck_assert_double_eq(of_class(result, THREE_CYCLE, "observed"), 10);
        ck_assert_double_le(of_class(result, THREE_CYCLE, "p_adjusted"), 0.005);
    }
}

TEST(paths_mirror_triangles_when_degrees_are_kept)
{
    RGM_OWNED(rgm_graph) graph = GRAPH(7, 0, 0, 1, 1, 2, 2, 0, 3, 4, 4, 5, 5, 3, 5, 6, 6, 6, 0, 1);
    RGM_OWNED(rgm_result)
    result = motifs_of(graph, 3, (rgm_test_options){.flags = RGM_TEST_DISTRIBUTION});
    ck_assert_double_eq(of_class(result, TRIANGLE, "concentration"), 0.5);
    ck_assert_double_eq_tol(of_class(result, TRIANGLE, "profile"), sqrt(0.5), 1e-12);
    ck_assert_double_eq_tol(of_class(result, 78, "profile"), -sqrt(0.5), 1e-12);
    ck_assert_double_eq(of_class(result, 78, "p_under"), of_class(result, TRIANGLE, "p_over"));
    const double *paths = rgm_result_column_data(result, "distribution", "78");
    const double *triangles = rgm_result_column_data(result, "distribution", "238");
    double sum = 0;
    for (size_t i = 0; i < 999; i++) {
        REQUIRE(paths[i] + 3 * triangles[i] == 8);
        sum += triangles[i];
    }
    ck_assert_double_eq_tol(of_class(result, TRIANGLE, "mean"), sum / 999, 1e-12);

    RGM_OWNED(rgm_result)
    copies = motifs_of(graph, 3, (rgm_test_options){.flags = RGM_TEST_NON_INDUCED});
    ck_assert(of_class(copies, 78, "mean") == 8 && of_class(copies, 78, "p_adjusted") == 1);
    ck_assert_double_eq(of_class(copies, TRIANGLE, "profile"), 1);
}

TEST(ties_stay_exact_among_counts_too_large_for_a_double)
{
    RGM_OWNED(rgm_graph) graph = GRAPH(600000, RGM_DIRECTED, 0, 1, 1, 2, 2, 0, 3, 4, 4, 5, 5, 3);
    rgm_test_options options = {.samples = 19, .flags = RGM_TEST_ALL_TRIADS};
    RGM_OWNED(rgm_result) result = motifs_of(graph, 3, options);
    ck_assert_uint_eq(rgm_result_row_count(result, "motifs"), 16);
    ck_assert_double_gt(of_class(result, 0, "observed"), 0x1p54);
    /* With these degrees, each 3-cycle takes the place of one empty triad. */
    ck_assert_double_eq(of_class(result, 0, "p_under"), of_class(result, THREE_CYCLE, "p_over"));
    ck_assert_double_eq(of_class(result, 0, "sd"), of_class(result, THREE_CYCLE, "sd"));
}

TEST(a_class_that_no_sample_has_is_noted)
{
    RGM_OWNED(rgm_graph) graph = GRAPH(3000, 0, 0, 1, 1, 2, 2, 0);
    RGM_OWNED(rgm_result) result =
        motifs_of(graph, 3, (rgm_test_options){.null_name = "gnm", .samples = 19});
    ck_assert(isnan(of_class(result, TRIANGLE, "z")) && has_note(result, "has no z"));
    ck_assert_double_eq(of_class(result, TRIANGLE, "p_over"), 0.05);
}

/* A uniform graph is also uniform given whatever a chain keeps of it. */
TEST_EACH(the_family_wise_error_is_at_most_its_level, 2)
{
    enum {
        GRAPHS = 600
    };
    double errors = 0;
    for (int i = 0; i < GRAPHS; i++) {
        RGM_OWNED(rgm_graph) graph = sample_of("gnm n=16 m=60 directed");
        rgm_test_options options = {
            .null_name = _i ? "mutual" : "gnm", .samples = 9, .trials_per_edge = _i ? 1 : 0};
        RGM_OWNED(rgm_result) result = motifs_of(graph, 3, options);
        double least = 1;
        for (size_t row = 0; row < 13; row++) {
            least = fmin(least, rgm_result_real(result, "motifs", "p_adjusted", row));
        }
        errors += least <= 0.2;
    }
    ck_assert_double_le(errors, 0.2 * GRAPHS + TEST_LEVEL_SD * sqrt(0.16 * GRAPHS));
    ck_assert_double_ge(errors, 0.05 * GRAPHS);
}

/* Here most classes occur in one graph alone. A test of only the observed ones would nearly always
 * reject. */
TEST_EACH(the_error_holds_for_classes_that_are_not_listed_and_for_a_sample, 2)
{
    enum {
        GRAPHS = 300
    };
    double errors = 0;
    for (int i = 0; i < GRAPHS; i++) {
        RGM_OWNED(rgm_graph) graph = sample_of("gnm n=9 m=12 directed");
        rgm_test_options options = {.null_name = "edges", .samples = 9, .fraction = _i ? 0.5 : 0};
        RGM_OWNED(rgm_result) result = motifs_of(graph, 6, options);
        double least = 1;
        for (size_t row = 0; row < rgm_result_row_count(result, "motifs"); row++) {
            least = fmin(least, rgm_result_real(result, "motifs", "p_adjusted", row));
        }
        errors += least <= 0.2;
    }
    ck_assert_double_le(errors, 0.2 * GRAPHS + TEST_LEVEL_SD * sqrt(0.16 * GRAPHS));
    ck_assert_double_ge(errors, 0.02 * GRAPHS);
}

TEST(a_motif_test_refuses_what_a_census_does)
{
    RGM_OWNED(rgm_graph) graph = GRAPH(3, 0, 0, 1);
    rgm_result *result;
    FAILS(rgm_test_motifs(context, graph, 9, NULL, &result), RGM_ERROR_ARGUMENT, "size is 9");
    FAILS(rgm_test_motifs(context, NULL, 3, NULL, &result), RGM_ERROR_ARGUMENT, "graph is NULL");
    rgm_test_options options = {sizeof options, .flags = RGM_TEST_ALL_TRIADS};
    FAILS(rgm_test_motifs(context, graph, 3, &options, &result), RGM_ERROR_ARGUMENT, "directed");
}

TEST(without_samples_a_test_is_the_census)
{
    RGM_OWNED(rgm_graph) graph = GRAPH(4, 0, 0, 1, 1, 2, 2, 0, 2, 3);
    RGM_OWNED(rgm_result) result = NULL;
    rgm_test_options options = {sizeof options,
                                .flags = RGM_TEST_NO_SAMPLES | RGM_TEST_NON_INDUCED};
    OK(rgm_test_motifs(context, graph, 3, &options, &result));
    ck_assert_uint_eq(rgm_result_integer(result, "motifs", "observed", 0), 5);
    ck_assert_uint_eq(rgm_result_column_type(result, "motifs", "p_over"), RGM_TYPE_REAL);
    ck_assert(isnan(rgm_result_real(result, "motifs", "p_over", 1)));
    rgm_result *refused;
    FAILS(rgm_test_statistics(context, graph, NULL, &options, &refused), RGM_ERROR_ARGUMENT,
          "flags");
    options.flags |= RGM_TEST_DISTRIBUTION;
    FAILS(rgm_test_motifs(context, graph, 3, &options, &refused), RGM_ERROR_ARGUMENT, "flags");
}
