/* Writes GML. Its keys are plain words, and it has no booleans and no mark for the weight, so a
 * comment declares each attribute: "# librgm node|edge ROLE TYPE KEY NAME". */
#include "io/format.h"
#include "io/formats/entities.h"
#include "io/formats/provenance_write.h"
#include "io/write/keys.h"
#include "io/write/value_text.h"

static void write_string(rgm_output *output, rgm_span text)
{
    rgm_write_byte(output, '"');
    rgm_write_escaped(output, text, RGM_ESCAPE_GML);
    rgm_write_byte(output, '"');
}

/* A missing value has no pair. */
static void write_pairs(rgm_output *output, const rgm_key_columns *columns, uint64_t index)
{
    static const rgm_value_style style = {"", {"0", "1"}, {"+INF", "-INF"}, write_string};
    for (size_t i = 0; i < columns->count; i++) {
        const rgm_key_column *column = &columns->items[i];
        if (!rgm_value_is_missing(column->attribute, index)) {
            rgm_write_text(&output->text, "\n  ");
            rgm_write_text(&output->text, column->key);
            rgm_write_byte(output, ' ');
            rgm_write_value(output, &style, column->attribute, index);
        }
    }
}

static void declare(rgm_output *output, const char *subject, const rgm_key_columns *columns)
{
    for (size_t i = 0; i < columns->count; i++) {
        const rgm_key_column *column = &columns->items[i];
        rgm_write_format(&output->text, "# librgm %s %s %s ", subject, rgm_role_word(column->role),
                         rgm_attribute_type_word(column->attribute->type));
        rgm_write_text(&output->text, column->key);
        rgm_write_byte(output, ' ');
        rgm_write_percent_encoded(output, rgm_span_of(column->attribute->name));
        rgm_write_byte(output, '\n');
    }
}

/* NetworkX needs a label on every node, and to be told of repeated edges. NetworKit needs a line
 * for each key, and nothing above the graph. */
static rgm_status begin_gml(rgm_output *output)
{
    static const rgm_key_rules node_rules = {"id label inf nan", true, true};
    static const rgm_key_rules edge_rules = {"id source target directed key inf nan", true, false};
    rgm_key_columns nodes;
    rgm_key_columns *edges = rgm_pool_array(output->context, &output->pool, 1, sizeof *edges);
    bool repeats;
    RGM_TRY(output->pool.status);
    RGM_TRY(rgm_choose_keys(output, RGM_OF_NODES, &node_rules, &nodes));
    RGM_TRY(rgm_choose_keys(output, RGM_OF_EDGES, &edge_rules, edges));
    RGM_TRY(rgm_output_has_repeats(output, &repeats));
    output->state = edges;
    rgm_write_number(output, "graph [\ndirected ", output->directed);
    rgm_write_text(&output->text, repeats ? "\nmultigraph 1\n" : "\n");
    if (output->options.spec) {
        rgm_write_provenance(output, '#', "graph");
    }
    declare(output, "node", &nodes);
    declare(output, "edge", edges);
    for (uint64_t node = 0; node < output->n && output->text.status == RGM_OK; node++) {
        rgm_write_number(output, "node [\n  id ", node);
        rgm_write_text(&output->text, "\n  label \"");
        rgm_write_escaped_name(output, node, RGM_ESCAPE_GML);
        rgm_write_byte(output, '"');
        write_pairs(output, &nodes, node);
        rgm_write_text(&output->text, "\n]\n");
    }
    return RGM_OK;
}

static void write_values(rgm_output *output, uint64_t index)
{
    write_pairs(output, output->state, index);
}

static void write_edges(rgm_output *output, const rgm_node *ends, size_t count)
{
    rgm_edge_layout layout = {{"edge [\n  source ", "\n  target ", "\n]\n", 0},
                              .values = output->edge_attributes.count > 0 ? write_values : NULL};
    rgm_write_edge_rows(output, &layout, ends, count);
}

static void end_gml(rgm_output *output)
{
    rgm_write_text(&output->text, "]\n");
}

const rgm_format_writer rgm_gml_writer = {
    .holds_node_attributes = true, .begin = begin_gml, .write_edges = write_edges, .end = end_gml};
