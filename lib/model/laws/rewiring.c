/* The rewiring of a graph: uniform over the simple graphs with its degrees, in and out, and with
 * its modes and whatever else the flags keep. Under RGM_LOOPS each node may have one self-loop. A
 * sample is a run of the chain from the graph itself. */
#include "model/kernels/fixed_degrees.h"
#include "rewire/chain.h"

#include <rgm/rewire.h>

/* It has no spec, and so no place in the registry. */
static const rgm_model_type rewiring = {
    .name = "rewiring",
    .flags = RGM_CHAIN_FLAGS,
    .traits = RGM_TRAIT_CHAIN | RGM_TRAIT_FIXED_DEGREES | RGM_TRAIT_PER_NODE,
    .draw = rgm_draw_fixed_degrees,
};

rgm_status rgm_model_rewiring(rgm_context *context, const rgm_graph *graph, uint32_t flags,
                              rgm_model **model)
{
    RGM_OUTPUT(context, model);
    RGM_REQUIRE(context, graph);
    RGM_TRY(rgm_check_rewiring(context, graph, flags));
    RGM_EDGE_LIST(edges);
    RGM_TRY(rgm_edges_to_rewire(context, graph, flags, &edges));
    RGM_OWNED(rgm_model) made = NULL;
    RGM_TRY(
        rgm_model_new(context, &rewiring, graph->n, flags | rgm_graph_flags(graph), NULL, &made));
    const rgm_nodes *nodes;
    RGM_TRY(rgm_graph_nodes(context, graph, &nodes));
    made->nodes = rgm_nodes_share(nodes);
    RGM_TRY(rgm_set_fixed_degrees(context, made, edges.count, NULL, edges.ends));
    *model = RGM_TAKE(made);
    return RGM_OK;
}

rgm_status rgm_graph_rewire(rgm_context *context, const rgm_graph *graph, uint64_t trials,
                            uint32_t flags, rgm_graph **rewired)
{
    RGM_OUTPUT(context, rewired);
    RGM_OWNED(rgm_model) model = NULL;
    RGM_TRY(rgm_model_rewiring(context, graph, flags, &model));
    rgm_set_trials(model, trials);
    return rgm_model_sample(context, model, rewired);
}
