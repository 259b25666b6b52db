/* Figures that follow from degrees. Their sums are exact integers, so graphs that differ only in
 * their labels give the very same double, and a null test sees its ties. */
#include "stats/degrees.h"

#include "core/pace.h"
#include "graph/adjacency.h"

#include <math.h>
#include <rgm/stats.h>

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
    RGM_TRY(rgm_graph_simple(context, graph, RGM_ALL, &rows));
    /* Ignoring direction merges the two arcs of each mutual pair, and nothing else. */
    uint64_t mutual_arcs = 2 * arcs.edges - rows->offsets[rows->n];
    *reciprocity = arcs.edges > 0 ? (double)mutual_arcs / (double)arcs.edges : NAN;
    return RGM_OK;
}

/* Over the ends of all edges, the sum of the degree there times the degree at the other end. */
static rgm_status sum_products(rgm_context *context, const rgm_graph *graph,
                               const uint64_t *degrees, rgm_wide *sum)
{
    const rgm_adjacency *rows = NULL;
    if (!graph->known_simple || graph->directed) {
        RGM_TRY(rgm_graph_simple(context, graph, RGM_ALL, &rows));
    }
    /* If the edge array holds each edge just once, its one loop beats a loop for each row. */
    if (rows && rows->offsets[rows->n] == 2 * graph->edges) {
        rows = NULL;
    }
    rgm_wide products = 0;
    RGM_FOR_POLLED (context, edge, rows ? 0 : graph->edges) {
        products += degrees[graph->ends[2 * edge]] * degrees[graph->ends[2 * edge + 1]];
    }
    products *= 2;
    uint64_t spent = 0;
    for (uint64_t node = 0; rows && node < rows->n; node++) {
        RGM_TRY(rgm_spend(context, &spent, 1 + degrees[node]));
        const rgm_node *row = rgm_row(rows, node);
        uint64_t others = 0;
        for (uint64_t i = 0; i < degrees[node]; i++) {
            others += degrees[row[i]];
        }
        products += (rgm_wide)others * degrees[node];
    }
    *sum = products;
    return RGM_OK;
}

rgm_status rgm_assortativity(rgm_context *context, const rgm_graph *graph, double *assortativity)
{
    RGM_OUTPUT(context, assortativity);
    RGM_REQUIRE(context, graph);
    RGM_POOL(pool);
    uint64_t *degrees;
    RGM_TRY(rgm_simple_degrees(context, graph, RGM_ALL, &pool, &degrees));
    rgm_wide products;
    RGM_TRY(sum_products(context, graph, degrees, &products));
    uint64_t ends = 0;
    rgm_wide sum = 0;
    rgm_wide squares = 0;
    RGM_FOR_POLLED (context, node, graph->n) {
        uint64_t degree = degrees[node];
        ends += degree;
        sum += degree * degree;
        squares += (rgm_wide)(degree * degree) * degree;
    }
    double variance = centred_products(squares, sum, ends);
    *assortativity = variance > 0 ? centred_products(products, sum, ends) / variance : NAN;
    return RGM_OK;
}
