/* The passes that remove some ties and add as many others. A move is carried out on the graph, one
 * toggle at a time so that the change statistics add up, and is undone if it is refused.
 *
 * A new tie is proposed by its dyad-independent odds, by closing a two-path, or by reciprocating an
 * arc. The Hastings ratio takes the whole mixture, since a tie that one way makes another unmakes.
 */
#include "ergm/chain/steps.h"

enum {
    MOST_EXCHANGED = 3,
    REVERSAL_ODDS = 4,
    /* The shares of the ways to propose, tuned on friendship networks. */
    WHOLE_SHARE = 1024,
    CLOSING_SHARE = 240,
    RECIPROCATING_SHARE = 200
};

typedef struct {
    rgm_context *context;
    rgm_ergm_chain *chain;
    const rgm_ergm_law *law;
    bool directed;
    uint32_t closing_share;
    uint32_t reciprocating_share;
    uint32_t odds_share;

    rgm_tie removed[MOST_EXCHANGED];
    rgm_tie added[MOST_EXCHANGED];
    double log_odds; /* Of the move so far. */
} exchange;

RGM_INLINE void weigh(exchange *move, rgm_tie tie, bool present)
{
    rgm_ergm_chain *chain = move->chain;
    double sign = present ? -1 : 1;
    move->log_odds += sign * rgm_odds_of(chain, move->law, tie).log_odds;
    bool near = rgm_may_be_near(chain->graph, move->directed, tie);
    if (!near && move->law->only_closes_triangles) {
        return;
    }
    move->log_odds += sign * rgm_weigh_dependent(chain, move->law, tie, present, near);
    for (size_t k = 0; k < move->law->count; k++) {
        chain->pending[k] += sign * chain->change[k];
        chain->change[k] = 0;
    }
}

/* Removes tie number `index` of the move. */
RGM_INLINE void remove_tie(exchange *move, int index, rgm_tie tie)
{
    move->log_odds = index == 0 ? 0 : move->log_odds;
    move->removed[index] = tie;
    weigh(move, tie, true);
    rgm_toggle_remove(move->chain->graph, tie.tail, tie.head);
}

/* For each new tie but the last, which is not added unless the move is accepted. */
RGM_INLINE rgm_status add_tie(exchange *move, int index, rgm_tie tie)
{
    move->added[index] = tie;
    weigh(move, tie, false);
    return rgm_toggle_add(move->context, move->chain->graph, tie.tail, tie.head);
}

/* Undoes a move that has removed `count` ties, and added one fewer. */
RGM_INLINE rgm_status undo(exchange *move, int count)
{
    rgm_toggle_graph *graph = move->chain->graph;
    rgm_count_dependent(move->chain, move->law, move->chain->pending, 0);
    for (int i = 0; i < count - 1; i++) {
        rgm_toggle_remove(graph, move->added[i].tail, move->added[i].head);
    }
    for (int i = 0; i < count; i++) {
        RGM_TRY(rgm_toggle_add(move->context, graph, move->removed[i].tail, move->removed[i].head));
    }
    return RGM_OK;
}

/* Ends such a move with the tie `last`, or undoes it. `hastings` is the chance of proposing the way
 * back over that of the way there. */
RGM_INLINE rgm_status settle(exchange *move, int count, rgm_tie last, double hastings)
{
    rgm_ergm_chain *chain = move->chain;
    weigh(move, last, false);
    /* Most moves are refused by log(x) <= x - 1, which spares the logarithm. */
    double lead = move->log_odds - rgm_next_threshold(chain);
    if (!(lead + hastings > 1 && lead + log(hastings) > 0)) {
        return undo(move, count);
    }
    chain->accepted++;
    rgm_count_dependent(chain, move->law, chain->pending, 1);
    return rgm_toggle_add(move->context, chain->graph, last.tail, last.head);
}

/* Whether, with one tie removed, adding this one would leave all four ends within their bounds. */
RGM_INLINE bool keeps_bounds(const exchange *move, rgm_tie tie)
{
    const rgm_constraints *constraints = &move->chain->space->constraints;
    const rgm_node old[2] = {move->removed[0].tail, move->removed[0].head};
    const rgm_node new[2] = {tie.tail, tie.head};
    bool within = true;
    for (int side = 0; constraints->bounded && side < 2; side++) {
        const rgm_toggle_row *rows = move->chain->graph->rows[side];
        bool regained = old[side] == new[side] || (!move->directed && old[side] == new[!side]);
        within &= rows[old[side]].degree + regained >= constraints->least[side] &&
                  rows[new[side]].degree < constraints->most[side];
    }
    return within;
}

RGM_INLINE rgm_tie tie_from(rgm_side side, rgm_node own, rgm_node far)
{
    return side == RGM_SIDE_OUT ? (rgm_tie){own, far} : (rgm_tie){far, own};
}

/* These return `node` itself if it has no such neighbour. */
RGM_INLINE rgm_node neighbor_of(const rgm_toggle_graph *graph, rgm_side side, rgm_node node,
                                uint64_t *word)
{
    const rgm_toggle_row *row = &graph->rows[side][node];
    return row->degree ? row->nodes[rgm_take_below(word, row->degree)] : node;
}

/* Goes on along the two-path from `from` through `middle`. In a directed graph, that may lead back.
 */
RGM_INLINE rgm_node far_end(const exchange *move, rgm_node from, rgm_node middle, uint64_t *word)
{
    const rgm_toggle_graph *graph = move->chain->graph;
    uint32_t degree = rgm_whole_degree(graph, move->directed, middle);
    rgm_node drawn = rgm_neighbor_at(graph, move->directed, middle,
                                     rgm_take_below(word, degree - !move->directed));
    return drawn == from && !move->directed ? rgm_neighbor_at(graph, false, middle, degree - 1)
                                            : drawn;
}

/* The sum over the two-paths between a and b, in any directions, of the chance of far_end(). */
RGM_INLINE double weigh_two_paths(const exchange *move, rgm_node a, rgm_node b)
{
    const rgm_toggle_graph *graph = move->chain->graph;
    double sum = 0;
    for (int sides = 0; move->closing_share && sides < (move->directed ? 4 : 1); sides++) {
        rgm_shared_walk walk =
            rgm_walk_shared(graph, (rgm_side)(sides / 2), a, (rgm_side)(sides % 2), b);
        for (rgm_node middle; rgm_next_shared(graph, &walk, &middle);) {
            sum += 1.0 / (rgm_whole_degree(graph, move->directed, middle) - !move->directed);
        }
    }
    return sum;
}

/* A pair anywhere in the graph. If its ends are equal, the proposal has come to nothing. */
RGM_INLINE rgm_tie propose_tie(const exchange *move)
{
    rgm_ergm_chain *chain = move->chain;
    uint64_t word = rgm_random_word(&chain->stream);
    uint64_t way = rgm_take_below(&word, WHOLE_SHARE);
    if (way < move->odds_share) {
        return move->law->births.count ? rgm_draw_pair(chain, move->law) : (rgm_tie){0};
    }
    if (chain->ties.count == 0) {
        return (rgm_tie){0};
    }
    uint64_t end = rgm_take_below(&word, 2 * chain->ties.count);
    if (way < move->odds_share + move->reciprocating_share) {
        rgm_tie reverse = rgm_tie_at(&chain->ties, end / 2);
        return (rgm_tie){reverse.head, reverse.tail};
    }
    word = rgm_random_word(&chain->stream);
    rgm_node from = chain->ties.ends[end ^ 1];
    return (rgm_tie){from, far_end(move, from, chain->ties.ends[end], &word)};
}

/* In proportion to the chance that propose_tie() gives this one. */
RGM_INLINE double tie_chance(const exchange *move, rgm_tie tie)
{
    rgm_ergm_chain *chain = move->chain;
    double ways = move->closing_share * weigh_two_paths(move, tie.tail, tie.head);
    if (move->directed) {
        ways =
            ways / 2 + move->reciprocating_share * rgm_toggle_has(chain->graph, tie.head, tie.tail);
    }
    return move->odds_share * exp(rgm_odds_of(chain, move->law, tie).log_chance) +
           (ways > 0 ? ways / (double)chain->ties.count : 0);
}

/* Removes a uniform tie, and proposes another in the graph that is left. */
RGM_INLINE rgm_status move_tie(exchange *move)
{
    rgm_ergm_chain *chain = move->chain;
    uint64_t place = rgm_random_below(&chain->stream, chain->ties.count);
    rgm_tie old = rgm_tie_at(&chain->ties, place);
    remove_tie(move, 0, old);
    rgm_unlist_tie(&chain->ties, place);
    rgm_tie new = propose_tie(move);
    uint64_t accepted = chain->accepted;
    if (new.tail != new.head && !rgm_toggle_has(chain->graph, new.tail, new.head) &&
        keeps_bounds(move, new)) {
        RGM_TRY(settle(move, 1, new, tie_chance(move, old) / tie_chance(move, new)));
    } else {
        RGM_TRY(undo(move, 1));
    }
    rgm_tie kept = chain->accepted > accepted ? new : old;
    return rgm_edge_list_add(move->context, &chain->ties, kept.tail, kept.head);
}

static rgm_status move_ties(exchange move)
{
    rgm_ergm_chain *chain = move.chain;
    RGM_TRY(rgm_list_ties(move.context, chain));
    uint64_t degree = 2 * chain->ties.count / chain->graph->n;
    for (uint64_t i = 0; i < chain->ties.count; i++) {
        RGM_TRY(move_tie(&move));
        RGM_TRY(rgm_count_proposals(move.context, chain, 1, degree));
    }
    return RGM_OK;
}

/* A new partner on that side. If it is the node itself, the proposal has come to nothing. */
RGM_INLINE rgm_node propose_partner(const exchange *move, rgm_side side, rgm_node own)
{
    const rgm_toggle_graph *graph = move->chain->graph;
    const rgm_node_sets *groups = &move->law->space->groups;
    uint64_t word = rgm_random_word(&move->chain->stream);
    uint64_t way = rgm_take_below(&word, WHOLE_SHARE);
    if (way < move->closing_share) {
        uint32_t degree = rgm_whole_degree(graph, move->directed, own);
        if (degree == 0) {
            return own;
        }
        uint64_t place = rgm_take_below(&word, degree);
        return far_end(move, own, rgm_neighbor_at(graph, move->directed, own, place), &word);
    }
    if (way < move->closing_share + move->reciprocating_share) {
        return neighbor_of(graph, rgm_other_side(side), own, &word);
    }
    uint32_t group = rgm_alias_draw(&move->law->partners[side][groups->of_node[own]],
                                    rgm_random_word(&move->chain->stream));
    uint64_t place = rgm_take_below(&word, rgm_set_size(groups, group));
    return groups->members[groups->starts[group] + place];
}

/* In proportion to the chance that propose_partner() gives `far`. */
RGM_INLINE double partner_chance(const exchange *move, rgm_side side, rgm_node own, rgm_node far)
{
    const rgm_toggle_graph *graph = move->chain->graph;
    uint64_t cell = rgm_cell_of(move->law->space, (rgm_tie){own, far});
    double chance = move->odds_share * move->law->partner_chances[side][cell];
    double paths = weigh_two_paths(move, own, far);
    if (paths > 0) {
        chance += move->closing_share * paths / rgm_whole_degree(graph, move->directed, own);
    }
    rgm_side far_side = rgm_other_side(side);
    if (move->reciprocating_share && rgm_toggle_is_neighbor(graph, far_side, own, far)) {
        chance += (double)move->reciprocating_share / rgm_toggle_degree(graph, far_side, own);
    }
    return chance;
}

/* A node drops one of its partners, and takes a new one. In a swap, the old partner takes over one
 * of the new partner's ties, so that no degree changes. */
RGM_INLINE rgm_status change_partner(exchange *move, rgm_side side, rgm_node own, bool swap)
{
    const rgm_toggle_graph *graph = move->chain->graph;
    rgm_side far_side = rgm_other_side(side);
    uint64_t word = rgm_random_word(&move->chain->stream);
    rgm_node old = neighbor_of(graph, side, own, &word);
    remove_tie(move, 0, tie_from(side, own, old));
    rgm_node new = propose_partner(move, side, own);
    rgm_tie tie = tie_from(side, own, new);
    if (new == own || new == old || rgm_toggle_has(graph, tie.tail, tie.head) ||
        !(swap || keeps_bounds(move, tie))) {
        return undo(move, 1);
    }
    double there = partner_chance(move, side, own, new);
    if (!swap) {
        return settle(move, 1, tie, partner_chance(move, side, own, old) / there);
    }
    rgm_node other = neighbor_of(graph, far_side, new, &word);
    if (other == new || other == old || rgm_toggle_is_neighbor(graph, side, other, old)) {
        return undo(move, 1);
    }
    there /= rgm_toggle_degree(graph, far_side, new);
    remove_tie(move, 1, tie_from(side, other, new));
    RGM_TRY(add_tie(move, 0, tie_from(side, other, old)));
    double back = partner_chance(move, side, own, old) / rgm_toggle_degree(graph, far_side, old);
    return settle(move, 2, tie, back / there);
}

/* Each node in turn makes a move for each of its ties, whose number no such move changes. */
RGM_INLINE rgm_status change_partners(exchange *move, rgm_side side, bool swap)
{
    const rgm_ergm_space *space = move->chain->space;
    bool by_mode = space->modes && !move->directed;
    for (uint64_t node = 0; node < space->n; node++) {
        uint32_t degree = rgm_toggle_degree(move->chain->graph, side, (rgm_node)node);
        uint32_t count = by_mode && space->modes[node] != side ? 0 : degree;
        for (uint32_t i = 0; i < count; i++) {
            RGM_TRY(change_partner(move, side, (rgm_node)node, swap));
        }
        RGM_TRY(rgm_count_proposals(move->context, move->chain, count, degree));
    }
    move->chain->listed = false;
    return RGM_OK;
}

/* Only the swaps of an undirected graph, the commonest pass, get code of their own for each kind of
 * processor. Copies of all the passes take minutes to compile. */
RGM_KERNEL(rgm_status, swap_undirected, (given), const exchange *given)
{
    exchange move = *given;
    move.directed = false;
    move.reciprocating_share = 0;
    return change_partners(&move, RGM_SIDE_OUT, true);
}

static rgm_status change_any_partners(exchange move, rgm_side side, bool swap)
{
    return swap && !move.directed ? swap_undirected[move.context->isa](&move)
                                  : change_partners(&move, side, swap);
}

/* Swaps alone cannot turn a -> b -> c -> a round (Rao, Jana and Bandyopadhyay 1996). */
static rgm_status reverse_triangle(exchange *move, rgm_node first)
{
    const rgm_toggle_graph *graph = move->chain->graph;
    uint64_t word = rgm_random_word(&move->chain->stream);
    rgm_node nodes[4] = {first, neighbor_of(graph, RGM_SIDE_OUT, first, &word), 0, first};
    nodes[2] = neighbor_of(graph, RGM_SIDE_OUT, nodes[1], &word);
    for (int i = 0; i < 3; i++) {
        if (!rgm_toggle_has(graph, nodes[i], nodes[i + 1]) ||
            rgm_toggle_has(graph, nodes[i + 1], nodes[i])) {
            return RGM_OK;
        }
    }
    double hastings = (double)rgm_toggle_degree(graph, RGM_SIDE_OUT, nodes[1]) /
                      rgm_toggle_degree(graph, RGM_SIDE_OUT, nodes[2]);
    for (int i = 0; i < 3; i++) {
        remove_tie(move, i, (rgm_tie){nodes[i], nodes[i + 1]});
    }
    for (int i = 0; i < 2; i++) {
        RGM_TRY(add_tie(move, i, (rgm_tie){nodes[i + 1], nodes[i]}));
    }
    return settle(move, 3, (rgm_tie){first, nodes[2]}, hastings);
}

/* Most nodes are skipped, or a lone triangle would be reversed three times in every sweep. */
static rgm_status reverse_triangles(exchange move)
{
    rgm_ergm_chain *chain = move.chain;
    for (uint64_t i = 0; i < chain->graph->n; i++) {
        if (rgm_random_word(&chain->stream) % REVERSAL_ODDS == 0) {
            RGM_TRY(reverse_triangle(&move, (rgm_node)i));
            RGM_TRY(rgm_count_proposals(move.context, chain, 1, 0));
        }
    }
    return RGM_OK;
}

/* The freest kind of move that the constraints allow reaches every graph, unless bounds block it.
 * So only bounds call for the kinds that keep more, too. */
static rgm_status make_passes(exchange move)
{
    const rgm_ergm_space *space = move.chain->space;
    const bool *kept = space->constraints.keeps_degrees;
    bool bounded = space->constraints.bounded;
    if (!kept[RGM_SIDE_OUT] && !kept[RGM_SIDE_IN]) {
        RGM_TRY(move_ties(move));
    }
    for (int side = 0; side <= (move.directed || space->modes); side++) {
        if (!kept[!side] && (kept[side] || bounded)) {
            RGM_TRY(change_any_partners(move, (rgm_side)side, false));
        }
    }
    if (!(kept[RGM_SIDE_OUT] && kept[RGM_SIDE_IN]) && !bounded) {
        return RGM_OK;
    }
    RGM_TRY(change_any_partners(move, RGM_SIDE_OUT, true));
    return move.directed ? reverse_triangles(move) : RGM_OK;
}

rgm_status rgm_sweep_exchanges(rgm_context *context, rgm_ergm_chain *chain, const rgm_ergm_law *law)
{
    bool directed = law->space->directed;
    uint32_t closing = law->closes_two_paths ? CLOSING_SHARE : 0;
    uint32_t reciprocating = law->reciprocates ? RECIPROCATING_SHARE : 0;
    uint32_t rest = WHOLE_SHARE - closing - reciprocating;
    return make_passes((exchange){context, chain, law, directed, closing, reciprocating, rest});
}
