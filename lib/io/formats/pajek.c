/* Pajek's networks (.net) and projects (.paj), of which the first network is read. */
#include "io/format.h"
#include "io/formats/entities.h"
#include "io/formats/provenance_write.h"

typedef enum {
    SKIPPED,
    VERTICES,
    PAIRS,
    LISTS,
    MATRIX
} section_kind;

typedef struct {
    rgm_reader *reader;
    section_kind section;
    rgm_edge_kind kind;
    unsigned announced; /* The kinds of all the sections, even empty ones. */
    bool in_other_object;
    bool has_vertices;
    bool is_done;
    bool has_relations;  /* One with a number other than 1. */
    uint64_t first_mode; /* In a two-mode network, how many nodes are in the first. Else 0. */
    uint64_t cells_read;
    rgm_names *labels;
    rgm_keyed_list *labelled; /* Nodes, with the indexes of their labels. */
} pajek_reader;

static uint64_t matrix_columns(const pajek_reader *self)
{
    return self->reader->n - self->first_mode;
}

static uint64_t matrix_cells(const pajek_reader *self)
{
    return (self->first_mode ? self->first_mode : self->reader->n) * matrix_columns(self);
}

static rgm_status close_section(pajek_reader *self)
{
    if (self->section == MATRIX && self->cells_read > 0 && self->cells_read < matrix_cells(self)) {
        return RGM_BROKEN(&self->reader->source,
                          "the matrix ends after %" PRIu64 " of its %" PRIu64 " entries",
                          self->cells_read, matrix_cells(self));
    }
    self->section = SKIPPED;
    self->cells_read = 0;
    return RGM_OK;
}

static rgm_status open_vertices(pajek_reader *self, rgm_span line)
{
    rgm_reader *reader = self->reader;
    RGM_TRY(rgm_reader_set_count(reader, rgm_span_word(&line)));
    if (rgm_span_digits(rgm_span_word(&line), &self->first_mode) && self->first_mode > reader->n) {
        return RGM_BROKEN(&reader->source, "the first mode has more nodes than the network");
    }
    self->has_vertices = true;
    self->section = VERTICES;
    return RGM_OK;
}

static rgm_status open_section(pajek_reader *self, rgm_span line)
{
    rgm_source *source = &self->reader->source;
    rgm_span word = rgm_span_word(&line);
    RGM_TRY(close_section(self));
    if (rgm_span_among(word, "*partition *vector *permutation *cluster *hierarchy")) {
        self->in_other_object = true;
        return RGM_OK;
    }
    bool is_network = rgm_span_among(word, "*network");
    self->in_other_object &= !is_network;
    if (self->in_other_object || rgm_span_among(word, "*description")) {
        return RGM_OK;
    }
    if (is_network || rgm_span_among(word, "*vertices")) {
        self->is_done = self->has_vertices;
        return is_network || self->is_done ? RGM_OK : open_vertices(self, line);
    }
    if (!rgm_span_among(word, "*arcs *edges *arcslist *edgeslist *matrix")) {
        return RGM_BROKEN(source, "'%.*s' is not a section of a Pajek network", RGM_QUOTE(word));
    }
    if (!self->has_vertices) {
        return RGM_BROKEN(source, "'%.*s' comes before *Vertices", RGM_QUOTE(word));
    }
    self->section = rgm_span_among(word, "*matrix")        ? MATRIX
                    : rgm_span_among(word, "*arcs *edges") ? PAIRS
                                                           : LISTS;
    bool is_two_way =
        rgm_span_starts(word, "*edges") || (self->section == MATRIX && self->first_mode);
    self->kind = is_two_way ? RGM_EDGES : RGM_ARCS;
    self->announced |= self->kind;
    rgm_span relation = rgm_span_word(&line);
    self->has_relations |= rgm_span_opens_with(relation, ':') && !rgm_span_is(relation, ":1");
    return RGM_OK;
}

static rgm_status read_vertex(pajek_reader *self, rgm_span line)
{
    rgm_reader *reader = self->reader;
    rgm_node node;
    RGM_TRY(rgm_reader_node(reader, rgm_span_word(&line), &node));
    line = rgm_span_trim(line);
    if (line.length == 0) {
        return RGM_OK;
    }
    rgm_span label;
    if (line.text[0] == '"') {
        line = rgm_span_from(line, 1);
        if (!memchr(line.text, '"', line.length)) {
            return RGM_BROKEN(&reader->source, "a quote is never closed");
        }
        label = rgm_span_cut(&line, '"');
    } else {
        label = rgm_span_word(&line);
    }
    RGM_TRY(rgm_keyed_list_add(reader->context, self->labelled,
                               (rgm_entry){node, {.integer = self->labels->count}}));
    RGM_TRY(rgm_names_add(reader->context, self->labels, label.text, label.length));
    rgm_unescape_last_name(self->labels);
    return RGM_OK;
}

static rgm_status read_pair(pajek_reader *self, rgm_span line)
{
    rgm_node u;
    rgm_node v;
    rgm_span first = rgm_span_word(&line);
    if (first.text[first.length - 1] == ':') { /* The number of a relation. */
        self->has_relations |= !rgm_span_is(first, "1:");
        first = rgm_span_word(&line);
    }
    RGM_TRY(rgm_reader_node(self->reader, first, &u));
    RGM_TRY(rgm_reader_node(self->reader, rgm_span_word(&line), &v));
    rgm_span weight = rgm_span_word(&line);
    bool is_number = weight.length > 0 && strchr("0123456789+-.", weight.text[0]);
    return rgm_reader_add(self->reader, u, v, self->kind, is_number ? weight : RGM_NO_SPAN);
}

static rgm_status read_list(const pajek_reader *self, rgm_span line)
{
    rgm_node u;
    RGM_TRY(rgm_reader_node(self->reader, rgm_span_word(&line), &u));
    for (rgm_span word; (word = rgm_span_word(&line)).length > 0;) {
        rgm_node v; /* A minus sign marks a line that Pajek draws dotted. */
        RGM_TRY(rgm_reader_node(self->reader, rgm_span_from(word, word.text[0] == '-'), &v));
        RGM_TRY(rgm_reader_add_real(self->reader, u, v, self->kind, 1));
    }
    return RGM_OK;
}

static rgm_status read_cells(pajek_reader *self, rgm_span line)
{
    rgm_reader *reader = self->reader;
    for (rgm_span word; (word = rgm_span_word(&line)).length > 0; self->cells_read++) {
        double value;
        if (self->cells_read == matrix_cells(self)) {
            return RGM_BROKEN(&reader->source, "the matrix has more than its %" PRIu64 " entries",
                              matrix_cells(self));
        }
        if (!rgm_span_real(word, false, &value)) {
            return RGM_BROKEN(&reader->source, "the entry '%.*s' is not a number", RGM_QUOTE(word));
        }
        if (value != 0) {
            uint64_t u = self->cells_read / matrix_columns(self);
            uint64_t v = self->cells_read % matrix_columns(self) + self->first_mode;
            reader->weighted |= value != 1;
            RGM_TRY(rgm_reader_add_real(reader, (rgm_node)u, (rgm_node)v, self->kind, value));
        }
    }
    return RGM_OK;
}

/* A node with no label is named by its number, unless the file is far too small for so many. */
static rgm_status name_nodes(const pajek_reader *self)
{
    const uint64_t nodes_per_line = 1024;
    rgm_reader *reader = self->reader;
    rgm_keyed_list *labelled = self->labelled;
    if (labelled->count == 0) {
        return RGM_OK;
    }
    if (reader->n / nodes_per_line > reader->source.line) {
        rgm_put_note(reader->report, "The labels are ignored, since almost no node has one.");
        return RGM_OK;
    }
    RGM_TRY(rgm_keyed_list_sort(reader->context, labelled));
    for (uint64_t node = 0, next = 0; node < reader->n; node++) {
        char digits[RGM_DECIMAL_SIZE];
        rgm_span name = rgm_span_of_number(digits, node + 1);
        for (; next < labelled->count && labelled->items[next].key == node; next++) {
            name = rgm_name_at(self->labels, labelled->items[next].integer);
        }
        RGM_TRY(node % (64 * nodes_per_line) == 0 ? rgm_poll(reader->context) : RGM_OK);
        RGM_TRY(rgm_names_add(reader->context, &reader->names, name.text, name.length));
    }
    return RGM_OK;
}

static rgm_status read_line(pajek_reader *self, rgm_span line)
{
    if (line.text[0] == '*') {
        return open_section(self, line);
    }
    switch (self->section) {
    case VERTICES:
        return read_vertex(self, line);
    case PAIRS:
        return read_pair(self, line);
    case LISTS:
        return read_list(self, line);
    case MATRIX:
        return read_cells(self, line);
    default:
        return RGM_OK;
    }
}

static rgm_status read_pajek(rgm_reader *reader)
{
    RGM_NAMES(labels);
    RGM_KEYED_LIST(labelled);
    pajek_reader self = {.reader = reader, .labels = &labels, .labelled = &labelled};
    for (rgm_span line; !self.is_done && rgm_source_content(&reader->source, "%#", &line);) {
        RGM_TRY(read_line(&self, line));
    }
    RGM_TRY(reader->source.status);
    RGM_TRY(close_section(&self));
    if (!self.has_vertices) {
        return RGM_BROKEN(&reader->source, "the file ends with no network's *Vertices line; if it "
                                           "is not Pajek's, give --format");
    }
    if (self.announced == RGM_UNSTATED && labelled.count > 0 && labelled.count < reader->n) {
        return RGM_BROKEN(&reader->source, "the file ends among its vertices, so it is truncated");
    }
    if (self.announced == RGM_UNSTATED) {
        rgm_put_note(reader->report, "The file has no *Arcs, *Edges or *Matrix section.");
    }
    if (self.has_relations) {
        rgm_put_note(reader->report, "The network's relations are read as one.");
    }
    if (self.is_done) {
        rgm_put_note(reader->report, "The file has several networks; only the first is read.");
    }
    if (reader->kinds == RGM_UNSTATED) {
        reader->kinds = self.announced == RGM_ARCS ? RGM_ARCS : RGM_EDGES;
    }
    return name_nodes(&self);
}

/* NetworkX needs a line for every vertex. */
static rgm_status begin_pajek(rgm_output *output)
{
    if (output->options.spec) {
        rgm_write_provenance(output, '%', "graph");
    }
    rgm_write_number(output, "*Vertices ", output->n);
    for (uint64_t node = 0; node < output->n && output->text.status == RGM_OK; node++) {
        rgm_write_number(output, "\n", node + 1);
        rgm_write_text(&output->text, " \"");
        rgm_write_escaped_name(output, node, RGM_ESCAPE_PAJEK);
        rgm_write_byte(output, '"');
    }
    rgm_write_text(&output->text, output->directed ? "\n*Arcs\n" : "\n*Edges\n");
    return RGM_OK;
}

static void write_pairs(rgm_output *output, const rgm_node *ends, size_t count)
{
    static const rgm_edge_pattern pattern = {.between = " ", .after = "\n", .first_number = 1};
    rgm_write_edges(output, &pattern, ends, count);
}

const rgm_format_writer rgm_pajek_writer = {.begin = begin_pajek, .write_edges = write_pairs};

const rgm_file_format rgm_pajek_format = {.name = "pajek",
                                          .aliases = "",
                                          .extensions = "net paj pajek",
                                          .read = read_pajek,
                                          .writer = &rgm_pajek_writer};
