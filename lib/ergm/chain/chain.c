#include "core/pace.h"
#include "ergm/chain/steps.h"

#include <stdlib.h>

enum {
    /* Proposals whose random words are drawn at once. */
    BATCH = 8 * RGM_STREAM_BATCH
};

void rgm_ergm_chain_free(rgm_ergm_chain *chain)
{
    if (chain) {
        rgm_toggle_graph_free(chain->graph);
        rgm_edge_list_clear(&chain->ties);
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
    built->statistics = rgm_pool_zeroed(context, &built->memory, 4 * width, sizeof(double));
    RGM_TRY(built->memory.status);
    built->change = built->statistics + width;
    built->pending = built->change + width;
    built->scratch = built->pending + width;
    RGM_TRY(rgm_toggle_graph_new(context, space->n, space->directed, space->modes, &built->graph));
    rgm_stream_open(&built->stream, context, key, index);
    *chain = RGM_TAKE(built);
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
    if (frozen) {
        return RGM_OK;
    }
    /* With room to wander, so that a large list need not double. */
    RGM_TRY(rgm_edge_list_reserve(context, &chain->ties, ties->count + ties->count / 8));
    return rgm_edge_list_append(context, &chain->ties, ties->ends, ties->count);
}

static void count_toggle(rgm_ergm_chain *chain, const rgm_ergm_law *law, rgm_tie tie, bool present)
{
    rgm_weigh_dependent(chain, law, tie, present, true);
    rgm_count_dependent(chain, law, chain->change, present ? -1 : 1);
    rgm_count_independent(chain, tie, present ? -1 : 1);
}

rgm_status rgm_ergm_chain_add(rgm_context *context, rgm_ergm_chain *chain, const rgm_ergm_law *law,
                              rgm_node tail, rgm_node head)
{
    count_toggle(chain, law, (rgm_tie){tail, head}, false);
    RGM_TRY(rgm_edge_list_add(context, &chain->ties, tail, head));
    return rgm_toggle_add(context, chain->graph, tail, head);
}

rgm_status rgm_ergm_chain_empty(rgm_context *context, rgm_ergm_chain *chain,
                                const rgm_ergm_law *law)
{
    while (chain->ties.count > 0) {
        rgm_tie tie = rgm_tie_at(&chain->ties, --chain->ties.count);
        count_toggle(chain, law, tie, true);
        rgm_toggle_remove(chain->graph, tie.tail, tie.head);
        if (chain->ties.count % BATCH == 0) {
            RGM_TRY(rgm_poll(context));
        }
    }
    return RGM_OK;
}

RGM_KERNEL(rgm_status, propose_toggles, (context, chain, law, words, count), rgm_context *context,
           rgm_ergm_chain *chain, const rgm_ergm_law *law, const uint64_t *words, size_t count)
{
    const uint64_t *end = words + RGM_WORDS_PER_PROPOSAL * count;
    if (law->space->directed) {
        for (; words < end; words += RGM_WORDS_PER_PROPOSAL) {
            RGM_TRY(rgm_propose_toggle(context, chain, law, true, words));
        }
    }
    for (; words < end; words += RGM_WORDS_PER_PROPOSAL) {
        RGM_TRY(rgm_propose_toggle(context, chain, law, false, words));
    }
    return RGM_OK;
}

rgm_status rgm_ergm_chain_run(rgm_context *context, rgm_ergm_chain *chain, const rgm_ergm_law *law,
                              uint64_t proposals)
{
    const rgm_constraints *constraints = &law->space->constraints;
    /* With only upper bounds, toggles reach every graph by way of the empty one. */
    bool exchanges =
        constraints->keeps_edges || (law->partners[0] && rgm_has_least_degree(constraints));
    uint64_t words[RGM_WORDS_PER_PROPOSAL * BATCH];
    for (uint64_t done = 0; done < proposals && !rgm_has_exploded(chain); done += BATCH) {
        size_t count = rgm_min(BATCH, proposals - done);
        rgm_stream_fill(&chain->stream, words, RGM_WORDS_PER_PROPOSAL * count);
        RGM_TRY(exchanges ? rgm_propose_exchanges(context, chain, law, words, count)
                          : propose_toggles[context->isa](context, chain, law, words, count));
        chain->proposals += count;
        RGM_TRY(rgm_poll(context));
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
    double log_odds = log(rgm_odds_of(chain, law, tie).odds) +
                      rgm_weigh_dependent(chain, law, tie, present, true);
    rgm_count_dependent(chain, law, chain->change, 0);
    return 1 / (1 + exp(-log_odds));
}

rgm_status rgm_ergm_chain_ties(rgm_context *context, const rgm_ergm_chain *chain,
                               rgm_edge_list *ties)
{
    const rgm_ergm_space *space = chain->space;
    RGM_TRY(rgm_edge_list_reserve(context, ties, chain->graph->ties));
    uint64_t spent = 0;
    for (uint64_t node = 0; node < space->n; node++) {
        rgm_node tail = (rgm_node)node;
        const rgm_toggle_row *row = &chain->graph->rows[RGM_SIDE_OUT][tail];
        for (uint32_t i = 0; i < row->degree; i++) {
            if (rgm_is_forwards(space, tail, row->nodes[i])) {
                RGM_TRY(rgm_edge_list_add(context, ties, tail, row->nodes[i]));
            }
        }
        RGM_TRY(rgm_spend(context, &spent, 1 + row->degree));
    }
    return RGM_OK;
}
