/* Reads Cytoscape's SIF: "source relation target...", or a lone node. In a file with tabs, names
 * may hold blanks. An entry that comes twice is one edge. The relations are the edge attribute
 * `relation`, unless they only say "directed" or "undirected", as ours do. */
#include "core/pace.h"
#include "io/format.h"
#include "io/nodes/node_list.h"

typedef struct {
    rgm_reader *reader;
    bool by_tabs;
    bool states_direction;
    uint64_t duplicates;
    rgm_name_table *relations;
    rgm_name_table *entries; /* The bytes of each one's source, relation and target. */
} sif_reader;

bool rgm_is_sif_relation(rgm_span word)
{
    return rgm_span_among(word, "pp pd pr rc cr gl pm mp interacts directed undirected");
}

static rgm_span take_field(rgm_span *rest, bool by_tabs)
{
    if (!by_tabs) {
        return rgm_span_word(rest);
    }
    rgm_span field = RGM_NO_SPAN;
    while (field.length == 0 && rest->length > 0) {
        field = rgm_span_trim(rgm_span_cut(rest, '\t'));
    }
    return field;
}

static rgm_status add_entry(sif_reader *self, const rgm_node entry[3], rgm_edge_kind kind)
{
    size_t known = self->entries->names.count;
    rgm_node index;
    RGM_TRY(rgm_name_table_add(self->reader->context, self->entries,
                               (rgm_span){(const char *)entry, 3 * sizeof *entry}, &index));
    self->duplicates += index < known;
    return index < known ? RGM_OK : rgm_reader_add_real(self->reader, entry[0], entry[2], kind, 1);
}

static rgm_status read_line(sif_reader *self, rgm_span line)
{
    rgm_reader *reader = self->reader;
    rgm_span source = take_field(&line, self->by_tabs);
    rgm_span relation = take_field(&line, self->by_tabs);
    rgm_span target = take_field(&line, self->by_tabs);
    rgm_node entry[3];
    RGM_TRY(rgm_name_table_add(reader->context, &reader->ids, source, &entry[0]));
    if (relation.length == 0) {
        rgm_span_word(&source);
        if (rgm_is_sif_relation(rgm_span_word(&source)) && source.length > 0) {
            rgm_put_note(reader->report, "The file has tabs, so a line with only blanks between "
                                         "its fields is read as one node's name.");
        }
        return RGM_OK;
    }
    if (target.length == 0) {
        return RGM_BROKEN(&reader->source, "the relation '%.*s' has no target",
                          RGM_QUOTE(relation));
    }
    self->states_direction |= rgm_span_among(relation, "directed undirected");
    rgm_edge_kind kind = rgm_span_among(relation, "directed") ? RGM_ARCS : RGM_EDGES;
    RGM_TRY(rgm_name_table_add(reader->context, self->relations, relation, &entry[1]));
    for (; target.length > 0; target = take_field(&line, self->by_tabs)) {
        RGM_TRY(rgm_name_table_add(reader->context, &reader->ids, target, &entry[2]));
        RGM_TRY(add_entry(self, entry, kind));
    }
    return RGM_OK;
}

static rgm_status keep_relations(const sif_reader *self)
{
    rgm_reader *reader = self->reader;
    const rgm_names *levels = &self->relations->names;
    bool has_relations = false;
    for (size_t i = 0; i < levels->count; i++) {
        has_relations |= !rgm_span_among(rgm_name_at(levels, i), "directed undirected");
    }
    if (!has_relations || reader->edge_cells.is_skipped) {
        return RGM_OK;
    }
    RGM_OWNED(rgm_attribute) made = NULL;
    RGM_TRY(rgm_attribute_new(reader->context, "relation", RGM_ATTRIBUTE_CATEGORY,
                              reader->edges.count, &made));
    RGM_FOR_POLLED (reader->context, i, made->length) {
        rgm_node entry[3];
        memcpy(entry, rgm_names_text(&self->entries->names, i), sizeof entry);
        made->integers[i] = entry[1];
    }
    RGM_TRY(rgm_names_copy(reader->context, levels, &made->levels));
    RGM_TRY(rgm_attribute_sort_levels(reader->context, made));
    return rgm_attributes_put(reader->context, &reader->edge_attributes, made);
}

static rgm_status read_sif(rgm_reader *reader)
{
    rgm_source *source = &reader->source;
    const size_t lookahead = 64 << 10;
    while (rgm_source_unread(source).length < lookahead && rgm_source_fill(source)) {
    }
    RGM_NAME_TABLE(relations);
    RGM_NAME_TABLE(entries);
    sif_reader self = {reader, .relations = &relations, .entries = &entries};
    self.by_tabs = memchr(source->at, '\t', rgm_min(rgm_source_unread(source).length, lookahead));
    for (rgm_span line; rgm_source_content(source, "#", &line);) {
        if (!self.by_tabs && memchr(line.text, '\t', line.length)) {
            if (reader->records > 0) {
                return RGM_BROKEN(source, "this line has a tab, but those above have blanks "
                                          "between their fields; a SIF file uses one or the other");
            }
            self.by_tabs = true;
        }
        RGM_TRY(read_line(&self, line));
    }
    RGM_TRY(source->status);
    if (self.duplicates > 0) {
        rgm_put_note(reader->report,
                     "SIF ignores duplicate entries, and this file has %" PRIu64 ".",
                     self.duplicates);
    }
    reader->kinds = self.states_direction ? reader->kinds : RGM_UNSTATED;
    RGM_TRY(keep_relations(&self));
    return rgm_number_by_ids(reader);
}

const rgm_file_format rgm_sif_format = {
    .name = "sif", .aliases = "", .extensions = "sif", .read = read_sif, .writer = &rgm_sif_writer};
