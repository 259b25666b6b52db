#include "stats/bit_matrix.h"

#include "core/pace.h"

rgm_status rgm_bit_matrix_fill(rgm_context *context, rgm_bit_matrix matrix, const rgm_node *ends,
                               uint64_t edges)
{
    RGM_TRY(rgm_zero_polled(context, matrix.bits, matrix.n * matrix.words * sizeof *matrix.bits));
    RGM_FOR_POLLED (context, edge, edges) {
        uint64_t source = ends[2 * edge];
        uint64_t target = ends[2 * edge + 1];
        uint64_t bit = source != target;
        matrix.bits[source * matrix.words + target / 64] |= bit << target % 64;
        matrix.bits[target * matrix.words + source / 64] |= bit << source % 64;
    }
    return RGM_OK;
}

rgm_status rgm_bit_matrix_build(rgm_context *context, const rgm_graph *graph, rgm_pool *pool,
                                rgm_bit_matrix *matrix)
{
    *matrix = (rgm_bit_matrix){.n = graph->n, .words = rgm_divide_up(graph->n, 64)};
    matrix->bits = rgm_pool_array(context, pool, matrix->n * matrix->words, sizeof *matrix->bits);
    RGM_TRY(pool->status);
    return rgm_bit_matrix_fill(context, *matrix, graph->ends, graph->edges);
}
