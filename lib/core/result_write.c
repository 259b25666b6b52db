/* Prints any result as aligned text, JSON or TSV. */
#include "core/pace.h"
#include "core/result.h"
#include "core/text.h"
#include "core/writer.h"

#include <math.h>
#include <string.h>

enum {
    /* Later columns of a wider table are printed without alignment. */
    ALIGNED_COLUMNS = 80,
    STEPS_PER_CELL = 8
};

#define HEADER SIZE_MAX /* The row number that stands for the header. */

typedef struct {
    rgm_writer writer;
    const rgm_result *result;
    uint32_t layout;
    uint64_t spent;
} printer;

typedef struct {
    const char *text;
    bool is_string;
    char number[RGM_REAL_TEXT_SIZE];
} cell;

/* Polls before each cell. False after a failure. */
static bool may_go_on(printer *out)
{
    if (out->writer.status == RGM_OK) {
        out->writer.status = rgm_spend(out->writer.context, &out->spent, STEPS_PER_CELL);
    }
    return out->writer.status == RGM_OK;
}

static const char *format_real(uint32_t layout, double value, char *text)
{
    if (isnan(value) || (isinf(value) && layout == RGM_LAYOUT_JSON)) {
        return NULL;
    }
    if (layout != RGM_LAYOUT_TEXT) {
        return rgm_format_real(text, value);
    }
    bool whole_digits = fabs(value) >= 1e6 && fabs(value) < 1e15;
    rgm_format(text, RGM_REAL_TEXT_SIZE, whole_digits ? "%.0f" : "%.6g", value);
    return text;
}

static void read_cell(const printer *out, const rgm_column_view *column, size_t row, cell *value)
{
    static const char *const undefined[] = {"-", "null", "NA"};
    uint32_t type = column->type;
    if (row >= column->rows) {
        value->text = NULL;
    } else if (type == RGM_TYPE_TEXT) {
        value->text = ((const char *const *)column->cells)[row];
    } else if (type == RGM_TYPE_REAL) {
        value->text = format_real(out->layout, ((const double *)column->cells)[row], value->number);
    } else {
        uint64_t integer = ((const uint64_t *)column->cells)[row];
        value->text = type == RGM_TYPE_INTEGER ? rgm_format_integer(value->number, integer)
                      : integer                ? "true"
                                               : "false";
    }
    value->is_string = type == RGM_TYPE_TEXT && value->text;
    if (!value->text) {
        value->text = undefined[out->layout];
    }
}

/* The length of the valid UTF-8 sequence of several bytes at `text`, or 0. */
static size_t sequence_length(const unsigned char *text)
{
    size_t length =
        text[0] < 0xc2 || text[0] > 0xf4 ? 0 : 2U + (text[0] >= 0xe0) + (text[0] >= 0xf0);
    unsigned least = text[0] == 0xe0 ? 0xa0 : text[0] == 0xf0 ? 0x90 : 0x80;
    unsigned most = text[0] == 0xed ? 0x9f : text[0] == 0xf4 ? 0x8f : 0xbf;
    for (size_t i = 1; i < length; i++, least = 0x80, most = 0xbf) {
        if (text[i] < least || text[i] > most) {
            return 0;
        }
    }
    return length;
}

/* A byte that is not UTF-8 becomes the code point of its own value, so the JSON stays valid. */
static void write_json_string(rgm_writer *writer, const char *text)
{
    rgm_write_text(writer, "\"");
    for (const unsigned char *at = (const unsigned char *)text; *at;) {
        size_t length = *at >= ' ' && *at < 0x80 ? 1 : sequence_length(at);
        if (*at == '"' || *at == '\\') {
            rgm_write_text(writer, "\\");
        }
        if (length == 0) {
            rgm_write_format(writer, "\\u%04x", *at++);
        }
        rgm_write_bytes(writer, (const char *)at, length);
        at += length;
    }
    rgm_write_text(writer, "\"");
}

static void write_cell(printer *out, const rgm_column_view *column, size_t row)
{
    cell value;
    read_cell(out, column, row, &value);
    if (!value.is_string) {
        rgm_write_text(&out->writer, value.text);
    } else if (out->layout == RGM_LAYOUT_JSON) {
        write_json_string(&out->writer, value.text);
    } else {
        rgm_write_cell_text(&out->writer, out->layout, value.text);
    }
}

static void write_json_members(printer *out, const char *table, size_t row, const char *after)
{
    rgm_column_view column = {0};
    for (bool more = rgm_next_column(out->result, table, &column); more && may_go_on(out);) {
        write_json_string(&out->writer, column.name);
        rgm_write_text(&out->writer, ": ");
        write_cell(out, &column, row);
        more = rgm_next_column(out->result, table, &column);
        rgm_write_text(&out->writer, more || !table ? after : "");
    }
}

static void write_json(printer *out)
{
    rgm_writer *writer = &out->writer;
    rgm_write_text(writer, "{\n  ");
    write_json_members(out, NULL, 0, ",\n  ");
    const char *text;
    for (size_t i = 0; (text = rgm_result_table_name(out->result, i)); i++) {
        size_t rows = rgm_result_row_count(out->result, text);
        write_json_string(writer, text);
        rgm_write_text(writer, ": [");
        for (size_t row = 0; row < rows && writer->status == RGM_OK; row++) {
            rgm_write_text(writer, row ? ",\n    {" : "\n    {");
            write_json_members(out, text, row, ", ");
            rgm_write_text(writer, "}");
        }
        rgm_write_text(writer, rows ? "\n  ],\n  " : "],\n  ");
    }
    rgm_write_text(writer, "\"notes\": [");
    for (size_t i = 0; (text = rgm_result_note(out->result, i)); i++) {
        rgm_write_text(writer, i ? ",\n    " : "\n    ");
        write_json_string(writer, text);
    }
    rgm_write_text(writer, rgm_result_note(out->result, 0) ? "\n  ]\n}\n" : "]\n}\n");
}

static void pad(printer *out, size_t width, size_t used)
{
    for (; used < width; used++) {
        rgm_write_text(&out->writer, " ");
    }
}

/* Line 0 of a table is its header, and the rows follow. */
static size_t row_on_line(const printer *out, const char *table, size_t line)
{
    if (line == 0) {
        return HEADER;
    }
    return out->layout == RGM_LAYOUT_TEXT ? rgm_result_shown_row(out->result, table, line - 1)
                                          : line - 1;
}

static size_t field_width(const printer *out, const rgm_column_view *column, size_t row)
{
    cell value = {.text = column->name};
    if (row != HEADER) {
        read_cell(out, column, row, &value);
    }
    return strlen(value.text);
}

static void write_line(printer *out, const char *table, size_t row, const size_t *widths)
{
    rgm_column_view next = {0};
    bool more = rgm_next_column(out->result, table, &next);
    for (size_t i = 0; more && may_go_on(out); i++) {
        rgm_column_view column = next;
        more = rgm_next_column(out->result, table, &next);
        size_t width = i < ALIGNED_COLUMNS ? widths[i] : 0;
        size_t used = width ? field_width(out, &column, row) : 0;
        bool flush_left = column.type == RGM_TYPE_TEXT;
        pad(out, flush_left ? 0 : width, used);
        if (row == HEADER) {
            rgm_write_text(&out->writer, column.name);
        } else {
            write_cell(out, &column, row);
        }
        pad(out, flush_left && more ? width : 0, used);
        rgm_write_text(&out->writer, !more ? "\n" : out->layout == RGM_LAYOUT_TSV ? "\t" : "  ");
    }
}

static void write_table(printer *out, const char *table)
{
    size_t lines = 1 + (out->layout == RGM_LAYOUT_TEXT ? rgm_result_shown_count(out->result, table)
                                                       : rgm_result_row_count(out->result, table));
    size_t widths[ALIGNED_COLUMNS] = {0};
    for (size_t line = 0; out->layout == RGM_LAYOUT_TEXT && line < lines && may_go_on(out);
         line++) {
        size_t row = row_on_line(out, table, line);
        rgm_column_view column = {0};
        for (size_t i = 0;
             i < ALIGNED_COLUMNS && rgm_next_column(out->result, table, &column) && may_go_on(out);
             i++) {
            widths[i] = rgm_max(widths[i], field_width(out, &column, row));
        }
    }
    for (size_t line = 0; line < lines && out->writer.status == RGM_OK; line++) {
        write_line(out, table, row_on_line(out, table, line), widths);
    }
}

static void write_value_list(printer *out)
{
    size_t width = 0;
    for (rgm_column_view value = {0}; rgm_next_column(out->result, NULL, &value);) {
        width = rgm_max(width, strlen(value.name) + 2);
    }
    for (rgm_column_view value = {0}; rgm_next_column(out->result, NULL, &value);) {
        rgm_write_text(&out->writer, value.name);
        pad(out, width, strlen(value.name));
        write_cell(out, &value, 0);
        rgm_write_text(&out->writer, "\n");
    }
}

static void write_blocks(printer *out)
{
    if (out->layout == RGM_LAYOUT_TEXT) {
        write_value_list(out);
    } else {
        write_table(out, NULL);
    }
    const char *table;
    for (size_t i = 0; (table = rgm_result_table_name(out->result, i)); i++) {
        if (i > 0 && out->layout == RGM_LAYOUT_TEXT && rgm_result_row_count(out->result, table) &&
            rgm_result_shown_count(out->result, table) == 0) {
            continue; /* The text layout mentions a hidden table only if it is the first. */
        }
        if (i > 0 || rgm_result_row_count(out->result, NULL) > 0) {
            rgm_write_text(&out->writer, "\n");
        }
        size_t rows = rgm_result_row_count(out->result, table);
        if (out->layout == RGM_LAYOUT_TEXT && rows > 0 &&
            rgm_result_shown_count(out->result, table) == 0) {
            rgm_write_format(&out->writer, "%s: not shown; JSON and TSV have its %zu row%s\n",
                             table, rows, rows == 1 ? "" : "s");
            continue;
        }
        if (out->layout == RGM_LAYOUT_TEXT) {
            rgm_write_format(&out->writer, "%s:\n", table);
        }
        write_table(out, table);
    }
}

rgm_status rgm_result_write(rgm_context *context, const rgm_result *result, uint32_t layout,
                            rgm_byte_sink sink, void *user)
{
    RGM_REQUIRE(context, result);
    RGM_REQUIRE(context, sink);
    if (layout > RGM_LAYOUT_TSV) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "layout is %" PRIu32 "; it must be 0 (text), 1 (JSON) or 2 (TSV)", layout);
    }
    printer out = {.result = result, .layout = layout};
    rgm_writer_open(&out.writer, context, sink, user);
    if (layout == RGM_LAYOUT_JSON) {
        write_json(&out);
    } else {
        write_blocks(&out);
    }
    return rgm_writer_finish(&out.writer);
}
