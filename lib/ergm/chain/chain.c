#include "ergm/chain/steps.h"
#include "numeric/logarithm.h"

#include <stdlib.h>

enum {
    /* So many places of each row are read whatever its degree, which spares a sparse graph a
     * mispredicted branch at every node. */
    SHORT_ROW = 4
};

void rgm_ergm_chain_free(rgm_ergm_chain *chain)
{
    if (chain) {
        rgm_toggle_graph_free(chain->graph);
        rgm_edge_list_clear(&chain->ties);
        rgm_edge_list_clear(&chain->spare_ties);
        rgm_pool_clear(&chain->memory);
        free(chain);
    }
}

rgm_status rgm_ergm_chain_new(rgm_context *context, const rgm_ergm_space *space, rgm_key key,
                              uint64_t index, rgm_ergm_chain **chain)
{
    RGM_OWNED(rgm_ergm_chain) built = rgm_allocate_zeroed(context, 1, sizeof *built);
    if (!built) {
        return RGM_ERROR_MEMORY;
    }
    size_t width = space->count + 1;
    built->space = space;
    built->most_ties = UINT64_MAX;
    built->statistics = rgm_pool_zeroed(context, &built->memory, 5 * width, sizeof(double));
    RGM_TRY(built->memory.status);
    built->change = built->statistics + width;
    built->pending = built->change + width;
    built->scratch = built->pending + width;
    built->first_sums = built->scratch + width;
    RGM_TRY(rgm_toggle_graph_new(context, space->n, space->directed, space->modes, &built->graph));
    rgm_stream_open(&built->stream, context, key, index);
    *chain = RGM_TAKE(built);
    return RGM_OK;
}

/* Adds the dyad-independent statistics of these ties to `sums`, which has a place for padding. */
static rgm_status add_up(rgm_context *context, const rgm_ergm_space *space,
                         const rgm_edge_list *ties, double *sums)
{
    RGM_FOR_POLLED (context, i, ties->count) {
        rgm_tie tie = rgm_tie_at(ties, i);
        if (!space->cell_parts || rgm_is_listed(&space->special, tie.tail, tie.head)) {
            rgm_add_independent(space, tie.tail, tie.head, false, sums);
            continue;
        }
        const rgm_part *parts = space->cell_parts + rgm_cell_of(space, tie) * space->width;
        for (size_t k = 0; k < space->width; k++) {
            sums[parts[k].index] += parts[k].value;
        }
    }
    return RGM_OK;
}

rgm_status rgm_ergm_chain_tally(rgm_context *context, rgm_ergm_chain *chain)
{
    const rgm_ergm_space *space = chain->space;
    RGM_TRY(rgm_list_ties(context, chain));
    RGM_TRY(add_up(context, space, &chain->ties, chain->scratch));
    for (size_t k = 0; k < space->count; k++) {
        if (space->coefficients[k].term->dependence == RGM_ON_NO_EDGE) {
            chain->statistics[k] = chain->scratch[k] - chain->first_sums[k];
        }
        chain->scratch[k] = 0;
    }
    return RGM_OK;
}

rgm_status rgm_ergm_chain_start(rgm_context *context, rgm_ergm_chain *chain,
                                const rgm_edge_list *ties, bool frozen)
{
    if (chain->graph->ties > 0) {
        rgm_toggle_clear(chain->graph);
    }
    chain->ties.count = 0;
    memset(chain->statistics, 0, chain->space->count * sizeof *chain->statistics);
    RGM_FOR_POLLED (context, i, ties->count) {
        RGM_TRY(rgm_toggle_add(context, chain->graph, ties->ends[2 * i], ties->ends[2 * i + 1]));
    }
    chain->listed = frozen;
    memset(chain->first_sums, 0, chain->space->count * sizeof *chain->first_sums);
    return frozen ? RGM_OK : add_up(context, chain->space, ties, chain->first_sums);
}

rgm_status rgm_list_ties(rgm_context *context, rgm_ergm_chain *chain)
{
    if (!chain->listed) {
        chain->ties.count = 0;
        RGM_TRY(rgm_ergm_chain_ties(context, chain, &chain->ties));
        chain->listed = true;
    }
    return RGM_OK;
}

RGM_KERNEL(void, take_logarithms, (words, logarithms), const uint64_t *restrict words,
           double *restrict logarithms)
{
    for (size_t i = 0; i < RGM_THRESHOLD_BATCH; i++) {
        logarithms[i] = rgm_log(rgm_word_to_unit(words[i]));
    }
}

void rgm_draw_thresholds(rgm_ergm_chain *chain)
{
    uint64_t words[RGM_THRESHOLD_BATCH];
    rgm_stream_fill(&chain->stream, words, RGM_THRESHOLD_BATCH);
    take_logarithms[chain->stream.isa](words, chain->thresholds);
    chain->thresholds_left = RGM_THRESHOLD_BATCH;
}

rgm_status rgm_ergm_chain_toggle(rgm_context *context, rgm_ergm_chain *chain,
                                 const rgm_ergm_law *law, rgm_node tail, rgm_node head)
{
    bool present = rgm_toggle_has(chain->graph, tail, head);
    rgm_weigh_dependent(chain, law, (rgm_tie){tail, head}, present, true);
    rgm_count_dependent(chain, law, chain->change, present ? -1 : 1);
    chain->listed = false;
    if (present) {
        rgm_toggle_remove(chain->graph, tail, head);
        return RGM_OK;
    }
    return rgm_toggle_add(context, chain->graph, tail, head);
}

rgm_status rgm_ergm_chain_run(rgm_context *context, rgm_ergm_chain *chain, const rgm_ergm_law *law,
                              uint64_t sweeps)
{
    const rgm_constraints *constraints = &law->space->constraints;
    /* With only upper bounds, toggles reach every graph by way of the empty one. */
    bool exchanges = constraints->keeps_edges || rgm_has_least_degree(constraints);
    for (uint64_t i = 0; i < sweeps && !rgm_has_exploded(chain); i++) {
        if (!constraints->keeps_edges) {
            RGM_TRY(rgm_sweep_toggles(context, chain, law));
        }
        if (exchanges) {
            RGM_TRY(rgm_sweep_exchanges(context, chain, law));
        }
        RGM_TRY(rgm_count_proposals(context, chain, 1, law->closes_two_paths ? law->space->n : 0));
    }
    return RGM_OK;
}

double rgm_tie_probability(rgm_ergm_chain *chain, const rgm_ergm_law *law, rgm_node tail,
                           rgm_node head)
{
    rgm_tie tie = {tail, head};
    bool present = rgm_toggle_has(chain->graph, tail, head);
    if (!rgm_within_bounds(&law->space->constraints, chain->graph, tail, head, present ? -1 : 1)) {
        return present;
    }
    double log_odds =
        rgm_odds_of(chain, law, tie).log_odds + rgm_weigh_dependent(chain, law, tie, present, true);
    rgm_count_dependent(chain, law, chain->change, 0);
    return 1 / (1 + exp(-log_odds));
}

rgm_status rgm_ergm_chain_ties(rgm_context *context, const rgm_ergm_chain *chain,
                               rgm_edge_list *ties)
{
    const rgm_ergm_space *space = chain->space;
    /* Every pair is written, and only those that are forwards are counted. */
    RGM_TRY(rgm_edge_list_reserve(context, ties, chain->graph->ties + 1));
    bool plain = !space->directed && !space->modes;
    rgm_node *next = ties->ends + 2 * ties->count;
    RGM_FOR_POLLED (context, node, space->n) {
        const rgm_toggle_row *row = &chain->graph->rows[RGM_SIDE_OUT][node];
        uint32_t degree = row->degree;
        uint32_t i = 0;
        for (; plain && i < SHORT_ROW; i++) {
            rgm_node head = row->nodes[i];
            next[0] = (rgm_node)node;
            next[1] = head;
            next += 2 * (size_t)((i < degree) & (node < head));
        }
        for (; i < degree; i++) {
            rgm_node head = row->nodes[i];
            next[0] = (rgm_node)node;
            next[1] = head;
            next += 2 * (size_t)rgm_is_forwards(space, (rgm_node)node, head);
        }
    }
    ties->count += chain->graph->ties;
    return RGM_OK;
}
