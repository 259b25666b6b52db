/* Hard cases, threads, progress, the estimate and bad arguments. */
#include "census.h"

TEST(a_loop_or_a_repeat_leaves_one_triangle)
{
    RGM_OWNED(rgm_graph) looped = GRAPH(3, 0, 0, 1, 1, 2, 2, 0, 1, 1);
    RGM_OWNED(rgm_graph) doubled = GRAPH(3, 0, 0, 1, 1, 2, 2, 0, 1, 0);
    const rgm_graph *graphs[] = {looped, doubled};
    for (size_t i = 0; i < 2; i++) {
        RGM_OWNED(rgm_result) result = census_of(graphs[i], 3, 0);
        ck_assert_uint_eq(observed(result, "name", "triangle"), 1);
        ck_assert_uint_eq(total_observed(result), 1);
    }
}

TEST(a_loop_leaves_one_chain)
{
    RGM_OWNED(rgm_graph) graph = GRAPH(3, RGM_DIRECTED, 0, 0, 0, 1, 1, 2);
    RGM_OWNED(rgm_result) result = census_of(graph, 3, 0);
    ck_assert_uint_eq(observed(result, "triad", "021C"), 1);
    ck_assert_uint_eq(total_observed(result), 1);
}

/* A sample is known to be simple, and so is counted in rows of bits. Its copy is not. */
TEST_EACH(rows_of_bits_give_the_triads_that_adjacency_gives, 4)
{
    static const char *const specs[] = {"gnp n=3 p=1 directed", "gnp n=64 p=0.5 directed",
                                        "gnp n=300 p=0.1 directed", "gnp n=512 p=0.2 directed"};
    RGM_OWNED(rgm_graph) sample = sample_of(specs[_i]);
    RGM_OWNED(rgm_graph) copy = make_graph(sample->n, RGM_DIRECTED, sample->ends, sample->edges);
    REQUIRE(sample->known_simple && !copy->known_simple);
    RGM_OWNED(rgm_result) by_bits = census_of(sample, 3, RGM_CENSUS_ALL_TRIADS);
    RGM_OWNED(rgm_result) by_adjacency = census_of(copy, 3, RGM_CENSUS_ALL_TRIADS);
    ck_assert_mem_eq(column_of(by_bits, "observed"), column_of(by_adjacency, "observed"),
                     16 * sizeof(uint64_t));
}

TEST(concentrations_are_shares_of_the_total)
{
    RGM_OWNED(rgm_graph) paw = GRAPH(4, 0, 0, 1, 1, 2, 2, 0, 2, 3);
    RGM_OWNED(rgm_result) result = census_of(paw, 3, 0);
    ck_assert_double_eq(rgm_result_real(result, "motifs", "concentration", 0), 2.0 / 3);
    ck_assert_double_eq(rgm_result_real(result, "motifs", "concentration", 1), 1.0 / 3);
}

TEST(empty_triads_are_exact_until_they_overflow)
{
    RGM_OWNED(rgm_graph) small = make_graph(2346, RGM_DIRECTED, NULL, 0);
    RGM_OWNED(rgm_result) result = census_of(small, 3, RGM_CENSUS_ALL_TRIADS);
    ck_assert_uint_eq(observed(result, "triad", "003"), 2149201880);

    RGM_OWNED(rgm_graph) largest = make_graph(4801280, RGM_DIRECTED, NULL, 0);
    RGM_OWNED(rgm_result) fits = census_of(largest, 3, RGM_CENSUS_ALL_TRIADS);
    ck_assert_uint_eq(observed(fits, "triad", "003"), UINT64_C(4801280) * 4801279 / 2 * 1600426);

    RGM_OWNED(rgm_graph) large = make_graph(4801281, RGM_DIRECTED, NULL, 0);
    rgm_census_options options = {sizeof options, RGM_CENSUS_ALL_TRIADS};
    rgm_result *none;
    FAILS(rgm_motif_census(context, large, 3, &options, &none), RGM_ERROR_OVERFLOW, "id 0");
    ck_assert_ptr_null(none);
}

TEST_EACH(too_many_stars_overflow, 2)
{
    RGM_OWNED(rgm_graph) graph = star(4801281, _i ? RGM_DIRECTED : 0);
    rgm_result *none;
    FAILS(rgm_motif_census(context, graph, 4, NULL, &none), RGM_ERROR_OVERFLOW, "1.845e+19");
}

TEST_EACH(a_hub_gives_binomial_stars, RGM_COUNT_OF(kinds))
{
    uint32_t leaves = kinds[_i].size < 5 ? 100000 : 150;
    RGM_OWNED(rgm_graph) graph = star(leaves, kinds[_i].directed ? RGM_DIRECTED : 0);
    RGM_OWNED(rgm_result) result = census_of(graph, kinds[_i].size, 0);
    uint64_t stars = 1;
    for (uint32_t chosen = 1; chosen < kinds[_i].size; chosen++) {
        stars = stars * (leaves + 1 - chosen) / chosen;
    }
    ck_assert_uint_eq(column_of(result, "observed")[0], stars);
    ck_assert_uint_eq(total_observed(result), stars);
}

/* Many shuffled copies of a small graph need many buckets, tasks and threads. */
TEST_EACH(copies_multiply_the_counts_on_any_threads, RGM_COUNT_OF(kinds))
{
    enum {
        NODES = 14,
        EDGES = 40,
        COPIES = 5000,
        STRIDE = 10007
    };
    uint32_t copies = kinds[_i].size < 5 ? COPIES : COPIES / 10;
    RGM_OWNED(rgm_graph) small = random_graph(NODES, EDGES, kinds[_i].directed, true);
    rgm_node *ends = calloc(EDGES * copies, RGM_EDGE_BYTES);
    REQUIRE(ends);
    for (uint32_t end = 0; end < 2 * EDGES * copies; end++) {
        rgm_node node = end / (2 * EDGES) * NODES + small->ends[end % (2 * EDGES)];
        ends[end] = node * STRIDE % (NODES * copies);
    }
    RGM_OWNED(rgm_graph) large =
        make_graph(NODES * copies, rgm_graph_flags(small), ends, EDGES * copies);
    free(ends);
    RGM_OWNED(rgm_result) one = census_of(small, kinds[_i].size, 0);
    for (uint32_t threads = 1; threads <= 3; threads += 2) {
        OK(rgm_context_set_threads(context, threads));
        RGM_OWNED(rgm_result) many = census_of(large, kinds[_i].size, 0);
        for (size_t row = 0; row < kinds[_i].classes; row++) {
            REQUIRE(column_of(many, "observed")[row] == copies * column_of(one, "observed")[row]);
        }
    }
}

/* Hubs are shared among tasks here. The undirected identities are independent of the search. */
TEST(directed_classes_add_up_to_the_undirected_ones)
{
    RGM_OWNED(rgm_graph) directed = random_graph(300, 9000, true, true);
    RGM_OWNED(rgm_graph) undirected = make_graph(300, 0, directed->ends, directed->edges);
    OK(rgm_context_set_threads(context, 3));
    RGM_OWNED(rgm_result) arcs = census_of(directed, 4, 0);
    RGM_OWNED(rgm_result) edges = census_of(undirected, 4, 0);
    ck_assert_uint_eq(total_observed(arcs), total_observed(edges));
}

static int cancel_while_counting(void *calls, const char *stage, double fraction)
{
    REQUIRE(fraction >= 0 && fraction <= 1);
    return strcmp(stage, "counting subgraphs") == 0 && ++*(int *)calls == 2;
}

TEST(an_endless_census_is_foreseen_and_can_be_cancelled)
{
    RGM_OWNED(rgm_graph) graph = star(100000, 0);
    OK(rgm_context_set_threads(context, 2));
    double seconds;
    OK(rgm_motif_census_seconds(context, graph, 6, NULL, &seconds));
    ck_assert_double_gt(seconds, 24 * 3600);
    int calls = 0;
    OK(rgm_context_set_progress(context, cancel_while_counting, &calls));
    rgm_result *none;
    FAILS(rgm_motif_census(context, graph, 6, NULL, &none), RGM_ERROR_CANCELLED, "");
    ck_assert_ptr_null(none);
}

TEST_EACH(a_small_census_is_foreseen_to_be_short_and_draws_nothing, RGM_COUNT_OF(kinds))
{
    RGM_OWNED(rgm_graph) graph = random_graph(60, 400, kinds[_i].directed, true);
    rgm_stream before = context->stream;
    double seconds;
    OK(rgm_motif_census_seconds(context, graph, kinds[_i].size, NULL, &seconds));
    REQUIRE(seconds > 0 && seconds < 1);
    REQUIRE(before.used == context->stream.used && before.next_batch == context->stream.next_batch);
}

TEST(bad_requests_are_refused)
{
    RGM_OWNED(rgm_graph) undirected = GRAPH(3, 0, 0, 1);
    RGM_OWNED(rgm_graph) directed = GRAPH(3, RGM_DIRECTED, 0, 1);
    RGM_OWNED(rgm_graph) huge = make_graph(UINT32_MAX, 0, NULL, 0);
    rgm_census_options triads = {sizeof triads, RGM_CENSUS_ALL_TRIADS};
    rgm_census_options unknown = {sizeof unknown, 4};
    rgm_result *none;
    double seconds;
    const rgm_status wrong = RGM_ERROR_ARGUMENT;
    FAILS(rgm_motif_census(context, undirected, 2, NULL, &none), wrong, "from 3 to 8");
    FAILS(rgm_motif_census(context, undirected, UINT32_MAX, NULL, &none), wrong, "from 3 to 8");
    FAILS(rgm_motif_census(context, directed, 9, NULL, &none), wrong, "from 3 to 8");
    FAILS(rgm_motif_census(context, directed, 4, &triads, &none), wrong, "size 3");
    FAILS(rgm_motif_census(context, undirected, 3, &triads, &none), wrong, "an undirected");
    FAILS(rgm_motif_census(context, directed, 3, &unknown, &none), wrong, "flags is 0x4");
    FAILS(rgm_motif_census(context, huge, 3, NULL, &none), wrong, "2^30 nodes");
    FAILS(rgm_motif_census(context, NULL, 3, NULL, &none), wrong, "graph");
    FAILS(rgm_motif_census(context, directed, 3, NULL, NULL), wrong, "result");
    FAILS(rgm_motif_census_seconds(context, directed, 0, NULL, &seconds), wrong, "size is 0");
    FAILS(rgm_motif_census_seconds(context, NULL, 3, NULL, &seconds), wrong, "graph");
    ck_assert_int_eq(rgm_motif_census(NULL, directed, 3, NULL, &none), wrong);
}

TEST_EACH(any_memory_limit_gives_an_error_or_the_counts, RGM_COUNT_OF(kinds))
{
    RGM_OWNED(rgm_graph) graph = random_graph(40, 100, kinds[_i].directed, true);
    RGM_OWNED(rgm_result) expected = census_of(graph, kinds[_i].size, 0);
    RGM_OWNED(rgm_result) result = NULL;
    for (uint64_t limit = 1; !result; limit += 1 + limit / 4) {
        OK(rgm_context_set_memory_limit(context, limit));
        rgm_status status = rgm_motif_census(context, graph, kinds[_i].size, NULL, &result);
        REQUIRE(status == (result ? RGM_OK : RGM_ERROR_MEMORY));
    }
    ck_assert_uint_eq(total_observed(result), total_observed(expected));
}
