/* rgm fit: estimates a model's parameters from a graph. */
#include "block_options.h"
#include "ergm_options.h"
#include "files.h"
#include "node_options.h"

#include <string.h>

static const tool_option fit_options[] = {
    {"ordered", OPTION_FLAG, NULL, "the nodes are in ring order, or in order of arrival"},
    {"count-ties", OPTION_FLAG, NULL, "no effect: edges within one time always count"},
    {"level", OPTION_REAL, "L", "the level of the intervals (default 0.95)"},
    {"samples", OPTION_INTEGER, "S", "graphs at each trial value of a fit by simulation"},
    {"quick", OPTION_FLAG, NULL, "leave out the costly intervals"},
    {"pseudo", OPTION_FLAG, NULL, "ergm: maximise the pseudo-likelihood, with no simulation"},
    {"probabilities", OPTION_FLAG, NULL, "ergm: list each pair's conditional chance of a tie"},
    {"trace", OPTION_FLAG, NULL, "ergm: list the statistics along the last chains"},
    {"certainty", OPTION_FLAG, NULL, "blocks: give the probability of each node's block"},
    {"nodes-output", OPTION_TEXT, "FILE", "blocks: write a table of the nodes with their blocks"},
    {"output", OPTION_TEXT, "FILE", "also write the fitted model's whole spec", 'o'},
    {0},
};

/* What the options point into. */
typedef struct {
    rgm_graph **graphs;
    size_t graph_count;
    node_values values;
    ergm_data ergm;
} fit_data;

static void clear_data(fit_data *data)
{
    for (size_t i = 0; i < data->graph_count; i++) {
        rgm_graph_free(data->graphs[i]);
    }
    free(data->graphs);
    ergm_data_clear(&data->ergm);
}

static int read_graphs(invocation *call, fit_data *data)
{
    size_t count = (size_t)call->operand_count - 1;
    data->graphs = calloc(count, sizeof(rgm_graph *));
    if (!data->graphs) {
        return fail(call, "out of memory");
    }
    data->graph_count = count;
    for (size_t i = 0; i < count; i++) {
        TRY(read_graph(call, call->operands[i + 1], &data->graphs[i]));
    }
    return 0;
}

static int read_data(invocation *call, fit_data *data, rgm_fit_options *options)
{
    TRY(read_graphs(call, data));
    options->pooled = (const rgm_graph *const *)data->graphs + 1;
    options->pooled_count = data->graph_count - 1;
    TRY(read_node_options(call, &data->graphs[0], &data->values));
    options->times_by = data->values.times;
    options->partition_by = data->values.partition;
    options->flags |= (option_given(call, "pseudo") ? RGM_FIT_PSEUDO : 0U) |
                      (option_given(call, "probabilities") ? RGM_FIT_PROBABILITIES : 0U) |
                      (option_given(call, "trace") ? RGM_FIT_TRACE : 0U);
    return read_ergm_options(call, data->graphs[0], &data->ergm, options);
}

static int write_spec(invocation *call, const rgm_model *model)
{
    if (!model) {
        return fail(call, "the estimates name no model, so no spec was written");
    }
    OWNED(rgm_file) file = NULL;
    TRY_LIBRARY(call, rgm_file_open(call->context, option_text(call, "output"), &file));
    rgm_status written = rgm_model_write_spec(call->context, model, rgm_file_write, file);
    rgm_file_write(file, "\n", 1);
    return commit_file(call, file, written);
}

static int discard(void *user, const char *bytes, size_t size)
{
    (void)user, (void)bytes, (void)size;
    return 0;
}

/* A table of nodes is written beside a graph, so this writes one with no edges to nowhere. */
static int write_blocks(invocation *call, const rgm_graph *graph, const rgm_result *fit)
{
    OWNED(rgm_graph) nodes = NULL;
    OWNED(rgm_graph) annotated = NULL;
    TRY_LIBRARY(call, rgm_graph_edge_subgraph(call->context, graph, NULL, 0, &nodes));
    TRY(annotate_blocks(call, nodes, fit, &annotated));
    rgm_output_options options = {sizeof options,
                                  .nodes_output = option_text(call, "nodes-output")};
    return exit_status_of(
        call, rgm_graph_write_sink(call->context, annotated, &options, discard, NULL, NULL));
}

static bool fits_blocks(const invocation *call)
{
    return strcmp(call->operands[0], "block") == 0 ||
           strcmp(call->operands[0], "degree-block") == 0;
}

/* A script must not go on as if it had estimates. The reason is in the notes, which -q hides. */
static int check_convergence(const invocation *call, const rgm_result *fit)
{
    if (!rgm_result_column_type(fit, NULL, "converged") ||
        rgm_result_integer(fit, NULL, "converged", 0)) {
        return 0;
    }
    return fail(call, "the fit did not converge, so there are no estimates%s",
                option_given(call, "quiet") ? "; without --quiet, a note says why" : "");
}

static int fit_and_print(invocation *call, const rgm_graph *graph, const rgm_fit_options *options)
{
    bool writes = option_given(call, "output") && !call->silent;
    OWNED(rgm_result) result = NULL;
    OWNED(rgm_model) model = NULL;
    TRY_LIBRARY(call, rgm_fit(call->context, call->operands[0], graph, options, &result,
                              writes ? &model : NULL));
    if (rgm_result_integer(result, NULL, "simulated_graphs", 0) > 0 ||
        (fits_blocks(call) && !options->partition_by)) {
        announce_seed(call);
    }
    TRY(print_result(call, result));
    TRY(check_convergence(call, result));
    if (option_given(call, "nodes-output") && !call->silent) {
        TRY(write_blocks(call, graph, result));
    }
    return writes ? write_spec(call, model) : 0;
}

static int run(invocation *call)
{
    rgm_fit_options options = {
        .size = sizeof options,
        .flags = (option_given(call, "ordered") ? RGM_FIT_ORDERED : 0U) |
                 (option_given(call, "quick") ? RGM_FIT_QUICK : 0U) |
                 (option_given(call, "count-ties") ? RGM_FIT_COUNT_TIES : 0U) |
                 (option_given(call, "certainty") ? RGM_FIT_CERTAINTY : 0U) | block_flags(call),
        .level = option_real(call, "level", 0),
        .samples = option_integer(call, "samples", 0),
    };
    if (option_given(call, "level") && options.level == 0) {
        return fail_usage(call, "--level is 0; it must be at least 0.5 and below 1");
    }
    if (option_given(call, "samples") && options.samples == 0) {
        options.flags |= RGM_FIT_QUICK;
    }
    if (option_given(call, "nodes-output") && !fits_blocks(call)) {
        return fail_usage(call, "--nodes-output is for the models block and degree-block");
    }
    fit_data data = {0};
    int status = read_data(call, &data, &options);
    status = status ? status : fit_and_print(call, data.graphs[0], &options);
    clear_data(&data);
    return status;
}

const command fit_command = {
    .name = "fit",
    .operands = "MODEL FILE...",
    .summary = "Estimate a model's parameters from a graph",
    .help = "Prints each estimate with its interval, the method, and the fitted model's spec.\n"
            "A note says when an estimate is on a boundary, when the likelihood has no maximum,\n"
            "and what was left out. Several files are pooled, for gnp and ergm.\n"
            "An ERGM that does not converge has no estimates, and the exit status is 1.\n"
            "\n"
            "With no --partition, degree-block and block find the blocks and their number.\n"
            "\n"
            "The order is that of the file's node list or, in an edge list, of the ids as\n"
            "integers. Arcs go from later nodes to earlier ones.\n"
            "\n" NODE_OPTIONS_HELP "\n"
            "Examples:\n"
            "  rgm fit gnp monday.txt tuesday.txt\n"
            "  rgm fit watts-strogatz power.gml --seed 1\n"
            "  rgm fit barabasi-albert grown.txt --ordered\n"
            "  rgm fit price SciMet.net --reverse --times SciMetPY.clu\n"
            "  rgm fit degree-block football.gml --seed 1 --nodes-output blocks.csv\n"
            "  rgm fit block school.graphml --partition grade\n"
            "  rgm fit block karate.gml --partition clubs.txt -o karate.spec\n",
    .fewest_operands = 2,
    .most_operands = ANY_NUMBER,
    .options = {fit_options, block_options, ergm_options, node_options, input_options,
                result_options},
    .listing = "estimators",
    .run = run,
};
