/* GML: nested lists of keys and values. Only the first graph's nodes and edges are kept. */
#include "io/format.h"
#include "io/formats/entities.h"
#include "io/formats/provenance_write.h"
#include "io/nodes/node_list.h"

#include <stdlib.h>

typedef enum {
    END,
    WORD,
    STRING,
    OPEN,
    CLOSE
} token_kind;

/* The keys that matter. Those before KEY_GRAPH are the fields of a node or an edge. */
typedef enum {
    KEY_ID,
    KEY_SOURCE,
    KEY_TARGET,
    KEY_LABEL,
    KEY_NAME,
    KEY_WEIGHT,
    KEY_VALUE,
    KEY_GRAPH,
    KEY_NODE,
    KEY_EDGE,
    KEY_DIRECTED,
    KEY_OTHER
} gml_key;

typedef struct {
    rgm_reader *reader;
    rgm_span rest; /* Of the line. */
    token_kind kind;
    rgm_span token;
    char *joined; /* A string that runs over several lines. */
    size_t joined_capacity;
    rgm_names values;        /* Of the current node or edge. */
    size_t field[KEY_GRAPH]; /* One more than an index of `values`, or 0. */
    rgm_node_list nodes;
} gml_reader;

static void gml_reader_clear(gml_reader *self)
{
    free(self->joined);
    rgm_names_clear(&self->values);
    rgm_node_list_clear(&self->nodes);
}

/* Takes what follows the opening quote. */
static rgm_status take_string(gml_reader *self)
{
    rgm_source *source = &self->reader->source;
    uint64_t first_line = source->line;
    for (size_t size = 0;;) {
        bool closes = memchr(self->rest.text, '"', self->rest.length);
        self->token = rgm_span_cut(&self->rest, '"');
        if (closes && size == 0) {
            return RGM_OK;
        }
        RGM_TRY(rgm_reserve(source->context, &self->joined, &self->joined_capacity,
                            size + self->token.length + 1, 1));
        memcpy(self->joined + size, self->token.text, self->token.length);
        size += self->token.length;
        if (closes) {
            self->token = (rgm_span){self->joined, size};
            return RGM_OK;
        }
        self->joined[size++] = '\n';
        if (size > RGM_LONGEST_LINE || !rgm_source_line(source, &self->rest)) {
            source->line = first_line;
            return RGM_BROKEN(source, "a quote is never closed");
        }
    }
}

static bool ends_word(char byte)
{
    return (unsigned char)byte <= ' ' || byte == '[' || byte == ']' || byte == '"';
}

static rgm_status next_token(gml_reader *self)
{
    rgm_span rest = self->rest;
    for (;;) {
        while (rest.length > 0 && (unsigned char)rest.text[0] <= ' ') {
            rest = rgm_span_from(rest, 1);
        }
        if (rest.length > 0 && rest.text[0] != '#') {
            break;
        }
        if (!rgm_source_line(&self->reader->source, &self->rest)) {
            self->kind = END;
            return self->reader->source.status;
        }
        rest = self->rest;
    }
    char first = rest.text[0];
    token_kind kind = first == '"' ? STRING : first == '[' ? OPEN : first == ']' ? CLOSE : WORD;
    size_t length = 1;
    while (kind == WORD && length < rest.length && !ends_word(rest.text[length])) {
        length++;
    }
    self->kind = kind;
    self->token = (rgm_span){rest.text, length};
    self->rest = rgm_span_from(rest, length);
    return kind == STRING ? take_string(self) : RGM_OK;
}

static gml_key key_of(rgm_span word)
{
    static const rgm_span keys[KEY_OTHER] = {
        {"id", 2},    {"source", 6}, {"target", 6}, {"label", 5}, {"name", 4},    {"weight", 6},
        {"value", 5}, {"graph", 5},  {"node", 4},   {"edge", 4},  {"directed", 8}};
    gml_key key = KEY_ID;
    char first = rgm_lower_case(word.text[0]);
    while (key < KEY_OTHER && (keys[key].length != word.length || keys[key].text[0] != first ||
                               (memcmp(keys[key].text, word.text, word.length) != 0 &&
                                !rgm_same_letters(keys[key].text, word.text, word.length)))) {
        key++;
    }
    return key;
}

static bool opens_number(char byte)
{
    return rgm_is_digit(byte) || byte == '+' || byte == '-' || byte == '.';
}

/* Reads a key and the first token of its value. The kind is CLOSE or END if the list is over. */
static rgm_status next_pair(gml_reader *self, bool is_nested, gml_key *key)
{
    rgm_source *source = &self->reader->source;
    RGM_TRY(next_token(self));
    if (self->kind == (is_nested ? CLOSE : END)) {
        return RGM_OK;
    }
    if (self->kind != END) {
        if (self->kind != WORD || opens_number(self->token.text[0])) {
            return RGM_BROKEN(source, "expected a key, not '%.*s'", RGM_QUOTE(self->token));
        }
        *key = key_of(self->token);
        RGM_TRY(next_token(self));
    }
    if (self->kind == END || self->kind == CLOSE) {
        return RGM_BROKEN(source, self->kind == END
                                      ? "the file is truncated: a list or a key is open"
                                      : "a key has no value");
    }
    return RGM_OK;
}

static rgm_status skip_value(gml_reader *self)
{
    for (size_t depth = self->kind == OPEN; depth > 0;) {
        gml_key key;
        RGM_TRY(next_pair(self, true, &key));
        depth = depth + (self->kind == OPEN) - (self->kind == CLOSE);
        if (depth > RGM_DEEPEST_NESTING) {
            return RGM_BROKEN(&self->reader->source, "lists nest deeper than the limit of %d",
                              RGM_DEEPEST_NESTING);
        }
    }
    return RGM_OK;
}

static rgm_status read_fields(gml_reader *self)
{
    self->values.count = self->values.size = 0;
    memset(self->field, 0, sizeof self->field);
    for (;;) {
        gml_key key = KEY_OTHER;
        RGM_TRY(next_pair(self, true, &key));
        if (self->kind == CLOSE) {
            return RGM_OK;
        }
        if (self->kind == OPEN || key >= KEY_GRAPH || (self->field[key] && key > KEY_TARGET)) {
            RGM_TRY(skip_value(self));
            continue;
        }
        if (self->field[key]) {
            return RGM_BROKEN(&self->reader->source, "an id, a source or a target comes twice");
        }
        RGM_TRY(rgm_names_add(self->reader->context, &self->values, self->token.text,
                              self->token.length));
        if (self->kind == STRING) {
            rgm_unescape_last_name(&self->values);
        }
        self->field[key] = self->values.count;
    }
}

/* The first of two fields that is there, or a NULL text. */
static rgm_span field(const gml_reader *self, gml_key key, gml_key otherwise)
{
    size_t index = self->field[key] ? self->field[key] : self->field[otherwise];
    return index ? rgm_name_at(&self->values, index - 1) : (rgm_span){0};
}

static rgm_status read_item(gml_reader *self, gml_key item)
{
    rgm_reader *reader = self->reader;
    RGM_TRY(read_fields(self));
    if (item == KEY_NODE) {
        rgm_span id = field(self, KEY_ID, KEY_ID);
        return id.text ? rgm_node_list_declare(reader, &self->nodes, id,
                                               field(self, KEY_LABEL, KEY_NAME))
                       : RGM_BROKEN(&reader->source, "a node has no id");
    }
    rgm_span source = field(self, KEY_SOURCE, KEY_SOURCE);
    rgm_span target = field(self, KEY_TARGET, KEY_TARGET);
    if (!source.text || !target.text) {
        return RGM_BROKEN(&reader->source, "an edge has no %s", source.text ? "target" : "source");
    }
    rgm_node u;
    rgm_node v;
    if (rgm_node_list_find_serial(&self->nodes, source.text, &u) &&
        rgm_node_list_find_serial(&self->nodes, target.text, &v)) {
        return rgm_reader_add(reader, u, v, RGM_UNSTATED, field(self, KEY_WEIGHT, KEY_VALUE));
    }
    RGM_TRY(rgm_add_edge_by_ids(reader, source, target, RGM_UNSTATED,
                                field(self, KEY_WEIGHT, KEY_VALUE)));
    return rgm_node_list_notice(reader, &self->nodes);
}

static rgm_status read_graph(gml_reader *self)
{
    self->reader->kinds = RGM_EDGES;
    for (;;) {
        gml_key key = KEY_OTHER;
        RGM_TRY(next_pair(self, true, &key));
        if (self->kind == CLOSE) {
            return RGM_OK;
        }
        if (key == KEY_DIRECTED) {
            if (!rgm_span_among(self->token, "0 1 false true")) {
                return RGM_BROKEN(&self->reader->source, "directed is '%.*s'; it must be 0 or 1",
                                  RGM_QUOTE(self->token));
            }
            self->reader->kinds = rgm_span_among(self->token, "1 true") ? RGM_ARCS : RGM_EDGES;
        }
        bool is_item = self->kind == OPEN && (key == KEY_NODE || key == KEY_EDGE);
        RGM_TRY(is_item ? read_item(self, key) : skip_value(self));
    }
}

static rgm_status read_gml(rgm_reader *reader)
{
    __attribute__((cleanup(gml_reader_clear))) gml_reader self = {.reader = reader};
    size_t graphs = 0;
    for (;;) {
        gml_key key = KEY_OTHER;
        RGM_TRY(next_pair(&self, false, &key));
        if (self.kind == END) {
            break;
        }
        bool is_graph = key == KEY_GRAPH && self.kind == OPEN;
        RGM_TRY(is_graph && graphs == 0 ? read_graph(&self) : skip_value(&self));
        graphs += is_graph;
    }
    if (graphs == 0) {
        return RGM_BROKEN(&reader->source, "the file ends with no 'graph [', so it is not GML");
    }
    if (graphs > 1) {
        rgm_put_note(reader->report, "The file has several graphs; only the first is read.");
    }
    return rgm_node_list_finish(reader, &self.nodes, true);
}

/* NetworkX needs a label on every node, and to be told of repeated edges. NetworKit needs a line
 * for each key, and nothing above the graph. */
static rgm_status begin_gml(rgm_output *output)
{
    bool repeats;
    RGM_TRY(rgm_output_has_repeats(output, &repeats));
    rgm_write_number(output, "graph [\ndirected ", output->directed);
    rgm_write_text(&output->text, repeats ? "\nmultigraph 1\n" : "\n");
    if (output->options.spec) {
        rgm_write_provenance(output, '#', "graph");
    }
    for (uint64_t node = 0; node < output->n && output->text.status == RGM_OK; node++) {
        rgm_write_number(output, "node [\n  id ", node);
        rgm_write_text(&output->text, "\n  label \"");
        rgm_write_escaped_name(output, node, RGM_ESCAPE_GML);
        rgm_write_text(&output->text, "\"\n]\n");
    }
    return RGM_OK;
}

static void write_edges(rgm_output *output, const rgm_node *ends, size_t count)
{
    static const rgm_edge_pattern pattern = {"edge [\n  source ", "\n  target ", "\n]\n", 0};
    rgm_write_edges(output, &pattern, ends, count);
}

static void end_gml(rgm_output *output)
{
    rgm_write_text(&output->text, "]\n");
}

const rgm_format_writer rgm_gml_writer = {
    .begin = begin_gml, .write_edges = write_edges, .end = end_gml};

const rgm_file_format rgm_gml_format = {
    .name = "gml", .aliases = "", .extensions = "gml", .read = read_gml, .writer = &rgm_gml_writer};
