/* The mean distance and the diameter, exact or estimated. */
#ifndef RGM_STATS_DISTANCES_H
#define RGM_STATS_DISTANCES_H

#include "core/memory.h"
#include "core/result.h"

#include <rgm/stats.h>

typedef struct {
    double mean;       /* Over the ordered pairs that a path joins, or NaN if there are none. */
    double error;      /* Its standard error. */
    uint64_t diameter; /* A lower bound, in an estimate. */
    uint64_t pairs;    /* How many pairs are joined; in an estimate along arcs, about how many. */
    uint64_t sources;  /* 0 if the figures are exact. */
} rgm_distance_figures;

/* The figures of rgm_distances(), for options that have been read. Only an estimate draws from the
 * context's generator, and it draws one key. */
rgm_status rgm_measure_distances(rgm_context *context, const rgm_graph *graph,
                                 const rgm_stats_options *options, rgm_distance_figures *figures);

/* The options.sources with which the distances of a thousand graphs of this size take seconds. It
 * is 0 if exact distances are that quick, and the caller then sets RGM_STATS_EXACT. */
uint64_t rgm_sources_for_many_graphs(uint64_t n, uint64_t edges);

/* The exact numbers of ordered pairs at each distance from 0, of which there are none, to
 * *longest. `direction` is RGM_ALL, or RGM_OUT to follow arcs. The array comes from `pool`. */
rgm_status rgm_distance_counts(rgm_context *context, const rgm_graph *graph, uint32_t direction,
                               rgm_pool *pool, uint64_t **counts, uint64_t *longest);

/* Copies and checks the caller's options. */
rgm_status rgm_read_stats_options(rgm_context *context, const rgm_stats_options *given,
                                  rgm_stats_options *options);

/* Puts the distances of rgm_stats(), for options that have been read: the values and notes of
 * rgm_distances() with direction ignored, and then those along arcs as directed_mean_distance,
 * directed_diameter and so on. An undirected graph is measured once, and has the same in both. */
rgm_status rgm_put_distances(rgm_context *context, const rgm_graph *graph,
                             const rgm_stats_options *options, rgm_result *result);

#endif
