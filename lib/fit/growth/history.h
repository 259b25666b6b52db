/* A growing graph's history. A node's picks are the earlier nodes that it joins when it arrives,
 * and the history has the degree that each pick had at that time. A directed graph's degrees are
 * in-degrees.
 *
 * The likelihood is conditional on how many picks each node made, and on the seed: the first m+1
 * nodes. Nodes of one time all see the degrees as they were before that time. */
#ifndef RGM_FIT_GROWTH_HISTORY_H
#define RGM_FIT_GROWTH_HISTORY_H

#include "fit/estimator.h"

typedef struct {
    uint32_t arcs;         /* To earlier nodes. */
    uint32_t picks;        /* How many of those arcs count in the likelihood. */
    uint32_t entry_degree; /* The node's own degree, when later nodes first see it. */
    bool closes_time;      /* The node is the last of its time. */
} rgm_history_step;

typedef struct {
    bool directed; /* If not, a node of degree 0 has no weight. */
    uint64_t step_count;
    const rgm_history_step *steps;
    /* For each arc in order, its target's degree before this time, and just before this arc. */
    const uint32_t *seen, *running;
    uint64_t picks;
    /* The picks of one time in fact followed each other, in an unknown order. So they
     * vary this many times as much as the likelihood assumes, as draws from a Polya urn do. */
    double dispersion;
    uint32_t least_degree, greatest_degree; /* The range of degrees that need a weight. */
} rgm_history;

/* The picks per node, m or c, with which a growth model comes nearest to the graph's edges. Puts it
 * as the estimate called `name`. */
rgm_status rgm_fit_picks_per_node(rgm_context *context, const rgm_fitting *fitting,
                                  const char *name, uint64_t *m);

/* Reads the history from the order or the times, and reports what it leaves out. */
rgm_status rgm_history_read(rgm_context *context, const rgm_fitting *fitting, uint64_t m,
                            rgm_pool *pool, rgm_history *history);

/* Sets *start to the first steps that make at least `picks` picks, or to all steps if there are
 * fewer. It shares the arrays of `history`. */
rgm_status rgm_history_prefix(rgm_context *context, const rgm_history *history, uint64_t picks,
                              rgm_history *start);

#endif
