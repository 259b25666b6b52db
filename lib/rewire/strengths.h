/* Uniform weights on a graph's own edges, within the range of its weights, that give each node its
 * strength. The chain is hit-and-run: a direction that does not depend on the weights, and then a
 * uniform point of the segment that the range allows along it. */
#ifndef RGM_REWIRE_STRENGTHS_H
#define RGM_REWIRE_STRENGTHS_H

#include "rewire/strengths/polytope.h"

typedef struct {
    rgm_polytope polytope; /* Its point is a typical one. */
    rgm_directions directions;
    uint64_t moves; /* After which a run has forgotten its start. */
    bool settled;   /* If not, the pilot runs gave up, and that many moves are too few. */
} rgm_strength_chain;

/* Draws one key, and runs pilots. The arrays come from `pool`. */
rgm_status rgm_strength_chain_new(rgm_context *context, const rgm_graph *simple, rgm_pool *pool,
                                  rgm_strength_chain *chain);

/* Makes about `moves` moves of `point`, which is like the polytope's. The run is reversible. */
rgm_status rgm_strength_chain_run(rgm_context *context, const rgm_strength_chain *chain,
                                  rgm_stream *stream, uint64_t moves, double *point);

#endif
