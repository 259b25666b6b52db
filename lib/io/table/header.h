/* Tells a table's titles and header from its data, and names its columns. */
#ifndef RGM_IO_TABLE_HEADER_H
#define RGM_IO_TABLE_HEADER_H

#include "io/table/first_rows.h"

/* A zeroed struct is ready for rgm_find_header(). */
typedef struct {
    size_t first_row; /* Of the data, in the sample. */
    bool is_row;      /* The header is the row above the data, and not a comment. */
    bool has_index;   /* The first column has no name, as R's and pandas' row labels have none. */
    rgm_names names;  /* One for each column, or none if there is no header. */
} rgm_header;

#define RGM_HEADER(name) __attribute__((cleanup(rgm_header_clear))) rgm_header name = {0}

void rgm_header_clear(rgm_header *header);

/* Finds a header that shows itself: by naming an edge's ends, by an empty corner, or by text above
 * numbers. In a table of nothing but text, the first row may be a header all the same. */
rgm_status rgm_find_header(rgm_reader *reader, const rgm_sample *sample, rgm_header *header);

/* Makes row `row` the header. */
rgm_status rgm_take_header(rgm_reader *reader, const rgm_sample *sample, size_t row,
                           rgm_header *header);

/* Empty if the column has no name. */
static inline rgm_span rgm_header_name(const rgm_header *header, size_t column)
{
    return column < header->names.count ? rgm_name_at(&header->names, column) : RGM_NO_SPAN;
}

/* Our own CSV and TSV call the ends of a two-mode graph so. */
static inline bool rgm_opens_with_modes(const rgm_header *header)
{
    return rgm_span_is(rgm_header_name(header, 0), "mode1") &&
           rgm_span_is(rgm_header_name(header, 1), "mode2");
}

/* The first column whose name is among `words`, as rgm_simplify_name() spells them. */
size_t rgm_header_find(const rgm_header *header, const char *words);

/* Makes a column of `of` (an ::rgm_subject) for the table's column. One with no name, or with that
 * of another, is named by its number. */
rgm_status rgm_add_table_column(rgm_reader *reader, const rgm_header *header, size_t column,
                                uint32_t of, rgm_cells **cells);

/* Refuses a row that has more or fewer fields than `count`. Empty ones at its end do no harm. */
rgm_status rgm_check_field_count(const rgm_table *table, size_t count);

/* Whether the row repeats the header, as where files were joined. */
bool rgm_repeats_header(const rgm_table *table, const rgm_header *header);

/* Whether a cell of the row's first two columns is in those columns of a later row too. */
bool rgm_row_recurs(const rgm_sample *sample, size_t row, size_t left);

#endif
