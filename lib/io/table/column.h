/* Reads a column of numbers from a plain list, a table, or a Pajek partition or vector. */
#ifndef RGM_IO_TABLE_COLUMN_H
#define RGM_IO_TABLE_COLUMN_H

#include "io/reader.h"

/* A zeroed struct is an empty column. */
typedef struct {
    double *values;
    size_t count;
    size_t capacity;
    rgm_names labels;          /* None, or one for each value. */
    bool labels_are_index;     /* They are the row numbers that R or pandas added. */
    rgm_name_table categories; /* If the values are text: the one that each number stands for. */
    size_t header_categories;  /* This many first ones were a header, and have no number. */
    size_t label_column;       /* From 1, or 0: the columns that rgm_read_categories() has found. */
    size_t value_column;
} rgm_column;

#define RGM_COLUMN(name) __attribute__((cleanup(rgm_column_clear))) rgm_column name = {0}

void rgm_column_clear(rgm_column *column);

/* Opens `reader` as rgm_reader_open() does, and reads it. With a `graph`, the first of two
 * columns of numbers holds labels, and the options may ask for categories. */
rgm_status rgm_read_column(rgm_context *context, const char *path, rgm_span memory,
                           const rgm_input_options *options, const rgm_graph *graph,
                           rgm_reader *reader, rgm_column *column);

#endif
