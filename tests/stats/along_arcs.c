/* Distances along arcs, and the counts of pairs by distance, against one plain search a source. */
#include "graph/adjacency.h"
#include "stats/distances.h"
#include "support/law.h"

#include <math.h>

enum {
    MOST_NODES = 1500
};

typedef struct {
    uint64_t at[MOST_NODES];
    uint64_t longest;
    uint64_t pairs;
    double mean;
} histogram;

static histogram count_plainly(const rgm_graph *graph, uint32_t direction)
{
    const rgm_adjacency *rows;
    OK(rgm_graph_simple(context, graph, direction, &rows));
    histogram found = {0};
    for (rgm_node source = 0; source < graph->n; source++) {
        rgm_node queue[MOST_NODES] = {source};
        uint32_t steps[MOST_NODES] = {0};
        for (size_t head = 0, length = 1; head < length; head++) {
            for (uint64_t i = 0; i < rgm_degree(rows, queue[head]); i++) {
                rgm_node node = rgm_row(rows, queue[head])[i];
                if (node != source && steps[node] == 0) {
                    queue[length++] = node;
                    found.at[steps[node] = steps[queue[head]] + 1]++;
                    found.longest = rgm_max(found.longest, steps[node]);
                    found.mean += steps[node];
                    found.pairs++;
                }
            }
        }
    }
    found.mean /= (double)found.pairs;
    return found;
}

static const char *const specs[] = {
    "gnm n=1200 m=2400 directed", "gnm n=1025 m=1100 directed", "gnm n=700 m=300 directed",
    "gnm n=40 m=500 directed",    "regular n=600 d=1 directed", "price n=1000 c=2 a=1",
    "gnm n=2 m=1 directed",       "gnm n=1461 m=974",           "watts-strogatz n=1100 k=4 p=0",
};

TEST_EACH(distances_along_arcs_and_their_counts_are_exact, RGM_COUNT_OF(specs))
{
    RGM_OWNED(rgm_graph) graph = sample_of(specs[_i]);
    OK(rgm_context_set_threads(context, 3));
    for (size_t along = 0; along < 2; along++) {
        uint32_t direction = along ? RGM_OUT : RGM_ALL;
        histogram wanted = count_plainly(graph, direction);
        RGM_POOL(pool);
        uint64_t *counts;
        uint64_t longest;
        OK(rgm_distance_counts(context, graph, direction, &pool, &counts, &longest));
        ck_assert_uint_eq(longest, wanted.longest);
        ck_assert_mem_eq(counts, wanted.at, (longest + 1) * sizeof *counts);

        rgm_distance_figures figures;
        const rgm_stats_options options = {.flags = along ? RGM_STATS_ALONG_ARCS : 0};
        OK(rgm_measure_distances(context, graph, &options, &figures));
        ck_assert_double_eq_tol(figures.mean, wanted.mean, 1e-12);
        ck_assert(figures.diameter == wanted.longest && figures.pairs == wanted.pairs);
    }
}

TEST_EACH(estimates_along_arcs_have_their_stated_error, 2)
{
    enum {
        RUNS = 400
    };
    RGM_OWNED(rgm_graph) graph = sample_of(specs[_i ? 5 : 0]);
    histogram wanted = count_plainly(graph, RGM_OUT);
    const rgm_stats_options options = {.flags = RGM_STATS_ALONG_ARCS, .sources = 129};
    double squares = 0;
    double pairs = 0;
    for (int run = 0; run < RUNS; run++) {
        rgm_distance_figures figures;
        OK(rgm_measure_distances(context, graph, &options, &figures));
        REQUIRE(figures.sources == 129 && figures.diameter <= wanted.longest);
        squares += pow((figures.mean - wanted.mean) / figures.error, 2) / RUNS;
        pairs += (double)figures.pairs / RUNS;
    }
    ck_assert_double_eq_tol(squares, 1, 0.5);
    ck_assert_double_eq_tol(pairs / (double)wanted.pairs, 1, 0.02);
}

TEST(a_graph_with_no_arcs_has_no_distances_along_them)
{
    RGM_OWNED(rgm_graph) graph = sample_of("gnm n=5 m=0 directed");
    RGM_OWNED(rgm_result) result = NULL;
    const rgm_stats_options options = {sizeof options, RGM_STATS_ALONG_ARCS, 2};
    OK(rgm_distances(context, graph, &options, &result));
    ck_assert(isnan(rgm_result_real(result, NULL, "mean_distance", 0)));
}
