/* rgm convert */
#include "files.h"

#include <string.h>

/* A file may replace itself only if all that it holds is both read and written. */
static int check_in_place(const invocation *call, const rgm_result *reading)
{
    static const char *const lossy_options[] = {"min-weight", "largest-component", "undirected",
                                                "one-mode",   "fold-case",         "columns",
                                                "first-row",  "no-attributes"};
    static const char *const read_whole[] = {"edges", "csv",   "tsv", "matrix",
                                             "mtx",   "metis", "sif", "binary"};
    const char *path = output_path(call);
    for (size_t i = 0; i < sizeof lossy_options / sizeof *lossy_options; i++) {
        if (option_given(call, lossy_options[i])) {
            return fail(call,
                        "'%s' is also the input, and --%s may lose part of it; write another "
                        "file",
                        path, lossy_options[i]);
        }
    }
    if (rgm_result_integer(reading, NULL, "text_dropped", 0)) {
        return fail(call,
                    "'%s' is also the input, and has comments, titles or rows that are not part "
                    "of the graph; write another file",
                    path);
    }
    const char *format = rgm_result_text(reading, NULL, "format", 0);
    for (size_t i = 0; i < sizeof read_whole / sizeof *read_whole; i++) {
        if (strcmp(format, read_whole[i]) == 0) {
            return 0;
        }
    }
    return fail(call,
                "'%s' is also the input, and a %s file may hold more than is read, such as a "
                "drawing; write another file",
                path, format);
}

static int run_convert(invocation *call)
{
    if (call->operand_count == 2 && option_given(call, "output")) {
        return fail_usage(call, "give OUT or -o, not both");
    }
    if (call->operand_count == 1 && !option_given(call, "output")) {
        return fail_usage(call, "convert needs IN OUT");
    }
    OWNED(rgm_graph) graph = NULL;
    OWNED(rgm_result) reading = NULL;
    rgm_output_options options = graph_output_options(call, output_path(call));
    TRY(check_graph_format(call, 0, option_given(call, "directed") ? RGM_DIRECTED : 0));
    TRY(read_graph_and_notes(call, call->operands[0], &graph, &reading));
    if (is_same_file(call->operands[0], options.name)) {
        TRY(check_in_place(call, reading));
        options.flags |= RGM_OUTPUT_LOSSLESS;
    }
    return write_graph(call, graph, &options);
}

const command convert_command = {
    .name = "convert",
    .operands = "IN OUT",
    .summary = "Write a graph file in another format",
    .help =
        "The input's format follows from its first lines and its name, and the output's from\n"
        "its name: .csv, .tsv, .adj (a matrix), .mtx, .net or .paj, .gml, .graphml, .gexf, .dl,\n"
        ".graph (METIS), .sif or .rgm (binary). Any other name gets an edge list, and .gz\n"
        "compresses. GML, GraphML, GEXF and binary hold every attribute, the weight and the two\n"
        "modes. A note says what another format loses; one that would lose edges or direction\n"
        "is refused.\n"
        "\n"
        "Examples:\n"
        "  rgm convert karate.gml karate.graphml\n"
        "  rgm convert ties.csv school.gexf --nodes people.csv\n"
        "  rgm convert school.gexf ties.csv --nodes-output people.csv\n"
        "  rgm convert links.csv.gz core.net --min-weight 5 --largest-component\n"
        "  rgm convert web.paj - --no-header\n"
        "  rgm convert friends.net friends.csv --output-format matrix\n",
    .fewest_operands = 1,
    .most_operands = 2,
    .options = {input_options, output_options},
    .run = run_convert,
};
