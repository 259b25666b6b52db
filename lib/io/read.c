/* The public calls that read a graph. */
#include "io/format.h"
#include "io/table/node_table.h"

static rgm_status hand_over(rgm_reader *reader, rgm_graph **graph, rgm_result **report)
{
    RGM_OWNED(rgm_graph) built = NULL;
    RGM_TRY(rgm_reader_finish(reader, &built));
    if (report) {
        RGM_TRY(rgm_result_finish(&reader->report, report));
    }
    *graph = RGM_TAKE(built);
    return RGM_OK;
}

static rgm_status read_graph(rgm_context *context, const char *path, rgm_span memory,
                             const rgm_input_options *options, rgm_graph **graph,
                             rgm_result **report)
{
    const uint64_t all_flags = (2 * RGM_INPUT_NO_ATTRIBUTES - 1) & ~RGM_INPUT_CATEGORIES;
    const rgm_file_format *format;
    RGM_READER(reader);
    RGM_TRY(rgm_reader_open(context, path, memory, options, all_flags, &reader));
    RGM_TRY(rgm_detect_format(&reader, &format));
    rgm_put_text(reader.report, NULL, "format", format->name);
    RGM_TRY(format->read(&reader));
    return hand_over(&reader, graph, report);
}

rgm_status rgm_graph_read(rgm_context *context, const char *path, const rgm_input_options *options,
                          rgm_graph **graph, rgm_result **report)
{
    if (report) {
        *report = NULL;
    }
    RGM_OUTPUT(context, graph);
    RGM_REQUIRE(context, path);
    return read_graph(context, path, RGM_NO_SPAN, options, graph, report);
}

rgm_status rgm_graph_read_memory(rgm_context *context, const void *bytes, size_t size,
                                 const rgm_input_options *options, rgm_graph **graph,
                                 rgm_result **report)
{
    if (report) {
        *report = NULL;
    }
    RGM_OUTPUT(context, graph);
    if (size > 0) {
        RGM_REQUIRE(context, bytes);
    }
    return read_graph(context, NULL, (rgm_span){bytes, size}, options, graph, report);
}

rgm_status rgm_graph_read_nodes(rgm_context *context, const char *path,
                                const rgm_input_options *options, rgm_graph **graph,
                                rgm_result **report)
{
    const uint64_t flags = RGM_INPUT_DIRECTED | RGM_INPUT_UNDIRECTED | RGM_INPUT_HEADER |
                           RGM_INPUT_NO_HEADER | RGM_INPUT_NO_ATTRIBUTES;
    if (report) {
        *report = NULL;
    }
    RGM_OUTPUT(context, graph);
    RGM_REQUIRE(context, path);
    RGM_READER(reader);
    RGM_TRY(rgm_reader_open(context, path, RGM_NO_SPAN, options, flags, &reader));
    RGM_TRY(rgm_read_node_table(&reader, NULL, 0));
    reader.kinds = RGM_EDGES;
    return hand_over(&reader, graph, report);
}
