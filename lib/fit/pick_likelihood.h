/* The likelihood of a history when a node's weight is degree^exponent + a.
 *
 * A node's picks are drawn without replacement, and the order in which it drew them is not known.
 * Treating them as independent gives intervals that cover 15% of the time at exponent 1.5. */
#ifndef RGM_FIT_PICK_LIKELIHOOD_H
#define RGM_FIT_PICK_LIKELIHOOD_H

#include "fit/history.h"

typedef struct {
    double weight, log_weight;
} rgm_degree_weight;

/* `table` is scratch for history->greatest_degree + 1 entries. The likelihood is minus infinity if
 * a weight is not positive. Each step's term is right to about 1e-5. */
rgm_status rgm_history_log_likelihood(rgm_context *context, const rgm_history *history,
                                      double exponent, double a, rgm_degree_weight *table,
                                      double *log_likelihood);

#endif
