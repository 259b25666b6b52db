/* Small idioms that the whole library shares. */
#ifndef RGM_CORE_COMMON_H
#define RGM_CORE_COMMON_H

#include "system/stateless.h"

#include <inttypes.h>
#include <rgm/base.h>
#include <stdbool.h>

typedef unsigned __int128 rgm_wide;

#define RGM_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define RGM_PRINTF(position) __attribute__((format(RGM_FORMATS, position, (position) + 1)))

/* Returns from the calling function if `call` fails. Whatever the function holds must free itself
 * on the way out: see RGM_OWNED, and RGM_POOL in memory.h. */
#define RGM_TRY(call)                                                                              \
    do {                                                                                           \
        rgm_status tried = (call);                                                                 \
        if (tried != RGM_OK) {                                                                     \
            return tried;                                                                          \
        }                                                                                          \
    } while (0)

/* A pointer that type_free() releases when its scope ends, unless RGM_TAKE has moved it out:
 *
 *     RGM_OWNED(rgm_graph) built = NULL;
 *     RGM_TRY(...&built);
 *     *graph = RGM_TAKE(built);
 */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define RGM_OWNED(type) __attribute__((cleanup(type##_cleanup))) type *
#define RGM_DEFINE_OWNED(type)                                                                     \
    static inline void type##_cleanup(type **pointer)                                              \
    {                                                                                              \
        type##_free(*pointer);                                                                     \
    }
/* NOLINTEND(bugprone-macro-parentheses) */
#define RGM_TAKE(pointer)                                                                          \
    __extension__({                                                                                \
        __typeof__(pointer) taken = (pointer);                                                     \
        (pointer) = NULL;                                                                          \
        (void)(pointer);                                                                           \
        taken;                                                                                     \
    })

static inline uint64_t rgm_min(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static inline uint64_t rgm_max(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

static inline uint64_t rgm_divide_up(uint64_t a, uint64_t b)
{
    return a / b + (a % b != 0);
}

/* Where share number `index` starts when `total` items are cut into `shares` even shares. */
static inline uint64_t rgm_share_start(uint64_t total, uint64_t index, uint64_t shares)
{
    return (uint64_t)((rgm_wide)total * index / shares);
}

/* 2^64 over the golden ratio. Its multiples are spread evenly, so it serves hashes (Knuth, 6.4). */
#define RGM_GOLDEN_RATIO UINT64_C(0x9e3779b97f4a7c15)

#endif
