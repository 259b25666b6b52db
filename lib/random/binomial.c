#include "random/binomial.h"

#include <gsl/gsl_randist.h>

enum {
    /* gsl_ran_binomial overflows an int once the standard deviation is in the thousands. */
    GSL_SAFE_TRIALS = 1 << 20,
    /* Up to here, drawing the items one by one is faster than two binomials. */
    URN_DRAWS = 128
};

/* The successes are the uniforms that fall below p. The a-th smallest of N uniforms is
 * Beta(a, N-a+1), and on either side of it the rest are uniform again (Devroye 1986, X.4.3).
 * Each such split leaves a smaller problem, until GSL can take it. */
uint64_t rgm_random_binomial(rgm_stream *stream, uint64_t trials, double p)
{
    if (!(p > 0) || trials == 0) {
        return 0;
    }
    if (p > 0.5) {
        return trials - rgm_random_binomial(stream, trials, 1 - p);
    }
    if (trials <= GSL_SAFE_TRIALS) {
        return gsl_ran_binomial(&stream->rng, p, (unsigned)trials);
    }
    double mean = (double)trials * p;
    uint64_t rank = 2 * mean < GSL_SAFE_TRIALS ? GSL_SAFE_TRIALS : (uint64_t)mean;
    double split = gsl_ran_beta(&stream->rng, (double)rank, (double)(trials - rank + 1));
    if (split < p) {
        return rank + rgm_random_binomial(stream, trials - rank, (p - split) / (1 - split));
    }
    return rgm_random_binomial(stream, rank - 1, p / split);
}

/* Choosing each item independently gives a uniform subset of about the right size. Its surplus is
 * then a uniform choice among the chosen, or its deficit among the rest: the same problem, with
 * about the square root of the draws. */
uint64_t rgm_random_hypergeometric(rgm_stream *stream, uint64_t left, uint64_t right,
                                   uint64_t draws)
{
    uint64_t items = left + right;
    if (draws > items / 2) {
        return left - rgm_random_hypergeometric(stream, left, right, items - draws);
    }
    if (draws <= URN_DRAWS) {
        uint64_t taken = 0;
        for (uint64_t i = 0; i < draws; i++) {
            taken += rgm_random_below(stream, items - i) < left - taken;
        }
        return taken;
    }
    double p = (double)draws / (double)items;
    uint64_t on_left = rgm_random_binomial(stream, left, p);
    uint64_t on_right = rgm_random_binomial(stream, right, p);
    uint64_t chosen = on_left + on_right;
    if (chosen >= draws) {
        return on_left - rgm_random_hypergeometric(stream, on_left, on_right, chosen - draws);
    }
    return on_left +
           rgm_random_hypergeometric(stream, left - on_left, right - on_right, draws - chosen);
}
