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

/* The time of one sample, relative to one in the test of a few statistics, as measured on graphs of
 * 1e5 edges. */
static const double MOTIFS_COST = 1.3;
static const double COMPARISON_COST = 5.5;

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
    TRY(find_long_tail(call, self->graph, direction, &self->has_tail[direction]));
    if (!self->has_tail[direction]) {
        return 0;
    }
    analysis *part = &self->tails[direction];
    TRY(begin(call, self, "powerlaw", part));
    add(&part->command, " --%ss", degree_noun(self->directed, direction));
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

static int test_formula(invocation *call, report *self, const char *formula,
                        rgm_test_options options, analysis *part, rgm_status *status)
{
    TRY(begin(call, self, "test", part));
    add(&part->command, " --stat ");
    add_shell_word(&part->command, formula);
    begin_step(&self->steps, (double)self->samples);
    options.flags |= RGM_TEST_DISTRIBUTION;
    *status = rgm_test_statistics(call->context, self->graph, formula, &options, &part->result);
    return 0;
}

static int test_structure(invocation *call, report *self, rgm_test_options options)
{
    const char *formula = rgm_graph_modes(self->graph) ? "four-cycles,assortativity"
                                                       : "triangles,mean-clustering,assortativity";
    rgm_status status;
    TRY(test_formula(call, self, formula, options, &self->test, &status));
    add_test_options(call, self, &self->test);
    return settle(call, status, options.null_name, &self->test);
}

static int test_theme(invocation *call, report *self, rgm_test_options options, theme *chosen)
{
    if (chosen->null) {
        options.null_name = chosen->null;
        options.trials_per_edge = 0;
    }
    rgm_status status;
    TRY(test_formula(call, self, string_of(&chosen->formula), options, &chosen->test, &status));
    if (chosen->null) {
        add(&chosen->test.command, " --null %s --samples %" PRIu64, chosen->null, self->samples);
    } else {
        add_test_options(call, self, &chosen->test);
    }
    chosen->test.command.failed |= chosen->formula.failed;
    return settle(call, status, false, &chosen->test);
}

static int test_motifs(invocation *call, report *self, uint32_t size, rgm_test_options options)
{
    TRY(begin(call, self, "motifs", &self->motifs));
    add(&self->motifs.command, " --size %" PRIu32, size);
    add_test_options(call, self, &self->motifs);
    begin_step(&self->steps, MOTIFS_COST * (double)self->samples);
    rgm_status status =
        rgm_test_motifs(call->context, self->graph, size, &options, &self->motifs.result);
    return settle(call, status, options.null_name || option_given(call, "size"), &self->motifs);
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

static int compare(invocation *call, report *self, uint64_t samples)
{
    rgm_compare_options options = {.size = sizeof options, .samples = samples};
    analysis *part = &self->comparison;
    TRY(begin(call, self, "compare", part));
    add(&part->command, " --samples %" PRIu64, options.samples);
    begin_step(&self->steps, COMPARISON_COST * (double)samples);
    return settle(call, rgm_compare(call->context, self->graph, &options, &part->result), false,
                  part);
}

static int simulate(invocation *call, report *self, uint64_t size, rgm_test_options options)
{
    uint32_t motif_size;
    /* An undirected graph has only two classes of three nodes, and with the degrees kept one count
     * fixes the other. */
    TRY(read_motif_size(call, self->directed ? 3 : 4, &motif_size));
    /* Several models are simulated, and each sample needs its distances. */
    uint64_t model_samples = affordable_samples(5 * size, MOST_COMPARISON_SAMPLES);
    options.samples = self->samples;
    double tests = 1 + MOTIFS_COST;
    for (size_t i = 0; i < THEME_COUNT; i++) {
        tests += self->themes[i].formula.size > 0;
    }
    self->steps =
        (schedule){call, tests * (double)self->samples + COMPARISON_COST * (double)model_samples};
    TRY(test_structure(call, self, options));
    TRY(test_motifs(call, self, motif_size, options));
    for (theme *each = self->themes; each < self->themes + THEME_COUNT; each++) {
        if (each->formula.size > 0) {
            TRY(test_theme(call, self, options, each));
        }
    }
    return compare(call, self, model_samples);
}

static void leave_out(analysis *part, uint64_t edges)
{
    add(&part->reason,
        edges == 0 ? "the graph has no edges"
                   : "the graph has over %s nodes and edges; --samples %d runs it all the same",
        pretty(LARGEST_TESTED).digits, FEWEST_SAMPLES);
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
    if (self->directed) {
        TRY(fit_tail(call, self, RGM_IN));
    }
    TRY(choose_themes(call, self));
    if (edges > 0 && (size <= LARGEST_TESTED || options.samples)) {
        return simulate(call, self, size, options);
    }
    leave_out(&self->test, edges);
    leave_out(&self->motifs, edges);
    leave_out(&self->comparison, edges);
    for (size_t i = 0; i < THEME_COUNT; i++) {
        leave_out(&self->themes[i].test, edges);
    }
    return 0;
}

static void analysis_free(analysis *part)
{
    rgm_result_free(part->result);
    text_free(&part->reason);
    text_free(&part->command);
}

void report_free(report *self)
{
    analysis *parts[] = {&self->stats, &self->tails[0], &self->tails[1],
                         &self->test,  &self->motifs,   &self->comparison};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        analysis_free(parts[i]);
    }
    for (size_t i = 0; i < THEME_COUNT; i++) {
        analysis_free(&self->themes[i].test);
        text_free(&self->themes[i].formula);
    }
    text_free(&self->untested);
}
