/* GraphML, through expat. The nodes of nested graphs join those of the first graph. */

#include "io/format.h"
#include "io/formats/graphml_write.h"
#include "io/nodes/node_list.h"

#include <expat.h>

enum {
    SMALLEST_PIECE = 128 << 10
};

/* The texts that are kept until their element closes. */
typedef enum {
    ID,
    NAME,
    LABEL,
    WEIGHT,
    DEFAULT_WEIGHT,
    TEXT_COUNT,
    NO_TEXT = TEXT_COUNT
} text_role;

typedef enum {
    OUTSIDE,
    IN_NODE,
    IN_EDGE,
    IN_WEIGHT_KEY
} item_kind;

typedef struct {
    rgm_reader *reader;
    XML_Parser parser;
    rgm_status status;
    rgm_node_list nodes;
    rgm_name_table keys[TEXT_COUNT]; /* The ids of the keys for NAME, LABEL and WEIGHT. */
    rgm_names texts[TEXT_COUNT];     /* One text, or none. */

    size_t depth;
    size_t skipped_from; /* The depth of the element whose content is not GraphML's, or 0. */
    size_t capture_depth;
    text_role capture;
    item_kind item;
    size_t graphs;
    bool has_real_ids;
    rgm_node ends[2];                              /* Of the open edge. */
    rgm_edge_kind kind;                            /* The same. */
    uint8_t edge_default[RGM_DEEPEST_NESTING + 2]; /* At each depth. */
} graphml_reader;

static void graphml_reader_clear(graphml_reader *self)
{
    XML_ParserFree(self->parser);
    rgm_node_list_clear(&self->nodes);
    for (size_t role = 0; role < TEXT_COUNT; role++) {
        rgm_name_table_clear(&self->keys[role]);
        rgm_names_clear(&self->texts[role]);
    }
}

/* Names are short, so that a call of strcmp() would cost more than the comparing. */
RGM_INLINE bool is_word(const char *text, const char *word)
{
    size_t length = strlen(word);
#pragma GCC unroll 10
    for (size_t i = 0; i <= length; i++) {
        if (text[i] != word[i]) {
            return false;
        }
    }
    return true;
}

RGM_INLINE const char *attribute(const char **attributes, const char *name)
{
    for (; *attributes; attributes += 2) {
        if (is_word(attributes[0], name)) {
            return attributes[1];
        }
    }
    return NULL;
}

static bool attribute_among(const char **attributes, const char *name, const char *words)
{
    const char *value = attribute(attributes, name);
    return value && rgm_span_among(rgm_span_of(value), words);
}

/* A NULL text if there is none. */
static rgm_span text_of(const graphml_reader *self, text_role role)
{
    return self->texts[role].count > 0 ? rgm_name_at(&self->texts[role], 0) : (rgm_span){0};
}

static void forget(graphml_reader *self, text_role role)
{
    self->texts[role].count = self->texts[role].size = 0;
}

/* The source, with its line brought up to date. That is too slow to do at every element. */
static rgm_source *located(const graphml_reader *self)
{
    self->reader->source.line = XML_GetCurrentLineNumber(self->parser);
    return &self->reader->source;
}

static rgm_status find_end(graphml_reader *self, const char *id, rgm_node *end)
{
    rgm_reader *reader = self->reader;
    if (rgm_node_list_find_serial(&self->nodes, id, end)) {
        return RGM_OK;
    }
    RGM_TRY(rgm_name_table_add(reader->context, &reader->ids, rgm_span_of(id), end));
    if (*end < self->nodes.count) {
        return RGM_OK;
    }
    located(self);
    return rgm_node_list_notice(reader, &self->nodes);
}

static void on_text(void *user, const char *text, int length);

/* Expat is faster while it has no handler for the blanks between elements. */
static rgm_status start_capture(graphml_reader *self, text_role role)
{
    XML_SetCharacterDataHandler(self->parser, on_text);
    located(self);
    self->capture = role;
    self->capture_depth = self->depth;
    forget(self, role);
    return rgm_names_add(self->reader->context, &self->texts[role], "", 0);
}

/* Ids such as 7, n7 and yEd's n0::n7 were made up by the writer, so a label is the better name. */
static rgm_status finish_node(graphml_reader *self)
{
    rgm_span id = rgm_name_at(&self->texts[ID], 0);
    rgm_span label = text_of(self, self->texts[NAME].count > 0 ? NAME : LABEL);
    self->has_real_ids |= strspn(id.text, "n:0123456789") < id.length;
    self->item = OUTSIDE;
    return rgm_node_list_declare(self->reader, &self->nodes, id, label);
}

static rgm_status finish_edge(graphml_reader *self)
{
    rgm_span weight = text_of(self, self->texts[WEIGHT].count > 0 ? WEIGHT : DEFAULT_WEIGHT);
    while (weight.length > 0 && (unsigned char)weight.text[0] <= ' ') {
        weight = rgm_span_from(weight, 1);
    }
    weight.length = weight.length > 0 ? strcspn(weight.text, " \t\n") : 0;
    self->item = OUTSIDE;
    return rgm_reader_add(self->reader, self->ends[0], self->ends[1], self->kind, weight);
}

static rgm_status finish_item(graphml_reader *self)
{
    return self->item == IN_NODE   ? finish_node(self)
           : self->item == IN_EDGE ? finish_edge(self)
                                   : RGM_OK;
}

static rgm_status open_key(graphml_reader *self, const char **attributes)
{
    const char *id = attribute(attributes, "id");
    bool for_edges = attribute_among(attributes, "for", "edge");
    bool for_nodes = attribute_among(attributes, "for", "node");
    bool for_all = !attribute(attributes, "for") || attribute_among(attributes, "for", "all");
    text_role role = NO_TEXT;
    if ((for_nodes || for_all) && attribute_among(attributes, "attr.name", "name label")) {
        role = attribute_among(attributes, "attr.name", "name") ? NAME : LABEL;
    } else if ((for_edges || for_all) && attribute_among(attributes, "attr.name", "weight")) {
        role = WEIGHT;
    }
    self->item = role == WEIGHT ? IN_WEIGHT_KEY : OUTSIDE;
    rgm_node index;
    return role == NO_TEXT || !id ? RGM_OK
                                  : rgm_name_table_add(self->reader->context, &self->keys[role],
                                                       rgm_span_of(id), &index);
}

static rgm_status open_data(graphml_reader *self, const char **attributes)
{
    const char *key = attribute(attributes, "key");
    self->skipped_from = self->depth;
    for (text_role role = NAME; key && role <= WEIGHT; role++) {
        rgm_node index;
        if (rgm_name_table_find(&self->keys[role], rgm_span_of(key), &index)) {
            return start_capture(self, role);
        }
    }
    return RGM_OK;
}

static rgm_status open_graph(graphml_reader *self, const char **attributes)
{
    if (self->depth == 2 && self->graphs++ > 0) {
        self->skipped_from = self->depth;
        return RGM_OK;
    }
    if (attribute_among(attributes, "edgedefault", "directed undirected")) {
        self->edge_default[self->depth] =
            attribute_among(attributes, "edgedefault", "directed") ? RGM_ARCS : RGM_EDGES;
    } else if (self->depth == 2 &&
               !rgm_reader_has(self->reader, RGM_INPUT_DIRECTED | RGM_INPUT_UNDIRECTED)) {
        rgm_put_note(self->reader->report,
                     "The <graph> has no valid edgedefault, so edges that state no direction are "
                     "undirected; --directed reads arcs.");
    }
    self->edge_default[0] = self->depth == 2 ? self->edge_default[2] : self->edge_default[0];
    return finish_item(self);
}

static rgm_status open_edge(graphml_reader *self, const char **attributes)
{
    RGM_TRY(finish_item(self));
    self->item = IN_EDGE;
    self->kind = self->edge_default[self->depth] == RGM_ARCS ? RGM_ARCS : RGM_EDGES;
    if (attribute(attributes, "directed")) {
        self->kind = attribute_among(attributes, "directed", "true 1") ? RGM_ARCS : RGM_EDGES;
    }
    forget(self, WEIGHT);
    const char *source = attribute(attributes, "source");
    const char *target = attribute(attributes, "target");
    if (!source || !target) {
        return RGM_BROKEN(located(self), "an edge has no %s", source ? "target" : "source");
    }
    if (self->nodes.serial_ids < self->nodes.count) {
        rgm_name_table_prefetch(&self->reader->ids, rgm_span_of(target));
    }
    RGM_TRY(find_end(self, source, &self->ends[0]));
    return find_end(self, target, &self->ends[1]);
}

static rgm_status open_node(graphml_reader *self, const char **attributes)
{
    RGM_TRY(finish_item(self));
    rgm_source *source = located(self);
    const char *id = attribute(attributes, "id");
    if (!id) {
        return RGM_BROKEN(source, "a node has no id");
    }
    self->item = IN_NODE;
    forget(self, ID);
    forget(self, NAME);
    forget(self, LABEL);
    return rgm_names_add(self->reader->context, &self->texts[ID], id, strlen(id));
}

static rgm_status open_element(graphml_reader *self, const char *name, const char **attributes)
{
    if (++self->depth > RGM_DEEPEST_NESTING) {
        return RGM_BROKEN(located(self), "elements nest deeper than the limit of %d",
                          RGM_DEEPEST_NESTING);
    }
    self->edge_default[self->depth] = self->depth > 1 ? self->edge_default[self->depth - 1] : 0;
    if (self->skipped_from > 0) {
        bool is_label = self->item == IN_NODE && self->texts[LABEL].count == 0 &&
                        is_word(name, "NodeLabel"); /* As yEd writes it. */
        return is_label ? start_capture(self, LABEL) : RGM_OK;
    }
    if (self->depth == 1 && !is_word(name, "graphml")) {
        return RGM_BROKEN(located(self),
                          "this is XML or HTML with the root <%.60s>, and not GraphML", name);
    }
    if (is_word(name, "edge")) {
        return open_edge(self, attributes);
    }
    if (is_word(name, "node")) {
        return open_node(self, attributes);
    }
    if (is_word(name, "data")) {
        return open_data(self, attributes);
    }
    if (is_word(name, "graph")) {
        return open_graph(self, attributes);
    }
    if (is_word(name, "key")) {
        return open_key(self, attributes);
    }
    if (is_word(name, "hyperedge")) {
        return RGM_BROKEN(located(self), "a graph cannot hold a hyperedge");
    }
    if (is_word(name, "locator")) {
        return RGM_BROKEN(
            located(self),
            "a <locator> puts part of the graph in another file, which is never read");
    }
    self->skipped_from = self->depth > 1 ? self->depth : 0;
    return self->item == IN_WEIGHT_KEY && is_word(name, "default")
               ? start_capture(self, DEFAULT_WEIGHT)
               : RGM_OK;
}

static rgm_status close_element(graphml_reader *self)
{
    size_t depth = self->depth--;
    if (self->capture != NO_TEXT && depth == self->capture_depth) {
        XML_SetCharacterDataHandler(self->parser, NULL);
        self->capture = NO_TEXT;
    }
    if (self->skipped_from > 0) {
        self->skipped_from = depth == self->skipped_from ? 0 : self->skipped_from;
        return RGM_OK;
    }
    return finish_item(self);
}

static rgm_status append_text(graphml_reader *self, const char *text, size_t length)
{
    rgm_names *kept = &self->texts[self->capture];
    RGM_TRY(rgm_reserve(self->reader->context, &kept->bytes, &kept->byte_capacity,
                        kept->size + length, 1));
    memcpy(kept->bytes + kept->size - 1, text, length);
    kept->size += length;
    kept->bytes[kept->size - 1] = '\0';
    return RGM_OK;
}

/* Expat may call a handler or two after it was told to stop. */
static bool resume(graphml_reader *self)
{
    located(self);
    return self->status == RGM_OK;
}

static void settle(graphml_reader *self, rgm_status status)
{
    self->status = status;
    if (status != RGM_OK) {
        XML_StopParser(self->parser, XML_FALSE);
    }
}

static void on_start(void *user, const char *name, const char **attributes)
{
    graphml_reader *self = user;
    const char *colon = is_word(name, "edge") ? NULL : strrchr(name, ':');
    if (self->status == RGM_OK) {
        settle(self, open_element(self, colon ? colon + 1 : name, attributes));
    }
}

static void on_end(void *user, const char *name)
{
    graphml_reader *self = user;
    (void)name;
    if (self->status == RGM_OK) {
        settle(self, close_element(self));
    }
}

static void on_text(void *user, const char *text, int length)
{
    graphml_reader *self = user;
    if (self->status == RGM_OK && self->capture != NO_TEXT && self->depth == self->capture_depth) {
        settle(self, append_text(self, text, (size_t)length));
    }
}

static void on_entity(void *user, const char *name, int is_parameter, const char *value, int length,
                      const char *base, const char *system_id, const char *public_id,
                      const char *notation)
{
    graphml_reader *self = user;
    (void)is_parameter, (void)value, (void)length, (void)base;
    (void)system_id, (void)public_id, (void)notation;
    if (resume(self)) {
        settle(self, RGM_BROKEN(&self->reader->source,
                                "the file declares the entity '%.60s'; entities are never expanded",
                                name));
    }
}

/* Under a DOCTYPE with an external DTD, expat drops an unknown entity with no error. */
static void on_skipped_entity(void *user, const char *name, int is_parameter)
{
    graphml_reader *self = user;
    if (!is_parameter && self->capture != NO_TEXT && resume(self)) {
        settle(self, RGM_BROKEN(&self->reader->source,
                                "the entity '%.60s' is unknown; write the character itself", name));
    }
}

static rgm_status explain_failure(graphml_reader *self)
{
    enum XML_Error error = XML_GetErrorCode(self->parser);
    if (!resume(self)) {
        return self->status;
    }
    if (error == XML_ERROR_NO_MEMORY) {
        return RGM_FAIL(self->reader->context, RGM_ERROR_MEMORY, "out of memory in expat");
    }
    bool at_end = error == XML_ERROR_NO_ELEMENTS || error == XML_ERROR_UNCLOSED_TOKEN ||
                  error == XML_ERROR_PARTIAL_CHAR || error == XML_ERROR_UNCLOSED_CDATA_SECTION;
    return RGM_BROKEN(&self->reader->source, "the XML is %s (%s)", at_end ? "truncated" : "broken",
                      XML_ErrorString(error));
}

/* Expat scans an unfinished tag again with each piece, so the pieces grow with that tag. It spends
 * a tenth of its time on counting the lines of each piece, except of one that is marked as the
 * last. */
static rgm_status parse(graphml_reader *self)
{
    rgm_source *source = &self->reader->source;
    size_t fed = 0;
    for (bool more = true; more;) {
        XML_Index parsed = XML_GetCurrentByteIndex(self->parser);
        size_t pending = parsed >= 0 ? fed - rgm_min(fed, (size_t)parsed) : fed;
        if (pending > RGM_LONGEST_LINE / 2) {
            return RGM_BROKEN(source, "a tag passes the limit of %d MiB", RGM_LONGEST_LINE >> 21);
        }
        size_t wanted = rgm_max(pending + 1, SMALLEST_PIECE);
        while (rgm_source_unread(source).length < wanted && (more = rgm_source_fill(source))) {
        }
        RGM_TRY(source->status);
        rgm_span piece = rgm_source_unread(source);
        source->at = source->end;
        fed += piece.length;
        if (XML_Parse(self->parser, piece.text, (int)piece.length, !more) != XML_STATUS_OK) {
            return explain_failure(self);
        }
        if (more) {
            located(self);
        }
    }
    return RGM_OK;
}

static rgm_status read_graphml(rgm_reader *reader)
{
    __attribute__((cleanup(graphml_reader_clear)))
    graphml_reader self = {.reader = reader, .parser = XML_ParserCreate(NULL), .capture = NO_TEXT};
    if (!self.parser) {
        return RGM_FAIL(reader->context, RGM_ERROR_MEMORY, "out of memory in expat");
    }
    XML_SetUserData(self.parser, &self);
    XML_SetElementHandler(self.parser, on_start, on_end);
    XML_SetEntityDeclHandler(self.parser, on_entity);
    XML_SetSkippedEntityHandler(self.parser, on_skipped_entity);
    RGM_TRY(parse(&self));
    if (self.graphs == 0) {
        return RGM_BROKEN(located(&self), "the file has no <graph>");
    }
    if (self.graphs > 1) {
        rgm_put_note(reader->report, "The file has several graphs; only the first is read.");
    }
    reader->kinds = reader->kinds ? reader->kinds : self.edge_default[0];
    return rgm_node_list_finish(reader, &self.nodes, !self.has_real_ids);
}

const rgm_format_writer rgm_graphml_writer = {
    .begin = rgm_begin_graphml, .write_edges = rgm_write_graphml_edges, .end = rgm_end_graphml};

const rgm_file_format rgm_graphml_format = {.name = "graphml",
                                            .aliases = "",
                                            .extensions = "graphml xml",
                                            .read = read_graphml,
                                            .writer = &rgm_graphml_writer};
