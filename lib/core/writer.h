/* Buffered text on its way to a byte sink. A failure sticks, and rgm_writer_finish() reports it. */
#ifndef RGM_CORE_WRITER_H
#define RGM_CORE_WRITER_H

#include "core/context.h"

enum {
    RGM_WRITER_BUFFER = 16384
};

typedef struct {
    rgm_context *context;
    rgm_byte_sink sink;
    void *user;
    rgm_status status;
    size_t used;
    char buffer[RGM_WRITER_BUFFER];
} rgm_writer;

void rgm_writer_open(rgm_writer *writer, rgm_context *context, rgm_byte_sink sink, void *user);
void rgm_write_bytes(rgm_writer *writer, const char *bytes, size_t size);
void rgm_write_text(rgm_writer *writer, const char *text);

/* For numbers and fixed words, up to 512 bytes. Text of any length goes to rgm_write_text(). */
RGM_PRINTF(2) void rgm_write_format(rgm_writer *writer, const char *format, ...);

/* Flushes. A sink that refused gives RGM_ERROR_CANCELLED. */
rgm_status rgm_writer_finish(rgm_writer *writer);

#endif
