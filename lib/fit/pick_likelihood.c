/* Give each candidate an exponential clock at the rate of its weight. The picks are the m that ring
 * first, so with R the weight of all the rest, they have probability
 *
 *     the integral over u > 0 of exp(-u) times the product of (1 - exp(-u w_i / R)).
 *
 * Nearly every step of a long history has small w_i / R, where a short series gives that. The other
 * steps sum over the orders of the picks if they are few, and otherwise integrate. */
#include "fit/pick_likelihood.h"

#include "numeric/logarithm.h"
#include "numeric/special.h"

#include <math.h>

enum {
    /* Up to here the sum over subsets is quicker than the integral. */
    MOST_SUBSET_PICKS = 7,
    TABULATED_COUNTS = 32,
    WORK_PER_POLL = 1 << 19,
    WORK_PER_INTEGRATED_ARC = 100
};

/* Rounding in the running total can hide a rest that is below this share of it. */
static const double LEAST_REST = 1e-13;
/* Where the integrand has fallen this far below its peak, in logarithms, it is dropped. */
static const double NEGLIGIBLE_DROP = 16;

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

/* In the variable ln u, where the integrand is log-concave. */
static double log_integrand(const pick_set *set, double log_u)
{
    double u = exp(log_u);
    double rate = u / set->rest;
    double sum = log_u - u;
    double product = 1;
    for (uint32_t i = 0; i < set->arcs; i++) {
        double x = set->table[set->degrees[i]].weight * rate;
        if (x > 0.05) {
            product *= 1 - exp(-x);
        } else if (x > 0) {
            product *= x * (1 - x * (0.5 - x * (1.0 / 6 - x * (1.0 / 24 - x * (1.0 / 120)))));
        }
        if (product < 1e-100) {
            sum += log(product);
            product = 1;
        }
    }
    return sum + log(product);
}

/* The trapezoid rule, outwards from near the peak, which is at least 1 / sqrt(m+1) wide. */
static double log_probability_by_integral(const pick_set *set)
{
    double peak_u = 1;
    for (uint32_t i = 0; i < set->arcs; i++) {
        double x = set->table[set->degrees[i]].weight / set->rest * set->picks;
        peak_u += x > 0 ? 1 / (1 + x / 2) : 0;
    }
    double spacing = 0.9 / sqrt(set->picks + 1);
    double centre = log(peak_u);
    double peak = log_integrand(set, centre);
    double sum = 1;
    for (int side = -1; side <= 1; side += 2) {
        double height = peak;
        for (int point = side; height > peak - NEGLIGIBLE_DROP; point += side) {
            height = log_integrand(set, centre + point * spacing);
            sum = height > peak ? sum * exp(peak - height) + 1 : sum + exp(height - peak);
            peak = fmax(peak, height);
        }
    }
    return peak + log(sum * spacing);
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

static bool fill_table(const rgm_history *history, double exponent, double a,
                       rgm_degree_weight *table)
{
    table[0] = (rgm_degree_weight){0, 0};
    for (uint64_t degree = history->least_degree; degree <= history->greatest_degree; degree++) {
        double weight = (exponent == 1 ? (double)degree : pow((double)degree, exponent)) + a;
        if (!(weight > 0 && isfinite(weight))) {
            return false;
        }
        table[degree] = (rgm_degree_weight){weight, rgm_log(weight)};
    }
    return true;
}

static double log_probability(pick_set set, double total, const double *log_factorials,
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
                                          : log_probability_by_integral(&set);
}

rgm_status rgm_history_log_likelihood(rgm_context *context, const rgm_history *history,
                                      double exponent, double a, rgm_degree_weight *table,
                                      double *log_likelihood)
{
    *log_likelihood = -INFINITY;
    if (!fill_table(history, exponent, a, table)) {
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
            sum += total > 0 ? log_probability(set, total, log_factorials, &work) : -INFINITY;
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
