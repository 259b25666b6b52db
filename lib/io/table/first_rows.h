/* A table's first rows, from which its separator, header and meaning are told. */
#ifndef RGM_IO_TABLE_FIRST_ROWS_H
#define RGM_IO_TABLE_FIRST_ROWS_H

#include "io/table/table.h"

enum {
    RGM_SAMPLE_ROWS = 500,
    /* A header comes among this many first rows. */
    RGM_MOST_TITLE_ROWS = 10,
    /* With fewer rows, a pattern may well be chance. */
    RGM_MANY_ROWS = 20,
    RGM_LONGEST_COLUMN_NAME = 32
};

#define RGM_NO_COLUMN SIZE_MAX

typedef struct {
    uint64_t line;
    uint32_t first_cell;
    uint32_t count; /* These four are as in rgm_table. */
    uint32_t width;
    bool looks_torn;
    bool is_marked;
} rgm_sample_row;

typedef struct {
    rgm_reader *reader;
    char separator;
    bool is_whole;  /* The file has no other rows. */
    bool is_broken; /* The next row does not split. */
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

/* These look at a column from `row` on. The first allows missing values among the numbers. */
bool rgm_column_is_numeric(const rgm_sample *sample, size_t row, size_t column);
bool rgm_column_counts_rows(const rgm_sample *sample, size_t row, size_t column);
bool rgm_column_holds(const rgm_sample *sample, size_t row, size_t column, rgm_span text);

/* Whether no cell of the row is a number. */
bool rgm_row_is_text(const rgm_sample *sample, size_t row);

/* Whether the row's cell in the column `left` or the next is in those columns of another row. */
bool rgm_row_recurs(const rgm_sample *sample, size_t row, size_t left);

/* Keeps the ASCII letters and the digits, and drops a unit in brackets. */
rgm_span rgm_simplify_name(rgm_span name, char simple[RGM_LONGEST_COLUMN_NAME]);

/* Whether the cell is what a spreadsheet's row of totals opens with. */
bool rgm_is_total_label(rgm_span cell);

/* Rewinds the source for the last time, and takes the table past `rows` rows of the sample. */
rgm_status rgm_start_table(rgm_table *table, const rgm_sample *sample, size_t rows);

/* Stops at a row of the sample that has two readings. */
#define RGM_AMBIGUOUS(reader, sample, index, ...)                                                  \
    ((reader)->source.line = (sample)->row[index].line, RGM_BROKEN(&(reader)->source, __VA_ARGS__))

#endif
