/* Draws a null's random graphs, measures each, and scores the observed graph among them. */
#ifndef RGM_INFERENCE_ENSEMBLE_H
#define RGM_INFERENCE_ENSEMBLE_H

#include "inference/null_model.h"
#include "inference/significance.h"

typedef struct {
    size_t columns;
    /* `worker` has a random stream of its own, for the observed graph as for a sample. */
    rgm_status (*run)(rgm_context *worker, const void *shared, const rgm_graph *graph,
                      double *values);
    const void *shared;
    /* Optional: fills rgm_measurements::scales, which start as 0. */
    void (*find_scales)(const void *shared, double *scales);
    /* Optional, for a measure that learns its columns from the graphs. It starts with one, in which
     * run() writes a token for what it found, and 0 stands for the observed graph. When all graphs
     * are measured, settle() gives the columns, and expand() turns each token into their values.
     * Tokens mean nothing to another process, so the context's engine is not used. */
    rgm_status (*settle)(rgm_context *context, const void *shared, size_t *columns);
    void (*expand)(const void *shared, double token, double *values);
    bool on_calling_thread;
    /* The measure is a caller's callback, which must run once for each sample even if all samples
     * are equal. */
    bool is_callback;
    /* Each value is a count less the observed graph's. Ties then stay exact past 2^53, and the
     * observed graph needs no measuring. */
    bool excess_counts;
} rgm_measure;

/* A zeroed struct is safe to clear. */
typedef struct {
    rgm_measurements measured;
    rgm_significance *scores; /* With no mean, sd or z unless `mixed`. */
    bool mixed;
    double simple_edges; /* The mean number of edges in the samples' simple graphs. */

    rgm_run_facts runs; /* The mean of the samples' facts. */
    uint32_t starts;    /* How many starts of the chain were compared: see starts.h. */
    bool starts_agree;

    rgm_pool memory;
} rgm_ensemble;

#define RGM_ENSEMBLE(name) __attribute__((cleanup(rgm_ensemble_clear))) rgm_ensemble name = {0}

void rgm_ensemble_clear(rgm_ensemble *ensemble);

/* If the null has no graph, the observed values are NaN. */
rgm_status rgm_ensemble_draw(rgm_context *context, const rgm_null *null, const rgm_measure *measure,
                             rgm_ensemble *ensemble);

/* Puts the named values and notes that open every test's result. */
void rgm_put_ensemble(const rgm_context *context, const rgm_null *null,
                      const rgm_ensemble *ensemble, rgm_result *result);

/* Appends a row to `table` for each column: its name, the observed value and its significance. */
void rgm_put_scores(rgm_result *result, const char *table, const char *const *names,
                    const rgm_ensemble *ensemble);

/* Puts one column of the table `distribution`, with `origin` added to each sample's value. */
void rgm_put_distribution(rgm_result *result, const char *name, const rgm_ensemble *ensemble,
                          size_t column, double origin);

#endif
