/* Pieces of a file's text, and the words and numbers in them. */
#ifndef RGM_IO_STREAM_SPAN_H
#define RGM_IO_STREAM_SPAN_H

#include "core/common.h"

#include <math.h>
#include <string.h>

typedef struct {
    const char *text; /* Has no terminator. */
    size_t length;
} rgm_span;

enum {
    RGM_LONGEST_QUOTATION = 60,
    RGM_DECIMAL_SIZE = 24
};

#define RGM_NO_SPAN ((rgm_span){"", 0})

/* The arguments for "%.*s" in a message. */
#define RGM_QUOTE(span) (int)rgm_min((span).length, RGM_LONGEST_QUOTATION), (span).text

static inline rgm_span rgm_span_of(const char *text)
{
    return (rgm_span){text, strlen(text)};
}

static inline rgm_span rgm_span_from(rgm_span span, size_t start)
{
    return (rgm_span){span.text + start, span.length - start};
}

static inline bool rgm_span_equal(rgm_span a, rgm_span b)
{
    return a.length == b.length && memcmp(a.text, b.text, a.length) == 0;
}

static inline bool rgm_span_is(rgm_span span, const char *text)
{
    return rgm_span_equal(span, rgm_span_of(text));
}

static inline bool rgm_span_opens_with(rgm_span span, char first)
{
    return span.length > 0 && span.text[0] == first;
}

static inline bool rgm_is_blank(char byte)
{
    return byte == ' ' || byte == '\t';
}

static inline bool rgm_is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

static inline char rgm_lower_case(char byte)
{
    return byte >= 'A' && byte <= 'Z' ? (char)(byte - 'A' + 'a') : byte;
}

static inline rgm_span rgm_span_trim(rgm_span span)
{
    while (span.length > 0 && rgm_is_blank(span.text[0])) {
        span = rgm_span_from(span, 1);
    }
    while (span.length > 0 && rgm_is_blank(span.text[span.length - 1])) {
        span.length--;
    }
    return span;
}

/* Takes the next run of bytes between blanks off `rest`. It is empty at the end. */
static inline rgm_span rgm_span_word(rgm_span *rest)
{
    size_t start = 0;
    while (start < rest->length && rgm_is_blank(rest->text[start])) {
        start++;
    }
    size_t end = start;
    while (end < rest->length && !rgm_is_blank(rest->text[end])) {
        end++;
    }
    rgm_span word = {rest->text + start, end - start};
    *rest = rgm_span_from(*rest, end);
    return word;
}

/* Takes the bytes before the next `separator` off `rest`, and the separator too. */
rgm_span rgm_span_cut(rgm_span *rest, char separator);

/* These ignore the case of ASCII letters. `words` has blanks between its words. */
bool rgm_same_letters(const char *a, const char *b, size_t length);
bool rgm_span_starts(rgm_span span, const char *prefix);
bool rgm_span_among(rgm_span span, const char *words);

/* Whether the span is from 1 to 19 digits. */
static inline bool rgm_span_digits(rgm_span span, uint64_t *value)
{
    *value = 0;
    if (span.length == 0 || span.length > 19) {
        return false;
    }
    for (size_t i = 0; i < span.length; i++) {
        if (!rgm_is_digit(span.text[i])) {
            return false;
        }
        *value = 10 * *value + (uint64_t)(span.text[i] - '0');
    }
    return true;
}

/* As rgm_span_digits(), if the number prints as the same text: "007" is a name and not 7. */
static inline bool rgm_span_decimal(rgm_span span, uint64_t *value)
{
    return rgm_span_digits(span, value) && (span.text[0] != '0' || span.length == 1);
}

/* Whether the span is a finite number, with a decimal point or, if allowed, a decimal comma. */
bool rgm_span_real(rgm_span span, bool decimal_comma, double *value);

/* The same for a value in a table. Among decimal commas, 1.200 may mean 1200, and is no number. */
static inline bool rgm_span_value(rgm_span span, bool decimal_comma, double *value)
{
    bool may_group =
        decimal_comma && span.length > 4 && span.length < 9 && span.text[span.length - 4] == '.';
    return rgm_span_real(span, decimal_comma, value) && !(may_group && fabs(*value) >= 1);
}

bool rgm_span_is_number(rgm_span span);

/* Whether the span is empty, or how R, pandas or a spreadsheet writes a missing value. */
bool rgm_span_is_missing(rgm_span span);

/* Writes `value` at the end of `text`. */
rgm_span rgm_span_of_number(char text[RGM_DECIMAL_SIZE], uint64_t value);

#endif
