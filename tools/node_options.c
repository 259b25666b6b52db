#include "node_options.h"

#include "files.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    MOST_BLOCKS_NAMED = 50,
    LIST_SIZE = 512
};

DEFINE_OWNED(int64_t, free)

const tool_option node_options[] = {
    {"partition", OPTION_TEXT, "A|FILE", "each node's block: an attribute's name, or a file", 0},
    {"times", OPTION_TEXT, "A|FILE", "each node's time of arrival, such as a year", 0},
    {0},
};

static int read_times(invocation *call, const char *path, const rgm_graph *graph, const char *name,
                      rgm_attribute **times)
{
    OWNED(rgm_result) values = NULL;
    TRY(read_node_values(call, path, graph, 0, &values));
    return exit_status_of(
        call, rgm_attribute_from_reals(call->context, name,
                                       rgm_result_column_data(values, "values", "value"),
                                       rgm_graph_node_count(graph), times));
}

static int read_partition(invocation *call, const char *path, const rgm_graph *graph,
                          const char *name, rgm_attribute **partition)
{
    OWNED(rgm_result) values = NULL;
    TRY(read_node_values(call, path, graph, RGM_INPUT_CATEGORIES, &values));
    size_t blocks = rgm_result_row_count(values, "categories");
    for (size_t block = 0; block < blocks && block < MOST_BLOCKS_NAMED; block++) {
        note(call, "Block %zu is '%s'.", block,
             rgm_result_text(values, "categories", "name", block));
    }
    if (blocks > MOST_BLOCKS_NAMED) {
        note(call, "The other blocks too are numbered as they first appear in the file.");
    }
    size_t n = rgm_result_row_count(values, "values");
    const double *read = rgm_result_column_data(values, "values", "value");
    OWNED(int64_t) labels = calloc(n + 1, sizeof *labels);
    if (!labels) {
        return fail(call, "out of memory");
    }
    for (size_t node = 0; node < n; node++) {
        if (!(read[node] >= 0 && read[node] <= 0x1p53 && read[node] == floor(read[node]))) {
            /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): it does not see OWNED's clean-up. */
            return fail(call,
                        "%s: a block is %g; it must be a name, or a whole number from 0 to 2^53",
                        path, read[node]);
        }
        labels[node] = (int64_t)read[node];
    }
    return exit_status_of(call,
                          rgm_attribute_from_integers(call->context, name, labels, n, partition));
}

int find_attribute(invocation *call, const char *option, const rgm_graph *graph, bool *found)
{
    const char *word = option_text(call, option);
    const rgm_attribute *const *attributes;
    uint64_t count;
    TRY_LIBRARY(call,
                rgm_graph_attributes(call->context, graph, RGM_OF_NODES, &attributes, &count));
    char known[LIST_SIZE] = "";
    *found = false;
    for (uint64_t i = 0; i < count; i++) {
        const char *name = rgm_attribute_name(attributes[i]);
        size_t used = strlen(known);
        snprintf(known + used, sizeof known - used, "%s%s", i ? ", " : "", name);
        *found |= strcmp(name, word) == 0;
    }
    rgm_file_facts file;
    bool is_file = strcmp(word, "-") == 0 || (rgm_system_stat(word, &file) == 0 && !file.is_folder);
    if (is_file && *found) {
        note(call, "--%s reads the file '%s', not the node attribute of that name.", option, word);
        *found = false;
    }
    if (!is_file && !*found) {
        return fail(
            call, "--%s: '%s' is neither a file that can be read nor a node attribute; %s%s",
            option, word, count ? "the attributes are " : "the nodes have no attributes", known);
    }
    return 0;
}

static int read_option(invocation *call, const char *option, rgm_graph **graph, const char **name)
{
    *name = option_text(call, option);
    bool is_attribute = false;
    if (*name) {
        TRY(find_attribute(call, option, *graph, &is_attribute));
    }
    if (!*name || is_attribute) {
        return 0;
    }
    /* The values become an attribute with the option's name, which a null or a term can use. They
     * must not replace one that the graph has. */
    const rgm_attribute *taken;
    bool is_taken =
        rgm_graph_attribute(call->context, *graph, RGM_OF_NODES, option, &taken) == RGM_OK;
    char own_name[LIST_SIZE];
    snprintf(own_name, sizeof own_name, "%s%s", option, is_taken ? ".file" : "");
    OWNED(rgm_attribute) attribute = NULL;
    TRY(strcmp(option, "times") == 0 ? read_times(call, *name, *graph, own_name, &attribute)
                                     : read_partition(call, *name, *graph, own_name, &attribute));
    rgm_annotations added = {sizeof added, .node_attributes = (const rgm_attribute *[]){attribute},
                             .node_attribute_count = 1};
    OWNED(rgm_graph) bare = *graph;
    TRY_LIBRARY(call, rgm_graph_annotate(call->context, bare, &added, graph));
    *name = rgm_attribute_name(attribute); /* The graph keeps it. */
    return 0;
}

int read_node_options(invocation *call, rgm_graph **graph, node_values *values)
{
    TRY(read_option(call, "partition", graph, &values->partition));
    return read_option(call, "times", graph, &values->times);
}
