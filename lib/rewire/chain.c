/* Lays out a graph for walking. */
#include "core/arguments.h"
#include "core/pace.h"
#include "graph/adjacency.h"
#include "graph/simplify.h"
#include "rewire/chain/walker.h"

#include <rgm/stats.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_EDGES = INT32_MAX /* So that 32 bits number the ends. */
};

void rgm_chain_free(rgm_chain *chain)
{
    if (chain) {
        rgm_pool_clear(&chain->memory);
        free(chain);
    }
}

static bool is_mutual(const rgm_edge_set *mutual, const rgm_node *arc)
{
    return mutual && rgm_edge_set_has(mutual, arc[1], arc[0]);
}

rgm_status rgm_sort_links(rgm_context *context, uint64_t n, const rgm_edge_set *mutual,
                          const rgm_node *ends, uint64_t count, uint32_t *first_arc,
                          rgm_node *links)
{
    RGM_TRY(rgm_zero_polled(context, first_arc, (n + 2) * sizeof *first_arc));
    RGM_FOR_POLLED (context, i, count) {
        first_arc[(uint64_t)ends[2 * i] + 2] += !is_mutual(mutual, ends + 2 * i);
    }
    RGM_FOR_POLLED (context, node, n) {
        first_arc[node + 2] += first_arc[node + 1];
    }
    uint64_t next_pair = first_arc[n + 1];
    RGM_FOR_POLLED (context, i, count) {
        const rgm_node *arc = ends + 2 * i;
        if (!is_mutual(mutual, arc)) {
            memcpy(links + 2 * (uint64_t)first_arc[arc[0] + 1]++, arc, RGM_EDGE_BYTES);
        } else if (arc[0] < arc[1]) {
            memcpy(links + 2 * next_pair++, arc, RGM_EDGE_BYTES);
        }
    }
    return RGM_OK;
}

void rgm_unfold_pairs(const rgm_chain *chain, rgm_node *ends)
{
    uint64_t pairs = chain->flags & RGM_KEEP_MUTUAL ? chain->pairs : 0;
    rgm_node *pair = ends + 2 * (uint64_t)chain->arcs;
    for (uint64_t end = 0; end < 2 * pairs; end += 2) {
        pair[2 * pairs + end] = pair[end + 1];
        pair[2 * pairs + end + 1] = pair[end];
    }
}

rgm_status rgm_append_complement(rgm_context *context, const rgm_chain *chain,
                                 const rgm_edge_set *set, rgm_edge_list *edges)
{
    const rgm_node *nodes = chain->complemented;
    for (uint64_t i = 0; i < chain->complemented_count; i++) {
        RGM_TRY(rgm_poll(context));
        for (uint64_t j = set->directed ? 0 : i + 1; j < chain->complemented_count; j++) {
            if (i != j && !rgm_edge_set_has(set, nodes[i], nodes[j])) {
                RGM_TRY(rgm_edge_list_add(context, edges, nodes[i], nodes[j]));
            }
        }
    }
    return RGM_OK;
}

/* Copies the edges to the chain, with the forced ones last. */
static rgm_status set_aside_forced(rgm_context *context, rgm_chain *chain, const rgm_node *ends,
                                   uint64_t count)
{
    RGM_POOL(scratch);
    rgm_forcing forcing;
    chain->ends = rgm_pool_array(context, &chain->memory, count, RGM_EDGE_BYTES);
    RGM_TRY(rgm_degrees_count(context, &chain->memory, chain->n, ends, count,
                              chain->flags & RGM_DIRECTED, &chain->degrees));
    RGM_TRY(rgm_find_forcing(context, &scratch, &chain->degrees, &forcing));
    chain->fixed = 0;
    RGM_FOR_POLLED (context, i, forcing.tight ? count : 0) {
        chain->fixed += rgm_is_forced(&forcing, ends[2 * i], ends[2 * i + 1]);
    }
    rgm_node *next[] = {chain->ends, chain->ends + 2 * (count - chain->fixed)};
    RGM_FOR_POLLED (context, i, count) {
        bool forced = chain->fixed > 0 && rgm_is_forced(&forcing, ends[2 * i], ends[2 * i + 1]);
        memcpy(next[forced], ends + 2 * i, RGM_EDGE_BYTES);
        next[forced] += 2;
    }
    return RGM_OK;
}

static rgm_status make_set(rgm_context *context, rgm_pool *pool, const rgm_chain *chain,
                           rgm_edge_set *set)
{
    const rgm_degrees *degrees = &chain->degrees;
    RGM_TRY(rgm_edge_set_new(context, pool, chain->n, degrees->edges, degrees->directed, set));
    return rgm_edge_set_fill(context, set, chain->ends, degrees->edges);
}

/* Two components would need room for the largest neighbourhood and the smallest, apart. */
static bool is_always_connected(const rgm_degrees *degrees)
{
    uint64_t least = UINT64_MAX;
    uint64_t most = 0;
    for (uint64_t node = 0; node < degrees->n; node++) {
        uint64_t neighbors = rgm_max(degrees->out[node], degrees->in[node]);
        least = rgm_min(least, neighbors);
        most = rgm_max(most, neighbors);
    }
    return least + most + 2 > degrees->n;
}

/* The complement has the same symmetries in its mutual pairs and triads, but not in its paths. */
static rgm_status complement_if_dense(rgm_context *context, rgm_chain *chain)
{
    const rgm_degrees *degrees = &chain->degrees;
    uint64_t joined = 0;
    RGM_FOR_POLLED (context, node, chain->n) {
        joined += degrees->out[node] + degrees->in[node] > 0;
    }
    if (chain->edges <= rgm_pair_count(joined, chain->flags) / 2 ||
        chain->flags & RGM_KEEP_CONNECTED) {
        return RGM_OK;
    }
    chain->complemented = rgm_pool_array(context, &chain->memory, joined, sizeof(rgm_node));
    RGM_TRY(chain->memory.status);
    RGM_FOR_POLLED (context, node, chain->n) {
        if (degrees->out[node] + degrees->in[node] > 0) {
            chain->complemented[chain->complemented_count++] = (rgm_node)node;
        }
    }
    RGM_POOL(scratch);
    RGM_EDGE_LIST(absent);
    rgm_edge_set set;
    RGM_TRY(make_set(context, &scratch, chain, &set));
    RGM_TRY(rgm_append_complement(context, chain, &set, &absent));
    return set_aside_forced(context, chain, absent.ends, absent.count);
}

static rgm_status sort_arcs(rgm_context *context, rgm_chain *chain)
{
    RGM_POOL(scratch);
    rgm_edge_set set;
    bool mutual = chain->flags & RGM_KEEP_MUTUAL;
    RGM_TRY(mutual ? make_set(context, &scratch, chain, &set) : RGM_OK);
    uint64_t count = chain->degrees.edges - chain->fixed;
    rgm_node *unsorted = rgm_pool_copy(context, &scratch, chain->ends, count, RGM_EDGE_BYTES);
    chain->first_arc = rgm_pool_array(context, &chain->memory, chain->n + 2, sizeof(uint32_t));
    RGM_TRY(scratch.status);
    RGM_TRY(chain->memory.status);
    RGM_TRY(rgm_sort_links(context, chain->n, mutual ? &set : NULL, unsorted, count,
                           chain->first_arc, chain->ends));
    chain->arcs = chain->first_arc[chain->n];
    chain->pairs = (uint32_t)(count - chain->arcs) / 2;
    rgm_unfold_pairs(chain, chain->ends);
    return RGM_OK;
}

/* Keeps the degrees, and those of `flags` that are in `kept`. */
static rgm_status lay_out(rgm_context *context, uint64_t n, const rgm_node *ends, uint64_t edges,
                          uint32_t flags, uint32_t kept, rgm_chain **made)
{
    RGM_OWNED(rgm_chain) chain = rgm_allocate(context, 1, sizeof *chain);
    if (!chain) {
        return RGM_ERROR_MEMORY;
    }
    *chain = (rgm_chain){.n = n, .edges = edges, .flags = flags};
    RGM_TRY(set_aside_forced(context, chain, ends, edges));
    if (chain->fixed == edges) {
        chain->flags &= RGM_DIRECTED;
        *made = RGM_TAKE(chain);
        return RGM_OK;
    }
    if (flags & RGM_KEEP_CONNECTED && is_always_connected(&chain->degrees)) {
        chain->flags &= ~(uint32_t)RGM_KEEP_CONNECTED;
    }
    RGM_TRY(complement_if_dense(context, chain));
    if (flags & RGM_KEEP_MUTUAL) {
        chain->fixed = 0; /* A forced arc is single in some graphs and mutual in others. */
    }
    chain->flags &= kept | RGM_DIRECTED;
    chain->pairs = (uint32_t)(chain->degrees.edges - chain->fixed);
    RGM_TRY(flags & RGM_DIRECTED ? sort_arcs(context, chain) : RGM_OK);
    RGM_TRY(rgm_plan_windows(context, chain, &chain->windows));
    *made = RGM_TAKE(chain);
    return RGM_OK;
}

static rgm_status check_size(rgm_context *context, uint64_t edges)
{
    if (edges > MOST_EDGES) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "the graph has %" PRIu64 " edges; rewiring takes at most %d", edges,
                        MOST_EDGES);
    }
    return RGM_OK;
}

rgm_status rgm_chain_of_degrees(rgm_context *context, const rgm_degrees *degrees, uint32_t flags,
                                rgm_chain **chain)
{
    RGM_TRY(check_size(context, degrees->edges));
    RGM_EDGE_LIST(edges);
    RGM_TRY(rgm_realize(context, degrees, &edges));
    RGM_TRY(lay_out(context, degrees->n, edges.ends, edges.count, flags, 0, chain));
    (*chain)->is_of_degrees = true;
    return RGM_OK;
}

rgm_status rgm_check_rewiring(rgm_context *context, const rgm_graph *graph, uint32_t flags)
{
    RGM_TRY(rgm_check_graph_flags(context, "rewiring", flags, RGM_CHAIN_FLAGS));
    if (flags & RGM_DIRECTED && !graph->directed) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "the flag 'directed' is set, but the graph is undirected");
    }
    uint64_t components = 0;
    uint64_t largest;
    if (flags & RGM_KEEP_CONNECTED) {
        RGM_TRY(rgm_components(context, graph, &components, &largest, NULL));
    }
    if (components > 1) {
        return RGM_FAIL(context, RGM_ERROR_DATA,
                        "the graph has %" PRIu64 " components; only a connected graph can be kept "
                        "connected, so take its largest component first",
                        components);
    }
    return RGM_OK;
}

rgm_status rgm_edges_to_rewire(rgm_context *context, const rgm_graph *graph, rgm_edge_list *edges)
{
    rgm_edge_counts counts;
    RGM_TRY(rgm_count_simple_edges(context, graph, &counts));
    RGM_TRY(check_size(context, counts.edges));
    return rgm_append_simple_edges(context, graph, edges);
}

rgm_status rgm_chain_of_edges(rgm_context *context, uint64_t n, const rgm_node *ends,
                              uint64_t edges, uint32_t flags, rgm_chain **chain)
{
    if (!(flags & RGM_DIRECTED)) {
        flags &= ~(uint32_t)RGM_KEEP_MUTUAL;
    } else if (flags & RGM_KEEP_TRIADS) {
        flags |= RGM_KEEP_MUTUAL;
    }
    return lay_out(context, n, ends, edges, flags, flags, chain);
}

rgm_status rgm_chain_new(rgm_context *context, const rgm_graph *graph, uint32_t flags,
                         rgm_chain **chain)
{
    RGM_TRY(rgm_check_rewiring(context, graph, flags));
    RGM_EDGE_LIST(edges);
    RGM_TRY(rgm_edges_to_rewire(context, graph, &edges));
    return rgm_chain_of_edges(context, graph->n, edges.ends, edges.count,
                              flags | rgm_graph_flags(graph), chain);
}
