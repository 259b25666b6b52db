#include "files.h"

static int run_convert(invocation *call)
{
    if (call->operand_count == 2 && option_given(call, "output")) {
        return fail_usage(call, "give OUT or -o, not both");
    }
    if (call->operand_count == 1 && !option_given(call, "output")) {
        return fail_usage(call, "convert needs IN OUT");
    }
    OWNED(rgm_graph) graph = NULL;
    TRY(read_graph(call, call->operands[0], &graph));
    return write_graph(call, call->operand_count == 2 ? call->operands[1] : NULL, graph);
}

const command convert_command = {
    .name = "convert",
    .operands = "IN OUT",
    .summary = "Write a graph file in another format",
    .help = "The input's format follows from its first lines and its name, and the output's from\n"
            "its name: .csv, .tsv, .adj (a matrix), .mtx, .net, .gml, .graphml, .graph (METIS),\n"
            ".sif or .rgm (binary). Any other name gets an edge list, and .gz compresses.\n"
            "A format that would lose edges or direction is refused. Weights are not kept.\n"
            "\n"
            "Examples:\n"
            "  rgm convert karate.gml karate.graphml\n"
            "  rgm convert links.csv.gz core.net --min-weight 5 --largest-component\n"
            "  rgm convert web.paj - --no-header\n"
            "  rgm convert friends.net friends.csv --output-format matrix\n",
    .fewest_operands = 1,
    .most_operands = 2,
    .options = {input_options, output_options},
    .run = run_convert,
};
