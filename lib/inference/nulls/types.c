/* `types(A)`: uniform over the simple graphs in which each node has its observed degrees for each
 * value of the edge attribute A, such as a sign. A sample's edges have that attribute. */
#include "inference/nulls/words.h"

static rgm_status take_attribute(rgm_context *context, const char *name, rgm_null *null)
{
    const rgm_attribute *attribute;
    RGM_TRY(rgm_graph_attribute(context, null->graph, RGM_OF_EDGES, name, &attribute));
    null->edge_types = attribute->name;
    return RGM_OK;
}

const rgm_null_word rgm_types_word = {.name = "types",
                                      .needs = RGM_NEEDS_EDGE_ATTRIBUTE,
                                      .sampler = &rgm_grouped_sampler,
                                      .refines = &rgm_swap_sampler,
                                      .take_attribute = take_attribute};
