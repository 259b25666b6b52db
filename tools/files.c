#include "files.h"

#include <inttypes.h>
#include <string.h>

const tool_option input_options[] = {
    {"format", OPTION_TEXT, "NAME", "the input's format: " FORMAT_NAMES, 0},
    {"directed", OPTION_FLAG, NULL, "read arcs, whatever the file says", 0},
    {"undirected", OPTION_FLAG, NULL, "read edges, whatever the file says", 0},
    {"reverse", OPTION_FLAG, NULL, "turn every arc round", 0},
    {"nodes", OPTION_TEXT, "FILE", "a table of the nodes and their attributes", 0},
    {"two-mode", OPTION_FLAG, NULL, "sources (or rows) and targets are two kinds of node", 0},
    {"two-mode-by", OPTION_TEXT, "NAME", "take the two modes from this node attribute", 0},
    {"one-mode", OPTION_FLAG, NULL, "read one kind of node, whatever the file says", 0},
    {"fold-case", OPTION_FLAG, NULL, "names that differ only in case are one node", 0},
    {"no-attributes", OPTION_FLAG, NULL, "skip all attributes and weights", 0},
    {"weight", OPTION_TEXT, "NAME", "the edge attribute, or column, that is the weight", 0},
    {"min-weight", OPTION_REAL, "W", "keep the edges that weigh at least W, and their nodes", 0},
    {"largest-component", OPTION_FLAG, NULL, "keep the largest (weak) component", 0},
    {"columns", OPTION_TEXT, "A,B", "a table's columns, by name or by number from 1", 0},
    {"first-row", OPTION_TEXT, "WHAT", "whether a table's first row is a 'header' or 'data'", 0},
    {0},
};

static int table_options(const invocation *call, rgm_input_options *options)
{
    const char *first_row = option_text(call, "first-row");
    *options = (rgm_input_options){sizeof *options, .columns = option_text(call, "columns")};
    if (!first_row) {
        return 0;
    }
    if (strcmp(first_row, "header") != 0 && strcmp(first_row, "data") != 0) {
        return fail_usage(call, "--first-row is '%s'; it must be header or data", first_row);
    }
    options->flags = strcmp(first_row, "header") == 0 ? RGM_INPUT_HEADER : RGM_INPUT_NO_HEADER;
    return 0;
}

static int keep_largest_component(invocation *call, rgm_graph **graph)
{
    OWNED(rgm_graph) whole = *graph;
    TRY_LIBRARY(call, rgm_graph_largest_component(call->context, whole, graph));
    note(call, "The largest component has %" PRIu64 " of the %" PRIu64 " nodes.",
         rgm_graph_node_count(*graph), rgm_graph_node_count(whole));
    return 0;
}

int read_graph_and_notes(invocation *call, const char *path, rgm_graph **graph, rgm_result **notes)
{
    static const struct {
        const char *option;
        uint64_t flag;
    } flags[] = {{"directed", RGM_INPUT_DIRECTED},    {"undirected", RGM_INPUT_UNDIRECTED},
                 {"reverse", RGM_INPUT_REVERSE},      {"ordered", RGM_INPUT_ORDERED},
                 {"two-mode", RGM_INPUT_TWO_MODE},    {"one-mode", RGM_INPUT_ONE_MODE},
                 {"fold-case", RGM_INPUT_FOLD_CASE},  {"no-attributes", RGM_INPUT_NO_ATTRIBUTES},
                 {"min-weight", RGM_INPUT_MIN_WEIGHT}};
    rgm_input_options options;
    TRY(table_options(call, &options));
    options.format = option_text(call, "format");
    options.nodes = option_text(call, "nodes");
    options.two_mode_by = option_text(call, "two-mode-by");
    options.weight = option_text(call, "weight");
    options.min_weight = option_real(call, "min-weight", 0);
    for (size_t i = 0; i < sizeof flags / sizeof *flags; i++) {
        options.flags |= option_given(call, flags[i].option) ? flags[i].flag : 0;
    }
    TRY_LIBRARY(call, rgm_graph_read(call->context, path, &options, graph, notes));
    keep_table_columns(call, *notes);
    print_input_notes(call, *notes);
    return option_given(call, "largest-component") ? keep_largest_component(call, graph) : 0;
}

int read_graph(invocation *call, const char *path, rgm_graph **graph)
{
    OWNED(rgm_result) notes = NULL;
    return read_graph_and_notes(call, path, graph, &notes);
}

int read_column(invocation *call, const char *path, rgm_result **values)
{
    rgm_input_options options;
    TRY(table_options(call, &options));
    TRY_LIBRARY(call, rgm_column_read(call->context, path, &options, values));
    print_input_notes(call, *values);
    return 0;
}

int read_node_values(invocation *call, const char *path, const rgm_graph *graph, uint64_t flags,
                     rgm_result **values)
{
    rgm_input_options options = {sizeof options, .flags = flags};
    TRY_LIBRARY(call, rgm_column_read_for_nodes(call->context, path, graph, &options, values));
    print_input_notes(call, *values);
    return 0;
}
