/* The chain's two moves. A swap turns a-b and c-d into a-d and c-b, unless that makes a loop or a
 * repeat. Swaps cannot reverse a directed 3-cycle (Rao, Jana and Bandyopadhyay 1996), so when b = c
 * the trial is to reverse a -> b -> d -> a. */
#include "rewire/chain/walker.h"

#include <string.h>

enum {
    ARCS_PER_PAIR = 5,     /* With fewer, it pays to hash the reverses of every trial's links. */
    TRIALS_PER_FAILURE = 7 /* With more, it pays to branch on whether a trial fails. */
};

/* What stands in the way of a new link from u to v. */
typedef enum {
    SAME_EDGE,
    SAME_ARC,
    EITHER_ARC,
    EITHER_ARC_OFTEN_MUTUAL /* The same, where mutual pairs are too many to be unusual. */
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
        bool would_bias = (low * links < biased_link) | (high * choices < biased);
        second[i] = would_bias ? 2 * link + 1 : place;
    }
}

void rgm_propose_trials(rgm_walker *walker, size_t count)
{
    rgm_stream_fill(&walker->stream, walker->words, count);
    propose[walker->stream.isa](walker->words, count, walker->chain->arcs, walker->chain->pairs,
                                walker->first, walker->second);
    for (size_t i = 0; walker->chain->form == RGM_FORM_ARCS_BOTH_WAYS && i < count; i++) {
        if (rgm_mixes_modes(walker->chain,
                            rgm_swap_at(walker, walker->first[i], walker->second[i]))) {
            walker->second[i] = walker->first[i];
        }
    }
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

void rgm_reverse_cycle(rgm_walker *walker, uint32_t first, uint32_t second, uint32_t third)
{
    rgm_node *ends = walker->ends;
    const uint32_t places[] = {first, second, third};
    for (size_t i = 0; i < RGM_COUNT_OF(places); i++) {
        rgm_edge_set_put(&walker->set, ends[places[i] ^ 1], ends[places[i]], false);
        rgm_edge_set_put(&walker->set, ends[places[i]], ends[places[i] ^ 1], true);
    }
    ends[first] = ends[third ^ 1];
    ends[second] = ends[first ^ 1];
    ends[third] = ends[second ^ 1];
}

/* The plain form of a trial, which the kernels fall back on for whatever is unusual. Inlined, it
 * would take the registers that they need. */
__attribute__((noinline)) static void make_trial(rgm_walker *walker, uint32_t first,
                                                 uint32_t second)
{
    rgm_swap move = rgm_swap_at(walker, first, second);
    if (move.b == move.c) {
        uint32_t third = rgm_find_cycle(walker, first, second);
        if (third != 0) {
            rgm_reverse_cycle(walker, first, second, third);
            walker->accepted++;
        }
    } else if (!rgm_is_blocked(&walker->set, move, walker->chain->flags & RGM_KEEP_MUTUAL)) {
        rgm_make_swap(walker, move, rgm_swaps_mutual_pairs(walker->chain, move));
        walker->accepted++;
    }
}

/* Whether a trial succeeds is a coin toss in a dense graph, so nothing branches on it unless trials
 * `seldom_fail`. Then the branch is cheaper, since the stores need not wait for the loads. */
RGM_INLINE void swap_in_matrix(rgm_walker *walker, size_t count, obstacle rule, bool seldom_fail)
{
    const rgm_edge_set set = walker->set;
    const bool directed = rule != SAME_EDGE;
    const uint64_t arc_ends = 2 * walker->chain->arcs;
    rgm_node *ends = walker->ends;
    uint64_t accepted = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t first = walker->first[i];
        uint64_t second = walker->second[i];
        rgm_node a = ends[first - 1];
        rgm_node b = ends[first];
        rgm_node c = ends[second ^ 1];
        rgm_node d = ends[second];
        if (__builtin_expect(directed && (b == c || (rule == EITHER_ARC && first > arc_ends)), 0)) {
            make_trial(walker, (uint32_t)first, (uint32_t)second);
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
        if (seldom_fail && blocked) {
            continue;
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
    }
    walker->accepted += accepted;
}

/* The pairs that a swap gains, those that it loses, and the reverses of those. */
enum {
    AD,
    CB,
    AB,
    CD,
    DA,
    BC,
    BA,
    DC,
    PAIRS
};

/* Trials whose pairs were hashed in vectors, ahead of time. A trial in between may have moved one
 * of their nodes, so each has a copy of its two links to check. */
typedef struct {
    uint64_t links[2][RGM_TRIALS_AHEAD];
    uint32_t buckets[PAIRS][RGM_TRIALS_AHEAD];
    uint32_t keys[PAIRS][RGM_TRIALS_AHEAD];
} group;

RGM_INLINE uint64_t link_at(const rgm_node *ends, uint64_t place)
{
    uint64_t link;
    memcpy(&link, ends + (place & ~UINT64_C(1)), sizeof link);
    return link;
}

RGM_INLINE rgm_node end_of(uint64_t link, uint32_t place)
{
    return (rgm_node)(place % 2 == (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__) ? link >> 32 : link);
}

RGM_INLINE void hash_pairs(const rgm_edge_set *set, const rgm_node *u, const rgm_node *v,
                           obstacle rule, size_t pair, group *restrict next)
{
#pragma GCC unroll 1
    for (size_t i = 0; i < RGM_TRIALS_AHEAD; i++) {
        rgm_probe probe = rgm_probe_of(set, u[i], v[i], rule != SAME_EDGE);
        next->buckets[pair][i] = probe.bucket;
        next->keys[pair][i] = probe.key;
    }
}

RGM_INLINE void copy_links(const rgm_walker *walker, size_t start, group *restrict next)
{
    const rgm_node *ends = walker->ends;
    const uint32_t *first = walker->first + start;
    const uint32_t *second = walker->second + start;
    for (size_t i = 0; i < RGM_TRIALS_AHEAD; i++) {
        __builtin_prefetch(&ends[first[i + RGM_TRIALS_AHEAD]], 1);
        __builtin_prefetch(&ends[second[i + RGM_TRIALS_AHEAD]], 1);
        next->links[0][i] = link_at(ends, first[i]);
        next->links[1][i] = link_at(ends, second[i]);
    }
}

RGM_INLINE void prepare_group(const rgm_walker *walker, size_t start, obstacle rule,
                              group *restrict next)
{
    const uint32_t *first = walker->first + start;
    const uint32_t *second = walker->second + start;
    uint32_t arcs = walker->chain->arcs;
    rgm_node a[RGM_TRIALS_AHEAD], b[RGM_TRIALS_AHEAD], c[RGM_TRIALS_AHEAD], d[RGM_TRIALS_AHEAD];
#pragma GCC unroll 1
    for (size_t i = 0; i < RGM_TRIALS_AHEAD; i++) {
        a[i] = end_of(next->links[0][i], 0);
        b[i] = end_of(next->links[0][i], 1);
        c[i] = end_of(next->links[1][i], second[i] ^ 1);
        d[i] = end_of(next->links[1][i], second[i]);
    }
    hash_pairs(&walker->set, a, d, rule, AD, next);
    hash_pairs(&walker->set, c, b, rule, CB, next);
    hash_pairs(&walker->set, a, b, rule, AB, next);
    hash_pairs(&walker->set, c, d, rule, CD, next);
    if (rule >= EITHER_ARC) {
        hash_pairs(&walker->set, d, a, rule, DA, next);
        hash_pairs(&walker->set, b, c, rule, BC, next);
    }
    if (rule == EITHER_ARC_OFTEN_MUTUAL) {
        hash_pairs(&walker->set, b, a, rule, BA, next);
        hash_pairs(&walker->set, d, c, rule, DC, next);
        /* Only a mutual pair loses those two, so other trials should not fetch their buckets. */
        for (size_t i = 0; i < RGM_TRIALS_AHEAD; i++) {
            uint32_t if_pair = -(uint32_t)(first[i] / 2 >= arcs);
            next->buckets[BA][i] &= if_pair;
            next->buckets[DC][i] &= if_pair;
        }
    }
    /* An unusual trial gets a copy that matches no link, which spares it a check of its own. */
#pragma GCC unroll 1
    for (size_t i = 0; i < RGM_TRIALS_AHEAD; i++) {
        bool is_unusual = (a[i] == d[i]) | (c[i] == b[i]) |
                          (next->buckets[AD][i] == next->buckets[CB][i]) |
                          ((rule == EITHER_ARC) & (first[i] / 2 >= arcs));
        next->links[0][i] |= -(uint64_t)is_unusual;
    }
}

RGM_INLINE void prefetch_buckets(const rgm_bucket *table, const group *next, size_t i,
                                 obstacle rule)
{
    size_t pairs = rule < EITHER_ARC ? DA : rule == EITHER_ARC ? BA : PAIRS;
    for (size_t pair = 0; pair < pairs; pair++) {
        __builtin_prefetch(&table[next->buckets[pair][i]], 1);
    }
}

RGM_INLINE rgm_probe probe_of(const group *now, size_t i, size_t pair)
{
    return (rgm_probe){now->buckets[pair][i], now->keys[pair][i]};
}

typedef enum {
    REFUSED,
    MADE,
    LEFT_UNDONE /* It is unusual, or its nodes have moved. */
} outcome;

RGM_INLINE outcome swap_in_buckets(const rgm_walker *walker, rgm_bucket *table, rgm_node *ends,
                                   const group *now, size_t i, uint64_t first, uint64_t second,
                                   obstacle rule)
{
    if (__builtin_expect(now->links[0][i] != link_at(ends, first) ||
                             now->links[1][i] != link_at(ends, second),
                         0)) {
        return LEFT_UNDONE;
    }
    rgm_bucket *ad = &table[now->buckets[AD][i]];
    rgm_bucket *cb = &table[now->buckets[CB][i]];
    rgm_bucket *ab = &table[now->buckets[AB][i]];
    rgm_bucket *cd = &table[now->buckets[CD][i]];
    uint32_t at_ad = rgm_bucket_look(ad, now->keys[AD][i]);
    uint32_t at_cb = rgm_bucket_look(cb, now->keys[CB][i]);
    if ((at_ad | at_cb) & RGM_KEY_FOUND ||
        (rule >= EITHER_ARC && (rgm_probe_finds(&walker->set, probe_of(now, i, DA)) ||
                                rgm_probe_finds(&walker->set, probe_of(now, i, BC))))) {
        return REFUSED;
    }
    /* A bucket with a list is full. */
    if (__builtin_expect(!(at_ad & RGM_EMPTY_PLACES) || !(at_cb & RGM_EMPTY_PLACES) ||
                             (ab->words[RGM_BUCKET_LIST] | cd->words[RGM_BUCKET_LIST]) != 0,
                         0)) {
        return LEFT_UNDONE;
    }
    rgm_bucket_drop(ab, now->keys[AB][i]);
    rgm_bucket_drop(cd, now->keys[CD][i]);
    rgm_bucket_put(ad, at_ad, now->keys[AD][i]);
    rgm_bucket_put(cb, at_cb, now->keys[CB][i]);
    if (rule == EITHER_ARC_OFTEN_MUTUAL && first / 2 >= walker->chain->arcs) {
        rgm_probe_remove(&walker->set, probe_of(now, i, BA));
        rgm_probe_remove(&walker->set, probe_of(now, i, DC));
        rgm_probe_add(&walker->set, probe_of(now, i, DA));
        rgm_probe_add(&walker->set, probe_of(now, i, BC));
    }
    rgm_exchange_words(ends, first, second);
    return MADE;
}

/* While one group of trials is made, the next one's buckets and the links of the one after that are
 * on their way from memory. */
RGM_INLINE void swap_in_table(rgm_walker *walker, size_t count, obstacle rule)
{
    rgm_bucket *table = walker->set.table;
    rgm_node *ends = walker->ends;
    uint64_t accepted = 0;
    group groups[3];
    group *now = &groups[0], *next = &groups[1], *later = &groups[2];
    copy_links(walker, 0, now);
    copy_links(walker, RGM_TRIALS_AHEAD, next);
    prepare_group(walker, 0, rule, now);
    for (size_t start = 0; start < count; start += RGM_TRIALS_AHEAD) {
        prepare_group(walker, start + RGM_TRIALS_AHEAD, rule, next);
        copy_links(walker, start + 2 * RGM_TRIALS_AHEAD, later);
        for (size_t i = 0, last = rgm_min(RGM_TRIALS_AHEAD, count - start); i < last; i++) {
            prefetch_buckets(table, next, i, rule);
            uint32_t first = walker->first[start + i];
            uint32_t second = walker->second[start + i];
            outcome result = swap_in_buckets(walker, table, ends, now, i, first, second, rule);
            if (result == LEFT_UNDONE) {
                make_trial(walker, first, second);
            }
            accepted += result == MADE;
        }
        group *done = now;
        now = next, next = later, later = done;
    }
    walker->accepted += accepted;
}

RGM_KERNEL(void, swap_in_any_table, (walker, count, rule), rgm_walker *walker, size_t count,
           obstacle rule)
{
    if (rule == EITHER_ARC && walker->chain->pairs > walker->chain->arcs / ARCS_PER_PAIR) {
        swap_in_table(walker, count, EITHER_ARC_OFTEN_MUTUAL);
    } else if (rule == EITHER_ARC) {
        swap_in_table(walker, count, EITHER_ARC);
    } else if (rule == SAME_ARC) {
        swap_in_table(walker, count, SAME_ARC);
    } else {
        swap_in_table(walker, count, SAME_EDGE);
    }
}

RGM_INLINE void swap_in_any_matrix(rgm_walker *walker, size_t count, obstacle rule,
                                   bool seldom_fail)
{
    if (rule == EITHER_ARC) {
        swap_in_matrix(walker, count, EITHER_ARC, seldom_fail);
    } else if (rule == SAME_ARC) {
        swap_in_matrix(walker, count, SAME_ARC, seldom_fail);
    } else {
        swap_in_matrix(walker, count, SAME_EDGE, seldom_fail);
    }
}

void rgm_make_trials(rgm_walker *walker, size_t count)
{
    obstacle rule = walker->chain->flags & RGM_KEEP_MUTUAL ? EITHER_ARC
                    : walker->set.directed                 ? SAME_ARC
                                                           : SAME_EDGE;
    uint64_t before = walker->trials - count;
    if (walker->set.loops) {
        rgm_make_trials_with_loops(walker, count);
    } else if (!walker->set.cells) {
        swap_in_any_table[walker->stream.isa](walker, count, rule);
    } else if (TRIALS_PER_FAILURE * (before - rgm_min(walker->accepted, before)) < before) {
        swap_in_any_matrix(walker, count, rule, true);
    } else {
        swap_in_any_matrix(walker, count, rule, false);
    }
}
