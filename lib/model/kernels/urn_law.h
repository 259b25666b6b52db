/* The weights degree^exponent + a, and bands of degrees in which they are nearly equal. */
#ifndef RGM_MODEL_KERNELS_URN_LAW_H
#define RGM_MODEL_KERNELS_URN_LAW_H

#include "core/memory.h"
#include "numeric/logarithm.h"

#include <math.h>

enum {
    /* Weights span at most 2^320 times the 2^53 that a negative `a` can cancel, which is 1,850
     * bands, and 32 more end because the degree has doubled. */
    RGM_MOST_BANDS = 2048
};

typedef struct {
    uint32_t last_degree;
    double least, most; /* Of the weights. */
    /* The chord from the first weight to the last, and how far from it any other may be. */
    double last, slope, bulge;
} rgm_degree_band;

typedef struct {
    double exponent; /* From -10 to 10, and not negative if a degree can be 0. */
    double a;
    uint32_t first_degree;
    uint32_t band_count;
    const rgm_degree_band *bands;
} rgm_urn_law;

/* Cuts the degrees from law->first_degree to `last_degree` into bands, in `memory`. */
rgm_status rgm_urn_law_prepare(rgm_context *context, rgm_pool *memory, uint32_t last_degree,
                               rgm_urn_law *law);

double rgm_urn_weight(const rgm_urn_law *law, uint32_t degree);

/* e^x for x from 0 to 700. libm's exp and pow differ between CPUs in the last bit. */
RGM_INLINE double rgm_exponential(double x)
{
    uint64_t doublings = rgm_round_small(x * M_LOG2E);
    double z = x - rgm_small_to_real(doublings) * M_LN2;
    double z2 = z * z;
    double z4 = z2 * z2;
    double low = (1 + z) + z2 * (1.0 / 2 + z * (1.0 / 6));
    double middle = (1.0 / 24 + z * (1.0 / 120)) + z2 * (1.0 / 720 + z * (1.0 / 5040));
    double high = (1.0 / 40320 + z * (1.0 / 362880)) + z2 * (1.0 / 3628800 + z * (1.0 / 39916800));
    double series = low + z4 * (middle + z4 * (high + z4 * (1.0 / 479001600)));
    return series * (rgm_double_bits){.bits = (doublings + 1023) << 52}.real;
}

/* The weights of `count` positive degrees. A whole exponent gives the exact power. */
RGM_INLINE void rgm_urn_weights(const rgm_urn_law *law, const double *restrict degrees,
                                size_t count, double *restrict weights)
{
    int whole = (int)fabs(law->exponent);
    double fraction = fabs(law->exponent) - whole;
    for (size_t i = 0; i < count; i++) {
        weights[i] = fraction * rgm_log(degrees[i]);
    }
    for (size_t i = 0; i < count; i++) {
        weights[i] = rgm_exponential(weights[i]);
    }
    for (int factor = 0; factor < whole; factor++) {
        for (size_t i = 0; i < count; i++) {
            weights[i] *= degrees[i];
        }
    }
    for (size_t i = 0; i < count; i++) {
        weights[i] = (law->exponent < 0 ? 1 / weights[i] : weights[i]) + law->a;
    }
}

#endif
