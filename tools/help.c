/* Prints --help from the commands' own tables and the library's registry. */
#include "tool.h"

#include <stdio.h>
#include <string.h>

enum {
    HELP_COLUMN = 26
};

void print_overview(void)
{
    puts("Usage: rgm COMMAND [OPTION]...\n\n"
         "Sample random graphs, fit their models, and test networks against them.\n\nCommands:");
    for (size_t i = 0; commands[i]; i++) {
        printf("  %-10s %s\n", commands[i]->name, commands[i]->summary);
    }
    puts("\n'rgm COMMAND --help' gives a command's options and examples; 'rgm --version' the "
         "version.\nExit status: 0, 1 for a failure, 2 for wrong usage.");
}

static void print_option(const tool_option *option)
{
    int width = option->letter ? printf("  -%c, --%s", option->letter, option->name)
                               : printf("      --%s", option->name);
    if (option->value) {
        width += printf(" %s", option->value);
    }
    printf("%*s  %s\n", width < HELP_COLUMN ? HELP_COLUMN - width : 0, "", option->help);
}

static void print_parameters(const rgm_result *registry, const char *model)
{
    for (size_t row = 0; row < rgm_result_row_count(registry, "parameters"); row++) {
        if (strcmp(rgm_result_text(registry, "parameters", "model", row), model) == 0) {
            printf("      %-14s %s\n", rgm_result_text(registry, "parameters", "name", row),
                   rgm_result_text(registry, "parameters", "summary", row));
        }
    }
}

static int print_listing(const invocation *call, const char *table)
{
    OWNED(rgm_result) registry = NULL;
    TRY_LIBRARY(call, rgm_registry(call->context, &registry));
    printf("\nKnown %s:\n", table);
    for (size_t row = 0; row < rgm_result_row_count(registry, table); row++) {
        const char *name = rgm_result_text(registry, table, "name", row);
        const char *flags = rgm_result_text(registry, table, "flags", row);
        printf("  %-24s %s\n", name, rgm_result_text(registry, table, "summary", row));
        if (flags) {
            print_parameters(registry, name);
            printf("      %-14s %s\n", "flags:", *flags ? flags : "none");
        }
    }
    return 0;
}

int print_help(const invocation *call)
{
    const command *self = call->command;
    printf("Usage: rgm %s %s [OPTION]...\n\n%s.\n\n%s\nOptions:\n", self->name, self->operands,
           self->summary, self->help);
    for (size_t i = 0; i < call->option_count; i++) {
        print_option(call->options[i].option);
    }
    return self->listing ? print_listing(call, self->listing) : 0;
}
