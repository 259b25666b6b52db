/* A move draws nodes until one is free. Where that could take long, it counts the free nodes and
 * picks among them, which has the same law. */
#include "model/kernels/ring_moves.h"

#include "model/kernels/ring.h"
#include "random/subset.h"

#include <string.h>

enum {
    /* From k = n/32 on, the rows of bits take at most 8 bytes an edge. */
    DENSE_SHARE = 32,
    TRIES_BEFORE_COUNTING = 16,
    PREFETCH_AHEAD = 24
};

static void flip_bit(uint64_t *row, uint64_t bit)
{
    row[bit / 64] ^= UINT64_C(1) << bit % 64;
}

rgm_status rgm_ring_moves_open(rgm_context *context, rgm_pool *pool, const rgm_model *model,
                               uint64_t k, uint64_t moves, rgm_ring_moves *state)
{
    uint64_t n = model->n;
    *state = (rgm_ring_moves){.n = n, .reach = k / 2, .directed = model->flags & RGM_DIRECTED};
    if (k * DENSE_SHARE < n) {
        state->moved = rgm_pair_set_new(context, pool, moves);
        return pool->status;
    }
    state->row_words = rgm_divide_up(n, 64);
    state->taken = rgm_pool_zeroed(context, pool, n * state->row_words, sizeof *state->taken);
    RGM_TRY(pool->status);
    for (uint64_t steps = 0; steps < 64 * state->row_words; steps++) {
        if (steps <= state->reach || steps >= n - (state->directed ? 0 : state->reach)) {
            flip_bit(state->taken, steps);
        }
    }
    for (uint64_t u = 1; u < n; u++) {
        memcpy(state->taken + u * state->row_words, state->taken,
               state->row_words * sizeof *state->taken);
    }
    return RGM_OK;
}

/* The steps from the row's node to a uniform free node, or 0 if there is none. */
RGM_INLINE uint64_t pick_clear_bit(const rgm_ring_moves *state, const uint64_t *row,
                                   rgm_stream *stream)
{
    for (int attempt = 0; attempt < TRIES_BEFORE_COUNTING; attempt++) {
        uint64_t steps = rgm_random_below(stream, state->n);
        if (!(row[steps / 64] >> steps % 64 & 1)) {
            return steps;
        }
    }
    uint64_t clear = 0;
    for (uint64_t i = 0; i < state->row_words; i++) {
        clear += (uint64_t)__builtin_popcountll(~row[i]);
    }
    if (clear == 0) {
        return 0;
    }
    uint64_t rank = rgm_random_below(stream, clear);
    uint64_t i = 0;
    for (; rank >= (uint64_t)__builtin_popcountll(~row[i]); i++) {
        rank -= (uint64_t)__builtin_popcountll(~row[i]);
    }
    uint64_t word = ~row[i];
    for (; rank > 0; rank--) {
        word &= word - 1;
    }
    return 64 * i + (uint64_t)__builtin_ctzll(word);
}

RGM_INLINE void flip_edge(const rgm_ring_moves *state, uint64_t u, uint64_t v)
{
    flip_bit(state->taken + u * state->row_words, rgm_ring_steps(state->n, u, v));
    if (!state->directed) {
        flip_bit(state->taken + v * state->row_words, rgm_ring_steps(state->n, v, u));
    }
}

RGM_KERNEL(void, move_dense, (state, stream, edges, count), const rgm_ring_moves *state,
           rgm_stream *stream, const uint64_t *edges, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        rgm_node *ends = state->ends + 2 * edges[i];
        uint64_t u = ends[0];
        uint64_t steps = pick_clear_bit(state, state->taken + u * state->row_words, stream);
        if (steps != 0) {
            flip_edge(state, u, ends[1]);
            ends[1] = (rgm_node)(u + steps - (u + steps >= state->n ? state->n : 0));
            flip_edge(state, u, ends[1]);
        }
    }
}

/* Whether the ring has the edge from u to v, and still has it when edge `moving` moves. */
RGM_INLINE bool is_on_ring(const rgm_ring_moves *state, uint64_t moving, rgm_node u, rgm_node v)
{
    uint64_t steps = rgm_ring_steps(state->n, u, v);
    if (steps > state->reach) {
        return false;
    }
    uint64_t edge = (steps - 1) * state->n + u;
    return edge >= moving || state->ends[2 * edge + 1] == v;
}

/* The slot in which to record the move of edge `moving` to `v`, or NULL if v is not free. */
RGM_INLINE uint64_t *slot_if_free(const rgm_ring_moves *state, uint64_t moving, rgm_node v)
{
    rgm_node u = state->ends[2 * moving];
    if (u == v || is_on_ring(state, moving, u, v) ||
        (!state->directed && is_on_ring(state, moving, v, u))) {
        return NULL;
    }
    uint64_t *slot = rgm_pair_set_find(&state->moved, rgm_pair_key(u, v, state->directed));
    return *slot == 0 ? slot : NULL;
}

static bool has_free_node(const rgm_ring_moves *state, uint64_t moving)
{
    for (uint64_t v = 0; v < state->n; v++) {
        if (slot_if_free(state, moving, (rgm_node)v)) {
            return true;
        }
    }
    return false;
}

RGM_INLINE void move_one_sparse(const rgm_ring_moves *state, rgm_stream *stream, uint64_t moving,
                                rgm_node v)
{
    uint64_t *slot;
    for (uint64_t tries = 1; !(slot = slot_if_free(state, moving, v)); tries++) {
        if (tries == TRIES_BEFORE_COUNTING && !has_free_node(state, moving)) {
            return;
        }
        v = (rgm_node)rgm_random_below(stream, state->n);
    }
    *slot = rgm_pair_key(state->ends[2 * moving], v, state->directed);
    state->ends[2 * moving + 1] = v;
}

/* The first candidate is nearly always free, so its slot is fetched ahead. */
static void move_sparse(rgm_ring_moves state, rgm_stream *stream, const uint64_t *edges,
                        size_t count)
{
    uint64_t candidates[RGM_SUBSET_PIECE];
    rgm_stream_fill(stream, candidates, count);
    size_t lag = rgm_min(count, PREFETCH_AHEAD);
    for (size_t i = 0; i < count + lag; i++) {
        if (i < count) {
            candidates[i] = rgm_word_below(candidates[i], state.n, stream);
            uint64_t key =
                rgm_pair_key(state.ends[2 * edges[i]], (rgm_node)candidates[i], state.directed);
            __builtin_prefetch(rgm_pair_set_home(&state.moved, key), 1);
        }
        if (i >= lag) {
            move_one_sparse(&state, stream, edges[i - lag], (rgm_node)candidates[i - lag]);
        }
    }
}

void rgm_ring_move(rgm_ring_moves *state, rgm_stream *stream, const uint64_t *edges, size_t count)
{
    if (state->taken) {
        move_dense[stream->isa](state, stream, edges, count);
    } else {
        move_sparse(*state, stream, edges, count);
    }
}
