/* Binomial and hypergeometric draws over the whole 64-bit range. */
#ifndef RGM_RANDOM_BINOMIAL_H
#define RGM_RANDOM_BINOMIAL_H

#include "core/stream.h"

/* The successes among `trials` trials of probability p. A p outside [0, 1] counts as 0 or 1. */
uint64_t rgm_random_binomial(rgm_stream *stream, uint64_t trials, double p);

/* How many of `draws` distinct items, uniform among left + right, are among the first `left`. */
uint64_t rgm_random_hypergeometric(rgm_stream *stream, uint64_t left, uint64_t right,
                                   uint64_t draws);

#endif
