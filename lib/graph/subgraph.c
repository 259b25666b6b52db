/* Subgraphs, in which nodes and edges keep their identity. */
#include "core/pace.h"
#include "graph/graph.h"

#define LEFT_OUT UINT32_MAX

/* Gives `part` the attributes and the weight that its edges had as `edges` of `whole`. */
static rgm_status pick_edge_attributes(rgm_context *context, const rgm_graph *whole,
                                       const uint64_t *edges, rgm_graph *part)
{
    RGM_TRY(rgm_attributes_pick(context, &whole->edge_attributes, edges, part->edges,
                                &part->edge_attributes));
    if (whole->weight) {
        part->weight = rgm_attributes_find(&part->edge_attributes, whole->weight->name);
    }
    return RGM_OK;
}

/* Sets each old node's number in the subgraph, or LEFT_OUT. */
static rgm_status renumber(rgm_context *context, uint64_t n, const rgm_node *nodes, uint64_t count,
                           rgm_node *numbers)
{
    RGM_FOR_POLLED (context, node, n) {
        numbers[node] = LEFT_OUT;
    }
    RGM_FOR_POLLED (context, i, count) {
        if (nodes[i] >= n || numbers[nodes[i]] != LEFT_OUT) {
            return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                            "nodes[%" PRIu64 "] is %" PRIu32
                            "; nodes must be distinct, and below n = %" PRIu64,
                            i, nodes[i], n);
        }
        numbers[nodes[i]] = (rgm_node)i;
    }
    return RGM_OK;
}

static rgm_status pick_nodes(rgm_context *context, const rgm_graph *graph, const rgm_node *nodes,
                             uint64_t count, rgm_nodes **picked)
{
    RGM_POOL(pool);
    uint64_t *indices = rgm_pool_array(context, &pool, count, sizeof *indices);
    RGM_TRY(pool.status);
    RGM_FOR_POLLED (context, i, count) {
        indices[i] = nodes[i];
    }
    const rgm_nodes *all;
    RGM_TRY(rgm_graph_nodes(context, graph, &all));
    return rgm_nodes_pick(context, all, indices, count, picked);
}

/* Appends the edges whose ends both stay, and lists their old numbers in `kept` unless it is NULL.
 */
static rgm_status induce(rgm_context *context, const rgm_graph *graph, const rgm_node *numbers,
                         rgm_edge_list *edges, uint64_t *kept)
{
    RGM_FOR_POLLED (context, edge, graph->edges) {
        rgm_node source = numbers[graph->ends[2 * edge]];
        rgm_node target = numbers[graph->ends[2 * edge + 1]];
        if (source != LEFT_OUT && target != LEFT_OUT) {
            if (kept) {
                kept[edges->count] = edge;
            }
            RGM_TRY(rgm_edge_list_add(context, edges, source, target));
        }
    }
    return RGM_OK;
}

static rgm_status is_whole(rgm_context *context, uint64_t n, const rgm_node *nodes, uint64_t count,
                           bool *whole)
{
    *whole = count == n;
    RGM_FOR_POLLED (context, i, *whole ? count : 0) {
        *whole &= nodes[i] == i;
    }
    return RGM_OK;
}

rgm_status rgm_graph_subgraph(rgm_context *context, const rgm_graph *graph, const rgm_node *nodes,
                              uint64_t count, rgm_graph **subgraph)
{
    RGM_OUTPUT(context, subgraph);
    RGM_REQUIRE(context, graph);
    if (count > graph->n) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "count is %" PRIu64 "; it must be from 0 to n = %" PRIu64, count, graph->n);
    }
    if (count > 0) {
        RGM_REQUIRE(context, nodes);
    }
    bool whole;
    RGM_TRY(is_whole(context, graph->n, nodes, count, &whole));
    if (whole) {
        *subgraph = rgm_graph_share(graph);
        return RGM_OK;
    }
    RGM_POOL(pool);
    rgm_node *numbers = rgm_pool_array(context, &pool, graph->n, sizeof *numbers);
    uint64_t *kept = graph->edge_attributes.count > 0
                         ? rgm_pool_array(context, &pool, graph->edges, sizeof *kept)
                         : NULL;
    RGM_TRY(pool.status);
    RGM_TRY(renumber(context, graph->n, nodes, count, numbers));
    RGM_EDGE_LIST(edges);
    RGM_TRY(induce(context, graph, numbers, &edges, kept));
    RGM_OWNED(rgm_nodes) picked = NULL;
    RGM_TRY(pick_nodes(context, graph, nodes, count, &picked));
    RGM_OWNED(rgm_graph) made = NULL;
    RGM_TRY(rgm_graph_adopt(context, count, &edges, picked, rgm_graph_edge_flags(graph), &made));
    RGM_TRY(pick_edge_attributes(context, graph, kept, made));
    *subgraph = RGM_TAKE(made);
    return RGM_OK;
}

rgm_status rgm_graph_edge_subgraph(rgm_context *context, const rgm_graph *graph,
                                   const uint64_t *edges, uint64_t count, rgm_graph **subgraph)
{
    RGM_OUTPUT(context, subgraph);
    RGM_REQUIRE(context, graph);
    RGM_TRY(rgm_memory_require(context, (double)count * RGM_EDGE_BYTES, "the subgraph"));
    RGM_EDGE_LIST(list);
    RGM_TRY(rgm_edge_list_reserve(context, &list, count));
    RGM_FOR_POLLED (context, i, count) {
        RGM_REQUIRE(context, edges);
        if (edges[i] >= graph->edges) {
            return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                            "edges[%" PRIu64 "] is %" PRIu64 "; it must be below %" PRIu64, i,
                            edges[i], graph->edges);
        }
        const rgm_node *ends = graph->ends + 2 * edges[i];
        RGM_TRY(rgm_edge_list_add(context, &list, ends[0], ends[1]));
    }
    const rgm_nodes *nodes;
    RGM_TRY(rgm_graph_nodes(context, graph, &nodes));
    RGM_OWNED(rgm_graph) made = NULL;
    /* The caller may list an edge twice. */
    uint32_t flags = rgm_graph_edge_flags(graph) | RGM_MULTI;
    RGM_TRY(rgm_graph_adopt(context, graph->n, &list, nodes, flags, &made));
    RGM_TRY(pick_edge_attributes(context, graph, edges, made));
    *subgraph = RGM_TAKE(made);
    return RGM_OK;
}
