/* Give each candidate an exponential clock at the rate of its weight. The picks are the m that ring
 * first, so with R the weight of all the rest, they have probability
 *
 *     the integral over u > 0 of exp(-u) times the product of (1 - exp(-u w_i / R)).
 *
 * Nearly every step of a long history has small w_i / R, where a short series gives that. The other
 * steps sum over the orders of the picks if they are few, and otherwise integrate. */
#include "fit/pick_likelihood.h"

#include "core/pace.h"
#include "numeric/logarithm.h"
#include "numeric/special.h"

#include <math.h>

enum {
    /* Up to here the sum over subsets is quicker than the integral. */
    MOST_SUBSET_PICKS = 6,
    /* The integral's points that are taken at once, and the factors between logarithms. */
    POINTS = 16,
    FACTORS_PER_PRODUCT = 32,
    TABULATED_COUNTS = 32,
    WORK_PER_POLL = 1 << 19,
    WORK_PER_INTEGRATED_ARC = 30
};

/* Rounding in the running total can hide a rest that is below this share of it. */
static const double LEAST_REST = 1e-13;
/* Where the integrand has fallen this far below its peak, in logarithms, it is dropped. */
static const double NEGLIGIBLE_DROP = 13;

typedef struct {
    const rgm_degree_weight *table;
    const uint32_t *degrees;
    uint32_t arcs, picks; /* The arcs that are not picks have weight 0. */
    double rest;
} pick_set;

static double log_probability_by_subsets(const pick_set *set)
{
    double weights[MOST_SUBSET_PICKS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < set->arcs && count < MOST_SUBSET_PICKS; i++) {
        weights[count] = set->table[set->degrees[i]].weight;
        count += weights[count] > 0;
    }
    /* The probability that the next picks are just this subset, once the others are gone. */
    double probability[1 << MOST_SUBSET_PICKS];
    probability[0] = 1;
    for (uint32_t subset = 1; subset < 1U << count; subset++) {
        double total = set->rest;
        double sum = 0;
        for (uint32_t left = subset; left; left &= left - 1) {
            int first = __builtin_ctz(left);
            total += weights[first];
            sum += weights[first] * probability[subset ^ (1U << first)];
        }
        probability[subset] = sum / total;
    }
    return log(probability[(1U << count) - 1]);
}

/* 1 - exp(-x) for x >= 0, to a relative 1e-8, in a form that vectorises: the series at x / 64, and
 * then six doublings. */
RGM_INLINE double rung_by(double x)
{
    double y = (x < 32 ? x : 32) * (1.0 / 64);
    double high = 1.0 / 120 - y * (1.0 / 720 - y * (1.0 / 5040 - y * (1.0 / 40320)));
    double rung = y * (1 - y * (0.5 - y * (1.0 / 6 - y * (1.0 / 24 - y * high))));
    rung *= 2 - rung;
    rung *= 2 - rung;
    rung *= 2 - rung;
    rung *= 2 - rung;
    rung *= 2 - rung;
    return rung * (2 - rung);
}

/* The logarithm of the integrand in the variable ln u, where it is log-concave, at u[0] and on.
 * Each factor is scaled to about 1 at u[0], so that a product of many stays in range. */
RGM_INLINE void log_integrand(const pick_set *set, const double *u, double *heights)
{
    double log_rate = rgm_log(u[0] / set->rest);
    double log_scale = 0;
    double products[POINTS];
    for (int point = 0; point < POINTS; point++) {
        heights[point] = -u[point];
        products[point] = u[point];
    }
    for (uint32_t i = 0; i < set->arcs; i++) {
        rgm_degree_weight entry = set->table[set->degrees[i]];
        double rate = entry.weight / set->rest;
        if (rate > 0) {
            bool small = rate * u[0] < 1;
            double scale = small ? 1 / (rate * u[0]) : 1;
            log_scale += small ? entry.log_weight + log_rate : 0;
            for (int point = 0; point < POINTS; point++) {
                products[point] *= scale * rung_by(rate * u[point]);
            }
        }
        if ((i + 1) % FACTORS_PER_PRODUCT == 0 || i + 1 == set->arcs) {
            for (int point = 0; point < POINTS; point++) {
                heights[point] += rgm_log(products[point]) + log_scale;
                products[point] = 1;
            }
            log_scale = 0;
        }
    }
}

/* The trapezoid rule, outwards from near the peak, which is at least 1 / sqrt(m+1) wide. */
RGM_KERNEL(double, log_probability_by_integral, (set), const pick_set *set)
{
    double peak_u = 1;
    for (uint32_t i = 0; i < set->arcs; i++) {
        double weight = set->table[set->degrees[i]].weight;
        peak_u += weight > 0 ? set->rest / (set->rest + weight * set->picks / 2) : 0;
    }
    double spacing = 0.9 / sqrt(set->picks + 1);
    double ratio = exp(spacing);
    double peak = -INFINITY;
    double sum = 0;
    for (int side = 0; side < 2; side++) {
        double factor = side ? 1 / ratio : ratio;
        double next = side ? peak_u * factor : peak_u;
        double heights[POINTS];
        do {
            double u[POINTS];
            for (int point = 0; point < POINTS; point++) {
                u[point] = next;
                next *= factor;
            }
            log_integrand(set, u, heights);
            double top = peak;
            for (int point = 0; point < POINTS; point++) {
                top = heights[point] > top ? heights[point] : top;
            }
            sum *= 1 - rung_by(top - peak);
            peak = top;
            for (int point = 0; point < POINTS; point++) {
                u[point] = 1 - rung_by(peak - heights[point]);
            }
            for (int point = 0; point < POINTS; point++) {
                sum += u[point];
            }
        } while (heights[POINTS - 1] > peak - NEGLIGIBLE_DROP);
    }
    return peak + rgm_log(sum * spacing);
}

typedef struct {
    double weight, log_weight, squares, fourth_powers; /* The last two of weight / total. */
} pick_sums;

/* With D = R + sum(w) / 2 and v a Gamma(m+1), the integral is m! prod(w) R / D^(m+1) times the mean
 * of the product of sinhc(v w_i / 2D). This takes that mean's cumulants to the fourth order in w,
 * and gives NaN if the sixth may matter. */
static double log_probability_by_series(const pick_sums *sums, double m, double log_factorial,
                                        double total, double rest)
{
    double middle = rest + sums->weight / 2;
    double ratio = total / middle;
    double second = sums->squares * ratio * ratio * (m + 1) * (m + 2) / 24;
    double fourth = sums->fourth_powers * (ratio * ratio) * (ratio * ratio) * (m + 1) * (m + 2) *
                    (m + 3) * (m + 4) / 2880;
    if (second * second * second > 1e-6 * m * m || fourth > 2e-4) {
        return NAN;
    }
    return log_factorial + sums->log_weight - (m + 1) * rgm_log(middle) + rgm_log(rest) + second -
           fourth + second * second * (2 * m + 5) / ((m + 1) * (m + 2));
}

static rgm_status fill_table(rgm_context *context, const rgm_history *history, double exponent,
                             double a, rgm_degree_weight *table, bool *positive)
{
    *positive = false;
    uint64_t spent = 0;
    table[0] = (rgm_degree_weight){0, 0};
    for (uint64_t degree = history->least_degree; degree <= history->greatest_degree; degree++) {
        double weight = (exponent == 1 ? (double)degree : pow((double)degree, exponent)) + a;
        if (!(weight > 0 && isfinite(weight))) {
            return RGM_OK;
        }
        RGM_TRY(rgm_spend(context, &spent, 1));
        table[degree] = (rgm_degree_weight){weight, rgm_log(weight)};
    }
    *positive = true;
    return RGM_OK;
}

static double log_probability(rgm_isa isa, pick_set set, double total, const double *log_factorials,
                              uint64_t *work)
{
    pick_sums sums = {0};
    double scale = 1 / total;
    for (uint32_t i = 0; i < set.arcs; i++) {
        rgm_degree_weight entry = set.table[set.degrees[i]];
        double square = (entry.weight * scale) * (entry.weight * scale);
        sums.weight += entry.weight;
        sums.log_weight += entry.log_weight;
        sums.squares += square;
        sums.fourth_powers += square * square;
    }
    if (set.picks == 1) {
        return sums.log_weight - rgm_log(total);
    }
    double rest = total - sums.weight;
    set.rest = rest > total * LEAST_REST ? rest : total * LEAST_REST;
    double log_factorial =
        set.picks < TABULATED_COUNTS ? log_factorials[set.picks] : rgm_log_gamma(set.picks + 1.0);
    double series = log_probability_by_series(&sums, set.picks, log_factorial, total, set.rest);
    if (!isnan(series)) {
        return series;
    }
    *work += (uint64_t)WORK_PER_INTEGRATED_ARC * set.arcs;
    return set.picks <= MOST_SUBSET_PICKS ? log_probability_by_subsets(&set)
                                          : log_probability_by_integral[isa](&set);
}

rgm_status rgm_history_log_likelihood(rgm_context *context, const rgm_history *history,
                                      double exponent, double a, rgm_degree_weight *table,
                                      double *log_likelihood)
{
    *log_likelihood = -INFINITY;
    bool positive;
    RGM_TRY(fill_table(context, history, exponent, a, table, &positive));
    if (!positive) {
        return RGM_OK;
    }
    double log_factorials[TABULATED_COUNTS] = {0};
    for (int count = 2; count < TABULATED_COUNTS; count++) {
        log_factorials[count] = log_factorials[count - 1] + rgm_log(count);
    }
    double sum = 0;
    double total = 0; /* The candidates' weight, and what this time has added to it. */
    double growth = 0;
    uint64_t work = 0;
    for (uint64_t rank = 0, arc = 0; rank < history->step_count; rank++) {
        const rgm_history_step *step = &history->steps[rank];
        if (step->picks > 0) {
            pick_set set = {table, history->seen + arc, step->arcs, step->picks};
            sum += total > 0 ? log_probability(context->isa, set, total, log_factorials, &work)
                             : -INFINITY;
        }
        for (uint32_t i = 0; i < step->arcs; i++, arc++) {
            growth += table[history->running[arc] + 1].weight - table[history->running[arc]].weight;
        }
        growth += table[step->entry_degree].weight;
        if (step->closes_time) {
            total += growth;
            growth = 0;
        }
        work += 1 + step->arcs;
        if (work > WORK_PER_POLL) {
            work = 0;
            RGM_TRY(rgm_poll(context));
        }
    }
    *log_likelihood = sum;
    return rgm_poll(context);
}
