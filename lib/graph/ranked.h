/* Rows that hold each edge at both ends, with the nodes renumbered by *rank*: their order in the
 * oriented rows, so that those of high degree come last. In each row the neighbours of lower rank
 * come first, in increasing order. */
#ifndef RGM_GRAPH_RANKED_H
#define RGM_GRAPH_RANKED_H

#include "graph/oriented.h"

typedef struct {
    uint32_t n;
    uint64_t pairs;
    uint64_t *offsets; /* n + 1 of them. */
    uint64_t *middles; /* Where each row's greater neighbours start. */
    uint32_t *entries;
    rgm_node *ranks; /* Of each of the graph's nodes. */
    rgm_node *nodes; /* Of each rank. */
} rgm_ranked;

/* The entries are nodes or, `with_links`, dyads. If the oriented rows have no links, every link is
 * RGM_LINK_OUT. The arrays come from `pool`. */
rgm_status rgm_ranked_build(rgm_context *context, const rgm_adjacency *oriented, bool with_links,
                            rgm_pool *pool, rgm_ranked *ranked);

#endif
