#include "inference/projection/pairs.h"

#include "core/pace.h"

enum {
    MOST_ROWS = 1 << 16 /* So that 16 bits number them. They have two billion pairs. */
};

/* Each row in turn counts the earlier rows that its columns have, and then joins those columns. */
rgm_status rgm_count_shared(rgm_context *context, const rgm_pairs_of_mode *pairs,
                            const rgm_node *ends, rgm_shared_sink *sink, void *user)
{
    const uint8_t *modes = pairs->graph->nodes->modes;
    uint64_t edges = pairs->graph->edges;
    RGM_POOL(pool);
    rgm_node *columns = rgm_pool_array(context, &pool, edges, sizeof *columns);
    uint16_t *rows = rgm_pool_array(context, &pool, edges, sizeof *rows);
    uint32_t *shared = rgm_pool_array(context, &pool, pairs->sizes[0], sizeof *shared);
    uint64_t *next[2];
    for (size_t side = 0; side < 2; side++) {
        next[side] = rgm_pool_copy(context, &pool, pairs->offsets[side], pairs->sizes[side],
                                   sizeof(uint64_t));
    }
    RGM_TRY(pool.status);
    RGM_FOR_POLLED (context, edge, edges) {
        uint64_t row_end = 2 * edge + (modes[ends[2 * edge]] != pairs->mode);
        columns[next[0][pairs->place[ends[row_end]]]++] = pairs->place[ends[row_end ^ 1]];
    }
    uint64_t spent = 0;
    for (uint64_t row = 0; row < pairs->sizes[0]; row++) {
        memset(shared, 0, row * sizeof *shared);
        for (uint64_t i = pairs->offsets[0][row]; i < next[0][row]; i++) {
            uint64_t first = pairs->offsets[1][columns[i]];
            uint64_t end = next[1][columns[i]]++;
            for (uint64_t j = first; j < end; j++) {
                shared[rows[j]]++;
            }
            rows[end] = (uint16_t)row;
            RGM_TRY(rgm_spend(context, &spent, 1 + end - first));
        }
        sink(context, user, row, shared);
        RGM_TRY(rgm_spend(context, &spent, row));
    }
    return RGM_OK;
}

static void keep_shared(const rgm_context *context, void *all, uint64_t row, const uint32_t *shared)
{
    (void)context;
    memcpy((uint32_t *)all + rgm_first_pair(row), shared, row * sizeof *shared);
}

static rgm_status place_nodes(rgm_context *context, rgm_pool *pool, rgm_pairs_of_mode *pairs)
{
    const rgm_graph *graph = pairs->graph;
    uint64_t *degrees = rgm_pool_array(context, pool, graph->n, sizeof *degrees);
    pairs->place = rgm_pool_array(context, pool, graph->n, sizeof *pairs->place);
    pairs->node_of_row = rgm_pool_array(context, pool, graph->n, sizeof *pairs->node_of_row);
    for (size_t side = 0; side < 2; side++) {
        pairs->degrees[side] = rgm_pool_array(context, pool, graph->n, sizeof(uint64_t));
        pairs->offsets[side] = rgm_pool_zeroed(context, pool, graph->n + 1, sizeof(uint64_t));
    }
    RGM_TRY(pool->status);
    RGM_TRY(rgm_graph_degrees(context, graph, RGM_ALL, degrees));
    RGM_FOR_POLLED (context, node, graph->n) {
        bool side = graph->nodes->modes[node] != pairs->mode;
        uint64_t place = pairs->sizes[side]++;
        pairs->place[node] = (rgm_node)place;
        pairs->degrees[side][place] = degrees[node];
        pairs->offsets[side][place + 1] = pairs->offsets[side][place] + degrees[node];
        if (!side) {
            pairs->node_of_row[place] = node;
        }
    }
    return RGM_OK;
}

rgm_status rgm_list_pairs_of_mode(rgm_context *context, const rgm_graph *simple, uint8_t mode,
                                  rgm_pool *pool, rgm_pairs_of_mode *pairs)
{
    *pairs = (rgm_pairs_of_mode){simple, mode};
    RGM_TRY(place_nodes(context, pool, pairs));
    if (pairs->sizes[0] > MOST_ROWS) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "mode %d has %" PRIu64 " nodes; a projection takes at most %d", mode + 1,
                        pairs->sizes[0], MOST_ROWS);
    }
    pairs->count = rgm_pair_count(pairs->sizes[0], 0);
    pairs->shared = rgm_pool_array(context, pool, pairs->count, sizeof *pairs->shared);
    RGM_TRY(pool->status);
    return rgm_count_shared(context, pairs, simple->ends, keep_shared, pairs->shared);
}
