#include "ergm/chain/series.h"

#include "core/parallel.h"

enum {
    NANOSECONDS_PER_PROPOSAL = 30
};

void rgm_series_clear(rgm_series *series)
{
    for (size_t i = 0; i < series->chain_count; i++) {
        rgm_ergm_chain_free(series->chains[i]);
    }
    rgm_ergm_law_free(series->law);
    rgm_pool_clear(&series->memory);
    *series = (rgm_series){0};
}

rgm_status rgm_series_open(rgm_context *context, const rgm_ergm_space *space, size_t chains,
                           size_t capacity, rgm_key key, uint64_t first, rgm_series *series)
{
    *series = (rgm_series){
        .chain_count = chains, .width = space->count + 2, .capacity = capacity + capacity % 2};
    size_t draws = chains * series->capacity;
    series->draws = rgm_pool_array(context, &series->memory, draws, series->width * sizeof(double));
    series->column = rgm_pool_array(context, &series->memory, draws, sizeof(double));
    RGM_TRY(series->memory.status);
    for (size_t i = 0; i < chains; i++) {
        RGM_TRY(rgm_ergm_chain_new(context, space, key, first + i, &series->chains[i]));
    }
    return RGM_OK;
}

rgm_status rgm_series_start(rgm_context *context, rgm_series *series, const rgm_edge_list *ties,
                            bool frozen, uint64_t most_ties)
{
    for (size_t i = 0; i < series->chain_count; i++) {
        RGM_TRY(rgm_ergm_chain_start(context, series->chains[i], ties, frozen));
        series->chains[i]->most_ties = most_ties;
    }
    return RGM_OK;
}

void rgm_series_forget(rgm_series *series, double spacing)
{
    series->length = series->burn_in = 0;
    series->spacing = (uint64_t)fmax(1, spacing);
    series->exploded = false;
}

static size_t length_at_goal(const rgm_series *series)
{
    return rgm_max(series->length, rgm_divide_up(series->goal, series->spacing));
}

/* Keeps the second draw of each two. An odd one at the end is lost, which lengthens one gap. */
static void thin(rgm_series *series)
{
    series->length /= 2;
    series->spacing *= 2;
    for (size_t chain = 0; chain < series->chain_count; chain++) {
        for (size_t place = 0; place < series->length; place++) {
            memcpy((double *)rgm_series_draw(series, chain, place),
                   rgm_series_draw(series, chain, 2 * place + 1), series->width * sizeof(double));
        }
    }
}

static double add_signs(const rgm_edge_list *ties, bool directed)
{
    uint64_t positive = 0;
    for (size_t i = 0; i < ties->count; i++) {
        uint64_t hash =
            rgm_pair_key(ties->ends[2 * i], ties->ends[2 * i + 1], directed) * RGM_GOLDEN_RATIO;
        positive += (hash ^ hash >> 32) * RGM_GOLDEN_RATIO >> 63;
    }
    return 2 * (double)positive - (double)ties->count;
}

static rgm_status run_chain(rgm_context *worker, void *shared, uint64_t task)
{
    const rgm_series *series = shared;
    for (; task >= series->chain_count; series++) {
        task -= series->chain_count;
    }
    rgm_ergm_chain *chain = series->chains[task];
    size_t length = length_at_goal(series);
    for (size_t place = series->length; place < length && !rgm_has_exploded(chain); place++) {
        RGM_TRY(rgm_ergm_chain_run(worker, chain, series->law, series->spacing));
        RGM_TRY(rgm_ergm_chain_tally(worker, chain));
        double *draw = (double *)rgm_series_draw(series, task, place);
        memcpy(draw, chain->statistics, chain->space->count * sizeof *draw);
        draw[series->width - 2] = (double)chain->graph->ties;
        draw[series->width - 1] =
            series->follows_ties ? add_signs(&chain->ties, chain->space->directed) : 0;
    }
    return RGM_OK;
}

static void end_run(rgm_series *series)
{
    double span = rgm_series_span(series);
    series->length = length_at_goal(series);
    for (size_t chain = 0; chain < series->chain_count; chain++) {
        series->exploded |= rgm_has_exploded(series->chains[chain]);
    }
    double sweeps = (rgm_series_span(series) - span) * (double)series->chain_count;
    if (sweeps > 0 && !series->exploded) {
        series->sweep_cost = (rgm_series_proposals(series) - series->proposals_before) / sweeps;
    }
}

rgm_status rgm_series_run(rgm_context *context, rgm_series *series, size_t count)
{
    uint64_t tasks = 0;
    double proposals = 0;
    for (size_t i = 0; i < count; i++) {
        while (length_at_goal(&series[i]) > series[i].capacity) {
            thin(&series[i]);
        }
        tasks += series[i].chain_count;
        series[i].proposals_before = rgm_series_proposals(&series[i]);
        proposals += fmax(0, (double)series[i].goal - rgm_series_span(&series[i])) *
                     (double)series[i].chain_count * (2 * series[i].law->slots + 1);
    }
    uint32_t workers = rgm_worker_count(context, tasks, proposals * NANOSECONDS_PER_PROPOSAL);
    RGM_TRY(rgm_parallel_for(context, NULL, tasks, workers, run_chain, series));
    for (size_t i = 0; i < count; i++) {
        end_run(&series[i]);
    }
    return RGM_OK;
}

double rgm_series_proposals(const rgm_series *series)
{
    double sum = 0;
    for (size_t i = 0; i < series->chain_count; i++) {
        sum += (double)series->chains[i]->proposals;
    }
    return sum;
}

/* The column is centred already. */
static double autocovariance(const rgm_series *series, size_t lag)
{
    size_t length = series->length - series->burn_in;
    size_t count = length - lag;
    double sums[4] = {0}; /* Several, so that the additions overlap. */
    for (size_t chain = 0; chain < series->chain_count; chain++) {
        const double *values = series->column + chain * length;
        size_t i = 0;
        for (; i + 4 <= count; i += 4) {
            for (size_t k = 0; k < 4; k++) {
                sums[k] += values[i + k] * values[i + k + lag];
            }
        }
        for (; i < count; i++) {
            sums[0] += values[i] * values[i + lag];
        }
    }
    return (sums[0] + sums[1] + sums[2] + sums[3]) / (double)(count * series->chain_count);
}

/* Geyer's (1992) initial monotone sequence. All chains are centred on one mean, so that chains
 * which disagree show a long time. */
rgm_column_summary rgm_summarize_column(const rgm_series *series)
{
    size_t size = rgm_series_size(series);
    rgm_column_summary summary = {.time = 1};
    for (size_t i = 0; i < size; i++) {
        summary.mean += series->column[i];
    }
    summary.mean /= (double)size;
    for (size_t i = 0; i < size; i++) {
        series->column[i] -= summary.mean;
    }
    summary.variance = autocovariance(series, 0);
    double sum = -summary.variance;
    double last = INFINITY;
    for (size_t lag = 0; lag + 1 < series->length - series->burn_in && last > 0; lag += 2) {
        last = fmin(last, autocovariance(series, lag) + autocovariance(series, lag + 1));
        sum += 2 * fmax(last, 0);
    }
    if (summary.variance > 0) {
        summary.time = fmax(1, sum / summary.variance);
    }
    return summary;
}

rgm_column_summary rgm_summarize_statistic(const rgm_series *series, size_t statistic)
{
    double *next = series->column;
    RGM_FOR_EACH_DRAW(series, draw)
    {
        /* A sum that a constraint keeps still drifts by rounding, and would seem never to mix. */
        *next++ = (draw[statistic] + 0x1p28) - 0x1p28;
    }
    return rgm_summarize_column(series);
}

static rgm_status find_time(rgm_context *context, rgm_series *series)
{
    double time = 1;
    for (size_t statistic = 0; statistic < series->width; statistic++) {
        time = fmax(time, rgm_summarize_statistic(series, statistic).time);
        RGM_TRY(rgm_poll(context));
    }
    series->time = time * (double)series->spacing;
    return RGM_OK;
}

rgm_status rgm_series_judge(rgm_context *context, rgm_series *series, double least_share)
{
    double least = least_share * (double)series->length;
    double most = (double)series->length / 2;
    for (int pass = 0; pass < 2; pass++) {
        size_t burn_in = (size_t)fmin(
            most, fmax(least, series->burn_in_times * series->time / (double)series->spacing));
        if (pass > 0 && burn_in <= series->burn_in + series->burn_in / 2) {
            break;
        }
        series->burn_in = burn_in;
        RGM_TRY(find_time(context, series));
    }
    return RGM_OK;
}
