/* Byte order and searches in bytes, which no two C libraries supply under the same names. */
#ifndef RGM_SYSTEM_BYTES_H
#define RGM_SYSTEM_BYTES_H

#include <stdint.h>
#include <string.h>

#define RGM_IS_LITTLE_ENDIAN (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__)

/* Each converts from the host's order to little-endian, and back. */
static inline uint16_t rgm_little_16(uint16_t value)
{
    return RGM_IS_LITTLE_ENDIAN ? value : __builtin_bswap16(value);
}

static inline uint32_t rgm_little_32(uint32_t value)
{
    return RGM_IS_LITTLE_ENDIAN ? value : __builtin_bswap32(value);
}

static inline uint64_t rgm_little_64(uint64_t value)
{
    return RGM_IS_LITTLE_ENDIAN ? value : __builtin_bswap64(value);
}

/* The last `byte` in `bytes`, or NULL. */
static inline const char *rgm_find_last_byte(const char *bytes, char byte, size_t size)
{
    while (size-- > 0) {
        if (bytes[size] == byte) {
            return bytes + size;
        }
    }
    return NULL;
}

/* The first `wanted` in `bytes`, or NULL. `wanted` is short, and not empty. */
static inline const char *rgm_find_bytes(const char *bytes, size_t size, const char *wanted,
                                         size_t length)
{
    for (size_t at = 0; at + length <= size; at++) {
        if (bytes[at] == wanted[0] && memcmp(bytes + at, wanted, length) == 0) {
            return bytes + at;
        }
    }
    return NULL;
}

#endif
