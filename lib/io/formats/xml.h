/* What the readers of GraphML and GEXF share: expat, and the nodes, edges and keys that they list.
 *
 * Our own files give their keys ids that say what each is for: "name", "weight", "rgm-modes",
 * "rgm-also-modes", and "rgm-n0", "rgm-e0" and so on for a plain attribute, whatever its name. */
#ifndef RGM_IO_FORMATS_XML_H
#define RGM_IO_FORMATS_XML_H

#include "io/formats/listing.h"

#include <expat.h>

typedef enum {
    RGM_XML_NODE = RGM_OF_NODES,
    RGM_XML_EDGE = RGM_OF_EDGES,
    RGM_XML_OTHER
} rgm_xml_subject;

/* What is known within an element. Each starts as a copy of its parent's. */
typedef struct {
    uint64_t index; /* Of the node or edge that it is in. */
    uint8_t subject;
    uint8_t edge_kind; /* Of the edges that state none. */
} rgm_xml_scope;

typedef struct rgm_xml rgm_xml;

/* A format's own state opens with one of these. */
struct rgm_xml {
    const char *root;
    const char *title; /* The format's name in messages. */
    /* Called for each element within the root, with no prefix on its name. */
    rgm_status (*open)(rgm_xml *self, const char *name, const char **attributes);
    /* Called with the text of an element for which rgm_xml_capture() was called. */
    rgm_status (*take_text)(rgm_xml *self, rgm_span text);

    rgm_listing listing;
    XML_Parser parser;
    rgm_status status;
    size_t depth;
    size_t skipped_from;  /* The depth of the element whose content is not the format's, or 0. */
    size_t capture_depth; /* Of the element whose text is being captured, or 0. */
    rgm_names text;       /* One text, while capturing. */
    size_t graphs;
    rgm_edge_kind graph_kind;
    bool has_real_ids;
    rgm_xml_scope scopes[RGM_DEEPEST_NESTING + 2];
};

void rgm_xml_clear(rgm_xml *self);

/* Reads the whole file, for a `self` that has its first four fields and `listing.reader`. */
rgm_status rgm_xml_read(rgm_xml *self);

/* Whether the two texts are equal. Names are short, so a call of strcmp() would cost more than the
 * comparison. */
RGM_INLINE bool rgm_is_word(const char *text, const char *word)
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

/* NULL if the element has none of that name. */
RGM_INLINE const char *rgm_xml_attribute(const char **attributes, const char *name)
{
    for (; *attributes; attributes += 2) {
        if (rgm_is_word(attributes[0], name)) {
            return attributes[1];
        }
    }
    return NULL;
}

bool rgm_xml_attribute_among(const char **attributes, const char *name, const char *words);

static inline rgm_xml_scope *rgm_xml_here(rgm_xml *self)
{
    return &self->scopes[self->depth];
}

/* Ignores what the open element holds. Its descendants still go to `open`. */
static inline void rgm_xml_skip(rgm_xml *self)
{
    self->skipped_from = self->depth;
}

/* The source, with its line brought up to date. That is too slow to do at every element. */
rgm_source *rgm_xml_located(const rgm_xml *self);

rgm_status rgm_xml_capture(rgm_xml *self);

/* These open the elements that both formats have. `direction` is the graph's attribute that gives
 * its edges' kind. */
void rgm_xml_open_graph(rgm_xml *self, const char **attributes, const char *direction);
rgm_status rgm_xml_open_node(rgm_xml *self, const char **attributes);
rgm_status rgm_xml_open_edge(rgm_xml *self, const char **attributes, rgm_edge_kind kind);

/* Declares a key. `type` is the format's word for it, or NULL. */
rgm_status rgm_xml_declare(rgm_xml *self, uint32_t of, const char *id, const char *name,
                           const char *type, rgm_listed_key **key);

/* Sets a value of the node or edge that is open, or the key's default. */
rgm_status rgm_xml_put(rgm_xml *self, rgm_listed_key *key, rgm_span text);
rgm_status rgm_xml_set_default(rgm_xml *self, rgm_listed_key *key, rgm_span text);

static inline rgm_status rgm_xml_finish(rgm_xml *self)
{
    return rgm_listing_finish(&self->listing,
                              self->has_real_ids ? RGM_NAMED_BY_IDS : RGM_NAMED_BY_NAMES);
}

#endif
