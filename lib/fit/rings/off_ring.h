/* The law of the number X of Watts-Strogatz edges that end up off the ring.
 *
 * A rewired edge may land on a ring pair that an earlier one left, so X is not binomial. Of the F
 * free pairs X are such vacancies, so each of the M edges takes X to X+1 with probability
 * p (1 - X/F). That chain treats all nodes' vacancies alike, and is otherwise exact. */
#ifndef RGM_FIT_RINGS_OFF_RING_H
#define RGM_FIT_RINGS_OFF_RING_H

#include "fit/estimator.h"

typedef struct {
    uint64_t edges;      /* M, at least 1. */
    uint64_t free_pairs; /* F, at least 1. */
    uint64_t off_ring;   /* X, at most either. */
} rgm_off_ring;

/* ln P(X = off_ring), by a saddle point whose error is below 0.01 and falls as 1/M. */
double rgm_off_ring_log_likelihood(const rgm_off_ring *counts, double p);

/* The most likely p, and the values that leave X in neither tail: NaN if there are none. */
rgm_estimate rgm_off_ring_estimate(const rgm_off_ring *counts, double level);

#endif
