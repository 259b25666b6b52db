/* Finds the coefficients under which the statistics have the observed means, by Newton's method on
 * simulated moments.
 *
 * Each round starts its chains from the data, and samples little until it is near. A step is kept
 * within a trust region, and is taken back if the slope at its end shows a loss or the graphs run
 * away. The last round is long, and its draws are reweighted to the maximum.
 *
 * A step moves the coefficients of the statistics. For a decay, that is its own change times the
 * term's coefficient, since its statistic is the derivative of the term's. */
#include "ergm/estimation/matrix.h"
#include "ergm/estimation/monte_carlo.h"

enum {
    MOST_ROUNDS = 80,
    MOST_SETBACKS = 7,
    MOST_REWEIGHTINGS = 12,
    /* Effective sample sizes. The usual one gives Monte Carlo errors of 0.033 standard errors. */
    USUAL_SIZE = 920,
    LEAST_SIZE = 100,
    /* A round first takes this many, and some for each coefficient. */
    FIRST_SIZE = 20,
    FIRST_SIZE_PER_COEFFICIENT = 3,
    /* While it is not known to be near, a round runs at most this many times as long as planned. */
    PATIENCE = 12
};

/* Work, in proposals on a sparse graph. The last round settles for less than the usual size rather
 * than pass the first. A fit gives up after the second, within limits that follow the ties. */
static const double COMFORTABLE_WORK = 3e8;
static const double MOST_WORK = 1.5e9;
static const double FEWEST_SWEEPS = 1e4;
static const double MOST_SWEEPS = 4e5;

static const double MOST_REACH = 2; /* Of a step, in the log odds of any one tie. */
static const double MOST_DECAY_STEP = 0.5;
/* Squared distances to the maximum, in standard errors, beyond what noise explains. */
static const double FAIRLY_NEAR = 1;
static const double NEAR = 0.15;
static const double DECAYS_MAY_MOVE = 4;
/* A Monte Carlo error above this, in standard errors, is no estimate. */
static const double USELESS_ERROR = 0.2;

typedef enum {
    STEP,
    SETBACK,
    DONE
} verdict;

typedef struct {
    rgm_context *context;
    rgm_monte_carlo *fit;
    rgm_simulation *simulation;
    rgm_ergm_estimate *estimate;
    size_t count;
    size_t size;
    double cost; /* Of a proposal. */
    double most_proposals;

    bool *held;   /* The estimate's, and the decays that must wait. */
    bool *varied; /* Whether a statistic has been seen to vary apart from those before it. */
    bool decays_wait;
    rgm_cholesky factor;
    double *matrix;
    double *vector;
    double *step;    /* Newton's, from the round at hand. */
    double distance; /* Its squared length. */
    double free_count;

    /* The last round that was sound, and the step from it that is being tried. */
    bool has_base;
    double *base;
    double *base_times;
    double *tried;
    double slope;
    double length;
    double radius;
    int setbacks;
} search;

static bool is_decay(const search *self, size_t k)
{
    return k < self->count && self->fit->problem->coefficients[k].is_decay;
}

static bool has_work_left(const search *self)
{
    return self->simulation->proposals < self->most_proposals;
}

static bool keeps_all(const search *self)
{
    for (size_t k = 0; k < self->count; k++) {
        if (!self->held[k] && !self->factor.kept[k]) {
            return false;
        }
    }
    return true;
}

/* A ridge, as of a tenth of one more draw, keeps a statistic that has not varied from an infinite
 * step. With missing pairs a noisy information may be indefinite, and the spread then serves. */
static rgm_status solve_for_step(search *self)
{
    const rgm_simulation *simulation = self->simulation;
    size_t size = self->size;
    double ridge = 0.1 / (double)rgm_series_size(simulation->series);
    for (int attempt = 0; attempt < 2 && (attempt == 0 || !keeps_all(self)); attempt++) {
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

static bool pushes_below_zero(const search *self, size_t k)
{
    const double *values = self->estimate->values;
    return is_decay(self, k) && values[k] == 0 && self->step[k] * values[k - 1] < 0;
}

static rgm_status find_step(search *self)
{
    for (size_t k = 0; k < self->size; k++) {
        self->held[k] = self->estimate->held[k] || (is_decay(self, k) && self->decays_wait);
    }
    RGM_TRY(solve_for_step(self));
    if (self->decays_wait && self->distance < DECAYS_MAY_MOVE) {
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

/* A combination of statistics that neither the chains nor the data move in is constant or repeats
 * others, unless it varied before: then the steps have pressed it against its bound. Without
 * constraints the pseudo-likelihood must show the same, or else the chains are merely stuck. */
static void judge_combination(search *self, size_t last)
{
    rgm_ergm_estimate *estimate = self->estimate;
    const rgm_ergm_problem *problem = self->fit->problem;
    double scale = self->fit->scales[last];
    bool alone = self->matrix[last * self->size + last] <= 1e-14 * scale * scale;
    memset(self->vector, 0, self->size * sizeof(double));
    if (!alone) {
        rgm_find_combination(&self->factor, self->matrix, last, self->vector);
    }
    rgm_standing pseudo = self->fit->pseudo->standings[last];
    bool constrained = rgm_is_constrained(&problem->space->constraints);
    if ((pseudo == RGM_ESTIMATED && !constrained) || is_decay(self, last) ||
        (pseudo != RGM_REPEATED && self->distance > DECAYS_MAY_MOVE)) {
        return;
    }
    bool pressed =
        self->varied[last] || (!constrained && (pseudo == RGM_AT_BOUND || pseudo == RGM_UNBOUNDED));
    if (!alone) {
        rgm_mark_combination(problem, last, self->vector, pressed ? RGM_UNBOUNDED : RGM_REPEATED,
                             estimate);
        return;
    }
    double side = pseudo == RGM_AT_BOUND ? self->fit->pseudo->values[last] : estimate->values[last];
    estimate->held[last] = true;
    estimate->standings[last] = pressed ? RGM_AT_BOUND : RGM_CONSTANT;
    estimate->values[last] = pressed ? copysign(INFINITY, side) : 0;
    if (self->has_base) {
        self->base[last] = estimate->values[last];
    }
}

static rgm_status find_constant_combinations(search *self)
{
    const rgm_simulation *simulation = self->simulation;
    size_t size = self->size;
    double *floors = self->tried; /* The step that led here has been judged. */
    for (size_t i = 0; i < size; i++) {
        floors[i] = 1e-14 * self->fit->scales[i] * self->fit->scales[i];
        for (size_t k = 0; k < size; k++) {
            self->matrix[i * size + k] =
                simulation->spread[i * size + k] + simulation->gaps[i] * simulation->gaps[k];
        }
    }
    RGM_TRY(
        rgm_cholesky_factor(self->context, &self->factor, self->matrix, self->held, floors, 1e-10));
    for (size_t k = 0; k < self->count; k++) {
        if (!self->held[k] && !self->factor.kept[k]) {
            judge_combination(self, k);
        }
        self->varied[k] |= self->factor.kept[k];
    }
    RGM_TRY(rgm_refuse_repetition(self->context, self->fit->problem, self->estimate));
    return find_step(self);
}

/* Sets the estimate's values to `from`, moved by `step`, and returns the most that a decay moves.
 */
static double move(search *self, const double *from, const double *step)
{
    double *values = self->estimate->values;
    double most = 0;
    for (size_t k = 0; k < self->count; k++) {
        double change = is_decay(self, k) && step[k] != 0 ? step[k] / values[k - 1] : step[k];
        values[k] = self->estimate->held[k] ? values[k] : from[k] + change;
        if (is_decay(self, k)) {
            most = fmax(most, fabs(change));
            values[k] = fmax(values[k], 0);
        }
    }
    return most;
}

static void shorten(search *self, double share)
{
    for (size_t k = 0; k < self->size; k++) {
        self->tried[k] *= share;
    }
    self->slope *= share;
    self->length *= share;
}

static void try_step(search *self)
{
    for (int i = 0; i < 60 && !(move(self, self->base, self->tried) <= MOST_DECAY_STEP); i++) {
        shorten(self, 0.7);
    }
}

static void take_step(search *self)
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

/* The chain that is furthest from the data shows where the model leads. */
static void note_setback(search *self)
{
    const rgm_simulation *simulation = self->simulation;
    double furthest = -1;
    for (size_t i = 0; i < self->fit->problem->network_count; i++) {
        const rgm_series *series = &simulation->series[i];
        for (size_t c = 0; c < series->chain_count; c++) {
            double ties = (double)series->chains[c]->graph->ties;
            double off = fabs(ties - (double)self->fit->problem->networks[i].ties.count);
            if (off > furthest) {
                furthest = off;
                self->fit->other_ties = rgm_has_exploded(series->chains[c]) ? INFINITY : ties;
                self->fit->blamed = rgm_blame(series->law, series->chains[c]->statistics);
            }
        }
    }
    for (size_t i = 0; i < simulation->count; i++) {
        simulation->series[i].time = self->base_times[i];
    }
    self->setbacks++;
}

/* The likelihood is concave, so a step has lost if the slope at its end is about the opposite of
 * that at its start, or worse. */
static bool has_overshot(const search *self, bool risky)
{
    if (!self->has_base) {
        return risky && !(self->distance < 30 + self->fit->problem->ties / 4);
    }
    return rgm_dot(self->size, self->tried, self->simulation->gaps) < -self->slope - 0.5;
}

/* Samples at the estimate's values until the effective size is about `wanted`. */
static rgm_status sample(search *self, double wanted, double patience, bool risky, bool *sound)
{
    double most = 0;
    do {
        RGM_TRY(rgm_simulate_to(self->context, self->simulation, wanted, 3));
        *sound = !self->simulation->exploded;
        if (*sound) {
            RGM_TRY(rgm_weigh_draws(self->context, self->simulation, NULL));
            RGM_TRY(find_step(self));
            *sound = !has_overshot(self, risky);
        }
        most = most > 0 ? most : patience * rgm_series_span(self->simulation->series);
    } while (*sound && rgm_simulated_size(self->simulation) < 0.7 * wanted && has_work_left(self) &&
             rgm_series_span(self->simulation->series) < most);
    return RGM_OK;
}

static double first_size(const search *self)
{
    return FIRST_SIZE + FIRST_SIZE_PER_COEFFICIENT * (double)self->count;
}

static double last_size(const search *self)
{
    double time = 0;
    for (size_t i = 0; i < self->simulation->count; i++) {
        time += self->simulation->series[i].time;
    }
    double affordable = fmax(LEAST_SIZE, fmin(USUAL_SIZE, COMFORTABLE_WORK / (self->cost * time)));
    return fmax(self->fit->effective_size > 0 ? self->fit->effective_size : affordable,
                2 * first_size(self));
}

/* Maximises the reweighted likelihood, and leaves the shift in `vector`. */
static rgm_status reweigh(search *self, bool *found)
{
    rgm_simulation *simulation = self->simulation;
    double *shift = memcpy(self->vector, self->step, self->size * sizeof *shift);
    double *change = simulation->scratch;
    *found = false;
    for (int i = 0; i < MOST_REWEIGHTINGS && !*found; i++) {
        RGM_TRY(rgm_weigh_draws(self->context, simulation, shift));
        RGM_TRY(rgm_cholesky_factor(self->context, &self->factor, simulation->information,
                                    self->held, NULL, 1e-12));
        if (!keeps_all(self) || !(simulation->efficiency > 0.3)) {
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

/* Sets the covariance and the Monte Carlo errors, and gives the greatest in standard errors. */
static rgm_status find_errors(search *self, double *worst, bool *decays_settled)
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
            *decays_settled &= !is_decay(self, k) ||
                               (fabs(self->vector[k]) < 0.3 * error &&
                                fabs(self->vector[k] / estimate->values[k - 1]) < MOST_DECAY_STEP);
        }
    }
    return RGM_OK;
}

static void finish(search *self)
{
    rgm_ergm_estimate *estimate = self->estimate;
    memcpy(self->base, estimate->values, self->size * sizeof(double));
    move(self, self->base, self->vector);
    for (size_t k = 0; k < self->count; k++) {
        if (is_decay(self, k) && !estimate->held[k]) {
            rgm_rescale_to_decay(estimate, k);
            if (self->held[k]) {
                estimate->standings[k] = RGM_AT_BOUND;
            }
        }
    }
}

static rgm_status run_last_round(search *self, bool risky, verdict *outcome)
{
    double size = last_size(self);
    double goal = 1.05 / sqrt(size);
    /* The coefficients often mix faster than the slowest statistic, so half may be enough. */
    for (double wanted = size / 2;;) {
        bool sound;
        bool found;
        RGM_TRY(sample(self, wanted, INFINITY, risky, &sound));
        *outcome = sound ? STEP : SETBACK;
        if (!sound || self->distance > 2 * NEAR + 2 * self->free_count / wanted) {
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
        if (worst <= goal || !has_work_left(self)) {
            *outcome = worst < USELESS_ERROR ? DONE : STEP;
            return RGM_OK;
        }
        double shortfall = fmax(1.08, 1.03 * (worst / goal) * (worst / goal));
        wanted = rgm_simulated_size(self->simulation) * fmin(shortfall, 4);
    }
}

static bool is_within(const search *self, double distance)
{
    return self->distance - self->free_count / rgm_simulated_size(self->simulation) < distance;
}

/* `risky` says that the values are a guess, which may be far from the data. */
static rgm_status run_round(search *self, bool risky, verdict *outcome)
{
    bool sound;
    self->fit->rounds++;
    RGM_TRY(rgm_progress(self->context, "fitting by simulation",
                         1 - 1 / (1 + (double)self->fit->rounds / 4)));
    RGM_TRY(rgm_simulate_at(self->context, self->simulation, self->estimate->values, false));
    RGM_TRY(sample(self, first_size(self), PATIENCE, risky, &sound));
    if (sound && is_within(self, FAIRLY_NEAR)) {
        RGM_TRY(sample(self, fmax(first_size(self), last_size(self) / 8), PATIENCE, risky, &sound));
    }
    *outcome = sound ? STEP : SETBACK;
    if (!sound) {
        return RGM_OK;
    }
    if (self->has_base && self->length > 0.9 * self->radius &&
        rgm_dot(self->size, self->tried, self->simulation->gaps) > 0) {
        self->radius *= 2;
    }
    RGM_TRY(find_constant_combinations(self));
    /* A long step that is near in standard errors is what a statistic at its bound asks for. */
    bool short_step =
        rgm_reach(self->fit->choices, self->step) < 0.8 || self->fit->rounds > MOST_ROUNDS / 8;
    if (is_within(self, NEAR) && short_step && !self->decays_wait) {
        RGM_TRY(run_last_round(self, risky, outcome));
    }
    return RGM_OK;
}

static size_t find_drifting_decay(const search *self, double limit)
{
    size_t k = 0;
    while (k < self->count &&
           !(is_decay(self, k) && !self->held[k] && self->estimate->values[k] >= limit)) {
        k++;
    }
    return k;
}

static void give_up(search *self)
{
    rgm_monte_carlo *fit = self->fit;
    size_t decay = find_drifting_decay(self, 0);
    if (self->setbacks >= MOST_SETBACKS || !self->has_base) {
        fit->outcome = RGM_RUNS_AWAY;
    } else if (decay < self->count && has_work_left(self)) {
        fit->outcome = RGM_DECAY_DRIFTS;
        size_t far = find_drifting_decay(self, RGM_MOST_DECAY);
        fit->blamed = far < self->count ? far : decay;
    } else {
        fit->outcome = RGM_MIXES_SLOWLY;
    }
}

static void start_from(search *self, const rgm_ergm_estimate *start)
{
    self->has_base = false;
    self->decays_wait = false;
    self->setbacks = 0;
    self->radius = 3 + 0.02 * sqrt(self->fit->problem->ties);
    for (size_t k = 0; k < self->count; k++) {
        self->decays_wait |= is_decay(self, k) && !self->estimate->held[k];
        if (!self->estimate->held[k]) {
            self->estimate->values[k] = is_decay(self, k)
                                            ? self->fit->problem->coefficients[k].term->decay
                                            : start->values[k];
        }
    }
}

static rgm_status search_from(search *self, const rgm_ergm_estimate *start, bool risky)
{
    start_from(self, start);
    for (int round = 0; round < MOST_ROUNDS && has_work_left(self); round++) {
        verdict outcome;
        RGM_TRY(run_round(self, risky, &outcome));
        if (outcome == DONE) {
            finish(self);
            self->fit->outcome = RGM_CONVERGED;
            return RGM_OK;
        }
        if (outcome == STEP) {
            take_step(self);
        } else {
            note_setback(self);
            if (!self->has_base || self->setbacks >= (risky ? 2 : MOST_SETBACKS)) {
                break;
            }
            shorten(self, 0.35);
            self->radius = self->length;
            try_step(self);
        }
        if (find_drifting_decay(self, RGM_MOST_DECAY) < self->count) {
            break;
        }
    }
    give_up(self);
    return RGM_OK;
}

static rgm_status open_search(search *self, rgm_pool *pool)
{
    rgm_context *context = self->context;
    const rgm_ergm_problem *problem = self->fit->problem;
    size_t size = self->size;
    double room = fmax(self->fit->effective_size > 0 ? self->fit->effective_size : USUAL_SIZE,
                       2 * first_size(self));
    RGM_TRY(rgm_simulation_open(context, problem, room, self->simulation));
    self->held = rgm_pool_zeroed(context, pool, size, sizeof(bool));
    self->varied = rgm_pool_zeroed(context, pool, size, sizeof(bool));
    self->matrix = rgm_pool_zeroed(context, pool, size * size, sizeof(double));
    self->vector = rgm_pool_zeroed(context, pool, size, sizeof(double));
    self->step = rgm_pool_zeroed(context, pool, size, sizeof(double));
    self->base = rgm_pool_zeroed(context, pool, size, sizeof(double));
    self->tried = rgm_pool_zeroed(context, pool, size, sizeof(double));
    self->base_times = rgm_pool_zeroed(context, pool, self->simulation->count, sizeof(double));
    RGM_TRY(rgm_cholesky_open(context, pool, size, &self->factor));
    for (size_t i = 0; i < self->simulation->count; i++) {
        self->base_times[i] = self->simulation->series[i].time;
    }
    double nodes = 0;
    for (size_t i = 0; i < problem->network_count; i++) {
        nodes += (double)problem->networks[i].space->n;
    }
    /* A change statistic may read the neighbours of each neighbour. */
    double degree = 2 * problem->ties / nodes;
    self->cost = 1 + degree * degree / 100;
    double sweep = self->simulation->sweep;
    self->most_proposals =
        fmin(MOST_SWEEPS * (sweep + 50), fmax(MOST_WORK / self->cost, FEWEST_SWEEPS * sweep)) *
        fmax(1, room / USUAL_SIZE);
    return RGM_OK;
}

/* The pseudo-likelihood estimate is usually near, but may not exist, or may be where the graphs run
 * away. The fit without dependence is always safe. */
rgm_status rgm_maximize_by_simulation(rgm_context *context, rgm_monte_carlo *fit)
{
    RGM_POOL(pool);
    search self = {
        context, fit, fit->simulation, fit->estimate, fit->problem->count, fit->estimate->size};
    RGM_TRY(open_search(&self, &pool));
    bool usable = true;
    for (size_t k = 0; k < self.count; k++) {
        usable &=
            fit->estimate->held[k] || fit->pseudo->standings[k] == fit->estimate->standings[k];
    }
    fit->other_ties = NAN;
    fit->blamed = self.count;
    if (usable) {
        RGM_TRY(search_from(&self, fit->pseudo, true));
    }
    if (!usable || (fit->outcome != RGM_CONVERGED && has_work_left(&self))) {
        RGM_TRY(search_from(&self, fit->independent, false));
    }
    return RGM_OK;
}
