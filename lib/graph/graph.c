#include "graph/graph.h"

#include "core/arguments.h"
#include "core/pace.h"
#include "graph/adjacency.h"

#include <stdlib.h>
#include <string.h>

rgm_status rgm_graph_adopt(rgm_context *context, uint64_t n, rgm_edge_list *edges,
                           const rgm_nodes *nodes, uint32_t flags, rgm_graph **graph)
{
    /* Even a graph with no edges has an array, since a NULL pointer troubles bindings. */
    RGM_TRY(rgm_edge_list_reserve(context, edges, edges->count == 0));
    rgm_graph *made = rgm_allocate(context, 1, sizeof *made);
    if (!made) {
        return RGM_ERROR_MEMORY;
    }
    *made = (rgm_graph){.n = n,
                        .edges = edges->count,
                        .ends = edges->ends,
                        .directed = flags & RGM_DIRECTED,
                        .known_simple = !(flags & (RGM_LOOPS | RGM_MULTI)),
                        .nodes = rgm_nodes_share(nodes)};
    *edges = (rgm_edge_list){0};
    *graph = made;
    return RGM_OK;
}

RGM_KERNEL(rgm_node, copy_and_find_largest, (copy, ends, count), rgm_node *restrict copy,
           const rgm_node *restrict ends, size_t count)
{
    rgm_node largest = 0;
    for (size_t i = 0; i < count; i++) {
        copy[i] = ends[i];
        largest = ends[i] > largest ? ends[i] : largest;
    }
    return largest;
}

static rgm_status copy_edges(rgm_context *context, uint64_t n, const rgm_node *ends, uint64_t edges,
                             rgm_edge_list *list)
{
    RGM_TRY(rgm_memory_require(context, (double)edges * RGM_EDGE_BYTES, "the graph"));
    rgm_node *copy;
    RGM_TRY(rgm_edge_list_extend(context, list, edges, &copy));
    for (uint64_t first = 0; first < edges; first += RGM_STEPS_PER_POLL) {
        RGM_TRY(rgm_progress(context, "copying edges", (double)first / (double)edges));
        size_t count = 2 * rgm_min(RGM_STEPS_PER_POLL, edges - first);
        if (copy_and_find_largest[context->isa](copy + 2 * first, ends + 2 * first, count) >= n) {
            uint64_t end = 2 * first;
            while (ends[end] < n) {
                end++;
            }
            return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                            "edge %" PRIu64 " ends at node %" PRIu32
                            "; nodes must be below n = %" PRIu64,
                            end / 2, ends[end], n);
        }
    }
    return RGM_OK;
}

rgm_status rgm_graph_new_named(rgm_context *context, uint64_t n, const rgm_node *ends,
                               uint64_t edges, const char *const *names, uint32_t flags,
                               rgm_graph **graph)
{
    RGM_OUTPUT(context, graph);
    RGM_TRY(rgm_check_node_count(context, n));
    RGM_TRY(rgm_check_graph_flags(context, "a graph from an edge array", flags, RGM_DIRECTED));
    if (edges > 0) {
        RGM_REQUIRE(context, ends);
    }
    RGM_EDGE_LIST(list);
    RGM_TRY(copy_edges(context, n, ends, edges, &list));
    RGM_OWNED(rgm_nodes) nodes = NULL;
    if (names) {
        RGM_TRY(rgm_nodes_new(context, &nodes));
        RGM_TRY(rgm_names_add_all(context, &nodes->names, "names", names, n));
    }
    return rgm_graph_adopt(context, n, &list, nodes, flags | RGM_LOOPS | RGM_MULTI, graph);
}

rgm_status rgm_graph_new(rgm_context *context, uint64_t n, const rgm_node *ends, uint64_t edges,
                         uint32_t flags, rgm_graph **graph)
{
    return rgm_graph_new_named(context, n, ends, edges, NULL, flags, graph);
}

rgm_graph *rgm_graph_share(const rgm_graph *graph)
{
    rgm_add_share(&graph->shares);
    return (rgm_graph *)graph;
}

void rgm_graph_free(rgm_graph *graph)
{
    if (!graph || !rgm_drop_share(&graph->shares)) {
        return;
    }
    for (size_t direction = 0; direction < RGM_DIRECTION_COUNT; direction++) {
        rgm_adjacency_free(graph->adjacency[direction]);
        rgm_adjacency_free(graph->simple_adjacency[direction]);
    }
    rgm_adjacency_free(graph->oriented);
    rgm_nodes_free(graph->nodes);
    rgm_nodes_free(graph->revealed);
    rgm_attributes_clear(&graph->edge_attributes);
    if (graph->hidden.model) {
        graph->hidden.release(graph->hidden.model);
    }
    if (graph->holder) {
        rgm_graph_free((rgm_graph *)graph->holder);
    } else {
        free(graph->ends);
    }
    free(graph);
}

uint64_t rgm_graph_node_count(const rgm_graph *graph)
{
    return graph ? graph->n : 0;
}

uint64_t rgm_graph_edge_count(const rgm_graph *graph)
{
    return graph ? graph->edges : 0;
}

uint32_t rgm_graph_flags(const rgm_graph *graph)
{
    return graph && graph->directed ? RGM_DIRECTED : 0;
}

const rgm_node *rgm_graph_edges(const rgm_graph *graph)
{
    return graph ? graph->ends : NULL;
}

const char *rgm_graph_node_name(const rgm_graph *graph, rgm_node node)
{
    bool named = graph && node < graph->nodes->names.count;
    return named ? rgm_names_text(&graph->nodes->names, node) : NULL;
}

const char *rgm_graph_node_names(const rgm_graph *graph, size_t *size)
{
    if (size) {
        *size = graph ? graph->nodes->names.size : 0;
    }
    return rgm_graph_node_name(graph, 0);
}

rgm_status rgm_check_direction(rgm_context *context, uint32_t direction)
{
    if (direction > RGM_ALL) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "direction is %" PRIu32 "; it must be 0 (out), 1 (in) or 2 (all)",
                        direction);
    }
    return RGM_OK;
}

rgm_status rgm_graph_degrees(rgm_context *context, const rgm_graph *graph, uint32_t direction,
                             uint64_t *degrees)
{
    RGM_REQUIRE(context, graph);
    RGM_TRY(rgm_check_direction(context, direction));
    if (graph->n == 0) {
        return RGM_OK;
    }
    RGM_REQUIRE(context, degrees);
    RGM_TRY(rgm_zero_polled(context, degrees, graph->n * sizeof *degrees));
    bool both_ends = !graph->directed || direction == RGM_ALL;
    size_t step = both_ends ? 1 : 2;
    for (uint64_t first = 0; first < graph->edges; first += RGM_STEPS_PER_POLL) {
        RGM_TRY(rgm_progress(context, "counting degrees", (double)first / (double)graph->edges));
        uint64_t last = 2 * rgm_min(first + RGM_STEPS_PER_POLL, graph->edges);
        for (uint64_t end = 2 * first + (both_ends ? 0 : direction); end < last; end += step) {
            degrees[graph->ends[end]]++;
        }
    }
    return RGM_OK;
}
