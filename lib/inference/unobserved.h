/* The pairs of nodes that were not observed. Hiding them in a model's graphs too makes those
 * comparable with the data. */
#ifndef RGM_INFERENCE_UNOBSERVED_H
#define RGM_INFERENCE_UNOBSERVED_H

#include "ergm/pair_list.h"
#include "graph/graph.h"

/* Lists the edges of `missing`, whose nodes are matched by name to those of `graph`. */
rgm_status rgm_list_unobserved(rgm_context *context, const rgm_graph *graph,
                               const rgm_graph *missing, rgm_pool *pool, rgm_pair_list *pairs);

/* Gives `graph` without its edges at those pairs. */
rgm_status rgm_hide_unobserved(rgm_context *context, const rgm_graph *graph,
                               const rgm_pair_list *pairs, rgm_graph **seen);

#endif
