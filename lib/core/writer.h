/* Buffered text on its way to a byte sink. A failure sticks, and rgm_writer_finish() reports it. */
#ifndef RGM_CORE_WRITER_H
#define RGM_CORE_WRITER_H

#include "core/context.h"

#include <rgm/result.h>
#include <string.h>

enum {
    RGM_WRITER_BUFFER = 16384
};

typedef struct {
    rgm_context *context;
    rgm_byte_sink sink;
    void *user;
    rgm_status status;
    char *buffer; /* `own`, unless a larger one is put here before the first write. */
    size_t capacity;
    size_t used;
    char own[RGM_WRITER_BUFFER];
} rgm_writer;

void rgm_writer_open(rgm_writer *writer, rgm_context *context, rgm_byte_sink sink, void *user);

/* Flushes. A sink that refused gives RGM_ERROR_CANCELLED. */
rgm_status rgm_writer_finish(rgm_writer *writer);

/* Room for up to RGM_WRITER_BUFFER bytes. rgm_writer_advance() takes the end of those put there. */
static inline char *rgm_writer_room(rgm_writer *writer, size_t size)
{
    if (size > writer->capacity - writer->used) {
        rgm_writer_finish(writer);
    }
    return writer->buffer + writer->used;
}

static inline void rgm_writer_advance(rgm_writer *writer, const char *end)
{
    writer->used = (size_t)(end - writer->buffer);
}

void rgm_write_overflow(rgm_writer *writer, const char *bytes, size_t size);

static inline void rgm_write_bytes(rgm_writer *writer, const char *bytes, size_t size)
{
    if (size > writer->capacity - writer->used) {
        rgm_write_overflow(writer, bytes, size);
    } else {
        memcpy(writer->buffer + writer->used, bytes, size);
        writer->used += size;
    }
}

static inline void rgm_write_text(rgm_writer *writer, const char *text)
{
    rgm_write_bytes(writer, text, strlen(text));
}

/* Writes a cell's text with its control bytes escaped, so that it cannot break a row or drive a
 * terminal. In TSV an apostrophe keeps a spreadsheet from running it as a formula. `layout` is text
 * or TSV. */
void rgm_write_cell_text(rgm_writer *writer, uint32_t layout, const char *text);

/* For numbers and fixed words, up to 512 bytes. Text of any length goes to rgm_write_text(). */
RGM_PRINTF(2) void rgm_write_format(rgm_writer *writer, const char *format, ...);

#endif
