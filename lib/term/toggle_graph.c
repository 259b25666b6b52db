#include "term/toggle_graph.h"

#include "core/pace.h"

#include <stdlib.h>

enum {
    /* A bit matrix of this many nodes takes 512 KiB. A larger one would miss the cache more often
     * than the lists do. */
    MOST_NODES_WITH_BITS = 2048,
    LEAST_SPARE = 1024
};

void rgm_toggle_graph_free(rgm_toggle_graph *graph)
{
    if (graph) {
        rgm_pool_clear(&graph->pool);
        free(graph);
    }
}

static void empty_row(rgm_toggle_row *row)
{
    row->degree = 0;
    row->signature = 0;
    for (size_t i = 0; i < RGM_ROW_LANES; i++) {
        row->nodes[i] = RGM_NO_NEIGHBOR;
    }
}

static rgm_status open_side(rgm_context *context, rgm_toggle_graph *graph, rgm_side side)
{
    rgm_toggle_row *rows = rgm_pool_array(context, &graph->pool, graph->n, sizeof *rows);
    graph->rows[side] = rows;
    graph->bits[side] =
        rgm_pool_zeroed(context, &graph->pool, graph->n * graph->words, sizeof(uint64_t));
    RGM_TRY(graph->pool.status);
    RGM_FOR_POLLED (context, node, graph->n) {
        rows[node] = (rgm_toggle_row){.nodes = rows[node].own, .capacity = RGM_ROW_INLINE};
        empty_row(&rows[node]);
    }
    return RGM_OK;
}

rgm_status rgm_toggle_graph_new(rgm_context *context, uint64_t n, bool directed,
                                const uint8_t *modes, rgm_toggle_graph **graph)
{
    RGM_OWNED(rgm_toggle_graph) built = rgm_allocate_zeroed(context, 1, sizeof *built);
    if (!built) {
        return RGM_ERROR_MEMORY;
    }
    built->n = n;
    built->directed = directed;
    built->modes = modes;
    built->words = n <= MOST_NODES_WITH_BITS ? (uint32_t)rgm_divide_up(n, 64) : 0;
    if (built->words > 1 && built->words < RGM_SHORT_BIT_ROW) {
        built->words = RGM_SHORT_BIT_ROW;
    }
    RGM_TRY(open_side(context, built, RGM_SIDE_OUT));
    if (directed) {
        RGM_TRY(open_side(context, built, RGM_SIDE_IN));
    } else {
        built->rows[RGM_SIDE_IN] = built->rows[RGM_SIDE_OUT];
        built->bits[RGM_SIDE_IN] = built->bits[RGM_SIDE_OUT];
    }
    *graph = RGM_TAKE(built);
    return RGM_OK;
}

rgm_status rgm_toggle_graph_from(rgm_context *context, const rgm_graph *source,
                                 rgm_toggle_graph **graph)
{
    RGM_OWNED(rgm_toggle_graph) built = NULL;
    RGM_TRY(
        rgm_toggle_graph_new(context, source->n, source->directed, source->nodes->modes, &built));
    RGM_FOR_POLLED (context, edge, source->edges) {
        rgm_node tail = source->ends[2 * edge];
        rgm_node head = source->ends[2 * edge + 1];
        if (source->known_simple || (tail != head && !rgm_toggle_has(built, tail, head))) {
            RGM_TRY(rgm_toggle_add(context, built, tail, head));
        }
    }
    *graph = RGM_TAKE(built);
    return RGM_OK;
}

void rgm_toggle_clear(rgm_toggle_graph *graph)
{
    for (int side = 0; side <= graph->directed; side++) {
        for (uint64_t node = 0; node < graph->n; node++) {
            empty_row(&graph->rows[side][node]);
        }
        memset(graph->bits[side], 0, graph->n * graph->words * sizeof(uint64_t));
    }
    graph->ties = 0;
}

rgm_status rgm_toggle_grow(rgm_context *context, rgm_toggle_graph *graph, rgm_toggle_row *row)
{
    uint64_t capacity = rgm_min(2 * (uint64_t)row->capacity, graph->n);
    if (capacity > graph->spare_count) {
        uint64_t count = capacity + LEAST_SPARE + graph->ties / 4;
        rgm_node *spare = rgm_pool_array(context, &graph->pool, count, sizeof *spare);
        RGM_TRY(graph->pool.status);
        graph->spare = spare;
        graph->spare_count = count;
    }
    memcpy(graph->spare, row->nodes, row->degree * sizeof *row->nodes);
    row->nodes = graph->spare;
    row->capacity = (uint32_t)capacity;
    graph->spare += capacity;
    graph->spare_count -= capacity;
    return RGM_OK;
}
