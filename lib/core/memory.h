/* Allocation under the context's memory limit. Large blocks ask for huge pages. */
#ifndef RGM_CORE_MEMORY_H
#define RGM_CORE_MEMORY_H

#include "core/context.h"

/* Refuses work that needs more than the limit, before it starts. `what` reads as the subject of
 * "... needs 3 GiB". Workers of a parallel loop share the limit evenly. */
rgm_status rgm_memory_require(rgm_context *context, double bytes, const char *what);

/* The greatest count from 1 to `most` for which so many times `bytes` are within the limit. */
uint32_t rgm_memory_fits(const rgm_context *context, double bytes, uint32_t most);

/* These give memory for free(), or NULL with the message set. A count of 0 is valid.
 * rgm_reallocate() takes NULL, and leaves the block as it was when it fails. */
void *rgm_allocate(rgm_context *context, uint64_t count, size_t size);
void *rgm_allocate_zeroed(rgm_context *context, uint64_t count, size_t size);
void *rgm_reallocate(rgm_context *context, void *block, uint64_t count, size_t size);

/* Grows the array whose pointer is at `array` to hold `count` items, at least doubling it. */
rgm_status rgm_reserve(rgm_context *context, void *array, size_t *capacity, uint64_t count,
                       size_t size);

/* Arrays that are freed together, and whose total counts against the limit. A failure sticks, so
 * one check serves them all:
 *
 *     RGM_POOL(pool);
 *     uint64_t *degrees = rgm_pool_zeroed(context, &pool, n, sizeof *degrees);
 *     rgm_node *queue = rgm_pool_array(context, &pool, n, sizeof *queue);
 *     RGM_TRY(pool.status);
 *
 * Each array starts on a cache line, and has RGM_POOL_SLACK spare bytes after it, so that a vector
 * loop may run past the end. One thread uses a pool at a time. A zeroed struct is an empty pool. */
typedef struct {
    struct rgm_pool_block *last;
    double bytes;
    rgm_status status;
} rgm_pool;

enum {
    RGM_POOL_SLACK = 64
};

#define RGM_POOL(name) __attribute__((cleanup(rgm_pool_clear))) rgm_pool name = {0}

void *rgm_pool_array(rgm_context *context, rgm_pool *pool, uint64_t count, size_t size);
void *rgm_pool_zeroed(rgm_context *context, rgm_pool *pool, uint64_t count, size_t size);
void *rgm_pool_copy(rgm_context *context, rgm_pool *pool, const void *items, uint64_t count,
                    size_t size);
void rgm_pool_clear(rgm_pool *pool);

/* As rgm_pool_zeroed(), for an array that is to be written all over. Its first few writes would
 * fault in every huge page with no poll between, so that is done here, with polls. */
void *rgm_pool_touched(rgm_context *context, rgm_pool *pool, uint64_t count, size_t size);

#endif
