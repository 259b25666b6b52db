#include "graph/ranked.h"

#include "core/pace.h"

enum {
    LEVELS = UINT8_MAX + 1
};

static rgm_status rank_nodes(rgm_context *context, const rgm_adjacency *oriented, rgm_node *ranks,
                             rgm_node *nodes)
{
    uint32_t next[LEVELS + 1] = {0};
    RGM_FOR_POLLED (context, node, oriented->n) {
        next[oriented->levels[node] + 1]++;
    }
    for (size_t level = 1; level < LEVELS; level++) {
        next[level] += next[level - 1];
    }
    RGM_FOR_POLLED (context, node, oriented->n) {
        ranks[node] = next[oriented->levels[node]]++;
        nodes[ranks[node]] = (rgm_node)node;
    }
    return RGM_OK;
}

rgm_status rgm_ranked_build(rgm_context *context, const rgm_adjacency *oriented, bool with_links,
                            rgm_pool *pool, rgm_ranked *ranked)
{
    uint64_t n = oriented->n;
    uint64_t pairs = oriented->offsets[n];
    uint64_t *offsets = rgm_pool_array(context, pool, n + 1, sizeof *offsets);
    uint64_t *middles = rgm_pool_array(context, pool, n, sizeof *middles);
    uint32_t *entries = rgm_pool_array(context, pool, 2 * pairs, sizeof *entries);
    rgm_node *ranks = rgm_pool_array(context, pool, n, sizeof *ranks);
    rgm_node *nodes = rgm_pool_array(context, pool, n, sizeof *nodes);
    RGM_TRY(pool->status);
    RGM_TRY(rank_nodes(context, oriented, ranks, nodes));
    offsets[0] = 0;
    RGM_FOR_POLLED (context, rank, n) {
        middles[rank] = offsets[rank];
        offsets[rank + 1] = offsets[rank] + oriented->whole_degrees[nodes[rank]];
    }
    unsigned old_shift = oriented->arc_degrees ? RGM_LINK_BITS : 0;
    unsigned shift = with_links ? RGM_LINK_BITS : 0;
    uint32_t link_mask = with_links && oriented->arc_degrees ? RGM_LINK_MUTUAL : 0;
    uint32_t plain_link = with_links && !oriented->arc_degrees ? RGM_LINK_OUT : 0;
    uint64_t spent = 0;
    /* Nodes come in order of rank, so each row already holds all its neighbours of lower rank. */
    RGM_FOR_POLLED (context, rank, n) {
        const uint32_t *row = rgm_row(oriented, nodes[rank]);
        uint64_t length = rgm_degree(oriented, nodes[rank]);
        RGM_TRY(rgm_spend(context, &spent, 1 + length));
        uint32_t *greater = entries + middles[rank];
        for (size_t i = 0; i < length; i++) {
            rgm_node neighbor = ranks[row[i] >> old_shift];
            uint32_t link = row[i] & link_mask;
            greater[i] = neighbor << shift | link | plain_link;
            entries[middles[neighbor]++] =
                (rgm_node)rank << shift | rgm_reverse_link(link) | plain_link;
        }
    }
    *ranked = (rgm_ranked){(uint32_t)n, pairs, offsets, middles, entries, ranks, nodes};
    return RGM_OK;
}
