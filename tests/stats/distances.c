/* Distances on graphs too large for brute force, and the estimate's claims. */
#include "support/law.h"

#include <math.h>
#include <string.h>

static rgm_result *distances_of(const rgm_graph *graph, uint64_t sources)
{
    rgm_stats_options options = {.size = sizeof options, .sources = sources};
    rgm_result *result;
    OK(rgm_distances(context, graph, &options, &result));
    return result;
}

static double value(const rgm_result *result, const char *name)
{
    return rgm_result_real(result, NULL, name, 0);
}

TEST(a_long_path_sums_past_64_bits)
{
    RGM_OWNED(rgm_graph) ring = sample_of("watts-strogatz n=4000000 k=2 p=0");
    RGM_OWNED(rgm_graph) path = make_graph(ring->n, 0, ring->ends, ring->edges - 1);
    RGM_OWNED(rgm_result) result = distances_of(path, 0);
    ck_assert(value(result, "distances_estimated") == 0);
    ck_assert_double_eq_tol(value(result, "mean_distance"), 4000001 / 3.0, 1e-6);
    ck_assert(value(result, "diameter") == 3999999);
}

TEST(a_grid_has_its_closed_form)
{
    const rgm_node side = 70;
    RGM_EDGE_LIST(edges);
    for (rgm_node node = 0; node < side * side; node++) {
        OK(rgm_edge_list_add(context, &edges, node, node % side ? node - 1 : node));
        OK(rgm_edge_list_add(context, &edges, node, node >= side ? node - side : node));
    }
    RGM_OWNED(rgm_graph) grid = make_graph(side * side, 0, edges.ends, edges.count);
    double mean;
    uint64_t diameter;
    OK(rgm_mean_distance(context, grid, &mean));
    OK(rgm_diameter(context, grid, &diameter));
    ck_assert_double_eq_tol(mean, 2.0 * side / 3, 1e-12);
    ck_assert_uint_eq(diameter, 2 * (side - 1));
    RGM_OWNED(rgm_result) estimate = distances_of(grid, 2);
    ck_assert(value(estimate, "diameter") == (double)diameter);
}

/* Unequal components, one of them a tree, would show a wrong weighting of the sources. */
static rgm_graph *mixed_graph(void)
{
    static const char *const specs[] = {"watts-strogatz n=150 k=4 p=0.02", "gnp n=60 p=0.5",
                                        "barabasi-albert n=80 m=1", "gnm n=100 m=110"};
    RGM_EDGE_LIST(edges);
    rgm_node n = 0;
    for (size_t i = 0; i < RGM_COUNT_OF(specs); i++) {
        RGM_OWNED(rgm_graph) part = sample_of(specs[i]);
        for (uint64_t end = 0; end < 2 * part->edges; end += 2) {
            OK(rgm_edge_list_add(context, &edges, n + part->ends[end], n + part->ends[end + 1]));
        }
        n += (rgm_node)part->n;
    }
    return make_graph(n, 0, edges.ends, edges.count);
}

TEST(the_estimate_is_unbiased_and_its_error_is_its_spread)
{
    RGM_OWNED(rgm_graph) graph = mixed_graph();
    RGM_OWNED(rgm_result) exact = distances_of(graph, UINT64_MAX);
    ck_assert(value(exact, "distances_estimated") == 0 && value(exact, "mean_distance_error") == 0);
    const int runs = 3000;
    double misses = 0, squares = 0, claimed = 0;
    for (int run = 0; run < runs; run++) {
        RGM_OWNED(rgm_result) estimate = distances_of(graph, 100);
        REQUIRE(value(estimate, "distances_estimated") == 1);
        REQUIRE(value(estimate, "distance_sources") == 100);
        REQUIRE(value(estimate, "diameter") <= value(exact, "diameter"));
        double miss = value(estimate, "mean_distance") - value(exact, "mean_distance");
        misses += miss;
        squares += miss * miss;
        claimed += pow(value(estimate, "mean_distance_error"), 2);
    }
    ck_assert_double_eq_tol(misses / sqrt(squares), 0, TEST_LEVEL_SD);
    ck_assert_double_eq_tol(squares / claimed, 1, TEST_LEVEL_SD * sqrt(2.0 / runs));
}

TEST(an_undirected_graph_has_one_estimate_under_both_names)
{
    RGM_OWNED(rgm_graph) graph = mixed_graph();
    rgm_stats_options options = {.size = sizeof options, .sources = 5};
    RGM_OWNED(rgm_result) result = NULL;
    OK(rgm_stats(context, graph, &options, &result));
    ck_assert(value(result, "distances_estimated") == 1);
    ck_assert(value(result, "directed_mean_distance") == value(result, "mean_distance"));
    ck_assert(value(result, "directed_mean_distance_error") ==
              value(result, "mean_distance_error"));
}

TEST(the_plain_distances_of_a_summary_ignore_direction_whatever_the_flags)
{
    RGM_OWNED(rgm_graph) graph = make_graph(3, RGM_DIRECTED, (const rgm_node[]){0, 1, 2, 1}, 2);
    rgm_stats_options options = {.size = sizeof options, .flags = RGM_STATS_ALONG_ARCS};
    RGM_OWNED(rgm_result) result = NULL;
    OK(rgm_stats(context, graph, &options, &result));
    ck_assert(value(result, "diameter") == 2 && value(result, "directed_diameter") == 1);
}

/* A ring lattice looks the same from every node, so any sources give the exact figures. */
TEST_EACH(an_estimate_of_a_ring_lattice_is_exact, 2)
{
    RGM_OWNED(rgm_graph)
    ring = sample_of(_i ? "watts-strogatz n=401 k=4 p=0" : "watts-strogatz n=401 k=40 p=0");
    double diameter = _i ? 100 : 10;
    RGM_OWNED(rgm_result) estimate = distances_of(ring, 130);
    ck_assert(value(estimate, "distance_sources") == 130);
    ck_assert(value(estimate, "mean_distance") == (diameter + 1) / 2);
    ck_assert(value(estimate, "mean_distance_error") == 0);
    ck_assert(value(estimate, "diameter") == diameter);
}

TEST(an_estimate_does_not_depend_on_threads)
{
    RGM_OWNED(rgm_graph) graph = sample_of("gnm n=5000 m=6000");
    double means[2];
    for (uint32_t i = 0; i < 2; i++) {
        rgm_context_use_substream(context, (rgm_key){0}, 0);
        OK(rgm_context_set_threads(context, 1 + 3 * i));
        RGM_OWNED(rgm_result) estimate = distances_of(graph, 700);
        means[i] = value(estimate, "mean_distance");
    }
    ck_assert(means[0] == means[1]);
}

static int cancel_in_the_search(void *user, const char *stage, double fraction)
{
    (void)user, (void)fraction;
    return stage && strcmp(stage, "measuring distances") == 0;
}

/* Uncancelled, each takes many times the 10 ms between two reports. */
TEST_EACH(a_search_or_a_sweep_can_be_cancelled, 2)
{
    RGM_OWNED(rgm_graph)
    graph = sample_of(_i ? "gnm n=60000 m=200000" : "watts-strogatz n=60000 k=4 p=0");
    OK(rgm_context_set_progress(context, cancel_in_the_search, NULL));
    double mean;
    FAILS(rgm_mean_distance(context, graph, &mean), RGM_ERROR_CANCELLED, "cancelled");
    ck_assert(mean == 0);
}
