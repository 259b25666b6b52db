#include "io/stream/span.h"

#include "core/text.h"

#include <math.h>

enum {
    /* A double holds this many digits, and that power of ten, exactly. */
    EXACT_DIGITS = 15,
    LONGEST_WITH_COMMA = 64
};

rgm_span rgm_span_cut(rgm_span *rest, char separator)
{
    const char *found = memchr(rest->text, separator, rest->length);
    rgm_span piece = {rest->text, found ? (size_t)(found - rest->text) : rest->length};
    *rest = rgm_span_from(*rest, piece.length + (found != NULL));
    return piece;
}

bool rgm_same_letters(const char *a, const char *b, size_t length)
{
    size_t i = 0;
    while (i < length && rgm_lower_case(a[i]) == rgm_lower_case(b[i])) {
        i++;
    }
    return i == length;
}

bool rgm_span_starts(rgm_span span, const char *prefix)
{
    size_t length = strlen(prefix);
    return span.length >= length && rgm_same_letters(span.text, prefix, length);
}

bool rgm_span_among(rgm_span span, const char *words)
{
    rgm_span rest = rgm_span_of(words);
    for (rgm_span word; (word = rgm_span_word(&rest)).length > 0;) {
        if (word.length == span.length && rgm_same_letters(word.text, span.text, span.length)) {
            return true;
        }
    }
    return false;
}

/* One division of exact operands rounds correctly, at a tenth of the cost of strtod. */
static bool parse_short_decimal(rgm_span span, double *value)
{
    uint64_t digits = 0;
    double scale = 1;
    size_t points = 0;
    if (span.length > EXACT_DIGITS) {
        return false;
    }
    for (size_t i = 0; i < span.length; i++) {
        if (rgm_is_digit(span.text[i])) {
            digits = 10 * digits + (uint64_t)(span.text[i] - '0');
            scale *= points ? 10 : 1;
        } else if (span.text[i] != '.' || points++ > 0) {
            return false;
        }
    }
    *value = (double)(int64_t)digits / scale;
    return span.length > points;
}

bool rgm_span_real(rgm_span span, bool decimal_comma, double *value)
{
    char copy[LONGEST_WITH_COMMA];
    const char *comma = decimal_comma ? memchr(span.text, ',', span.length) : NULL;
    if (comma && span.length <= sizeof copy) {
        memcpy(copy, span.text, span.length);
        copy[comma - span.text] = '.';
        span.text = copy;
    }
    return parse_short_decimal(span, value) ||
           (rgm_parse_real(span.text, span.length, value) && isfinite(*value));
}

bool rgm_span_is_number(rgm_span span)
{
    double value;
    return rgm_span_real(span, true, &value);
}

bool rgm_span_is_missing(rgm_span span)
{
    return span.length == 0 || (span.length <= strlen("null") && !rgm_is_digit(span.text[0]) &&
                                rgm_span_among(span, "na nan n/a #n/a null none -"));
}

rgm_span rgm_span_of_number(char text[RGM_DECIMAL_SIZE], uint64_t value)
{
    size_t start = RGM_DECIMAL_SIZE;
    do {
        text[--start] = (char)('0' + value % 10);
        value /= 10;
    } while (value > 0);
    return (rgm_span){text + start, RGM_DECIMAL_SIZE - start};
}
