#include "io/table/column.h"

#include "core/advice.h"
#include "io/table/categories.h"
#include "io/table/header.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    size_t first_row;
    size_t header; /* These three may be RGM_NO_COLUMN. */
    size_t label;
    size_t value; /* RGM_NO_COLUMN: every field is a value. */
} column_layout;

void rgm_column_clear(rgm_column *column)
{
    free(column->values);
    rgm_names_clear(&column->labels);
    rgm_name_table_clear(&column->categories);
}

static rgm_status add_value(rgm_reader *reader, rgm_column *column, rgm_span text)
{
    if (column->count == column->capacity) {
        RGM_TRY(rgm_reserve(reader->context, &column->values, &column->capacity, column->count + 1,
                            sizeof *column->values));
    }
    if (!rgm_span_value(text, reader->decimal_comma, &column->values[column->count++])) {
        return text.length > 0
                   ? RGM_BROKEN(&reader->source, "'%.*s' is not a finite number", RGM_QUOTE(text))
                   : RGM_BROKEN(&reader->source, "the value is missing");
    }
    return RGM_OK;
}

/* Reads the first partition or vector: "*Vertices n", and then n numbers. */
static rgm_status read_pajek_values(rgm_reader *reader, rgm_column *column)
{
    rgm_source *source = &reader->source;
    rgm_span line;
    bool in_network = false;
    bool found = false;
    while (!found && rgm_source_content(source, "%#", &line)) {
        rgm_span word = rgm_span_word(&line);
        in_network = rgm_span_among(word, "*network") ||
                     (in_network && !rgm_span_among(word, "*partition *vector"));
        found = !in_network && rgm_span_among(word, "*vertices");
    }
    if (!found) {
        return RGM_BROKEN(source, "the file has no partition or vector");
    }
    RGM_TRY(rgm_reader_set_count(reader, rgm_span_word(&line)));
    while (rgm_source_content(source, "%#", &line) && line.text[0] != '*') {
        for (rgm_span word; (word = rgm_span_word(&line)).length > 0;) {
            RGM_TRY(add_value(reader, column, word));
        }
    }
    if (column->count != reader->n) {
        return RGM_BROKEN(source, "there are %zu values for %" PRIu64 " vertices", column->count,
                          reader->n);
    }
    return RGM_OK;
}

/* Whether a cell is data and not a title. Words such as NA and inf count, so that they are refused
 * later and not skipped. */
static bool is_value(rgm_span cell)
{
    return rgm_span_is_number(cell) || rgm_span_among(cell, "inf -inf infinity") ||
           (cell.length > 0 && rgm_span_is_missing(cell));
}

static bool has_value(const rgm_sample *sample, size_t row)
{
    rgm_span first = rgm_cell(sample, row, sample->first_column);
    if (is_value(first)) {
        return true;
    }
    /* A title may hold a number too, but not where the rows below have theirs. */
    for (size_t column = 0; first.length > 0 && column < sample->row[row].width; column++) {
        rgm_span below = rgm_cell(sample, row + 1, column);
        if (is_value(rgm_cell(sample, row, column)) &&
            (row + 1 == sample->rows || is_value(below) ||
             (column < sample->row[row + 1].count && below.length == 0))) {
            return true;
        }
    }
    return false;
}

/* Whether the row has a digit, ASCII or full-width (U+FF10 to U+FF19). */
static bool has_digit(const rgm_sample *sample, size_t row)
{
    for (size_t column = 0; column < sample->row[row].width; column++) {
        const char *text = rgm_cell(sample, row, column).text;
        for (; *text; text++) {
            if (rgm_is_digit(*text) ||
                (strncmp(text, "\xef\xbc", 2) == 0 && (unsigned char)text[2] - 0x90U < 10)) {
                return true;
            }
        }
    }
    return false;
}

static size_t count_opening_rows(const rgm_reader *reader, const rgm_sample *sample)
{
    size_t row = 0;
    while (!rgm_reader_has(reader, RGM_INPUT_NO_HEADER) &&
           row < rgm_min(sample->rows, RGM_MOST_TITLE_ROWS) && !has_value(sample, row)) {
        row++;
    }
    /* With no number in sight, the first row below the header is the one to complain of. */
    if (row == sample->rows || row == RGM_MOST_TITLE_ROWS) {
        return rgm_min(row, 1);
    }
    /* In a table, the header is the first row that is as wide as the data. */
    size_t width = sample->row[row].width;
    for (size_t above = 0; above < row && width > 1 && sample->separator != ' '; above++) {
        if (sample->row[above].width == width && rgm_row_is_text(sample, above)) {
            return above + 1;
        }
    }
    return rgm_max(row, rgm_reader_has(reader, RGM_INPUT_HEADER));
}

/* Refuses a supposed header that has a digit and stands below another header. A row such as "about
 * 3" is a mistyped value, and must not be skipped. */
static rgm_status check_header(rgm_reader *reader, const rgm_sample *sample, size_t header)
{
    if (header > 0 && sample->row[header + 1].width == 1 && has_digit(sample, header) &&
        !has_digit(sample, header - 1) && !rgm_reader_has(reader, RGM_INPUT_HEADER)) {
        return RGM_AMBIGUOUS(reader, sample, header,
                             "this row is no number, but has a digit; correct it or, if it is a "
                             "header, remove the row above it");
    }
    rgm_note_header(sample, header);
    return RGM_OK;
}

static rgm_status take_given_columns(rgm_reader *reader, const rgm_sample *sample,
                                     column_layout *layout)
{
    rgm_header header = rgm_header_at(sample, layout->header);
    rgm_span rest = rgm_span_of(reader->options.columns);
    for (size_t count = 0; count == 0 || rest.length > 0; count++) {
        rgm_span name = rgm_span_trim(rgm_span_cut(&rest, ','));
        if (count == 2) {
            return RGM_FAIL(reader->context, RGM_ERROR_ARGUMENT,
                            "columns is '%.80s'; it must be value or label,value",
                            reader->options.columns);
        }
        layout->label = count == 1 ? layout->value : layout->label;
        layout->value = rgm_header_column(&header, name);
        if (layout->value == RGM_NO_COLUMN) {
            return RGM_BROKEN(&reader->source, "there is no column '%.*s'", RGM_QUOTE(name));
        }
    }
    layout->label = layout->label == layout->value ? RGM_NO_COLUMN : layout->label;
    return RGM_OK;
}

static size_t find_label_column(const rgm_sample *sample, const column_layout *layout,
                                bool for_nodes, bool *is_index)
{
    size_t left = sample->first_column;
    size_t width = rgm_sample_width(sample, layout->first_row);
    bool has_header = layout->header != RGM_NO_COLUMN;
    bool has_corner = has_header && (rgm_cell(sample, layout->header, left).length == 0 ||
                                     rgm_header_at(sample, layout->header).is_shifted);
    size_t named = rgm_find_known_column(sample, layout->header,
                                         "id node nodeid vertex name label index unnamed0");
    if (width < left + 2 || named != RGM_NO_COLUMN) {
        return width < left + 2 ? RGM_NO_COLUMN : named;
    }
    for (size_t column = left; column < width; column++) {
        rgm_span cell = rgm_cell(sample, layout->first_row, column);
        if (cell.length > 0 && !is_value(cell)) {
            return column;
        }
    }
    *is_index = has_corner && rgm_column_counts_rows(sample, layout->first_row, left);
    return has_corner || (for_nodes && width == left + 2 && sample->rows > 1) ? left
                                                                              : RGM_NO_COLUMN;
}

static rgm_status find_value_column(rgm_reader *reader, const rgm_sample *sample,
                                    column_layout *layout)
{
    size_t left = sample->first_column;
    size_t width = rgm_sample_width(sample, layout->first_row);
    bool has_header = layout->header != RGM_NO_COLUMN;
    size_t candidates = 0;
    layout->value = width - 1 - (layout->label == width - 1 && width > 1);
    for (size_t column = left; column < width; column++) {
        bool is_index =
            column == left && has_header && rgm_cell(sample, layout->header, left).length == 0;
        if (column != layout->label && !is_index &&
            rgm_span_is_number(rgm_cell(sample, layout->first_row, column))) {
            layout->value = column;
            candidates++;
        }
    }
    bool is_one_row = !has_header && sample->rows == 1 && (width > 2 || sample->separator != ',');
    if (is_one_row && layout->label == RGM_NO_COLUMN) {
        layout->value = RGM_NO_COLUMN;
    } else if (candidates > 1) {
        return RGM_AMBIGUOUS(reader, sample, layout->first_row,
                             "there are %zu columns of numbers; choose one with %s%s", candidates,
                             RGM_OPTION(reader->context, "columns", "NAME"),
                             sample->separator == ',' ? " (a decimal mark must be a point)" : "");
    }
    return RGM_OK;
}

static rgm_status read_rows(rgm_reader *reader, const rgm_sample *sample,
                            const column_layout *layout, rgm_column *column)
{
    /* More fields than the first row has would be a number cut in two, such as 1,234. */
    size_t widest = sample->row[layout->first_row].count;
    if (reader->options.columns) {
        widest = SIZE_MAX;
    } else if (layout->header != RGM_NO_COLUMN && sample->separator != ' ') {
        widest =
            sample->row[layout->header].count + rgm_header_at(sample, layout->header).is_shifted;
    }
    RGM_TABLE(table, reader, sample->separator);
    RGM_TRY(rgm_start_table(&table, sample, layout->first_row));
    table.reads_comments = false;
    table.keeps_quoted_empty = true;
    while (rgm_table_next(&table)) {
        for (size_t i = 0; layout->value == RGM_NO_COLUMN && i < table.width; i++) {
            RGM_TRY(add_value(reader, column, table.fields[i]));
        }
        if (layout->value == RGM_NO_COLUMN) {
            continue;
        }
        if (table.width > widest && !rgm_span_opens_with(table.fields[widest], '#')) {
            return RGM_BROKEN(&reader->source,
                              "this row has %zu fields, where %zu were expected; "
                              "choose one with %s",
                              table.width, widest, RGM_OPTION(reader->context, "columns", "NAME"));
        }
        RGM_TRY(add_value(reader, column, rgm_table_field(&table, layout->value)));
        if (layout->label != RGM_NO_COLUMN) {
            rgm_span label = rgm_table_field(&table, layout->label);
            RGM_TRY(rgm_names_add(reader->context, &column->labels, label.text, label.length));
        }
    }
    return table.status;
}

static rgm_status refuse_total(rgm_reader *reader, const rgm_column *column)
{
    if (column->labels.count < 2 ||
        !rgm_is_total_label(rgm_name_at(&column->labels, column->count - 1))) {
        return RGM_OK;
    }
    const double tolerance = 1e-6;
    double sum = 0;
    for (size_t row = 0; row + 1 < column->count; row++) {
        sum += column->values[row];
    }
    return fabs(sum - column->values[column->count - 1]) > tolerance * fabs(sum)
               ? RGM_OK
               : RGM_BROKEN(&reader->source, "the last row is the total of the others; remove it");
}

static rgm_status read_table(rgm_reader *reader, const rgm_graph *graph, rgm_column *column)
{
    RGM_SAMPLE(sample);
    RGM_TRY(rgm_take_sample(reader, &sample));
    if (rgm_reader_has(reader, RGM_INPUT_CATEGORIES)) {
        bool is_text;
        RGM_TRY(rgm_read_categories(reader, &sample, graph, column, &is_text));
        if (is_text) {
            return RGM_OK;
        }
    }
    column_layout layout = {.first_row = count_opening_rows(reader, &sample)};
    layout.header = layout.first_row > 0 ? layout.first_row - 1 : RGM_NO_COLUMN;
    if (layout.first_row == sample.rows) {
        RGM_TABLE(table, reader, sample.separator);
        RGM_TRY(rgm_start_table(&table, &sample, sample.rows + 1));
        return RGM_BROKEN(&reader->source, "the file holds no numbers");
    }
    if (layout.first_row > 0) {
        RGM_TRY(check_header(reader, &sample, layout.header));
    }
    layout.label = find_label_column(&sample, &layout, graph != NULL, &column->labels_are_index);
    if (reader->options.columns) {
        RGM_TRY(take_given_columns(reader, &sample, &layout));
    } else if (column->value_column > 0 && rgm_sample_width(&sample, 0) > sample.first_column + 2) {
        layout.label = column->label_column - 1;
        layout.value = column->value_column - 1;
    } else {
        RGM_TRY(find_value_column(reader, &sample, &layout));
    }
    RGM_TRY(read_rows(reader, &sample, &layout, column));
    return refuse_total(reader, column);
}

rgm_status rgm_read_column(rgm_context *context, const char *path, rgm_span memory,
                           const rgm_input_options *options, const rgm_graph *graph,
                           rgm_reader *reader, rgm_column *column)
{
    rgm_source *source = &reader->source;
    uint64_t known = RGM_INPUT_HEADER | RGM_INPUT_NO_HEADER | (graph ? RGM_INPUT_CATEGORIES : 0U);
    RGM_TRY(rgm_reader_open(context, path, memory, options, known, reader));
    RGM_TRY(rgm_source_expect_text(source));
    rgm_span line;
    bool is_pajek = rgm_source_content(source, "%#", &line) && line.text[0] == '*';
    rgm_source_rewind(source, !is_pajek);
    RGM_TRY(is_pajek ? read_pajek_values(reader, column) : read_table(reader, graph, column));
    return rgm_source_drain(source);
}
