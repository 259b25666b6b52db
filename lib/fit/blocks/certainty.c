/* A few Gibbs samplers start from the partition. Each visit draws one node's block from its law
 * given all the others, with weight exp(-length), and that law is averaged. The only node of a
 * block never moves, so the number of blocks is fixed. */
#include "fit/blocks/certainty.h"

#include "core/pace.h"
#include "core/parallel.h"
#include "fit/blocks/mover.h"

#include <math.h>

enum {
    CHAINS = 4,
    FEWEST_SWEEPS = 60,
    MOST_SWEEPS = 400,
    /* Nodes that are nearly sure at the start are visited in one sweep of this many. The order of
     * the visits is then still fixed beforehand, which keeps the law. */
    SURE_INTERVAL = 10,
    VISIT_NANOSECONDS = 50 /* To weigh one node against one block. */
};

#define NEARLY_SURE (1 - 1e-4)
/* The default number of sweeps is this, over the nodes times the blocks. */
#define USUAL_WORK 1e7

typedef struct {
    const rgm_tally *start;
    rgm_key key;
    uint64_t sweeps, burn_in;
    rgm_certainty *first; /* Each node's law at the start. */
    double *sums;         /* By chain and node: the mean chances of its own and its second block. */
} sampling;

typedef struct {
    rgm_tally tally;
    rgm_mover mover;
    rgm_block_form form;
    double *chances; /* For each block. */
    uint64_t spent;
} chain;

static rgm_status open_chain(rgm_context *context, rgm_pool *pool, const rgm_tally *start,
                             chain *self)
{
    *self = (chain){.form = {start->problem->code, start->problem->side_count}};
    RGM_TRY(
        rgm_tally_of(context, pool, start->problem, start->block_of, start->count, &self->tally));
    self->chances = rgm_pool_array(context, pool, start->count, sizeof *self->chances);
    RGM_TRY(rgm_mover_init(context, pool, &self->tally, &self->mover));
    for (uint32_t block = 0; block < start->count; block++) {
        rgm_measure_block(&self->mover, block);
    }
    return RGM_OK;
}

static rgm_status weigh_blocks(rgm_context *context, chain *self, rgm_node node)
{
    const rgm_tally *tally = &self->tally;
    rgm_pick_up(&self->mover, self->form, node);
    uint32_t home = self->mover.home;
    double least = INFINITY;
    for (uint32_t block = 0; block < tally->count; block++) {
        bool open = block == home ||
                    (tally->totals[home].nodes > 1 && tally->modes[block] == tally->modes[home]);
        self->chances[block] = open ? rgm_cost_in(&self->mover, self->form, block) : INFINITY;
        least = fmin(least, self->chances[block]);
    }
    double sum = 0;
    for (uint32_t block = 0; block < tally->count; block++) {
        sum += self->chances[block] = exp(least - self->chances[block]);
    }
    for (uint32_t block = 0; block < tally->count; block++) {
        self->chances[block] /= sum;
    }
    return rgm_spend(context, &self->spent,
                     (uint64_t)tally->count * (8 + self->mover.reached_count[0]));
}

static rgm_status look_first(rgm_context *context, const sampling *all)
{
    RGM_POOL(pool);
    chain self;
    RGM_TRY(open_chain(context, &pool, all->start, &self));
    for (uint32_t node = 0; node < all->start->problem->n; node++) {
        RGM_TRY(weigh_blocks(context, &self, node));
        rgm_block home = self.mover.home;
        rgm_certainty *first = &all->first[node];
        *first = (rgm_certainty){self.chances[home], 0, home};
        for (uint32_t block = 0; block < self.tally.count; block++) {
            if (block != home && self.chances[block] > first->second) {
                first->second = self.chances[block];
                first->second_block = (rgm_block)block;
            }
        }
    }
    return RGM_OK;
}

static void draw_block(chain *self, rgm_stream *stream)
{
    double height = rgm_random_unit(stream);
    for (uint32_t block = 0; block < self->tally.count; block++) {
        height -= block == self->mover.home ? 0 : self->chances[block];
        if (height < 0) {
            rgm_put_down(&self->mover, self->form, block);
            return;
        }
    }
}

static rgm_status run_chain(rgm_context *worker, void *shared, uint64_t index)
{
    const sampling *all = shared;
    uint64_t n = all->start->problem->n;
    double *sums = all->sums + 2 * n * index;
    rgm_context_use_substream(worker, all->key, index);
    RGM_POOL(pool);
    chain self;
    RGM_TRY(open_chain(worker, &pool, all->start, &self));
    RGM_PLAN(worker, plan, "weighing each node's block", all->burn_in + all->sweeps);
    /* The sweeps count down, so that the last is one that visits every node. */
    for (uint64_t sweep = all->burn_in + all->sweeps; sweep-- > 0;) {
        rgm_plan_step(&plan, 1);
        RGM_TRY(rgm_poll(worker));
        for (uint32_t node = 0; node < n; node++) {
            const rgm_certainty *first = &all->first[node];
            uint64_t interval = first->own > NEARLY_SURE ? SURE_INTERVAL : 1;
            if (sweep % interval != 0) {
                continue;
            }
            RGM_TRY(weigh_blocks(worker, &self, node));
            double share =
                sweep < all->sweeps ? 1 / (double)rgm_divide_up(all->sweeps, interval) : 0;
            sums[2 * (size_t)node] += share * self.chances[all->start->block_of[node]];
            sums[2 * (size_t)node + 1] += share * self.chances[first->second_block];
            draw_block(&self, &worker->stream);
        }
    }
    return RGM_OK;
}

rgm_status rgm_find_certainty(rgm_context *context, rgm_pool *pool, const rgm_tally *start,
                              rgm_key key, uint64_t sweeps, rgm_certainty **certainty)
{
    uint64_t n = start->problem->n;
    double work = (double)n * start->count;
    if (sweeps == 0) {
        sweeps = (uint64_t)fmin(fmax(USUAL_WORK / work, FEWEST_SWEEPS), MOST_SWEEPS);
    }
    RGM_POOL(scratch);
    sampling all = {start, key, sweeps, sweeps / 4};
    *certainty = all.first = rgm_pool_array(context, pool, n, sizeof *all.first);
    RGM_TRY(pool->status);
    all.sums = rgm_pool_zeroed(context, &scratch, 2 * n * CHAINS, sizeof *all.sums);
    RGM_TRY(scratch.status);
    RGM_TRY(look_first(context, &all));
    uint32_t workers = rgm_worker_count(context, CHAINS, VISIT_NANOSECONDS * work * (double)sweeps);
    RGM_TRY(
        rgm_parallel_for(context, "weighing each node's block", CHAINS, workers, run_chain, &all));
    RGM_FOR_POLLED (context, node, n) {
        double sums[2] = {0};
        for (size_t i = 0; i < 2 * (size_t)CHAINS; i++) {
            sums[i % 2] += all.sums[2 * (n * (i / 2) + node) + i % 2] / CHAINS;
        }
        all.first[node].own = fmin(sums[0], 1);
        all.first[node].second =
            all.first[node].second_block == start->block_of[node] ? 0 : sums[1];
    }
    return RGM_OK;
}
