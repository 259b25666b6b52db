/* Makes a graph with the same edges and other names, attributes, weight or modes. */
#include "core/arguments.h"
#include "core/pace.h"
#include "graph/levels.h"

#include <stdlib.h>

enum {
    KNOWN_FLAGS =
        RGM_DROP_NODE_ATTRIBUTES | RGM_DROP_EDGE_ATTRIBUTES | RGM_DROP_WEIGHT | RGM_DROP_MODES
};

uint32_t rgm_graph_numbering(const rgm_graph *graph)
{
    return (graph && graph->nodes->first_id ? RGM_NUMBERED_FROM_ONE : 0U) |
           (graph && graph->nodes->order_is_incidental ? RGM_NUMBERED_BY_APPEARANCE : 0U);
}

/* `subject` is "node" or "edge", and the graph has `length` of them. */
static rgm_status add_attributes(rgm_context *context, const char *subject, uint64_t length,
                                 const rgm_attribute *const *added, uint64_t count,
                                 rgm_attributes *list)
{
    for (uint64_t i = 0; i < count; i++) {
        if (!added || !added[i]) {
            return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "%s_attributes[%" PRIu64 "] is NULL",
                            subject, i);
        }
        if (added[i]->length != length) {
            return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                            "'%.80s' has %" PRIu64 " values; it must have one for each of the "
                            "%" PRIu64 " %ss",
                            added[i]->name, added[i]->length, length, subject);
        }
        RGM_TRY(rgm_attributes_put(context, list, added[i]));
    }
    return RGM_OK;
}

static rgm_status change_nodes(rgm_context *context, const rgm_annotations *changes, uint64_t n,
                               rgm_nodes *nodes)
{
    if (changes->flags & RGM_DROP_NODE_ATTRIBUTES) {
        rgm_attributes_clear(&nodes->attributes);
    }
    if (changes->flags & RGM_DROP_MODES) {
        free(RGM_TAKE(nodes->modes));
    }
    RGM_TRY(rgm_check_bits(context, "annotations.numbering", changes->numbering,
                           RGM_NUMBERED_FROM_ONE | RGM_NUMBERED_BY_APPEARANCE));
    nodes->first_id |= (changes->numbering & RGM_NUMBERED_FROM_ONE) != 0;
    nodes->order_is_incidental |= (changes->numbering & RGM_NUMBERED_BY_APPEARANCE) != 0;
    if (changes->names) {
        rgm_names_clear(&nodes->names);
        RGM_TRY(rgm_names_add_all(context, &nodes->names, "names", changes->names, n));
    }
    return add_attributes(context, "node", n, changes->node_attributes,
                          changes->node_attribute_count, &nodes->attributes);
}

static rgm_status mark_weight(rgm_context *context, const char *name, rgm_graph *graph)
{
    const rgm_attribute *given;
    RGM_TRY(rgm_graph_attribute(context, graph, RGM_OF_EDGES, name, &given));
    if (given->type == RGM_ATTRIBUTE_CATEGORY) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "the weight must hold numbers, but '%.80s' is a category", name);
    }
    graph->weight = given;
    if (given->type == RGM_ATTRIBUTE_REAL) {
        return RGM_OK;
    }
    RGM_OWNED(rgm_attribute) reals = NULL;
    RGM_TRY(rgm_attribute_new(context, name, RGM_ATTRIBUTE_REAL, given->length, &reals));
    RGM_FOR_POLLED (context, edge, given->length) {
        reals->reals[edge] = rgm_value_as_real(given, edge);
    }
    graph->weight = reals;
    return rgm_attributes_put(context, &graph->edge_attributes, reals);
}

static rgm_status change_edges(rgm_context *context, const rgm_annotations *changes,
                               const rgm_graph *old, rgm_graph *graph)
{
    const char *weight = changes->weight;
    if (!(changes->flags & RGM_DROP_EDGE_ATTRIBUTES)) {
        RGM_TRY(rgm_attributes_put_all(context, &graph->edge_attributes, &old->edge_attributes));
        if (!weight && !(changes->flags & RGM_DROP_WEIGHT)) {
            weight = rgm_attribute_name(old->weight);
        }
    }
    RGM_TRY(add_attributes(context, "edge", graph->edges, changes->edge_attributes,
                           changes->edge_attribute_count, &graph->edge_attributes));
    return weight ? mark_weight(context, weight, graph) : RGM_OK;
}

static rgm_status modes_from_attribute(rgm_context *context, const rgm_graph *graph,
                                       const char *name, uint8_t *modes)
{
    RGM_POOL(pool);
    rgm_levels levels;
    RGM_TRY(rgm_node_levels(context, graph, name, &pool, &levels));
    if (levels.count != 2) {
        return RGM_FAIL(context, RGM_ERROR_DATA,
                        "'%.80s' has %" PRIu64 " distinct values; to give the modes it must have 2",
                        name, levels.count);
    }
    RGM_FOR_POLLED (context, node, graph->n) {
        modes[node] = (uint8_t)levels.of_node[node];
    }
    return RGM_OK;
}

rgm_status rgm_check_modes(rgm_context *context, const rgm_graph *graph)
{
    const uint8_t *modes = graph->nodes->modes;
    RGM_FOR_POLLED (context, node, graph->n) {
        if (modes[node] > 1) {
            return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                            "modes[%" PRIu64 "] is %d; it must be 0 or 1", node, modes[node]);
        }
    }
    RGM_FOR_POLLED (context, edge, graph->edges) {
        const rgm_node *ends = graph->ends + 2 * edge;
        if (modes[ends[0]] == modes[ends[1]]) {
            char digits[2][RGM_REAL_TEXT_SIZE];
            return RGM_FAIL(context, RGM_ERROR_DATA,
                            "an edge joins '%.80s' and '%.80s', which are both in the %s mode",
                            rgm_node_id(graph->nodes, ends[0], digits[0]),
                            rgm_node_id(graph->nodes, ends[1], digits[1]),
                            modes[ends[0]] ? "second" : "first");
        }
    }
    return RGM_OK;
}

/* `nodes` are those of `graph`, which nobody else has yet. */
static rgm_status change_modes(rgm_context *context, const rgm_annotations *changes,
                               const rgm_graph *graph, rgm_nodes *nodes)
{
    if (changes->modes && changes->modes_by) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "give modes or modes_by, not both");
    }
    RGM_TRY(rgm_nodes_reserve_modes(context, nodes, graph->n));
    if (changes->modes) {
        RGM_TRY(rgm_copy_polled(context, nodes->modes, changes->modes, graph->n));
    } else {
        RGM_TRY(modes_from_attribute(context, graph, changes->modes_by, nodes->modes));
    }
    return rgm_check_modes(context, graph);
}

static rgm_status borrow_edges(rgm_context *context, const rgm_graph *graph, const rgm_nodes *nodes,
                               rgm_graph **borrower)
{
    *borrower = rgm_allocate(context, 1, sizeof **borrower);
    if (!*borrower) {
        return RGM_ERROR_MEMORY;
    }
    **borrower = (rgm_graph){.n = graph->n,
                             .edges = graph->edges,
                             .ends = graph->ends,
                             .directed = graph->directed,
                             .known_simple = graph->known_simple,
                             .nodes = rgm_nodes_share(nodes),
                             .holder = rgm_graph_share(rgm_edge_holder(graph))};
    return RGM_OK;
}

rgm_status rgm_graph_annotate(rgm_context *context, const rgm_graph *graph,
                              const rgm_annotations *annotations, rgm_graph **annotated)
{
    RGM_OUTPUT(context, annotated);
    RGM_REQUIRE(context, graph);
    rgm_annotations changes;
    RGM_TRY(rgm_read_options(context, annotations, &changes, sizeof changes));
    RGM_TRY(rgm_check_bits(context, "annotations.flags", changes.flags, KNOWN_FLAGS));
    const rgm_nodes *old_nodes = graph->nodes;
    if (!(changes.flags & RGM_DROP_NODE_ATTRIBUTES)) {
        RGM_TRY(rgm_graph_nodes(context, graph, &old_nodes));
    }
    RGM_OWNED(rgm_nodes) nodes = NULL;
    RGM_TRY(rgm_nodes_copy(context, old_nodes, graph->n, &nodes));
    RGM_TRY(change_nodes(context, &changes, graph->n, nodes));
    RGM_OWNED(rgm_graph) made = NULL;
    RGM_TRY(borrow_edges(context, graph, nodes, &made));
    RGM_TRY(change_edges(context, &changes, graph, made));
    if (changes.modes || changes.modes_by) {
        RGM_TRY(change_modes(context, &changes, made, nodes));
    }
    *annotated = RGM_TAKE(made);
    return RGM_OK;
}
