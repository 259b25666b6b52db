#include "program.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    LONGEST_COMPLAINT = 400
};

static const struct {
    const char *command;
    const char *product;
    const char *debian_package;
    const char *package;
} programs[] = {[GNUPLOT] = {"gnuplot", "gnuplot", "gnuplot-nox", "gnuplot"},
                [GRAPHVIZ] = {"neato", "Graphviz", "graphviz", "graphviz"}};

static int explain_failure(const invocation *call, program which, int status, FILE *complaints)
{
    char said[LONGEST_COMPLAINT];
    rewind(complaints);
    said[fread(said, 1, sizeof said - 1, complaints)] = '\0';
    TEXT(line);
    char *rest;
    for (char *word = strtok_r(said, " \t\r\n", &rest); word;
         word = strtok_r(NULL, " \t\r\n", &rest)) {
        add(&line, "%s %s", line.size ? "" : ":", word);
    }
    return fail(call, "%s failed with status %d%s", programs[which].command, status,
                string_of(&line));
}

static int refuse_start(const invocation *call, program which, int error)
{
    return fail(call,
                "cannot run %s (%s). This picture needs %s: install it with 'apt install %s', "
                "'dnf install %s' or 'brew install %s'",
                programs[which].command, strerror(error), programs[which].product,
                programs[which].debian_package, programs[which].package, programs[which].package);
}

/* Input and complaints are nameless files, so that neither side can block the other. Output is a
 * pipe, since gnuplot does not notice a full disk. */
int run_program(const invocation *call, program which, const char *first, const char *second,
                const text *input, text *output)
{
    if (input->failed) {
        return fail(call, "out of memory");
    }
    OWNED(FILE) given = open_scratch_file();
    OWNED(FILE) complaints = open_scratch_file();
    if (!given || !complaints || fwrite(string_of(input), 1, input->size, given) != input->size ||
        fflush(given) != 0 || lseek(fileno(given), 0, SEEK_SET) != 0) {
        return fail(call, "cannot make a temporary file: %s", strerror(errno));
    }
    const char *words[] = {programs[which].command, first, second, NULL};
    child started;
    int error = start_child(words, fileno(given), fileno(complaints), &started);
    if (error != 0) {
        return refuse_start(call, which, error);
    }
    const char *signal_name;
    int status = finish_child(&started, !add_to_end(output, started.output), &signal_name);
    if (was_interrupted() || output->failed) {
        return fail(call, "%s", output->failed ? "out of memory" : "interrupted");
    }
    if (signal_name) {
        return fail(call, "%s was ended by a signal: %s", programs[which].command, signal_name);
    }
    return status == 0 ? 0 : explain_failure(call, which, status, complaints);
}

int require_program(const invocation *call, program which)
{
    TEXT(nothing);
    TEXT(version);
    return run_program(call, which, "-V", NULL, &nothing, &version);
}
