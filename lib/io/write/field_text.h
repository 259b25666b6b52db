/* Writes the fields of tables, between the output's separators. */
#ifndef RGM_IO_WRITE_FIELD_TEXT_H
#define RGM_IO_WRITE_FIELD_TEXT_H

#include "io/write/output.h"

/* Writes a name so that it reads back as the same bytes, and is no formula to a spreadsheet. */
void rgm_write_field(rgm_output *output, rgm_span field);
void rgm_write_name_field(rgm_output *output, uint64_t node);

/* The same for a value, which is quoted if it would pass for a missing one. */
void rgm_write_text_field(rgm_output *output, rgm_span field);

/* Writes value number `index` of each attribute, after a separator. */
void rgm_write_fields(rgm_output *output, const rgm_attributes *list, uint64_t index);

/* Writes the name of each attribute `of` an ::rgm_subject, after a separator, and notes the types
 * that a reader cannot tell from the values. The table's other columns have `reserved` names. */
rgm_status rgm_write_column_names(rgm_output *output, uint32_t of, const char *reserved);

/* Notes the names that get an apostrophe, which librgm removes again but other programs do not. */
void rgm_note_guarded_names(rgm_output *output);

#endif
