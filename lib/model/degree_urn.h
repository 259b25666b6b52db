/* Picks nodes with weight degree^exponent + a, in time that does not grow with their number.
 *
 * The nodes stand in one array, grouped in bands of degrees whose weights are nearly equal. A pick
 * chooses a band by an upper bound on its mass, then a uniform member, and starts again in the few
 * cases that the bound overstated. Where a few hubs take nearly all the picks, a step is a race
 * among them instead. */
#ifndef RGM_MODEL_DEGREE_URN_H
#define RGM_MODEL_DEGREE_URN_H

#include "model/urn_law.h"

typedef struct rgm_degree_urn rgm_degree_urn;

/* An empty urn in `pool`, for up to `n` nodes and `m` picks a step, or NULL if the pool fails. */
rgm_degree_urn *rgm_urn_new(rgm_context *context, rgm_pool *pool, const rgm_urn_law *law,
                            uint64_t n, uint64_t m);

/* Adds the next node. Its degree is at most that of any other. */
void rgm_urn_add(rgm_degree_urn *urn, uint32_t degree);

/* Takes `steps` steps. In each, the next node picks m others, distinct unless `repeats`; their
 * degrees then grow, and it is added with the law's first degree. Writes the edges at `ends`. */
void rgm_urn_grow(rgm_degree_urn *urn, rgm_stream *stream, uint64_t steps, bool repeats,
                  rgm_node *ends);

#endif
