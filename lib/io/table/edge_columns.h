/* Finds an edge list's header, and the columns that hold its edges. */
#ifndef RGM_IO_TABLE_EDGE_COLUMNS_H
#define RGM_IO_TABLE_EDGE_COLUMNS_H

#include "io/table/first_rows.h"

typedef struct {
    size_t first_row; /* Of the edges. */
    size_t header;    /* A row, or RGM_NO_COLUMN. */
    size_t source;
    size_t target;
    size_t weight; /* These two may be RGM_NO_COLUMN. */
    size_t type;
} rgm_edge_columns;

rgm_status rgm_find_edge_columns(rgm_reader *reader, const rgm_sample *sample,
                                 rgm_edge_columns *columns);

#endif
