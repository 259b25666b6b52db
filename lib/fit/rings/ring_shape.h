/* How much a graph resembles the ring lattice, with the ring's order known and without it. */
#ifndef RGM_FIT_RINGS_RING_SHAPE_H
#define RGM_FIT_RINGS_RING_SHAPE_H

#include "fit/estimator.h"

/* Sets counts[j], for j from 1 to `reach` < n/2, to the edges (u, u+j mod n). */
rgm_status rgm_count_ring_edges(rgm_context *context, const rgm_graph *graph, uint64_t reach,
                                uint64_t *counts);

/* Features that ignore the nodes' numbers and the edges' direction. */
typedef struct {
    double density;
    double degree_variance;
    /* The sum over triples of the product of their three (edge - density). Unlike the plain count
     * of triangles it is near 0 in a random graph of any density (Bubeck et al. 2016). */
    double signed_triangles;
} rgm_ring_shape;

/* For n >= 3. */
rgm_status rgm_measure_shape(rgm_context *context, const rgm_graph *graph, rgm_ring_shape *shape);
rgm_ring_shape rgm_shape_of_ring(uint64_t n, uint64_t k);

/* The variance of the signed triangles in G(n, density). */
double rgm_signed_triangle_variance(uint64_t n, double density);

#endif
