/* A null of a graph as a model, so that its graphs can be drawn and written like any others. A
 * chain's sample is one run from the graph itself. */
#include "core/arguments.h"
#include "inference/starts.h"

typedef struct {
    rgm_null null;
    /* Shares of what the null borrows. */
    rgm_graph *graph;
    rgm_model *model;
} kept_null;

static void release(const void *state)
{
    kept_null *kept = (kept_null *)state;
    if (kept) {
        rgm_null_clear(&kept->null);
        rgm_graph_free(kept->graph);
        rgm_model_free(kept->model);
    }
}

static rgm_status draw(rgm_context *context, const rgm_blocks *blocks, rgm_edge_list *edges)
{
    const rgm_null *null = &((const kept_null *)blocks->model->state)->null;
    __attribute__((cleanup(rgm_runner_clear))) rgm_runner runner = {0};
    RGM_OWNED(rgm_graph) sample = NULL;
    rgm_run_facts facts;
    RGM_TRY(rgm_null_draw(context, null, null->graph, &runner, &facts, &sample));
    if (null->sampler->is_chain) {
        rgm_put_text(blocks->report, NULL, "method", "chain");
    }
    if (null->sampler->judge) {
        bool mixed = null->sampler->judge(null, &facts, blocks->report);
        rgm_put_boolean(blocks->report, NULL, "mixed", mixed);
    }
    if (!blocks->graph) {
        return rgm_edge_list_append(context, edges, sample->ends, sample->edges);
    }
    *blocks->graph = RGM_TAKE(sample);
    return RGM_OK;
}

/* It has no spec, and so no place in the registry. */
static const rgm_model_type null_type = {
    .name = "null",
    .flags = RGM_DIRECTED | RGM_LOOPS | RGM_MULTI,
    .traits = RGM_TRAIT_CHAIN | RGM_TRAIT_PER_NODE | RGM_TRAIT_EDGE_ATTRIBUTES,
    .draw = draw,
    .release = release,
};

rgm_status rgm_model_of_null(rgm_context *context, const rgm_graph *graph,
                             const rgm_test_options *options, rgm_model **model)
{
    RGM_OUTPUT(context, model);
    RGM_REQUIRE(context, graph);
    rgm_test_options chosen;
    RGM_TRY(rgm_read_options(context, options, &chosen, sizeof chosen));
    chosen.size = sizeof chosen;
    chosen.samples = 1; /* Each run is judged by itself. */
    RGM_OWNED(rgm_model) made = NULL;
    RGM_TRY(rgm_model_new(context, &null_type, graph->n, rgm_graph_flags(graph), NULL, &made));
    kept_null *kept = rgm_pool_zeroed(context, &made->memory, 1, sizeof *kept);
    RGM_TRY(made->memory.status);
    made->state = kept;
    kept->graph = rgm_graph_share(graph);
    if (chosen.null_model) {
        rgm_add_share(&chosen.null_model->shares);
        kept->model = (rgm_model *)chosen.null_model;
    }
    const rgm_null *null = &kept->null;
    RGM_TRY(rgm_null_choose(context, graph, &chosen, 0, NULL, &kept->null));
    made->flags |= (null->chain_flags | rgm_model_flags(null->model)) & (RGM_LOOPS | RGM_MULTI);
    made->nodes = rgm_nodes_share(null->nodes);
    made->expected_edges = rgm_null_expected_edges(null);
    *model = RGM_TAKE(made);
    return RGM_OK;
}
