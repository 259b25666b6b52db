/* The last round of a fit by simulation. It runs until the Monte Carlo error is small enough, and
 * its draws are reweighted to the maximum. */
#include "ergm/estimation/search.h"

enum {
    MOST_REWEIGHTINGS = 12,
    LEAST_SIZE = 100
};

/* A fit settles for less than the usual sample size rather than do more work than this, counted in
 * proposals on a sparse graph. */
static const double COMFORTABLE_WORK = 1e9;
/* A Monte Carlo error above this, in standard errors, is no estimate. */
static const double USELESS_ERROR = 0.2;

double rgm_last_size(const rgm_ergm_search *self)
{
    double time = rgm_proposals_per_sample(self->simulation);
    double affordable =
        fmax(LEAST_SIZE, fmin(RGM_USUAL_SIZE, COMFORTABLE_WORK / (self->cost * time)));
    return fmax(self->fit->effective_size > 0 ? self->fit->effective_size : affordable,
                2 * rgm_first_size(self));
}

/* Maximises the reweighted likelihood, and leaves the shift in `vector`. */
static rgm_status reweigh(rgm_ergm_search *self, bool *found)
{
    rgm_simulation *simulation = self->simulation;
    double *shift = memcpy(self->vector, self->step, self->size * sizeof *shift);
    double *change = simulation->scratch;
    *found = false;
    for (int i = 0; i < MOST_REWEIGHTINGS && !*found; i++) {
        RGM_TRY(rgm_weigh_draws(self->context, simulation, shift));
        RGM_TRY(rgm_cholesky_factor(self->context, &self->factor, simulation->information,
                                    self->held, NULL, 1e-12));
        if (!rgm_keeps_all(self) || !(simulation->efficiency > 0.3)) {
            return RGM_OK;
        }
        rgm_cholesky_solve(&self->factor, simulation->gaps, change);
        for (size_t k = 0; k < self->size; k++) {
            shift[k] += change[k];
        }
        *found = rgm_dot(self->size, change, simulation->gaps) < 1e-5 &&
                 rgm_reach(self->fit->choices, change) < 0.1;
    }
    return RGM_OK;
}

/* Sets the covariance and the Monte Carlo errors. *worst is the greatest of those errors, as a
 * multiple of its coefficient's standard error. */
static rgm_status find_errors(rgm_ergm_search *self, double *worst, bool *decays_settled)
{
    rgm_ergm_estimate *estimate = self->estimate;
    RGM_TRY(rgm_cholesky_invert(self->context, &self->factor, estimate->covariance));
    RGM_TRY(rgm_simulation_variances(self->context, self->simulation, self->vector,
                                     estimate->covariance, self->count, estimate->mc_errors));
    *worst = 0;
    *decays_settled = true;
    for (size_t k = 0; k < self->count; k++) {
        double error = sqrt(estimate->covariance[k * self->size + k]);
        estimate->mc_errors[k] = sqrt(estimate->mc_errors[k]);
        if (!self->held[k]) {
            *worst = fmax(*worst, estimate->mc_errors[k] / error);
            /* Reweighting follows a decay only to the first order. */
            *decays_settled &=
                !rgm_is_decay(self, k) ||
                (fabs(self->vector[k]) < 0.3 * error &&
                 fabs(self->vector[k] / estimate->values[k - 1]) < RGM_MOST_DECAY_STEP);
        }
    }
    return RGM_OK;
}

static void finish(rgm_ergm_search *self)
{
    rgm_ergm_estimate *estimate = self->estimate;
    memcpy(self->base, estimate->values, self->size * sizeof(double));
    rgm_move_estimate(self, self->base, self->vector);
    for (size_t k = 0; k < self->count; k++) {
        if (rgm_is_decay(self, k) && !estimate->held[k]) {
            rgm_rescale_to_decay(estimate, k);
            if (self->held[k]) {
                estimate->standings[k] = RGM_AT_BOUND;
            }
        }
    }
}

rgm_status rgm_run_last_round(rgm_ergm_search *self, bool risky, rgm_verdict *outcome)
{
    double size = rgm_last_size(self);
    double goal = 1.05 / sqrt(size);
    /* The coefficients often mix faster than the slowest statistic, so the round starts with a part
     * of the sample size, and grows it only as needed. */
    for (double wanted = fmax(size / 4, fmin(size, LEAST_SIZE));;) {
        bool sound;
        bool found;
        RGM_TRY(rgm_sample_round(self, wanted, INFINITY, risky, &sound));
        *outcome = sound ? RGM_STEP : RGM_SETBACK;
        if (!sound || self->distance > 2 * RGM_NEAR + 2 * self->free_count / wanted) {
            return RGM_OK;
        }
        double worst = INFINITY;
        RGM_TRY(reweigh(self, &found));
        if (found) {
            RGM_TRY(find_errors(self, &worst, &found));
        }
        if (!found) {
            return RGM_OK;
        }
        if (worst <= goal || !rgm_has_work_left(self)) {
            if (worst < USELESS_ERROR) {
                *outcome = RGM_DONE;
                finish(self);
            }
            return RGM_OK;
        }
        double shortfall = fmax(1.06, 0.95 * (worst / goal) * (worst / goal));
        wanted = rgm_simulated_size(self->simulation) * fmin(shortfall, 4);
    }
}
