/* Orbit counts, and what is built on them, for the rest of the library. */
#ifndef RGM_MOTIF_ORBITS_H
#define RGM_MOTIF_ORBITS_H

#include "core/result.h"
#include "graph/oriented.h"

/* Fills n counts for each orbit to `size`, which is 4 or 5, unless its column is NULL. */
rgm_status rgm_count_orbits(rgm_context *context, const rgm_graph *graph, uint32_t size,
                            uint64_t *const *columns);

/* Adds `count` columns of `rows` cells to the table `orbits`, each named by a letter and number. */
rgm_status rgm_put_orbit_columns(rgm_context *context, char letter, uint32_t count, uint64_t rows,
                                 rgm_result *result, uint64_t **columns);

/* Opens a result of orbits with the graph's size, from its oriented rows without links. */
rgm_status rgm_put_orbit_heading(rgm_context *context, const rgm_graph *graph, uint32_t size,
                                 rgm_result *result);

enum {
    RGM_GRAPHLET_CORRELATIONS = 55
};

/* What rgm_graphlet_distances() compares. */
typedef struct {
    double values[RGM_GRAPHLET_CORRELATIONS];
} rgm_graphlet_correlations;

rgm_status rgm_correlate_orbits(rgm_context *context, const rgm_graph *graph,
                                rgm_graphlet_correlations *correlations);
double rgm_correlation_distance(const rgm_graphlet_correlations *first,
                                const rgm_graphlet_correlations *second);

#endif
