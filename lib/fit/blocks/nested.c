/* Fitting a hierarchy for every move would be slow. So each step prices the upper levels as scale
 * B^power for B blocks, a curve through the last two true lengths. The partition that it finds is
 * then judged by its true length.
 *
 * On most real networks the nested description allows more blocks, with vague borders and for a
 * small saving. The flat partition is kept then. It is given up if the first step saves much, or
 * finds finer blocks that are clear-cut. */
#include "fit/blocks/nested.h"

#include "core/pace.h"
#include "fit/blocks/hierarchy.h"
#include "fit/blocks/sweeps.h"

#include <math.h>

enum {
    MOST_STEPS = 16,
    IDLE_STEPS = 2,
    /* With more nodes than this for each pair of blocks, the flat limit is still far off. */
    NODES_PER_PAIR = 8
};

/* What a step saves, as a share of the description length. */
#define MUCH_SAVED 0.03
#define LITTLE_SAVED 0.0003
/* Blocks are clear-cut if at most this share of the nodes are unsure of theirs. The share is up to
 * 0.07 for planted blocks, and was 0.23 or more in the real networks that were tried. */
#define FEW_UNSURE 0.12

typedef struct {
    double count;
    double counts_length; /* The part of `length` that the hierarchy takes. */
    double length;
    double filled; /* The share of the matrix that is not 0. */
} score;

static rgm_status score_nested(rgm_context *context, const rgm_block_problem *problem,
                               const rgm_assignment *assignment, score *found)
{
    RGM_POOL(pool);
    rgm_tally tally;
    rgm_hierarchy hierarchy;
    RGM_TRY(rgm_tally_of(context, &pool, problem, assignment->block_of, assignment->count, &tally));
    RGM_TRY(rgm_find_hierarchy(context, &pool, &tally, &hierarchy));
    uint64_t filled = 0;
    RGM_FOR_POLLED (context, i, (size_t)tally.count * tally.stride) {
        filled += tally.cells[0][i] > 0;
    }
    double rest = rgm_tally_rough_length(&tally) - rgm_counts_length(problem, tally.mode_counts);
    *found = (score){tally.count, hierarchy.length, rest + hierarchy.length,
                     (double)filled / tally.count / tally.count};
    return RGM_OK;
}

typedef struct {
    const rgm_block_problem *problem;
    rgm_key key;
    double power;
    rgm_assignment *best;
    score least;
    rgm_assignment next;
    score found;
} climb;

static rgm_status take_step(rgm_context *context, climb *self, rgm_effort effort)
{
    rgm_block_problem priced = *self->problem;
    priced.prior_power = self->power;
    priced.prior_scale = self->least.counts_length / pow(self->least.count, self->power);
    RGM_TRY(rgm_assignment_copy(context, &priced, self->best, &self->next));
    self->next.length = self->least.length;
    self->key.purpose++;
    RGM_TRY(rgm_search_blocks(context, &priced, self->key, effort, &self->next));
    self->found = self->least;
    if (self->next.length < self->least.length) {
        RGM_TRY(score_nested(context, self->problem, &self->next, &self->found));
    }
    double growth = log(self->found.count / self->least.count);
    if (fabs(growth) > 0.1) {
        double power = log(self->found.counts_length / self->least.counts_length) / growth;
        self->power = fmin(fmax(power, 1), 2);
    }
    return RGM_OK;
}

static double share_saved(const climb *self)
{
    return 1 - self->found.length / self->least.length;
}

static rgm_status judge_flat(rgm_context *context, const climb *self, rgm_nesting *outcome)
{
    if (self->found.count <= self->least.count || share_saved(self) < LITTLE_SAVED) {
        return RGM_OK;
    }
    RGM_POOL(pool);
    rgm_tally tally;
    double unsure;
    RGM_TRY(
        rgm_tally_of(context, &pool, self->problem, self->next.block_of, self->next.count, &tally));
    RGM_TRY(rgm_share_unsure(context, &tally, &unsure));
    outcome->taken = unsure <= FEW_UNSURE || share_saved(self) >= MUCH_SAVED;
    if (!outcome->taken) {
        outcome->finer_count = self->next.count;
        outcome->saving = self->least.length - self->found.length;
    }
    return RGM_OK;
}

rgm_status rgm_search_nested(rgm_context *context, const rgm_block_problem *problem, rgm_key key,
                             bool always, rgm_assignment *best, rgm_nesting *outcome)
{
    *outcome = (rgm_nesting){.taken = always};
    uint64_t count = best->count;
    if (count <= (problem->modes ? 2U : 1U) ||
        (!always && NODES_PER_PAIR * count * count < problem->n)) {
        return RGM_OK;
    }
    RGM_POOL(pool);
    climb self = {problem, key, .best = best};
    RGM_TRY(rgm_assignment_init(context, &pool, problem, &self.next));
    RGM_TRY(score_nested(context, problem, best, &self.least));
    /* As measured: each block costs the same if the matrix is sparse, and more if it is full. */
    self.power = 1 + 0.5 * self.least.filled * self.least.filled;
    for (uint32_t step = 0, idle = 0; step < MOST_STEPS && idle < IDLE_STEPS; step++) {
        RGM_TRY(take_step(context, &self, (rgm_effort){step > 0, "looking for finer blocks"}));
        if (!outcome->taken) {
            RGM_TRY(judge_flat(context, &self, outcome));
        }
        if (!outcome->taken) {
            break;
        }
        idle = share_saved(&self) < LITTLE_SAVED ? idle + 1 : 0;
        if (self.found.length < self.least.length) {
            self.least = self.found;
            RGM_TRY(rgm_assignment_copy(context, problem, &self.next, best));
        }
    }
    return RGM_OK;
}
