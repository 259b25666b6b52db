/* The bytes and lines of a file, standard input or memory, gunzipped if need be, through a window.
 * A failure sticks in `status`, so a loop over lines checks once, at its end. */
#ifndef RGM_IO_STREAM_SOURCE_H
#define RGM_IO_STREAM_SOURCE_H

#include "core/context.h"
#include "io/stream/span.h"
#include "system/bytes.h"

enum {
    RGM_LONGEST_LINE = 256 << 20,
    /* So many zero bytes follow the window, so that a scan may load whole words. */
    RGM_SOURCE_PADDING = 128
};

typedef struct {
    rgm_context *context;
    const char *name;
    rgm_status status;

    const char *at; /* The unread part of the window. */
    const char *end;
    uint64_t line;           /* The number of the line last read, from 1. */
    rgm_span line_break;     /* What ended it. */
    bool exhausted;          /* Nothing follows the window. */
    bool is_text;            /* A zero byte is an error. */
    bool has_trailing_bytes; /* Something else follows the gzip data. */
    bool has_dropped_text;   /* Since the last rewind, a comment or a row was passed over. */
    bool keeps_start;        /* The window only grows, so that rgm_source_rewind() works. */

    char *window;
    size_t capacity;
    size_t start; /* After any byte-order mark. */
    int descriptor;
    bool owns_descriptor;
    rgm_span memory; /* What is left of it. */
    uint64_t size;   /* Of the raw input, or 0 if unknown. */
    uint64_t taken;
    struct rgm_gunzip *gunzip;
} rgm_source;

/* Opens `path` or, if that is NULL, `memory`, and fills the window. `source` is zeroed before, and
 * cleared after even on failure. `name` may be NULL. */
rgm_status rgm_source_open(rgm_context *context, const char *path, rgm_span memory,
                           const char *name, rgm_source *source);
void rgm_source_clear(rgm_source *source);

/* Refuses what is not text, saying what it is instead, and skips a byte-order mark. */
rgm_status rgm_source_expect_text(rgm_source *source);

/* Adds bytes after `end`, and may move the window. False at the end of the input, or on failure. */
bool rgm_source_fill(rgm_source *source);

/* The next line without its LF, CRLF or CR, valid until the next read. False as above. */
bool rgm_source_line(rgm_source *source, rgm_span *line);

/* The next line, trimmed, that is neither empty nor opened by a byte of `comment_marks`. */
bool rgm_source_content(rgm_source *source, const char *comment_marks, rgm_span *line);

/* Goes back to the first line. Without `again`, that is for the last time. */
void rgm_source_rewind(rgm_source *source, bool again);

/* Reads to the end, since gzip's checksum comes last. */
rgm_status rgm_source_drain(rgm_source *source);

#define RGM_EACH_BYTE(byte) (UINT64_C(0x0101010101010101) * (byte))

/* The eight bytes at a place in the window, with the first in the lowest. */
RGM_INLINE uint64_t rgm_load_word(const char *at)
{
    uint64_t word;
    memcpy(&word, at, sizeof word);
    return rgm_little_64(word);
}

/* Finds the next LF, CR, zero byte or ASCII `other` in the window, eight bytes at a time. Most
 * lines are too short for strcspn() to be faster. */
RGM_INLINE const char *rgm_find_line_end(const char *at, unsigned char other)
{
    for (;; at += 8) {
        uint64_t word = rgm_load_word(at);
        uint64_t one = RGM_EACH_BYTE(1);
        uint64_t borrows = (word - one) | ((word ^ RGM_EACH_BYTE('\n')) - one) |
                           ((word ^ RGM_EACH_BYTE('\r')) - one) |
                           ((word ^ RGM_EACH_BYTE(other)) - one);
        uint64_t found = borrows & ~word & RGM_EACH_BYTE(0x80);
        if (found) {
            return at + __builtin_ctzll(found) / 8;
        }
    }
}

static inline rgm_span rgm_source_unread(const rgm_source *source)
{
    return (rgm_span){source->at, (size_t)(source->end - source->at)};
}

/* Sets "NAME, line N: ..." as the message, unless the source has failed already. */
RGM_PRINTF(2) void rgm_source_complain(const rgm_source *source, const char *format, ...);

static inline rgm_status rgm_source_failure(const rgm_source *source)
{
    return source->status != RGM_OK ? source->status : RGM_ERROR_FORMAT;
}

#define RGM_BROKEN(source, ...)                                                                    \
    (rgm_source_complain(source, __VA_ARGS__), rgm_source_failure(source))

#endif
