#include "io/table/first_rows.h"

#include "io/table/header.h"

enum {
    /* Wide rows, such as a matrix has, tell their shape in a few. */
    ENOUGH_CELLS = 1 << 14,
    ENOUGH_WIDE_ROWS = 4
};

void rgm_sample_clear(rgm_sample *sample)
{
    rgm_names_clear(&sample->cells);
    rgm_names_clear(&sample->comment);
    rgm_names_clear(&sample->comment_names);
    *sample = (rgm_sample){0};
}

static rgm_status add_row(rgm_sample *sample, const rgm_table *table)
{
    size_t index = sample->rows++;
    sample->row[index] = (rgm_sample_row){table->reader->source.line, (uint32_t)sample->cells.count,
                                          (uint32_t)table->count,     (uint32_t)table->width,
                                          table->looks_torn,          table->is_marked};
    size_t empty = 0;
    for (size_t i = 0; i < table->count; i++) {
        rgm_span field = table->fields[i];
        empty += empty == i && field.length == 0;
        RGM_TRY(rgm_names_add(table->reader->context, &sample->cells, field.text, field.length));
    }
    sample->first_column = index == 0 ? empty : rgm_min(empty, sample->first_column);
    return RGM_OK;
}

static void forget_comments(rgm_reader *reader)
{
    rgm_provenance_clear(&reader->provenance);
    reader->kinds = RGM_UNSTATED;
}

/* The last row that has as many fields as most, by Boyer and Moore's vote. Later rows win ties. */
static size_t find_typical_row(const rgm_sample *sample)
{
    size_t typical = 0;
    for (size_t row = 0, lead = 0; row < sample->rows; row++) {
        if (lead == 0 || sample->row[row].count == sample->row[typical].count) {
            typical = row;
            lead++;
        } else if (--lead == 0) {
            typical = row;
        }
    }
    return typical;
}

/* A row that does not split ends the sample. If the separator is right, the real reading reports
 * that row. */
static rgm_status sample_with(rgm_reader *reader, char separator, size_t marked_count,
                              rgm_sample *sample)
{
    RGM_TABLE(table, reader, separator);
    table.reads_comments = true;
    forget_comments(reader);
    rgm_source_rewind(&reader->source, true);
    rgm_sample_clear(sample);
    sample->reader = reader;
    sample->separator = separator;
    sample->marked_count = table.marked_count = marked_count;
    table.last_comment = &sample->comment;
    while (sample->rows < RGM_SAMPLE_ROWS &&
           (sample->rows < ENOUGH_WIDE_ROWS || sample->cells.count < ENOUGH_CELLS)) {
        if (!rgm_table_next(&table)) {
            sample->is_whole = table.status == RGM_OK;
            sample->is_broken = !sample->is_whole;
            break;
        }
        table.reads_comments &= table.is_marked;
        table.last_comment = NULL;
        RGM_TRY(add_row(sample, &table));
    }
    sample->typical = find_typical_row(sample);
    sample->lines = reader->source.line;
    RGM_TRY(reader->source.status);
    return table.status == RGM_ERROR_FORMAT ? RGM_OK : table.status;
}

/* Whether the first field is itself an edge between blanks, as in "1 2 0,5", "a b 0,5" or
 * NetworkX's "a b {'x': 1, 'y': 2}". */
static bool starts_with_blank_edge(const rgm_sample *sample, size_t row)
{
    rgm_span rest = rgm_cell(sample, row, 0);
    rgm_span first = rgm_span_word(&rest);
    rgm_span second = rgm_span_word(&rest);
    rgm_span third = rgm_span_word(&rest);
    uint64_t number;
    return (rgm_span_digits(first, &number) && rgm_span_digits(second, &number)) ||
           rgm_span_opens_with(third, '{') ||
           (sample->separator == ',' && rgm_span_digits(third, &number) && rest.length == 0 &&
            rgm_span_digits(rgm_cell(sample, row, 1), &number));
}

/* Whether numbers have a tab after the first and blanks after that, as in KONECT's "1\t2 1 99". */
static bool has_tab_among_blanks(const rgm_sample *sample, size_t row)
{
    rgm_span rest = rgm_cell(sample, row, 1);
    uint64_t number;
    return sample->separator == '\t' && rgm_span_digits(rgm_cell(sample, row, 0), &number) &&
           rgm_span_digits(rgm_span_word(&rest), &number) &&
           rgm_span_is_number(rgm_span_word(&rest));
}

/* The share of the rows that the sample's separator splits well, or 0 if it is too small. Titles
 * may be half of a short file. */
static double share_split(const rgm_sample *sample)
{
    if (rgm_find_known_column(sample, 0, "source mode1") == 0 &&
        rgm_find_known_column(sample, 0, "target mode2") == 1) {
        return 1;
    }
    size_t split = 0;
    bool last_is_split = false;
    for (size_t row = 0; row < sample->rows; row++) {
        last_is_split = sample->row[row].count >= 2 && !sample->row[row].looks_torn &&
                        !starts_with_blank_edge(sample, row) && !has_tab_among_blanks(sample, row);
        split += last_is_split;
    }
    bool enough = 2 * split + last_is_split > sample->rows;
    return enough ? (double)split / (double)(sample->rows + sample->is_broken) : 0;
}

/* Commas inside fields between semicolons are decimal commas, or prose that has a blank next. */
static bool commas_are_text(const rgm_sample *sample)
{
    for (size_t cell = 0; cell < sample->cells.count; cell++) {
        rgm_span text = rgm_name_at(&sample->cells, cell);
        const char *comma = memchr(text.text, ',', text.length);
        if (comma && comma[1] != ' ' && !rgm_span_is_number(text)) {
            return false;
        }
    }
    return true;
}

static bool is_regular(const rgm_sample *sample)
{
    for (size_t row = 1; row < sample->rows; row++) {
        if (sample->row[row].width != sample->row[0].width) {
            return false;
        }
    }
    return true;
}

static bool has_empty_end(const rgm_sample *sample)
{
    return rgm_column_holds(sample, 1, 0, RGM_NO_SPAN) ||
           rgm_column_holds(sample, 1, 1, RGM_NO_SPAN) ||
           (rgm_cell(sample, 0, 0).length > 0 && rgm_cell(sample, 0, 1).length == 0);
}

static rgm_status guess_separator(rgm_reader *reader, size_t marked_count, rgm_sample *sample)
{
    RGM_TRY(sample_with(reader, ' ', marked_count, sample));
    bool blanks_are_regular = sample->rows > 0 && is_regular(sample) && sample->row[0].width >= 2;
    size_t blank_width = sample->row[0].width;
    size_t sampled = (size_t)(reader->source.at - reader->source.window);
    char best = ' ';
    double best_share = 0;
    for (const char *separator = blanks_are_regular ? "\t;," : "\t;,|"; *separator; separator++) {
        if (sample->rows > 0 && !memchr(reader->source.window, *separator, sampled)) {
            continue;
        }
        RGM_TRY(sample_with(reader, *separator, marked_count, sample));
        double share = share_split(sample);
        if (*separator == '\t' && blanks_are_regular &&
            blank_width <= rgm_sample_width(sample, 0) && has_empty_end(sample)) {
            share = 0; /* The tabs align columns, or are mixed with blanks. */
        }
        if (*separator == ';' && !commas_are_text(sample)) {
            share *= 0.999; /* Commas win a tie. */
        }
        if (share > best_share) {
            best = *separator;
            best_share = share;
        }
    }
    return sample->separator == best ? RGM_OK : sample_with(reader, best, marked_count, sample);
}

/* Commas are decimal marks if one cannot be marking thousands, and no point is surely one. Between
 * semicolons they are unless there are only points. */
static bool has_decimal_commas(const rgm_sample *sample)
{
    bool has_mark[2] = {false};
    bool is_decimal[2] = {false};
    for (size_t i = 0; i < 2 * sample->cells.count; i++) {
        rgm_span rest = rgm_name_at(&sample->cells, i / 2);
        rgm_span whole = rgm_span_cut(&rest, ",."[i % 2]);
        if (rest.length > 0 && rgm_span_is_number(rgm_name_at(&sample->cells, i / 2))) {
            has_mark[i % 2] = true;
            is_decimal[i % 2] |= rest.length != 3 || rgm_span_among(whole, "0 -0");
        }
    }
    return sample->separator == ';'
               ? has_mark[0] || !has_mark[1]
               : is_decimal[0] && !is_decimal[1] && sample->row[sample->typical].count > 1;
}

static rgm_status split_rows(rgm_reader *reader, size_t marked_count, rgm_sample *sample)
{
    rgm_span line = RGM_NO_SPAN;
    rgm_source_rewind(&reader->source, true);
    rgm_source_line(&reader->source, &line);
    char stated = rgm_stated_separator(line);
    if (rgm_span_is(line, "id")) {
        stated = '\t'; /* A list of nodes, whose names may hold blanks. */
    } else if (rgm_span_is(line, "# librgm edge list") && rgm_source_line(&reader->source, &line) &&
               rgm_span_is(line, "# format: 2")) {
        stated = ' ';
    }
    return stated ? sample_with(reader, stated, marked_count, sample)
                  : guess_separator(reader, marked_count, sample);
}

/* The rows with no mark come first, and tell whether a line that opens with # or % can be a row: it
 * needs as many fields, and a first column that holds names. */
rgm_status rgm_take_sample(rgm_reader *reader, rgm_sample *sample)
{
    RGM_TRY(split_rows(reader, 0, sample));
    if (sample->rows == 0 && !reader->provenance.is_edge_list) {
        RGM_TRY(split_rows(reader, SIZE_MAX, sample));
        sample->marked_count = sample->row[sample->typical].count;
    } else if (!reader->provenance.is_edge_list && !reader->provenance.is_ours &&
               !rgm_span_is_number(rgm_cell(sample, sample->typical, 0))) {
        sample->marked_count = sample->row[sample->typical].count;
    }
    sample->marked_count = sample->marked_count > 1 ? sample->marked_count : 0;
    size_t sampled = (size_t)(reader->source.at - reader->source.window);
    if (sample->row[sample->typical].count > 0 &&
        (sample->marked_count > 0 || sample->row[0].is_marked) &&
        (memchr(reader->source.window, '#', sampled) ||
         memchr(reader->source.window, '%', sampled))) {
        RGM_TRY(sample_with(reader, sample->separator, sample->marked_count, sample));
    }
    reader->decimal_comma = has_decimal_commas(sample);
    rgm_source_rewind(&reader->source, true);
    return RGM_OK;
}

size_t rgm_sample_width(const rgm_sample *sample, size_t row)
{
    size_t width = 0;
    for (; row < sample->rows; row++) {
        width = rgm_max(width, sample->row[row].width);
    }
    return width;
}

bool rgm_column_is_numeric(const rgm_sample *sample, size_t row, size_t column)
{
    bool has_number = false;
    for (; row < sample->rows; row++) {
        rgm_span cell = rgm_cell(sample, row, column);
        if (rgm_span_is_number(cell)) {
            has_number = true;
        } else if (!rgm_span_is_missing(cell)) {
            return false;
        }
    }
    return has_number;
}

bool rgm_column_counts_rows(const rgm_sample *sample, size_t row, size_t column)
{
    uint64_t first;
    if (!rgm_span_decimal(rgm_cell(sample, row, column), &first) || first > 1) {
        return false;
    }
    for (size_t i = 1; row + i < sample->rows; i++) {
        uint64_t number;
        if (!rgm_span_decimal(rgm_cell(sample, row + i, column), &number) || number != first + i) {
            return false;
        }
    }
    return true;
}

bool rgm_column_holds(const rgm_sample *sample, size_t row, size_t column, rgm_span text)
{
    for (; row < sample->rows; row++) {
        if (rgm_span_equal(rgm_cell(sample, row, column), text)) {
            return true;
        }
    }
    return false;
}

bool rgm_row_is_text(const rgm_sample *sample, size_t row)
{
    for (size_t column = 0; column < sample->row[row].width; column++) {
        if (rgm_span_is_number(rgm_cell(sample, row, column))) {
            return false;
        }
    }
    return true;
}

bool rgm_row_recurs(const rgm_sample *sample, size_t row, size_t left)
{
    rgm_span ends[] = {rgm_cell(sample, row, left), rgm_cell(sample, row, left + 1)};
    for (size_t other = 0; other < sample->rows; other++) {
        rgm_span u = rgm_cell(sample, other, left);
        rgm_span v = rgm_cell(sample, other, left + 1);
        bool is_same = rgm_span_equal(u, ends[0]) && rgm_span_equal(v, ends[1]);
        for (size_t i = 0; i < 2 && !is_same; i++) {
            if (ends[i].length > 0 && (rgm_span_equal(u, ends[i]) || rgm_span_equal(v, ends[i]))) {
                return true;
            }
        }
    }
    return false;
}

rgm_span rgm_simplify_name(rgm_span name, char simple[RGM_LONGEST_COLUMN_NAME])
{
    size_t length = 0;
    for (size_t i = 0; i < name.length && name.text[i] != '(' && length < RGM_LONGEST_COLUMN_NAME;
         i++) {
        char byte = rgm_lower_case(name.text[i]);
        if (rgm_is_digit(byte) || (byte >= 'a' && byte <= 'z') || (unsigned char)byte >= 0x80) {
            simple[length++] = byte;
        }
    }
    return (rgm_span){simple, length};
}

bool rgm_is_total_label(rgm_span cell)
{
    char simple[RGM_LONGEST_COLUMN_NAME];
    return rgm_span_among(rgm_simplify_name(cell, simple), "total totals grandtotal subtotal sum");
}

rgm_status rgm_start_table(rgm_table *table, const rgm_sample *sample, size_t rows)
{
    table->marked_count = sample->marked_count;
    forget_comments(table->reader);
    rgm_source_rewind(&table->reader->source, false);
    table->reads_comments = true;
    for (size_t row = 0; row < rows && rgm_table_next(table); row++) {
    }
    return table->status;
}
