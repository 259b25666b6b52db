/* Sums and integrals of powers: the scaled Hurwitz zeta function, and the power law that it
 * normalises. They work with logarithms of x, so nothing underflows at any exponent. */
#ifndef RGM_NUMERIC_ZETA_H
#define RGM_NUMERIC_ZETA_H

#include <stdbool.h>

/* The weight x^-alpha on the integers, or the reals, from xmin to xmax. */
typedef struct {
    double alpha;
    double xmin, xmax; /* xmax may be infinite, and with `discrete` so may xmin. */
    double log_xmin;
    double log_end; /* ln xmax, or ln(xmax + 1) if discrete. */
    bool discrete;
} rgm_power_law;

rgm_power_law rgm_power_law_of(double alpha, double xmin, double xmax, bool discrete);

/* The same law, given that the value is at least x. */
static inline rgm_power_law rgm_power_law_from(rgm_power_law law, double x, double log_x)
{
    law.xmin = x;
    law.log_xmin = log_x;
    return law;
}

/* The exponent must be above this. With no upper bound it is 1, where the sums diverge. With a
 * bound it is where they would overflow. */
double rgm_power_least_alpha(const rgm_power_law *law);

/* The sum, or integral, of (x / xmin)^-alpha / xmin. On the integers with no upper bound it is
 * zeta(alpha, xmin) xmin^(alpha - 1). */
double rgm_power_mass(const rgm_power_law *law);

/* The same with the terms weighted by t and by t^2, where t = ln(x / xmin). */
typedef struct {
    double mass, first, second;
} rgm_moments;
rgm_moments rgm_power_moments(const rgm_power_law *law);

/* P(X >= x), given the law's mass. */
double rgm_power_tail(const rgm_power_law *law, double mass, double x, double log_x);

/* The integral of exp(-rate t) from 0 to `width`, which may be infinite. */
double rgm_decay_integral(double rate, double width);

#endif
