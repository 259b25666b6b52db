/* The values that a graph, or a set of nodes, takes in a spec. */
#ifndef RGM_REGISTRY_SPEC_GRAPH_H
#define RGM_REGISTRY_SPEC_GRAPH_H

#include "model/model.h"

#include <rgm/registry.h>

/* Reads `text` as the value of such a parameter. The caller frees the graph. */
rgm_status rgm_parse_graph(rgm_context *context, const rgm_parameter *parameter, const char *text,
                           const rgm_spec_values *bound, rgm_graph **graph);

#endif
