/* Several chains of one law, run side by side, with their statistics at even intervals. What they
 * give depends on their key alone, and not on the threads. */
#ifndef RGM_ERGM_CHAIN_SERIES_H
#define RGM_ERGM_CHAIN_SERIES_H

#include "ergm/chain/chain.h"

enum {
    RGM_MOST_CHAINS = 8
};

/* A zeroed struct is safe to clear. */
typedef struct {
    rgm_ergm_law *law; /* Owned. */
    rgm_ergm_chain *chains[RGM_MOST_CHAINS];
    size_t chain_count;

    /* The length of a *draw*: one record of the chain's statistics, its number of ties, and 0. If
     * the series `follows_ties`, the last is a sum of arbitrary signs over the ties, which mixes as
     * fast as they are renewed. */
    size_t width;
    bool follows_ties;
    size_t capacity;  /* When a chain has this many draws, every other one is dropped. */
    size_t length;    /* The draws of each chain. */
    double *draws;    /* Chain after chain, each with room for `capacity`. */
    uint64_t spacing; /* This and the other lengths of time are in sweeps. */
    uint64_t goal;    /* How many sweeps each chain should have made since it was started. */
    bool exploded;    /* Some chain passed its most_ties, and the draws mean nothing. */

    double sweep_cost;       /* The mean proposals in a sweep of the last run. */
    double proposals_before; /* The proposals that had been made when it began. */

    double burn_in_times; /* The autocorrelation times in which the chains forget their start. */

    /* Set by rgm_series_judge(). */
    size_t burn_in; /* The draws of each chain that do not count. */
    double time;    /* The sweeps to an effective sample, for the slowest statistic. */

    double *column; /* Room for a number for each draw. */
    rgm_pool memory;
} rgm_series;

#define RGM_SERIES(name) __attribute__((cleanup(rgm_series_clear))) rgm_series name = {0}

void rgm_series_clear(rgm_series *series);

/* The chains draw from the substreams (key, first), (key, first + 1) and so on. */
rgm_status rgm_series_open(rgm_context *context, const rgm_ergm_space *space, size_t chains,
                           size_t capacity, rgm_key key, uint64_t first, rgm_series *series);

/* Puts every chain at one graph: see rgm_ergm_chain_start(). */
rgm_status rgm_series_start(rgm_context *context, rgm_series *series, const rgm_edge_list *ties,
                            bool frozen, uint64_t most_ties);

/* Forgets the draws, and sets the spacing of those to come. The caller sets the law. */
void rgm_series_forget(rgm_series *series, double spacing);

/* Runs the chains of `count` series to their goals. */
rgm_status rgm_series_run(rgm_context *context, rgm_series *series, size_t count);

/* Sets the burn-in and the time. The burn-in is from `least_share` of the draws to half of them. */
rgm_status rgm_series_judge(rgm_context *context, rgm_series *series, double least_share);

/* The sweeps of each chain that the draws cover. */
static inline double rgm_series_span(const rgm_series *series)
{
    return (double)series->length * (double)series->spacing;
}

/* Of all its chains, since they were made. */
double rgm_series_proposals(const rgm_series *series);

/* The number of draws that count, and one of them. */
static inline size_t rgm_series_size(const rgm_series *series)
{
    return series->chain_count * (series->length - series->burn_in);
}

static inline const double *rgm_series_draw(const rgm_series *series, size_t chain, size_t place)
{
    return series->draws + (chain * series->capacity + place) * series->width;
}

#define RGM_FOR_EACH_DRAW(series, draw)                                                            \
    for (size_t draw##_chain = 0; draw##_chain < (series)->chain_count; draw##_chain++)            \
        for (const double *(draw) = rgm_series_draw(series, draw##_chain, (series)->burn_in),      \
                          *draw##_end = rgm_series_draw(series, draw##_chain, (series)->length);   \
             (draw) < draw##_end; (draw) += (series)->width)

static inline double rgm_effective_size(const rgm_series *series)
{
    return (double)rgm_series_size(series) * (double)series->spacing / series->time;
}

typedef struct {
    double mean;
    double variance;
    double time; /* The integrated autocorrelation time, in draws: at least 1. */
} rgm_column_summary;

/* Summarises series->column, which has a number for each draw that counts, and spoils it. */
rgm_column_summary rgm_summarize_column(const rgm_series *series);

/* The same, for one statistic. */
rgm_column_summary rgm_summarize_statistic(const rgm_series *series, size_t statistic);

#endif
