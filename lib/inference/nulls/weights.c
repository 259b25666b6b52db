/* `weights`: uniform over the permutations of the weights. Alone it keeps the edges. Joined to
 * another null, as in `degrees,weights`, it deals the weights onto that null's edges. */
#include "inference/nulls/weights.h"

#include "core/pace.h"

rgm_status rgm_take_weights(rgm_context *context, rgm_weight_rule rule, rgm_null *null)
{
    char subject[RGM_NULL_NAME_SIZE];
    rgm_format(subject, sizeof subject, "the null %s", null->words);
    rgm_graph_free(RGM_TAKE(null->simple));
    return rgm_weighted_simple(context, null->graph, subject, rule, &null->simple);
}

rgm_status rgm_copy_observed_edges(rgm_context *context, const rgm_null *null, rgm_graph **graph)
{
    const rgm_graph *simple = null->simple;
    RGM_EDGE_LIST(edges);
    RGM_OWNED(rgm_graph) made = NULL;
    RGM_TRY(rgm_edge_list_append(context, &edges, simple->ends, simple->edges));
    RGM_TRY(rgm_graph_adopt(context, simple->n, &edges, NULL, rgm_graph_flags(simple), &made));
    RGM_TRY(rgm_attributes_put_all(context, &made->edge_attributes, &simple->edge_attributes));
    made->weight = simple->weight;
    *graph = RGM_TAKE(made);
    return RGM_OK;
}

rgm_status rgm_deal_weights(rgm_context *context, const rgm_null *null, rgm_graph *sample)
{
    const rgm_attribute *observed = null->simple->weight;
    double *weights;
    RGM_TRY(rgm_add_weight(context, sample, observed->name, &weights));
    rgm_stream stream;
    rgm_stream_open(&stream, context, rgm_key_draw(context), 0);
    RGM_FOR_POLLED (context, edge, sample->edges) {
        uint64_t place = rgm_random_below(&stream, edge + 1);
        weights[edge] = observed->reals[edge];
        weights[edge] = weights[place];
        weights[place] = observed->reals[edge];
    }
    return RGM_OK;
}

static rgm_status draw(rgm_context *context, const rgm_null *null, rgm_runner *runner,
                       rgm_run_facts *facts, rgm_graph **graph)
{
    (void)runner, (void)facts;
    return rgm_copy_observed_edges(context, null, graph);
}

static const rgm_sampler SAME_EDGES = {.draw = draw};

const rgm_null_word rgm_weights_word = {
    .name = "weights", .needs = RGM_NEEDS_WEIGHTS, .sampler = &SAME_EDGES, .deals_weights = true};
