/* `order(A)`: uniform over the simple directed graphs with the observed degrees in which every
 * arc's source has a greater value of the node attribute A than its target. It is the null of an
 * acyclic network, such as citations by date (Karrer and Newman 2009). */
#include "core/advice.h"
#include "core/pace.h"
#include "inference/nulls/words.h"

static rgm_status check_arcs(rgm_context *context, const rgm_null *null, const char *name)
{
    const rgm_graph *graph = null->graph;
    const uint64_t *ranks = null->node_ranks;
    uint64_t down = 0;
    uint64_t against = 0;
    const rgm_node *example = NULL;
    RGM_FOR_POLLED (context, edge, graph->edges) {
        const rgm_node *arc = graph->ends + 2 * edge;
        down += ranks[arc[0]] > ranks[arc[1]];
        if (arc[0] != arc[1] && ranks[arc[0]] <= ranks[arc[1]]) {
            example = against++ ? example : arc;
        }
    }
    if (!example) {
        return RGM_OK;
    }
    char digits[2][RGM_REAL_TEXT_SIZE];
    return RGM_FAIL(context, RGM_ERROR_DATA,
                    "under the null order, each arc's source must have a greater '%.80s' than its "
                    "target, but that fails for %" PRIu64 " of %" PRIu64 ", first from '%.80s' to "
                    "'%.80s'; %s%s",
                    name, against, against + down, rgm_node_id(null->nodes, example[0], digits[0]),
                    rgm_node_id(null->nodes, example[1], digits[1]),
                    down < against ? "if the arcs point the other way, read them with "
                                   : "break the ties, or leave those arcs out",
                    down < against ? RGM_SWITCH(context, "reverse") : "");
}

static rgm_status take_attribute(rgm_context *context, const char *name, rgm_null *null)
{
    RGM_TRY(rgm_check_nodes_unsorted(context, null));
    RGM_TRY(rgm_take_node_classes(context, name, null));
    null->node_ranks = null->node_classes;
    null->node_classes = NULL;
    return check_arcs(context, null, name);
}

const rgm_null_word rgm_order_word = {.name = "order",
                                      .needs = RGM_NEEDS_DIRECTION | RGM_NEEDS_NODE_ATTRIBUTE,
                                      .sampler = &rgm_grouped_sampler,
                                      .refines = &rgm_swap_sampler,
                                      .take_attribute = take_attribute};
