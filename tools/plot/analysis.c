/* The analyses of a report. Each starts from the seed afresh, so that its own command gives the
 * same figures. How much is sampled depends on the graph's size alone, and never on a clock. */
#include "report.h"

#include "../files.h"
#include "../null_options.h"

#include <inttypes.h>

enum {
    /* Nodes and edges times samples, for one test: about a second of one CPU. */
    TEST_BUDGET = 3000000,
    FEWEST_SAMPLES = 39,
    MOST_COMPARISON_SAMPLES = 199,
    /* In nodes and edges. Beyond it even the fewest samples take minutes. */
    LARGEST_TESTED = 300000,
    /* Beyond this many nodes, distances are estimated. */
    MOST_EXACT_NODES = 30000,
    DISTANCE_SOURCES = 256
};

void add_options(text *self, const invocation *call, const tool_option *group)
{
    for (const tool_option *option = group; option->name; option++) {
        if (option_given(call, option->name)) {
            add(self, " --%s%s", option->name, option->kind == OPTION_FLAG ? "" : " ");
            if (option->kind != OPTION_FLAG) {
                add_shell_word(self, option_text(call, option->name));
            }
        }
    }
}

void add_command(text *self, const invocation *call, const char *name, const char *path)
{
    add(self, "rgm %s %s", name, path[0] == '-' && path[1] ? "./" : "");
    add_shell_word(self, path);
    add_options(self, call, input_options);
    add(self, " --seed %" PRIu64, call->seed);
}

static int begin(invocation *call, const report *self, const char *name, analysis *part)
{
    add_command(&part->command, call, name, self->path);
    return seed_context(call, call->seed);
}

/* A graph that is too small or too large for one analysis still gets the others. */
static int settle(const invocation *call, rgm_status status, bool user_chose, analysis *part)
{
    if (status == RGM_ERROR_DATA || status == RGM_ERROR_OVERFLOW || status == RGM_ERROR_MEMORY ||
        (status == RGM_ERROR_ARGUMENT && !user_chose)) {
        add(&part->reason, "%s", rgm_context_error(call->context));
        return 0;
    }
    return exit_status_of(call, status);
}

static int describe(invocation *call, report *self)
{
    rgm_stats_options options = {.size = sizeof options, .flags = RGM_STATS_NO_DEGREE_TABLE};
    TRY(begin(call, self, "stats", &self->stats));
    if (rgm_graph_node_count(self->graph) > MOST_EXACT_NODES) {
        options.sources = DISTANCE_SOURCES;
        add(&self->stats.command, " --sources %d", DISTANCE_SOURCES);
    }
    return exit_status_of(call,
                          rgm_stats(call->context, self->graph, &options, &self->stats.result));
}

static int fit_tail(invocation *call, report *self, uint32_t direction)
{
    analysis *part = &self->tails[direction];
    TRY(begin(call, self, "powerlaw", part));
    add(&part->command, " --%ss", degree_noun(self, direction));
    rgm_powerlaw_options options = {sizeof options, RGM_POWERLAW_FOR_DISPLAY};
    rgm_status status = rgm_powerlaw_fit_degrees(
        call->context, self->graph, self->directed ? direction : RGM_ALL, &options, &part->result);
    return settle(call, status, false, part);
}

static void add_test_options(const invocation *call, const report *self, analysis *part)
{
    add_options(&part->command, call, null_options);
    if (!option_given(call, "samples")) {
        add(&part->command, " --samples %" PRIu64, self->samples);
    }
}

static int test_against_null(invocation *call, report *self, rgm_test_options options)
{
    uint32_t size;
    /* An undirected graph has only two classes of three nodes, and its degrees tie them. */
    TRY(read_motif_size(call, self->directed ? 3 : 4, &size));
    options.samples = self->samples;
    TRY(begin(call, self, "motifs", &self->motifs));
    add(&self->motifs.command, " --size %" PRIu32, size);
    add_test_options(call, self, &self->motifs);
    rgm_status status =
        rgm_test_motifs(call->context, self->graph, size, &options, &self->motifs.result);
    TRY(settle(call, status, options.null_name || option_given(call, "size"), &self->motifs));

    options.flags |= RGM_TEST_DISTRIBUTION;
    TRY(begin(call, self, "test", &self->test));
    const char *tested = rgm_graph_modes(self->graph) ? "four-cycles,assortativity"
                                                      : "triangles,mean-clustering,assortativity";
    add(&self->test.command, " --stat %s", tested);
    add_test_options(call, self, &self->test);
    status = rgm_test_statistics(call->context, self->graph, tested, &options, &self->test.result);
    return settle(call, status, options.null_name, &self->test);
}

static uint64_t affordable_samples(uint64_t size, uint64_t most)
{
    static const uint64_t choices[] = {999, 499, 199, 99};
    for (size_t i = 0; i < sizeof choices / sizeof *choices; i++) {
        if (choices[i] <= most && choices[i] * size <= TEST_BUDGET) {
            return choices[i];
        }
    }
    return FEWEST_SAMPLES;
}

static int compare(invocation *call, report *self, uint64_t size)
{
    /* Several models are simulated, and each sample needs its distances. */
    rgm_compare_options options = {
        .size = sizeof options, .samples = affordable_samples(5 * size, MOST_COMPARISON_SAMPLES)};
    analysis *part = &self->comparison;
    TRY(begin(call, self, "compare", part));
    add(&part->command, " --samples %" PRIu64, options.samples);
    return settle(call, rgm_compare(call->context, self->graph, &options, &part->result), false,
                  part);
}

int analyse(invocation *call, report *self)
{
    rgm_test_options options;
    TRY(read_null_options(call, &options));
    self->directed = rgm_graph_flags(self->graph) & RGM_DIRECTED;
    TRY(describe(call, self));
    uint64_t edges = rgm_result_integer(self->stats.result, NULL, "edges", 0);
    uint64_t size = rgm_graph_node_count(self->graph) + edges;
    self->samples = options.samples ? options.samples : affordable_samples(size, UINT64_MAX);
    TRY(fit_tail(call, self, RGM_OUT));
    TRY(self->directed ? fit_tail(call, self, RGM_IN) : 0);
    if (edges > 0 && (size <= LARGEST_TESTED || options.samples)) {
        TRY(test_against_null(call, self, options));
        return compare(call, self, size);
    }
    analysis *parts[] = {&self->test, &self->motifs, &self->comparison};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        add(&parts[i]->reason,
            edges == 0 ? "the graph has no edges"
                       : "the graph has over %s nodes and edges; --samples %d runs it all the same",
            pretty(LARGEST_TESTED).digits, FEWEST_SAMPLES);
    }
    return 0;
}

void report_free(report *self)
{
    analysis *parts[] = {&self->stats, &self->tails[0], &self->tails[1],
                         &self->test,  &self->motifs,   &self->comparison};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        rgm_result_free(parts[i]->result);
        text_free(&parts[i]->reason);
        text_free(&parts[i]->command);
    }
}
