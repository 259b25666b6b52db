/* Reports a failed system call. */
#ifndef RGM_IO_STREAM_SYSTEM_ERROR_H
#define RGM_IO_STREAM_SYSTEM_ERROR_H

#include "core/context.h"

/* "cannot `action` `name`: cause". */
static inline rgm_status rgm_system_error(rgm_context *context, const char *action,
                                          const char *name, int number)
{
    char cause[RGM_MESSAGE_SIZE];
    rgm_system_strerror(number, cause, sizeof cause);
    rgm_set_error(context, "cannot %s %.600s: %s", action, name, cause);
    return RGM_ERROR_IO;
}

#endif
