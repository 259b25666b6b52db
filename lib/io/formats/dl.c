/* Reads UCINET's DL. Every layout stands for matrices: so a 0 is no edge, and the graph is
 * undirected if they are symmetric. With several, the edge attribute `relation` says which one an
 * edge is from. A matrix whose rows and columns differ has two modes. */
#include "io/formats/dl.h"

#include "core/advice.h"
#include "core/pace.h"
#include "io/format.h"
#include "io/table/symmetry.h"

#include <stdlib.h>

typedef struct {
    rgm_node row;
    rgm_node column;
    uint32_t matrix;
    double value;
} dl_entry;

typedef struct {
    rgm_reader *reader;
    rgm_dl_header header;
    rgm_span rest;           /* Of the line. */
    rgm_name_table found[2]; /* The labels of the rows and of the columns, to look them up. */
    uint32_t matrix;
    uint64_t wanted; /* The one matrix to keep, or RGM_NO_INDEX. */
    dl_entry *entries;
    size_t count;
    size_t capacity;
} dl_reader;

static void dl_reader_clear(dl_reader *self)
{
    rgm_dl_header_clear(&self->header);
    rgm_name_table_clear(&self->found[RGM_DL_ROWS]);
    rgm_name_table_clear(&self->found[RGM_DL_COLUMNS]);
    free(self->entries);
}

/* The next field, on whichever line it is. */
static rgm_status next_field(dl_reader *self, rgm_span *field)
{
    while (!rgm_take_dl_field(&self->rest, field)) {
        if (!rgm_source_line(&self->reader->source, &self->rest)) {
            return RGM_BROKEN(&self->reader->source, "the file ends within its data");
        }
    }
    return RGM_OK;
}

/* In one mode, the rows' labels are those of the columns too. */
static size_t label_axis(const dl_reader *self, size_t axis)
{
    return self->header.modes == 1 ? RGM_DL_ROWS : axis;
}

static rgm_status find_label(dl_reader *self, size_t axis, rgm_span label, rgm_node *index)
{
    rgm_name_table *found = &self->found[label_axis(self, axis)];
    RGM_TRY(rgm_name_table_add(self->reader->context, found, label, index));
    if (*index >= self->header.sizes[axis]) {
        return RGM_BROKEN(&self->reader->source,
                          "'%.*s' is one label more than the header's %" PRIu64, RGM_QUOTE(label),
                          self->header.sizes[axis]);
    }
    return RGM_OK;
}

static rgm_status find_index(dl_reader *self, size_t axis, rgm_span field, rgm_node *index)
{
    uint64_t number;
    if (self->header.is_embedded[axis] || self->header.is_embedded[label_axis(self, axis)]) {
        return find_label(self, axis, field, index);
    }
    if (!rgm_span_digits(field, &number) || number < 1 || number > self->header.sizes[axis]) {
        return RGM_BROKEN(&self->reader->source,
                          "'%.*s' is not a node's number, from 1 to %" PRIu64
                          ", and the header does not say 'labels embedded'",
                          RGM_QUOTE(field), self->header.sizes[axis]);
    }
    *index = (rgm_node)(number - 1);
    return RGM_OK;
}

static rgm_status add_entry(dl_reader *self, rgm_node row, rgm_node column, rgm_span text)
{
    /* UCINET stores a missing value as a number of this size. */
    const double missing = 1e37;
    rgm_reader *reader = self->reader;
    double value = 1;
    if (text.length == 1 && rgm_is_digit(text.text[0])) {
        value = text.text[0] - '0';
    } else if (text.length > 0 && !rgm_span_real(text, false, &value)) {
        if (!rgm_span_is_missing(text) && !rgm_span_is(text, ".")) {
            return RGM_BROKEN(&reader->source, "the entry '%.*s' is not a number", RGM_QUOTE(text));
        }
        value = missing;
    }
    if (value == missing || value == 10 * missing) {
        rgm_put_note(reader->report, "The matrix's missing entries are read as no edge.");
        return RGM_OK;
    }
    if (value == 0 || (self->wanted != RGM_NO_INDEX && self->wanted != self->matrix)) {
        return RGM_OK;
    }
    reader->weighted |= value != 1 || (text.length > 0 && self->header.layout == RGM_DL_EDGE_LIST);
    RGM_TRY(rgm_reserve(reader->context, &self->entries, &self->capacity, self->count + 1,
                        sizeof *self->entries));
    self->entries[self->count++] = (dl_entry){row, column, self->matrix, value};
    return RGM_OK;
}

static rgm_status read_matrix_row(dl_reader *self, uint64_t position, const rgm_keyed_list *columns)
{
    const rgm_dl_header *header = &self->header;
    rgm_span field;
    rgm_node row = (rgm_node)position;
    if (header->is_embedded[RGM_DL_ROWS]) {
        RGM_TRY(next_field(self, &field));
        RGM_TRY(find_label(self, RGM_DL_ROWS, field, &row));
    }
    uint64_t end =
        header->layout == RGM_DL_LOWER_HALF ? position + 1 : header->sizes[RGM_DL_COLUMNS];
    for (uint64_t j = header->layout == RGM_DL_UPPER_HALF ? position : 0; j < end; j++) {
        if (j != position || !header->lacks_diagonal) {
            RGM_TRY(next_field(self, &field));
            RGM_TRY(add_entry(self, row, (rgm_node)(columns->count ? columns->items[j].key : j),
                              field));
        }
    }
    return RGM_OK;
}

static rgm_status read_matrix(dl_reader *self)
{
    const rgm_dl_header *header = &self->header;
    RGM_KEYED_LIST(columns);
    for (uint64_t j = 0; header->is_embedded[RGM_DL_COLUMNS] && j < header->sizes[RGM_DL_COLUMNS];
         j++) {
        rgm_span field;
        rgm_node column;
        RGM_TRY(next_field(self, &field));
        RGM_TRY(find_label(self, RGM_DL_COLUMNS, field, &column));
        RGM_TRY(rgm_keyed_list_add(self->reader->context, &columns, (rgm_entry){column}));
    }
    RGM_FOR_POLLED (self->reader->context, position, header->sizes[RGM_DL_ROWS]) {
        RGM_TRY(read_matrix_row(self, position, &columns));
    }
    return RGM_OK;
}

static rgm_status read_counted_lists(dl_reader *self)
{
    for (uint64_t row = 0; row < self->header.sizes[RGM_DL_ROWS]; row++) {
        rgm_span field;
        uint64_t count;
        RGM_TRY(next_field(self, &field));
        if (!rgm_span_digits(field, &count)) {
            return RGM_BROKEN(&self->reader->source, "'%.*s' is not a number of neighbours",
                              RGM_QUOTE(field));
        }
        for (uint64_t i = 0; i < count; i++) {
            rgm_node column;
            RGM_TRY(next_field(self, &field));
            RGM_TRY(find_index(self, RGM_DL_COLUMNS, field, &column));
            RGM_TRY(add_entry(self, (rgm_node)row, column, RGM_NO_SPAN));
        }
    }
    return RGM_OK;
}

static rgm_status read_matrices(dl_reader *self)
{
    const uint64_t *sizes = self->header.sizes;
    rgm_source *source = &self->reader->source;
    rgm_span field;
    /* A matrix with no entries takes nothing from the file, however many there are. */
    bool is_empty = sizes[RGM_DL_ROWS] * sizes[RGM_DL_COLUMNS] <= self->header.lacks_diagonal;
    for (; self->matrix < rgm_min(sizes[RGM_DL_MATRICES], is_empty ? 0 : UINT32_MAX);
         self->matrix++) {
        RGM_TRY(self->header.layout == RGM_DL_COUNTED_LIST ? read_counted_lists(self)
                                                           : read_matrix(self));
    }
    do {
        if (rgm_take_dl_field(&self->rest, &field)) {
            return RGM_BROKEN(source, "there are more entries than the header's sizes allow");
        }
    } while (rgm_source_line(source, &self->rest));
    return source->status;
}

/* A line is "row column [value]" or "row column...". A line "!" opens the next matrix. */
static rgm_status read_list_line(dl_reader *self, rgm_span line)
{
    rgm_source *source = &self->reader->source;
    rgm_span field;
    rgm_node row;
    rgm_node column;
    if (rgm_span_is(rgm_span_trim(line), "!")) {
        self->matrix += self->matrix < UINT32_MAX;
        return RGM_OK;
    }
    if (!rgm_take_dl_field(&line, &field)) {
        return RGM_OK;
    }
    if (self->matrix >= self->header.sizes[RGM_DL_MATRICES]) {
        return RGM_BROKEN(source, "there are more matrices than the header's nm");
    }
    RGM_TRY(find_index(self, RGM_DL_ROWS, field, &row));
    while (rgm_take_dl_field(&line, &field)) {
        rgm_span value = RGM_NO_SPAN;
        RGM_TRY(find_index(self, RGM_DL_COLUMNS, field, &column));
        if (self->header.layout == RGM_DL_EDGE_LIST && rgm_take_dl_field(&line, &value) &&
            rgm_take_dl_field(&line, &field)) {
            return RGM_BROKEN(source, "a line of an edge list has two ends and at most one value; "
                                      "a label with blanks needs quotes");
        }
        RGM_TRY(add_entry(self, row, column, value));
    }
    return RGM_OK;
}

static rgm_status read_lists(dl_reader *self)
{
    do {
        RGM_TRY(read_list_line(self, self->rest));
    } while (rgm_source_line(&self->reader->source, &self->rest));
    return self->reader->source.status;
}

static rgm_span label_at(const dl_reader *self, size_t axis, uint64_t index,
                         char digits[RGM_DECIMAL_SIZE])
{
    const rgm_names *labels = &self->header.labels[axis];
    return index < labels->count ? rgm_name_at(labels, index)
                                 : rgm_span_of_number(digits, index + 1);
}

static rgm_status index_labels(dl_reader *self)
{
    const rgm_dl_header *header = &self->header;
    for (size_t axis = RGM_DL_ROWS; axis <= RGM_DL_COLUMNS; axis++) {
        for (size_t i = 0; header->is_embedded[axis] && i < header->labels[axis].count; i++) {
            rgm_node index;
            RGM_TRY(find_label(self, axis, rgm_name_at(&header->labels[axis], i), &index));
        }
    }
    return RGM_OK;
}

static rgm_status choose_matrix(dl_reader *self)
{
    rgm_reader *reader = self->reader;
    const char *asked = reader->options.columns;
    char known[RGM_MESSAGE_SIZE / 4] = "";
    uint64_t matrices = self->header.sizes[RGM_DL_MATRICES];
    if (matrices > RGM_MOST_ATTRIBUTES) {
        return RGM_BROKEN(&reader->source, "nm passes the limit of %d", RGM_MOST_ATTRIBUTES);
    }
    for (uint64_t i = 0; i < matrices; i++) {
        char digits[RGM_DECIMAL_SIZE];
        char label[RGM_LONGEST_QUOTATION + 1];
        rgm_span name = label_at(self, RGM_DL_MATRICES, i, digits);
        rgm_format(label, sizeof label, "%.*s", RGM_QUOTE(name));
        rgm_append_to_list(known, sizeof known, label);
        self->wanted = asked && rgm_span_is(name, asked) ? i : self->wanted;
    }
    if (asked && self->wanted == RGM_NO_INDEX) {
        return RGM_BROKEN(&reader->source, "there is no matrix '%.60s'; there are %s", asked,
                          known);
    }
    if (!asked && matrices > 1) {
        rgm_put_note(reader->report,
                     "The file's %" PRIu64 " matrices (%s) are read as one graph, with the edge "
                     "attribute 'relation'; %s reads just one.",
                     matrices, known, RGM_OPTION(reader->context, "columns", "NAME"));
    }
    return RGM_OK;
}

/* If the columns have the rows' labels in another order, renumbers them to suit. */
static rgm_status match_columns(dl_reader *self, bool *match)
{
    rgm_context *context = self->reader->context;
    const rgm_names *rows = &self->header.labels[RGM_DL_ROWS];
    const rgm_names *columns = &self->header.labels[RGM_DL_COLUMNS];
    *match = rows->count == 0 || columns->count == 0 ||
             (rows->size == columns->size && memcmp(rows->bytes, columns->bytes, rows->size) == 0);
    if (*match || rows->count != columns->count) {
        return RGM_OK;
    }
    RGM_NAME_TABLE(table);
    RGM_POOL(pool);
    rgm_node *row_of = rgm_pool_array(context, &pool, rows->count, sizeof *row_of);
    RGM_TRY(pool.status);
    RGM_FOR_POLLED (context, i, 2 * rows->count) {
        uint64_t index = i % rows->count;
        RGM_TRY(rgm_name_table_add(context, &table, rgm_name_at(i == index ? rows : columns, index),
                                   &row_of[index]));
        if (i == index ? row_of[index] != index : table.names.count > rows->count) {
            return RGM_OK;
        }
    }
    *match = true;
    RGM_FOR_POLLED (context, i, self->count) {
        rgm_node *column = &self->entries[i].column;
        *column = *column < rows->count ? row_of[*column] : *column;
    }
    return RGM_OK;
}

static rgm_status add_names(dl_reader *self, size_t axis)
{
    rgm_reader *reader = self->reader;
    uint64_t size = self->header.sizes[axis];
    RGM_TRY(rgm_memory_require(reader->context, (double)size * RGM_DECIMAL_SIZE, "the labels"));
    RGM_FOR_POLLED (reader->context, i, size) {
        char digits[RGM_DECIMAL_SIZE];
        rgm_span name = label_at(self, axis, i, digits);
        RGM_TRY(rgm_names_add(reader->context, &reader->names, name.text, name.length));
    }
    return RGM_OK;
}

static rgm_status make_nodes(dl_reader *self, bool *is_two_mode)
{
    rgm_reader *reader = self->reader;
    rgm_dl_header *header = &self->header;
    for (size_t axis = RGM_DL_ROWS; axis <= RGM_DL_COLUMNS; axis++) {
        if (self->found[axis].names.count > 0) {
            rgm_names_clear(&header->labels[axis]);
            RGM_TRY(
                rgm_names_copy(reader->context, &self->found[axis].names, &header->labels[axis]));
        }
    }
    uint64_t rows = header->sizes[RGM_DL_ROWS];
    bool match = false;
    if (header->modes != 2 && rows == header->sizes[RGM_DL_COLUMNS]) {
        RGM_TRY(match_columns(self, &match));
    }
    *is_two_mode = !match && header->modes != 1;
    reader->n = rows + (*is_two_mode ? header->sizes[RGM_DL_COLUMNS] : 0);
    reader->first_number = 1;
    bool has_row_labels = header->labels[RGM_DL_ROWS].count > 0;
    if (has_row_labels || header->labels[RGM_DL_COLUMNS].count > 0) {
        RGM_TRY(add_names(self, has_row_labels || *is_two_mode ? RGM_DL_ROWS : RGM_DL_COLUMNS));
        if (*is_two_mode) {
            RGM_TRY(add_names(self, RGM_DL_COLUMNS));
        }
    }
    return *is_two_mode ? rgm_reader_set_modes(reader, rows) : RGM_OK;
}

/* Compares the entries above and below the diagonal. The sort is stable and keeps the matrices in
 * order, so each entry meets its mirror image at the same index. */
static rgm_status find_symmetry(const dl_reader *self, bool *is_symmetric)
{
    rgm_context *context = self->reader->context;
    RGM_KEYED_LIST(upper);
    RGM_KEYED_LIST(lower);
    RGM_FOR_POLLED (context, i, self->count) {
        rgm_node u = self->entries[i].row;
        rgm_node v = self->entries[i].column;
        if (u != v) {
            rgm_entry item = {rgm_entry_key(rgm_min(u, v), rgm_max(u, v)), {.integer = i}};
            RGM_TRY(rgm_keyed_list_add(context, u < v ? &upper : &lower, item));
        }
    }
    *is_symmetric = upper.count == lower.count;
    if (!*is_symmetric) {
        return RGM_OK;
    }
    RGM_TRY(rgm_keyed_list_sort(context, &upper));
    RGM_TRY(rgm_keyed_list_sort(context, &lower));
    bool is_rounded = false;
    RGM_FOR_POLLED (context, i, upper.count) {
        const dl_entry *a = &self->entries[upper.items[i].integer];
        const dl_entry *b = &self->entries[lower.items[i].integer];
        *is_symmetric &= upper.items[i].key == lower.items[i].key && a->matrix == b->matrix &&
                         rgm_entries_agree(a->value, b->value);
        is_rounded |= a->value != b->value;
    }
    self->reader->source.has_dropped_text |= *is_symmetric && is_rounded;
    return RGM_OK;
}

static rgm_status make_edges(dl_reader *self, bool is_two_mode)
{
    rgm_reader *reader = self->reader;
    rgm_dl_layout layout = self->header.layout;
    bool is_half = layout == RGM_DL_UPPER_HALF || layout == RGM_DL_LOWER_HALF;
    bool has_mirrors = false;
    rgm_cells *relation = NULL;
    if (!is_two_mode && !is_half && !rgm_reader_has(reader, RGM_INPUT_DIRECTED)) {
        RGM_TRY(find_symmetry(self, &has_mirrors));
    }
    if (self->header.sizes[RGM_DL_MATRICES] > 1 && self->wanted == RGM_NO_INDEX) {
        RGM_TRY(rgm_reader_column(reader, RGM_OF_EDGES, rgm_span_of("relation"),
                                  RGM_ATTRIBUTE_CATEGORY, &relation));
    }
    reader->symmetric = is_half || has_mirrors;
    reader->kinds = reader->symmetric || is_two_mode ? RGM_EDGES : RGM_ARCS;
    rgm_node offset = is_two_mode ? (rgm_node)self->header.sizes[RGM_DL_ROWS] : 0;
    RGM_FOR_POLLED (reader->context, i, self->count) {
        const dl_entry *entry = &self->entries[i];
        char digits[RGM_DECIMAL_SIZE];
        if (has_mirrors && entry->row > entry->column) {
            continue;
        }
        if (relation) {
            RGM_TRY(rgm_reader_put(reader, relation, reader->edges.count,
                                   label_at(self, RGM_DL_MATRICES, entry->matrix, digits),
                                   RGM_CELL_TEXT));
        }
        RGM_TRY(rgm_reader_add_real(reader, entry->row, entry->column + offset, RGM_UNSTATED,
                                    entry->value));
    }
    return RGM_OK;
}

static rgm_status read_dl(rgm_reader *reader)
{
    __attribute__((cleanup(dl_reader_clear))) dl_reader self = {reader, .wanted = RGM_NO_INDEX};
    bool is_two_mode;
    RGM_TRY(rgm_read_dl_header(reader, &self.header, &self.rest));
    RGM_TRY(index_labels(&self));
    RGM_TRY(choose_matrix(&self));
    bool has_lines =
        self.header.layout == RGM_DL_EDGE_LIST || self.header.layout == RGM_DL_NODE_LIST;
    RGM_TRY(has_lines ? read_lists(&self) : read_matrices(&self));
    RGM_TRY(make_nodes(&self, &is_two_mode));
    return make_edges(&self, is_two_mode);
}

const rgm_file_format rgm_dl_format = {.name = "dl",
                                       .aliases = "ucinet",
                                       .extensions = "dl",
                                       .read = read_dl,
                                       .writer = &rgm_dl_writer};
