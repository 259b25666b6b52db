/* METIS: "n m [format [constraints]]", then a line of neighbours for each node. */
#include "io/format.h"
#include "io/provenance.h"

typedef struct {
    uint64_t edges;
    uint64_t leading; /* Numbers before a node's neighbours: its size and weights. */
    bool has_weights;
} metis_header;

static rgm_status read_header(rgm_reader *reader, metis_header *header)
{
    rgm_span line;
    if (!rgm_source_content(&reader->source, "%#", &line)) {
        return RGM_BROKEN(&reader->source, "the file is empty");
    }
    RGM_TRY(rgm_reader_set_count(reader, rgm_span_word(&line)));
    bool valid = rgm_span_digits(rgm_span_word(&line), &header->edges);
    rgm_span format = rgm_span_word(&line);
    rgm_span constraints = rgm_span_word(&line);
    uint64_t digits = 0;
    uint64_t weights = 1;
    if (!valid ||
        (format.length > 0 && !rgm_span_among(format, "0 1 00 01 10 11 000 001 010 011 "
                                                      "100 101 110 111")) ||
        (constraints.length > 0 && !rgm_span_digits(constraints, &weights))) {
        return RGM_BROKEN(&reader->source,
                          "a METIS header is 'nodes edges [format [constraints]]'; "
                          "for another kind of file, give --format");
    }
    rgm_span_digits(format, &digits);
    header->has_weights = digits % 10;
    header->leading = digits / 100 + (digits / 10 % 10 ? weights : 0);
    return RGM_OK;
}

static rgm_status read_neighbors(rgm_reader *reader, const metis_header *header, rgm_node u,
                                 rgm_span line, rgm_keyed_list *entries)
{
    for (uint64_t i = 0; i < header->leading; i++) {
        if (rgm_span_word(&line).length == 0) {
            return RGM_BROKEN(&reader->source, "the node's size or weights are missing");
        }
    }
    for (rgm_span word; (word = rgm_span_word(&line)).length > 0;) {
        rgm_node v;
        RGM_TRY(rgm_reader_node(reader, word, &v));
        rgm_span weight = header->has_weights ? rgm_span_word(&line) : RGM_NO_SPAN;
        if (header->has_weights && weight.length == 0) {
            return RGM_BROKEN(&reader->source, "the last neighbour has no weight");
        }
        RGM_TRY(rgm_keyed_list_add(reader->context, entries, (rgm_entry){.key = rgm_place(u, v)}));
        if (u <= v) {
            RGM_TRY(rgm_reader_add(reader, u, v, RGM_UNSTATED, weight));
        }
    }
    return RGM_OK;
}

static rgm_status read_metis(rgm_reader *reader)
{
    rgm_source *source = &reader->source;
    metis_header header;
    RGM_KEYED_LIST(entries);
    RGM_TRY(read_header(reader, &header));
    uint64_t header_line = source->line;
    uint64_t node = 0;
    for (rgm_span line; rgm_source_line(source, &line);) {
        line = rgm_span_trim(line);
        if (rgm_span_opens_with(line, '%') || (node == reader->n && line.length == 0)) {
            continue;
        }
        if (node == reader->n) {
            return RGM_BROKEN(source,
                              "there are more lines than the METIS header's %" PRIu64
                              " nodes; for another kind of file, give --format",
                              reader->n);
        }
        RGM_TRY(read_neighbors(reader, &header, (rgm_node)node++, line, &entries));
    }
    RGM_TRY(source->status);
    /* An editor may have trimmed the empty line of an isolated last node. */
    if (node + 1 < reader->n) {
        return RGM_BROKEN(source, "the file ends after %" PRIu64 " of its %" PRIu64 " nodes", node,
                          reader->n);
    }
    const rgm_entry *odd;
    RGM_TRY(rgm_find_asymmetry(reader->context, &entries, &odd));
    if (odd || reader->records != header.edges) {
        source->line = header_line;
        return RGM_BROKEN(source,
                          "the METIS header promises %" PRIu64 " edges, each listed at both "
                          "ends, but the lines have %zu ends%s",
                          header.edges, entries.count, odd ? " that do not pair up" : "");
    }
    reader->kinds = RGM_EDGES;
    reader->symmetric = true;
    return RGM_OK;
}

static rgm_status write_metis(rgm_output *output)
{
    const rgm_graph *graph = output->graph;
    if (graph->directed) {
        return rgm_output_refuse(output, "METIS", "a directed graph");
    }
    RGM_KEYED_LIST(entries);
    bool repeats;
    RGM_TRY(rgm_output_entries(output, &entries, &repeats));
    if (repeats || entries.count != 2 * graph->edges) {
        return rgm_output_refuse(output, "METIS", repeats ? "repeated edges" : "loops");
    }
    rgm_output_drop_names(output, "METIS holds none");
    if (output->options.spec) {
        rgm_write_provenance(output, '%', "graph");
    }
    rgm_write_format(&output->text, "%" PRIu64 " %" PRIu64 "\n", graph->n, graph->edges);
    for (uint64_t node = 0, next = 0; node < graph->n && output->text.status == RGM_OK; node++) {
        for (const char *gap = ""; next < entries.count && entries.items[next].key >> 32 == node;
             gap = " ") {
            rgm_write_number(output, gap, (entries.items[next++].key & UINT32_MAX) + 1);
        }
        rgm_write_byte(output, '\n');
    }
    return RGM_OK;
}

const rgm_file_format rgm_metis_format = {.name = "metis",
                                          .aliases = "",
                                          .extensions = "metis graph mgraph",
                                          .read = read_metis,
                                          .begin = write_metis};
