/* A logarithm for samplers. Unlike libm's it vectorises, and gives the same bits on every CPU. */
#ifndef RGM_NUMERIC_LOGARITHM_H
#define RGM_NUMERIC_LOGARITHM_H

#include "core/isa.h"

#include <stdint.h>

typedef union {
    double real;
    uint64_t bits;
} rgm_double_bits;

/* Conversions through the mantissa of 2^52, since only AVX-512 converts 64-bit integers in
 * vectors. Both are for values from 0 to below 2^52; the second rounds to nearest. */
RGM_INLINE double rgm_small_to_real(uint64_t value)
{
    return (rgm_double_bits){.bits = value | UINT64_C(0x4330000000000000)}.real - 0x1p52;
}

RGM_INLINE uint64_t rgm_round_small(double value)
{
    return (rgm_double_bits){.real = value + 0x1p52}.bits - UINT64_C(0x4330000000000000);
}

/* ln x for a positive normal x, to a relative 2e-15. With x = 2^e m and m within a factor of
 * sqrt 2 from 1, ln m = 2 artanh s for s = (m-1)/(m+1), and |s| < 0.172 makes its series short. */
RGM_INLINE double rgm_log(double x)
{
    const uint64_t one = UINT64_C(0x3ff0000000000000);
    const uint64_t root_half = UINT64_C(0x3fe6a09e667f3bcd);
    uint64_t shifted = (rgm_double_bits){.real = x}.bits + (one - root_half);
    double exponent = rgm_small_to_real(shifted >> 52) - 1023;
    double m = (rgm_double_bits){.bits = (shifted & ((UINT64_C(1) << 52) - 1)) + root_half}.real;
    double s = (m - 1) / (m + 1);
    double z = s * s;
    double z2 = z * z;
    double z4 = z2 * z2;
    double low = (2 + z * (2.0 / 3)) + z2 * (2.0 / 5 + z * (2.0 / 7));
    double high = (2.0 / 9 + z * (2.0 / 11)) + z2 * (2.0 / 13 + z * (2.0 / 15));
    return exponent * 0.6931471805599453 + s * (low + z4 * (high + z4 * (2.0 / 17)));
}

#endif
