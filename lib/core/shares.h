/* Counts the owners of an immutable object, which threads may share. */
#ifndef RGM_CORE_SHARES_H
#define RGM_CORE_SHARES_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

/* The owners beyond the first, so that a zeroed object has one. */
typedef atomic_size_t rgm_shares;

/* The count is the one part of such an object that changes, so these take a const pointer. */
static inline void rgm_add_share(const rgm_shares *shares)
{
    atomic_fetch_add_explicit((rgm_shares *)shares, 1, memory_order_relaxed);
}

/* Returns whether the caller was the last owner, who must free the object. */
static inline bool rgm_drop_share(const rgm_shares *shares)
{
    return atomic_fetch_sub_explicit((rgm_shares *)shares, 1, memory_order_acq_rel) == 0;
}

#endif
