/* Writes our own header, which provenance.h reads. */
#ifndef RGM_IO_FORMATS_PROVENANCE_WRITE_H
#define RGM_IO_FORMATS_PROVENANCE_WRITE_H

#include "io/write/output.h"

/* Writes the header as comments that start with `mark`, unless the options leave it out. `title`
 * says what the file is. */
void rgm_write_provenance(rgm_output *output, char mark, const char *title);

/* The same for an edge list, with its further columns and its modes. */
void rgm_write_edge_list_header(rgm_output *output);

/* The same for a matrix, with the numbers of its rows and columns if those are two modes. */
void rgm_write_matrix_header(rgm_output *output, char mark, const char *title);

#endif
