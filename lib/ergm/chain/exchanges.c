/* The moves that remove some ties and add as many others. Each is carried out on the graph, one
 * toggle at a time so that the change statistics add up, and is undone if it is refused. */
#include "ergm/chain/steps.h"

enum {
    MOST_EXCHANGED = 3,
    /* Of the moves that keep both degrees of a directed graph, one in this many is a reversal. */
    REVERSAL_ODDS = 16
};

typedef struct {
    rgm_context *context;
    rgm_ergm_chain *chain;
    const rgm_ergm_law *law;
    bool directed;
    const uint64_t *words;

    rgm_tie removed[MOST_EXCHANGED];
    rgm_tie added[MOST_EXCHANGED];
    int count;
    double log_odds; /* Of the dependent terms, so far. */
} exchange;

RGM_INLINE void weigh(exchange *move, rgm_tie tie, bool present)
{
    rgm_ergm_chain *chain = move->chain;
    const rgm_toggle_row *const *rows = (const rgm_toggle_row *const *)chain->graph->rows;
    bool near = (rows[0][tie.tail].signature | rows[1][tie.tail].signature) &
                (rows[0][tie.head].signature | rows[1][tie.head].signature);
    if (!near && move->law->only_closes_triangles) {
        return;
    }
    double sign = present ? -1 : 1;
    move->log_odds += sign * rgm_weigh_dependent(chain, move->law, tie, present, near);
    for (size_t k = 0; k < move->law->count; k++) {
        chain->pending[k] += sign * chain->change[k];
        chain->change[k] = 0;
    }
}

RGM_INLINE void remove_ties(exchange *move)
{
    for (int i = 0; i < move->count; i++) {
        weigh(move, move->removed[i], true);
        rgm_toggle_remove(move->chain->graph, move->removed[i].tail, move->removed[i].head);
    }
}

RGM_INLINE rgm_status add_ties(exchange *move)
{
    for (int i = 0; i < move->count; i++) {
        weigh(move, move->added[i], false);
        RGM_TRY(rgm_toggle_add(move->context, move->chain->graph, move->added[i].tail,
                               move->added[i].head));
    }
    return RGM_OK;
}

RGM_INLINE rgm_status put_back(exchange *move)
{
    rgm_count_dependent(move->chain, move->law, move->chain->pending, 0);
    for (int i = 0; i < move->count; i++) {
        RGM_TRY(rgm_toggle_add(move->context, move->chain->graph, move->removed[i].tail,
                               move->removed[i].head));
    }
    return RGM_OK;
}

/* Accepts or undoes a move that has been carried out. `hastings` is the chance of proposing the way
 * back over that of the way there. */
RGM_INLINE rgm_status settle(exchange *move, double hastings, bool *accepted)
{
    rgm_ergm_chain *chain = move->chain;
    const rgm_constraints *constraints = &chain->space->constraints;
    double gained = move->log_odds != 0 ? hastings * exp(move->log_odds) : hastings;
    double lost = rgm_word_to_unit(move->words[2]);
    bool allowed = true;
    for (int i = 0; i < move->count; i++) {
        rgm_tie old = move->removed[i];
        rgm_tie new = move->added[i];
        gained *= rgm_odds_of(chain, move->law, new).odds;
        lost *= rgm_odds_of(chain, move->law, old).odds;
        allowed &= !constraints->bounded ||
                   (rgm_within_bounds(constraints, chain->graph, old.tail, old.head, 0) &&
                    rgm_within_bounds(constraints, chain->graph, new.tail, new.head, 0));
    }
    *accepted = allowed && lost < gained;
    if (!*accepted) {
        for (int i = 0; i < move->count; i++) {
            rgm_toggle_remove(chain->graph, move->added[i].tail, move->added[i].head);
        }
        return put_back(move);
    }
    chain->accepted++;
    rgm_count_dependent(chain, move->law, chain->pending, 1);
    for (int i = 0; i < move->count; i++) {
        rgm_count_independent(chain, move->removed[i], -1);
        rgm_count_independent(chain, move->added[i], 1);
    }
    return RGM_OK;
}

/* Removes a uniform tie, and proposes a birth in the graph that is left. */
RGM_INLINE rgm_status move_tie(exchange *move, uint64_t word)
{
    rgm_ergm_chain *chain = move->chain;
    const rgm_ergm_law *law = move->law;
    uint64_t place = rgm_take_below(&word, chain->ties.count);
    rgm_tie old = move->removed[0] = rgm_tie_at(&chain->ties, place);
    move->count = 1;
    remove_ties(move);
    rgm_unlist_tie(&chain->ties, place);
    bool accepted = false;
    if (rgm_propose_birth(chain, law, move->directed, move->words[2] % RGM_WHOLE_SHARE, move->words,
                          move->added)) {
        rgm_tie new = move->added[0];
        bool near;
        double back = rgm_birth_chance(chain, law, move->directed, old,
                                       rgm_odds_of(chain, law, old), chain->ties.count, &near);
        double there = rgm_birth_chance(chain, law, move->directed, new,
                                        rgm_odds_of(chain, law, new), chain->ties.count, &near);
        RGM_TRY(add_ties(move));
        RGM_TRY(settle(move, back / there, &accepted));
    } else {
        RGM_TRY(put_back(move));
    }
    rgm_tie kept = accepted ? move->added[0] : old;
    return rgm_edge_list_add(move->context, &chain->ties, kept.tail, kept.head);
}

/* Unless degrees are kept, the list of ties must follow a move. The search is slow, but only a
 * lower bound on the degrees, or a bound with counted ties, comes here. */
RGM_INLINE rgm_status settle_and_list(exchange *move, double hastings)
{
    bool accepted;
    RGM_TRY(settle(move, hastings, &accepted));
    const bool *kept = move->chain->space->constraints.keeps_degrees;
    rgm_edge_list *ties = &move->chain->ties;
    for (int i = 0; accepted && !kept[0] && !kept[1] && i < move->count; i++) {
        uint64_t key = rgm_pair_key(move->removed[i].tail, move->removed[i].head, move->directed);
        rgm_node *ends = ties->ends;
        while (rgm_pair_key(ends[0], ends[1], move->directed) != key) {
            ends += 2;
        }
        ends[0] = move->added[i].tail;
        ends[1] = move->added[i].head;
    }
    return RGM_OK;
}

RGM_INLINE rgm_tie tie_from(rgm_side side, rgm_node own, rgm_node far)
{
    return side == RGM_SIDE_OUT ? (rgm_tie){own, far} : (rgm_tie){far, own};
}

/* Returns `node` itself if it has no neighbour there. */
RGM_INLINE rgm_node neighbor_of(const rgm_toggle_graph *graph, rgm_side side, rgm_node node,
                                uint64_t *word)
{
    const rgm_toggle_row *row = &graph->rows[side][node];
    return row->degree ? row->nodes[rgm_take_below(word, row->degree)] : node;
}

/* A new partner for a node that has a tie on that side, in the three ways of law.h. */
RGM_INLINE rgm_node propose_partner(const exchange *move, rgm_side side, rgm_node own)
{
    const rgm_ergm_law *law = move->law;
    const rgm_toggle_graph *graph = move->chain->graph;
    const rgm_node_sets *groups = &law->space->groups;
    uint32_t kind = move->words[2] % RGM_WHOLE_SHARE;
    uint64_t word = move->words[1];
    if (kind < law->closing_share) {
        rgm_node middle = rgm_any_neighbor(graph, move->directed, own, &word);
        return rgm_any_neighbor(graph, move->directed, middle, &word);
    }
    if (kind < law->closing_share + law->reciprocating_share) {
        return neighbor_of(graph, rgm_other_side(side), own, &word);
    }
    uint32_t group = rgm_alias_draw(&law->partners[side][groups->of_node[own]], move->words[0]);
    return groups
        ->members[groups->starts[group] + rgm_take_below(&word, rgm_set_size(groups, group))];
}

RGM_INLINE double partner_chance(const exchange *move, rgm_side side, rgm_node own, rgm_node far)
{
    const rgm_ergm_law *law = move->law;
    const rgm_toggle_graph *graph = move->chain->graph;
    double chance = (RGM_WHOLE_SHARE - law->closing_share - law->reciprocating_share) *
                    law->partner_chances[side][rgm_cell_of(law->space, (rgm_tie){own, far})];
    if (law->closing_share) {
        chance += law->closing_share * rgm_weigh_two_paths(graph, move->directed, own, far, 0) /
                  rgm_whole_degree(graph, move->directed, own);
    }
    if (law->reciprocating_share && rgm_toggle_is_neighbor(graph, rgm_other_side(side), own, far)) {
        chance +=
            (double)law->reciprocating_share / rgm_toggle_degree(graph, rgm_other_side(side), own);
    }
    return chance;
}

/* One end of a uniform tie gets a new partner. In a swap, the old partner takes over one of the new
 * partner's ties, so that no degree changes. */
RGM_INLINE rgm_status change_partner(exchange *move, rgm_side side, bool swap, uint64_t word)
{
    const rgm_toggle_graph *graph = move->chain->graph;
    const rgm_edge_list *ties = &move->chain->ties;
    rgm_side far_side = rgm_other_side(side);
    rgm_node own = ties->ends[2 * rgm_take_below(&word, ties->count) + side];
    rgm_node old = neighbor_of(graph, side, own, &word);
    rgm_node new = propose_partner(move, side, own);
    if (new == own || rgm_toggle_is_neighbor(graph, side, own, new)) {
        return RGM_OK;
    }
    move->removed[0] = tie_from(side, own, old);
    move->added[0] = tie_from(side, own, new);
    move->count = 1 + swap;
    double hastings = 1;
    if (swap) {
        rgm_node other = neighbor_of(graph, far_side, new, &word);
        if (other == new || other == old || rgm_toggle_is_neighbor(graph, side, other, old)) {
            return RGM_OK;
        }
        move->removed[1] = tie_from(side, other, new);
        move->added[1] = tie_from(side, other, old);
        hastings = (double)rgm_toggle_degree(graph, far_side, new) /
                   rgm_toggle_degree(graph, far_side, old);
    }
    hastings /= partner_chance(move, side, own, new);
    remove_ties(move);
    RGM_TRY(add_ties(move));
    return settle_and_list(move, hastings * partner_chance(move, side, own, old));
}

/* Swaps alone cannot turn a -> b -> c -> a round (Rao, Jana and Bandyopadhyay 1996). */
RGM_INLINE rgm_status reverse_triangle(exchange *move, rgm_side side, uint64_t word)
{
    const rgm_toggle_graph *graph = move->chain->graph;
    const rgm_edge_list *ties = &move->chain->ties;
    rgm_node nodes[3] = {ties->ends[2 * rgm_take_below(&word, ties->count) + side]};
    nodes[1] = neighbor_of(graph, side, nodes[0], &word);
    nodes[2] = neighbor_of(graph, side, nodes[1], &word);
    for (int i = 0; i < 3; i++) {
        rgm_tie arc = tie_from(side, nodes[i], nodes[(i + 1) % 3]);
        if (!rgm_toggle_has(graph, arc.tail, arc.head) ||
            rgm_toggle_has(graph, arc.head, arc.tail)) {
            return RGM_OK;
        }
        move->removed[i] = arc;
        move->added[i] = (rgm_tie){arc.head, arc.tail};
    }
    move->count = 3;
    remove_ties(move);
    RGM_TRY(add_ties(move));
    return settle_and_list(move, (double)rgm_toggle_degree(graph, side, nodes[1]) /
                                     rgm_toggle_degree(graph, side, nodes[0]));
}

/* Half of the proposals are of the freest kind that the constraints allow. Only bounds can block
 * that kind, so only with bounds are the others of the kinds that keep more. */
RGM_INLINE rgm_status propose(exchange *move, uint64_t word)
{
    const rgm_constraints *constraints = &move->chain->space->constraints;
    const bool *kept = constraints->keeps_degrees;
    bool freest = !constraints->bounded || rgm_take_below(&word, 2);
    if (freest && !constraints->keeps_edges) {
        return rgm_propose_toggle(move->context, move->chain, move->law, move->directed,
                                  move->words);
    }
    if (move->chain->ties.count == 0) {
        return RGM_OK;
    }
    if (freest && !kept[0] && !kept[1]) {
        return move_tie(move, word);
    }
    bool swap = (kept[0] && kept[1]) || (!freest && rgm_take_below(&word, 2));
    /* With only the in-degrees kept, the list has the right heads but not the right tails. */
    if (swap && move->directed && rgm_take_below(&word, REVERSAL_ODDS) == 0) {
        return reverse_triangle(move, kept[RGM_SIDE_IN] ? RGM_SIDE_IN : RGM_SIDE_OUT, word);
    }
    uint64_t side = kept[0] == kept[1] ? rgm_take_below(&word, 2) : kept[RGM_SIDE_IN];
    return change_partner(move, (rgm_side)side, swap, word);
}

RGM_KERNEL(rgm_status, propose_many, (context, chain, law, words, count), rgm_context *context,
           rgm_ergm_chain *chain, const rgm_ergm_law *law, const uint64_t *words, size_t count)
{
    exchange move = {context, chain, law, law->space->directed};
    for (size_t i = 0; i < count; i++) {
        move.words = words + RGM_WORDS_PER_PROPOSAL * i;
        move.log_odds = 0;
        RGM_TRY(propose(&move, rgm_random_word(&chain->stream)));
    }
    return RGM_OK;
}

rgm_status rgm_propose_exchanges(rgm_context *context, rgm_ergm_chain *chain,
                                 const rgm_ergm_law *law, const uint64_t *words, size_t count)
{
    return propose_many[context->isa](context, chain, law, words, count);
}
