/* Reads a table with a row for each node. */
#ifndef RGM_IO_TABLE_NODE_TABLE_H
#define RGM_IO_TABLE_NODE_TABLE_H

#include "io/reader.h"

/* Fills an open reader's n, names and node attributes, and makes `ids` an index of the names by
 * rgm_node_key(). `wanted`, which may be NULL, has the keys that some edges refer to. `unnamed` is
 * the number of nodes that the table may name by position, or 0. */
rgm_status rgm_read_node_table(rgm_reader *reader, const rgm_name_table *wanted, uint64_t unnamed);

/* The column that gives the modes. An id may be in the table once for each of its two values. */
static inline const char *rgm_mode_column(const rgm_reader *reader)
{
    return reader->options.two_mode_by ? reader->options.two_mode_by : "mode";
}

/* The key in `ids` of the second row that has the id `key`. *second_key lies in `room`. */
rgm_status rgm_second_row_key(const rgm_reader *reader, rgm_span key, rgm_names *room,
                              rgm_span *second_key);

#endif
