/* The common neighbours of each two hubs, the nodes of highest degree, kept up as a graph changes.
 * Any other pair has a short row to search, but a search of a hub's row for each trial would make
 * a run take the square of the graph's size. */
#ifndef RGM_REWIRE_CONSTRAINTS_HUB_PAIRS_H
#define RGM_REWIRE_CONSTRAINTS_HUB_PAIRS_H

#include "graph/oriented.h"
#include "rewire/degrees/graphical.h"

/* The common neighbours of two hubs. count[a][b] has those with the link a from the hub of lower
 * number, and the link b from the other. */
typedef struct {
    uint32_t count[RGM_LINK_MUTUAL + 1][RGM_LINK_MUTUAL + 1];
} rgm_common_neighbors;

typedef struct {
    uint64_t n;
    uint64_t least_degree; /* A node with this many ends is a hub. UINT64_MAX if none is. */
    uint32_t count;
    uint16_t *numbers; /* For each node that is a hub, its number among the hubs. */
    uint64_t words;
    uint64_t *links; /* `words` for each node: the link to it from each hub. */
    rgm_common_neighbors *pairs;
} rgm_hub_pairs;

/* Chooses the hubs. The rest must be filled before use. */
rgm_status rgm_hub_pairs_new(rgm_context *context, rgm_pool *pool, const rgm_degrees *degrees,
                             rgm_hub_pairs *hubs);
rgm_status rgm_hub_pairs_fill(rgm_context *context, const rgm_hub_pairs *hubs,
                              const rgm_degrees *degrees, const rgm_node *ends);

/* Notes that the link from `hub` to `node` is now `link`, which may be 0. */
void rgm_hub_pairs_relink(const rgm_hub_pairs *hubs, rgm_node hub, rgm_node node, unsigned link);

RGM_INLINE rgm_common_neighbors *rgm_hub_pair(const rgm_hub_pairs *hubs, uint64_t lesser_number,
                                              uint64_t greater_number)
{
    return &hubs->pairs[greater_number * (greater_number - 1) / 2 + lesser_number];
}

#endif
