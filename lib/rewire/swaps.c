/* The chain's two moves. A swap turns a-b and c-d into a-d and c-b, unless that makes a loop or a
 * repeat. Swaps cannot reverse a directed 3-cycle (Rao, Jana and Bandyopadhyay 1996), so when b = c
 * the trial is to reverse a -> b -> d -> a. */
#include "rewire/walker.h"

/* What stands in the way of a new link from u to v. */
typedef enum {
    SAME_EDGE,
    SAME_ARC,
    EITHER_ARC
} obstacle;

/* Each half of a word picks a place, as in rgm_word_below(). A word that would bias the choice,
 * which is about one in 2^32 / links, makes a link draw itself. */
RGM_KERNEL(void, propose, (words, count, arcs, pairs, first, second),
           const uint64_t *restrict words, size_t count, uint32_t arcs, uint32_t pairs,
           uint32_t *restrict first, uint32_t *restrict second)
{
    uint32_t links = arcs + pairs;
    uint32_t biased_link = -links % links;
    uint32_t biased_arc = arcs ? -arcs % arcs : 0;
    uint32_t biased_end = pairs ? -(2 * pairs) % (2 * pairs) : 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t low = (uint32_t)words[i];
        uint32_t high = (uint32_t)(words[i] >> 32);
        uint32_t link = (uint32_t)((uint64_t)low * links >> 32);
        uint32_t choices = link < arcs ? arcs : 2 * pairs;
        uint32_t biased = link < arcs ? biased_arc : biased_end;
        uint32_t choice = (uint32_t)((uint64_t)high * choices >> 32);
        uint32_t place = link < arcs ? 2 * choice + 1 : 2 * arcs + choice;
        first[i] = 2 * link + 1;
        second[i] = (low * links < biased_link) | (high * choices < biased) ? 2 * link + 1 : place;
    }
}

void rgm_propose_trials(rgm_walker *walker, size_t count)
{
    rgm_stream_fill(&walker->stream, walker->words, count);
    propose[walker->stream.isa](walker->words, count, walker->chain->arcs, walker->chain->pairs,
                                walker->first, walker->second);
}

uint32_t rgm_find_cycle(const rgm_walker *walker, uint32_t first, uint32_t second)
{
    const rgm_chain *chain = walker->chain;
    const rgm_edge_set *set = &walker->set;
    rgm_node a = walker->ends[first ^ 1];
    rgm_node b = walker->ends[first];
    rgm_node d = walker->ends[second];
    if (first / 2 >= chain->arcs || a == d || !rgm_edge_set_has(set, d, a) ||
        rgm_edge_set_has(set, a, d) || rgm_edge_set_has(set, b, a) || rgm_edge_set_has(set, d, b)) {
        return 0;
    }
    /* An arc that can be reversed is not forced, so it is among its source's. */
    uint32_t third = 2 * chain->first_arc[d] + 1;
    while (walker->ends[third] != a) {
        third += 2;
    }
    return third;
}

void rgm_reverse_cycle(rgm_node *ends, uint32_t first, uint32_t second, uint32_t third)
{
    ends[first] = ends[third ^ 1];
    ends[second] = ends[first ^ 1];
    ends[third] = ends[second ^ 1];
}

static void try_reversal(rgm_walker *walker, uint32_t first, uint32_t second)
{
    uint32_t places[] = {first, second, rgm_find_cycle(walker, first, second)};
    if (places[2] == 0) {
        return;
    }
    for (size_t i = 0; i < RGM_COUNT_OF(places); i++) {
        rgm_node source = walker->ends[places[i] ^ 1];
        rgm_edge_set_put(&walker->set, source, walker->ends[places[i]], false);
        rgm_edge_set_put(&walker->set, walker->ends[places[i]], source, true);
    }
    rgm_reverse_cycle(walker->ends, first, second, places[2]);
    walker->accepted++;
}

/* After a swap of two mutual pairs, moves the arcs that run against their links. */
RGM_INLINE void swap_reverse_arcs(const rgm_edge_set *set, rgm_node a, rgm_node b, rgm_node c,
                                  rgm_node d)
{
    rgm_edge_set_put(set, b, a, false);
    rgm_edge_set_put(set, d, c, false);
    rgm_edge_set_put(set, d, a, true);
    rgm_edge_set_put(set, b, c, true);
}

/* Whether a trial succeeds is a coin toss on small graphs, so nothing branches on it. */
RGM_INLINE void swap_in_matrix(rgm_walker *walker, size_t count, obstacle rule)
{
    const rgm_edge_set set = walker->set;
    const bool directed = rule != SAME_EDGE;
    const uint32_t arc_ends = 2 * walker->chain->arcs;
    rgm_node *ends = walker->ends;
    uint64_t accepted = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t first = walker->first[i];
        uint32_t second = walker->second[i];
        rgm_node a = ends[first ^ 1];
        rgm_node b = ends[first];
        rgm_node c = ends[second ^ 1];
        rgm_node d = ends[second];
        if (directed && __builtin_expect(b == c, 0)) {
            try_reversal(walker, first, second);
            continue;
        }
        uint8_t *ad = rgm_edge_cell(&set, a, d, directed);
        uint8_t *cb = rgm_edge_cell(&set, c, b, directed);
        uint32_t had_ad = *ad;
        uint32_t had_cb = *cb;
        uint32_t blocked = had_ad | had_cb;
        if (rule == EITHER_ARC) {
            blocked |= *rgm_edge_cell(&set, d, a, true) | *rgm_edge_cell(&set, b, c, true);
        }
        uint32_t moves = blocked ^ 1;
        *ad = (uint8_t)(had_ad | moves);
        *cb = (uint8_t)(had_cb | moves);
        *rgm_edge_cell(&set, a, b, directed) = (uint8_t)blocked;
        *rgm_edge_cell(&set, c, d, directed) = (uint8_t)blocked;
        rgm_node change = (b ^ d) & -moves;
        ends[first] = b ^ change;
        ends[second] = d ^ change;
        accepted += moves;
        if (rule == EITHER_ARC && first > arc_ends && moves) {
            swap_reverse_arcs(&set, a, b, c, d);
        }
    }
    walker->accepted += accepted;
}

RGM_INLINE rgm_probe probe_of(const rgm_edge_set *set, rgm_node u, rgm_node v, obstacle rule)
{
    return rgm_table_probe(set, rgm_edge_key(u, v, rule != SAME_EDGE));
}

/* Starts the cache misses of later trials: for their links, and then for their buckets. */
RGM_INLINE void look_ahead(const rgm_walker *walker, const rgm_edge_set *set, size_t i,
                           obstacle rule)
{
    const rgm_node *ends = walker->ends;
    __builtin_prefetch(&ends[walker->first[i + 2 * RGM_TRIALS_AHEAD]], 1);
    __builtin_prefetch(&ends[walker->second[i + 2 * RGM_TRIALS_AHEAD]], 1);
    uint32_t first = walker->first[i + RGM_TRIALS_AHEAD];
    uint32_t second = walker->second[i + RGM_TRIALS_AHEAD];
    const rgm_node nodes[] = {ends[first ^ 1], ends[first], ends[second ^ 1], ends[second]};
#pragma GCC unroll 2
    for (size_t side = 0; side < 4; side += 2) {
        uint64_t gains = probe_of(set, nodes[side], nodes[3 - side], rule).bucket;
        __builtin_prefetch(&set->tags[gains], 1);
        __builtin_prefetch(&set->keys[gains * RGM_BUCKET_WORDS], 1);
        __builtin_prefetch(&set->tags[probe_of(set, nodes[side], nodes[side + 1], rule).bucket], 1);
        if (rule == EITHER_ARC) {
            __builtin_prefetch(
                &set->tags[probe_of(set, nodes[3 - side], nodes[side], rule).bucket]);
        }
    }
}

RGM_INLINE void swap_in_table(rgm_walker *walker, size_t count, obstacle rule)
{
    const rgm_edge_set *set = &walker->set;
    rgm_node *ends = walker->ends;
    for (size_t i = 0; i < count; i++) {
        look_ahead(walker, set, i, rule);
        uint32_t first = walker->first[i];
        uint32_t second = walker->second[i];
        rgm_node a = ends[first ^ 1];
        rgm_node b = ends[first];
        rgm_node c = ends[second ^ 1];
        rgm_node d = ends[second];
        if (__builtin_expect(a == d || b == c, 0)) {
            if (rule != SAME_EDGE && b == c) {
                try_reversal(walker, first, second);
            }
            continue;
        }
        rgm_probe ad = probe_of(set, a, d, rule);
        rgm_probe cb = probe_of(set, c, b, rule);
        if (rgm_table_has(set, ad) || rgm_table_has(set, cb) ||
            (rule == EITHER_ARC && (rgm_table_has(set, probe_of(set, d, a, rule)) ||
                                    rgm_table_has(set, probe_of(set, b, c, rule))))) {
            continue;
        }
        rgm_table_remove(set, probe_of(set, a, b, rule));
        rgm_table_remove(set, probe_of(set, c, d, rule));
        rgm_table_add(set, ad);
        rgm_table_add(set, cb);
        ends[first] = d;
        ends[second] = b;
        walker->accepted++;
        if (rule == EITHER_ARC && first / 2 >= walker->chain->arcs) {
            swap_reverse_arcs(set, a, b, c, d);
        }
    }
}

RGM_INLINE void swap(rgm_walker *walker, size_t count, obstacle rule)
{
    if (walker->set.cells) {
        swap_in_matrix(walker, count, rule);
    } else {
        swap_in_table(walker, count, rule);
    }
}

RGM_KERNEL(void, make_trials, (walker, count), rgm_walker *walker, size_t count)
{
    if (walker->chain->flags & RGM_KEEP_MUTUAL) {
        swap(walker, count, EITHER_ARC);
    } else if (walker->set.directed) {
        swap(walker, count, SAME_ARC);
    } else {
        swap(walker, count, SAME_EDGE);
    }
}

void rgm_make_trials(rgm_walker *walker, size_t count)
{
    make_trials[walker->stream.isa](walker, count);
}
