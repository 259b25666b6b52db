/* Narrows down the nodes that a search for the diameter must start from. */
#ifndef RGM_STATS_REMOTE_H
#define RGM_STATS_REMOTE_H

#include "stats/layout.h"

/* Every pair of nodes that is more than `longest` apart has an end among `nodes`. */
typedef struct {
    uint64_t longest; /* The distance of some pair. */
    uint64_t count;
    rgm_node *nodes; /* In increasing order. In a thin component, whole groups for relaxation. */
} rgm_remote_nodes;

/* The array comes from `pool`. */
rgm_status rgm_find_remote_nodes(rgm_context *context, const rgm_search_layout *layout,
                                 rgm_pool *pool, rgm_remote_nodes *remote);

#endif
