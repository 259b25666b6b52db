#include "fit/blocks/sweeps.h"

#include "core/pace.h"

#include <math.h>

enum {
    SMALL_COUNTS = 1024,
    /* A node whose best move costs more nats than this is left alone until a neighbour moves. */
    SLEEP_MARGIN = 5,
    /* Added to the rough costs to keep them positive, so that they can be compared as integers. */
    COST_OFFSET = 64,
    /* Rough costs are poor for a node with this many edges, so it gets further tries. */
    HUB_DEGREE = 32,
    LEVEL_TRIES = 6
};

#define BARRED 1e30F
#define LEAST_GAIN 1e-7

typedef union {
    float real;
    int32_t bits;
} float_bits;

rgm_status rgm_sweeper_init(rgm_context *context, rgm_pool *pool, rgm_tally *tally,
                            rgm_sweeper *sweeper)
{
    const rgm_block_problem *problem = tally->problem;
    uint64_t room = tally->capacity;
    *sweeper = (rgm_sweeper){0};
    for (uint32_t side = 0; side < problem->side_count; side++) {
        sweeper->log_cells[side] = rgm_pool_array(context, pool, room * room, sizeof(float));
        sweeper->end_costs[side] = rgm_pool_zeroed(context, pool, room, sizeof(float));
    }
    for (uint32_t mode = 0; mode < 2; mode++) {
        sweeper->node_costs[mode] = rgm_pool_array(context, pool, room, sizeof(float));
    }
    sweeper->log_class_sizes =
        rgm_pool_array(context, pool, problem->classes * room, sizeof(float));
    sweeper->costs = rgm_pool_array(context, pool, room, sizeof(float));
    sweeper->small_logs = rgm_pool_array(context, pool, SMALL_COUNTS, sizeof(float));
    sweeper->awake = rgm_pool_array(context, pool, problem->n, sizeof *sweeper->awake);
    RGM_TRY(pool->status);
    for (int count = 0; count < SMALL_COUNTS; count++) {
        sweeper->small_logs[count] = (float)rgm_log(count + 1.0);
    }
    return rgm_mover_init(context, pool, tally, &sweeper->mover);
}

/* ln(count + 1), which is what one more edge adds to ln count!. */
RGM_INLINE float log_next(const rgm_sweeper *sweeper, uint32_t count)
{
    return count < SMALL_COUNTS ? sweeper->small_logs[count] : (float)rgm_log(count + 1.0);
}

/* Sets a block's rough costs of one more node and of one more end of an edge, from the change in
 * its own terms if it gained a node of its mean degree. An upper level has no such terms, and uses
 * those of the plain code. */
static void price_block(rgm_sweeper *sweeper, uint32_t block)
{
    const rgm_tally *tally = sweeper->mover.tally;
    const rgm_block_problem *problem = tally->problem;
    rgm_block_code code = problem->code == RGM_CODE_LEVEL ? RGM_CODE_PLAIN : problem->code;
    rgm_totals grown = tally->totals[block];
    double before = code == problem->code ? sweeper->mover.block_lengths[block]
                                          : rgm_block_length(problem, code, grown);
    grown.nodes++;
    double after = rgm_block_length(problem, code, grown);
    sweeper->node_costs[tally->modes[block]][block] = (float)(after - before + COST_OFFSET);
    for (uint32_t side = 0; side < problem->side_count; side++) {
        uint32_t step = 1 + grown.ends[side] / grown.nodes;
        grown.ends[side] += step;
        before = after;
        after = rgm_block_length(problem, code, grown);
        sweeper->end_costs[side][block] = (float)((after - before) / step);
        size_t diagonal = (size_t)block * tally->stride + block;
        sweeper->log_cells[side][diagonal] = log_next(sweeper, tally->cells[side][diagonal]) +
                                             (problem->side_count == 1 ? (float)M_LN2 : 0);
    }
}

static rgm_status price_all(rgm_context *context, rgm_sweeper *sweeper)
{
    const rgm_tally *tally = sweeper->mover.tally;
    for (uint32_t side = 0; side < tally->problem->side_count; side++) {
        RGM_FOR_POLLED (context, i, (size_t)tally->count * tally->stride) {
            sweeper->log_cells[side][i] = log_next(sweeper, tally->cells[side][i]);
        }
    }
    RGM_FOR_POLLED (context, i, (size_t)tally->problem->classes * tally->stride) {
        sweeper->log_class_sizes[i] = log_next(sweeper, tally->class_sizes[i]);
    }
    for (uint32_t block = 0; block < tally->stride; block++) {
        sweeper->node_costs[0][block] = sweeper->node_costs[1][block] = BARRED;
    }
    for (uint32_t block = 0; block < tally->count; block++) {
        rgm_measure_block(&sweeper->mover, block);
        price_block(sweeper, block);
    }
    return RGM_OK;
}

/* Updates the rough costs of `block`, which the node in hand has just left or joined. */
RGM_INLINE void reprice(rgm_sweeper *sweeper, rgm_block_form form, uint32_t block)
{
    const rgm_mover *mover = &sweeper->mover;
    size_t stride = mover->tally->stride;
    for (uint32_t side = 0; side < form.sides; side++) {
        const uint32_t *row = rgm_tally_row(mover->tally, side, block);
        for (uint32_t i = 0; i < mover->reached_count[side]; i++) {
            uint32_t other = mover->reached[side][i];
            sweeper->log_cells[side][block * stride + other] =
                sweeper->log_cells[form.sides - 1 - side][other * stride + block] =
                    log_next(sweeper, row[other]);
        }
        if (form.code == RGM_CODE_DEGREES) {
            size_t cell = mover->class_rows[side] + block;
            sweeper->log_class_sizes[cell] = log_next(sweeper, mover->tally->class_sizes[cell]);
        }
    }
    price_block(sweeper, block);
}

RGM_INLINE void subtract_row(float *restrict costs, const float *restrict row, float times,
                             size_t length)
{
    for (size_t start = 0; start < length; start += RGM_BLOCK_LANES) {
        for (size_t lane = 0; lane < RGM_BLOCK_LANES; lane++) {
            costs[start + lane] -= times * row[start + lane];
        }
    }
}

RGM_INLINE void find_rough_costs(rgm_sweeper *sweeper, rgm_block_form form)
{
    const rgm_mover *mover = &sweeper->mover;
    const rgm_tally *tally = mover->tally;
    size_t stride = tally->stride;
    float *costs = sweeper->costs;
    memcpy(costs, sweeper->node_costs[tally->modes[mover->home]], stride * sizeof *costs);
    for (uint32_t side = 0; side < form.sides; side++) {
        if (form.code == RGM_CODE_DEGREES) {
            subtract_row(costs, sweeper->log_class_sizes + mover->class_rows[side], 1, stride);
        }
        uint32_t outer_ends = mover->totals.ends[side] - mover->loops * (3 - form.sides);
        subtract_row(costs, sweeper->end_costs[side], -(float)outer_ends, stride);
        const float *log_cells = sweeper->log_cells[form.sides - 1 - side];
        for (uint32_t i = 0; i < mover->reached_count[side]; i++) {
            uint32_t other = mover->reached[side][i];
            subtract_row(costs, log_cells + other * stride, (float)mover->edges_to[side][other],
                         stride);
        }
    }
}

/* The first block of least cost other than `home`, or -1 if all are barred. */
RGM_INLINE int32_t cheapest(const float *costs, int32_t length, int32_t home)
{
    int32_t least = INT32_MAX;
    for (int32_t block = 0; block < length; block++) {
        int32_t bits = (float_bits){costs[block]}.bits;
        bits = block == home ? INT32_MAX : bits;
        least = bits < least ? bits : least;
    }
    int32_t first = INT32_MAX;
    for (int32_t block = 0; block < length; block++) {
        bool found = ((float_bits){costs[block]}.bits == least) & (block != home);
        int32_t place = found ? block : INT32_MAX;
        first = place < first ? place : first;
    }
    return least < (float_bits){BARRED / 2}.bits ? first : -1;
}

/* The best of the blocks that are tried, and in *change what moving there adds to the length. */
RGM_INLINE uint32_t best_move(rgm_sweeper *sweeper, rgm_block_form form, double *change)
{
    const rgm_mover *mover = &sweeper->mover;
    find_rough_costs(sweeper, form);
    uint32_t degree = mover->totals.ends[0] + mover->totals.ends[1];
    bool level = form.code == RGM_CODE_LEVEL;
    /* The rough cost of the node's own block is too low, since its own edges are in the counts,
     * but by less than a nat for each. */
    float hopeless = level ? BARRED : sweeper->costs[mover->home] + SLEEP_MARGIN + (float)degree;
    uint32_t best = mover->home;
    double least = INFINITY;
    for (int tries = level ? LEVEL_TRIES : 1 + (degree >= HUB_DEGREE); tries > 0; tries--) {
        int32_t block = cheapest(sweeper->costs, (int32_t)mover->tally->stride, mover->home);
        if (block < 0 || sweeper->costs[block] > hopeless) {
            break;
        }
        sweeper->costs[block] = BARRED;
        double cost = rgm_cost_in(mover, form, (uint32_t)block);
        best = cost < least ? (uint32_t)block : best;
        least = cost < least ? cost : least;
    }
    *change = best == mover->home ? INFINITY : least - rgm_cost_in(mover, form, mover->home);
    return best;
}

RGM_INLINE void move(rgm_sweeper *sweeper, rgm_block_form form, uint32_t block)
{
    rgm_mover *mover = &sweeper->mover;
    rgm_put_down(mover, form, block);
    reprice(sweeper, form, mover->home);
    reprice(sweeper, form, block);
    uint8_t *awake = sweeper->awake;
    for (uint32_t side = 0; side < form.sides; side++) {
        const rgm_block_side rows = mover->tally->problem->sides[side];
        for (uint64_t i = rows.offsets[mover->node], end = rows.offsets[mover->node + 1]; i < end;
             i++) {
            awake[rows.neighbors[i]] = 1;
        }
    }
}

typedef struct {
    double temperature;
    double gain; /* What the sweep has taken off the length. */
} pass;

RGM_INLINE rgm_status sweep_as(rgm_context *worker, rgm_sweeper *sweeper, rgm_block_form form,
                               pass *this)
{
    rgm_mover *mover = &sweeper->mover;
    const rgm_tally *tally = mover->tally;
    uint64_t spent = 0;
    for (uint32_t node = 0; node < tally->problem->n; node++) {
        if (!sweeper->awake[node] || tally->totals[tally->block_of[node]].nodes == 1) {
            continue;
        }
        rgm_pick_up(mover, form, node);
        double change;
        uint32_t block = best_move(sweeper, form, &change);
        double allowed = -LEAST_GAIN;
        if (this->temperature > 0 && fabs(change) < 2 * SLEEP_MARGIN * this->temperature) {
            /* The heat-bath (Gibbs) rule between the two blocks: it moves with probability 1 / (1 +
             * exp(change / temperature)). */
            allowed = this->temperature * rgm_log(1 / rgm_random_unit(&worker->stream) - 1);
        }
        sweeper->awake[node] = fabs(change) < SLEEP_MARGIN;
        if (change < allowed) {
            move(sweeper, form, block);
            this->gain -= change;
        }
        RGM_TRY(rgm_spend(worker, &spent,
                          tally->stride / 4 + rgm_side_degree(tally->problem->sides, node)));
    }
    return RGM_OK;
}

RGM_KERNEL(rgm_status, sweep, (worker, sweeper, this), rgm_context *worker, rgm_sweeper *sweeper,
           pass *this)
{
    const rgm_block_problem *problem = sweeper->mover.tally->problem;
    if (problem->code == RGM_CODE_DEGREES && problem->side_count == 1) {
        return sweep_as(worker, sweeper, (rgm_block_form){RGM_CODE_DEGREES, 1}, this);
    }
    return sweep_as(worker, sweeper, (rgm_block_form){problem->code, problem->side_count}, this);
}

rgm_status rgm_sweep_nodes(rgm_context *worker, rgm_sweeper *sweeper, rgm_cooling cooling)
{
    const rgm_tally *tally = sweeper->mover.tally;
    RGM_TRY(price_all(worker, sweeper));
    RGM_TRY(rgm_poll(worker));
    memset(sweeper->awake, 1, tally->problem->n);
    for (uint32_t done = 0; done < cooling.warm + cooling.cold; done++) {
        pass this = {0};
        if (done < cooling.warm) {
            this.temperature = (double)(cooling.warm - done) / cooling.warm;
        }
        RGM_TRY(sweep[worker->isa](worker, sweeper, &this));
        if (done >= cooling.warm && this.gain == 0) {
            break;
        }
    }
    return RGM_OK;
}

rgm_status rgm_share_unsure(rgm_context *context, rgm_tally *tally, double *share)
{
    RGM_POOL(pool);
    rgm_sweeper sweeper;
    RGM_TRY(rgm_sweeper_init(context, &pool, tally, &sweeper));
    RGM_TRY(rgm_sweep_nodes(context, &sweeper, (rgm_cooling){.cold = 1}));
    uint64_t unsure = 0;
    RGM_FOR_POLLED (context, node, tally->problem->n) {
        unsure += sweeper.awake[node];
    }
    *share = (double)unsure / tally->problem->n;
    return RGM_OK;
}
