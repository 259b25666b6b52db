/* The public calls that write a graph, whole or as its edges arrive. */
#include "io/write.h"

#include "core/arguments.h"
#include "core/pace.h"
#include "io/format.h"
#include "io/table/integer_lines.h"
#include "io/write/gzip_sink.h"
#include "io/write/node_table.h"

#include <stdlib.h>

enum {
    /* Larger writes save system calls, but leave the second-level cache before they are copied. */
    BUFFER_BYTES = 256 << 10
};

struct rgm_edge_writer {
    const rgm_format_writer *format;
    rgm_gzip_sink *gzip;
    rgm_graph *nodes;       /* A graph on the nodes of the edges that are streamed. */
    rgm_edge_list kept;     /* For a format that cannot stream. */
    rgm_edge_writer *table; /* Of the nodes, or NULL. */
    rgm_file *table_file;
    bool is_finished;
    /* The message of a failure in rgm_edge_writer_add(). It is kept here, since the sampler that is
     * then stopped overwrites the context's message. */
    char error[RGM_MESSAGE_SIZE];
    rgm_output output;
};

static void free_one(rgm_edge_writer *writer)
{
    if (writer) {
        rgm_gzip_sink_free(writer->gzip);
        rgm_graph_free(writer->nodes);
        rgm_edge_list_clear(&writer->kept);
        rgm_file_free(writer->table_file);
        rgm_attributes_clear(&writer->output.node_attributes);
        rgm_attributes_clear(&writer->output.edge_attributes);
        rgm_pool_clear(&writer->output.pool);
        rgm_names_clear(&writer->output.spelled);
        rgm_result_free(writer->output.report);
    }
    free(writer);
}

void rgm_edge_writer_free(rgm_edge_writer *writer)
{
    free_one(writer ? writer->table : NULL);
    free_one(writer);
}

/* Copies the caller's text, which need not outlive the call that starts a stream. */
static void keep_text(rgm_output *output, const char **text)
{
    if (*text) {
        *text = rgm_pool_copy(output->context, &output->pool, *text, strlen(*text) + 1, 1);
    }
}

static rgm_status take_options(rgm_output *output, const rgm_output_options *given)
{
    rgm_output_options *options = &output->options;
    RGM_TRY(rgm_read_options(output->context, given, options, sizeof *options));
    RGM_TRY(rgm_check_bits(output->context, "options.flags", options->flags,
                           2 * RGM_OUTPUT_LOSSLESS - 1));
    if (options->part >= rgm_max(options->parts, 1)) {
        return RGM_FAIL(output->context, RGM_ERROR_ARGUMENT,
                        "options.part is %" PRIu64 "; it must be below parts = %" PRIu64,
                        options->part, rgm_max(options->parts, 1));
    }
    options->flags |= options->seed != 0 ? RGM_OUTPUT_SEED : 0;
    keep_text(output, &options->name);
    keep_text(output, &options->spec);
    return output->pool.status;
}

static rgm_status choose_format(rgm_edge_writer *writer)
{
    rgm_output *output = &writer->output;
    rgm_span extension = rgm_path_extension(output->options.name);
    const rgm_file_format *by_name = rgm_format_of_path(output->options.name);
    const rgm_file_format *format;
    RGM_TRY(rgm_format_named(output->context, output->options.format, &format));
    if (!format && rgm_span_among(extension, "xls xlsx ods dot gv json zip bz2 xz zst")) {
        return RGM_FAIL(output->context, RGM_ERROR_ARGUMENT,
                        "cannot write a .%.*s file; choose another name, or give the format",
                        RGM_QUOTE(extension));
    }
    format = format ? format : by_name ? by_name : &rgm_edges_format;
    if (!format->writer) {
        return RGM_FAIL(output->context, RGM_ERROR_ARGUMENT,
                        "the format %s is read, but not written; choose another", format->name);
    }
    writer->format = format->writer;
    output->separator = by_name == &rgm_csv_format ? ',' : by_name == &rgm_tsv_format ? '\t' : ' ';
    rgm_put_text(output->report, NULL, "format", format->name);
    return RGM_OK;
}

static rgm_status make_one(rgm_context *context, const rgm_output_options *options,
                           rgm_byte_sink sink, void *user, rgm_edge_writer **made)
{
    rgm_edge_writer *writer = *made = rgm_allocate_zeroed(context, 1, sizeof *writer);
    if (!writer) {
        return RGM_ERROR_MEMORY;
    }
    rgm_output *output = &writer->output;
    output->context = context;
    RGM_TRY(take_options(output, options));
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

rgm_status rgm_edge_writer_make(rgm_context *context, const rgm_output_options *options,
                                rgm_byte_sink sink, void *user, rgm_edge_writer **made)
{
    RGM_TRY(make_one(context, options, sink, user, made));
    rgm_edge_writer *writer = *made;
    const rgm_output_options *own = &writer->output.options;
    if (!own->nodes_output) {
        return RGM_OK;
    }
    if (own->name && strcmp(own->name, own->nodes_output) == 0) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "the graph and the table of its nodes cannot both go to '%.200s'",
                        own->name);
    }
    rgm_output_options table = {sizeof table, own->flags & RGM_OUTPUT_LOSSLESS,
                                .name = own->nodes_output};
    RGM_TRY(rgm_file_open(context, table.name, &writer->table_file));
    RGM_TRY(make_one(context, &table, rgm_file_write, writer->table_file, &writer->table));
    const rgm_file_format *by_name = rgm_format_of_path(table.name);
    if (by_name && by_name != &rgm_csv_format && by_name != &rgm_tsv_format) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "a table of nodes is CSV or TSV, so it cannot be named '%.200s'",
                        table.name);
    }
    return RGM_OK;
}

static rgm_status take_nodes(rgm_output *output, const rgm_graph *graph, bool with_hidden)
{
    output->nodes = graph->nodes;
    if (with_hidden) {
        RGM_TRY(rgm_graph_nodes(output->context, graph, &output->nodes));
    }
    output->n = graph->n;
    output->names = rgm_names_are_numbers(&output->nodes->names) ? NULL : &output->nodes->names;
    output->modes = output->nodes->modes;
    return rgm_attributes_put_all(output->context, &output->node_attributes,
                                  &output->nodes->attributes);
}

static rgm_status flush(rgm_edge_writer *writer)
{
    RGM_TRY(rgm_writer_finish(&writer->output.text));
    return writer->gzip ? rgm_gzip_sink_finish(writer->output.context, writer->gzip) : RGM_OK;
}

/* The table follows the format's `begin`, which decides how the file refers to the nodes. */
static rgm_status write_table(rgm_edge_writer *writer, const rgm_graph *graph)
{
    rgm_output *table = &writer->table->output;
    RGM_TRY(take_nodes(table, graph, true));
    rgm_status status = rgm_write_node_table(table, &writer->output);
    status = status == RGM_OK ? flush(writer->table) : status;
    RGM_TRY(rgm_file_close(table->context, writer->table_file));
    const char *note;
    for (size_t i = 0; (note = rgm_result_note(table->report, i)); i++) {
        rgm_put_note(writer->output.report, "%s", note);
    }
    return status;
}

static rgm_status begin(rgm_edge_writer *writer, const rgm_graph *graph)
{
    RGM_TRY(writer->format->begin(&writer->output));
    RGM_TRY(writer->output.text.status);
    return writer->table ? write_table(writer, graph) : RGM_OK;
}

static rgm_status check(const rgm_edge_writer *writer)
{
    return writer->format->check ? writer->format->check(&writer->output) : RGM_OK;
}

static rgm_status write_edges(rgm_edge_writer *writer, const rgm_node *ends, size_t count)
{
    writer->format->write_edges(&writer->output, ends, count);
    writer->output.edges_written += count;
    return writer->output.text.status;
}

static rgm_status write_ending(rgm_edge_writer *writer)
{
    if (writer->format->end) {
        writer->format->end(&writer->output);
    }
    return flush(writer);
}

rgm_status rgm_write_whole_graph(rgm_context *context, rgm_edge_writer *writer, const void *subject,
                                 const rgm_output_options *options)
{
    (void)options;
    const rgm_graph *graph = subject;
    rgm_output *output = &writer->output;
    output->graph = graph;
    output->directed = graph->directed;
    output->may_repeat = !graph->known_simple;
    output->weight = graph->weight;
    RGM_TRY(take_nodes(output, graph, writer->format->holds_node_attributes));
    if (graph->weight) {
        RGM_TRY(rgm_attributes_put(context, &output->edge_attributes, graph->weight));
    }
    RGM_TRY(rgm_attributes_put_all(context, &output->edge_attributes, &graph->edge_attributes));
    RGM_TRY(check(writer));
    RGM_TRY(begin(writer, graph));
    for (uint64_t first = 0; writer->format->write_edges && first < graph->edges;
         first += RGM_STEPS_PER_POLL) {
        RGM_TRY(rgm_progress(context, "writing", (double)first / (double)graph->edges));
        RGM_TRY(write_edges(writer, graph->ends + 2 * first,
                            rgm_min(RGM_STEPS_PER_POLL, graph->edges - first)));
    }
    return write_ending(writer);
}

static rgm_status commit_table(rgm_edge_writer *writer)
{
    return writer->table ? rgm_file_commit(writer->output.context, writer->table_file) : RGM_OK;
}

rgm_status rgm_write_by_step(rgm_context *context, rgm_write_step step, const void *subject,
                             const char *path, const rgm_output_options *options,
                             rgm_byte_sink sink, void *user, rgm_result **report)
{
    rgm_output_options named;
    RGM_OWNED(rgm_file) file = NULL;
    RGM_OWNED(rgm_edge_writer) writer = NULL;
    RGM_OWNED(rgm_result) notes = NULL;
    RGM_TRY(rgm_read_options(context, options, &named, sizeof named));
    named.size = sizeof named;
    if (!sink) {
        RGM_TRY(rgm_file_open(context, path, &file));
        named.name = named.name ? named.name : path;
        sink = rgm_file_write;
        user = file;
    }
    RGM_TRY(rgm_edge_writer_make(context, &named, sink, user, &writer));
    rgm_status written = step(context, writer, subject, &named);
    if (file) {
        RGM_TRY(rgm_file_close(context, file)); /* The file's error says best why a write failed. */
    }
    RGM_TRY(written);
    RGM_TRY(rgm_result_finish(&writer->output.report, &notes));
    RGM_TRY(commit_table(writer));
    if (file) {
        RGM_TRY(rgm_file_commit(context, file));
    }
    if (report) {
        *report = RGM_TAKE(notes);
    }
    return RGM_OK;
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
    return rgm_write_by_step(context, rgm_write_whole_graph, graph, NULL, options, sink, user,
                             report);
}

rgm_status rgm_graph_write(rgm_context *context, const rgm_graph *graph, const char *path,
                           const rgm_output_options *options, rgm_result **report)
{
    if (report) {
        *report = NULL;
    }
    RGM_REQUIRE(context, graph);
    return rgm_write_by_step(context, rgm_write_whole_graph, graph, path, options, NULL, NULL,
                             report);
}

rgm_status rgm_edge_writer_start(rgm_edge_writer *writer, const rgm_graph *nodes, uint32_t flags,
                                 double expected_edges)
{
    rgm_output *output = &writer->output;
    writer->nodes = rgm_graph_share(nodes);
    output->n = nodes->n;
    output->directed = flags & RGM_DIRECTED;
    output->may_repeat = flags & RGM_MULTI;
    RGM_TRY(check(writer));
    if (!writer->format->write_edges) {
        return rgm_memory_require(output->context, expected_edges * RGM_EDGE_BYTES,
                                  "this format cannot stream, so the graph");
    }
    /* Each part of a huge graph would repeat the whole hidden structure in the binary format. */
    bool with_hidden =
        writer->format->holds_node_attributes &&
        (writer->format != &rgm_binary_writer || (output->options.flags & RGM_OUTPUT_LOSSLESS));
    RGM_TRY(take_nodes(output, nodes, with_hidden));
    return begin(writer, nodes);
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
    RGM_OWNED(rgm_graph) nodes = NULL;
    RGM_EDGE_LIST(no_edges);
    RGM_TRY(rgm_graph_adopt(context, n, &no_edges, NULL, 0, &nodes));
    RGM_TRY(rgm_edge_writer_make(context, options, sink, user, &made));
    RGM_TRY(rgm_edge_writer_start(made, nodes, flags, 0));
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
    return writer->format->write_edges
               ? write_edges(writer, ends, edges)
               : rgm_edge_list_append(output->context, &writer->kept, ends, edges);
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

rgm_status rgm_edge_writer_end(rgm_edge_writer *writer)
{
    rgm_output *output = &writer->output;
    rgm_context *context = output->context;
    writer->is_finished = true;
    if (output->text.status != RGM_OK) {
        return RGM_FAIL(context, output->text.status, "%s", writer->error);
    }
    if (writer->format->write_edges) {
        return write_ending(writer);
    }
    uint32_t flags = (output->directed ? RGM_DIRECTED : 0) | RGM_LOOPS | RGM_MULTI;
    const rgm_nodes *nodes = writer->nodes->nodes;
    RGM_OWNED(rgm_graph) graph = NULL;
    if (writer->table) {
        RGM_TRY(rgm_graph_nodes(context, writer->nodes, &nodes));
    }
    RGM_TRY(rgm_graph_adopt(context, output->n, &writer->kept, nodes, flags, &graph));
    return rgm_write_whole_graph(context, writer, graph, NULL);
}

rgm_status rgm_edge_writer_finish(rgm_context *context, rgm_edge_writer *writer,
                                  rgm_result **report)
{
    if (report) {
        *report = NULL;
    }
    RGM_REQUIRE(context, writer);
    if (writer->is_finished || context != writer->output.context) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "writer is finished already, or belongs to another context");
    }
    RGM_TRY(rgm_edge_writer_end(writer));
    RGM_TRY(commit_table(writer));
    return report ? rgm_result_finish(&writer->output.report, report) : RGM_OK;
}
