/* Writes a data frame's columns as a table, so that the reader of files can read it. */
#include "core/arguments.h"
#include "core/writer.h"
#include "graph/attribute.h"
#include "io/stream/span.h"

#include <string.h>

/* In quotes, no text can pass for a missing value, a comment or a separator. */
static void write_quoted(rgm_writer *writer, const char *text)
{
    rgm_write_bytes(writer, "\"", 1);
    for (const char *quote; (quote = strchr(text, '"')); text = quote + 1) {
        rgm_write_bytes(writer, text, (size_t)(quote - text) + 1);
        rgm_write_bytes(writer, "\"", 1);
    }
    rgm_write_text(writer, text);
    rgm_write_bytes(writer, "\"", 1);
}

static void write_integer(rgm_writer *writer, int64_t value)
{
    if (value < 0) {
        rgm_write_bytes(writer, "-", 1);
    }
    char digits[RGM_DECIMAL_SIZE];
    rgm_span text = rgm_span_of_number(digits, value < 0 ? -(uint64_t)value : (uint64_t)value);
    rgm_write_bytes(writer, text.text, text.length);
}

static void write_cell(rgm_writer *writer, const rgm_attribute *column, uint64_t row)
{
    char digits[RGM_REAL_TEXT_SIZE];
    if (rgm_value_is_missing(column, row)) {
        return;
    }
    if (column->type == RGM_ATTRIBUTE_INTEGER) {
        write_integer(writer, column->integers[row]);
    } else if (column->type == RGM_ATTRIBUTE_CATEGORY) {
        write_quoted(writer, rgm_value_as_text(column, row, digits));
    } else if (column->type == RGM_ATTRIBUTE_REAL && fabs(column->reals[row]) < 0x1p63 &&
               column->reals[row] == trunc(column->reals[row])) {
        write_integer(writer, (int64_t)column->reals[row]);
    } else {
        rgm_write_text(writer, rgm_value_as_text(column, row, digits));
    }
}

static rgm_status check_columns(rgm_context *context, uint64_t count,
                                const rgm_attribute *const *columns, const char *const *names)
{
    RGM_REQUIRE(context, columns);
    if (count == 0) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "count is 0; a frame needs a column");
    }
    for (uint64_t i = 0; i < count; i++) {
        if (!columns[i] || (names && !names[i])) {
            return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "%s[%" PRIu64 "] is NULL",
                            columns[i] ? "names" : "columns", i);
        }
        if (columns[i]->length != columns[0]->length) {
            return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                            "'%.80s' has %" PRIu64 " values, but '%.80s' has %" PRIu64,
                            columns[i]->name, columns[i]->length, columns[0]->name,
                            columns[0]->length);
        }
    }
    return RGM_OK;
}

rgm_status rgm_frame_write(rgm_context *context, uint64_t count,
                           const rgm_attribute *const *columns, const char *const *names,
                           rgm_byte_sink sink, void *user)
{
    RGM_REQUIRE(context, sink);
    RGM_TRY(check_columns(context, count, columns, names));
    rgm_writer writer;
    rgm_writer_open(&writer, context, sink, user);
    rgm_write_text(&writer, "sep=,\n");
    for (uint64_t i = 0; names && i < count; i++) {
        write_quoted(&writer, names[i]);
        rgm_write_bytes(&writer, i + 1 < count ? "," : "\n", 1);
    }
    for (uint64_t row = 0; row < columns[0]->length && writer.status == RGM_OK; row++) {
        for (uint64_t i = 0; i < count; i++) {
            write_cell(&writer, columns[i], row);
            rgm_write_bytes(&writer, i + 1 < count ? "," : "\n", 1);
        }
    }
    return rgm_writer_finish(&writer);
}
