#include "outputs.h"

#include "inputs.h"
#include "samples.h"

#include <string.h>
#include <unistd.h>

DEFINE_OWNED(rgm_edge_writer, rgm_edge_writer_free)

const tool_option output_options[] = {
    {"output", OPTION_TEXT, "FILE", "write FILE (default: standard output)", 'o'},
    {"output-format", OPTION_TEXT, "NAME", "the output's format (default: by its name)", 0},
    {"nodes-output", OPTION_TEXT, "FILE", "also write a table of the nodes, for --nodes", 0},
    {"no-header", OPTION_FLAG, NULL, "write no comment header or column names", 0},
    {0},
};

static bool is_command(const invocation *call, const char *name)
{
    return strcmp(call->command->name, name) == 0;
}

const char *output_path(const invocation *call)
{
    if (option_given(call, "output")) {
        return option_text(call, "output");
    }
    return is_command(call, "convert") && call->operand_count == 2 ? call->operands[1] : "-";
}

bool is_same_file(const char *first, const char *second)
{
    rgm_file_facts facts[2];
    int missing = strcmp(first, "-") == 0 ? rgm_system_fstat(STDIN_FILENO, &facts[0])
                                          : rgm_system_stat(first, &facts[0]);
    return !missing && strcmp(second, "-") != 0 && rgm_system_stat(second, &facts[1]) == 0 &&
           facts[0].is_regular && rgm_is_same_file(&facts[0], &facts[1]);
}

typedef struct {
    const invocation *call;
    const char *path;
    const char *exempt; /* An input that its command may replace, or NULL. */
} output_check;

static int refuse_if_same(void *user, const char *input, bool is_certain)
{
    (void)is_certain;
    const output_check *check = user;
    if (input != check->exempt && is_same_file(input, check->path)) {
        return fail(check->call, "'%s' is also an input, and would be lost; write another file",
                    check->path);
    }
    return 0;
}

static int check_output(const invocation *call, const char *path, const char *exempt,
                        uint64_t sample)
{
    rgm_file_facts facts;
    if (!path || strcmp(path, "-") == 0) {
        return 0;
    }
    bool exists = rgm_system_stat(path, &facts) == 0;
    if (exists) {
        TRY(visit_inputs(call, refuse_if_same, &(output_check){call, path, exempt}));
    }
    /* The check opens the output as a trial, but not a pipe or a device, since closing a pipe would
     * end its reader. Of many new files only the first two are tried: the second shows whether the
     * sample's number is in a folder's name too. */
    if (exists ? !facts.is_regular && !facts.is_folder : sample > 1) {
        return 0;
    }
    OWNED(rgm_file) trial = NULL;
    return exit_status_of(call, rgm_file_open(call->context, path, &trial));
}

static int check_sample(const invocation *call, uint64_t sample)
{
    sample_paths paths;
    rgm_output_options options;
    TRY(sample_output_options(call, sample, &paths, &options));
    const char *path = options.name;
    const char *nodes = options.nodes_output;
    TRY(check_output(call, path, is_command(call, "convert") ? call->operands[0] : NULL, sample));
    TRY(check_output(call, nodes, NULL, sample));
    if (nodes && (strcmp(nodes, path) == 0 || is_same_file(path, nodes))) {
        return fail_usage(call, "the graph and --nodes-output cannot both go to '%s'", nodes);
    }
    return 0;
}

int check_outputs(const invocation *call)
{
    uint64_t count;
    TRY(count_samples(call, &count));
    for (uint64_t sample = 0; sample < count; sample++) {
        TRY(check_sample(call, sample));
    }
    return 0;
}

rgm_output_options graph_output_options(const invocation *call, const char *path)
{
    return (rgm_output_options){
        .size = sizeof(rgm_output_options),
        .flags = option_given(call, "no-header") ? RGM_OUTPUT_NO_HEADER : 0,
        .format = option_text(call, "output-format"),
        .name = path,
        .nodes_output = option_text(call, "nodes-output"),
    };
}

static int stop_at_once(void *user, const char *bytes, size_t size)
{
    (void)user, (void)bytes, (void)size;
    return 1;
}

int check_graph_format(const invocation *call, uint64_t n, uint32_t flags)
{
    rgm_output_options options = graph_output_options(call, output_path(call));
    options.nodes_output = NULL;
    OWNED(rgm_edge_writer) trial = NULL;
    rgm_status status =
        rgm_edge_writer_new(call->context, n, flags, &options, stop_at_once, NULL, &trial);
    return status == RGM_ERROR_CANCELLED ? 0 : exit_status_of(call, status);
}

/* The library keeps SIGPIPE from its host, but a tool in a pipeline should end quietly by it. */
static int exit_status_of_write(const invocation *call, rgm_status status)
{
    if (status == RGM_ERROR_IO) {
        die_if_output_is_unread();
    }
    return exit_status_of(call, status);
}

int write_graph(invocation *call, const rgm_graph *graph, const rgm_output_options *options)
{
    OWNED(rgm_result) report = NULL;
    TRY(exit_status_of_write(
        call, rgm_graph_write(call->context, graph, options->name, options, &report)));
    if (options->sample == 0) {
        print_notes(call, report);
    }
    return 0;
}

int finish_writing(invocation *call, rgm_file *file, rgm_status written)
{
    TRY(exit_status_of_write(call, rgm_file_close(call->context, file)));
    return exit_status_of(call, written);
}

int commit_file(invocation *call, rgm_file *file, rgm_status written)
{
    TRY(finish_writing(call, file, written));
    return exit_status_of(call, rgm_file_commit(call->context, file));
}
