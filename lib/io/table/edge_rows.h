/* Turns the rows of an edge table into edges and their attributes. */
#ifndef RGM_IO_TABLE_EDGE_ROWS_H
#define RGM_IO_TABLE_EDGE_ROWS_H

#include "io/table/edge_columns.h"
#include "io/table/integer_lines.h"

typedef struct {
    rgm_reader *reader;
    const rgm_header *header;
    rgm_edge_columns columns;
    rgm_cells **cells; /* For each column, its attribute's, or NULL. */
    /* While every id is a small integer, the edges hold the ids themselves and not indexes of
     * names, so that the fast path of integer_lines.h can add to them. */
    bool ends_are_ids;
    rgm_integer_lines lines;
    uint64_t lone_rows;   /* That have only one end. */
    uint64_t marked_rows; /* That open with # or %. */
    uint64_t total_line;  /* The line of the last row if it seems to hold totals, or 0. */
} rgm_edge_rows;

rgm_status rgm_read_edge_rows(rgm_edge_rows *self, const rgm_sample *sample);

#endif
