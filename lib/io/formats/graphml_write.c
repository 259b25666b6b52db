/* Writes GraphML. A name goes in the attribute "name", where igraph looks for it. If the names can
 * be ids, they are the ids too, where NetworkX and Gephi look. */
#include "io/format.h"
#include "io/formats/xml_write.h"

static void declare(rgm_output *output, const char *subject, const rgm_key_columns *columns)
{
    for (size_t i = 0; i < columns->count; i++) {
        rgm_write_text(&output->text, "<key id=\"");
        rgm_write_xml_key(output, columns, i);
        rgm_write_format(&output->text, "\" for=\"%s\" attr.name=\"", subject);
        rgm_xml_style.write_text(output, rgm_span_of(columns->items[i].key));
        rgm_write_format(&output->text, "\" attr.type=\"%s\"/>\n",
                         rgm_xml_type(columns->items[i].attribute));
    }
}

/* A missing value has no element. */
static void write_data(rgm_output *output, const rgm_key_columns *columns, uint64_t index)
{
    for (size_t i = 0; i < columns->count; i++) {
        if (!rgm_value_is_missing(columns->items[i].attribute, index)) {
            rgm_write_text(&output->text, "<data key=\"");
            rgm_write_xml_key(output, columns, i);
            rgm_write_text(&output->text, "\">");
            rgm_write_value(output, &rgm_xml_style, columns->items[i].attribute, index);
            rgm_write_text(&output->text, "</data>");
        }
    }
}

static void write_node(rgm_output *output, uint64_t node)
{
    const rgm_xml_plan *plan = output->state;
    bool is_empty = !output->names && plan->nodes.count == 0;
    rgm_write_text(&output->text, "<node id=\"");
    rgm_write_xml_id(output, node);
    rgm_write_text(&output->text, is_empty ? "\"/>\n" : "\">");
    if (output->names) {
        rgm_write_text(&output->text, "<data key=\"name\">");
        rgm_write_span(output, rgm_name_at(&output->spelled, node));
        rgm_write_text(&output->text, "</data>");
    }
    if (!is_empty) {
        write_data(output, &plan->nodes, node);
        rgm_write_text(&output->text, "</node>\n");
    }
}

static rgm_status begin_graphml(rgm_output *output)
{
    RGM_TRY(rgm_plan_xml(output));
    const rgm_xml_plan *plan = output->state;
    rgm_write_text(&output->text, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                                  "<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n");
    if (output->names) {
        rgm_write_format(&output->text,
                         "<key id=\"name\" for=\"node\" attr.name=\"%s\" attr.type=\"string\"/>\n",
                         plan->name_key);
    }
    declare(output, "node", &plan->nodes);
    declare(output, "edge", &plan->edges);
    rgm_write_format(&output->text, "<graph edgedefault=\"%s\">\n",
                     output->directed ? "directed" : "undirected");
    for (uint64_t node = 0; node < output->n && output->text.status == RGM_OK; node++) {
        write_node(output, node);
    }
    if (!plan->names_are_ids) {
        rgm_names_clear(&output->spelled);
    }
    return RGM_OK;
}

static void write_values(rgm_output *output, uint64_t index)
{
    const rgm_xml_plan *plan = output->state;
    rgm_write_text(&output->text, "\">");
    write_data(output, &plan->edges, index);
}

static void write_edges(rgm_output *output, const rgm_node *ends, size_t count)
{
    static const rgm_edge_layout bare = {{"<edge source=\"", "\" target=\"", "\"/>\n", 0}};
    static const rgm_edge_layout with_data = {{"<edge source=\"", "\" target=\"", "</edge>\n", 0},
                                              .values = write_values};
    rgm_write_edge_rows(output, output->edge_attributes.count > 0 ? &with_data : &bare, ends,
                        count);
}

static void end_graphml(rgm_output *output)
{
    rgm_write_text(&output->text, "</graph>\n</graphml>\n");
}

const rgm_format_writer rgm_graphml_writer = {.holds_node_attributes = true,
                                              .begin = begin_graphml,
                                              .write_edges = write_edges,
                                              .end = end_graphml};
