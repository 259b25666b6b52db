/* Whole rows of dyads, with the nodes renumbered in their order: hubs come last. In each row the
 * lesser neighbours come first, in increasing order. */
#ifndef RGM_MOTIF_RANKED_H
#define RGM_MOTIF_RANKED_H

#include "motif/dyads.h"

typedef struct {
    uint32_t n;
    uint64_t pairs;
    uint64_t *offsets; /* n + 1 of them. */
    uint64_t *middles; /* Where each row's greater neighbours start. */
    rgm_dyad *entries;
} rgm_ranked;

/* Unless `directed`, every link is RGM_LINK_OUT. The arrays come from `pool`. */
rgm_status rgm_ranked_build(rgm_context *context, const rgm_dyads *dyads, bool directed,
                            rgm_pool *pool, rgm_ranked *ranked);

#endif
