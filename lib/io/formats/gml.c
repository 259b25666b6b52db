/* Reads GML: nested lists of keys and values. Only the first graph's nodes and edges are kept, and
 * their numbers and strings are their attributes. */
#include "core/pace.h"
#include "io/format.h"
#include "io/formats/entities.h"
#include "io/formats/listing.h"

#include <stdlib.h>

typedef enum {
    END,
    WORD,
    STRING,
    OPEN,
    CLOSE
} token_kind;

/* The keys that matter. Those before KEY_DIRECTED are the ids of a node or an edge. */
typedef enum {
    KEY_ID,
    KEY_SOURCE,
    KEY_TARGET,
    KEY_DIRECTED,
    KEY_GRAPH,
    KEY_NODE,
    KEY_EDGE,
    KEY_OTHER
} gml_key;

typedef struct {
    rgm_reader *reader;
    rgm_span rest; /* Of the line. */
    token_kind kind;
    rgm_span token;
    char *joined; /* A string that runs over several lines. */
    size_t joined_capacity;
    bool takes_declarations;    /* Our declarations count only before the first node or edge. */
    rgm_names values;           /* Of the current node or edge. */
    size_t field[KEY_DIRECTED]; /* One more than an index of `values`, or 0. */
    rgm_edge_kind edge_kind;    /* What the current edge states. */
    rgm_keyed_list edge_kinds;  /* The edges that state their own direction, as Gephi's do. */
    rgm_listing listing;
} gml_reader;

static void gml_reader_clear(gml_reader *self)
{
    free(self->joined);
    rgm_names_clear(&self->values);
    rgm_keyed_list_clear(&self->edge_kinds);
    rgm_listing_clear(&self->listing);
}

/* Our own files declare each attribute: "# librgm node|edge ROLE TYPE KEY NAME". */
static rgm_status read_declaration(gml_reader *self, rgm_span line)
{
    if (!rgm_span_starts(line, "# librgm node ") && !rgm_span_starts(line, "# librgm edge ")) {
        return RGM_OK;
    }
    line = rgm_span_from(line, strlen("# librgm "));
    rgm_listed_key like = {rgm_span_is(rgm_span_word(&line), "node") ? RGM_OF_NODES : RGM_OF_EDGES,
                           .is_ours = true};
    rgm_span role = rgm_span_word(&line);
    while (like.role < RGM_ROLE_NAME && !rgm_span_is(role, rgm_role_word(like.role))) {
        like.role++;
    }
    like.type = rgm_type_named(rgm_span_word(&line));
    rgm_span id = rgm_span_word(&line);
    if (like.role == RGM_ROLE_NAME || like.type == RGM_INFERRED_TYPE) {
        return RGM_OK;
    }
    RGM_NAMES(name);
    rgm_listed_key *key;
    RGM_TRY(rgm_add_percent_decoded(self->reader->context, &name, rgm_span_word(&line)));
    RGM_TRY(rgm_listing_declare(&self->listing, id, rgm_name_at(&name, 0), &like, &key));
    if (like.of == RGM_OF_NODES && rgm_span_is(rgm_name_at(&name, 0), "label")) {
        /* That attribute has another key, so the key `label` needs another column. */
        like = (rgm_listed_key){RGM_OF_NODES, .role = RGM_ROLE_LABEL};
        return rgm_listing_declare(&self->listing, rgm_span_of("label"), rgm_span_of("\177label"),
                                   &like, &key);
    }
    return RGM_OK;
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
        if (rest.length > 0 && self->takes_declarations) {
            RGM_TRY(read_declaration(self, rest));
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
    static const rgm_span keys[KEY_OTHER] = {{"id", 2},       {"source", 6}, {"target", 6},
                                             {"directed", 8}, {"graph", 5},  {"node", 4},
                                             {"edge", 4}};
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

/* Reads a key. The kind is CLOSE or END if the list is over. */
static rgm_status next_key(gml_reader *self, bool is_nested, gml_key *key)
{
    RGM_TRY(next_token(self));
    if (self->kind == (is_nested ? CLOSE : END)) {
        return RGM_OK;
    }
    if (self->kind == END) {
        return RGM_BROKEN(&self->reader->source, "the file is truncated: a list or a key is open");
    }
    if (self->kind != WORD || opens_number(self->token.text[0])) {
        return RGM_BROKEN(&self->reader->source, "expected a key, not '%.*s'",
                          RGM_QUOTE(self->token));
    }
    *key = key_of(self->token);
    return RGM_OK;
}

/* Reads the first token of a value. */
static rgm_status next_value(gml_reader *self)
{
    RGM_TRY(next_token(self));
    if (self->kind == END || self->kind == CLOSE) {
        return RGM_BROKEN(&self->reader->source,
                          self->kind == END ? "the file is truncated: a list or a key is open"
                                            : "a key has no value");
    }
    return RGM_OK;
}

static rgm_status next_pair(gml_reader *self, bool is_nested, gml_key *key)
{
    RGM_TRY(next_key(self, is_nested, key));
    return self->kind == WORD ? next_value(self) : RGM_OK;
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

/* Adds the token to `values`, with its references replaced. */
static rgm_status keep_token(gml_reader *self)
{
    RGM_TRY(
        rgm_names_add(self->reader->context, &self->values, self->token.text, self->token.length));
    if (self->kind == STRING) {
        rgm_unescape_last_name(&self->values);
    }
    return RGM_OK;
}

static rgm_status read_direction(const gml_reader *self, rgm_edge_kind *kind)
{
    *kind = rgm_span_among(self->token, "1 true") ? RGM_ARCS : RGM_EDGES;
    return rgm_span_among(self->token, "0 1 false true")
               ? RGM_OK
               : RGM_BROKEN(&self->reader->source, "directed is '%.*s'; it must be 0 or 1",
                            RGM_QUOTE(self->token));
}

/* Of a key that comes twice, as in NetworkX's lists, the first value counts. */
static rgm_status read_attribute(gml_reader *self, uint32_t of)
{
    uint64_t index = of == RGM_OF_NODES ? self->listing.node_count : self->reader->edges.count;
    rgm_listed_key *key;
    RGM_TRY(rgm_listing_find(&self->listing, of, self->token, &key));
    RGM_TRY(next_value(self));
    if (self->kind == OPEN) {
        return skip_value(self);
    }
    if (key->cells && rgm_cells_has(key->cells, index)) {
        rgm_put_note(self->reader->report, "A key that comes twice in one node or edge has only "
                                           "its first value.");
        return RGM_OK;
    }
    if (self->kind == WORD) {
        return rgm_listing_put(&self->listing, key, index, self->token, RGM_CELL_PLAIN);
    }
    bool is_weight = !key->is_ours && (key->role == RGM_ROLE_WEIGHT || key->role == RGM_ROLE_VALUE);
    RGM_TRY(keep_token(self));
    return rgm_listing_put(&self->listing, key, index,
                           rgm_name_at(&self->values, self->values.count - 1),
                           is_weight ? RGM_CELL_QUOTED : RGM_CELL_TEXT);
}

static rgm_status read_fields(gml_reader *self, uint32_t of)
{
    rgm_names_reset(&self->values);
    self->edge_kind = RGM_UNSTATED;
    memset(self->field, 0, sizeof self->field);
    for (;;) {
        gml_key key = KEY_OTHER;
        RGM_TRY(next_key(self, true, &key));
        if (self->kind == CLOSE) {
            return RGM_OK;
        }
        if (key > (of == RGM_OF_NODES ? KEY_ID : KEY_DIRECTED)) {
            RGM_TRY(read_attribute(self, of));
            continue;
        }
        RGM_TRY(next_value(self));
        if (self->kind == OPEN) {
            RGM_TRY(skip_value(self));
        } else if (key == KEY_DIRECTED) {
            RGM_TRY(read_direction(self, &self->edge_kind));
        } else if (self->field[key]) {
            return RGM_BROKEN(&self->reader->source, "an id, a source or a target comes twice");
        } else {
            RGM_TRY(keep_token(self));
            self->field[key] = self->values.count;
        }
    }
}

static rgm_span field(const gml_reader *self, gml_key key)
{
    return rgm_name_at(&self->values, self->field[key] - 1);
}

static rgm_status read_node(gml_reader *self)
{
    RGM_TRY(read_fields(self, RGM_OF_NODES));
    return self->field[KEY_ID] ? rgm_listing_add_node(&self->listing, field(self, KEY_ID))
                               : RGM_BROKEN(&self->reader->source, "a node has no id");
}

static rgm_status read_edge(gml_reader *self)
{
    rgm_reader *reader = self->reader;
    rgm_node_list *nodes = &self->listing.nodes;
    RGM_TRY(read_fields(self, RGM_OF_EDGES));
    if (!self->field[KEY_SOURCE] || !self->field[KEY_TARGET]) {
        return RGM_BROKEN(&reader->source, "an edge has no %s",
                          self->field[KEY_SOURCE] ? "target" : "source");
    }
    if (self->edge_kind != RGM_UNSTATED) {
        RGM_TRY(rgm_keyed_list_add(reader->context, &self->edge_kinds,
                                   (rgm_entry){reader->edges.count, {.integer = self->edge_kind}}));
    }
    rgm_span source = field(self, KEY_SOURCE);
    rgm_span target = field(self, KEY_TARGET);
    rgm_node u;
    rgm_node v;
    if (rgm_node_list_find_serial(nodes, source.text, &u) &&
        rgm_node_list_find_serial(nodes, target.text, &v)) {
        return rgm_reader_add_real(reader, u, v, RGM_UNSTATED, 1);
    }
    RGM_TRY(rgm_add_edge_by_ids(reader, source, target, RGM_UNSTATED, RGM_NO_SPAN));
    return rgm_node_list_notice(reader, nodes);
}

/* An edge that states no direction has the graph's, which may be stated after it. */
static rgm_status settle_kinds(const gml_reader *self, rgm_edge_kind graph_kind)
{
    rgm_reader *reader = self->reader;
    const rgm_keyed_list *stated = &self->edge_kinds;
    reader->kinds = stated->count == 0 || stated->count < reader->edges.count ? graph_kind : 0;
    if (stated->count == 0) {
        return RGM_OK;
    }
    RGM_TRY(rgm_reserve(reader->context, &reader->kind_of, &reader->kind_capacity,
                        reader->edges.count, sizeof *reader->kind_of));
    memset(reader->kind_of, (int)graph_kind, reader->edges.count);
    RGM_FOR_POLLED (reader->context, i, stated->count) {
        reader->kind_of[stated->items[i].key] = (uint8_t)stated->items[i].integer;
        reader->kinds |= (unsigned)stated->items[i].integer;
    }
    return RGM_OK;
}

static rgm_status read_graph(gml_reader *self)
{
    rgm_edge_kind kind = RGM_EDGES;
    for (self->takes_declarations = true;;) {
        gml_key key = KEY_OTHER;
        RGM_TRY(next_pair(self, true, &key));
        if (self->kind == CLOSE) {
            self->takes_declarations = false;
            return settle_kinds(self, kind);
        }
        if (self->kind == OPEN && (key == KEY_NODE || key == KEY_EDGE)) {
            self->takes_declarations = false;
            RGM_TRY(key == KEY_NODE ? read_node(self) : read_edge(self));
        } else {
            RGM_TRY(key == KEY_DIRECTED ? read_direction(self, &kind) : skip_value(self));
        }
    }
}

static rgm_status read_gml(rgm_reader *reader)
{
    __attribute__((cleanup(gml_reader_clear)))
    gml_reader self = {.reader = reader, .listing.reader = reader};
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
    return rgm_listing_finish(&self.listing, RGM_NAMED_BY_LABELS);
}

const rgm_file_format rgm_gml_format = {
    .name = "gml", .aliases = "", .extensions = "gml", .read = read_gml, .writer = &rgm_gml_writer};
