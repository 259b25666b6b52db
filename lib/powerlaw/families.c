/* On the integers these are the forms of Clauset, Shalizi and Newman: the log-normal is rounded,
 * the stretched exponential is floored (Nakagawa and Osaki 1975), and the cut-off law is summed. */
#include "powerlaw/families.h"

#include "numeric/special.h"

#include <math.h>

enum {
    /* A sum that is still steep after this many terms has changed by more than e^DROP. */
    MOST_DIRECT_TERMS = 512,
    MOST_PANELS = 2000,
    MOST_POISSON_TERMS = 2000
};

/* What is this far below the top, as a logarithm, adds nothing to a sum. */
static const double DROP = 36;

static void prepare_exponential(rgm_rival *rival)
{
    const rgm_power_law *law = &rival->fit->law;
    double rate = exp(2 * rival->slope) / rival->mean_excess;
    rival->parameters[0] = rate;
    rival->log_total = log(rgm_decay_integral(rate, law->xmax - law->xmin + law->discrete) /
                           (law->discrete ? rgm_decay_integral(rate, 1) : 1));
}

static double exponential_at(const rgm_rival *rival, double excess, double t)
{
    (void)t;
    return -rival->parameters[0] * excess - rival->log_total;
}

/* ln P(low <= X <= high) for a range so far out that P underflows: a sum from its nearer end. */
static double log_poisson_far_range(double mean, double low, double high)
{
    bool upwards = mean < low;
    double sum = 1;
    double term = 1;
    double ratio = 0;
    for (int j = 1; j <= MOST_POISSON_TERMS && term > 1e-17; j++) {
        ratio = j > high - low ? 0 : upwards ? mean / (low + j) : (high - j + 1) / mean;
        term *= ratio;
        sum += term;
    }
    return rgm_log_poisson_probability(upwards ? low : high, mean) +
           log(sum + term * ratio / (1 - ratio));
}

static void prepare_poisson(rgm_rival *rival)
{
    double low = rival->fit->law.xmin;
    double high = rival->fit->law.xmax;
    double mean = (low + rival->mean_excess) * exp(2 * rival->slope);
    double inside = rgm_gamma_cdf(mean, low);
    if (isfinite(high)) {
        inside = mean < low ? inside - rgm_gamma_cdf(mean, high + 1)
                            : rgm_gamma_tail(mean, high + 1) - rgm_gamma_tail(mean, low);
    }
    rival->parameters[0] = mean;
    rival->log_total = inside > 1e-250 ? log(inside) : log_poisson_far_range(mean, low, high);
}

static double poisson_at(const rgm_rival *rival, double excess, double t)
{
    (void)t;
    return rgm_log_poisson_probability(rival->fit->law.xmin + excess, rival->parameters[0]) -
           rival->log_total;
}

/* The integral of exp(-slope u - curve u^2) from 0 up, for slope >= 0: a scaled Mills ratio. */
static double gaussian_remainder(double slope, double curve)
{
    double r = 2 * curve / (slope * slope);
    if (r < 1. / 900) {
        return (1 - r * (1 - 3 * r * (1 - 5 * r * (1 - 7 * r * (1 - 9 * r))))) / slope;
    }
    double z = slope / (2 * sqrt(curve));
    return exp(z * z) * erfc(z) / (M_2_SQRTPI * sqrt(curve));
}

/* ln of the integral of exp(-linear u - curve u^2) over `width` from u. */
static double log_gaussian_mass(const rgm_rival *rival, double u, double width)
{
    double curve = rival->curve;
    double slope = rival->linear + 2 * curve * u;
    double height = -u * (rival->linear + curve * u);
    if (isinf(width) && slope >= 0) {
        return height + log(gaussian_remainder(slope, curve));
    }
    double end_slope = slope + 2 * curve * width;
    double fall = width * (slope + curve * width);
    if (width * (fabs(slope) + sqrt(curve)) < 1e-5) {
        return height - fall / 2 + log(width);
    }
    if (slope >= 0) {
        return height + log(gaussian_remainder(slope, curve) -
                            exp(-fall) * gaussian_remainder(end_slope, curve));
    }
    if (end_slope <= 0) {
        return height - fall +
               log(gaussian_remainder(-end_slope, curve) -
                   exp(fall) * gaussian_remainder(-slope, curve));
    }
    double root = sqrt(curve);
    return rival->linear * rival->linear / (4 * curve) +
           log((erf(end_slope / (2 * root)) - erf(slope / (2 * root))) / (M_2_SQRTPI * root));
}

/* In u = ln(x / origin) / unit, the density is exp(-linear u - curve u^2). */
static void prepare_log_normal(rgm_rival *rival)
{
    const rgm_power_law *law = &rival->fit->law;
    double half = law->discrete ? 0.5 : 0;
    rival->origin = law->xmin - half;
    double unit = rival->unit = rival->fit->mean_log + log1p(half / rival->origin);
    rival->curve = expm1(rival->bend);
    rival->linear = sinh(rival->slope) - 2 * rival->curve;
    double width = log1p((law->xmax - law->xmin + 2 * half) / rival->origin);
    rival->log_total = log_gaussian_mass(rival, 0, width / unit);
    double variance = rival->curve > 0 ? unit * unit / (2 * rival->curve) : NAN;
    rival->parameters[0] = log(rival->origin) - rival->linear / unit * variance;
    rival->parameters[1] = sqrt(variance);
}

static double log_normal_at(const rgm_rival *rival, double excess, double t)
{
    double unit = rival->unit;
    if (rival->fit->law.discrete) {
        return log_gaussian_mass(rival, log1p(excess / rival->origin) / unit,
                                 log1p(1 / (rival->origin + excess)) / unit) -
               rival->log_total;
    }
    double u = t / unit;
    return -u * (rival->linear + rival->curve * u) - rival->log_total -
           (rival->fit->law.log_xmin + t + log(unit));
}

/* In t, the hazard is exp(linear + curve t). This is its integral over `width` from t. */
static double stretched_hazard(const rgm_rival *rival, double t, double width)
{
    return exp(rival->linear + rival->curve * (t + width)) *
           rgm_decay_integral(rival->curve, width);
}

static void prepare_stretched(rgm_rival *rival)
{
    const rgm_power_law *law = &rival->fit->law;
    double unit = rival->fit->mean_log + (law->discrete ? log1p(0.5 / law->xmin) : 0);
    double beta = rival->curve = expm1(rival->bend) / unit;
    rival->linear = 2 * rival->slope - log(unit) - beta * unit;
    double width = law->log_end - law->log_xmin;
    rival->log_total = isinf(width) ? 0 : log(-expm1(-stretched_hazard(rival, 0, width)));
    rival->parameters[0] = beta > 0 ? exp(rival->linear - beta * law->log_xmin) / beta : NAN;
    rival->parameters[1] = beta;
}

static double stretched_at(const rgm_rival *rival, double excess, double t)
{
    const rgm_power_law *law = &rival->fit->law;
    double here = law->discrete
                      ? log(-expm1(-stretched_hazard(rival, t, log1p(1 / (law->xmin + excess)))))
                      : rival->linear + rival->curve * t - (law->log_xmin + t);
    return here - stretched_hazard(rival, 0, t) - rival->log_total;
}

/* ln of the cut-off law's weight, which is 0 at xmin. */
static double cutoff_height(const rgm_rival *rival, double excess, double t)
{
    return -rival->linear * t - rival->curve * excess;
}

/* The integral of the weight over e^peak, in t from `start` to `end` either way, where it falls
 * all along. Each Gauss-Legendre panel is short enough for the weight to be nearly a polynomial. */
static double cutoff_slope_integral(const rgm_rival *rival, double start, double end, double peak)
{
    static const double nodes[] = {0.1834346424956498, 0.5255324099163290, 0.7966664774136267,
                                   0.9602898564975363};
    static const double weights[] = {0.3626837833783620, 0.3137066458778873, 0.2223810344533745,
                                     0.1012285362903763};
    double xmin = rival->fit->law.xmin;
    double sum = 0;
    double t = start;
    for (int panel = 0; panel < MOST_PANELS && t != end; panel++) {
        double pull = rival->curve * xmin * exp(t);
        double step = fmin(2, 4 / (fabs(1 - rival->linear - pull) + 3 * sqrt(pull)));
        double next = fabs(end - t) <= step ? end : t + copysign(step, end - t);
        double part = 0;
        for (int j = 0; j < 8; j++) {
            double at = t + (next - t) / 2 * (j < 4 ? 1 - nodes[j] : 1 + nodes[j - 4]);
            part += weights[j % 4] * exp(at + cutoff_height(rival, xmin * expm1(at), at) - peak);
        }
        sum += part * fabs(next - t) / 2;
        t = part * fabs(next - t) > 1e-14 * sum ? next : end;
    }
    return sum;
}

/* ln of the integral of the weight between two excesses. */
static double log_cutoff_integral(const rgm_rival *rival, double from, double to)
{
    double xmin = rival->fit->law.xmin;
    double low = log1p(from / xmin);
    double high = log1p(to / xmin);
    double mode = fmin(high, fmax(low, log((1 - rival->linear) / (rival->curve * xmin))));
    double peak = mode + cutoff_height(rival, xmin * expm1(mode), mode);
    return rival->fit->law.log_xmin + peak +
           log(cutoff_slope_integral(rival, mode, low, peak) +
               cutoff_slope_integral(rival, mode, high, peak));
}

static double cutoff_term(const rgm_rival *rival, double excess, double peak)
{
    return exp(cutoff_height(rival, excess, log1p(excess / rival->fit->law.xmin)) - peak);
}

/* The midpoint Euler-Maclaurin correction, over e^peak, for a sum that starts just past here. */
static double cutoff_correction(const rgm_rival *rival, double excess, double peak)
{
    double x = rival->fit->law.xmin + excess;
    double slope = -rival->linear / x - rival->curve;
    double bend = rival->linear / (x * x);
    double third = slope * (slope * slope + 3 * bend) - 2 * bend / x;
    return isinf(x) ? 0 : cutoff_term(rival, excess, peak) * (slope / 24 - third * 7 / 5760);
}

/* Adds terms while they are steep, and integrates the rest. */
static double log_cutoff_sum(const rgm_rival *rival)
{
    double xmin = rival->fit->law.xmin;
    double last = rival->fit->law.xmax - xmin;
    double mode = fmin(last, fmax(0, rint(-rival->linear / rival->curve - xmin)));
    double peak = cutoff_height(rival, mode, log1p(mode / xmin));
    double k = fmax(0, mode - MOST_DIRECT_TERMS / 2.);
    k = cutoff_term(rival, k, peak) < exp(-DROP) ? k : 0;
    double sum = 0;
    for (int terms = 0; terms < MOST_DIRECT_TERMS; terms++) {
        double x = xmin + k;
        if (x >= 24 && fabs(rival->linear / x + rival->curve) < 0.15 &&
            fabs(rival->linear) < 0.005 * x * x && last - k > 16) {
            break;
        }
        double term = cutoff_term(rival, k, peak);
        sum += term;
        if (k >= last || (k > mode && term < 1e-16)) {
            return peak + log(sum);
        }
        k += 1;
    }
    return peak + log(sum + exp(log_cutoff_integral(rival, k - 0.5, last + 0.5) - peak) +
                      cutoff_correction(rival, k - 0.5, peak) -
                      cutoff_correction(rival, last + 0.5, peak));
}

/* The weight is x^-linear exp(-curve x). A weak cut-off shows first at the largest value, so
 * `curve` is scaled by that. */
static void prepare_cutoff(rgm_rival *rival)
{
    rgm_power_law law = rival->fit->law;
    double unit = rival->fit->mean_log + (law.discrete ? log1p(0.5 / law.xmin) : 0);
    double pull = expm1(rival->bend) / fmin(1, unit * unit);
    rival->curve = pull * exp(-rival->top - law.log_xmin);
    law.alpha = 1 + sinh(rival->slope) / unit - pull * exp(rival->fit->mean_log - rival->top);
    rival->parameters[0] = rival->linear = law.alpha;
    rival->parameters[1] = rival->curve;
    if (rival->curve == 0) {
        bool valid = law.alpha > rgm_power_least_alpha(&law);
        rival->log_total = valid ? law.log_xmin + log(rgm_power_mass(&law)) : NAN;
    } else {
        rival->log_total = law.discrete ? log_cutoff_sum(rival)
                                        : log_cutoff_integral(rival, 0, law.xmax - law.xmin);
    }
}

static double cutoff_at(const rgm_rival *rival, double excess, double t)
{
    return cutoff_height(rival, excess, t) - rival->log_total;
}

const rgm_rival_family rgm_rival_families[RGM_RIVAL_COUNT] = {
    {"exponential", "exponential", {"lambda"}, true, prepare_exponential, exponential_at},
    {"log-normal", "log-normal", {"mu", "sigma"}, false, prepare_log_normal, log_normal_at},
    {"stretched-exponential",
     "stretched exponential",
     {"lambda", "beta"},
     false,
     prepare_stretched,
     stretched_at},
    {"cutoff", "power law with cut-off", {"alpha", "lambda"}, true, prepare_cutoff, cutoff_at},
    {"poisson", "Poisson", {"mean"}, true, prepare_poisson, poisson_at},
};
