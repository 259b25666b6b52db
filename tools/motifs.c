/* rgm motifs: a census of small subgraphs, against a null. */
#include "files.h"
#include "null_options.h"

enum {
    DEFAULT_SIZE = 3,
    DEFAULT_SAMPLES = 999
};

static const tool_option motif_options[] = {
    {"size", OPTION_INTEGER, "K", "nodes in a motif: 3 to 6, or 5 if directed (default: 3)", 0},
    {"all-triads", OPTION_FLAG, NULL, "list the disconnected triads too", 0},
    {"non-induced", OPTION_FLAG, NULL, "also count the copies that have further edges", 0},
    {"distribution", OPTION_FLAG, NULL, "also print every sample's counts", 0},
    {0},
};

static void note_unused_options(const invocation *call)
{
    static const char *const unused[] = {"null", "trials-per-edge", "distribution", "partition",
                                         "times"};
    for (size_t i = 0; i < sizeof unused / sizeof *unused; i++) {
        if (option_given(call, unused[i])) {
            note(call, "--samples 0 takes the census alone, so --%s has no effect.", unused[i]);
        }
    }
}

static int run(invocation *call)
{
    uint64_t size = option_integer(call, "size", DEFAULT_SIZE);
    if (size > UINT32_MAX) {
        return fail_usage(call, "--size is %s; it must be from 3 to 6", option_text(call, "size"));
    }
    uint64_t samples = option_integer(call, "samples", DEFAULT_SAMPLES);
    rgm_test_options testing = {.size = sizeof testing, .flags = samples ? 0 : RGM_TEST_NO_SAMPLES};
    TRY(samples ? read_null_options(call, &testing) : 0);
    rgm_census_options counting = {.size = sizeof counting};
    if (option_given(call, "all-triads")) {
        counting.flags |= RGM_CENSUS_ALL_TRIADS;
        testing.flags |= RGM_TEST_ALL_TRIADS;
    }
    if (option_given(call, "non-induced")) {
        counting.flags |= RGM_CENSUS_NON_INDUCED;
        testing.flags |= RGM_TEST_NON_INDUCED;
    }
    OWNED(rgm_graph) graph = NULL;
    TRY(read_tested_graph(call, &testing, &graph));
    OWNED(rgm_result) result = NULL;
    if (samples == 0) {
        note_unused_options(call);
    } else {
        announce_seed(call);
    }
    /* JSON has the same keys with and without samples. The other layouts omit the empty columns. */
    TRY_LIBRARY(call,
                samples > 0 || option_given(call, "json")
                    ? rgm_test_motifs(call->context, graph, (uint32_t)size, &testing, &result)
                    : rgm_motif_census(call->context, graph, (uint32_t)size, &counting, &result));
    return print_result(call, result);
}

const command motifs_command = {
    .name = "motifs",
    .operands = "FILE",
    .summary = "Count small subgraphs, and test them against a null model",
    .help = "Counts each connected class of subgraph in the graph and in many random graphs like\n"
            "it. p_over and p_under are one-sided; p_adjusted is two-sided, and allows for\n"
            "testing all the classes at once. --samples 0 takes the census alone. The strongest\n"
            "classes come first, and those that never occur only with --json or --tsv.\n"
            "\n" NULL_HELP "\n" NODE_OPTIONS_HELP "\n"
            "Examples:\n"
            "  rgm motifs regulation.txt --directed\n"
            "  rgm motifs regulation.txt --directed --size 4 --null triads --tsv\n"
            "  rgm motifs karate.gml --size 5 --samples 0\n",
    .fewest_operands = 1,
    .most_operands = 1,
    .options = {motif_options, null_options, node_options, input_options, result_options},
    .run = run,
};
