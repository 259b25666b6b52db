/* Numbered sets of pairs of nodes, and uniform choices among them. */
#ifndef RGM_MODEL_KERNELS_PAIRS_H
#define RGM_MODEL_KERNELS_PAIRS_H

#include "model/model.h"

/* Pairs (u, v), numbered from 0 in increasing order. */
typedef struct {
    uint64_t count;
    rgm_node first_row;
    rgm_node first_column;
    uint64_t columns;    /* Of the longest row. */
    bool triangle;       /* Each row is one shorter than the last, and ends at the same column. */
    bool skips_diagonal; /* In a rectangle: v steps over u. */
} rgm_pairs;

/* The possible edges, under RGM_DIRECTED and RGM_LOOPS, among the n nodes from `first` on. */
rgm_pairs rgm_pairs_within(rgm_node first, uint64_t n, uint32_t flags);

/* Every pair with u in one run of nodes and v in another. */
rgm_pairs rgm_pairs_between(rgm_node first_row, uint64_t rows, rgm_node first_column,
                            uint64_t columns);

/* Writes the pairs that have these numbers to `ends`. */
void rgm_pairs_at(const rgm_context *context, const rgm_pairs *pairs, const uint64_t *positions,
                  size_t count, rgm_node *ends);

/* The same, and faster, for one or more increasing positions. */
void rgm_increasing_pairs_at(const rgm_context *context, const rgm_pairs *pairs,
                             const uint64_t *positions, size_t count, rgm_node *ends);

/* Pairs cut into even blocks that each expect at most RGM_BLOCK_EDGES edges. There is at least
 * one. */
uint64_t rgm_block_count(double expected_edges);

typedef struct {
    uint64_t first;
    uint64_t size;
} rgm_pair_span;

rgm_pair_span rgm_block_span(uint64_t pairs, uint64_t block, uint64_t blocks);

/* Appends `count` of the span's pairs, each subset equally likely, in increasing order. */
rgm_status rgm_choose_pairs(rgm_context *context, rgm_stream *stream, const rgm_pairs *pairs,
                            rgm_pair_span span, uint64_t count, rgm_edge_list *edges);

#endif
