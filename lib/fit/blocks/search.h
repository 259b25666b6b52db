/* Looks for the partition with the shortest description. */
#ifndef RGM_FIT_BLOCKS_SEARCH_H
#define RGM_FIT_BLOCKS_SEARCH_H

#include "fit/blocks/tally.h"

typedef struct {
    rgm_block *block_of;
    uint32_t count;
    double length; /* Rough: see tally.h. */
} rgm_assignment;

/* One block for each mode, in `pool`. */
rgm_status rgm_assignment_init(rgm_context *context, rgm_pool *pool,
                               const rgm_block_problem *problem, rgm_assignment *assignment);

rgm_status rgm_assignment_copy(rgm_context *context, const rgm_block_problem *problem,
                               const rgm_assignment *from, rgm_assignment *to);

/* The exact flat length. */
rgm_status rgm_assignment_length(rgm_context *context, const rgm_block_problem *problem,
                                 const rgm_assignment *assignment, double *length);

typedef struct {
    /* The search ends after this many rounds in a row that gain little. With 0 it makes one round,
     * whatever that gains. */
    uint32_t patience;
    const char *stage; /* For reports of progress, or NULL. */
} rgm_effort;

/* The patience that suits a problem of this size. */
uint32_t rgm_usual_patience(const rgm_block_problem *problem);

/* Improves on `best`. The result depends on the key, and not on the number of threads. */
rgm_status rgm_search_blocks(rgm_context *context, const rgm_block_problem *problem, rgm_key key,
                             rgm_effort effort, rgm_assignment *best);

#endif
