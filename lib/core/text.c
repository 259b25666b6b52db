#include "core/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* Holds the largest double in full, as "%f" writes it. */
    LONGEST_NUMBER = 400,
    MANTISSA_BITS = 52,
    /* A double is its mantissa, as an integer, times 2 to its stored exponent less this. */
    EXPONENT_BIAS = 1075
};

size_t rgm_format_list(char *text, size_t size, const char *format, va_list arguments)
{
    int length = rgm_system_vsnprintf(text, size, format, arguments);
    return length < 0 ? 0 : (size_t)length;
}

size_t rgm_format(char *text, size_t size, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t length = rgm_format_list(text, size, format, arguments);
    va_end(arguments);
    return length;
}

/* Finds the first of 15, 16 and 17 digits that reads back as `value`, which is then
 * digits / 10^decimals. From 1e-4 to 1e15 the arithmetic is exact in 128 bits. */
static uint64_t find_digits(double value, int *decimals)
{
    const uint64_t top_bit = UINT64_C(1) << MANTISSA_BITS;
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    uint64_t mantissa = (bits & (top_bit - 1)) | top_bit;
    int shift = EXPONENT_BIAS - (int)(bits >> MANTISSA_BITS);
    /* 1233 / 4096 is about the logarithm of 2, so this starts at 14 or 15 digits. */
    int magnitude = (MANTISSA_BITS - shift + 4096) * 1233 / 4096 - 1233;
    *decimals = magnitude < 13 ? 13 - magnitude : 0;
    rgm_wide scale = 1;
    for (int i = 0; i < *decimals; i++) {
        scale *= 10;
    }
    for (;; scale *= 10, ++*decimals) {
        rgm_wide exact = mantissa * scale;
        rgm_wide digits =
            (exact + ((rgm_wide)1 << (shift - 1)) - 1 + (exact >> shift & 1)) >> shift;
        rgm_wide rounded = digits << shift;
        rgm_wide error = rounded > exact ? rounded - exact : exact - rounded;
        /* The neighbouring doubles are `scale` away, or half that below a power of two. */
        if (error * (rounded < exact && mantissa == top_bit ? 4 : 2) < scale) {
            return (uint64_t)digits;
        }
    }
}

/* Writes what "%g" would, ten times as fast, for a size that it writes with no exponent. */
static void format_plain(char *text, double size)
{
    char reversed[RGM_REAL_TEXT_SIZE];
    int decimals = 0;
    uint64_t digits = (uint64_t)size;
    if ((double)digits != size) {
        digits = find_digits(size, &decimals);
        for (; digits % 10000 == 0; digits /= 10000) {
            decimals -= 4;
        }
        for (; digits % 10 == 0; digits /= 10) {
            decimals--;
        }
    }
    int count = 0;
    for (; digits > 0 || count <= decimals; digits /= 10) {
        reversed[count++] = (char)('0' + digits % 10);
    }
    while (count > 0) {
        *text = '.';
        text += count == decimals;
        *text++ = reversed[--count];
    }
    *text = '\0';
}

const char *rgm_format_real(char text[RGM_REAL_TEXT_SIZE], double value)
{
    double size = fabs(value);
    if (size == 0 || (size >= 1e-4 && size < 1e15)) {
        text[0] = '-';
        format_plain(text + (signbit(value) != 0), size);
        return text;
    }
    for (int digits = 15; digits <= 17; digits++) {
        size_t length = rgm_format(text, RGM_REAL_TEXT_SIZE, "%.*g", digits, value);
        double again;
        if (rgm_parse_real(text, length, &again) && again == value) {
            break;
        }
    }
    return text;
}

void rgm_append_to_list(char *list, size_t size, const char *item)
{
    size_t used = strlen(list);
    rgm_format(list + used, size - used, "%s%s", used ? ", " : "", item);
}

bool rgm_parse_real(const char *text, size_t length, double *value)
{
    char copy[LONGEST_NUMBER + 1];
    if (length == 0 || length > LONGEST_NUMBER || (unsigned char)text[0] <= ' ') {
        return false;
    }
    memcpy(copy, text, length);
    copy[length] = '\0';
    if (strpbrk(copy, "xX(")) { /* strtod would take hexadecimal, and "nan(text)". */
        return false;
    }
    char *end;
    *value = rgm_system_strtod(copy, &end);
    return end == copy + length;
}

static bool parse_digits(const char *text, size_t length, uint64_t *value)
{
    *value = 0;
    for (size_t i = 0; i < length; i++) {
        if (text[i] < '0' || text[i] > '9' || __builtin_mul_overflow(*value, 10, value) ||
            __builtin_add_overflow(*value, (uint64_t)(text[i] - '0'), value)) {
            return false;
        }
    }
    return length > 0;
}

bool rgm_parse_integer(const char *text, size_t length, uint64_t *value)
{
    if (parse_digits(text, length, value)) {
        return true;
    }
    double real;
    if (!rgm_parse_real(text, length, &real) || !(real >= 0 && real < 0x1p64) ||
        real != floor(real)) {
        return false;
    }
    *value = (uint64_t)real;
    return true;
}

void rgm_respell(char *name, char from, char to)
{
    for (; (name = strchr(name, from)); name++) {
        *name = to;
    }
}

const char *rgm_format_integer(char text[RGM_REAL_TEXT_SIZE], uint64_t value)
{
    char *start = text + RGM_REAL_TEXT_SIZE - 1;
    *start = '\0';
    do {
        *--start = (char)('0' + value % 10);
        value /= 10;
    } while (value > 0);
    return start;
}
