#include "rewire/constraints/guard.h"

#include "core/pace.h"

#include <stdlib.h>

enum {
    PROPOSALS_AT_ONCE = 256,
    CACHED_BUCKETS =
        1 << 12, /* Up to this size of table, looking ahead costs more than it saves. */
};

rgm_status rgm_guard_new(rgm_context *context, rgm_walker *walker)
{
    const rgm_chain *chain = walker->chain;
    rgm_pool *pool = &walker->memory;
    rgm_guard *guard = walker->guard = rgm_pool_zeroed(context, pool, 1, sizeof *guard);
    RGM_TRY(pool->status);
    if (chain->flags & RGM_KEEP_MUTUAL) {
        guard->extra_mutual = rgm_pool_array(context, pool, chain->n, sizeof(int32_t));
        guard->unsorted = rgm_pool_array(context, pool, chain->degrees.edges, RGM_EDGE_BYTES);
        guard->first_arc = rgm_pool_array(context, pool, chain->n + 2, sizeof(uint32_t));
    }
    if (chain->flags & RGM_KEEP_TRIADS) {
        RGM_TRY(rgm_triangles_new(context, pool, &walker->set, &chain->degrees, &guard->neighbors,
                                  &guard->triangles));
    }
    if (chain->flags & RGM_KEEP_CONNECTED ||
        (chain->flags & RGM_KEEP_TRIADS && !guard->triangles.matrix.bits)) {
        rgm_neighbors_new(context, pool, &chain->degrees, &guard->neighbors);
    }
    RGM_TRY(pool->status);
    return chain->contracts ? rgm_contraction_new(context, pool, chain, &guard->contraction)
                            : RGM_OK;
}

void rgm_guard_clear(rgm_guard *guard)
{
    if (guard) {
        free(guard->path);
    }
}

rgm_status rgm_guard_fill_rows(rgm_context *context, rgm_walker *walker)
{
    rgm_neighbors *neighbors = &walker->guard->neighbors;
    rgm_unfold_pairs(walker->chain, walker->ends);
    return neighbors->rows ? rgm_neighbors_fill(context, neighbors, walker->ends) : RGM_OK;
}

rgm_status rgm_guard_restart(rgm_context *context, rgm_walker *walker)
{
    const rgm_chain *chain = walker->chain;
    rgm_guard *guard = walker->guard;
    rgm_triangles_forget(&guard->triangles);
    guard->nodes_off = 0;
    guard->proposals_left = 0;
    if (guard->extra_mutual) {
        RGM_TRY(rgm_zero_polled(context, guard->extra_mutual, chain->n * sizeof(int32_t)));
    }
    RGM_TRY(rgm_guard_fill_rows(context, walker));
    return rgm_triangles_fill(context, &guard->triangles, &chain->degrees, walker->ends);
}

static bool try_reversal(rgm_walker *walker, rgm_swap move)
{
    rgm_guard *guard = walker->guard;
    uint32_t third = rgm_find_cycle(walker, move.first, move.second);
    if (third == 0) {
        return false;
    }
    if (walker->chain->flags & RGM_KEEP_TRIADS) {
        const rgm_link_change cycle[] = {{move.a, move.b, RGM_LINK_OUT, RGM_LINK_IN},
                                         {move.b, move.d, RGM_LINK_OUT, RGM_LINK_IN},
                                         {move.d, move.a, RGM_LINK_OUT, RGM_LINK_IN}};
        rgm_triangles_count(&guard->triangles, cycle, RGM_COUNT_OF(cycle));
        if (!rgm_triangles_forget(&guard->triangles)) {
            return false;
        }
        rgm_triangles_follow(&guard->triangles, cycle, RGM_COUNT_OF(cycle));
    }
    if (guard->neighbors.rows) {
        rgm_neighbors_exchange(&guard->neighbors, move.first, move.second);
        rgm_neighbors_exchange(&guard->neighbors, move.second, third);
    }
    rgm_reverse_cycle(walker, move.first, move.second, third);
    return true;
}

typedef struct {
    rgm_link_change links[4];
} swap_cycle;

/* An ordinary swap under RGM_KEEP_TRIADS moves whole links, to pairs of nodes that have none. */
RGM_INLINE swap_cycle cycle_of(const rgm_walker *walker, rgm_swap move)
{
    bool is_arc = move.first / 2 < walker->chain->arcs;
    unsigned out = is_arc ? RGM_LINK_OUT : RGM_LINK_MUTUAL;
    unsigned in = is_arc ? RGM_LINK_IN : RGM_LINK_MUTUAL;
    return (swap_cycle){{{move.a, move.b, out, 0},
                         {move.b, move.c, 0, in},
                         {move.c, move.d, out, 0},
                         {move.d, move.a, 0, in}}};
}

static bool keeps_each_class(rgm_walker *walker, rgm_swap move)
{
    rgm_triangles *triangles = &walker->guard->triangles;
    swap_cycle cycle = cycle_of(walker, move);
    rgm_triangles_count(triangles, cycle.links, RGM_COUNT_OF(cycle.links));
    return rgm_triangles_forget(triangles);
}

/* Most swaps touch no triangle, and most others change their number, so few need their classes. */
RGM_INLINE bool keeps_triangles(rgm_walker *walker, const rgm_bit_matrix *by_bits, rgm_swap move)
{
    if (!rgm_triangles_may_change(by_bits, move.a, move.b, move.c, move.d)) {
        return true;
    }
    int64_t broken =
        rgm_triangles_on(by_bits, move.a, move.b) + rgm_triangles_on(by_bits, move.c, move.d);
    /* Each diagonal of the four nodes would close two triangles with links that are gone. */
    int64_t diagonals =
        rgm_bits_joined(by_bits, move.a, move.c) + rgm_bits_joined(by_bits, move.b, move.d);
    int64_t made = rgm_triangles_on(by_bits, move.a, move.d) +
                   rgm_triangles_on(by_bits, move.c, move.b) - 2 * diagonals;
    return made == broken && (made == 0 || !walker->set.directed || keeps_each_class(walker, move));
}

/* The rows hold both arcs of a mutual pair, the second where rgm_unfold_pairs() puts it. */
RGM_INLINE void exchange_in_rows(const rgm_walker *walker, rgm_swap move)
{
    const rgm_chain *chain = walker->chain;
    const rgm_neighbors *neighbors = &walker->guard->neighbors;
    rgm_neighbors_exchange(neighbors, move.first, move.second);
    if (rgm_swaps_mutual_pairs(chain, move)) {
        uint64_t onward = 2 * (uint64_t)chain->pairs;
        rgm_neighbors_exchange(neighbors, (move.first + onward) ^ 1, (move.second + onward) ^ 1);
    }
}

/* Makes the swap in the rows, unless it splits the graph, or in a window cuts off an islet. */
RGM_INLINE bool keeps_together(rgm_walker *walker, rgm_swap move)
{
    rgm_neighbors *neighbors = &walker->guard->neighbors;
    bool splits;
    if (walker->checking == RGM_CHECK_ISLETS) {
        rgm_islet_bounds bounds = walker->chain->windows.islets;
        exchange_in_rows(walker, move);
        splits = rgm_neighbors_on_islet(neighbors, move.a, move.d, bounds) ||
                 rgm_neighbors_on_islet(neighbors, move.c, move.b, bounds);
    } else {
        rgm_neighbors_part(neighbors, move.a, move.b);
        rgm_neighbors_part(neighbors, move.c, move.d);
        exchange_in_rows(walker, move);
        splits = !rgm_neighbors_reach(neighbors, move.a, move.c);
    }
    if (splits) {
        exchange_in_rows(walker, move);
    }
    return !splits;
}

/* `by_bits` is NULL unless triangles are found that way, and `by_rows` says if there are rows. */
RGM_INLINE bool try_move(rgm_walker *walker, rgm_swap move, const rgm_bit_matrix *by_bits,
                         bool by_rows)
{
    uint32_t flags = walker->chain->flags;
    if (move.b == move.c) {
        return try_reversal(walker, move);
    }
    if (by_bits) {
        bool blocked = rgm_bits_joined(by_bits, move.a, move.d);
        blocked |= rgm_bits_joined(by_bits, move.c, move.b);
        if ((blocked | (move.a == move.d)) || !keeps_triangles(walker, by_bits, move)) {
            return false;
        }
    } else if (rgm_is_blocked(&walker->set, move, flags & RGM_KEEP_MUTUAL) ||
               (flags & RGM_KEEP_TRIADS && !keeps_each_class(walker, move))) {
        return false;
    }
    if (by_rows && !(flags & RGM_KEEP_CONNECTED)) {
        exchange_in_rows(walker, move);
    } else if (by_rows && !keeps_together(walker, move)) {
        return false;
    }
    if (!by_bits && walker->guard->triangles.hubs.count > 0) {
        swap_cycle cycle = cycle_of(walker, move);
        rgm_triangles_follow(&walker->guard->triangles, cycle.links, RGM_COUNT_OF(cycle.links));
    } else if (by_bits) {
        rgm_bits_toggle(by_bits, move.a, move.b);
        rgm_bits_toggle(by_bits, move.c, move.d);
        rgm_bits_toggle(by_bits, move.a, move.d);
        rgm_bits_toggle(by_bits, move.c, move.b);
    }
    rgm_make_swap(walker, move, rgm_swaps_mutual_pairs(walker->chain, move));
    return true;
}

/* Starts the cache misses of later trials: first for their links, then for what those lead to. */
RGM_INLINE void look_ahead(const rgm_walker *walker, size_t now)
{
    const rgm_neighbors *neighbors = &walker->guard->neighbors;
    const rgm_edge_set *set = &walker->set;
    const uint32_t far[] = {walker->first[now + RGM_TRIALS_AHEAD],
                            walker->second[now + RGM_TRIALS_AHEAD]};
    const uint32_t near[] = {walker->first[now + RGM_TRIALS_AHEAD / 2],
                             walker->second[now + RGM_TRIALS_AHEAD / 2]};
    for (size_t i = 0; i < 2; i++) {
        __builtin_prefetch(&walker->ends[far[i]], 1);
        __builtin_prefetch(&neighbors->entries[far[i]], 1);
        for (uint32_t side = 0; side < 2; side++) {
            __builtin_prefetch(&neighbors->rows[walker->ends[near[i] ^ side]], 1);
            __builtin_prefetch(&neighbors->nodes[neighbors->entries[near[i] ^ side]], 1);
        }
        rgm_node source = walker->ends[near[i] ^ 1];
        uint32_t lost = rgm_probe_of(set, source, walker->ends[near[i]], set->directed).bucket;
        uint32_t won = rgm_probe_of(set, source, walker->ends[near[!i]], set->directed).bucket;
        __builtin_prefetch(&set->table[lost], 1);
        __builtin_prefetch(&set->table[won], 1);
    }
}

RGM_INLINE rgm_status try_moves(rgm_context *context, rgm_walker *walker, uint64_t count,
                                const rgm_bit_matrix *by_bits, bool by_rows)
{
    rgm_guard *guard = walker->guard;
    bool is_large = by_rows && walker->set.buckets > CACHED_BUCKETS;
    for (uint64_t i = 0; i < count; i++) {
        if (guard->proposals_left == 0) {
            rgm_propose_trials(walker, PROPOSALS_AT_ONCE);
            guard->proposals_left = PROPOSALS_AT_ONCE;
        }
        size_t now = PROPOSALS_AT_ONCE - guard->proposals_left--;
        if (is_large) {
            look_ahead(walker, now);
        }
        rgm_swap move = rgm_swap_at(walker, walker->first[now], walker->second[now]);
        walker->accepted += try_move(walker, move, by_bits, by_rows);
        if (by_rows) {
            RGM_TRY(rgm_guard_between_moves(context, guard));
        }
    }
    guard->neighbors.work += by_bits ? count * by_bits->words : 0;
    return rgm_guard_between_moves(context, guard);
}

RGM_KERNEL(rgm_status, make_trials, (context, walker, count), rgm_context *context,
           rgm_walker *walker, uint64_t count)
{
    const rgm_guard *guard = walker->guard;
    /* A local copy, so that the compiler need not reload it after each store to the bits. */
    const rgm_bit_matrix by_bits = guard->triangles.matrix;
    if (!by_bits.bits) {
        return try_moves(context, walker, count, NULL, true);
    }
    return guard->neighbors.rows ? try_moves(context, walker, count, &by_bits, true)
                                 : try_moves(context, walker, count, &by_bits, false);
}

rgm_status rgm_guarded_trials(rgm_context *context, rgm_walker *walker, uint64_t count)
{
    walker->guard->neighbors.context = context;
    return make_trials[walker->stream.isa](context, walker, count);
}
