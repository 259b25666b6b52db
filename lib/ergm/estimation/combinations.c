/* Finds in a round's draws the statistics, alone or combined, that cannot be fitted. */
#include "ergm/estimation/search.h"

static bool stands_still(const rgm_ergm_search *self, size_t k)
{
    double scale = self->fit->scales[k];
    return !self->held[k] && self->matrix[k * self->size + k] <= 1e-14 * scale * scale;
}

/* Whether more than one statistic is constant in the draws. Their coefficients may then hold each
 * other, as those of edges and two-stars do in a regular graph, and making each one infinite would
 * rule out the observed graph. */
static bool several_stand_still(const rgm_ergm_search *self)
{
    size_t count = 0;
    for (size_t k = 0; k < self->count; k++) {
        count += stands_still(self, k);
    }
    return count > 1;
}

/* Gives a standing to coefficient `last`, whose statistic is constant in the draws, alone or
 * combined with earlier ones. If it varied in an earlier round, the steps have pushed it to its
 * bound. Otherwise it is truly constant, or repeats the others. Without constraints the
 * pseudo-likelihood must agree, or else the chains are merely stuck and nothing is marked. */
static void judge_combination(rgm_ergm_search *self, size_t last)
{
    rgm_ergm_estimate *estimate = self->estimate;
    const rgm_ergm_problem *problem = self->fit->problem;
    bool alone = stands_still(self, last);
    memset(self->vector, 0, self->size * sizeof(double));
    if (!alone) {
        rgm_find_combination(&self->factor, self->matrix, last, self->vector);
    }
    rgm_standing pseudo = self->fit->pseudo->standings[last];
    bool constrained = rgm_is_constrained(&problem->space->constraints);
    if ((pseudo == RGM_ESTIMATED && !constrained) || rgm_is_decay(self, last) ||
        (pseudo != RGM_REPEATED && self->distance > RGM_DECAYS_MAY_MOVE)) {
        return;
    }
    bool pressed =
        self->varied[last] || (!constrained && (pseudo == RGM_AT_BOUND || pseudo == RGM_UNBOUNDED));
    bool is_bound_alone = !several_stand_still(self) || (!constrained && pseudo == RGM_AT_BOUND);
    if (!alone || (pressed && !is_bound_alone)) {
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

rgm_status rgm_find_constant_combinations(rgm_ergm_search *self)
{
    const rgm_simulation *simulation = self->simulation;
    size_t size = self->size;
    double *floors = self->tried; /* Reused as scratch: that step is no longer needed. */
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
    return rgm_find_step(self);
}
