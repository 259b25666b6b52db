/* rgm test: a graph's statistics against a null. */
#include "files.h"
#include "null_options.h"

static const tool_option test_options[] = {
    {"stat", OPTION_TEXT, "FORMULA", "terms joined by + or commas (default: those listed below)",
     0},
    {"small-world", OPTION_FLAG, NULL, "give the small-world indices sigma and omega", 0},
    {"distribution", OPTION_FLAG, NULL, "also print every sample's values", 0},
    {0},
};

static int run(invocation *call)
{
    bool small_world = option_given(call, "small-world");
    if (small_world && option_given(call, "stat")) {
        return fail_usage(call, "give --stat or --small-world, not both");
    }
    rgm_test_options options;
    TRY(read_null_options(call, &options));
    OWNED(rgm_graph) graph = NULL;
    TRY(read_tested_graph(call, &options, &graph));
    announce_seed(call);
    OWNED(rgm_result) result = NULL;
    TRY_LIBRARY(call, small_world
                          ? rgm_test_small_world(call->context, graph, &options, &result)
                          : rgm_test_statistics(call->context, graph, option_text(call, "stat"),
                                                &options, &result));
    return print_result(call, result);
}

const command test_command = {
    .name = "test",
    .operands = "FILE",
    .summary = "Test a graph's statistics against a null model",
    .help = "Measures the graph and many random graphs like it. p_over and p_under are one-sided;\n"
            "p_adjusted is two-sided, and allows for testing all the statistics at once.\n"
            "q is the false discovery rate. 'rgm stats --help' lists the terms of a formula.\n"
            "\n" NULL_HELP "\n" NODE_OPTIONS_HELP "\n"
            "Examples:\n"
            "  rgm test karate.gml --stat triangles,four-cycles\n"
            "  rgm test karate.gml --stat triangles --null gnm --samples 9999\n"
            "  rgm test ties.csv --nodes people.csv --stat 'nodematch(Grade)'\n"
            "  rgm test power.gml --small-world --null connected --samples 99\n",
    .fewest_operands = 1,
    .most_operands = 1,
    .options = {test_options, null_options, node_options, input_options, result_options},
    .listing = "statistics",
    .run = run,
};
