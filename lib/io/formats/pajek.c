/* Reads Pajek's networks (.net) and projects (.paj). Of a project it reads the first network, with
 * the partitions and vectors that come before the second. */
#include "io/formats/pajek.h"

#include "core/advice.h"
#include "core/pace.h"
#include "io/format.h"
#include "io/formats/listing.h"

typedef enum {
    SKIPPED,
    VERTICES,
    PAIRS,
    LISTS,
    MATRIX,
    OBJECT /* A partition or a vector. */
} section_kind;

typedef struct {
    rgm_reader *reader;
    section_kind section;
    rgm_edge_kind kind;
    unsigned announced; /* The kinds of all the sections, even empty ones. */
    bool in_other_object;
    bool has_vertices;
    bool is_done;
    uint64_t first_mode; /* In a two-mode network, how many nodes are in the first. Else 0. */
    uint64_t cells_read;
    rgm_names labels;
    rgm_keyed_list labelled; /* Nodes, with the indexes of their labels. */
    rgm_names scratch;
    rgm_pajek_objects objects;

    rgm_name_table relations; /* Their numbers. */
    rgm_names relation_names; /* For each, its name, or else its number. */
    rgm_node relation;        /* That of the section, or NO_RELATION. */
    rgm_cells *relation_cells;
} pajek_reader;

#define NO_RELATION UINT32_MAX

static void pajek_reader_clear(pajek_reader *self)
{
    rgm_names_clear(&self->labels);
    rgm_keyed_list_clear(&self->labelled);
    rgm_names_clear(&self->scratch);
    rgm_pajek_objects_clear(&self->objects);
    rgm_name_table_clear(&self->relations);
    rgm_names_clear(&self->relation_names);
}

/* `name` is the rest of the line on which the relation's `number` first appears. */
static rgm_status find_relation(pajek_reader *self, rgm_span number, rgm_span name,
                                rgm_node *relation)
{
    rgm_reader *reader = self->reader;
    RGM_TRY(rgm_name_table_add(reader->context, &self->relations, number, relation));
    if (*relation < self->relation_names.count) {
        return RGM_OK;
    }
    name = rgm_span_trim(name).length > 0 ? name : number;
    return rgm_take_pajek_text(reader, &name, &self->relation_names);
}

/* Gives its relation to the edge that was added last. */
static rgm_status put_relation(pajek_reader *self, rgm_node relation)
{
    rgm_reader *reader = self->reader;
    if (relation == NO_RELATION) {
        return RGM_OK;
    }
    if (!self->relation_cells) {
        RGM_TRY(rgm_reader_column(reader, RGM_OF_EDGES, rgm_span_of("relation"),
                                  RGM_ATTRIBUTE_CATEGORY, &self->relation_cells));
    }
    return rgm_put_sparse(reader, RGM_OF_EDGES, self->relation_cells, reader->edges.count - 1,
                          rgm_name_at(&self->relation_names, relation), RGM_CELL_TEXT);
}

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
    if (self->section == OBJECT && !self->objects.open && rgm_span_among(word, "*vertices")) {
        return rgm_read_pajek_object(self->reader, &self->objects, word);
    }
    RGM_TRY(close_section(self));
    if (rgm_span_among(word, "*partition *vector")) {
        self->in_other_object = true;
        self->section = OBJECT;
        return rgm_open_pajek_object(self->reader, &self->objects, word, line);
    }
    if (rgm_span_among(word, "*permutation *cluster *hierarchy")) {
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
    self->relation = NO_RELATION;
    if (!rgm_span_opens_with(relation, ':')) {
        return RGM_OK;
    }
    relation = relation.length > 1 ? rgm_span_from(relation, 1) : rgm_span_word(&line);
    return find_relation(self, relation, line, &self->relation);
}

static rgm_status read_vertex(pajek_reader *self, rgm_span line)
{
    rgm_reader *reader = self->reader;
    rgm_node node;
    RGM_TRY(rgm_reader_node(reader, rgm_span_word(&line), &node));
    if (rgm_span_trim(line).length == 0) {
        return RGM_OK;
    }
    RGM_TRY(rgm_keyed_list_add(reader->context, &self->labelled,
                               (rgm_entry){node, {.integer = self->labels.count}}));
    RGM_TRY(rgm_take_pajek_text(reader, &line, &self->labels));
    return line.length > 0
               ? rgm_read_pajek_parameters(reader, RGM_OF_NODES, node, line, &self->scratch)
               : RGM_OK;
}

static rgm_status read_pair(pajek_reader *self, rgm_span line)
{
    rgm_reader *reader = self->reader;
    rgm_node u;
    rgm_node v;
    rgm_node relation = self->relation;
    rgm_span first = rgm_span_word(&line);
    if (first.text[first.length - 1] == ':') {
        RGM_TRY(find_relation(self, rgm_span_cut(&first, ':'), RGM_NO_SPAN, &relation));
        first = rgm_span_word(&line);
    }
    RGM_TRY(rgm_reader_node(reader, first, &u));
    RGM_TRY(rgm_reader_node(reader, rgm_span_word(&line), &v));
    rgm_span rest = line;
    rgm_span weight = rgm_span_word(&rest);
    /* A missing or infinite weight must not pass for a parameter, or the edge would weigh 1. */
    bool is_number = weight.length > 0 && (strchr("0123456789+-.", weight.text[0]) ||
                                           rgm_span_among(weight, "nan na inf infinity"));
    RGM_TRY(rgm_reader_add(reader, u, v, self->kind, is_number ? weight : RGM_NO_SPAN));
    rest = is_number ? rest : line;
    if (rest.length > 0) {
        RGM_TRY(rgm_read_pajek_parameters(reader, RGM_OF_EDGES, reader->edges.count - 1, rest,
                                          &self->scratch));
    }
    return put_relation(self, relation);
}

static rgm_status read_list(pajek_reader *self, rgm_span line)
{
    rgm_node u;
    RGM_TRY(rgm_reader_node(self->reader, rgm_span_word(&line), &u));
    for (rgm_span word; (word = rgm_span_word(&line)).length > 0;) {
        rgm_node v; /* A minus sign marks a line that Pajek draws dotted. */
        RGM_TRY(rgm_reader_node(self->reader, rgm_span_from(word, word.text[0] == '-'), &v));
        RGM_TRY(rgm_reader_add_real(self->reader, u, v, self->kind, 1));
        RGM_TRY(put_relation(self, self->relation));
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
            RGM_TRY(put_relation(self, self->relation));
        }
    }
    return RGM_OK;
}

/* A node with no label is named by its number. If the file declares far more nodes than it has
 * lines, the labels are ignored instead, since naming them all would take too much memory. */
static rgm_status name_nodes(pajek_reader *self)
{
    const uint64_t nodes_per_line = 1024;
    rgm_reader *reader = self->reader;
    rgm_keyed_list *labelled = &self->labelled;
    if (labelled->count == 0) {
        return RGM_OK;
    }
    if (reader->n / nodes_per_line > reader->source.line) {
        rgm_put_note(reader->report, "The labels are ignored, since almost no node has one.");
        return RGM_OK;
    }
    RGM_TRY(rgm_keyed_list_sort(reader->context, labelled));
    uint64_t next = 0;
    RGM_FOR_POLLED (reader->context, node, reader->n) {
        char digits[RGM_DECIMAL_SIZE];
        rgm_span name = rgm_span_of_number(digits, node + 1);
        for (; next < labelled->count && labelled->items[next].key == node; next++) {
            name = rgm_name_at(&self->labels, labelled->items[next].integer);
        }
        RGM_TRY(rgm_names_add(reader->context, &reader->names, name.text, name.length));
    }
    return RGM_OK;
}

static rgm_status read_line(pajek_reader *self, rgm_span line)
{
    if (line.text[0] == '*') {
        return open_section(self, line);
    }
    if (self->section == OBJECT) {
        return rgm_read_pajek_object(self->reader, &self->objects, line);
    }
    if (line.text[0] == '%' || line.text[0] == '#') {
        return RGM_OK;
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
    __attribute__((cleanup(pajek_reader_clear))) pajek_reader self = {.reader = reader};
    for (rgm_span line; !self.is_done && rgm_source_content(&reader->source, "", &line);) {
        RGM_TRY(read_line(&self, line));
    }
    RGM_TRY(reader->source.status);
    RGM_TRY(close_section(&self));
    if (!self.has_vertices) {
        return RGM_BROKEN(&reader->source,
                          "the file ends with no network's *Vertices line; if it "
                          "is not Pajek's, give %s",
                          RGM_OPTION(reader->context, "format", "NAME"));
    }
    if (self.announced == RGM_UNSTATED && self.labelled.count > 0 &&
        self.labelled.count < reader->n) {
        return RGM_BROKEN(&reader->source, "the file ends among its vertices, so it is truncated");
    }
    if (self.announced == RGM_UNSTATED) {
        rgm_put_note(reader->report, "The file has no *Arcs, *Edges or *Matrix section.");
    }
    if (self.relations.names.count > 1) {
        rgm_put_note(reader->report, "The network's relations are read as one graph, with the "
                                     "edge attribute 'relation'.");
    }
    if (self.is_done) {
        rgm_put_note(reader->report, "The file has several networks; only the first is read.");
    }
    if (reader->kinds == RGM_UNSTATED) {
        reader->kinds = self.announced == RGM_ARCS ? RGM_ARCS : RGM_EDGES;
    }
    if (self.first_mode > 0 && (self.first_mode < reader->n || reader->edges.count == 0)) {
        RGM_TRY(rgm_memory_require(reader->context, (double)reader->n, "the modes"));
        RGM_TRY(rgm_reader_set_modes(reader, self.first_mode));
    }
    RGM_TRY(rgm_finish_pajek_objects(reader, &self.objects));
    return name_nodes(&self);
}

const rgm_file_format rgm_pajek_format = {.name = "pajek",
                                          .aliases = "",
                                          .extensions = "net paj pajek",
                                          .read = read_pajek,
                                          .writer = &rgm_pajek_writer};
