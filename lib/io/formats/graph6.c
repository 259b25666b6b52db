/* Reads nauty's graph6, sparse6 and digraph6, as McKay's formats.txt defines them. A line is a
 * graph, and each of its bytes is 63 plus six bits. Only the first graph is read. */
#include "core/pace.h"
#include "io/format.h"

enum {
    BIAS = 63,
    BITS_PER_BYTE = 6,
    MORE_FOLLOWS = 126 /* In place of the first byte of the node count. */
};

typedef struct {
    char mark; /* ':' for sparse6, '&' for digraph6, and 0 for graph6. */
    uint64_t n;
    rgm_span bits;
} encoded_graph;

static unsigned bit_at(rgm_span bits, uint64_t index)
{
    unsigned value = (unsigned)bits.text[index / BITS_PER_BYTE] - BIAS;
    return value >> (BITS_PER_BYTE - 1 - index % BITS_PER_BYTE) & 1;
}

static uint64_t number_at(rgm_span bits, uint64_t first, unsigned count)
{
    uint64_t number = 0;
    for (unsigned i = 0; i < count; i++) {
        number = number << 1 | bit_at(bits, first + i);
    }
    return number;
}

static uint64_t matrix_bits(const encoded_graph *graph)
{
    return rgm_pair_count(graph->n, graph->mark == '&' ? RGM_DIRECTED | RGM_LOOPS : 0);
}

static rgm_span without_title(rgm_span line)
{
    static const char *const titles[] = {">>graph6<<", ">>sparse6<<", ">>digraph6<<"};
    for (size_t i = 0; i < RGM_COUNT_OF(titles); i++) {
        if (rgm_span_starts(line, titles[i])) {
            return rgm_span_from(line, strlen(titles[i]));
        }
    }
    return line;
}

/* Returns what is wrong with the line, or NULL. */
static const char *split_line(rgm_span line, encoded_graph *graph)
{
    line = without_title(line);
    bool has_mark = rgm_span_opens_with(line, ':') || rgm_span_opens_with(line, '&');
    graph->mark = has_mark ? line.text[0] : '\0';
    line = rgm_span_from(line, has_mark);
    for (size_t i = 0; i < line.length; i++) {
        if (line.text[i] < BIAS || line.text[i] > MORE_FOLLOWS) {
            return "graph6 and sparse6 have only the characters from '?' to '~'";
        }
    }
    size_t marks = 0;
    while (marks < rgm_min(2, line.length) && line.text[marks] == MORE_FOLLOWS) {
        marks++;
    }
    size_t bytes = marks == 0 ? 1 : 3 * marks;
    if (line.length < marks + bytes) {
        return "the line ends within its number of nodes";
    }
    graph->n = number_at(rgm_span_from(line, marks), 0, (unsigned)bytes * BITS_PER_BYTE);
    graph->bits = rgm_span_from(line, marks + bytes);
    if (graph->n > UINT32_MAX) {
        return "the number of nodes passes the limit of 4294967295";
    }
    if (graph->mark != ':' &&
        graph->bits.length != rgm_divide_up(matrix_bits(graph), BITS_PER_BYTE)) {
        return "the line's length does not suit its number of nodes, so it is truncated or not "
               "graph6";
    }
    return NULL;
}

bool rgm_is_graph6(rgm_span line)
{
    encoded_graph graph;
    return without_title(line).length < line.length || !split_line(line, &graph);
}

/* graph6 has the upper triangle column by column, and digraph6 the whole matrix row by row. */
static rgm_status read_matrix(rgm_reader *reader, const encoded_graph *graph)
{
    bool is_directed = graph->mark == '&';
    uint64_t line = is_directed ? 0 : 1;
    uint64_t line_start = 0;
    uint64_t count = matrix_bits(graph);
    RGM_FOR_POLLED (reader->context, byte, graph->bits.length) {
        for (unsigned left = (unsigned)graph->bits.text[byte] - BIAS; left != 0;) {
            unsigned top = 31 - (unsigned)__builtin_clz(left);
            uint64_t index = BITS_PER_BYTE * byte + (BITS_PER_BYTE - 1 - top);
            left ^= 1U << top;
            if (index >= count) {
                return RGM_BROKEN(&reader->source, "the bits after the matrix are not 0");
            }
            for (uint64_t length; index - line_start >= (length = is_directed ? graph->n : line);
                 line++) {
                line_start += length;
            }
            rgm_node across = (rgm_node)(index - line_start);
            RGM_TRY(rgm_reader_add_real(reader, is_directed ? (rgm_node)line : across,
                                        is_directed ? across : (rgm_node)line, RGM_UNSTATED, 1));
        }
    }
    return RGM_OK;
}

/* Each item is a bit that moves on to the next node, and a number: a node to jump to if it is
 * ahead, and else a neighbour. The padding runs past the last node. */
static rgm_status read_sparse(rgm_reader *reader, const encoded_graph *graph)
{
    unsigned width = graph->n > 1 ? 64 - (unsigned)__builtin_clzll(graph->n - 1) : 0;
    uint64_t node = 0;
    RGM_FOR_POLLED (reader->context, item, graph->bits.length * BITS_PER_BYTE / (width + 1)) {
        node += bit_at(graph->bits, item * (width + 1));
        uint64_t other = number_at(graph->bits, item * (width + 1) + 1, width);
        if (node >= graph->n || other >= graph->n) {
            bool is_padding = item * (width + 1) / BITS_PER_BYTE + 1 >= graph->bits.length;
            return is_padding ? RGM_OK
                              : RGM_BROKEN(&reader->source, "an edge ends beyond the last node");
        }
        if (other > node) {
            node = other;
        } else {
            RGM_TRY(rgm_reader_add_real(reader, (rgm_node)other, (rgm_node)node, RGM_UNSTATED, 1));
        }
    }
    return RGM_OK;
}

static rgm_status read_graph6(rgm_reader *reader)
{
    rgm_source *source = &reader->source;
    rgm_span line;
    encoded_graph graph;
    if (!rgm_source_content(source, "", &line)) {
        return RGM_BROKEN(source, "the file is empty");
    }
    const char *fault = split_line(line, &graph);
    if (fault) {
        return RGM_BROKEN(source, "%s", fault);
    }
    reader->n = graph.n;
    RGM_TRY(graph.mark == ':' ? read_sparse(reader, &graph) : read_matrix(reader, &graph));
    reader->kinds = graph.mark == '&' ? RGM_ARCS : RGM_EDGES;
    reader->symmetric = graph.mark != '&';
    if (rgm_source_content(source, "", &line)) {
        rgm_put_note(reader->report, "The file has several graphs; only the first is read.");
    }
    return source->status;
}

const rgm_file_format rgm_graph6_format = {.name = "graph6",
                                           .aliases = "sparse6 digraph6",
                                           .extensions = "g6 s6 d6 graph6 sparse6",
                                           .read = read_graph6};
