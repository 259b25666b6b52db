/* rgm plot: one picture, as SVG or PNG. */
#include "../block_options.h"
#include "../ergm_options.h"
#include "../files.h"
#include "../gof.h"
#include "../motif_options.h"
#include "../node_options.h"
#include "../null_options.h"
#include "picture.h"

#include <string.h>
#include <strings.h>

static const tool_option plot_options[] = {
    {"output", OPTION_TEXT, "FILE", "write FILE.svg or FILE.png; '-' is SVG on standard output",
     'o'},
    {"title", OPTION_TEXT, "TEXT", "the title (default: the file's name, or the model)", 0},
    {"layout", OPTION_TEXT, "NAME", "network: force, ring or blocks (default: what suits it)", 0},
    {"color", OPTION_TEXT, "NAME", "network: colour the nodes by this attribute", 0},
    {"partition", OPTION_TEXT, "A|FILE", "network, blocks: each node's block (default: found)", 0},
    {"edge-colors", OPTION_TEXT, "NAME", "network, motifs: colour the edges by this attribute", 0},
    {"max-edges", OPTION_INTEGER, "M",
     "network: sample beyond M edges or M/3 nodes (default: 5000)", 0},
    {"style", OPTION_TEXT, "NAME", "degrees: histogram, log-histogram or tail (default: by spread)",
     0},
    {"law", OPTION_TEXT, "NAME", "degrees: powerlaw, a model or none (default: gnp, or powerlaw)",
     0},
    {"out-degrees", OPTION_FLAG, NULL, "degrees: of a directed graph, in place of the in-degrees",
     0},
    {"stat", OPTION_TEXT, "NAMES",
     "null: a statistic or a curve (default: triangles, or four-cycles); gof, sweep: a formula", 0},
    {"model", OPTION_TEXT, "SPEC",
     "gof: a spec, its file, or a model's name to fit; compare: the models to try; blocks: block "
     "or degree-block",
     0},
    {"size", OPTION_TEXT, "K|NAME",
     "motifs: nodes in a motif (default: 3); network: size the nodes by this attribute", 0},
    {"classes", OPTION_TEXT, "LIST", "motifs: the ids or names to draw (default: the strongest)",
     0},
    {"vary", OPTION_TEXT, "NAME=VALUES", "sweep: FROM:TO, FROM:TO:STEPS or a list with commas", 0},
    {"log", OPTION_FLAG, NULL, "sweep: space the steps evenly on a log axis", 0},
    {"by-degree", OPTION_FLAG, NULL, "sweep: draw against the model's mean degree", 0},
    {0},
};

/* `names` ends with NULL. *index is 0 if the option is not given, and else counts from 1. */
static int read_choice(const invocation *call, const char *option, const char *const *names,
                       int *index)
{
    const char *given = option_text(call, option);
    TEXT(known);
    *index = 0;
    for (int i = 0; given && names[i]; i++) {
        *index = strcmp(given, names[i]) == 0 ? i + 1 : *index;
        add(&known, "%s%s", i == 0 ? "" : names[i + 1] ? ", " : " or ", names[i]);
    }
    return given && *index == 0
               ? fail_usage(call, "--%s is '%s'; it must be %s", option, given, string_of(&known))
               : 0;
}

/* The fit of rgm fit with the same seed. */
static int fit_blocks(invocation *call, const rgm_graph *graph, rgm_result **fit)
{
    const char *model = option_given(call, "model") ? option_text(call, "model") : "degree-block";
    if (strcmp(model, "degree-block") != 0 && strcmp(model, "block") != 0) {
        return fail_usage(call, "--model is '%s'; for blocks it must be degree-block or block",
                          model);
    }
    OWNED(rgm_graph) own = NULL;
    node_values values;
    TRY_LIBRARY(call, rgm_graph_annotate(call->context, graph, NULL, &own));
    TRY(read_node_options(call, &own, &values));
    if (!values.partition) {
        announce_seed(call);
    }
    rgm_fit_options options = {sizeof options, block_flags(call), .partition_by = values.partition};
    TRY_LIBRARY(call, rgm_fit(call->context, model, own, &options, fit, NULL));
    print_notes(call, *fit);
    return 0;
}

static int plot_blocks(invocation *call, const rgm_graph *graph, picture *drawn)
{
    OWNED(rgm_result) fit = NULL;
    TRY(fit_blocks(call, graph, &fit));
    return draw_blocks(call, fit, !option_given(call, "partition"), drawn);
}

/* Sets *annotated if the blocks that the picture is to show are not yet an attribute. */
static int find_blocks(invocation *call, const rgm_graph *graph, network_style *style,
                       rgm_graph **annotated)
{
    const char *partition = option_text(call, "partition");
    bool is_attribute = false;
    if (partition) {
        TRY(find_attribute(call, "partition", graph, &is_attribute));
    }
    bool steered = block_flags(call) || option_given(call, "model");
    if (is_attribute && !steered) {
        style->blocks = partition;
        return 0;
    }
    bool wanted = style->layout == LAYOUT_BLOCKS ||
                  (style->colour && strcmp(style->colour, BLOCK_ATTRIBUTE) == 0);
    if (!partition && !steered && !(wanted && !has_blocks(call, graph))) {
        return 0;
    }
    OWNED(rgm_result) fit = NULL;
    TRY(fit_blocks(call, graph, &fit));
    return annotate_blocks(call, graph, fit, annotated);
}

static int plot_network(invocation *call, const rgm_graph *graph, picture *drawn)
{
    int layout;
    TRY(read_choice(call, "layout", (const char *[]){"force", "ring", "blocks", NULL}, &layout));
    bool sampled;
    network_style style = {(network_layout)layout,
                           option_integer(call, "max-edges", DEFAULT_MOST_EDGES),
                           option_text(call, "color"), option_text(call, "size"),
                           .edge_colour = option_text(call, "edge-colors")};
    OWNED(rgm_graph) annotated = NULL;
    TRY(find_blocks(call, graph, &style, &annotated));
    TRY(draw_network(call, annotated ? annotated : graph, style, drawn, &sampled));
    if (sampled) {
        add(&drawn->caption, " A larger --max-edges draws more.");
    }
    return 0;
}

static int plot_degrees(invocation *call, const rgm_graph *graph, picture *drawn)
{
    int style;
    TRY(read_choice(call, "style", (const char *[]){"histogram", "log-histogram", "tail", NULL},
                    &style));
    bool outward = option_given(call, "out-degrees");
    if (outward && !(rgm_graph_flags(graph) & RGM_DIRECTED)) {
        return fail(call, "%s was read as undirected; add --directed, or drop --out-degrees",
                    call->operands[1]);
    }
    degree_choices choices = {(degree_style)style, outward ? RGM_OUT : RGM_IN,
                              option_text(call, "law")};
    if (choices.law && strcmp(choices.law, "none") != 0 && strcmp(choices.law, "powerlaw") != 0) {
        announce_seed(call); /* Some models are fitted by simulation. */
    }
    return draw_degrees(call, graph, choices, drawn);
}

static int plot_null(invocation *call, const rgm_graph *graph, picture *drawn)
{
    const char *statistic = option_given(call, "stat") ? option_text(call, "stat")
                            : !rgm_graph_modes(graph)  ? "triangles"
                                                       : "four-cycles";
    rgm_test_options options;
    TRY(read_null_options(call, &options));
    options.flags |= RGM_TEST_DISTRIBUTION;
    announce_seed(call);
    OWNED(rgm_result) test = NULL;
    TRY_LIBRARY(call, rgm_test_statistics(call->context, graph, statistic, &options, &test));
    print_notes(call, test);
    if (is_curve(test)) {
        return draw_curve(call, test, drawn);
    }
    if (rgm_result_row_count(test, "statistics") != 1) {
        return fail_usage(call, "--stat is '%s'; a null picture shows one statistic, or one curve",
                          statistic);
    }
    return draw_null(call, test, 0, drawn);
}

static int test_motifs(invocation *call, const rgm_graph *graph, rgm_result **test)
{
    rgm_test_options options;
    TRY(read_null_options(call, &options));
    TRY(read_census_options(call, &(rgm_census_options){0}, &options));
    uint32_t size;
    TRY(read_motif_size(call, 3, &size));
    announce_seed(call);
    TRY_LIBRARY(call, rgm_test_motifs(call->context, graph, size, &options, test));
    print_notes(call, *test);
    if (call->operand_count > 2 && (!has_fixed_classes(*test) || option_given(call, "classes"))) {
        return fail_usage(call, "several files are drawn without colours or --classes, and to size "
                                "6, or 5 if directed");
    }
    return 0;
}

/* The files after the first, which is read already. */
static int test_further_motifs(invocation *call, const rgm_graph *first, rgm_result **tests)
{
    for (int i = 2; i < call->operand_count; i++) {
        OWNED(rgm_graph) graph = NULL;
        TRY(read_graph(call, call->operands[i], &graph));
        if ((rgm_graph_flags(graph) ^ rgm_graph_flags(first)) & RGM_DIRECTED) {
            return fail(call,
                        "one of %s and %s is directed and the other is not, so they have "
                        "different classes; --undirected reads both without direction",
                        call->operands[1], call->operands[i]);
        }
        TRY(test_motifs(call, graph, &tests[i - 1]));
        if (rgm_result_column_type(tests[0], "motifs", "modes") !=
            rgm_result_column_type(tests[i - 1], "motifs", "modes")) {
            return fail(call, "only one of %s and %s has two modes, so they have different classes",
                        call->operands[1], call->operands[i]);
        }
    }
    return 0;
}

static int plot_motifs(invocation *call, const rgm_graph *graph, picture *drawn)
{
    size_t count = (size_t)call->operand_count - 1;
    if (count > MOST_PROFILES) {
        return fail_usage(call, "'plot motifs' takes at most %d files", MOST_PROFILES);
    }
    rgm_result *tests[MOST_PROFILES] = {0};
    int status = test_motifs(call, graph, &tests[0]);
    status = status ? status : test_further_motifs(call, graph, tests);
    if (status == 0 && count == 1) {
        status = draw_profile(call, tests[0], drawn);
    } else if (status == 0) {
        drawn->title = option_given(call, "title") ? drawn->title : NULL; /* The key names them. */
        status =
            draw_profiles(call, (const rgm_result *const *)tests, call->operands + 1, count, drawn);
    }
    for (size_t i = 0; i < count; i++) {
        rgm_result_free(tests[i]);
    }
    return status;
}

static int plot_goodness(invocation *call, const rgm_graph *graph, picture *drawn)
{
    OWNED(rgm_result) result = NULL;
    TRY(run_goodness(call, graph, &result));
    print_notes(call, result);
    return draw_goodness(call, result, drawn);
}

static int plot_comparison(invocation *call, const rgm_graph *graph, picture *drawn)
{
    rgm_compare_options options = {sizeof options, .models = option_text(call, "model"),
                                   .formula = option_text(call, "formula")};
    TRY(read_samples(call, &options.samples));
    announce_seed(call);
    OWNED(rgm_result) result = NULL;
    TRY_LIBRARY(call, rgm_compare(call->context, graph, &options, &result));
    const char *verdict = rgm_result_text(result, NULL, "verdict", 0);
    if (!rgm_result_text(result, NULL, "nearest", 0)) {
        return fail(call, "%s", verdict);
    }
    note(call, "%s", verdict);
    return draw_nearest(call, result, drawn);
}

/* The fit is that of rgm fit ergm with the same seed. */
static int plot_chain(invocation *call, const rgm_graph *graph, picture *drawn)
{
    ERGM_DATA(data);
    rgm_fit_options options = {sizeof options, RGM_FIT_QUICK | RGM_FIT_TRACE};
    TRY(read_samples(call, &options.samples));
    TRY(read_ergm_options(call, graph, &data, &options));
    announce_seed(call);
    OWNED(rgm_result) fit = NULL;
    TRY_LIBRARY(call, rgm_fit(call->context, "ergm", graph, &options, &fit, NULL));
    print_notes(call, fit);
    if (rgm_result_row_count(fit, "trace") == 0) {
        return fail(call, "there is no chain to draw, since %s",
                    rgm_result_integer(fit, NULL, "rounds", 0) > 0
                        ? "its graphs ran away at once"
                        : "this model is fitted without simulation");
    }
    return draw_chains(call, fit, drawn);
}

typedef struct {
    const char *name;
    program needs;
    const char *options; /* Its own, each between blanks. */
    int (*plot)(invocation *call, const rgm_graph *graph, picture *drawn); /* NULL: of a model. */
} kind;

static const kind kinds[] = {
    {"network", GRAPHVIZ, " layout color edge-colors size max-edges partition model flat nested ",
     plot_network},
    {"blocks", GNUPLOT, " partition model flat nested ", plot_blocks},
    {"matrix", GNUPLOT, "", draw_matrix},
    {"degrees", GNUPLOT, " style law out-degrees ", plot_degrees},
    {"null", GNUPLOT, " stat null samples trials-per-edge ", plot_null},
    {"motifs", GNUPLOT,
     " size null samples trials-per-edge classes edge-colors node-colors signs fraction ",
     plot_motifs},
    {"gof", GNUPLOT, " model stat samples formula constraints offsets missing ", plot_goodness},
    {"compare", GNUPLOT, " model samples formula ", plot_comparison},
    {"chain", GNUPLOT, " samples formula constraints offsets missing ", plot_chain},
    {"sweep", GNUPLOT, " vary log by-degree stat samples directed json tsv ", NULL},
};

static int refuse_other_options(const invocation *call, const kind *chosen)
{
    const tool_option *groups[] = {plot_options + 2,
                                   block_options,
                                   census_options,
                                   null_options,
                                   ergm_options,
                                   result_options,
                                   chosen->plot ? NULL : input_options};
    for (size_t i = 0; i < sizeof groups / sizeof *groups; i++) {
        for (const tool_option *option = groups[i]; option && option->name; option++) {
            TEXT(word);
            add(&word, " %s ", option->name);
            if (option_given(call, option->name) && !strstr(chosen->options, string_of(&word))) {
                return fail_usage(call, "--%s does not apply to 'plot %s'", option->name,
                                  chosen->name);
            }
        }
    }
    if (chosen->plot && chosen->plot != plot_motifs && call->operand_count > 2) {
        return fail_usage(call, "'plot %s' takes one FILE, so '%s' is one too many", chosen->name,
                          call->operands[2]);
    }
    return 0;
}

static bool wants_table(const invocation *call)
{
    return option_given(call, "json") || option_given(call, "tsv");
}

static int open_picture(invocation *call, const kind *chosen, picture *drawn, rgm_file **file)
{
    const char *path = option_text(call, "output");
    if (!path) {
        return chosen->plot ? fail_usage(call, "give -o FILE.svg or -o FILE.png") : 0;
    }
    const char *extension = strrchr(path, '.');
    drawn->png = extension && strcasecmp(extension, ".png") == 0;
    if (strcmp(path, "-") == 0) {
        if (wants_table(call)) {
            return fail_usage(call, "the picture and the table cannot both go to standard output");
        }
    } else if (!drawn->png && !(extension && strcasecmp(extension, ".svg") == 0)) {
        return fail_usage(call, "-o is '%s'; it must end in .svg or .png", path);
    }
    TRY(require_program(call, chosen->needs));
    return exit_status_of(call, rgm_file_open(call->context, path, file));
}

static void choose_title(const invocation *call, const char *otherwise, picture *drawn)
{
    const char *title = option_given(call, "title") ? option_text(call, "title") : otherwise;
    drawn->title = *title ? title : NULL;
}

static int plot_sweep(invocation *call, bool drawing, picture *drawn)
{
    OWNED(rgm_result) sweep = NULL;
    TRY(run_sweep(call, &sweep));
    if (wants_table(call) || !drawing) {
        TRY(print_result(call, sweep));
    } else {
        print_notes(call, sweep);
    }
    choose_title(call, rgm_result_text(sweep, NULL, "model", 0), drawn);
    return drawing ? draw_sweep(call, sweep, drawn) : 0;
}

static int run(invocation *call)
{
    const kind *chosen = NULL;
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        chosen = strcmp(kinds[i].name, call->operands[0]) == 0 ? &kinds[i] : chosen;
    }
    if (!chosen) {
        return fail_usage(
            call,
            "KIND is '%s'; it must be network, blocks, matrix, degrees, null, motifs, gof, "
            "compare, chain or sweep",
            call->operands[0]);
    }
    TRY(refuse_other_options(call, chosen));
    PICTURE(drawn);
    OWNED(rgm_file) file = NULL;
    TRY(open_picture(call, chosen, &drawn, &file));
    if (chosen->plot) {
        OWNED(rgm_graph) graph = NULL;
        TRY(read_graph(call, call->operands[1], &graph));
        choose_title(call, short_file_name(call->operands[1]), &drawn);
        TRY(chosen->plot(call, graph, &drawn));
    } else {
        TRY(plot_sweep(call, file != NULL, &drawn));
    }
    if (drawn.caption.size > 0) {
        note(call, "%s", drawn.caption.bytes);
    }
    return file ? save_text(call, file, &drawn.image) : 0;
}

const command plot_command = {
    .name = "plot",
    .operands = "KIND FILE|MODEL...",
    .summary = "Draw a network, its degrees, a null distribution, motifs, a fit or a sweep",
    .help =
        "KIND is one of:\n"
        "  network     the graph in FILE, by a force layout, on a ring, or by block\n"
        "  blocks      the density between each two of its blocks, found or given\n"
        "  matrix      the adjacency matrix; for two modes, in the order that shows nestedness\n"
        "  degrees     its degree distribution, with a fitted law\n"
        "  null        a statistic or a curve, beside those of random graphs like it\n"
        "  motifs      its motif profile, or those of several FILEs, with each class drawn\n"
        "  gof         box plots of a model's graphs, with the graph's own values over them\n"
        "  compare     what the nearest model still misses\n"
        "  chain       the statistics along the last chains of an ERGM's fit to it\n"
        "  sweep       statistics of MODEL as one parameter varies, with theory over them\n"
        "A network needs Graphviz, and the others gnuplot. A sweep draws 20 graphs at each\n"
        "value, and prints its numbers with --json or --tsv, or without -o.\n"
        "\n" NULL_HELP "\n"
        "Examples:\n"
        "  rgm plot network karate.gml -o karate.svg\n"
        "  rgm plot network ties.csv --nodes pupils.csv --color sex --size age -o school.svg\n"
        "  rgm plot network football.gml --layout blocks -o teams.svg\n"
        "  rgm plot blocks football.gml -o conferences.svg\n"
        "  rgm plot matrix pollinators.csv -o nested.svg\n"
        "  rgm plot degrees internet.gml --style tail -o degrees.png\n"
        "  rgm plot null karate.gml --stat triangles --null gnp -o triangles.svg\n"
        "  rgm plot null brain.csv --stat weighted-rich-club -o club.svg\n"
        "  rgm plot motifs regulation.txt --directed -o motifs.svg\n"
        "  rgm plot gof karate.gml --model gnp -o fit.svg\n"
        "  rgm plot chain karate.gml --formula 'edges + gwesp(0.2, fixed=TRUE)' -o chain.svg\n"
        "  rgm plot sweep gnp n=1000 --vary p=0:0.004 --stat largest-component --tsv\n"
        "  rgm plot sweep watts-strogatz n=1000 k=10 --vary p=0.0001:1 --log \\\n"
        "      -o small-world.svg --stat transitivity,mean-distance\n",
    .fewest_operands = 2,
    .most_operands = ANY_NUMBER,
    .options = {plot_options, block_options, census_options, null_options, ergm_options,
                input_options, result_options},
    .listing = "statistics",
    .run = run,
};
