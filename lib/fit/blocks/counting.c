#include "fit/blocks/counting.h"

#include "numeric/special.h"

#include <math.h>

enum {
    /* The range of the size of the table of factorials. From FEWEST_FACTORIALS on, Stirling's
     * series is exact to rounding. MOST_FACTORIALS fill the second-level cache. */
    FEWEST_FACTORIALS = 1 << 8,
    MOST_FACTORIALS = 1 << 16,
    EXACT_BELOW = 10000
};

double rgm_stirling(uint64_t count)
{
    double x = (double)count;
    double inverse = 1 / x;
    return (x + 0.5) * rgm_log(x) - x + 0.9189385332046727 +
           inverse * (1.0 / 12 - inverse * inverse * (1.0 / 360));
}

/* The integral of t / (e^t - 1) from 0 to v, by whichever series converges fast. */
static double debye_integral(double v)
{
    if (v < 0.5) {
        double square = v * v;
        double tail = 1.0 / 211680 - square * (1.0 / 10886400 - square / 526901760);
        return v * (1 - v / 4 + square * (1.0 / 36 - square * (1.0 / 3600 - square * tail)));
    }
    double sum = M_PI * M_PI / 6;
    double ratio = exp(-v);
    double power = ratio;
    for (int k = 1; power > 1e-18; k++) {
        sum -= power * (v + 1.0 / k) / k;
        power *= ratio;
    }
    return sum;
}

/* Szekeres (1953), at u = parts / sqrt(total). Newton's method solves v^2 = u^2 debye_integral(v)
 * from above, where the difference of the two sides is convex. */
static rgm_szekeres szekeres_at(double u)
{
    double v = fmin(u * u, u * M_PI / sqrt(6));
    double step = v;
    while (step > 1e-9 * v) {
        step = (v * v - u * u * debye_integral(v)) / (2 * v - u * u * v / expm1(v));
        v -= step;
    }
    double filled = -expm1(-v);
    return (rgm_szekeres){
        .scale = log(v / (u * M_PI * sqrt(8 * (filled - exp(-v) * u * u / 2)))),
        .rate = 2 * v / u - u * log(filled),
    };
}

rgm_status rgm_counting_new(rgm_context *context, rgm_pool *pool, uint64_t usual_most,
                            const rgm_counting **counting)
{
    uint64_t known = rgm_min(usual_most + FEWEST_FACTORIALS, MOST_FACTORIALS);
    rgm_counting *made = rgm_pool_array(context, pool, 1, sizeof *made);
    double *table = rgm_pool_array(context, pool, known, sizeof *table);
    RGM_TRY(pool->status);
    table[0] = 0;
    for (uint64_t count = 1; count < known; count++) {
        table[count] = count < FEWEST_FACTORIALS ? table[count - 1] + rgm_log((double)count)
                                                 : rgm_stirling(count);
    }
    made->log_factorials = table;
    made->known = known;
    for (int point = 0; point < RGM_SZEKERES_POINTS; point++) {
        made->szekeres[point] =
            szekeres_at(exp((double)point / RGM_SZEKERES_STEPS - RGM_SZEKERES_REACH));
    }
    double ways[RGM_SMALL_TOTALS] = {1};
    for (int parts = 1; parts < RGM_SMALL_TOTALS; parts++) {
        for (int total = parts; total < RGM_SMALL_TOTALS; total++) {
            ways[total] += ways[total - parts];
            made->log_partitions[parts][total] = rgm_log(ways[total]);
        }
    }
    *counting = made;
    return RGM_OK;
}

double rgm_rough_log_partitions(const rgm_counting *counting, uint64_t total, uint64_t parts)
{
    parts = rgm_min(parts, total);
    if (parts < 2) {
        return 0;
    }
    if (total < RGM_SMALL_TOTALS) {
        return counting->log_partitions[parts][total];
    }
    double log_total = rgm_log_count(counting, total);
    double place =
        (rgm_log_count(counting, parts) - log_total / 2 + RGM_SZEKERES_REACH) * RGM_SZEKERES_STEPS;
    int point = (int)place;
    double x = place - point;
    double root = sqrt((double)total);
    double y[4];
    for (int i = 0; i < 4; i++) {
        const rgm_szekeres *near = &counting->szekeres[point - 1 + i];
        y[i] = near->scale + near->rate * root;
    }
    /* The cubic through the four nearest points. */
    double cubic = (y[3] - y[0]) * (1.0 / 6) + (y[1] - y[2]) / 2;
    double square = (y[0] + y[2]) / 2 - y[1];
    double value = y[1] + x * ((y[2] - y[0]) / 2 - cubic + x * (square + x * cubic));
    /* The next term is 1 / (6 parts) if the parts are few, and 0.443 / root if they are many. */
    double few = 1 / (6.0 * (double)parts);
    double many = 0.443 / root;
    return value - log_total - (few > many ? few : many);
}

static double asymptotic_log_partitions(uint64_t total, uint64_t parts)
{
    double root = sqrt((double)total);
    if ((double)parts < sqrt(root)) { /* Nearly all partitions have distinct parts. */
        return rgm_log_choose(total - 1, parts - 1) - rgm_log_gamma((double)parts + 1);
    }
    rgm_szekeres form = szekeres_at((double)rgm_min(parts, total) / root);
    return form.scale - log((double)total) + form.rate * root;
}

/* By symmetry q also counts the partitions with no part above `parts`. This allows one more size of
 * part, in runs that do not overlap and so are vectorised. */
RGM_KERNEL(void, allow_part, (ways, length, part), double *ways, size_t length, size_t part)
{
    for (size_t start = part; start < length; start += part) {
        const double *restrict from = ways + start - part;
        double *restrict to = ways + start;
        for (size_t i = 0, count = rgm_min(part, length - start); i < count; i++) {
            to[i] += from[i];
        }
    }
}

rgm_status rgm_sum_log_partitions(rgm_context *context, const uint32_t *totals,
                                  const uint32_t *parts, size_t count, double *sum)
{
    *sum = 0;
    uint64_t length = 1;
    uint64_t most_parts = 0;
    for (size_t i = 0; i < count; i++) {
        if (totals[i] >= EXACT_BELOW) {
            *sum += asymptotic_log_partitions(totals[i], parts[i]);
        } else {
            length = rgm_max(length, totals[i] + 1);
            most_parts = rgm_max(most_parts, rgm_min(parts[i], totals[i]));
        }
    }
    RGM_POOL(pool);
    double *ways = rgm_pool_zeroed(context, &pool, length, sizeof *ways);
    RGM_TRY(pool.status);
    ways[0] = 1;
    for (size_t part = 1; part <= most_parts; part++) {
        if (part % 256 == 0) {
            RGM_TRY(rgm_poll(context));
        }
        allow_part[context->isa](ways, length, part);
        for (size_t i = 0; i < count; i++) {
            if (totals[i] < EXACT_BELOW && rgm_min(parts[i], totals[i]) == part) {
                *sum += log(ways[totals[i]]);
            }
        }
    }
    return RGM_OK;
}
