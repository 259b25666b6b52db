/* The triangles of a graph, with the directions of their arcs. */
#ifndef RGM_STATS_CLOSURE_H
#define RGM_STATS_CLOSURE_H

#include "core/context.h"

/* An undirected edge counts here as two arcs. */
typedef struct {
    uint64_t transitive_triples; /* Arcs i->j, j->k and i->k. */
    uint64_t cyclic_triples;     /* Cycles of three arcs. */
    uint64_t transitive_arcs;    /* Arcs i->k that have such a j. */
    uint64_t cyclic_arcs;        /* Arcs on such a cycle. */
} rgm_closure;

/* Fills a closure for each of the `levels`, from the triangles whose nodes all have that level in
 * `level_of`. A NULL `level_of` gives every node level 0. Takes O(n + m^1.5) time at worst. */
rgm_status rgm_count_closure(rgm_context *context, const rgm_graph *graph, const uint32_t *level_of,
                             uint64_t levels, rgm_closure *closures);

/* Counts the paths i->j->k with i other than k, in a directed graph. */
rgm_status rgm_count_directed_two_paths(rgm_context *context, const rgm_graph *graph,
                                        double *count);

/* The share of those paths that an arc i->k closes, or NaN if there are none. */
rgm_status rgm_directed_transitivity(rgm_context *context, const rgm_graph *graph, double *share);

#endif
