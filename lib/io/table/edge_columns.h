/* Tells which columns of an edge table are the ends, the weight and the direction. */
#ifndef RGM_IO_TABLE_EDGE_COLUMNS_H
#define RGM_IO_TABLE_EDGE_COLUMNS_H

#include "io/table/header.h"

/* As rgm_simplify_name() spells them. R and pandas call an unnamed third column V3 and 2. */
#define RGM_WEIGHT_NAMES "weight weights"
#define RGM_WEIGHT_SYNONYMS "w value score combinedscore count freq n strength v3 2"

typedef struct {
    size_t ends[2];
    size_t weight;         /* These two may be RGM_NO_COLUMN. */
    size_t type;           /* Gephi's Directed or Undirected. */
    size_t count;          /* Of all the columns. */
    bool may_vary;         /* A row may have more or fewer fields. */
    bool may_be_two_kinds; /* The ends have names that are no pair, such as user and film. */
} rgm_edge_columns;

/* Finds the header and the columns. It refuses a table that could be read in several ways. */
rgm_status rgm_find_edge_columns(rgm_sample *sample, rgm_header *header, rgm_edge_columns *columns);

/* What a cell of the column `type` says. */
rgm_edge_kind rgm_kind_named(rgm_span type);

#endif
