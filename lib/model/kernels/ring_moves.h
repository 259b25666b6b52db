/* Moves the far ends of a ring's edges to uniform free nodes, keeping the graph simple. */
#ifndef RGM_MODEL_KERNELS_RING_MOVES_H
#define RGM_MODEL_KERNELS_RING_MOVES_H

#include "graph/pair_set.h"
#include "model/model.h"

typedef struct {
    uint64_t n;
    uint64_t reach; /* k/2. */
    bool directed;
    rgm_node *ends; /* In the order of ring.h, written at least up to the edge that is moving. */

    /* A sparse graph keeps the moved edges; the rest are found by their place in `ends`. */
    rgm_pair_set moved;

    /* A dense one keeps a row of bits for each node u: bit d is set if u may not move to u+d. */
    uint64_t *taken;
    uint64_t row_words;
} rgm_ring_moves;

/* Starts from the whole ring, with room in `pool` for `moves` moves. */
rgm_status rgm_ring_moves_open(rgm_context *context, rgm_pool *pool, const rgm_model *model,
                               uint64_t k, uint64_t moves, rgm_ring_moves *state);

/* Moves each of these edges in turn; their numbers increase, from call to call too. The source u
 * stays, and the target becomes a uniform node that is neither u nor adjacent to u, if there is
 * one. There are at most RGM_SUBSET_PIECE. */
void rgm_ring_move(rgm_ring_moves *state, rgm_stream *stream, const uint64_t *edges, size_t count);

#endif
