#include "core/pace.h"

#include "core/memory.h"
#include "support/callbacks.h"
#include "support/suite.h"

static rgm_status count_in_order(uint64_t count, uint64_t *next)
{
    *next = 0;
    RGM_FOR_POLLED (context, index, count) {
        *next += index == *next;
    }
    return RGM_OK;
}

TEST(a_polled_loop_takes_every_step_unless_cancelled)
{
    const uint64_t counts[] = {0, 1, RGM_STEPS_PER_POLL, RGM_STEPS_PER_POLL + 1, 5000001};
    uint64_t steps;
    for (size_t i = 0; i < RGM_COUNT_OF(counts); i++) {
        OK(count_in_order(counts[i], &steps));
        ck_assert_uint_eq(steps, counts[i]);
    }
    OK(rgm_context_set_progress(context, cancel_at_once, NULL));
    ck_assert_int_eq(count_in_order(UINT64_MAX, &steps), RGM_ERROR_CANCELLED);
    ck_assert_uint_le(steps, RGM_STEPS_PER_POLL);
}

TEST(long_copies_are_whole_unless_cancelled)
{
    const size_t size = 2 * RGM_BYTES_PER_POLL + 3;
    RGM_POOL(pool);
    char *zeros = rgm_pool_touched(context, &pool, size, 1);
    char *items = rgm_pool_array(context, &pool, size, 1);
    OK(pool.status);
    memset(items, 7, size);
    ck_assert(memcmp(rgm_pool_copy(context, &pool, items, size, 1), items, size) == 0);
    OK(rgm_zero_polled(context, items, size));
    ck_assert(memcmp(items, zeros, size) == 0);

    OK(rgm_context_set_progress(context, cancel_at_once, NULL));
    ck_assert_int_eq(rgm_zero_polled(context, items, size), RGM_ERROR_CANCELLED);
    RGM_POOL(other);
    ck_assert_ptr_null(rgm_pool_touched(context, &other, size, 1));
    ck_assert_int_eq(other.status, RGM_ERROR_CANCELLED);
    ck_assert_ptr_null(rgm_pool_copy(context, &pool, items, size, 1));
    ck_assert_int_eq(pool.status, RGM_ERROR_CANCELLED);
}
