/* The weights of a graph, checked for a method that needs them. */
#ifndef RGM_GRAPH_WEIGHTS_H
#define RGM_GRAPH_WEIGHTS_H

#include "graph/graph.h"

typedef enum {
    RGM_ANY_WEIGHTS, /* Finite. */
    RGM_NO_NEGATIVE_WEIGHTS,
    RGM_WHOLE_WEIGHTS /* Counts, from 0 to 2^32-1. */
} rgm_weight_rule;

/* Makes the simple graph under `graph`, all of whose weights obey the `rule`. Otherwise the message
 * names an edge, and `subject` as what needs the weights. */
rgm_status rgm_weighted_simple(rgm_context *context, const rgm_graph *graph, const char *subject,
                               rgm_weight_rule rule, rgm_graph **simple);

/* Gives a new graph, which nobody else has yet, a weight for the caller to fill. */
rgm_status rgm_add_weight(rgm_context *context, rgm_graph *graph, const char *name,
                          double **weights);

#endif
