#include "model/model.h"

#include "core/arguments.h"
#include "core/text.h"
#include "core/writer.h"

#include <stdlib.h>
#include <string.h>

enum {
    SHOWN_OF_LONG_VECTOR = 8
};

static bool is_vector(rgm_kind kind)
{
    return kind == RGM_KIND_INTEGERS || kind == RGM_KIND_REALS;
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
        if (arguments[i].given && is_vector(type->parameters[i].kind)) {
            made->arguments[i].integers =
                rgm_pool_copy(context, &made->memory, arguments[i].integers, arguments[i].length,
                              sizeof(uint64_t));
        }
    }
    RGM_TRY(made->memory.status);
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
        rgm_nodes_free(model->nodes);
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

static void write_argument(rgm_writer *writer, rgm_kind kind, const rgm_argument *argument,
                           uint64_t most_shown)
{
    uint64_t length = is_vector(kind) ? argument->length : 1;
    for (uint64_t i = 0; i < rgm_min(length, most_shown) && writer->status == RGM_OK; i++) {
        rgm_write_text(writer, i ? "," : "");
        if (kind == RGM_KIND_INTEGER || kind == RGM_KIND_INTEGERS) {
            rgm_write_format(writer, "%" PRIu64,
                             is_vector(kind) ? argument->integers[i] : argument->integer);
        } else {
            char text[RGM_REAL_TEXT_SIZE];
            double real = is_vector(kind) ? argument->reals[i] : argument->real;
            rgm_write_text(writer, rgm_format_real(text, real));
        }
    }
    rgm_write_text(writer, length > most_shown ? ",..." : "");
}

static rgm_status write_spec(rgm_context *context, const rgm_model *model, uint64_t most_shown,
                             rgm_byte_sink sink, void *user)
{
    rgm_writer writer;
    rgm_writer_open(&writer, context, sink, user);
    rgm_write_text(&writer, model->type->name);
    for (size_t i = 0; i < RGM_MOST_PARAMETERS; i++) {
        if (model->arguments[i].given) {
            const rgm_parameter *parameter = &model->type->parameters[i];
            rgm_write_format(&writer, " %s=", parameter->name);
            write_argument(&writer, parameter->kind, &model->arguments[i], most_shown);
        }
    }
    for (uint32_t bit = 0; rgm_flag_word(bit); bit++) {
        if (model->flags >> bit & 1) {
            rgm_write_format(&writer, " %s", rgm_flag_word(bit));
        }
    }
    return rgm_writer_finish(&writer);
}

rgm_status rgm_model_write_spec(rgm_context *context, const rgm_model *model, rgm_byte_sink sink,
                                void *user)
{
    RGM_REQUIRE(context, model);
    RGM_REQUIRE(context, sink);
    if (!model->type->construct) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "a %s model is made from a graph, so it has no spec", model->type->name);
    }
    return write_spec(context, model, UINT64_MAX, sink, user);
}

static int append_to_label(void *label, const char *bytes, size_t size)
{
    strncat(label, bytes, rgm_min(size, RGM_MESSAGE_SIZE - 1 - strlen(label)));
    return 0;
}

void rgm_put_model(rgm_result *result, const char *table, const char *column,
                   const rgm_model *model)
{
    char label[RGM_MESSAGE_SIZE] = "";
    rgm_context unwatched = {0}; /* So that nothing can cancel this short write. */
    write_spec(&unwatched, model, SHOWN_OF_LONG_VECTOR, append_to_label, label);
    rgm_put_text(result, table, column, label);
}
