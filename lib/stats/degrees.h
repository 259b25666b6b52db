/* Summaries of the simple graph's degrees. */
#ifndef RGM_STATS_DEGREES_H
#define RGM_STATS_DEGREES_H

#include "core/result.h"

typedef struct {
    double mean;
    double sd; /* With divisor n. */
    uint64_t largest;
    uint64_t isolated;
} rgm_degree_summary;

rgm_status rgm_summarize_degrees(rgm_context *context, const rgm_graph *graph, uint32_t direction,
                                 rgm_degree_summary *summary);

/* Puts the named values of rgm_degree_table() and, `with_table`, its table. */
rgm_status rgm_put_degrees(rgm_context *context, const rgm_graph *graph, bool with_table,
                           rgm_result *result);

#endif
