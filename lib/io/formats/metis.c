/* Reads METIS: "n m [format [constraints]]", then a line of neighbours for each node. The numbers
 * that open a line are the node attributes `size`, and `weight` or `weight1`, `weight2`, ... */
#include "core/advice.h"
#include "io/format.h"
#include "io/table/integer_lines.h"
#include "io/table/symmetry.h"

typedef struct {
    uint64_t edges;
    uint64_t leading; /* Numbers before a node's neighbours: its size and weights. */
    bool has_sizes;
    bool has_weights;
} metis_header;

/* What the lines list. Each end adds its edge's hash to `balance` or takes it away, so that ends
 * that pair up leave 0, with no need to keep or sort them. */
typedef struct {
    uint64_t ends;
    uint64_t balance;
} metis_tally;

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
                          "for another kind of file, give %s",
                          RGM_OPTION(reader->context, "format", "NAME"));
    }
    rgm_span_digits(format, &digits);
    header->has_weights = digits % 10;
    header->has_sizes = digits / 100;
    header->leading = header->has_sizes + (digits / 10 % 10 ? rgm_max(weights, 1) : 0);
    reader->weighted = header->has_weights;
    for (uint64_t i = 0; i < header->leading; i++) {
        char name[RGM_REAL_TEXT_SIZE];
        rgm_cells *cells;
        rgm_format(name, sizeof name, "weight%" PRIu64, i + !header->has_sizes);
        rgm_span column = rgm_span_of(i < header->has_sizes ? "size"
                                      : weights > 1         ? name
                                                            : "weight");
        RGM_TRY(rgm_reader_column(reader, RGM_OF_NODES, column, RGM_INFERRED_TYPE, &cells));
    }
    return RGM_OK;
}

static rgm_status read_plain_neighbors(rgm_reader *reader, rgm_node u, rgm_span *line,
                                       metis_tally *tally)
{
    rgm_node nodes[RGM_NODES_PER_RUN];
    size_t count = rgm_take_nodes(reader, line, nodes);
    RGM_TRY(rgm_edge_list_reserve(reader->context, &reader->edges, count));
    size_t kept = reader->edges.count;
    uint64_t balance = 0;
    for (size_t i = 0; i < count; i++) {
        reader->edges.ends[2 * kept] = u;
        reader->edges.ends[2 * kept + 1] = nodes[i];
        kept += u <= nodes[i];
        balance += rgm_arc_imbalance(u, nodes[i], 0);
    }
    reader->records = reader->edges.count = kept;
    tally->ends += count;
    tally->balance += balance;
    return RGM_OK;
}

static rgm_status read_neighbor(rgm_reader *reader, bool has_weight, rgm_node u, rgm_span *line,
                                metis_tally *tally)
{
    rgm_node v;
    RGM_TRY(rgm_reader_node(reader, rgm_span_word(line), &v));
    rgm_span text = has_weight ? rgm_span_word(line) : RGM_NO_SPAN;
    rgm_entry weight = {0};
    if (has_weight && !rgm_span_real(text, false, &weight.real)) {
        return text.length == 0 ? RGM_BROKEN(&reader->source, "the last neighbour has no weight")
                                : RGM_BROKEN(&reader->source, "the weight '%.*s' is not a number",
                                             RGM_QUOTE(text));
    }
    tally->ends++;
    tally->balance += rgm_arc_imbalance(u, v, weight.integer);
    return u <= v ? rgm_reader_add_real(reader, u, v, RGM_UNSTATED, has_weight ? weight.real : 1)
                  : RGM_OK;
}

static rgm_status read_neighbors(rgm_reader *reader, const metis_header *header, rgm_node u,
                                 rgm_span line, metis_tally *tally)
{
    for (uint64_t i = 0; i < header->leading; i++) {
        rgm_span value = rgm_span_word(&line);
        if (value.length == 0) {
            return RGM_BROKEN(&reader->source, "the node's size or weights are missing");
        }
        RGM_TRY(rgm_reader_put(reader, reader->node_cells.columns[i], u, value, RGM_CELL_PLAIN));
    }
    while ((line = rgm_span_trim(line)).length > 0) {
        if (!header->has_weights) {
            RGM_TRY(read_plain_neighbors(reader, u, &line, tally));
        }
        if (line.length > 0) {
            RGM_TRY(read_neighbor(reader, header->has_weights, u, &line, tally));
        }
    }
    return RGM_OK;
}

static rgm_status read_metis(rgm_reader *reader)
{
    rgm_source *source = &reader->source;
    metis_header header;
    metis_tally tally = {0};
    RGM_TRY(read_header(reader, &header));
    uint64_t header_line = source->line;
    uint64_t node = 0;
    for (rgm_span line; rgm_source_line(source, &line);) {
        line = rgm_span_trim(line);
        if (rgm_span_opens_with(line, '%') || (node == reader->n && line.length == 0)) {
            source->has_dropped_text |= line.length > 0;
            continue;
        }
        if (node == reader->n) {
            return RGM_BROKEN(source,
                              "there are more lines than the METIS header's %" PRIu64
                              " nodes; for another kind of file, give %s",
                              reader->n, RGM_OPTION(reader->context, "format", "NAME"));
        }
        RGM_TRY(read_neighbors(reader, &header, (rgm_node)node++, line, &tally));
    }
    RGM_TRY(source->status);
    /* An editor may have trimmed the empty line of an isolated last node. */
    if (node + 1 < reader->n) {
        return RGM_BROKEN(source, "the file ends after %" PRIu64 " of its %" PRIu64 " nodes", node,
                          reader->n);
    }
    if (tally.balance != 0 || reader->records != header.edges) {
        source->line = header_line;
        return RGM_BROKEN(source,
                          "the METIS header promises %" PRIu64 " edges, each listed at both "
                          "ends, but the lines have %" PRIu64 " ends%s",
                          header.edges, tally.ends,
                          tally.balance != 0 ? " that do not pair up" : "");
    }
    reader->kinds = RGM_EDGES;
    reader->symmetric = true;
    return RGM_OK;
}

const rgm_file_format rgm_metis_format = {.name = "metis",
                                          .aliases = "",
                                          .extensions = "metis graph mgraph",
                                          .read = read_metis,
                                          .writer = &rgm_metis_writer};
