#include "rewire/constraints/guard.h"

enum {
    LEVELS = 4, /* The whole graph, and those for 1024, 64 and 8 trials. */
    /* Below this, a search crosses the whole graph in less time than a contracted trial takes. */
    FEWEST_LINKS = 2000,
    /* With more than one link beyond a tree's for this many nodes, searches soon meet. */
    NODES_PER_CYCLE = 16
};

static const size_t TRIALS_OF_LEVEL[LEVELS + 1] = {RGM_TRIALS_AT_ONCE, RGM_TRIALS_AT_ONCE, 64, 8,
                                                   1};

static const uint32_t NONE = UINT32_MAX;

/* A graph in which some trials are to be made. */
typedef struct {
    uint64_t n;
    uint64_t links;
    rgm_node *ends;
    uint32_t *places[2]; /* The two that each trial exchanges. */

    rgm_node *parents;      /* A forest for union and find. */
    uint32_t *link_in_next; /* Each link's number in the next level, or NONE. */
    uint32_t *node_in_next; /* The same for the roots of the forest. */
} level;

struct rgm_contraction {
    level levels[LEVELS];
    bool made[RGM_TRIALS_AT_ONCE];
};

rgm_status rgm_contraction_new(rgm_context *context, rgm_pool *pool, const rgm_chain *chain,
                               rgm_contraction **contraction)
{
    *contraction = NULL;
    if (chain->flags != RGM_KEEP_CONNECTED || chain->windows.length > 0 ||
        chain->edges < FEWEST_LINKS || chain->edges > chain->n + chain->n / NODES_PER_CYCLE) {
        return RGM_OK;
    }
    rgm_contraction *made = rgm_pool_zeroed(context, pool, 1, sizeof *made);
    RGM_TRY(pool->status);
    for (size_t depth = 0; depth < LEVELS; depth++) {
        level *graph = &made->levels[depth];
        size_t trials = TRIALS_OF_LEVEL[depth];
        graph->n = depth ? 4 * trials : chain->n;
        graph->links = depth ? 2 * trials : chain->edges;
        graph->parents = rgm_pool_array(context, pool, graph->n, sizeof(rgm_node));
        graph->node_in_next = rgm_pool_array(context, pool, graph->n, sizeof(uint32_t));
        graph->link_in_next = rgm_pool_array(context, pool, graph->links, sizeof(uint32_t));
        if (depth > 0) {
            graph->ends = rgm_pool_array(context, pool, graph->links, RGM_EDGE_BYTES);
            graph->places[0] = rgm_pool_array(context, pool, trials, sizeof(uint32_t));
            graph->places[1] = rgm_pool_array(context, pool, trials, sizeof(uint32_t));
        }
    }
    *contraction = made;
    return pool->status;
}

RGM_INLINE rgm_node root_of(rgm_node *parents, rgm_node node)
{
    while (parents[node] != node) {
        node = parents[node] = parents[parents[node]];
    }
    return node;
}

/* Numbers the links of `count` trials from `first` on, and joins the ends of all the others. */
static rgm_status contract(rgm_context *context, const level *graph, size_t first, size_t count)
{
    RGM_FOR_POLLED (context, node, graph->n) {
        graph->parents[node] = (rgm_node)node;
        graph->node_in_next[node] = NONE;
    }
    RGM_FOR_POLLED (context, link, graph->links) {
        graph->link_in_next[link] = NONE;
    }
    for (uint32_t i = 0, links = 0; i < 2 * count; i++) {
        uint32_t *number = &graph->link_in_next[graph->places[i % 2][first + i / 2] / 2];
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

/* Fills `next` with what contract() has left. */
static void hand_down(const level *graph, size_t first, size_t count, level *next)
{
    next->n = next->links = 0;
    for (size_t i = 0; i < 2 * count; i++) {
        uint32_t place = graph->places[i % 2][first + i / 2];
        uint32_t link = graph->link_in_next[place / 2];
        next->places[i % 2][i / 2] = 2 * link + place % 2;
        next->links = rgm_max(next->links, link + 1);
        for (uint32_t end = 0; end < 2; end++) {
            rgm_node root = root_of(graph->parents, graph->ends[place / 2 * 2 + end]);
            if (graph->node_in_next[root] == NONE) {
                graph->node_in_next[root] = (uint32_t)next->n++;
            }
            next->ends[2 * link + end] = graph->node_in_next[root];
        }
    }
}

/* Makes the walker's trial number `number`, which is `trial` in the last level. The graph was
 * connected, so it stays so if the two new links touch. */
static rgm_status make_trial(rgm_context *context, rgm_walker *walker, size_t trial, size_t number)
{
    rgm_contraction *self = walker->guard->contraction;
    const level *graph = &self->levels[LEVELS - 1];
    rgm_swap move = rgm_swap_at(walker, walker->first[number], walker->second[number]);
    self->made[number] = false;
    if (move.b == move.c || rgm_is_blocked(&walker->set, move, false)) {
        return RGM_OK;
    }
    RGM_TRY(contract(context, graph, trial, 1));
    rgm_node a = root_of(graph->parents, graph->ends[graph->places[0][trial] ^ 1]);
    rgm_node b = root_of(graph->parents, graph->ends[graph->places[0][trial]]);
    rgm_node c = root_of(graph->parents, graph->ends[graph->places[1][trial] ^ 1]);
    rgm_node d = root_of(graph->parents, graph->ends[graph->places[1][trial]]);
    if (a == b || a == c || d == b || d == c) {
        rgm_make_swap(walker, move, false);
        self->made[number] = true;
        walker->accepted++;
    }
    return RGM_OK;
}

/* Makes a level's `count` trials, which are the walker's from `number` on. */
static rgm_status make_trials(rgm_context *context, rgm_walker *walker, size_t depth, size_t count,
                              size_t number)
{
    rgm_contraction *self = walker->guard->contraction;
    level *graph = &self->levels[depth];
    for (size_t first = 0; first < count; first += TRIALS_OF_LEVEL[depth + 1]) {
        size_t part = rgm_min(count - first, TRIALS_OF_LEVEL[depth + 1]);
        if (depth + 1 == LEVELS) {
            RGM_TRY(make_trial(context, walker, first, number + first));
        } else {
            RGM_TRY(contract(context, graph, first, part));
            hand_down(graph, first, part, graph + 1);
            RGM_TRY(make_trials(context, walker, depth + 1, part, number + first));
        }
        for (size_t i = first; depth > 0 && i < first + part; i++) {
            if (self->made[number + i]) {
                rgm_exchange_words(graph->ends, graph->places[0][i], graph->places[1][i]);
            }
        }
    }
    return RGM_OK;
}

rgm_status rgm_make_contracted_trials(rgm_context *context, rgm_walker *walker, size_t first,
                                      size_t count)
{
    level *whole = walker->guard->contraction->levels;
    whole->ends = walker->ends;
    whole->places[0] = walker->first + first;
    whole->places[1] = walker->second + first;
    RGM_TRY(make_trials(context, walker, 0, count, first));
    return rgm_poll(context);
}
