/* Cytoscape's SIF: "source relation target...", or a lone node. In a file with tabs, names may hold
 * blanks. SIF has no direction, so we write the relation "directed" or "undirected". */
#include "io/format.h"
#include "io/node_list.h"

static rgm_span take_field(rgm_span *rest, bool by_tabs)
{
    if (!by_tabs) {
        return rgm_span_word(rest);
    }
    rgm_span field = RGM_NO_SPAN;
    while (field.length == 0 && rest->length > 0) {
        field = rgm_span_trim(rgm_span_cut(rest, '\t'));
    }
    return field;
}

static rgm_status read_line(rgm_reader *reader, rgm_span line, bool by_tabs, bool *states_direction)
{
    rgm_span source = take_field(&line, by_tabs);
    rgm_span relation = take_field(&line, by_tabs);
    rgm_span target = take_field(&line, by_tabs);
    if (relation.length == 0) {
        rgm_node node;
        return rgm_name_table_add(reader->context, &reader->ids, source, &node);
    }
    if (target.length == 0) {
        return RGM_BROKEN(&reader->source, "the relation '%.*s' has no target",
                          RGM_QUOTE(relation));
    }
    *states_direction |= rgm_span_among(relation, "directed undirected");
    rgm_edge_kind kind = rgm_span_among(relation, "directed") ? RGM_ARCS : RGM_EDGES;
    for (; target.length > 0; target = take_field(&line, by_tabs)) {
        RGM_TRY(rgm_add_edge_by_ids(reader, source, target, kind, RGM_NO_SPAN));
    }
    return RGM_OK;
}

static rgm_status read_sif(rgm_reader *reader)
{
    rgm_source *source = &reader->source;
    const size_t lookahead = 64 << 10;
    while (rgm_source_unread(source).length < lookahead && rgm_source_fill(source)) {
    }
    bool by_tabs = memchr(source->at, '\t', rgm_min(rgm_source_unread(source).length, lookahead));
    bool states_direction = false;
    for (rgm_span line; rgm_source_content(source, "#", &line);) {
        by_tabs = by_tabs || memchr(line.text, '\t', line.length);
        RGM_TRY(read_line(reader, line, by_tabs, &states_direction));
    }
    RGM_TRY(source->status);
    reader->kinds = states_direction ? reader->kinds : RGM_UNSTATED;
    return rgm_number_by_ids(reader);
}

static bool fits(rgm_span name)
{
    return strcspn(name.text, "\t\r\n") == name.length && !rgm_span_opens_with(name, '#') &&
           !rgm_span_opens_with(name, '\xef') && rgm_span_trim(name).length == name.length;
}

static void write_name(rgm_output *output, uint64_t node, const char *after)
{
    char digits[RGM_DECIMAL_SIZE];
    rgm_write_span(output, rgm_output_name(output, node, digits));
    rgm_write_text(&output->text, after);
}

static rgm_status write_sif(rgm_output *output)
{
    const rgm_graph *graph = output->graph;
    RGM_TRY(rgm_output_require_ids(output));
    for (uint64_t node = 0; output->names && node < output->n; node++) {
        if (!fits(rgm_name_at(output->names, node))) {
            rgm_output_drop_names(output, "SIF cannot quote a tab, a line break, a blank at either "
                                          "end or a leading #");
        }
    }
    if (graph->directed && graph->edges == 0) {
        return rgm_output_refuse(output, "SIF", "the direction of a graph with no arcs");
    }
    RGM_POOL(pool);
    uint8_t *touched;
    RGM_TRY(rgm_output_mark_touched(output, &pool, &touched));
    for (uint64_t i = 0; i < graph->edges && output->text.status == RGM_OK; i++) {
        write_name(output, graph->ends[2 * i], graph->directed ? "\tdirected\t" : "\tundirected\t");
        write_name(output, graph->ends[2 * i + 1], "\n");
    }
    for (uint64_t node = 0; node < graph->n && output->text.status == RGM_OK; node++) {
        if (!touched[node]) {
            write_name(output, node, graph->edges > 0 ? "\n" : "\t\n");
        }
    }
    return RGM_OK;
}

const rgm_file_format rgm_sif_format = {
    .name = "sif", .aliases = "", .extensions = "sif", .read = read_sif, .begin = write_sif};
