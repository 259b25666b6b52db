/* Spells an option as the caller would write it, for a message or a note that advises it:
 *
 *     RGM_FAIL(context, RGM_ERROR_FORMAT, "...; say which with %s",
 *              RGM_OPTION(context, "columns", "from,to"));
 *
 * Names are the tool's, without the dashes in front. The text lasts until the enclosing block ends.
 */
#ifndef RGM_CORE_ADVICE_H
#define RGM_CORE_ADVICE_H

#include "core/context.h"

enum {
    RGM_ADVICE_SIZE = 256
};

/* A NULL `value` makes the option a switch. Other values are quoted where the language needs it. */
const char *rgm_spell_option(const rgm_context *context, const char *name, const char *value,
                             char text[RGM_ADVICE_SIZE]);

#define RGM_OPTION(context, name, value)                                                           \
    rgm_spell_option(context, name, value, (char[RGM_ADVICE_SIZE]){0})
#define RGM_SWITCH(context, name) RGM_OPTION(context, name, NULL)

#endif
