/* Whether the graphs of a fitted model are like the data, and not only on average.
 *
 * A model may have a second mode, of nearly empty or nearly complete graphs, that chains from the
 * data do not reach. So one chain starts from the empty graph, and one from the data with a clique
 * added. If either stays away, the weight of its graph shows whether that mode matters. */
#include "core/pace.h"
#include "ergm/estimation/monte_carlo.h"

enum {
    CLIQUE_NODES = 48,
    /* A chain has this many autocorrelation times to come back, and is looked at twice in each. */
    TIMES_TO_RETURN = 60,
    /* It is back when each statistic is within this many standard deviations of its mean. */
    USUAL_DEVIATIONS = 4
};

/* Of normal draws, 38% are within half a standard deviation of the mean. */
static const double LEAST_SHARE_NEAR = 0.04;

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

/* Between two modes there may be no graphs at all, though their mean is that of the data. */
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

static bool is_back(const rgm_monte_carlo *fit, const rgm_ergm_chain *chain,
                    const rgm_column_summary *summaries)
{
    for (size_t k = 0; k < fit->problem->count; k++) {
        if (fabs(chain->statistics[k] - summaries[k].mean) >
            USUAL_DEVIATIONS * sqrt(summaries[k].variance) + fit->scales[k]) {
            return false;
        }
    }
    return true;
}

/* The observed graph is at least as likely as under the fit without dependence. If the chain's
 * graph would then have a probability above 1, the chains from the data have missed most of the
 * law. */
static bool outweighs_data(const rgm_monte_carlo *fit, const rgm_ergm_law *law,
                           const rgm_ergm_chain *chain)
{
    double log_ratio = 0;
    for (size_t k = 0; k < fit->problem->count; k++) {
        if (!fit->problem->coefficients[k].is_decay && isfinite(law->coefficients[k])) {
            log_ratio += law->coefficients[k] * chain->statistics[k];
        }
    }
    return log_ratio + fit->independent->log_likelihood > 0;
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

static rgm_status follow(rgm_context *context, rgm_monte_carlo *fit, const rgm_series *series,
                         const rgm_column_summary *summaries, bool *stays)
{
    rgm_ergm_chain *chain = series->chains[0];
    double patience = TIMES_TO_RETURN * series->time;
    uint64_t stride = (uint64_t)(series->time / 2) + 1;
    chain->most_ties += chain->graph->ties;
    RGM_TRY(rgm_ergm_chain_tally(context, chain));
    for (uint64_t done = 0; !is_back(fit, chain, summaries); done += stride) {
        if ((double)done > patience || rgm_has_exploded(chain)) {
            *stays = true;
            if (outweighs_data(fit, series->law, chain)) {
                fit->outcome = RGM_TWO_MODES;
            }
            fit->blamed = rgm_blame(series->law, chain->statistics);
            fit->other_ties = rgm_has_exploded(chain) ? INFINITY : (double)chain->graph->ties;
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
    check_valleys(fit, series, summaries);
    RGM_TRY(empty_chain(context, fit, series, &network->ties));
    if (!free_to_move || fit->outcome != RGM_CONVERGED) {
        return RGM_OK;
    }
    RGM_TRY(follow(context, fit, series, summaries, &fit->empty_stays));
    RGM_TRY(rgm_ergm_chain_start(context, series->chains[0], &network->ties, false));
    if (constraints->bounded || fit->outcome != RGM_CONVERGED) {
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
    for (size_t i = 0; i < fit->problem->network_count && fit->outcome == RGM_CONVERGED; i++) {
        RGM_TRY(check_network(context, fit, i, summaries));
    }
    return RGM_OK;
}
