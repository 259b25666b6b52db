/* Readies a graph for searches from many sources. Its (weak) components are renumbered to be
 * contiguous, with nearby nodes close together. Trees and cycles have closed forms for their
 * distances, so they may be summed and left out. */
#ifndef RGM_STATS_LAYOUT_H
#define RGM_STATS_LAYOUT_H

#include "graph/adjacency.h"

enum {
    /* The sources that one search follows at once: a bit each, in a cache line for each node. */
    RGM_SOURCES_PER_BATCH = 512,
    /* Random sources lie far apart and share fewer steps, so an estimate follows only this many at
     * once. */
    RGM_SOURCES_PER_WORD = 64,
    /* At each level of a search, a node costs about as much as this many of its neighbours. */
    RGM_STEPS_PER_NODE = 6
};

/* Over ordered pairs of nodes. */
typedef struct {
    rgm_wide sum;
    uint64_t longest;
    uint64_t pairs; /* The pairs that breadth-first searches have found to be joined. */
} rgm_distance_totals;

typedef struct {
    rgm_adjacency rows;    /* In the new numbers, and not sorted. */
    rgm_adjacency in_rows; /* The same, unless searches follow arcs. */
    bool along_arcs;
    rgm_node *starts; /* Where each component starts, and then where the last ends. */
    bool *thin;       /* Whether each is so long and thin that it needs relaxation.h. */
    uint64_t components;
    uint64_t largest_thin;
    /* About the most different levels at which random sources reach one node. */
    uint64_t spread;
    uint64_t largest;   /* The nodes of the largest component. */
    uint64_t pairs;     /* The ordered pairs of nodes within components. */
    double exact_cost;  /* About the nanoseconds of searching from every node. */
    double sample_cost; /* The same for a batch of scattered sources, in the slowest component. */

    rgm_distance_totals left_out;
    uint64_t pairs_left_out;
} rgm_search_layout;

typedef enum {
    RGM_FOR_TOTALS,     /* With no direction, for the sum and the longest of the distances. */
    RGM_FOR_EVERY_PAIR, /* With no direction. Only isolated nodes are left out, and none is thin. */
    RGM_FOR_ARCS        /* The same, along arcs. */
} rgm_layout_use;

/* The arrays come from `pool`. */
rgm_status rgm_lay_out_components(rgm_context *context, const rgm_graph *graph, rgm_layout_use use,
                                  rgm_pool *pool, rgm_search_layout *layout);

#endif
