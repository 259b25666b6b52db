#include "io/table/header.h"

#include "io/formats/declared.h"

#include <stdarg.h>

rgm_header rgm_header_at(const rgm_sample *sample, size_t row)
{
    if (row >= sample->rows) {
        return (rgm_header){sample, sample->rows};
    }
    bool is_shifted = row + 1 < sample->rows;
    for (size_t below = row + 1; is_shifted && below < sample->rows; below++) {
        is_shifted = sample->row[below].width == sample->row[row].count + 1 &&
                     !rgm_column_holds(sample, below + 1, 0, rgm_cell(sample, below, 0));
    }
    rgm_header header = {sample, row + 1,    sample->row[row].count + is_shifted,
                         true,   is_shifted, .row = row};
    header.has_index = rgm_header_name(&header, sample->first_column).length == 0;
    return header;
}

rgm_span rgm_header_name(const rgm_header *header, size_t column)
{
    size_t row = header->row;
    if (column >= header->count || column < header->is_shifted) {
        return RGM_NO_SPAN;
    }
    column -= header->is_shifted;
    return header->is_row ? rgm_span_from(rgm_cell(header->sample, row, column),
                                          column == 0 && header->sample->row[row].is_marked)
                          : rgm_name_at(&header->sample->comment_names, column);
}

size_t rgm_header_find(const rgm_header *header, const char *words)
{
    for (size_t column = 0; column < header->count; column++) {
        char simple[RGM_LONGEST_COLUMN_NAME];
        if (rgm_span_among(rgm_simplify_name(rgm_header_name(header, column), simple), words)) {
            return column;
        }
    }
    return RGM_NO_COLUMN;
}

size_t rgm_header_column(const rgm_header *header, rgm_span wanted)
{
    uint64_t number;
    if (rgm_span_digits(wanted, &number)) {
        return number - 1;
    }
    size_t found = RGM_NO_COLUMN;
    for (size_t column = 0; column < header->count; column++) {
        rgm_span name = rgm_header_name(header, column);
        rgm_span bare = rgm_span_from(wanted, column == 0 && rgm_span_opens_with(wanted, '#'));
        if (rgm_span_equal(name, wanted)) {
            return column;
        }
        if (name.length == bare.length && rgm_same_letters(name.text, bare.text, name.length)) {
            found = rgm_min(found, column);
        }
    }
    return found;
}

size_t rgm_header_width(const rgm_header *header)
{
    size_t filled = rgm_sample_width(header->sample, header->first_row);
    size_t width = header->count > 0 ? header->count : filled;
    while (width > filled && rgm_header_name(header, width - 1).length == 0) {
        width--;
    }
    return width;
}

rgm_status rgm_add_table_column(const rgm_header *header, size_t column, uint32_t of,
                                rgm_cells **cells)
{
    rgm_reader *reader = header->sample->reader;
    const rgm_cell_table *table = rgm_reader_cells(reader, of);
    uint32_t type = of == RGM_OF_NODES ? RGM_INFERRED_TYPE : rgm_declared_type(reader, column);
    char numbered[RGM_LONGEST_WEIGHT_NAME];
    rgm_span name = rgm_header_name(header, column);
    if (name.length == 0 || rgm_name_table_find(&table->names, name, &(rgm_node){0}) ||
        rgm_span_is(name, reader->weight_name)) {
        rgm_format(numbered, sizeof numbered, "%.*s%s%zu", RGM_QUOTE(name),
                   name.length > 0 ? "." : "column", column + 1);
        name = rgm_span_of(numbered);
    }
    RGM_TRY(rgm_reader_column(reader, of, name, type, cells));
    (*cells)->decimal_comma = reader->decimal_comma;
    return RGM_OK;
}

bool rgm_repeats_header(const rgm_table *table, const rgm_header *header)
{
    bool repeats = header->is_row && table->count == header->count;
    for (size_t i = 0; repeats && i < table->count; i++) {
        repeats = rgm_span_equal(table->fields[i], rgm_header_name(header, i));
    }
    return repeats && !rgm_span_is_number(table->fields[table->count - 1]);
}

void rgm_note_header(const rgm_sample *sample, size_t row)
{
    rgm_put_note(sample->reader->report, "Line %" PRIu64 " is read as a header.",
                 sample->row[row].line);
}

rgm_status rgm_unsure(const rgm_header *header, const char *format, ...)
{
    const rgm_sample *sample = header->sample;
    char reason[RGM_MESSAGE_SIZE / 2];
    char shown[3][72] = {""};
    va_list arguments;
    va_start(arguments, format);
    rgm_format_list(reason, sizeof reason, format, arguments);
    va_end(arguments);
    for (size_t i = 0, row = header->is_row ? header->row : header->first_row; i < 3; i++, row++) {
        for (size_t column = 0; row < sample->rows && column < sample->row[row].width; column++) {
            rgm_span cell = rgm_cell(sample, row, column);
            rgm_append_to_list(shown[i], sizeof *shown, cell.length > 0 ? cell.text : "''");
        }
    }
    return RGM_REFUSE(sample->reader, ": %s. It starts [%s] [%s] [%s]", reason, shown[0], shown[1],
                      shown[2]);
}
