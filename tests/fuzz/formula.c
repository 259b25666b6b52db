/* Fuzzes the formula parser and the terms' arguments, on a small graph of each kind. */
#include <rgm/rgm.h>
#include <stdlib.h>
#include <string.h>

enum {
    MEMORY_LIMIT = 8 << 20,
    TEXT_SIZE = 1 << 12,
    NODES = 6
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(int condition)
{
    if (!condition) {
        abort();
    }
}

/* Kind 0 is undirected, 1 directed and 2 two-mode. */
static rgm_graph *make_graph(rgm_context *context, uint32_t kind)
{
    static const rgm_node ends[] = {0, 1, 1, 2, 2, 3, 3, 0, 3, 4, 1, 0, 0, 2, 4, 4};
    static const char *const texts[NODES] = {"x", "y", "x", "F", "y", "x"};
    static const double numbers[NODES] = {1, 2.5, -1, 1, 0, 1e300};
    static const uint8_t modes[NODES] = {0, 1, 0, 1, 0, 1};
    rgm_graph *bare;
    rgm_attribute *a;
    rgm_attribute *b;
    require(!rgm_graph_new(context, NODES, ends, kind == 2 ? 6 : 8, kind % 2, &bare));
    require(!rgm_attribute_from_text(context, "a", texts, NODES, &a));
    require(!rgm_attribute_from_reals(context, "b", numbers, NODES, &b));
    rgm_annotations extra = {sizeof extra, .node_attributes = (const rgm_attribute *[]){a, b},
                             .node_attribute_count = 2, .modes = kind == 2 ? modes : NULL};
    rgm_graph *graph;
    require(!rgm_graph_annotate(context, bare, &extra, &graph));
    rgm_attribute_free(a);
    rgm_attribute_free(b);
    rgm_graph_free(bare);
    return graph;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char formula[TEXT_SIZE] = "";
    /* Without a slash, a term can read only the files of the working folder. */
    if (size >= TEXT_SIZE || (size > 0 && memchr(data, '/', size))) {
        return 0;
    }
    for (size_t i = 0; i < size; i++) {
        formula[i] = (char)data[i];
    }
    rgm_context *context = rgm_context_new(1);
    rgm_context_set_threads(context, 1);
    rgm_context_set_memory_limit(context, MEMORY_LIMIT);
    for (uint32_t kind = 0; kind < 3; kind++) {
        rgm_graph *graph = make_graph(context, kind);
        require(!rgm_define_graph(context, "g", graph) && !rgm_define_graph(context, "-", graph));
        rgm_result *result;
        rgm_status status = rgm_stats_formula(context, graph, formula, &result);
        require(status == RGM_OK ? rgm_result_row_count(result, "statistics") > 0
                                 : !result && *rgm_context_error(context) != '\0');
        rgm_result_free(result);
        rgm_graph_free(graph);
    }
    rgm_context_free(context);
    return 0;
}
