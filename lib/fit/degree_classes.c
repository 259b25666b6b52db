#include "fit/degree_classes.h"

#include "core/pace.h"
#include "graph/adjacency.h"
#include "rewire/degrees.h"

rgm_status rgm_group_by_degree(rgm_context *context, uint64_t n, const uint64_t *out,
                               const uint64_t *in, rgm_pool *pool, rgm_degree_classes *groups)
{
    RGM_POOL(scratch);
    rgm_node *falling;
    rgm_degrees degrees = {.n = n, .out = out, .in = in, .directed = in != out};
    RGM_TRY(rgm_order_by_degree(context, &scratch, &degrees, &falling));
    uint32_t *class_of = rgm_pool_array(context, pool, n, sizeof *class_of);
    RGM_TRY(pool->status);
    uint32_t count = 0;
    RGM_FOR_POLLED (context, i, n) {
        rgm_node node = falling[n - 1 - i];
        count += i == 0 || out[node] != out[falling[n - i]] || in[node] != in[falling[n - i]];
        class_of[node] = count - 1;
    }
    rgm_degree_class *classes = rgm_pool_zeroed(context, pool, count, sizeof *classes);
    RGM_TRY(pool->status);
    RGM_FOR_POLLED (context, node, n) {
        rgm_degree_class *own = &classes[class_of[node]];
        *own = (rgm_degree_class){{out[node], in[node]}, own->nodes + 1};
    }
    *groups = (rgm_degree_classes){count, classes, class_of};
    return rgm_poll(context);
}

rgm_status rgm_fit_both_degrees(rgm_context *context, const rgm_fitting *fitting, rgm_pool *pool,
                                uint64_t *degrees[2])
{
    RGM_TRY(rgm_simple_degrees(context, fitting->graph, RGM_OUT, pool, &degrees[RGM_OUT]));
    degrees[RGM_IN] = degrees[RGM_OUT];
    return fitting->flags
               ? rgm_simple_degrees(context, fitting->graph, RGM_IN, pool, &degrees[RGM_IN])
               : RGM_OK;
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
