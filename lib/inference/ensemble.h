/* Draws a null's random graphs, measures each, and scores the observed graph among them. */
#ifndef RGM_INFERENCE_ENSEMBLE_H
#define RGM_INFERENCE_ENSEMBLE_H

#include "inference/null_model.h"
#include "inference/significance.h"
#include "rewire/chain.h"

typedef struct {
    size_t columns;
    /* `worker` has a random stream of its own, for the observed graph as for a sample. */
    rgm_status (*run)(rgm_context *worker, const void *shared, const rgm_graph *graph,
                      double *values);
    const void *shared;
    bool on_calling_thread;
    /* Each value is a count less the observed graph's. Ties then stay exact past 2^53, and the
     * observed graph needs no measuring. */
    bool excess_counts;
} rgm_measure;

/* A zeroed struct is safe to clear. */
typedef struct {
    rgm_measurements measured;
    rgm_significance *scores; /* With no mean, sd or z unless `mixed`. */
    bool mixed;
    double simple_edges; /* The samples' mean. */

    rgm_chain *chain; /* These three are set if the null rewires. */
    uint64_t trials;
    rgm_mixing mixing;

    rgm_pool memory;
} rgm_ensemble;

#define RGM_ENSEMBLE(name) __attribute__((cleanup(rgm_ensemble_clear))) rgm_ensemble name = {0}

void rgm_ensemble_clear(rgm_ensemble *ensemble);

/* If the null has no graph, the observed values are NaN. */
rgm_status rgm_ensemble_draw(rgm_context *context, const rgm_null *null, const rgm_measure *measure,
                             rgm_ensemble *ensemble);

/* Makes `shifted` the scores of the same graphs, with `shifts` added to the samples' values on
 * average. A shift is known only roughly, so each sample takes from none of it to twice as much. */
rgm_status rgm_ensemble_shift(rgm_context *context, const rgm_ensemble *ensemble,
                              const double *shifts, rgm_ensemble *shifted);

/* Puts the named values and notes that open every test's result. */
rgm_status rgm_put_ensemble(rgm_context *context, const rgm_null *null,
                            const rgm_ensemble *ensemble, rgm_result *result);

/* Puts one column of the table `distribution`, with `origin` added to each sample's value. */
void rgm_put_distribution(rgm_result *result, const char *name, const rgm_ensemble *ensemble,
                          size_t column, double origin);

#endif
