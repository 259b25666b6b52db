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

    /* One search may cross the whole graph, so it polls. After a cancel, searches give no true
     * answers until the rows are cleared. */
    rgm_context *context;
    rgm_status status;

    /* For searches. */
    uint32_t *marks;
    uint32_t last_mark;
    rgm_node *queues[2];

    /* A tree of present edges, whose nodes are known to be joined: a search may stop at any of
     * them. It only loses branches, until searches have cost enough to pay for a new one. */
    rgm_node *parents;
    uint64_t searched;   /* Entries read since it was grown. */
    uint64_t tree_price; /* The entries that growing it reads. */
    rgm_node root;       /* A hub, which keeps the branches short. */
} rgm_neighbors;

/* Rows with room for these degrees. The pool's status tells of a failure. */
void rgm_neighbors_new(rgm_context *context, rgm_pool *pool, const rgm_degrees *degrees,
                       rgm_neighbors *neighbors);
rgm_status rgm_neighbors_clear(rgm_context *context, rgm_neighbors *neighbors);
void rgm_neighbors_join(rgm_neighbors *neighbors, rgm_node u, rgm_node v);
void rgm_neighbors_part(rgm_neighbors *neighbors, rgm_node u, rgm_node v);

/* Grows the tree anew if that is due. It changes no answer, only the time that searches take. */
rgm_status rgm_neighbors_tend_tree(rgm_context *context, rgm_neighbors *neighbors);

/* Whether a path joins two different nodes. It searches from both, until the searches meet or both
 * have found the tree. */
bool rgm_neighbors_reach(rgm_neighbors *neighbors, rgm_node u, rgm_node v);

#endif
