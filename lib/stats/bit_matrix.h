/* The simple undirected graph as a matrix of bits. For a small or dense graph it costs less than
 * adjacency, and compares 64 neighbours at a step. */
#ifndef RGM_STATS_BIT_MATRIX_H
#define RGM_STATS_BIT_MATRIX_H

#include "graph/graph.h"

typedef struct {
    uint64_t n;
    uint64_t words; /* In a row. */
    uint64_t *bits;
} rgm_bit_matrix;

rgm_status rgm_bit_matrix_build(rgm_context *context, const rgm_graph *graph, rgm_pool *pool,
                                rgm_bit_matrix *matrix);

/* The neighbours that two nodes share. For a node and itself, that is its degree. */
RGM_INLINE uint64_t rgm_shared_neighbors(const rgm_bit_matrix *matrix, uint64_t a, uint64_t b)
{
    const uint64_t *first = matrix->bits + a * matrix->words;
    const uint64_t *second = matrix->bits + b * matrix->words;
    uint64_t shared = 0;
    for (uint64_t word = 0; word < matrix->words; word++) {
        shared += (uint64_t)__builtin_popcountll(first[word] & second[word]);
    }
    return shared;
}

#endif
