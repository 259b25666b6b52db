/* Where a table's numbers would lie if it were an adjacency matrix, and whether it is one. */
#ifndef RGM_IO_TABLE_MATRIX_SHAPE_H
#define RGM_IO_TABLE_MATRIX_SHAPE_H

#include "io/table/first_rows.h"

typedef struct {
    size_t first_row; /* Of the entries. */
    size_t first_column;
    size_t n;
    bool has_header;   /* In the row above the entries. */
    bool has_labels;   /* In the column before them. */
    size_t first_name; /* The header's column for node 0. */
} rgm_matrix_shape;

/* Whether the cell is a number, or TRUE or FALSE as R and pandas write them. */
bool rgm_matrix_entry(rgm_span cell, bool decimal_comma, double *value);

rgm_matrix_shape rgm_find_matrix_shape(const rgm_reader *reader, const rgm_sample *sample);

/* Fails if the table could as well be an edge list, or is a matrix that is not square. */
rgm_status rgm_is_matrix(rgm_reader *reader, const rgm_sample *sample, bool *is_matrix);

#endif
