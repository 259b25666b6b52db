#include "stats/bit_matrix.h"

enum {
    EDGES_PER_POLL = 1 << 16
};

rgm_status rgm_bit_matrix_build(rgm_context *context, const rgm_graph *graph, rgm_pool *pool,
                                rgm_bit_matrix *matrix)
{
    uint64_t words = rgm_divide_up(graph->n, 64);
    uint64_t *bits = rgm_pool_zeroed(context, pool, graph->n * words, sizeof *bits);
    RGM_TRY(pool->status);
    for (uint64_t first = 0; first < graph->edges; first += EDGES_PER_POLL) {
        RGM_TRY(rgm_poll(context));
        uint64_t last = rgm_min(first + EDGES_PER_POLL, graph->edges);
        for (uint64_t edge = first; edge < last; edge++) {
            uint64_t source = graph->ends[2 * edge];
            uint64_t target = graph->ends[2 * edge + 1];
            uint64_t bit = source != target;
            bits[source * words + target / 64] |= bit << target % 64;
            bits[target * words + source / 64] |= bit << source % 64;
        }
    }
    *matrix = (rgm_bit_matrix){.n = graph->n, .words = words, .bits = bits};
    return RGM_OK;
}
