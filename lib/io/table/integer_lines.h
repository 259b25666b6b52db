/* The fast paths for lines of small integers. They stop before whatever is unusual, and leave it to
 * the format's own reader. */
#ifndef RGM_IO_TABLE_INTEGER_LINES_H
#define RGM_IO_TABLE_INTEGER_LINES_H

#include "io/reader.h"

enum {
    RGM_NODES_PER_RUN = 256
};

/* Adds the edges of as many of the window's next lines as start with two such integers, with the
 * ids less the reader's `first_number` as ends. *largest is the largest end among them, or 0.
 * Under a least weight, the third field is the weight. */
rgm_status rgm_read_integer_lines(rgm_reader *reader, char separator, rgm_node *largest);

/* Takes nodes' numbers from 1 to n, each with a blank after it, off the source's last line. */
size_t rgm_take_nodes(const rgm_reader *reader, rgm_span *line, rgm_node nodes[RGM_NODES_PER_RUN]);

/* 0 if there are no edges. */
rgm_node rgm_largest_end(const rgm_context *context, const rgm_node *ends, size_t edges);

#endif
