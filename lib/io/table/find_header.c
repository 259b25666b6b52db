/* Tells a table's titles and header from its data. A row is data if its ids recur. */
#include "core/advice.h"
#include "io/formats/declared.h"
#include "io/table/end_names.h"

/* How many cells of the header are text above a column of numbers. */
static size_t count_text_above_numbers(const rgm_header *header)
{
    size_t count = 0;
    for (size_t column = header->is_shifted; column < header->count; column++) {
        rgm_span name = rgm_header_name(header, column);
        count +=
            !rgm_span_is_number(name) && !rgm_span_is_missing(name) &&
            (rgm_column_is_numeric(header->sample, header->first_row, column) ||
             (header->is_shifted && rgm_column_is_numeric(header->sample, header->first_row, 0)));
    }
    return count;
}

/* The last of the cells from `first` on, if they are whole numbers that rise. Else 0. */
static uint64_t rises_to(const rgm_sample *sample, size_t row, size_t first)
{
    uint64_t last = 0;
    for (size_t column = first; column < sample->row[row].width; column++) {
        uint64_t before = last;
        if (!rgm_span_decimal(rgm_cell(sample, row, column), &last) ||
            (column > first && last <= before)) {
            return 0;
        }
    }
    return last;
}

/* Whether a row of rising numbers is a header. A matrix's columns may be named by ids or years,
 * after a word in the corner, and pandas numbers unnamed columns. */
static bool is_header_of_numbers(const rgm_header *header, size_t row)
{
    const rgm_sample *sample = header->sample;
    size_t left = sample->first_column;
    size_t end = sample->row[row].width - 1;
    size_t first = left + !rgm_span_is_number(rgm_cell(sample, row, left));
    size_t count = end + 1 - first;
    uint64_t last = rises_to(sample, row, first);
    if (last == 0 || row + 1 == sample->rows || rises_to(sample, row + 1, first) > 0) {
        return false;
    }
    if (first > left || header->is_shifted) {
        return count > 2 && !rgm_column_holds(sample, row + 1, end, rgm_cell(sample, row, end));
    }
    bool is_square = count > 2 && sample->is_whole && sample->rows - row == count + 1;
    bool is_above_names = sample->rows > row + 2 && !rgm_row_recurs(sample, row, left) &&
                          !rgm_span_is_number(rgm_cell(sample, row + 1, left));
    return last <= count && (is_square || count > 4 || (last < count && is_above_names));
}

/* Whether an empty corner is the start of a bare matrix's empty diagonal. The row then has what no
 * list of ids has: a fraction, or one number twice running. */
static bool opens_empty_diagonal(const rgm_sample *sample, size_t row)
{
    size_t left = sample->first_column;
    bool has_entries = false;
    double before = NAN;
    for (size_t column = left + 1; column < sample->row[row].width; column++) {
        double value;
        if (!rgm_span_real(rgm_cell(sample, row, column), true, &value)) {
            return false;
        }
        has_entries |= value == before || value != floor(value);
        before = value;
    }
    return has_entries && rgm_cell(sample, row + 1, left + 1).length == 0;
}

static bool looks_like_header(const rgm_header *header, size_t row)
{
    const rgm_sample *sample = header->sample;
    size_t left = sample->first_column;
    size_t texts = count_text_above_numbers(header);
    bool has_empty_corner = rgm_cell(sample, row, left).length == 0 && header->count > left + 1;
    return (has_empty_corner && !opens_empty_diagonal(sample, row)) || texts > 1 ||
           (texts == 1 && rgm_row_is_text(sample, row) && !rgm_row_recurs(sample, row, left)) ||
           is_header_of_numbers(header, row);
}

/* Whether the row leaves columns unnamed that the next row names, as a heading over a group of
 * columns does. */
static bool heads_groups(const rgm_sample *sample, size_t row)
{
    rgm_header next = rgm_header_at(sample, row + 1);
    bool has_gap = false;
    for (size_t column = sample->first_column + 1; column < next.count; column++) {
        has_gap |= rgm_cell(sample, row, column).length == 0 &&
                   rgm_cell(sample, row + 1, column).length > 0;
    }
    return has_gap && rgm_row_is_text(sample, row + 1) && count_text_above_numbers(&next) > 0;
}

/* Whether the row spans the data's columns, as a title does not. */
static bool spans_columns(const rgm_sample *sample, size_t row)
{
    rgm_header header = rgm_header_at(sample, row);
    size_t width = sample->row[row].width;
    size_t count = sample->row[sample->typical].count;
    width += header.is_shifted && (width > 1 || rgm_column_counts_rows(sample, row + 1, 0));
    if (heads_groups(sample, row)) {
        return false;
    }
    if (sample->separator == ' ' || width >= count) {
        return width == count;
    }
    return width >= sample->row[sample->typical].width ||
           (header.count == count && width > sample->first_column + 1 + !header.has_index);
}

/* Whether the row is a header that names an edge's ends. Names such as node1 and node2, or u and v,
 * are an edge instead if more such nodes follow. */
static bool names_ends(const rgm_header *header, size_t row)
{
    const rgm_sample *sample = header->sample;
    size_t ends[2];
    rgm_end_naming naming = rgm_find_named_ends(header, ends);
    bool is_last = row + 1 == sample->rows;
    if (naming == RGM_ENDS_UNNAMED ||
        (sample->separator == ' ' && !is_last && !spans_columns(sample, row))) {
        return false;
    }
    bool recurs = !header->is_shifted && rgm_row_recurs(sample, row, rgm_min(ends[0], ends[1]));
    if (naming == RGM_ENDS_NAMED) {
        return !recurs || header->count > 2;
    }
    recurs |= rgm_span_equal(rgm_without_number(rgm_header_name(header, ends[0])),
                             rgm_without_number(rgm_cell(sample, row + 1, ends[0])));
    return !is_last && rgm_row_is_text(sample, row) &&
           (row == 0 || !spans_columns(sample, row - 1)) &&
           (!recurs || count_text_above_numbers(header) > 0);
}

/* The first row from which the first two columns are all numbers. It is 0 if there is none, or if
 * too many rows lie above it to be titles. */
static size_t find_numeric_ids(const rgm_sample *sample)
{
    size_t row = sample->rows;
    while (row > 0 && rgm_span_is_number(rgm_cell(sample, row - 1, sample->first_column)) &&
           rgm_span_is_number(rgm_cell(sample, row - 1, sample->first_column + 1))) {
        row--;
    }
    return row < sample->rows && row <= RGM_MOST_TITLE_ROWS ? row : 0;
}

/* A title is a lone text in a wider table, or any text but the header above ids that are numbers.
 * A row that opens with # or % is one too, unless its second name does the same. */
static bool is_title(const rgm_sample *sample, size_t row, bool spans)
{
    size_t left = sample->first_column;
    if (sample->row[row].is_marked) {
        return !rgm_span_opens_with(rgm_cell(sample, row, 1), *rgm_cell(sample, row, 0).text);
    }
    bool is_lone = !spans && sample->separator != ' ' && sample->row[row].width == left + 1;
    return (is_lone && row + 1 < sample->rows) ||
           (row + spans < find_numeric_ids(sample) && (!spans || rgm_row_is_text(sample, row + 1)));
}

/* The last comment is the header if it has a text for each column. Between blanks prose may have
 * that too, so there it must name the ends, or the user must have named a column. */
static rgm_status take_comment(rgm_sample *sample, rgm_header *header)
{
    rgm_reader *reader = sample->reader;
    rgm_span rest = rgm_name_at(&sample->comment, 0);
    bool is_stated = rgm_span_starts(rest, "columns:");
    rest = reader->provenance.is_ours && !is_stated
               ? RGM_NO_SPAN
               : rgm_span_from(rest, is_stated ? strlen("columns:") : 0);
    char separator = memchr(rest.text, sample->separator, rest.length) ? sample->separator
                     : memchr(rest.text, ',', rest.length)             ? ','
                                                                       : ' ';
    bool is_text = true;
    RGM_TRY(rgm_add_declared_names(reader, &sample->comment_names));
    while ((rest = rgm_span_trim(rest)).length > 0) {
        rgm_span name =
            rgm_span_trim(separator == ' ' ? rgm_span_word(&rest) : rgm_span_cut(&rest, separator));
        size_t quoted = name.length > 1 && name.text[0] == '"' && name.text[name.length - 1] == '"';
        is_text &= !rgm_span_is_number(name);
        RGM_TRY(rgm_names_add(reader->context, &sample->comment_names, name.text + quoted,
                              name.length - 2 * quoted));
    }
    header->count = sample->comment_names.count;
    size_t ends[2];
    bool has_ends = rgm_find_named_ends(header, ends) != RGM_ENDS_UNNAMED &&
                    (ends[0] + 1 == ends[1] || ends[1] + 1 == ends[0]);
    bool fits = is_text && header->count == sample->row[sample->typical].count &&
                (is_stated || has_ends || reader->options.columns || reader->options.weight ||
                 separator != ' ' || rgm_header_find(header, "id node") == 0);
    header->count = fits || reader->provenance.columns.count > 0 ? header->count : 0;
    return RGM_OK;
}

rgm_status rgm_find_header(rgm_sample *sample, rgm_header *header)
{
    const rgm_reader *reader = sample->reader;
    bool may_have =
        !reader->provenance.is_edge_list && !rgm_reader_has(reader, RGM_INPUT_NO_HEADER);
    bool is_first = true; /* No row above spans the columns, titles aside. */
    size_t titles = 0;
    for (size_t row = 0; may_have && row < rgm_min(sample->rows, RGM_MOST_TITLE_ROWS); row++) {
        bool spans = spans_columns(sample, row);
        *header = rgm_header_at(sample, row);
        if (names_ends(header, row) ||
            (spans && is_first && !sample->row[row].is_marked && looks_like_header(header, row))) {
            return RGM_OK;
        }
        bool is_data = rgm_span_is_number(rgm_cell(sample, row, sample->first_column)) ||
                       rgm_row_recurs(sample, row, sample->first_column);
        titles += titles == row && !is_data && is_title(sample, row, spans);
        is_first &= !spans || titles > row;
        may_have = !(spans && is_data);
    }
    *header = (rgm_header){sample, titles};
    if (rgm_reader_has(reader, RGM_INPUT_HEADER) && titles < sample->rows) {
        /* Counts such as "nodes edges" name no columns. */
        bool has_names = rgm_row_is_text(sample, titles) ||
                         sample->row[titles].count == sample->row[sample->typical].count;
        *header = has_names ? rgm_header_at(sample, titles)
                            : (rgm_header){sample, titles + 1, .is_row = true, .row = titles};
    } else if (titles > 0 && sample->row[titles - 1].is_marked && sample->separator != ' ' &&
               rgm_row_is_text(sample, titles - 1)) {
        *header = rgm_header_at(sample, titles - 1);
    } else if (titles == 0 && sample->comment.count > 0) {
        return take_comment(sample, header);
    }
    return RGM_OK;
}

/* The kinds of a cell's runs of bytes, so that "Ann Lee" and "Bo Ng" have one shape. */
static uint64_t shape_of(rgm_span cell)
{
    uint64_t shape = 0;
    for (size_t i = 0; i < cell.length; i++) {
        char byte = cell.text[i];
        bool is_small = (byte >= 'a' && byte <= 'z') || byte & 0x80;
        uint64_t kind = rgm_is_digit(byte) ? 1 : rgm_lower_case(byte) != byte ? 2 : 3U + is_small;
        shape = shape % 8 == kind ? shape : 8 * shape + kind;
    }
    return shape;
}

/* Whether a cell of the row is in its column again, or one of its first two in the other's. */
static rgm_status recurs_in_file(const rgm_sample *sample, size_t row, bool *recurs)
{
    size_t left = sample->first_column;
    rgm_source *source = &sample->reader->source;
    RGM_TABLE(table, sample->reader, sample->separator);
    table.marked_count = sample->marked_count;
    while (!*recurs && rgm_look_ahead(&table)) {
        for (size_t i = left; source->line > sample->row[row].line && i < table.width; i++) {
            rgm_span cell = rgm_cell(sample, row, i);
            rgm_span other = rgm_table_field(&table, i < left + 2 ? 2 * left + 1 - i : i);
            *recurs |= cell.length > 0 &&
                       (rgm_span_equal(table.fields[i], cell) || rgm_span_equal(other, cell));
        }
    }
    return rgm_stop_looking(&table);
}

rgm_status rgm_ask_about_header(const rgm_header *header)
{
    rgm_context *context = header->sample->reader->context;
    return rgm_unsure(header, "line %" PRIu64 " may be a header or an edge; give %s or %s",
                      header->sample->row[header->first_row].line,
                      RGM_OPTION(context, "first-row", "header"),
                      RGM_OPTION(context, "first-row", "data"));
}

/* Read as an edge, a row whose ids never recur would be a component of two nodes. That is likely
 * only if its ids look like the others, and other rows are such components too. */
rgm_status rgm_weigh_first_row(rgm_header *header)
{
    const rgm_sample *sample = header->sample;
    rgm_reader *reader = sample->reader;
    size_t row = header->first_row;
    size_t left = sample->first_column;
    bool is_data = header->count > 0 || row + 1 >= sample->rows || !rgm_row_is_text(sample, row) ||
                   reader->provenance.is_edge_list || rgm_reader_has(reader, RGM_INPUT_NO_HEADER);
    RGM_TRY(recurs_in_file(sample, row, &is_data));
    size_t rows = sample->rows - row - 1;
    size_t lone_pairs = 0;
    bool is_alike = false;
    for (size_t i = 0; !is_data && i < 2 * rows; i++) {
        rgm_span own = rgm_cell(sample, row, left + i % 2);
        rgm_span other = rgm_cell(sample, row + 1 + i / 2, left + i % 2);
        is_alike |= shape_of(own) == shape_of(other) && own.length < 3 * other.length;
        lone_pairs += i % 2 && !rgm_row_recurs(sample, row + 1 + i / 2, left);
    }
    rgm_header candidate = rgm_header_at(sample, row);
    rgm_span first = rgm_cell(sample, row, left);
    bool is_known = rgm_header_find(&candidate, RGM_ID_NAMES " weight type") != RGM_NO_COLUMN;
    bool is_coded = first.length == 1 || rgm_without_number(first).length < first.length;
    bool is_plain = sample->separator == ' ';
    if (is_data || (!is_known && is_alike && is_coded)) {
        return RGM_OK;
    }
    if (!is_known && ((is_plain && rows < RGM_MANY_ROWS) || (is_alike && 4 * lone_pairs >= rows))) {
        rgm_put_note(reader->report, "Line %" PRIu64 " is read as an edge; %s skips it.",
                     sample->row[row].line, RGM_OPTION(reader->context, "first-row", "header"));
    } else if (is_known ||
               (is_alike ? rows >= RGM_MANY_ROWS && 50 * lone_pairs <= rows : rows > 2)) {
        *header = candidate;
    } else {
        return rgm_ask_about_header(header);
    }
    return RGM_OK;
}
