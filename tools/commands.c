/* The commands, in the order of --help. */
#include "tool.h"

extern const command generate_command;
extern const command theory_command;
extern const command stats_command;
extern const command fit_command;
extern const command rewire_command;
extern const command motifs_command;
extern const command orbits_command;
extern const command test_command;
extern const command project_command;
extern const command powerlaw_command;
extern const command compare_command;
extern const command gof_command;
extern const command convert_command;
extern const command plot_command;
extern const command report_command;

/* clang-format off */
const command *const commands[] = {
    &generate_command,
    &theory_command,
    &stats_command,
    &fit_command,
    &rewire_command,
    &motifs_command,
    &orbits_command,
    &test_command,
    &project_command,
    &powerlaw_command,
    &compare_command,
    &gof_command,
    &convert_command,
    &plot_command,
    &report_command,
    NULL,
};
/* clang-format on */
