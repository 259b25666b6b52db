/* A table's header: where it is, and what it calls the columns. */
#ifndef RGM_IO_TABLE_HEADER_H
#define RGM_IO_TABLE_HEADER_H

#include "io/table/first_rows.h"

/* What columns are called, as rgm_simplify_name() spells it. */
#define RGM_ID_NAMES "id name node nodeid vertex label index"
#define RGM_TIME_NAMES "t time timestamp date year"

/* A view of a sample. With no header, `count` is 0. */
typedef struct {
    const rgm_sample *sample;
    size_t first_row; /* Of the data. */
    size_t count;     /* Of the names. */
    bool is_row;      /* They are a row above the data, and not the sample's comment. */
    bool is_shifted;  /* The rows have one more field, first, as R writes row names. */
    bool has_index;   /* The first column has no name, as R's and pandas' row labels have none. */
    size_t row;       /* Of the names, if `is_row`. */
} rgm_header;

/* What row `row` would be as the header. */
rgm_header rgm_header_at(const rgm_sample *sample, size_t row);

/* Empty if the column has no name. */
rgm_span rgm_header_name(const rgm_header *header, size_t column);

/* The first column whose name is among `words`, as rgm_simplify_name() spells them. */
size_t rgm_header_find(const rgm_header *header, const char *words);

static inline size_t rgm_find_known_column(const rgm_sample *sample, size_t row, const char *words)
{
    rgm_header header = rgm_header_at(sample, row);
    return rgm_header_find(&header, words);
}

/* The column that a user means by `wanted`: a number from 1, or a name, in its own case if any. */
size_t rgm_header_column(const rgm_header *header, rgm_span wanted);

/* The number of columns, less the empty ones that a spreadsheet adds on the right. */
size_t rgm_header_width(const rgm_header *header);

/* Makes a column of `of` (an ::rgm_subject) for the table's column. One with no name, or with that
 * of another, is named by its number. */
rgm_status rgm_add_table_column(const rgm_header *header, size_t column, uint32_t of,
                                rgm_cells **cells);

/* Whether the row repeats the header, as where files were joined. */
bool rgm_repeats_header(const rgm_table *table, const rgm_header *header);

void rgm_note_header(const rgm_sample *sample, size_t row);

/* Refuses a table that could be read in two ways, and shows its first rows. */
RGM_PRINTF(2) rgm_status rgm_unsure(const rgm_header *header, const char *format, ...);

/* find_header.c. Finds a header that shows itself: by naming an edge's ends, by an empty corner, or
 * by text above numbers. In a table of nothing but text, the first row may be one all the same. */
rgm_status rgm_find_header(rgm_sample *sample, rgm_header *header);

/* Decides whether a first row of text, in a table of edges, is a header. It may be one if it has
 * none of the other rows' ids. */
rgm_status rgm_weigh_first_row(rgm_header *header);

rgm_status rgm_ask_about_header(const rgm_header *header);

#endif
