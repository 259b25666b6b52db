/* The passes that add or remove one tie at a time.
 *
 * The first gives every tie a *slot*, and adds a Poisson number of empty slots at pairs that are
 * drawn by their dyad-independent odds. In a random order it then proposes to empty each full slot
 * and to fill each empty one. The empty slots are auxiliary variables, independent of the graph, so
 * the Hastings ratio is a pair's odds over its mean number of them. Where nothing but those odds
 * holds the ties, one pass renews them all.
 *
 * Triangles and reciprocity make some pairs far likelier than their odds say. So the second pass
 * goes over the nodes and toggles pairs of each one's neighbours, and the third toggles the
 * reverses of each one's arcs. Neither changes the ties from which its pairs are drawn, so its
 * proposals are symmetric. They are drawn at random, since the order of a row depends on the
 * chain's past. */
#include "ergm/chain/steps.h"
#include "random/binomial.h"

enum {
    /* Slots are drawn this many ahead, so that their rows are in the cache when they are needed. */
    SLOT_BATCH = 32,
    NODES_AHEAD = 2
};

typedef struct {
    rgm_context *context;
    rgm_ergm_chain *chain;
    const rgm_ergm_law *law;
    bool directed;
} sweep;

typedef struct {
    rgm_tie tie;
    bool full;
} slot;

/* Metropolis's rule, which counts the change in the statistics if it accepts. `log_ratio` is that
 * of adding the tie, but for the dependent terms. It is NaN for a forbidden tie, which may only go.
 */
RGM_INLINE bool accepts(sweep self, rgm_tie tie, double log_ratio, bool near, bool death)
{
    rgm_ergm_chain *chain = self.chain;
    const rgm_ergm_law *law = self.law;
    double sign = death ? -1 : 1;
    double threshold = sign * rgm_next_threshold(chain);
    if (!near && law->only_closes_triangles) {
        return (log_ratio > threshold) != death;
    }
    if (law->count == 1) {
        /* The commonest case is a fifth faster without the loops. */
        double change = 0;
        law->terms->change(law->terms, chain->graph, tie.tail, tie.head, death, &change);
        bool accepted = (log_ratio + law->weights[0] * change > threshold) != death;
        chain->statistics[law->places[0]] += accepted ? sign * change : 0;
        return accepted;
    }
    bool accepted =
        (log_ratio + rgm_weigh_dependent(chain, law, tie, death, near) > threshold) != death;
    rgm_count_dependent(chain, law, chain->change, accepted ? sign : 0);
    return accepted;
}

RGM_INLINE rgm_status try_toggle(sweep self, rgm_tie tie, double log_ratio, bool near,
                                 bool *present)
{
    rgm_ergm_chain *chain = self.chain;
    const rgm_constraints *constraints = &chain->space->constraints;
    bool death = *present;
    if (constraints->bounded &&
        !rgm_within_bounds(constraints, chain->graph, tie.tail, tie.head, death ? -1 : 1)) {
        return RGM_OK;
    }
    if (!accepts(self, tie, log_ratio, near, death)) {
        return RGM_OK;
    }
    chain->accepted++;
    *present = !death;
    if (death) {
        rgm_toggle_remove(chain->graph, tie.tail, tie.head);
        return RGM_OK;
    }
    return rgm_toggle_add(self.context, chain->graph, tie.tail, tie.head);
}

/* Takes the next slots from the listed ties and the `empty` ones that are left. */
RGM_INLINE void draw_slots(sweep self, uint64_t *empty, slot *slots, size_t count)
{
    rgm_ergm_chain *chain = self.chain;
    /* The kind of a slot is a toss of a coin, so no branch may depend on it. */
    uint8_t kinds[2][SLOT_BATCH];
    uint64_t places[SLOT_BATCH];
    size_t fulls = 0;
    uint64_t listed = chain->ties.count;
    for (size_t i = 0; i < count; i++) {
        uint64_t word = rgm_random_word(&chain->stream);
        places[fulls] = rgm_take_below(&word, listed + *empty - i);
        kinds[true][fulls] = kinds[false][i - fulls] = (uint8_t)i;
        fulls += places[fulls] < listed - fulls;
    }
    *empty -= count - fulls;
    for (size_t i = 0; i < fulls; i++) {
        slots[kinds[true][i]] = (slot){rgm_tie_at(&chain->ties, places[i]), true};
        rgm_unlist_tie(&chain->ties, places[i]);
    }
    for (size_t i = 0; i < count - fulls; i++) {
        slots[kinds[false][i]] = (slot){rgm_draw_pair(chain, self.law), false};
    }
    for (size_t i = 0; !chain->graph->words && i < count; i++) {
        for (int side = 0; side <= self.directed; side++) {
            __builtin_prefetch(&chain->graph->rows[side][slots[i].tie.tail]);
            __builtin_prefetch(&chain->graph->rows[side][slots[i].tie.head]);
        }
    }
}

/* Lists the slots that end up full in `kept`, which has room for them. */
RGM_INLINE rgm_status try_slots(sweep self, const slot *slots, size_t count, rgm_edge_list *kept)
{
    rgm_ergm_chain *chain = self.chain;
    for (size_t i = 0; i < count; i++) {
        rgm_tie tie = slots[i].tie;
        bool full = slots[i].full;
        if (full != rgm_toggle_has(chain->graph, tie.tail, tie.head)) {
            continue;
        }
        rgm_pair_odds pair = rgm_odds_of(chain, self.law, tie);
        RGM_TRY(try_toggle(self, tie, pair.log_odds - pair.log_chance - self.law->log_slots,
                           rgm_may_be_near(chain->graph, self.directed, tie), &full));
        memcpy(kept->ends + 2 * kept->count, &tie, RGM_EDGE_BYTES);
        kept->count += full;
    }
    return RGM_OK;
}

RGM_INLINE rgm_status renew_ties(sweep self)
{
    rgm_ergm_chain *chain = self.chain;
    RGM_TRY(rgm_list_ties(self.context, chain));
    /* With so many trials, a binomial is a Poisson to within rounding. */
    uint64_t empty =
        rgm_random_binomial(&chain->stream, UINT64_C(1) << 62, self.law->slots * 0x1p-62);
    rgm_edge_list *kept = &chain->spare_ties;
    /* After a further pass the list would be stale, so each batch then overwrites the last. */
    bool lists = !self.law->closes_two_paths && !self.law->reciprocates;
    kept->count = 0;
    chain->listed = false;
    while (chain->ties.count + empty > 0) {
        if (rgm_has_exploded(chain)) {
            return RGM_OK;
        }
        slot slots[SLOT_BATCH];
        size_t count = rgm_min(SLOT_BATCH, chain->ties.count + empty);
        kept->count = lists ? kept->count : 0;
        RGM_TRY(rgm_edge_list_reserve(self.context, kept, count));
        draw_slots(self, &empty, slots, count);
        RGM_TRY(try_slots(self, slots, count, kept));
        RGM_TRY(
            rgm_count_proposals(self.context, chain, count,
                                rgm_toggle_degree(chain->graph, RGM_SIDE_OUT, slots[0].tie.tail)));
    }
    if (lists) {
        rgm_edge_list emptied = chain->ties;
        chain->ties = *kept;
        chain->spare_ties = emptied;
        chain->listed = true;
    }
    return RGM_OK;
}

RGM_INLINE rgm_status try_pair(sweep self, rgm_tie tie)
{
    bool present = rgm_toggle_has(self.chain->graph, tie.tail, tie.head);
    return try_toggle(self, tie, rgm_odds_of(self.chain, self.law, tie).log_odds, true, &present);
}

RGM_INLINE void prefetch_neighbors(sweep self, rgm_node node)
{
    const rgm_toggle_graph *graph = self.chain->graph;
    for (uint32_t i = 0; i < rgm_whole_degree(graph, self.directed, node); i++) {
        for (int side = 0; side <= self.directed; side++) {
            __builtin_prefetch(&graph->rows[side][rgm_neighbor_at(graph, self.directed, node, i)]);
        }
    }
}

RGM_INLINE rgm_status toggle_around(sweep self, rgm_node middle, uint64_t degree)
{
    const rgm_toggle_graph *graph = self.chain->graph;
    /* Tuned on friendship and collaboration networks, for the time to an effective sample. */
    uint64_t count = (2 * degree + 1) / 3;
    for (uint64_t i = 0; i < count; i++) {
        uint64_t word = rgm_random_word(&self.chain->stream);
        uint64_t first = rgm_take_below(&word, degree);
        uint64_t second = rgm_take_below(&word, degree - 1);
        rgm_tie tie = {rgm_neighbor_at(graph, self.directed, middle, first),
                       rgm_neighbor_at(graph, self.directed, middle, second + (second >= first))};
        if (!self.directed || tie.tail != tie.head) {
            RGM_TRY(try_pair(self, tie));
        }
    }
    return rgm_count_proposals(self.context, self.chain, count, degree);
}

RGM_INLINE rgm_status toggle_two_paths(sweep self)
{
    const rgm_toggle_graph *graph = self.chain->graph;
    for (uint64_t node = 0; node < graph->n && !rgm_has_exploded(self.chain); node++) {
        if (!graph->words && node + NODES_AHEAD < graph->n) {
            prefetch_neighbors(self, (rgm_node)(node + NODES_AHEAD));
        }
        uint32_t degree = rgm_whole_degree(graph, self.directed, (rgm_node)node);
        if (degree >= 2) {
            RGM_TRY(toggle_around(self, (rgm_node)node, degree));
        }
    }
    return RGM_OK;
}

RGM_INLINE rgm_status toggle_reverses(sweep self)
{
    rgm_ergm_chain *chain = self.chain;
    for (uint64_t node = 0; node < chain->graph->n && !rgm_has_exploded(chain); node++) {
        const rgm_toggle_row *row = &chain->graph->rows[RGM_SIDE_OUT][node];
        for (uint32_t i = 0; i < row->degree; i++) {
            uint64_t word = rgm_random_word(&chain->stream);
            rgm_tie reverse = {row->nodes[rgm_take_below(&word, row->degree)], (rgm_node)node};
            RGM_TRY(try_pair(self, reverse));
        }
        RGM_TRY(rgm_count_proposals(self.context, chain, row->degree, row->degree));
    }
    return RGM_OK;
}

RGM_INLINE rgm_status make_passes(sweep self)
{
    RGM_TRY(renew_ties(self));
    if (self.law->closes_two_paths) {
        RGM_TRY(toggle_two_paths(self));
    }
    return self.directed && self.law->reciprocates ? toggle_reverses(self) : RGM_OK;
}

RGM_KERNEL(rgm_status, toggle_ties, (context, chain, law), rgm_context *context,
           rgm_ergm_chain *chain, const rgm_ergm_law *law)
{
    return law->space->directed ? make_passes((sweep){context, chain, law, true})
                                : make_passes((sweep){context, chain, law, false});
}

rgm_status rgm_sweep_toggles(rgm_context *context, rgm_ergm_chain *chain, const rgm_ergm_law *law)
{
    return toggle_ties[context->isa](context, chain, law);
}
