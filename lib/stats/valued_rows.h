/* The edges of a simple graph, each with a number, in the row of its end of lower degree. A
 * triangle is then found once, as a path of two entries whose end is in the row of its start. */
#ifndef RGM_STATS_VALUED_ROWS_H
#define RGM_STATS_VALUED_ROWS_H

#include "core/memory.h"
#include "graph/graph.h"

typedef struct {
    uint64_t *offsets;
    rgm_node *neighbors; /* A mutual pair has two entries, in the same row. */
    double *values;      /* Negated for an arc that points at the row's node. */
} rgm_valued_rows;

/* `degrees` count both directions. `values` has one for each edge. */
rgm_status rgm_make_valued_rows(rgm_context *context, const rgm_graph *simple,
                                const uint64_t *degrees, const double *values, rgm_pool *pool,
                                rgm_valued_rows *rows);

#endif
