/* Arithmetic for the loops of kernels, in forms that compile well for every instruction set. */
#ifndef RGM_NUMERIC_LANES_H
#define RGM_NUMERIC_LANES_H

#include "core/isa.h"

#include <stdint.h>

typedef union {
    double real;
    uint64_t bits;
} rgm_double_bits;

/* Four consecutive words of an array, at any place in it, or eight half words. */
typedef uint64_t rgm_four_words __attribute__((vector_size(32), aligned(8), may_alias));
typedef uint32_t rgm_half_words __attribute__((vector_size(32), aligned(4), may_alias));

enum {
    RGM_HALF_WORD_LANES = sizeof(rgm_half_words) / sizeof(uint32_t)
};

/* Conversions through the mantissa of 2^52, since only AVX-512 converts 64-bit integers in vectors.
 * These three are for values from 0 to below 2^52; the last two round to nearest. */
RGM_INLINE double rgm_small_to_real(uint64_t value)
{
    return (rgm_double_bits){.bits = value | UINT64_C(0x4330000000000000)}.real - 0x1p52;
}

RGM_INLINE uint64_t rgm_round_small(double value)
{
    return (rgm_double_bits){.real = value + 0x1p52}.bits - UINT64_C(0x4330000000000000);
}

RGM_INLINE double rgm_nearest_small(double value)
{
    return (value + 0x1p52) - 0x1p52;
}

/* All ones if a < b, for numbers that are not both infinite. */
RGM_INLINE uint64_t rgm_mask_if_below(double a, double b)
{
    return -((rgm_double_bits){.real = a - b}.bits >> 63);
}

/* mask ? a : b, with no branch even where the loop is not vectorised. */
RGM_INLINE uint64_t rgm_select(uint64_t mask, uint64_t a, uint64_t b)
{
    return (a & mask) | (b & ~mask);
}

RGM_INLINE double rgm_select_real(uint64_t mask, double a, double b)
{
    rgm_double_bits first = {.real = a};
    rgm_double_bits second = {.real = b};
    return (rgm_double_bits){.bits = rgm_select(mask, first.bits, second.bits)}.real;
}

RGM_INLINE uint64_t rgm_multiply_low_halves(uint64_t a, uint64_t b)
{
    return (a & UINT32_MAX) * (b & UINT32_MAX);
}

/* The bits that two rows of `words` words have in common. */
RGM_INLINE uint32_t rgm_count_common(const uint64_t *one, const uint64_t *other, uint64_t words)
{
    uint64_t count = 0;
#pragma GCC unroll 8
    for (uint64_t word = 0; word < words; word++) {
        count += (uint64_t)__builtin_popcountll(one[word] & other[word]);
    }
    return (uint32_t)count;
}

#endif
