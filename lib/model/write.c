/* Writes a model's sample as its edges are drawn. */
#include "io/write.h"

#include "model/kernels/tasks.h"

static rgm_status write_sample(rgm_context *context, rgm_edge_writer *writer, const void *subject,
                               const rgm_output_options *options)
{
    const rgm_model *model = subject;
    uint64_t parts = rgm_max(options->parts, 1);
    if (parts == 1 && model->type->traits & RGM_TRAIT_EDGE_ATTRIBUTES) {
        RGM_OWNED(rgm_graph) sample = NULL;
        RGM_TRY(rgm_model_sample(context, model, &sample));
        return rgm_write_whole_graph(context, writer, sample, options);
    }
    RGM_OWNED(rgm_graph) nodes = NULL;
    rgm_key key = rgm_key_draw(context);
    RGM_EDGE_LIST(no_edges);
    RGM_TRY(rgm_adopt_sample(context, model, key, &no_edges, &nodes));
    RGM_TRY(
        rgm_edge_writer_start(writer, nodes, model->flags, model->expected_edges / (double)parts));
    rgm_status status =
        rgm_stream_sample(context, model, key, options->part, parts, rgm_edge_writer_add, writer);
    /* A writer that stopped the stream knows why. Any other must not write its trailer. */
    bool has_stopped = rgm_edge_writer_add(writer, NULL, 0) != 0;
    return status == RGM_OK || has_stopped ? rgm_edge_writer_end(writer) : status;
}

rgm_status rgm_model_write(rgm_context *context, const rgm_model *model, const char *path,
                           const rgm_output_options *options, rgm_result **report)
{
    if (report) {
        *report = NULL;
    }
    RGM_REQUIRE(context, model);
    return rgm_write_by_step(context, write_sample, model, path, options, NULL, NULL, report);
}

rgm_status rgm_model_write_sink(rgm_context *context, const rgm_model *model,
                                const rgm_output_options *options, rgm_byte_sink sink, void *user,
                                rgm_result **report)
{
    if (report) {
        *report = NULL;
    }
    RGM_REQUIRE(context, model);
    RGM_REQUIRE(context, sink);
    return rgm_write_by_step(context, write_sample, model, NULL, options, sink, user, report);
}
