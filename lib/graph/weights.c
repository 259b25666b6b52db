#include "graph/weights.h"

#include "core/pace.h"

static bool obeys(double weight, rgm_weight_rule rule)
{
    if (rule == RGM_WHOLE_WEIGHTS) {
        return weight >= 0 && weight <= UINT32_MAX && weight == (double)(uint32_t)weight;
    }
    return isfinite(weight) && (rule == RGM_ANY_WEIGHTS || weight >= 0);
}

static rgm_status refuse(rgm_context *context, const rgm_graph *graph, uint64_t edge,
                         const char *subject, rgm_weight_rule rule)
{
    static const char *const wanted[] = {[RGM_ANY_WEIGHTS] = "finite weights",
                                         [RGM_NO_NEGATIVE_WEIGHTS] = "finite weights of 0 or more",
                                         [RGM_WHOLE_WEIGHTS] = "whole weights from 0 to 2^32-1"};
    char digits[3][RGM_REAL_TEXT_SIZE];
    const char *weight = rgm_value_as_text(graph->weight, edge, digits[2]);
    return RGM_FAIL(context, RGM_ERROR_DATA,
                    "%s needs %s, but that of the edge from '%.80s' to '%.80s' is %s", subject,
                    wanted[rule], rgm_node_id(graph->nodes, graph->ends[2 * edge], digits[0]),
                    rgm_node_id(graph->nodes, graph->ends[2 * edge + 1], digits[1]),
                    weight ? weight : "missing");
}

rgm_status rgm_weighted_simple(rgm_context *context, const rgm_graph *graph, const char *subject,
                               rgm_weight_rule rule, rgm_graph **simple)
{
    if (!graph->weight) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "%s needs weights, and the graph has none",
                        subject);
    }
    RGM_OWNED(rgm_graph) made = NULL;
    RGM_TRY(rgm_graph_simplify(context, graph, &made));
    RGM_FOR_POLLED (context, edge, made->edges) {
        if (!obeys(made->weight->reals[edge], rule)) {
            return refuse(context, made, edge, subject, rule);
        }
    }
    *simple = RGM_TAKE(made);
    return RGM_OK;
}

rgm_status rgm_add_weight(rgm_context *context, rgm_graph *graph, const char *name,
                          double **weights)
{
    RGM_OWNED(rgm_attribute) weight = NULL;
    RGM_TRY(rgm_attribute_new(context, name, RGM_ATTRIBUTE_REAL, graph->edges, &weight));
    RGM_TRY(rgm_attributes_put(context, &graph->edge_attributes, weight));
    graph->weight = weight;
    *weights = weight->reals;
    return RGM_OK;
}
