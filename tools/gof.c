/* rgm gof: whether a model's graphs look like the observed one. */
#include "gof.h"

#include "ergm_options.h"
#include "files.h"
#include "null_options.h"
#include "plot/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const tool_option gof_options[] = {
    {"model", OPTION_TEXT, "SPEC",
     "a spec, a file that rgm fit -o wrote, or a model's name to fit"},
    {"stat", OPTION_TEXT, "FORMULA",
     "what to compare (default: the usual distributions, and model)"},
    {"samples", OPTION_INTEGER, "N", "graphs to draw (default: 100)"},
    {0}};

static int read_spec_file(const invocation *call, const char *path, text *spec)
{
    int file = rgm_system_open(path, O_RDONLY, 0);
    if (file < 0) {
        return fail(call, "cannot open %s: %s", path, strerror(errno));
    }
    bool has_text = add_to_end(spec, file) && spec->size > 0;
    close(file);
    return has_text ? 0 : fail(call, "%s holds no spec", path);
}

static int fit_by_name(invocation *call, const rgm_graph *graph, const char *name,
                       const rgm_fit_options *options, rgm_model **model)
{
    OWNED(rgm_result) fit = NULL;
    TRY_LIBRARY(call, rgm_fit(call->context, name, graph, options, &fit, model));
    if (!*model) {
        print_notes(call, fit);
        return fail(call, "the estimates name no %s model to draw from", name);
    }
    return 0;
}

/* Every spec has an equals sign, and no model's name has a full stop or a slash. */
static int choose_model(invocation *call, const rgm_graph *graph, const rgm_fit_options *fitting,
                        rgm_model **model)
{
    const char *given = option_text(call, "model");
    TEXT(spec);
    rgm_file_facts facts;
    bool exists = rgm_system_stat(given, &facts) == 0;
    bool is_spec = strchr(given, '=') && !exists;
    if (!is_spec && !strpbrk(given, "./@") && !exists) {
        return fit_by_name(call, graph, given, fitting, model);
    }
    if (fitting->formula || fitting->constraints || fitting->offsets) {
        return fail_usage(call, "a spec is a whole model; --formula, --constraints and --offsets "
                                "go with --model ergm");
    }
    if (!is_spec) {
        TRY(read_spec_file(call, given + (*given == '@'), &spec));
    }
    return exit_status_of(
        call, rgm_model_from_spec(call->context, is_spec ? given : string_of(&spec), model));
}

static int check_options(const invocation *call, rgm_goodness_options *options)
{
    *options = (rgm_goodness_options){sizeof *options, .statistics = option_text(call, "stat")};
    if (!option_given(call, "model")) {
        return fail_usage(call, "give --model, with a spec or the file that rgm fit -o wrote");
    }
    return read_samples(call, &options->samples);
}

int run_goodness(invocation *call, const rgm_graph *graph, rgm_result **result)
{
    rgm_goodness_options options;
    TRY(check_options(call, &options));
    announce_seed(call);
    OWNED(rgm_model) model = NULL;
    ERGM_DATA(data);
    rgm_fit_options fitting = {sizeof fitting, RGM_FIT_QUICK};
    TRY(read_ergm_options(call, graph, &data, &fitting));
    TRY(choose_model(call, graph, &fitting, &model));
    options.missing = data.missing;
    return exit_status_of(call, rgm_goodness(call->context, graph, model, &options, result));
}

static int run(invocation *call)
{
    TRY(check_options(call, &(rgm_goodness_options){0}));
    OWNED(rgm_graph) graph = NULL;
    TRY(read_graph(call, call->operands[0], &graph));
    OWNED(rgm_result) result = NULL;
    TRY(run_goodness(call, graph, &result));
    return print_result(call, result);
}

const command gof_command = {
    .name = "gof",
    .operands = "FILE",
    .summary = "Check a model's goodness of fit: do its graphs look like this one",
    .help = "Draws graphs from any model, and compares their degrees, shared partners and\n"
            "distances with the graph's, and an ERGM's own statistics too. low and high hold the\n"
            "middle 95% of the draws, and p is two-sided. 'rgm plot gof' draws the box plots.\n"
            "\n"
            "--stat takes any formula. There the bare names degree, idegree, odegree, b1degree,\n"
            "b2degree, esp, dsp, b1dsp, b2dsp and distance stand for whole distributions, and\n"
            "model for the model's own statistics. The pairs in --missing are left out of every\n"
            "graph. By default they are those that an ERGM was fitted with.\n"
            "\n"
            "Examples:\n"
            "  rgm gof karate.gml --model gnp\n"
            "  rgm gof karate.gml --model ergm --formula 'edges + gwesp(0.2, fixed=TRUE)'\n"
            "  rgm fit beta karate.gml -o karate.spec && rgm gof karate.gml --model karate.spec\n"
            "  rgm gof karate.gml --model 'gnm n=34 m=78' --stat 'esp + triadcensus'\n",
    .fewest_operands = 1,
    .most_operands = 1,
    .options = {gof_options, ergm_options, input_options, result_options},
    .listing = "terms",
    .run = run};
