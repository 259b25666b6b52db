#include "fit/degree_classes.h"

#include "core/pace.h"

/* A stable counting sort of the nodes in `from`, or of all in order for NULL, by keys below n. */
static rgm_status sort_nodes(rgm_context *context, uint64_t n, const uint64_t *keys,
                             const rgm_node *from, rgm_node *to)
{
    RGM_POOL(pool);
    uint32_t *starts = rgm_pool_zeroed(context, &pool, n + 1, sizeof *starts);
    RGM_TRY(pool.status);
    RGM_FOR_POLLED (context, node, n) {
        starts[keys[node] + 1]++;
    }
    RGM_FOR_POLLED (context, key, n) {
        starts[key + 1] += starts[key];
    }
    RGM_FOR_POLLED (context, i, n) {
        rgm_node node = from ? from[i] : (rgm_node)i;
        to[starts[keys[node]]++] = node;
    }
    return rgm_poll(context);
}

rgm_status rgm_group_by_degree(rgm_context *context, uint64_t n, const uint64_t *out,
                               const uint64_t *in, rgm_pool *pool, rgm_degree_classes *groups)
{
    RGM_POOL(scratch);
    rgm_node *order = rgm_pool_array(context, &scratch, n, sizeof *order);
    uint32_t *class_of = rgm_pool_array(context, pool, n, sizeof *class_of);
    RGM_TRY(scratch.status);
    RGM_TRY(pool->status);
    if (in != out) {
        RGM_TRY(sort_nodes(context, n, in, NULL, class_of));
    }
    RGM_TRY(sort_nodes(context, n, out, in != out ? class_of : NULL, order));
    uint32_t count = 0;
    RGM_FOR_POLLED (context, i, n) {
        rgm_node node = order[i];
        count += i == 0 || out[node] != out[order[i - 1]] || in[node] != in[order[i - 1]];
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
    RGM_TRY(rgm_fit_degrees(context, fitting->graph, RGM_OUT, pool, &degrees[RGM_OUT]));
    degrees[RGM_IN] = degrees[RGM_OUT];
    return fitting->flags ? rgm_fit_degrees(context, fitting->graph, RGM_IN, pool, &degrees[RGM_IN])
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
