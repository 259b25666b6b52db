/* The mean distance and the diameter, exact or estimated. */
#ifndef RGM_STATS_DISTANCES_H
#define RGM_STATS_DISTANCES_H

#include "core/result.h"

#include <rgm/stats.h>

/* Copies and checks the caller's options. */
rgm_status rgm_read_stats_options(rgm_context *context, const rgm_stats_options *given,
                                  rgm_stats_options *options);

/* Puts the values and notes of rgm_distances(), for options that have been read. */
rgm_status rgm_put_distances(rgm_context *context, const rgm_graph *graph,
                             const rgm_stats_options *options, rgm_result *result);

#endif
