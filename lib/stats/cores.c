/* Coreness, by peeling: at each level k, nodes with k neighbours left are removed until none is.
 * The list of the nodes that remain shrinks as it is scanned, and a node is scanned no more often
 * than its degree, so the time is linear. Unlike Batagelj and Zaversnik's buckets, a neighbour
 * costs one access to memory, which can be fetched ahead. */
#include "core/pace.h"
#include "graph/adjacency.h"

#include <rgm/node_stats.h>

enum {
    PREFETCH_AHEAD = 8
};

typedef struct {
    const rgm_adjacency *rows;
    uint32_t *left; /* A node's neighbours that remain. It stops falling at its coreness. */
    rgm_node *queue;
} peeling;

/* Removes the `count` nodes in the queue, and all that this brings down to `level`. */
static rgm_status peel(rgm_context *context, peeling *self, uint32_t level, uint64_t count)
{
    const rgm_adjacency *rows = self->rows;
    uint64_t spent = 0;
    for (uint64_t next = 0; next < count; next++) {
        __builtin_prefetch(rgm_row(rows, self->queue[rgm_min(next + PREFETCH_AHEAD, count - 1)]));
        const rgm_node *row = rgm_row(rows, self->queue[next]);
        uint64_t degree = rgm_degree(rows, self->queue[next]);
        RGM_TRY(rgm_spend(context, &spent, 1 + degree));
        for (uint64_t i = 0; i < degree; i++) {
            uint32_t left = self->left[row[i]];
            self->left[row[i]] = left - (left > level);
            self->queue[count] = row[i];
            count += left == level + 1;
        }
    }
    return RGM_OK;
}

rgm_status rgm_coreness(rgm_context *context, const rgm_graph *graph, uint64_t *coreness)
{
    RGM_REQUIRE(context, graph);
    if (graph->n == 0) {
        return RGM_OK;
    }
    RGM_REQUIRE(context, coreness);
    RGM_POOL(pool);
    peeling self = {.left = rgm_pool_array(context, &pool, graph->n, sizeof *self.left),
                    .queue = rgm_pool_array(context, &pool, graph->n + 1, sizeof *self.queue)};
    rgm_node *remaining = rgm_pool_array(context, &pool, graph->n, sizeof *remaining);
    RGM_TRY(pool.status);
    RGM_TRY(rgm_graph_simple(context, graph, RGM_ALL, &self.rows));
    RGM_FOR_POLLED (context, node, graph->n) {
        self.left[node] = (uint32_t)rgm_degree(self.rows, node);
        remaining[node] = (rgm_node)node;
    }
    for (uint64_t level = 0, count = graph->n; count > 0; level++) {
        uint64_t queued = 0;
        uint64_t kept = 0;
        RGM_FOR_POLLED (context, i, count) {
            rgm_node node = remaining[i];
            self.queue[queued] = remaining[kept] = node;
            queued += self.left[node] == level;
            kept += self.left[node] > level;
        }
        count = kept;
        RGM_TRY(peel(context, &self, (uint32_t)level, queued));
        RGM_TRY(rgm_poll(context));
    }
    RGM_FOR_POLLED (context, node, graph->n) {
        coreness[node] = self.left[node];
    }
    return RGM_OK;
}
