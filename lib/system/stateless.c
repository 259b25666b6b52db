#include "system/stateless.h"

#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if defined(_WIN32)
/* MinGW's conversions take no locale, so the host's decimal point is exchanged for a full stop. */

enum {
    LONGEST_FORMAT = 2048
};

static char host_point(void)
{
    return *localeconv()->decimal_point;
}

/* The bytes that the first `length` characters of `format` produce. */
static size_t measure(const char *format, size_t length, va_list arguments)
{
    char start[LONGEST_FORMAT];
    snprintf(start, sizeof start, "%.*s", (int)length, format);
    va_list copy;
    va_copy(copy, arguments);
    int size = vsnprintf(NULL, 0, start, copy);
    va_end(copy);
    return size < 0 ? 0 : (size_t)size;
}

/* Only the bytes of real numbers change, since the rest may hold commas of its own. */
static void restore_points(char *text, const char *format, va_list arguments)
{
    size_t length = strlen(text);
    for (const char *at = format; (at = strchr(at, '%'));) {
        const char *letter = at + 1 + strspn(at + 1, "-+ #0123456789.*hlzjt");
        if (strchr("efgEFG", *letter)) {
            size_t start = measure(format, (size_t)(at - format), arguments);
            size_t end = measure(format, (size_t)(letter + 1 - format), arguments);
            for (size_t i = start; i < end && i < length; i++) {
                text[i] = text[i] == host_point() ? '.' : text[i];
            }
        }
        at = letter + 1;
    }
}

int rgm_system_vsnprintf(char *text, size_t size, const char *format, va_list arguments)
{
    va_list copy;
    va_copy(copy, arguments);
    int length = vsnprintf(text, size, format, copy);
    va_end(copy);
    if (length > 0 && size > 0 && host_point() != '.') {
        restore_points(text, format, arguments);
    }
    return length;
}

double rgm_system_strtod(char *text, char **end)
{
    char point = host_point();
    for (char *at = text; point != '.' && *at; at++) {
        *at = *at == '.' ? point : *at == point ? '.' : *at;
    }
    return strtod(text, end);
}

void rgm_system_strerror(int number, char *text, size_t size)
{
    strerror_s(text, size, number);
}

/* There is no lgamma_r. MinGW's signgam is private to each program or DLL that links it. */
double rgm_system_lgamma(double x)
{
    return lgamma(x);
}

#else
#if defined(__APPLE__) || defined(__FreeBSD__)
/* Here a null locale is the C locale. */
#include <xlocale.h>

int rgm_system_vsnprintf(char *text, size_t size, const char *format, va_list arguments)
{
    return vsnprintf_l(text, size, NULL, format, arguments);
}

double rgm_system_strtod(char *text, char **end)
{
    return strtod_l(text, end, NULL);
}

void rgm_system_strerror(int number, char *text, size_t size)
{
    strerror_r(number, text, size);
}

#else
/* glibc and musl keep the C locale as a constant, so this neither allocates nor fails. */
static locale_t new_c_locale(void)
{
    return newlocale(LC_ALL_MASK, "C", (locale_t)0);
}

int rgm_system_vsnprintf(char *text, size_t size, const char *format, va_list arguments)
{
    locale_t host = uselocale(new_c_locale());
    int length = vsnprintf(text, size, format, arguments);
    freelocale(uselocale(host));
    return length;
}

double rgm_system_strtod(char *text, char **end)
{
    locale_t host = uselocale(new_c_locale());
    double value = strtod(text, end);
    freelocale(uselocale(host));
    return value;
}

void rgm_system_strerror(int number, char *text, size_t size)
{
    locale_t plain = new_c_locale();
    snprintf(text, size, "%s", strerror_l(number, plain));
    freelocale(plain);
}
#endif

#if defined(__APPLE__)
/* Its header declares this only under _REENTRANT. */
double lgamma_r(double x, int *sign);
#endif

double rgm_system_lgamma(double x)
{
    int sign = 0;
    return lgamma_r(x, &sign);
}
#endif
