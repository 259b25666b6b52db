/* rgm stats: describes a graph. */
#include "files.h"

static const tool_option stats_options[] = {
    {"stat", OPTION_TEXT, "FORMULA", "compute these terms instead, joined by + or commas"},
    {"per-node", OPTION_FLAG, NULL,
     "list instead each node's degree, coreness, strength and clustering"},
    {"degrees", OPTION_FLAG, NULL, "show the degree table (--json and --tsv always have it)"},
    {"exact", OPTION_FLAG, NULL, "exact distances, however long they take"},
    {"sources", OPTION_INTEGER, "K", "estimate distances from K random sources"},
    {0}};

static int run_instead(invocation *call)
{
    const char *formula = option_text(call, "stat");
    if (formula && option_given(call, "per-node")) {
        return fail_usage(call, "give --stat or --per-node, not both");
    }
    if (option_given(call, "degrees") || option_given(call, "sources")) {
        return fail_usage(call, "--degrees and --sources do not go with --stat or --per-node");
    }
    OWNED(rgm_graph) graph = NULL;
    TRY(read_graph(call, call->operands[0], &graph));
    OWNED(rgm_result) result = NULL;
    TRY_LIBRARY(call, formula ? rgm_stats_formula(call->context, graph, formula, &result)
                              : rgm_node_table(call->context, graph, &result));
    return print_result(call, result);
}

static int run_stats(invocation *call)
{
    if (option_given(call, "stat") || option_given(call, "per-node")) {
        return run_instead(call);
    }
    rgm_stats_options options = {.size = sizeof options,
                                 .sources = option_integer(call, "sources", 0)};
    if (option_given(call, "sources") && options.sources < 2) {
        return fail_usage(call, "--sources must be at least 2");
    }
    if (option_given(call, "sources") && option_given(call, "exact")) {
        return fail_usage(call, "give --exact or --sources, not both");
    }
    if (option_given(call, "exact")) {
        options.flags |= RGM_STATS_EXACT;
    }
    if (!option_given(call, "degrees") && !option_given(call, "json") &&
        !option_given(call, "tsv")) {
        options.flags |= RGM_STATS_NO_DEGREE_TABLE;
    }
    OWNED(rgm_graph) graph = NULL;
    TRY(read_graph(call, call->operands[0], &graph));
    OWNED(rgm_result) result = NULL;
    TRY_LIBRARY(call, rgm_stats(call->context, graph, &options, &result));
    if (rgm_result_integer(result, NULL, "distances_estimated", 0) ||
        rgm_result_integer(result, NULL, "directed_distances_estimated", 0)) {
        announce_seed(call);
    }
    return print_result(call, result);
}

const command stats_command = {
    .name = "stats",
    .operands = "FILE",
    .summary = "Describe a graph: degrees, components, clustering and distances",
    .help = "The figures are of the simple graph, with loops dropped and repeats merged. From\n"
            "mean_degree on they ignore direction, unless their names start with directed_.\n"
            "Distances are over the pairs that a path joins.\n"
            "If exact distances would take more than a few seconds, the mean is estimated from\n"
            "random sources, with its standard error, and the diameter is a lower bound.\n"
            "\n"
            "Examples:\n"
            "  rgm stats karate.gml\n"
            "  rgm stats citations.txt.gz --directed --largest-component --json\n"
            "  rgm stats ties.csv --nodes people.csv --stat 'nodematch(Sex) + degree(0:3)'\n"
            "  rgm generate barabasi-albert n=100000 m=3 | rgm stats - --exact --degrees\n",
    .fewest_operands = 1,
    .most_operands = 1,
    .options = {stats_options, input_options, result_options},
    .listing = "terms",
    .run = run_stats};
