#include "fit/blocks/splits.h"

#include "core/pace.h"

#include <math.h>

enum {
    /* Steps of the power method. The sweeps that follow need only a good start. */
    POWER_STEPS = 12
};

typedef struct {
    double sum, squares;
    float mean, scale;
} moments;

typedef struct {
    rgm_tally *tally;
    float *values, *next; /* For each node. The sign of its value is its half. */
    float *damping;
    moments *blocks;
} splitter;

static uint64_t degree_of(const rgm_block_problem *problem, uint64_t node)
{
    return rgm_side_degree(&problem->sides[0], node) +
           (problem->side_count == 2 ? rgm_side_degree(&problem->sides[1], node) : 0);
}

/* Standardises `next` to mean 0 and variance 1 in each block, and sets values = kept * values +
 * next. The mean is weighted by degree, so that it takes out just what the blocks already
 * explain. */
static rgm_status standardise(rgm_context *context, splitter *self, float kept)
{
    const rgm_tally *tally = self->tally;
    memset(self->blocks, 0, tally->count * sizeof *self->blocks);
    RGM_FOR_POLLED (context, node, tally->problem->n) {
        moments *block = &self->blocks[tally->block_of[node]];
        double weighted = self->next[node] / self->damping[node];
        block->sum += weighted;
        block->squares += weighted * self->next[node];
        block->scale += 1 / self->damping[node];
    }
    for (moments *block = self->blocks; block < self->blocks + tally->count; block++) {
        double mean = block->sum / block->scale;
        double variance = block->squares / block->scale - mean * mean;
        block->mean = (float)mean;
        block->scale = variance > 1e-12 ? (float)(1 / sqrt(variance)) : 0;
    }
    RGM_FOR_POLLED (context, node, tally->problem->n) {
        const moments *block = &self->blocks[tally->block_of[node]];
        self->values[node] =
            kept * self->values[node] + (self->next[node] - block->mean) * block->scale;
    }
    return RGM_OK;
}

/* Gives each node the damped sum of its neighbours' values, on the sides from `first` to `last`. */
static rgm_status spread(rgm_context *context, splitter *self, uint32_t first, uint32_t last)
{
    const rgm_block_problem *problem = self->tally->problem;
    const float *values = self->values;
    uint64_t spent = 0;
    for (uint32_t node = 0; node < problem->n; node++) {
        float sum = 0;
        for (uint32_t side = first; side <= last; side++) {
            const rgm_block_side rows = problem->sides[side];
            for (uint64_t i = rows.offsets[node], end = rows.offsets[node + 1]; i < end; i++) {
                sum += values[rows.neighbors[i]];
            }
        }
        self->next[node] = sum * self->damping[node];
        RGM_TRY(rgm_spend(context, &spent, 1 + degree_of(problem, node)));
    }
    return RGM_OK;
}

/* The power method, on a random walk from which the blocks' own pattern is taken out at each step.
 * Keeping some of the last values favours assortative patterns. Without that, a directed graph is
 * walked along and against its arcs in turn, which finds patterns that are in the directions. */
static rgm_status find_pattern(rgm_context *context, splitter *self, bool assortative)
{
    uint32_t last = self->tally->problem->side_count - 1;
    uint32_t side = (uint32_t)rgm_random_word(&context->stream) & last;
    for (int step = 0; step < POWER_STEPS; step++, side ^= last) {
        RGM_TRY(assortative ? spread(context, self, 0, last) : spread(context, self, side, side));
        RGM_TRY(standardise(context, self, assortative ? 0.3F : 0));
    }
    return RGM_OK;
}

static rgm_status halve(rgm_context *worker, splitter *self, rgm_split_kind kind)
{
    rgm_tally *tally = self->tally;
    const rgm_block_problem *problem = tally->problem;
    RGM_FOR_POLLED (worker, node, problem->n) {
        self->next[node] = (float)rgm_random_unit(&worker->stream);
        if (kind == RGM_SPLIT_BY_DEGREE) {
            self->next[node] = (float)rgm_log((double)degree_of(problem, node) + self->next[node]);
        }
    }
    RGM_TRY(standardise(worker, self, 0));
    if (kind == RGM_SPLIT_ASSORTATIVE || kind == RGM_SPLIT_SPECTRAL) {
        RGM_TRY(find_pattern(worker, self, kind == RGM_SPLIT_ASSORTATIVE));
    }
    RGM_FOR_POLLED (worker, node, problem->n) {
        tally->block_of[node] = (rgm_block)(2 * tally->block_of[node] + (self->values[node] > 0));
    }
    return rgm_tally_count(worker, tally);
}

static rgm_status halve_repeatedly(rgm_context *worker, rgm_tally *tally, rgm_split_kind kind,
                                   uint32_t halvings)
{
    const rgm_block_problem *problem = tally->problem;
    RGM_POOL(pool);
    splitter self = {tally};
    self.values = rgm_pool_zeroed(worker, &pool, problem->n, sizeof *self.values);
    self.next = rgm_pool_array(worker, &pool, problem->n, sizeof *self.next);
    self.damping = rgm_pool_array(worker, &pool, problem->n, sizeof *self.damping);
    self.blocks = rgm_pool_array(worker, &pool, tally->capacity, sizeof *self.blocks);
    RGM_TRY(pool.status);
    /* Without the mean degree added, the walk would dwell on trees that dangle from the graph. */
    float mean_degree = 2 * (float)problem->sides[0].offsets[problem->n] / (float)problem->n;
    RGM_FOR_POLLED (worker, node, problem->n) {
        self.damping[node] = 1 / ((float)degree_of(problem, node) + mean_degree / 2 + 0.01F);
    }
    for (uint32_t i = 0; i < halvings; i++) {
        RGM_TRY(halve(worker, &self, kind));
    }
    return RGM_OK;
}

typedef struct {
    const rgm_tally *tally;
    uint16_t *part_of; /* From 1, and 0 until the node is reached. */
    rgm_node *queue;
    uint64_t head, tail;
} flood;

static void reach(flood *self, rgm_node node, uint16_t part)
{
    self->part_of[node] = part;
    self->queue[self->tail++] = node;
}

/* Spreads each part breadth first, within its block. A two-mode graph has no edge within a block,
 * so there a part may spread along any edge. */
static rgm_status run_flood(rgm_context *context, flood *self, uint64_t *spent)
{
    const rgm_block_problem *problem = self->tally->problem;
    const rgm_block *block_of = self->tally->block_of;
    while (self->head < self->tail) {
        rgm_node node = self->queue[self->head++];
        for (const rgm_block_side *side = problem->sides;
             side < problem->sides + problem->side_count; side++) {
            for (uint64_t i = side->offsets[node]; i < side->offsets[node + 1]; i++) {
                rgm_node next = side->neighbors[i];
                if (!self->part_of[next] && (problem->modes || block_of[next] == block_of[node])) {
                    reach(self, next, self->part_of[node]);
                }
            }
        }
        RGM_TRY(rgm_spend(context, spent, 1 + degree_of(problem, node)));
    }
    return RGM_OK;
}

/* Each part grows from a uniform node of its block. A piece that none reaches joins any part. */
static rgm_status grow_regions(rgm_context *worker, rgm_tally *tally, uint32_t parts)
{
    uint32_t n = tally->problem->n;
    RGM_POOL(pool);
    flood self = {tally};
    self.part_of = rgm_pool_zeroed(worker, &pool, n, sizeof *self.part_of);
    self.queue = rgm_pool_array(worker, &pool, n, sizeof *self.queue);
    uint32_t *seen = rgm_pool_zeroed(worker, &pool, tally->count, sizeof *seen);
    uint16_t *started = rgm_pool_zeroed(worker, &pool, tally->count, sizeof *started);
    RGM_TRY(pool.status);
    RGM_FOR_POLLED (worker, node, n) {
        rgm_block block = tally->block_of[node];
        uint32_t left = tally->totals[block].nodes - seen[block]++;
        if (rgm_random_below(&worker->stream, left) < parts - started[block]) {
            reach(&self, (rgm_node)node, ++started[block]);
        }
    }
    uint64_t spent = 0;
    RGM_TRY(run_flood(worker, &self, &spent));
    RGM_FOR_POLLED (worker, node, n) {
        if (!self.part_of[node]) {
            reach(&self, (rgm_node)node, (uint16_t)(1 + rgm_random_below(&worker->stream, parts)));
            RGM_TRY(run_flood(worker, &self, &spent));
        }
    }
    RGM_FOR_POLLED (worker, node, n) {
        tally->block_of[node] = (rgm_block)(parts * tally->block_of[node] + self.part_of[node] - 1);
    }
    return rgm_tally_count(worker, tally);
}

rgm_status rgm_split_blocks(rgm_context *worker, rgm_tally *tally, rgm_split_kind kind,
                            uint32_t halvings)
{
    return kind == RGM_SPLIT_REGIONS ? grow_regions(worker, tally, 1U << halvings)
                                     : halve_repeatedly(worker, tally, kind, halvings);
}
