/* The pairs of one mode's nodes, and what a null says of their shared neighbours. That mode's nodes
 * are numbered here from 0, and are the *rows*; the other's are the *columns*. */
#ifndef RGM_INFERENCE_PROJECTION_PAIRS_H
#define RGM_INFERENCE_PROJECTION_PAIRS_H

#include "core/memory.h"
#include "core/result.h"
#include "graph/graph.h"

typedef struct {
    const rgm_graph *graph; /* Simple. */
    uint8_t mode;
    uint64_t sizes[2];     /* The numbers of rows and of columns. */
    uint64_t *degrees[2];  /* Of each row, and of each column. */
    uint64_t *offsets[2];  /* Where each one's edges start, in a list of all. */
    uint64_t *node_of_row; /* Its number in the graph. */
    rgm_node *place;       /* Of each of the graph's nodes, among the rows or the columns. */
    uint64_t count;        /* The number of pairs of rows. */
    uint32_t *shared;      /* For each pair, as observed: see rgm_first_pair(). */
} rgm_pairs_of_mode;

/* The index of the pair of `row` with row 0. Its pairs with the other earlier rows follow. */
static inline uint64_t rgm_first_pair(uint64_t row)
{
    return rgm_pair_count(row, 0);
}

rgm_status rgm_list_pairs_of_mode(rgm_context *context, const rgm_graph *simple, uint8_t mode,
                                  rgm_pool *pool, rgm_pairs_of_mode *pairs);

/* Receives the neighbours that `row` shares with each earlier one. */
typedef void rgm_shared_sink(const rgm_context *context, void *user, uint64_t row,
                             const uint32_t *shared);

/* Counts the shared neighbours of all pairs in the graph of `ends`, which has the observed degrees,
 * and passes them to `sink` row by row. */
rgm_status rgm_count_shared(rgm_context *context, const rgm_pairs_of_mode *pairs,
                            const rgm_node *ends, rgm_shared_sink *sink, void *user);

/* The test of one pair, or of all those that have the same degrees and shared neighbours. */
typedef struct {
    double expected, p_over, p_under, q;
    uint64_t pairs;
} rgm_pair_verdict;

typedef struct {
    rgm_pair_verdict *verdicts;
    uint64_t count;
    /* NULL if each pair has its own verdict. Otherwise rows of one degree form a class, and the
     * verdict on two rows that share k neighbours is at first_verdict[their pair of classes] +
     * k. */
    const uint32_t *class_of_row;
    const uint64_t *first_verdict;
} rgm_pair_verdicts;

static inline uint64_t rgm_class_pair(uint64_t one, uint64_t other)
{
    return rgm_first_pair(rgm_max(one, other) + 1) + rgm_min(one, other);
}

static inline rgm_pair_verdict *rgm_verdict_on(const rgm_pairs_of_mode *pairs,
                                               const rgm_pair_verdicts *all, uint64_t row,
                                               uint64_t earlier)
{
    uint64_t pair = rgm_first_pair(row) + earlier;
    if (!all->class_of_row) {
        return &all->verdicts[pair];
    }
    uint64_t classes = rgm_class_pair(all->class_of_row[row], all->class_of_row[earlier]);
    return &all->verdicts[all->first_verdict[classes] + pairs->shared[pair]];
}

/* These fill all but q, with arrays from `pool`: by_formula.c and by_simulation.c. The second takes
 * 0 `samples` for the default, and puts their number and its notes in `result`. */
rgm_status rgm_project_by_formula(rgm_context *context, const rgm_pairs_of_mode *pairs,
                                  rgm_pool *pool, rgm_pair_verdicts *all);
rgm_status rgm_project_by_simulation(rgm_context *context, const rgm_pairs_of_mode *pairs,
                                     uint64_t samples, double level, rgm_pool *pool,
                                     rgm_pair_verdicts *all, rgm_result *result);

#endif
