/* Compresses bytes on their way to a sink. */
#ifndef RGM_IO_WRITE_GZIP_SINK_H
#define RGM_IO_WRITE_GZIP_SINK_H

#include "core/context.h"

typedef struct rgm_gzip_sink rgm_gzip_sink;

/* The caller frees *gzip even on failure. */
rgm_status rgm_gzip_sink_new(rgm_context *context, rgm_byte_sink sink, void *user,
                             rgm_gzip_sink **gzip);
void rgm_gzip_sink_free(rgm_gzip_sink *gzip);

/* An ::rgm_byte_sink. */
int rgm_gzip_sink_write(void *gzip, const char *bytes, size_t size);
rgm_status rgm_gzip_sink_finish(rgm_context *context, rgm_gzip_sink *gzip);

#endif
