#include "motif/ranked.h"

#include "core/pace.h"

enum {
    LEVELS = UINT8_MAX + 1
};

static rgm_status rank_nodes(rgm_context *context, const rgm_dyads *dyads, rgm_node *ranks,
                             rgm_node *nodes)
{
    uint32_t next[LEVELS + 1] = {0};
    RGM_FOR_POLLED (context, node, dyads->n) {
        next[dyads->levels[node] + 1]++;
    }
    for (size_t level = 1; level < LEVELS; level++) {
        next[level] += next[level - 1];
    }
    RGM_FOR_POLLED (context, node, dyads->n) {
        ranks[node] = next[dyads->levels[node]]++;
        nodes[ranks[node]] = (rgm_node)node;
    }
    return RGM_OK;
}

rgm_status rgm_ranked_build(rgm_context *context, const rgm_dyads *dyads, bool directed,
                            rgm_pool *pool, rgm_ranked *ranked)
{
    uint32_t n = dyads->n;
    uint64_t *offsets = rgm_pool_array(context, pool, n + 1, sizeof *offsets);
    uint64_t *middles = rgm_pool_array(context, pool, n, sizeof *middles);
    rgm_dyad *entries = rgm_pool_array(context, pool, 2 * dyads->pairs, sizeof *entries);
    rgm_node *ranks = rgm_pool_array(context, pool, n, sizeof *ranks);
    rgm_node *nodes = rgm_pool_array(context, pool, n, sizeof *nodes);
    RGM_TRY(pool->status);
    RGM_TRY(rank_nodes(context, dyads, ranks, nodes));
    offsets[0] = 0;
    RGM_FOR_POLLED (context, rank, n) {
        middles[rank] = offsets[rank];
        offsets[rank + 1] = offsets[rank] + rgm_dyad_degree(dyads, nodes[rank]);
    }
    uint64_t spent = 0;
    /* By a node's turn, its lesser neighbours have all added themselves to its row. */
    RGM_FOR_POLLED (context, rank, n) {
        rgm_dyad_row row = dyads->rows[nodes[rank]];
        RGM_TRY(rgm_spend(context, &spent, 1 + row.length));
        rgm_dyad *greater = entries + middles[rank];
        for (size_t i = 0; i < row.length; i++) {
            rgm_dyad dyad = dyads->entries[row.start + i];
            rgm_node neighbor = ranks[rgm_dyad_node(dyad)];
            uint32_t link = rgm_dyad_link(dyad);
            uint32_t reverse = link >> 1 | (link & 1) << 1;
            greater[i] = rgm_dyad_to(neighbor, directed ? link : RGM_LINK_OUT);
            entries[middles[neighbor]++] =
                rgm_dyad_to((rgm_node)rank, directed ? reverse : RGM_LINK_OUT);
        }
    }
    *ranked = (rgm_ranked){n, dyads->pairs, offsets, middles, entries};
    return RGM_OK;
}
