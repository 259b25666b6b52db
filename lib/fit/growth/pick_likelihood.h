/* The likelihood of a history when a node's weight is degree^exponent + a.
 *
 * A node's picks are drawn without replacement, and the order in which it drew them is not known.
 * Treating them as independent gives intervals that cover 15% of the time at exponent 1.5. */
#ifndef RGM_FIT_GROWTH_PICK_LIKELIHOOD_H
#define RGM_FIT_GROWTH_PICK_LIKELIHOOD_H

#include "fit/growth/segments.h"

typedef struct {
    rgm_history history;
    rgm_degree_weight *table; /* Scratch for history.greatest_degree + 1 entries. */
    const rgm_segments *cut;  /* If not NULL, its sums stand for the steps wherever they can. */
    double best; /* The greatest value so far. Values far below it may be less precise. */
} rgm_pick_likelihood;

/* *value is minus infinity if a weight is not positive. Each step's term is right to about 1e-5,
 * and each segment's to 2e-4 (1 + d), where d is how far the value lies below `best`. */
rgm_status rgm_history_log_likelihood(rgm_context *context, rgm_pick_likelihood *likelihood,
                                      double exponent, double a, double *value);

#endif
