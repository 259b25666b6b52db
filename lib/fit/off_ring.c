/* X is the number of cells that are hit when each of M balls, with probability p, falls into one of
 * F cells. So P(X = x) = C(F, x) M! [z^M] exp(z (1-p)) (exp(z p / F) - 1)^x. */
#include "fit/off_ring.h"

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

/* X is a sum of independent trials (Vatutin and Mikhailov 1982), so the binomial with its mean and
 * variance is close to it even in the tails. */
static double tail_equation(double p, void *user)
{
    const problem *at = user;
    double x = (double)at->counts.off_ring;
    double balls = (double)at->counts.edges;
    double cells = (double)at->counts.free_pairs;
    double log_empty = balls * log1p(-p / cells);
    double mean = -cells * expm1(log_empty);
    double odds = p / (cells - p);
    double covariance = exp(2 * log_empty) * expm1(balls * log1p(-fmin(1, odds * odds)));
    double variance = mean * exp(log_empty) + cells * (cells - 1) * covariance;
    if (!(variance > 0 && variance < mean)) {
        return (at->upper ? mean >= x : mean <= x) - at->tail;
    }
    double share = 1 - variance / mean;
    double trials = mean / share;
    if (at->upper) {
        return (trials - x + 1 > 0 ? rgm_beta_cdf(share, x, trials - x + 1) : 0) - at->tail;
    }
    return (trials - x > 0 ? rgm_beta_tail(share, x + 1, trials - x) : 1) - at->tail;
}

rgm_estimate rgm_off_ring_estimate(const rgm_off_ring *counts, double level)
{
    problem at = {.counts = *counts, .tail = (1 - level) / 2, .upper = true};
    /* The binomial limits bracket the searches away from the p so small that rounding wins. */
    double least;
    double unused;
    rgm_clopper_pearson(counts->off_ring, counts->edges, level, &least, &unused);
    least /= 2;
    rgm_estimate p = {0};
    if (counts->off_ring > 0) {
        p.value = rgm_maximize(log_likelihood, &at, least, 1, 0, NULL);
        p.low = rgm_find_root(tail_equation, &at, least, 1, 0);
    }
    at.upper = false;
    p.high = tail_equation(1, &at) >= 0 ? 1 : rgm_find_root(tail_equation, &at, least, 1, 0);
    p.high = isnan(p.low) ? NAN : p.high;
    p.state = p.value == 0 || p.value == 1 ? RGM_BOUNDARY : RGM_INTERIOR;
    return p;
}
