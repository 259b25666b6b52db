/* Draws graphs from an ERGM: exactly if it factors by pair, and otherwise by MCMC.
 *
 * Making a sampler runs pilot chains until they have settled, measures their autocorrelation time,
 * and keeps the graphs that they end at. A sample is then one more run, of `spacing` sweeps,
 * from one of those graphs. So samples are independent of each other, and none pays for the
 * burn-in. The pilot has a fixed seed, so that a model is the same wherever it is made. */
#ifndef RGM_ERGM_SAMPLER_H
#define RGM_ERGM_SAMPLER_H

#include "ergm/chain/series.h"

typedef struct {
    rgm_ergm_space *space;
    const double *coefficients;
    double expected_ties;

    rgm_ergm_law *law; /* NULL if the samples are exact, and then the rest is 0. */
    rgm_edge_list starts[RGM_MOST_CHAINS];
    size_t start_count;
    double expected_ties_error;
    uint64_t burn_in; /* The sweeps of each pilot chain. */
    uint64_t spacing;
    double time;           /* The sweeps to an effective sample. */
    double effective_size; /* Of the pilot. */
    double acceptance_rate;
    bool mixed;

    rgm_pool memory;
} rgm_ergm_sampler;

void rgm_ergm_sampler_free(rgm_ergm_sampler *sampler);
RGM_DEFINE_OWNED(rgm_ergm_sampler)

typedef struct {
    const char *formula;
    const char *constraints; /* Or NULL. */
    const double *coefficients;
    uint64_t coefficient_count;
    const rgm_graph *graph; /* The nodes, and the ties that the chains start from. */
    uint64_t burn_in;       /* 0 to choose these. */
    uint64_t spacing;
} rgm_ergm_request;

rgm_status rgm_ergm_sampler_new(rgm_context *context, const rgm_ergm_request *request,
                                rgm_ergm_sampler **sampler);

/* Appends the sample that `key` stands for. */
rgm_status rgm_ergm_sample(rgm_context *context, const rgm_ergm_sampler *sampler, rgm_key key,
                           rgm_edge_list *ties);

/* Tells how the chains ran, if there are any. */
void rgm_put_ergm_sampler(rgm_result *report, const rgm_ergm_sampler *sampler);

#endif
