/* Parses a command's options and operands. */
#include "tool.h"

#include <getopt.h>
#include <math.h>
#include <string.h>

enum {
    /* getopt_long returns this plus an option's index, above every letter. */
    FIRST_LONG_CODE = 256,
    OPERAND_CODE = 1
};

const tool_option common_options[] = {
    {"seed", OPTION_INTEGER, "N", "seed of the random stream (default: from the system)", 0},
    {"threads", OPTION_INTEGER, "N", "most threads to use (default: all CPUs)", 0},
    {"quiet", OPTION_FLAG, NULL, "print no notes or progress", 'q'},
    {"help", OPTION_FLAG, NULL, "show this help", 'h'},
    {0},
};

static bool has_option(const invocation *call, const char *name)
{
    for (size_t i = 0; i < call->option_count; i++) {
        if (strcmp(call->options[i].option->name, name) == 0) {
            return true;
        }
    }
    return false;
}

/* A command's own option stands in place of a later group's with the same name. */
static void add_group(invocation *call, const tool_option *group)
{
    for (; group && group->name && call->option_count < MOST_OPTIONS; group++) {
        if (!has_option(call, group->name)) {
            call->options[call->option_count++].option = group;
        }
    }
}

static bool parse_real(const char *text, double *value)
{
    char *end;
    *value = strtod(text, &end);
    return end != text && *end == '\0' && isfinite(*value);
}

bool parse_integer_pair(const char *text, char between, uint64_t *first, uint64_t *second)
{
    const char *middle = strchr(text, between);
    return middle && rgm_integer_from_text(text, (size_t)(middle - text), first) &&
           rgm_integer_from_text(middle + 1, strlen(middle + 1), second);
}

int text_as_integer(const invocation *call, const char *name, const char *text, uint64_t *value)
{
    if (!rgm_integer_from_text(text, strlen(text), value)) {
        return fail_usage(call, "--%s is '%s'; it must be a whole number from 0 to 2^64-1", name,
                          text);
    }
    return 0;
}

static int store_value(const invocation *call, struct given_option *given, const char *text)
{
    const tool_option *option = given->option;
    given->text = option->kind == OPTION_FLAG ? "" : text;
    if (option->kind == OPTION_INTEGER) {
        return text_as_integer(call, option->name, text, &given->integer);
    }
    if (option->kind == OPTION_REAL && !parse_real(text, &given->real)) {
        return fail_usage(call, "--%s is '%s'; it must be a finite number", option->name, text);
    }
    return 0;
}

static void describe_to_getopt(const invocation *call, struct option *table, char *letters)
{
    /* '-' keeps operands in place among the options; ':' tells a missing value apart. */
    *letters++ = '-';
    *letters++ = ':';
    for (size_t i = 0; i < call->option_count; i++) {
        const tool_option *option = call->options[i].option;
        bool takes_value = option->kind != OPTION_FLAG;
        table[i] = (struct option){option->name, takes_value, NULL, FIRST_LONG_CODE + (int)i};
        if (option->letter) {
            *letters++ = option->letter;
        }
        if (option->letter && takes_value) {
            *letters++ = ':';
        }
    }
    *letters = '\0';
}

static int take_option(invocation *call, int code, const char *word)
{
    for (size_t i = 0; i < call->option_count; i++) {
        if (code == FIRST_LONG_CODE + (int)i || code == call->options[i].option->letter) {
            return store_value(call, &call->options[i], optarg);
        }
    }
    if (code == ':') {
        return fail_usage(call, "%s needs a value", word);
    }
    if (optopt > 0 && optopt < FIRST_LONG_CODE) {
        return fail_usage(call, "unknown option '-%c'", optopt);
    }
    return fail_usage(call, "unknown option '%s'", word);
}

/* musl's getopt_long() would stop at a lone dash, which stands for a standard stream. */
static int next_code(int argc, char **argv, const char *letters, const struct option *table)
{
    if (optind < argc && strcmp(argv[optind], "-") == 0) {
        optarg = argv[optind++];
        return OPERAND_CODE;
    }
    return getopt_long(argc, argv, letters, table, NULL);
}

int parse_command_line(invocation *call, int argc, char **argv)
{
    for (size_t i = 0; i < MOST_OPTION_GROUPS; i++) {
        add_group(call, call->command->options[i]);
    }
    add_group(call, common_options);
    struct option table[MOST_OPTIONS + 1] = {0};
    char letters[2 * MOST_OPTIONS + 3];
    describe_to_getopt(call, table, letters);

    /* Operands gather at the front of argv, over words that getopt has passed. */
    call->operands = argv + 1;
    for (int code; (code = next_code(argc, argv, letters, table)) != -1;) {
        if (code == OPERAND_CODE) {
            call->operands[call->operand_count++] = optarg;
        } else {
            TRY(take_option(call, code, argv[optind - 1]));
        }
    }
    while (optind < argc) {
        call->operands[call->operand_count++] = argv[optind++];
    }
    return 0;
}

static const struct given_option *find_given(const invocation *call, const char *name)
{
    for (size_t i = 0; i < call->option_count; i++) {
        if (call->options[i].text && strcmp(call->options[i].option->name, name) == 0) {
            return &call->options[i];
        }
    }
    return NULL;
}

bool option_given(const invocation *call, const char *name)
{
    return find_given(call, name) != NULL;
}

const char *option_text(const invocation *call, const char *name)
{
    const struct given_option *given = find_given(call, name);
    return given ? given->text : NULL;
}

uint64_t option_integer(const invocation *call, const char *name, uint64_t otherwise)
{
    const struct given_option *given = find_given(call, name);
    return given ? given->integer : otherwise;
}

double option_real(const invocation *call, const char *name, double otherwise)
{
    const struct given_option *given = find_given(call, name);
    return given ? given->real : otherwise;
}
