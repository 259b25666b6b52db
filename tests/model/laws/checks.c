#include "model/laws/checks.h"

#include "support/repeatable.h"

#include <math.h>
#include <string.h>

void assert_follows_enumeration(const pair_law *law, const rgm_model *model, size_t samples)
{
    RGM_OWNED(graph_law) graphs = graph_law_new(law->flags & RGM_DIRECTED);
    REQUIRE(rgm_pair_count(law->n, law->flags) <= 16);
    for (uint32_t chosen = 0; chosen < 1U << rgm_pair_count(law->n, law->flags); chosen++) {
        rgm_node ends[32];
        size_t edges = 0;
        double weight = 1;
        for (uint32_t cell = 0, rest = chosen; cell < law->n * law->n; cell++) {
            if (is_pair(law, cell / law->n, cell % law->n)) {
                ends[2 * edges] = (rgm_node)(cell / law->n);
                ends[2 * edges + 1] = (rgm_node)(cell % law->n);
                edges += rest & 1;
                weight *= rest & 1 ? law->matrix[cell] : 1 - law->matrix[cell];
                rest >>= 1;
            }
        }
        graph_law_add(graphs, ends, edges, weight);
    }
    assert_model_follows(graphs, model, samples);
}

void assert_close(double got, double wanted, double tolerance)
{
    ck_assert_msg(fabs(got - wanted) <= tolerance * fabs(wanted), "%.17g is not %.17g", got,
                  wanted);
}

void assert_total_plausible(double total, double samples, double mean, double variance)
{
    ck_assert_msg(fabs(total - samples * mean) <= TEST_LEVEL_SD * sqrt(samples * variance),
                  "a mean of %g is too far from %g", total / samples, mean);
}

/* A sum of independent coins, and what it should be. */
typedef struct {
    double observed, mean, variance;
} coin_sum;

static void add_coins(coin_sum *sum, double observed, double samples, double p)
{
    sum->observed += observed;
    sum->mean += samples * p;
    sum->variance += samples * p * (1 - p);
}

/* Pools neighbours until they are nearly normal. Too even a spread fails too. */
static void assert_scatter_is_chance(const coin_sum *sums, size_t count)
{
    coin_sum pooled = {0};
    double statistic = 0;
    double groups = 0;
    for (size_t i = 0; i < count; i++) {
        pooled.observed += sums[i].observed - sums[i].mean;
        pooled.variance += sums[i].variance;
        if (pooled.variance >= 30) {
            statistic += pooled.observed * pooled.observed / pooled.variance;
            groups++;
            pooled = (coin_sum){0};
        }
    }
    REQUIRE(groups >= 20);
    double spread = 2 / (9 * groups); /* Wilson and Hilferty's cube root is nearly normal. */
    assert_total_plausible(cbrt(statistic / groups), 1, 1 - spread, spread);
}

static void count_pairs(const pair_law *law, const rgm_model *model, size_t samples,
                        coin_sum *pairs, double *sizes)
{
    RGM_POOL(pool);
    size_t *last_seen = rgm_pool_zeroed(context, &pool, law->n * law->n, sizeof *last_seen);
    OK(pool.status);
    for (size_t sample = 1; sample <= samples; sample++) {
        RGM_OWNED(rgm_graph) graph = NULL;
        OK(rgm_model_sample(context, model, &graph));
        REQUIRE(graph->n == law->n && graph->directed == !!(law->flags & RGM_DIRECTED));
        for (size_t i = 0; i < graph->edges; i++) {
            bool flip = !graph->directed && graph->ends[2 * i] > graph->ends[2 * i + 1];
            size_t u = graph->ends[2 * i + flip];
            size_t v = graph->ends[2 * i + !flip];
            REQUIRE(u < law->n && v < law->n && is_pair(law, u, v));
            REQUIRE(last_seen[u * law->n + v] != sample);
            last_seen[u * law->n + v] = sample;
            pairs[u * law->n + v].observed++;
        }
        sizes[sample - 1] = (double)graph->edges;
    }
}

void assert_pairs_follow(const pair_law *law, const rgm_model *model, size_t samples)
{
    RGM_POOL(pool);
    coin_sum *pairs = rgm_pool_zeroed(context, &pool, law->n * law->n, sizeof *pairs);
    coin_sum *rows = rgm_pool_zeroed(context, &pool, law->n, sizeof *rows);
    coin_sum *columns = rgm_pool_zeroed(context, &pool, law->n, sizeof *columns);
    coin_sum *graphs = rgm_pool_zeroed(context, &pool, samples, sizeof *graphs);
    double *sizes = rgm_pool_zeroed(context, &pool, samples, sizeof *sizes);
    OK(pool.status);
    count_pairs(law, model, samples, pairs, sizes);
    double trials = (double)samples;
    coin_sum all = {0};
    for (size_t cell = 0; cell < law->n * law->n; cell++) {
        double p = is_pair(law, cell / law->n, cell % law->n) ? law->matrix[cell] : 0;
        double observed = pairs[cell].observed;
        REQUIRE((p > 0 && p < 1) || observed == p * trials);
        add_coins(&pairs[cell], 0, trials, p);
        add_coins(&rows[cell / law->n], observed, trials, p);
        add_coins(&columns[cell % law->n], observed, trials, p);
        add_coins(&all, observed, trials, p);
    }
    for (size_t sample = 0; sample < samples; sample++) {
        graphs[sample] = (coin_sum){sizes[sample], all.mean / trials, all.variance / trials};
    }
    assert_scatter_is_chance(pairs, law->n * law->n);
    assert_scatter_is_chance(rows, law->n);
    assert_scatter_is_chance(columns, law->n);
    assert_scatter_is_chance(graphs, samples);
    assert_total_plausible(all.observed, 1, all.mean, all.variance);
}

void assert_same_sample(const rgm_model *model, const rgm_model *other)
{
    RGM_OWNED(rgm_graph) expected = sample_on(model, 1, RGM_ISA_V4);
    RGM_OWNED(rgm_graph) graph = sample_on(other, 1, RGM_ISA_V4);
    assert_same_edges(graph, expected);
}

void assert_reproducible(const rgm_model *model)
{
    REQUIRE(assert_repeatable(model) > 10 * RGM_BLOCK_EDGES);
}

static int compare_numbers(const void *left, const void *right)
{
    uint64_t a = *(const uint64_t *)left;
    uint64_t b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

uint64_t *sorted_edges(const rgm_graph *graph)
{
    uint64_t *edges = calloc(graph->edges + 1, sizeof *edges);
    REQUIRE(edges);
    for (size_t i = 0; i < graph->edges; i++) {
        const rgm_node *edge = graph->ends + 2 * i;
        REQUIRE(edge[0] < graph->n && edge[1] < graph->n);
        bool flip = !graph->directed && edge[0] > edge[1];
        edges[i] = (uint64_t)edge[flip] << 32 | edge[!flip];
    }
    qsort(edges, graph->edges, sizeof *edges, compare_numbers);
    return edges;
}

void assert_no_loops_or_repeats(const rgm_graph *graph)
{
    uint64_t *edges = sorted_edges(graph);
    for (size_t i = 0; i < graph->edges; i++) {
        REQUIRE(edges[i] >> 32 != (rgm_node)edges[i] && edges[i] != edges[i + 1]);
    }
    free(edges);
}
