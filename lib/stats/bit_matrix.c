#include "stats/bit_matrix.h"

#include "core/pace.h"

enum {
    /* A matrix with rows this short beats building adjacency, however few the edges. */
    SHORT_ROW_WORDS = 8
};

RGM_INLINE rgm_status fill(rgm_context *context, rgm_bit_matrix matrix, const rgm_node *ends,
                           uint64_t edges, bool both_ways)
{
    RGM_TRY(rgm_zero_polled(context, matrix.bits, matrix.n * matrix.words * sizeof *matrix.bits));
    RGM_FOR_POLLED (context, edge, edges) {
        uint64_t source = ends[2 * edge];
        uint64_t target = ends[2 * edge + 1];
        uint64_t bit = source != target;
        matrix.bits[source * matrix.words + target / 64] |= bit << target % 64;
        if (both_ways) {
            matrix.bits[target * matrix.words + source / 64] |= bit << source % 64;
        }
    }
    return RGM_OK;
}

rgm_status rgm_bit_matrix_fill(rgm_context *context, rgm_bit_matrix matrix, const rgm_node *ends,
                               uint64_t edges)
{
    return fill(context, matrix, ends, edges, true);
}

static rgm_status allocate(rgm_context *context, uint64_t n, rgm_pool *pool, rgm_bit_matrix *matrix)
{
    *matrix = (rgm_bit_matrix){.n = n, .words = rgm_divide_up(n, 64)};
    matrix->bits = rgm_pool_array(context, pool, matrix->n * matrix->words, sizeof *matrix->bits);
    return pool->status;
}

rgm_status rgm_bit_matrix_build(rgm_context *context, const rgm_graph *graph, rgm_pool *pool,
                                rgm_bit_matrix *matrix)
{
    RGM_TRY(allocate(context, graph->n, pool, matrix));
    return fill(context, *matrix, graph->ends, graph->edges, true);
}

rgm_status rgm_bit_matrix_of_arcs(rgm_context *context, const rgm_graph *graph, rgm_pool *pool,
                                  rgm_bit_matrix *matrix)
{
    RGM_TRY(allocate(context, graph->n, pool, matrix));
    return fill(context, *matrix, graph->ends, graph->edges, !graph->directed);
}

bool rgm_suits_bit_matrix(const rgm_graph *graph)
{
    uint64_t mean_degree = 2 * graph->edges / rgm_max(graph->n, 1);
    return rgm_divide_up(graph->n, 64) <= rgm_max(SHORT_ROW_WORDS, mean_degree);
}
