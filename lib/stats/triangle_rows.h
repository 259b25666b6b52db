/* The search for triangles in a sparse graph. */
#ifndef RGM_STATS_TRIANGLE_ROWS_H
#define RGM_STATS_TRIANGLE_ROWS_H

#include "graph/oriented.h"

enum {
    RGM_LINK_TRIPLES = 1 << 3 * RGM_LINK_BITS
};

/* Counts the triangles whose first node in the oriented `rows` is from `first` to below `last`,
 * which are under 2^24 apart. `marks` is n zeros, which a call that succeeds leaves so.
 *
 * With no links, `tallies` is NULL, or it gains each triangle at each of its three nodes. With
 * links it gains each triangle abc at one of RGM_LINK_TRIPLES places: the links ab, bc and ac, from
 * the top bits down. */
rgm_status rgm_search_triangle_rows(rgm_context *context, const rgm_adjacency *rows, uint64_t first,
                                    uint64_t last, uint8_t *marks, uint64_t *tallies,
                                    uint64_t *total);

#endif
