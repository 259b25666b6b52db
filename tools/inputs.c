#include "inputs.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

bool is_standard_input(const char *path)
{
    return strcmp(path, "-") == 0 || strcmp(path, "/dev/stdin") == 0 ||
           strcmp(path, "/dev/fd/0") == 0 || strcmp(path, "/proc/self/fd/0") == 0;
}

/* Visits the file names that may begin at `start`. Where a name ends depends on how it was quoted,
 * so each likely end is tried. */
static int visit_names_at(const char *start, input_visitor visit, void *user)
{
    static const char *const ends[] = {"", " ", "\"", "'", ",)"};
    size_t lengths[sizeof ends / sizeof *ends];
    for (size_t i = 0; i < sizeof ends / sizeof *ends; i++) {
        size_t first = 0;
        for (lengths[i] = strcspn(start, ends[i]); lengths[first] != lengths[i];) {
            first++;
        }
        if (first == i && lengths[i] > 0 && lengths[i] < PATH_MAX) {
            char path[PATH_MAX];
            snprintf(path, sizeof path, "%.*s", (int)lengths[i], start);
            TRY(visit(user, path, false));
        }
    }
    return 0;
}

static int visit_within(const char *text, input_visitor visit, void *user)
{
    for (const char *at = text; (at = strpbrk(at, "=@:(\"'"));) {
        at++;
        TRY(visit_names_at(at + strspn(at, " "), visit, user));
    }
    return 0;
}

static bool is_output(const tool_option *option)
{
    return strcmp(option->name, "output") == 0 || strcmp(option->name, "nodes-output") == 0;
}

int visit_inputs(const invocation *call, input_visitor visit, void *user)
{
    const char *usage = call->command->operands;
    int first_file = strncmp(usage, "MODEL", 5) == 0 || strncmp(usage, "KIND", 4) == 0;
    int count = strcmp(usage, "IN OUT") == 0 ? 1 : call->operand_count;
    for (int i = 0; i < count; i++) {
        if (i >= first_file && !strstr(usage, "KEY=VALUE")) {
            TRY(visit(user, call->operands[i], true));
        }
        TRY(visit_within(call->operands[i], visit, user));
    }
    for (size_t i = 0; i < call->option_count; i++) {
        const struct given_option *given = &call->options[i];
        if (!given->text || given->option->kind != OPTION_TEXT || is_output(given->option)) {
            continue;
        }
        if (strstr(given->option->value, "FILE")) {
            TRY(visit(user, given->text, strcmp(given->option->value, "FILE") == 0));
        } else {
            TRY(visit_within(given->text, visit, user));
        }
    }
    return 0;
}
