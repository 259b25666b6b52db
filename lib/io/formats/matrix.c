/* Matrices, with or without row and column names. An entry that is not 0 is an edge. If the rows
 * and the columns are the same nodes the graph has one mode, and otherwise two. */
#include "core/advice.h"
#include "core/arguments.h"
#include "core/pace.h"
#include "io/format.h"
#include "io/formats/declared.h"
#include "io/formats/provenance.h"
#include "io/table/matrix_shape.h"
#include "io/table/symmetry.h"

typedef struct {
    rgm_reader *reader;
    const rgm_header *header;
    rgm_matrix_shape shape;
    rgm_name_table *labels; /* The rows' names. The columns' are the reader's ids. */
    uint64_t rows;
} matrix_reader;

static rgm_status read_column_names(const matrix_reader *self)
{
    rgm_reader *reader = self->reader;
    for (size_t j = 0; self->header->count > 0 && j < self->shape.columns; j++) {
        rgm_span name = rgm_header_name(self->header, self->shape.first_column + j);
        rgm_node index;
        RGM_TRY(rgm_name_table_add(reader->context, &reader->ids, name, &index));
        if (name.length == 0 || index != j) {
            return name.length == 0
                       ? RGM_REFUSE(reader, ": column %zu of the matrix has no name",
                                    self->shape.first_column + j + 1)
                       : RGM_REFUSE(reader, ": two columns have the name '%.*s'", RGM_QUOTE(name));
        }
    }
    return RGM_OK;
}

/* Until the nodes are known, an edge's ends are the entry's row and column. */
static rgm_status read_row(matrix_reader *self, const rgm_table *table)
{
    rgm_reader *reader = self->reader;
    size_t left = self->shape.first_column;
    RGM_TRY(rgm_check_field_count(table, left + self->shape.columns));
    RGM_TRY(rgm_check_node_count(reader->context, self->rows + self->shape.columns + 1));
    rgm_node row = (rgm_node)self->rows++;
    if (self->shape.has_labels) {
        rgm_node first;
        rgm_span label = table->fields[left - 1];
        RGM_TRY(rgm_name_table_add(reader->context, self->labels, label, &first));
        if (label.length == 0) {
            return RGM_BROKEN(&reader->source, "the row has no name");
        }
        if (first != row) {
            return RGM_BROKEN(&reader->source, "two rows have the name '%.*s'", RGM_QUOTE(label));
        }
    }
    for (size_t j = 0; j < self->shape.columns; j++) {
        rgm_span cell = table->fields[left + j];
        double value = 0;
        if (cell.length == 1 && *cell.text == '0') {
            continue;
        }
        if (j == row && rgm_matrix_infinity(cell)) {
            reader->source.has_dropped_text = true;
            rgm_put_note(reader->report,
                         "The infinite entries of the diagonal are read as no edge.");
        } else if (!rgm_span_value(cell, reader->decimal_comma, &value) &&
                   !rgm_matrix_flag(cell, &value)) {
            if (!rgm_span_is_missing(cell)) {
                return RGM_BROKEN(&reader->source, "the entry '%.*s' is not a number",
                                  RGM_QUOTE(cell));
            }
            reader->source.has_dropped_text |= cell.length > 0;
            rgm_put_note(reader->report, "The matrix's missing entries are read as no edge.");
        } else if (value != 0) {
            reader->weighted |= value != 1;
            RGM_TRY(rgm_reader_add_real(reader, row, (rgm_node)j, RGM_UNSTATED, value));
        }
    }
    return RGM_OK;
}

/* Whether a column's name may be a respelling of a row's `label`. R numbers columns as V1, V2, ...,
 * and turns the name "Ann Lee" into "Ann.Lee" and 7 into X7. pandas may write 7.0. */
static bool may_stand_for(rgm_span column, rgm_span label, size_t position)
{
    uint64_t number;
    double values[2];
    if (rgm_span_real(column, false, &values[0]) && rgm_span_real(label, false, &values[1]) &&
        values[0] == values[1]) {
        return true;
    }
    if (rgm_span_digits(rgm_span_from(column, *column.text == 'V' || *column.text == 'X'),
                        &number) &&
        number - position <= 1) {
        return true;
    }
    column = rgm_span_from(column, column.length == label.length + 1 && *column.text == 'X');
    bool alike = column.length == label.length;
    for (size_t i = 0; alike && i < label.length; i++) {
        alike = rgm_same_letters(column.text + i, label.text + i, 1) || column.text[i] == '.' ||
                column.text[i] == '_';
    }
    return alike || (rgm_span_digits(label, &number) && number - position <= 1);
}

/* Sets each row's node: the column with the same name or, if there is none, a new number after the
 * columns. *matches counts the rows that have such a column. In a square matrix, *in_place counts
 * the rows i whose name is that of column i, or may stand for it. */
static rgm_status match_rows(const matrix_reader *self, rgm_node *nodes, uint64_t *matches,
                             uint64_t *in_place)
{
    const rgm_name_table *columns = &self->reader->ids;
    uint64_t width = self->shape.columns;
    bool has_both = self->shape.has_labels && columns->names.count > 0;
    *in_place = has_both || self->rows != width ? 0 : width;
    *matches = 0;
    RGM_FOR_POLLED (self->reader->context, row, has_both ? self->rows : 0) {
        rgm_span label = rgm_name_at(&self->labels->names, row);
        bool is_found = rgm_name_table_find(columns, label, &nodes[row]);
        nodes[row] = is_found ? nodes[row] : (rgm_node)(width + row - *matches);
        *matches += is_found;
        *in_place += self->rows == width &&
                     (is_found ? nodes[row] == row
                               : may_stand_for(rgm_name_at(&columns->names, row), label, row));
    }
    return RGM_OK;
}

/* A side with no names gets those of KONECT: L1, L2, ... or R1, R2, .... */
static rgm_status add_names(rgm_reader *reader, const rgm_names *names, uint64_t count, char side)
{
    RGM_FOR_POLLED (reader->context, i, count) {
        char text[RGM_DECIMAL_SIZE];
        rgm_span name =
            names->count > 0
                ? rgm_name_at(names, i)
                : (rgm_span){text, rgm_format(text, sizeof text, "%c%" PRIu64, side, i + 1)};
        RGM_TRY(rgm_names_add(reader->context, &reader->names, name.text, name.length));
    }
    return RGM_OK;
}

/* The first or the `last` name. Empty if there is at most one, since a row or column of totals
 * needs something to sum. */
static rgm_span outer_name(const rgm_names *names, bool last)
{
    return names->count > 1 ? rgm_name_at(names, last ? names->count - 1 : 0) : RGM_NO_SPAN;
}

/* pandas' crosstab() calls both of its margins All. On one side alone that may be a node. */
static rgm_status refuse_totals(const matrix_reader *self)
{
    rgm_reader *reader = self->reader;
    rgm_span row = outer_name(&self->labels->names, true);
    rgm_span column = outer_name(&reader->ids.names, true);
    if (reader->provenance.is_ours) {
        return RGM_OK;
    }
    if (rgm_span_is(row, "All") && rgm_span_is(column, "All")) {
        return RGM_REFUSE(reader, ": the last row and column, '%.*s', hold totals; remove them",
                          RGM_QUOTE(row));
    }
    if (rgm_is_total_label(row) || rgm_is_total_label(column)) {
        return RGM_REFUSE(reader, ": the last %s holds totals; remove it",
                          rgm_is_total_label(row) ? "row" : "column");
    }
    return RGM_OK;
}

/* Ecologists' webs may have a margin of abundances or of sampling effort, at either end. Read as a
 * species it would meet every other, and so make the web look nested. */
static rgm_status refuse_margins(rgm_reader *reader, const rgm_names *names, const char *side)
{
    for (int last = 0; last <= 1 && !reader->provenance.is_ours; last++) {
        char simple[RGM_LONGEST_COLUMN_NAME];
        rgm_span name = outer_name(names, last);
        if (rgm_is_total_label(name) || rgm_span_among(rgm_simplify_name(name, simple),
                                                       "abundance abundances numofhostssampled")) {
            return RGM_REFUSE(reader, ": the %s %s, '%.*s', is a margin and not a node; remove it",
                              last ? "last" : "first", side, RGM_QUOTE(name));
        }
    }
    return RGM_OK;
}

static rgm_status make_two_modes(const matrix_reader *self)
{
    rgm_reader *reader = self->reader;
    RGM_TRY(refuse_margins(reader, &self->labels->names, "row"));
    RGM_TRY(refuse_margins(reader, &reader->ids.names, "column"));
    reader->n = self->rows + self->shape.columns;
    RGM_FOR_POLLED (reader->context, i, reader->edges.count) {
        reader->edges.ends[2 * i + 1] += (rgm_node)self->rows;
    }
    if (self->shape.has_labels || !rgm_declares_modes(reader)) {
        RGM_TRY(add_names(reader, &self->labels->names, self->rows, 'L'));
        RGM_TRY(add_names(reader, &reader->ids.names, self->shape.columns, 'R'));
    }
    if (!rgm_declares_modes(reader) &&
        !rgm_reader_has(reader, RGM_INPUT_TWO_MODE | RGM_INPUT_ONE_MODE)) {
        rgm_put_note(reader->report,
                     "The rows (%" PRIu64 ") and the columns (%zu) are not the same nodes, so the "
                     "graph is read as two-mode; %s reads one mode.",
                     self->rows, self->shape.columns, RGM_SWITCH(reader->context, "one-mode"));
    }
    return rgm_make_rows_a_mode(reader, self->rows);
}

/* The nodes are the columns, and then any rows that are not among them. */
static rgm_status make_one_mode(const matrix_reader *self, const rgm_node *nodes, bool in_order)
{
    rgm_reader *reader = self->reader;
    const rgm_names *labels = &self->labels->names;
    reader->n = self->shape.columns;
    RGM_TRY(rgm_names_copy(reader->context, in_order && labels->count ? labels : &reader->ids.names,
                           &reader->names));
    RGM_FOR_POLLED (reader->context, row, in_order ? 0 : self->rows) {
        if (nodes[row] >= self->shape.columns) {
            rgm_span label = rgm_name_at(labels, row);
            RGM_TRY(rgm_names_add(reader->context, &reader->names, label.text, label.length));
            reader->n++;
        }
    }
    RGM_FOR_POLLED (reader->context, i, in_order ? 0 : reader->edges.count) {
        reader->edges.ends[2 * i] = nodes[reader->edges.ends[2 * i]];
    }
    return rgm_settle_symmetry(reader);
}

/* Whether a matrix that is not square looks like a square one that lost rows or columns. Its
 * leading square must have edges, and then be either symmetric, or dense with an empty diagonal. In
 * a two-mode matrix either is unlikely by chance. */
static rgm_status looks_cut(const matrix_reader *self, bool *is_cut)
{
    const rgm_reader *reader = self->reader;
    const rgm_node *ends = reader->edges.ends;
    uint64_t side = rgm_min(self->rows, self->shape.columns);
    uint64_t inside = 0;
    uint64_t balance = 0;
    bool has_loop = false;
    RGM_FOR_POLLED (reader->context, i, reader->edges.count) {
        uint64_t u = ends[2 * i];
        uint64_t v = ends[2 * i + 1];
        bool is_inside = u < side && v < side;
        has_loop |= u == v;
        inside += is_inside;
        balance += is_inside ? rgm_arc_imbalance(u, v, 0) : 0;
    }
    *is_cut = inside > 0 &&
              (balance == 0 ? !has_loop || inside > 2 * side : !has_loop && inside > 5 * side);
    return RGM_OK;
}

static rgm_status find_nodes(const matrix_reader *self)
{
    rgm_reader *reader = self->reader;
    const rgm_names *labels = &self->labels->names;
    RGM_POOL(pool);
    rgm_node *nodes = rgm_pool_array(reader->context, &pool, self->rows, sizeof *nodes);
    RGM_TRY(pool.status);
    uint64_t matches;
    uint64_t in_place;
    RGM_TRY(match_rows(self, nodes, &matches, &in_place));
    bool in_order = self->rows == self->shape.columns && in_place == self->rows;
    RGM_TRY(refuse_totals(self));
    if (rgm_reader_has(reader, RGM_INPUT_TWO_MODE) || rgm_declares_modes(reader)) {
        return make_two_modes(self);
    }
    if (in_order || (matches == self->rows && matches == self->shape.columns) ||
        (rgm_reader_has(reader, RGM_INPUT_ONE_MODE) && labels->count && reader->ids.names.count)) {
        return make_one_mode(self, nodes, in_order);
    }
    bool are_named = matches > 0 ? !rgm_span_is_number(rgm_name_at(labels, 0))
                                 : labels->count > 0 && reader->ids.names.count > 0;
    bool is_cut =
        are_named && (2 * in_place > self->rows ||
                      (matches > 0 && 4 * matches >= rgm_min(self->rows, self->shape.columns)));
    if (reader->provenance.has_nodes) {
        is_cut = self->rows + self->shape.columns != reader->provenance.nodes;
    } else if (!are_named) {
        RGM_TRY(looks_cut(self, &is_cut));
    }
    if (is_cut) {
        return RGM_REFUSE(
            reader,
            ": the %" PRIu64 " rows and the %zu columns are partly the same nodes, as "
            "in a matrix that is cut or has a misspelt name. If it is whole, give %s%s%s",
            self->rows, self->shape.columns, RGM_SWITCH(reader->context, "two-mode"),
            are_named ? ", or to match the names " : "",
            are_named ? RGM_SWITCH(reader->context, "one-mode") : "");
    }
    return make_two_modes(self);
}

static rgm_status read_matrix(rgm_reader *reader)
{
    RGM_SAMPLE(sample);
    rgm_header header = {0};
    RGM_NAME_TABLE(labels);
    matrix_reader self = {reader, &header, .labels = &labels};
    RGM_TRY(rgm_take_sample(reader, &sample));
    RGM_TRY(rgm_find_matrix_shape(&sample, &header, &self.shape));
    RGM_TRY(read_column_names(&self));
    RGM_TABLE(table, reader, sample.separator);
    RGM_TRY(rgm_start_table(&table, &sample, header.first_row));
    reader->source.has_dropped_text |= header.first_row > header.is_row;
    while (rgm_table_next(&table)) {
        RGM_TRY(read_row(&self, &table));
    }
    RGM_TRY(table.status);
    RGM_TRY(rgm_check_last_line(reader));
    reader->weighted |= rgm_reader_has(reader, RGM_INPUT_MIN_WEIGHT);
    return find_nodes(&self);
}

const rgm_file_format rgm_matrix_format = {.name = "matrix",
                                           .aliases = "adjacency-matrix",
                                           .extensions = "adj adjacency matrix",
                                           .read = read_matrix,
                                           .writer = &rgm_matrix_writer};
