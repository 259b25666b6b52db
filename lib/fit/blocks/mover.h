/* Moves one node at a time, and finds the exact change in description length that a move makes.
 * rgm_pick_up() reads a node's edges, rgm_cost_in() prices it in any block, and rgm_put_down()
 * moves it. */
#ifndef RGM_FIT_BLOCKS_MOVER_H
#define RGM_FIT_BLOCKS_MOVER_H

#include "fit/blocks/tally.h"

typedef struct {
    rgm_tally *tally;
    double *block_lengths; /* rgm_block_length() of each block. */

    /* The node that has been picked up. */
    rgm_node node;
    rgm_block home;
    rgm_totals totals;
    uint32_t loops;
    /* Where the rows of its degree classes start, in the tally's class sizes. */
    size_t class_rows[2];
    /* On each side: its edges to each block, and a list of the blocks where that is not 0. */
    uint32_t *edges_to[2];
    rgm_block *reached[2];
    uint32_t reached_count[2];
} rgm_mover;

/* The functions below take the problem's code and its number of sides as arguments, so that a
 * caller with constants gets a copy with no tests of them. */
typedef struct {
    rgm_block_code code;
    uint32_t sides;
} rgm_block_form;

static inline rgm_status rgm_mover_init(rgm_context *context, rgm_pool *pool, rgm_tally *tally,
                                        rgm_mover *mover)
{
    *mover = (rgm_mover){.tally = tally};
    mover->block_lengths = rgm_pool_array(context, pool, tally->capacity, sizeof(double));
    for (uint32_t side = 0; side < 2; side++) {
        mover->edges_to[side] = rgm_pool_zeroed(context, pool, tally->capacity, sizeof(uint32_t));
        mover->reached[side] =
            rgm_pool_array(context, pool, tally->capacity + 1, sizeof(rgm_block));
    }
    return pool->status;
}

static inline void rgm_measure_block(rgm_mover *mover, uint32_t block)
{
    const rgm_block_problem *problem = mover->tally->problem;
    mover->block_lengths[block] =
        rgm_block_length(problem, problem->code, mover->tally->totals[block]);
}

RGM_INLINE void rgm_pick_up(rgm_mover *mover, rgm_block_form form, rgm_node node)
{
    const rgm_tally *tally = mover->tally;
    const rgm_block_problem *problem = tally->problem;
    const rgm_block *block_of = tally->block_of;
    mover->node = node;
    mover->home = block_of[node];
    mover->loops = form.code == RGM_CODE_LEVEL ? problem->loops[node] : 0;
    mover->totals = (rgm_totals){1};
    for (uint32_t side = 0; side < form.sides; side++) {
        if (form.code == RGM_CODE_DEGREES) {
            mover->class_rows[side] = (size_t)problem->class_of[side][node] * tally->stride;
        }
        const rgm_block_side rows = problem->sides[side];
        uint32_t *edges_to = mover->edges_to[side];
        rgm_block *reached = mover->reached[side];
        for (uint32_t i = 0, count = mover->reached_count[side]; i < count; i++) {
            edges_to[reached[i]] = 0;
        }
        uint32_t count = 0;
        uint32_t degree = mover->loops * (3 - form.sides);
        for (uint64_t i = rows.offsets[node], end = rows.offsets[node + 1]; i < end; i++) {
            rgm_block block = block_of[rows.neighbors[i]];
            uint32_t repeats = form.code == RGM_CODE_LEVEL ? rows.repeats[i] : 1;
            uint32_t so_far = edges_to[block];
            reached[count] = block;
            count += so_far == 0;
            edges_to[block] = so_far + repeats;
            degree += repeats;
        }
        mover->reached_count[side] = count;
        mover->totals.ends[side] = degree;
    }
}

/* The node's edges that would be within `block` if it were there. */
RGM_INLINE uint32_t rgm_inner_edges(const rgm_mover *mover, rgm_block_form form, uint32_t block)
{
    return mover->loops + mover->edges_to[0][block] +
           (form.sides == 2 ? mover->edges_to[1][block] : 0);
}

/* What the node adds to the terms for the edges between `block` and the others, on one side. */
RGM_INLINE double rgm_outer_cost(const rgm_mover *mover, rgm_block_form form, uint32_t side,
                                 uint32_t block)
{
    const rgm_tally *tally = mover->tally;
    const rgm_block_problem *problem = tally->problem;
    const uint32_t *row = rgm_tally_row(tally, side, block);
    const uint32_t *edges_to = mover->edges_to[side];
    uint32_t home = mover->home;
    uint32_t at_home = block == home ? UINT32_MAX : 0;
    /* The cell for the node's home counts its edges from `block`, which leave with it. */
    uint32_t leaving = mover->edges_to[form.sides - 1 - side][block];
    /* At an upper level every cell's term depends on the sizes, and so every one changes. */
    bool all = form.code == RGM_CODE_LEVEL;
    uint64_t nodes = tally->totals[block].nodes - (block == home);
    double cost = 0;
    for (uint32_t i = 0, count = all ? tally->count : mover->reached_count[side]; i < count; i++) {
        uint32_t other = all ? i : mover->reached[side][i];
        uint32_t added = other == block ? 0 : edges_to[other];
        uint32_t without =
            row[other] - (added & at_home) - (other == home ? leaving & ~at_home : 0);
        if (all && other == block) {
            continue;
        }
        uint64_t others = tally->totals[other].nodes - (other == home);
        cost += rgm_outer_length(problem, form.code, (nodes + 1) * others, without + added) -
                rgm_outer_length(problem, form.code, nodes * others, without);
    }
    return cost;
}

/* How much longer the description is with the node in `block` than with it in none. */
RGM_INLINE double rgm_cost_in(const rgm_mover *mover, rgm_block_form form, uint32_t block)
{
    const rgm_tally *tally = mover->tally;
    const rgm_block_problem *problem = tally->problem;
    bool at_home = block == mover->home;
    rgm_totals totals = tally->totals[block];
    double cost = mover->block_lengths[block];
    if (at_home) {
        totals = rgm_totals_minus(totals, mover->totals);
        cost -= rgm_block_length(problem, form.code, totals);
    } else {
        cost = rgm_block_length(problem, form.code, rgm_totals_plus(totals, mover->totals)) - cost;
    }
    uint32_t added = rgm_inner_edges(mover, form, block);
    uint32_t inner = rgm_tally_row(tally, 0, block)[block] - (at_home ? added : 0);
    cost += rgm_inner_length(problem, form.code, totals.nodes + 1, inner + added) -
            rgm_inner_length(problem, form.code, totals.nodes, inner);
    for (uint32_t side = 0; side < form.sides; side++) {
        if (form.code == RGM_CODE_DEGREES) {
            uint32_t alike = tally->class_sizes[mover->class_rows[side] + block] - at_home;
            cost -= rgm_log_count(problem->counting, alike + 1);
        }
        cost += rgm_outer_cost(mover, form, side, block);
    }
    return cost;
}

/* Adds the node's counts to those of `block`, times `sign`, which is 1 or else -1 modulo 2^32. */
RGM_INLINE void rgm_count_mover(const rgm_mover *mover, rgm_block_form form, uint32_t block,
                                uint32_t sign)
{
    rgm_tally *tally = mover->tally;
    for (uint32_t side = 0; side < form.sides; side++) {
        uint32_t *row = rgm_tally_row(tally, side, block);
        uint32_t inner = row[block] + sign * rgm_inner_edges(mover, form, block);
        for (uint32_t i = 0; i < mover->reached_count[side]; i++) {
            uint32_t other = mover->reached[side][i];
            if (other != block) {
                row[other] += sign * mover->edges_to[side][other];
                rgm_tally_row(tally, form.sides - 1 - side, other)[block] = row[other];
            }
        }
        row[block] = inner;
        tally->totals[block].ends[side] += sign * mover->totals.ends[side];
        if (form.code == RGM_CODE_DEGREES) {
            tally->class_sizes[mover->class_rows[side] + block] += sign;
        }
    }
    tally->totals[block].nodes += sign;
}

/* Moves the node to another block. It must not be the only node of its block. */
RGM_INLINE void rgm_put_down(rgm_mover *mover, rgm_block_form form, uint32_t block)
{
    rgm_count_mover(mover, form, mover->home, UINT32_MAX);
    rgm_count_mover(mover, form, block, 1);
    rgm_measure_block(mover, mover->home);
    rgm_measure_block(mover, block);
    mover->tally->block_of[mover->node] = (rgm_block)block;
}

#endif
