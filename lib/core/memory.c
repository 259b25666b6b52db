#include "core/memory.h"

#include "core/machine.h"
#include "core/pace.h"
#include "core/text.h"
#include "system/resources.h"

#include <stdlib.h>
#include <string.h>

enum {
    CACHE_LINE = 64,
    /* Up to this many bytes are allowed without asking the system for its limit, which would cost
     * more than the work. */
    ALWAYS_AFFORDABLE = 8 << 20,
    /* Huge pages make first use nine times cheaper, but round a block up to 2 MiB. */
    HUGE_PAGES_FROM = 4 << 20,
    HUGE_PAGE = 2 << 20
};

struct rgm_pool_block {
    struct rgm_pool_block *previous;
};

static const char *describe_bytes(char text[RGM_REAL_TEXT_SIZE], double bytes)
{
    static const char *const units[] = {"bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    size_t unit = 0;
    for (; bytes >= 1024 && unit + 1 < RGM_COUNT_OF(units); unit++) {
        bytes /= 1024;
    }
    rgm_format(text, RGM_REAL_TEXT_SIZE, "%.4g %s", bytes, units[unit]);
    return text;
}

/* The limit, or a lower bound on it that already allows `bytes`. */
static uint64_t limit_for(const rgm_context *context, double bytes)
{
    if (context->memory_limit == 0 && bytes <= ALWAYS_AFFORDABLE) {
        return ALWAYS_AFFORDABLE;
    }
    uint64_t limit = context->memory_limit ? context->memory_limit : rgm_machine_memory();
    return rgm_min(limit, PTRDIFF_MAX / 2);
}

uint32_t rgm_memory_fits(const rgm_context *context, double bytes, uint32_t most)
{
    bytes *= context->memory_sharers;
    double limit = most > 1 ? (double)limit_for(context, bytes * most) : 0;
    return bytes * most <= limit ? most : limit < bytes ? 1 : (uint32_t)(limit / bytes);
}

rgm_status rgm_memory_require(rgm_context *context, double bytes, const char *what)
{
    bytes *= context->memory_sharers;
    uint64_t limit = limit_for(context, bytes);
    if (bytes <= (double)limit) {
        return RGM_OK;
    }
    char needed[RGM_REAL_TEXT_SIZE];
    char allowed[RGM_REAL_TEXT_SIZE];
    return RGM_FAIL(context, RGM_ERROR_MEMORY, "%s needs %s of memory; the limit is %s", what,
                    describe_bytes(needed, bytes), describe_bytes(allowed, (double)limit));
}

static bool affordable(rgm_context *context, uint64_t count, size_t size)
{
    return rgm_memory_require(context, (double)count * (double)size, "this work") == RGM_OK;
}

static void *finish(rgm_context *context, void *block, size_t bytes)
{
    if (!block) {
        char needed[RGM_REAL_TEXT_SIZE];
        rgm_set_error(context, "out of memory: the system refused %s",
                      describe_bytes(needed, (double)bytes));
        return NULL;
    }
    if (bytes >= HUGE_PAGES_FROM) {
        rgm_system_prefer_huge_pages(block, bytes);
    }
    return block;
}

void *rgm_reallocate(rgm_context *context, void *block, uint64_t count, size_t size)
{
    if (!affordable(context, count, size)) {
        return NULL;
    }
    size_t bytes = rgm_max(count * size, 1);
    return finish(context, realloc(block, bytes), bytes);
}

void *rgm_allocate(rgm_context *context, uint64_t count, size_t size)
{
    return rgm_reallocate(context, NULL, count, size);
}

void *rgm_allocate_zeroed(rgm_context *context, uint64_t count, size_t size)
{
    if (!affordable(context, count, size)) {
        return NULL;
    }
    size_t bytes = rgm_max(count * size, 1);
    return finish(context, calloc(bytes, 1), bytes);
}

rgm_status rgm_reserve(rgm_context *context, void *array, size_t *capacity, uint64_t count,
                       size_t size)
{
    if (count <= *capacity) {
        return RGM_OK;
    }
    void *items;
    memcpy(&items, array, sizeof items);
    uint64_t grown = rgm_max(count, 2 * (uint64_t)*capacity);
    items = rgm_reallocate(context, items, grown, size);
    if (!items) {
        return RGM_ERROR_MEMORY;
    }
    memcpy(array, &items, sizeof items);
    *capacity = grown;
    return RGM_OK;
}

static void *pool_add(rgm_context *context, rgm_pool *pool, uint64_t count, size_t size,
                      void *(*allocate)(rgm_context *, uint64_t, size_t))
{
    pool->bytes += (double)count * (double)size;
    if (pool->status == RGM_OK) {
        pool->status = rgm_memory_require(context, pool->bytes, "this work");
    }
    if (pool->status != RGM_OK) {
        return NULL;
    }
    struct rgm_pool_block *block =
        allocate(context, sizeof *block + CACHE_LINE + count * size + RGM_POOL_SLACK, 1);
    if (!block) {
        pool->status = RGM_ERROR_MEMORY;
        return NULL;
    }
    block->previous = pool->last;
    pool->last = block;
    char *items = (char *)(block + 1);
    return items + -(uintptr_t)items % CACHE_LINE;
}

void *rgm_pool_array(rgm_context *context, rgm_pool *pool, uint64_t count, size_t size)
{
    return pool_add(context, pool, count, size, rgm_allocate);
}

void *rgm_pool_zeroed(rgm_context *context, rgm_pool *pool, uint64_t count, size_t size)
{
    return pool_add(context, pool, count, size, rgm_allocate_zeroed);
}

void *rgm_pool_touched(rgm_context *context, rgm_pool *pool, uint64_t count, size_t size)
{
    char *items = rgm_pool_zeroed(context, pool, count, size);
    for (size_t at = HUGE_PAGE; pool->status == RGM_OK && at < count * size; at += HUGE_PAGE) {
        items[at] = 0;
        pool->status = rgm_poll(context);
    }
    return pool->status == RGM_OK ? items : NULL;
}

void *rgm_pool_copy(rgm_context *context, rgm_pool *pool, const void *items, uint64_t count,
                    size_t size)
{
    void *copy = rgm_pool_array(context, pool, count, size);
    if (copy) {
        pool->status = rgm_copy_polled(context, copy, items, count * size);
    }
    return pool->status == RGM_OK ? copy : NULL;
}

void rgm_pool_clear(rgm_pool *pool)
{
    while (pool->last) {
        struct rgm_pool_block *previous = pool->last->previous;
        free(pool->last);
        pool->last = previous;
    }
    *pool = (rgm_pool){0};
}
