#include "model/model.h"

#include "core/arguments.h"

#include <stdlib.h>
#include <string.h>

static rgm_status copy_argument(rgm_context *context, rgm_kind kind, const rgm_argument *given,
                                rgm_pool *pool, rgm_argument *copy)
{
    if (rgm_kind_is_vector(kind)) {
        copy->integers =
            rgm_pool_copy(context, pool, given->integers, given->length, sizeof(uint64_t));
    } else if (kind == RGM_KIND_TEXT) {
        copy->text = rgm_pool_copy(context, pool, given->text, strlen(given->text) + 1, 1);
    } else if (kind == RGM_KIND_GRAPH) {
        copy->graph = rgm_graph_share(given->graph);
    } else if (kind == RGM_KIND_NODES) {
        return rgm_graph_edge_subgraph(context, given->graph, NULL, 0, (rgm_graph **)&copy->graph);
    }
    return pool->status;
}

void rgm_free_graph_arguments(const rgm_model_type *type, const rgm_argument *arguments)
{
    for (size_t i = 0; i < rgm_parameter_count(type); i++) {
        if (arguments[i].given && rgm_kind_is_graph(type->parameters[i].kind)) {
            rgm_graph_free((rgm_graph *)arguments[i].graph);
        }
    }
}

rgm_status rgm_model_new(rgm_context *context, const rgm_model_type *type, uint64_t n,
                         uint32_t flags, const rgm_argument *arguments, rgm_model **model)
{
    RGM_TRY(rgm_check_node_count(context, n));
    RGM_TRY(rgm_check_graph_flags(context, type->name, flags, type->flags));
    RGM_OWNED(rgm_model) made = rgm_allocate(context, 1, sizeof *made);
    if (!made) {
        return RGM_ERROR_MEMORY;
    }
    *made = (rgm_model){.type = type, .n = n, .flags = flags};
    for (size_t i = 0; i < rgm_parameter_count(type); i++) {
        made->arguments[i] = arguments[i];
        if (arguments[i].given) {
            RGM_TRY(copy_argument(context, type->parameters[i].kind, &arguments[i], &made->memory,
                                  &made->arguments[i]));
        }
    }
    *model = RGM_TAKE(made);
    return RGM_OK;
}

rgm_status rgm_check_loops_with_multi(rgm_context *context, const rgm_model_type *type,
                                      uint32_t flags)
{
    if (!(flags & RGM_LOOPS) != !(flags & RGM_MULTI)) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "%s takes the flags 'loops' and 'multi' together or not at all",
                        type->name);
    }
    return RGM_OK;
}

void rgm_model_free(rgm_model *model)
{
    if (model && rgm_drop_share(&model->shares)) {
        if (model->type->release) {
            model->type->release(model->state);
        }
        rgm_nodes_free(model->nodes);
        rgm_free_graph_arguments(model->type, model->arguments);
        rgm_pool_clear(&model->memory);
        free(model);
    }
}

uint64_t rgm_model_node_count(const rgm_model *model)
{
    return model ? model->n : 0;
}

uint32_t rgm_model_flags(const rgm_model *model)
{
    return model ? model->flags : 0;
}

double rgm_model_expected_edges(const rgm_model *model)
{
    return model ? model->expected_edges : 0;
}
