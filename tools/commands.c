/* The commands, in the order of --help. */
#include "tool.h"

extern const command generate_command;
extern const command stats_command;
extern const command convert_command;

/* clang-format off */
const command *const commands[] = {
    &generate_command,
    &stats_command,
    &convert_command,
    NULL,
};
/* clang-format on */
