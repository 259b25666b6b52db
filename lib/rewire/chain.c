/* Lays out a graph for walking. */
#include "core/arguments.h"
#include "core/pace.h"
#include "graph/adjacency.h"
#include "graph/simplify.h"
#include "rewire/chain/walker.h"
#include "rewire/constraints/contraction.h"

#include <rgm/stats.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_EDGES = INT32_MAX /* So that 32 bits number the ends. */
};

void rgm_chain_free(rgm_chain *chain)
{
    if (chain) {
        rgm_nodes_free(chain->nodes);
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

/* Copies the edges to the chain, with the forced ones last. */
static rgm_status set_aside_forced(rgm_context *context, rgm_chain *chain, const rgm_node *ends,
                                   uint64_t count)
{
    RGM_POOL(scratch);
    rgm_forcing forcing = {0};
    chain->ends = rgm_pool_array(context, &chain->memory, count, RGM_EDGE_BYTES);
    RGM_TRY(rgm_degrees_count(context, &chain->memory, chain->n, ends, count,
                              chain->flags & RGM_DIRECTED, &chain->degrees));
    if (chain->form != RGM_FORM_LOOPS) {
        RGM_TRY(rgm_find_forcing(context, &scratch, &chain->degrees, &forcing));
    }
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

rgm_status rgm_chain_edge_set(rgm_context *context, rgm_pool *pool, const rgm_chain *chain,
                              rgm_edge_set *set)
{
    const rgm_degrees *degrees = &chain->degrees;
    RGM_TRY(rgm_edge_set_new(context, pool, chain->n, degrees->edges, degrees->directed, set));
    set->loops = chain->form == RGM_FORM_LOOPS;
    return RGM_OK;
}

static rgm_status make_set(rgm_context *context, rgm_pool *pool, const rgm_chain *chain,
                           rgm_edge_set *set)
{
    RGM_TRY(rgm_chain_edge_set(context, pool, chain, set));
    return rgm_edge_set_fill(context, set, chain->ends, chain->degrees.edges);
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

static rgm_status complement_if_dense(rgm_context *context, rgm_chain *chain)
{
    RGM_TRY(rgm_choose_complement(context, chain));
    if (!chain->complemented) {
        return RGM_OK;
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

/* Every tree or ring with the degrees has the same mutual pairs and triads. */
static rgm_status plan_connected(rgm_context *context, rgm_chain *chain)
{
    bool has_pairs = chain->flags & RGM_KEEP_MUTUAL && chain->pairs > 0;
    if (chain->form != RGM_FORM_ARCS_BOTH_WAYS && !(has_pairs && chain->arcs > 0)) {
        RGM_TRY(rgm_plan_tree(context, &chain->degrees, has_pairs, &chain->tree));
    }
    RGM_TRY(rgm_plan_windows(context, chain, &chain->windows));
    chain->contracts = rgm_suits_contraction(chain);
    if (chain->contracts) {
        chain->windows = (rgm_window_plan){0};
    }
    return RGM_OK;
}

/* Lays out the edges of the graph that walks. Of the chain's constraints, which shape the layout,
 * only those in `kept` remain. */
static rgm_status lay_out(rgm_context *context, rgm_chain *chain, const rgm_node *ends,
                          uint32_t kept)
{
    RGM_TRY(set_aside_forced(context, chain, ends, chain->edges));
    if (chain->fixed == chain->edges) {
        chain->flags &= RGM_DIRECTED;
        return RGM_OK;
    }
    if (chain->flags & RGM_KEEP_CONNECTED && is_always_connected(&chain->degrees)) {
        chain->flags &= ~(uint32_t)RGM_KEEP_CONNECTED;
    }
    RGM_TRY(complement_if_dense(context, chain));
    if (chain->flags & RGM_KEEP_MUTUAL) {
        chain->fixed = 0; /* A forced arc is single in some graphs and mutual in others. */
    }
    chain->flags &= kept | RGM_DIRECTED;
    chain->pairs = (uint32_t)(chain->degrees.edges - chain->fixed);
    if (chain->flags & RGM_DIRECTED) {
        RGM_TRY(sort_arcs(context, chain));
    }
    if (chain->flags & RGM_KEEP_CONNECTED) {
        return plan_connected(context, chain);
    }
    bool trades = false;
    if (chain->form == RGM_FORM_MATRIX && !rgm_chain_is_alone(chain)) {
        RGM_TRY(rgm_suits_trades(context, chain, &trades));
    }
    return trades ? rgm_plan_trades(context, chain) : RGM_OK;
}

static rgm_chain *start_chain(rgm_context *context, uint64_t n, const rgm_nodes *nodes,
                              uint64_t edges, uint32_t flags)
{
    rgm_chain *chain = rgm_allocate(context, 1, sizeof *chain);
    if (chain) {
        *chain = (rgm_chain){.graph_n = n,
                             .graph_flags = flags & (RGM_DIRECTED | RGM_LOOPS),
                             .nodes = rgm_nodes_share(nodes),
                             .edges = edges,
                             .n = n,
                             .flags = flags & ~(uint32_t)RGM_LOOPS};
    }
    return chain;
}

bool rgm_chain_is_alone(const rgm_chain *chain)
{
    return rgm_moving_links(chain) == 0;
}

bool rgm_chain_is_exact(const rgm_chain *chain)
{
    return chain->tree.kind != RGM_NO_TREE;
}

rgm_status rgm_check_rewired_size(rgm_context *context, uint64_t edges)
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
    RGM_TRY(rgm_check_rewired_size(context, degrees->edges));
    RGM_EDGE_LIST(edges);
    RGM_TRY(flags & RGM_LOOPS ? rgm_realize_with_loops(context, degrees, &edges)
                              : rgm_realize(context, degrees, &edges));
    RGM_OWNED(rgm_chain) made = start_chain(context, degrees->n, NULL, edges.count, flags);
    if (!made) {
        return RGM_ERROR_MEMORY;
    }
    made->is_of_degrees = true;
    RGM_TRY(rgm_choose_form(context, made, &edges));
    RGM_TRY(lay_out(context, made, edges.ends, 0));
    *chain = RGM_TAKE(made);
    return RGM_OK;
}

static rgm_status check_loops(rgm_context *context, const rgm_graph *graph, uint32_t flags)
{
    if (graph->nodes->modes) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "self-loops are allowed, but a two-mode graph can have none");
    }
    if (flags & ~(uint32_t)(RGM_DIRECTED | RGM_LOOPS)) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "rewiring with self-loops keeps the degrees alone; it cannot also keep "
                        "mutual pairs, triads or connectedness");
    }
    if (graph->directed && graph->n > INT32_MAX) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "the graph has %" PRIu64 " nodes; rewiring arcs with self-loops takes at "
                        "most %d",
                        graph->n, INT32_MAX);
    }
    return RGM_OK;
}

rgm_status rgm_check_rewiring(rgm_context *context, const rgm_graph *graph, uint32_t flags)
{
    RGM_TRY(rgm_check_graph_flags(context, "rewiring", flags, RGM_CHAIN_FLAGS));
    if (flags & RGM_DIRECTED && !graph->directed) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "the flag 'directed' is set, but the graph is undirected");
    }
    if (flags & RGM_LOOPS) {
        return check_loops(context, graph, flags);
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

/* Appends one self-loop for each node that has any. */
static rgm_status append_loops(rgm_context *context, const rgm_graph *graph, rgm_edge_list *edges)
{
    RGM_POOL(pool);
    bool *looped = rgm_pool_zeroed(context, &pool, graph->n, sizeof *looped);
    RGM_TRY(pool.status);
    RGM_FOR_POLLED (context, i, graph->edges) {
        rgm_node node = graph->ends[2 * i];
        if (node == graph->ends[2 * i + 1] && !looped[node]) {
            looped[node] = true;
            RGM_TRY(rgm_edge_list_add(context, edges, node, node));
        }
    }
    return rgm_check_rewired_size(context, edges->count);
}

rgm_status rgm_edges_to_rewire(rgm_context *context, const rgm_graph *graph, uint32_t flags,
                               rgm_edge_list *edges)
{
    rgm_edge_counts counts;
    RGM_TRY(rgm_count_simple_edges(context, graph, &counts));
    RGM_TRY(rgm_check_rewired_size(context, counts.edges));
    RGM_TRY(rgm_append_simple_edges(context, graph, edges));
    return flags & RGM_LOOPS && counts.loops > 0 ? append_loops(context, graph, edges) : RGM_OK;
}

rgm_status rgm_chain_of_edges(rgm_context *context, uint64_t n, const rgm_nodes *nodes,
                              const rgm_node *ends, uint64_t edges, uint32_t flags,
                              rgm_chain **chain)
{
    if (!(flags & RGM_DIRECTED)) {
        flags &= ~(uint32_t)RGM_KEEP_MUTUAL;
    } else if (flags & RGM_KEEP_TRIADS) {
        flags |= RGM_KEEP_MUTUAL;
    }
    RGM_OWNED(rgm_chain) made = start_chain(context, n, nodes, edges, flags);
    if (!made) {
        return RGM_ERROR_MEMORY;
    }
    RGM_EDGE_LIST(changed);
    if (made->nodes->modes || flags & RGM_LOOPS) {
        RGM_TRY(rgm_edge_list_append(context, &changed, ends, edges));
        RGM_TRY(rgm_choose_form(context, made, &changed));
        ends = changed.ends;
    }
    RGM_TRY(lay_out(context, made, ends, flags));
    *chain = RGM_TAKE(made);
    return RGM_OK;
}

rgm_status rgm_chain_new(rgm_context *context, const rgm_graph *graph, uint32_t flags,
                         rgm_chain **chain)
{
    RGM_TRY(rgm_check_rewiring(context, graph, flags));
    RGM_EDGE_LIST(edges);
    const rgm_nodes *nodes;
    RGM_TRY(rgm_graph_nodes(context, graph, &nodes));
    RGM_TRY(rgm_edges_to_rewire(context, graph, flags, &edges));
    return rgm_chain_of_edges(context, graph->n, nodes, edges.ends, edges.count,
                              flags | rgm_graph_flags(graph), chain);
}
