/* Cytoscape's SIF: "source relation target...", or a lone node. In a file with tabs, names may hold
 * blanks. SIF has no direction, so we write the relation "directed" or "undirected". An entry that
 * comes twice is one edge. */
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
    return rgm_number_by_ids(reader);
}

static bool fits(rgm_span name)
{
    return strcspn(name.text, "\t\r\n") == name.length && !rgm_span_opens_with(name, '#') &&
           !rgm_span_opens_with(name, '\xef') && rgm_span_trim(name).length == name.length;
}

static void write_name(rgm_output *output, uint64_t node, const char *after)
{
    char digits[RGM_DECIMAL_SIZE];
    rgm_write_span(output, rgm_output_name(output, node, digits));
    rgm_write_text(&output->text, after);
}

static rgm_status write_sif(rgm_output *output)
{
    const rgm_graph *graph = output->graph;
    RGM_TRY(rgm_output_require_ids(output));
    for (uint64_t node = 0; output->names && node < output->n; node++) {
        if (!fits(rgm_name_at(output->names, node))) {
            rgm_output_drop_names(output, "SIF cannot quote a tab, a line break, a blank at either "
                                          "end or a leading #");
        }
    }
    if (graph->directed && graph->edges == 0) {
        return rgm_output_refuse(output, "SIF", "the direction of a graph with no arcs");
    }
    bool repeats;
    RGM_TRY(rgm_output_has_repeats(output, &repeats));
    if (repeats) {
        return rgm_output_refuse(output, "SIF", "repeated edges");
    }
    RGM_POOL(pool);
    uint8_t *touched;
    RGM_TRY(rgm_output_mark_touched(output, &pool, &touched));
    for (uint64_t i = 0; i < graph->edges && output->text.status == RGM_OK; i++) {
        write_name(output, graph->ends[2 * i], graph->directed ? "\tdirected\t" : "\tundirected\t");
        write_name(output, graph->ends[2 * i + 1], "\n");
    }
    for (uint64_t node = 0; node < graph->n && output->text.status == RGM_OK; node++) {
        if (!touched[node]) {
            write_name(output, node, graph->edges > 0 ? "\n" : "\t\n");
        }
    }
    return RGM_OK;
}

const rgm_format_writer rgm_sif_writer = {.begin = write_sif};

const rgm_file_format rgm_sif_format = {
    .name = "sif", .aliases = "", .extensions = "sif", .read = read_sif, .writer = &rgm_sif_writer};
