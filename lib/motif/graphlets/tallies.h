/* What a graph's triangles, cycles and cliques add up to on each edge and node. The counts of maps
 * in maps.h are sums of products of these.
 *
 * Each kernel finds the structures of one node, its *root*, and adds to one thread's tallies. */
#ifndef RGM_MOTIF_GRAPHLETS_TALLIES_H
#define RGM_MOTIF_GRAPHLETS_TALLIES_H

#include "motif/graphlets/graphlets.h"
#include "motif/numbered.h"
#include "stats/four_cycles.h"

/* None can pass twice the number of edges. A triangle's *apex* is its node that is off the edge. */
typedef struct {
    uint32_t triangles;
    uint32_t apex_degrees;
    uint32_t cycles;  /* Of four nodes, with or without chords. */
    uint32_t cliques; /* Of four nodes. */
    /* Over the apexes, the triangles on the apex's edge to the lesser end, and to the greater. */
    uint32_t beside[2];
} rgm_edge_tally;

/* A triangle of the root with two greater nodes: their places among those, and their edge. */
typedef struct {
    uint32_t first;
    uint32_t second;
    uint32_t far_edge;
} rgm_triangle;

typedef struct {
    uint32_t paths;  /* Of two edges from the root. */
    uint32_t onward; /* The sum of those over the node's neighbours. */
} rgm_walks;

/* What to tally. Size 4 needs only the edges' tallies. */
typedef struct {
    uint32_t size;
    bool by_node; /* If false, only sums over all nodes are kept, and only those of a census. */
} rgm_tally_request;

/* One thread's tallies and scratch. */
typedef struct {
    rgm_tally_request request;
    const rgm_numbered_graph *graph;
    const rgm_edge_tally *settled; /* All the threads' tallies of earlier passes. */
    rgm_edge_tally *edges;
    rgm_wide *maps[RGM_ORBITS]; /* NULL for an orbit that no kernel counts. */
    uint32_t node_mask;         /* 0 if all nodes share one sum. */
    uint64_t steps;             /* Since the last poll. */

    uint32_t *places; /* Of each node among the root's neighbours, from 1. All 0 between roots. */
    rgm_triangle *triangles;
    uint64_t *bits;
    rgm_path_counts paths;
    rgm_walks *walks;
    rgm_node *reached;
    uint32_t *slots;
    uint32_t *shared_counts;
} rgm_tallier;

RGM_INLINE void rgm_add_maps(const rgm_tallier *self, uint32_t orbit, rgm_node node, rgm_wide maps)
{
    self->maps[orbit][node & self->node_mask] += maps;
}

typedef rgm_status rgm_root_kernel(rgm_context *worker, rgm_tallier *self, rgm_node root);

/* The first pass. */
rgm_root_kernel rgm_tally_cliques; /* `triangles`, `apex_degrees`, `cliques`, and orbit 72. */
rgm_root_kernel rgm_tally_four_cycles;

/* The second. */
rgm_root_kernel rgm_tally_beside;
rgm_root_kernel rgm_tally_five_cycles;      /* Orbit 34. */
rgm_root_kernel rgm_tally_shared_neighbors; /* Orbits 36, 49 to 51 and 62 to 71. */

/* The third. */
rgm_root_kernel rgm_tally_far_edges; /* Orbits 46, 52, 54 and 59. */

/* The words of `bits` that rgm_tally_shared_neighbors() needs for this root. */
uint64_t rgm_shared_neighbor_words(const rgm_numbered_graph *graph, rgm_node root);

typedef struct {
    rgm_tally_request request;
    rgm_numbered_graph graph;
    const rgm_edge_tally *edges;
    uint32_t workers;
    rgm_tallier **talliers;
} rgm_tallies;

/* Runs the passes over the oriented rows, with or without links. All that it makes is in `pool`,
 * and points into *tallies, which must stay where it is. */
rgm_status rgm_tally_graph(rgm_context *context, const rgm_adjacency *oriented,
                           rgm_tally_request request, rgm_pool *pool, rgm_tallies *tallies);

/* Roughly how long that takes on one thread, found in linear time. */
rgm_status rgm_tally_cost(rgm_context *context, const rgm_adjacency *oriented, uint32_t size,
                          double *nanoseconds);

#endif
