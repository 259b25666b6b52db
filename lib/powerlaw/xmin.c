/* Finds the exponent for each candidate xmin, and the xmin whose law is nearest to its tail.
 *
 * The search is exact, yet measures few distances in full. A candidate is rejected as soon as the
 * gap at one value, a witness, exceeds the best distance so far. The witnesses against its
 * neighbours are tried first, and nearly always serve. Otherwise the tail is bisected: both curves
 * fall, so a range whose ends leave no room for a greater gap needs no look inside. */
#include "core/pace.h"
#include "numeric/solve.h"
#include "powerlaw/powerlaw.h"

#include <math.h>

enum {
    WITNESSES = 4,
    /* Candidates are tried coarsely first, so that a good one is known early. */
    STRIDE_FACTOR = 8,
    MOST_NEWTON_STEPS = 200,
    /* A probe takes about as long as this many steps of core/pace.h. */
    PROBE_STEPS = 4
};

/* A scan goes on until the gap is this many times the best distance, since a point that only just
 * rejects one candidate is a poor witness against the next. */
static const double WITNESS_MARGIN = 1.5;

/* With an upper bound, xmax must be at least this many times xmin, since a law on a short enough
 * range fits anything. */
static const double LEAST_RANGE = 2;

/* Logarithms that differ by less than this, relatively, leave alpha too few digits. */
static const double LEAST_SPREAD = 1e-11;

static const double HALF_CHI_SQUARE_95 = 1.920729410347062;

static double first_guess(const rgm_power_law *law, double mean_log)
{
    double from_start = mean_log + (law->discrete ? 1 / (2 * law->xmin - 0.5) : 0);
    return 1 + 1 / from_start - 1 / (law->log_end - law->log_xmin - mean_log);
}

/* At the maximum the law has the tail's mean logarithm. Newton's method on the logarithm of that
 * mean, which is close to straight in alpha, keeps within a bracket. */
static double solve_alpha(rgm_power_law law, double mean_log)
{
    if (!(mean_log > LEAST_SPREAD * fabs(law.log_xmin) && mean_log < law.log_end - law.log_xmin)) {
        return NAN;
    }
    law.alpha = first_guess(&law, mean_log);
    if (!law.discrete && isinf(law.xmax)) {
        return law.alpha;
    }
    double low = rgm_power_least_alpha(&law);
    double high = INFINITY;
    law.alpha = law.alpha > low ? law.alpha : low / 2;
    for (int step = 0; step < MOST_NEWTON_STEPS; step++) {
        rgm_moments sums = rgm_power_moments(&law);
        double mean = sums.first / sums.mass;
        double variance = sums.second / sums.mass - mean * mean;
        double move = log(mean / mean_log) * mean / variance;
        if (move * move * variance < 1e-13 && variance > 0) {
            return law.alpha + move;
        }
        *(mean > mean_log ? &low : &high) = law.alpha;
        law.alpha += move;
        if (!(law.alpha > low && law.alpha < high)) {
            law.alpha = (low + high) / 2;
        }
        if (!(law.alpha > low && law.alpha < high)) {
            break;
        }
    }
    return NAN;
}

static rgm_tail_fit fit_from(const rgm_value_tally *tally, rgm_power_law law, size_t first)
{
    const rgm_level *level = &tally->levels[first];
    double mean_log = level->log_sum / level->at_least + (level->log_value - law.log_xmin);
    law.alpha = level->value < law.xmax ? solve_alpha(law, mean_log) : NAN;
    return (rgm_tail_fit){law, first, level->at_least, mean_log, rgm_power_mass(&law), INFINITY};
}

typedef struct {
    const rgm_value_tally *tally;
    size_t witnesses[WITNESSES]; /* Levels, the most recently useful first. */
    uint64_t work;
    const rgm_tail_fit *fit;
    double gap; /* The greatest so far, for this fit. */
    size_t widest;
} scanner;

/* Measures the gap at one level, and returns the law's P(X >= value). The discrete gap covers every
 * integer, since between two levels it is greatest next to one. The continuous gap sets the law
 * against the rank of each tied value, as Clauset, Shalizi and Newman's own figures do. */
static double probe(scanner *scan, size_t index)
{
    const rgm_tail_fit *fit = scan->fit;
    const rgm_level *level = &scan->tally->levels[index];
    double from = rgm_power_tail(&fit->law, fit->mass, level->value, level->log_value);
    double past = from;
    double left = level->at_least - level->count;
    if (fit->law.discrete) {
        past -= exp(-fit->law.alpha * (level->log_value - fit->law.log_xmin)) /
                (fit->law.xmin * fit->mass);
    } else {
        left += 1;
    }
    double before = fabs(from - level->at_least / fit->count);
    double after = fabs(past - left / fit->count);
    double gap = before > after ? before : after;
    if (gap > scan->gap) {
        scan->gap = gap;
        scan->widest = index;
    }
    scan->work += PROBE_STEPS;
    return from;
}

/* The levels strictly between two, with the law's tail at those two. */
typedef struct {
    size_t low, high;
    double at_low, at_high;
} level_range;

static void scan_tail(scanner *scan, double enough)
{
    const rgm_level *levels = scan->tally->levels;
    size_t first = scan->fit->first;
    size_t last = scan->tally->size - 1;
    double share = 1 / scan->fit->count;
    level_range stack[2 * 64];
    size_t depth = 0;
    double at_first = probe(scan, first);
    stack[depth++] = (level_range){first, last, at_first, probe(scan, last)};
    while (depth > 0 && scan->gap <= enough) {
        level_range part = stack[--depth];
        if (part.high - part.low < 2 ||
            (part.at_low - levels[part.high].at_least * share <= scan->gap &&
             levels[part.low + 1].at_least * share - part.at_high <= scan->gap)) {
            continue;
        }
        size_t middle = part.low + (part.high - part.low) / 2;
        double at_middle = probe(scan, middle);
        stack[depth++] = (level_range){middle, part.high, at_middle, part.at_high};
        stack[depth++] = (level_range){part.low, middle, part.at_low, at_middle};
    }
}

static void promote_witness(scanner *scan, size_t place)
{
    for (; place > 0; place--) {
        scan->witnesses[place] = scan->witnesses[place - 1];
    }
    scan->witnesses[0] = scan->widest;
}

/* The fit's distance if that is at most `best`, and otherwise some number above `best`. */
static double measure(scanner *scan, const rgm_tail_fit *fit, double best)
{
    scan->fit = fit;
    scan->gap = 0;
    for (size_t place = 0; place < WITNESSES; place++) {
        if (scan->witnesses[place] > fit->first) {
            probe(scan, scan->witnesses[place]);
            if (scan->gap > best) {
                promote_witness(scan, place);
                return scan->gap;
            }
        }
    }
    scan_tail(scan, best * WITNESS_MARGIN);
    promote_witness(scan, WITNESSES - 1);
    return scan->gap;
}

static void try_candidate(scanner *scan, rgm_power_law law, size_t first, rgm_tail_fit *best)
{
    rgm_tail_fit fit = fit_from(scan->tally, law, first);
    if (isnan(fit.law.alpha)) {
        return;
    }
    fit.distance = measure(scan, &fit, best->distance);
    scan->fit = NULL;
    if (fit.distance < best->distance || (fit.distance == best->distance && first < best->first)) {
        *best = fit;
    }
}

/* How many levels are below x. */
static size_t levels_below(const rgm_value_tally *tally, double x)
{
    size_t low = 0;
    for (size_t high = tally->size; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (tally->levels[middle].value < x) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

rgm_status rgm_fit_tail(rgm_context *context, const rgm_value_tally *tally,
                        rgm_tail_request request, rgm_tail_fit *fit)
{
    rgm_power_law law = rgm_power_law_of(NAN, request.xmin, request.xmax, request.discrete);
    size_t first = levels_below(tally, request.xmin);
    *fit = (rgm_tail_fit){.law = law, .first = first, .distance = INFINITY};
    scanner scan = {.tally = tally};
    if (first == tally->size) {
        return RGM_OK;
    }
    if (request.xmin > 0) {
        try_candidate(&scan, law, first, fit);
        return RGM_OK;
    }
    size_t candidates = levels_below(tally, nextafter(request.xmax / LEAST_RANGE, INFINITY));
    candidates = rgm_min(rgm_max(candidates, 1), tally->size - 1);
    size_t coarsest = 1;
    while (coarsest * STRIDE_FACTOR * STRIDE_FACTOR < candidates) {
        coarsest *= STRIDE_FACTOR;
    }
    for (size_t stride = coarsest; stride > 0; stride /= STRIDE_FACTOR) {
        for (size_t step = 0; step * stride < candidates; step++) {
            if (stride < coarsest && step % STRIDE_FACTOR == 0) {
                continue;
            }
            const rgm_level *level = &tally->levels[step * stride];
            try_candidate(&scan, rgm_power_law_from(law, level->value, level->log_value),
                          step * stride, fit);
            RGM_TRY(rgm_spend(context, &scan.work, PROBE_STEPS));
        }
    }
    return RGM_OK;
}

double rgm_tail_likelihood(const rgm_tail_fit *fit, double alpha)
{
    rgm_power_law law = fit->law;
    law.alpha = alpha;
    return -fit->count * (alpha * fit->mean_log + law.log_xmin + log(rgm_power_mass(&law)));
}

static double interval_slack(double alpha, void *user)
{
    const rgm_tail_fit *fit = user;
    return rgm_tail_likelihood(fit, alpha) - rgm_tail_likelihood(fit, fit->law.alpha) +
           HALF_CHI_SQUARE_95;
}

void rgm_tail_interval(const rgm_tail_fit *fit, double interval[2])
{
    rgm_tail_fit copy = *fit;
    double alpha = fit->law.alpha;
    double reach = 1;
    while (interval_slack(alpha + reach, &copy) > 0) {
        reach *= 4;
    }
    interval[0] = rgm_find_root(interval_slack, &copy, rgm_power_least_alpha(&fit->law), alpha, 0);
    interval[1] = rgm_find_root(interval_slack, &copy, alpha, alpha + reach, 0);
}
