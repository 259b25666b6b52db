#include "model/kernels/merged_links.h"

#include "core/pace.h"
#include "model/kernels/weight_classes.h"

#include <math.h>

enum {
    LANES = 8,
    /* A set with more weights than this is worth summarising. */
    FEW_WEIGHTS = 256
};

/* The series alternates, and at this mean loses four of its digits. */
#define SERIES_REACH 10.0
#define PRECISION 1e-13

/* Each lane keeps sums of its own, so that they are the same for any width of vector. */
RGM_KERNEL(void, add_powers, (set, first, end, sums), const rgm_weight_set *set, size_t first,
           size_t end, double (*restrict sums)[LANES])
{
    double scale = 1 / set->most;
    for (; first < end; first += LANES) {
        double x[LANES] = {0};
        double power[LANES] = {0};
        for (size_t lane = 0; lane < rgm_min(LANES, end - first); lane++) {
            x[lane] = set->weights[first + lane] * scale;
            power[lane] = set->nodes ? set->nodes[first + lane] : 1;
        }
        for (size_t k = 0; k < set->moment_count; k++) {
#pragma GCC unroll 1
            for (size_t lane = 0; lane < LANES; lane++) {
                power[lane] *= x[lane];
                sums[k][lane] += power[lane];
            }
        }
    }
}

static rgm_status summarise(rgm_context *context, rgm_pool *pool, rgm_weight_set *set)
{
    RGM_POOL(scratch);
    rgm_weight_classes classes;
    rgm_weight_summary summary;
    RGM_TRY(rgm_classify_weights(context, &scratch, "weights", set->count, set->weights, &classes));
    RGM_TRY(rgm_summarise_weights(context, &scratch, &classes, &summary));
    double *values = rgm_pool_array(context, pool, 2 * summary.count, sizeof *values);
    RGM_TRY(pool->status);
    for (size_t i = 0; i < summary.count; i++) {
        values[i] = summary.points[i].weight;
        values[summary.count + i] = summary.points[i].nodes;
    }
    set->weights = values;
    set->nodes = values + summary.count;
    set->count = summary.count;
    return RGM_OK;
}

rgm_status rgm_weight_set_init(rgm_context *context, rgm_pool *pool, const double *weights,
                               const double *nodes, size_t count, double most_rate,
                               rgm_weight_set *set)
{
    double most = 0;
    RGM_FOR_POLLED (context, i, count) {
        most = weights[i] > most ? weights[i] : most;
    }
    *set = (rgm_weight_set){weights, nodes, count, most, SERIES_REACH};
    if (most < 0x1p-1000) { /* Its inverse would overflow, so use no series. */
        set->reach = -1;
        return RGM_OK;
    }
    set->reach = fmin(most * most_rate * (1 + 1e-9), SERIES_REACH);
    double power = 1;
    double factorial = 1;
    while (power > PRECISION * factorial && set->moment_count < RGM_MOST_MOMENTS) {
        power *= set->reach;
        factorial *= ++set->moment_count;
    }
    double sums[RGM_MOST_MOMENTS][LANES];
    memset(sums, 0, set->moment_count * sizeof *sums);
    for (size_t first = 0; first < count; first += RGM_STEPS_PER_POLL) {
        if (first > 0) {
            RGM_TRY(rgm_poll(context));
        }
        add_powers[context->isa](set, first, rgm_min(first + RGM_STEPS_PER_POLL, count), sums);
    }
    for (size_t k = 0; k < set->moment_count; k++) {
        const double *sum = sums[k];
        set->moments[k] =
            ((sum[0] + sum[1]) + (sum[2] + sum[3])) + ((sum[4] + sum[5]) + (sum[6] + sum[7]));
    }
    bool needs_visits = most * most_rate > SERIES_REACH;
    return needs_visits && !nodes && count > FEW_WEIGHTS ? summarise(context, pool, set) : RGM_OK;
}

/* `other` may be NULL, for one node of weight 1. */
static rgm_links sum_series(const rgm_weight_set *one, const rgm_weight_set *other,
                            double most_mean)
{
    rgm_links sum = {0};
    double factor = -1;
    uint64_t count = rgm_min(one->moment_count, other ? other->moment_count : RGM_MOST_MOMENTS);
    for (uint32_t k = 1; k <= count; k++) {
        factor *= -most_mean / k;
        double term = factor * one->moments[k - 1] * (other ? other->moments[k - 1] : 1);
        sum.links += term;
        sum.slope += k * term;
        if (fabs(term) <= PRECISION * sum.links && k > most_mean) {
            break;
        }
    }
    return sum;
}

rgm_links rgm_links_to(const rgm_weight_set *set, double rate)
{
    if (rate * set->most <= set->reach) {
        return sum_series(set, NULL, rate * set->most);
    }
    rgm_links sum = {0};
    for (size_t i = 0; i < set->count; i++) {
        double mean = rate * set->weights[i];
        double p = -expm1(-mean);
        rgm_add_links(&sum, set->nodes ? set->nodes[i] : 1, (rgm_links){p, mean * (1 - p)});
    }
    return sum;
}

rgm_links rgm_links_between(const rgm_weight_set *one, const rgm_weight_set *other, double rate)
{
    double most_mean = rate * one->most * other->most;
    if (most_mean <= one->reach && most_mean <= other->reach) {
        return sum_series(one, other, most_mean);
    }
    rgm_links sum = {0};
    for (size_t i = 0; i < one->count; i++) {
        rgm_add_links(&sum, one->nodes ? one->nodes[i] : 1,
                      rgm_links_to(other, rate * one->weights[i]));
    }
    return sum;
}
