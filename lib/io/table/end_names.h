/* The column names that stand for an edge's ends. */
#ifndef RGM_IO_TABLE_END_NAMES_H
#define RGM_IO_TABLE_END_NAMES_H

#include "io/table/header.h"

typedef enum {
    RGM_ENDS_UNNAMED,
    RGM_ENDS_PAIRED, /* As gene1 and gene2, or u and v, which may also be two nodes or two years. */
    RGM_ENDS_NAMED   /* As source and target, or from_user and to_user. */
} rgm_end_naming;

/* Sets the columns of the source and the target, unless the header names no ends. */
rgm_end_naming rgm_find_named_ends(const rgm_header *header, size_t ends[2]);

/* "node" for "node12". */
rgm_span rgm_without_number(rgm_span name);

#endif
