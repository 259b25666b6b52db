/* Each node holds a vector of distances from a few sources that lie close together, and lowers its
 * neighbours' vectors whenever its own has changed, as in Bellman and Ford's method. Almost every
 * shortest path from those sources leads away from them, so a pass in breadth-first order settles
 * almost every node in one visit. Further passes, back and forth, correct the rest. */
#include "stats/relaxation.h"

#include <string.h>

enum {
    LANES = RGM_SOURCES_PER_GROUP,
    NODES_PER_STEP = 1 << 12
};

/* One less than the largest, so that a further step does not wrap. */
static const uint32_t unreached = UINT32_MAX - 1;

/* One group of sources. The scratch is indexed by node - first. */
typedef struct {
    rgm_relaxer scratch;
    rgm_node first;
    uint64_t nodes;
    uint64_t listed; /* How many nodes the breadth-first order has so far. */
    uint32_t lanes;  /* How many lanes have a source. */
    bool backward;
    uint64_t visits; /* The nodes that this pass has relaxed. */
    rgm_distance_totals totals;
} group;

typedef void (*group_step)(group *state, uint64_t from, uint64_t to);

/* Lists the unlisted neighbours of part of the order, and marks them as changed. */
static void extend_order(group *state, uint64_t from, uint64_t to)
{
    const rgm_relaxer scratch = state->scratch;
    const rgm_adjacency rows = *scratch.rows;
    rgm_node first = state->first;
    uint64_t listed = state->listed;
    for (uint64_t i = from; i < to; i++) {
        uint64_t node = first + scratch.order[i];
        for (uint64_t arc = rows.offsets[node], end = rows.offsets[node + 1]; arc < end; arc++) {
            rgm_node neighbor = rows.neighbors[arc] - first;
            if (!scratch.changed[neighbor]) {
                scratch.changed[neighbor] = true;
                scratch.order[listed++] = neighbor;
            }
        }
    }
    state->listed = listed;
}

RGM_KERNEL(void, forget, (state, from, to), group *state, uint64_t from, uint64_t to)
{
    uint32_t *distances = state->scratch.distances;
    for (uint64_t i = LANES * from; i < LANES * to; i++) {
        distances[i] = unreached;
    }
    memset(state->scratch.changed + from, false, to - from);
}

/* Returns whether `far` changed. */
RGM_INLINE bool lower(uint32_t *restrict far, const uint32_t *restrict near)
{
    uint32_t difference = 0;
#pragma GCC unroll 1
    for (size_t lane = 0; lane < LANES; lane++) {
        uint32_t least = near[lane] + 1 < far[lane] ? near[lane] + 1 : far[lane];
        difference |= least ^ far[lane];
        far[lane] = least;
    }
    return difference != 0;
}

RGM_KERNEL(void, relax, (state, from, to), group *state, uint64_t from, uint64_t to)
{
    const rgm_relaxer scratch = state->scratch;
    const rgm_adjacency rows = *scratch.rows;
    rgm_node first = state->first;
    uint64_t last = state->listed - 1;
    bool backward = state->backward;
    uint64_t visits = 0;
    for (uint64_t i = from; i < to; i++) {
        uint64_t node = scratch.order[backward ? last - i : i];
        if (!scratch.changed[node]) {
            continue;
        }
        scratch.changed[node] = false;
        visits++;
        for (uint64_t arc = rows.offsets[first + node], end = rows.offsets[first + node + 1];
             arc < end; arc++) {
            uint64_t neighbor = rows.neighbors[arc] - first;
            scratch.changed[neighbor] |=
                lower(scratch.distances + LANES * neighbor, scratch.distances + LANES * node);
        }
    }
    state->visits += visits;
}

RGM_KERNEL(void, add_up, (state, from, to), group *state, uint64_t from, uint64_t to)
{
    uint64_t sums[LANES] = {0};
    uint32_t longest[LANES] = {0};
    for (uint64_t node = from; node < to; node++) {
        const uint32_t *distances = state->scratch.distances + LANES * node;
#pragma GCC unroll 1
        for (size_t lane = 0; lane < LANES; lane++) {
            sums[lane] += distances[lane];
            longest[lane] = distances[lane] > longest[lane] ? distances[lane] : longest[lane];
        }
    }
    for (size_t lane = 0; lane < state->lanes; lane++) {
        state->totals.sum += sums[lane];
        state->totals.longest = rgm_max(state->totals.longest, longest[lane]);
    }
}

static rgm_status run_step(rgm_context *context, group_step step, group *state, uint64_t count)
{
    for (uint64_t from = 0; from < count; from += NODES_PER_STEP) {
        RGM_TRY(rgm_poll(context));
        step(state, from, rgm_min(from + NODES_PER_STEP, count));
    }
    return RGM_OK;
}

static rgm_status order_from(rgm_context *context, group *state, rgm_node root)
{
    memset(state->scratch.changed, false, state->nodes);
    state->scratch.changed[root] = true;
    state->scratch.order[0] = root;
    state->listed = 1;
    for (uint64_t from = 0, polled = 0; state->listed < state->nodes;) {
        uint64_t to = rgm_min(state->listed, from + NODES_PER_STEP);
        extend_order(state, from, to);
        from = to;
        if (from - polled >= NODES_PER_STEP) {
            RGM_TRY(rgm_poll(context));
            polled = from;
        }
    }
    return RGM_OK;
}

/* Passes over the first `count` nodes of the order until none of them changes. */
static rgm_status settle(rgm_context *context, group *state, uint64_t count)
{
    state->listed = count;
    state->backward = false;
    do {
        state->visits = 0;
        RGM_TRY(run_step(context, relax[context->isa], state, count));
        state->backward = !state->backward;
    } while (state->visits > 0);
    return RGM_OK;
}

/* Takes as sources the nodes nearest the root that are not yet `done`, of the `count` from
 * `source`. Returns the length of the start of the order that holds them. */
static uint64_t take_sources(group *state, rgm_node source, size_t count, size_t most, bool *done)
{
    uint64_t i = 0;
    for (state->lanes = 0; state->lanes < most; i++) {
        rgm_node node = state->scratch.order[i];
        rgm_node index = state->first + node - source;
        if (index < count && !done[index]) {
            done[index] = true;
            state->scratch.distances[LANES * (uint64_t)node + state->lanes++] = 0;
            state->scratch.changed[node] = true;
        }
    }
    return i;
}

rgm_status rgm_relaxer_open(rgm_context *context, const rgm_search_layout *layout, rgm_pool *pool,
                            rgm_relaxer *relaxer)
{
    uint64_t nodes = layout->largest_thin;
    relaxer->rows = &layout->rows;
    relaxer->distances = rgm_pool_array(context, pool, nodes, LANES * sizeof *relaxer->distances);
    relaxer->changed = rgm_pool_array(context, pool, nodes, sizeof *relaxer->changed);
    relaxer->order = rgm_pool_array(context, pool, nodes, sizeof *relaxer->order);
    return pool->status;
}

rgm_status rgm_relax_distances(rgm_context *context, const rgm_relaxer *relaxer, rgm_node first,
                               rgm_node end, rgm_node source, size_t count,
                               rgm_distance_totals *totals)
{
    group state = {.scratch = *relaxer, .first = first, .nodes = end - first, .totals = *totals};
    bool done[RGM_SOURCES_PER_BATCH] = {false};
    for (size_t root = 0, left = count; left > 0; left -= state.lanes) {
        while (done[root]) {
            root++;
        }
        RGM_TRY(order_from(context, &state, (rgm_node)(source + root - first)));
        RGM_TRY(run_step(context, forget[context->isa], &state, state.nodes));
        /* The distances near the sources are settled first. Otherwise each late correction there
         * would need a pass over the whole graph. */
        uint64_t near = take_sources(&state, source, count, rgm_min(left, LANES), done);
        RGM_TRY(settle(context, &state, rgm_min(2 * near, state.nodes)));
        RGM_TRY(settle(context, &state, state.nodes));
        RGM_TRY(run_step(context, add_up[context->isa], &state, state.nodes));
    }
    *totals = state.totals;
    return RGM_OK;
}
