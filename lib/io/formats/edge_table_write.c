/* Writes edge lists, between blanks or as CSV or TSV. The edges' attributes are further columns.
 * CSV and TSV get no comments, since spreadsheets, R and pandas would take those for rows. */
#include "core/advice.h"
#include "core/text.h"
#include "io/format.h"
#include "io/formats/provenance_write.h"
#include "io/table/edge_columns.h"
#include "io/write/field_text.h"
#include "io/write/losses.h"

static rgm_status note_isolated_nodes(rgm_output *output)
{
    if (!output->graph || output->n / 64 > output->graph->edges) {
        rgm_note_node_loss(output, "This file does not record the number of nodes, so any "
                                   "isolated ones are lost.");
        return RGM_OK;
    }
    RGM_POOL(pool);
    uint8_t *touched;
    RGM_TRY(rgm_output_mark_touched(output, &pool, &touched));
    uint64_t isolated = 0;
    for (uint64_t node = 0; node < output->n; node++) {
        isolated += !touched[node];
    }
    if (isolated > 0) {
        rgm_note_node_loss(output, "This format loses %" PRIu64 " isolated node%s.", isolated,
                           isolated == 1 ? "" : "s");
    }
    return RGM_OK;
}

static rgm_status drop_what_is_lost(rgm_output *output)
{
    char reason[RGM_MESSAGE_SIZE / 2];
    rgm_format(reason, sizeof reason, "an edge list has no place for that; %s writes a node table",
               RGM_OPTION(output->context, "nodes-output", "FILE"));
    rgm_keep_attributes(output, RGM_OF_NODES, NULL, reason);
    if (!rgm_output_has_header(output)) {
        rgm_drop_modes(output, "the file has no header");
        rgm_keep_attributes(output, RGM_OF_EDGES, rgm_is_output_weight,
                            "with no header only a third column, the weight, has a meaning");
        RGM_TRY(rgm_require_weights(output, "a list with no header", rgm_is_finite, "finite"));
    } else if (output->separator != ' ' && output->directed) {
        rgm_drop_modes(output, "a table states either its modes or its direction");
    } else if (output->names) {
        RGM_TRY(rgm_require_forward_arcs(output));
    }
    return rgm_require_ids(output, true);
}

/* Gephi's column `type` states the direction. A two-mode table needs none. */
static bool has_direction_column(const rgm_output *output)
{
    return output->separator != ' ' && rgm_output_has_header(output) && !output->modes;
}

static rgm_status write_column_names(rgm_output *output)
{
    char separator = output->separator;
    bool is_type_taken = false;
    for (size_t i = 0; i < output->edge_attributes.count; i++) {
        is_type_taken |=
            rgm_span_among(rgm_span_of(output->edge_attributes.items[i]->name), "type");
    }
    if (output->modes) {
        rgm_write_format(&output->text, "mode1%cmode2", separator);
    } else {
        rgm_write_format(&output->text, "source%ctarget%c%s", separator, separator,
                         is_type_taken ? "direction" : "type");
    }
    RGM_TRY(rgm_write_column_names(output, RGM_OF_EDGES,
                                   output->modes   ? "source target mode1 mode2"
                                   : is_type_taken ? "source target direction"
                                                   : "source target"));
    rgm_write_byte(output, '\n');
    return RGM_OK;
}

/* Whether a reader would take this column for the weight. It takes even a category, if that is
 * named "weight" and partly numbers, as a weight with typing errors. */
static bool passes_for_weight(const rgm_attribute *attribute)
{
    char bytes[RGM_LONGEST_COLUMN_NAME];
    rgm_span name = rgm_simplify_name(rgm_span_of(attribute->name), bytes);
    if (attribute->type != RGM_ATTRIBUTE_CATEGORY) {
        return rgm_span_among(name, RGM_WEIGHT_NAMES " " RGM_WEIGHT_SYNONYMS);
    }
    bool has_number = false;
    bool is_named = rgm_span_among(name, RGM_WEIGHT_NAMES);
    for (size_t i = 0; is_named && !has_number && i < attribute->levels.count; i++) {
        has_number = rgm_span_is_number(rgm_name_at(&attribute->levels, i));
    }
    return has_number;
}

/* Notes where a reader would choose the wrong weight, since in CSV and TSV it goes by the column's
 * name alone. */
static void note_weight(rgm_output *output)
{
    const rgm_attribute *weight = output->weight;
    const rgm_attribute *named = rgm_attributes_find(&output->edge_attributes, "weight");
    if (weight && weight != named) {
        rgm_note_loss(output, "A table cannot say that '%.60s' is the weight; read it with %s.",
                      weight->name, RGM_OPTION(output->context, "weight", weight->name));
    }
    for (size_t i = 0; !weight && i < output->edge_attributes.count; i++) {
        const rgm_attribute *each = output->edge_attributes.items[i];
        if (passes_for_weight(each)) {
            rgm_note_loss(output, "A table cannot say that '%.60s' is not the weight.", each->name);
        }
    }
}

static rgm_status begin_table(rgm_output *output, char separator)
{
    output->separator = separator;
    RGM_TRY(drop_what_is_lost(output));
    RGM_TRY(rgm_spell_names(output, rgm_write_name_field));
    rgm_note_guarded_names(output);
    bool has_header = rgm_output_has_header(output);
    if (separator == ' ') {
        rgm_write_edge_list_header(output);
    } else if (has_header) {
        RGM_TRY(write_column_names(output));
        note_weight(output);
    }
    if (output->directed &&
        (!has_header || (separator != ' ' && output->graph && output->graph->edges == 0))) {
        rgm_note_loss(output, "The file does not say that the graph is directed; read it with %s.",
                      RGM_SWITCH(output->context, "directed"));
    }
    return has_header && separator == ' ' && !output->names ? RGM_OK : note_isolated_nodes(output);
}

static rgm_status begin_edges(rgm_output *output)
{
    return begin_table(output, ' ');
}

static rgm_status begin_csv(rgm_output *output)
{
    return begin_table(output, ',');
}

static rgm_status begin_tsv(rgm_output *output)
{
    return begin_table(output, '\t');
}

static const char *direction_word(const rgm_output *output)
{
    return output->directed ? "Directed" : "Undirected";
}

static void write_values(rgm_output *output, uint64_t index)
{
    if (has_direction_column(output)) {
        rgm_write_byte(output, output->separator);
        rgm_write_text(&output->text, direction_word(output));
    }
    rgm_write_fields(output, &output->edge_attributes, index);
}

static void write_rows(rgm_output *output, const rgm_node *ends, size_t count)
{
    rgm_edge_layout layout = {{.between = {output->separator}, .after = "\n"},
                              output->modes ? RGM_FIRST_MODE_FIRST : RGM_AS_GIVEN};
    if (output->edge_attributes.count > 0) {
        layout.values = write_values;
    } else if (has_direction_column(output)) {
        layout.pattern.after[0] = output->separator;
        rgm_format(layout.pattern.after + 1, RGM_PATTERN_SIZE - 1, "%s\n", direction_word(output));
    }
    rgm_write_edge_rows(output, &layout, ends, count);
}

const rgm_format_writer rgm_edges_writer = {.begin = begin_edges, .write_edges = write_rows};
const rgm_format_writer rgm_csv_writer = {.begin = begin_csv, .write_edges = write_rows};
const rgm_format_writer rgm_tsv_writer = {.begin = begin_tsv, .write_edges = write_rows};
