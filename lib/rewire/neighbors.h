/* Rows of neighbours that follow a walker's graph, with direction ignored and in no order. */
#ifndef RGM_REWIRE_NEIGHBORS_H
#define RGM_REWIRE_NEIGHBORS_H

#include "rewire/degrees.h"

typedef struct {
    uint32_t start;
    uint32_t count;
} rgm_neighbor_row;

typedef struct {
    uint64_t n;
    rgm_neighbor_row *rows;
    rgm_node *nodes;
    uint64_t work; /* Entries read, for the caller to poll by and reset. */

    /* For searches. */
    uint32_t *marks;
    uint32_t last_mark;
    rgm_node *queues[2];
} rgm_neighbors;

/* Rows with room for these degrees. The pool's status tells of a failure. */
void rgm_neighbors_new(rgm_context *context, rgm_pool *pool, const rgm_degrees *degrees,
                       rgm_neighbors *neighbors);
void rgm_neighbors_clear(rgm_neighbors *neighbors);
void rgm_neighbors_join(rgm_neighbors *neighbors, rgm_node u, rgm_node v);
void rgm_neighbors_part(rgm_neighbors *neighbors, rgm_node u, rgm_node v);

/* Whether a path joins two different nodes. It searches from both, so it reads about the square
 * root of the edges in a random graph, and twice the smaller side if there is no path. */
bool rgm_neighbors_reach(rgm_neighbors *neighbors, rgm_node u, rgm_node v);

#endif
