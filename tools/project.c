/* rgm project: the pairs of one mode that share more or fewer neighbours than expected. */
#include "files.h"

#include <string.h>

static const tool_option project_options[] = {
    {"mode", OPTION_INTEGER, "1|2", "test pairs of rows (1, the default) or of columns (2)"},
    {"null", OPTION_TEXT, "NAME", "beta, by formula (the default), or degrees, by simulation"},
    {"samples", OPTION_INTEGER, "N", "graphs to simulate; implies --null degrees"},
    {"level", OPTION_REAL, "Q", "the false discovery rate that is significant (default: 0.05)"},
    {0}};

static int read_options(const invocation *call, rgm_project_options *options)
{
    const char *null = option_text(call, "null");
    bool by_formula = null && strcmp(null, "beta") == 0;
    if (null && !by_formula && strcmp(null, "degrees") != 0) {
        return fail_usage(call, "--null is '%s'; it must be beta or degrees", null);
    }
    *options =
        (rgm_project_options){sizeof *options, null && !by_formula ? RGM_PROJECT_SIMULATE : 0,
                              option_integer(call, "mode", 1), option_integer(call, "samples", 0),
                              option_real(call, "level", 0.05)};
    if (options->mode == 0 || options->level == 0 ||
        (option_given(call, "samples") && options->samples == 0)) {
        return fail_usage(call, "--mode, --samples and --level must be above 0");
    }
    if (by_formula && options->samples > 0) {
        return fail_usage(call, "--null beta is exact, and takes no --samples");
    }
    return 0;
}

static int run(invocation *call)
{
    rgm_project_options options = {0};
    TRY(read_options(call, &options));
    bool writes = option_given(call, "output");
    if (option_given(call, "nodes-output") && !writes) {
        return fail_usage(call, "--nodes-output goes with the backbone, so give -o too");
    }
    OWNED(rgm_graph) graph = NULL;
    TRY(read_graph(call, call->operands[0], &graph));
    if (options.flags || options.samples) {
        announce_seed(call);
    }
    OWNED(rgm_result) result = NULL;
    OWNED(rgm_graph) backbone = NULL;
    TRY_LIBRARY(call,
                rgm_project(call->context, graph, &options, &result, writes ? &backbone : NULL));
    if (writes && strcmp(output_path(call), "-") == 0) {
        print_notes(call, result);
    } else {
        TRY(print_result(call, result));
    }
    rgm_output_options output = graph_output_options(call, output_path(call));
    return writes ? write_graph(call, backbone, &output) : 0;
}

const command project_command = {
    .name = "project",
    .operands = "FILE",
    .summary = "Find the pairs of one mode that share more or fewer neighbours than expected",
    .help = "Tests every pair of one mode of a two-mode graph. q is the two-sided p-value,\n"
            "corrected for all the pairs. The text shows the significant pairs; --json and --tsv\n"
            "have every one. -o writes the significant pairs as a graph: the backbone.\n"
            "\n"
            "The null beta keeps the degrees on average, and is exact and quick. The null degrees\n"
            "keeps them exactly, and so finds more, but must be simulated.\n"
            "\n"
            "Examples:\n"
            "  rgm project attendance.csv --mode 1\n"
            "  rgm project attendance.csv --null degrees -o backbone.graphml\n",
    .fewest_operands = 1,
    .most_operands = 1,
    .options = {project_options, input_options, output_options, result_options},
    .run = run};
