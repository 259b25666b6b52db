/* The public calls that read numbers, and the matching of values to nodes. */
#include "core/advice.h"
#include "core/pace.h"
#include "io/nodes/identity.h"
#include "io/table/column.h"

static rgm_status read_values(rgm_context *context, const char *path, rgm_span memory,
                              const rgm_input_options *options, rgm_result **result)
{
    RGM_READER(reader);
    RGM_COLUMN(column);
    RGM_TRY(rgm_read_column(context, path, memory, options, NULL, &reader, &column));
    rgm_put_cells(reader.report, "values", "value", RGM_TYPE_REAL, column.values, column.count);
    RGM_FOR_POLLED (context, row, column.labels.count) {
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
    RGM_NAMES(room);
    RGM_FOR_POLLED (reader->context, row, column->count) {
        rgm_span key;
        rgm_node first;
        RGM_TRY(rgm_node_key(reader, rgm_name_at(&column->labels, row), &room, &key));
        RGM_TRY(rgm_name_table_add(reader->context, &reader->ids, key, &first));
        if (first != row) {
            return RGM_BROKEN(&reader->source, "two rows have the label '%.*s'", RGM_QUOTE(key));
        }
    }
    return RGM_OK;
}

/* The label of node 0, in a graph with no names. It is the node's id in the graph's file, unless
 * there are n labels that clearly count from the other start: 0 to n-1, or 1 to n. */
static uint64_t find_first_label(const rgm_reader *reader, const rgm_graph *graph)
{
    char digits[RGM_DECIMAL_SIZE];
    rgm_node row;
    bool has_zero = rgm_name_table_find(&reader->ids, rgm_span_of("0"), &row);
    bool has_n = rgm_name_table_find(&reader->ids, rgm_span_of_number(digits, graph->n), &row);
    return reader->ids.names.count == graph->n && has_zero != has_n ? has_n
                                                                    : graph->nodes->first_id;
}

static rgm_status match_by_label(rgm_reader *reader, const rgm_column *column,
                                 const rgm_graph *graph)
{
    RGM_NAMES(room);
    RGM_POOL(pool);
    bool *is_used = rgm_pool_zeroed(reader->context, &pool, column->count, sizeof *is_used);
    RGM_TRY(pool.status);
    RGM_TRY(index_labels(reader, column));
    const rgm_nodes ids = {graph->nodes->names, (uint32_t)find_first_label(reader, graph)};
    RGM_FOR_POLLED (reader->context, node, graph->n) {
        char digits[RGM_REAL_TEXT_SIZE];
        rgm_span key;
        rgm_node row;
        RGM_TRY(rgm_node_key(reader, rgm_span_of(rgm_node_id(&ids, node, digits)), &room, &key));
        if (!rgm_name_table_find(&reader->ids, key, &row)) {
            return RGM_BROKEN(&reader->source, "no row has the label '%.*s' of a node",
                              RGM_QUOTE(key));
        }
        if (is_used[row]) {
            return RGM_BROKEN(&reader->source,
                              "two nodes have the name '%.*s', so a label cannot tell them apart",
                              RGM_QUOTE(key));
        }
        is_used[row] = true;
        rgm_put_real(reader->report, "values", "value", column->values[row]);
    }
    if (column->count > graph->n) {
        rgm_put_note(reader->report, "Some values (%" PRIu64 ") are for nodes not in the graph.",
                     column->count - graph->n);
    }
    return RGM_OK;
}

static rgm_status match_by_position(rgm_reader *reader, const rgm_column *column,
                                    const rgm_graph *graph)
{
    if (column->count != graph->n) {
        return RGM_BROKEN(&reader->source,
                          "there are %zu values with no labels, but the graph has %" PRIu64
                          " nodes",
                          column->count, graph->n);
    }
    if (graph->nodes->order_is_incidental) {
        return RGM_BROKEN(
            &reader->source,
            "the values have no labels, and the nodes have no order but that in which "
            "the edges name them. Put each node's name before its value, or list the "
            "nodes in order and give %s",
            RGM_OPTION(reader->context, "nodes", "FILE"));
    }
    rgm_put_cells(reader->report, "values", "value", RGM_TYPE_REAL, column->values, column->count);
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
    bool has_labels = column.labels.count > 0 && !column.labels_are_index;
    RGM_TRY((has_labels ? match_by_label : match_by_position)(&reader, &column, graph));
    RGM_FOR_POLLED (context, i, column.categories.names.count - column.header_categories) {
        rgm_put_text(reader.report, "categories", "name",
                     rgm_names_text(&column.categories.names, column.header_categories + i));
    }
    return rgm_result_finish(&reader.report, result);
}
