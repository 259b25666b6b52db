/* Fits each rival to the tail, and tests it against the power law: by Vuong's (1989) normalised
 * ratio, or by chi-square for the cut-off, which contains the power law.
 *
 * A rival's likelihood is maximised on a quadrature rule for the data, so the search takes the same
 * time at any size. The test is then made on the data themselves, where an error in the parameters
 * counts only by its square. */
#include "core/pace.h"
#include "numeric/solve.h"
#include "numeric/special.h"
#include "powerlaw/families.h"

#include <math.h>

enum {
    /* A bin holds at most this fraction of the range of ln x, and of the distinct values. */
    BINS_BY_RANGE = 24,
    BINS_BY_LEVELS = 8,
    MOST_NODES = 2 * (BINS_BY_RANGE + BINS_BY_LEVELS + 2)
};

static const double SLOPE_RANGE = 14;
static const double SLOPE_TOLERANCE = 1e-7;
static const double BEND_TOLERANCE = 1e-5;

/* A mean log-ratio below this is rounding: the rival has become the power law. */
static const double SAME_LAW = 1e-11;

typedef struct {
    double excess, t, weight;
} node;

typedef struct {
    const rgm_rival_family *family;
    rgm_rival rival;
    node means;
    node nodes[MOST_NODES];
    size_t node_count;
    double most_bend;
} contest;

static void add_node(contest *match, double t, double count)
{
    const rgm_tail_fit *fit = match->rival.fit;
    match->nodes[match->node_count++] = (node){fit->law.xmin * expm1(t), t, count / fit->count};
}

/* Gauss's two-point rule for a bin: it keeps the first three moments of ln x. */
static rgm_status add_bin(rgm_context *context, contest *match, const rgm_level *levels,
                          size_t size)
{
    double count = 0;
    double mean = 0;
    RGM_FOR_POLLED (context, i, size) {
        count += levels[i].count;
        mean += levels[i].count * (levels[i].log_value - levels[0].log_value);
    }
    mean /= count;
    double second = 0;
    double third = 0;
    RGM_FOR_POLLED (context, i, size) {
        double offset = levels[i].log_value - levels[0].log_value - mean;
        second += levels[i].count * offset * offset;
        third += levels[i].count * offset * offset * offset;
    }
    double center = levels[0].log_value - match->rival.fit->law.log_xmin + mean;
    if (second == 0) {
        add_node(match, center, count);
        return RGM_OK;
    }
    double shift = third / (2 * second);
    double reach = sqrt(shift * shift + second / count);
    add_node(match, fmax(0, center + shift - reach), count * (reach + shift) / (2 * reach));
    add_node(match, center + shift + reach, count * (reach - shift) / (2 * reach));
    return RGM_OK;
}

static rgm_status summarize_tail(rgm_context *context, contest *match, const rgm_level *levels,
                                 size_t size)
{
    const rgm_tail_fit *fit = match->rival.fit;
    double variance = 0;
    RGM_FOR_POLLED (context, i, size) {
        double share = levels[i].count / fit->count;
        double relative = (levels[i].log_value - fit->law.log_xmin) / fit->mean_log - 1;
        match->rival.mean_excess += share * (levels[i].value - fit->law.xmin);
        variance += share * relative * relative;
    }
    match->means = (node){match->rival.mean_excess, fit->mean_log, 1};
    match->rival.top = levels[size - 1].log_value - fit->law.log_xmin;
    match->most_bend = log1p(100 / fmin(1, variance));
    double width = (levels[size - 1].log_value - levels[0].log_value) / BINS_BY_RANGE;
    size_t most_levels = rgm_max(2, rgm_divide_up(size, BINS_BY_LEVELS));
    for (size_t start = 0, end = 0; start < size; start = end) {
        while (end < size && end - start < most_levels &&
               levels[end].log_value - levels[start].log_value <= width) {
            end++;
        }
        RGM_TRY(add_bin(context, match, levels + start, end - start));
    }
    return RGM_OK;
}

static double likelihood_at_slope(double slope, void *user)
{
    contest *match = user;
    match->rival.slope = slope;
    match->family->prepare(&match->rival);
    const node *nodes = match->family->by_means ? &match->means : match->nodes;
    size_t count = match->family->by_means ? 1 : match->node_count;
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += nodes[i].weight *
               match->family->log_probability(&match->rival, nodes[i].excess, nodes[i].t);
    }
    return isfinite(sum) ? sum : NAN;
}

/* Leaves the rival at its best slope for this bend. */
static double likelihood_at_bend(double bend, void *user)
{
    contest *match = user;
    match->rival.bend = bend;
    return likelihood_at_slope(
        rgm_maximize(likelihood_at_slope, match, -SLOPE_RANGE, SLOPE_RANGE, SLOPE_TOLERANCE, NULL),
        match);
}

static void fit_rival(contest *match, bool nested)
{
    double bend = 0;
    if (match->family->parameter_names[1]) {
        double most = match->most_bend + (nested ? match->rival.top - match->means.t : 0);
        bend = rgm_maximize(likelihood_at_bend, match, 0, most, BEND_TOLERANCE, NULL);
    }
    likelihood_at_bend(bend, match);
}

static rgm_status compare(rgm_context *context, const contest *match, const rgm_level *levels,
                          size_t size, bool nested, rgm_rival_test *test)
{
    const rgm_tail_fit *fit = match->rival.fit;
    double log_total = fit->law.log_xmin + log(fit->mass);
    double sum = 0;
    double norm = 0; /* The root of the sum of squares, which itself may overflow. */
    RGM_FOR_POLLED (context, i, size) {
        double t = levels[i].log_value - fit->law.log_xmin;
        double lead =
            -fit->law.alpha * t - log_total -
            match->family->log_probability(&match->rival, levels[i].value - fit->law.xmin, t);
        sum += levels[i].count * lead;
        double squares = norm * norm + levels[i].count * lead * lead;
        norm = isinf(squares) ? hypot(norm, sqrt(levels[i].count) * lead) : sqrt(squares);
    }
    bool same = (nested ? -sum : fabs(sum)) < SAME_LAW * fit->count;
    test->log_ratio = same ? 0 : sum;
    double scaled = sum / norm;
    test->ratio =
        same || nested ? test->log_ratio : scaled / sqrt(1 - scaled * scaled / fit->count);
    test->p =
        nested ? rgm_chi_square_tail(-2 * test->ratio, 1) : 2 * rgm_normal_tail(fabs(test->ratio));
    return RGM_OK;
}

rgm_status rgm_test_rivals(rgm_context *context, const rgm_value_tally *tally,
                           const rgm_tail_fit *fit, rgm_rival_test tests[RGM_RIVAL_COUNT])
{
    const rgm_level *levels = tally->levels + fit->first;
    size_t size = tally->size - fit->first;
    if (levels[0].log_sum == 0) {
        return RGM_OK;
    }
    contest match = {.rival.fit = fit};
    RGM_TRY(summarize_tail(context, &match, levels, size));
    for (int index = 0; index < (fit->law.discrete ? RGM_RIVAL_COUNT : RGM_RIVAL_POISSON);
         index++) {
        const rgm_rival_family *family = match.family = &rgm_rival_families[index];
        fit_rival(&match, index == RGM_RIVAL_CUTOFF);
        tests[index] = (rgm_rival_test){
            .name = family->name,
            .prose = family->prose,
            .parameter_names = {family->parameter_names[0], family->parameter_names[1]},
            .parameters = {match.rival.parameters[0], match.rival.parameters[1]},
        };
        RGM_TRY(compare(context, &match, levels, size, index == RGM_RIVAL_CUTOFF, &tests[index]));
    }
    return RGM_OK;
}
