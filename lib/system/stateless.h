/* Functions of the C library, in forms that neither read the host's locale nor write a global. */
#ifndef RGM_SYSTEM_STATELESS_H
#define RGM_SYSTEM_STATELESS_H

#include <stdarg.h>
#include <stddef.h>

/* For the format attribute. To MinGW's GCC, "printf" means Microsoft's formats from before C99. */
#if defined(_WIN32) && !defined(__clang__)
#define RGM_FORMATS gnu_printf
#else
#define RGM_FORMATS printf
#endif

__attribute__((format(RGM_FORMATS, 3, 0))) int
rgm_system_vsnprintf(char *text, size_t size, const char *format, va_list arguments);

/* As strtod(), but it may change `text`. */
double rgm_system_strtod(char *text, char **end);

void rgm_system_strerror(int number, char *text, size_t size);

double rgm_system_lgamma(double x);

#endif
