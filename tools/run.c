/* From the command line to a command's exit status. */
#include "outputs.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

int seed_context(invocation *call, uint64_t seed)
{
    rgm_context_free(call->context);
    call->seed = seed;
    call->context = rgm_context_new(seed);
    if (!call->context) {
        return fail(call, "out of memory");
    }
    TRY_LIBRARY(call, rgm_context_set_dialect(call->context, RGM_DIALECT_SHELL));
    uint64_t threads = option_integer(call, "threads", 0);
    TRY_LIBRARY(call, rgm_context_set_threads(
                          call->context, threads < UINT32_MAX ? (uint32_t)threads : UINT32_MAX));
    watch_progress(call);
    return 0;
}

static int choose_seed(const invocation *call, uint64_t *seed)
{
    if (option_given(call, "seed")) {
        *seed = option_integer(call, "seed", 0);
        return 0;
    }
    if (draw_entropy(seed) != 0) {
        return fail(call, "the system gave no seed (%s); pass --seed", strerror(errno));
    }
    *seed >>= 11; /* R and JavaScript hold 53 bits exactly. */
    return 0;
}

static int check_usage(const invocation *call)
{
    static const char *const opposites[][2] = {{"json", "tsv"}, {"directed", "undirected"}};
    for (size_t i = 0; i < sizeof opposites / sizeof *opposites; i++) {
        if (option_given(call, opposites[i][0]) && option_given(call, opposites[i][1])) {
            return fail_usage(call, "give --%s or --%s, not both", opposites[i][0],
                              opposites[i][1]);
        }
    }
    const command *self = call->command;
    if (call->operand_count < self->fewest_operands) {
        return fail_usage(call, "%s needs %s", self->name, self->operands);
    }
    if (call->operand_count > self->most_operands) {
        return fail_usage(call, "%s takes %s, so '%s' is one too many", self->name, self->operands,
                          call->operands[self->most_operands]);
    }
    return 0;
}

int run_command(invocation *call)
{
    TRY(check_outputs(call));
    return call->command->run(call);
}

static int dispatch(invocation *call, int argc, char **argv, int (*run)(invocation *call))
{
    if (argc < 2) {
        return fail_usage(call, "a command is needed");
    }
    if (argc == 3 && !strcmp(argv[1], "help")) {
        argv[1] = argv[2];
        argv[2] = (char *)"--help";
    }
    if (!strcmp(argv[1], "--help") || !strcmp(argv[1], "-h") || !strcmp(argv[1], "help")) {
        print_overview();
        return 0;
    }
    if (strcmp(argv[1], "--version") == 0) {
        printf("rgm %s\n", rgm_version());
        return 0;
    }
    for (size_t i = 0; commands[i] && !call->command; i++) {
        call->command = strcmp(commands[i]->name, argv[1]) == 0 ? commands[i] : NULL;
    }
    if (!call->command) {
        return fail_usage(call, "unknown command '%s'", argv[1]);
    }
    TRY(parse_command_line(call, argc - 1, argv + 1));
    uint64_t seed;
    TRY(choose_seed(call, &seed));
    TRY(seed_context(call, seed));
    if (option_given(call, "help")) {
        return print_help(call);
    }
    TRY(check_usage(call));
    return run ? run(call) : run_command(call);
}

int run_tool(int argc, char **argv, int (*run)(invocation *call))
{
    invocation call = {0};
    int status = dispatch(&call, argc, argv, run);
    clear_progress();
    rgm_context_free(call.context);
    return status != 0 ? status : flush_standard_output(&call);
}
