/* rgm powerlaw: fits and tests a power law, for a column of numbers or a graph's degrees. */
#include "files.h"

static const tool_option powerlaw_options[] = {
    {"degrees", OPTION_FLAG, NULL, "FILE is a graph: fit its degrees (direction is ignored)"},
    {"in-degrees", OPTION_FLAG, NULL, "FILE is a directed graph: fit its in-degrees"},
    {"out-degrees", OPTION_FLAG, NULL, "FILE is a directed graph: fit its out-degrees"},
    {"continuous", OPTION_FLAG, NULL, "fit a continuous law, even to whole numbers"},
    {"xmin", OPTION_REAL, "X", "where the law starts (default: the value that fits best)"},
    {"xmax", OPTION_REAL, "X", "where the law ends; larger values are left out"},
    {"samples", OPTION_INTEGER, "N", "resamples for p and the interval (default 1000; 0: none)"},
    {"no-rivals", OPTION_FLAG, NULL, "skip the tests against other laws"},
    {"curve", OPTION_FLAG, NULL, "add the observed and the fitted tail, for a plot"},
    {0},
};

static int read_bound(const invocation *call, const char *name, double *bound)
{
    *bound = option_real(call, name, 0);
    if (option_given(call, name) && !(*bound > 0)) {
        return fail_usage(call, "--%s is %s; it must be above 0", name, option_text(call, name));
    }
    return 0;
}

static int read_fit_options(const invocation *call, rgm_powerlaw_options *options)
{
    *options = (rgm_powerlaw_options){.size = sizeof *options,
                                      .samples = option_integer(call, "samples", 0)};
    bool no_bootstrap = option_given(call, "samples") && options->samples == 0;
    options->flags |= no_bootstrap ? RGM_POWERLAW_NO_BOOTSTRAP : 0;
    options->flags |= option_given(call, "continuous") ? RGM_POWERLAW_CONTINUOUS : 0;
    options->flags |= option_given(call, "no-rivals") ? RGM_POWERLAW_NO_RIVALS : 0;
    options->flags |= option_given(call, "curve") ? RGM_POWERLAW_CURVE : 0;
    bool printed = !option_given(call, "json") && !option_given(call, "tsv");
    options->flags |= printed ? RGM_POWERLAW_FOR_DISPLAY : 0;
    TRY(read_bound(call, "xmin", &options->xmin));
    return read_bound(call, "xmax", &options->xmax);
}

static int fit_degrees(invocation *call, uint32_t direction, const rgm_powerlaw_options *options,
                       rgm_result **result)
{
    OWNED(rgm_graph) graph = NULL;
    TRY(read_graph(call, call->operands[0], &graph));
    if (direction != RGM_ALL && !(rgm_graph_flags(graph) & RGM_DIRECTED)) {
        return fail(call, "%s was read as undirected; add --directed, or use --degrees",
                    call->operands[0]);
    }
    return exit_status_of(
        call, rgm_powerlaw_fit_degrees(call->context, graph, direction, options, result));
}

static int fit_column(invocation *call, const rgm_powerlaw_options *options, rgm_result **result)
{
    OWNED(rgm_result) column = NULL;
    int status = read_column(call, call->operands[0], &column);
    if (status != 0) {
        note(call, "FILE was read as a column of numbers; for a graph, add --degrees");
        return status;
    }
    const double *values = rgm_result_column_data(column, "values", "value");
    size_t count = rgm_result_row_count(column, "values");
    return exit_status_of(call, rgm_powerlaw_fit(call->context, values, count, options, result));
}

static int run_powerlaw(invocation *call)
{
    rgm_powerlaw_options options;
    TRY(read_fit_options(call, &options));
    bool in = option_given(call, "in-degrees");
    bool out = option_given(call, "out-degrees");
    if (in && out) {
        return fail_usage(call,
                          "choose --in-degrees or --out-degrees; --degrees ignores direction");
    }
    if (!(options.flags & RGM_POWERLAW_NO_BOOTSTRAP)) {
        announce_seed(call);
    }
    OWNED(rgm_result) result = NULL;
    if (in || out || option_given(call, "degrees")) {
        TRY(fit_degrees(call, in ? RGM_IN : out ? RGM_OUT : RGM_ALL, &options, &result));
    } else {
        TRY(fit_column(call, &options, &result));
    }
    return print_result(call, result);
}

const command powerlaw_command = {
    .name = "powerlaw",
    .operands = "FILE",
    .summary = "Fit and test a power law, for numbers or a graph's degrees",
    .help = "Follows Clauset, Shalizi and Newman (2009): finds where the tail starts (xmin) and\n"
            "its exponent (alpha), tests the fit (p of 0.1 or less rejects it), and compares it\n"
            "with other laws (a positive ratio favours the power law). The law is discrete if\n"
            "every value is whole.\n"
            "\n"
            "Examples:\n"
            "  rgm powerlaw word-counts.txt\n"
            "  rgm powerlaw cities.csv --columns population --continuous --json\n"
            "  rgm powerlaw internet.gml --degrees\n"
            "  rgm powerlaw citations.txt --directed --in-degrees --xmin 10 --samples 0\n",
    .fewest_operands = 1,
    .most_operands = 1,
    .options = {powerlaw_options, input_options, result_options},
    .run = run_powerlaw,
};
