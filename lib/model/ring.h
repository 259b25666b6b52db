/* The ring lattice of small-world models. Its edge number (j-1)n + u is (u, u+j mod n), for j from
 * 1 to k/2. */
#ifndef RGM_MODEL_RING_H
#define RGM_MODEL_RING_H

#include "model/model.h"

rgm_status rgm_check_ring(rgm_context *context, uint64_t n, uint64_t k);

/* Writes `count` edges of the ring, from number `first` on. */
void rgm_write_ring(const rgm_context *context, uint64_t n, uint64_t first, uint64_t count,
                    rgm_node *ends);

/* Puts the mean distance of a ring with p shortcuts for each edge, where a closed form holds. */
void rgm_put_ring_mean_distance(rgm_result *result, uint64_t n, uint64_t k, double p);

/* How many steps forward along the ring lead from u to v. */
RGM_INLINE uint64_t rgm_ring_steps(uint64_t n, uint64_t u, uint64_t v)
{
    return v - u + (n & -(uint64_t)(v < u));
}

#endif
