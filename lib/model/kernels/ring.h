/* The ring lattice of small-world models. Its edge number (j-1)n + u is (u, u+j mod n), for j from
 * 1 to k/2. */
#ifndef RGM_MODEL_KERNELS_RING_H
#define RGM_MODEL_KERNELS_RING_H

#include "model/model.h"

/* The parameters of a model on a ring. */
enum {
    RGM_RING_N,
    RGM_RING_K,
    RGM_RING_P
};

/* Checks the parameters and the flags, and makes a model that lacks its edges and blocks. */
rgm_status rgm_ring_model_new(rgm_context *context, const rgm_model_type *type, uint64_t n,
                              uint64_t k, double p, uint32_t flags, rgm_model **model);

static inline uint64_t rgm_ring_k(const rgm_model *model)
{
    return model->arguments[RGM_RING_K].integer;
}

static inline double rgm_ring_p(const rgm_model *model)
{
    return model->arguments[RGM_RING_P].real;
}

static inline uint64_t rgm_ring_edges(const rgm_model *model)
{
    return model->n * (rgm_ring_k(model) / 2);
}

/* Writes `count` edges of the ring, from number `first` on. */
void rgm_write_ring(const rgm_context *context, uint64_t n, uint64_t first, uint64_t count,
                    rgm_node *ends);

/* How many steps forward along the ring lead from u to v. */
RGM_INLINE uint64_t rgm_ring_steps(uint64_t n, uint64_t u, uint64_t v)
{
    return v - u + (n & -(uint64_t)(v < u));
}

#endif
