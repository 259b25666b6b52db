#include "core/pace.h"
#include "motif/methods.h"

rgm_status rgm_find_dyads(rgm_context *context, const rgm_graph *graph, rgm_dyads *dyads)
{
    if (graph->n > RGM_MOST_LINKED_NODES || graph->edges > UINT32_MAX) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "the graph has %" PRIu64 " nodes and %" PRIu64
                        " edges; a census takes at most 2^30 nodes and 2^32-1 edges",
                        graph->n, graph->edges);
    }
    const rgm_adjacency *rows = &dyads->rows;
    RGM_TRY(rgm_orient(context, graph, graph->directed, &dyads->rows));
    uint64_t longest = 0;
    uint64_t arcs = 0;
    RGM_FOR_POLLED (context, node, graph->n) {
        longest = rgm_max(longest, rgm_degree(rows, node));
    }
    RGM_FOR_POLLED (context, node, graph->directed ? graph->n : 0) {
        arcs += rows->arc_degrees[2 * node];
    }
    dyads->n = (uint32_t)graph->n;
    dyads->pairs = rows->offsets[graph->n];
    dyads->mutual_pairs = graph->directed ? arcs - dyads->pairs : 0;
    dyads->longest_row = (uint32_t)longest;
    uint64_t simple = dyads->pairs + dyads->mutual_pairs;
    dyads->edges = (rgm_edge_counts){simple, rows->loops, graph->edges - simple - rows->loops};
    return RGM_OK;
}
