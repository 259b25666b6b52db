/* Most functions here split ln Gamma into Stirling's formula and its small error. The formula's
 * large terms are then cancelled by algebra, and not in floating point. */
#include "numeric/special.h"

#include "numeric/lanes.h"
#include "system/stateless.h"

#include <float.h>
#include <gsl/gsl_cdf.h>
#include <math.h>

static const double LOG_ROOT_TWO_PI = 0.91893853320467274178;

/* From here the asymptotic series of ln Gamma is good to the last bit. */
static const double SERIES_START = 15;

/* From this shape the saddle-point formula is good to 1e-10, and below it a series or a continued
 * fraction needs at most some thousands of terms. */
static const double LARGE_SHAPE = 1e6;

enum {
    MOST_TERMS = 100000
};

typedef struct {
    double below, above;
} tails;

double rgm_log_gamma(double x)
{
    return x > 0 ? rgm_system_lgamma(x) : NAN;
}

/* ln Gamma(x) - ((x - 1/2) ln x - x + ln sqrt(2 pi)). */
static double stirling_error(double x)
{
    if (x < SERIES_START) {
        return rgm_log_gamma(x) - ((x - 0.5) * log(x) - x + LOG_ROOT_TWO_PI);
    }
    double r = 1 / (x * x);
    return (1. / 12 - r * (1. / 360 - r * (1. / 1260 - r * (1. / 1680 - r / 1188)))) / x;
}

/* x ln(x / mean) - excess, where excess is x - mean as exactly as the caller knows it. */
static double deviance(double x, double mean, double excess)
{
    double v = excess / (x + mean);
    if (!(fabs(v) < 0.1)) {
        double ratio = x / mean;
        return x * (isnormal(ratio) ? log(ratio) : log(x) - log(mean)) - excess;
    }
    double series = 0;
    for (int odd = 19; odd >= 3; odd -= 2) {
        series = (series + 1. / odd) * v * v;
    }
    return v * (excess + 2 * x * series);
}

double rgm_log_gamma_ratio(double x, double step)
{
    double end = x + step;
    if (!(x >= SERIES_START && end >= SERIES_START)) {
        return rgm_log_gamma(end) - rgm_log_gamma(x);
    }
    return (x - 0.5) * log1p(step / x) + step * (log(end) - 1) +
           (stirling_error(end) - stirling_error(x));
}

double rgm_log_beta(double a, double b)
{
    double small = a < b ? a : b;
    double large = a < b ? b : a;
    if (!(small >= SERIES_START)) {
        return rgm_log_gamma(small) - rgm_log_gamma_ratio(large, small);
    }
    return LOG_ROOT_TWO_PI - 0.5 * log(small) - small * log1p(large / small) -
           (large - 0.5) * log1p(small / large) +
           (stirling_error(a) + stirling_error(b) - stirling_error(a + b));
}

double rgm_log_choose(uint64_t n, uint64_t k)
{
    if (k == 0 || k >= n) {
        return k > n ? -INFINITY : 0;
    }
    return -log((double)k) - rgm_log_beta((double)k, (double)(n - k) + 1);
}

/* A point x of a beta law, with y = 1 - x and excess = a - (a + b) x. */
typedef struct {
    double a, b, x, y, excess;
} beta_point;

static beta_point beta_point_at(double x, double a, double b)
{
    double y = 1 - x;
    double excess = x < 0.5 ? fma(-b, x, fma(-a, x, a)) : fma(a, y, fma(b, y, -b));
    return (beta_point){a, b, x, y, excess};
}

static double beta_deviance(beta_point at)
{
    double n = at.a + at.b;
    return deviance(at.a, n * at.x, at.excess) + deviance(at.b, n * at.y, -at.excess);
}

/* ln(x^a y^b / B(a, b)). */
static double log_beta_kernel(beta_point at)
{
    double n = at.a + at.b;
    return 0.5 * log(at.a / n * at.b) - LOG_ROOT_TWO_PI - beta_deviance(at) +
           (stirling_error(n) - stirling_error(at.a) - stirling_error(at.b));
}

/* ln(x^a e^-x / Gamma(a)). */
static double log_gamma_kernel(double x, double a)
{
    return 0.5 * log(a) - LOG_ROOT_TWO_PI - deviance(a, x, a - x) - stirling_error(a);
}

double rgm_log_binomial_probability(uint64_t k, uint64_t trials, double p)
{
    if (!(p >= 0 && p <= 1)) {
        return NAN;
    }
    if (k > trials || (p == 0 && k > 0) || (p == 1 && k < trials)) {
        return -INFINITY;
    }
    if (k == 0 || k == trials) {
        return trials == 0 ? 0 : (double)trials * (k == 0 ? log1p(-p) : log(p));
    }
    beta_point at = beta_point_at(p, (double)k, (double)(trials - k));
    return log_beta_kernel(at) + log(1 / at.a + 1 / at.b);
}

double rgm_log_poisson_probability(double k, double mean)
{
    if (!(k >= 0 && mean >= 0)) {
        return NAN;
    }
    return k == 0 ? -mean : log_gamma_kernel(mean, k) - log(k);
}

double rgm_normal_tail(double z)
{
    return 0.5 * erfc(z * M_SQRT1_2);
}

double rgm_normal_quantile(double probability)
{
    return probability >= 0 && probability <= 1 ? gsl_cdf_ugaussian_Pinv(probability) : NAN;
}

/* Lugannani and Rice (1980), which is the first term of Temme's uniform expansion. `score` is the
 * distance from the mean in standard deviations. */
static tails saddle_point_tails(double half_square, double score, double skewness)
{
    double root = copysign(sqrt(2 * half_square), score);
    double correction = fabs(root) < 1e-4 ? skewness / 6 : 1 / root - 1 / score;
    correction *= exp(-half_square - LOG_ROOT_TWO_PI);
    return (tails){fmax(0, rgm_normal_tail(-root) + correction),
                   fmax(0, rgm_normal_tail(root) - correction)};
}

/* A continued fraction b0 + a1/(b1 + a2/(b2 + ...)) by Lentz's method. */
typedef struct {
    double value, upper, lower;
} fraction;

/* Returns whether the value has settled. */
static bool fraction_extend(fraction *so_far, double numerator, double denominator)
{
    so_far->lower = 1 / (denominator + numerator * so_far->lower);
    so_far->upper = denominator + numerator / so_far->upper;
    double factor = so_far->upper * so_far->lower;
    so_far->value *= factor;
    return !(fabs(factor - 1) > 2 * DBL_EPSILON);
}

/* I_x(a, b) for x below (a + 1) / (a + b + 2), by the fraction of DiDonato and Morris (1992), whose
 * terms do not cancel when a or b is huge. */
static double beta_fraction(beta_point at)
{
    double a = at.a;
    double first = a * (at.excess + 1) / (a + 1);
    fraction sum = {first, first, 0};
    for (int term = 1; term < MOST_TERMS; term++) {
        double m = term;
        double odd = a + (2 * m - 1);
        double shared = m * (at.b - m) * at.x / odd;
        double numerator = (a + (m - 1)) / odd * (a + at.b + (m - 1)) * at.x * shared;
        double denominator = m + shared + (a + m) / (odd + 2) * (at.excess + 1 + m * (1 + at.y));
        if (fraction_extend(&sum, numerator, denominator)) {
            break;
        }
    }
    return fmin(1, exp(log_beta_kernel(at)) / sum.value);
}

static tails beta_tails(double x, double a, double b)
{
    if (isnan(x) || !(a > 0 && b > 0 && isfinite(a + b))) {
        return (tails){NAN, NAN};
    }
    if (x <= 0 || x >= 1) {
        return (tails){x >= 1, x <= 0};
    }
    beta_point at = beta_point_at(x, a, b);
    if (fmin(a, b) >= LARGE_SHAPE) {
        double spread = sqrt(a / (a + b) * b);
        return saddle_point_tails(beta_deviance(at), -at.excess / spread,
                                  2 * (b - a) / (a + b) / spread);
    }
    if (at.excess > x - at.y) {
        double below = beta_fraction(at);
        return (tails){below, 1 - below};
    }
    double above = beta_fraction((beta_point){b, a, at.y, x, -at.excess});
    return (tails){1 - above, above};
}

double rgm_beta_cdf(double x, double a, double b)
{
    return beta_tails(x, a, b).below;
}

double rgm_beta_tail(double x, double a, double b)
{
    return beta_tails(x, a, b).above;
}

static double real_of_bits(uint64_t bits)
{
    return (rgm_double_bits){.bits = bits}.real;
}

double rgm_beta_quantile(double probability, double a, double b)
{
    if (!(probability >= 0 && probability <= 1 && a > 0 && b > 0 && isfinite(a + b))) {
        return NAN;
    }
    if (probability == 0 || probability == 1) {
        return probability;
    }
    /* Positive doubles are ordered as their bits, so 62 halvings reach the last bit at any scale.
     */
    uint64_t low = 0;
    uint64_t high = UINT64_C(0x3ff0000000000000);
    while (high - low > 1) {
        uint64_t middle = low + (high - low) / 2;
        tails at = beta_tails(real_of_bits(middle), a, b);
        bool reached = probability <= 0.5 ? at.below >= probability : at.above <= 1 - probability;
        *(reached ? &high : &low) = middle;
    }
    return real_of_bits(high);
}

void rgm_clopper_pearson(uint64_t k, uint64_t trials, double level, double *low, double *high)
{
    double successes = (double)k;
    double failures = (double)(trials - k);
    *low = k == 0 ? 0 : rgm_beta_quantile((1 - level) / 2, successes, failures + 1);
    *high = k == trials ? 1 : rgm_beta_quantile((1 + level) / 2, successes + 1, failures);
}

static tails gamma_tails(double x, double a)
{
    if (isnan(x) || !(a > 0 && isfinite(a))) {
        return (tails){NAN, NAN};
    }
    if (x <= 0 || isinf(x)) {
        return (tails){x > 0, x <= 0};
    }
    if (a >= LARGE_SHAPE) {
        return saddle_point_tails(deviance(a, x, a - x), (x - a) / sqrt(a), 2 / sqrt(a));
    }
    double kernel = exp(log_gamma_kernel(x, a));
    if (x < a + 1) {
        double term = 1 / a;
        double sum = term;
        for (int m = 1; term > sum * DBL_EPSILON / 4; m++) {
            term *= x / (a + m);
            sum += term;
        }
        double below = fmin(1, kernel * sum);
        return (tails){below, 1 - below};
    }
    fraction sum = {x - a + 1, x - a + 1, 0};
    for (int m = 1; m < MOST_TERMS; m++) {
        if (fraction_extend(&sum, m * (a - m), x - a + 1 + 2 * m)) {
            break;
        }
    }
    return (tails){1 - kernel / sum.value, kernel / sum.value};
}

double rgm_gamma_cdf(double x, double a)
{
    return gamma_tails(x, a).below;
}

double rgm_gamma_tail(double x, double a)
{
    return gamma_tails(x, a).above;
}

double rgm_chi_square_tail(double x, double freedom)
{
    return gamma_tails(x / 2, freedom / 2).above;
}
