#include "fit/rings/ring_shape.h"

#include "core/pace.h"
#include "fit/weights/observed_degrees.h"
#include "graph/adjacency.h"
#include "model/kernels/ring.h"

#include <math.h>
#include <rgm/stats.h>
#include <string.h>

rgm_status rgm_count_ring_edges(rgm_context *context, const rgm_graph *graph, uint64_t reach,
                                uint64_t *counts)
{
    const rgm_adjacency *adjacency;
    RGM_TRY(rgm_graph_simple(context, graph, RGM_OUT, &adjacency));
    memset(counts, 0, (reach + 1) * sizeof *counts);
    uint64_t work = 0;
    for (uint64_t node = 0; node < graph->n; node++) {
        const rgm_node *row = rgm_row(adjacency, node);
        for (uint64_t i = 0, degree = rgm_degree(adjacency, node); i < degree; i++) {
            uint64_t steps = rgm_ring_steps(graph->n, node, row[i]);
            if (steps <= reach) {
                counts[steps]++;
            }
        }
        RGM_TRY(rgm_spend(context, &work, 1 + rgm_degree(adjacency, node)));
    }
    return RGM_OK;
}

static double triples(double n)
{
    return n * (n - 1) * (n - 2) / 6;
}

/* `squares` is the sum of the squared degrees. */
static rgm_ring_shape shape_of_counts(double n, double edges, double squares, double triangles)
{
    double density = 2 * edges / (n * (n - 1));
    double paths = squares / 2 - edges;
    double mean = 2 * edges / n;
    return (rgm_ring_shape){
        .density = density,
        .degree_variance = squares / n - mean * mean,
        .signed_triangles =
            triangles - density * (paths - density * (edges * (n - 2) - density * triples(n))),
    };
}

rgm_status rgm_measure_shape(rgm_context *context, const rgm_graph *graph, rgm_ring_shape *shape)
{
    rgm_degree_sums degrees;
    uint64_t triangles;
    RGM_TRY(rgm_sum_simple_degrees(context, graph, RGM_ALL, &degrees));
    RGM_TRY(rgm_count_triangles(context, graph, &triangles));
    *shape = shape_of_counts((double)graph->n, (double)degrees.ends / 2, (double)degrees.squares,
                             (double)triangles);
    return RGM_OK;
}

rgm_ring_shape rgm_shape_of_ring(uint64_t n, uint64_t k)
{
    double nodes = (double)n;
    double reach = (double)k / 2;
    /* In a dense ring, three steps forward can also go all the way round. */
    double slack = fmax(-1, 3 * reach - nodes);
    double triangles = nodes * (reach * (reach - 1) / 2 + (slack + 1) * (slack + 2) / 6);
    return shape_of_counts(nodes, nodes * reach, nodes * 4 * reach * reach, triangles);
}

double rgm_signed_triangle_variance(uint64_t n, double density)
{
    return triples((double)n) * pow(density * (1 - density), 3);
}
