/* The table of nodes that may go beside a graph's file. */
#ifndef RGM_IO_WRITE_NODE_TABLE_H
#define RGM_IO_WRITE_NODE_TABLE_H

#include "io/write/output.h"

/* Writes to `table` a row for each node, under the id by which the output `graph` refers to it. */
rgm_status rgm_write_node_table(rgm_output *table, const rgm_output *graph);

#endif
