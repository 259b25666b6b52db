/* Runs of a grouped chain. Every move draws slots by a law that does not depend on the graph, and
 * is undone by the same draw, or by its reverse.
 *
 * Exchanges that each leave a simple graph reach the whole class under joint degrees (Czabarka,
 * Dutle, Erdos and Miklos 2015), but not under any classes or types. So some trials are excursions,
 * which may pass through self-loops and repeated edges. */
#include "core/pace.h"
#include "rewire/chain/edge_set.h"
#include "rewire/grouped/layout.h"

enum {
    /* One trial in this many is an excursion. They seldom find their way back in a large graph. */
    PERIOD = 128,
    SMALL_GRAPH_PERIOD = 2,
    SMALL_GRAPH_LINKS = 64,
    PATIENCE = 6, /* An excursion gives up at each step with one chance in this many. */
    MOST_STEPS = 64,
    TRIALS_AHEAD = 8,
    TRIALS_PER_REPORT = 1 << 14
};

struct rgm_grouped_walker {
    const rgm_grouped_chain *chain;
    rgm_node *ends;
    rgm_edge_set set;
    /* The link in each cell of the set's matrix. NULL if it has none, or all links are alike. */
    uint32_t *link_in;
    rgm_stream stream;
    uint64_t accepted;
};

rgm_status rgm_grouped_walker_new(rgm_context *context, const rgm_grouped_chain *chain,
                                  rgm_pool *pool, rgm_grouped_walker **walker)
{
    uint64_t n = chain->start->n;
    rgm_grouped_walker made = {chain, rgm_pool_array(context, pool, chain->links, RGM_EDGE_BYTES)};
    RGM_TRY(rgm_edge_set_new(context, pool, n, chain->links, chain->directed, &made.set));
    if (made.set.cells && (chain->type_count > 1 || chain->mutual)) {
        made.link_in = rgm_pool_array(context, pool, n * n, sizeof *made.link_in);
    }
    *walker = rgm_pool_copy(context, pool, &made, 1, sizeof made);
    return pool->status;
}

typedef struct {
    rgm_node source;
    rgm_node target;
} pair;

/* The link that has `node` at `place` and `other` at its other end. An odd place is the target.
 * That is unpredictable, so a mask is used instead of a branch. */
RGM_INLINE pair pair_of(uint32_t place, rgm_node node, rgm_node other)
{
    rgm_node turn = (node ^ other) & -(place % 2);
    return (pair){node ^ turn, other ^ turn};
}

/* What the link of `place` would join with `node` there. */
RGM_INLINE pair pair_with(const rgm_node *ends, uint32_t place, rgm_node node)
{
    return pair_of(place, node, ends[place ^ 1]);
}

RGM_INLINE pair pair_at(const rgm_node *ends, uint32_t place)
{
    return (pair){ends[place & ~1U], ends[place | 1]};
}

RGM_INLINE bool is_allowed(const rgm_grouped_chain *chain, pair link)
{
    return chain->ranks ? chain->ranks[link.source] > chain->ranks[link.target]
                        : link.source != link.target;
}

RGM_INLINE bool is_taken(const rgm_grouped_walker *walker, pair link)
{
    return rgm_edge_set_has(&walker->set, link.source, link.target);
}

RGM_INLINE uint32_t *link_in(const rgm_grouped_walker *walker, pair link)
{
    const rgm_edge_set *set = &walker->set;
    return walker->link_in +
           (rgm_edge_cell(set, link.source, link.target, set->directed) - set->cells);
}

RGM_INLINE void note_link(const rgm_grouped_walker *walker, uint32_t place)
{
    if (walker->link_in) {
        *link_in(walker, pair_at(walker->ends, place)) = place / 2;
    }
}

RGM_INLINE void put_link(const rgm_grouped_walker *walker, uint32_t place, bool present)
{
    pair link = pair_at(walker->ends, place);
    rgm_edge_set_put(&walker->set, link.source, link.target, present);
    if (present) {
        note_link(walker, place);
    }
}

RGM_INLINE void exchange(rgm_node *ends, uint32_t first, uint32_t second)
{
    rgm_node node = ends[first];
    ends[first] = ends[second];
    ends[second] = node;
}

/* The place of `node` in the link that joins a taken pair. */
static uint32_t place_in(const rgm_grouped_walker *walker, pair link, rgm_node node)
{
    uint32_t place = 2 * *link_in(walker, link);
    return place + (walker->ends[place] != node);
}

/* If the two pairs that an exchange wants are held by links of another kind, those make the
 * opposite exchange. It is the only move of a complete graph with signs, or of a tournament. */
static void trade_pairs(rgm_grouped_walker *walker, uint32_t first, uint32_t second)
{
    rgm_node *ends = walker->ends;
    const uint64_t *groups = walker->chain->groups;
    uint32_t third = place_in(walker, pair_with(ends, first, ends[second]), ends[second]);
    uint32_t fourth = place_in(walker, pair_with(ends, second, ends[first]), ends[first]);
    if (groups[third] != groups[fourth] || groups[third] == groups[first]) {
        return;
    }
    exchange(ends, first, second);
    exchange(ends, third, fourth);
    const uint32_t places[] = {first, second, third, fourth};
    for (size_t i = 0; i < RGM_COUNT_OF(places); i++) {
        note_link(walker, places[i]);
    }
    walker->accepted++;
}

RGM_INLINE void make_trial(rgm_grouped_walker *walker, uint32_t first, uint32_t second)
{
    rgm_node *ends = walker->ends;
    pair one = pair_with(ends, first, ends[second]);
    pair other = pair_with(ends, second, ends[first]);
    if (!is_allowed(walker->chain, one) || !is_allowed(walker->chain, other)) {
        return;
    }
    int taken = is_taken(walker, one) + is_taken(walker, other);
    if (taken == 0) {
        put_link(walker, first, false);
        put_link(walker, second, false);
        exchange(ends, first, second);
        put_link(walker, first, true);
        put_link(walker, second, true);
        walker->accepted++;
    } else if (taken == 2 && walker->link_in) {
        trade_pairs(walker, first, second);
    }
}

RGM_INLINE uint32_t draw_slot(rgm_grouped_walker *walker)
{
    return (uint32_t)rgm_random_below(&walker->stream, walker->chain->slot_count);
}

RGM_INLINE uint32_t draw_partner(rgm_grouped_walker *walker, uint32_t slot)
{
    const rgm_slot *own = &walker->chain->slots[slot];
    return own->low + (uint32_t)rgm_random_below(&walker->stream, own->count);
}

/* A batch of trials in a table, whose pairs are hashed in vectors before any of them is made. */
typedef struct {
    /* By the trial's two places: the node that was there, and at the link's other end. */
    rgm_node nodes[2][PERIOD], others[2][PERIOD];
    /* By place, and then by the place whose node it would hold. */
    uint32_t buckets[2][2][PERIOD], keys[2][2][PERIOD];
} hashed_trials;

RGM_INLINE void hash_trials(const rgm_grouped_walker *walker, uint32_t places[2][PERIOD],
                            size_t count, hashed_trials *restrict hashed)
{
    const rgm_edge_set set = walker->set;
    for (size_t side = 0; side < 2; side++) {
        for (size_t i = 0; i < count; i++) {
            hashed->nodes[side][i] = walker->ends[places[side][i]];
            hashed->others[side][i] = walker->ends[places[side][i] ^ 1];
        }
    }
    for (size_t turn = 0; turn < 4; turn++) {
        size_t side = turn / 2, from = turn % 2;
        for (size_t i = 0; i < count; i++) {
            pair link = pair_of(places[side][i], hashed->nodes[from][i], hashed->others[side][i]);
            rgm_probe probe = rgm_probe_of(&set, link.source, link.target, set.directed);
            hashed->buckets[side][from][i] = probe.bucket;
            hashed->keys[side][from][i] = probe.key;
        }
    }
}

RGM_INLINE rgm_probe hashed_probe(const hashed_trials *hashed, size_t side, size_t from, size_t i)
{
    return (rgm_probe){hashed->buckets[side][from][i], hashed->keys[side][from][i]};
}

/* As make_trial(), to which it falls back if an earlier trial has moved one of its nodes. */
RGM_INLINE void make_hashed_trial(rgm_grouped_walker *walker, const hashed_trials *hashed, size_t i,
                                  uint32_t first, uint32_t second)
{
    rgm_node *ends = walker->ends;
    const rgm_edge_set *set = &walker->set;
    if (ends[first] != hashed->nodes[0][i] || ends[first ^ 1] != hashed->others[0][i] ||
        ends[second] != hashed->nodes[1][i] || ends[second ^ 1] != hashed->others[1][i]) {
        make_trial(walker, first, second);
    } else if (is_allowed(walker->chain, pair_with(ends, first, ends[second])) &&
               is_allowed(walker->chain, pair_with(ends, second, ends[first])) &&
               !rgm_probe_finds(set, hashed_probe(hashed, 0, 1, i)) &&
               !rgm_probe_finds(set, hashed_probe(hashed, 1, 0, i))) {
        rgm_probe_add(set, hashed_probe(hashed, 0, 1, i));
        rgm_probe_add(set, hashed_probe(hashed, 1, 0, i));
        rgm_probe_remove(set, hashed_probe(hashed, 0, 0, i));
        rgm_probe_remove(set, hashed_probe(hashed, 1, 1, i));
        exchange(ends, first, second);
        walker->accepted++;
    }
}

/* Draws the two places of `count` trials. Each loop prefetches what the next one reads. */
RGM_INLINE void draw_places(rgm_grouped_walker *walker, size_t count, uint32_t drawn[2][PERIOD])
{
    const rgm_slot *slots = walker->chain->slots;
    for (size_t i = 0; i < count; i++) {
        drawn[0][i] = draw_slot(walker);
        __builtin_prefetch(&slots[drawn[0][i]]);
    }
    for (size_t i = 0; i < count; i++) {
        drawn[1][i] = draw_partner(walker, drawn[0][i]);
        __builtin_prefetch(&slots[drawn[1][i]]);
    }
    for (size_t side = 0; side < 2; side++) {
        for (size_t i = 0; i < count; i++) {
            drawn[side][i] = slots[drawn[side][i]].place;
            __builtin_prefetch(&walker->ends[drawn[side][i]], 1);
        }
    }
}

RGM_KERNEL(void, make_trials, (walker, count), rgm_grouped_walker *walker, size_t count)
{
    uint32_t places[2][PERIOD];
    draw_places(walker, count, places);
    if (walker->set.cells) {
        for (size_t i = 0; i < count; i++) {
            make_trial(walker, places[0][i], places[1][i]);
        }
        return;
    }
    hashed_trials hashed;
    hash_trials(walker, places, count, &hashed);
    for (size_t i = 0; i < count + TRIALS_AHEAD; i++) {
        for (size_t turn = 0; i < count && turn < 4; turn++) {
            __builtin_prefetch(&walker->set.table[hashed.buckets[turn / 2][turn % 2][i]], 1);
        }
        if (i >= TRIALS_AHEAD) {
            size_t due = i - TRIALS_AHEAD;
            make_hashed_trial(walker, &hashed, due, places[0][due], places[1][due]);
        }
    }
}

/* An excursion's steps, and the links that they touched. Those links are *lifted*: taken out of the
 * edge set until the excursion ends. */
typedef struct {
    uint32_t steps[MOST_STEPS][2];
    uint32_t lifted[2 * MOST_STEPS]; /* A place of each. */
    pair before[2 * MOST_STEPS];
    size_t lifted_count;
} excursion;

static void lift(const rgm_grouped_walker *walker, excursion *path, uint32_t place)
{
    for (size_t i = 0; i < path->lifted_count; i++) {
        if (path->lifted[i] / 2 == place / 2) {
            return;
        }
    }
    path->before[path->lifted_count] = pair_at(walker->ends, place);
    path->lifted[path->lifted_count++] = place;
    put_link(walker, place, false);
}

/* Puts all the lifted links back if the graph is then simple, and otherwise none. */
static bool put_down(const rgm_grouped_walker *walker, const excursion *path)
{
    size_t done = 0;
    for (; done < path->lifted_count; done++) {
        pair link = pair_at(walker->ends, path->lifted[done]);
        if (!is_allowed(walker->chain, link) || is_taken(walker, link)) {
            break;
        }
        put_link(walker, path->lifted[done], true);
    }
    for (size_t i = 0; done < path->lifted_count && i < done; i++) {
        put_link(walker, path->lifted[i], false);
    }
    return done == path->lifted_count;
}

static bool has_moved(const rgm_grouped_walker *walker, const excursion *path)
{
    bool moved = false;
    for (size_t i = 0; i < path->lifted_count; i++) {
        moved |= !is_taken(walker, path->before[i]);
    }
    return moved;
}

/* Makes one excursion. Half of its steps start from the last step's partner, since three nodes must
 * often move in a cycle. Such a path is as likely as its reverse only if partners are drawn from a
 * whole group, so it is not done under ranks. */
static void make_excursion(rgm_grouped_walker *walker)
{
    const rgm_grouped_chain *chain = walker->chain;
    excursion path;
    path.lifted_count = 0;
    size_t length = 0;
    uint32_t partner = 0;
    do {
        bool goes_on = length > 0 && !chain->ranks && rgm_random_below(&walker->stream, 2);
        uint32_t slot = goes_on ? partner : draw_slot(walker);
        partner = draw_partner(walker, slot);
        uint32_t *step = path.steps[length++];
        lift(walker, &path, step[0] = chain->slots[slot].place);
        lift(walker, &path, step[1] = chain->slots[partner].place);
        exchange(walker->ends, step[0], step[1]);
        if (put_down(walker, &path)) {
            walker->accepted += has_moved(walker, &path);
            return;
        }
    } while (length < MOST_STEPS && rgm_random_below(&walker->stream, PATIENCE) != 0);
    while (length-- > 0) {
        exchange(walker->ends, path.steps[length][0], path.steps[length][1]);
    }
    put_down(walker, &path);
}

/* The links of the start that are absent, or that a link of another kind has replaced. */
static rgm_status count_lost(rgm_context *context, const rgm_grouped_walker *walker, double *lost)
{
    const rgm_grouped_chain *chain = walker->chain;
    uint64_t count = 0;
    RGM_FOR_POLLED (context, link, chain->links) {
        pair own = pair_at(chain->ends, (uint32_t)(2 * link));
        count += !is_taken(walker, own) ||
                 (walker->link_in &&
                  chain->groups[place_in(walker, own, own.source)] != chain->groups[2 * link]);
    }
    *lost = (double)count;
    return RGM_OK;
}

/* Makes one run. Excursions come at regular intervals from a uniform first one, so that the
 * schedule has the same law read backwards, as reversibility needs. */
static rgm_status walk(rgm_context *context, rgm_grouped_walker *walker, uint64_t trials,
                       rgm_mixing *mixing)
{
    uint64_t period = walker->chain->links <= SMALL_GRAPH_LINKS ? SMALL_GRAPH_PERIOD : PERIOD;
    uint64_t count = rgm_random_below(&walker->stream, period);
    for (uint64_t done = 0; done < trials; count = period - 1) {
        make_trials[walker->stream.isa](walker, rgm_min(count, trials - done));
        if (count < trials - done) {
            make_excursion(walker);
        }
        uint64_t before = done;
        done += count + 1;
        if (before <= trials / 2 && done > trials / 2) {
            RGM_TRY(count_lost(context, walker, &mixing->lost_halfway));
        }
        if (before / TRIALS_PER_REPORT != done / TRIALS_PER_REPORT) {
            RGM_TRY(rgm_progress(context, "rewiring", (double)before / (double)trials));
        }
    }
    mixing->accepted = (double)walker->accepted;
    return count_lost(context, walker, &mixing->lost);
}

static rgm_status restart(rgm_context *context, rgm_grouped_walker *walker)
{
    const rgm_grouped_chain *chain = walker->chain;
    rgm_stream_open(&walker->stream, context, rgm_key_draw(context), 0);
    walker->accepted = 0;
    RGM_TRY(rgm_copy_polled(context, walker->ends, chain->ends, chain->links * RGM_EDGE_BYTES));
    RGM_FOR_POLLED (context, link, walker->link_in ? chain->links : 0) {
        note_link(walker, (uint32_t)(2 * link));
    }
    return rgm_edge_set_fill(context, &walker->set, walker->ends, chain->links);
}

/* Each edge stays in its link, so the start's attribute of types serves the sample as it is. */
rgm_status rgm_grouped_sample(rgm_context *context, rgm_grouped_walker *walker, uint64_t trials,
                              rgm_mixing *mixing, rgm_graph **graph)
{
    const rgm_grouped_chain *chain = walker->chain;
    const rgm_graph *start = chain->start;
    *mixing = (rgm_mixing){0};
    RGM_TRY(restart(context, walker));
    RGM_TRY(walk(context, walker, rgm_grouped_is_alone(chain) ? 0 : trials, mixing));
    RGM_EDGE_LIST(edges);
    RGM_TRY(rgm_edge_list_reserve(context, &edges, start->edges));
    RGM_FOR_POLLED (context, edge, start->edges) {
        uint32_t place = chain->source_place[edge];
        RGM_TRY(rgm_edge_list_add(context, &edges, walker->ends[place], walker->ends[place ^ 1]));
    }
    RGM_OWNED(rgm_graph) made = NULL;
    RGM_TRY(
        rgm_graph_adopt(context, start->n, &edges, start->nodes, rgm_graph_flags(start), &made));
    if (chain->types) {
        RGM_TRY(rgm_attributes_put(context, &made->edge_attributes, chain->types));
        made->weight = chain->types == start->weight ? chain->types : NULL;
    }
    *graph = RGM_TAKE(made);
    return RGM_OK;
}
