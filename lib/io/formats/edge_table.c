/* Edge lists, between blanks or as CSV or TSV. */
#include "io/format.h"
#include "io/formats/provenance.h"
#include "io/nodes/node_list.h"
#include "io/table/edge_columns.h"
#include "io/table/integer_lines.h"

enum {
    ENDS_PER_POLL = 1 << 16
};

typedef struct {
    rgm_reader *reader;
    const rgm_sample *sample;
    rgm_edge_columns columns;
    /* While every id is a small integer, the edges hold the ids themselves, and `bound` is above
     * them all. */
    bool ends_are_ids;
    uint64_t bound;
    uint64_t
        total_line; /* Of the last row, if that opens with "Total" and no row above has that id. */
    bool total_is_sure;
} edge_table;

static rgm_status switch_to_names(edge_table *self)
{
    rgm_reader *reader = self->reader;
    rgm_node *ends = reader->edges.ends;
    self->ends_are_ids = false;
    for (size_t i = 0; i < 2 * reader->edges.count; i++) {
        char digits[RGM_DECIMAL_SIZE];
        RGM_TRY(i % ENDS_PER_POLL == 0 ? rgm_poll(reader->context) : RGM_OK);
        RGM_TRY(rgm_name_table_add(reader->context, &reader->ids,
                                   rgm_span_of_number(digits, ends[i]), &ends[i]));
    }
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

static rgm_status add_edge(edge_table *self, const rgm_span ends[2], rgm_edge_kind kind,
                           rgm_span weight)
{
    rgm_reader *reader = self->reader;
    const rgm_provenance *known = &reader->provenance;
    if (known->is_two_mode) {
        return add_two_mode_edge(reader, ends, weight);
    }
    if (self->ends_are_ids) {
        uint64_t limit = known->has_nodes ? known->nodes : UINT32_MAX;
        uint64_t u;
        uint64_t v;
        bool u_fits = rgm_span_decimal(ends[0], &u) && u < limit;
        if (u_fits && rgm_span_decimal(ends[1], &v) && v < limit) {
            self->bound = rgm_max(self->bound, rgm_max(u, v) + 1);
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

/* NetworkX writes an edge's attributes as {'weight': 2.5, 'color': 'red'}. */
static rgm_span weight_in_braces(const rgm_table *table)
{
    static const char key[] = "'weight':";
    for (size_t i = 2; i < table->count; i++) {
        rgm_span field = table->fields[i];
        const char *found = memmem(field.text, field.length, key, strlen(key));
        if (!found) {
            continue;
        }
        rgm_span rest = rgm_span_from(field, (size_t)(found - field.text) + strlen(key));
        rgm_span value = rest.length > 0 ? rgm_span_trim(rest) : rgm_table_field(table, i + 1);
        if (rgm_span_starts(value, "np.")) {
            rgm_span_cut(&value, '(');
            return rgm_span_cut(&value, ')');
        }
        value = rgm_span_cut(&value, ',');
        return rgm_span_cut(&value, '}');
    }
    return RGM_NO_SPAN;
}

static rgm_status find_weight(const edge_table *self, const rgm_table *table, rgm_span *weight)
{
    rgm_reader *reader = self->reader;
    *weight = rgm_table_field(table, self->columns.weight);
    if (rgm_span_opens_with(*weight, '{')) {
        *weight = weight_in_braces(table);
    } else if (!rgm_reader_has(reader, RGM_INPUT_MIN_WEIGHT)) {
        *weight = rgm_span_is_number(*weight) ? *weight : RGM_NO_SPAN;
    } else if (weight->length == 0) {
        return RGM_BROKEN(&reader->source, "the edge has no weight for --min-weight to compare; "
                                           "--columns can name the weights' column");
    }
    return RGM_OK;
}

/* Gephi's Type column. */
static rgm_edge_kind kind_named(rgm_span type)
{
    if (rgm_span_among(type, "directed")) {
        return RGM_ARCS;
    }
    return rgm_span_among(type, "undirected mutual") ? RGM_EDGES : RGM_UNSTATED;
}

static void suspect_total(edge_table *self, const rgm_span ends[2], size_t known_ids)
{
    char first = rgm_lower_case(ends[0].text[0]);
    rgm_node index;
    if ((first == 't' || first == 's' || first == 'g') && rgm_is_total_label(ends[0]) &&
        rgm_name_table_find(&self->reader->ids, ends[0], &index) && index >= known_ids) {
        self->total_line = self->reader->source.line;
        self->total_is_sure = rgm_span_is_number(ends[1]) || rgm_span_is_missing(ends[1]) ||
                              rgm_is_total_label(ends[1]);
    }
}

static rgm_status read_row(edge_table *self, const rgm_table *table)
{
    const rgm_edge_columns *columns = &self->columns;
    rgm_source *source = &self->reader->source;
    rgm_span ends[] = {rgm_table_field(table, columns->source),
                       rgm_table_field(table, columns->target)};
    if (ends[1].length == 0 && rgm_is_total_label(ends[0])) {
        return RGM_BROKEN(source, "this row holds totals, and no edge; remove it");
    }
    if (ends[0].length == 0 || ends[1].length == 0) {
        return RGM_BROKEN(source, "an edge needs two ends, but column %zu of this row is empty",
                          (ends[0].length == 0 ? columns->source : columns->target) + 1);
    }
    /* Files that were joined keep their headers. */
    if (columns->header != RGM_NO_COLUMN &&
        rgm_span_equal(ends[0], rgm_cell(self->sample, columns->header, columns->source)) &&
        rgm_span_equal(ends[1], rgm_cell(self->sample, columns->header, columns->target)) &&
        table->width == self->sample->row[columns->header].width &&
        rgm_span_equal(table->fields[table->width - 1],
                       rgm_cell(self->sample, columns->header, table->width - 1)) &&
        !rgm_span_is_number(ends[0])) {
        return RGM_OK;
    }
    rgm_edge_kind kind = RGM_UNSTATED;
    if (columns->type != RGM_NO_COLUMN) {
        rgm_span type = rgm_table_field(table, columns->type);
        kind = kind_named(type);
        if (kind == RGM_UNSTATED &&
            !rgm_reader_has(self->reader, RGM_INPUT_DIRECTED | RGM_INPUT_UNDIRECTED)) {
            return RGM_BROKEN(source,
                              "the type '%.*s' is neither Directed nor Undirected; give --directed "
                              "or --undirected",
                              RGM_QUOTE(type));
        }
        kind = kind == RGM_UNSTATED ? RGM_ARCS : kind;
    }
    rgm_span weight;
    RGM_TRY(find_weight(self, table, &weight));
    size_t known_ids = self->reader->ids.names.count;
    RGM_TRY(add_edge(self, ends, kind, weight));
    self->total_line = 0;
    if (self->reader->ids.names.count > known_ids && kind == RGM_UNSTATED) {
        suspect_total(self, ends, known_ids);
    }
    return RGM_OK;
}

static rgm_status refuse_total(const edge_table *self)
{
    rgm_reader *reader = self->reader;
    if (self->total_line == 0 || reader->provenance.is_edge_list || reader->options.columns) {
        return RGM_OK;
    }
    if (!self->total_is_sure) {
        rgm_put_note(reader->report,
                     "Line %" PRIu64 " is read as an edge, and not as a row of totals.",
                     self->total_line);
        return RGM_OK;
    }
    reader->source.line = self->total_line;
    return RGM_BROKEN(
        &reader->source,
        "the last row seems to hold totals; remove it or, if it is an edge, give --columns");
}

static bool has_fast_path(const edge_table *self)
{
    const rgm_edge_columns *columns = &self->columns;
    return self->ends_are_ids && columns->source == 0 && columns->target == 1 &&
           columns->type == RGM_NO_COLUMN && (columns->weight == 2 || !self->reader->weighted);
}

/* Lines that hold an id beyond the header's count are given back, for read_row() to name one. */
static rgm_status read_fast_lines(edge_table *self, bool *allowed)
{
    rgm_reader *reader = self->reader;
    const char *start = reader->source.at;
    uint64_t line = reader->source.line;
    rgm_node largest;
    RGM_TRY(rgm_read_integer_lines(reader, self->sample->separator, &largest));
    self->bound = rgm_max(self->bound, (uint64_t)largest + 1);
    if (reader->provenance.has_nodes && largest >= reader->provenance.nodes) {
        reader->source.at = start;
        reader->source.line = line;
        *allowed = false;
    }
    return RGM_OK;
}

static rgm_status read_rows(edge_table *self)
{
    RGM_TABLE(table, self->reader, self->sample->separator);
    RGM_TRY(rgm_start_table(&table, self->columns.first_row));
    bool allowed = true;
    while (rgm_table_next(&table)) {
        RGM_TRY(read_row(self, &table));
        if (allowed && self->reader->records > 0 && has_fast_path(self)) {
            RGM_TRY(read_fast_lines(self, &allowed));
        }
    }
    return table.status;
}

static rgm_status read_edge_table(rgm_reader *reader)
{
    RGM_SAMPLE(sample);
    RGM_TRY(rgm_take_sample(reader, &sample));
    reader->decimal_comma = sample.separator != ',';
    edge_table self = {reader, &sample, .ends_are_ids = !reader->provenance.is_two_mode};
    RGM_TRY(rgm_find_edge_columns(reader, &sample, &self.columns));
    bool has_kinds = false;
    for (size_t row = self.columns.first_row; row < sample.rows; row++) {
        has_kinds |= kind_named(rgm_cell(&sample, row, self.columns.type)) != RGM_UNSTATED;
    }
    self.columns.type = has_kinds ? self.columns.type : RGM_NO_COLUMN;
    RGM_TRY(read_rows(&self));
    RGM_TRY(refuse_total(&self));
    rgm_note_shortfall(reader);
    if (reader->provenance.is_two_mode) {
        rgm_put_note(reader->report,
                     "The network has two modes: the first column's nodes are named "
                     "L1, L2, ... and the second's R1, R2, ....");
    }
    if (!self.ends_are_ids) {
        return rgm_number_by_ids(reader);
    }
    reader->n = reader->provenance.has_nodes ? reader->provenance.nodes : self.bound;
    return reader->provenance.has_nodes ? RGM_OK : rgm_reader_drop_isolated(reader);
}

const rgm_file_format rgm_edges_format = {.name = "edges",
                                          .aliases = "edge-list text",
                                          .extensions = "edges edgelist el ncol",
                                          .read = read_edge_table,
                                          .writer = &rgm_edges_writer};

const rgm_file_format rgm_csv_format = {.name = "csv",
                                        .aliases = "",
                                        .extensions = "csv",
                                        .read = read_edge_table,
                                        .writer = &rgm_csv_writer};

const rgm_file_format rgm_tsv_format = {.name = "tsv",
                                        .aliases = "",
                                        .extensions = "tsv tab",
                                        .read = read_edge_table,
                                        .writer = &rgm_tsv_writer};
