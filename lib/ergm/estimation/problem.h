/* The data of an ERGM's fit, and its estimates. */
#ifndef RGM_ERGM_ESTIMATION_PROBLEM_H
#define RGM_ERGM_ESTIMATION_PROBLEM_H

#include "ergm/space.h"

typedef struct {
    rgm_ergm_space *space;
    rgm_edge_list ties;    /* Without those at missing pairs. */
    rgm_pair_list missing; /* The pairs that were not observed. */
    rgm_graph *graph;      /* The graph of those ties. */
} rgm_network;

/* Networks that share one formula and its coefficients. A zeroed struct is safe to clear. */
typedef struct {
    rgm_network *networks;
    size_t network_count;
    size_t count; /* The number of coefficients. */
    const rgm_coefficient *coefficients;
    const rgm_ergm_space *space; /* The first network's, for what all have in common. */
    double ties;
    double observed_pairs;
    rgm_pool memory;
} rgm_ergm_problem;

void rgm_ergm_problem_clear(rgm_ergm_problem *problem);

/* Binds the formula to `first` and the `other_count` `others`. `missing` is NULL, or a graph of the
 * pairs that were not observed in the first. */
rgm_status rgm_ergm_problem_open(rgm_context *context, const char *formula, const char *constraints,
                                 const rgm_graph *first, const rgm_graph *const *others,
                                 uint64_t other_count, const rgm_graph *missing,
                                 rgm_ergm_problem *problem);

/* The statistics of the observed graphs, added up, under the decays among `coefficients`. */
rgm_status rgm_observed_statistics(rgm_context *context, const rgm_ergm_problem *problem,
                                   const double *coefficients, double *statistics);

/* A coefficient's *standing*: whether it has an ordinary estimate, and if not, why. */
typedef enum {
    RGM_ESTIMATED,
    RGM_GIVEN,     /* An offset. */
    RGM_AT_BOUND,  /* Infinite, since its statistic can go no further; or a decay of 0. */
    RGM_UNBOUNDED, /* The likelihood grows for ever as it and others move together. */
    RGM_CONSTANT,  /* Its statistic is the same in every graph. */
    RGM_REPEATED   /* Its statistic is part of a linear combination that is constant. */
} rgm_standing;

/* The vectors have one more entry than there are coefficients: see rgm_choice. */
typedef struct {
    size_t size;
    double *values;
    rgm_standing *standings;
    bool *held; /* The values that a fit leaves as they are. */
    double *covariance;
    double *mc_errors;
    double log_likelihood;
    double log_likelihood_error;
    /* The first linear dependence among the statistics that was found, as an equation, or "". */
    char repetition[RGM_MESSAGE_SIZE / 2];
} rgm_ergm_estimate;

/* Allocates an estimate whose values are 0, except for the decays and the offsets. */
rgm_status rgm_ergm_estimate_open(rgm_context *context, const rgm_ergm_problem *problem,
                                  const double *offsets, uint64_t offset_count, rgm_pool *pool,
                                  rgm_ergm_estimate *estimate);

/* Makes `copy` in `pool`, with the contents of `estimate`. */
rgm_status rgm_ergm_estimate_copy(rgm_context *context, const rgm_ergm_estimate *estimate,
                                  rgm_pool *pool, rgm_ergm_estimate *copy);

/* Gives `estimate` the contents of `from`. */
rgm_status rgm_ergm_estimate_set(rgm_context *context, rgm_ergm_estimate *estimate,
                                 const rgm_ergm_estimate *from);

/* Turns the errors of the coefficient of a decay's statistic into those of the decay. */
void rgm_rescale_to_decay(rgm_ergm_estimate *estimate, size_t decay);

/* Past this, a geometrically weighted sum is a plain one, and the decay has no effect. */
#define RGM_MOST_DECAY 10

/* Holds coefficient `last`, whose statistic is the combination `weights` of others, and gives all
 * of them the standing RGM_REPEATED or RGM_UNBOUNDED. */
void rgm_mark_combination(const rgm_ergm_problem *problem, size_t last, const double *weights,
                          rgm_standing standing, rgm_ergm_estimate *estimate);

/* Fails with the estimate's repetition, if it has one. */
rgm_status rgm_refuse_repetition(rgm_context *context, const rgm_ergm_problem *problem,
                                 const rgm_ergm_estimate *estimate);

static inline bool rgm_is_independent(const rgm_ergm_problem *problem, size_t coefficient)
{
    return problem->coefficients[coefficient].term->dependence == RGM_ON_NO_EDGE;
}

#endif
