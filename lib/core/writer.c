#include "core/writer.h"

#include "core/text.h"

enum {
    LONGEST_FORMATTED = 512
};

void rgm_writer_open(rgm_writer *writer, rgm_context *context, rgm_byte_sink sink, void *user)
{
    writer->context = context;
    writer->sink = sink;
    writer->user = user;
    writer->status = RGM_OK;
    writer->buffer = writer->own;
    writer->capacity = sizeof writer->own;
    writer->used = 0;
}

static void deliver(rgm_writer *writer, const char *bytes, size_t size)
{
    if (writer->status != RGM_OK || size == 0) {
        return;
    }
    if (writer->sink(writer->user, bytes, size) != 0) {
        writer->status =
            RGM_FAIL(writer->context, RGM_ERROR_CANCELLED, "the sink stopped the text");
    } else {
        writer->status = rgm_poll(writer->context);
    }
}

rgm_status rgm_writer_finish(rgm_writer *writer)
{
    deliver(writer, writer->buffer, writer->used);
    writer->used = 0;
    return writer->status;
}

void rgm_write_overflow(rgm_writer *writer, const char *bytes, size_t size)
{
    rgm_writer_finish(writer);
    if (size >= writer->capacity) {
        deliver(writer, bytes, size);
    } else {
        memcpy(writer->buffer, bytes, size);
        writer->used = size;
    }
}

void rgm_write_format(rgm_writer *writer, const char *format, ...)
{
    char text[LONGEST_FORMATTED + 1];
    va_list arguments;
    va_start(arguments, format);
    rgm_format_list(text, sizeof text, format, arguments);
    va_end(arguments);
    rgm_write_text(writer, text);
}

void rgm_write_cell_text(rgm_writer *writer, uint32_t layout, const char *text)
{
    if (layout == RGM_LAYOUT_TSV && *text && strchr("=+-@\"", *text)) {
        rgm_write_text(writer, "'");
    }
    for (; *text; text++) {
        if ((unsigned char)*text < ' ') {
            rgm_write_format(writer, "\\x%02x", *text);
        } else {
            rgm_write_bytes(writer, text, 1);
        }
    }
}
