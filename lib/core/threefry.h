/* The block cipher Threefry-4x64 with 13 rounds (Salmon, Moraes, Dror and Shaw 2011, "Parallel
 * random numbers: as easy as 1, 2, 3"). Its words are those of the authors' Random123, which is not
 * used because Homebrew and Rtools lack it. The rounds are written out so that a loop over blocks
 * vectorises. */
#ifndef RGM_CORE_THREEFRY_H
#define RGM_CORE_THREEFRY_H

#include "core/isa.h"

#include <stdint.h>

/* The key schedule has a fifth word: this constant and the key's four, joined by exclusive or. */
#define RGM_THREEFRY_PARITY UINT64_C(0x1BD11BDAA9FC1A22)

typedef struct {
    uint64_t v[4];
} rgm_threefry_block;

RGM_INLINE void rgm_threefry_mix(uint64_t *sum, uint64_t *other, unsigned rotation)
{
    *sum += *other;
    *other = (*other << rotation | *other >> (64 - rotation)) ^ *sum;
}

RGM_INLINE void rgm_threefry_even_round(uint64_t *v, unsigned first, unsigned second)
{
    rgm_threefry_mix(&v[0], &v[1], first);
    rgm_threefry_mix(&v[2], &v[3], second);
}

RGM_INLINE void rgm_threefry_odd_round(uint64_t *v, unsigned first, unsigned second)
{
    rgm_threefry_mix(&v[0], &v[3], first);
    rgm_threefry_mix(&v[2], &v[1], second);
}

RGM_INLINE void rgm_threefry_add_key(uint64_t *v, const uint64_t *schedule, unsigned turn)
{
    v[0] += schedule[turn % 5];
    v[1] += schedule[(turn + 1) % 5];
    v[2] += schedule[(turn + 2) % 5];
    v[3] += schedule[(turn + 3) % 5] + turn;
}

/* The rotations repeat after eight rounds, and the key is added after every four. */
RGM_INLINE void rgm_threefry_first_four_rounds(uint64_t *v)
{
    rgm_threefry_even_round(v, 14, 16);
    rgm_threefry_odd_round(v, 52, 57);
    rgm_threefry_even_round(v, 23, 40);
    rgm_threefry_odd_round(v, 5, 37);
}

RGM_INLINE rgm_threefry_block rgm_threefry(rgm_threefry_block key, rgm_threefry_block block)
{
    const uint64_t schedule[5] = {key.v[0], key.v[1], key.v[2], key.v[3],
                                  RGM_THREEFRY_PARITY ^ key.v[0] ^ key.v[1] ^ key.v[2] ^ key.v[3]};
    uint64_t *v = block.v;
    rgm_threefry_add_key(v, schedule, 0);
    rgm_threefry_first_four_rounds(v);
    rgm_threefry_add_key(v, schedule, 1);
    rgm_threefry_even_round(v, 25, 33);
    rgm_threefry_odd_round(v, 46, 12);
    rgm_threefry_even_round(v, 58, 22);
    rgm_threefry_odd_round(v, 32, 32);
    rgm_threefry_add_key(v, schedule, 2);
    rgm_threefry_first_four_rounds(v);
    rgm_threefry_add_key(v, schedule, 3);
    rgm_threefry_even_round(v, 25, 33);
    return block;
}

#endif
