/* Finds the nodes that have an edge. */
#ifndef RGM_IO_NODES_TOUCHED_H
#define RGM_IO_NODES_TOUCHED_H

#include "core/pace.h"

/* Sets touched[node] for each such node, in an array of n zeros. *all says whether every node has
 * an edge. It stops as soon as that is so, which in most graphs is before the last edge. */
static inline rgm_status rgm_mark_touched(rgm_context *context, uint64_t n, const rgm_node *ends,
                                          size_t edges, uint8_t *touched, bool *all)
{
    const uint8_t *untouched = touched;
    for (size_t first = 0; first < 2 * edges && untouched; first += RGM_STEPS_PER_POLL) {
        RGM_TRY(rgm_poll(context));
        size_t last = rgm_min(first + RGM_STEPS_PER_POLL, 2 * edges);
        for (size_t i = first; i < last; i++) {
            touched[ends[i]] = 1;
        }
        untouched = memchr(untouched, 0, n - (size_t)(untouched - touched));
    }
    *all = !untouched;
    return RGM_OK;
}

#endif
