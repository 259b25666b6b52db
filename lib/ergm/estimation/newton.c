/* Finds the coefficients under which the statistics have the observed means, by Newton's method on
 * simulated moments.
 *
 * Each round starts its chains from the data, and samples little until it is near. A step is taken
 * back if the slope at its end shows a loss, or the graphs run away. */
#include "ergm/estimation/search.h"

enum {
    MOST_ROUNDS = 80,
    MOST_SETBACKS = 7,
    /* While it is not known to be near, a round runs at most this many times as long as planned. */
    PATIENCE = 12,
    /* With more nodes, a proposal misses the cache, and counts for more work. */
    CACHED_NODES = 30000,
    UNCACHED_COST = 3
};

/* A fit gives up after MOST_WORK proposals on a sparse graph, or fewer where they cost more. That
 * limit is kept between FEWEST_SWEEPS and MOST_SWEEPS sweeps of the ties. */
static const double MOST_WORK = 1.4e9;
static const double FEWEST_SWEEPS = 1e4;
static const double MOST_SWEEPS = 4e5;
/* The search must come near the maximum within this share of the work, since the last round needs
 * the rest. */
static const double SHARE_TO_COME_NEAR = 0.25;

/* A squared distance to the maximum, in standard errors, within which a round samples more. */
static const double FAIRLY_NEAR = 0.5;

/* Records a *setback*: a round whose chains ran away, got stuck or lost likelihood. The chain that
 * ended furthest from the data shows which graphs the model favours, and which term is to blame. */
static void note_setback(rgm_ergm_search *self)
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
    /* Stuck chains count double, since they point to a second mode and not just to a step that was
     * too long. */
    self->setbacks += self->stuck ? 2 : 1;
    self->stuck = false;
}

static bool is_within(const rgm_ergm_search *self, double distance)
{
    return self->distance - self->free_count / rgm_simulated_size(self->simulation) < distance;
}

static rgm_status run_round(rgm_ergm_search *self, bool risky, rgm_verdict *outcome)
{
    bool sound;
    self->fit->rounds++;
    RGM_TRY(rgm_simulate_at(self->context, self->simulation, self->estimate->values, false));
    RGM_TRY(rgm_sample_round(self, rgm_first_size(self), PATIENCE, risky, &sound));
    if (sound && is_within(self, FAIRLY_NEAR)) {
        RGM_TRY(rgm_sample_round(self, fmax(rgm_first_size(self), rgm_last_size(self) / 12),
                                 PATIENCE, risky, &sound));
    }
    *outcome = sound ? RGM_STEP : RGM_SETBACK;
    if (!sound) {
        return RGM_OK;
    }
    if (self->has_base && self->length > 0.9 * self->radius &&
        rgm_dot(self->size, self->tried, self->simulation->gaps) > 0) {
        self->radius *= 2;
    }
    RGM_TRY(rgm_find_constant_combinations(self));
    /* A step may be short in standard errors and yet long in log odds, when a statistic is at its
     * bound. Early in the search, that does not count as being near. */
    bool short_step =
        rgm_reach(self->fit->choices, self->step) < 0.8 || self->fit->rounds > MOST_ROUNDS / 8;
    if (is_within(self, RGM_NEAR) && short_step && !self->decays_wait) {
        self->simulation->most_proposals = self->most_proposals;
        RGM_TRY(rgm_run_last_round(self, risky, outcome));
    }
    return RGM_OK;
}

static size_t find_drifting_decay(const rgm_ergm_search *self, double limit)
{
    size_t k = 0;
    while (k < self->count &&
           !(rgm_is_decay(self, k) && !self->held[k] && self->estimate->values[k] >= limit)) {
        k++;
    }
    return k;
}

/* The coefficient whose statistic mixes most slowly, among the terms that may depend on any tie. */
static size_t find_slowest(const rgm_ergm_search *self)
{
    size_t slowest = self->count;
    double longest = 0;
    for (size_t k = 0; k < self->count; k++) {
        double time = rgm_summarize_statistic(self->simulation->series, k).time;
        if (time > longest &&
            self->fit->problem->coefficients[k].term->dependence == RGM_ON_ANY_EDGE) {
            longest = time;
            slowest = k;
        }
    }
    return slowest;
}

static void give_up(rgm_ergm_search *self)
{
    rgm_monte_carlo *fit = self->fit;
    size_t decay = find_drifting_decay(self, 0);
    if (self->setbacks >= MOST_SETBACKS || !self->has_base) {
        fit->outcome = RGM_RUNS_AWAY;
    } else if (decay < self->count && rgm_has_work_left(self)) {
        fit->outcome = RGM_DECAY_DRIFTS;
        size_t far = find_drifting_decay(self, RGM_MOST_DECAY);
        fit->blamed = far < self->count ? far : decay;
    } else {
        fit->outcome = RGM_MIXES_SLOWLY;
        fit->blamed = fit->blamed < self->count ? fit->blamed : find_slowest(self);
    }
}

static void start_from(rgm_ergm_search *self, const rgm_ergm_estimate *start)
{
    self->has_base = false;
    self->decays_wait = false;
    self->setbacks = 0;
    self->radius = 3 + 0.02 * sqrt(self->fit->problem->ties);
    for (size_t k = 0; k < self->count; k++) {
        self->decays_wait |= rgm_is_decay(self, k) && !self->estimate->held[k];
        if (!self->estimate->held[k]) {
            self->estimate->values[k] = rgm_is_decay(self, k)
                                            ? self->fit->problem->coefficients[k].term->decay
                                            : start->values[k];
        }
    }
}

static rgm_status search_from(rgm_ergm_search *self, const rgm_ergm_estimate *start, bool risky)
{
    start_from(self, start);
    for (int round = 0; round < MOST_ROUNDS && rgm_has_work_left(self); round++) {
        rgm_verdict outcome;
        RGM_TRY(run_round(self, risky, &outcome));
        if (outcome == RGM_DONE) {
            self->fit->outcome = RGM_CONVERGED;
            return RGM_OK;
        }
        if (outcome == RGM_STEP) {
            rgm_take_step(self);
        } else {
            note_setback(self);
            if (!self->has_base || self->setbacks >= (risky ? 2 : MOST_SETBACKS)) {
                break;
            }
            rgm_step_back(self);
        }
        if (find_drifting_decay(self, RGM_MOST_DECAY) < self->count) {
            break;
        }
    }
    give_up(self);
    return RGM_OK;
}

static rgm_status open_search(rgm_ergm_search *self, rgm_pool *pool)
{
    rgm_context *context = self->context;
    const rgm_ergm_problem *problem = self->fit->problem;
    size_t size = self->size;
    double room = fmax(self->fit->effective_size > 0 ? self->fit->effective_size : RGM_USUAL_SIZE,
                       2 * rgm_first_size(self));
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
    self->cost = (1 + degree * degree / 100) * (nodes > CACHED_NODES ? UNCACHED_COST : 1);
    double sweep = 2 * problem->ties + 10 * (double)problem->network_count;
    self->most_proposals =
        fmin(MOST_SWEEPS * (sweep + 50), fmax(MOST_WORK / self->cost, FEWEST_SWEEPS * sweep)) *
        fmax(1, room / RGM_USUAL_SIZE);
    self->simulation->most_proposals = SHARE_TO_COME_NEAR * self->most_proposals;
    return RGM_OK;
}

/* The pseudo-likelihood estimate is usually near, but may not exist, or may be where the graphs run
 * away. The fit without dependence is always safe. */
rgm_status rgm_maximize_by_simulation(rgm_context *context, rgm_monte_carlo *fit)
{
    RGM_POOL(pool);
    rgm_ergm_search self = {
        context, fit, fit->simulation, fit->estimate, fit->problem->count, fit->estimate->size};
    RGM_TRY(open_search(&self, &pool));
    RGM_PLAN(context, plan, "fitting by simulation", 0);
    self.plan = &plan;
    RGM_TRY(rgm_progress(context, plan.stage, 0));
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
    if (!usable || (fit->outcome != RGM_CONVERGED && rgm_has_work_left(&self))) {
        RGM_TRY(search_from(&self, fit->independent, false));
    }
    return RGM_OK;
}
