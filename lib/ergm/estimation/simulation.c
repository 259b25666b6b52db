#include "ergm/estimation/simulation.h"

#include "core/pace.h"
#include "ergm/estimation/matrix.h"

enum {
    /* More chains serve more threads, but each has its own burn-in and its own graph. */
    CHAINS = 4,
    CHAINS_OF_LARGE_GRAPH = 2,
    LARGE_GRAPH = 50000,
    /* The draws that are recorded per autocorrelation time of the slowest statistic. The
     * coefficients mix several times faster, so DRAWS_PER_TIME loses about a sixth of what the
     * chains can tell, and more are taken where they are cheap. */
    DRAWS_PER_TIME = 4,
    MOST_DRAWS_PER_TIME = 12,
    FEWEST_DRAWS = 24,
    /* A first guess at the autocorrelation time, in sweeps. */
    FIRST_TIME = 2
};

/* Burn-ins, in autocorrelation times, each of which leaves about e^-2 of the start's distance. In
 * the rounds that matter, the data are at the mean already. */
static const double BURN_IN_FROM_DATA = 1.5;
static const double BURN_IN_GOING_ON = 3;

void rgm_simulation_clear(rgm_simulation *simulation)
{
    for (size_t i = 0; i < simulation->count; i++) {
        rgm_series_clear(&simulation->series[i]);
    }
    rgm_pool_clear(&simulation->memory);
    *simulation = (rgm_simulation){0};
}

static const rgm_network *network_of(const rgm_simulation *simulation, size_t series)
{
    return &simulation->problem->networks[rgm_is_conditional(simulation, series) ? 0 : series];
}

/* About how many of a series' ties may change. */
static double free_ties(const rgm_simulation *simulation, size_t series)
{
    const rgm_network *network = network_of(simulation, series);
    double ties = (double)network->ties.count;
    if (rgm_is_conditional(simulation, series)) {
        ties *= (double)network->missing.count / network->space->pairs;
    }
    return ties;
}

rgm_status rgm_simulation_open(rgm_context *context, const rgm_ergm_problem *problem,
                               double effective_size, rgm_simulation *simulation)
{
    size_t count = problem->network_count + (problem->networks[0].missing.count > 0);
    size_t size = problem->count + 1;
    size_t chains =
        problem->ties + (double)problem->space->n > LARGE_GRAPH || problem->network_count > CHAINS
            ? CHAINS_OF_LARGE_GRAPH
            : CHAINS;
    size_t capacity =
        (size_t)(3 * DRAWS_PER_TIME * effective_size) / chains + 4 * (size_t)FEWEST_DRAWS;
    rgm_pool *pool = &simulation->memory;
    *simulation = (rgm_simulation){.problem = problem, .size = size, .most_proposals = INFINITY};
    simulation->series = rgm_pool_zeroed(context, pool, count, sizeof(rgm_series));
    simulation->means = rgm_pool_zeroed(context, pool, count * size, sizeof(double));
    simulation->gaps = rgm_pool_zeroed(context, pool, size, sizeof(double));
    simulation->spread = rgm_pool_zeroed(context, pool, size * size, sizeof(double));
    simulation->information = rgm_pool_zeroed(context, pool, size * size, sizeof(double));
    simulation->weights = rgm_pool_array(context, pool, chains * (capacity + 1), sizeof(double));
    simulation->scratch = rgm_pool_zeroed(context, pool, size, sizeof(double));
    RGM_TRY(pool->status);
    RGM_TRY(rgm_memory_require(context, (double)(count * chains * capacity) * (double)size * 8,
                               "the record of the chains"));
    rgm_key key = rgm_key_draw(context);
    for (size_t i = 0; i < count; i++) {
        simulation->count++;
        RGM_TRY(rgm_series_open(context, network_of(simulation, i)->space, chains, capacity, key,
                                i * chains, &simulation->series[i]));
        simulation->series[i].time = FIRST_TIME;
        /* Every tie has a slot, and a place in about one two-path or one exchange. */
        simulation->series[i].sweep_cost = 2.5 * free_ties(simulation, i) + 10;
    }
    return RGM_OK;
}

/* The sweeps that each chain of a series can still make, with its share of the work that is left.
 */
static double affordable_sweeps(const rgm_simulation *simulation, size_t index)
{
    const rgm_series *series = &simulation->series[index];
    double left = fmax(0, simulation->most_proposals - rgm_simulated_proposals(simulation));
    return left * series->time / (double)series->chain_count / rgm_proposals_per_sample(simulation);
}

/* The sweeps between two recorded draws. Using a draw costs up to one proposal for each entry of
 * the covariance, so they are spaced to take about a quarter of the work. */
static double choose_spacing(const rgm_simulation *simulation, size_t index)
{
    const rgm_series *series = &simulation->series[index];
    double worthwhile = (double)(simulation->size * simulation->size) / series->sweep_cost;
    double spacing = fmax(series->time / MOST_DRAWS_PER_TIME,
                          fmin(4 * worthwhile, series->time / DRAWS_PER_TIME));
    return fmin(spacing, affordable_sweeps(simulation, index) / FEWEST_DRAWS);
}

rgm_status rgm_simulate_at(rgm_context *context, rgm_simulation *simulation, const double *values,
                           bool go_on)
{
    simulation->exploded = false;
    for (size_t i = 0; i < simulation->count; i++) {
        rgm_series *series = &simulation->series[i];
        const rgm_network *network = network_of(simulation, i);
        bool conditional = rgm_is_conditional(simulation, i);
        rgm_ergm_law_free(RGM_TAKE(series->law));
        RGM_TRY(rgm_ergm_law_new(context, network->space, values,
                                 conditional ? &network->missing : NULL,
                                 (uint64_t)free_ties(simulation, i), &series->law));
        series->burn_in_times = go_on ? BURN_IN_GOING_ON : BURN_IN_FROM_DATA;
        if (!go_on) {
            RGM_TRY(rgm_series_start(context, series, &network->ties, conditional,
                                     rgm_most_ties(network)));
        }
        rgm_series_forget(series, choose_spacing(simulation, i));
    }
    return RGM_OK;
}

rgm_status rgm_simulate_to(rgm_context *context, rgm_simulation *simulation, double effective_size,
                           double growth)
{
    for (size_t i = 0; i < simulation->count; i++) {
        rgm_series *series = &simulation->series[i];
        double span = rgm_series_span(series);
        double per_sample = series->time / (double)series->chain_count;
        double goal = effective_size * per_sample + series->burn_in_times * series->time;
        if (span > 0) {
            double lacking = fmax(0, effective_size - rgm_effective_size(series));
            goal = fmin(span + ceil(lacking * per_sample), growth * span);
        }
        goal = fmin(goal, span + 1 + affordable_sweeps(simulation, i));
        series->goal = (uint64_t)fmax(goal, FEWEST_DRAWS * (double)series->spacing);
    }
    RGM_TRY(rgm_series_run(context, simulation->series, simulation->count));
    for (size_t i = 0; i < simulation->count; i++) {
        simulation->exploded |= simulation->series[i].exploded;
    }
    for (size_t i = 0; i < simulation->count && !simulation->exploded; i++) {
        RGM_TRY(rgm_series_judge(context, &simulation->series[i], 0));
    }
    return RGM_OK;
}

double rgm_simulated_proposals(const rgm_simulation *simulation)
{
    double sum = 0;
    for (size_t i = 0; i < simulation->count; i++) {
        sum += rgm_series_proposals(&simulation->series[i]);
    }
    return sum;
}

double rgm_proposals_per_sample(const rgm_simulation *simulation)
{
    double sum = 0;
    for (size_t i = 0; i < simulation->count; i++) {
        sum += simulation->series[i].time * simulation->series[i].sweep_cost;
    }
    return sum;
}

double rgm_simulated_size(const rgm_simulation *simulation)
{
    double least = INFINITY;
    for (size_t i = 0; i < simulation->count; i++) {
        least = fmin(least, rgm_effective_size(&simulation->series[i]));
    }
    return least;
}

/* Fills the weights, which add up to 1, and returns the share of the draws that they are worth. */
static double find_weights(rgm_simulation *simulation, const rgm_series *series,
                           const double *shift)
{
    double *weights = simulation->weights;
    size_t count = 0;
    double most = -INFINITY;
    RGM_FOR_EACH_DRAW(series, draw)
    {
        weights[count] = shift ? rgm_dot(simulation->size - 1, shift, draw) : 0;
        most = weights[count] > most ? weights[count] : most;
        count++;
    }
    double total = 0;
    for (size_t i = 0; i < count; i++) {
        weights[i] = shift ? exp(weights[i] - most) : 1;
        total += weights[i];
    }
    double squares = 0;
    for (size_t i = 0; i < count; i++) {
        weights[i] /= total;
        squares += weights[i] * weights[i];
    }
    return 1 / (squares * (double)count);
}

static rgm_status add_moments(rgm_context *context, rgm_simulation *simulation, size_t index)
{
    const rgm_series *series = &simulation->series[index];
    size_t size = simulation->size;
    double *mean = memset(simulation->means + index * size, 0, size * sizeof *mean);
    const double *weight = simulation->weights;
    RGM_FOR_EACH_DRAW(series, draw)
    {
        for (size_t k = 0; k + 1 < size; k++) {
            mean[k] += *weight * draw[k];
        }
        weight++;
    }
    double sign = rgm_is_conditional(simulation, index) ? -1 : 1;
    double *restrict centered = simulation->scratch;
    uint64_t spent = 0;
    weight = simulation->weights;
    RGM_FOR_EACH_DRAW(series, draw)
    {
        for (size_t i = 0; i + 1 < size; i++) {
            centered[i] = draw[i] - mean[i];
            double *restrict row = simulation->information + i * size;
            double factor = sign * *weight * centered[i];
            for (size_t k = 0; k <= i; k++) {
                row[k] += factor * centered[k];
            }
        }
        weight++;
        RGM_TRY(rgm_spend(context, &spent, size * size / 16));
    }
    for (size_t k = 0; k < size; k++) {
        simulation->gaps[k] -= sign * mean[k];
    }
    return RGM_OK;
}

rgm_status rgm_weigh_draws(rgm_context *context, rgm_simulation *simulation, const double *shift)
{
    size_t size = simulation->size;
    memset(simulation->gaps, 0, size * sizeof(double));
    memset(simulation->information, 0, size * size * sizeof(double));
    simulation->efficiency = 1;
    for (size_t i = 0; i < simulation->count; i++) {
        simulation->efficiency =
            fmin(simulation->efficiency, find_weights(simulation, &simulation->series[i], shift));
        RGM_TRY(add_moments(context, simulation, i));
        if (i + 1 == simulation->problem->network_count) {
            memcpy(simulation->spread, simulation->information, size * size * sizeof(double));
        }
    }
    rgm_mirror(size, simulation->spread);
    rgm_mirror(size, simulation->information);
    return RGM_OK;
}

rgm_status rgm_simulation_variances(rgm_context *context, rgm_simulation *simulation,
                                    const double *shift, const double *directions, size_t count,
                                    double *variances)
{
    size_t size = simulation->size;
    memset(variances, 0, count * sizeof *variances);
    for (size_t i = 0; i < simulation->count; i++) {
        const rgm_series *series = &simulation->series[i];
        double draws = (double)rgm_series_size(series);
        find_weights(simulation, series, shift);
        for (size_t k = 0; k < count; k++) {
            const double *direction = directions + k * size;
            double mean = rgm_dot(size - 1, direction, simulation->means + i * size);
            size_t place = 0;
            RGM_FOR_EACH_DRAW(series, draw)
            {
                series->column[place] =
                    simulation->weights[place] * (rgm_dot(size - 1, direction, draw) - mean);
                place++;
            }
            rgm_column_summary summary = rgm_summarize_column(series);
            variances[k] += summary.variance * summary.time * draws;
            RGM_TRY(rgm_poll(context));
        }
    }
    return RGM_OK;
}
