/* Keeps an undirected graph connected when it is so nearly a path or a tree that a search for each
 * trial would cross much of it.
 *
 * A batch of trials touches few links, and is drawn before it is made. So all the other links are
 * contracted once, which leaves a small graph for the batch; the same is done again for each part
 * of the batch. The trials succeed or fail exactly as they would by searches. */
#ifndef RGM_REWIRE_CONSTRAINTS_CONTRACTION_H
#define RGM_REWIRE_CONSTRAINTS_CONTRACTION_H

#include "rewire/chain.h"

typedef struct rgm_contraction rgm_contraction;

/* Gives NULL if the chain is better served by searches. */
rgm_status rgm_contraction_new(rgm_context *context, rgm_pool *pool, const rgm_chain *chain,
                               rgm_contraction **contraction);

/* Makes `count` of the walker's drawn trials, from number `first` on. */
rgm_status rgm_make_contracted_trials(rgm_context *context, rgm_walker *walker, size_t first,
                                      size_t count);

#endif
