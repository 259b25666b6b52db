/* A graph whose nodes are to be put into blocks, and the code that is to describe it.
 *
 * The description length (Peixoto 2017) is that of a message in three parts: the partition, the
 * number of edges between each two blocks, and the graph given those. A *code* is the way in which
 * the third part is stated, which depends on the model. tally.c adds up the lengths. */
#ifndef RGM_FIT_BLOCKS_PROBLEM_H
#define RGM_FIT_BLOCKS_PROBLEM_H

#include "fit/blocks/counting.h"
#include "graph/adjacency.h"

enum {
    /* A fit's matrix has a cell for each two blocks. A search may hold twice as many for a time. */
    RGM_MOST_BLOCKS = 2048
};

typedef uint16_t rgm_block;

typedef enum {
    RGM_CODE_DEGREES, /* The degree-corrected model: each block's degrees, then how stubs match. */
    RGM_CODE_PLAIN,   /* Each end of an edge is any node of its block. */
    /* For an upper level of a nested model, whose nodes are the blocks of the level below: all
     * multigraphs with the counts are equally likely. */
    RGM_CODE_LEVEL
} rgm_block_code;

/* An undirected graph has one side. In a directed one, side 0 has a node's out-neighbours and
 * side 1 its in-neighbours. No row holds its own node. */
typedef struct {
    const uint64_t *offsets;
    const rgm_node *neighbors;
    const uint32_t *repeats; /* For each neighbour, the edges to it. NULL in a simple graph. */
} rgm_block_side;

typedef struct {
    rgm_block_code code;
    uint32_t n;
    uint64_t edges;
    uint32_t side_count;
    rgm_block_side sides[2];
    const uint32_t *loops; /* The self-loops at each node. NULL in a simple graph. */
    const uint8_t *modes;  /* NULL in a one-mode graph. A block is always within one mode. */
    uint32_t mode_sizes[2];
    /* With RGM_CODE_DEGREES, each degree that occurs on a side is a class. This has each node's
     * class on each side. */
    const uint32_t *class_of[2];
    uint32_t classes;
    double fixed_length; /* The terms that no partition changes. */
    const rgm_counting *counting;

    /* If the scale is not 0, the counts of edges among B blocks cost scale B^power in place of
     * their flat length. That stands in for the upper levels of a nested model. */
    double prior_scale, prior_power;
} rgm_block_problem;

/* Sets up the simple graph under `graph`, in `pool`. */
rgm_status rgm_block_problem_init(rgm_context *context, rgm_pool *pool, const rgm_graph *graph,
                                  rgm_block_code code, rgm_block_problem *problem);

RGM_INLINE uint32_t rgm_mode_of(const rgm_block_problem *problem, uint64_t node)
{
    return problem->modes ? problem->modes[node] : 0;
}

/* The side on which an edge's other end sees it. */
RGM_INLINE uint32_t rgm_opposite_side(const rgm_block_problem *problem, uint32_t side)
{
    return problem->side_count - 1 - side;
}

RGM_INLINE uint64_t rgm_side_degree(const rgm_block_side *side, uint64_t node)
{
    return side->offsets[node + 1] - side->offsets[node];
}

/* The work of one look at every node and edge. */
static inline double rgm_problem_size(const rgm_block_problem *problem)
{
    return (double)problem->n + (double)problem->edges;
}

#endif
