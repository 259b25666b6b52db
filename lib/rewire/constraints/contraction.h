/* Keeps a graph connected when it is so nearly a path or a tree that a search for each trial would
 * cross much of it.
 *
 * A batch of trials touches few links, and is drawn before it is made. So all the other links are
 * contracted once, which leaves a small graph for the batch; the same is done again for each part
 * of the batch. Swaps succeed or fail exactly as they would by searches.
 *
 * Every swap splits a directed path. So a swap of arcs that splits the graph goes on to a second
 * swap, of its second arc with a third, and both are kept if that joins the pieces. The same three
 * arcs, drawn in the opposite order, undo it through the same split graph. */
#ifndef RGM_REWIRE_CONSTRAINTS_CONTRACTION_H
#define RGM_REWIRE_CONSTRAINTS_CONTRACTION_H

#include "rewire/chain.h"

typedef struct rgm_contraction rgm_contraction;

/* Whether contraction is the quickest way to keep this chain connected, rather than windows (see
 * windows.h) or a search for each trial. The chain's windows must be planned already. */
bool rgm_suits_contraction(const rgm_chain *chain);

rgm_status rgm_contraction_new(rgm_context *context, rgm_pool *pool, const rgm_chain *chain,
                               rgm_contraction **contraction);

/* Makes the rest of a batch of trials, but at most `most` and at least one, and counts them. It
 * leaves the guard's rows of neighbours stale. */
rgm_status rgm_make_contracted_trials(rgm_context *context, rgm_walker *walker, uint64_t most);

#endif
