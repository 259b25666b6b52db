#include "rewire/constraints/guard.h"

enum {
    /* Each level's trials are made in this many parts. The last level has one trial in a part, and
     * its nodes must fit the bits of a word. */
    PARTS = 8,
    MOST_LEVELS = 10,
    /* A batch is made longer, by one more level, until the graph has at most this many links for
     * each of its trials. Contracting more than that for each trial costs more than the level
     * does. */
    LINKS_PER_TRIAL = 32,
    /* Below this, a search crosses the whole graph in less time than a contracted trial takes. */
    FEWEST_LINKS = 2000,
    /* With more than one link beyond a tree's for this many nodes, searches soon meet. */
    NODES_PER_CYCLE = 16,
    /* A search for an islet (see neighbors.h) with this many ends takes twice as long as a
     * contracted trial, unless the cache holds the graph. */
    SLOW_ISLET_ENDS = 256,
    CACHED_LINKS = 1 << 15
};

static const uint32_t NONE = UINT32_MAX;

/* A graph in which some trials are to be made. */
typedef struct {
    uint64_t n;
    uint64_t links;
    rgm_node *ends;
    uint32_t *places; /* `width` for each trial. Swap i exchanges its places i and i + 1. */
    size_t part;      /* How many trials go to the next level at once. */

    rgm_node *parents;      /* A forest for union and find. */
    uint32_t *link_in_next; /* Each link's number in the next level, or NONE. */
    uint32_t *node_in_next; /* The same for the roots of the forest. */
} level;

struct rgm_contraction {
    level levels[MOST_LEVELS]; /* The first is the walker's graph. */
    size_t width;              /* 3 with arcs, and otherwise 2. */
    size_t batch;
    size_t next;    /* The trial of the batch that is to be made. */
    uint8_t *swaps; /* For each trial of the batch, how many swaps it kept. */
    bool is_stale;  /* A link that was contracted has moved. */
};

bool rgm_suits_contraction(const rgm_chain *chain)
{
    uint64_t links = rgm_moving_links(chain) + chain->fixed;
    bool has_quick_windows = chain->windows.length > 0 &&
                             (links < CACHED_LINKS || chain->windows.islets.ends < SLOW_ISLET_ENDS);
    return !(chain->flags & RGM_KEEP_TRIADS) && !has_quick_windows && links >= FEWEST_LINKS &&
           links <= chain->n + chain->n / NODES_PER_CYCLE;
}

rgm_status rgm_contraction_new(rgm_context *context, rgm_pool *pool, const rgm_chain *chain,
                               rgm_contraction **contraction)
{
    rgm_contraction *self = *contraction = rgm_pool_zeroed(context, pool, 1, sizeof *self);
    RGM_TRY(pool->status);
    uint64_t links = rgm_moving_links(chain) + chain->fixed;
    self->width = chain->arcs > 0 ? 3 : 2;
    self->batch = (size_t)PARTS * PARTS;
    while (self->batch * LINKS_PER_TRIAL < links) {
        self->batch *= PARTS;
    }
    self->swaps = rgm_pool_zeroed(context, pool, self->batch, sizeof *self->swaps);
    level *graph = self->levels;
    for (size_t part = self->batch; part > 0; part /= PARTS, graph++) {
        bool is_whole = graph == self->levels;
        size_t places = self->width * (is_whole ? part : PARTS * part);
        graph->part = part;
        graph->links = is_whole ? links : places;
        graph->n = is_whole ? chain->n : places + 1;
        graph->ends = rgm_pool_array(context, pool, is_whole ? 0 : places, RGM_EDGE_BYTES);
        graph->places = rgm_pool_array(context, pool, places, sizeof(uint32_t));
        graph->parents = rgm_pool_array(context, pool, graph->n, sizeof(rgm_node));
        graph->node_in_next = rgm_pool_array(context, pool, graph->n, sizeof(uint32_t));
        graph->link_in_next = rgm_pool_array(context, pool, graph->links, sizeof(uint32_t));
    }
    return pool->status;
}

RGM_INLINE rgm_node root_of(rgm_node *parents, rgm_node node)
{
    while (parents[node] != node) {
        node = parents[node] = parents[parents[node]];
    }
    return node;
}

/* Numbers the links at `count` places, and joins the ends of all the others. */
static rgm_status contract(rgm_context *context, const level *graph, const uint32_t *places,
                           size_t count)
{
    RGM_FOR_POLLED (context, node, graph->n) {
        graph->parents[node] = (rgm_node)node;
        graph->node_in_next[node] = NONE;
    }
    RGM_FOR_POLLED (context, link, graph->links) {
        graph->link_in_next[link] = NONE;
    }
    for (uint32_t i = 0, links = 0; i < count; i++) {
        uint32_t *number = &graph->link_in_next[places[i] / 2];
        *number = *number == NONE ? links++ : *number;
    }
    RGM_FOR_POLLED (context, link, graph->links) {
        if (graph->link_in_next[link] == NONE) {
            rgm_node one = root_of(graph->parents, graph->ends[2 * link]);
            rgm_node other = root_of(graph->parents, graph->ends[2 * link + 1]);
            graph->parents[rgm_max(one, other)] = (rgm_node)rgm_min(one, other);
        }
    }
    return RGM_OK;
}

/* Builds the graph of the next level from contract()'s outcome: one node for each contracted piece,
 * and the links at the `count` places. */
static void hand_down(const level *graph, const uint32_t *places, size_t count, level *next)
{
    uint32_t nodes = 0;
    uint64_t links = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t link = graph->link_in_next[places[i] / 2];
        next->places[i] = 2 * link + places[i] % 2;
        links = rgm_max(links, link + 1);
        for (uint32_t end = 0; end < 2; end++) {
            rgm_node root = root_of(graph->parents, graph->ends[places[i] / 2 * 2 + end]);
            uint32_t number = (uint32_t)rgm_min(graph->node_in_next[root], nodes);
            next->ends[2 * link + end] = graph->node_in_next[root] = number;
            nodes += number == nodes;
        }
    }
    next->n = nodes;
    next->links = links;
}

/* Whether the graph of the last level is connected, once all but the links of one trial are
 * contracted. Every piece has an end of one of those links, so it is enough that they touch one
 * another. */
static bool is_connected(const level *graph, const uint32_t *places, size_t width)
{
    const uint32_t three[] = {places[0], places[1], places[width - 1]};
    uint64_t pieces[3];
    for (size_t i = 0; i < 3; i++) {
        pieces[i] = UINT64_C(1) << root_of(graph->parents, graph->ends[three[i]]) |
                    UINT64_C(1) << root_of(graph->parents, graph->ends[three[i] ^ 1]);
    }
    return !!(pieces[0] & pieces[1]) + !!(pieces[0] & pieces[2]) + !!(pieces[1] & pieces[2]) >= 2;
}

/* How many of a trial's swaps leave the last level connected; 0 if none do. */
static size_t count_swaps_needed(const level *graph, const uint32_t *places, size_t width)
{
    size_t swaps = 0;
    bool connected = false;
    for (; !connected && swaps + 1 < width; swaps++) {
        rgm_exchange_words(graph->ends, places[swaps], places[swaps + 1]);
        connected = is_connected(graph, places, width);
    }
    for (size_t i = swaps; i > 0; i--) {
        rgm_exchange_words(graph->ends, places[i - 1], places[i]);
    }
    return connected ? swaps : 0;
}

static bool is_allowed(const rgm_walker *walker, rgm_swap move)
{
    return move.b != move.c && !rgm_mixes_modes(walker->chain, move) &&
           !rgm_is_blocked(&walker->set, move, walker->chain->flags & RGM_KEEP_MUTUAL);
}

/* Makes the next trial, which has the places `contracted` in the last level, `graph`. */
static rgm_status make_trial(rgm_context *context, rgm_walker *walker, const level *graph,
                             const uint32_t *contracted)
{
    rgm_contraction *self = walker->guard->contraction;
    const uint32_t *places = self->levels[0].places + self->width * self->next;
    rgm_swap move = rgm_swap_at(walker, places[0], places[1]);
    uint32_t third = move.b == move.c ? rgm_find_cycle(walker, move.first, move.second) : 0;
    size_t swaps = 0;
    if (third != 0) {
        rgm_reverse_cycle(walker, move.first, move.second, third);
        self->is_stale = true;
    } else if (is_allowed(walker, move)) {
        RGM_TRY(contract(context, graph, contracted, self->width));
        swaps = count_swaps_needed(graph, contracted, self->width);
    }
    if (swaps > 0) {
        rgm_make_swap(walker, move, rgm_swaps_mutual_pairs(walker->chain, move));
    }
    if (swaps == 2) {
        rgm_swap onward = rgm_swap_at(walker, places[1], places[2]);
        swaps = places[2] != places[0] && is_allowed(walker, onward) ? 2 : 0;
        rgm_make_swap(walker, swaps ? onward : rgm_swap_at(walker, places[0], places[1]), false);
    }
    self->swaps[self->next++] = (uint8_t)swaps;
    walker->accepted += swaps > 0 || third != 0;
    return RGM_OK;
}

/* Makes the next `count` trials, which have these places in `graph`. */
static rgm_status make_trials(rgm_context *context, rgm_walker *walker, level *graph,
                              const uint32_t *places, size_t count)
{
    rgm_contraction *self = walker->guard->contraction;
    for (size_t last = self->next + count; self->next < last && !self->is_stale;) {
        size_t first = self->next;
        size_t part = rgm_min(last - first, graph->part);
        if (graph->part == 1) {
            RGM_TRY(make_trial(context, walker, graph, places));
        } else {
            RGM_TRY(contract(context, graph, places, self->width * part));
            hand_down(graph, places, self->width * part, graph + 1);
            RGM_TRY(make_trials(context, walker, graph + 1, graph[1].places, part));
        }
        for (size_t trial = first; trial < self->next; trial++, places += self->width) {
            for (size_t i = 0; graph != self->levels && i < self->swaps[trial]; i++) {
                rgm_exchange_words(graph->ends, places[i], places[i + 1]);
            }
        }
    }
    return RGM_OK;
}

/* A trial on mutual pairs has no third place, so it repeats its second. */
static void draw_batch(rgm_walker *walker, const rgm_contraction *self)
{
    uint32_t arcs = walker->chain->arcs;
    uint32_t *places = self->levels[0].places;
    size_t count = rgm_min(self->batch, RGM_TRIALS_AT_ONCE);
    for (size_t drawn = 0; drawn < self->batch; drawn += count) {
        rgm_propose_trials(walker, count);
        for (size_t i = 0; i < count; i++, places += self->width) {
            places[0] = walker->first[i];
            places[1] = places[self->width - 1] = walker->second[i];
            if (places[0] / 2 < arcs) {
                places[2] = 2 * (uint32_t)rgm_random_below(&walker->stream, arcs) + 1;
            }
        }
    }
}

rgm_status rgm_make_contracted_trials(rgm_context *context, rgm_walker *walker, uint64_t most)
{
    rgm_guard *guard = walker->guard;
    rgm_contraction *self = guard->contraction;
    if (guard->proposals_left == 0) {
        draw_batch(walker, self);
        guard->proposals_left = self->batch;
    }
    size_t first = self->next = self->batch - guard->proposals_left;
    self->is_stale = false;
    self->levels[0].ends = walker->ends;
    RGM_TRY(make_trials(context, walker, self->levels, self->levels[0].places + self->width * first,
                        rgm_min(most, guard->proposals_left)));
    guard->proposals_left -= self->next - first;
    walker->trials += self->next - first;
    return rgm_poll(context);
}
