/* Where a table's numbers would lie if it were a matrix, and whether it is one. */
#ifndef RGM_IO_TABLE_MATRIX_SHAPE_H
#define RGM_IO_TABLE_MATRIX_SHAPE_H

#include "io/table/header.h"

typedef struct {
    size_t first_column; /* Of the entries. */
    size_t columns;
    bool has_labels; /* In the column before them. */
} rgm_matrix_shape;

/* Whether the cell is TRUE or FALSE, as R and pandas write them. */
bool rgm_matrix_flag(rgm_span cell, double *value);

/* Whether the cell is infinite, as the diagonal is after Fisher's transform of correlations. */
bool rgm_matrix_infinity(rgm_span cell);

/* Finds the header, any column of labels, and the columns of entries. */
rgm_status rgm_find_matrix_shape(rgm_sample *sample, rgm_header *header, rgm_matrix_shape *shape);

/* Fails if the table could as well be an edge list. */
rgm_status rgm_is_matrix(rgm_sample *sample, bool *is_matrix);

#endif
