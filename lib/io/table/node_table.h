/* Reads a table with a row for each node. */
#ifndef RGM_IO_TABLE_NODE_TABLE_H
#define RGM_IO_TABLE_NODE_TABLE_H

#include "io/reader.h"

/* Fills an open reader's n, names and node attributes, and makes `ids` an index of the names by
 * rgm_node_key(). `wanted`, which may be NULL, has the keys that some edges refer to. */
rgm_status rgm_read_node_table(rgm_reader *reader, const rgm_name_table *wanted);

#endif
