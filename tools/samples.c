#include "samples.h"

#include "outputs.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

bool writes_samples(const invocation *call)
{
    const char *name = call->command->name;
    return option_given(call, "samples") &&
           (strcmp(name, "generate") == 0 || strcmp(name, "rewire") == 0);
}

int count_samples(const invocation *call, uint64_t *count)
{
    *count = writes_samples(call) ? option_integer(call, "samples", 1) : 1;
    return *count == 0 ? fail_usage(call, "--samples is 0; it must be at least 1") : 0;
}

/* Puts the number in place of each %d or %0Nd. The rest of the name is never a format. */
static int number_path(const invocation *call, const char *option, const char *name,
                       uint64_t sample, char path[PATH_MAX])
{
    bool has_number = false;
    size_t length = 0;
    for (const char *at = name; *at && length < PATH_MAX; at++) {
        bool is_padded = at[0] == '%' && at[1] == '0' && at[2] >= '1' && at[2] <= '9';
        const char *letter = at + (is_padded ? 3 : 1);
        if (at[0] == '%' && *letter == 'd') {
            length += (size_t)snprintf(path + length, PATH_MAX - length, "%0*" PRIu64,
                                       is_padded ? at[2] - '0' : 1, sample);
            has_number = true;
            at = letter;
        } else {
            path[length++] = *at;
        }
    }
    if (length >= PATH_MAX) {
        return fail_usage(call, "the name after %s is too long", option);
    }
    path[length] = '\0';
    return has_number || option_integer(call, "samples", 1) == 1
               ? 0
               : fail_usage(call, "with --samples, %s needs a name with %%d, as in graph-%%d.%s",
                            option, strcmp(option, "-o") == 0 ? "txt" : "csv");
}

int sample_output_options(const invocation *call, uint64_t sample, sample_paths *paths,
                          rgm_output_options *options)
{
    *options = graph_output_options(call, output_path(call));
    /* A small graph is drawn and written with no poll. */
    if (was_interrupted()) {
        return fail(call, "interrupted");
    }
    if (!writes_samples(call)) {
        return 0;
    }
    options->sample = sample;
    TRY(number_path(call, "-o", options->name, sample, paths->graph));
    options->name = paths->graph;
    if (options->nodes_output) {
        TRY(number_path(call, "--nodes-output", options->nodes_output, sample, paths->nodes));
        options->nodes_output = paths->nodes;
    }
    return 0;
}
