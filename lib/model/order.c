#include "model/order.h"

#include "core/pace.h"

#include <string.h>

/* No law has so many families of substreams. */
static const uint64_t SHUFFLE_PURPOSE = UINT64_MAX;

static rgm_status copy_order(rgm_context *context, rgm_argument order, rgm_model *model)
{
    uint64_t n = model->n;
    if (order.length != n) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "order has %" PRIu64 " values; it must list each of the %" PRIu64 " nodes",
                        order.length, n);
    }
    RGM_POOL(scratch);
    bool *listed = rgm_pool_zeroed(context, &scratch, n, sizeof *listed);
    rgm_node *nodes = rgm_pool_array(context, &model->memory, n, sizeof *nodes);
    order.integers = rgm_pool_copy(context, &model->memory, order.integers, n, sizeof(uint64_t));
    RGM_TRY(scratch.status);
    RGM_TRY(model->memory.status);
    RGM_FOR_POLLED (context, place, n) {
        uint64_t node = order.integers[place];
        if (node >= n || listed[node]) {
            return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                            "value %" PRIu64 " of order is %" PRIu64
                            "; order must list each node from 0 to %" PRIu64 " once",
                            place + 1, node, n - 1);
        }
        listed[node] = true;
        nodes[place] = (rgm_node)node;
    }
    model->order = nodes;
    for (size_t i = 0; i < rgm_parameter_count(model->type); i++) {
        if (strcmp(model->type->parameters[i].name, "order") == 0) {
            model->arguments[i] = order;
        }
    }
    return RGM_OK;
}

rgm_status rgm_model_take_order(rgm_context *context, rgm_argument order, rgm_model **model)
{
    RGM_OWNED(rgm_model) made = RGM_TAKE(*model);
    if (order.given) {
        RGM_TRY(copy_order(context, order, made));
    }
    *model = RGM_TAKE(made);
    return RGM_OK;
}

rgm_status rgm_sample_order(rgm_context *context, const rgm_model *model, rgm_key key,
                            rgm_pool *pool, const rgm_node **order)
{
    *order = model->order;
    if (!model->shuffled) {
        return RGM_OK;
    }
    rgm_node *nodes = rgm_pool_zeroed(context, pool, model->n, sizeof *nodes);
    RGM_TRY(pool->status);
    rgm_stream stream;
    rgm_stream_open(&stream, context, rgm_key_for(key, SHUFFLE_PURPOSE), 0);
    RGM_FOR_POLLED (context, node, model->n) {
        uint64_t place = rgm_random_below(&stream, node + 1);
        nodes[node] = nodes[place];
        nodes[place] = (rgm_node)node;
    }
    *order = nodes;
    return RGM_OK;
}

rgm_status rgm_apply_order(rgm_context *context, const rgm_node *order, rgm_edge_list *edges)
{
    rgm_node *ends = edges->ends;
    RGM_FOR_POLLED (context, end, order ? 2 * edges->count : 0) {
        ends[end] = order[ends[end]];
    }
    return RGM_OK;
}

rgm_status rgm_reveal_in_order(rgm_context *context, const rgm_model *model, rgm_key key,
                               rgm_attributes *attributes)
{
    RGM_POOL(pool);
    const rgm_node *order;
    RGM_TRY(rgm_sample_order(context, model, key, &pool, &order));
    if (!order) {
        return model->type->reveal(context, model, key, attributes);
    }
    uint64_t *places = rgm_pool_array(context, &pool, model->n, sizeof *places);
    RGM_TRY(pool.status);
    RGM_FOR_POLLED (context, place, model->n) {
        places[order[place]] = place;
    }
    RGM_ATTRIBUTES(by_place);
    RGM_TRY(model->type->reveal(context, model, key, &by_place));
    return rgm_attributes_pick(context, &by_place, places, model->n, attributes);
}

rgm_status rgm_reveal_blocks(rgm_context *context, const rgm_model *model, const rgm_node *starts,
                             const rgm_node *members, rgm_attributes *attributes)
{
    if (model->nodes && rgm_attributes_find(&model->nodes->attributes, "block")) {
        return RGM_OK;
    }
    RGM_OWNED(rgm_attribute) block = NULL;
    RGM_TRY(rgm_attribute_new(context, "block", RGM_ATTRIBUTE_INTEGER, model->n, &block));
    size_t group = 0;
    RGM_FOR_POLLED (context, place, model->n) {
        while (place == starts[group + 1]) {
            group++;
        }
        block->integers[members ? members[place] : place] = (int64_t)group;
    }
    return rgm_attributes_put(context, attributes, block);
}

rgm_node rgm_place_of(const rgm_model *model, rgm_node node)
{
    rgm_node place = model->order ? 0 : node;
    while (model->order && model->order[place] != node) {
        place++;
    }
    return place;
}
