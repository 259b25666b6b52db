/* The state of the search that newton.c describes, and the parts of it that other files hold. */
#ifndef RGM_ERGM_ESTIMATION_SEARCH_H
#define RGM_ERGM_ESTIMATION_SEARCH_H

#include "core/forecast.h"
#include "ergm/estimation/matrix.h"
#include "ergm/estimation/monte_carlo.h"

/* The effective sample size that gives Monte Carlo errors of 0.033 standard errors. */
#define RGM_USUAL_SIZE 920
#define RGM_MOST_DECAY_STEP 0.5
/* Squared distances to the maximum, in standard errors. Within RGM_NEAR a round may be the last,
 * and within RGM_DECAYS_MAY_MOVE the decays are no longer held. */
#define RGM_NEAR 0.15
#define RGM_DECAYS_MAY_MOVE 4

typedef enum {
    RGM_STEP,
    RGM_SETBACK,
    RGM_DONE
} rgm_verdict;

typedef struct {
    rgm_context *context;
    rgm_monte_carlo *fit;
    rgm_simulation *simulation;
    rgm_ergm_estimate *estimate;
    size_t count;
    size_t size;
    double cost;           /* Of one proposal, relative to a sparse graph. */
    double most_proposals; /* The limit, which applies in full once the search has come near. */
    rgm_plan *plan;        /* Counts the work in proposals. */

    bool *held;   /* What the estimate holds, and also the decays while they wait. */
    bool *varied; /* Whether a statistic has been seen to vary apart from those before it. */
    bool decays_wait;
    rgm_cholesky factor;
    double *matrix;
    double *vector;
    double *step;    /* Newton's step from the current round. */
    double distance; /* Its squared length, in standard errors. */
    double free_count;

    /* The *base* is the last round whose chains neither ran away nor lost likelihood. These are its
     * values, and the step from it that is being tried. */
    bool has_base;
    double *base;
    double *base_times;
    double *tried;
    double slope;
    double length;
    double radius;
    int setbacks;
    bool stuck; /* Whether the chains of the round at hand are in different modes. */
} rgm_ergm_search;

static inline bool rgm_is_decay(const rgm_ergm_search *self, size_t k)
{
    return k < self->count && self->fit->problem->coefficients[k].is_decay;
}

static inline bool rgm_has_work_left(const rgm_ergm_search *self)
{
    return rgm_simulated_proposals(self->simulation) < self->simulation->most_proposals;
}

/* The effective sample size that a round takes first. */
static inline double rgm_first_size(const rgm_ergm_search *self)
{
    return 15 + 3 * (double)self->count;
}

/* steps.c. Sets `step` and `distance` from the simulation's moments. */
rgm_status rgm_find_step(rgm_ergm_search *self);

/* Whether the last factor has every coefficient that is not held. */
bool rgm_keeps_all(const rgm_ergm_search *self);

/* Sets the estimate's values to `from`, moved by `step`, and returns the most that a decay moves.
 */
double rgm_move_estimate(rgm_ergm_search *self, const double *from, const double *step);

/* Makes the round at hand the base, and moves as far along its step as can be trusted. */
void rgm_take_step(rgm_ergm_search *self);

/* Tries a shorter step from the base. */
void rgm_step_back(rgm_ergm_search *self);

/* Samples at the estimate's values until the effective size is about `wanted`, or for `patience`
 * times as long as that was expected to take. The round is `sound` unless the chains ran away, or
 * the step that led here lowered the likelihood. `risky` says that the start was a guess, which may
 * be far off. */
rgm_status rgm_sample_round(rgm_ergm_search *self, double wanted, double patience, bool risky,
                            bool *sound);

/* combinations.c. Holds the coefficients that the draws show to be constant or at their bounds, and
 * fails if some repeat each other. */
rgm_status rgm_find_constant_combinations(rgm_ergm_search *self);

/* last_round.c. The effective sample size whose Monte Carlo error the fit aims at. */
double rgm_last_size(const rgm_ergm_search *self);

/* Continues a round that is near the maximum. If *outcome is RGM_DONE, the estimate is complete. */
rgm_status rgm_run_last_round(rgm_ergm_search *self, bool risky, rgm_verdict *outcome);

#endif
