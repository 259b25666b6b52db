/* Reads Gephi's GEXF, of any version. Nested nodes join the others. A graph that changes over time
 * is read as all that it ever has, and a drawing is ignored. */
#include "io/format.h"
#include "io/formats/xml.h"
#include "system/bytes.h"

typedef struct {
    rgm_xml xml;
    uint32_t declared_of; /* The class of the <attributes> that is open. */
    rgm_listed_key *key;  /* That of the <attribute> that is open, or NULL. */
    bool is_dynamic;
} gexf_reader;

static void gexf_reader_clear(gexf_reader *self)
{
    rgm_xml_clear(&self->xml);
}

bool rgm_is_gexf(rgm_span head)
{
    const char *end = head.text + head.length;
    for (const char *at = head.text; (at = memchr(at, '<', (size_t)(end - at))); at++) {
        rgm_span rest = {at, (size_t)(end - at)};
        if (rgm_span_starts(rest, "<!--")) {
            at = rgm_find_bytes(at, rest.length, "-->", strlen("-->"));
            if (!at) {
                return false;
            }
        } else if (!rgm_span_starts(rest, "<?") && !rgm_span_starts(rest, "<!")) {
            return rgm_span_starts(rest, "<gexf");
        }
    }
    return false;
}

static rgm_status open_attribute(gexf_reader *self, const char **attributes)
{
    const char *id = rgm_xml_attribute(attributes, "id");
    self->key = NULL;
    if (!id || self->declared_of == RGM_XML_OTHER) {
        return RGM_OK;
    }
    return rgm_xml_declare(&self->xml, self->declared_of, id,
                           rgm_xml_attribute(attributes, "title"),
                           rgm_xml_attribute(attributes, "type"), &self->key);
}

/* Of a value that changes over time, the first counts. */
static rgm_status put_value(gexf_reader *self, const char *id, const char *value)
{
    const rgm_xml_scope *scope = rgm_xml_here(&self->xml);
    rgm_listed_key *key;
    self->key = NULL;
    if (!id || !value || scope->subject == RGM_XML_OTHER) {
        return RGM_OK;
    }
    RGM_TRY(rgm_listing_find(&self->xml.listing, scope->subject, rgm_span_of(id), &key));
    if (key->cells && rgm_cells_has(key->cells, scope->index)) {
        return RGM_OK;
    }
    return rgm_xml_put(&self->xml, key, rgm_span_of(value));
}

/* A node's label is kept apart from any attribute that has that title, until it is known whether
 * the labels are the names. */
static rgm_status put_label(gexf_reader *self, const char *label)
{
    rgm_listing *listing = &self->xml.listing;
    rgm_span id = rgm_span_of("\177label");
    rgm_node index;
    if (label && !rgm_name_table_find(&listing->ids[RGM_OF_NODES], id, &index)) {
        bool is_taken = false;
        for (size_t i = 0; i < listing->ids[RGM_OF_NODES].names.count; i++) {
            rgm_listed_key *other = &listing->keys[RGM_OF_NODES][i];
            is_taken |= rgm_span_is(rgm_name_at(&listing->texts, other->name), "label");
            other->role = other->role == RGM_ROLE_LABEL ? RGM_ROLE_PLAIN : other->role;
        }
        rgm_listed_key like = {RGM_OF_NODES, RGM_ATTRIBUTE_CATEGORY, RGM_ROLE_LABEL};
        RGM_TRY(rgm_listing_declare(listing, id, rgm_span_of(is_taken ? "Label" : "label"), &like,
                                    &self->key));
    }
    return put_value(self, id.text, label);
}

/* Takes the values that a node or an edge has in its own tag. */
static rgm_status put_own_values(gexf_reader *self, const char **attributes)
{
    bool is_edge = rgm_xml_here(&self->xml)->subject == RGM_XML_EDGE;
    for (; *attributes; attributes += 2) {
        const char *name = attributes[0];
        bool is_time = rgm_is_word(name, "start") || rgm_is_word(name, "end") ||
                       rgm_is_word(name, "timestamp");
        self->is_dynamic |= is_time;
        if (!is_edge && rgm_is_word(name, "label")) {
            RGM_TRY(put_label(self, attributes[1]));
        } else if (is_time ||
                   (is_edge && (rgm_is_word(name, "label") || rgm_is_word(name, "kind")))) {
            RGM_TRY(put_value(self, name, attributes[1]));
        }
    }
    return RGM_OK;
}

/* An edge with no weight weighs 1, unless the file declares the weight as an attribute. */
static rgm_status put_weight(gexf_reader *self, const char *weight)
{
    rgm_node index;
    if (weight &&
        !rgm_name_table_find(&self->xml.listing.ids[RGM_OF_EDGES], rgm_span_of("weight"), &index)) {
        RGM_TRY(rgm_xml_declare(&self->xml, RGM_OF_EDGES, "weight", NULL, "double", &self->key));
        RGM_TRY(rgm_xml_set_default(&self->xml, self->key, rgm_span_of("1")));
    }
    return put_value(self, "weight", weight);
}

static rgm_status open_edge(gexf_reader *self, const char **attributes)
{
    rgm_edge_kind kind = RGM_UNSTATED;
    const char *type = rgm_xml_attribute(attributes, "type");
    if (type && rgm_span_among(rgm_span_of(type), "directed dir")) {
        kind = RGM_ARCS;
    } else if (type && rgm_span_among(rgm_span_of(type), "undirected mutual sim dou")) {
        kind = RGM_EDGES;
    }
    RGM_TRY(rgm_xml_open_edge(&self->xml, attributes, kind));
    RGM_TRY(put_weight(self, rgm_xml_attribute(attributes, "weight")));
    return put_own_values(self, attributes);
}

static rgm_status open_element(rgm_xml *xml, const char *name, const char **attributes)
{
    gexf_reader *self = (gexf_reader *)xml;
    if (xml->skipped_from > 0) {
        return RGM_OK;
    }
    if (rgm_is_word(name, "edge")) {
        return open_edge(self, attributes);
    }
    if (rgm_is_word(name, "attvalue")) {
        const char *id = rgm_xml_attribute(attributes, "for");
        return put_value(self, id ? id : rgm_xml_attribute(attributes, "id"),
                         rgm_xml_attribute(attributes, "value"));
    }
    if (rgm_is_word(name, "node")) {
        RGM_TRY(rgm_xml_open_node(xml, attributes));
        return put_own_values(self, attributes);
    }
    if (rgm_is_word(name, "attribute")) {
        return open_attribute(self, attributes);
    }
    if (rgm_is_word(name, "graph")) {
        self->is_dynamic |= rgm_xml_attribute_among(attributes, "mode", "dynamic");
        rgm_xml_open_graph(xml, attributes, "defaultedgetype");
    } else if (rgm_is_word(name, "attributes")) {
        self->declared_of = rgm_xml_attribute_among(attributes, "class", "node")   ? RGM_XML_NODE
                            : rgm_xml_attribute_among(attributes, "class", "edge") ? RGM_XML_EDGE
                                                                                   : RGM_XML_OTHER;
    } else if (!rgm_span_among(rgm_span_of(name), "attvalues nodes edges")) {
        rgm_xml_skip(xml);
    }
    return self->key && rgm_is_word(name, "default") ? rgm_xml_capture(xml) : RGM_OK;
}

static rgm_status take_default(rgm_xml *xml, rgm_span text)
{
    return rgm_xml_set_default(xml, ((gexf_reader *)xml)->key, text);
}

static rgm_status read_gexf(rgm_reader *reader)
{
    __attribute__((cleanup(gexf_reader_clear)))
    gexf_reader self = {{"gexf", "GEXF", open_element, take_default, {reader}}, RGM_XML_OTHER};
    RGM_TRY(rgm_xml_read(&self.xml));
    if (self.is_dynamic) {
        rgm_put_note(reader->report, "The graph changes over time. It is read with every node and "
                                     "edge that it ever has, and each attribute's first value.");
    }
    return rgm_xml_finish(&self.xml);
}

const rgm_file_format rgm_gexf_format = {.name = "gexf",
                                         .aliases = "",
                                         .extensions = "gexf",
                                         .read = read_gexf,
                                         .writer = &rgm_gexf_writer};
