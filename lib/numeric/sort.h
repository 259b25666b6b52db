/* Sorts in increasing order, in linear time. Unlike qsort(), these can be cancelled and allocate
 * nothing: `spare` has room for `count` items. No real may be NaN. */
#ifndef RGM_NUMERIC_SORT_H
#define RGM_NUMERIC_SORT_H

#include "core/context.h"

typedef struct {
    double key;
    uint64_t index;
} rgm_keyed;

typedef struct {
    uint64_t key;
    union {
        uint64_t integer;
        double real;
    };
} rgm_entry;

rgm_status rgm_sort_integers(rgm_context *context, uint64_t *items, uint64_t *spare, size_t count);
rgm_status rgm_sort_reals(rgm_context *context, double *items, double *spare, size_t count);

/* Items with equal keys keep their order. */
rgm_status rgm_sort_keyed(rgm_context *context, rgm_keyed *items, rgm_keyed *spare, size_t count);
rgm_status rgm_sort_entries(rgm_context *context, rgm_entry *items, rgm_entry *spare, size_t count);

/* How many of `count` increasing values are below `limit`. */
static inline size_t rgm_count_below(const uint64_t *values, size_t count, uint64_t limit)
{
    size_t below = 0;
    for (size_t length = count; length > 0; length /= 2) {
        below += values[below + length / 2] < limit ? length - length / 2 : 0;
    }
    return below;
}

#endif
