/* The logarithms of the counts that make up a description length: factorials, multisets, and the
 * partitions of an integer. A search needs millions of them, so they come from tables. */
#ifndef RGM_FIT_BLOCKS_COUNTING_H
#define RGM_FIT_BLOCKS_COUNTING_H

#include "core/memory.h"
#include "numeric/logarithm.h"

enum {
    /* Szekeres's formula is tabulated against ln(parts / sqrt(total)), which for 32-bit counts
     * is within 12 of 0. */
    RGM_SZEKERES_REACH = 12,
    RGM_SZEKERES_STEPS = 8, /* For each unit. */
    RGM_SZEKERES_POINTS = 2 * RGM_SZEKERES_REACH * RGM_SZEKERES_STEPS,
    RGM_SMALL_TOTALS = 32 /* Below this the formula is poor, and ln q itself is tabulated. */
};

/* ln q is close to scale - ln total + rate sqrt(total). */
typedef struct {
    double scale, rate;
} rgm_szekeres;

typedef struct {
    const double *log_factorials;
    uint64_t known; /* How many of those there are. Stirling's series serves from there on. */
    rgm_szekeres szekeres[RGM_SZEKERES_POINTS];
    double log_partitions[RGM_SMALL_TOTALS][RGM_SMALL_TOTALS]; /* By parts, then total. */
} rgm_counting;

/* Makes the tables in `pool`, for counts that seldom pass `usual_most`. */
rgm_status rgm_counting_new(rgm_context *context, rgm_pool *pool, uint64_t usual_most,
                            const rgm_counting **counting);

double rgm_stirling(uint64_t count);

RGM_INLINE double rgm_log_factorial(const rgm_counting *counting, uint64_t count)
{
    return __builtin_expect(count < counting->known, 1) ? counting->log_factorials[count]
                                                        : rgm_stirling(count);
}

/* ln count, for a count of 1 or more. */
RGM_INLINE double rgm_log_count(const rgm_counting *counting, uint64_t count)
{
    return __builtin_expect(count < counting->known, 1)
               ? counting->log_factorials[count] - counting->log_factorials[count - 1]
               : rgm_log((double)count);
}

/* The ways to put `items` equal items into `places` places, of which there must be one if there
 * is an item. */
RGM_INLINE double rgm_log_multisets(const rgm_counting *counting, uint64_t places, uint64_t items)
{
    if (items == 0) {
        return 0;
    }
    return rgm_log_factorial(counting, places + items - 1) -
           rgm_log_factorial(counting, places - 1) - rgm_log_factorial(counting, items);
}

/* ln q, where q counts the partitions of `total` into at most `parts` parts, to within 0.06. */
double rgm_rough_log_partitions(const rgm_counting *counting, uint64_t total, uint64_t parts);

/* The sum of ln q over `count` pairs, as graph-tool has it: exact for a total below 10,000, and by
 * asymptotic formulas from there on. */
rgm_status rgm_sum_log_partitions(rgm_context *context, const uint32_t *totals,
                                  const uint32_t *parts, size_t count, double *sum);

#endif
