#include "block_options.h"

const tool_option block_options[] = {
    {"flat", OPTION_FLAG, NULL, "blocks: use the flat prior, even where it cannot resolve them", 0},
    {"nested", OPTION_FLAG, NULL, "blocks: use the nested prior, which often finds more", 0},
    {0},
};

uint64_t block_flags(const invocation *call)
{
    return (option_given(call, "flat") ? RGM_FIT_FLAT : 0U) |
           (option_given(call, "nested") ? RGM_FIT_NESTED : 0U);
}

bool has_blocks(const invocation *call, const rgm_graph *graph)
{
    const rgm_attribute *blocks;
    return rgm_graph_attribute(call->context, graph, RGM_OF_NODES, BLOCK_ATTRIBUTE, &blocks) ==
           RGM_OK;
}

int annotate_blocks(invocation *call, const rgm_graph *graph, const rgm_result *fit,
                    rgm_graph **annotated)
{
    uint64_t n = rgm_graph_node_count(graph);
    const double *chances = rgm_result_column_data(fit, "partition", "probability");
    OWNED(rgm_attribute) blocks = NULL;
    OWNED(rgm_attribute) probabilities = NULL;
    TRY_LIBRARY(call, rgm_attribute_from_integers(call->context, BLOCK_ATTRIBUTE,
                                                  rgm_result_column_data(fit, "partition", "block"),
                                                  n, &blocks));
    if (chances) {
        TRY_LIBRARY(call, rgm_attribute_from_reals(call->context, BLOCK_ATTRIBUTE "_probability",
                                                   chances, n, &probabilities));
    }
    rgm_annotations added = {sizeof added,
                             .node_attributes = (const rgm_attribute *[]){blocks, probabilities},
                             .node_attribute_count = chances ? 2 : 1};
    return exit_status_of(call, rgm_graph_annotate(call->context, graph, &added, annotated));
}
