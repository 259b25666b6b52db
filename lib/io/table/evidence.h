/* What the first rows show of a table's columns: which hold ids, and which share them. */
#ifndef RGM_IO_TABLE_EVIDENCE_H
#define RGM_IO_TABLE_EVIDENCE_H

#include "io/table/header.h"

/* Finds the ends from the data, or refuses. If `is_paired`, they come in as the header suggests. */
rgm_status rgm_weigh_ends(const rgm_header *header, bool is_paired, size_t ends[2]);

#endif
