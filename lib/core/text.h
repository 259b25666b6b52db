/* Numbers to and from text, the same in every host locale. */
#ifndef RGM_CORE_TEXT_H
#define RGM_CORE_TEXT_H

#include "core/common.h"

#include <stdarg.h>

enum {
    RGM_REAL_TEXT_SIZE = 32
};

/* snprintf and vsnprintf in the C locale. They return the length that the whole text needs. */
RGM_PRINTF(3) size_t rgm_format(char *text, size_t size, const char *format, ...);
__attribute__((format(RGM_FORMATS, 3, 0))) size_t
rgm_format_list(char *text, size_t size, const char *format, va_list arguments);

/* The fewest of 15 to 17 digits that read back as `value`. Returns `text`. */
const char *rgm_format_real(char text[RGM_REAL_TEXT_SIZE], double value);

/* Much quicker than rgm_format(). The digits end where `text` does, and it returns their start. */
const char *rgm_format_integer(char text[RGM_REAL_TEXT_SIZE], uint64_t value);

/* Adds `item` to a comma-separated list, as far as it fits. */
void rgm_append_to_list(char *list, size_t size, const char *item);

/* Whether all `length` bytes are one decimal number, "inf" or "nan". `text` needs no terminator. */
bool rgm_parse_real(const char *text, size_t length, double *value);

/* Whether all `length` bytes are a whole number below 2^64: digits, or a form such as 1e6. */
bool rgm_parse_integer(const char *text, size_t length, uint64_t *value);

/* Replaces each `from` in `name` with `to`. Our names have hyphens, where programming languages and
 * the closed forms have underscores. */
void rgm_respell(char *name, char from, char to);

#endif
