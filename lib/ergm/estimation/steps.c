/* Newton's steps on simulated moments, within a trust region.
 *
 * A step moves the coefficients of the statistics. For a decay, that is its own change times the
 * term's coefficient, since its statistic is the derivative of the term's. */
#include "ergm/estimation/search.h"

static const double MOST_REACH = 2; /* The most that a step may change any tie's log odds. */
/* Chains are stuck if each is worth less than one independent graph after STUCK_TIMES
 * autocorrelation times of the base, while the squared distance to the maximum is above
 * STUCK_DISTANCE. */
static const double STUCK_TIMES = 8;
static const double STUCK_DISTANCE = 4;

bool rgm_keeps_all(const rgm_ergm_search *self)
{
    for (size_t k = 0; k < self->count; k++) {
        if (!self->held[k] && !self->factor.kept[k]) {
            return false;
        }
    }
    return true;
}

/* Solves for Newton's step. A ridge worth a tenth of one draw keeps the step finite for a statistic
 * that has not varied. With missing pairs, noise may make the information indefinite, and the plain
 * covariance is then used instead. */
static rgm_status solve_for_step(rgm_ergm_search *self)
{
    const rgm_simulation *simulation = self->simulation;
    size_t size = self->size;
    double ridge = 0.1 / (double)rgm_series_size(simulation->series);
    for (int attempt = 0; attempt < 2 && (attempt == 0 || !rgm_keeps_all(self)); attempt++) {
        memcpy(self->matrix, attempt ? simulation->spread : simulation->information,
               size * size * sizeof(double));
        for (size_t k = 0; k < size; k++) {
            self->matrix[k * size + k] += ridge * self->fit->scales[k] * self->fit->scales[k];
        }
        RGM_TRY(
            rgm_cholesky_factor(self->context, &self->factor, self->matrix, self->held, NULL, 0));
    }
    rgm_cholesky_solve(&self->factor, simulation->gaps, self->step);
    self->distance = rgm_dot(size, self->step, simulation->gaps);
    return RGM_OK;
}

static bool pushes_below_zero(const rgm_ergm_search *self, size_t k)
{
    const double *values = self->estimate->values;
    return rgm_is_decay(self, k) && values[k] == 0 && self->step[k] * values[k - 1] < 0;
}

rgm_status rgm_find_step(rgm_ergm_search *self)
{
    for (size_t k = 0; k < self->size; k++) {
        self->held[k] = self->estimate->held[k] || (rgm_is_decay(self, k) && self->decays_wait);
    }
    RGM_TRY(solve_for_step(self));
    if (self->decays_wait && self->distance < RGM_DECAYS_MAY_MOVE) {
        self->decays_wait = false;
        memcpy(self->held, self->estimate->held, self->size * sizeof(bool));
        RGM_TRY(solve_for_step(self));
    }
    self->free_count = 0;
    for (size_t k = 0; k < self->count; k++) {
        if (pushes_below_zero(self, k)) {
            self->held[k] = true;
            RGM_TRY(solve_for_step(self));
        }
        self->free_count += !self->held[k];
    }
    return RGM_OK;
}

double rgm_move_estimate(rgm_ergm_search *self, const double *from, const double *step)
{
    double *values = self->estimate->values;
    double most = 0;
    for (size_t k = 0; k < self->count; k++) {
        double change = rgm_is_decay(self, k) && step[k] != 0 ? step[k] / values[k - 1] : step[k];
        values[k] = self->estimate->held[k] ? values[k] : from[k] + change;
        if (rgm_is_decay(self, k)) {
            most = fmax(most, fabs(change));
            values[k] = fmax(values[k], 0);
        }
    }
    return most;
}

static void shorten(rgm_ergm_search *self, double share)
{
    for (size_t k = 0; k < self->size; k++) {
        self->tried[k] *= share;
    }
    self->slope *= share;
    self->length *= share;
}

static void try_step(rgm_ergm_search *self)
{
    for (int i = 0;
         i < 60 && !(rgm_move_estimate(self, self->base, self->tried) <= RGM_MOST_DECAY_STEP);
         i++) {
        shorten(self, 0.7);
    }
}

void rgm_take_step(rgm_ergm_search *self)
{
    self->has_base = true;
    memcpy(self->base, self->estimate->values, self->size * sizeof(double));
    memcpy(self->tried, self->step, self->size * sizeof(double));
    for (size_t i = 0; i < self->simulation->count; i++) {
        self->base_times[i] = self->simulation->series[i].time;
    }
    self->slope = self->distance;
    self->length = sqrt(self->distance);
    shorten(self, fmin(1, fmin(self->radius / self->length,
                               MOST_REACH / rgm_reach(self->fit->choices, self->step))));
    try_step(self);
}

void rgm_step_back(rgm_ergm_search *self)
{
    shorten(self, 0.35);
    self->radius = self->length;
    try_step(self);
}

/* The likelihood is concave, so a step has lowered it if the slope at its end is about the opposite
 * of that at its start, or worse. */
static bool has_overshot(const rgm_ergm_search *self, bool risky)
{
    if (!self->has_base) {
        return risky && !(self->distance < 30 + self->fit->problem->ties / 4);
    }
    return rgm_dot(self->size, self->tried, self->simulation->gaps) < -self->slope - 0.5;
}

/* Past the edge of degeneracy, chains leave the data for different modes, and stay there. Their
 * autocorrelation time then grows with their length, so that no length would do. */
static bool is_stuck(const rgm_ergm_search *self)
{
    bool stuck = false;
    for (size_t i = 0; i < self->simulation->count; i++) {
        const rgm_series *series = &self->simulation->series[i];
        stuck |= rgm_effective_size(series) < (double)series->chain_count &&
                 rgm_series_span(series) > STUCK_TIMES * self->base_times[i];
    }
    return stuck && self->has_base && self->distance > STUCK_DISTANCE;
}

/* The work to come is known only as well as the autocorrelation time, so it is judged anew before
 * each run. The coefficients usually need about half the size that the slowest statistic would. */
static void revise_plan(const rgm_ergm_search *self, double wanted)
{
    const rgm_simulation *simulation = self->simulation;
    double done = rgm_simulated_proposals(simulation);
    double lacking = fmax(wanted, rgm_last_size(self) / 2) - rgm_simulated_size(simulation);
    double whole =
        fmin(done + lacking * rgm_proposals_per_sample(simulation), simulation->most_proposals);
    self->plan->done = done;
    self->plan->total = fmax(done, whole) * (self->fit->path_follows ? 1 + RGM_PATH_SHARE : 1);
}

rgm_status rgm_sample_round(rgm_ergm_search *self, double wanted, double patience, bool risky,
                            bool *sound)
{
    double most = 0;
    do {
        revise_plan(self, wanted);
        RGM_TRY(rgm_simulate_to(self->context, self->simulation, wanted, 3));
        *sound = !self->simulation->exploded;
        if (*sound) {
            RGM_TRY(rgm_weigh_draws(self->context, self->simulation, NULL));
            RGM_TRY(rgm_find_step(self));
            self->stuck = is_stuck(self);
            *sound = !has_overshot(self, risky) && !self->stuck;
        }
        most = most > 0 ? most : patience * rgm_series_span(self->simulation->series);
    } while (*sound && rgm_simulated_size(self->simulation) < 0.7 * wanted &&
             rgm_has_work_left(self) && rgm_series_span(self->simulation->series) < most);
    return RGM_OK;
}
