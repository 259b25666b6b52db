/* Improves a partition by moving one node at a time. */
#ifndef RGM_FIT_BLOCKS_SWEEPS_H
#define RGM_FIT_BLOCKS_SWEEPS_H

#include "fit/blocks/mover.h"

/* Trying a node in every block would be slow. So each block gets a rough cost that is linear in the
 * node's edges, which takes a few vector operations, and only the cheapest are tried exactly. */
typedef struct {
    rgm_mover mover;
    float *log_cells[2]; /* Laid out as the tally's cells and class sizes. */
    float *log_class_sizes;
    float *end_costs[2];  /* For each side and block, the cost of one more end of an edge. */
    float *node_costs[2]; /* For each mode and block, that of one more node. */
    float *costs;         /* For each block, the rough cost of the node in hand. */
    float *small_logs;
    uint8_t *awake; /* For each node, whether it is worth another look. */
} rgm_sweeper;

/* Sweeps start at the temperature of the posterior and cool evenly over `warm` sweeps. Then they
 * take only moves that shorten the description, for at most `cold` more. */
typedef struct {
    uint32_t warm, cold;
} rgm_cooling;

rgm_status rgm_sweeper_init(rgm_context *context, rgm_pool *pool, rgm_tally *tally,
                            rgm_sweeper *sweeper);

/* Keeps the number of blocks. Warm sweeps draw from worker->stream, which only the context of a
 * parallel task has open. */
rgm_status rgm_sweep_nodes(rgm_context *worker, rgm_sweeper *sweeper, rgm_cooling cooling);

/* The share of the nodes for which another block is within a few nats of their own. It may move a
 * few of them. */
rgm_status rgm_share_unsure(rgm_context *context, rgm_tally *tally, double *share);

#endif
