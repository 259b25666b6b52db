/* A node is open while it might be an end of a pair that is farther apart than any found. After a
 * search from s, no open node is farther from v than d(s, v) plus the distance from s to the
 * farthest open node, which closes many. The searches start in turn from a node that seems central
 * and one that seems remote (Takes and Kosters 2011). Of two open nodes that are more than L apart,
 * one is more than L/2 from any centre (Crescenzi et al. 2013), so only those need searches of
 * their own. In a real network a handful of searches leave none. */
#include "stats/remote.h"

#include "core/pace.h"
#include "stats/breadth_first.h"
#include "stats/relaxation.h"

enum {
    /* A search from a batch of sources costs about half as many single searches as it has levels,
     * but at most this many. */
    DEAREST_BATCH = 128
};

typedef struct {
    rgm_searcher searcher;
    rgm_node first; /* The arrays are indexed by node - first. */
    rgm_node end;
    uint32_t *distances;   /* Each node's distance from the last source. */
    uint32_t *from_centre; /* From the source that leaves the fewest nodes needing a search. */
    uint32_t *least;       /* A node's eccentricity is at least this. */
    uint32_t *most;        /* No open node is farther from a node than this. */
    rgm_node *open;
    uint64_t open_count;
    uint64_t needed; /* The open nodes that are over half the longest distance from the centre. */
} bounds;

static rgm_status close_nodes(rgm_context *context, bounds *known)
{
    uint64_t longest = known->searcher.totals.longest;
    uint64_t reach = 0;
    RGM_FOR_POLLED (context, i, known->open_count) {
        reach = rgm_max(reach, known->distances[known->open[i]]);
    }
    uint64_t kept = 0;
    uint64_t far_from_centre = 0;
    uint64_t far_from_source = 0;
    RGM_FOR_POLLED (context, i, known->open_count) {
        rgm_node node = known->open[i];
        uint64_t distance = known->distances[node];
        known->most[node] = (uint32_t)rgm_min(known->most[node], distance + reach);
        bool open = known->most[node] > longest;
        known->open[kept] = node;
        kept += open;
        far_from_centre += open & (known->from_centre[node] > longest / 2);
        far_from_source += open & (distance > longest / 2);
    }
    known->open_count = kept;
    known->needed = rgm_min(far_from_centre, far_from_source);
    if (far_from_source < far_from_centre) {
        uint32_t *spare = known->from_centre;
        known->from_centre = known->distances;
        known->distances = spare;
    }
    return RGM_OK;
}

/* Searches from `source`, and tightens the bounds. *central becomes the node with the least lower
 * bound among those that have not been a source; of several, that of greatest degree. */
static rgm_status search_from(rgm_context *context, bounds *known, rgm_node source,
                              rgm_node *central)
{
    rgm_searcher *searcher = &known->searcher;
    rgm_node numbered = known->first + source;
    searcher->distances = known->distances;
    RGM_TRY(rgm_search_from(context, searcher, known->first, known->end, &numbered, 1, NULL));
    uint32_t eccentricity = known->distances[searcher->farthest - known->first];
    known->least[source] = UINT32_MAX;
    uint64_t best = UINT64_MAX;
    RGM_FOR_POLLED (context, node, known->end - known->first) {
        uint32_t distance = known->distances[node];
        uint64_t least = rgm_max(known->least[node], rgm_max(distance, eccentricity - distance));
        known->least[node] = (uint32_t)least;
        uint64_t rank =
            least << 32 | (UINT32_MAX - rgm_degree(searcher->rows, known->first + node));
        if (rank < best) {
            best = rank;
            *central = (rgm_node)node;
        }
    }
    return close_nodes(context, known);
}

static rgm_status most_remote(rgm_context *context, const bounds *known, rgm_node *remote)
{
    uint64_t best = 0;
    RGM_FOR_POLLED (context, i, known->open_count) {
        rgm_node node = known->open[i];
        uint64_t rank = (uint64_t)known->most[node] << 32 | known->from_centre[node];
        if (rank > best) {
            best = rank;
            *remote = node;
        }
    }
    return RGM_OK;
}

/* Single searches stop once they have cost half as much as batches of the needed nodes would. */
static bool worth_another(const bounds *known, uint64_t searches)
{
    uint64_t batch_cost = rgm_min(known->searcher.totals.longest / 2 + 1, DEAREST_BATCH);
    return known->needed > 0 &&
           2 * searches < rgm_divide_up(known->needed, RGM_SOURCES_PER_BATCH) * batch_cost;
}

static rgm_status bound_component(rgm_context *context, bounds *known)
{
    rgm_node central = 0;
    const rgm_adjacency *rows = known->searcher.rows;
    known->needed = known->open_count = known->end - known->first;
    RGM_FOR_POLLED (context, node, known->open_count) {
        known->open[node] = (rgm_node)node;
        known->least[node] = 0;
        known->most[node] = known->from_centre[node] = UINT32_MAX;
        if (rgm_degree(rows, known->first + node) > rgm_degree(rows, known->first + central)) {
            central = (rgm_node)node;
        }
    }
    for (uint64_t searches = 0; worth_another(known, searches); searches++) {
        rgm_node source = central;
        if (searches % 2) {
            RGM_TRY(most_remote(context, known, &source));
        }
        RGM_TRY(search_from(context, known, source, &central));
    }
    return RGM_OK;
}

static rgm_status list_needed(rgm_context *context, const bounds *known, bool thin,
                              rgm_remote_nodes *remote)
{
    uint64_t run = thin ? RGM_SOURCES_PER_GROUP : 1;
    uint64_t listed = 0;
    RGM_FOR_POLLED (context, i, known->open_count) {
        rgm_node node = known->open[i];
        if (node >= listed && known->from_centre[node] > known->searcher.totals.longest / 2) {
            listed = rgm_min(node + run, known->end - known->first);
            for (uint64_t next = node; next < listed; next++) {
                remote->nodes[remote->count++] = (rgm_node)(known->first + next);
            }
        }
    }
    return RGM_OK;
}

rgm_status rgm_find_remote_nodes(rgm_context *context, const rgm_search_layout *layout,
                                 rgm_pool *pool, rgm_remote_nodes *remote)
{
    *remote = (rgm_remote_nodes){0};
    remote->nodes = rgm_pool_array(context, pool, layout->rows.n, sizeof *remote->nodes);
    RGM_TRY(pool->status);
    RGM_POOL(scratch);
    bounds known;
    known.distances = rgm_pool_array(context, &scratch, layout->largest, sizeof(uint32_t));
    known.from_centre = rgm_pool_array(context, &scratch, layout->largest, sizeof(uint32_t));
    known.least = rgm_pool_array(context, &scratch, layout->largest, sizeof(uint32_t));
    known.most = rgm_pool_array(context, &scratch, layout->largest, sizeof(uint32_t));
    known.open = rgm_pool_array(context, &scratch, layout->largest, sizeof(rgm_node));
    RGM_TRY(rgm_searcher_open(context, layout, 1, &scratch, &known.searcher));
    known.searcher.totals.longest = layout->left_out.longest;
    RGM_FOR_POLLED (context, component, layout->components) {
        known.first = layout->starts[component];
        known.end = layout->starts[component + 1];
        if (known.end - known.first - 1 > known.searcher.totals.longest) {
            RGM_TRY(bound_component(context, &known));
            RGM_TRY(list_needed(context, &known, layout->thin[component], remote));
        }
    }
    remote->longest = known.searcher.totals.longest;
    return RGM_OK;
}
