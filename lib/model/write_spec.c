/* Writes a model's spec: in full to be read again, or cut short as a label. */
#include "core/arguments.h"
#include "core/text.h"
#include "core/writer.h"
#include "model/model.h"

#include <rgm/io.h>
#include <string.h>

enum {
    SHOWN_OF_LONG_VECTOR = 8
};

static void write_numbers(rgm_writer *writer, rgm_kind kind, const rgm_argument *argument,
                          uint64_t most_shown)
{
    uint64_t length = rgm_kind_is_vector(kind) ? argument->length : 1;
    for (uint64_t i = 0; i < rgm_min(length, most_shown) && writer->status == RGM_OK; i++) {
        rgm_write_text(writer, i ? "," : "");
        if (kind == RGM_KIND_INTEGER || kind == RGM_KIND_INTEGERS) {
            rgm_write_format(writer, "%" PRIu64,
                             rgm_kind_is_vector(kind) ? argument->integers[i] : argument->integer);
        } else {
            char text[RGM_REAL_TEXT_SIZE];
            double real = rgm_kind_is_vector(kind) ? argument->reals[i] : argument->real;
            rgm_write_text(writer, rgm_format_real(text, real));
        }
    }
    rgm_write_text(writer, length > most_shown ? ",..." : "");
}

/* As the parser reads it: in single quotes, with any single quote of its own in double ones. */
static void write_quoted(rgm_writer *writer, const char *text)
{
    rgm_write_text(writer, "'");
    for (; *text; text++) {
        rgm_write_text(writer, *text == '\'' ? "'\"'\"'" : (char[]){*text, '\0'});
    }
    rgm_write_text(writer, "'");
}

static int write_hexadecimal(void *user, const char *bytes, size_t size)
{
    static const char digits[] = "0123456789abcdef";
    rgm_writer *writer = user;
    for (size_t i = 0; i < size; i++) {
        uint8_t byte = (uint8_t)bytes[i];
        rgm_write_bytes(writer, (char[]){digits[byte >> 4], digits[byte & 15]}, 2);
    }
    return writer->status != RGM_OK;
}

/* The graph itself, and not a file's name, so that a stored spec needs nothing beside it. */
static rgm_status write_graph(rgm_writer *writer, const rgm_graph *graph)
{
    rgm_output_options options = {sizeof options, RGM_OUTPUT_GZIP | RGM_OUTPUT_LOSSLESS, "binary"};
    rgm_write_text(writer, "data:");
    return rgm_graph_write_sink(writer->context, graph, &options, write_hexadecimal, writer, NULL);
}

static rgm_status write_argument(rgm_writer *writer, rgm_kind kind, const rgm_argument *argument,
                                 bool in_full)
{
    if (rgm_kind_is_graph(kind) && in_full) {
        return write_graph(writer, argument->graph);
    }
    if (rgm_kind_is_graph(kind)) {
        rgm_write_text(writer, "...");
    } else if (kind == RGM_KIND_TEXT) {
        write_quoted(writer, argument->text);
    } else {
        write_numbers(writer, kind, argument, in_full ? UINT64_MAX : SHOWN_OF_LONG_VECTOR);
    }
    return RGM_OK;
}

static rgm_status write_spec(rgm_context *context, const rgm_model *model, bool in_full,
                             rgm_byte_sink sink, void *user)
{
    rgm_writer writer;
    rgm_writer_open(&writer, context, sink, user);
    rgm_write_text(&writer, model->type->name);
    for (size_t i = 0; i < RGM_MOST_PARAMETERS; i++) {
        if (model->arguments[i].given) {
            const rgm_parameter *parameter = &model->type->parameters[i];
            rgm_write_format(&writer, " %s=", parameter->name);
            RGM_TRY(write_argument(&writer, parameter->kind, &model->arguments[i], in_full));
        }
    }
    for (uint32_t bit = 0; rgm_flag_word(bit); bit++) {
        if (model->flags >> bit & 1) {
            rgm_write_format(&writer, " %s", rgm_flag_word(bit));
        }
    }
    rgm_write_text(&writer, model->shuffled && in_full ? " shuffled" : "");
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
    return write_spec(context, model, true, sink, user);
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
    write_spec(&unwatched, model, false, append_to_label, label);
    rgm_put_text(result, table, column, label);
}
