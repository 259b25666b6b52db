/* The simple undirected graph as a matrix of bits. For a small or dense graph it costs less than
 * adjacency, and compares 64 neighbours at a step. */
#ifndef RGM_STATS_BIT_MATRIX_H
#define RGM_STATS_BIT_MATRIX_H

#include "graph/graph.h"

typedef struct {
    uint64_t n;
    uint64_t words; /* The words in each row: at least n / 64. */
    uint64_t *bits;
} rgm_bit_matrix;

/* A graph's matrix, from `pool`, with the shortest rows. */
rgm_status rgm_bit_matrix_build(rgm_context *context, const rgm_graph *graph, rgm_pool *pool,
                                rgm_bit_matrix *matrix);

/* The same, except that a row has only the heads of its node's arcs. */
rgm_status rgm_bit_matrix_of_arcs(rgm_context *context, const rgm_graph *graph, rgm_pool *pool,
                                  rgm_bit_matrix *matrix);

/* Whether comparing two rows for each edge costs less than searching adjacency. */
bool rgm_suits_bit_matrix(const rgm_graph *graph);

/* Makes the matrix hold these edges and no others. Direction and self-loops are ignored. */
rgm_status rgm_bit_matrix_fill(rgm_context *context, rgm_bit_matrix matrix, const rgm_node *ends,
                               uint64_t edges);

RGM_INLINE const uint64_t *rgm_bit_row(const rgm_bit_matrix *matrix, uint64_t node)
{
    return matrix->bits + node * matrix->words;
}

RGM_INLINE bool rgm_bits_joined(const rgm_bit_matrix *matrix, uint64_t u, uint64_t v)
{
    return rgm_bit_row(matrix, u)[v / 64] >> v % 64 & 1;
}

/* Adds the edge between two different nodes if it is absent, and otherwise removes it. */
RGM_INLINE void rgm_bits_toggle(const rgm_bit_matrix *matrix, uint64_t u, uint64_t v)
{
    uint64_t words = matrix->words;
    matrix->bits[u * words + v / 64] ^= UINT64_C(1) << v % 64;
    matrix->bits[v * words + u / 64] ^= UINT64_C(1) << u % 64;
}

/* The neighbours that two nodes share. For a node and itself, that is its degree. `run` is a
 * constant that divides the words of a row, and by which the loop is unrolled. */
RGM_INLINE uint64_t rgm_shared_neighbors(const rgm_bit_matrix *matrix, uint64_t run, uint64_t u,
                                         uint64_t v)
{
    const uint64_t *first = rgm_bit_row(matrix, u);
    const uint64_t *second = rgm_bit_row(matrix, v);
    uint64_t shared = 0;
    for (uint64_t start = 0; start < matrix->words; start += run) {
        for (uint64_t i = 0; i < run; i++) {
            shared += (uint64_t)__builtin_popcountll(first[start + i] & second[start + i]);
        }
    }
    return shared;
}

#endif
