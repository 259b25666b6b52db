/* Nodes grouped by degree, for sums and estimates that treat nodes of one degree alike. */
#ifndef RGM_MODEL_KERNELS_DEGREE_CLASSES_H
#define RGM_MODEL_KERNELS_DEGREE_CLASSES_H

#include "core/memory.h"

typedef struct {
    uint64_t degree[2]; /* Indexed by RGM_OUT and RGM_IN. */
    uint64_t nodes;
} rgm_degree_class;

typedef struct {
    uint64_t count;
    rgm_degree_class *classes; /* By increasing out-degree, and then in-degree. */
    uint64_t *keys;            /* For each class, in the same order. */
} rgm_degree_classes;

/* Groups n nodes by the pair (out[u], in[u]), in O(n) time. Both may be one array; if not, every
 * degree is below 2^32. */
rgm_status rgm_group_by_degree(rgm_context *context, uint64_t n, const uint64_t *out,
                               const uint64_t *in, rgm_pool *pool, rgm_degree_classes *groups);

/* The class of each node that was grouped. */
rgm_status rgm_find_degree_classes(rgm_context *context, const rgm_degree_classes *groups,
                                   uint64_t n, const uint64_t *out, const uint64_t *in,
                                   uint32_t *class_of);

#endif
