#include "io/table/evidence.h"

#include "core/advice.h"
#include "io/nodes/node_list.h"
#include "io/table/end_names.h"

enum {
    MOST_COLUMNS = 32
};

/* Two columns are alike if they have this share of their ids in common. */
#define ALIKE 0.3

typedef struct {
    size_t filled;
    size_t distinct;
    size_t numbers;
    size_t zeros;
    size_t ones;
    bool has_fractions;
    bool descends; /* Some number is less than one above it. */
    double low;
    double high;
    uint16_t shared[MOST_COLUMNS]; /* With each later column, how many ids it has in common. */
} column_profile;

typedef struct {
    const rgm_header *header;
    size_t rows;
    size_t left; /* The first column after any row numbers. */
    size_t count;
    column_profile columns[MOST_COLUMNS];
} profile;

static rgm_status take_profile(rgm_context *context, profile *self)
{
    RGM_NAME_TABLE(ids);
    RGM_POOL(pool);
    uint32_t *columns_of = rgm_pool_zeroed(context, &pool, self->rows * self->count, 4);
    RGM_TRY(pool.status);
    for (size_t at = 0; at < self->count * self->rows; at++) {
        size_t i = at / self->rows;
        column_profile *column = &self->columns[i];
        rgm_span cell =
            rgm_cell(self->header->sample, self->header->first_row + at % self->rows, i);
        if (rgm_span_is_missing(cell)) {
            continue;
        }
        char digits[RGM_REAL_TEXT_SIZE];
        double value;
        rgm_node id;
        RGM_TRY(rgm_name_table_add(context, &ids, rgm_plain_id(cell, digits), &id));
        if (rgm_span_real(cell, true, &value)) {
            column->ones += value == 1;
            column->zeros += value == 0;
            column->has_fractions |= value != floor(value);
            column->descends |= column->numbers > 0 && value < column->high;
            column->low = column->numbers > 0 ? fmin(column->low, value) : value;
            column->high = column->numbers++ > 0 ? fmax(column->high, value) : value;
        }
        bool is_new = !(columns_of[id] >> i & 1U);
        for (size_t j = 0; is_new && j < i; j++) {
            self->columns[j].shared[i] += columns_of[id] >> j & 1U;
        }
        column->filled++;
        column->distinct += is_new;
        columns_of[id] |= UINT32_C(1) << i;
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
    double overlap = (fmin(a->high, b->high) - fmax(a->low, b->low)) /
                     fmax(1, fmax(a->high, b->high) - fmin(a->low, b->low));
    bool are_integers = is_numeric(a) && is_numeric(b) && !a->has_fractions && !b->has_fractions;
    return are_integers && !self->header->sample->is_whole ? fmax(common, overlap) : common;
}

/* The share of the rows in which two columns agree. Ends seldom do, but flags and weights often. */
static double loops(const profile *self, size_t i, size_t j)
{
    const rgm_sample *sample = self->header->sample;
    size_t count = 0;
    for (size_t row = self->header->first_row; row < sample->rows; row++) {
        count += rgm_span_equal(rgm_cell(sample, row, i), rgm_cell(sample, row, j));
    }
    return (double)count / (double)self->rows;
}

static bool could_be_ends(const profile *self, size_t i, size_t j, double most_loops)
{
    const column_profile *a = &self->columns[i];
    const column_profile *b = &self->columns[j];
    bool share_ids = !is_numeric(a) && !is_numeric(b)
                         ? a->shared[j] > 0
                         : !a->has_fractions && !b->has_fractions && likeness(self, i, j) >= ALIKE;
    bool has_weights = self->rows >= RGM_MANY_ROWS && 3 * b->ones > self->rows;
    return share_ids && !has_weights && 2 * rgm_min(a->filled, b->filled) > self->rows &&
           loops(self, i, j) <= most_loops;
}

/* Finds a pair that is more like the ends than the first two columns are: two later neighbours, or
 * the two sides of a relation, as in "1 binds 2". */
static bool find_rival(const profile *self, size_t ends[2])
{
    size_t left = self->left;
    const column_profile *first = &self->columns[left];
    size_t shared = first->shared[left + 1];
    double own_loops = loops(self, left, left + 1);
    bool is_unique = first->distinct == self->rows && self->rows > 2;
    const rgm_sample *sample = self->header->sample;
    size_t repeats = 0; /* Of the pair in the row above, as with a layer and a source. */
    for (size_t row = self->header->first_row + 1; row < sample->rows; row++) {
        repeats +=
            rgm_span_equal(rgm_cell(sample, row, left), rgm_cell(sample, row - 1, left)) &&
            rgm_span_equal(rgm_cell(sample, row, left + 1), rgm_cell(sample, row - 1, left + 1));
    }
    bool shares = first->numbers == 0 ? shared > 0 : !is_unique && 2 * shared >= first->distinct;
    if (shares && own_loops <= 0.5 && (first->numbers == 0 || 4 * repeats < self->rows)) {
        return false;
    }
    rgm_span middle = rgm_cell(sample, self->header->first_row, left + 1);
    if (shared == 0 && self->columns[left + 1].numbers == 0 && left + 2 < self->count &&
        (could_be_ends(self, left, left + 2, 0.1) || rgm_span_among(middle, "-> -- - <-> =>"))) {
        ends[1] = left + 2;
        return true;
    }
    /* Small weights pass for ids too, but a rival that holds them has loops by chance. */
    double most_loops = shares                                        ? 0
                        : shared > 0 && first->descends && !is_unique ? fmin(own_loops, 0.1)
                                                                      : 0.1;
    double own = own_loops > 0.5 ? -1 : likeness(self, left, left + 1);
    for (ends[0] = left + 1; (ends[1] = ends[0] + 1) < self->count; ends[0]++) {
        if (could_be_ends(self, ends[0], ends[1], most_loops) &&
            likeness(self, ends[0], ends[1]) > (ends[0] == left + 1 ? 1.5 : 10) * own) {
            return true;
        }
    }
    return false;
}

/* Whether the first column is a time or a row number, and the two after it are the ends. */
static bool follow_time(const profile *self, const size_t ends[2])
{
    const column_profile *first = &self->columns[self->left];
    size_t named =
        rgm_header_find(self->header, "id index row x edge edgeid t time timestamp date year");
    return rgm_min(ends[0], ends[1]) == self->left + 1 &&
           (named == self->left ||
            (self->rows >= RGM_MANY_ROWS && is_numeric(first) && !first->descends &&
             first->distinct > 2 && loops(self, ends[0], ends[1]) == 0 &&
             2 * ((size_t)first->shared[ends[0]] + first->shared[ends[1]]) < first->distinct));
}

/* Columns with paired names are the ends, unless the first two columns are likelier. */
static bool trusts_pair(const profile *self, const size_t ends[2])
{
    const column_profile *first = &self->columns[self->left];
    size_t low = rgm_min(ends[0], ends[1]);
    bool is_likelier =
        low == self->left + 1
            ? likeness(self, low, rgm_max(ends[0], ends[1])) >= likeness(self, self->left, low)
            : first->shared[self->left + 1] == 0 || first->distinct == self->rows;
    return low == self->left || follow_time(self, ends) ||
           (is_likelier && !self->columns[low].has_fractions);
}

/* Whether each row is a node and its neighbours, under a header such as id, friend1, friend2. */
static bool is_list(const profile *self)
{
    const column_profile *first = &self->columns[self->left];
    for (size_t i = self->left + 1; i + 1 < self->count && first->distinct == self->rows; i++) {
        rgm_span stem = rgm_without_number(rgm_header_name(self->header, i));
        if (stem.length > 0 && 2 * (size_t)first->shared[i] >= self->columns[i].distinct &&
            rgm_span_equal(stem, rgm_without_number(rgm_header_name(self->header, i + 1)))) {
            return true;
        }
    }
    return false;
}

/* Why the first two columns may be no edges, or NULL. */
static const char *find_doubt(const profile *self)
{
    const rgm_header *header = self->header;
    size_t left = self->left;
    const column_profile *a = &self->columns[left];
    const column_profile *b = a + 1;
    const column_profile *c = a + 2;
    bool is_unique = a->distinct == a->filled && a->filled > 2;
    bool is_apart = a->shared[left + 1] == 0;
    size_t third_shares = rgm_max(a->shared[left + 2], b->shared[left + 2]);
    if (2 * c->numbers < c->filled
            ? !is_apart && 2 * third_shares >= c->distinct
            : header->count > 0 && self->rows >= RGM_MANY_ROWS &&
                  likeness(self, left, left + 2) > 0.5 && loops(self, left, left + 1) > 0.02) {
        return "more than two columns hold ids";
    }
    if (rgm_header_find(header, "weight weights attribute") - left < 2 ||
        (header->count > left + 2 && rgm_min(a->zeros, b->zeros) > 1 &&
         4 * (a->zeros + b->zeros) >= 3 * self->rows) ||
        (is_apart &&
         ((is_numeric(a) && a->has_fractions) || (is_numeric(b) && b->has_fractions)))) {
        return "one of the first two columns holds measurements, and not ids";
    }
    if (rgm_header_find(header, "sharedname") != RGM_NO_COLUMN) {
        return "this table from Cytoscape has no source and target, so export SIF or GraphML";
    }
    if (is_unique &&
        (rgm_header_find(header, "id index name node label") == left ||
         (2 * (size_t)a->shared[left + 1] < b->distinct && likeness(self, left, left + 1) < ALIKE &&
          (header->count > 0 || is_numeric(a) != is_numeric(b))))) {
        return "no id in the first column repeats, as in a table of nodes";
    }
    if (self->count > left + 4 && likeness(self, left, left + 1) < ALIKE &&
        20 * (size_t)a->shared[left + 1] < rgm_min(a->distinct, b->distinct)) {
        return "there are many columns, and nothing shows which are the ends";
    }
    if (header->count == 0 && self->rows <= 3 && self->count >= 5 && is_numeric(a) &&
        is_numeric(c) && fmax(a->high, self->columns[4].high) < 2 * (double)self->count) {
        return "the table is wider than it is long, as if each column were an edge";
    }
    return NULL;
}

rgm_status rgm_weigh_ends(const rgm_header *header, bool is_paired, size_t ends[2])
{
    const rgm_sample *sample = header->sample;
    rgm_context *context = sample->reader->context;
    profile self = {header, sample->rows - header->first_row, sample->first_column,
                    rgm_min(rgm_sample_width(sample, header->first_row), MOST_COLUMNS)};
    self.left += header->has_index && self.count > self.left + 2;
    bool can_tell = self.rows > 0 && self.left + 2 < MOST_COLUMNS;
    RGM_TRY(take_profile(context, &self));
    if (is_paired &&
        (!can_tell || rgm_max(ends[0], ends[1]) >= MOST_COLUMNS || trusts_pair(&self, ends))) {
        return RGM_OK;
    }
    ends[0] = self.left;
    ends[1] = self.left + 1;
    char pairs[2][2 * RGM_DECIMAL_SIZE];
    rgm_format(pairs[0], sizeof *pairs, "%zu,%zu", ends[0] + 1, ends[1] + 1);
    if (!can_tell) {
        return RGM_OK;
    }
    if (is_list(&self)) {
        return rgm_unsure(header,
                          "each row seems to be a node and its neighbours; give %s, or name an "
                          "edge's ends, as in %s",
                          RGM_OPTION(context, "format", "adjacency-list"),
                          RGM_OPTION(context, "columns", pairs[0]));
    }
    const char *doubt = find_doubt(&self);
    size_t rival[] = {ends[0], ends[1]};
    if (find_rival(&self, rival)) {
        memcpy(ends, rival, sizeof rival);
        rgm_format(pairs[1], sizeof *pairs, "%zu,%zu", ends[0] + 1, ends[1] + 1);
        return follow_time(&self, ends)
                   ? RGM_OK
                   : rgm_unsure(header, "%s. If each row is an edge, name its ends, as in %s or %s",
                                doubt ? doubt : "it is not certain which columns are the ends",
                                RGM_OPTION(context, "columns", pairs[1]),
                                RGM_OPTION(context, "columns", pairs[0]));
    }
    return doubt ? rgm_unsure(
                       header,
                       "%s. If each row is an edge, name its ends, as in %s; for a matrix, give %s",
                       doubt, RGM_OPTION(context, "columns", pairs[0]),
                       RGM_OPTION(context, "format", "matrix"))
                 : RGM_OK;
}
