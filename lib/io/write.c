/* The public calls that write a graph, whole or as its edges arrive. */
#include "core/arguments.h"
#include "core/text.h"
#include "io/format.h"
#include "io/stream/gzip_sink.h"
#include "io/table/integer_lines.h"

#include <stdlib.h>

enum {
    EDGES_PER_POLL = 1 << 17,
    /* Larger writes save system calls, but leave the second-level cache before they are copied. */
    BUFFER_BYTES = 256 << 10
};

struct rgm_edge_writer {
    const rgm_file_format *format;
    rgm_gzip_sink *gzip;
    rgm_edge_list kept; /* For a format that cannot stream. */
    bool is_finished;
    char error[RGM_MESSAGE_SIZE]; /* The stream that the writer stops replaces the context's. */
    rgm_output output;
};

RGM_DEFINE_OWNED(rgm_edge_writer)
RGM_DEFINE_OWNED(rgm_file)

void rgm_edge_writer_free(rgm_edge_writer *writer)
{
    if (writer) {
        rgm_gzip_sink_free(writer->gzip);
        rgm_edge_list_clear(&writer->kept);
        rgm_pool_clear(&writer->output.pool);
        rgm_names_clear(&writer->output.spelled);
        rgm_result_free(writer->output.report);
    }
    free(writer);
}

static rgm_status check_options(rgm_context *context, const rgm_output_options *options)
{
    const uint64_t known = RGM_OUTPUT_NO_HEADER | RGM_OUTPUT_GZIP | RGM_OUTPUT_SEED;
    RGM_TRY(rgm_check_bits(context, "options.flags", options->flags, known));
    if (options->part >= rgm_max(options->parts, 1)) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "options.part is %" PRIu64 "; it must be below parts = %" PRIu64,
                        options->part, rgm_max(options->parts, 1));
    }
    return RGM_OK;
}

static rgm_status choose_format(rgm_edge_writer *writer)
{
    rgm_output *output = &writer->output;
    const char *name = output->options.name;
    const rgm_file_format *by_name = rgm_format_of_path(name);
    RGM_TRY(rgm_format_named(output->context, output->options.format, &writer->format));
    if (!writer->format &&
        rgm_span_among(rgm_path_extension(name), "xls xlsx ods gexf dot gv json zip bz2 xz zst")) {
        return RGM_FAIL(output->context, RGM_ERROR_ARGUMENT,
                        "cannot write a .%.*s file; choose another name, or give the format",
                        RGM_QUOTE(rgm_path_extension(name)));
    }
    if (!writer->format) {
        writer->format = by_name ? by_name : &rgm_edges_format;
    }
    output->separator = by_name == &rgm_csv_format ? ',' : by_name == &rgm_tsv_format ? '\t' : ' ';
    rgm_put_text(output->report, NULL, "format", writer->format->name);
    return RGM_OK;
}

/* Readies all but the graph, and writes nothing. The caller frees *made even on failure. */
static rgm_status make_writer(rgm_context *context, const rgm_output_options *options,
                              rgm_byte_sink sink, void *user, rgm_edge_writer **made)
{
    rgm_edge_writer *writer = *made = rgm_allocate_zeroed(context, 1, sizeof *writer);
    if (!writer) {
        return RGM_ERROR_MEMORY;
    }
    rgm_output *output = &writer->output;
    output->context = context;
    RGM_TRY(rgm_read_options(context, options, &output->options, sizeof output->options));
    RGM_TRY(check_options(context, &output->options));
    output->options.flags |= output->options.seed != 0 ? RGM_OUTPUT_SEED : 0;
    output->report = rgm_result_new(context);
    char *buffer = rgm_pool_array(context, &output->pool, BUFFER_BYTES, 1);
    RGM_TRY(output->report ? output->pool.status : RGM_ERROR_MEMORY);
    RGM_TRY(choose_format(writer));
    if ((output->options.flags & RGM_OUTPUT_GZIP) || rgm_path_is_gzipped(output->options.name)) {
        RGM_TRY(rgm_gzip_sink_new(context, sink, user, &writer->gzip));
        sink = rgm_gzip_sink_write;
        user = writer->gzip;
    }
    rgm_writer_open(&output->text, context, sink, user);
    output->text.buffer = buffer;
    output->text.capacity = BUFFER_BYTES;
    return RGM_OK;
}

static rgm_status end_output(rgm_edge_writer *writer, rgm_result **report)
{
    rgm_output *output = &writer->output;
    if (writer->format->writer->end) {
        writer->format->writer->end(output);
    }
    RGM_TRY(rgm_writer_finish(&output->text));
    if (writer->gzip) {
        RGM_TRY(rgm_gzip_sink_finish(output->context, writer->gzip));
    }
    return report ? rgm_result_finish(&output->report, report) : RGM_OK;
}

static rgm_status write_whole_graph(rgm_edge_writer *writer, const rgm_graph *graph,
                                    rgm_result **report)
{
    rgm_output *output = &writer->output;
    output->graph = graph;
    output->n = graph->n;
    output->directed = graph->directed;
    output->may_repeat = !graph->known_simple;
    output->names = rgm_names_are_numbers(&graph->nodes->names) ? NULL : &graph->nodes->names;
    RGM_TRY(writer->format->writer->begin(output));
    for (uint64_t first = 0; writer->format->writer->write_edges && first < graph->edges;
         first += EDGES_PER_POLL) {
        RGM_TRY(output->text.status);
        RGM_TRY(rgm_progress(output->context, "writing", (double)first / (double)graph->edges));
        writer->format->writer->write_edges(output, graph->ends + 2 * first,
                                            rgm_min(EDGES_PER_POLL, graph->edges - first));
    }
    return end_output(writer, report);
}

rgm_status rgm_graph_write_sink(rgm_context *context, const rgm_graph *graph,
                                const rgm_output_options *options, rgm_byte_sink sink, void *user,
                                rgm_result **report)
{
    if (report) {
        *report = NULL;
    }
    RGM_REQUIRE(context, graph);
    RGM_REQUIRE(context, sink);
    RGM_OWNED(rgm_edge_writer) writer = NULL;
    RGM_TRY(make_writer(context, options, sink, user, &writer));
    return write_whole_graph(writer, graph, report);
}

rgm_status rgm_graph_write(rgm_context *context, const rgm_graph *graph, const char *path,
                           const rgm_output_options *options, rgm_result **report)
{
    if (report) {
        *report = NULL;
    }
    RGM_REQUIRE(context, graph);
    rgm_output_options named;
    RGM_TRY(rgm_read_options(context, options, &named, sizeof named));
    named.size = sizeof named;
    named.name = named.name ? named.name : path;
    RGM_OWNED(rgm_file) file = NULL;
    RGM_OWNED(rgm_result) notes = NULL;
    RGM_TRY(rgm_file_open(context, path, &file));
    rgm_status written = rgm_graph_write_sink(context, graph, &named, rgm_file_write, file, &notes);
    RGM_TRY(rgm_file_close(context, file));
    RGM_TRY(written);
    RGM_TRY(rgm_file_commit(context, file));
    if (report) {
        *report = RGM_TAKE(notes);
    }
    return RGM_OK;
}

rgm_status rgm_edge_writer_new(rgm_context *context, uint64_t n, uint32_t flags,
                               const rgm_output_options *options, rgm_byte_sink sink, void *user,
                               rgm_edge_writer **writer)
{
    RGM_OUTPUT(context, writer);
    RGM_REQUIRE(context, sink);
    RGM_TRY(rgm_check_node_count(context, n));
    RGM_TRY(rgm_check_bits(context, "flags", flags, 2 * RGM_KEEP_CONNECTED - 1));
    RGM_OWNED(rgm_edge_writer) made = NULL;
    RGM_TRY(make_writer(context, options, sink, user, &made));
    rgm_output *output = &made->output;
    output->n = n;
    output->directed = flags & RGM_DIRECTED;
    output->may_repeat = flags & RGM_MULTI;
    if (made->format->writer->write_edges) {
        RGM_TRY(made->format->writer->begin(output));
        RGM_TRY(output->text.status);
    } else if (output->options.spec) {
        const char *spec = output->options.spec;
        output->options.spec = rgm_pool_copy(context, &output->pool, spec, strlen(spec) + 1, 1);
        RGM_TRY(output->pool.status);
    }
    *writer = RGM_TAKE(made);
    return RGM_OK;
}

static rgm_status add_edges(rgm_edge_writer *writer, const rgm_node *ends, size_t edges)
{
    rgm_output *output = &writer->output;
    if (edges == 0) {
        return RGM_OK;
    }
    RGM_REQUIRE(output->context, ends);
    rgm_node largest = rgm_largest_end(output->context, ends, edges);
    if (largest >= output->n) {
        return RGM_FAIL(output->context, RGM_ERROR_ARGUMENT,
                        "an edge ends at node %" PRIu32 "; nodes must be below n = %" PRIu64,
                        largest, output->n);
    }
    if (!writer->format->writer->write_edges) {
        return rgm_edge_list_append(output->context, &writer->kept, ends, edges);
    }
    writer->format->writer->write_edges(output, ends, edges);
    return output->text.status;
}

int rgm_edge_writer_add(void *writer, const rgm_node *ends, size_t edges)
{
    rgm_edge_writer *self = writer;
    if (!self || self->is_finished || self->output.text.status != RGM_OK) {
        return 1;
    }
    self->output.text.status = add_edges(self, ends, edges);
    if (self->output.text.status != RGM_OK) {
        rgm_format(self->error, sizeof self->error, "%s", rgm_context_error(self->output.context));
    }
    return self->output.text.status != RGM_OK;
}

rgm_status rgm_edge_writer_finish(rgm_context *context, rgm_edge_writer *writer,
                                  rgm_result **report)
{
    if (report) {
        *report = NULL;
    }
    RGM_REQUIRE(context, writer);
    rgm_output *output = &writer->output;
    if (writer->is_finished || context != output->context) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "writer is finished already, or belongs to another context");
    }
    writer->is_finished = true;
    if (output->text.status != RGM_OK) {
        return RGM_FAIL(context, output->text.status, "%s", writer->error);
    }
    if (writer->format->writer->write_edges) {
        return end_output(writer, report);
    }
    uint32_t flags = (output->directed ? RGM_DIRECTED : 0) | RGM_LOOPS | RGM_MULTI;
    RGM_OWNED(rgm_graph) graph = NULL;
    RGM_TRY(rgm_graph_adopt(context, output->n, &writer->kept, NULL, flags, &graph));
    return write_whole_graph(writer, graph, report);
}
