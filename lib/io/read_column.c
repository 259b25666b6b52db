/* The public calls that read numbers, and the matching of values to nodes. */
#include "io/table/column.h"

enum {
    ROWS_PER_POLL = 1 << 16
};

static rgm_status read_values(rgm_context *context, const char *path, rgm_span memory,
                              const rgm_input_options *options, rgm_result **result)
{
    RGM_READER(reader);
    RGM_COLUMN(column);
    RGM_TRY(rgm_read_column(context, path, memory, options, NULL, &reader, &column));
    rgm_put_cells(reader.report, "values", "value", RGM_TYPE_REAL, column.values, column.count);
    for (size_t row = 0; row < column.labels.count; row++) {
        RGM_TRY(row % ROWS_PER_POLL == 0 ? rgm_poll(context) : RGM_OK);
        rgm_put_text(reader.report, "values", "label", rgm_names_text(&column.labels, row));
    }
    return rgm_result_finish(&reader.report, result);
}

rgm_status rgm_column_read(rgm_context *context, const char *path, const rgm_input_options *options,
                           rgm_result **result)
{
    RGM_OUTPUT(context, result);
    RGM_REQUIRE(context, path);
    return read_values(context, path, RGM_NO_SPAN, options, result);
}

rgm_status rgm_column_read_memory(rgm_context *context, const void *bytes, size_t size,
                                  const rgm_input_options *options, rgm_result **result)
{
    RGM_OUTPUT(context, result);
    if (size > 0) {
        RGM_REQUIRE(context, bytes);
    }
    return read_values(context, NULL, (rgm_span){bytes, size}, options, result);
}

static rgm_status index_labels(rgm_reader *reader, const rgm_column *column)
{
    for (size_t row = 0; row < column->count; row++) {
        rgm_span label = rgm_name_at(&column->labels, row);
        rgm_node first;
        RGM_TRY(row % ROWS_PER_POLL == 0 ? rgm_poll(reader->context) : RGM_OK);
        RGM_TRY(rgm_name_table_add(reader->context, &reader->ids, label, &first));
        if (first != row) {
            return RGM_BROKEN(&reader->source, "two rows have the label '%.*s'", RGM_QUOTE(label));
        }
    }
    return RGM_OK;
}

static rgm_status match_by_label(rgm_reader *reader, const rgm_column *column,
                                 const rgm_graph *graph)
{
    RGM_TRY(index_labels(reader, column));
    /* Pajek, METIS and Matrix Market count from 1 the nodes that we count from 0. */
    rgm_node row;
    uint64_t first_number = !rgm_name_table_find(&reader->ids, rgm_span_of("0"), &row);
    for (uint64_t node = 0; node < graph->n; node++) {
        char digits[RGM_DECIMAL_SIZE];
        rgm_span name = graph->nodes->names.count > 0
                            ? rgm_name_at(&graph->nodes->names, node)
                            : rgm_span_of_number(digits, node + first_number);
        if (!rgm_name_table_find(&reader->ids, name, &row)) {
            return RGM_BROKEN(
                &reader->source, "no row has the label '%.*s' of a node%s", RGM_QUOTE(name),
                graph->nodes->names.count == 0 && first_number ? ", nor the label '0'" : "");
        }
        RGM_TRY(node % ROWS_PER_POLL == 0 ? rgm_poll(reader->context) : RGM_OK);
        rgm_put_real(reader->report, "values", "value", column->values[row]);
    }
    if (column->count > graph->n) {
        rgm_put_note(reader->report, "%" PRIu64 " of the values are for nodes not in the graph.",
                     column->count - graph->n);
    }
    return RGM_OK;
}

rgm_status rgm_column_read_for_nodes(rgm_context *context, const char *path, const rgm_graph *graph,
                                     const rgm_input_options *options, rgm_result **result)
{
    RGM_OUTPUT(context, result);
    RGM_REQUIRE(context, path);
    RGM_REQUIRE(context, graph);
    RGM_READER(reader);
    RGM_COLUMN(column);
    RGM_TRY(rgm_read_column(context, path, RGM_NO_SPAN, options, graph, &reader, &column));
    reader.source.line = 0;
    rgm_put_cells(reader.report, "values", "value", RGM_TYPE_REAL, NULL, 0);
    if (column.labels.count > 0 && !column.labels_are_index) {
        RGM_TRY(match_by_label(&reader, &column, graph));
    } else if (column.count == graph->n) {
        rgm_put_cells(reader.report, "values", "value", RGM_TYPE_REAL, column.values, column.count);
    } else {
        return RGM_BROKEN(&reader.source,
                          "there are %zu values with no labels, but the graph has %" PRIu64
                          " nodes",
                          column.count, graph->n);
    }
    for (size_t i = column.header_categories; i < column.categories.names.count; i++) {
        RGM_TRY(i % ROWS_PER_POLL == 0 ? rgm_poll(context) : RGM_OK);
        rgm_put_text(reader.report, "categories", "name",
                     rgm_names_text(&column.categories.names, i));
    }
    return rgm_result_finish(&reader.report, result);
}
