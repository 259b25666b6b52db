/* rgm compare: which models could have made a graph. */
#include "files.h"
#include "null_options.h"

static const tool_option compare_options[] = {
    {"models", OPTION_TEXT, "NAMES", "models, with commas between (default: all that apply)", 0},
    {"samples", OPTION_INTEGER, "N", "graphs to draw from each (default: 39 to 199, by size)", 0},
    {"level", OPTION_REAL, "P", "reject a model at or below this p (default: 0.05)", 0},
    {"formula", OPTION_TEXT, "F", "try an ERGM with these terms too", 0},
    {0},
};

static int run(invocation *call)
{
    rgm_compare_options options = {.size = sizeof options,
                                   .models = option_text(call, "models"),
                                   .level = option_real(call, "level", 0),
                                   .formula = option_text(call, "formula")};
    if (option_given(call, "level") && options.level == 0) {
        return fail_usage(call, "--level is 0; it must be between 0 and 0.5");
    }
    TRY(read_samples(call, &options.samples));
    OWNED(rgm_graph) graph = NULL;
    TRY(read_graph(call, call->operands[0], &graph));
    node_values values;
    TRY(read_node_options(call, &graph, &values));
    options.partition_by = values.partition;
    options.times_by = values.times;
    announce_seed(call);
    OWNED(rgm_result) result = NULL;
    TRY_LIBRARY(call, rgm_compare(call->context, graph, &options, &result));
    return print_result(call, result);
}

const command compare_command = {
    .name = "compare",
    .operands = "FILE",
    .summary = "Say which models could have made a graph",
    .help =
        "Fits each model that applies, simulates it, and shows where the graph's degree\n"
        "spread, clustering, assortativity and mean distance fall among the simulated ones.\n"
        "A directed graph also has its reciprocity, and those features with direction. A model\n"
        "is rejected if the graph is too far out on any of them. AIC ranks only the models\n"
        "whose likelihoods are of the same thing.\n"
        "\n" NODE_OPTIONS_HELP "\n"
        "Examples:\n"
        "  rgm compare karate.gml\n"
        "  rgm compare web.txt --models gnp,barabasi-albert --samples 999 --json\n",
    .fewest_operands = 1,
    .most_operands = 1,
    .options = {compare_options, node_options, input_options, result_options},
    .listing = "estimators",
    .run = run,
};
