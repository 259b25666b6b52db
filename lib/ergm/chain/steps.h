/* The steps that the moves of chain.h are made of. */
#ifndef RGM_ERGM_CHAIN_STEPS_H
#define RGM_ERGM_CHAIN_STEPS_H

#include "ergm/chain/chain.h"

enum {
    /* A proposal takes two words to choose its nodes. The top of a third decides whether it is
     * accepted, and the bottom what kind it is. */
    RGM_WORDS_PER_PROPOSAL = 3
};

typedef struct {
    rgm_node tail, head;
} rgm_tie;

/* exchanges.c. Makes `count` proposals under a constraint that toggles alone cannot serve. */
rgm_status rgm_propose_exchanges(rgm_context *context, rgm_ergm_chain *chain,
                                 const rgm_ergm_law *law, const uint64_t *words, size_t count);

RGM_INLINE rgm_tie rgm_tie_at(const rgm_edge_list *ties, uint64_t place)
{
    return (rgm_tie){ties->ends[2 * place], ties->ends[2 * place + 1]};
}

RGM_INLINE void rgm_unlist_tie(rgm_edge_list *ties, uint64_t place)
{
    ties->count--;
    memmove(ties->ends + 2 * place, ties->ends + 2 * ties->count, RGM_EDGE_BYTES);
}

RGM_INLINE uint64_t rgm_cell_of(const rgm_ergm_space *space, rgm_tie tie)
{
    return space->groups.of_node[tie.tail] * space->groups.count + space->groups.of_node[tie.head];
}

RGM_INLINE rgm_pair_odds rgm_odds_of(rgm_ergm_chain *chain, const rgm_ergm_law *law, rgm_tie tie)
{
    rgm_pair_odds pair = law->cells[rgm_cell_of(law->space, tie)];
    if (law->by_cell) {
        return pair;
    }
    uint64_t place = rgm_pair_place(law->listed, tie.tail, tie.head);
    if (place != RGM_NOT_LISTED) {
        pair.odds = law->listed_odds[place].odds;
        pair.chance += law->listed_odds[place].chance;
    } else if (!law->space->cell_parts) {
        pair.odds = rgm_independent_odds(law, tie.tail, tie.head, true, chain->scratch);
    }
    return pair;
}

/* Adds a tie's change in the dyad-independent statistics, times `sign`. */
RGM_INLINE void rgm_count_independent(rgm_ergm_chain *chain, rgm_tie tie, double sign)
{
    const rgm_ergm_space *space = chain->space;
    double *statistics = chain->statistics;
    if (space->cell_parts && !rgm_is_listed(&space->special, tie.tail, tie.head)) {
        const rgm_part *parts = space->cell_parts + rgm_cell_of(space, tie) * space->width;
        for (size_t i = 0; i < space->width; i++) {
            statistics[parts[i].index] += sign * parts[i].value;
        }
        return;
    }
    rgm_add_independent(space, tie.tail, tie.head, false, chain->scratch);
    for (size_t k = 0; k < space->count; k++) {
        statistics[k] += sign * chain->scratch[k];
        chain->scratch[k] = 0;
    }
}

/* Puts the change in the law's other values into chain->change, and returns its log odds. Unless
 * `near`, the ends are known to have no neighbour in common. */
RGM_INLINE double rgm_weigh_dependent(rgm_ergm_chain *chain, const rgm_ergm_law *law, rgm_tie tie,
                                      bool present, bool near)
{
    for (size_t i = 0; i < law->term_count; i++) {
        const rgm_term *term = &law->terms[i];
        if (near || !term->closes_triangles) {
            term->change(term, chain->graph, tie.tail, tie.head, present,
                         chain->change + term->first);
        }
    }
    double sum = 0;
    for (size_t k = 0; k < law->count; k++) {
        sum += law->weights[k] * chain->change[k];
    }
    return sum;
}

/* Adds the law's `values` to the statistics, times `sign`, and clears them. */
RGM_INLINE void rgm_count_dependent(rgm_ergm_chain *chain, const rgm_ergm_law *law, double *values,
                                    double sign)
{
    for (size_t k = 0; k < law->count; k++) {
        chain->statistics[law->places[k]] += sign * values[k];
        values[k] = 0;
    }
}

RGM_INLINE rgm_node rgm_any_neighbor(const rgm_toggle_graph *graph, bool directed, rgm_node node,
                                     uint64_t *word)
{
    uint64_t place = rgm_take_below(word, rgm_whole_degree(graph, directed, node));
    uint32_t out = rgm_toggle_degree(graph, RGM_SIDE_OUT, node);
    return place < out ? rgm_toggle_neighbors(graph, RGM_SIDE_OUT, node)[place]
                       : rgm_toggle_neighbors(graph, RGM_SIDE_IN, node)[place - out];
}

/* The sum over the two-paths between a and b, in any directions, of 1 / (the middle's degree less
 * `spared`). It does not depend on a tie between a and b. */
RGM_INLINE double rgm_weigh_two_paths(const rgm_toggle_graph *graph, bool directed, rgm_node a,
                                      rgm_node b, uint32_t spared)
{
    double sum = 0;
    for (int sides = 0; sides < (directed ? 4 : 1); sides++) {
        rgm_shared_walk walk =
            rgm_walk_shared(graph, (rgm_side)(sides / 2), a, (rgm_side)(sides % 2), b);
        for (rgm_node middle; rgm_next_shared(graph, &walk, &middle);) {
            sum += 1.0 / (rgm_whole_degree(graph, directed, middle) - spared);
        }
    }
    return sum;
}

/* Takes a uniform end of a uniform tie as the middle, and another of its neighbours. */
RGM_INLINE bool rgm_close_two_path(const rgm_ergm_chain *chain, bool directed,
                                   const uint64_t *words, rgm_tie *tie)
{
    uint64_t word = words[0];
    uint64_t end = rgm_take_below(&word, 2 * chain->ties.count);
    rgm_node middle = chain->ties.ends[end];
    tie->tail = chain->ties.ends[end ^ 1];
    word = words[1];
    if (directed) {
        tie->head = rgm_any_neighbor(chain->graph, directed, middle, &word);
    } else {
        const rgm_toggle_row *row = &chain->graph->rows[RGM_SIDE_OUT][middle];
        rgm_node drawn = row->nodes[rgm_take_below(&word, row->degree - 1)];
        tie->head = drawn == tie->tail ? row->nodes[row->degree - 1] : drawn;
    }
    return tie->head != tie->tail;
}

/* Returns false if the proposal comes to nothing. `kind` is uniform below RGM_WHOLE_SHARE. */
RGM_INLINE bool rgm_propose_birth(const rgm_ergm_chain *chain, const rgm_ergm_law *law,
                                  bool directed, uint32_t kind, const uint64_t *words, rgm_tie *tie)
{
    if (kind >= law->closing_share + law->reciprocating_share) {
        if (law->births.count == 0) {
            return false;
        }
        const rgm_birth_place *place = &law->birth_places[rgm_alias_draw(&law->births, words[0])];
        uint64_t word = words[1];
        uint64_t tail = place->starts[0] + rgm_take_below(&word, place->sizes[0]);
        uint64_t head = place->starts[1] + rgm_take_below(&word, place->sizes[1]);
        head += (place->starts[0] == place->starts[1]) & (head >= tail);
        *tie = (rgm_tie){law->members[tail], law->members[head]};
    } else if (chain->ties.count == 0) {
        return false;
    } else if (!directed || kind < law->closing_share) {
        if (!rgm_close_two_path(chain, directed, words, tie)) {
            return false;
        }
    } else {
        uint64_t word = words[0];
        rgm_tie reverse = rgm_tie_at(&chain->ties, rgm_take_below(&word, chain->ties.count));
        *tie = (rgm_tie){reverse.head, reverse.tail};
    }
    return !rgm_toggle_has(chain->graph, tie->tail, tie->head);
}

/* The chance that rgm_propose_birth() gives this tie, in the graph that lacks it and has `others`.
 * Sets `near` as rgm_weigh_dependent() wants it. */
RGM_INLINE double rgm_birth_chance(const rgm_ergm_chain *chain, const rgm_ergm_law *law,
                                   bool directed, rgm_tie tie, rgm_pair_odds pair, uint64_t others,
                                   bool *near)
{
    double ways = 0;
    *near = true;
    if (law->space->closes_triangles) {
        double paths = rgm_weigh_two_paths(chain->graph, directed, tie.tail, tie.head, !directed);
        *near = paths > 0;
        ways = law->closing_share * (directed ? paths / 2 : paths);
    }
    if (directed) {
        ways += law->reciprocating_share * rgm_toggle_has(chain->graph, tie.head, tie.tail);
    }
    return ways > 0 ? pair.chance + ways / (double)(RGM_WHOLE_SHARE * others) : pair.chance;
}

/* Proposes one birth or one death. */
RGM_INLINE rgm_status rgm_propose_toggle(rgm_context *context, rgm_ergm_chain *chain,
                                         const rgm_ergm_law *law, bool directed,
                                         const uint64_t *words)
{
    bool death = words[2] & RGM_WHOLE_SHARE;
    uint64_t word = words[0];
    uint64_t place = rgm_take_below(&word, chain->ties.count);
    rgm_tie tie;
    if (death ? chain->ties.count == 0
              : !rgm_propose_birth(chain, law, directed, words[2] % RGM_WHOLE_SHARE, words, &tie)) {
        return RGM_OK;
    }
    tie = death ? rgm_tie_at(&chain->ties, place) : tie;
    const rgm_constraints *constraints = &law->space->constraints;
    if (constraints->bounded &&
        !rgm_within_bounds(constraints, chain->graph, tie.tail, tie.head, death ? -1 : 1)) {
        return RGM_OK;
    }
    uint64_t others = chain->ties.count - death;
    rgm_pair_odds pair = rgm_odds_of(chain, law, tie);
    bool near;
    double upward =
        rgm_birth_chance(chain, law, directed, tie, pair, others, &near) * (double)(others + 1);
    bool depends = near || !law->only_closes_triangles;
    double odds =
        depends ? pair.odds * exp(rgm_weigh_dependent(chain, law, tie, death, near)) : pair.odds;
    double unit = rgm_word_to_unit(words[2]);
    bool accepted = death ? unit * odds <= upward : unit * upward < odds;
    double sign = death ? -1 : 1;
    if (depends) {
        rgm_count_dependent(chain, law, chain->change, sign * accepted);
    }
    if (!accepted) {
        return RGM_OK;
    }
    chain->accepted++;
    rgm_count_independent(chain, tie, sign);
    if (death) {
        rgm_unlist_tie(&chain->ties, place);
        rgm_toggle_remove(chain->graph, tie.tail, tie.head);
        return RGM_OK;
    }
    RGM_TRY(rgm_edge_list_add(context, &chain->ties, tie.tail, tie.head));
    return rgm_toggle_add(context, chain->graph, tie.tail, tie.head);
}

#endif
