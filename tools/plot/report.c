/* rgm report: one page on a network. */
#include "report.h"

#include "../files.h"
#include "../null_options.h"

const tool_option report_options[] = {
    {"size", OPTION_INTEGER, "K", "nodes in a motif (default: 4, or 3 if directed)", 0},
    {"output", OPTION_TEXT, "FILE", "write the page to FILE, or to standard output for '-'", 'o'},
    {0},
};

static int make_page(invocation *call, text *page)
{
    OWNED(rgm_graph) graph = NULL;
    OWNED(rgm_result) reading = NULL;
    TRY(read_graph_and_notes(call, call->operands[0], &graph, &reading));
    announce_seed(call);
    __attribute__((cleanup(report_free)))
    report found = {.path = call->operands[0], .graph = graph, .reading = reading};
    /* The analyses replace their context, and the open file needs to keep its own. */
    invocation work = *call;
    work.context = NULL;
    int status = analyse(&work, &found);
    rgm_context_free(work.context);
    return status != 0 ? status : write_page(call, &found, page);
}

static int run(invocation *call)
{
    if (!option_given(call, "output")) {
        return fail_usage(call, "give -o FILE.html");
    }
    TRY(require_program(call, GNUPLOT));
    TRY(require_program(call, GRAPHVIZ));
    OWNED(rgm_file) file = NULL;
    TRY_LIBRARY(call, rgm_file_open(call->context, output_path(call), &file));
    TEXT(page);
    TRY(make_page(call, &page));
    return save_text(call, file, &page);
}

const command report_command = {
    .name = "report",
    .operands = "FILE",
    .summary = "Write one web page with a network's findings and pictures",
    .help =
        "The page has the findings in plain words. It leads with what suits the network:\n"
        "homophily, nestedness, or weighted clustering and the rich club. Then come tests\n"
        "against a null, the motifs, the degrees and a comparison of models. It needs no other\n"
        "file, and gives the command that reproduces it. Unless --samples is given, a larger\n"
        "graph gets fewer samples, and a very large one no tests: the page says which.\n"
        "It needs gnuplot and Graphviz.\n"
        "\n" NULL_HELP "\n"
        "Examples:\n"
        "  rgm report karate.gml -o karate.html\n"
        "  rgm report regulation.txt --directed --size 4 --null triads -o regulation.html\n",
    .fewest_operands = 1,
    .most_operands = 1,
    .options = {report_options, null_options, input_options},
    .run = run,
};
