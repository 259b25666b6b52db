/* X is the number of cells that are hit when each of M balls, with probability p, falls into one of
 * F cells. So P(X = x) = C(F, x) M! [z^M] exp(z (1-p)) (exp(z p / F) - 1)^x. */
#include "fit/rings/off_ring.h"

#include "numeric/solve.h"
#include "numeric/special.h"

#include <math.h>

typedef struct {
    rgm_off_ring counts;
    double p;
    double tail;
    bool upper;
} problem;

/* The mean of a Poisson(u) that is at least 1, less that 1. */
static double extra_hits(double u)
{
    return u < 1e-4 ? u / 2 + u * u / 12 : u / -expm1(-u) - 1;
}

/* The expected balls that hit no new cell, under the tilt exp(log_z), less the actual number. */
static double saddle_equation(double log_z, void *user)
{
    const problem *at = user;
    double z = exp(log_z);
    double x = (double)at->counts.off_ring;
    return z * (1 - at->p) + x * extra_hits(z * at->p / (double)at->counts.free_pairs) -
           ((double)at->counts.edges - x);
}

double rgm_off_ring_log_likelihood(const rgm_off_ring *counts, double p)
{
    double x = (double)counts->off_ring;
    double cells = (double)counts->free_pairs;
    double idle = (double)(counts->edges - counts->off_ring);
    if (x == 0 || p == 0) {
        return x == 0 ? idle * log1p(-p) : -INFINITY;
    }
    double all_new = rgm_log_gamma_ratio(cells - x + 1, x) + x * log(p / cells);
    if (idle == 0) {
        return all_new;
    }
    problem at = {.counts = *counts, .p = p};
    double z = exp(rgm_find_root(saddle_equation, &at, log(idle / 2), log(4 * idle * cells), 0));
    double u = z * p / cells;
    double extra = extra_hits(u);
    double variance = z * (1 - p) + x * (1 + extra) * (u - extra);
    /* Dividing by the same approximation of a Poisson makes the binomial limit exact. */
    return all_new + rgm_log_choose(counts->edges, counts->off_ring) + z * (1 - p) - idle +
           x * (u - log1p(extra)) + idle * log(idle / z) + log(idle / variance) / 2;
}

static double log_likelihood(double p, void *user)
{
    return rgm_off_ring_log_likelihood(&((const problem *)user)->counts, p);
}

/* The logarithm of the tail from X outwards, over its target. Where the law is wide, one term
 * stands for a run of them that is a small part of a standard deviation. */
static double tail_equation(double p, void *user)
{
    const problem *at = user;
    rgm_off_ring term = at->counts;
    uint64_t x = term.off_ring;
    uint64_t most = rgm_min(term.edges, term.free_pairs);
    uint64_t run = (uint64_t)(sqrt((double)rgm_min(x, most - x)) / 30) | 1;
    double first = NAN;
    double sum = 0;
    for (uint64_t offset = run / 2; offset <= (at->upper ? most - x : x); offset += run) {
        term.off_ring = at->upper ? x + offset : x - offset;
        double log_term = rgm_off_ring_log_likelihood(&term, p);
        first = sum == 0 ? log_term : first;
        double ratio = exp(log_term - first);
        if (!(ratio > 1e-7)) {
            break;
        }
        sum += ratio;
    }
    return sum > 0 ? first + log(sum * (double)run / at->tail) : -INFINITY;
}

rgm_estimate rgm_off_ring_estimate(const rgm_off_ring *counts, double level)
{
    problem at = {.counts = *counts, .tail = (1 - level) / 2, .upper = true};
    rgm_estimate p = {0};
    if (counts->off_ring > 0) {
        /* Even one edge off the ring is in the tail at this p. */
        double least = at.tail / (double)counts->edges / 2;
        p.value = rgm_maximize(log_likelihood, &at, least, 1, 0, NULL);
        p.low = rgm_find_root(tail_equation, &at, least, p.value, 1e-6 * least);
    }
    at.upper = false;
    p.high = p.value == 1 || tail_equation(1, &at) >= 0
                 ? 1
                 : rgm_find_root(tail_equation, &at, p.value, 1, 1e-9 / (double)counts->edges);
    p.high = isnan(p.low) ? NAN : p.high;
    p.state = p.value == 0 || p.value == 1 ? RGM_BOUNDARY : RGM_INTERIOR;
    return p;
}
