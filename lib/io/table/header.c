#include "io/table/header.h"

#include "io/formats/declared.h"
#include "io/table/end_names.h"

void rgm_header_clear(rgm_header *header)
{
    rgm_names_clear(&header->names);
    *header = (rgm_header){0};
}

rgm_status rgm_take_header(rgm_reader *reader, const rgm_sample *sample, size_t row,
                           rgm_header *header)
{
    rgm_header_clear(header);
    header->first_row = row + 1;
    header->is_row = true;
    if (rgm_header_shift(sample, row)) {
        RGM_TRY(rgm_names_add(reader->context, &header->names, "", 0));
    }
    for (size_t column = 0; column < sample->row[row].count; column++) {
        rgm_span name = rgm_cell(sample, row, column);
        name = rgm_span_from(name, column == 0 && sample->row[row].is_marked);
        RGM_TRY(rgm_names_add(reader->context, &header->names, name.text, name.length));
    }
    rgm_span corner = rgm_header_name(header, sample->first_column);
    header->has_index = corner.length == 0 || rgm_span_is(corner, "Unnamed: 0");
    return RGM_OK;
}

bool rgm_row_recurs(const rgm_sample *sample, size_t row, size_t left)
{
    rgm_span ends[] = {rgm_cell(sample, row, left), rgm_cell(sample, row, left + 1)};
    for (size_t below = row + 1; below < sample->rows; below++) {
        rgm_span u = rgm_cell(sample, below, left);
        rgm_span v = rgm_cell(sample, below, left + 1);
        bool repeats_row = rgm_span_equal(u, ends[0]) && rgm_span_equal(v, ends[1]);
        for (size_t i = 0; i < 2 && !repeats_row; i++) {
            if (ends[i].length > 0 && (rgm_span_equal(u, ends[i]) || rgm_span_equal(v, ends[i]))) {
                return true;
            }
        }
    }
    return false;
}

/* How many columns of numbers have text in this row. */
static size_t count_text_above_numbers(const rgm_sample *sample, size_t row)
{
    size_t count = 0;
    for (size_t column = 0; column < sample->row[row].width; column++) {
        rgm_span cell = rgm_cell(sample, row, column);
        count += !rgm_span_is_number(cell) && !rgm_span_is_missing(cell) &&
                 rgm_column_is_numeric(sample, row + 1, column);
    }
    return count;
}

/* Whether the cells from `first` on are whole numbers that count up, as years or ids do. */
static bool counts_up(const rgm_sample *sample, size_t row, size_t first)
{
    uint64_t last = 0;
    for (size_t column = first; column < sample->row[row].width; column++) {
        uint64_t number;
        if (!rgm_span_decimal(rgm_cell(sample, row, column), &number) ||
            (column > first && number <= last)) {
            return false;
        }
        last = number;
    }
    return true;
}

/* pandas numbers columns from 0. A matrix's may be ids or years, after a word in the corner. */
static bool is_header_of_numbers(const rgm_sample *sample, size_t row)
{
    size_t left = sample->first_column;
    size_t width = sample->row[row].width - left;
    uint64_t last;
    if (counts_up(sample, row, left)) {
        return rgm_span_decimal(rgm_cell(sample, row, left + width - 1), &last) && last <= width &&
               ((width > 2 && sample->is_whole && sample->rows - row == width + 1 &&
                 !counts_up(sample, row + 1, left)) ||
                (last < width && sample->rows > row + 2 && !rgm_row_recurs(sample, row, left) &&
                 !rgm_span_is_number(rgm_cell(sample, row + 1, left)) &&
                 !rgm_span_is_number(rgm_cell(sample, row + 1, left + 1))));
    }
    return width > 3 && !rgm_span_is_number(rgm_cell(sample, row, left)) &&
           counts_up(sample, row, left + 1) && row + 1 < sample->rows &&
           !counts_up(sample, row + 1, left + 1) &&
           !rgm_column_holds(sample, row + 1, left, rgm_cell(sample, row, left)) &&
           !rgm_column_holds(sample, row + 1, left + width - 1,
                             rgm_cell(sample, row, left + width - 1));
}

/* Whether the row spans the data's columns, as a title does not. */
static bool spans_columns(const rgm_sample *sample, size_t row)
{
    size_t left = sample->first_column;
    size_t width = sample->row[row].width;
    if (width > 1 || rgm_column_counts_rows(sample, row + 1, 0)) {
        width += rgm_header_shift(sample, row);
    }
    size_t count = sample->row[sample->typical].count;
    if (sample->separator == ' ') {
        return width == count;
    }
    size_t data_width = rgm_min(sample->row[sample->typical].width, count);
    bool has_corner = rgm_cell(sample, row, left).length == 0 && sample->row[row].count == count;
    return width <= count && (width >= data_width || (has_corner && width > left + 1) ||
                              (width > left + 2 && sample->row[row].count == count));
}

static bool looks_like_header(const rgm_sample *sample, size_t row)
{
    size_t left = sample->first_column;
    bool is_text = rgm_row_is_text(sample, row);
    size_t above_numbers = count_text_above_numbers(sample, row);
    return (rgm_cell(sample, row, left).length == 0 && sample->row[row].count > left + 1) ||
           (rgm_header_shift(sample, row) && sample->rows > row + 2 &&
            (is_text ? rgm_column_counts_rows(sample, row + 1, left)
                     : counts_up(sample, row, 0) && sample->row[row].width > 2)) ||
           (above_numbers > 0 && (is_text || sample->row[row].width > left + 2) &&
            (is_text ? above_numbers > 1 || !rgm_row_recurs(sample, row, left)
                     : above_numbers > 1)) ||
           (is_text && rgm_header_shift(sample, row) && sample->row[row].width > 1 &&
            rgm_column_is_numeric(sample, row + 1, sample->row[row].width)) ||
           is_header_of_numbers(sample, row);
}

/* Names such as node1 and node2, or u and v, may be an edge. They are not if no such nodes follow.
 */
static bool names_ends(const rgm_sample *sample, size_t row, const rgm_header *header)
{
    size_t ends[2];
    rgm_end_naming naming = rgm_find_named_ends(header, ends);
    if (naming == RGM_ENDS_UNNAMED ||
        (sample->separator == ' ' && row + 1 < sample->rows && !spans_columns(sample, row))) {
        return false;
    }
    bool recurs =
        !rgm_header_shift(sample, row) && rgm_row_recurs(sample, row, rgm_min(ends[0], ends[1]));
    if (naming == RGM_ENDS_NAMED) {
        return !recurs || header->names.count > 2;
    }
    rgm_span stem = rgm_without_number(rgm_header_name(header, ends[0]));
    bool is_like_ids =
        recurs || rgm_span_equal(stem, rgm_without_number(rgm_cell(sample, row + 1, ends[0])));
    return row + 1 < sample->rows && rgm_row_is_text(sample, row) &&
           (!is_like_ids || (header->names.count > 2 && count_text_above_numbers(sample, row))) &&
           (row == 0 || !spans_columns(sample, row - 1));
}

/* Whether a row that opens with # or % shows that it is data: by a second such name, or one that
 * recurs. */
static bool is_marked_data(const rgm_sample *sample, size_t row)
{
    return rgm_row_recurs(sample, row, 0) ||
           rgm_span_opens_with(rgm_cell(sample, row, 1), rgm_cell(sample, row, 0).text[0]);
}

/* A title is a lone text in a wider table, or any text above two columns of numbers. */
static bool is_title(const rgm_sample *sample, size_t row)
{
    size_t left = sample->first_column;
    if (sample->row[row].is_marked) {
        return !is_marked_data(sample, row);
    }
    if (row + 1 >= sample->rows || rgm_span_is_number(rgm_cell(sample, row, left)) ||
        rgm_row_recurs(sample, row, left)) {
        return false;
    }
    bool spans = spans_columns(sample, row);
    size_t data = row + 1 + (spans && rgm_row_is_text(sample, row + 1));
    return (!spans && sample->separator != ' ' && sample->row[row].width == left + 1) ||
           ((!spans || (data > row + 1 && !rgm_row_recurs(sample, row + 1, left))) &&
            rgm_column_is_numeric(sample, data, left) &&
            rgm_column_is_numeric(sample, data, left + 1));
}

/* The last comment is the header if it has a text for each column. Between blanks prose may have
 * that too, so there it must name the ends, side by side. */
static rgm_status take_comment(rgm_reader *reader, const rgm_sample *sample, rgm_header *header)
{
    rgm_span rest = rgm_name_at(&sample->comment, 0);
    bool is_stated = rgm_span_starts(rest, "columns:");
    rest = rgm_span_from(rest, is_stated ? strlen("columns:") : 0);
    if (reader->provenance.is_ours && !is_stated) {
        return rgm_add_declared_names(reader, &header->names);
    }
    char separator = sample->separator;
    if (!memchr(rest.text, separator, rest.length)) {
        separator = memchr(rest.text, ',', rest.length) ? ',' : ' ';
    }
    bool is_text = true;
    while ((rest = rgm_span_trim(rest)).length > 0) {
        rgm_span name =
            rgm_span_trim(separator == ' ' ? rgm_span_word(&rest) : rgm_span_cut(&rest, separator));
        if (name.length > 1 && name.text[0] == '"' && name.text[name.length - 1] == '"') {
            name = (rgm_span){name.text + 1, name.length - 2};
        }
        is_text &= !rgm_span_is_number(name);
        RGM_TRY(rgm_names_add(reader->context, &header->names, name.text, name.length));
    }
    size_t ends[2];
    bool has_ends = rgm_find_named_ends(header, ends) != RGM_ENDS_UNNAMED &&
                    (ends[0] + 1 == ends[1] || ends[1] + 1 == ends[0]);
    if (!is_text || header->names.count != sample->row[sample->typical].count ||
        !(is_stated || has_ends || reader->options.columns || reader->options.weight ||
          separator != ' ' || rgm_header_find(header, "id node") == 0)) {
        rgm_names_clear(&header->names);
    }
    return RGM_OK;
}

rgm_status rgm_find_header(rgm_reader *reader, const rgm_sample *sample, rgm_header *header)
{
    bool is_forced = rgm_reader_has(reader, RGM_INPUT_HEADER);
    bool is_denied = rgm_reader_has(reader, RGM_INPUT_NO_HEADER);
    size_t titles = 0;
    size_t rows = reader->provenance.is_edge_list ? 0 : rgm_min(sample->rows, RGM_MOST_TITLE_ROWS);
    bool is_first_span = true;
    for (size_t row = 0; row < rows && !is_denied; row++) {
        bool is_marked = sample->row[row].is_marked;
        bool spans = spans_columns(sample, row);
        RGM_TRY(rgm_take_header(reader, sample, row, header));
        if (names_ends(sample, row, header) || (row == 0 && rgm_opens_with_modes(header)) ||
            (spans && is_first_span && !is_marked && looks_like_header(sample, row))) {
            return RGM_OK;
        }
        titles += titles == row && is_title(sample, row);
        if (titles <= row && spans &&
            (rgm_row_recurs(sample, row, sample->first_column) ||
             rgm_span_is_number(rgm_cell(sample, row, sample->first_column)))) {
            break;
        }
        is_first_span &= !spans || titles > row;
    }
    if (is_forced && titles < sample->rows) {
        RGM_TRY(rgm_take_header(reader, sample, titles, header));
        /* Counts such as "nodes edges" name no columns. */
        if (!rgm_row_is_text(sample, titles) &&
            sample->row[titles].count != sample->row[sample->typical].count) {
            rgm_names_clear(&header->names);
            header->has_index = false;
        }
        return RGM_OK;
    }
    if (titles > 0 && titles < sample->rows && sample->row[titles - 1].is_marked &&
        rgm_row_is_text(sample, titles - 1) && sample->separator != ' ') {
        return rgm_take_header(reader, sample, titles - 1, header);
    }
    rgm_header_clear(header);
    header->first_row = titles;
    return sample->comment.count > 0 && titles == 0 ? take_comment(reader, sample, header) : RGM_OK;
}

size_t rgm_header_find(const rgm_header *header, const char *words)
{
    for (size_t column = 0; column < header->names.count; column++) {
        char simple[RGM_LONGEST_COLUMN_NAME];
        if (rgm_span_among(rgm_simplify_name(rgm_header_name(header, column), simple), words)) {
            return column;
        }
    }
    return RGM_NO_COLUMN;
}

rgm_status rgm_add_table_column(rgm_reader *reader, const rgm_header *header, size_t column,
                                uint32_t of, rgm_cells **cells)
{
    const rgm_cell_table *table = of == RGM_OF_NODES ? &reader->node_cells : &reader->edge_cells;
    char numbered[RGM_LONGEST_WEIGHT_NAME];
    rgm_span name = rgm_header_name(header, column);
    rgm_node other;
    if (name.length == 0 || rgm_name_table_find(&table->names, name, &other) ||
        rgm_span_is(name, reader->weight_name)) {
        rgm_format(numbered, sizeof numbered, "%.*s%s%zu", RGM_QUOTE(name),
                   name.length > 0 ? "." : "column", column + 1);
        name = rgm_span_of(numbered);
    }
    RGM_TRY(rgm_reader_column(
        reader, of, name,
        of == RGM_OF_EDGES ? rgm_declared_type(reader, column) : RGM_INFERRED_TYPE, cells));
    (*cells)->decimal_comma = reader->decimal_comma;
    return RGM_OK;
}

rgm_status rgm_check_field_count(const rgm_table *table, size_t count)
{
    const rgm_source *source = &table->reader->source;
    if (table->count >= count && table->width <= count) {
        return RGM_OK;
    }
    return RGM_BROKEN(source, "this row has %zu field%s, where the table has %zu; %s", table->count,
                      table->count == 1 ? "" : "s", count,
                      table->count > count             ? "quote any field that holds the separator"
                      : source->line_break.length == 0 ? "the file seems to be cut"
                                                       : "complete it or remove it");
}

bool rgm_repeats_header(const rgm_table *table, const rgm_header *header)
{
    bool repeats = header->is_row && table->count == header->names.count;
    for (size_t i = 0; repeats && i < table->count; i++) {
        repeats = rgm_span_equal(table->fields[i], rgm_header_name(header, i));
    }
    return repeats && !rgm_span_is_number(table->fields[table->count - 1]);
}
