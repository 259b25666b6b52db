#include "files.h"

#include <inttypes.h>
#include <string.h>

static const tool_option options[] = {
    {"pair", OPTION_TEXT, "I,J", "two nodes whose edge probability is wanted", 0},
    {"edges", OPTION_INTEGER, "M", "an edge count whose probability is wanted", 0},
    {"graph", OPTION_TEXT, "FILE", "a graph whose probability is wanted", 0},
    {"rows", OPTION_INTEGER, "N", "most rows in the table of a law (default: 40)", 0},
    {0},
};

static int run(invocation *call)
{
    rgm_theory_options wanted = {.size = sizeof wanted,
                                 .flags = option_given(call, "edges") ? RGM_THEORY_EDGES : 0,
                                 .edges = option_integer(call, "edges", 0),
                                 .rows = option_integer(call, "rows", 0)};
    const char *pair = option_text(call, "pair");
    if (pair) {
        wanted.flags |= RGM_THEORY_PAIR;
        uint64_t ends[2];
        if (!parse_integer_pair(pair, ',', &ends[0], &ends[1]) || ends[0] >= UINT32_MAX ||
            ends[1] >= UINT32_MAX) {
            return fail_usage(call, "--pair is '%s'; it must be two node numbers, such as 0,33",
                              pair);
        }
        wanted.source = (rgm_node)ends[0];
        wanted.target = (rgm_node)ends[1];
    }
    OWNED(rgm_model) model = NULL;
    OWNED(rgm_graph) graph = NULL;
    OWNED(rgm_result) result = NULL;
    TRY(make_model(call, 0, &model));
    if (option_given(call, "graph")) {
        TRY(read_graph(call, option_text(call, "graph"), &graph));
        wanted.graph = graph;
    }
    TRY_LIBRARY(call, rgm_model_theory(call->context, model, &wanted, &result));
    return print_result(call, result);
}

const command theory_command = {
    .name = "theory",
    .operands = "MODEL KEY=VALUE...",
    .summary = "Print a model's closed forms",
    .help = "Each figure is marked exact or asymptotic. A figure that is named after a statistic\n"
            "is that statistic's expected value.\n\n"
            "Examples:\n"
            "  rgm theory gnp n=1000 p=0.01\n"
            "  rgm theory gnp n=34 p=0.139 --edges 78 --json\n"
            "  rgm theory configuration degrees=3,2,2,1 loops multi --pair 0,1\n",
    .fewest_operands = 1,
    .most_operands = ANY_NUMBER,
    .options = {options, spec_options, result_options},
    .listing = "models",
    .run = run,
};
