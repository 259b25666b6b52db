/* Censuses against a prepared catalogue, for callers that take many. */
#ifndef RGM_MOTIF_CENSUS_H
#define RGM_MOTIF_CENSUS_H

#include "motif/catalogue.h"

/* Fills catalogue->classes `counts`. The graph is directed if the catalogue is. It reads only the
 * graph's n and edge array, and builds none of its adjacency. */
rgm_status rgm_census_count(rgm_context *context, const rgm_catalogue *catalogue,
                            const rgm_graph *graph, uint64_t *counts);

/* Counts, and puts all that rgm_motif_census() gives. */
rgm_status rgm_put_census(rgm_context *context, const rgm_catalogue *catalogue,
                          const rgm_graph *graph, rgm_result *result);

#endif
