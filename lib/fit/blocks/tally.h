/* A partition with its counts of nodes, edges and degrees, and the terms of its length in nats. */
#ifndef RGM_FIT_BLOCKS_TALLY_H
#define RGM_FIT_BLOCKS_TALLY_H

#include "fit/blocks/problem.h"

#include <math.h>

enum {
    RGM_BLOCK_LANES = 16 /* A row of a matrix is padded to a multiple of this. */
};

/* What a block, or a node, has in all. */
typedef struct {
    uint32_t nodes;
    uint32_t ends[2]; /* The sum of the degrees on each side. */
} rgm_totals;

typedef struct {
    const rgm_block_problem *problem;
    rgm_block *block_of;
    uint32_t count; /* The number of blocks. None is empty. */
    uint32_t mode_counts[2];
    uint32_t stride; /* The length of a row. */
    uint32_t capacity;
    /* Row r of a side has the edges of r's nodes on that side, by the block of the other end. So
     * the two are each other's transpose. The diagonal counts an edge once. */
    uint32_t *cells[2];
    uint32_t *class_sizes; /* A row for each class of degrees. */
    rgm_totals *totals;
    uint8_t *modes;
    rgm_block *new_numbers; /* Scratch. */
} rgm_tally;

/* Makes room in `pool` for blocks with numbers below `capacity`. The caller then fills block_of
 * and calls rgm_tally_count(). */
rgm_status rgm_tally_init(rgm_context *context, rgm_pool *pool, const rgm_block_problem *problem,
                          uint32_t capacity, rgm_tally *tally);

/* Counts afresh. It first numbers the blocks from 0, in the order of their first nodes. */
rgm_status rgm_tally_count(rgm_context *context, rgm_tally *tally);

/* rgm_tally_init() and then rgm_tally_count(), on a copy of `block_of`. */
rgm_status rgm_tally_of(rgm_context *context, rgm_pool *pool, const rgm_block_problem *problem,
                        const rgm_block *block_of, uint32_t capacity, rgm_tally *tally);

/* The flat description length, to a few hundredths for each block. */
double rgm_tally_rough_length(const rgm_tally *tally);
rgm_status rgm_tally_length(rgm_context *context, const rgm_tally *tally, double *length);

/* How many cells of the matrix of edges between blocks can be above 0, given the blocks in each
 * mode. */
uint64_t rgm_matrix_cells(const rgm_block_problem *problem, const uint32_t mode_counts[2]);

/* The part of the description length that states those cells. */
double rgm_counts_length(const rgm_block_problem *problem, const uint32_t mode_counts[2]);

/* All the terms that depend on the numbers of blocks alone. */
double rgm_prior_length(const rgm_block_problem *problem, const uint32_t mode_counts[2]);

/* The terms that depend on one block's totals alone. */
double rgm_block_length(const rgm_block_problem *problem, rgm_block_code code, rgm_totals totals);

RGM_INLINE uint32_t *rgm_tally_row(const rgm_tally *tally, uint32_t side, uint32_t block)
{
    return tally->cells[side] + (size_t)block * tally->stride;
}

/* The term for the `edges` within a block of so many nodes. */
RGM_INLINE double rgm_inner_length(const rgm_block_problem *problem, rgm_block_code code,
                                   uint64_t nodes, uint64_t edges)
{
    bool directed = problem->side_count == 2;
    if (code == RGM_CODE_LEVEL) {
        return rgm_log_multisets(problem->counting,
                                 directed ? nodes * nodes : nodes * (nodes + 1) / 2, edges);
    }
    return -rgm_log_factorial(problem->counting, edges) - (directed ? 0 : (double)edges * M_LN2);
}

/* The term for the `edges` from one block to another, which have so many pairs of nodes. */
RGM_INLINE double rgm_outer_length(const rgm_block_problem *problem, rgm_block_code code,
                                   uint64_t pairs, uint64_t edges)
{
    return code == RGM_CODE_LEVEL ? rgm_log_multisets(problem->counting, pairs, edges)
                                  : -rgm_log_factorial(problem->counting, edges);
}

RGM_INLINE rgm_totals rgm_totals_plus(rgm_totals a, rgm_totals b)
{
    return (rgm_totals){a.nodes + b.nodes, {a.ends[0] + b.ends[0], a.ends[1] + b.ends[1]}};
}

RGM_INLINE rgm_totals rgm_totals_minus(rgm_totals a, rgm_totals b)
{
    return (rgm_totals){a.nodes - b.nodes, {a.ends[0] - b.ends[0], a.ends[1] - b.ends[1]}};
}

#endif
