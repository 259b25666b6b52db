/* rgm rewire */
#include "files.h"
#include "null_options.h"
#include "samples.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static const tool_option rewire_options[] = {
    {"null", OPTION_TEXT, "NULL", "draw from this null instead"},
    {"trials-per-edge", OPTION_REAL, "T", "the chain's length (default: chosen for the degrees)"},
    {"keep-mutual", OPTION_FLAG, NULL, "keep each node's number of mutual pairs"},
    {"keep-triads", OPTION_FLAG, NULL, "keep those and the triad census, or the triangles"},
    {"keep-connected", OPTION_FLAG, NULL, "keep the graph (weakly) connected"},
    SAMPLES_OPTION,
    {0},
};

static uint32_t read_flags(const invocation *call)
{
    return (option_given(call, "keep-mutual") ? RGM_KEEP_MUTUAL : 0U) |
           (option_given(call, "keep-triads") ? RGM_KEEP_TRIADS : 0U) |
           (option_given(call, "keep-connected") ? RGM_KEEP_CONNECTED : 0U);
}

/* New edges have no attributes, unless the null deals them out. */
static int note_lost_attributes(invocation *call, const rgm_graph *graph, const rgm_graph *sample)
{
    const rgm_attribute *const *own;
    const rgm_attribute *kept;
    uint64_t count;
    TRY_LIBRARY(call, rgm_graph_attributes(call->context, graph, RGM_OF_EDGES, &own, &count));
    for (uint64_t i = 0; i < count; i++) {
        const char *name = rgm_attribute_name(own[i]);
        if (rgm_graph_attribute(call->context, sample, RGM_OF_EDGES, name, &kept) == RGM_OK) {
            continue;
        }
        if (own[i] == rgm_graph_weight(graph)) {
            note(call, "The weights are left out; --null degrees,weights deals them out again.");
        } else {
            note(call, "The edge attribute '%s' is left out; --null 'types(%s)' keeps it.", name,
                 name);
        }
    }
    return 0;
}

static int note_what_is_lost(invocation *call, const rgm_graph *graph, const rgm_model *model)
{
    OWNED(rgm_graph) simple = NULL;
    TRY_LIBRARY(call, rgm_graph_simplify(call->context, graph, &simple));
    uint64_t left_out = rgm_graph_edge_count(graph) - rgm_graph_edge_count(simple);
    if (left_out > 0 && !(rgm_model_flags(model) & RGM_LOOPS)) {
        note(call, "Loops and repeated edges are left out: %" PRIu64 " in all.", left_out);
    }
    double reciprocity = 0;
    if (rgm_graph_flags(graph) & RGM_DIRECTED && !option_given(call, "null") &&
        !(read_flags(call) & (RGM_KEEP_MUTUAL | RGM_KEEP_TRIADS))) {
        TRY_LIBRARY(call, rgm_reciprocity(call->context, graph, &reciprocity));
    }
    if (reciprocity > 0) {
        note(call,
             "Mutual pairs (%.3g%% of the arcs) are not kept. --keep-mutual keeps them, as rgm "
             "test and rgm motifs do by default.",
             100 * reciprocity);
    }
    return 0;
}

/* 0 trials an edge stands for the default. */
static int make_rewiring(invocation *call, double trials_per_edge, rgm_graph **input,
                         rgm_model **model)
{
    if (option_given(call, "null") && read_flags(call)) {
        return fail_usage(call, "with --null, name what to keep in it, as in mutual,connected");
    }
    OWNED(rgm_model) by_default = NULL;
    rgm_test_options null = {sizeof null, .null_name = option_text(call, "null"),
                             .trials_per_edge = trials_per_edge};
    TRY(read_tested_graph(call, &null, input));
    const rgm_graph *graph = *input;
    TRY(check_graph_format(call, rgm_graph_node_count(graph),
                           rgm_graph_flags(graph) & RGM_DIRECTED));
    if (null.null_name) {
        TRY_LIBRARY(call, rgm_model_of_null(call->context, graph, &null, model));
        return note_what_is_lost(call, graph, *model);
    }
    if (null.partition_by || null.times_by) {
        return fail_usage(call, "--partition and --times are only for a --null that is fitted");
    }
    TRY_LIBRARY(call, rgm_model_rewiring(call->context, graph, read_flags(call), &by_default));
    TRY(note_what_is_lost(call, graph, by_default));
    double edges = rgm_model_expected_edges(by_default);
    double trials = ceil(trials_per_edge * edges);
    if (trials >= 0x1p64) {
        return fail_usage(call, "--trials-per-edge is %g; that makes more than 2^64 trials",
                          trials_per_edge);
    }
    return exit_status_of(
        call, rgm_model_with_trials(call->context, by_default, (uint64_t)trials, model));
}

static void note_run(const invocation *call, const rgm_graph *rewired, const rgm_result *report)
{
    if (rgm_result_real(report, NULL, "acceptance_rate", 0) >= 0 &&
        rgm_graph_edge_count(rewired) > 0 &&
        strcmp(rgm_result_text(report, NULL, "method", 0), "chain") == 0) {
        note(call, "%" PRIu64 " trials (%.3g an edge), %.1f%% accepted; overlap %.1f%%; %s",
             rgm_result_integer(report, NULL, "trials", 0),
             rgm_result_real(report, NULL, "trials_per_edge", 0),
             100 * rgm_result_real(report, NULL, "acceptance_rate", 0),
             100 * rgm_result_real(report, NULL, "overlap", 0),
             rgm_result_integer(report, NULL, "mixed", 0) ? "mixed" : "not mixed");
    }
    print_notes(call, report);
}

/* Each sample is a run of its own from the input, and the notes are those of the first. */
static int write_sample(invocation *call, const rgm_graph *graph, const rgm_model *model,
                        uint64_t sample, uint64_t *unmixed)
{
    OWNED(rgm_graph) rewired = NULL;
    OWNED(rgm_result) report = NULL;
    sample_paths paths;
    rgm_output_options options;
    TRY(sample_output_options(call, sample, &paths, &options));
    TRY_LIBRARY(call, rgm_model_sample_report(call->context, model, &rewired, &report));
    *unmixed += rgm_result_real(report, NULL, "mixed", 0) == 0;
    if (sample == 0) {
        TRY(note_lost_attributes(call, graph, rewired));
        note_run(call, rewired, report);
    }
    return write_graph(call, rewired, &options);
}

static int run(invocation *call)
{
    double trials_per_edge = option_real(call, "trials-per-edge", 0);
    if (option_given(call, "trials-per-edge") &&
        !(trials_per_edge > 0 && isfinite(trials_per_edge))) {
        return fail_usage(call, "--trials-per-edge is %g; it must be a number above 0",
                          trials_per_edge);
    }
    OWNED(rgm_graph) graph = NULL;
    OWNED(rgm_model) model = NULL;
    uint64_t count;
    uint64_t unmixed = 0;
    TRY(count_samples(call, &count));
    TRY(make_rewiring(call, trials_per_edge, &graph, &model));
    announce_seed(call);
    for (uint64_t sample = 0; sample < count; sample++) {
        TRY(write_sample(call, graph, model, sample, &unmixed));
    }
    if (count > 1 && unmixed > 0) {
        note(call, "%" PRIu64 " of the %" PRIu64 " runs did not mix; raise --trials-per-edge.",
             unmixed, count);
    }
    return 0;
}

const command rewire_command = {
    .name = "rewire",
    .operands = "FILE",
    .summary = "Draw a uniform random graph with the same degrees",
    .help =
        "Swaps the ends of edges until the graph is a uniform draw from the simple graphs with\n"
        "its degrees, in and out. Nodes keep their names and attributes. A note gives the number\n"
        "of trials, the share accepted, the overlap (the share of the edges that are still in\n"
        "place), and whether the chain mixed.\n"
        "\n" NULL_HELP "\n" NODE_OPTIONS_HELP "\n"
        "Examples:\n"
        "  rgm rewire karate.gml --seed 1 -o null.gml\n"
        "  rgm rewire karate.gml --samples 100 -o null-%d.gml\n"
        "  rgm rewire web.txt --directed --keep-mutual --trials-per-edge 100\n"
        "  rgm rewire ties.csv --nodes people.csv --null 'degrees,mixing(Sex)'\n"
        "  rgm rewire grid.txt --largest-component --keep-connected\n",
    .fewest_operands = 1,
    .most_operands = 1,
    .options = {rewire_options, node_options, input_options, output_options},
    .run = run,
};
