/* Writes our own header, which provenance.h reads. */
#ifndef RGM_IO_FORMATS_PROVENANCE_WRITE_H
#define RGM_IO_FORMATS_PROVENANCE_WRITE_H

#include "io/stream/output.h"

/* Writes our header as comments that start with `mark`, unless the options leave it out. `title`
 * says what the file is. */
void rgm_write_provenance(rgm_output *output, char mark, const char *title);

#endif
