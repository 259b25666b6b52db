#include "numeric/sort.h"

#include "support/callbacks.h"
#include "support/suite.h"

#include <math.h>
#include <string.h>

static const size_t COUNTS[] = {0, 1, 24, 25, 1000, 70000};

enum {
    MOST = 70000
};

static int compare_integers(const void *a, const void *b)
{
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

TEST_EACH(integers_sort_as_by_qsort, RGM_COUNT_OF(COUNTS))
{
    static uint64_t items[MOST], expected[MOST], spare[MOST];
    for (size_t i = 0; i < COUNTS[_i]; i++) {
        items[i] = expected[i] = rgm_random_word(&context->stream) >> i % 64;
    }
    qsort(expected, COUNTS[_i], sizeof *expected, compare_integers);
    OK(rgm_sort_integers(context, items, spare, COUNTS[_i]));
    ck_assert(memcmp(items, expected, sizeof items) == 0);
}

TEST_EACH(reals_sort_and_equal_keys_keep_their_order, RGM_COUNT_OF(COUNTS))
{
    static const double keys[] = {0.0, -0.0, 1, -1, 5e-324, -5e-324, 1e300, INFINITY, -INFINITY};
    static rgm_keyed items[MOST], spare_items[MOST];
    static double given[MOST], reals[MOST], spare[MOST];
    for (size_t i = 0; i < COUNTS[_i]; i++) {
        uint64_t word = rgm_random_word(&context->stream);
        given[i] = reals[i] = i % 2 ? keys[word % RGM_COUNT_OF(keys)] : (double)(int32_t)word / 7;
        items[i] = (rgm_keyed){reals[i], i};
    }
    OK(rgm_sort_keyed(context, items, spare_items, COUNTS[_i]));
    OK(rgm_sort_reals(context, reals, spare, COUNTS[_i]));
    size_t wrong = 0;
    for (size_t i = 0; i < COUNTS[_i]; i++) {
        wrong += items[i].key != given[items[i].index] || items[i].key != reals[i];
        wrong += i > 0 && (reals[i - 1] == reals[i] ? items[i - 1].index >= items[i].index
                                                    : reals[i - 1] > reals[i]);
    }
    ck_assert_uint_eq(wrong, 0);
}

TEST(a_long_sort_can_be_cancelled)
{
    static uint64_t items[MOST], spare[MOST];
    OK(rgm_context_set_progress(context, cancel_at_once, NULL));
    ck_assert_int_eq(rgm_sort_integers(context, items, spare, MOST), RGM_ERROR_CANCELLED);
}
