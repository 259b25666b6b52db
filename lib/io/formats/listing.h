/* What GML, GraphML and GEXF share. They list their nodes and edges, with values under keys, and
 * some of the keys hold the names, the weight or the modes. */
#ifndef RGM_IO_FORMATS_LISTING_H
#define RGM_IO_FORMATS_LISTING_H

#include "io/formats/role.h"
#include "io/nodes/node_list.h"

typedef struct {
    uint32_t of; /* An ::rgm_subject. */
    uint32_t type;
    rgm_role role;
    bool is_ours;     /* We wrote it, so it is kept and an empty text is a value. */
    bool is_kept;     /* Its column exists even with no values. */
    bool is_ignored;  /* It holds a drawing. */
    bool has_text;    /* Some value was put as RGM_CELL_TEXT. */
    size_t name;      /* In the listing's `texts`. */
    size_t fallback;  /* One more than the index in `texts` of its default, or 0. */
    rgm_cells *cells; /* NULL until its first value. */
} rgm_listed_key;

typedef struct {
    rgm_reader *reader;
    rgm_node_list nodes;
    uint64_t node_count;
    rgm_name_table ids[2]; /* Of the keys of each ::rgm_subject. */
    rgm_listed_key *keys[2];
    size_t capacity[2];
    rgm_names texts;
} rgm_listing;

void rgm_listing_clear(rgm_listing *self);

/* The role that the name of a key suggests. */
rgm_role rgm_guess_role(uint32_t of, rgm_span name);

/* Declares the key `id`, as a copy of `like` with that `name`. *key is valid until the next is
 * declared. */
rgm_status rgm_listing_declare(rgm_listing *self, rgm_span id, rgm_span name,
                               const rgm_listed_key *like, rgm_listed_key **key);

/* Finds a key. One that was not declared is named by its id, and has an inferred type. */
rgm_status rgm_listing_find(rgm_listing *self, uint32_t of, rgm_span id, rgm_listed_key **key);

/* Sets the value of node or edge number `index`. */
rgm_status rgm_listing_put(rgm_listing *self, rgm_listed_key *key, uint64_t index, rgm_span text,
                           rgm_cell_style style);

/* Sets the default, for the nodes or edges that are given no value. */
rgm_status rgm_listing_set_default(rgm_listing *self, rgm_listed_key *key, rgm_span text);

/* Adds node number `node_count`. */
rgm_status rgm_listing_add_node(rgm_listing *self, rgm_span id);

/* Whose names the nodes get. */
typedef enum {
    RGM_NAMED_BY_IDS,
    RGM_NAMED_BY_NAMES, /* The key `name`, else `label`, else the ids. */
    RGM_NAMED_BY_LABELS /* The key `label`, else `name`, else the ids. */
} rgm_naming;

/* Numbers and names the nodes, and settles the defaults, the weight and the modes. */
rgm_status rgm_listing_finish(rgm_listing *self, rgm_naming naming);

/* As rgm_reader_put(), but refuses columns with so many gaps that they pass the memory limit. */
rgm_status rgm_put_sparse(rgm_reader *reader, uint32_t of, rgm_cells *cells, uint64_t index,
                          rgm_span text, rgm_cell_style style);

/* The ::rgm_attribute_type that rgm_attribute_type_word() spells so, or RGM_INFERRED_TYPE. */
uint32_t rgm_type_named(rgm_span word);

#endif
