/* Degree sequences: whether a simple graph has one, which edges it forces, and one realisation. */
#ifndef RGM_REWIRE_DEGREES_GRAPHICAL_H
#define RGM_REWIRE_DEGREES_GRAPHICAL_H

#include "graph/graph.h"

typedef struct {
    uint64_t n;
    const uint64_t *out;
    const uint64_t *in; /* The same array as `out`, if undirected. */
    bool directed;
    uint64_t edges;
} rgm_degrees;

static inline uint64_t rgm_total_degree(const rgm_degrees *degrees, uint64_t node)
{
    return degrees->out[node] + (degrees->directed ? degrees->in[node] : 0);
}

/* Checks a public call's arrays, which it borrows, and that their stubs can be paired at all.
 * Unless `flags` has RGM_MULTI, it also refuses degrees that no simple graph has. */
rgm_status rgm_degrees_read(rgm_context *context, uint64_t n, const uint64_t *out,
                            const uint64_t *in, uint32_t flags, rgm_degrees *degrees);

/* The degrees of the `edges` edges at `ends`, with arrays from `pool`. */
rgm_status rgm_degrees_count(rgm_context *context, rgm_pool *pool, uint64_t n, const rgm_node *ends,
                             uint64_t edges, bool directed, rgm_degrees *degrees);

/* The nodes by falling out-degree, then falling in-degree. Every degree is below n. */
rgm_status rgm_order_by_degree(rgm_context *context, rgm_pool *pool, const rgm_degrees *degrees,
                               rgm_node **order);

/* If the first k nodes in that order have as many stubs as the others can take, each node gets all
 * the arcs from them that it can, in every graph with these degrees. */
typedef struct {
    const rgm_degrees *degrees;
    /* For each node, the least such k that includes it, or 0. NULL if no edge is forced. */
    uint32_t *tight;
} rgm_forcing;

rgm_status rgm_find_forcing(rgm_context *context, rgm_pool *pool, const rgm_degrees *degrees,
                            rgm_forcing *forcing);

/* If true, every simple graph with the degrees has the edge from u to v. It misses only those
 * undirected edges that parity forces, and none if there is just one graph. */
bool rgm_is_forced(const rgm_forcing *forcing, rgm_node u, rgm_node v);

/* Appends the edges of the one fixed realisation of graphical degrees. */
rgm_status rgm_realize(rgm_context *context, const rgm_degrees *degrees, rgm_edge_list *edges);

#endif
