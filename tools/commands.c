/* The commands, in the order of --help. */
#include "tool.h"


/* clang-format off */
const command *const commands[] = {
    NULL,
};
/* clang-format on */
