/* A Metropolis-Hastings chain on the graphs of an ERGM. It runs in sweeps, each of which tries to
 * remove every tie about once or more. A sweep is a series of passes that each keep the law.
 *
 * The passes of toggles.c add or remove one tie at a time. If the ties are counted or degrees are
 * kept, those of exchanges.c move ties instead. A lower bound on the degrees calls for both. */
#ifndef RGM_ERGM_CHAIN_CHAIN_H
#define RGM_ERGM_CHAIN_CHAIN_H

#include "ergm/chain/law.h"

enum {
    /* The thresholds of this many proposals are drawn at once. */
    RGM_THRESHOLD_BATCH = 4 * RGM_STREAM_BATCH
};

typedef struct {
    const rgm_ergm_space *space;
    rgm_toggle_graph *graph;
    /* A list of the ties that the chain may remove, which is up to date only if `listed`. Most
     * passes have no use for it, and let it go stale. */
    rgm_edge_list ties;
    bool listed;
    rgm_edge_list spare_ties;
    /* How far each statistic has moved since the start. The dyad-independent ones are as
     * rgm_ergm_chain_tally() last found them. */
    double *statistics;
    double *first_sums; /* The dyad-independent statistics at the start. */
    double *change;     /* Zeroed scratch for the law's values. */
    double *pending;    /* The same, for the sum over a move. */
    double *scratch;    /* The same, for the space's statistics. */

    uint64_t most_ties; /* A run stops once the graph has more. */
    uint64_t proposals;
    uint64_t accepted;
    uint64_t spent; /* Since the last poll. */
    rgm_stream stream;
    double thresholds[RGM_THRESHOLD_BATCH]; /* Logarithms of uniform numbers. */
    size_t thresholds_left;
    rgm_pool memory;
} rgm_ergm_chain;

void rgm_ergm_chain_free(rgm_ergm_chain *chain);
RGM_DEFINE_OWNED(rgm_ergm_chain)

/* A chain at the empty graph, which draws from substream (key, index). */
rgm_status rgm_ergm_chain_new(rgm_context *context, const rgm_ergm_space *space, rgm_key key,
                              uint64_t index, rgm_ergm_chain **chain);

/* Puts the chain at a graph, from rgm_ergm_ties(), and its statistics at 0. If `frozen`, the chain
 * never removes those ties: it varies only the law's free pairs, such as the missing ones. */
rgm_status rgm_ergm_chain_start(rgm_context *context, rgm_ergm_chain *chain,
                                const rgm_edge_list *ties, bool frozen);

/* Adds or removes a tie whatever the law or the constraints say, and keeps the statistics. */
rgm_status rgm_ergm_chain_toggle(rgm_context *context, rgm_ergm_chain *chain,
                                 const rgm_ergm_law *law, rgm_node tail, rgm_node head);

rgm_status rgm_ergm_chain_run(rgm_context *context, rgm_ergm_chain *chain, const rgm_ergm_law *law,
                              uint64_t sweeps);

/* Brings the dyad-independent statistics up to date. Summing them over the ties now and then costs
 * less than following every move. */
rgm_status rgm_ergm_chain_tally(rgm_context *context, rgm_ergm_chain *chain);

/* The probability of a tie, given the rest of the chain's graph. The ties must not be counted. */
double rgm_tie_probability(rgm_ergm_chain *chain, const rgm_ergm_law *law, rgm_node tail,
                           rgm_node head);

/* Appends the ties that the graph has now, in the form of rgm_ergm_ties(). */
rgm_status rgm_ergm_chain_ties(rgm_context *context, const rgm_ergm_chain *chain,
                               rgm_edge_list *ties);

/* Whether the chain has run away to a dense graph, as in a degenerate model. */
static inline bool rgm_has_exploded(const rgm_ergm_chain *chain)
{
    return chain->graph->ties > chain->most_ties;
}

#endif
