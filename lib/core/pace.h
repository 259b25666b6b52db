/* Polls from within loops whose steps are too short for a poll each. */
#ifndef RGM_CORE_PACE_H
#define RGM_CORE_PACE_H

#include "core/context.h"

#include <string.h>

enum {
    /* A few milliseconds if every step misses the cache, and a negligible cost if none does. */
    RGM_STEPS_PER_POLL = 1 << 16,
    RGM_BYTES_PER_POLL = 1 << 22
};

/* Where the run of steps that starts at `index` ends, in a loop of `count` steps that polls between
 * runs. The first runs of a long loop are short, since each of its early steps may touch a fresh
 * huge page, which takes the system milliseconds to clear. */
static inline uint64_t rgm_run_end(uint64_t index, uint64_t count)
{
    if (count <= RGM_STEPS_PER_POLL) {
        return count;
    }
    return rgm_min(index + rgm_min(2 + index / 32, RGM_STEPS_PER_POLL), count);
}

/* Runs `index` from 0 to count-1, in runs that the compiler may vectorise. Between runs it polls,
 * and if cancelled returns from the calling function as RGM_TRY does. The body must not `break`. */
#define RGM_FOR_POLLED(context, index, count)                                                      \
    for (uint64_t index = 0, index##_count = (count); (index) < index##_count;)                    \
        for (uint64_t index##_stop = __extension__({                                               \
                 RGM_TRY((index) > 0 ? rgm_poll(context) : RGM_OK);                                \
                 rgm_run_end(index, index##_count);                                                \
             });                                                                                   \
             (index) < index##_stop; (index)++)

/* For uneven work: adds `steps` to those `spent` since the last poll, and polls if one is due. */
static inline rgm_status rgm_spend(rgm_context *context, uint64_t *spent, uint64_t steps)
{
    *spent += steps;
    if (*spent < RGM_STEPS_PER_POLL) {
        return RGM_OK;
    }
    *spent = 0;
    return rgm_poll(context);
}

/* As memcpy(). The first write to fresh memory is slow enough to need polls. */
static inline rgm_status rgm_copy_polled(rgm_context *context, void *to, const void *from,
                                         size_t size)
{
    for (size_t done = 0; done < size; done += RGM_BYTES_PER_POLL) {
        RGM_TRY(done > 0 ? rgm_poll(context) : RGM_OK);
        memcpy((char *)to + done, (const char *)from + done,
               rgm_min(RGM_BYTES_PER_POLL, size - done));
    }
    return RGM_OK;
}

static inline rgm_status rgm_zero_polled(rgm_context *context, void *to, size_t size)
{
    for (size_t done = 0; done < size; done += RGM_BYTES_PER_POLL) {
        RGM_TRY(done > 0 ? rgm_poll(context) : RGM_OK);
        memset((char *)to + done, 0, rgm_min(RGM_BYTES_PER_POLL, size - done));
    }
    return RGM_OK;
}

#endif
