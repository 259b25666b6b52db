/* The simple undirected graph with each edge pointing to its end of higher degree, roughly. No row
 * is then longer than O(sqrt m), and each triangle is, once, a node u with v in its row and w in
 * the rows of both. Nodes keep their numbers. */
#ifndef RGM_STATS_ORIENTED_H
#define RGM_STATS_ORIENTED_H

#include "graph/rows.h"

typedef struct {
    rgm_adjacency rows; /* With no repeats. Row u has the neighbours that u rgm_precedes(). */
    uint8_t *levels;
    rgm_adjacency with_repeats; /* Owns the levels, and whatever `rows` borrows. */
} rgm_oriented;

#define RGM_ORIENTED(name) __attribute__((cleanup(rgm_oriented_clear))) rgm_oriented name = {0}

void rgm_oriented_clear(rgm_oriented *oriented);

/* Works from the edge array, and needs no adjacency. */
rgm_status rgm_orient(rgm_context *context, const rgm_graph *graph, rgm_oriented *oriented);

/* Fills the n zeroed `degrees` with those of the simple undirected graph. */
rgm_status rgm_oriented_degrees(rgm_context *context, const rgm_oriented *oriented,
                                uint32_t *degrees);

#endif
