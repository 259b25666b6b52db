/* Strengths and weighted clustering. A triangle is found once, as a path of two edges that point to
 * nodes of higher degree, whose end is in the row of its start. */
#include "core/pace.h"
#include "graph/weights.h"

#include <rgm/node_stats.h>

static rgm_status add_strengths(rgm_context *context, const rgm_graph *simple, uint32_t direction,
                                double *strengths)
{
    RGM_TRY(rgm_zero_polled(context, strengths, simple->n * sizeof *strengths));
    for (uint32_t end = RGM_OUT; end <= RGM_IN; end++) {
        bool counts = !simple->directed || direction == RGM_ALL || direction == end;
        RGM_FOR_POLLED (context, edge, counts ? simple->edges : 0) {
            strengths[simple->ends[2 * edge + end]] += simple->weight->reals[edge];
        }
    }
    return RGM_OK;
}

rgm_status rgm_strengths(rgm_context *context, const rgm_graph *graph, uint32_t direction,
                         double *strengths)
{
    RGM_REQUIRE(context, graph);
    RGM_TRY(rgm_check_direction(context, direction));
    RGM_OWNED(rgm_graph) simple = NULL;
    RGM_TRY(rgm_weighted_simple(context, graph, "a strength", RGM_ANY_WEIGHTS, &simple));
    if (graph->n == 0) {
        return RGM_OK;
    }
    RGM_REQUIRE(context, strengths);
    return add_strengths(context, simple, direction, strengths);
}

/* Each edge, in the row of its end of lower degree. */
typedef struct {
    uint64_t *offsets;
    rgm_node *neighbors;
    double *values; /* The weight or, for Onnela's form, its cube root. */
} weighted_rows;

static rgm_status orient(rgm_context *context, const rgm_graph *simple, const uint64_t *degrees,
                         uint32_t kind, rgm_pool *pool, weighted_rows *rows)
{
    rows->offsets = rgm_pool_zeroed(context, pool, simple->n + 2, sizeof *rows->offsets);
    rows->neighbors = rgm_pool_array(context, pool, simple->edges, sizeof *rows->neighbors);
    rows->values = rgm_pool_array(context, pool, simple->edges, sizeof *rows->values);
    bool *backward = rgm_pool_array(context, pool, simple->edges, sizeof *backward);
    RGM_TRY(pool->status);
    const rgm_node *ends = simple->ends;
    RGM_FOR_POLLED (context, edge, simple->edges) {
        rgm_node u = ends[2 * edge];
        rgm_node v = ends[2 * edge + 1];
        backward[edge] = (degrees[v] << 32 | v) < (degrees[u] << 32 | u);
        rows->offsets[(uint64_t)ends[2 * edge + backward[edge]] + 2]++;
    }
    /* Each row's start is kept one place later, and moves to its end as the row fills. */
    RGM_FOR_POLLED (context, node, simple->n) {
        rows->offsets[node + 2] += rows->offsets[node + 1];
    }
    RGM_FOR_POLLED (context, edge, simple->edges) {
        uint64_t place = rows->offsets[(uint64_t)ends[2 * edge + backward[edge]] + 1]++;
        double weight = simple->weight->reals[edge];
        rows->neighbors[place] = ends[2 * edge + !backward[edge]];
        rows->values[place] = kind == RGM_ONNELA ? cbrt(weight) : weight;
    }
    return RGM_OK;
}

/* Adds the triangles on the edge at `place` in the row of u. `marks` has, for each node of that
 * row, 1 plus its place in the row, and 0 for any other. */
static void add_triangles(const weighted_rows *rows, const uint32_t *marks, uint64_t u,
                          uint64_t place, uint32_t kind, double *sums)
{
    rgm_node v = rows->neighbors[place];
    double uv = rows->values[place];
    for (uint64_t i = rows->offsets[v], end = rows->offsets[v + 1]; i < end; i++) {
        rgm_node w = rows->neighbors[i];
        if (marks[w]) {
            double uw = rows->values[rows->offsets[u] + marks[w] - 1];
            double vw = rows->values[i];
            double both_ways = 2 * uv * uw * vw;
            sums[u] += kind == RGM_ONNELA ? both_ways : uv + uw;
            sums[v] += kind == RGM_ONNELA ? both_ways : uv + vw;
            sums[w] += kind == RGM_ONNELA ? both_ways : uw + vw;
        }
    }
}

static rgm_status sum_triangles(rgm_context *context, const rgm_graph *simple,
                                const uint64_t *degrees, uint32_t kind, double *sums)
{
    RGM_POOL(pool);
    weighted_rows rows;
    uint32_t *marks = rgm_pool_zeroed(context, &pool, simple->n, sizeof *marks);
    RGM_TRY(orient(context, simple, degrees, kind, &pool, &rows));
    RGM_TRY(rgm_zero_polled(context, sums, simple->n * sizeof *sums));
    uint64_t spent = 0;
    for (uint64_t u = 0; u < simple->n; u++) {
        uint64_t first = rows.offsets[u];
        uint64_t end = rows.offsets[u + 1];
        RGM_TRY(rgm_spend(context, &spent, 1));
        for (uint64_t place = first; place < end; place++) {
            marks[rows.neighbors[place]] = (uint32_t)(place - first + 1);
            __builtin_prefetch(rows.neighbors + rows.offsets[rows.neighbors[place]]);
        }
        for (uint64_t place = first; place < end; place++) {
            const uint64_t *next_row = rows.offsets + rows.neighbors[place];
            RGM_TRY(rgm_spend(context, &spent, 1 + next_row[1] - next_row[0]));
            add_triangles(&rows, marks, u, place, kind, sums);
        }
        for (uint64_t place = first; place < end; place++) {
            marks[rows.neighbors[place]] = 0;
        }
    }
    return RGM_OK;
}

static rgm_status cluster(rgm_context *context, const rgm_graph *simple, uint32_t kind,
                          double *clustering)
{
    RGM_POOL(pool);
    uint64_t *degrees = rgm_pool_array(context, &pool, simple->n, sizeof *degrees);
    double *strengths = rgm_pool_array(context, &pool, simple->n, sizeof *strengths);
    RGM_TRY(pool.status);
    RGM_TRY(rgm_graph_degrees(context, simple, RGM_ALL, degrees));
    RGM_TRY(sum_triangles(context, simple, degrees, kind, clustering));
    RGM_TRY(add_strengths(context, simple, RGM_ALL, strengths));
    double largest = 0;
    RGM_FOR_POLLED (context, edge, simple->edges) {
        largest = simple->weight->reals[edge] > largest ? simple->weight->reals[edge] : largest;
    }
    RGM_FOR_POLLED (context, node, simple->n) {
        double k = (double)degrees[node];
        double most = (kind == RGM_ONNELA ? largest * k : strengths[node]) * (k - 1);
        clustering[node] = most > 0 ? clustering[node] / most : 0;
    }
    return RGM_OK;
}

rgm_status rgm_weighted_clustering(rgm_context *context, const rgm_graph *graph, uint32_t kind,
                                   double *clustering)
{
    RGM_REQUIRE(context, graph);
    if (kind > RGM_ONNELA) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "kind is %" PRIu32 "; it must be RGM_BARRAT or RGM_ONNELA", kind);
    }
    if (graph->directed) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "weighted clustering is of undirected graphs, and this one is directed");
    }
    RGM_OWNED(rgm_graph) simple = NULL;
    RGM_TRY(rgm_weighted_simple(context, graph, "weighted clustering", RGM_NO_NEGATIVE_WEIGHTS,
                                &simple));
    if (graph->n == 0) {
        return RGM_OK;
    }
    RGM_REQUIRE(context, clustering);
    return cluster(context, simple, kind, clustering);
}
