#include "io/formats/xml.h"

#include "core/advice.h"
#include "system/bytes.h"

enum {
    SMALLEST_PIECE = 128 << 10
};

void rgm_xml_clear(rgm_xml *self)
{
    XML_ParserFree(self->parser);
    rgm_listing_clear(&self->listing);
    rgm_names_clear(&self->text);
}

bool rgm_xml_attribute_among(const char **attributes, const char *name, const char *words)
{
    const char *value = rgm_xml_attribute(attributes, name);
    return value && rgm_span_among(rgm_span_of(value), words);
}

rgm_source *rgm_xml_located(const rgm_xml *self)
{
    rgm_source *source = &self->listing.reader->source;
    source->line = XML_GetCurrentLineNumber(self->parser);
    return source;
}

void rgm_xml_open_graph(rgm_xml *self, const char **attributes, const char *direction)
{
    rgm_reader *reader = self->listing.reader;
    rgm_xml_scope *scope = rgm_xml_here(self);
    if (self->depth == 2 && self->graphs++ > 0) {
        rgm_xml_skip(self);
        return;
    }
    scope->subject = RGM_XML_OTHER;
    if (rgm_xml_attribute_among(attributes, direction, "directed undirected mutual")) {
        scope->edge_kind =
            rgm_xml_attribute_among(attributes, direction, "directed") ? RGM_ARCS : RGM_EDGES;
    } else if (self->depth == 2 &&
               !rgm_reader_has(reader, RGM_INPUT_DIRECTED | RGM_INPUT_UNDIRECTED)) {
        rgm_put_note(reader->report,
                     "The <graph> has no valid %s, so edges that state no direction are "
                     "undirected; %s reads arcs.",
                     direction, RGM_SWITCH(reader->context, "directed"));
    }
    if (self->depth == 2) {
        self->graph_kind = scope->edge_kind;
    }
}

/* Ids such as 7, n7, 7.0 and yEd's n0::n7 were made up by the program that wrote the file, so a
 * label is the better name. Any other id sets `has_real_ids`. */
rgm_status rgm_xml_open_node(rgm_xml *self, const char **attributes)
{
    rgm_source *source = rgm_xml_located(self);
    const char *id = rgm_xml_attribute(attributes, "id");
    if (!id) {
        return RGM_BROKEN(source, "a node has no id");
    }
    const char *rest = id + strspn(id, "n:0123456789");
    self->has_real_ids |= *rest && strcmp(rest, ".0") != 0;
    rgm_xml_here(self)->subject = RGM_XML_NODE;
    rgm_xml_here(self)->index = self->listing.node_count;
    return rgm_listing_add_node(&self->listing, rgm_span_of(id));
}

static rgm_status find_end(rgm_xml *self, const char *id, rgm_node *end)
{
    rgm_reader *reader = self->listing.reader;
    rgm_node_list *nodes = &self->listing.nodes;
    if (rgm_node_list_find_serial(nodes, id, end)) {
        return RGM_OK;
    }
    RGM_TRY(rgm_name_table_add(reader->context, &reader->ids, rgm_span_of(id), end));
    if (*end < nodes->count) {
        return RGM_OK;
    }
    rgm_xml_located(self);
    return rgm_node_list_notice(reader, nodes);
}

rgm_status rgm_xml_open_edge(rgm_xml *self, const char **attributes, rgm_edge_kind kind)
{
    rgm_reader *reader = self->listing.reader;
    rgm_xml_scope *scope = rgm_xml_here(self);
    const char *source = rgm_xml_attribute(attributes, "source");
    const char *target = rgm_xml_attribute(attributes, "target");
    if (!source || !target) {
        return RGM_BROKEN(rgm_xml_located(self), "an edge has no %s", source ? "target" : "source");
    }
    if (self->listing.nodes.serial_ids < self->listing.nodes.count) {
        rgm_name_table_prefetch(&reader->ids, rgm_span_of(target));
    }
    rgm_node u;
    rgm_node v;
    RGM_TRY(find_end(self, source, &u));
    RGM_TRY(find_end(self, target, &v));
    scope->subject = RGM_XML_EDGE;
    scope->index = reader->edges.count;
    if (kind == RGM_UNSTATED) {
        kind = scope->edge_kind == RGM_ARCS ? RGM_ARCS : RGM_EDGES;
    }
    return rgm_reader_add_real(reader, u, v, kind, 1);
}

static uint32_t type_named(const char *word)
{
    rgm_span type = rgm_span_of(word ? word : "");
    if (rgm_span_among(type, "int long integer short byte")) {
        return RGM_ATTRIBUTE_INTEGER;
    }
    if (rgm_span_among(type, "float double bigdecimal")) {
        return RGM_ATTRIBUTE_REAL;
    }
    if (rgm_span_among(type, "boolean bool")) {
        return RGM_ATTRIBUTE_BOOLEAN;
    }
    return type.length > 0 ? RGM_ATTRIBUTE_CATEGORY : RGM_INFERRED_TYPE;
}

static rgm_role role_of_key(const rgm_listed_key *key, rgm_span id, rgm_span name)
{
    if (key->is_ours) {
        return rgm_span_is(id, "rgm-modes")        ? RGM_ROLE_MODES
               : rgm_span_is(id, "rgm-also-modes") ? RGM_ROLE_ALSO_MODES
                                                   : RGM_ROLE_PLAIN;
    }
    rgm_role role = rgm_guess_role(key->of, id);
    if (role != RGM_ROLE_WEIGHT && role != RGM_ROLE_NAME) {
        role = rgm_guess_role(key->of, name);
    }
    bool is_text = key->type == RGM_ATTRIBUTE_CATEGORY || key->type == RGM_INFERRED_TYPE;
    return role == RGM_ROLE_VALUE || (role == RGM_ROLE_LABEL && !is_text) ? RGM_ROLE_PLAIN : role;
}

rgm_status rgm_xml_declare(rgm_xml *self, uint32_t of, const char *id, const char *name,
                           const char *type, rgm_listed_key **key)
{
    rgm_span id_text = rgm_span_of(id);
    rgm_span name_text = name ? rgm_span_of(name) : id_text;
    rgm_listed_key like = {of, type_named(type), .is_ours = rgm_span_starts(id_text, "rgm-")};
    like.role = role_of_key(&like, id_text, name_text);
    if (like.role == RGM_ROLE_WEIGHT) {
        /* Cytoscape and Neo4j may declare their numbers as text. */
        like.type = like.type == RGM_ATTRIBUTE_CATEGORY ? RGM_INFERRED_TYPE : RGM_ATTRIBUTE_REAL;
    }
    like.is_kept = rgm_span_is(id_text, "weight") && name && like.type == RGM_ATTRIBUTE_REAL;
    rgm_xml_located(self);
    return rgm_listing_declare(&self->listing, id_text, name_text, &like, key);
}

/* Line breaks and blanks around a number are only layout. */
static rgm_span without_layout(const rgm_listed_key *key, rgm_span text)
{
    if (key->type == RGM_ATTRIBUTE_CATEGORY || key->role == RGM_ROLE_NAME ||
        key->role == RGM_ROLE_LABEL) {
        return text;
    }
    while (text.length > 0 && (unsigned char)text.text[0] <= ' ') {
        text = rgm_span_from(text, 1);
    }
    while (text.length > 0 && (unsigned char)text.text[text.length - 1] <= ' ') {
        text.length--;
    }
    return text;
}

rgm_status rgm_xml_put(rgm_xml *self, rgm_listed_key *key, rgm_span text)
{
    rgm_cell_style style =
        key->is_ours && key->type == RGM_ATTRIBUTE_CATEGORY ? RGM_CELL_TEXT : RGM_CELL_PLAIN;
    uint64_t index = rgm_xml_here(self)->index;
    text = without_layout(key, text);
    rgm_status status = rgm_listing_put(&self->listing, key, index, text, style);
    if (status != RGM_ERROR_FORMAT) {
        return status;
    }
    rgm_xml_located(self); /* It fails again, and now its message has the right line. */
    return rgm_listing_put(&self->listing, key, index, text, style);
}

rgm_status rgm_xml_set_default(rgm_xml *self, rgm_listed_key *key, rgm_span text)
{
    return rgm_listing_set_default(&self->listing, key, without_layout(key, text));
}

static rgm_status open_element(rgm_xml *self, const char *name, const char **attributes)
{
    if (++self->depth > RGM_DEEPEST_NESTING) {
        return RGM_BROKEN(rgm_xml_located(self), "elements nest deeper than the limit of %d",
                          RGM_DEEPEST_NESTING);
    }
    self->scopes[self->depth] = self->scopes[self->depth - 1];
    if (self->depth > 1) {
        return self->open(self, name, attributes);
    }
    return rgm_is_word(name, self->root)
               ? RGM_OK
               : RGM_BROKEN(rgm_xml_located(self),
                            "this is XML or HTML with the root <%.60s>, and not %s", name,
                            self->title);
}

static rgm_status close_element(rgm_xml *self)
{
    if (self->depth == self->capture_depth) {
        XML_SetCharacterDataHandler(self->parser, NULL);
        self->capture_depth = 0;
        RGM_TRY(self->take_text(self, rgm_name_at(&self->text, 0)));
    }
    if (self->depth-- == self->skipped_from) {
        self->skipped_from = 0;
    }
    return RGM_OK;
}

static rgm_status append_text(rgm_xml *self, const char *text, size_t length)
{
    rgm_names *kept = &self->text;
    RGM_TRY(rgm_reserve(self->listing.reader->context, &kept->bytes, &kept->byte_capacity,
                        kept->size + length, 1));
    memcpy(kept->bytes + kept->size - 1, text, length);
    kept->size += length;
    kept->bytes[kept->size - 1] = '\0';
    return RGM_OK;
}

/* Brings the line number up to date, and returns whether the reading has not failed. Expat may call
 * a handler or two after it was told to stop. */
static bool resume(rgm_xml *self)
{
    rgm_xml_located(self);
    return self->status == RGM_OK;
}

static void settle(rgm_xml *self, rgm_status status)
{
    self->status = status;
    if (status != RGM_OK) {
        XML_StopParser(self->parser, XML_FALSE);
    }
}

static void on_start(void *user, const char *name, const char **attributes)
{
    rgm_xml *self = user;
    const char *colon = rgm_is_word(name, "edge") ? NULL : strrchr(name, ':');
    if (self->status == RGM_OK) {
        settle(self, open_element(self, colon ? colon + 1 : name, attributes));
    }
}

static void on_end(void *user, const char *name)
{
    rgm_xml *self = user;
    (void)name;
    if (self->status == RGM_OK) {
        settle(self, close_element(self));
    }
}

static void on_text(void *user, const char *text, int length)
{
    rgm_xml *self = user;
    if (self->status == RGM_OK && self->depth == self->capture_depth) {
        settle(self, append_text(self, text, (size_t)length));
    }
}

/* Expat is faster while it has no handler for the blanks between elements. */
rgm_status rgm_xml_capture(rgm_xml *self)
{
    XML_SetCharacterDataHandler(self->parser, on_text);
    self->capture_depth = self->depth;
    rgm_names_reset(&self->text);
    return rgm_names_add(self->listing.reader->context, &self->text, "", 0);
}

static void on_entity(void *user, const char *name, int is_parameter, const char *value, int length,
                      const char *base, const char *system_id, const char *public_id,
                      const char *notation)
{
    rgm_xml *self = user;
    (void)is_parameter, (void)value, (void)length, (void)base;
    (void)system_id, (void)public_id, (void)notation;
    if (resume(self)) {
        settle(self, RGM_BROKEN(&self->listing.reader->source,
                                "the file declares the entity '%.60s'; entities are never expanded",
                                name));
    }
}

/* Under a DOCTYPE with an external DTD, expat drops an unknown entity with no error. */
static void on_skipped_entity(void *user, const char *name, int is_parameter)
{
    rgm_xml *self = user;
    if (!is_parameter && self->capture_depth > 0 && resume(self)) {
        settle(self, RGM_BROKEN(&self->listing.reader->source,
                                "the entity '%.60s' is unknown; write the character itself", name));
    }
}

static rgm_status explain_failure(rgm_xml *self)
{
    enum XML_Error error = XML_GetErrorCode(self->parser);
    if (!resume(self)) {
        return self->status;
    }
    if (error == XML_ERROR_NO_MEMORY) {
        return RGM_FAIL(self->listing.reader->context, RGM_ERROR_MEMORY, "out of memory in expat");
    }
    bool at_end = error == XML_ERROR_NO_ELEMENTS || error == XML_ERROR_UNCLOSED_TOKEN ||
                  error == XML_ERROR_PARTIAL_CHAR || error == XML_ERROR_UNCLOSED_CDATA_SECTION;
    return RGM_BROKEN(&self->listing.reader->source, "the XML is %s (%s)",
                      at_end ? "truncated" : "broken", XML_ErrorString(error));
}

/* Expat scans an unfinished tag again with each piece, so the pieces grow with that tag. It spends
 * a tenth of its time on counting the lines of each piece, except of one that is marked as the
 * last. */
static rgm_status parse(rgm_xml *self)
{
    rgm_source *source = &self->listing.reader->source;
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
            rgm_xml_located(self);
        }
    }
    return RGM_OK;
}

/* Python writes an encoding's name as its user spelled it, and expat knows only one spelling. */
static const char *respell_encoding(rgm_span head)
{
    head.length = rgm_min(head.length, 128);
    rgm_span declaration = rgm_span_cut(&head, '>');
    const char *key =
        rgm_find_bytes(declaration.text, declaration.length, "encoding", strlen("encoding"));
    if (!key) {
        return NULL;
    }
    const char *name = key + strcspn(key, "\"'");
    rgm_span spelled = {name + 1, *name ? strcspn(name + 1, "\"'") : 0};
    if (rgm_span_among(spelled, "utf8 utf_8 utf-8-sig ascii")) {
        return "UTF-8";
    }
    return rgm_span_among(spelled, "latin1 latin-1 iso8859-1 iso_8859_1") ? "ISO-8859-1" : NULL;
}

rgm_status rgm_xml_read(rgm_xml *self)
{
    rgm_reader *reader = self->listing.reader;
    self->scopes[0].subject = RGM_XML_OTHER;
    self->parser = XML_ParserCreate(respell_encoding(rgm_source_unread(&reader->source)));
    if (!self->parser) {
        return RGM_FAIL(reader->context, RGM_ERROR_MEMORY, "out of memory in expat");
    }
    XML_SetUserData(self->parser, self);
    XML_SetElementHandler(self->parser, on_start, on_end);
    XML_SetEntityDeclHandler(self->parser, on_entity);
    XML_SetSkippedEntityHandler(self->parser, on_skipped_entity);
    RGM_TRY(parse(self));
    if (self->graphs == 0) {
        return RGM_BROKEN(rgm_xml_located(self), "the file has no <graph>");
    }
    if (self->graphs > 1) {
        rgm_put_note(reader->report, "The file has several graphs; only the first is read.");
    }
    reader->kinds = reader->kinds ? reader->kinds : self->graph_kind;
    return RGM_OK;
}
