/* The weights that lie within a range and give each node its strength: a convex polytope.
 *
 * A directed graph keeps two strengths at each node, so each node is two *vertices* here: one for
 * the arcs that leave it and one for those that enter. An undirected graph's are its nodes. */
#ifndef RGM_REWIRE_STRENGTHS_POLYTOPE_H
#define RGM_REWIRE_STRENGTHS_POLYTOPE_H

#include "core/memory.h"
#include "graph/graph.h"

typedef struct {
    uint32_t vertex; /* The far end. */
    uint32_t edge;
} rgm_incidence;

typedef struct {
    uint32_t vertices;
    uint32_t edges;
    uint32_t *ends;
    /* The edges at each vertex, in order of their far ends. Those that every point of the polytope
     * holds at a bound are left out. */
    uint32_t *offsets;
    rgm_incidence *incident;
    double least, range; /* Of the weights. */
    /* A point of the polytope: each weight less `least`. It is strictly inside the range for the
     * edges in `incident`. */
    double *point;
} rgm_polytope;

/* The polytope of a simple graph's own strengths and range of weights. The arrays come from
 * `pool`. */
rgm_status rgm_find_polytope(rgm_context *context, const rgm_graph *simple, rgm_pool *pool,
                             rgm_polytope *polytope);

/* One edge's part in a direction. */
typedef struct {
    uint32_t edge;
    float coefficient; /* 1 or 2, of either sign. */
    float inverse;
} rgm_share_of_move;

/* Directions of one length, end to end. */
typedef struct {
    const rgm_share_of_move *shares;
    uint32_t length;
    uint32_t count;
} rgm_direction_batch;

typedef struct {
    const rgm_direction_batch *batches;
    uint64_t batch_count;
    uint64_t count;     /* The number of directions. */
    uint64_t dimension; /* Of the polytope. */
} rgm_directions;

/* directions.c: changes of the weights that keep every strength, and that span all such changes.
 * They depend on the polytope and the stream, and not on its point. */
rgm_status rgm_find_directions(rgm_context *context, const rgm_polytope *polytope,
                               rgm_stream *stream, rgm_pool *pool, rgm_directions *directions);

#endif
