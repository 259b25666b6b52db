/* Whether the graphs of a fitted model are like the data, and not only on average.
 *
 * A model may have a second mode, of nearly empty or nearly complete graphs, that chains from the
 * data do not reach. So one chain starts from the empty graph, and one from the data with a clique
 * added. If either lingers, the weight of its likeliest graph shows whether that mode matters. */
#include "core/pace.h"
#include "ergm/estimation/monte_carlo.h"

enum {
    /* The histogram of the number of ties has this many bins, each half a standard deviation
     * wide. */
    BINS = 32,
    NARROWEST_BIN = 4,
    CLIQUE_NODES = 48,
    MOST_LOG_NEIGHBORHOOD = 10,
    /* A chain that is still far from the data after this many autocorrelation times is in another
     * mode. After TIMES_TO_RETURN it is taken to stay there. It is checked twice per
     * autocorrelation time. */
    TIMES_TO_LINGER = 10,
    TIMES_TO_RETURN = 60,
    /* A chain has not returned while some statistic is this many standard deviations from its
     * mean. */
    USUAL_DEVIATIONS = 4
};

/* Of normal draws, 38% are within half a standard deviation of the mean. */
static const double LEAST_SHARE_NEAR = 0.04;
/* A second peak is a bin with LEAST_PEAK of the draws, parted from the highest bin by one with less
 * than DEEP_VALLEY times its own count. */
static const double LEAST_PEAK = 0.02;
static const double DEEP_VALLEY = 0.1;

size_t rgm_blame(const rgm_ergm_law *law, const double *statistics)
{
    size_t blamed = law->space->count;
    double most = -INFINITY;
    for (size_t k = 0; k < law->count; k++) {
        double favour = law->weights[k] * statistics[law->places[k]];
        if (favour > most && !law->space->coefficients[law->places[k]].is_decay) {
            most = favour;
            blamed = law->places[k];
        }
    }
    return blamed;
}

/* Reports two modes if hardly any draw has a statistic near its mean. The mean can match the data
 * even though it lies in an empty valley between two modes. */
static void check_valleys(rgm_monte_carlo *fit, const rgm_series *series,
                          const rgm_column_summary *summaries)
{
    for (size_t i = 0; i < series->law->count; i++) {
        size_t k = series->law->places[i];
        double near = 0;
        RGM_FOR_EACH_DRAW(series, draw)
        {
            /* A count that varies little may have its mean between two whole numbers. */
            near += fabs(draw[k] - summaries[k].mean) <=
                    fmax(sqrt(summaries[k].variance) / 2, fit->scales[k]);
        }
        if (near < LEAST_SHARE_NEAR * (double)rgm_series_size(series)) {
            fit->outcome = RGM_TWO_MODES;
            fit->blamed = k;
            fit->other_ties = NAN;
        }
    }
}

/* Returns the bin of a peak that a valley parts from the highest one, or BINS. */
static int find_second_peak(const double *shares)
{
    int highest = 0;
    for (int bin = 0; bin < BINS; bin++) {
        highest = shares[bin] > shares[highest] ? bin : highest;
    }
    for (int step = -1; step <= 1; step += 2) {
        double valley = shares[highest];
        for (int bin = highest; bin >= 0 && bin < BINS; bin += step) {
            valley = fmin(valley, shares[bin]);
            if (shares[bin] >= LEAST_PEAK && valley < DEEP_VALLEY * shares[bin]) {
                return bin;
            }
        }
    }
    return BINS;
}

/* The means may also match because a share of the graphs are nearly empty, and the rest too dense.
 */
static void check_ties(rgm_monte_carlo *fit, const rgm_series *series, rgm_column_summary ties)
{
    double width = fmax(NARROWEST_BIN, sqrt(ties.variance) / 2);
    double shares[BINS] = {0};
    const double *examples[BINS] = {0};
    RGM_FOR_EACH_DRAW(series, draw)
    {
        double place = (draw[fit->problem->count] - ties.mean) / width + BINS / 2.0;
        size_t bin = (size_t)fmax(0, fmin(place, BINS - 1));
        shares[bin] += 1 / (double)rgm_series_size(series);
        examples[bin] = draw;
    }
    int peak = find_second_peak(shares);
    if (peak < BINS && examples[peak]) {
        fit->outcome = RGM_TWO_MODES;
        fit->blamed = rgm_blame(series->law, examples[peak]);
        fit->other_ties = examples[peak][fit->problem->count];
    }
}

/* Whether the chain has returned to graphs like the data. Every statistic must be within
 * USUAL_DEVIATIONS of its mean now, and must at some time have come within one standard deviation
 * of it, or crossed it. `sides` remembers that: each starts as NaN, then has the side of the mean
 * that its statistic is on, and is 0 once it has come so near. */
static bool is_back(const rgm_monte_carlo *fit, const rgm_ergm_chain *chain,
                    const rgm_column_summary *summaries, double *sides)
{
    bool back = true;
    for (size_t k = 0; k < fit->problem->count; k++) {
        double off = chain->statistics[k] - summaries[k].mean;
        double usual = sqrt(summaries[k].variance) + fit->scales[k];
        sides[k] = isnan(sides[k]) ? copysign(1, off) : sides[k];
        sides[k] = sides[k] * off > usual ? sides[k] : 0;
        back &= sides[k] == 0 && fabs(off) <= USUAL_DEVIATIONS * usual;
    }
    return back;
}

/* The logarithm of the probability of the chain's graph over that of the data. */
static double log_ratio(const rgm_monte_carlo *fit, const rgm_ergm_law *law,
                        const rgm_ergm_chain *chain)
{
    double sum = 0;
    for (size_t k = 0; k < fit->problem->count; k++) {
        if (!fit->problem->coefficients[k].is_decay && isfinite(law->coefficients[k])) {
            sum += law->coefficients[k] * chain->statistics[k];
        }
    }
    return sum;
}

/* Takes the first chain from the data to the empty graph, tie by tie.
 *
 * An infinite coefficient may cut the graphs into sets between which no chain can pass: a node does
 * not get from degree 8 to 6 if 7 is forbidden. On the way, its statistic then leaves its bound,
 * and comes back to it. */
static rgm_status empty_chain(rgm_context *context, rgm_monte_carlo *fit, const rgm_series *series,
                              const rgm_edge_list *ties)
{
    rgm_ergm_chain *chain = series->chains[0];
    const rgm_ergm_law *law = series->law;
    RGM_POOL(pool);
    bool *left = rgm_pool_zeroed(context, &pool, law->count, sizeof *left);
    RGM_TRY(pool.status);
    RGM_TRY(rgm_ergm_chain_start(context, chain, ties, false));
    RGM_FOR_POLLED (context, i, ties->count) {
        RGM_TRY(
            rgm_ergm_chain_toggle(context, chain, law, ties->ends[2 * i], ties->ends[2 * i + 1]));
        for (size_t value = 0; value < law->count; value++) {
            size_t k = law->places[value];
            bool away = fabs(chain->statistics[k]) > 1e-6 * fit->scales[k];
            if (isinf(law->coefficients[k]) && left[value] && !away) {
                fit->has_barrier = true;
                fit->blamed = k;
            }
            left[value] |= away;
        }
    }
    return RGM_OK;
}

/* The logarithm of the number of graphs like the chain's. A nearly empty graph with k ties, or a
 * nearly complete one that lacks k, has about e^k like it. */
static double log_neighborhood(const rgm_ergm_chain *chain)
{
    double ties = (double)chain->graph->ties;
    return fmin(MOST_LOG_NEIGHBORHOOD, fmin(ties, chain->space->pairs - ties));
}

static rgm_status follow(rgm_context *context, rgm_monte_carlo *fit, const rgm_series *series,
                         const rgm_column_summary *summaries, bool *stays)
{
    rgm_ergm_chain *chain = series->chains[0];
    uint64_t stride = (uint64_t)(series->time / 2) + 1;
    double likeliest = -INFINITY;
    double neighborhoods = 0;
    RGM_POOL(pool);
    double *sides = rgm_pool_array(context, &pool, fit->problem->count, sizeof *sides);
    RGM_TRY(pool.status);
    for (size_t k = 0; k < fit->problem->count; k++) {
        sides[k] = NAN;
    }
    chain->most_ties += chain->graph->ties;
    RGM_TRY(rgm_ergm_chain_tally(context, chain));
    for (int look = 1; !is_back(fit, chain, summaries, sides); look++) {
        likeliest = fmax(likeliest, log_ratio(fit, series->law, chain));
        neighborhoods += log_neighborhood(chain);
        bool exploded = rgm_has_exploded(chain);
        if ((look >= 2 * TIMES_TO_LINGER || exploded) &&
            likeliest + neighborhoods / look > fit->rival) {
            fit->rival = likeliest + neighborhoods / look;
            fit->blamed = rgm_blame(series->law, chain->statistics);
            fit->other_ties = exploded ? INFINITY : (double)chain->graph->ties;
        }
        if (look >= 2 * TIMES_TO_RETURN || exploded) {
            *stays = true;
            break;
        }
        RGM_TRY(rgm_ergm_chain_run(context, chain, series->law, stride));
        RGM_TRY(rgm_ergm_chain_tally(context, chain));
    }
    return RGM_OK;
}

/* Joins nodes that are evenly spaced among the classes' members, and so in both modes. */
static rgm_status add_clique(rgm_context *context, const rgm_series *series)
{
    rgm_ergm_chain *chain = series->chains[0];
    const rgm_ergm_space *space = chain->space;
    uint64_t size = rgm_min(CLIQUE_NODES, space->n);
    for (uint64_t pair = 0; pair < size * size; pair++) {
        rgm_node tail = space->classes.members[pair / size * space->n / size];
        rgm_node head = space->classes.members[pair % size * space->n / size];
        if (rgm_may_tie(space, tail, head) && rgm_is_forwards(space, tail, head) &&
            !rgm_toggle_has(chain->graph, tail, head) &&
            rgm_independent_log_odds(series->law, tail, head, false, chain->scratch) > -INFINITY) {
            RGM_TRY(rgm_ergm_chain_toggle(context, chain, series->law, tail, head));
        }
    }
    return RGM_OK;
}

static rgm_status check_network(rgm_context *context, rgm_monte_carlo *fit, size_t index,
                                rgm_column_summary *summaries)
{
    const rgm_series *series = &fit->simulation->series[index];
    const rgm_network *network = &fit->problem->networks[index];
    const rgm_constraints *constraints = &network->space->constraints;
    bool free_to_move = !constraints->keeps_edges && !rgm_has_least_degree(constraints);
    for (size_t k = 0; k < fit->problem->count; k++) {
        summaries[k] = rgm_summarize_statistic(series, k);
        free_to_move &= rgm_is_independent(fit->problem, k) || isfinite(fit->estimate->values[k]);
    }
    rgm_column_summary ties = rgm_summarize_statistic(series, fit->problem->count);
    fit->first_ties = index == 0 ? ties : fit->first_ties;
    check_valleys(fit, series, summaries);
    check_ties(fit, series, ties);
    RGM_TRY(empty_chain(context, fit, series, &network->ties));
    if (!free_to_move || fit->outcome != RGM_CONVERGED) {
        return RGM_OK;
    }
    RGM_TRY(follow(context, fit, series, summaries, &fit->empty_stays));
    RGM_TRY(rgm_ergm_chain_start(context, series->chains[0], &network->ties, false));
    if (constraints->bounded) {
        return RGM_OK;
    }
    RGM_TRY(add_clique(context, series));
    return follow(context, fit, series, summaries, &fit->dense_stays);
}

rgm_status rgm_check_modes_of_law(rgm_context *context, rgm_monte_carlo *fit)
{
    RGM_POOL(pool);
    rgm_column_summary *summaries =
        rgm_pool_array(context, &pool, fit->problem->count, sizeof *summaries);
    RGM_TRY(pool.status);
    fit->rival = -INFINITY;
    for (size_t i = 0; i < fit->problem->network_count && fit->outcome == RGM_CONVERGED; i++) {
        RGM_TRY(check_network(context, fit, i, summaries));
    }
    return RGM_OK;
}
