#include "fit/weights/observed_degrees.h"

#include "core/pace.h"

rgm_status rgm_fit_both_degrees(rgm_context *context, const rgm_fitting *fitting, rgm_pool *pool,
                                uint64_t *degrees[2])
{
    RGM_TRY(rgm_simple_degrees(context, fitting->graph, RGM_OUT, pool, &degrees[RGM_OUT]));
    degrees[RGM_IN] = degrees[RGM_OUT];
    return fitting->flags
               ? rgm_simple_degrees(context, fitting->graph, RGM_IN, pool, &degrees[RGM_IN])
               : RGM_OK;
}

rgm_status rgm_sum_simple_degrees(rgm_context *context, const rgm_graph *graph, uint32_t direction,
                                  rgm_degree_sums *sums)
{
    RGM_POOL(pool);
    uint64_t *degrees;
    RGM_TRY(rgm_simple_degrees(context, graph, direction, &pool, &degrees));
    rgm_degree_sums total = {0};
    RGM_FOR_POLLED (context, node, graph->n) {
        total.ends += degrees[node];
        total.squares += degrees[node] * degrees[node];
    }
    *sums = total;
    return RGM_OK;
}

void rgm_put_degree_classes(const rgm_fitting *fitting, const rgm_degree_classes *groups)
{
    for (uint64_t i = 0; i < groups->count; i++) {
        const rgm_degree_class *group = &groups->classes[i];
        rgm_put_integer(fitting->result, "degrees", fitting->flags ? "out_degree" : "degree",
                        group->degree[RGM_OUT]);
        if (fitting->flags) {
            rgm_put_integer(fitting->result, "degrees", "in_degree", group->degree[RGM_IN]);
        }
        rgm_put_integer(fitting->result, "degrees", "nodes", group->nodes);
    }
}
