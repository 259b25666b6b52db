/* A table that gives each node a text, such as the name of its block. Text does not tell a header
 * from data, nor a node's name from its category, so the graph's names and size do. */
#ifndef RGM_IO_TABLE_CATEGORIES_H
#define RGM_IO_TABLE_CATEGORIES_H

#include "io/table/column.h"
#include "io/table/first_rows.h"

/* Fills `column`, unless the values are numbers: it then reads nothing, and *is_text is false. */
rgm_status rgm_read_categories(rgm_reader *reader, const rgm_sample *sample, const rgm_graph *graph,
                               rgm_column *column, bool *is_text);

#endif
