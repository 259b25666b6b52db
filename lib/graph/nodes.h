/* The identity of a graph's nodes: names, modes and attributes. Graphs and models on the same nodes
 * share one of these, which does not change once it is shared. */
#ifndef RGM_GRAPH_NODES_H
#define RGM_GRAPH_NODES_H

#include "graph/attribute.h"

typedef struct {
    rgm_names names; /* Empty, or a name for each node. */
    /* Without names, the id of node 0 in the user's file: 1 for Pajek, Matrix Market and METIS. */
    uint32_t first_id;
    /* The nodes are numbered as they first appeared in an edge list. That order is not the user's
     * own, so values cannot be matched to the nodes by position. */
    bool order_is_incidental;
    uint8_t *modes; /* NULL, or n from malloc(): 0 for the first mode and 1 for the second. */
    rgm_attributes attributes;
    rgm_shares shares;
} rgm_nodes;

void rgm_nodes_free(const rgm_nodes *nodes);
RGM_DEFINE_OWNED(rgm_nodes)

/* Bare nodes, for the caller to fill. */
rgm_status rgm_nodes_new(rgm_context *context, rgm_nodes **nodes);

/* A copy of n nodes, for the caller to change. */
rgm_status rgm_nodes_copy(rgm_context *context, const rgm_nodes *nodes, uint64_t n,
                          rgm_nodes **copy);

/* Gives `nodes` an array of n modes, for the caller to fill. */
rgm_status rgm_nodes_reserve_modes(rgm_context *context, rgm_nodes *nodes, uint64_t n);

/* The `count` nodes at `indices`. Those that had no names get their old ids as names. */
rgm_status rgm_nodes_pick(rgm_context *context, const rgm_nodes *nodes, const uint64_t *indices,
                          uint64_t count, rgm_nodes **picked);

/* Another share, for rgm_nodes_free(). NULL gives bare nodes, which cost nothing. */
const rgm_nodes *rgm_nodes_share(const rgm_nodes *nodes);

/* What the user calls a node: its name, or else its id, which is written into `digits`. */
const char *rgm_node_id(const rgm_nodes *nodes, uint64_t node, char digits[RGM_REAL_TEXT_SIZE]);

#endif
