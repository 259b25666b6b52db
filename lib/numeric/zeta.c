/* A sum adds its first terms one by one, and the rest by the Euler-Maclaurin formula. The moments
 * are its derivatives in -alpha, carried along term by term. */
#include "numeric/zeta.h"

#include "core/common.h"
#include "core/isa.h"

#include <math.h>

/* B(2j) / (2j)!, for j from 1. */
static const double BERNOULLI[] = {1. / 12,           -1. / 720,
                                   1. / 30240,        -1. / 1209600,
                                   1. / 47900160,     -691. / 1307674368000,
                                   1. / 74724249600., -3617. / 10670622842880000.};

/* From |alpha| plus this, the series above is good to 1e-14. */
static const double SERIES_MARGIN = 8;
static const double NEGLIGIBLE = 1e-16;

/* A sum's terms may grow by e to this power. */
static const double MOST_GROWTH = 600;

rgm_power_law rgm_power_law_of(double alpha, double xmin, double xmax, bool discrete)
{
    return (rgm_power_law){alpha, xmin, xmax, log(xmin), log(xmax + discrete), discrete};
}

double rgm_power_least_alpha(const rgm_power_law *law)
{
    return 1 - MOST_GROWTH / (law->log_end - law->log_xmin);
}

double rgm_decay_integral(double rate, double width)
{
    if (isinf(width)) {
        return rate > 0 ? 1 / rate : INFINITY;
    }
    return rate == 0 ? width : -expm1(-rate * width) / rate;
}

RGM_INLINE rgm_moments decay_moments(double rate, double width, bool weighted)
{
    rgm_moments sum = {rgm_decay_integral(rate, width), 0, 0};
    if (!weighted) {
        return sum;
    }
    if (!(fabs(rate * width) < 0.1)) {
        double end = isinf(width) ? 0 : width * exp(-rate * width);
        sum.first = (sum.mass - end) / rate;
        sum.second = (2 * sum.first - (end > 0 ? end * width : 0)) / rate;
        return sum;
    }
    double term = width * width;
    for (int j = 0; j < 10; j++) {
        sum.first += term / (j + 2);
        sum.second += term * width / (j + 3);
        term *= -rate * width / (j + 1);
    }
    return sum;
}

/* Adds `weight` times the moments of a part of the range. Those were taken from the part's own
 * start, which lies at `t`. */
RGM_INLINE void add_part(rgm_moments *sum, rgm_moments part, double t, double weight)
{
    sum->mass += weight * part.mass;
    sum->first += weight * (part.first + t * part.mass);
    sum->second += weight * (part.second + t * (2 * part.first + t * part.mass));
}

/* Multiplies a product by factor * scale, where `factor` is alpha plus a constant, and carries its
 * two derivatives in -alpha along. */
RGM_INLINE rgm_moments rise(rgm_moments product, double factor, double scale)
{
    return (rgm_moments){product.mass * factor * scale,
                         (product.first * factor - product.mass) * scale,
                         (product.second * factor - 2 * product.first) * scale};
}

/* By how much the sum from k exceeds the integral from k, in units of the term at k. */
RGM_INLINE rgm_moments end_correction(double alpha, double k)
{
    double inverse = 1 / k;
    rgm_moments sum = {0.5, 0, 0};
    rgm_moments product = {alpha * inverse, -inverse, 0};
    for (size_t j = 0; j < RGM_COUNT_OF(BERNOULLI); j++) {
        sum.mass += BERNOULLI[j] * product.mass;
        sum.first += BERNOULLI[j] * product.first;
        sum.second += BERNOULLI[j] * product.second;
        double factor = alpha + (double)(2 * j + 1);
        product = rise(rise(product, factor, inverse), factor + 1, inverse);
    }
    return sum;
}

RGM_INLINE rgm_moments power_sum(const rgm_power_law *law, bool weighted)
{
    double alpha = law->alpha;
    double width = law->log_end - law->log_xmin;
    if (!law->discrete) {
        return decay_moments(alpha - 1, width, weighted);
    }
    double unit = 1 / law->xmin;
    rgm_moments sum = {0, 0, 0};
    double steps = 0;
    double t = 0;
    double term = 1;
    while (law->xmin + steps < fabs(alpha) + SERIES_MARGIN) {
        if (steps > law->xmax - law->xmin || (steps > 1 && term < NEGLIGIBLE)) {
            return sum;
        }
        add_part(&sum, (rgm_moments){unit, 0, 0}, t, term);
        steps += 1;
        t = law->xmin < 64 ? log(1 + steps * unit) : log1p(steps * unit);
        term = exp(-alpha * t);
    }
    add_part(&sum, decay_moments(alpha - 1, width - t, weighted), t, term * (1 + steps * unit));
    add_part(&sum, end_correction(alpha, law->xmin + steps), t, term * unit);
    if (isfinite(width)) {
        add_part(&sum, end_correction(alpha, law->xmax + 1), width, -exp(-alpha * width) * unit);
    }
    return sum;
}

double rgm_power_mass(const rgm_power_law *law)
{
    return power_sum(law, false).mass;
}

rgm_moments rgm_power_moments(const rgm_power_law *law)
{
    return power_sum(law, true);
}

double rgm_power_tail(const rgm_power_law *law, double mass, double x, double log_x)
{
    rgm_power_law rest = rgm_power_law_from(*law, x, log_x);
    return exp((1 - law->alpha) * (log_x - law->log_xmin)) * rgm_power_mass(&rest) / mass;
}
