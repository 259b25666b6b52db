/* How a uniform subset of fixed size falls among even blocks of positions. */
#ifndef RGM_MODEL_KERNELS_SPLIT_H
#define RGM_MODEL_KERNELS_SPLIT_H

#include "model/kernels/pairs.h"

typedef struct {
    rgm_key key; /* Its purpose serves the blocks, and the next purpose the splits. */
    uint64_t positions;
    uint64_t chosen;
    uint64_t blocks;
    uint64_t first; /* The blocks that are wanted. */
    uint64_t count;
} rgm_split;

/* Gets a block's own substream, its positions, and how many of them are chosen. */
typedef rgm_status (*rgm_split_visitor)(rgm_context *context, void *user, rgm_stream *stream,
                                        rgm_pair_span span, uint64_t chosen);

/* Visits the wanted blocks in order. */
rgm_status rgm_split_visit(rgm_context *context, const rgm_split *split, rgm_split_visitor visit,
                           void *user);

/* How many positions are chosen in the wanted blocks, in logarithmic time. */
uint64_t rgm_split_count(const rgm_context *context, const rgm_split *split);

/* The draw() and count() of a model whose graph is a uniform choice of m among some pairs. */
rgm_status rgm_draw_uniform_pairs(rgm_context *context, const rgm_blocks *blocks, rgm_pairs pairs,
                                  uint64_t m, rgm_edge_list *edges);
uint64_t rgm_count_uniform_pairs(const rgm_context *context, const rgm_blocks *blocks,
                                 uint64_t pairs, uint64_t m);

#endif
