/* Tallies values: small whole numbers by counting, and the rest by sorting. */
#include "core/memory.h"
#include "core/pace.h"
#include "numeric/lanes.h"
#include "numeric/sort.h"
#include "powerlaw/powerlaw.h"

#include <math.h>
#include <stdlib.h>

enum {
    MOST_COUNTED = 1 << 14 /* A larger table would cost more to clear than it saves in sorting. */
};

void rgm_value_tally_clear(rgm_value_tally *tally)
{
    free(tally->levels);
}

rgm_status rgm_value_tally_reserve(rgm_context *context, rgm_value_tally *tally, uint64_t more)
{
    return rgm_reserve(context, &tally->levels, &tally->capacity, tally->size + more + 1,
                       sizeof *tally->levels);
}

rgm_status rgm_value_tally_close(rgm_context *context, rgm_value_tally *tally)
{
    double at_least = 0;
    double log_sum = 0;
    double log_above = 0;
    RGM_FOR_POLLED (context, i, tally->size) {
        rgm_level *level = &tally->levels[tally->size - 1 - i];
        log_sum += at_least * (log_above - level->log_value);
        at_least += level->count;
        log_above = level->log_value;
        level->at_least = at_least;
        level->log_sum = log_sum;
    }
    return RGM_OK;
}

typedef struct {
    uint64_t *counts; /* Of the whole numbers below `limit`. */
    uint64_t limit;
    double *others;
    size_t other_count, other_capacity;
} split_values;

static void split_values_clear(split_values *split)
{
    free(split->counts);
    free(split->others);
}

/* Counts the small whole numbers, and returns how many others it copied. */
static size_t count_run(const double *values, size_t count, uint64_t *counts, uint64_t limit,
                        double *others)
{
    size_t copied = 0;
    for (size_t i = 0; i < count; i++) {
        /* Unlike a cast, this is defined for any double. One out of range fails the test below. */
        uint64_t whole = rgm_round_small(values[i]);
        if (whole < limit && rgm_nearest_small(values[i]) == values[i]) {
            counts[whole]++;
        } else {
            others[copied++] = values[i];
        }
    }
    return copied;
}

static rgm_status split_all(rgm_context *context, const double *values, uint64_t count,
                            split_values *split)
{
    split->limit = rgm_min(count, MOST_COUNTED);
    split->counts = rgm_allocate_zeroed(context, split->limit, sizeof *split->counts);
    if (!split->counts) {
        return RGM_ERROR_MEMORY;
    }
    for (uint64_t start = 0; start < count; start += MOST_COUNTED) {
        size_t run = rgm_min(MOST_COUNTED, count - start);
        RGM_TRY(rgm_reserve(context, &split->others, &split->other_capacity,
                            split->other_count + run, sizeof *split->others));
        double *others = split->others + split->other_count;
        size_t copied = count_run(values + start, run, split->counts, split->limit, others);
        for (size_t i = 0; i < copied; i++) {
            if (!isfinite(others[i])) {
                return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                                "one of the values is %g; all must be finite", others[i]);
            }
        }
        split->other_count += copied;
        RGM_TRY(rgm_poll(context));
    }
    return RGM_OK;
}

static void add_values(rgm_value_tally *tally, double value, uint64_t count, double xmax)
{
    if (value <= 0) {
        tally->not_positive += count;
    } else if (value > xmax) {
        tally->too_large += count;
    } else if (count > 0) {
        tally->fractional = tally->fractional || value != floor(value);
        rgm_value_tally_append(tally, value, log(value), (double)count);
    }
}

rgm_status rgm_tally_values(rgm_context *context, const double *values, uint64_t count, double xmax,
                            rgm_value_tally *tally)
{
    __attribute__((cleanup(split_values_clear))) split_values split = {0};
    RGM_TRY(split_all(context, values, count, &split));
    RGM_POOL(pool);
    double *spare = rgm_pool_array(context, &pool, split.other_count, sizeof *spare);
    RGM_TRY(pool.status);
    RGM_TRY(rgm_sort_reals(context, split.others, spare, split.other_count));
    RGM_TRY(rgm_value_tally_reserve(context, tally, split.limit + split.other_count));
    uint64_t whole = 0;
    RGM_FOR_POLLED (context, i, split.other_count + 1) {
        double next = i < split.other_count ? split.others[i] : INFINITY;
        for (; whole < split.limit && (double)whole < next; whole++) {
            add_values(tally, (double)whole, split.counts[whole], xmax);
        }
        if (i < split.other_count) {
            add_values(tally, next, 1, xmax);
        }
    }
    return rgm_value_tally_close(context, tally);
}
