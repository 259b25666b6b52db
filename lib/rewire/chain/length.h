/* The rules for a run's length and its verdict that every chain on edges shares. */
#ifndef RGM_REWIRE_CHAIN_LENGTH_H
#define RGM_REWIRE_CHAIN_LENGTH_H

#include "rewire/chain.h"

/* The trials that renew all of `edges` edges, if each stays for `relaxation` trials on average. */
double rgm_length_for(double relaxation, double edges);

/* Whether a run on so few links has tried each move many times, so that if none worked, none
 * exists. */
bool rgm_tried_every_move(uint64_t links, uint64_t trials);

/* Whether `runs` runs had stopped losing the start's `edges` by half way, from their `mean`. */
bool rgm_runs_levelled(uint64_t edges, const rgm_mixing *mean, uint64_t runs);

/* Puts what rgm_put_mixing() does. `is_constrained` adds the advice to keep less. */
void rgm_put_run(rgm_result *result, uint64_t edges, uint64_t trials, const rgm_mixing *mean,
                 bool mixed, bool is_constrained);

#endif
