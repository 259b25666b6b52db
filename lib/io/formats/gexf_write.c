/* Writes Gephi's GEXF 1.2, which every release of NetworkX and Gephi reads. A name is its node's
 * label, and its id too if the names can be ids. */
#include "io/format.h"
#include "io/formats/xml_write.h"

/* Declares the attributes of nodes or edges. GEXF has the weight in the edge's own tag, and needs
 * it declared only to give it another name, or to show that some edges have none. Otherwise those
 * would weigh 1. */
static void declare(rgm_output *output, const char *subject, const rgm_key_columns *columns,
                    const char *name_key)
{
    if (columns->count == 0 && !name_key) {
        return;
    }
    rgm_write_format(&output->text, "<attributes class=\"%s\" mode=\"static\">\n", subject);
    if (name_key) {
        rgm_write_format(&output->text, "<attribute id=\"name\" title=\"%s\" type=\"string\"/>\n",
                         name_key);
    }
    for (size_t i = 0; i < columns->count; i++) {
        rgm_write_text(&output->text, "<attribute id=\"");
        rgm_write_xml_key(output, columns, i);
        rgm_write_text(&output->text, "\" title=\"");
        rgm_xml_style.write_text(output, rgm_span_of(columns->items[i].key));
        rgm_write_format(&output->text, "\" type=\"%s\"/>\n",
                         rgm_xml_type(columns->items[i].attribute));
    }
    rgm_write_text(&output->text, "</attributes>\n");
}

static void open_value(rgm_output *output, bool *has_values)
{
    rgm_write_text(&output->text,
                   *has_values ? "<attvalue for=\"" : "><attvalues><attvalue for=\"");
    *has_values = true;
}

/* Ends the start tag of a node or an edge, and writes its values and its `end` tag. */
static void finish_element(rgm_output *output, const rgm_key_columns *columns, uint64_t index,
                           bool has_values, const char *end)
{
    for (size_t i = 0; i < columns->count; i++) {
        const rgm_key_column *column = &columns->items[i];
        if (column->role != RGM_ROLE_WEIGHT && !rgm_value_is_missing(column->attribute, index)) {
            open_value(output, &has_values);
            rgm_write_xml_key(output, columns, i);
            rgm_write_text(&output->text, "\" value=\"");
            rgm_write_value(output, &rgm_xml_style, column->attribute, index);
            rgm_write_text(&output->text, "\"/>");
        }
    }
    rgm_write_text(&output->text, has_values ? end : "/>");
}

/* Whether the names are also written as an attribute. Labels that repeat would be read as classes
 * and not as names. */
static bool has_name_values(const rgm_output *output)
{
    const rgm_xml_plan *plan = output->state;
    return output->names && !plan->names_are_ids;
}

static void write_node(rgm_output *output, uint64_t node)
{
    const rgm_xml_plan *plan = output->state;
    char digits[RGM_DECIMAL_SIZE];
    rgm_span label =
        output->names ? rgm_name_at(&output->spelled, node) : rgm_span_of_number(digits, node);
    bool has_values = false;
    rgm_write_text(&output->text, "<node id=\"");
    rgm_write_xml_id(output, node);
    rgm_write_text(&output->text, "\" label=\"");
    rgm_write_span(output, label);
    rgm_write_byte(output, '"');
    if (has_name_values(output)) {
        open_value(output, &has_values);
        rgm_write_text(&output->text, "name\" value=\"");
        rgm_write_span(output, label);
        rgm_write_text(&output->text, "\"/>");
    }
    finish_element(output, &plan->nodes, node, has_values, "</attvalues></node>");
    rgm_write_byte(output, '\n');
}

static rgm_status begin_gexf(rgm_output *output)
{
    RGM_TRY(rgm_plan_xml(output));
    const rgm_xml_plan *plan = output->state;
    rgm_write_format(&output->text,
                     "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                     "<gexf xmlns=\"http://www.gexf.net/1.2draft\" version=\"1.2\">\n"
                     "<graph defaultedgetype=\"%s\" mode=\"static\">\n",
                     output->directed ? "directed" : "undirected");
    declare(output, "node", &plan->nodes, has_name_values(output) ? plan->name_key : NULL);
    declare(output, "edge", &plan->edges, NULL);
    rgm_write_text(&output->text, "<nodes>\n");
    for (uint64_t node = 0; node < output->n && output->text.status == RGM_OK; node++) {
        write_node(output, node);
    }
    rgm_write_text(&output->text, "</nodes>\n<edges>\n");
    if (!plan->names_are_ids) {
        rgm_names_clear(&output->spelled);
    }
    return RGM_OK;
}

static void write_values(rgm_output *output, uint64_t index)
{
    const rgm_xml_plan *plan = output->state;
    rgm_write_number(output, "\" id=\"", index);
    if (output->weight && !rgm_value_is_missing(output->weight, index)) {
        rgm_write_text(&output->text, "\" weight=\"");
        rgm_write_value(output, &rgm_xml_style, output->weight, index);
    }
    rgm_write_byte(output, '"');
    finish_element(output, &plan->edges, index, false, "</attvalues></edge>");
}

static void write_edges(rgm_output *output, const rgm_node *ends, size_t count)
{
    static const rgm_edge_layout layout = {{"<edge source=\"", "\" target=\"", "\n", 0},
                                           .values = write_values};
    rgm_write_edge_rows(output, &layout, ends, count);
}

static void end_gexf(rgm_output *output)
{
    rgm_write_text(&output->text, "</edges>\n</graph>\n</gexf>\n");
}

const rgm_format_writer rgm_gexf_writer = {.holds_node_attributes = true,
                                           .begin = begin_gexf,
                                           .write_edges = write_edges,
                                           .end = end_gexf};
