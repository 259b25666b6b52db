/* Connected graphs with so few edges that they are trees or rings. Half of all swaps cut such a
 * graph, and only a search along its long paths shows which, so they are drawn exactly instead. */
#ifndef RGM_REWIRE_EXACT_TREES_H
#define RGM_REWIRE_EXACT_TREES_H

#include "rewire/exact/climbs.h"

/* How the edges of such a graph get their direction. */
typedef enum {
    RGM_NO_TREE, /* These degrees are not among those that can be drawn. */
    RGM_TREE_UNDIRECTED,
    RGM_TREE_MUTUAL,    /* Each edge is a mutual pair. */
    RGM_TREE_OUTWARD,   /* Away from the root: one arc enters each other node. */
    RGM_TREE_INWARD,    /* Towards the root. */
    RGM_TREE_TWO_SIDES, /* Each node is only a source or only a target. */
    RGM_TREE_BOTH_WAYS  /* Any other tree of arcs. */
} rgm_tree_kind;

typedef struct {
    rgm_tree_kind kind;
    bool is_ring;
    rgm_node root;
    /* These two are only for RGM_TREE_BOTH_WAYS. There the root is a leaf, and if its arc leaves
     * it, the tree is drawn with every arc reversed. */
    bool is_reversed;
    rgm_climb_plan climbs;
} rgm_tree_plan;

/* For the degrees of a connected graph. With `all_mutual`, every arc's reverse is to be an arc. */
rgm_status rgm_plan_tree(rgm_context *context, const rgm_degrees *degrees, bool all_mutual,
                         rgm_tree_plan *plan);

/* Writes the edges of a uniform connected graph with the degrees to `ends`. */
rgm_status rgm_draw_tree(rgm_context *context, rgm_stream *stream, const rgm_degrees *degrees,
                         const rgm_tree_plan *plan, rgm_node *ends);

#endif
