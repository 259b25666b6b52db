#include "io/formats/listing.h"

#include "core/advice.h"
#include "core/pace.h"

#include <stdlib.h>

void rgm_listing_clear(rgm_listing *self)
{
    rgm_node_list_clear(&self->nodes);
    rgm_names_clear(&self->texts);
    for (size_t of = 0; of < 2; of++) {
        rgm_name_table_clear(&self->ids[of]);
        free(self->keys[of]);
    }
}

uint32_t rgm_type_named(rgm_span word)
{
    for (uint32_t type = RGM_ATTRIBUTE_REAL; type <= RGM_ATTRIBUTE_CATEGORY; type++) {
        if (rgm_span_is(word, rgm_attribute_type_word(type))) {
            return type;
        }
    }
    return RGM_INFERRED_TYPE;
}

rgm_role rgm_guess_role(uint32_t of, rgm_span name)
{
    static const struct {
        uint32_t of;
        const char *name;
        rgm_role role;
    } known[] = {
        {RGM_OF_NODES, "name", RGM_ROLE_NAME},           {RGM_OF_NODES, "label", RGM_ROLE_LABEL},
        {RGM_OF_NODES, "bipartite", RGM_ROLE_BIPARTITE}, {RGM_OF_NODES, "type", RGM_ROLE_TYPE},
        {RGM_OF_EDGES, "weight", RGM_ROLE_WEIGHT},       {RGM_OF_EDGES, "value", RGM_ROLE_VALUE}};
    for (size_t i = 0; i < RGM_COUNT_OF(known); i++) {
        if (known[i].of == of && rgm_span_among(name, known[i].name)) {
            return known[i].role;
        }
    }
    return RGM_ROLE_PLAIN;
}

static const char *name_of(const rgm_listing *self, const rgm_listed_key *key)
{
    return rgm_names_text(&self->texts, key->name);
}

/* NetworkX declares one name twice if its values have two types, such as 2 and 2.5. */
static rgm_status open_column(rgm_listing *self, rgm_listed_key *key)
{
    RGM_TRY(rgm_reader_column(self->reader, key->of, rgm_name_at(&self->texts, key->name),
                              key->type, &key->cells));
    if (key->cells->type != key->type) {
        key->cells->type = RGM_INFERRED_TYPE;
    }
    /* The names and the modes are needed even if the attributes are not. */
    key->cells->is_skipped &= key->of == RGM_OF_EDGES || key->role == RGM_ROLE_PLAIN;
    return RGM_OK;
}

rgm_status rgm_listing_declare(rgm_listing *self, rgm_span id, rgm_span name,
                               const rgm_listed_key *like, rgm_listed_key **key)
{
    rgm_context *context = self->reader->context;
    rgm_name_table *ids = &self->ids[like->of];
    if (ids->names.count == RGM_MOST_ATTRIBUTES) {
        return RGM_BROKEN(&self->reader->source, "there are more than %d attributes",
                          RGM_MOST_ATTRIBUTES);
    }
    rgm_node index;
    RGM_TRY(rgm_reserve(context, &self->keys[like->of], &self->capacity[like->of],
                        ids->names.count + 1, sizeof **key));
    RGM_TRY(rgm_name_table_add(context, ids, id, &index));
    *key = &self->keys[like->of][index];
    **key = *like;
    (*key)->name = self->texts.count;
    (*key)->is_ignored |= name.length == 0;
    RGM_TRY(rgm_names_add(context, &self->texts, name.text, name.length));
    return (like->is_ours || like->is_kept) && !(*key)->is_ignored ? open_column(self, *key)
                                                                   : RGM_OK;
}

rgm_status rgm_listing_find(rgm_listing *self, uint32_t of, rgm_span id, rgm_listed_key **key)
{
    rgm_node index;
    if (rgm_name_table_find(&self->ids[of], id, &index)) {
        *key = &self->keys[of][index];
        return RGM_OK;
    }
    return rgm_listing_declare(self, id, id, &(rgm_listed_key){of, .role = rgm_guess_role(of, id)},
                               key);
}

rgm_status rgm_put_sparse(rgm_reader *reader, uint32_t of, rgm_cells *cells, uint64_t index,
                          rgm_span text, rgm_cell_style style)
{
    if (index >= cells->capacity && !cells->is_skipped) {
        double values = (double)(index + 1) * (double)rgm_reader_cells(reader, of)->count;
        RGM_TRY(rgm_memory_require(reader->context, 2 * values * sizeof(size_t), "the attributes"));
    }
    return rgm_reader_put(reader, cells, index, text, style);
}

rgm_status rgm_listing_put(rgm_listing *self, rgm_listed_key *key, uint64_t index, rgm_span text,
                           rgm_cell_style style)
{
    rgm_reader *reader = self->reader;
    bool is_name = key->role == RGM_ROLE_NAME || key->role == RGM_ROLE_LABEL;
    if (key->is_ignored || (text.length == 0 && !key->is_ours && !is_name)) {
        return RGM_OK;
    }
    if (!key->cells) {
        RGM_TRY(open_column(self, key));
    }
    key->has_text |= style == RGM_CELL_TEXT;
    rgm_status status = rgm_put_sparse(reader, key->of, key->cells, index, text, style);
    if (status != RGM_ERROR_FORMAT || key->is_ours ||
        (key->role == RGM_ROLE_WEIGHT && rgm_reader_has(reader, RGM_INPUT_MIN_WEIGHT))) {
        return status;
    }
    rgm_put_note(reader->report,
                 "The attribute '%.60s' has the value '%.*s', so its declared type is ignored.",
                 name_of(self, key), RGM_QUOTE(text));
    key->cells->type = RGM_INFERRED_TYPE;
    return rgm_put_sparse(reader, key->of, key->cells, index, text, style);
}

rgm_status rgm_listing_set_default(rgm_listing *self, rgm_listed_key *key, rgm_span text)
{
    key->fallback = self->texts.count + 1;
    return rgm_names_add(self->reader->context, &self->texts, text.text, text.length);
}

rgm_status rgm_listing_add_node(rgm_listing *self, rgm_span id)
{
    self->node_count++;
    return rgm_node_list_declare(self->reader, &self->nodes, id, RGM_NO_SPAN);
}

static rgm_status fill_defaults(rgm_listing *self, uint32_t of, uint64_t count)
{
    for (size_t i = 0; i < self->ids[of].names.count; i++) {
        rgm_listed_key *key = &self->keys[of][i];
        if (!key->fallback) {
            continue;
        }
        rgm_span text = rgm_name_at(&self->texts, key->fallback - 1);
        RGM_FOR_POLLED (self->reader->context, index, text.length > 0 ? count : 0) {
            if (!key->cells || !rgm_cells_has(key->cells, index)) {
                RGM_TRY(rgm_listing_put(self, key, index, text, RGM_CELL_PLAIN));
            }
        }
    }
    return RGM_OK;
}

/* The first key that has the role and a column, or NULL. */
static const rgm_listed_key *key_for(const rgm_listing *self, uint32_t of, rgm_role role)
{
    for (size_t i = 0; i < self->ids[of].names.count; i++) {
        if (self->keys[of][i].role == role && self->keys[of][i].cells) {
            return &self->keys[of][i];
        }
    }
    return NULL;
}

static rgm_span text_or(const rgm_listed_key *key, uint64_t node, rgm_span otherwise)
{
    return key && rgm_cells_has(key->cells, node)
               ? rgm_span_of(key->cells->bytes + key->cells->starts[node])
               : otherwise;
}

static rgm_status count_distinct(const rgm_listing *self, const rgm_listed_key *key,
                                 uint64_t *distinct)
{
    rgm_reader *reader = self->reader;
    RGM_NAME_TABLE(seen);
    RGM_FOR_POLLED (reader->context, node, reader->n) {
        rgm_node index;
        RGM_TRY(rgm_name_table_add(reader->context, &seen,
                                   text_or(key, node, rgm_name_at(&reader->names, node)), &index));
    }
    *distinct = seen.names.count;
    return RGM_OK;
}

/* Chooses which of two keys names the nodes: the first whose values all differ; or else keys[0], if
 * it `is_trusted`; or else one in which few values repeat, since a key with many repeats holds
 * classes and not names. */
static rgm_status choose_names(const rgm_listing *self, const rgm_listed_key *keys[2],
                               bool is_trusted, const rgm_listed_key **chosen)
{
    uint64_t n = self->reader->n;
    uint64_t distinct[2] = {0, 0};
    *chosen = is_trusted ? keys[0] : NULL;
    for (size_t i = 0; i < 2 && (keys[1] || !*chosen); i++) {
        if (keys[i]) {
            RGM_TRY(count_distinct(self, keys[i], &distinct[i]));
        }
        if (keys[i] && distinct[i] == n) {
            *chosen = keys[i];
            return RGM_OK;
        }
    }
    for (size_t i = 0; i < 2 && !*chosen; i++) {
        *chosen = 4 * distinct[i] > 3 * n ? keys[i] : NULL;
    }
    return RGM_OK;
}

static rgm_status name_nodes(const rgm_listing *self, rgm_naming naming)
{
    rgm_reader *reader = self->reader;
    const rgm_listed_key *name = key_for(self, RGM_OF_NODES, RGM_ROLE_NAME);
    const rgm_listed_key *label = key_for(self, RGM_OF_NODES, RGM_ROLE_LABEL);
    bool prefers_label = naming == RGM_NAMED_BY_LABELS && label;
    const rgm_listed_key *keys[] = {prefers_label ? label : name, prefers_label ? name : label};
    const rgm_listed_key *chosen = NULL;
    if (naming != RGM_NAMED_BY_IDS) {
        RGM_TRY(choose_names(self, keys, !prefers_label || label->has_text, &chosen));
    }
    if (chosen) {
        RGM_NAMES(ids);
        ids = reader->names;
        reader->names = (rgm_names){0};
        const rgm_listed_key *second = chosen == keys[0] ? keys[1] : NULL;
        RGM_FOR_POLLED (reader->context, node, reader->n) {
            rgm_span text = text_or(chosen, node, text_or(second, node, rgm_name_at(&ids, node)));
            RGM_TRY(rgm_names_add(reader->context, &reader->names, text.text, text.length));
        }
    }
    /* A column that only repeats the names is no attribute. */
    for (size_t i = 0; i < 2; i++) {
        bool repeats_names = true;
        RGM_FOR_POLLED (reader->context, node, keys[i] && keys[i] != chosen ? reader->n : 0) {
            rgm_span own = rgm_name_at(&reader->names, node);
            repeats_names &= rgm_span_equal(text_or(keys[i], node, own), own);
        }
        if (keys[i]) {
            keys[i]->cells->is_skipped = repeats_names || reader->node_cells.is_skipped;
        }
    }
    return RGM_OK;
}

/* Takes the modes from a key whose values are all 0 or 1. Unless the file says that they are the
 * modes, there must also be edges, and each must join a 0 and a 1. */
static rgm_status try_modes(const rgm_listing *self, const rgm_listed_key *key)
{
    rgm_reader *reader = self->reader;
    RGM_OWNED(rgm_attribute) values = NULL;
    RGM_TRY(rgm_cells_finish(reader->context, key->cells, name_of(self, key), reader->n, &values));
    bool is_stated = key->role <= RGM_ROLE_ALSO_MODES;
    bool fits = values->type != RGM_ATTRIBUTE_CATEGORY && (is_stated || reader->edges.count > 0);
    RGM_FOR_POLLED (reader->context, node, fits ? reader->n : 0) {
        fits &= rgm_value_as_real(values, node) == 0 || rgm_value_as_real(values, node) == 1;
    }
    const rgm_node *ends = reader->edges.ends;
    RGM_FOR_POLLED (reader->context, i, fits && !is_stated ? reader->edges.count : 0) {
        fits &=
            rgm_value_as_real(values, ends[2 * i]) != rgm_value_as_real(values, ends[2 * i + 1]);
    }
    if (!fits) {
        return is_stated
                   ? RGM_BROKEN(&reader->source, "each node's '%.60s' must be 0 or 1", values->name)
                   : RGM_OK;
    }
    RGM_TRY(rgm_reader_set_modes(reader, 0));
    RGM_FOR_POLLED (reader->context, node, reader->n) {
        reader->modes[node] = rgm_value_as_real(values, node) == 1;
    }
    if (!is_stated && !rgm_reader_has(reader, RGM_INPUT_ONE_MODE)) {
        rgm_put_note(reader->report,
                     "The node attribute '%.60s' gives the graph two modes; %s reads one.",
                     values->name, RGM_SWITCH(reader->context, "one-mode"));
    }
    return RGM_OK;
}

static rgm_status find_modes(const rgm_listing *self)
{
    static const rgm_role roles[] = {RGM_ROLE_MODES, RGM_ROLE_ALSO_MODES, RGM_ROLE_BIPARTITE,
                                     RGM_ROLE_TYPE};
    rgm_reader *reader = self->reader;
    for (size_t i = 0; i < RGM_COUNT_OF(roles); i++) {
        const rgm_listed_key *key = key_for(self, RGM_OF_NODES, roles[i]);
        if (key) {
            if (!reader->modes) {
                RGM_TRY(try_modes(self, key));
            }
            key->cells->is_skipped = reader->node_cells.is_skipped || key->role == RGM_ROLE_MODES;
        }
    }
    return RGM_OK;
}

rgm_status rgm_listing_finish(rgm_listing *self, rgm_naming naming)
{
    rgm_reader *reader = self->reader;
    RGM_TRY(rgm_node_list_finish(reader, &self->nodes, false));
    RGM_TRY(fill_defaults(self, RGM_OF_NODES, reader->n));
    RGM_TRY(fill_defaults(self, RGM_OF_EDGES, reader->edges.count));
    RGM_TRY(name_nodes(self, naming));
    RGM_TRY(find_modes(self));
    const rgm_listed_key *weight = key_for(self, RGM_OF_EDGES, RGM_ROLE_WEIGHT);
    weight = weight ? weight : key_for(self, RGM_OF_EDGES, RGM_ROLE_VALUE);
    if (weight) {
        rgm_reader_name_weight(reader, rgm_name_at(&self->texts, weight->name));
    }
    return RGM_OK;
}
