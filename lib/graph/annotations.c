/* Reads a graph's attributes, weight and modes. annotate.c changes them. */
#include "graph/graph.h"

/* Threads that race each work out their own copy of the hidden structure, and the first to finish
 * wins, as in rgm_kept_rows(). */
rgm_status rgm_graph_nodes(rgm_context *context, const rgm_graph *graph, const rgm_nodes **nodes)
{
    const rgm_hidden_structure *hidden = &graph->hidden;
    *nodes = hidden->model ? atomic_load(&graph->revealed) : graph->nodes;
    if (*nodes) {
        return RGM_OK;
    }
    RGM_OWNED(rgm_nodes) made = NULL;
    RGM_TRY(rgm_nodes_copy(context, graph->nodes, graph->n, &made));
    RGM_TRY(hidden->reveal(context, hidden->model, hidden->key, &made->attributes));
    if (atomic_compare_exchange_strong(&((rgm_graph *)graph)->revealed, nodes, made)) {
        *nodes = RGM_TAKE(made);
    }
    return RGM_OK;
}

static rgm_status list_of(rgm_context *context, const rgm_graph *graph, uint32_t of,
                          const rgm_attributes **list)
{
    RGM_REQUIRE(context, graph);
    if (of > RGM_OF_EDGES) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "of is %" PRIu32 "; it must be 0 (nodes) or 1 (edges)", of);
    }
    *list = &graph->edge_attributes;
    if (of == RGM_OF_NODES) {
        const rgm_nodes *nodes;
        RGM_TRY(rgm_graph_nodes(context, graph, &nodes));
        *list = &nodes->attributes;
    }
    return RGM_OK;
}

rgm_status rgm_graph_attributes(rgm_context *context, const rgm_graph *graph, uint32_t of,
                                const rgm_attribute *const **attributes, uint64_t *count)
{
    if (count) {
        *count = 0;
    }
    RGM_OUTPUT(context, attributes);
    RGM_REQUIRE(context, count);
    const rgm_attributes *list;
    RGM_TRY(list_of(context, graph, of, &list));
    *attributes = list->items;
    *count = list->count;
    return RGM_OK;
}

rgm_status rgm_graph_attribute(rgm_context *context, const rgm_graph *graph, uint32_t of,
                               const char *name, const rgm_attribute **attribute)
{
    RGM_OUTPUT(context, attribute);
    RGM_REQUIRE(context, name);
    const rgm_attributes *list;
    RGM_TRY(list_of(context, graph, of, &list));
    *attribute = rgm_attributes_find(list, name);
    if (*attribute) {
        return RGM_OK;
    }
    char known[RGM_MESSAGE_SIZE] = "";
    for (size_t i = 0; i < list->count; i++) {
        rgm_append_to_list(known, sizeof known, list->items[i]->name);
    }
    const char *subject = of == RGM_OF_NODES ? "node" : "edge";
    return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "unknown %s attribute '%.80s'; the %ss have %s",
                    subject, name, subject, list->count ? known : "none");
}

const rgm_attribute *rgm_graph_weight(const rgm_graph *graph)
{
    return graph ? graph->weight : NULL;
}

const uint8_t *rgm_graph_modes(const rgm_graph *graph)
{
    return graph ? graph->nodes->modes : NULL;
}
