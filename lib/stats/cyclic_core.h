/* How far a directed graph is from having no cycle. */
#ifndef RGM_STATS_CYCLIC_CORE_H
#define RGM_STATS_CYCLIC_CORE_H

#include "graph/graph.h"

/* The nodes that are left when those with no arc in, or none out, are removed again and again. They
 * are on a cycle or on a path between two, so an acyclic graph has none. Self-loops are ignored. */
rgm_status rgm_count_cyclic_core(rgm_context *context, const rgm_graph *graph, uint64_t *count);

#endif
