/* Finds and describes the models of model_types.c. */
#include "core/arguments.h"
#include "core/text.h"
#include "registry/registry.h"

#include <string.h>

rgm_status rgm_find_model_type(rgm_context *context, const char *name, const rgm_model_type **type)
{
    for (size_t i = 0; (*type = rgm_model_types[i]); i++) {
        if (strcmp((*type)->name, name) == 0) {
            return RGM_OK;
        }
    }
    char known[RGM_MESSAGE_SIZE] = "";
    for (size_t i = 0; rgm_model_types[i]; i++) {
        rgm_append_to_list(known, sizeof known, rgm_model_types[i]->name);
    }
    return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "unknown model '%.80s'; the models are %s", name,
                    known);
}

static void list_parameters(rgm_result *result, const rgm_model_type *type)
{
    static const char *const kinds[] = {"integer", "real",  "integers", "reals",
                                        "text",    "graph", "nodes"};
    for (size_t i = 0; i < rgm_parameter_count(type); i++) {
        const rgm_parameter *parameter = &type->parameters[i];
        rgm_put_text(result, "parameters", "model", type->name);
        rgm_put_text(result, "parameters", "name", parameter->name);
        rgm_put_text(result, "parameters", "kind", kinds[parameter->kind]);
        rgm_put_boolean(result, "parameters", "optional", parameter->optional);
        rgm_put_text(result, "parameters", "summary", parameter->summary);
    }
}

void rgm_list_models(rgm_result *result)
{
    for (size_t i = 0; rgm_model_types[i]; i++) {
        const rgm_model_type *type = rgm_model_types[i];
        char flags[RGM_MESSAGE_SIZE] = "";
        for (uint32_t bit = 0; rgm_flag_word(bit); bit++) {
            if (type->flags >> bit & 1) {
                rgm_append_to_list(flags, sizeof flags, rgm_flag_word(bit));
            }
        }
        rgm_put_text(result, "models", "name", type->name);
        rgm_put_text(result, "models", "summary", type->summary);
        rgm_put_text(result, "models", "flags", flags);
        rgm_put_text(result, "models", "example", type->example);
        list_parameters(result, type);
    }
}
