/* One thread's search for connected sets of nodes, which it tallies by their labelled graphs. */
#ifndef RGM_MOTIF_SEARCH_H
#define RGM_MOTIF_SEARCH_H

#include "graph/ranked.h"
#include "motif/catalogue.h"

typedef struct rgm_search rgm_search;

/* NULL if `pool`, which holds it, has failed. */
rgm_search *rgm_search_new(rgm_context *context, rgm_pool *pool, const rgm_catalogue *catalogue,
                           const rgm_ranked *graph);

/* Tallies share number `share`, of `shares`, of the sets whose greatest node is `root`. After a
 * failure the search is of no further use. */
rgm_status rgm_search_root(rgm_context *context, rgm_search *search, rgm_node root, uint32_t share,
                           uint32_t shares);

/* Adds all that the search has tallied to the classes' totals. */
void rgm_search_add_totals(const rgm_search *search, rgm_wide *totals);

/* An unbiased estimate of the nanoseconds that `root` takes, from one random branch of its search
 * (Knuth 1975). */
rgm_status rgm_search_probe(rgm_context *context, rgm_search *search, rgm_node root,
                            rgm_stream *stream, double *nanoseconds);

#endif
