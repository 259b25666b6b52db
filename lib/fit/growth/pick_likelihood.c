/* Give each candidate an exponential clock at the rate of its weight. The picks are the m that ring
 * first, so with R the weight of all the rest, they have probability
 *
 *     the integral over u > 0 of exp(-u) times the product of (1 - exp(-u w_i / R)).
 *
 * Nearly every step of a long history has small w_i / R, where a short series gives that. The other
 * steps sum over the orders of the picks if they are few, and otherwise integrate. */
#include "fit/growth/pick_likelihood.h"

#include "core/pace.h"
#include "model/kernels/urn_law.h"
#include "numeric/logarithm.h"

#include <math.h>

enum {
    /* Up to here the sum over subsets is quicker than the integral. */
    MOST_SUBSET_PICKS = 6,
    /* The integrand is evaluated at POINTS points at once. To save logarithms, its factors are
     * multiplied FACTORS_PER_PRODUCT at a time. */
    POINTS = 16,
    FACTORS_PER_PRODUCT = 32,
    SLOW = 2,
    SLOW_TERMS = 6,
    /* Steps whose series are taken together. */
    BATCH = 64
};

/* The weight R of the candidates that were not picked is kept to at least this share of the total,
 * since rounding in the running total can hide less. */
static const double LEAST_REST = 1e-13;
/* Where the integrand has fallen this far below its peak, in logarithms, it is dropped. */
static const double NEGLIGIBLE_DROP = 13;
/* The error allowed in a segment's log-likelihood. A point of the search that is far below the best
 * needs less precision, and is allowed this much more for each unit that it is below. */
static const double SEGMENT_ERROR = 2e-4;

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
RGM_INLINE double exponential_cdf(double x)
{
    double y = (x < 32 ? x : 32) * (1.0 / 64);
    double high = 1.0 / 120 - y * (1.0 / 720 - y * (1.0 / 5040 - y * (1.0 / 40320)));
    double cdf = y * (1 - y * (0.5 - y * (1.0 / 6 - y * (1.0 / 24 - y * high))));
    cdf *= 2 - cdf;
    cdf *= 2 - cdf;
    cdf *= 2 - cdf;
    cdf *= 2 - cdf;
    cdf *= 2 - cdf;
    return cdf * (2 - cdf);
}

/* Picks whose clocks are slow even at the last point, where x = u w / R is below SLOW. Their
 * factors need only sums of the powers of x, and no work at each point. */
typedef struct {
    double count, log_weights, sum;
    double even_powers[SLOW_TERMS];
} slow_picks;

RGM_INLINE void add_slow_pick(slow_picks *slow, double x, double log_weight)
{
    slow->count++;
    slow->log_weights += log_weight;
    slow->sum += x;
    double power = 1;
    for (int term = 0; term < SLOW_TERMS; term++) {
        power *= x * x;
        slow->even_powers[term] += power;
    }
}

/* By the series of ln((1 - exp(-x)) / x), which is right to 2e-8 below SLOW. */
RGM_INLINE void add_slow_factors(const slow_picks *slow, double rest, const double *u,
                                 double *heights)
{
    static const double series[SLOW_TERMS] = {1.0 / 24,        -1.0 / 2880,
                                              1.0 / 181440,    -1.0 / 9676800,
                                              1.0 / 479001600, -691.0 / 15692092416000};
    for (int point = 0; point < POINTS; point++) {
        double share = u[point] / u[POINTS - 1];
        double even = 0;
        for (int term = SLOW_TERMS - 1; term >= 0; term--) {
            even = (even + series[term] * slow->even_powers[term]) * (share * share);
        }
        heights[point] += slow->log_weights + slow->count * rgm_log(u[point] / rest) -
                          share * slow->sum / 2 + even;
    }
}

/* The logarithm of the integrand in the variable ln u, where it is log-concave, at rising u. Each
 * factor is scaled to about 1 at u[0], so that a product of many stays in range. */
RGM_INLINE void log_integrand(const pick_set *set, const double *u, double *heights)
{
    double per_weight = 1 / set->rest;
    double log_rate = rgm_log(u[0] * per_weight);
    double log_scale = 0;
    double products[POINTS];
    for (int point = 0; point < POINTS; point++) {
        heights[point] = -u[point];
        products[point] = u[point];
    }
    slow_picks slow = {0};
    for (uint32_t i = 0, factors = 0; i < set->arcs; i++) {
        rgm_degree_weight entry = set->table[set->degrees[i]];
        double rate = entry.weight * per_weight;
        if (rate * u[POINTS - 1] >= SLOW) {
            bool small = rate * u[0] < 1;
            double scale = small ? 1 / (rate * u[0]) : 1;
            log_scale += small ? entry.log_weight + log_rate : 0;
            for (int point = 0; point < POINTS; point++) {
                products[point] *= scale * exponential_cdf(rate * u[point]);
            }
            factors++;
        } else if (rate > 0) {
            add_slow_pick(&slow, rate * u[POINTS - 1], entry.log_weight);
        }
        if (factors == FACTORS_PER_PRODUCT || i + 1 == set->arcs) {
            for (int point = 0; point < POINTS; point++) {
                heights[point] += rgm_log(products[point]) + log_scale;
                products[point] = 1;
            }
            log_scale = 0;
            factors = 0;
        }
    }
    if (slow.count > 0) {
        add_slow_factors(&slow, set->rest, u, heights);
    }
}

/* A sum of heights that are given as logarithms, in units of the highest. */
typedef struct {
    double peak, sum;
} height_sum;

/* Adds the points from `first` on, each `ratio` times the last, and gives the two outer heights. */
RGM_INLINE void add_points(const pick_set *set, double first, double ratio, height_sum *sum,
                           double outer[2])
{
    double u[POINTS];
    double heights[POINTS];
    for (int point = 0; point < POINTS; point++) {
        u[point] = first;
        first *= ratio;
    }
    log_integrand(set, u, heights);
    double top = sum->peak;
    for (int point = 0; point < POINTS; point++) {
        top = heights[point] > top ? heights[point] : top;
    }
    sum->sum *= 1 - exponential_cdf(top - sum->peak);
    sum->peak = top;
    for (int point = 0; point < POINTS; point++) {
        u[point] = 1 - exponential_cdf(top - heights[point]);
    }
    for (int point = 0; point < POINTS; point++) {
        sum->sum += u[point];
    }
    outer[0] = heights[0];
    outer[1] = heights[POINTS - 1];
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
    double span = exp(POINTS * spacing);
    double middle = peak_u * exp(-0.6 * POINTS * spacing); /* The lower tail is the longer. */
    height_sum sum = {-INFINITY, 0};
    double edges[2];
    add_points(set, middle, ratio, &sum, edges);
    for (int side = 0; side < 2; side++) {
        double first = middle;
        double outer[] = {edges[0], edges[1]};
        while (outer[side] > sum.peak - NEGLIGIBLE_DROP) {
            first = side ? first * span : first / span;
            add_points(set, first, ratio, &sum, outer);
        }
    }
    return sum.peak + rgm_log(sum.sum * spacing);
}

/* Steps that make picks, with sums over the weights of each one's picks. */
typedef struct {
    size_t count;
    double picks[BATCH], totals[BATCH], weights[BATCH];
    double squares[BATCH], fourth_powers[BATCH]; /* Summed powers of weight / total. */
    double log_numerators[BATCH];                /* ln(m! prod(w)). */
    const uint32_t *degrees[BATCH];
    uint32_t arcs[BATCH];
} step_batch;

RGM_INLINE double rest_of(double total, double picked)
{
    double least = total * LEAST_REST;
    return rgm_select_real(rgm_mask_if_below(least, total - picked), total - picked, least);
}

/* With D = R + sum(w) / 2 and v a Gamma(m+1), the integral is m! prod(w) R / D^(m+1) times the mean
 * of the product of sinhc(v w_i / 2D). This takes that mean's cumulants to the fourth order in w,
 * and gives NaN if the sixth may matter. A lone pick needs no series. */
RGM_KERNEL(void, log_probabilities_by_series, (steps, terms), const step_batch *restrict steps,
           double *restrict terms)
{
    double middles[BATCH];
    double rests[BATCH];
    for (size_t i = 0; i < steps->count; i++) {
        double m = steps->picks[i];
        uint64_t lone = rgm_mask_if_below(m, 2);
        double picked = rgm_select_real(lone, 0, steps->weights[i]);
        rests[i] = rest_of(steps->totals[i], picked);
        middles[i] = rests[i] + picked / 2;
        double ratio = steps->totals[i] / middles[i];
        double scale = ratio * ratio * (m + 1) * (m + 2);
        double second = steps->squares[i] * scale * (1.0 / 24);
        double fourth =
            steps->fourth_powers[i] * scale * ratio * ratio * (m + 3) * (m + 4) * (1.0 / 2880);
        double series = second - fourth + second * second * (2 * m + 5) / ((m + 1) * (m + 2));
        uint64_t fails = rgm_mask_if_below(1e-6 * m * m, second * second * second) |
                         rgm_mask_if_below(2e-4, fourth);
        terms[i] = steps->log_numerators[i] +
                   rgm_select_real(lone, 0, rgm_select_real(fails, NAN, series));
    }
    for (size_t i = 0; i < steps->count; i++) {
        terms[i] += rgm_log(rests[i]) - (steps->picks[i] + 1) * rgm_log(middles[i]);
    }
}

/* Fills the weights of up to BATCH positive degrees from `first` on, and returns whether all the
 * weights are positive. */
RGM_KERNEL(bool, fill_entries, (law, first, count, entries), const rgm_urn_law *law, uint64_t first,
           size_t count, rgm_degree_weight *restrict entries)
{
    double degrees[BATCH];
    double weights[BATCH];
    for (size_t i = 0; i < BATCH; i++) {
        degrees[i] = rgm_small_to_real(first + i);
    }
    rgm_urn_weights(law, degrees, count, weights);
    uint64_t positive = UINT64_MAX;
    for (size_t i = 0; i < count; i++) {
        positive &= rgm_mask_if_below(0, weights[i]);
        entries[i] = (rgm_degree_weight){weights[i], rgm_log(weights[i])};
    }
    return positive;
}

static rgm_status fill_table(rgm_context *context, const rgm_history *history, double exponent,
                             double a, rgm_degree_weight *table, bool *positive)
{
    rgm_urn_law law = {exponent, a};
    table[0] = (rgm_degree_weight){0, 0};
    *positive = isfinite(exponent + a);
    if (history->least_degree == 0) {
        table[0].weight = pow(0, exponent) + a;
        *positive &= table[0].weight > 0 && isfinite(table[0].weight);
        table[0].log_weight = rgm_log(table[0].weight);
    }
    uint64_t spent = 0;
    uint64_t end = history->greatest_degree + UINT64_C(1);
    for (uint64_t first = rgm_max(1, history->least_degree); *positive && first < end;
         first += BATCH) {
        *positive =
            fill_entries[context->isa](&law, first, rgm_min(BATCH, end - first), table + first);
        RGM_TRY(rgm_spend(context, &spent, BATCH));
    }
    return RGM_OK;
}

/* A pass over a history's steps. */
typedef struct {
    rgm_context *context;
    const rgm_history *history;
    const rgm_degree_weight *table;
    double sum;
    uint64_t work; /* Since the last poll. */
    step_batch batch;
} pass;

static void add_to_batch(pass *self, const rgm_history_step *step, const uint32_t *degrees,
                         double total)
{
    double scale = 1 / total;
    double weight = 0;
    double squares = 0;
    double fourth_powers = 0;
    double log_numerator = rgm_log_orders(step->picks);
    for (uint32_t i = 0; i < step->arcs; i++) {
        rgm_degree_weight entry = self->table[degrees[i]];
        double square = (entry.weight * scale) * (entry.weight * scale);
        weight += entry.weight;
        log_numerator += entry.log_weight;
        squares += square;
        fourth_powers += square * square;
    }
    step_batch *batch = &self->batch;
    size_t place = batch->count++;
    batch->picks[place] = step->picks;
    batch->totals[place] = total;
    batch->weights[place] = weight;
    batch->squares[place] = squares;
    batch->fourth_powers[place] = fourth_powers;
    batch->log_numerators[place] = log_numerator;
    batch->degrees[place] = degrees;
    batch->arcs[place] = step->arcs;
}

static rgm_status sum_batch(pass *self)
{
    step_batch *batch = &self->batch;
    rgm_isa isa = self->context->isa;
    double terms[BATCH];
    log_probabilities_by_series[isa](batch, terms);
    double sum = 0;
    for (size_t i = 0; i < batch->count; i++) {
        if (isnan(terms[i])) {
            pick_set set = {self->table, batch->degrees[i], batch->arcs[i],
                            (uint32_t)batch->picks[i],
                            rest_of(batch->totals[i], batch->weights[i])};
            terms[i] = set.picks <= MOST_SUBSET_PICKS ? log_probability_by_subsets(&set)
                                                      : log_probability_by_integral[isa](&set);
            RGM_TRY(rgm_spend(self->context, &self->work, set.arcs));
        }
        sum += terms[i];
    }
    self->sum += sum;
    batch->count = 0;
    return RGM_OK;
}

/* Adds the steps of a segment, and takes the candidates' weight from its start to its end. */
static rgm_status sum_steps(pass *self, const rgm_segment *segment, double *weight)
{
    const rgm_history *history = self->history;
    const rgm_degree_weight *table = self->table;
    double total = *weight;
    double growth = 0; /* What this time has added to the total. */
    uint64_t end = segment->first_step + segment->step_count;
    for (uint64_t rank = segment->first_step, arc = segment->first_arc; rank < end; rank++) {
        const rgm_history_step *step = &history->steps[rank];
        if (step->picks > 0 && !(total > 0)) {
            self->sum = -INFINITY;
        } else if (step->picks > 0) {
            add_to_batch(self, step, history->seen + arc, total);
            if (self->batch.count == BATCH) {
                RGM_TRY(sum_batch(self));
            }
        }
        double added = table[step->entry_degree].weight;
        for (uint32_t i = 0; i < step->arcs; i++, arc++) {
            added += table[history->running[arc] + 1].weight - table[history->running[arc]].weight;
        }
        growth += added;
        if (step->closes_time) {
            total += growth;
            growth = 0;
        }
        RGM_TRY(rgm_spend(self->context, &self->work, 1 + step->arcs));
    }
    *weight = total;
    return sum_batch(self);
}

/* Estimates every segment that has tallies, and then sums step by step those whose error is too
 * large. */
static rgm_status sum_segments(pass *self, const rgm_segments *cut, double best)
{
    RGM_POOL(pool);
    struct {
        rgm_segment_estimate estimate;
        double total;
    } *found = rgm_pool_zeroed(self->context, &pool, cut->count, sizeof *found);
    RGM_TRY(pool.status);
    double total = 0;
    double most = 0; /* An upper bound on the estimated segments' log-likelihood. */
    for (size_t i = 0; i < cut->count; i++) {
        const rgm_segment *segment = &cut->segments[i];
        rgm_segment_estimate estimate = {.error = INFINITY};
        if (segment->tally_count > 0) {
            estimate = rgm_estimate_segment(cut, segment, self->table, total);
            RGM_TRY(rgm_spend(self->context, &self->work, segment->tally_count));
        }
        if (estimate.error == INFINITY) {
            RGM_TRY(sum_steps(self, segment, &total));
        } else {
            found[i].estimate = estimate;
            found[i].total = total;
            total += estimate.growth;
            most += fmin(0, estimate.log_likelihood + 4 * estimate.error);
        }
    }
    double allowed = SEGMENT_ERROR * (1 + fmax(0, best - self->sum - most));
    for (size_t i = 0; i < cut->count; i++) {
        if (found[i].estimate.error <= allowed) {
            self->sum += found[i].estimate.log_likelihood;
        } else {
            RGM_TRY(sum_steps(self, &cut->segments[i], &found[i].total));
        }
    }
    return RGM_OK;
}

rgm_status rgm_history_log_likelihood(rgm_context *context, rgm_pick_likelihood *likelihood,
                                      double exponent, double a, double *value)
{
    const rgm_history *history = &likelihood->history;
    *value = -INFINITY;
    bool positive;
    RGM_TRY(fill_table(context, history, exponent, a, likelihood->table, &positive));
    if (!positive) {
        return RGM_OK;
    }
    pass self = {context, history, likelihood->table};
    RGM_TRY(likelihood->cut ? sum_segments(&self, likelihood->cut, likelihood->best)
                            : sum_steps(&self, &(rgm_segment){.step_count = history->step_count},
                                        &(double){0}));
    *value = self.sum;
    likelihood->best = fmax(likelihood->best, self.sum);
    return rgm_poll(context);
}
