/* Each node has a bit for each source that has reached it, so one OR takes all the searches along
 * an edge (Then et al. 2014). While the frontier is thin, its nodes push their bits to their
 * neighbours; once it is thick, each node that still lacks a bit pulls from its own (Beamer,
 * Asanovic and Patterson 2012). Between levels `next` equals `seen`. */
#include "stats/breadth_first.h"

#include "core/pace.h"
#include "graph/gather.h"

#include <string.h>

enum {
    WIDE = RGM_SOURCES_PER_BATCH / RGM_SOURCES_PER_WORD,
    PAIRS = WIDE / 2,
    NODES_PER_STEP = 1 << 10,
    FIELD_BITS = 16,
    /* Pushing along an edge costs about this many pulls. */
    PUSH_COST = 3
};

/* One search. The searcher's arrays are indexed by node - first. */
typedef struct {
    rgm_searcher scratch;
    rgm_node first;
    size_t words;
    uint32_t sources;
    rgm_reach *reaches;
    uint64_t level;
    uint64_t frontier_count;
    uint64_t candidate_count;
    uint64_t frontier_arcs;
    uint64_t open_arcs; /* The arcs that leave nodes which some source has yet to reach. */
    uint64_t arrivals;  /* The pairs of a source and a node first reached at this level. */
} search;

/* Defines a kernel that runs name_words() on part of a list, with the width as a constant. */
#define SEARCH_STEP(name)                                                                          \
    RGM_KERNEL(void, name, (state, from, to), search *state, uint64_t from, uint64_t to)           \
    {                                                                                              \
        if (state->words == 1) {                                                                   \
            name##_words(1, state, from, to);                                                      \
        } else {                                                                                   \
            name##_words(WIDE, state, from, to);                                                   \
        }                                                                                          \
    }

/* An explicit vector of two words, which every instruction set has. The vectoriser would split a
 * loop over so few words into odd pieces, and a vector wider than the instruction set's would be
 * kept in memory. */
typedef uint64_t word_pair __attribute__((vector_size(2 * sizeof(uint64_t)), may_alias));

/* A node's bits, in whichever field has the search's width. */
typedef struct {
    word_pair wide[PAIRS];
    uint64_t narrow;
} node_bits;

RGM_INLINE void gather_bits(size_t words, node_bits *into, const uint64_t *array, uint64_t node)
{
    if (words == 1) {
        into->narrow |= array[node];
    } else {
        for (size_t pair = 0; pair < PAIRS; pair++) {
            into->wide[pair] |= ((const word_pair *)array)[PAIRS * node + pair];
        }
    }
}

RGM_INLINE void spread_bits(size_t words, const node_bits *bits, uint64_t *array, uint64_t node)
{
    if (words == 1) {
        array[node] |= bits->narrow;
    } else {
        for (size_t pair = 0; pair < PAIRS; pair++) {
            ((word_pair *)array)[PAIRS * node + pair] |= bits->wide[pair];
        }
    }
}

RGM_INLINE void push_words(size_t words, search *state, uint64_t from, uint64_t to)
{
    const rgm_searcher scratch = state->scratch;
    const rgm_adjacency rows = *scratch.rows;
    rgm_node first = state->first;
    uint64_t candidates = state->candidate_count;
    for (uint64_t i = from; i < to; i++) {
        uint64_t node = scratch.frontier[i];
        node_bits bits = {0};
        gather_bits(words, &bits, scratch.seen, node);
        for (uint64_t arc = rows.offsets[first + node], end = rows.offsets[first + node + 1];
             arc < end; arc++) {
            rgm_node neighbor = rows.neighbors[arc] - first;
            spread_bits(words, &bits, scratch.next, neighbor);
            scratch.candidates[candidates] = neighbor;
            candidates += !scratch.queued[neighbor];
            scratch.queued[neighbor] = true;
        }
    }
    state->candidate_count = candidates;
}

RGM_INLINE void pull_words(size_t words, search *state, uint64_t from, uint64_t to)
{
    const rgm_searcher scratch = state->scratch;
    const rgm_adjacency rows = *scratch.in_rows;
    rgm_node first = state->first;
    uint64_t start = state->candidate_count;
    uint64_t candidates = start;
    for (uint64_t node = from; node < to; node++) {
        scratch.candidates[candidates] = (rgm_node)node;
        candidates += scratch.reached[node] < state->sources;
    }
    for (uint64_t i = start; i < candidates; i++) {
        uint64_t node = scratch.candidates[i];
        node_bits bits = {0};
        for (uint64_t arc = rows.offsets[first + node], end = rows.offsets[first + node + 1];
             arc < end; arc++) {
            gather_bits(words, &bits, scratch.seen, rows.neighbors[arc] - first);
        }
        spread_bits(words, &bits, scratch.next, node);
    }
    state->candidate_count = candidates;
}

/* Adds to each source's `reaches` the candidates from `from` up to `to` that it has just reached.
 * The counts are 16-bit fields, four to a word, which NODES_PER_STEP candidates cannot overflow. */
RGM_INLINE void credit_sources(const search *state, uint64_t from, uint64_t to)
{
    const rgm_searcher *scratch = &state->scratch;
    uint64_t counts[FIELD_BITS] = {0};
    for (uint64_t i = from; i < to; i++) {
        rgm_node node = scratch->candidates[i];
        uint64_t fresh = scratch->next[node] & ~scratch->seen[node];
#pragma GCC unroll 1
        for (uint64_t bit = 0; bit < FIELD_BITS; bit++) {
            counts[bit] += fresh >> bit & UINT64_MAX / UINT16_MAX;
        }
    }
    for (size_t first = 0; first < RGM_SOURCES_PER_WORD; first += FIELD_BITS) {
        for (size_t bit = 0; bit < FIELD_BITS; bit++) {
            uint64_t nodes = (uint16_t)(counts[bit] >> first);
            state->reaches[first + bit].nodes += nodes;
            state->reaches[first + bit].sum += state->level * nodes;
        }
    }
}

/* Makes the candidates that gained a bit the new frontier. */
RGM_INLINE void settle_words(size_t words, search *state, uint64_t from, uint64_t to)
{
    if (words == 1 && state->reaches && state->level > 0) {
        credit_sources(state, from, to);
    }
    search now = *state;
    const rgm_adjacency rows = *now.scratch.rows;
    for (uint64_t i = from; i < to; i++) {
        rgm_node node = now.scratch.candidates[i];
        const uint64_t *bits = now.scratch.next + words * node;
        uint32_t reached = 0;
        for (size_t word = 0; word < words; word++) {
            reached += (uint32_t)__builtin_popcountll(bits[word]);
        }
        memcpy(now.scratch.seen + words * node, bits, words * sizeof *bits);
        uint32_t gained = reached - now.scratch.reached[node];
        now.scratch.reached[node] = (uint16_t)reached;
        now.scratch.queued[node] = false;
        now.scratch.frontier[now.frontier_count] = node;
        now.frontier_count += gained > 0;
        now.arrivals += gained;
        uint64_t arcs = rgm_degree(&rows, now.first + node) & -(uint64_t)(gained > 0);
        now.frontier_arcs += arcs;
        now.open_arcs -= arcs & -(uint64_t)(reached == now.sources);
    }
    state->frontier_count = now.frontier_count;
    state->arrivals = now.arrivals;
    state->frontier_arcs = now.frontier_arcs;
    state->open_arcs = now.open_arcs;
}

SEARCH_STEP(push)
SEARCH_STEP(pull)
SEARCH_STEP(settle)

static rgm_status run_step(rgm_context *context, void (*step)(search *, uint64_t, uint64_t),
                           search *state, uint64_t count)
{
    for (uint64_t from = 0; from < count; from += NODES_PER_STEP) {
        if (from > 0) {
            RGM_TRY(rgm_poll(context));
        }
        step(state, from, rgm_min(from + NODES_PER_STEP, count));
    }
    return RGM_OK;
}

static size_t words_for(uint64_t sources)
{
    return sources <= RGM_SOURCES_PER_WORD ? 1 : WIDE;
}

rgm_status rgm_searcher_open(rgm_context *context, const rgm_search_layout *layout,
                             uint64_t most_sources, rgm_pool *pool, rgm_searcher *searcher)
{
    uint64_t nodes = layout->largest;
    size_t bytes = words_for(most_sources) * sizeof(uint64_t);
    *searcher = (rgm_searcher){.rows = &layout->rows, .in_rows = &layout->in_rows};
    searcher->seen = rgm_pool_array(context, pool, nodes, bytes);
    searcher->next = rgm_pool_array(context, pool, nodes, bytes);
    searcher->reached = rgm_pool_array(context, pool, nodes, sizeof *searcher->reached);
    searcher->queued = rgm_pool_zeroed(context, pool, nodes, sizeof *searcher->queued);
    searcher->frontier = rgm_pool_array(context, pool, nodes + 1, sizeof(rgm_node));
    searcher->candidates = rgm_pool_array(context, pool, nodes + 1, sizeof(rgm_node));
    return pool->status;
}

static rgm_status seed(rgm_context *context, search *state, uint64_t nodes, const rgm_node *sources)
{
    const rgm_searcher *scratch = &state->scratch;
    RGM_TRY(rgm_zero_polled(context, scratch->seen, nodes * state->words * sizeof *scratch->seen));
    RGM_TRY(rgm_zero_polled(context, scratch->next, nodes * state->words * sizeof *scratch->next));
    RGM_TRY(rgm_zero_polled(context, scratch->reached, nodes * sizeof *scratch->reached));
    for (size_t i = 0; i < state->sources; i++) {
        rgm_node node = sources[i] - state->first;
        scratch->next[state->words * node + i / 64] |= UINT64_C(1) << i % 64;
        scratch->candidates[state->candidate_count] = node;
        state->candidate_count += !scratch->queued[node];
        scratch->queued[node] = true;
    }
    return RGM_OK;
}

/* Queues those of `nodes` that are not queued yet, and returns the queue's new length. */
static uint64_t enqueue(const rgm_node *restrict nodes, uint64_t count, rgm_node first,
                        uint8_t *restrict queued, rgm_node *restrict queue, uint64_t length)
{
#pragma GCC unroll 4
    for (uint64_t i = 0; i < count; i++) {
        queue[length] = nodes[i];
        length += queued[nodes[i] - first] ^ 1U;
        queued[nodes[i] - first] = true;
    }
    return length;
}

/* Notes that `pairs` more pairs are `level` apart. */
static void add_level(rgm_searcher *searcher, uint64_t level, uint64_t pairs)
{
    if (level > 0 && pairs > 0) {
        searcher->totals.sum += (rgm_wide)level * pairs;
        searcher->totals.pairs += pairs;
        searcher->totals.longest = rgm_max(searcher->totals.longest, level);
        if (searcher->pairs_at) {
            searcher->pairs_at[level] += pairs;
        }
    }
}

/* One source needs only a queue and a mark for each node. */
static rgm_status search_alone(rgm_context *context, rgm_searcher *searcher, rgm_node first,
                               uint64_t nodes, rgm_node source, rgm_reach *reach)
{
    const rgm_adjacency rows = *searcher->rows;
    rgm_node *queue = searcher->frontier;
    uint8_t *queued = searcher->queued;
    rgm_node neighbors[RGM_MOST_GATHERED + RGM_GATHER_RUN];
    uint64_t length = enqueue(&source, 1, first, queued, queue, 0);
    uint64_t level = 0;
    uint64_t total = 0;
    uint64_t spent = 0;
    for (uint64_t head = 0;; level++) {
        uint64_t level_end = length;
        total += level * (level_end - head);
        add_level(searcher, level, level_end - head);
        RGM_FOR_POLLED (context, i, searcher->distances ? level_end - head : 0) {
            searcher->distances[queue[head + i] - first] = (uint32_t)level;
        }
        if (length == nodes || head == level_end) {
            break;
        }
        while (head < level_end && length < nodes) {
            uint64_t count;
            const rgm_node *next =
                rgm_next_rows(&rows, queue, &head, level_end, length, neighbors, &count);
            length = enqueue(next, count, first, queued, queue, length);
            RGM_TRY(rgm_spend(context, &spent, count));
        }
        head = level_end;
    }
    memset(queued, false, nodes);
    if (reach) {
        *reach = (rgm_reach){length - 1, total};
    }
    searcher->farthest = queue[length - 1];
    return RGM_OK;
}

rgm_status rgm_search_from(rgm_context *context, rgm_searcher *searcher, rgm_node first,
                           rgm_node end, const rgm_node *sources, size_t count, rgm_reach *reaches)
{
    const uint64_t *offsets = searcher->rows->offsets;
    uint64_t nodes = end - first;
    if (count == 1) {
        return search_alone(context, searcher, first, nodes, sources[0], reaches);
    }
    search state = {.scratch = *searcher,
                    .first = first,
                    .words = words_for(count),
                    .sources = (uint32_t)count,
                    .reaches = reaches,
                    .open_arcs = offsets[end] - offsets[first]};
    RGM_TRY(seed(context, &state, nodes, sources));
    for (uint64_t unreached = count * nodes;; state.level++) {
        state.frontier_count = state.frontier_arcs = state.arrivals = 0;
        RGM_TRY(run_step(context, settle[context->isa], &state, state.candidate_count));
        add_level(searcher, state.level, state.arrivals);
        unreached -= state.arrivals;
        if (unreached == 0 || state.frontier_arcs == 0) {
            return RGM_OK;
        }
        if (state.level % 16 == 0) {
            RGM_TRY(rgm_poll(context));
        }
        state.candidate_count = 0;
        RGM_TRY(PUSH_COST * state.frontier_arcs < state.open_arcs + nodes
                    ? run_step(context, push[context->isa], &state, state.frontier_count)
                    : run_step(context, pull[context->isa], &state, nodes));
    }
}
