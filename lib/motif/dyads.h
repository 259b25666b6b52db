/* The joined pairs of a graph, each with its link (see triad.h), in the row of its lesser node.
 * Nodes are ordered by degree, roughly, so no row is much longer than the root of twice the edges.
 * Rows are not sorted, which makes them cheaper to build than an adjacency. An undirected edge is
 * kept as the arc that was given. */
#ifndef RGM_MOTIF_DYADS_H
#define RGM_MOTIF_DYADS_H

#include "graph/adjacency.h"
#include "motif/triad.h"

/* A neighbour times four, plus the link to it. */
typedef uint32_t rgm_dyad;

typedef struct {
    uint32_t start;
    uint32_t length;
} rgm_dyad_row;

typedef struct {
    uint32_t n;
    rgm_dyad_row *rows;
    rgm_dyad *entries; /* Rows are in order. What lies between them is stale, but names nodes. */
    uint64_t entry_count;
    uint8_t *levels; /* Nodes are ordered by this logarithm of the degree, then by number. */
    uint32_t *out_degrees;
    uint32_t *in_degrees;
    uint32_t *mutual_degrees; /* The two above include these. */
    uint64_t pairs;
    uint64_t mutual_pairs;
    uint32_t longest_row;
    rgm_edge_counts counts;
} rgm_dyads;

/* The arrays come from `pool`. */
rgm_status rgm_dyads_build(rgm_context *context, const rgm_graph *graph, rgm_pool *pool,
                           rgm_dyads *dyads);

RGM_INLINE rgm_dyad rgm_dyad_to(rgm_node neighbor, uint32_t link)
{
    return neighbor << 2 | link;
}

RGM_INLINE rgm_node rgm_dyad_node(rgm_dyad dyad)
{
    return dyad >> 2;
}

RGM_INLINE uint32_t rgm_dyad_link(rgm_dyad dyad)
{
    return dyad & RGM_LINK_MUTUAL;
}

/* The number of neighbours, whatever the direction. */
RGM_INLINE uint32_t rgm_dyad_degree(const rgm_dyads *dyads, size_t node)
{
    return dyads->out_degrees[node] + dyads->in_degrees[node] - dyads->mutual_degrees[node];
}

#endif
