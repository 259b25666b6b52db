/* The simple undirected graph with each edge pointing to its end of higher degree, roughly. No row
 * is then longer than O(sqrt m), and each triangle is, once, a node u with v in its row and w in
 * the rows of both. It has half the entries of the adjacency and needs no sort, so it is the
 * cheapest way to each distinct edge. The rows are in no order. Their `whole_degrees`, `levels` and
 * `loops` are set. */
#ifndef RGM_GRAPH_ORIENTED_H
#define RGM_GRAPH_ORIENTED_H

#include "graph/adjacency.h"

/* The *link* from u to v says which arcs join them: bit 0 is u->v, and bit 1 is v->u. */
enum {
    RGM_LINK_OUT = 1,
    RGM_LINK_IN = 2,
    RGM_LINK_MUTUAL = 3,
    RGM_LINK_BITS = 2,
    RGM_MOST_LINKED_NODES = 1 << (32 - RGM_LINK_BITS)
};

/* An entry of a row with links: a neighbour, shifted up to make room for the link to it. */
typedef uint32_t rgm_dyad;

/* Built from the edge array on first use, with no links, and then kept by the graph. */
rgm_status rgm_graph_oriented(rgm_context *context, const rgm_graph *graph,
                              const rgm_adjacency **oriented);

/* Builds such rows in a zeroed struct, whose `memory` the caller clears even after a failure.
 * `with_links`, for up to RGM_MOST_LINKED_NODES, the entries are dyads and `arc_degrees` is set. */
rgm_status rgm_orient(rgm_context *context, const rgm_graph *graph, bool with_links,
                      rgm_adjacency *rows);

RGM_INLINE rgm_node rgm_dyad_node(rgm_dyad dyad)
{
    return dyad >> RGM_LINK_BITS;
}

RGM_INLINE uint32_t rgm_dyad_link(rgm_dyad dyad)
{
    return dyad & RGM_LINK_MUTUAL;
}

RGM_INLINE uint32_t rgm_reverse_link(uint32_t link)
{
    return link >> 1 | (link & 1) << 1;
}

/* In rows with links, how many mutual pairs a node is in. */
RGM_INLINE uint32_t rgm_mutual_pairs_at(const rgm_adjacency *rows, uint64_t node)
{
    return rows->arc_degrees[2 * node] + rows->arc_degrees[2 * node + 1] -
           rows->whole_degrees[node];
}

#endif
