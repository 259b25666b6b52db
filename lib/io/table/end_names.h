/* The column names that stand for an edge's ends. */
#ifndef RGM_IO_TABLE_END_NAMES_H
#define RGM_IO_TABLE_END_NAMES_H

#include "io/table/edge_columns.h"

typedef enum {
    RGM_ENDS_UNNAMED,
    RGM_ENDS_LIKELY, /* Such as u,v, which may well be two nodes. */
    RGM_ENDS_KNOWN
} rgm_end_naming;

/* Sets `source` and `target` unless the row names no ends. */
rgm_end_naming rgm_find_named_ends(const rgm_sample *sample, size_t row, size_t *source,
                                   size_t *target);

/* Whether the row names the ends, and does not run on as a matrix's node1,node2,node3 does. */
bool rgm_heads_edges_only(const rgm_sample *sample, size_t row);

/* Takes the ends and the weight from a header that is the last comment above the rows. */
bool rgm_find_ends_in_comment(const rgm_reader *reader, const rgm_sample *sample,
                              rgm_edge_columns *columns);

#endif
