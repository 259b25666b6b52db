/* Censuses of a prepared kind, for callers that take many. */
#ifndef RGM_MOTIF_CENSUS_H
#define RGM_MOTIF_CENSUS_H

#include "core/advice.h"
#include "motif/describe.h"

/* A zeroed struct is safe to clear. */
typedef struct {
    size_t count;
    const rgm_class *classes; /* In order: the kind's listed ones, and any others that occur. */
    uint64_t *counts;         /* Of the subgraphs that were taken. */
    /* The standard error of each count / fraction. NULL if they are all 0. */
    double *errors;
    rgm_edge_counts edges;
    rgm_pool memory;
} rgm_census;

static inline void rgm_census_clear(rgm_census *census)
{
    rgm_pool_clear(&census->memory);
}

#define RGM_CENSUS(name) __attribute__((cleanup(rgm_census_clear))) rgm_census name = {0}

/* `graph` is the kind's, or a sample on its nodes. */
rgm_status rgm_take_census(rgm_context *context, const rgm_census_kind *kind,
                           const rgm_graph *graph, rgm_census *census);

/* Gives notice if the plan, of this many censuses, will take long, and advises a fraction. The
 * advice is written into `advice`. */
rgm_status rgm_foretell_censuses(rgm_plan *plan, const rgm_census_kind *kind, double censuses,
                                 char advice[RGM_ADVICE_SIZE]);

/* Puts `size`, `induced`, `classes` and any `fraction`. */
void rgm_put_kind(rgm_result *result, const rgm_census_kind *kind, size_t classes);

/* Appends a class's description, `observed` and any `observed_error` to the table `motifs`. */
void rgm_put_observed(rgm_result *result, const rgm_census_kind *kind, rgm_class class,
                      uint64_t count, double error);

/* Puts the table `colors`, and the notes on colours and sampling. */
void rgm_put_census_notes(const rgm_context *context, rgm_result *result,
                          const rgm_census_kind *kind);

/* Counts the kind's graph, and puts all that rgm_motif_census() gives. */
rgm_status rgm_put_census(rgm_context *context, const rgm_census_kind *kind, rgm_result *result);

#endif
