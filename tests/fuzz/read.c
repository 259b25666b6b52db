/* Fuzzes one reader. RGM_FUZZ_FORMAT names a format, or is "column" or "nodes"; without it the
 * format is detected. The last bytes of the input choose the flags. Whatever is read must then
 * survive GML, and any format that claims to lose nothing.
 */
#include <rgm/rgm.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MEMORY_LIMIT = 64 << 20,
    MOST_NODES_WRITTEN = 1000,
    COPY_SIZE = 1 << 20
};

typedef struct {
    char bytes[COPY_SIZE];
    size_t size;
} copy;

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static int append(void *user, const char *bytes, size_t size)
{
    copy *to = user;
    if (size > COPY_SIZE - to->size) {
        return 1;
    }
    memcpy(to->bytes + to->size, bytes, size);
    to->size += size;
    return 0;
}

static void require(int condition)
{
    if (!condition) {
        abort();
    }
}

static void check_graph(rgm_context *context, const rgm_graph *graph)
{
    static copy written;
    uint64_t n = rgm_graph_node_count(graph);
    uint64_t edges = rgm_graph_edge_count(graph);
    for (uint64_t end = 0; end < 2 * edges; end++) {
        require(rgm_graph_edges(graph)[end] < n);
    }
    rgm_output_options gml = {sizeof gml, .format = "gml"};
    written.size = 0;
    if (n > MOST_NODES_WRITTEN ||
        rgm_graph_write_sink(context, graph, &gml, append, &written, NULL) != RGM_OK) {
        return;
    }
    rgm_graph *again;
    require(rgm_graph_read_memory(context, written.bytes, written.size, NULL, &again, NULL) ==
            RGM_OK);
    require(rgm_graph_node_count(again) == n && rgm_graph_edge_count(again) == edges);
    for (rgm_node node = 0; node < n && rgm_graph_node_name(graph, node); node++) {
        require(strcmp(rgm_graph_node_name(graph, node), rgm_graph_node_name(again, node)) == 0);
    }
    rgm_graph_free(again);
}

/* A format that reports no loss must give back as many nodes and edges, the weight and the modes.
 */
static void check_lossless(rgm_context *context, const rgm_graph *graph, size_t choice)
{
    static const char *const names[] = {"g.txt", "g.csv",     "g.adj", "g.mtx",   "g.paj", "g.gexf",
                                        "g.dl",  "g.graphml", "g.sif", "g.graph", "g.rgm"};
    static copy written;
    const char *name = names[choice % (sizeof names / sizeof *names)];
    rgm_output_options output = {sizeof output, RGM_OUTPUT_LOSSLESS, .name = name};
    rgm_input_options input = {sizeof input, .name = name};
    rgm_graph *again;
    written.size = 0;
    if (rgm_graph_node_count(graph) > MOST_NODES_WRITTEN ||
        rgm_graph_write_sink(context, graph, &output, append, &written, NULL) != RGM_OK) {
        return;
    }
    if (rgm_graph_read_memory(context, written.bytes, written.size, &input, &again, NULL) !=
            RGM_OK ||
        rgm_graph_node_count(again) != rgm_graph_node_count(graph) ||
        rgm_graph_edge_count(again) != rgm_graph_edge_count(graph) ||
        !rgm_graph_modes(again) != !rgm_graph_modes(graph) ||
        (rgm_graph_edge_count(graph) > 0 && !rgm_graph_weight(again) != !rgm_graph_weight(graph))) {
        fprintf(stderr, "%s is not read back. %s\n%.*s\n", name, rgm_context_error(context),
                (int)written.size, written.bytes);
        abort();
    }
    rgm_graph_free(again);
}

/* The call that reads categories takes only a path. */
static void read_categories(rgm_context *context, const uint8_t *data, size_t size, uint64_t flags)
{
    static const char *const names[] = {"a", "b", "1"};
    FILE *file = tmpfile();
    require(file && fwrite(data, 1, size, file) == size && fflush(file) == 0);
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", fileno(file));
    rgm_graph *graph;
    require(rgm_graph_new_named(context, 3, NULL, 0, size % 2 ? names : NULL, 0, &graph) == RGM_OK);
    rgm_input_options options = {sizeof options, flags | RGM_INPUT_CATEGORIES};
    rgm_result *result;
    if (rgm_column_read_for_nodes(context, path, graph, &options, &result) == RGM_OK) {
        size_t categories = rgm_result_row_count(result, "categories");
        require(rgm_result_row_count(result, "values") == 3);
        for (size_t node = 0; node < 3 && categories > 0; node++) {
            double value = rgm_result_real(result, "values", "value", node);
            require(value >= 0 && value < (double)categories);
        }
    }
    rgm_result_free(result);
    rgm_graph_free(graph);
    fclose(file);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *format = getenv("RGM_FUZZ_FORMAT");
    rgm_input_options options = {sizeof options};
    /* Text ends in a byte below 128, and so is read with no flags. */
    if (size > 0 && data[size - 1] >= 128) {
        options.flags = data[--size] & 127U;
    }
    if (size > 0 && data[size - 1] >= 240) {
        options.flags |= (data[--size] & 15U) * (uint64_t)RGM_INPUT_TWO_MODE;
    }
    rgm_context *context = rgm_context_new(1);
    rgm_context_set_memory_limit(context, MEMORY_LIMIT);
    rgm_graph *graph = NULL;
    rgm_result *result = NULL;
    rgm_status status;
    if (format && strcmp(format, "column") == 0) {
        read_categories(context, data, size, options.flags);
        status = rgm_column_read_memory(context, data, size, &options, &result);
    } else if (format && strcmp(format, "nodes") == 0) {
        options.nodes_bytes = data;
        options.nodes_size = size;
        options.two_mode_by = size % 4 == 0 ? "mode" : NULL;
        status = rgm_graph_read_memory(context, "a b\nb 1\n", 8, &options, &graph, &result);
    } else {
        options.format = format && *format ? format : NULL;
        status = rgm_graph_read_memory(context, data, size, &options, &graph, &result);
    }
    require((status == RGM_OK) == (result != NULL));
    require(status == RGM_OK || (!graph && *rgm_context_error(context) != '\0'));
    if (graph) {
        check_graph(context, graph);
        check_lossless(context, graph, size);
    }
    rgm_graph_free(graph);
    rgm_result_free(result);
    rgm_context_free(context);
    return 0;
}
