/* The levels of an attribute of any type: its distinct values, in order. */
#ifndef RGM_GRAPH_LEVELS_H
#define RGM_GRAPH_LEVELS_H

#include "core/memory.h"
#include "graph/graph.h"

/* Numbers are in order of value, FALSE is before TRUE, and text is in byte order. */
typedef struct {
    const rgm_attribute *attribute;
    uint64_t count;
    uint32_t *of_node;
    rgm_node *example; /* For each level, a node that has it: see rgm_value_as_text(). */
} rgm_levels;

/* Finds a node attribute in which no value is missing. Otherwise the message names a node. */
rgm_status rgm_complete_attribute(rgm_context *context, const rgm_graph *graph, const char *name,
                                  const rgm_attribute **attribute);

/* Finds such an edge attribute of a simple graph. Otherwise the message names an edge. */
rgm_status rgm_complete_edge_attribute(rgm_context *context, const rgm_graph *simple,
                                       const char *name, const rgm_attribute **attribute);

/* Finds a complete node attribute that holds finite numbers or booleans, with its values as reals
 * in `pool`. */
rgm_status rgm_node_numbers(rgm_context *context, const rgm_graph *graph, const char *name,
                            rgm_pool *pool, double **numbers);

/* Finds a complete node attribute of any type, with its levels in `pool`. */
rgm_status rgm_node_levels(rgm_context *context, const rgm_graph *graph, const char *name,
                           rgm_pool *pool, rgm_levels *levels);

/* Replaces each key with its rank among the `distinct` keys, from 0. */
rgm_status rgm_rank_keys(rgm_context *context, uint64_t *keys, uint64_t count, uint64_t *distinct);

/* Writes the number of the level of each of an attribute's values, of nodes or of edges. */
rgm_status rgm_number_values(rgm_context *context, const rgm_attribute *attribute,
                             uint64_t *numbers, uint64_t *distinct);

#endif
