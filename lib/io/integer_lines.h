/* The fast path of edge lists: lines that start with two small integers. */
#ifndef RGM_IO_INTEGER_LINES_H
#define RGM_IO_INTEGER_LINES_H

#include "io/reader.h"

/* Adds the edges of as many of the window's next lines as have that form, with the ids themselves
 * as ends, and stops before any other line. *largest is the largest id among them, or 0. */
rgm_status rgm_read_integer_lines(rgm_reader *reader, char separator, rgm_node *largest);

/* 0 if there are no edges. */
rgm_node rgm_largest_end(const rgm_context *context, const rgm_node *ends, size_t edges);

#endif
