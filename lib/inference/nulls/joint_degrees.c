/* `joint-degrees`: uniform over the simple graphs with the observed degrees, and the observed
 * number of edges between each two degrees. In a directed graph a node's degree here is the pair of
 * its out-degree and its in-degree, so that every kind of assortativity by degree is kept. */
#include "core/pace.h"
#include "graph/levels.h"
#include "inference/nulls/words.h"

static rgm_status take(rgm_context *context, rgm_null *null)
{
    RGM_TRY(rgm_check_nodes_unsorted(context, null));
    uint64_t n = null->graph->n;
    const rgm_adjacency *out;
    const rgm_adjacency *in;
    RGM_TRY(rgm_graph_simple(context, null->graph, RGM_OUT, &out));
    RGM_TRY(rgm_graph_simple(context, null->graph, RGM_IN, &in));
    uint64_t *classes = rgm_pool_array(context, &null->memory, n, sizeof *classes);
    RGM_TRY(null->memory.status);
    RGM_FOR_POLLED (context, node, n) {
        classes[node] = rgm_degree(out, node) << 32 | rgm_degree(in, node);
    }
    null->node_classes = classes;
    return rgm_rank_keys(context, classes, n, &(uint64_t){0});
}

const rgm_null_word rgm_joint_degrees_word = {.name = "joint-degrees",
                                              .sampler = &rgm_grouped_sampler,
                                              .refines = &rgm_swap_sampler,
                                              .take = take};
