/* The chains of a fit by simulation, and what they say about the likelihood near their
 * coefficients.
 *
 * Each network has chains over all its graphs. One with missing pairs also has chains over the
 * graphs that agree with what was observed. Statistics are measured from the observed graph's. */
#ifndef RGM_ERGM_ESTIMATION_SIMULATION_H
#define RGM_ERGM_ESTIMATION_SIMULATION_H

#include "ergm/chain/series.h"
#include "ergm/estimation/problem.h"

/* A zeroed struct is safe to clear. */
typedef struct {
    const rgm_ergm_problem *problem;
    size_t size;        /* The length of a vector, as in an estimate. */
    rgm_series *series; /* One for each network, and then the first one's for its missing pairs. */
    size_t count;
    bool exploded;
    double most_proposals; /* No run is planned to take the total of proposals past this. */

    /* Set by rgm_weigh_draws(), for the coefficients moved by its `shift`. */
    double *means;       /* For each series. */
    double *gaps;        /* The observed statistics less their means: the score. */
    double *spread;      /* The covariance of the statistics. */
    double *information; /* `spread`, less the covariance given the observed pairs. */
    /* The effective share of the draws after weighting, in the worst series. */
    double efficiency;

    double *weights; /* Room for the weights of one series' draws. */
    double *scratch;
    rgm_pool memory;
} rgm_simulation;

#define RGM_SIMULATION(name)                                                                       \
    __attribute__((cleanup(rgm_simulation_clear))) rgm_simulation name = {0}

void rgm_simulation_clear(rgm_simulation *simulation);

/* Draws one key. The series have room for about `effective_size`. */
rgm_status rgm_simulation_open(rgm_context *context, const rgm_ergm_problem *problem,
                               double effective_size, rgm_simulation *simulation);

/* Gives the chains new coefficients, and forgets their draws. Unless they `go_on` from where they
 * are, which needs the same decays, they start again from the observed graphs. */
rgm_status rgm_simulate_at(rgm_context *context, rgm_simulation *simulation, const double *values,
                           bool go_on);

/* Extends each series to `effective_size`, as its last known autocorrelation time predicts, and
 * then measures that time again. A series grows to at most `growth` times its length, and within
 * the work that is left. */
rgm_status rgm_simulate_to(rgm_context *context, rgm_simulation *simulation, double effective_size,
                           double growth);

/* The proposals that all the chains have made so far. */
double rgm_simulated_proposals(const rgm_simulation *simulation);

/* About how many proposals it takes to add one effective sample to every series, by their last
 * known autocorrelation times. */
double rgm_proposals_per_sample(const rgm_simulation *simulation);

/* The least effective sample size of any series. */
double rgm_simulated_size(const rgm_simulation *simulation);

/* Reweights the draws to the law whose statistics have coefficients greater by `shift` (Geyer and
 * Thompson 1992). NULL leaves them as they are. */
rgm_status rgm_weigh_draws(rgm_context *context, rgm_simulation *simulation, const double *shift);

/* After that, the Monte Carlo variance of direction . gaps, for each of `count` directions. */
rgm_status rgm_simulation_variances(rgm_context *context, rgm_simulation *simulation,
                                    const double *shift, const double *directions, size_t count,
                                    double *variances);

static inline bool rgm_is_conditional(const rgm_simulation *simulation, size_t series)
{
    return series >= simulation->problem->network_count;
}

/* The number of ties at which a network's chains are stopped as having run away. */
static inline uint64_t rgm_most_ties(const rgm_network *network)
{
    double observed = fmax(1, network->space->pairs - (double)network->missing.count);
    return (uint64_t)(4 * (double)network->ties.count * network->space->pairs / observed) + 200;
}

#endif
