/* Runs of the chain. */
#include "core/pace.h"
#include "rewire/constraints/guard.h"

#include <stdlib.h>
#include <string.h>

enum {
    TRIALS_PER_REPORT = 1 << 14,
    /* How often a run under RGM_KEEP_TRIADS looks for edges that have not moved. */
    CHECKPOINTS = 8
};

void rgm_walker_free(rgm_walker *walker)
{
    if (walker) {
        rgm_guard_clear(walker->guard);
        rgm_pool_clear(&walker->memory);
        free(walker);
    }
}

rgm_status rgm_walker_new(rgm_context *context, const rgm_chain *chain, rgm_walker **walker)
{
    RGM_OWNED(rgm_walker) made = rgm_allocate_zeroed(context, 1, sizeof *made);
    if (!made) {
        return RGM_ERROR_MEMORY;
    }
    const rgm_degrees *degrees = &chain->degrees;
    made->chain = chain;
    made->ends = rgm_pool_array(context, &made->memory, degrees->edges, RGM_EDGE_BYTES);
    if (chain->flags & RGM_KEEP_TRIADS) {
        made->watched = rgm_pool_array(context, &made->memory, degrees->edges, RGM_EDGE_BYTES);
    }
    for (size_t i = 0; chain->windows.length > 0 && i < RGM_COUNT_OF(made->saved); i++) {
        made->saved[i] = rgm_pool_array(context, &made->memory, degrees->edges, RGM_EDGE_BYTES);
    }
    if (chain->trades.rows > 0) {
        /* After the rows comes a trade's scratch: a byte for each column, and two words. */
        uint64_t words = (chain->trades.rows + 8) * chain->trades.words + 2;
        made->bits = rgm_pool_array(context, &made->memory, words, sizeof *made->bits);
    }
    RGM_TRY(rgm_chain_edge_set(context, &made->memory, chain, &made->set));
    if (chain->flags & ~(uint32_t)RGM_DIRECTED && !rgm_chain_is_exact(chain)) {
        RGM_TRY(rgm_guard_new(context, made));
    }
    *walker = RGM_TAKE(made);
    return RGM_OK;
}

rgm_status rgm_walker_load(rgm_context *context, rgm_walker *walker, const rgm_node *ends)
{
    uint64_t edges = walker->chain->degrees.edges;
    RGM_TRY(rgm_copy_polled(context, walker->ends, ends, edges * RGM_EDGE_BYTES));
    rgm_unfold_pairs(walker->chain, walker->ends);
    return rgm_edge_set_fill(context, &walker->set, walker->ends, edges);
}

/* Excursions come at even steps from a uniform first one. Their schedule then has the same law read
 * backwards, which keeps a run of trials reversible. */
rgm_status rgm_walker_set_pace(rgm_context *context, rgm_walker *walker, bool in_window)
{
    const rgm_chain *chain = walker->chain;
    uint64_t period = walker->excursion_period = in_window ? 0 : rgm_excursion_period(chain);
    walker->next_excursion =
        period ? walker->trials + rgm_random_below(&walker->stream, period) : UINT64_MAX;
    if (in_window) {
        walker->checking = chain->windows.islets.ends ? RGM_CHECK_ISLETS : RGM_CHECK_NOTHING;
    } else {
        walker->checking = chain->flags & (RGM_KEEP_TRIADS | RGM_KEEP_CONNECTED)
                               ? RGM_CHECK_CONSTRAINT
                               : RGM_CHECK_NOTHING;
    }
    bool needs_guard = walker->guard && (period || walker->checking != RGM_CHECK_NOTHING);
    return needs_guard ? rgm_guard_restart(context, walker) : RGM_OK;
}

rgm_status rgm_walker_restart(rgm_context *context, rgm_walker *walker, rgm_key key)
{
    rgm_stream_open(&walker->stream, context, key, 0);
    walker->trials = 0;
    walker->accepted = 0;
    walker->reported = 0;
    walker->unreported = 0;
    if (walker->bits) {
        const rgm_trade_plan *plan = &walker->chain->trades;
        return rgm_copy_polled(context, walker->bits, plan->start,
                               plan->rows * plan->words * sizeof *plan->start);
    }
    RGM_TRY(rgm_walker_load(context, walker, walker->chain->ends));
    return rgm_walker_set_pace(context, walker, walker->chain->windows.length > 0);
}

/* Makes at least one of the trials before `last`. */
static rgm_status take_steps(rgm_context *context, rgm_walker *walker, uint64_t last)
{
    if (walker->bits) {
        uint64_t each = walker->chain->trades.trials_per_trade;
        uint64_t trades = rgm_divide_up(rgm_min(last - walker->trials, RGM_TRIALS_AT_ONCE), each);
        walker->trials += trades * each; /* It may pass `last`. */
        rgm_make_trades(walker, trades);
        return RGM_OK;
    }
    if (walker->trials == walker->next_excursion) {
        walker->trials++;
        walker->next_excursion += walker->excursion_period;
        return walker->set.loops ? rgm_try_triangle_for_loops(context, walker)
                                 : rgm_make_excursion(context, walker);
    }
    uint64_t most = rgm_min(last, walker->next_excursion) - walker->trials;
    if (walker->chain->contracts) {
        return rgm_make_contracted_trials(context, walker, most);
    }
    uint64_t count = rgm_min(most, RGM_TRIALS_AT_ONCE);
    walker->trials += count;
    if (walker->checking != RGM_CHECK_NOTHING) {
        return rgm_guarded_trials(context, walker, count);
    }
    rgm_propose_trials(walker, count);
    rgm_make_trials(walker, count);
    return RGM_OK;
}

rgm_status rgm_walker_advance(rgm_context *context, rgm_walker *walker, uint64_t last,
                              const char *stage, uint64_t planned)
{
    while (walker->trials < last && rgm_moving_links(walker->chain) > 0) {
        uint64_t before = walker->trials;
        RGM_TRY(take_steps(context, walker, last));
        walker->unreported += walker->trials - before;
        if (walker->unreported >= TRIALS_PER_REPORT) {
            walker->unreported = 0;
            /* A window that is made again must not turn progress back. */
            walker->reported = rgm_min(rgm_max(walker->reported, walker->trials), planned);
            RGM_TRY(rgm_progress(context, stage, (double)walker->reported / (double)planned));
        }
    }
    return RGM_OK;
}

rgm_status rgm_walker_lost(rgm_context *context, const rgm_walker *walker, double *lost)
{
    const rgm_chain *chain = walker->chain;
    uint64_t lacking;
    RGM_TRY(walker->bits ? rgm_count_traded(context, walker, &lacking)
                         : rgm_edge_set_lacks(context, &walker->set, chain->ends,
                                              chain->degrees.edges - chain->fixed, &lacking));
    *lost = (double)lacking;
    return RGM_OK;
}

/* Watches the links that a random graph with the same degrees would probably lack. */
static rgm_status watch_unlikely_links(rgm_context *context, rgm_walker *walker)
{
    const rgm_chain *chain = walker->chain;
    const rgm_degrees *degrees = &chain->degrees;
    walker->watched_count = 0;
    RGM_FOR_POLLED (context, link, rgm_moving_links(chain)) {
        const rgm_node *ends = chain->ends + 2 * link;
        uint64_t weight = degrees->out[ends[0]] * degrees->in[ends[1]];
        uint64_t stubs = degrees->directed ? degrees->edges : 2 * degrees->edges;
        if (degrees->directed && link >= chain->arcs) {
            weight = rgm_mutual_degree(chain, ends[0]) * rgm_mutual_degree(chain, ends[1]);
            stubs = 2 * (uint64_t)chain->pairs;
        }
        if (4 * weight < stubs) {
            memcpy(walker->watched + 2 * walker->watched_count++, ends, RGM_EDGE_BYTES);
        }
    }
    return RGM_OK;
}

static rgm_status drop_moved_links(rgm_context *context, rgm_walker *walker)
{
    uint64_t kept = 0;
    RGM_FOR_POLLED (context, i, walker->watched_count) {
        const rgm_node *ends = walker->watched + 2 * i;
        if (rgm_edge_set_has(&walker->set, ends[0], ends[1])) {
            memmove(walker->watched + 2 * kept++, ends, RGM_EDGE_BYTES);
        }
    }
    walker->watched_count = kept;
    return RGM_OK;
}

static rgm_status walk(rgm_context *context, rgm_walker *walker, uint64_t trials,
                       rgm_mixing *mixing)
{
    uint64_t window = walker->chain->windows.length;
    uint64_t parts = walker->watched ? CHECKPOINTS : 2;
    /* Windows differ in length by a trial, so their order must be as likely as its reverse. */
    bool backwards = window > 0 && rgm_random_below(&walker->stream, 2);
    parts *= window > 0 ? rgm_max(trials / window / 2, 1) : 1;
    RGM_TRY(walker->watched ? watch_unlikely_links(context, walker) : RGM_OK);
    for (uint64_t part = 1; part <= parts; part++) {
        uint64_t last = backwards ? trials - rgm_share_start(trials, parts - part, parts)
                                  : rgm_share_start(trials, part, parts);
        RGM_TRY(window > 0 ? rgm_make_window(context, walker, last, trials)
                           : rgm_walker_advance(context, walker, last, "rewiring", trials));
        RGM_TRY(walker->watched ? drop_moved_links(context, walker) : RGM_OK);
        if (mixing && 2 * part == parts) {
            RGM_TRY(rgm_walker_lost(context, walker, &mixing->lost_halfway));
        }
    }
    if (!mixing) {
        return RGM_OK;
    }
    mixing->accepted = (double)rgm_min(walker->accepted, trials);
    mixing->stuck = (double)walker->watched_count;
    return rgm_walker_lost(context, walker, &mixing->lost);
}

static rgm_status draw_exactly(rgm_context *context, rgm_walker *walker, uint64_t trials,
                               rgm_mixing *mixing)
{
    const rgm_chain *chain = walker->chain;
    rgm_stream_open(&walker->stream, context, rgm_key_draw(context), 0);
    RGM_TRY(rgm_draw_tree(context, &walker->stream, &chain->degrees, &chain->tree, walker->ends));
    if (!mixing) {
        return RGM_OK;
    }
    *mixing = (rgm_mixing){.accepted = (double)trials};
    RGM_TRY(rgm_edge_set_fill(context, &walker->set, walker->ends, chain->edges));
    return rgm_walker_lost(context, walker, &mixing->lost);
}

rgm_status rgm_walker_run(rgm_context *context, rgm_walker *walker, uint64_t trials,
                          rgm_mixing *mixing, rgm_edge_list *edges)
{
    const rgm_chain *chain = walker->chain;
    RGM_TRY(rgm_edge_list_reserve(context, edges, chain->edges));
    if (rgm_chain_is_exact(chain)) {
        RGM_TRY(draw_exactly(context, walker, trials, mixing));
    } else {
        RGM_TRY(rgm_walker_restart(context, walker, rgm_key_draw(context)));
        RGM_TRY(walk(context, walker, trials, mixing));
    }
    return rgm_append_sample(context, walker, edges);
}

rgm_status rgm_walker_sample(rgm_context *context, rgm_walker *walker, uint64_t trials,
                             rgm_mixing *mixing, rgm_graph **graph)
{
    RGM_EDGE_LIST(edges);
    RGM_TRY(rgm_walker_run(context, walker, trials, mixing, &edges));
    const rgm_chain *chain = walker->chain;
    return rgm_graph_adopt(context, chain->graph_n, &edges, chain->nodes, chain->graph_flags,
                           graph);
}
