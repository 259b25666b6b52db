/* rgm motifs: a census of small subgraphs, against a null. */
#include "files.h"
#include "motif_options.h"
#include "null_options.h"

#include <inttypes.h>

enum {
    DEFAULT_SIZE = 3,
    DEFAULT_SAMPLES = 999,
    DEFAULT_LIMIT = 1000 * 1000
};

static const tool_option motif_options[] = {
    {"size", OPTION_INTEGER, "K", "nodes in a motif: 3 to 8 (default: 3)", 0},
    {"list", OPTION_TEXT, "CLASS", "list the node sets of a class: an id, a name or a label", 0},
    {"limit", OPTION_INTEGER, "N", "list at most N, or all for 0 (default: 1000000)", 0},
    {"all-triads", OPTION_FLAG, NULL, "list the disconnected triads too", 0},
    {"non-induced", OPTION_FLAG, NULL, "also count the copies that have further edges", 0},
    {"distribution", OPTION_FLAG, NULL, "also print every sample's counts", 0},
    {0},
};

static void note_unused_options(const invocation *call, const char *reason)
{
    static const char *const unused[] = {"null", "trials-per-edge", "distribution", "partition",
                                         "times"};
    for (size_t i = 0; i < sizeof unused / sizeof *unused; i++) {
        if (option_given(call, unused[i])) {
            note(call, "%s, so --%s has no effect.", reason, unused[i]);
        }
    }
}

/* JSON is one object, so it is made whole. Lines are written as they are found. */
static int list_instances(invocation *call, const rgm_graph *graph, uint32_t size,
                          const rgm_census_options *counting)
{
    const char *motif = option_text(call, "list");
    uint64_t limit = option_integer(call, "limit", DEFAULT_LIMIT);
    OWNED(rgm_result) result = NULL;
    if (call->silent) {
        return 0;
    }
    if (option_given(call, "json")) {
        TRY_LIBRARY(
            call, rgm_motif_instances(call->context, graph, size, motif, counting, limit, &result));
        return print_result(call, result);
    }
    rgm_status status = rgm_motif_write_instances(call->context, graph, size, motif, counting,
                                                  limit, write_to_standard_output, NULL, &result);
    TRY(flush_standard_output(call));
    TRY_LIBRARY(call, status);
    note(call, "Listed %" PRIu64 " of class %" PRIu64 ", which is %s with node1 as 0.",
         rgm_result_integer(result, NULL, "listed", 0), rgm_result_integer(result, NULL, "id", 0),
         rgm_result_text(result, NULL, "edges", 0));
    for (size_t row = 0; row < rgm_result_row_count(result, "colors"); row++) {
        note(call, "In a class, the %s colour %s is %s.",
             rgm_result_text(result, "colors", "of", row),
             rgm_result_text(result, "colors", "letter", row),
             rgm_result_text(result, "colors", "value", row));
    }
    print_notes(call, result);
    return 0;
}

static int run(invocation *call)
{
    bool lists = option_given(call, "list");
    uint64_t size = option_integer(call, "size", lists ? 0 : DEFAULT_SIZE);
    if (size > UINT32_MAX) {
        return fail_usage(call, "--size is %s; it must be from 3 to 8", option_text(call, "size"));
    }
    if (option_given(call, "limit") && !lists) {
        return fail_usage(call, "--limit is only for --list");
    }
    uint64_t samples = lists ? 0 : option_integer(call, "samples", DEFAULT_SAMPLES);
    rgm_test_options testing = {.size = sizeof testing, .flags = samples ? 0 : RGM_TEST_NO_SAMPLES};
    if (samples) {
        TRY(read_null_options(call, &testing));
    }
    rgm_census_options counting;
    TRY(read_census_options(call, &counting, &testing));
    OWNED(rgm_graph) graph = NULL;
    TRY(read_tested_graph(call, &testing, &graph));
    if (samples == 0) {
        note_unused_options(call,
                            lists ? "--list tests nothing" : "--samples 0 takes the census alone");
    }
    if (samples > 0 || option_given(call, "fraction")) {
        announce_seed(call);
    }
    if (lists) {
        return list_instances(call, graph, (uint32_t)size, &counting);
    }
    /* JSON has the same keys with and without samples. The other layouts omit the empty columns. */
    OWNED(rgm_result) result = NULL;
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
    .help =
        "Counts each connected class of subgraph in the graph and in many random graphs like\n"
        "it. p_over and p_under are one-sided; p_adjusted is two-sided, and allows for\n"
        "testing all the classes at once. --samples 0 takes the census alone. The strongest\n"
        "classes come first, and those that never occur only with --json or --tsv.\n"
        "With colours the default null also keeps types(NAME) or mixing(NAME). An edge that is\n"
        "listed with several colours is `mixed`. A two-mode graph has classes of its own.\n"
        "\n" NULL_HELP "\n" NODE_OPTIONS_HELP "\n"
        "Examples:\n"
        "  rgm motifs regulation.txt --directed\n"
        "  rgm motifs regulation.txt --directed --size 4 --null triads --tsv\n"
        "  rgm motifs regulation.txt --directed --list 'feed-forward loop'\n"
        "  rgm motifs signed.tsv --directed --edge-colors sign\n"
        "  rgm motifs karate.gml --size 8 --fraction 0.1 --samples 0\n"
        "  rgm motifs karate.gml --size 5 --samples 0\n",
    .fewest_operands = 1,
    .most_operands = 1,
    .options = {motif_options, census_options, null_options, node_options, input_options,
                result_options},
    .run = run,
};
