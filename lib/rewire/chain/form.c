/* The graph that walks is not always the graph that is sampled.
 *
 * A two-mode graph walks as arcs from its first mode to its second, since swaps of arcs keep
 * sources and targets apart, and reach every 0/1 matrix with the same margins (Ryser 1957). A
 * directed graph with self-loops is such a matrix too, so it walks as arcs from its nodes to copies
 * of them. A dense graph walks as its complement, where few trials fail. */
#include "core/pace.h"
#include "rewire/chain/walker.h"

static rgm_status orient_by_mode(rgm_context *context, const uint8_t *modes, rgm_edge_list *edges)
{
    RGM_FOR_POLLED (context, i, edges->count) {
        rgm_node *ends = edges->ends + 2 * i;
        rgm_node both = ends[0] ^ ends[1];
        ends[0] = ends[modes[ends[0]]];
        ends[1] = both ^ ends[0];
    }
    return RGM_OK;
}

/* Adds `shift`, modulo 2^32, to the target of each of `count` arcs. */
static rgm_status shift_targets(rgm_context *context, rgm_node shift, rgm_node *ends,
                                uint64_t count)
{
    RGM_FOR_POLLED (context, i, count) {
        ends[2 * i + 1] += shift;
    }
    return RGM_OK;
}

static rgm_status take_two_modes(rgm_context *context, rgm_chain *chain, rgm_edge_list *edges)
{
    const uint8_t *modes = chain->nodes->modes;
    uint64_t from_second = 0;
    RGM_FOR_POLLED (context, i, chain->flags & RGM_DIRECTED ? edges->count : 0) {
        from_second += modes[edges->ends[2 * i]];
    }
    /* With no triangles, the degrees and the mutual pairs fix the triad census. */
    chain->flags &= ~(uint32_t)RGM_KEEP_TRIADS;
    if (from_second > 0 && from_second < edges->count) {
        chain->form = RGM_FORM_ARCS_BOTH_WAYS;
        return RGM_OK;
    }
    chain->form = RGM_FORM_MATRIX;
    chain->flags = RGM_DIRECTED | (chain->flags & RGM_KEEP_CONNECTED);
    return chain->graph_flags & RGM_DIRECTED ? RGM_OK : orient_by_mode(context, modes, edges);
}

rgm_status rgm_choose_form(rgm_context *context, rgm_chain *chain, rgm_edge_list *edges)
{
    if (chain->nodes->modes) {
        return take_two_modes(context, chain, edges);
    }
    if (!(chain->graph_flags & RGM_LOOPS)) {
        return RGM_OK;
    }
    if (!(chain->graph_flags & RGM_DIRECTED)) {
        chain->form = RGM_FORM_LOOPS;
        return RGM_OK;
    }
    chain->form = RGM_FORM_MATRIX;
    chain->n = 2 * chain->graph_n;
    return shift_targets(context, (rgm_node)chain->graph_n, edges->ends, edges->count);
}

rgm_status rgm_choose_complement(rgm_context *context, rgm_chain *chain)
{
    const rgm_degrees *degrees = &chain->degrees;
    uint64_t joined = 0;
    uint64_t sources = 0;
    RGM_FOR_POLLED (context, node, chain->n) {
        joined += degrees->out[node] + degrees->in[node] > 0;
        sources += degrees->out[node] > 0;
    }
    uint32_t loops = chain->form == RGM_FORM_LOOPS ? RGM_LOOPS : 0;
    uint64_t possible = chain->form == RGM_FORM_MATRIX
                            ? sources * (joined - sources)
                            : rgm_pair_count(joined, chain->flags | loops);
    /* The complement has the same symmetries in its mutual pairs and triads, but not its paths. */
    if (chain->edges <= possible / 2 || chain->flags & RGM_KEEP_CONNECTED) {
        return RGM_OK;
    }
    chain->complemented = rgm_pool_array(context, &chain->memory, joined, sizeof(rgm_node));
    RGM_TRY(chain->memory.status);
    chain->complemented_count = joined;
    chain->complemented_rows = chain->form == RGM_FORM_MATRIX ? sources : joined;
    rgm_node *next[] = {chain->complemented, chain->complemented + chain->complemented_rows};
    RGM_FOR_POLLED (context, node, chain->n) {
        if (degrees->out[node] + degrees->in[node] > 0) {
            *next[chain->form == RGM_FORM_MATRIX && degrees->out[node] == 0]++ = (rgm_node)node;
        }
    }
    return RGM_OK;
}

rgm_status rgm_append_complement(rgm_context *context, const rgm_chain *chain,
                                 const rgm_edge_set *set, rgm_edge_list *edges)
{
    const rgm_node *nodes = chain->complemented;
    uint64_t first_column = chain->form == RGM_FORM_MATRIX ? chain->complemented_rows : 0;
    for (uint64_t i = 0; i < chain->complemented_rows; i++) {
        RGM_TRY(rgm_poll(context));
        for (uint64_t j = set->directed ? first_column : i; j < chain->complemented_count; j++) {
            if ((i != j || set->loops) && !rgm_edge_set_has(set, nodes[i], nodes[j])) {
                RGM_TRY(rgm_edge_list_add(context, edges, nodes[i], nodes[j]));
            }
        }
    }
    return RGM_OK;
}

rgm_status rgm_append_sample(rgm_context *context, rgm_walker *walker, rgm_edge_list *edges)
{
    const rgm_chain *chain = walker->chain;
    uint64_t first = edges->count;
    if (walker->bits) {
        RGM_TRY(rgm_list_traded_edges(context, walker));
    }
    if (walker->bits && chain->complemented) {
        RGM_TRY(rgm_edge_set_fill(context, &walker->set, walker->ends, chain->degrees.edges));
    }
    if (chain->complemented) {
        RGM_TRY(rgm_append_complement(context, chain, &walker->set, edges));
    } else {
        rgm_unfold_pairs(chain, walker->ends);
        RGM_TRY(rgm_edge_list_append(context, edges, walker->ends, chain->edges));
    }
    if (chain->n == chain->graph_n || chain->edges == 0) {
        return RGM_OK;
    }
    return shift_targets(context, -(rgm_node)chain->graph_n, edges->ends + 2 * first, chain->edges);
}
