/* Elementary functions for samplers. Like rgm_log(), and unlike libm's, they vectorise and give the
 * same bits on every CPU. */
#ifndef RGM_NUMERIC_ELEMENTARY_H
#define RGM_NUMERIC_ELEMENTARY_H

#include "numeric/logarithm.h"

#include <math.h>

/* 2^x as the straight lines between its values at whole numbers, so at most 7% above it, and its
 * inverse, which is at most 0.09 below log2. They are for bounds, and normal numbers. */
RGM_INLINE double rgm_power_of_two_above(double x)
{
    return (rgm_double_bits){.bits = rgm_round_small((x + 1023) * 0x1p32 + 1) << 20}.real;
}

RGM_INLINE double rgm_log2_below(double x)
{
    return rgm_small_to_real((rgm_double_bits){.real = x}.bits >> 20) * 0x1p-32 - 1023;
}

/* e^x for |x| < 700, to a relative 1e-15 + 1e-16 |x|. */
RGM_INLINE double rgm_exp(double x)
{
    uint64_t exponent = rgm_round_small(x * 1.4426950408889634 + 1023);
    double rest = x - (rgm_small_to_real(exponent) - 1023) * 0.6931471805599453;
    double sum = 1;
#pragma GCC unroll 13
    for (int k = 13; k > 0; k--) {
        sum = 1 + sum * (rest * (1.0 / k));
    }
    return sum * (rgm_double_bits){.bits = exponent << 52}.real;
}

typedef struct {
    double x, y;
} rgm_direction_vector;

/* The cosine and sine of `turns` times 2 pi, for |turns| <= 1/2, to within 1e-15. The series are
 * for a quarter of the angle, which is then doubled twice. */
RGM_INLINE rgm_direction_vector rgm_unit_vector(double turns)
{
    double angle = turns * (M_PI / 2);
    double square = angle * angle;
    double x = 1;
    double y = 1;
#pragma GCC unroll 8
    for (int k = 16; k > 0; k -= 2) {
        x = 1 - x * (square * (1.0 / (k * (k - 1))));
        y = 1 - y * (square * (1.0 / (k * (k + 1))));
    }
    y *= angle;
    double half_x = (x - y) * (x + y);
    double half_y = 2 * x * y;
    return (rgm_direction_vector){(half_x - half_y) * (half_x + half_y), 2 * half_x * half_y};
}

#endif
