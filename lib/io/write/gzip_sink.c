#define ZLIB_CONST
#include "io/write/gzip_sink.h"

#include "core/memory.h"

#include <stdlib.h>
#include <zlib.h>

enum {
    PACKED_BYTES = 64 << 10,
    GZIP_WRAPPER = 16 + MAX_WBITS,
    MEMORY_LEVEL = 8,
    /* On digits, higher levels take several times as long and save under a tenth. */
    LEVEL = 1
};

struct rgm_gzip_sink {
    z_stream stream;
    rgm_byte_sink sink;
    void *user;
    char packed[PACKED_BYTES];
};

rgm_status rgm_gzip_sink_new(rgm_context *context, rgm_byte_sink sink, void *user,
                             rgm_gzip_sink **gzip)
{
    *gzip = rgm_allocate_zeroed(context, 1, sizeof **gzip);
    if (!*gzip || deflateInit2(&(*gzip)->stream, LEVEL, Z_DEFLATED, GZIP_WRAPPER, MEMORY_LEVEL,
                               Z_DEFAULT_STRATEGY) != Z_OK) {
        return RGM_FAIL(context, RGM_ERROR_MEMORY, "out of memory in zlib");
    }
    (*gzip)->sink = sink;
    (*gzip)->user = user;
    return RGM_OK;
}

void rgm_gzip_sink_free(rgm_gzip_sink *gzip)
{
    if (gzip) {
        deflateEnd(&gzip->stream);
    }
    free(gzip);
}

static int deflate_all(rgm_gzip_sink *gzip, int flush)
{
    do {
        gzip->stream.next_out = (Bytef *)gzip->packed;
        gzip->stream.avail_out = PACKED_BYTES;
        deflate(&gzip->stream, flush);
        size_t size = PACKED_BYTES - gzip->stream.avail_out;
        if (size > 0 && gzip->sink(gzip->user, gzip->packed, size) != 0) {
            return 1;
        }
    } while (gzip->stream.avail_out == 0);
    return 0;
}

int rgm_gzip_sink_write(void *gzip, const char *bytes, size_t size)
{
    rgm_gzip_sink *self = gzip;
    int stopped = 0;
    for (size_t done = 0; done < size && !stopped; done += PACKED_BYTES) {
        self->stream.next_in = (const Bytef *)bytes + done;
        self->stream.avail_in = (uInt)rgm_min(size - done, PACKED_BYTES);
        stopped = deflate_all(self, Z_NO_FLUSH);
    }
    return stopped;
}

rgm_status rgm_gzip_sink_finish(rgm_context *context, rgm_gzip_sink *gzip)
{
    if (deflate_all(gzip, Z_FINISH) != 0) {
        return RGM_FAIL(context, RGM_ERROR_CANCELLED, "the sink stopped the text");
    }
    return RGM_OK;
}
