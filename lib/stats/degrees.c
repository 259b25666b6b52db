/* Figures that follow from degrees. Their sums are exact integers, so graphs that differ only in
 * their labels give the very same double, and a null test counts them as equal. */
#include "stats/degrees.h"

#include "core/pace.h"
#include "graph/oriented.h"
#include "numeric/sort.h"

#include <math.h>
#include <rgm/stats.h>

enum {
    AT_ONCE = 2048,
    /* Below this, a square fits in 32 bits and a run's cubes in 64, so the sums vectorise. */
    SMALL_DEGREE = 1 << 16
};

/* n times the covariance of n pairs whose two sides have the same sum, from the sum of their
 * products. Centring on the whole part of the mean keeps doubles from cancelling. */
static double centred_products(rgm_wide products, rgm_wide sum, uint64_t n)
{
    if (n == 0) {
        return NAN;
    }
    rgm_wide centre = sum / n;
    double rest = (double)(uint64_t)(sum - centre * n);
    __int128 centred = (__int128)(products - 2 * centre * sum + centre * centre * n);
    return (double)centred - rest * rest / (double)n;
}

rgm_status rgm_summarize_degrees(rgm_context *context, const rgm_graph *graph, uint32_t direction,
                                 rgm_degree_summary *summary)
{
    RGM_POOL(pool);
    uint64_t *degrees;
    RGM_TRY(rgm_simple_degrees(context, graph, direction, &pool, &degrees));
    *summary = (rgm_degree_summary){.mean = NAN, .sd = NAN};
    uint64_t sum = 0;
    rgm_wide squares = 0;
    RGM_FOR_POLLED (context, node, graph->n) {
        uint64_t degree = degrees[node];
        sum += degree;
        squares += degree * degree;
        summary->largest = rgm_max(summary->largest, degree);
        summary->isolated += degree == 0;
    }
    if (graph->n > 0) {
        summary->mean = (double)sum / (double)graph->n;
        summary->sd = sqrt(centred_products(squares, sum, graph->n) / (double)graph->n);
    }
    return RGM_OK;
}

/* `largest` is the greatest degree with direction ignored, which no in- or out-degree passes. */
static rgm_status put_table(rgm_context *context, const rgm_graph *graph, uint64_t largest,
                            rgm_result *result)
{
    static const uint32_t directions[] = {RGM_ALL, RGM_IN, RGM_OUT};
    static const char *const names[] = {"count", "in_count", "out_count"};
    size_t columns = graph->directed ? RGM_COUNT_OF(names) : 1;
    RGM_POOL(pool);
    uint32_t(*counts)[RGM_COUNT_OF(names)] =
        rgm_pool_zeroed(context, &pool, largest + 1, sizeof *counts);
    RGM_TRY(pool.status);
    rgm_put_cells(result, "degrees", "degree", RGM_TYPE_INTEGER, NULL, 0);
    for (size_t column = 0; column < columns; column++) {
        rgm_put_cells(result, "degrees", names[column], RGM_TYPE_INTEGER, NULL, 0);
        const rgm_adjacency *rows;
        RGM_TRY(rgm_graph_simple(context, graph, directions[column], &rows));
        RGM_FOR_POLLED (context, node, graph->n) {
            counts[rgm_degree(rows, node)][column]++;
        }
    }
    RGM_FOR_POLLED (context, degree, largest + 1) {
        if (counts[degree][0] || counts[degree][1] || counts[degree][2]) {
            rgm_put_integer(result, "degrees", "degree", degree);
            for (size_t column = 0; column < columns; column++) {
                rgm_put_integer(result, "degrees", names[column], counts[degree][column]);
            }
        }
    }
    return RGM_OK;
}

rgm_status rgm_put_degrees(rgm_context *context, const rgm_graph *graph, bool with_table,
                           rgm_result *result)
{
    rgm_degree_summary all;
    RGM_TRY(rgm_summarize_degrees(context, graph, RGM_ALL, &all));
    if (graph->directed) {
        rgm_degree_summary one_way;
        RGM_TRY(rgm_summarize_degrees(context, graph, RGM_IN, &one_way));
        rgm_put_integer(result, NULL, "max_in_degree", one_way.largest);
        RGM_TRY(rgm_summarize_degrees(context, graph, RGM_OUT, &one_way));
        rgm_put_integer(result, NULL, "max_out_degree", one_way.largest);
    }
    rgm_put_real(result, NULL, "mean_degree", all.mean);
    rgm_put_real(result, NULL, "degree_sd", all.sd);
    rgm_put_integer(result, NULL, "max_degree", all.largest);
    rgm_put_integer(result, NULL, "isolated", all.isolated);
    return with_table ? put_table(context, graph, all.largest, result) : RGM_OK;
}

rgm_status rgm_degree_table(rgm_context *context, const rgm_graph *graph, rgm_result **result)
{
    RGM_OUTPUT(context, result);
    RGM_REQUIRE(context, graph);
    RGM_OWNED(rgm_result) built = rgm_result_new(context);
    RGM_TRY(rgm_put_degrees(context, graph, true, built));
    return rgm_result_finish(&built, result);
}

rgm_status rgm_reciprocity(rgm_context *context, const rgm_graph *graph, double *reciprocity)
{
    RGM_OUTPUT(context, reciprocity);
    RGM_REQUIRE(context, graph);
    if (!graph->directed) {
        *reciprocity = NAN;
        return RGM_OK;
    }
    rgm_edge_counts arcs;
    RGM_TRY(rgm_count_simple_edges(context, graph, &arcs));
    const rgm_adjacency *rows;
    RGM_TRY(rgm_graph_oriented(context, graph, &rows));
    /* Ignoring direction merges the two arcs of each mutual pair, and nothing else. */
    uint64_t mutual_arcs = 2 * (arcs.edges - rows->offsets[rows->n]);
    *reciprocity = arcs.edges > 0 ? (double)mutual_arcs / (double)arcs.edges : NAN;
    return RGM_OK;
}

/* Adds the degrees' squares to sums[0], and their cubes to sums[1]. */
RGM_KERNEL(void, add_powers, (degrees, count, sums), const uint32_t *degrees, size_t count,
           rgm_wide *sums)
{
    uint32_t any_bits = 0;
    for (size_t i = 0; i < count; i++) {
        any_bits |= degrees[i];
    }
    size_t small = any_bits < SMALL_DEGREE ? count : 0;
    uint64_t squares = 0;
    uint64_t cubes = 0;
    for (size_t i = 0; i < small; i++) {
        uint32_t square = degrees[i] * degrees[i];
        squares += square;
        cubes += (uint64_t)square * degrees[i];
    }
    sums[0] += squares;
    sums[1] += cubes;
    for (size_t i = small; i < count; i++) {
        uint64_t square = (uint64_t)degrees[i] * degrees[i];
        sums[0] += square;
        sums[1] += (rgm_wide)square * degrees[i];
    }
}

/* Over the edges, the product of the degrees at the two ends. A row's sum is a difference of
 * running sums, since a loop for each row would mispredict its exit. */
static rgm_status sum_products(rgm_context *context, const rgm_adjacency *rows, rgm_wide *total)
{
    const uint32_t *degrees = rows->whole_degrees;
    const uint64_t *row_ends = rows->offsets + 1;
    uint64_t running[AT_ONCE + 1];
    uint64_t sum = 0;
    uint64_t before_row = 0;
    rgm_wide products = 0;
    uint64_t spent = 0;
    for (uint64_t node = 0, first = 0; node < rows->n;) {
        RGM_TRY(rgm_spend(context, &spent, AT_ONCE));
        uint64_t last = rgm_min(node + AT_ONCE, rows->n);
        uint64_t count = rgm_min(AT_ONCE, rows->offsets[last] - first);
        const rgm_node *neighbors = rows->neighbors + first;
        running[0] = sum;
#pragma GCC unroll 8
        for (uint64_t i = 0; i < count; i++) {
            sum += degrees[neighbors[i]];
            running[i + 1] = sum;
        }
        last = node + rgm_count_below(row_ends + node, last - node, first + count + 1);
#pragma GCC unroll 4
        for (; node < last; node++) {
            uint64_t through_row = running[row_ends[node] - first];
            products += (rgm_wide)(through_row - before_row) * degrees[node];
            before_row = through_row;
        }
        first += count;
    }
    *total = products;
    return RGM_OK;
}

rgm_status rgm_assortativity(rgm_context *context, const rgm_graph *graph, double *assortativity)
{
    RGM_OUTPUT(context, assortativity);
    RGM_REQUIRE(context, graph);
    const rgm_adjacency *rows;
    RGM_TRY(rgm_graph_oriented(context, graph, &rows));
    rgm_wide products;
    RGM_TRY(sum_products(context, rows, &products));
    /* A node of degree d is at d ends of edges, so sums of d^2 and d^3 over the nodes are sums of d
     * and d^2 over the ends. */
    rgm_wide sums[2] = {0};
    uint64_t spent = 0;
    for (uint64_t first = 0; first < rows->n; first += AT_ONCE) {
        RGM_TRY(rgm_spend(context, &spent, AT_ONCE));
        add_powers[context->isa](rows->whole_degrees + first, rgm_min(AT_ONCE, rows->n - first),
                                 sums);
    }
    uint64_t ends = 2 * rows->offsets[rows->n];
    double variance = centred_products(sums[1], sums[0], ends);
    *assortativity = variance > 0 ? centred_products(2 * products, sums[0], ends) / variance : NAN;
    return RGM_OK;
}
