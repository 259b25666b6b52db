/* The columns of an edge's two ends share their ids, and seldom agree within a row. Columns of
 * times, row numbers, flags and measurements do not behave so. */
#include "io/table/evidence.h"

#include "core/advice.h"
#include "io/nodes/identity.h"
#include "io/nodes/node_list.h"
#include "io/table/end_names.h"

enum {
    MOST_COLUMNS = 32
};

/* Two columns are alike if they have this share of their ids in common. */
#define ALIKE 0.3

static const char never_repeated[] = "no id in the first column repeats, as in a table of nodes";

typedef struct {
    const rgm_header *header;
    size_t rows;
    size_t left; /* The first column after any row numbers. */
    size_t count;
    rgm_column_facts facts[MOST_COLUMNS];
    /* For i < j, how many ids the two columns have in common. For i = j, how many it has. */
    uint16_t ids[MOST_COLUMNS][MOST_COLUMNS];
} profile;

static rgm_status take_profile(rgm_context *context, profile *self)
{
    const rgm_header *header = self->header;
    RGM_NAME_TABLE(ids);
    RGM_NAMES(room);
    RGM_POOL(pool);
    uint32_t *columns_of = rgm_pool_zeroed(context, &pool, self->rows * self->count, 4);
    RGM_TRY(pool.status);
    for (size_t j = 0; j < self->count; j++) {
        self->facts[j] = rgm_facts_of(header->sample, header->first_row, j);
        for (size_t row = header->first_row; row < header->sample->rows; row++) {
            rgm_span cell = rgm_cell(header->sample, row, j);
            char digits[RGM_REAL_TEXT_SIZE];
            rgm_span key; /* A protein AraC and its gene araC show that columns hold ids alike. */
            rgm_node id;
            RGM_TRY(rgm_fold_case(context, rgm_plain_id(cell, digits), &room, &key));
            RGM_TRY(rgm_name_table_add(context, &ids, key, &id));
            bool is_new = !(columns_of[id] >> j & 1U) && !rgm_span_is_missing(cell);
            columns_of[id] |= UINT32_C(1) << j;
            for (size_t i = 0; is_new && i <= j; i++) {
                self->ids[i][j] += columns_of[id] >> i & 1U;
            }
        }
    }
    return RGM_OK;
}

/* The share of their ids that columns i < j have in common. The first rows of a large file have too
 * few in common to tell, so there two columns of integers are as alike as their ranges. */
static double likeness(const profile *self, size_t i, size_t j)
{
    const rgm_column_facts *a = &self->facts[i];
    const rgm_column_facts *b = &self->facts[j];
    double common = self->ids[i][j] / fmax(1, self->ids[i][i] + self->ids[j][j] - self->ids[i][j]);
    double overlap = (fmin(a->high, b->high) - fmax(a->low, b->low)) /
                     fmax(1, fmax(a->high, b->high) - fmin(a->low, b->low));
    bool are_integers = a->texts + a->fractions + b->texts + b->fractions == 0;
    return are_integers && !self->header->sample->is_whole ? fmax(common, overlap) : common;
}

/* The share of the rows in which two columns agree. */
static double loop_share(const profile *self, size_t i, size_t j)
{
    const rgm_sample *sample = self->header->sample;
    size_t count = 0;
    for (size_t row = self->header->first_row; row < sample->rows; row++) {
        count += rgm_span_equal(rgm_cell(sample, row, i), rgm_cell(sample, row, j));
    }
    return (double)count / (double)self->rows;
}

static bool never_repeats(const profile *self, size_t column)
{
    return self->ids[column][column] == self->facts[column].texts + self->facts[column].numbers;
}

/* Whether columns i and j are *rivals*: much more like the ends than the first two columns are.
 * Small weights pass for ids too, but unlike ids they often equal an end in the same row. */
static bool is_rival(const profile *self, size_t i, size_t j)
{
    const rgm_column_facts *a = &self->facts[i];
    const rgm_column_facts *b = &self->facts[j];
    size_t left = self->left;
    double own = loop_share(self, left, left + 1) > 0.5 ? 0 : likeness(self, left, left + 1);
    double least = a->texts > 0 && b->texts > 0 ? 0 : ALIKE;
    return a->fractions + b->fractions == 0 &&
           2 * rgm_min(a->texts + a->numbers, b->texts + b->numbers) > self->rows &&
           likeness(self, i, j) > fmax(least, (i == left + 1 ? 1.5 : 10) * own) &&
           loop_share(self, i, j) <= (own > 0 ? 0 : 0.1);
}

/* Looks for rivals: first on both sides of a relation, as in "1 binds 2", and then among later
 * pairs of adjacent columns. */
static bool find_rival(const profile *self, size_t ends[2])
{
    size_t left = self->left;
    rgm_span middle = rgm_cell(self->header->sample, self->header->first_row, left + 1);
    ends[0] = left;
    ends[1] = left + 2;
    if (ends[1] < self->count && self->facts[left + 1].numbers == 0 &&
        (is_rival(self, left, left + 2) || rgm_span_among(middle, "-> -- - <-> =>"))) {
        return true;
    }
    for (ends[0]++; ends[1] < self->count && !is_rival(self, ends[0], ends[1]); ends[0]++) {
        ends[1]++;
    }
    return ends[1] < self->count;
}

/* Whether the rivals are surely the ends: they share many ids, and the column before them is a time
 * or a row number. That column is known by its name, or because it rises and shares few ids with
 * them. */
static bool follows_time(const profile *self, const size_t ends[2])
{
    size_t left = self->left;
    const rgm_column_facts *first = &self->facts[left];
    size_t distinct = self->ids[left][left];
    if (ends[0] != left + 1 || likeness(self, ends[0], ends[1]) < ALIKE / 6) {
        return false;
    }
    return rgm_header_find(self->header, "id index row x edge edgeid " RGM_TIME_NAMES) == left ||
           (self->rows >= RGM_MANY_ROWS && first->texts == 0 && !first->descends && distinct > 2 &&
            2 * (size_t)(self->ids[left][left + 1] + self->ids[left][left + 2]) < distinct);
}

/* Why the first two columns may be no edges, or NULL. */
static const char *find_doubt(const profile *self)
{
    const rgm_header *header = self->header;
    size_t left = self->left;
    const rgm_column_facts *a = &self->facts[left];
    const rgm_column_facts *b = a + 1;
    const rgm_column_facts *c = a + 2;
    size_t shared = self->ids[left][left + 1];
    bool are_alike = likeness(self, left, left + 1) >= ALIKE;
    size_t third_shares = rgm_max(self->ids[left][left + 2], self->ids[left + 1][left + 2]);
    if (c->texts > c->numbers
            ? shared > 0 && 2 * third_shares >= self->ids[left + 2][left + 2]
            : header->count > 0 && self->rows >= RGM_MANY_ROWS &&
                  likeness(self, left, left + 2) > 0.5 && loop_share(self, left, left + 1) > 0.02) {
        return "more than two columns hold ids";
    }
    bool has_fractions = (a->fractions > 0 && a->texts == 0) || (b->fractions > 0 && b->texts == 0);
    if (rgm_header_find(header, "weight weights attribute") - left < 2 ||
        (has_fractions && (shared == 0 || loop_share(self, left, left + 1) > 0)) ||
        (header->count > left + 2 && rgm_min(a->zeros, b->zeros) > 1 &&
         4 * (a->zeros + b->zeros) >= 3 * self->rows)) {
        return "one of the first two columns holds measurements, and not ids";
    }
    if (rgm_header_find(header, "sharedname") != RGM_NO_COLUMN) {
        return "this table from Cytoscape has no source and target, so export SIF or GraphML";
    }
    bool is_apart = !are_alike && 2 * shared < self->ids[left + 1][left + 1] && self->rows > 2;
    bool is_key = rgm_header_find(header, RGM_ID_NAMES) == left;
    if (is_key && shared == 0 && rgm_header_find(header, "label name") == left + 1) {
        return "the columns are an id and its label, as in a table of nodes";
    }
    if (never_repeats(self, left) &&
        (is_key || (is_apart && (header->count > 0 || (a->texts > 0) != (b->texts > 0))))) {
        return never_repeated;
    }
    if (self->count > left + 4 && !are_alike &&
        20 * shared < rgm_min(self->ids[left][left], self->ids[left + 1][left + 1])) {
        return "there are many columns, and nothing shows which are the ends";
    }
    if (header->count == 0 && self->rows <= 3 && self->count >= 5 && a->texts + c->texts == 0 &&
        fmax(a->high, self->facts[4].high) < 2 * (double)self->count) {
        return "the table is wider than it is long, as if each column were an edge";
    }
    return NULL;
}

/* Whether each row is a node and its neighbours, under a header such as id, friend1, friend2. */
static bool is_list(const profile *self)
{
    for (size_t i = self->left + 1; i + 1 < self->count && never_repeats(self, self->left); i++) {
        rgm_span stem = rgm_without_number(rgm_header_name(self->header, i));
        if (stem.length > 0 && 2 * self->ids[self->left][i] >= self->ids[i][i] &&
            rgm_span_equal(stem, rgm_without_number(rgm_header_name(self->header, i + 1)))) {
            return true;
        }
    }
    return false;
}

/* Reads on past the sample, and clears *doubt if the column's ids repeat there. An edge list that
 * is sorted by its targets may repeat no source in its first rows. */
static rgm_status look_for_repeat(const rgm_header *header, size_t column, const char **doubt)
{
    rgm_reader *reader = header->sample->reader;
    RGM_NAME_TABLE(seen);
    RGM_TABLE(table, reader, header->sample->separator);
    for (rgm_node rows = 0, id = 0; *doubt && rgm_look_ahead(&table); rows++) {
        RGM_TRY(rgm_name_table_add(reader->context, &seen, rgm_table_field(&table, column), &id));
        *doubt = rows >= seen.names.count + RGM_MANY_ROWS ? NULL : *doubt;
    }
    return rgm_stop_looking(&table);
}

rgm_status rgm_weigh_ends(const rgm_header *header, bool is_paired, size_t ends[2])
{
    const rgm_sample *sample = header->sample;
    rgm_context *context = sample->reader->context;
    profile self = {header, sample->rows - header->first_row, sample->first_column,
                    rgm_min(rgm_sample_width(sample, header->first_row), MOST_COLUMNS)};
    size_t left = self.left += header->has_index && self.count > self.left + 2;
    size_t low = rgm_min(ends[0], ends[1]);
    size_t high = rgm_max(ends[0], ends[1]);
    bool can_tell = self.rows > 0 && left + 2 < MOST_COLUMNS && high < MOST_COLUMNS;
    RGM_TRY(take_profile(context, &self));
    if (is_paired && (!can_tell || low == left ||
                      (self.facts[low].fractions == 0 &&
                       likeness(&self, low, high) >= likeness(&self, left, left + 1)))) {
        return RGM_OK;
    }
    bool has_rival = can_tell && find_rival(&self, ends);
    const char *doubt = !can_tell || (has_rival && ends[0] == left) ? NULL : find_doubt(&self);
    if (doubt == never_repeated && !sample->is_whole && self.count == left + 2) {
        RGM_TRY(look_for_repeat(header, left, &doubt));
    }
    if (!has_rival) {
        ends[0] = left;
        ends[1] = left + 1;
    }
    char pair[2 * RGM_DECIMAL_SIZE];
    rgm_format(pair, sizeof pair, "%zu,%zu", ends[0] + 1, ends[1] + 1);
    if (can_tell && is_list(&self)) {
        return rgm_unsure(header,
                          "each row seems to be a node and its neighbours; give %s, or name an "
                          "edge's ends, as in %s",
                          RGM_OPTION(context, "format", "adjacency-list"),
                          RGM_OPTION(context, "columns", pair));
    }
    if (has_rival ? follows_time(&self, ends) : !doubt) {
        return RGM_OK;
    }
    return rgm_unsure(
        header, "%s. If each row is an edge, name its ends, as in %s; for a matrix, give %s",
        doubt ? doubt : "other columns are more like the ends than the first two",
        RGM_OPTION(context, "columns", pair), RGM_OPTION(context, "format", "matrix"));
}
