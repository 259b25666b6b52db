#include "io/table/categories.h"

#include "core/advice.h"
#include "core/pace.h"
#include "io/nodes/node_list.h"
#include "io/table/header.h"

#define CATEGORY_NAMES                                                                             \
    "block group community cluster class category club module partition membership"

enum {
    /* The nodes' names are looked for in so many first columns. */
    MOST_LABEL_COLUMNS = 64
};

typedef struct {
    size_t first_row;
    size_t label; /* These two may be RGM_NO_COLUMN. */
    size_t value;
    bool takes_rest; /* Between blanks, the value is all the words that are left. */
} category_layout;

static bool is_node(const rgm_graph *graph, const rgm_name_table *names, rgm_span cell)
{
    uint64_t number;
    rgm_node node;
    return graph->nodes->names.count > 0 ? rgm_name_table_find(names, cell, &node)
                                         : rgm_span_decimal(cell, &number) && number <= graph->n;
}

/* The labels are the column that names the most nodes, and the data start where it does. */
static rgm_status find_labels(rgm_reader *reader, const rgm_sample *sample, const rgm_graph *graph,
                              size_t left, category_layout *layout)
{
    RGM_NAME_TABLE(names);
    RGM_FOR_POLLED (reader->context, node, graph->nodes->names.count) {
        rgm_node index;
        RGM_TRY(rgm_name_table_add(reader->context, &names, rgm_name_at(&graph->nodes->names, node),
                                   &index));
    }
    size_t width = rgm_min(sample->row[sample->rows - 1].count, left + MOST_LABEL_COLUMNS);
    size_t end = sample->separator == ' ' ? left + 1 : width;
    size_t most = 0;
    for (size_t column = left; width > left + 1 && column < end; column++) {
        size_t found = 0;
        size_t first_row = 0;
        for (size_t row = sample->rows; row-- > 0;) {
            rgm_span cell = rgm_cell(sample, row, column);
            if (is_node(graph, &names, cell)) {
                found += !rgm_column_holds(sample, row + 1, column, cell);
                first_row = row;
            }
        }
        if (found > most) {
            most = found;
            layout->label = column;
            layout->first_row = first_row;
        }
    }
    return RGM_OK;
}

static bool has_index(const rgm_sample *sample)
{
    size_t left = sample->first_column;
    return sample->row[sample->rows - 1].width > left + 1 &&
           (rgm_cell(sample, 0, left).length == 0 || rgm_header_at(sample, 0).is_shifted) &&
           rgm_column_counts_rows(sample, 1, left);
}

static void find_values(const rgm_sample *sample, size_t left, category_layout *layout)
{
    size_t width = rgm_sample_width(sample, layout->first_row);
    bool has_labels = layout->label != RGM_NO_COLUMN;
    if (width == left + has_labels + 1) {
        layout->value = left + (layout->label == left);
        return;
    }
    size_t header = layout->first_row > 0 ? layout->first_row - 1 : 0;
    layout->takes_rest = sample->separator == ' ' &&
                         (layout->first_row == 0 ||
                          sample->row[header].width + rgm_header_at(sample, header).is_shifted <
                              left + has_labels + 2);
    layout->value = layout->takes_rest ? left + has_labels
                                       : rgm_find_known_column(sample, header, CATEGORY_NAMES);
}

static void take_given_columns(const rgm_reader *reader, const rgm_sample *sample,
                               category_layout *layout)
{
    rgm_header header = rgm_header_at(sample, layout->first_row > 0 ? layout->first_row - 1 : 0);
    rgm_span rest = rgm_span_of(reader->options.columns);
    layout->value = rgm_header_column(&header, rgm_span_trim(rgm_span_cut(&rest, ',')));
    if (rest.length > 0) {
        layout->label = layout->value;
        layout->value = layout->label == RGM_NO_COLUMN
                            ? RGM_NO_COLUMN
                            : rgm_header_column(&header, rgm_span_trim(rest));
    }
    layout->label = layout->label == layout->value ? RGM_NO_COLUMN : layout->label;
}

/* Whether the values are text and not numbers. In a table with no labels, text above the first
 * number is a header, and does not count. */
static bool holds_text(const rgm_sample *sample, const category_layout *layout)
{
    bool has_text = false;
    bool has_number = false;
    for (size_t row = layout->first_row; row < sample->rows; row++) {
        rgm_span cell = rgm_cell(sample, row, layout->value);
        bool is_number = rgm_span_is_number(cell);
        has_text &= !is_number || has_number || layout->label != RGM_NO_COLUMN;
        has_text |= !is_number && !rgm_span_is_missing(cell);
        has_number |= is_number;
    }
    return has_text;
}

static rgm_status add_category(rgm_reader *reader, const rgm_table *table,
                               const category_layout *layout, rgm_names *joined, rgm_column *column)
{
    rgm_span text = rgm_table_field(table, layout->value);
    if (text.length == 0) {
        return RGM_BROKEN(&reader->source, "the value is missing");
    }
    rgm_names_reset(joined);
    for (size_t i = layout->value; layout->takes_rest && i < table->width; i++) {
        if (joined->size > 0) {
            joined->bytes[joined->size - 1] = ' ';
        }
        RGM_TRY(
            rgm_names_add(reader->context, joined, table->fields[i].text, table->fields[i].length));
        text = (rgm_span){joined->bytes, joined->size - 1};
    }
    rgm_node index;
    RGM_TRY(rgm_name_table_add(reader->context, &column->categories, text, &index));
    RGM_TRY(rgm_reserve(reader->context, &column->values, &column->capacity, column->count + 1,
                        sizeof *column->values));
    column->values[column->count++] = index;
    rgm_span label = rgm_table_field(table, layout->label);
    return layout->label == RGM_NO_COLUMN
               ? RGM_OK
               : rgm_names_add(reader->context, &column->labels, label.text, label.length);
}

/* In a table with no labels, drops the first row as a header if no other row repeats it, and either
 * there is one row more than there are nodes or it is a word such as "block". */
static rgm_status drop_header(rgm_reader *reader, const rgm_sample *sample, const rgm_graph *graph,
                              rgm_column *column)
{
    bool is_header = column->count == graph->n + 1 ||
                     (sample->row[0].width == 1 &&
                      rgm_find_known_column(sample, 0, CATEGORY_NAMES) != RGM_NO_COLUMN);
    for (size_t row = 1; is_header && row < column->count; row++) {
        is_header = column->values[row] != 0;
    }
    if (!is_header || column->count == 0) {
        return RGM_OK;
    }
    column->count--;
    column->header_categories = 1;
    RGM_FOR_POLLED (reader->context, row, column->count) {
        column->values[row] = column->values[row + 1] - 1;
    }
    rgm_note_header(sample, 0);
    return RGM_OK;
}

static rgm_status read_rows(rgm_reader *reader, const rgm_sample *sample,
                            const category_layout *layout, rgm_column *column)
{
    RGM_NAMES(joined);
    RGM_TABLE(table, reader, sample->separator);
    RGM_TRY(rgm_start_table(&table, sample, layout->first_row));
    table.reads_comments = false;
    table.keeps_quoted_empty = true;
    while (rgm_table_next(&table)) {
        RGM_TRY(add_category(reader, &table, layout, &joined, column));
    }
    RGM_TRY(table.status);
    if (layout->first_row > 0) {
        rgm_note_header(sample, layout->first_row - 1);
    }
    return rgm_note_near_twins(reader, &column->categories.names, "categories");
}

/* A table with several columns besides its labels must say which holds the blocks. */
static rgm_status refuse_unclear(rgm_reader *reader, const rgm_sample *sample, size_t left,
                                 const category_layout *layout)
{
    size_t last = sample->rows - 1;
    bool has_labels = layout->label != RGM_NO_COLUMN;
    bool ends_in_number = rgm_span_is_number(rgm_cell(sample, last, sample->row[last].width - 1));
    if (has_labels &&
        (layout->value == RGM_NO_COLUMN ||
         (layout->takes_rest && rgm_span_is_number(rgm_cell(sample, last, left + 1)))) &&
        sample->rows > 1) {
        return RGM_AMBIGUOUS(
            reader, sample, last,
            "there are several columns besides the nodes' names. Head the one that "
            "is meant 'block', or give the file as %s and the column's name as %s",
            RGM_OPTION(reader->context, "nodes", "FILE"),
            RGM_OPTION(reader->context, "partition", "NAME"));
    }
    if (!has_labels && !ends_in_number && !layout->takes_rest &&
        sample->row[last].width > left + 1) {
        return RGM_AMBIGUOUS(reader, sample, last,
                             "no column holds the names of the graph's nodes");
    }
    return RGM_OK;
}

rgm_status rgm_read_categories(rgm_reader *reader, const rgm_sample *sample, const rgm_graph *graph,
                               rgm_column *column, bool *is_text)
{
    *is_text = false;
    if (sample->rows == 0) {
        return RGM_OK;
    }
    bool is_indexed = has_index(sample);
    size_t left = sample->first_column + is_indexed;
    category_layout layout = {.first_row = is_indexed, .label = RGM_NO_COLUMN};
    RGM_TRY(find_labels(reader, sample, graph, left, &layout));
    layout.first_row = rgm_reader_has(reader, RGM_INPUT_NO_HEADER)
                           ? 0
                           : rgm_max(layout.first_row, rgm_reader_has(reader, RGM_INPUT_HEADER));
    if (reader->options.columns) {
        take_given_columns(reader, sample, &layout);
    } else {
        find_values(sample, left, &layout);
        RGM_TRY(refuse_unclear(reader, sample, left, &layout));
    }
    if (layout.label != RGM_NO_COLUMN && layout.value != RGM_NO_COLUMN && !layout.takes_rest) {
        column->label_column = layout.label + 1;
        column->value_column = layout.value + 1;
    }
    *is_text = holds_text(sample, &layout);
    if (!*is_text) {
        return RGM_OK;
    }
    RGM_TRY(read_rows(reader, sample, &layout, column));
    bool may_have_header = layout.label == RGM_NO_COLUMN && layout.first_row == 0 &&
                           !rgm_reader_has(reader, RGM_INPUT_NO_HEADER);
    if (may_have_header) {
        RGM_TRY(drop_header(reader, sample, graph, column));
    }
    /* A list of nodes alone, or another graph's labels, must not pass for categories. */
    size_t categories = column->categories.names.count - column->header_categories;
    if (layout.label == RGM_NO_COLUMN && graph->n > 2 && categories == graph->n &&
        column->count == graph->n) {
        return RGM_AMBIGUOUS(reader, sample, sample->rows - 1,
                             "no two rows are alike, and none has a node's name before a value");
    }
    return RGM_OK;
}
