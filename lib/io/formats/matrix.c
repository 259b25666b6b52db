/* Adjacency matrices, with or without row and column names. An entry that is not 0 is an edge. */
#include "io/format.h"
#include "io/formats/provenance.h"
#include "io/table/matrix_shape.h"

enum {
    ENTRIES_PER_POLL = 1 << 18
};

typedef struct {
    rgm_reader *reader;
    rgm_matrix_shape shape;
    rgm_keyed_list *entries;
    rgm_name_table *labels;
    bool rows_in_order;
} matrix_reader;

static rgm_status read_column_names(matrix_reader *self, const rgm_sample *sample)
{
    rgm_reader *reader = self->reader;
    size_t row = self->shape.first_row - 1;
    for (size_t j = 0; j < self->shape.n; j++) {
        rgm_span name = rgm_cell(sample, row, self->shape.first_name + j);
        rgm_node index;
        RGM_TRY(rgm_name_table_add(reader->context, &reader->ids, name, &index));
        if (index != j) {
            return RGM_AMBIGUOUS(reader, sample, row, "two columns have the name '%.*s'",
                                 RGM_QUOTE(name));
        }
    }
    return RGM_OK;
}

/* R numbers columns as V1, V2, ..., and turns the name "Ann Lee" into "Ann.Lee" and 7 into X7. */
static bool may_stand_for(rgm_span column, rgm_span label, size_t position)
{
    uint64_t number;
    if (rgm_span_digits(label, &number) ||
        (column.length > 0 &&
         rgm_span_digits(rgm_span_from(column, !rgm_is_digit(*column.text)), &number) &&
         number - position <= 1)) {
        return true;
    }
    column = rgm_span_from(column, column.length == label.length + 1 && *column.text == 'X');
    bool alike = column.length == label.length;
    for (size_t i = 0; alike && i < label.length; i++) {
        alike = rgm_same_letters(column.text + i, label.text + i, 1) || column.text[i] == '.';
    }
    return alike;
}

static rgm_status find_row_node(matrix_reader *self, rgm_span label, size_t position,
                                rgm_node *node)
{
    rgm_reader *reader = self->reader;
    RGM_TRY(rgm_name_table_add(reader->context, self->labels, label, node));
    if (*node != position) {
        return RGM_BROKEN(&reader->source, "two rows have the name '%.*s'", RGM_QUOTE(label));
    }
    rgm_node column;
    if (!self->shape.has_header) {
        return RGM_OK;
    }
    if (rgm_name_table_find(&reader->ids, label, &column)) {
        self->rows_in_order &= column == position;
        *node = column;
    } else if (!self->rows_in_order ||
               !may_stand_for(rgm_name_at(&reader->ids.names, position), label, position)) {
        return RGM_BROKEN(&reader->source,
                          "no column has the row's name '%.*s', so this is no adjacency matrix",
                          RGM_QUOTE(label));
    }
    return RGM_OK;
}

static rgm_status read_row(matrix_reader *self, const rgm_table *table, size_t position)
{
    rgm_reader *reader = self->reader;
    size_t left = self->shape.first_column;
    size_t n = self->shape.n;
    if (position == n) {
        return RGM_BROKEN(&reader->source, "the matrix has %zu columns, but more rows", n);
    }
    if (table->count < left + n || table->width > left + n) {
        return RGM_BROKEN(&reader->source, "this row has %zu entries, and the matrix %zu columns",
                          table->count - rgm_min(left, table->count), n);
    }
    rgm_node node = (rgm_node)position;
    if (self->shape.has_labels) {
        RGM_TRY(find_row_node(self, table->fields[left - 1], position, &node));
    }
    for (size_t j = 0; j < n; j++) {
        rgm_span cell = table->fields[left + j];
        double value = 0;
        if (cell.length == 1 && *cell.text == '0') {
            continue;
        }
        if (!rgm_matrix_entry(cell, reader->decimal_comma, &value)) {
            if (!rgm_span_is_missing(cell)) {
                return RGM_BROKEN(&reader->source, "the entry '%.*s' is not a number",
                                  RGM_QUOTE(cell));
            }
            rgm_put_note(reader->report, "The matrix's missing entries are read as no edge.");
        } else if (value != 0) {
            reader->weighted |= value != 1;
            RGM_TRY(rgm_keyed_list_add(reader->context, self->entries,
                                       (rgm_entry){rgm_place(node, j), {.real = value}}));
        }
    }
    return RGM_OK;
}

static rgm_status add_entries(rgm_reader *reader, rgm_keyed_list *entries)
{
    const rgm_entry *odd;
    RGM_TRY(rgm_find_asymmetry(reader->context, entries, &odd));
    reader->symmetric = !odd && reader->kinds != RGM_ARCS;
    reader->kinds = reader->symmetric ? RGM_EDGES : RGM_ARCS;
    reader->weighted |= rgm_reader_has(reader, RGM_INPUT_MIN_WEIGHT);
    for (size_t i = 0; i < entries->count; i++) {
        RGM_TRY(i % ENTRIES_PER_POLL == 0 ? rgm_poll(reader->context) : RGM_OK);
        rgm_node u = (rgm_node)(entries->items[i].key >> 32);
        rgm_node v = (rgm_node)entries->items[i].key;
        if (!reader->symmetric || u <= v) {
            RGM_TRY(rgm_reader_add_real(reader, u, v, RGM_UNSTATED, entries->items[i].real));
        }
    }
    return RGM_OK;
}

static rgm_status read_matrix(rgm_reader *reader)
{
    RGM_SAMPLE(sample);
    RGM_KEYED_LIST(entries);
    RGM_NAME_TABLE(labels);
    RGM_TRY(rgm_take_sample(reader, &sample));
    matrix_reader self = {reader, rgm_find_matrix_shape(reader, &sample), &entries, &labels, true};
    if (self.shape.has_header) {
        RGM_TRY(read_column_names(&self, &sample));
    }
    RGM_TABLE(table, reader, sample.separator);
    RGM_TRY(rgm_start_table(&table, self.shape.first_row));
    for (; rgm_table_next(&table); reader->n++) {
        RGM_TRY(read_row(&self, &table, reader->n));
    }
    RGM_TRY(table.status);
    if (reader->n < self.shape.n) {
        return RGM_BROKEN(&reader->source,
                          "the matrix has %zu columns, but ends after %" PRIu64 " rows",
                          self.shape.n, reader->n);
    }
    bool by_rows = self.shape.has_labels && self.rows_in_order;
    RGM_TRY(rgm_names_copy(reader->context, by_rows ? &labels.names : &reader->ids.names,
                           &reader->names));
    return add_entries(reader, &entries);
}

const rgm_file_format rgm_matrix_format = {.name = "matrix",
                                           .aliases = "adjacency-matrix",
                                           .extensions = "adj adjacency matrix",
                                           .read = read_matrix,
                                           .writer = &rgm_matrix_writer};
