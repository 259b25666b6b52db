#include "io/table/edge_rows.h"

#include "core/advice.h"
#include "core/pace.h"
#include "io/nodes/node_list.h"
#include "io/table/dictionary.h"

enum {
    /* With fewer names, their hash table stays in the cache and needs no prefetching. */
    MANY_NAMES = 1 << 14
};

static rgm_status switch_to_names(rgm_edge_rows *self)
{
    rgm_reader *reader = self->reader;
    rgm_node *ends = reader->edges.ends;
    RGM_FOR_POLLED (reader->context, i, self->ends_are_ids ? 2 * reader->edges.count : 0) {
        char digits[RGM_DECIMAL_SIZE];
        RGM_TRY(rgm_name_table_add(reader->context, &reader->ids,
                                   rgm_span_of_number(digits, ends[i]), &ends[i]));
    }
    self->ends_are_ids = false;
    return RGM_OK;
}

/* KONECT numbers each side of a two-mode network from 1, so the sides get letters. */
static rgm_status add_two_mode_edge(rgm_reader *reader, const rgm_span ends[2], rgm_span weight)
{
    char names[2][RGM_DECIMAL_SIZE] = {"L", "R"};
    for (size_t side = 0; side < 2; side++) {
        uint64_t number;
        if (!rgm_span_digits(ends[side], &number)) {
            return RGM_BROKEN(&reader->source, "the id '%.*s' is not a number, as KONECT's are",
                              RGM_QUOTE(ends[side]));
        }
        memcpy(names[side] + 1, ends[side].text, ends[side].length);
    }
    return rgm_add_edge_by_ids(reader, rgm_span_of(names[0]), rgm_span_of(names[1]), RGM_UNSTATED,
                               weight);
}

static rgm_status add_edge(rgm_edge_rows *self, const rgm_span ends[2], rgm_edge_kind kind,
                           rgm_span weight)
{
    rgm_reader *reader = self->reader;
    const rgm_provenance *known = &reader->provenance;
    if (known->is_two_mode) {
        self->ends_are_ids = false;
        return add_two_mode_edge(reader, ends, weight);
    }
    if (self->ends_are_ids) {
        uint64_t u;
        uint64_t v;
        self->lines.limit = known->has_nodes ? known->nodes : UINT32_MAX;
        bool u_fits = rgm_span_decimal(ends[0], &u) && u < self->lines.limit;
        if (u_fits && rgm_span_decimal(ends[1], &v) && v < self->lines.limit) {
            self->lines.bound = rgm_max(self->lines.bound, rgm_max(u, v) + 1);
            return rgm_reader_add(reader, (rgm_node)u, (rgm_node)v, kind, weight);
        }
        if (known->has_nodes) {
            return RGM_BROKEN(&reader->source,
                              "'%.*s' is not a number below the header's %" PRIu64 " nodes",
                              RGM_QUOTE(ends[u_fits]), known->nodes);
        }
        RGM_TRY(switch_to_names(self));
    }
    return rgm_add_edge_by_ids(reader, ends[0], ends[1], kind, weight);
}

/* Whether an end is how R, pandas or a database writes a missing value. In quotes, or in a table of
 * ours or Gephi's, it is a name. So is NA beside a code of two capitals, such as ZA. */
static bool is_missing_end(const rgm_edge_rows *self, const rgm_table *table,
                           const rgm_span ends[2], size_t side)
{
    rgm_span end = ends[side];
    rgm_span other = ends[!side];
    if (end.length == 0) {
        return true;
    }
    if (end.length > 4 || !strchr("Nn<-", end.text[0]) || self->reader->provenance.is_ours ||
        self->columns.type != RGM_NO_COLUMN || self->reader->names_modes ||
        rgm_table_style(table, self->columns.ends[side]) == RGM_CELL_QUOTED) {
        return false;
    }
    if (rgm_span_is(end, "NA")) {
        return other.length != 2 || rgm_lower_case(other.text[1]) == other.text[1] ||
               rgm_span_is(other, "NA") || table->has_quotes;
    }
    return rgm_span_is(end, "NaN") || rgm_span_is(end, "<NA>") || rgm_span_is(end, "N/A") ||
           rgm_span_is(end, "NULL") || (rgm_span_is_missing(end) && rgm_span_is_number(other));
}

/* A row with a source and no target is a node, as surveys list those who named nobody. */
static rgm_status add_lone_node(rgm_edge_rows *self, const rgm_span ends[2], const bool missing[2])
{
    rgm_reader *reader = self->reader;
    rgm_span end = ends[missing[1]];
    if (rgm_is_total_label(ends[0])) {
        return RGM_BROKEN(&reader->source, "this row holds totals, and no edge; remove it");
    }
    if (ends[0].length == 0 || rgm_span_is(end, "-") || reader->provenance.is_edge_list ||
        (end.length == 0 && reader->source.line_break.length == 0)) {
        return RGM_BROKEN(&reader->source,
                          "an edge needs two ends, but column %zu of this row is missing; fill it "
                          "in, or name other columns with %s",
                          self->columns.ends[!missing[0]] + 1,
                          RGM_OPTION(reader->context, "columns", "A,B"));
    }
    rgm_node node;
    self->lone_rows++;
    RGM_TRY(switch_to_names(self));
    return missing[0] && missing[1]
               ? RGM_OK
               : rgm_name_table_add(reader->context, &reader->ids, ends[missing[0]], &node);
}

static rgm_status find_kind(const rgm_edge_rows *self, const rgm_table *table, rgm_edge_kind *kind)
{
    rgm_reader *reader = self->reader;
    rgm_span type = rgm_table_field(table, self->columns.type);
    *kind = rgm_span_is(type, "Undirected") ? RGM_EDGES
            : rgm_span_is(type, "Directed") ? RGM_ARCS
                                            : rgm_kind_named(type);
    if (*kind == RGM_UNSTATED &&
        !rgm_reader_has(reader, RGM_INPUT_DIRECTED | RGM_INPUT_UNDIRECTED)) {
        return RGM_BROKEN(&reader->source,
                          "the type '%.*s' is neither Directed nor Undirected; give %s or %s",
                          RGM_QUOTE(type), RGM_SWITCH(reader->context, "directed"),
                          RGM_SWITCH(reader->context, "undirected"));
    }
    *kind = *kind == RGM_UNSTATED ? RGM_ARCS : *kind;
    return RGM_OK;
}

/* Takes a remark or NetworkX's attributes off the end of a row, and checks the rest. */
static rgm_status trim_row(const rgm_edge_rows *self, rgm_table *table)
{
    const rgm_edge_columns *columns = &self->columns;
    for (size_t i = 2; i < table->width; i++) {
        rgm_span field = table->fields[i];
        bool is_dictionary = rgm_opens_dictionary(field) && i + 1 == table->width &&
                             (i >= columns->count || columns->may_vary);
        if (is_dictionary) {
            RGM_TRY(rgm_read_dictionary(self->reader, field));
        }
        if (is_dictionary || (rgm_ends_row(table, field) && !rgm_opens_dictionary(field) &&
                              (i >= columns->count || self->header->count == 0))) {
            self->reader->source.has_dropped_text |= !is_dictionary;
            table->count = table->width = i;
        }
    }
    bool is_last = self->reader->source.line_break.length == 0;
    bool has_ends = table->count > rgm_max(columns->ends[0], columns->ends[1]);
    bool fits = (table->width <= columns->count || table->separator == '\t') && !is_last;
    bool is_sure = self->reader->options.columns || self->reader->provenance.is_edge_list;
    return columns->may_vary && has_ends && (fits || is_sure)
               ? RGM_OK
               : rgm_check_field_count(table, columns->count);
}

/* Refuses a row such as "#a,b" if "a" is a node and "#a" is not, since it may be an edge that was
 * commented out. */
static rgm_status check_marked_row(rgm_edge_rows *self, rgm_span first)
{
    const rgm_name_table *ids = &self->reader->ids;
    rgm_node node;
    if (self->marked_rows++ == 0 && !rgm_name_table_find(ids, first, &node) &&
        rgm_name_table_find(ids, rgm_span_from(first, 1), &node)) {
        return RGM_BROKEN(&self->reader->source,
                          "'%.*s' may be a name or open a comment; put a name in quotes, or a "
                          "blank after the mark of a comment",
                          RGM_QUOTE(first));
    }
    return RGM_OK;
}

/* In a column that our header declares as a category, only a bare NA is missing. */
static rgm_status put_field(rgm_reader *reader, rgm_cells *cells, const rgm_table *table,
                            size_t column)
{
    rgm_cell_style style = rgm_table_style(table, column);
    if (cells->type == RGM_ATTRIBUTE_CATEGORY) {
        if (style == RGM_CELL_PLAIN && rgm_span_is(table->fields[column], "NA")) {
            return RGM_OK;
        }
        style = RGM_CELL_TEXT;
    }
    return rgm_reader_put(reader, cells, reader->edges.count, table->fields[column], style);
}

static rgm_status read_row(rgm_edge_rows *self, rgm_table *table)
{
    rgm_reader *reader = self->reader;
    const rgm_edge_columns *columns = &self->columns;
    if (table->count != columns->count || table->separator == ' ' || columns->may_vary) {
        RGM_TRY(trim_row(self, table));
    }
    rgm_span ends[] = {rgm_table_field(table, columns->ends[0]),
                       rgm_table_field(table, columns->ends[1])};
    bool missing[] = {is_missing_end(self, table, ends, 0), is_missing_end(self, table, ends, 1)};
    if (missing[0] || missing[1]) {
        return add_lone_node(self, ends, missing);
    }
    if (table->is_marked) {
        RGM_TRY(check_marked_row(self, table->fields[0]));
    }
    rgm_edge_kind kind = RGM_UNSTATED;
    if (columns->type != RGM_NO_COLUMN) {
        RGM_TRY(find_kind(self, table, &kind));
    }
    for (size_t i = 0; i < rgm_min(table->count, columns->count); i++) {
        if (self->cells[i]) {
            RGM_TRY(put_field(reader, self->cells[i], table, i));
        }
    }
    rgm_span weight = rgm_table_field(table, columns->weight);
    if (weight.length == 0 && columns->weight != RGM_NO_COLUMN) {
        if (rgm_reader_has(reader, RGM_INPUT_MIN_WEIGHT)) {
            return RGM_BROKEN(&reader->source, "the edge has no weight to compare");
        }
        weight = rgm_span_of(columns->weight < table->count ? "NA" : "");
    }
    size_t known_ids = reader->ids.names.count;
    RGM_TRY(add_edge(self, ends, kind, weight));
    bool is_total = reader->ids.names.count > known_ids && strchr("TtSsGg", ends[0].text[0]) &&
                    reader->edges.ends[2 * reader->edges.count - 2] >= known_ids &&
                    rgm_is_total_label(ends[0]) &&
                    (rgm_span_is_number(ends[1]) || rgm_span_is_missing(ends[1]) ||
                     rgm_is_total_label(ends[1]));
    self->total_line = is_total ? reader->source.line : 0;
    return RGM_OK;
}

static void prepare_fast_lines(rgm_edge_rows *self, const rgm_sample *sample)
{
    const rgm_reader *reader = self->reader;
    const rgm_edge_columns *columns = &self->columns;
    rgm_integer_lines *lines = &self->lines;
    lines->has_weights = columns->weight == 2;
    lines->word_count = columns->count - 2 - lines->has_weights;
    lines->cells = self->cells + 2 + lines->has_weights;
    lines->is_stopped = columns->ends[0] != 0 || columns->ends[1] != 1 ||
                        columns->type != RGM_NO_COLUMN ||
                        (!lines->has_weights && columns->weight != RGM_NO_COLUMN) ||
                        lines->word_count > (reader->provenance.is_ours ? 0 : RGM_MOST_WORDS) ||
                        (reader->decimal_comma && sample->rows > 0 &&
                         memchr(sample->cells.bytes, ',', sample->cells.size));
}

/* Finding a name misses the cache, so the next line's first two are fetched meanwhile. */
static void prefetch_names(const rgm_reader *reader, char separator)
{
    const char *at = reader->source.at;
    for (size_t end = 0; end < 2 && at < reader->source.end; end++) {
        const char *start = at;
        while (*at != separator && (unsigned char)*at >= ' ') {
            at++;
        }
        rgm_name_table_prefetch(&reader->ids, (rgm_span){start, (size_t)(at++ - start)});
    }
}

rgm_status rgm_read_edge_rows(rgm_edge_rows *self, const rgm_sample *sample)
{
    rgm_reader *reader = self->reader;
    prepare_fast_lines(self, sample);
    RGM_TABLE(table, reader, sample->separator);
    RGM_TRY(rgm_start_table(&table, sample, self->header->first_row));
    reader->source.has_dropped_text |=
        self->header->first_row > self->header->is_row || self->header->has_index;
    while (rgm_table_next(&table)) {
        if (rgm_repeats_header(&table, self->header)) {
            continue;
        }
        if (reader->ids.names.count > MANY_NAMES) {
            prefetch_names(reader, table.separator);
        }
        RGM_TRY(read_row(self, &table));
        if (self->ends_are_ids && !self->lines.is_stopped) {
            RGM_TRY(rgm_read_integer_lines(reader, &self->lines));
        }
    }
    return table.status;
}
