#include "io/table/node_table.h"

#include "core/pace.h"
#include "io/nodes/identity.h"
#include "io/table/header.h"

#include <stdlib.h>

typedef struct {
    rgm_reader *reader;
    const rgm_name_table *wanted;
    uint64_t unnamed;
    const rgm_header *header;
    rgm_names *key; /* Room for rgm_node_key(), and for rgm_second_row_key(). */
    rgm_names *second_key;
    size_t left;
    size_t count; /* Of the columns, with the empty ones before `left`. */
    uint64_t *lines;
    size_t line_capacity;
} node_table;

static void node_table_clear(node_table *self)
{
    free(self->lines);
}

static rgm_status is_wanted(const node_table *self, rgm_span cell, bool *found)
{
    rgm_span key;
    rgm_node index;
    RGM_TRY(rgm_node_key(self->reader, cell, self->key, &key));
    *found = self->wanted && rgm_name_table_find(self->wanted, key, &index);
    return RGM_OK;
}

/* In a table of one column of text, the first row may be a header or a node. It is a node if there
 * is then one row for each unnamed node. Otherwise the table is refused. */
static rgm_status check_list_of_labels(const node_table *self, const rgm_sample *sample, size_t row)
{
    uint64_t rows = 0;
    RGM_TABLE(table, self->reader, sample->separator);
    while (rows <= row + self->unnamed && rgm_look_ahead(&table)) {
        rows++;
    }
    RGM_TRY(rgm_stop_looking(&table));
    if (rows == row + self->unnamed) {
        return RGM_OK;
    }
    return RGM_AMBIGUOUS(self->reader, sample, row,
                         "'%.*s' may be a header or a node; start the list with the line 'id'",
                         RGM_QUOTE(rgm_cell(sample, row, sample->first_column)));
}

/* A first row of text is the header, unless it opens with a node that an edge refers to. */
static rgm_status find_header(const node_table *self, rgm_sample *sample, rgm_header *header)
{
    rgm_reader *reader = self->reader;
    RGM_TRY(rgm_find_header(sample, header));
    size_t row = header->first_row - header->is_row;
    bool is_node;
    RGM_TRY(is_wanted(self, rgm_cell(sample, row, sample->first_column), &is_node));
    bool opens_with_id = rgm_span_among(rgm_cell(sample, row, sample->first_column), "id");
    if (header->is_row || row >= sample->rows || is_node ||
        !(opens_with_id || rgm_row_is_text(sample, row)) ||
        rgm_reader_has(reader, RGM_INPUT_NO_HEADER)) {
        return RGM_OK;
    }
    bool is_known = rgm_find_known_column(sample, row, RGM_ID_NAMES) != RGM_NO_COLUMN;
    if (!is_known && header->count > 0) {
        return RGM_OK;
    }
    if (!is_known && sample->row[row].width == sample->first_column + 1) {
        return check_list_of_labels(self, sample, row);
    }
    if (!is_known) {
        rgm_put_note(reader->report, "Line %" PRIu64 " of the node table is read as its header.",
                     sample->row[row].line);
    }
    *header = rgm_header_at(sample, row);
    return RGM_OK;
}

static rgm_status read_rows(node_table *self, const rgm_sample *sample)
{
    rgm_reader *reader = self->reader;
    reader->node_cells.is_skipped = false;
    for (size_t column = self->left; column < self->count; column++) {
        rgm_cells *cells;
        RGM_TRY(rgm_add_table_column(self->header, column, RGM_OF_NODES, &cells));
    }
    if (reader->node_cells.count != self->count - self->left) {
        return RGM_BROKEN(&reader->source, "the columns' names repeat");
    }
    RGM_TRY(
        rgm_reserve(reader->context, &self->lines, &self->line_capacity, 1, sizeof *self->lines));
    RGM_TABLE(table, reader, sample->separator);
    RGM_TRY(rgm_start_table(&table, sample, self->header->first_row));
    table.reads_comments = false;
    while (rgm_table_next(&table)) {
        if (rgm_repeats_header(&table, self->header)) {
            continue;
        }
        RGM_TRY(rgm_check_field_count(&table, self->count));
        RGM_TRY(rgm_reserve(reader->context, &self->lines, &self->line_capacity, reader->n + 1,
                            sizeof *self->lines));
        for (size_t column = self->left; column < self->count; column++) {
            RGM_TRY(rgm_reader_put(reader, reader->node_cells.columns[column - self->left],
                                   reader->n, table.fields[column],
                                   rgm_table_style(&table, column)));
        }
        self->lines[reader->n++] = reader->source.line;
    }
    return table.status;
}

static bool in_other_modes(const node_table *self, uint64_t row, uint64_t other)
{
    const rgm_cell_table *cells = &self->reader->node_cells;
    rgm_cell_style style;
    rgm_node column;
    return rgm_name_table_find(&cells->names, rgm_span_of(rgm_mode_column(self->reader)),
                               &column) &&
           !rgm_span_equal(rgm_cells_text(cells->columns[column], row, &style),
                           rgm_cells_text(cells->columns[column], other, &style));
}

rgm_status rgm_second_row_key(const rgm_reader *reader, rgm_span key, rgm_names *room,
                              rgm_span *second_key)
{
    rgm_names_reset(room);
    RGM_TRY(rgm_names_add(reader->context, room, key.text, key.length));
    *second_key =
        (rgm_span){room->bytes, key.length + 1}; /* With its zero byte, which no name has. */
    return RGM_OK;
}

/* Makes a column the nodes' ids. One that is empty or repeats gives RGM_ERROR_FORMAT. */
static rgm_status index_ids(const node_table *self, size_t column, bool *has_all)
{
    rgm_reader *reader = self->reader;
    const rgm_cells *cells = reader->node_cells.columns[column - self->left];
    size_t found = 0;
    rgm_name_table_clear(&reader->ids);
    rgm_names_clear(&reader->names);
    RGM_FOR_POLLED (reader->context, row, reader->n) {
        rgm_cell_style style;
        rgm_span id = rgm_cells_text(cells, row, &style);
        rgm_span key;
        rgm_node first;
        reader->source.line = self->lines[row];
        if (id.length == 0 || (row == 0 && rgm_span_is(id, "-") &&
                               !(self->wanted && rgm_name_table_find(self->wanted, id, &first)))) {
            return RGM_BROKEN(&reader->source, "the node's id, in column %zu, is empty",
                              column + 1);
        }
        RGM_TRY(rgm_node_key(reader, id, self->key, &key));
        RGM_TRY(rgm_name_table_add(reader->context, &reader->ids, key, &first));
        if (first != row && in_other_modes(self, first, row)) {
            rgm_span second_key;
            RGM_TRY(rgm_second_row_key(reader, key, self->second_key, &second_key));
            RGM_TRY(rgm_name_table_add(reader->context, &reader->ids, second_key, &first));
            found -= self->wanted && rgm_name_table_find(self->wanted, key, &(rgm_node){0});
        }
        if (first != row) {
            return RGM_BROKEN(&reader->source, "the id '%.*s' is on line %" PRIu64 " too",
                              RGM_QUOTE(id), self->lines[first]);
        }
        bool is_used = self->wanted && rgm_name_table_find(self->wanted, key, &first);
        if (!is_used && row > 0 && row + 1 == reader->n && rgm_is_total_label(id)) {
            return RGM_BROKEN(&reader->source, "the last row seems to hold totals; remove it");
        }
        found += is_used;
        id = rgm_span_is_number(id) ? key : id;
        RGM_TRY(rgm_names_add(reader->context, &reader->names, id.text, id.length));
    }
    *has_all = !self->wanted || found == self->wanted->names.count;
    return RGM_OK;
}

/* The ids are the column `id`, or else the first, not counting row numbers that R or pandas added.
 * If that one lacks some ends of edges, and another of the three has them all, it is that other. */
static rgm_status choose_ids(const node_table *self, const rgm_sample *sample, size_t *chosen)
{
    bool is_numbered = self->header->has_index && self->left + 1 < self->count &&
                       rgm_column_counts_rows(sample, self->header->first_row, self->left);
    size_t named = rgm_header_find(self->header, "id");
    size_t first = self->left + is_numbered;
    size_t candidates[] = {named < self->count && named >= self->left ? named : first, first,
                           self->left};
    bool has_all = false;
    for (size_t i = 0; i < RGM_COUNT_OF(candidates); i++) {
        *chosen = candidates[i];
        rgm_status status = index_ids(self, *chosen, &has_all);
        bool is_other_fault = status != RGM_OK && status != RGM_ERROR_FORMAT;
        if (is_other_fault || (status == RGM_OK && has_all)) {
            return status;
        }
        if (status == RGM_ERROR_FORMAT && i == 0 && (!is_numbered || *chosen == named) &&
            !self->wanted) {
            return status;
        }
    }
    *chosen = candidates[0];
    return index_ids(self, *chosen, &has_all);
}

rgm_status rgm_read_node_table(rgm_reader *reader, const rgm_name_table *wanted, uint64_t unnamed)
{
    RGM_SAMPLE(sample);
    rgm_header header = {0};
    RGM_NAMES(key);
    RGM_NAMES(second_key);
    __attribute__((cleanup(node_table_clear)))
    node_table self = {reader, wanted, unnamed, &header, &key, &second_key};
    RGM_TRY(rgm_source_expect_text(&reader->source));
    RGM_TRY(rgm_take_sample(reader, &sample));
    RGM_TRY(find_header(&self, &sample, &header));
    self.left = sample.first_column;
    self.count = rgm_max(rgm_header_width(&header), self.left + 1);
    RGM_TRY(read_rows(&self, &sample));
    RGM_TRY(rgm_source_drain(&reader->source));
    size_t ids;
    RGM_TRY(choose_ids(&self, &sample, &ids));
    reader->node_cells.columns[ids - self.left]->is_skipped = true;
    reader->node_cells.columns[0]->is_skipped |= header.has_index;
    RGM_TRY(rgm_cell_table_finish(reader->context, &reader->node_cells, reader->n,
                                  &reader->node_attributes));
    rgm_note_spoilt_numbers(reader, &reader->node_attributes);
    return RGM_OK;
}
