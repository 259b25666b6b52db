/* Reports a failed system call. */
#ifndef RGM_IO_STREAM_SYSTEM_ERROR_H
#define RGM_IO_STREAM_SYSTEM_ERROR_H

#include "core/context.h"

#include <locale.h>
#include <string.h>

/* "cannot `action` `name`: cause". strerror_l is thread-safe and the same in every host locale. */
static inline rgm_status rgm_system_error(rgm_context *context, const char *action,
                                          const char *name, int number)
{
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    rgm_set_error(context, "cannot %s %.600s: %s", action, name, strerror_l(number, plain));
    freelocale(plain);
    return RGM_ERROR_IO;
}

#endif
