#include "io/table/evidence.h"

#include "core/advice.h"
#include "io/nodes/node_list.h"
#include "io/table/end_names.h"

enum {
    MOST_COLUMNS = 32,
    /* With fewer rows, a pattern may well be chance. */
    MANY_ROWS = 20,
    /* How far to look for the first row's ids. The source keeps all that it has passed. */
    FARTHEST_LOOK = 32 << 20
};

/* Two columns are alike if they have this share of their ids in common. */
#define ALIKE 0.3

typedef struct {
    size_t filled;
    size_t distinct;
    size_t numbers;
    size_t fractions;
    bool descends; /* Some number is less than the one above it. */
    double low;
    double high;
    uint16_t shared[MOST_COLUMNS]; /* With each other column, how many ids it has in common. */
} column_profile;

typedef struct {
    const rgm_sample *sample;
    size_t first_row;
    size_t rows;
    size_t count;
    column_profile columns[MOST_COLUMNS];
} profile;

static void add_number(column_profile *column, rgm_span cell)
{
    double value;
    if (rgm_span_real(cell, true, &value)) {
        bool is_first = column->numbers++ == 0;
        column->fractions += value != floor(value);
        column->descends |= !is_first && value < column->high;
        column->low = is_first ? value : fmin(column->low, value);
        column->high = is_first ? value : fmax(column->high, value);
    }
}

static rgm_status take_profile(rgm_context *context, profile *self)
{
    RGM_NAME_TABLE(ids);
    RGM_POOL(pool);
    uint32_t *columns_of =
        rgm_pool_zeroed(context, &pool, self->rows * self->count, sizeof *columns_of);
    RGM_TRY(pool.status);
    for (size_t i = 0; i < self->count; i++) {
        column_profile *column = &self->columns[i];
        for (size_t row = 0; row < self->rows; row++) {
            rgm_span cell = rgm_cell(self->sample, self->first_row + row, i);
            if (rgm_span_is_missing(cell)) {
                continue;
            }
            char digits[RGM_REAL_TEXT_SIZE];
            rgm_node id;
            RGM_TRY(rgm_name_table_add(context, &ids, rgm_plain_id(cell, digits), &id));
            column->filled++;
            add_number(column, cell);
            if (!(columns_of[id] >> i & 1U)) {
                column->distinct++;
                for (size_t j = 0; j < i; j++) {
                    self->columns[j].shared[i] += columns_of[id] >> j & 1U;
                }
            }
            columns_of[id] |= UINT32_C(1) << i;
        }
    }
    return RGM_OK;
}

static bool is_numeric(const column_profile *column)
{
    return column->numbers == column->filled;
}

/* The share of their ids that columns i < j have in common. The first rows of a large file have too
 * few in common to tell, so there two columns of integers are as alike as their ranges. */
static double likeness(const profile *self, size_t i, size_t j)
{
    const column_profile *a = &self->columns[i];
    const column_profile *b = &self->columns[j];
    double common = a->shared[j] / fmax(1, (double)(a->distinct + b->distinct - a->shared[j]));
    if (self->sample->is_whole || !is_numeric(a) || !is_numeric(b) || a->fractions + b->fractions) {
        return common;
    }
    return fmax(common, (fmin(a->high, b->high) - fmax(a->low, b->low)) /
                            fmax(1, fmax(a->high, b->high) - fmin(a->low, b->low)));
}

static size_t count_loops(const profile *self, size_t i, size_t j)
{
    size_t loops = 0;
    for (size_t row = self->first_row; row < self->sample->rows; row++) {
        loops += rgm_span_equal(rgm_cell(self->sample, row, i), rgm_cell(self->sample, row, j));
    }
    return loops;
}

/* Whether the columns could be the ends of a one-mode network: they share ids, but seldom in a row.
 * Two columns of flags or weights share their values too, but then often agree. */
static bool could_be_ends(const profile *self, size_t i, size_t j)
{
    const column_profile *a = &self->columns[i];
    const column_profile *b = &self->columns[j];
    bool are_names = !is_numeric(a) && !is_numeric(b);
    return j < self->count && 2 * rgm_min(a->filled, b->filled) > self->rows &&
           (are_names || a->fractions + b->fractions == 0) &&
           (likeness(self, i, j) >= ALIKE || (are_names && a->shared[j] > 0)) &&
           10 * count_loops(self, i, j) <= self->rows;
}

/* Another pair that is more like the ends than the columns `left` and `left` + 1 are: two later
 * neighbours, or the two sides of a relation, as in "1 binds 2". */
static bool find_rival(const profile *self, size_t left, size_t ends[2])
{
    const column_profile *first = &self->columns[left];
    double own = likeness(self, left, left + 1);
    bool all_loops = 2 * count_loops(self, left, left + 1) > self->rows;
    bool is_unique = first->distinct == self->rows && self->rows > 2;
    if (!all_loops && !is_unique && 2 * first->shared[left + 1] >= first->distinct) {
        return false;
    }
    if (first->shared[left + 1] == 0 && left + 2 < self->count &&
        self->columns[left + 1].numbers == 0 &&
        (could_be_ends(self, left, left + 2) ||
         rgm_span_among(rgm_cell(self->sample, self->first_row, left + 1), "-> -- - <-> =>"))) {
        ends[1] = left + 2;
        return true;
    }
    for (size_t i = left + 1; i + 1 < self->count; i++) {
        if (could_be_ends(self, i, i + 1) &&
            (all_loops || likeness(self, i, i + 1) > (i == left + 1 ? 1.5 : 10) * own)) {
            ends[0] = i;
            ends[1] = i + 1;
            return true;
        }
    }
    return false;
}

/* Whether the first column is a time or a row number, which leaves the rival as the one reading. */
static bool is_time_or_number(const profile *self, const rgm_header *header, const size_t ends[2])
{
    size_t left = self->sample->first_column + header->has_index;
    const column_profile *first = &self->columns[left];
    size_t shared = (size_t)first->shared[ends[0]] + first->shared[ends[1]];
    if (ends[0] != left + 1) {
        return false;
    }
    return rgm_header_find(header, "id index row x edge edgeid t time timestamp date year") ==
               left ||
           (self->rows >= MANY_ROWS && is_numeric(first) && !first->descends &&
            first->distinct > 2 && 2 * shared < first->distinct &&
            count_loops(self, ends[0], ends[1]) == 0);
}

/* Why the first two columns may be no edges, or NULL. */
static const char *find_doubt(const profile *self, const rgm_header *header, size_t left)
{
    const column_profile *a = &self->columns[left];
    const column_profile *b = &self->columns[left + 1];
    const column_profile *third = &self->columns[left + 2];
    bool has_header = header->names.count > 0;
    bool is_unique = a->distinct == self->rows && self->rows > 2;
    if (2 * third->numbers < third->filled && a->shared[left + 1] > 0 &&
        2 * (size_t)rgm_max(a->shared[left + 2], b->shared[left + 2]) >= third->distinct) {
        return "more than two columns hold ids";
    }
    if (rgm_header_find(header, "weight weights") - left < 2 ||
        (a->shared[left + 1] == 0 &&
         ((is_numeric(a) && a->fractions > 0) || (is_numeric(b) && b->fractions > 0)))) {
        return "one of the first two columns holds measurements, and not ids";
    }
    if (rgm_header_find(header, "sharedname") != RGM_NO_COLUMN) {
        return "this table from Cytoscape has no source and target, so export SIF or GraphML";
    }
    bool is_apart = a->shared[left + 1] == 0 && likeness(self, left, left + 1) < ALIKE;
    if (is_unique && (has_header ? rgm_header_find(header, "id name node label") == left ||
                                       (is_apart && (self->sample->is_whole || is_numeric(a) ||
                                                     b->distinct < self->rows / 2))
                                 : is_apart && is_numeric(a) != is_numeric(b))) {
        return "no id in the first column repeats, as in a table of nodes";
    }
    if (!has_header && self->rows <= 3 && self->count >= 5 && is_numeric(a) && is_numeric(b) &&
        a->high < 2 * (double)self->count && self->columns[4].high < 2 * (double)self->count) {
        return "the table is wider than it is long, as if each column were an edge";
    }
    return NULL;
}

static const char *advise_columns(const rgm_reader *reader, const size_t ends[2],
                                  char text[RGM_ADVICE_SIZE])
{
    char numbers[2 * RGM_DECIMAL_SIZE];
    rgm_format(numbers, sizeof numbers, "%zu,%zu", ends[0] + 1, ends[1] + 1);
    return rgm_spell_option(reader->context, "columns", numbers, text);
}

/* Whether each row is a node and its neighbours, under a header such as id, friend1, friend2. */
static bool is_list(const profile *self, const rgm_header *header, size_t left)
{
    const column_profile *first = &self->columns[left];
    for (size_t i = left + 1; i + 1 < self->count && first->distinct == self->rows; i++) {
        rgm_span stem = rgm_without_number(rgm_header_name(header, i));
        if (stem.length > 0 && !rgm_span_among(stem, "node node_ vertex v x") &&
            rgm_span_equal(stem, rgm_without_number(rgm_header_name(header, i + 1))) &&
            2 * (size_t)first->shared[i] >= first->distinct) {
            return true;
        }
    }
    return false;
}

rgm_status rgm_weigh_ends(rgm_reader *reader, const rgm_sample *sample, const rgm_header *header,
                          bool is_paired, size_t ends[2])
{
    profile self = {sample, header->first_row, sample->rows - header->first_row,
                    rgm_min(rgm_sample_width(sample, header->first_row), MOST_COLUMNS)};
    size_t left = sample->first_column + header->has_index;
    left -= header->has_index && self.count < left + 2;
    const size_t first_two[] = {left, left + 1};
    is_paired &= rgm_max(ends[0], ends[1]) < MOST_COLUMNS;
    if (!is_paired) {
        memcpy(ends, first_two, sizeof first_two);
    }
    if (self.rows == 0 || left + 2 >= MOST_COLUMNS) {
        return RGM_OK;
    }
    RGM_TRY(take_profile(reader->context, &self));
    char advice[2][RGM_ADVICE_SIZE];
    if (is_list(&self, header, left)) {
        return RGM_UNSURE(reader, sample, header,
                          "each row seems to be a node and its neighbours; give %s for that, or %s "
                          "to name an edge's ends",
                          RGM_OPTION(reader->context, "format", "adjacency-list"),
                          RGM_OPTION(reader->context, "columns", "A,B"));
    }
    size_t low = rgm_min(ends[0], ends[1]);
    size_t high = rgm_max(ends[0], ends[1]);
    /* Paired names further right stand, unless the first two columns are the likelier ends. */
    if (is_paired && (low == left || (low == left + 1 && is_time_or_number(&self, header, ends)) ||
                      (self.columns[low].fractions == 0 &&
                       (low == left + 1 ? likeness(&self, low, high) >= likeness(&self, left, low)
                                        : self.columns[left].shared[left + 1] == 0 ||
                                              self.columns[left].distinct == self.rows)))) {
        return RGM_OK;
    }
    memcpy(ends, first_two, sizeof first_two);
    if (find_rival(&self, left, ends)) {
        return is_time_or_number(&self, header, ends)
                   ? RGM_OK
                   : RGM_UNSURE(reader, sample, header,
                                "it is not certain which columns are the ends; give %s or %s",
                                advise_columns(reader, ends, advice[0]),
                                advise_columns(reader, first_two, advice[1]));
    }
    const char *doubt = find_doubt(&self, header, left);
    bool may_be_matrix = self.count > left + 2 && is_numeric(&self.columns[left + 1]) &&
                         is_numeric(&self.columns[self.count - 1]);
    return doubt ? RGM_UNSURE(reader, sample, header,
                              "%s. If each row is an edge, name its ends, as in %s%s%s", doubt,
                              advise_columns(reader, first_two, advice[0]),
                              may_be_matrix ? "; for a matrix, give " : "",
                              may_be_matrix ? RGM_OPTION(reader->context, "format", "matrix") : "")
                 : RGM_OK;
}

/* The kinds of a cell's runs of bytes, so that "Ann Lee" and "Bo Ng" have one shape. */
static uint64_t shape_of(rgm_span cell)
{
    uint64_t shape = 0;
    for (size_t i = 0; i < cell.length; i++) {
        char byte = cell.text[i];
        uint64_t kind = rgm_is_digit(byte)                            ? 1
                        : rgm_lower_case(byte) != byte                ? 2
                        : (byte >= 'a' && byte <= 'z') || byte & 0x80 ? 3
                                                                      : 4;
        shape = shape % 8 == kind ? shape : 8 * shape + kind;
    }
    return shape;
}

/* Whether a cell of the row is in its column again, or one of its first two in the other's. */
static rgm_status recurs_in_file(rgm_reader *reader, const rgm_sample *sample, size_t row,
                                 bool *recurs)
{
    size_t left = sample->first_column;
    rgm_source *source = &reader->source;
    RGM_TABLE(table, reader, sample->separator);
    table.marked_count = sample->marked_count;
    *recurs = false;
    while (!*recurs && source->at - source->window < FARTHEST_LOOK && rgm_table_next(&table)) {
        size_t equal = 0;
        for (size_t i = left; source->line > sample->row[row].line && i < table.width; i++) {
            rgm_span cell = rgm_cell(sample, row, i);
            equal +=
                cell.length > 0 &&
                (rgm_span_equal(table.fields[i], cell) ||
                 (i < left + 2 && rgm_span_equal(rgm_table_field(&table, 2 * left + 1 - i), cell)));
        }
        *recurs = equal > 0;
    }
    rgm_source_rewind(source, true);
    return table.status == RGM_ERROR_FORMAT ? source->status : table.status;
}

rgm_status rgm_ask_about_header(rgm_reader *reader, const rgm_sample *sample,
                                const rgm_header *header)
{
    return RGM_UNSURE(
        reader, sample, header, "line %" PRIu64 " may be a header or an edge; give %s or %s",
        sample->row[header->first_row].line, RGM_OPTION(reader->context, "first-row", "header"),
        RGM_OPTION(reader->context, "first-row", "data"));
}

/* Whether one of the row's first two cells has the shape, and roughly the length, of one below. */
static bool is_like_rows_below(const rgm_sample *sample, size_t row)
{
    for (size_t i = 2 * (row + 1); i < 2 * sample->rows; i++) {
        rgm_span own = rgm_cell(sample, row, sample->first_column + i % 2);
        rgm_span other = rgm_cell(sample, i / 2, sample->first_column + i % 2);
        if (shape_of(own) == shape_of(other) && own.length < 3 * other.length) {
            return true;
        }
    }
    return false;
}

/* How many rows from `first` on share no id with another. */
static size_t count_lone_pairs(const rgm_sample *sample, size_t first)
{
    size_t left = sample->first_column;
    size_t count = 0;
    for (size_t row = first; row < sample->rows; row++) {
        bool is_linked = false;
        for (size_t i = 4 * first; i < 4 * sample->rows && !is_linked; i++) {
            is_linked = i / 4 != row && rgm_span_equal(rgm_cell(sample, row, left + i % 2),
                                                       rgm_cell(sample, i / 4, left + i / 2 % 2));
        }
        count += !is_linked;
    }
    return count;
}

/* As an edge, a row whose ids never recur is a pair apart from the rest of the network. That is
 * likely only if other rows are too. */
rgm_status rgm_weigh_first_row(rgm_reader *reader, const rgm_sample *sample, rgm_header *header)
{
    size_t row = header->first_row;
    if (header->names.count > 0 || row + 1 >= sample->rows || !rgm_row_is_text(sample, row) ||
        reader->provenance.is_edge_list || rgm_reader_has(reader, RGM_INPUT_NO_HEADER)) {
        return RGM_OK;
    }
    bool recurs;
    RGM_TRY(recurs_in_file(reader, sample, row, &recurs));
    if (recurs) {
        return RGM_OK;
    }
    if (rgm_find_known_column(sample, row, "id name label node weight type sharedname") !=
        RGM_NO_COLUMN) {
        return rgm_take_header(reader, sample, row, header);
    }
    rgm_span first = rgm_cell(sample, row, sample->first_column);
    size_t rows = sample->rows - row - 1;
    size_t lone = count_lone_pairs(sample, row + 1);
    bool is_alike = is_like_rows_below(sample, row);
    bool is_coded = first.length == 1 || rgm_without_number(first).length < first.length;
    bool is_plain = sample->separator == ' ';
    if ((is_alike && is_coded) ||
        (is_plain && (rows < MANY_ROWS || (is_alike && 4 * lone >= rows)))) {
        return RGM_OK;
    }
    if (is_alike && 4 * lone >= rows && sample->is_whole) {
        rgm_put_note(reader->report, "Line %" PRIu64 " is read as an edge; %s skips it.",
                     sample->row[row].line, RGM_OPTION(reader->context, "first-row", "header"));
        return RGM_OK;
    }
    bool is_header = is_alike ? rows >= MANY_ROWS && 50 * lone <= rows : rows > 2;
    return is_header ? rgm_take_header(reader, sample, row, header)
                     : rgm_ask_about_header(reader, sample, header);
}

const char *rgm_show_rows(const rgm_sample *sample, size_t row, char text[RGM_SHOWN_ROWS_SIZE])
{
    const size_t room = RGM_SHOWN_ROWS_SIZE / 3 - 8;
    size_t used = 0;
    text[0] = '\0';
    for (size_t last = rgm_min(row + 3, sample->rows); row < last; row++) {
        char line[RGM_SHOWN_ROWS_SIZE] = "";
        for (size_t column = 0; column < rgm_min(sample->row[row].width, room); column++) {
            rgm_span cell = rgm_cell(sample, row, column);
            rgm_append_to_list(line, room, cell.length > 0 ? cell.text : "''");
        }
        used +=
            rgm_format(text + used, RGM_SHOWN_ROWS_SIZE - used, "%s[%s]", used ? " " : "", line);
    }
    return text;
}
