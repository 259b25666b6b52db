/* Turns what a format has read into a graph, as the options ask. */
#include "core/advice.h"
#include "core/pace.h"
#include "io/nodes/identity.h"
#include "io/table/absent_ties.h"

#include <stdlib.h>

/* Makes an attribute of the weights that came with the edges, with no copy. */
static rgm_status adopt_weights(rgm_reader *reader)
{
    RGM_OWNED(rgm_attribute) made = NULL;
    if (!reader->weight_name[0]) {
        rgm_reader_name_weight(reader, rgm_span_of("weight"));
    }
    RGM_TRY(rgm_reader_reserve_weights(reader, 1));
    RGM_TRY(rgm_attribute_new(reader->context, reader->weight_name, RGM_ATTRIBUTE_REAL, 0, &made));
    free(made->reals);
    made->reals = RGM_TAKE(reader->weights);
    made->length = reader->edges.count;
    return rgm_attributes_put(reader->context, &reader->edge_attributes, made);
}

static rgm_status make_attributes(rgm_reader *reader)
{
    if (reader->weighted) {
        RGM_TRY(adopt_weights(reader));
    }
    RGM_TRY(rgm_cell_table_finish(reader->context, &reader->node_cells, reader->n,
                                  &reader->node_attributes));
    return rgm_cell_table_finish(reader->context, &reader->edge_cells, reader->edges.count,
                                 &reader->edge_attributes);
}

static const rgm_attribute *weight_of(const rgm_reader *reader)
{
    return rgm_attributes_find(&reader->edge_attributes, reader->weight_name);
}

/* Leaves in `weight_name` an attribute of numbers, or nothing. */
static rgm_status choose_weight(rgm_reader *reader)
{
    const char *asked = reader->options.weight;
    bool is_needed = rgm_reader_has(reader, RGM_INPUT_MIN_WEIGHT);
    if (!is_needed && !reader->is_edge_table && rgm_reader_has(reader, RGM_INPUT_NO_ATTRIBUTES)) {
        return RGM_OK;
    }
    if (asked) {
        rgm_reader_name_weight(reader, rgm_span_of(asked));
    }
    const rgm_attribute *weight = weight_of(reader);
    if (weight && weight->type == RGM_ATTRIBUTE_CATEGORY) {
        reader->weight_name[0] = '\0';
        return asked || is_needed
                   ? RGM_REFUSE(reader, ": the weight must hold numbers, but '%.80s' has text",
                                weight->name)
                   : RGM_OK;
    }
    if (weight || reader->edges.count == 0 || !(asked || is_needed)) {
        return RGM_OK;
    }
    char known[RGM_MESSAGE_SIZE / 4] = "";
    for (size_t i = 0; i < reader->edge_attributes.count; i++) {
        rgm_append_to_list(known, sizeof known, reader->edge_attributes.items[i]->name);
    }
    if (asked) {
        return RGM_REFUSE(reader,
                          " has no edge attribute '%.80s' to be the weight; the edges have %s",
                          asked, known[0] ? known : "none");
    }
    return known[0] ? RGM_REFUSE(reader, " has no weights to compare; name one of %s with %s",
                                 known, RGM_OPTION(reader->context, "weight", "NAME"))
                    : RGM_REFUSE(reader, " has no weights for %s to compare",
                                 RGM_OPTION(reader->context, "min-weight", "W"));
}

/* Makes the attributes of new edge i those of the old edge old[i]. */
static rgm_status pick_edge_attributes(rgm_reader *reader, const uint64_t *old)
{
    RGM_ATTRIBUTES(all);
    all = reader->edge_attributes;
    reader->edge_attributes = (rgm_attributes){0};
    return rgm_attributes_pick(reader->context, &all, old, reader->edges.count,
                               &reader->edge_attributes);
}

rgm_status rgm_reader_keep_edges(rgm_reader *reader, const uint64_t *kept, uint64_t count)
{
    rgm_node *ends = reader->edges.ends;
    RGM_FOR_POLLED (reader->context, i, count) {
        memmove(ends + 2 * i, ends + 2 * kept[i], RGM_EDGE_BYTES);
        if (reader->kind_of) {
            reader->kind_of[i] = reader->kind_of[kept[i]];
        }
    }
    reader->source.has_dropped_text |= count < reader->edges.count;
    reader->edges.count = count;
    return pick_edge_attributes(reader, kept);
}

static rgm_status drop_light_edges(rgm_reader *reader)
{
    const rgm_attribute *weight = weight_of(reader);
    size_t all = reader->edges.count;
    size_t count = 0;
    size_t missing = 0;
    RGM_POOL(pool);
    uint64_t *kept = rgm_pool_array(reader->context, &pool, all, sizeof *kept);
    RGM_TRY(pool.status);
    RGM_FOR_POLLED (reader->context, i, all) {
        double value = rgm_value_as_real(weight, i);
        missing += isnan(value) != 0;
        kept[count] = i;
        count += (isnan(value) ? 1 : value) >= reader->options.min_weight;
    }
    RGM_TRY(rgm_reader_keep_edges(reader, kept, count));
    if (!rgm_reader_has_node_table(reader)) {
        RGM_TRY(rgm_reader_drop_isolated(reader));
    }
    if (missing > 0) {
        rgm_put_note(reader->report, "Edges with no weight (%zu) count as weighing 1.", missing);
    }
    rgm_put_note(
        reader->report, "Edges that weigh at least %.15g: %zu of %zu. Nodes %s: %" PRIu64 ".",
        reader->options.min_weight, count, all,
        rgm_reader_has_node_table(reader) ? "in the node table" : "that they touch", reader->n);
    return RGM_OK;
}

static rgm_status note_zero_weights(rgm_reader *reader)
{
    uint64_t zeros;
    RGM_TRY(rgm_count_zeros(reader->context, weight_of(reader), &zeros));
    if (zeros > 0) {
        rgm_put_note(reader->report, "Edges that weigh 0 (%" PRIu64 ") are kept; %s can drop them.",
                     zeros, RGM_OPTION(reader->context, "min-weight", "W"));
    }
    return RGM_OK;
}

static rgm_status add_opposite_arcs(rgm_reader *reader)
{
    rgm_edge_list *edges = &reader->edges;
    RGM_POOL(pool);
    bool has_attributes = reader->edge_attributes.count > 0;
    uint64_t *old =
        rgm_pool_array(reader->context, &pool, has_attributes ? 2 * edges->count : 0, sizeof *old);
    RGM_TRY(pool.status);
    RGM_FOR_POLLED (reader->context, i, edges->count) {
        rgm_node u = edges->ends[2 * i];
        rgm_node v = edges->ends[2 * i + 1];
        if (has_attributes) {
            old[i] = old[edges->count] = i;
        }
        if (u != v && (reader->symmetric || (reader->kind_of && reader->kind_of[i] == RGM_EDGES))) {
            RGM_TRY(rgm_edge_list_add(reader->context, edges, v, u));
        }
    }
    return pick_edge_attributes(reader, old);
}

static rgm_status settle_direction(rgm_reader *reader, bool *directed)
{
    bool is_given = rgm_reader_has(reader, RGM_INPUT_DIRECTED | RGM_INPUT_UNDIRECTED);
    bool is_mixed = reader->kinds == (RGM_EDGES | RGM_ARCS);
    *directed = is_given ? rgm_reader_has(reader, RGM_INPUT_DIRECTED) : reader->kinds & RGM_ARCS;
    bool is_assumed = !is_given && reader->kinds == RGM_UNSTATED && !reader->modes;
    rgm_put_boolean(reader->report, NULL, "direction_assumed", is_assumed);
    if (is_assumed) {
        rgm_put_note(reader->report,
                     "The file does not state a direction, so the graph is read as undirected; %s "
                     "reads arcs.",
                     RGM_SWITCH(reader->context, "directed"));
    }
    if (*directed && is_mixed) {
        rgm_put_note(reader->report,
                     "The file mixes arcs and edges; each edge is read as two arcs.");
    }
    if (*directed && (is_mixed || reader->symmetric)) {
        RGM_TRY(add_opposite_arcs(reader));
    }
    rgm_node *ends = reader->edges.ends;
    RGM_FOR_POLLED (reader->context, i,
                    rgm_reader_has(reader, RGM_INPUT_REVERSE) ? reader->edges.count : 0) {
        rgm_node source = ends[2 * i];
        ends[2 * i] = ends[2 * i + 1];
        ends[2 * i + 1] = source;
    }
    return RGM_OK;
}

static rgm_status adopt_graph(rgm_reader *reader, bool directed, rgm_graph **graph)
{
    RGM_OWNED(rgm_nodes) nodes = NULL;
    RGM_TRY(rgm_nodes_new(reader->context, &nodes));
    nodes->first_id = reader->names.count == 0 ? (uint32_t)reader->first_number : 0;
    nodes->order_is_incidental = reader->order_is_incidental;
    nodes->modes = RGM_TAKE(reader->modes);
    nodes->attributes = reader->node_attributes;
    reader->node_attributes = (rgm_attributes){0};
    if (!rgm_names_are_numbers(&reader->names)) {
        nodes->names = reader->names;
        reader->names = (rgm_names){0};
    }
    RGM_TRY(rgm_graph_adopt(reader->context, reader->n, &reader->edges, nodes,
                            (directed ? RGM_DIRECTED : 0) | RGM_LOOPS | RGM_MULTI, graph));
    (*graph)->weight = weight_of(reader);
    (*graph)->edge_attributes = reader->edge_attributes;
    reader->edge_attributes = (rgm_attributes){0};
    return RGM_OK;
}

/* Checks the modes, makes the weight real, and drops what the caller does not want. */
static rgm_status annotate(rgm_reader *reader, rgm_graph *built, rgm_graph **graph)
{
    rgm_annotations changes = {sizeof changes, .modes_by = reader->options.two_mode_by};
    if (rgm_reader_has(reader, RGM_INPUT_NO_ATTRIBUTES) &&
        built->edge_attributes.count + built->nodes->attributes.count > 0) {
        changes.flags = RGM_DROP_NODE_ATTRIBUTES | RGM_DROP_EDGE_ATTRIBUTES;
    }
    if (built->nodes->modes && !changes.modes_by) {
        rgm_status status = rgm_check_modes(reader->context, built);
        if (status == RGM_ERROR_DATA) {
            return RGM_REFUSE(reader, ": %s; %s reads one mode", reader->context->error,
                              RGM_SWITCH(reader->context, "one-mode"));
        }
        RGM_TRY(status);
    }
    RGM_OWNED(rgm_graph) with_modes = NULL;
    if (changes.modes_by || (built->weight && built->weight->type != RGM_ATTRIBUTE_REAL)) {
        rgm_annotations modes = {sizeof modes, .modes_by = RGM_TAKE(changes.modes_by)};
        RGM_TRY(rgm_graph_annotate(reader->context, built, &modes, &with_modes));
        built = with_modes;
    }
    if (changes.flags) {
        return rgm_graph_annotate(reader->context, built, &changes, graph);
    }
    *graph = rgm_graph_share(built);
    return RGM_OK;
}

rgm_status rgm_reader_finish(rgm_reader *reader, rgm_graph **graph)
{
    RGM_TRY(rgm_source_drain(&reader->source));
    if (reader->source.has_trailing_bytes) {
        rgm_put_note(reader->report, "The bytes that follow the gzip data are ignored.");
    }
    RGM_TRY(make_attributes(reader));
    RGM_TRY(choose_weight(reader));
    if (reader->is_edge_table && !reader->provenance.is_ours) {
        rgm_note_spoilt_numbers(reader, &reader->edge_attributes);
    }
    RGM_TRY(rgm_settle_nodes(reader));
    if (reader->is_edge_table) {
        RGM_TRY(rgm_drop_absent_ties(reader));
    }
    if (rgm_reader_has(reader, RGM_INPUT_MIN_WEIGHT)) {
        RGM_TRY(drop_light_edges(reader));
    } else if (!reader->edge_cells.is_skipped) {
        RGM_TRY(note_zero_weights(reader));
    }
    bool directed;
    RGM_TRY(settle_direction(reader, &directed));
    rgm_put_boolean(reader->report, NULL, "text_dropped",
                    reader->source.has_dropped_text || reader->source.has_trailing_bytes);
    if (reader->n == 0) {
        rgm_put_note(reader->report, "The graph has no nodes.");
    }
    RGM_OWNED(rgm_graph) built = NULL;
    RGM_TRY(adopt_graph(reader, directed, &built));
    return annotate(reader, built, graph);
}
