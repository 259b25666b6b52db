#include "io/table/first_rows.h"

#include "io/table/separator.h"

enum {
    /* The sample ends at this many cells, once it has ENOUGH_WIDE_ROWS rows. A few wide rows, such
     * as a matrix has, show its shape. */
    ENOUGH_CELLS = 1 << 14,
    ENOUGH_WIDE_ROWS = 4,
    /* A plain list of pairs needs only this many rows. A full sample would take longer than reading
     * a small file. */
    ENOUGH_PLAIN_ROWS = 24,
    LOOK_BYTES = 1 << 13
};

void rgm_sample_clear(rgm_sample *sample)
{
    rgm_names_clear(&sample->cells);
    rgm_names_clear(&sample->comment);
    rgm_names_clear(&sample->comment_names);
    *sample = (rgm_sample){0};
}

/* pandas calls a column with no name "Unnamed: 2". */
static rgm_status add_row(rgm_sample *sample, const rgm_table *table)
{
    rgm_sample_row *row = &sample->row[sample->rows];
    *row = (rgm_sample_row){table->reader->source.line, (uint32_t)sample->cells.count,
                            (uint32_t)table->count, .is_marked = table->is_marked};
    size_t empty = 0;
    for (uint32_t i = 0; i < row->count; i++) {
        rgm_span field = table->fields[i];
        field.length = sample->rows == 0 && rgm_span_starts(field, "Unnamed: ") ? 0 : field.length;
        empty += empty == i && field.length == 0;
        if (field.length > 0) {
            bool is_plain = row->plain == row->width && (i < 2 || !rgm_ends_row(table, field));
            row->width = i + 1;
            row->plain = is_plain ? row->width : row->plain;
        }
        RGM_TRY(rgm_names_add(table->reader->context, &sample->cells, field.text, field.length));
    }
    sample->first_column = sample->rows++ == 0 ? empty : rgm_min(empty, sample->first_column);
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

/* Whether the next lines have as many separators as rows of `count` fields would. */
static bool goes_on_alike(const rgm_sample *sample, size_t count)
{
    rgm_span next = rgm_source_unread(&sample->reader->source);
    char other = sample->separator == ' ' ? '\t' : sample->separator;
    unsigned lines = 0;
    unsigned separators = 0;
    size_t length = rgm_min(next.length, LOOK_BYTES);
    while (length > 0 && next.text[length - 1] != '\n') {
        length--;
    }
    for (size_t i = 0; i < length; i++) {
        lines += next.text[i] == '\n';
        separators += next.text[i] == sample->separator || next.text[i] == other;
    }
    return lines > 0 && separators == lines * (count - 1);
}

/* Whether each row is two ids and perhaps a fraction, and the first is surely no header. */
static bool is_plain_list(const rgm_sample *sample)
{
    size_t count = sample->row[0].count;
    rgm_span third = rgm_cell(sample, 0, 2);
    bool has_fraction = rgm_span_is_number(third) && memchr(third.text, '.', third.length);
    return count == 2U + has_fraction && sample->cells.count == count * sample->rows &&
           (rgm_span_is_number(rgm_cell(sample, 0, 0)) || rgm_row_recurs(sample, 0, 0)) &&
           goes_on_alike(sample, count);
}

/* A row that does not split ends the sample, and the real reading reports it. */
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
            break;
        }
        table.reads_comments &= table.is_marked;
        table.last_comment = NULL;
        RGM_TRY(add_row(sample, &table));
        if (sample->rows == ENOUGH_PLAIN_ROWS && is_plain_list(sample)) {
            break;
        }
    }
    sample->typical = find_typical_row(sample);
    sample->lines = reader->source.line;
    RGM_TRY(reader->source.status);
    return table.status == RGM_ERROR_FORMAT ? RGM_OK : table.status;
}

/* Whether the table's numbers have decimal commas. They do if some comma cannot be a thousands
 * separator, and every point can. Between semicolons they do unless the numbers have points and no
 * commas. */
static bool has_decimal_commas(const rgm_sample *sample)
{
    if (sample->separator != ';' &&
        (sample->rows == 0 || !memchr(sample->cells.bytes, ',', sample->cells.size))) {
        return false;
    }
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

/* The first sample skips every line that opens with # or %. Its rows show whether such a line can
 * be a row too: it needs as many fields, and the first column must hold names. If so, the sample is
 * taken again. */
rgm_status rgm_take_sample(rgm_reader *reader, rgm_sample *sample)
{
    const rgm_source *source = &reader->source;
    RGM_TRY(sample_with(reader, rgm_find_separator(&reader->source, "#%"), 0, sample));
    size_t sampled = (size_t)(source->at - source->window);
    bool has_marks = memchr(source->window, '#', sampled) || memchr(source->window, '%', sampled);
    bool is_known = reader->provenance.is_edge_list || reader->provenance.is_ours;
    if (sample->rows == 0 && !is_known) {
        RGM_TRY(sample_with(reader, rgm_find_separator(&reader->source, ""), SIZE_MAX, sample));
    }
    size_t count = sample->row[sample->typical].count;
    bool has_names = !is_known && !rgm_span_is_number(rgm_cell(sample, sample->typical, 0));
    sample->marked_count = has_names && count > 1 ? count : 0;
    if (has_names && has_marks) {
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

rgm_column_facts rgm_facts_of(const rgm_sample *sample, size_t row, size_t column)
{
    rgm_column_facts facts = {0};
    for (; row < sample->rows; row++) {
        rgm_span cell =
            column < sample->row[row].plain ? rgm_cell(sample, row, column) : RGM_NO_SPAN;
        double value;
        if (!rgm_span_real(cell, true, &value)) {
            facts.texts += !rgm_span_is_missing(cell);
            continue;
        }
        facts.zeros += value == 0;
        facts.fractions += value != floor(value);
        facts.descends |= facts.numbers > 0 && value < facts.high;
        facts.low = facts.numbers > 0 ? fmin(facts.low, value) : value;
        facts.high = facts.numbers++ > 0 ? fmax(facts.high, value) : value;
    }
    return facts;
}

bool rgm_column_is_numeric(const rgm_sample *sample, size_t row, size_t column)
{
    rgm_column_facts facts = rgm_facts_of(sample, row, column);
    return facts.numbers > 0 && facts.texts == 0;
}

bool rgm_column_counts_rows(const rgm_sample *sample, size_t row, size_t column)
{
    size_t count = 0;
    uint64_t first = rgm_span_is(rgm_cell(sample, row, column), "1");
    uint64_t number;
    while (rgm_span_decimal(rgm_cell(sample, row + count, column), &number) &&
           number == first + count) {
        count++;
    }
    return count > 0 && row + count == sample->rows;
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

size_t rgm_count_repeats(const rgm_sample *sample, size_t row, size_t column)
{
    size_t repeats = 0;
    for (; row < sample->rows; row++) {
        repeats += rgm_column_holds(sample, row + 1, column, rgm_cell(sample, row, column));
    }
    return repeats;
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

rgm_status rgm_stop_looking(const rgm_table *table)
{
    rgm_source_rewind(&table->reader->source, true);
    return table->status == RGM_ERROR_FORMAT ? table->reader->source.status : table->status;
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
