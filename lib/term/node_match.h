/* Finds the nodes of one graph in another. */
#ifndef RGM_TERM_NODE_MATCH_H
#define RGM_TERM_NODE_MATCH_H

#include "graph/graph.h"

/* Gives, for each node of `other`, the node of `graph` with its name or id. A node that is not
 * there is an error, whose message calls the other graph `name`. */
rgm_status rgm_match_nodes_by_name(rgm_context *context, const rgm_graph *graph,
                                   const rgm_graph *other, const char *name, rgm_node *our_node);

#endif
