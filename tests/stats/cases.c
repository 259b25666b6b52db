/* Known values, the largest component, the registry of statistics, and refusals. */
#include "stats/triangle_rows.h"
#include "support/callbacks.h"
#include "support/suite.h"
#include "term/formula.h"
#include "term/registry.h"

#include <math.h>
#include <string.h>

static double value_of(const char *name, const rgm_graph *graph)
{
    RGM_OWNED(rgm_formula) formula = NULL;
    double value;
    OK(rgm_formula_bind(context, name, graph, 0, &formula));
    OK(rgm_formula_measure(context, formula, graph, &value));
    return value;
}

TEST(a_star_with_two_leaves_joined)
{
    RGM_EDGE_LIST(edges);
    for (rgm_node leaf = 1; leaf <= 100000; leaf++) {
        OK(rgm_edge_list_add(context, &edges, 0, leaf));
    }
    OK(rgm_edge_list_add(context, &edges, 1, 2));
    RGM_OWNED(rgm_graph) star = make_graph(100001, 0, edges.ends, edges.count);
    ck_assert(value_of("triangles", star) == 1);
    ck_assert(value_of("four-cycles", star) == 0);
    ck_assert(value_of("transitivity", star) == 3 / 4999950002.0);
    uint64_t diameter;
    OK(rgm_diameter(context, star, &diameter));
    ck_assert_uint_eq(diameter, 2);
}

/* Hubs of degree h + 1, joined, have h leaves each. By hand, the correlation is -h / (h + 1). */
TEST(assortativity_of_two_joined_stars)
{
    const rgm_node leaves = 70000;
    RGM_EDGE_LIST(edges);
    for (rgm_node node = 1; node < 2 * leaves + 2; node++) {
        OK(rgm_edge_list_add(context, &edges, node, node > 1 ? node % 2 : 0));
    }
    RGM_OWNED(rgm_graph) stars = make_graph(2 * leaves + 2, 0, edges.ends, edges.count);
    ck_assert_double_eq_tol(value_of("assortativity", stars), -(double)leaves / (leaves + 1),
                            1e-13);
}

/* Each node has arcs to the next two, and one back. Its rows are built in two stages. */
TEST_EACH(a_large_ring_with_repeats_and_loops, 2)
{
    const rgm_node n = 300000;
    RGM_EDGE_LIST(edges);
    for (rgm_node node = 0; node < n; node++) {
        const rgm_node steps[] = {1, 2, n - 1, node % 2};
        for (size_t i = 0; i < RGM_COUNT_OF(steps); i++) {
            OK(rgm_edge_list_add(context, &edges, node * 7 % n, (node + steps[i]) * 7 % n));
        }
    }
    RGM_OWNED(rgm_graph) ring = make_graph(n, RGM_DIRECTED, edges.ends, edges.count);
    OK(rgm_context_set_threads(context, _i ? 3 : 1));
    ck_assert(value_of("triangles", ring) == n);
    ck_assert(value_of("transitivity", ring) == 0.5);
    ck_assert(value_of("reciprocity", ring) == 2.0 / 3);
}

/* Node 0 points to the rest, and node 1 to all after it. Only millions of edges give such rows. */
TEST(a_row_longer_than_a_batch_of_paths)
{
    enum {
        N = 5000
    };
    static uint64_t offsets[N + 1];
    static rgm_node neighbors[2 * N + RGM_POOL_SLACK];
    static uint8_t marks[N];
    static uint64_t corners[N];
    for (rgm_node node = 0; node < N; node++) {
        offsets[node + 1] = offsets[node];
        for (rgm_node other = node + 1; node < 2 && other < N; other++) {
            neighbors[offsets[node + 1]++] = other;
        }
    }
    rgm_adjacency rows = {.n = N, .offsets = offsets, .neighbors = neighbors};
    uint64_t total;
    OK(rgm_search_triangle_rows(context, &rows, 0, N, marks, corners, &total));
    ck_assert_uint_eq(total, N - 2);
    for (rgm_node node = 0; node < N; node++) {
        REQUIRE(corners[node] == (node < 2 ? N - 2 : 1) && marks[node] == 0);
    }
}

TEST(two_edges_apart)
{
    RGM_OWNED(rgm_graph) graph = GRAPH(4, 0, 0, 1, 2, 3);
    RGM_OWNED(rgm_result) result = NULL;
    OK(rgm_stats(context, graph, NULL, &result));
    ck_assert_uint_eq(rgm_result_integer(result, NULL, "components", 0), 2);
    ck_assert(rgm_result_real(result, NULL, "mean_distance", 0) == 1);
    ck_assert_ptr_nonnull(strstr(rgm_result_note(result, 0), "over joined pairs: 2 of 6"));
}

TEST(each_registered_statistic_of_a_small_graph)
{
    /* A square with one chord, a loop, a repeat, a mutual pair, and a node apart. */
    RGM_OWNED(rgm_graph)
    graph = GRAPH(5, RGM_DIRECTED, 0, 1, 1, 2, 2, 3, 3, 0, 0, 2, 2, 0, 1, 1, 0, 1);
    static const struct {
        const char *name;
        double value;
    } wanted[] = {{"triangles", 2},           {"four_cycles", 1},
                  {"transitivity", 0.75},     {"mean_clustering", 2 / 3.0},
                  {"mean-distance", 7 / 6.0}, {"assortativity", -2 / 3.0},
                  {"reciprocity", 1 / 3.0},   {"largest-component", 4},
                  {"components", 2},          {"largest_component-share", 0.8},
                  {"max-degree", 3},          {"degree-sd", 1.0954451150103321}};
    for (size_t i = 0; i < RGM_COUNT_OF(wanted); i++) {
        ck_assert_double_eq_tol(value_of(wanted[i].name, graph), wanted[i].value, 1e-14);
    }
    RGM_OWNED(rgm_result) built = rgm_result_new(context);
    RGM_OWNED(rgm_result) list = NULL;
    rgm_list_terms(built);
    OK(rgm_result_finish(&built, &list));
    ck_assert_uint_eq(rgm_result_row_count(list, "statistics"), RGM_COUNT_OF(wanted));
}

TEST(statistics_ignore_labels_to_the_last_bit)
{
    RGM_OWNED(rgm_graph) graph = sample_of("barabasi-albert n=701 m=4");
    RGM_OWNED(rgm_graph) relabelled = make_graph(701, 0, graph->ends, graph->edges);
    for (uint64_t end = 0; end < 2 * graph->edges; end++) {
        relabelled->ends[end] = graph->ends[end] * 100 % 701;
    }
    RGM_OWNED(rgm_formula) all = NULL;
    OK(rgm_formula_bind(context, NULL, graph, 0, &all));
    for (size_t i = 0; i < all->count; i++) {
        ck_assert(value_of(all->names[i], graph) == value_of(all->names[i], relabelled));
    }
}

static void assert_column(const rgm_result *result, const char *name, const uint64_t wanted[4])
{
    const void *column = rgm_result_column_data(result, "degrees", name);
    REQUIRE(column && memcmp(column, wanted, 4 * sizeof *wanted) == 0);
}

TEST(the_degree_table_of_a_directed_graph)
{
    RGM_OWNED(rgm_graph) graph = GRAPH(6, RGM_DIRECTED, 0, 1, 0, 2, 0, 3, 4, 0, 1, 0, 1, 0, 5, 5);
    RGM_OWNED(rgm_result) result = NULL;
    OK(rgm_degree_table(context, graph, &result));
    ck_assert_uint_eq(rgm_result_row_count(result, "degrees"), 5);
    assert_column(result, "degree", (uint64_t[]){0, 1, 2, 3});
    assert_column(result, "count", (uint64_t[]){1, 4, 0, 0});
    assert_column(result, "in_count", (uint64_t[]){2, 3, 1, 0});
    assert_column(result, "out_count", (uint64_t[]){3, 2, 0, 1});
    ck_assert_uint_eq(rgm_result_integer(result, NULL, "max_degree", 0), 4);
    ck_assert_uint_eq(rgm_result_integer(result, NULL, "max_in_degree", 0), 2);
    ck_assert_uint_eq(rgm_result_integer(result, NULL, "max_out_degree", 0), 3);
    ck_assert_uint_eq(rgm_result_integer(result, NULL, "isolated", 0), 1);
}

TEST_EACH(the_largest_component_keeps_names_loops_and_repeats, 2)
{
    const rgm_node ends[] = {0, 2, 4, 1, 3, 3, 4, 1, 3, 4, 0, 0};
    const char *names[] = {"a", "b", "c", "d", "e"};
    RGM_OWNED(rgm_graph) graph = NULL;
    RGM_OWNED(rgm_graph) part = NULL;
    OK(rgm_graph_new_named(context, 5, ends, 6, _i ? names : NULL, RGM_DIRECTED, &graph));
    OK(rgm_graph_largest_component(context, graph, &part));
    ck_assert(part->n == 3 && part->edges == 4 && part->directed && !part->known_simple);
    const rgm_node kept[] = {2, 0, 1, 1, 2, 0, 1, 2};
    ck_assert(memcmp(part->ends, kept, sizeof kept) == 0);
    ck_assert_str_eq(rgm_graph_node_name(part, 0), _i ? "b" : "1");
    ck_assert_str_eq(rgm_graph_node_name(part, 2), _i ? "e" : "4");
}

TEST(the_largest_component_of_an_empty_or_connected_graph_is_the_graph)
{
    for (uint64_t n = 0; n < 2; n++) {
        RGM_OWNED(rgm_graph) graph = make_graph(n, 0, NULL, 0);
        RGM_OWNED(rgm_graph) part = NULL;
        OK(rgm_graph_largest_component(context, graph, &part));
        ck_assert(part->n == n && part->edges == 0 && part->nodes->names.count == 0);
    }
}

TEST(every_statistic_can_be_cancelled_or_run_out_of_memory)
{
    RGM_OWNED(rgm_graph) nodes = sample_of("gnm n=2000 m=0 directed");
    RGM_OWNED(rgm_formula) all = NULL;
    OK(rgm_formula_bind(context, NULL, nodes, 0, &all));
    for (size_t i = 0; i < all->count; i++) {
        RGM_OWNED(rgm_graph) graph = sample_of("gnm n=2000 m=6000 directed");
        RGM_OWNED(rgm_formula) one = NULL;
        OK(rgm_formula_bind(context, all->names[i], graph, 0, &one));
        double value;
        OK(rgm_context_set_progress(context, cancel_at_once, NULL));
        FAILS(rgm_formula_measure(context, one, graph, &value), RGM_ERROR_CANCELLED, "cancelled");
        OK(rgm_context_set_progress(context, NULL, NULL));
        OK(rgm_context_set_memory_limit(context, 1000));
        FAILS(rgm_formula_measure(context, one, graph, &value), RGM_ERROR_MEMORY, "limit");
        OK(rgm_context_set_memory_limit(context, 0));
        ck_assert(!isnan(value_of(all->names[i], graph)));
    }
}

TEST(missing_arguments_are_refused)
{
    RGM_OWNED(rgm_graph) graph = GRAPH(2, 0, 0, 1);
    uint64_t count = 1;
    double value;
    rgm_result *result;
    rgm_graph *part;
    const rgm_status statuses[] = {rgm_components(context, NULL, &count, &count, NULL),
                                   rgm_components(context, graph, &count, NULL, NULL),
                                   rgm_graph_largest_component(context, NULL, &part),
                                   rgm_count_triangles(NULL, graph, &count),
                                   rgm_count_triangles(context, NULL, &count),
                                   rgm_count_four_cycles(context, NULL, &count),
                                   rgm_transitivity(context, NULL, &value),
                                   rgm_local_clustering(context, graph, NULL),
                                   rgm_mean_clustering(context, NULL, &value),
                                   rgm_reciprocity(context, NULL, &value),
                                   rgm_assortativity(context, graph, NULL),
                                   rgm_degree_table(context, NULL, &result),
                                   rgm_mean_distance(context, NULL, &value),
                                   rgm_diameter(context, NULL, &count),
                                   rgm_distances(context, NULL, NULL, &result),
                                   rgm_stats(context, NULL, NULL, &result)};
    for (size_t i = 0; i < RGM_COUNT_OF(statuses); i++) {
        ck_assert_int_eq(statuses[i], RGM_ERROR_ARGUMENT);
    }
    rgm_stats_options options = {.size = sizeof options, .sources = 1};
    FAILS(rgm_stats(context, graph, &options, &result), RGM_ERROR_ARGUMENT, "sources is 1");
    options.sources = 5;
    options.flags = RGM_STATS_EXACT;
    FAILS(rgm_distances(context, graph, &options, &result), RGM_ERROR_ARGUMENT, "exact");
    options.flags = UINT64_C(1) << 40;
    FAILS(rgm_stats(context, graph, &options, &result), RGM_ERROR_ARGUMENT, "flags");
}
