/* A set of ordered pairs of nodes, of fixed capacity: a hash table with linear probing. */
#ifndef RGM_GRAPH_PAIR_SET_H
#define RGM_GRAPH_PAIR_SET_H

#include "core/memory.h"

typedef struct {
    uint64_t *slots; /* 0 where empty. */
    uint64_t size;
} rgm_pair_set;

/* An empty set with room for `capacity` pairs. The pool's status tells of a failure. */
static inline rgm_pair_set rgm_pair_set_new(rgm_context *context, rgm_pool *pool, uint64_t capacity)
{
    /* Fuller tables probe longer; emptier ones miss the cache more. */
    uint64_t size = capacity + capacity / 4 * 3 + 8;
    return (rgm_pair_set){rgm_pool_touched(context, pool, size, sizeof(uint64_t)), size};
}

/* Never 0. An undirected pair has one key for both orders. */
RGM_INLINE uint64_t rgm_pair_key(rgm_node u, rgm_node v, bool directed)
{
    uint64_t forward = (uint64_t)u << 32 | v;
    /* A mask, because a branch here would go either way at random. */
    uint64_t backward = (uint64_t)v << 32 | u | -(uint64_t)directed;
    return rgm_min(forward, backward) + 1;
}

/* Where the search for `key` starts: the place to prefetch. */
RGM_INLINE uint64_t *rgm_pair_set_home(const rgm_pair_set *set, uint64_t key)
{
    uint64_t hash = key * RGM_GOLDEN_RATIO;
    hash = (hash ^ hash >> 32) * RGM_GOLDEN_RATIO;
    return set->slots + (uint64_t)((rgm_wide)hash * set->size >> 64);
}

/* The slot that holds `key`, or the empty one in which to store it. */
RGM_INLINE uint64_t *rgm_pair_set_find(const rgm_pair_set *set, uint64_t key)
{
    uint64_t *slot = rgm_pair_set_home(set, key);
    while (*slot != 0 && *slot != key) {
        slot = slot + 1 == set->slots + set->size ? set->slots : slot + 1;
    }
    return slot;
}

#endif
