/* Reads GraphML. The nodes of nested graphs join those of the first graph. */
#include "io/format.h"
#include "io/formats/xml.h"

typedef struct {
    rgm_xml xml;
    /* The keys that the captured text is for. A key for all is one of nodes and one of edges. */
    rgm_listed_key *keys[2];
    size_t key_depth; /* Of the <key> that is open, or 0. */
    bool is_default;
} graphml_reader;

static void graphml_reader_clear(graphml_reader *self)
{
    rgm_xml_clear(&self->xml);
}

static rgm_status open_key(graphml_reader *self, const char **attributes)
{
    static const char *const subjects[] = {"node all", "edge all"};
    const char *id = rgm_xml_attribute(attributes, "id");
    self->key_depth = self->xml.depth;
    for (uint32_t of = RGM_OF_NODES; of <= RGM_OF_EDGES; of++) {
        self->keys[of] = NULL;
        if (id && (!rgm_xml_attribute(attributes, "for") ||
                   rgm_xml_attribute_among(attributes, "for", subjects[of]))) {
            RGM_TRY(rgm_xml_declare(&self->xml, of, id, rgm_xml_attribute(attributes, "attr.name"),
                                    rgm_xml_attribute(attributes, "attr.type"), &self->keys[of]));
            self->keys[of]->is_ignored |= rgm_xml_attribute(attributes, "yfiles.type") != NULL;
        }
    }
    return RGM_OK;
}

/* Captures the open element's text as a value of the key `id`. */
static rgm_status capture_value(graphml_reader *self, const char *id)
{
    uint32_t of = rgm_xml_here(&self->xml)->subject;
    if (!id || of == RGM_XML_OTHER) {
        return RGM_OK;
    }
    self->is_default = false;
    self->key_depth = 0;
    RGM_TRY(rgm_listing_find(&self->xml.listing, of, rgm_span_of(id), &self->keys[0]));
    return self->keys[0]->is_ignored ? RGM_OK : rgm_xml_capture(&self->xml);
}

/* yEd has a node's label within its drawing, and the first one counts. */
static rgm_status open_drawn_label(graphml_reader *self)
{
    rgm_xml *xml = &self->xml;
    xml->capture_depth = 0; /* The <data> around it holds a drawing, and no text. */
    self->key_depth = 0;
    rgm_listed_key *key;
    rgm_span id = rgm_span_of("y:NodeLabel");
    rgm_node index;
    if (rgm_name_table_find(&xml->listing.ids[RGM_OF_NODES], id, &index)) {
        key = &xml->listing.keys[RGM_OF_NODES][index];
    } else {
        RGM_TRY(rgm_xml_declare(xml, RGM_OF_NODES, id.text, "label", "string", &key));
    }
    if (key->cells && rgm_cells_has(key->cells, rgm_xml_here(xml)->index)) {
        return RGM_OK;
    }
    return capture_value(self, id.text);
}

static rgm_status open_element(rgm_xml *xml, const char *name, const char **attributes)
{
    graphml_reader *self = (graphml_reader *)xml;
    if (xml->skipped_from > 0) {
        bool is_label =
            rgm_xml_here(xml)->subject == RGM_XML_NODE && rgm_is_word(name, "NodeLabel");
        return is_label ? open_drawn_label(self) : RGM_OK;
    }
    if (rgm_is_word(name, "edge")) {
        rgm_edge_kind kind = RGM_UNSTATED;
        if (rgm_xml_attribute(attributes, "directed")) {
            kind = rgm_xml_attribute_among(attributes, "directed", "true 1") ? RGM_ARCS : RGM_EDGES;
        }
        return rgm_xml_open_edge(xml, attributes, kind);
    }
    if (rgm_is_word(name, "data")) {
        rgm_xml_skip(xml);
        return capture_value(self, rgm_xml_attribute(attributes, "key"));
    }
    if (rgm_is_word(name, "node")) {
        return rgm_xml_open_node(xml, attributes);
    }
    if (rgm_is_word(name, "graph")) {
        self->key_depth = 0;
        rgm_xml_open_graph(xml, attributes, "edgedefault");
        return RGM_OK;
    }
    if (rgm_is_word(name, "key")) {
        return open_key(self, attributes);
    }
    if (rgm_is_word(name, "hyperedge")) {
        return RGM_BROKEN(rgm_xml_located(xml), "a graph cannot hold a hyperedge");
    }
    if (rgm_is_word(name, "locator")) {
        return RGM_BROKEN(
            rgm_xml_located(xml),
            "a <locator> puts part of the graph in another file, which is never read");
    }
    rgm_xml_skip(xml);
    self->is_default =
        self->key_depth > 0 && self->key_depth + 1 == xml->depth && rgm_is_word(name, "default");
    return self->is_default ? rgm_xml_capture(xml) : RGM_OK;
}

static rgm_status take_text(rgm_xml *xml, rgm_span text)
{
    graphml_reader *self = (graphml_reader *)xml;
    if (!self->is_default) {
        return rgm_xml_put(xml, self->keys[0], text);
    }
    for (size_t of = 0; of < 2; of++) {
        if (self->keys[of]) {
            RGM_TRY(rgm_xml_set_default(xml, self->keys[of], text));
        }
    }
    return RGM_OK;
}

static rgm_status read_graphml(rgm_reader *reader)
{
    __attribute__((cleanup(graphml_reader_clear)))
    graphml_reader self = {{"graphml", "GraphML or GEXF", open_element, take_text, {reader}}};
    RGM_TRY(rgm_xml_read(&self.xml));
    return rgm_xml_finish(&self.xml);
}

const rgm_file_format rgm_graphml_format = {.name = "graphml",
                                            .aliases = "",
                                            .extensions = "graphml xml",
                                            .read = read_graphml,
                                            .writer = &rgm_graphml_writer};
