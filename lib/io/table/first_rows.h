/* A table's first rows, from which its separator, header and meaning are told. In this folder they
 * are its *sample*. */
#ifndef RGM_IO_TABLE_FIRST_ROWS_H
#define RGM_IO_TABLE_FIRST_ROWS_H

#include "io/table/table.h"

enum {
    RGM_SAMPLE_ROWS = 500,
    /* A header comes among this many first rows. */
    RGM_MOST_TITLE_ROWS = 10,
    /* With fewer rows, a pattern may well be chance. */
    RGM_MANY_ROWS = 20,
    RGM_LONGEST_COLUMN_NAME = 32,
    RGM_FARTHEST_LOOK = 32 << 20
};

#define RGM_NO_COLUMN SIZE_MAX

typedef struct {
    uint64_t line;
    uint32_t first_cell;
    uint32_t count; /* These two and `is_marked` are as in rgm_table. */
    uint32_t width;
    uint32_t plain; /* The width before a remark or NetworkX's attributes. */
    bool is_marked;
} rgm_sample_row;

typedef struct {
    rgm_reader *reader;
    char separator;
    bool is_whole; /* The file has no other rows. */
    uint64_t lines;
    size_t rows;
    size_t first_column; /* Those before it are empty in every row. */
    size_t typical;      /* A row that has as many fields as most. */
    size_t marked_count; /* As in rgm_table. */
    rgm_sample_row row[RGM_SAMPLE_ROWS];
    rgm_names cells;
    rgm_names comment;       /* The last one above the rows, if any. */
    rgm_names comment_names; /* Its fields, once rgm_find_header() has tried it as the header. */
} rgm_sample;

#define RGM_SAMPLE(name) __attribute__((cleanup(rgm_sample_clear))) rgm_sample name = {0}

void rgm_sample_clear(rgm_sample *sample);

/* Chooses the separator, reads the comments above the first row, and rewinds the source. */
rgm_status rgm_take_sample(rgm_reader *reader, rgm_sample *sample);

/* Empty outside the sample. */
static inline rgm_span rgm_cell(const rgm_sample *sample, size_t row, size_t column)
{
    if (row >= sample->rows || column >= sample->row[row].count) {
        return RGM_NO_SPAN;
    }
    return rgm_name_at(&sample->cells, sample->row[row].first_cell + column);
}

/* The most fields of any row from `row` on. */
size_t rgm_sample_width(const rgm_sample *sample, size_t row);

/* What a column's cells are, missing values aside. */
typedef struct {
    size_t texts;
    size_t numbers;
    size_t zeros;
    size_t fractions;
    bool descends; /* Some number is less than one above it. */
    double low;
    double high;
} rgm_column_facts;

/* These look at a column from `row` on. */
rgm_column_facts rgm_facts_of(const rgm_sample *sample, size_t row, size_t column);
bool rgm_column_is_numeric(const rgm_sample *sample, size_t row, size_t column);
bool rgm_column_counts_rows(const rgm_sample *sample, size_t row, size_t column);
size_t rgm_count_repeats(const rgm_sample *sample, size_t row, size_t column);
bool rgm_column_holds(const rgm_sample *sample, size_t row, size_t column, rgm_span text);

/* Whether no cell of the row is a number. */
bool rgm_row_is_text(const rgm_sample *sample, size_t row);

/* Whether the row's cell in the column `left` or the next is in those columns of another row. */
bool rgm_row_recurs(const rgm_sample *sample, size_t row, size_t left);

/* Keeps the ASCII letters and the digits, and drops a unit in brackets. */
rgm_span rgm_simplify_name(rgm_span name, char simple[RGM_LONGEST_COLUMN_NAME]);

/* Whether the cell is what a spreadsheet's row of totals opens with. */
bool rgm_is_total_label(rgm_span cell);

/* As rgm_table_next(), for a look past the sample that must end in rgm_stop_looking(). The source
 * keeps all that it has passed, so the look is limited. */
static inline bool rgm_look_ahead(rgm_table *table)
{
    const rgm_source *source = &table->reader->source;
    return source->at - source->window < RGM_FARTHEST_LOOK && rgm_table_next(table);
}

/* Rewinds the source. A row that does not split is left for the real reading to report. */
rgm_status rgm_stop_looking(const rgm_table *table);

/* Rewinds the source for the last time, and takes the table past `rows` rows of the sample. */
rgm_status rgm_start_table(rgm_table *table, const rgm_sample *sample, size_t rows);

/* Fails with a message at the line of row `index` of the sample, which could be read in two
 * ways. */
#define RGM_AMBIGUOUS(reader, sample, index, ...)                                                  \
    ((reader)->source.line = (sample)->row[index].line, RGM_BROKEN(&(reader)->source, __VA_ARGS__))

#endif
