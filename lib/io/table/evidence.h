/* What the first rows show of a table's columns: which hold ids, and which share them. */
#ifndef RGM_IO_TABLE_EVIDENCE_H
#define RGM_IO_TABLE_EVIDENCE_H

#include "io/table/header.h"

/* Decides on a first row that rgm_find_header() left as data: it is a header if it is unlike the
 * rows below, and has none of their ids. */
rgm_status rgm_weigh_first_row(rgm_reader *reader, const rgm_sample *sample, rgm_header *header);

/* Refuses a table whose first row may or may not be a header. */
rgm_status rgm_ask_about_header(rgm_reader *reader, const rgm_sample *sample,
                                const rgm_header *header);

/* Finds the ends from the data, or refuses. If `is_paired`, they come in as the header suggests. */
rgm_status rgm_weigh_ends(rgm_reader *reader, const rgm_sample *sample, const rgm_header *header,
                          bool is_paired, size_t ends[2]);

enum {
    RGM_SHOWN_ROWS_SIZE = 256
};

/* The first rows, for a message. Returns `text`. */
const char *rgm_show_rows(const rgm_sample *sample, size_t row, char text[RGM_SHOWN_ROWS_SIZE]);

/* Refuses a table that has two readings, and shows its first rows. `format` has arguments. */
#define RGM_UNSURE(reader, sample, header, format, ...)                                            \
    RGM_REFUSE(reader, ": " format ". It starts %s", __VA_ARGS__,                                  \
               rgm_show_rows(sample, (header)->first_row - (header)->is_row,                       \
                             (char[RGM_SHOWN_ROWS_SIZE]){0}))

#endif
