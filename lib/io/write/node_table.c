#include "io/write/node_table.h"

#include "io/write/field_text.h"
#include "io/write/losses.h"

static void write_row(rgm_output *table, const rgm_output *graph, uint64_t node, bool has_names)
{
    if (graph->names) {
        rgm_write_field(table, rgm_name_at(graph->names, node));
    } else {
        rgm_write_number(
            table, "", graph->has_labels ? node : rgm_place_of(graph, node) + graph->first_number);
    }
    if (has_names) {
        rgm_write_byte(table, table->separator);
        rgm_write_text_field(table, rgm_name_at(table->names, node));
    }
    rgm_write_fields(table, &table->node_attributes, node);
    if (table->modes) {
        rgm_write_byte(table, table->separator);
        rgm_write_byte(table, table->modes[node] ? '2' : '1');
    }
    rgm_write_byte(table, '\n');
}

/* Whether a node attribute `mode` already holds the modes, as after reading such a table. */
static bool has_modes_as_attribute(const rgm_output *table)
{
    const rgm_attribute *mode = rgm_attributes_find(&table->node_attributes, "mode");
    bool has = table->modes && mode && mode->type == RGM_ATTRIBUTE_INTEGER;
    for (uint64_t node = 0; has && node < table->n; node++) {
        has = mode->integers[node] == 1 + table->modes[node];
    }
    return has;
}

rgm_status rgm_write_node_table(rgm_output *table, const rgm_output *graph)
{
    bool has_names = table->names && !graph->names;
    if (has_modes_as_attribute(table)) {
        table->modes = NULL;
    }
    char reserved[sizeof "id name mode"];
    rgm_format(reserved, sizeof reserved, "id%s%s", has_names ? " name" : "",
               table->modes ? " mode" : "");
    table->separator = table->separator == '\t' ? '\t' : ',';
    rgm_write_text(&table->text, "id");
    if (has_names) {
        rgm_write_format(&table->text, "%cname", table->separator);
    }
    RGM_TRY(rgm_write_column_names(table, RGM_OF_NODES, reserved));
    if (table->modes) {
        rgm_write_format(&table->text, "%cmode", table->separator);
    }
    rgm_write_byte(table, '\n');
    for (uint64_t place = 0; place < table->n && table->text.status == RGM_OK; place++) {
        write_row(table, graph, rgm_node_at(graph, place), has_names);
    }
    return table->text.status;
}
