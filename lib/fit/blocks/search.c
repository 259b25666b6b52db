/* A trial cuts every block of the best partition so far into two or more, lets the nodes settle,
 * and joins blocks again for as long as that shortens the description. Cuts that were no use are
 * undone, so one trial tests a cut in every block, and blocks can regroup in ways that no single
 * move or merge allows. A round is two trials with different cuts, which may run side by side. */
#include "fit/blocks/search.h"

#include "core/pace.h"
#include "core/parallel.h"
#include "fit/blocks/merges.h"
#include "fit/blocks/splits.h"
#include "fit/blocks/sweeps.h"
#include "fit/estimator.h"

enum {
    TRIALS = 2,
    /* The most parts that the first round cuts the graph into. More would find many blocks in fewer
     * rounds, but slow every node's move in the first. */
    MOST_OPENING_PARTS = 128,
    MOST_FAINT_PARTS = 24,
    /* Nodes settle again each time that one block in this many has been joined to another. */
    MERGED_SHARE = 3,
    TRIAL_NANOSECONDS = 150, /* For each node and edge. */
    USUAL_GAINFUL_ROUNDS = 3
};

/* A round gains little if it adds less than this share to what the blocks have saved so far. */
#define LITTLE_GAIN 0.004
/* Blocks are faint if they save less than this share of the length without them. */
#define FAINT 0.01

static const rgm_split_kind cuts[][TRIALS] = {{RGM_SPLIT_ASSORTATIVE, RGM_SPLIT_REGIONS},
                                              {RGM_SPLIT_SPECTRAL, RGM_SPLIT_REGIONS},
                                              {RGM_SPLIT_ASSORTATIVE, RGM_SPLIT_AT_RANDOM},
                                              {RGM_SPLIT_SPECTRAL, RGM_SPLIT_BY_DEGREE}};

enum {
    AFTER_CUT,
    AFTER_MERGES,
    AT_END,
    STAGES
};

/* Blocks that are barely detectable take many sweeps to emerge, and are merged away if they have
 * not. So while no others are found, the rounds after the first cool slowly. */
static const rgm_cooling quickly[STAGES] = {{2, 1}, {1, 0}, {4, 4}};
static const rgm_cooling slowly[STAGES] = {{40, 2}, {8, 2}, {8, 4}};
static const struct {
    rgm_split_kind kinds[TRIALS];
    uint32_t halvings[TRIALS];
} faint_cuts[] = {{{RGM_SPLIT_ASSORTATIVE, RGM_SPLIT_SPECTRAL}, {4, 2}},
                  {{RGM_SPLIT_ASSORTATIVE, RGM_SPLIT_SPECTRAL}, {3, 1}},
                  {{RGM_SPLIT_AT_RANDOM, RGM_SPLIT_BY_DEGREE}, {2, 1}}};

typedef struct {
    const rgm_block_problem *problem;
    rgm_key key;
    uint64_t round;
    double unstructured; /* The length with no blocks. */
    const rgm_assignment *start;
    const rgm_split_kind *kinds;
    uint32_t halvings[TRIALS];
    const rgm_cooling *coolings;
    rgm_assignment found[TRIALS];
} search;

static rgm_status keep(rgm_context *context, const rgm_tally *tally, rgm_assignment *assignment)
{
    rgm_assignment now = {tally->block_of, tally->count, rgm_tally_rough_length(tally)};
    return rgm_assignment_copy(context, tally->problem, &now, assignment);
}

rgm_status rgm_assignment_copy(rgm_context *context, const rgm_block_problem *problem,
                               const rgm_assignment *from, rgm_assignment *to)
{
    to->count = from->count;
    to->length = from->length;
    return rgm_copy_polled(context, to->block_of, from->block_of, problem->n * sizeof(rgm_block));
}

rgm_status rgm_assignment_init(rgm_context *context, rgm_pool *pool,
                               const rgm_block_problem *problem, rgm_assignment *assignment)
{
    assignment->block_of = rgm_pool_array(context, pool, problem->n, sizeof *assignment->block_of);
    RGM_TRY(pool->status);
    RGM_POOL(scratch);
    rgm_tally tally;
    RGM_TRY(rgm_tally_init(context, &scratch, problem, 2, &tally));
    RGM_FOR_POLLED (context, node, problem->n) {
        tally.block_of[node] = (rgm_block)rgm_mode_of(problem, node);
    }
    RGM_TRY(rgm_tally_count(context, &tally));
    return keep(context, &tally, assignment);
}

rgm_status rgm_assignment_length(rgm_context *context, const rgm_block_problem *problem,
                                 const rgm_assignment *assignment, double *length)
{
    RGM_POOL(pool);
    rgm_tally tally;
    RGM_TRY(rgm_tally_of(context, &pool, problem, assignment->block_of, assignment->count, &tally));
    return rgm_tally_length(context, &tally, length);
}

static rgm_status run_trial(rgm_context *worker, void *shared, uint64_t index)
{
    search *self = shared;
    rgm_context_use_substream(worker, self->key, self->round * TRIALS + index);
    RGM_POOL(pool);
    rgm_tally tally;
    rgm_sweeper sweeper;
    RGM_TRY(rgm_tally_of(worker, &pool, self->problem, self->start->block_of,
                         self->start->count << self->halvings[index], &tally));
    RGM_TRY(rgm_sweeper_init(worker, &pool, &tally, &sweeper));
    RGM_TRY(rgm_split_blocks(worker, &tally, self->kinds[index], self->halvings[index]));
    for (int stage = AFTER_CUT;; stage = AFTER_MERGES) {
        RGM_TRY(rgm_sweep_nodes(worker, &sweeper, self->coolings[stage]));
        uint32_t before = tally.count;
        RGM_TRY(rgm_merge_blocks(worker, &tally, 1 + before / MERGED_SHARE));
        if (tally.count == before) {
            break;
        }
    }
    RGM_TRY(rgm_sweep_nodes(worker, &sweeper, self->coolings[AT_END]));
    return keep(worker, &tally, &self->found[index]);
}

static bool is_faint(const search *self)
{
    return self->problem->code != RGM_CODE_LEVEL && self->problem->prior_scale == 0 &&
           self->unstructured - self->start->length < FAINT * self->unstructured;
}

/* Lowers `halvings` until the cut makes at most `most` parts in all, but not below 1. */
static uint32_t at_most(const search *self, uint32_t halvings, uint64_t most)
{
    most = rgm_min(most, self->problem->n / 4);
    while (halvings > 1 && (uint64_t)self->start->count << halvings > most) {
        halvings--;
    }
    return (uint32_t)rgm_max(halvings, 1);
}

/* The first round makes about sqrt(n) parts, since weak blocks may pay only when all are apart.
 * `growing` says that the last round found many more blocks, so that more may be waiting. */
static void choose_cuts(search *self, bool growing)
{
    bool opens = self->round == 0 && self->start->count <= 2;
    bool faint = self->round > 0 && is_faint(self);
    size_t turn = (self->round - 1) % RGM_COUNT_OF(faint_cuts);
    self->kinds = faint ? faint_cuts[turn].kinds : cuts[self->round % RGM_COUNT_OF(cuts)];
    self->coolings = faint ? slowly : quickly;
    uint32_t root_bits = (uint32_t)(31 - __builtin_clz(self->problem->n)) / 2;
    for (int i = 0; i < TRIALS; i++) {
        bool regions = self->kinds[i] == RGM_SPLIT_REGIONS;
        self->halvings[i] = opens   ? at_most(self, root_bits + regions, MOST_OPENING_PARTS)
                            : faint ? at_most(self, faint_cuts[turn].halvings[i], MOST_FAINT_PARTS)
                                    : at_most(self, 1U + (growing && regions), RGM_MOST_BLOCKS);
    }
}

uint32_t rgm_usual_patience(const rgm_block_problem *problem)
{
    double size = rgm_problem_size(problem);
    return size < 5e3 ? 8 : size < 5e5 ? 3 : 2;
}

static rgm_status run_round(rgm_context *context, search *self, rgm_assignment *best)
{
    uint32_t workers = rgm_worker_count(
        context, TRIALS, TRIALS * TRIAL_NANOSECONDS * rgm_problem_size(self->problem));
    RGM_TRY(rgm_parallel_for(context, NULL, TRIALS, workers, run_trial, self));
    for (int i = 0; i < TRIALS; i++) {
        if (self->found[i].length < best->length) {
            RGM_TRY(rgm_assignment_copy(context, self->problem, &self->found[i], best));
        }
    }
    return RGM_OK;
}

rgm_status rgm_search_blocks(rgm_context *context, const rgm_block_problem *problem, rgm_key key,
                             rgm_effort effort, rgm_assignment *best)
{
    if (problem->edges == 0) {
        return RGM_OK;
    }
    RGM_POOL(pool);
    search self = {problem, key, .start = best};
    for (int i = 0; i < TRIALS; i++) {
        RGM_TRY(rgm_assignment_init(context, &pool, problem, &self.found[i]));
    }
    self.unstructured = self.found[0].length;
    RGM_PLAN(context, plan, effort.stage, USUAL_GAINFUL_ROUNDS + effort.patience);
    uint32_t idle = 0;
    for (bool growing = false; self.round == 0 || idle < effort.patience; self.round++) {
        rgm_plan_search_step(&plan, 1);
        if (effort.stage) {
            RGM_TRY(rgm_progress(context, effort.stage, plan.done / plan.total));
        }
        rgm_assignment before = *best;
        choose_cuts(&self, growing);
        RGM_TRY(run_round(context, &self, best));
        growing = 2 * best->count >= 3 * before.count;
        bool little =
            before.length - best->length <= LITTLE_GAIN * (self.unstructured - best->length);
        /* The first round cools too quickly to find faint blocks, so it does not count as idle
         * while they are faint. */
        idle = little && (self.round > 0 || !is_faint(&self)) ? idle + 1 : 0;
    }
    return RGM_OK;
}
