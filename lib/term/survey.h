/* One graph while a formula measures it, with the work that its terms share. */
#ifndef RGM_TERM_SURVEY_H
#define RGM_TERM_SURVEY_H

#include "core/memory.h"
#include "stats/distances.h"
#include "term/term.h"

struct rgm_survey {
    rgm_context *context;
    const rgm_graph *graph; /* It may have self-loops and multi-edges. */
    const uint8_t *modes;   /* As the terms were bound: see rgm_binding. */
    uint64_t distance_sources;
    rgm_pool memory; /* Freed when all the terms have been measured. */
    struct rgm_finding *findings;
};

/* Computes something about the survey's graph, in the survey's memory. */
typedef rgm_status rgm_work(rgm_survey *survey, uint64_t variant, const void **found);

/* Gives what `work` finds for `variant`, and runs it only if no term has done so yet. `found` is
 * the address of a pointer. */
rgm_status rgm_share_work(rgm_survey *survey, rgm_work *work, uint64_t variant, void *found);

/* The edges of the simple graph, with its own direction. */
typedef struct {
    const rgm_node *ends;
    uint64_t count;
} rgm_simple_edges;

rgm_status rgm_survey_edges(rgm_survey *survey, const rgm_simple_edges **edges);

/* The n degrees of the simple graph, in an ::rgm_direction. */
rgm_status rgm_survey_degrees(rgm_survey *survey, uint32_t direction, const uint64_t **degrees);

/* Exact, unless the formula has `distance_sources`. `direction` is RGM_ALL, or RGM_OUT for arcs. */
rgm_status rgm_survey_distances(rgm_survey *survey, uint32_t direction,
                                const rgm_distance_figures **figures);

/* The number of triangles, with direction ignored. */
rgm_status rgm_survey_triangles(rgm_survey *survey, double *count);

/* Adds to `values` the term's changes as the edges are added to the empty graph one by one. */
rgm_status rgm_sum_changes(const rgm_term *term, rgm_survey *survey, double *values);

#endif
