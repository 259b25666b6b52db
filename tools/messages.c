/* Results go to standard output; notes and errors go to standard error. */
#include "tool.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    LONGEST_MESSAGE = 4096
};

const tool_option result_options[] = {
    {"json", OPTION_FLAG, NULL, "print one JSON object", 0},
    {"tsv", OPTION_FLAG, NULL, "print tab-separated values", 0},
    {0},
};

/* Messages quote files and arguments, whose control bytes must not drive the terminal. */
__attribute__((format(RGM_FORMATS, 2, 0))) static void say(const char *prefix, const char *format,
                                                           va_list arguments)
{
    char message[LONGEST_MESSAGE];
    vsnprintf(message, sizeof message, format, arguments);
    for (char *at = message; *at; at++) {
        if ((unsigned char)*at < ' ') {
            *at = *at == '\t' ? ' ' : '?';
        }
    }
    clear_progress();
    fprintf(stderr, "%s: %s\n", prefix, message);
}

int fail(const invocation *call, const char *format, ...)
{
    (void)call;
    va_list arguments;
    va_start(arguments, format);
    say("rgm", format, arguments);
    va_end(arguments);
    return EXIT_FAILURE;
}

int fail_usage(const invocation *call, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say("rgm", format, arguments);
    va_end(arguments);
    fprintf(stderr, "Try 'rgm %s%s--help'.\n", call->command ? call->command->name : "",
            call->command ? " " : "");
    return EXIT_USAGE;
}

void note(const invocation *call, const char *format, ...)
{
    if (call->silent || option_given(call, "quiet")) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    say("note", format, arguments);
    va_end(arguments);
}

int exit_status_of(const invocation *call, rgm_status status)
{
    if (status == RGM_OK) {
        return 0;
    }
    if (status == RGM_ERROR_ARGUMENT) {
        return fail_usage(call, "%s", rgm_context_error(call->context));
    }
    return fail(call, "%s", was_interrupted() ? "interrupted" : rgm_context_error(call->context));
}

void announce_seed(invocation *call)
{
    if (!call->seed_announced && !option_given(call, "seed")) {
        note(call, "Using --seed %" PRIu64 ".", call->seed);
    }
    call->seed_announced = true;
}

void print_notes(const invocation *call, const rgm_result *result)
{
    const char *text;
    for (size_t i = 0; (text = rgm_result_note(result, i)); i++) {
        note(call, "%s", text);
    }
}

void print_input_notes(invocation *call, const rgm_result *reading)
{
    const char *text;
    for (size_t i = 0; (text = rgm_result_note(reading, i)); i++) {
        size_t size = strlen(text) + 1;
        if (size <= INPUT_NOTES_SIZE - call->input_notes_size) {
            memcpy(call->input_notes + call->input_notes_size, text, size);
            call->input_notes_size += size;
        }
    }
    print_notes(call, reading);
}

int write_to_standard_output(void *user, const char *bytes, size_t size)
{
    (void)user;
    return fwrite(bytes, 1, size, stdout) != size;
}

int flush_standard_output(const invocation *call)
{
    if (fflush(stdout) != 0 || ferror(stdout)) {
        return fail(call, "cannot write the output: %s", strerror(errno));
    }
    return 0;
}

static const char *const column_keys[] = {"source_column", "target_column", "weight_column"};

void keep_table_columns(invocation *call, const rgm_result *reading)
{
    for (size_t i = 3; i-- > 0 && !call->table_columns[0][0];) {
        const char *name = rgm_result_text(reading, NULL, column_keys[i], 0);
        snprintf(call->table_columns[i], LONGEST_COLUMN_NAME, "%s", name ? name : "");
    }
}

int print_result(const invocation *call, rgm_result *result)
{
    if (call->silent) {
        return 0;
    }
    for (size_t i = 0; i < 3 && call->table_columns[0][0]; i++) {
        const char *name = call->table_columns[i];
        TRY_LIBRARY(
            call, rgm_result_set_text(call->context, result, column_keys[i], *name ? name : NULL));
    }
    size_t own_notes = 0;
    while (rgm_result_note(result, own_notes)) {
        own_notes++;
    }
    for (size_t at = 0; at < call->input_notes_size; at += strlen(call->input_notes + at) + 1) {
        TRY_LIBRARY(call, rgm_result_add_note(call->context, result, call->input_notes + at));
    }
    uint32_t layout = option_given(call, "json")  ? RGM_LAYOUT_JSON
                      : option_given(call, "tsv") ? RGM_LAYOUT_TSV
                                                  : RGM_LAYOUT_TEXT;
    clear_progress();
    rgm_context_set_progress(call->context, NULL, NULL);
    rgm_status status =
        rgm_result_write(call->context, result, layout, write_to_standard_output, NULL);
    TRY(flush_standard_output(call));
    for (size_t i = 0; i < own_notes; i++) {
        note(call, "%s", rgm_result_note(result, i));
    }
    return exit_status_of(call, status);
}
