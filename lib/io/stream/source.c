#define ZLIB_CONST
#include "io/stream/source.h"

#include "core/memory.h"
#include "core/text.h"
#include "io/stream/system_error.h"
#include "system/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>
#include <zlib.h>

enum {
    /* Larger reads save system calls, but leave the second-level cache before they are parsed. */
    CHUNK = 128 << 10,
    /* Enough of a pipe's first bytes to tell what it holds. */
    SIGNATURE_BYTES = 512,
    WAIT_MILLISECONDS = 20,
    GZIP_ONLY = 16 + MAX_WBITS
};

struct rgm_gunzip {
    z_stream stream;
    bool between_members;
    char packed[CHUNK + SIGNATURE_BYTES];
};

void rgm_source_complain(const rgm_source *source, const char *format, ...)
{
    if (source->status != RGM_OK) {
        return;
    }
    char cause[RGM_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    rgm_format_list(cause, sizeof cause, format, arguments);
    va_end(arguments);
    if (source->line == 0) {
        rgm_set_error(source->context, "%.600s: %s", source->name, cause);
    } else {
        rgm_set_error(source->context, "%.600s, line %" PRIu64 ": %s", source->name, source->line,
                      cause);
    }
}

/* Waits in short steps, so that a silent pipe can be cancelled. */
static size_t read_descriptor(rgm_source *source, char *bytes, size_t size)
{
    while (source->status == RGM_OK) {
        if (source->size > 0 || rgm_system_wait(source->descriptor, false, WAIT_MILLISECONDS)) {
            ssize_t got = rgm_system_read(source->descriptor, bytes, size);
            if (got >= 0) {
                return (size_t)got;
            }
            if (errno != EINTR && errno != EAGAIN) {
                source->status = rgm_system_error(source->context, "read", source->name, errno);
                break;
            }
        }
        source->status = rgm_poll(source->context);
    }
    return 0;
}

static size_t read_raw(rgm_source *source, char *bytes, size_t size)
{
    if (source->memory.text) {
        size = rgm_min(size, source->memory.length);
        memcpy(bytes, source->memory.text, size);
        source->memory = rgm_span_from(source->memory, size);
    } else {
        size = read_descriptor(source, bytes, size);
    }
    source->taken += size;
    return size;
}

/* One step of inflation. False at the end or on failure. */
static bool inflate_some(rgm_source *source)
{
    struct rgm_gunzip *gunzip = source->gunzip;
    z_stream *stream = &gunzip->stream;
    if (stream->avail_in == 0) {
        stream->next_in = (const Bytef *)gunzip->packed;
        stream->avail_in = (uInt)read_raw(source, gunzip->packed, CHUNK);
    }
    if (gunzip->between_members) {
        if (stream->avail_in == 0) {
            return false;
        }
        /* Tapes and tar pad a file with zeros, which gzip ignores. */
        if (*stream->next_in == 0) {
            for (; stream->avail_in > 0 && *stream->next_in == 0; stream->avail_in--) {
                stream->next_in++;
            }
            source->status = rgm_poll(source->context);
            return source->status == RGM_OK;
        }
        /* What follows is ignored only if both bytes of gzip's signature are wrong, so that a
         * member with one damaged byte there is still an error. */
        if (*stream->next_in != 0x1f && (stream->avail_in < 2 || stream->next_in[1] != 0x8b)) {
            source->has_trailing_bytes = true;
            return false;
        }
        inflateReset(stream);
    }
    int outcome = inflate(stream, Z_NO_FLUSH);
    gunzip->between_members = outcome == Z_STREAM_END;
    if (outcome == Z_MEM_ERROR) {
        source->status = RGM_FAIL(source->context, RGM_ERROR_MEMORY, "out of memory in zlib");
    } else if (outcome == Z_BUF_ERROR) {
        source->status = RGM_BROKEN(source, "the gzip data are truncated");
    } else if (outcome != Z_OK && outcome != Z_STREAM_END) {
        source->status = RGM_BROKEN(source, "the gzip data are damaged (%s)",
                                    stream->msg ? stream->msg : "unknown cause");
    } else if (source->status == RGM_OK) {
        source->status = rgm_poll(source->context);
    }
    return source->status == RGM_OK;
}

static size_t read_gunzipped(rgm_source *source, char *bytes, size_t size)
{
    z_stream *stream = &source->gunzip->stream;
    stream->next_out = (Bytef *)bytes;
    stream->avail_out = (uInt)size;
    while (stream->avail_out == size && inflate_some(source)) {
    }
    return size - stream->avail_out;
}

static rgm_status refuse_zero_byte(rgm_source *source, const char *from)
{
    const char *zero = memchr(from, '\0', (size_t)(source->end - from));
    if (!zero) {
        return RGM_OK;
    }
    source->line++;
    for (const char *at = source->at; at < zero; at++) {
        source->line += *at == '\n' || (*at == '\r' && at[1] != '\n');
    }
    return RGM_BROKEN(source, "there is a zero byte, so this is a binary file or UTF-16, and not "
                              "plain text");
}

/* A small input gets a small window. The size is only a hint, since a file may grow. */
static size_t chunk_size(const rgm_source *source)
{
    bool is_small = !source->gunzip && source->size > 0 && source->taken <= source->size;
    return is_small ? rgm_min(CHUNK, source->size - source->taken + 1) : CHUNK;
}

/* Drops what was read, and makes room for a chunk. */
static rgm_status slide_window(rgm_source *source)
{
    size_t read = (size_t)(source->at - source->window);
    size_t size = (size_t)(source->end - source->window);
    if (!source->keeps_start && read > 0) {
        size -= read;
        memmove(source->window, source->at, size);
        read = 0;
    }
    rgm_status status;
    if (size > RGM_LONGEST_LINE) {
        source->line++;
        status = RGM_BROKEN(source, "the line passes the limit of %d MiB", RGM_LONGEST_LINE >> 20);
    } else {
        status = rgm_reserve(source->context, &source->window, &source->capacity,
                             size + chunk_size(source) + RGM_SOURCE_PADDING, 1);
    }
    source->at = source->window + read;
    source->end = source->window + size;
    return status;
}

bool rgm_source_fill(rgm_source *source)
{
    if (source->status != RGM_OK || source->exhausted) {
        return false;
    }
    double fraction = source->size ? (double)source->taken / (double)source->size : 0;
    source->status = rgm_progress(source->context, "reading", fraction < 1 ? fraction : 1);
    if (source->status != RGM_OK || (source->status = slide_window(source)) != RGM_OK) {
        return false;
    }
    char *fresh = source->window + (source->end - source->window);
    size_t size = (source->gunzip ? read_gunzipped : read_raw)(source, fresh, chunk_size(source));
    memset(fresh + size, 0, RGM_SOURCE_PADDING);
    source->end += size;
    source->exhausted = size == 0;
    if (source->status == RGM_OK && source->is_text) {
        source->status = refuse_zero_byte(source, fresh);
    }
    return source->status == RGM_OK && size > 0;
}

static rgm_status fill_signature(rgm_source *source)
{
    while (source->end - source->at < SIGNATURE_BYTES && rgm_source_fill(source)) {
    }
    return source->status;
}

static rgm_status start_gunzip(rgm_source *source)
{
    struct rgm_gunzip *gunzip = rgm_allocate_zeroed(source->context, 1, sizeof *gunzip);
    source->gunzip = gunzip;
    if (!gunzip || inflateInit2(&gunzip->stream, GZIP_ONLY) != Z_OK) {
        return RGM_FAIL(source->context, RGM_ERROR_MEMORY, "out of memory in zlib");
    }
    rgm_span packed = rgm_source_unread(source);
    memcpy(gunzip->packed, packed.text, packed.length);
    gunzip->stream.next_in = (const Bytef *)gunzip->packed;
    gunzip->stream.avail_in = (uInt)packed.length;
    source->end = source->at;
    source->exhausted = false;
    return fill_signature(source);
}

static rgm_status open_path(rgm_source *source, const char *path)
{
    if (strcmp(path, "-") != 0) {
        /* A named pipe opens only once it has a writer, and a signal may come before. */
        while ((source->descriptor = rgm_system_open(path, O_RDONLY, 0)) < 0 && errno == EINTR) {
            RGM_TRY(rgm_poll(source->context));
        }
        if (source->descriptor < 0) {
            return rgm_system_error(source->context, "open", path, errno);
        }
        source->owns_descriptor = true;
    }
    rgm_file_facts facts;
    if (rgm_system_fstat(source->descriptor, &facts) == 0 && facts.is_regular) {
        source->size = facts.size;
    }
    return RGM_OK;
}

rgm_status rgm_source_open(rgm_context *context, const char *path, rgm_span memory,
                           const char *name, rgm_source *source)
{
    const char *own_name = !path ? "the input" : strcmp(path, "-") == 0 ? "standard input" : path;
    *source = (rgm_source){.context = context, .name = name ? name : own_name, .keeps_start = true};
    if (path) {
        RGM_TRY(open_path(source, path));
    } else {
        source->memory = memory.length > 0 ? memory : RGM_NO_SPAN;
        source->size = memory.length;
    }
    RGM_TRY(rgm_reserve(context, &source->window, &source->capacity, 1, 1));
    source->at = source->end = source->window;
    RGM_TRY(fill_signature(source));
    return rgm_span_starts(rgm_source_unread(source), "\x1f\x8b") ? start_gunzip(source) : RGM_OK;
}

void rgm_source_clear(rgm_source *source)
{
    if (source->gunzip) {
        inflateEnd(&source->gunzip->stream);
    }
    if (source->owns_descriptor) {
        close(source->descriptor);
    }
    free(source->gunzip);
    free(source->window);
    *source = (rgm_source){0};
}

rgm_status rgm_source_expect_text(rgm_source *source)
{
    static const struct {
        size_t offset;
        const char *bytes;
        const char *what;
    } signatures[] = {
        {0, "\xff\xfe", "UTF-16 text; save it as UTF-8"},
        {0, "\xfe\xff", "UTF-16 text; save it as UTF-8"},
        {0, "PK\x03\x04", "a workbook or a zip archive; save the sheet as CSV, or unpack it"},
        {0, "\xd0\xcf\x11\xe0", "an Excel workbook; save the sheet as CSV"},
        {0, "\x1f\x8b", "gzipped twice; unpack it first"},
        {0, "\3757zXZ", "compressed with xz; unpack it first"},
        {0, "\x28\xb5\x2f\xfd", "compressed with zstd; unpack it first"},
        {0, "MATLAB ", "a MATLAB file; write the matrix as CSV or Matrix Market"},
        {0, "\x93NUMPY", "a NumPy array; write it with numpy.savetxt, or read it in Python"},
        {0, "\x89HDF", "an HDF5 file, which librgm does not read"},
        {0, "PAR1\x15", "a Parquet file; write the table as CSV"},
        {0, "\xe2\x9b\xbe gt", "graph-tool's format; write the graph as GraphML"},
        {4, "1AY&SY", "compressed with bzip2; unpack it first"},
    };
    rgm_span head = rgm_source_unread(source);
    /* All of those have a zero byte early on. Text has none, even if its first node is MATLAB. */
    bool is_binary = memchr(head.text, '\0', head.length);
    for (size_t i = 0; is_binary && i < RGM_COUNT_OF(signatures); i++) {
        const char *bytes = signatures[i].bytes;
        if (memcmp(head.text + signatures[i].offset, bytes, strlen(bytes)) == 0) {
            source->line = 1;
            return RGM_BROKEN(source, "this is %s", signatures[i].what);
        }
    }
    source->start = rgm_span_starts(head, "\xef\xbb\xbf") ? 3 : 0;
    source->at += source->start;
    source->is_text = true;
    return refuse_zero_byte(source, source->at);
}

bool rgm_source_line(rgm_source *source, rgm_span *line)
{
    size_t length = 0;
    /* A CR at the window's end may be half of a CRLF. */
    do {
        length = (size_t)(rgm_find_line_end(source->at + length, '\0') - source->at);
    } while (source->at + length + (source->at[length] == '\r') == source->end &&
             rgm_source_fill(source));
    if (source->status != RGM_OK || source->at == source->end) {
        return false;
    }
    const char *stop = source->at + length;
    *line = (rgm_span){source->at, length};
    source->line_break = (rgm_span){stop, stop[0] == '\r' && stop[1] == '\n' ? 2 : stop[0] != '\0'};
    source->at = stop + source->line_break.length;
    source->line++;
    return true;
}

bool rgm_source_content(rgm_source *source, const char *comment_marks, rgm_span *line)
{
    while (rgm_source_line(source, line)) {
        *line = rgm_span_trim(*line);
        if (line->length > 0 && !strchr(comment_marks, line->text[0])) {
            return true;
        }
        source->has_dropped_text |= line->length > 0;
    }
    return false;
}

void rgm_source_rewind(rgm_source *source, bool again)
{
    source->at = source->window + source->start;
    source->line = 0;
    source->has_dropped_text = false;
    source->keeps_start = again;
}

rgm_status rgm_source_drain(rgm_source *source)
{
    do {
        source->at = source->end;
    } while (rgm_source_fill(source));
    return source->status;
}
