/* Writes the fields of tables. */
#ifndef RGM_IO_STREAM_FIELD_TEXT_H
#define RGM_IO_STREAM_FIELD_TEXT_H

#include "io/stream/output.h"

/* Writes a node's name so that it reads back as the same bytes, and is no formula to a spreadsheet.
 */
void rgm_write_name_field(rgm_output *output, uint64_t node);

#endif
