/* A name goes in the attribute "name", where igraph looks for it. If the names can be ids, they are
 * the ids too, where NetworkX and Gephi look. */
#include "io/formats/graphml_write.h"

#include "io/formats/entities.h"
#include "io/stream/edge_text.h"

static void write_name(rgm_output *output, uint64_t node)
{
    rgm_write_escaped_name(output, node, RGM_ESCAPE_XML);
}

static void write_node(rgm_output *output, uint64_t node, bool names_are_ids)
{
    rgm_write_text(&output->text, "<node id=\"");
    if (names_are_ids) {
        rgm_write_span(output, rgm_name_at(&output->spelled, node));
    } else {
        rgm_write_number(output, "", node);
    }
    if (output->names) {
        rgm_write_text(&output->text, "\"><data key=\"name\">");
        rgm_write_span(output, rgm_name_at(&output->spelled, node));
    }
    rgm_write_text(&output->text, output->names ? "</data></node>\n" : "\"/>\n");
}

rgm_status rgm_begin_graphml(rgm_output *output)
{
    for (uint64_t node = 0; output->names && node < output->n; node++) {
        if (!rgm_is_xml_text(rgm_name_at(output->names, node))) {
            rgm_output_drop_names(output, "XML holds only UTF-8 with no control characters");
        }
    }
    bool names_are_ids;
    RGM_TRY(rgm_names_are_ids(output, &names_are_ids));
    RGM_TRY(rgm_spell_names(output, write_name));
    rgm_write_text(&output->text, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                                  "<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n");
    if (output->names) {
        rgm_write_text(&output->text,
                       "<key id=\"name\" for=\"node\" attr.name=\"name\" attr.type=\"string\"/>\n");
    }
    rgm_write_format(&output->text, "<graph edgedefault=\"%s\">\n",
                     output->directed ? "directed" : "undirected");
    for (uint64_t node = 0; node < output->n && output->text.status == RGM_OK; node++) {
        write_node(output, node, names_are_ids);
    }
    if (!names_are_ids) {
        rgm_names_clear(&output->spelled);
    }
    return RGM_OK;
}

void rgm_write_graphml_edges(rgm_output *output, const rgm_node *ends, size_t count)
{
    static const rgm_edge_pattern pattern = {"<edge source=\"", "\" target=\"", "\"/>\n", 0};
    rgm_write_edges(output, &pattern, ends, count);
}

void rgm_end_graphml(rgm_output *output)
{
    rgm_write_text(&output->text, "</graph>\n</graphml>\n");
}
