/* The commands, in the order of --help. */
#include "tool.h"

extern const command rewire_command;

/* clang-format off */
const command *const commands[] = {
    &rewire_command,
    NULL,
};
/* clang-format on */
