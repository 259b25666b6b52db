/* The steps that the passes of a chain are made of. */
#ifndef RGM_ERGM_CHAIN_STEPS_H
#define RGM_ERGM_CHAIN_STEPS_H

#include "core/pace.h"
#include "ergm/chain/chain.h"

typedef struct {
    rgm_node tail, head;
} rgm_tie;

/* toggles.c and exchanges.c. Each makes its passes of one sweep. */
rgm_status rgm_sweep_toggles(rgm_context *context, rgm_ergm_chain *chain, const rgm_ergm_law *law);
rgm_status rgm_sweep_exchanges(rgm_context *context, rgm_ergm_chain *chain,
                               const rgm_ergm_law *law);

/* chain.c. Brings chain->ties up to date. */
rgm_status rgm_list_ties(rgm_context *context, rgm_ergm_chain *chain);
void rgm_draw_thresholds(rgm_ergm_chain *chain);

/* A move is accepted if the logarithm of its Hastings ratio is above this. */
RGM_INLINE double rgm_next_threshold(rgm_ergm_chain *chain)
{
    if (__builtin_expect(chain->thresholds_left == 0, 0)) {
        rgm_draw_thresholds(chain);
    }
    return chain->thresholds[--chain->thresholds_left];
}

/* Counts proposals, and polls. Each may read the neighbours of `degree` nodes. */
RGM_INLINE rgm_status rgm_count_proposals(rgm_context *context, rgm_ergm_chain *chain,
                                          uint64_t count, uint64_t degree)
{
    chain->proposals += count;
    return rgm_spend(context, &chain->spent, 1 + count * (4 + degree));
}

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
        return law->listed_odds[place];
    }
    if (!law->space->cell_parts) {
        pair.log_odds = rgm_independent_log_odds(law, tie.tail, tie.head, true, chain->scratch);
    }
    return pair;
}

/* A pair, tied or not, with the chance that its odds give. The law must have some births. */
RGM_INLINE rgm_tie rgm_draw_pair(rgm_ergm_chain *chain, const rgm_ergm_law *law)
{
    const rgm_birth_place *place =
        &law->birth_places[rgm_alias_draw(&law->births, rgm_random_word(&chain->stream))];
    uint64_t word = rgm_random_word(&chain->stream);
    uint64_t tail = place->starts[0] + rgm_take_below(&word, place->sizes[0]);
    uint64_t head = place->starts[1] + rgm_take_below(&word, place->sizes[1]);
    head += (place->starts[0] == place->starts[1]) & (head >= tail);
    return (rgm_tie){law->members[tail], law->members[head]};
}

/* False only if the ends have no neighbour in common, in any direction. */
RGM_INLINE bool rgm_may_be_near(const rgm_toggle_graph *graph, bool directed, rgm_tie tie)
{
    const rgm_toggle_row *out = graph->rows[RGM_SIDE_OUT];
    const rgm_toggle_row *in = graph->rows[RGM_SIDE_IN];
    return (out[tie.tail].signature | (directed ? in[tie.tail].signature : 0)) &
           (out[tie.head].signature | (directed ? in[tie.head].signature : 0));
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

/* The neighbour at a place below rgm_whole_degree(). */
RGM_INLINE rgm_node rgm_neighbor_at(const rgm_toggle_graph *graph, bool directed, rgm_node node,
                                    uint64_t place)
{
    uint32_t out = rgm_toggle_degree(graph, RGM_SIDE_OUT, node);
    bool inward = directed && place >= out;
    return rgm_toggle_neighbors(graph, (rgm_side)inward, node)[inward ? place - out : place];
}

#endif
