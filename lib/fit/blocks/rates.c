/* The plain estimates are the degrees and the counts themselves. But merging repeats then loses
 * edges, a third of them in a clique. So Newton steps on the weights and on the rates, in turn,
 * raise them until the expected degrees and counts are the graph's. Nodes of one block and equal
 * degrees have equal weights, and are one kind. */
#include "fit/blocks/rates.h"

#include "core/pace.h"
#include "model/kernels/merged_links.h"
#include "numeric/sort.h"

#include <math.h>

enum {
    MOST_PASSES = 100,
    BLOCK_SHIFT = 48 /* Two classes fit below it in a key, since there are fewer than 2^17. */
};

/* The miss that is accepted, over the square root of the target, and so about in standard
 * deviations. Two blocks that are fully joined would need an infinite rate, so this stops them
 * too. */
#define TOLERANCE 0.002

typedef struct {
    const rgm_fitted_partition *blocks;
    uint32_t sides;
    uint32_t *kind_of;
    size_t *starts; /* Each block's first kind, and last the number of kinds. */
    double *nodes;  /* The nodes of each kind. `degrees` and `weights` are by side and kind. */
    double *degrees[2];
    double *weights[2];
    double *rates; /* The mean of a pair is its blocks' rate times its two weights. */
    rgm_weight_set *sets[2];
    double worst;
} solver;

static rgm_status find_kinds(rgm_context *context, rgm_pool *pool, solver *self)
{
    const rgm_block_problem *problem = &self->blocks->problem;
    uint64_t n = problem->n;
    uint64_t classes = problem->classes;
    uint64_t room = rgm_min(n, classes * (self->sides == 2 ? classes : 1) * self->blocks->count);
    RGM_POOL(scratch);
    rgm_entry *sorted = rgm_pool_array(context, &scratch, 2 * n, sizeof *sorted);
    RGM_TRY(scratch.status);
    self->kind_of = rgm_pool_array(context, pool, n, sizeof *self->kind_of);
    self->starts = rgm_pool_zeroed(context, pool, self->blocks->count + 1, sizeof *self->starts);
    self->nodes = rgm_pool_zeroed(context, pool, room, sizeof *self->nodes);
    for (uint32_t side = 0; side == 0 || side < self->sides; side++) {
        self->degrees[side] = self->degrees[1] =
            rgm_pool_array(context, pool, room, sizeof(double));
        self->weights[side] = self->weights[1] =
            rgm_pool_array(context, pool, room, sizeof(double));
        self->sets[side] = self->sets[1] =
            rgm_pool_array(context, pool, self->blocks->count, sizeof(rgm_weight_set));
    }
    RGM_TRY(pool->status);
    RGM_FOR_POLLED (context, node, n) {
        uint64_t block = self->blocks->block_of[node];
        sorted[node] =
            (rgm_entry){block << BLOCK_SHIFT | (problem->class_of[0][node] * classes +
                                                problem->class_of[self->sides - 1][node]),
                        {node}};
    }
    RGM_TRY(rgm_sort_entries(context, sorted, sorted + n, n));
    size_t kinds = 0;
    RGM_FOR_POLLED (context, i, n) {
        kinds += i == 0 || sorted[i].key != sorted[i - 1].key;
        self->starts[(sorted[i].key >> BLOCK_SHIFT) + 1] = kinds;
        self->kind_of[sorted[i].integer] = (uint32_t)(kinds - 1);
        self->nodes[kinds - 1]++;
        for (uint32_t side = 0; side < self->sides; side++) {
            self->degrees[side][kinds - 1] = self->weights[side][kinds - 1] =
                (double)rgm_side_degree(&problem->sides[side], sorted[i].integer);
        }
    }
    return RGM_OK;
}

static rgm_status measure_block(rgm_context *context, solver *self, uint32_t side, size_t r)
{
    size_t first = self->starts[r];
    return rgm_weight_set_init(context, NULL, self->weights[side] + first, self->nodes + first,
                               self->starts[r + 1] - first, INFINITY, &self->sets[side][r]);
}

/* The expected self-loop of a node of this kind. The weight sets count it, so callers take it
 * out. */
static rgm_links self_link(const solver *self, size_t kind, double rate)
{
    double mean = rate * self->weights[0][kind] * self->weights[1][kind];
    return (rgm_links){-expm1(-mean), mean * exp(-mean)};
}

/* The factor by which a Newton step multiplies one unknown. It is bounded, since the other unknowns
 * move too. This also updates the worst miss. */
static double step_factor(solver *self, rgm_links now, double target)
{
    double miss = fabs(now.links - target) / sqrt(target);
    self->worst = fmax(self->worst, miss);
    if (miss <= TOLERANCE / 2) {
        return 1;
    }
    return now.slope > 0        ? fmin(fmax(rgm_newton_factor(now, target), 2.0 / 3), 1.5)
           : now.links < target ? 1
                                : 2.0 / 3;
}

static rgm_status step_rates(rgm_context *context, solver *self, size_t r)
{
    size_t count = self->blocks->count;
    for (size_t s = self->sides == 2 ? 0 : r; s < count; s++) {
        double *rate = &self->rates[r * count + s];
        if (*rate == 0) {
            continue;
        }
        rgm_links now = rgm_links_between(&self->sets[0][r], &self->sets[1][s], *rate);
        for (size_t kind = self->starts[r]; r == s && kind < self->starts[r + 1]; kind++) {
            rgm_add_links(&now, -self->nodes[kind], self_link(self, kind, *rate));
        }
        double orders = r == s && self->sides == 1 ? 2 : 1;
        *rate *= step_factor(self, now, orders * rgm_edges_between(self->blocks, r, s));
        self->rates[self->sides == 2 ? r * count + s : s * count + r] = *rate;
        if (s % 16 == 0) {
            RGM_TRY(rgm_poll(context));
        }
    }
    return RGM_OK;
}

static rgm_status step_weights(rgm_context *context, solver *self, uint32_t side, size_t r,
                               double *factors)
{
    size_t count = self->blocks->count;
    uint64_t spent = 0;
    for (size_t kind = self->starts[r]; kind < self->starts[r + 1]; kind++) {
        double weight = self->weights[side][kind];
        rgm_links now = {0};
        rgm_add_links(&now, -1, self_link(self, kind, self->rates[r * count + r]));
        for (size_t s = 0; s < count; s++) {
            double rate = weight * self->rates[side ? s * count + r : r * count + s];
            if (rate > 0) {
                rgm_add_links(&now, 1, rgm_links_to(&self->sets[1 - side][s], rate));
            }
        }
        factors[kind] = weight > 0 ? step_factor(self, now, self->degrees[side][kind]) : 1;
        RGM_TRY(rgm_spend(context, &spent, 16 * count));
    }
    /* An undirected edge within the block has both its ends moved, so there a step counts twice. */
    const rgm_totals *totals = &self->blocks->tally.totals[rgm_tally_number(self->blocks, r)];
    double inner = self->sides == 2 ? 0 : 2.0 * rgm_edges_between(self->blocks, r, r);
    double damping = 1 / (1 + inner / fmax(totals->ends[0], 1) / 2);
    for (size_t kind = self->starts[r]; kind < self->starts[r + 1]; kind++) {
        self->weights[side][kind] *= 1 + damping * (factors[kind] - 1);
    }
    return measure_block(context, self, side, r);
}

static rgm_status solve(rgm_context *context, solver *self)
{
    size_t count = self->blocks->count;
    RGM_POOL(pool);
    double *factors = rgm_pool_array(context, &pool, self->starts[count], sizeof *factors);
    RGM_TRY(pool.status);
    self->worst = INFINITY;
    for (int pass = 0; pass < MOST_PASSES && self->worst > TOLERANCE; pass++) {
        RGM_TRY(rgm_progress(context, "matching the degrees", (double)pass / MOST_PASSES));
        self->worst = 0;
        for (size_t i = 0; i < self->sides * count && pass > 0; i++) {
            RGM_TRY(step_weights(context, self, (uint32_t)(i / count), i % count, factors));
        }
        for (size_t r = 0; r < count; r++) {
            RGM_TRY(step_rates(context, self, r));
        }
        self->worst = pass > 0 ? self->worst : INFINITY;
    }
    return RGM_OK;
}

static rgm_status start(rgm_context *context, solver *self)
{
    const rgm_fitted_partition *blocks = self->blocks;
    const rgm_totals *totals = blocks->tally.totals;
    for (size_t r = 0; r < blocks->count; r++) {
        RGM_TRY(rgm_poll(context));
        for (uint32_t side = 0; side < self->sides; side++) {
            RGM_TRY(measure_block(context, self, side, r));
        }
        for (size_t s = 0; s < blocks->count; s++) {
            double ends = rgm_edges_between(blocks, r, s) * (r == s && self->sides == 1 ? 2.0 : 1);
            double product = (double)totals[rgm_tally_number(blocks, r)].ends[0] *
                             totals[rgm_tally_number(blocks, s)].ends[self->sides - 1];
            self->rates[r * blocks->count + s] = ends > 0 ? ends / product : 0;
        }
    }
    return RGM_OK;
}

static rgm_status make_model(rgm_context *context, const solver *self, rgm_model **model)
{
    uint64_t n = self->blocks->problem.n;
    size_t count = self->blocks->count;
    RGM_POOL(pool);
    uint64_t *blocks = rgm_pool_array(context, &pool, n, sizeof *blocks);
    double *weights = rgm_pool_array(context, &pool, 2 * n, sizeof *weights);
    double *masses = rgm_pool_zeroed(context, &pool, 2 * count, sizeof *masses);
    RGM_TRY(pool.status);
    RGM_FOR_POLLED (context, node, n) {
        blocks[node] = self->blocks->block_of[node];
        for (size_t side = 0; side < 2; side++) {
            weights[side * n + node] = self->weights[side][self->kind_of[node]];
            masses[side * count + blocks[node]] += weights[side * n + node];
        }
    }
    RGM_FOR_POLLED (context, i, count * count) {
        bool halved = self->sides == 1 && i / count == i % count;
        self->rates[i] *= masses[i / count] * masses[count + i % count] / (halved ? 2 : 1);
    }
    return rgm_model_degree_block(context, n, blocks, weights,
                                  self->sides == 2 ? weights + n : NULL, rgm_max(count, 1),
                                  self->rates, self->sides == 2 ? RGM_DIRECTED : 0, model);
}

rgm_status rgm_match_block_rates(rgm_context *context, const rgm_fitted_partition *blocks,
                                 rgm_model **model, double *worst)
{
    RGM_POOL(pool);
    solver self = {blocks, blocks->problem.side_count};
    self.rates = rgm_pool_zeroed(context, &pool, blocks->count * blocks->count + 1, sizeof(double));
    RGM_TRY(find_kinds(context, &pool, &self));
    RGM_TRY(start(context, &self));
    RGM_TRY(solve(context, &self));
    *worst = self.worst;
    return make_model(context, &self, model);
}
