#include "core/text.h"

#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* Holds the largest double in full, as "%f" writes it. */
    LONGEST_NUMBER = 400
};

/* glibc and musl keep the C locale as a constant, so this neither allocates nor fails. */
static locale_t enter_c_locale(void)
{
    return uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0));
}

static void leave_c_locale(locale_t host)
{
    freelocale(uselocale(host));
}

size_t rgm_format_list(char *text, size_t size, const char *format, va_list arguments)
{
    locale_t host = enter_c_locale();
    int length = vsnprintf(text, size, format, arguments);
    leave_c_locale(host);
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

const char *rgm_format_real(char text[RGM_REAL_TEXT_SIZE], double value)
{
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
    locale_t host = enter_c_locale();
    *value = strtod(copy, &end);
    leave_c_locale(host);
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
