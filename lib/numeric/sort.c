/* A stable radix sort, from the highest bit in which the keys differ. Each level settles eight more
 * bits of the 64, which bounds the depth of the calls. An item starts with its key. */
#include "numeric/sort.h"

#include "core/pace.h"

#include <string.h>

enum {
    DIGIT_BITS = 8,
    DIGITS = 1 << DIGIT_BITS,
    INSERTION_RUN = 24,
    /* A shorter range is covered by the polls of the level above it. */
    POLLED_FROM = 1 << 10
};

/* Constant in each caller, so that the loops are compiled for it. */
typedef struct {
    size_t size;
    bool real;
    rgm_status (*sort)(rgm_context *context, char *items, char *spare, size_t count);
} item_type;

typedef struct {
    uint64_t least;
    int shift;
} digit_place;

/* An integer that rises with the key. */
RGM_INLINE uint64_t rank_of(item_type type, const char *item)
{
    uint64_t bits;
    memcpy(&bits, item, sizeof bits);
    const uint64_t sign = UINT64_C(1) << 63;
    /* Negating, and not inverting, gives both zeros one rank. */
    return !type.real ? bits : bits & sign ? -bits : bits | sign;
}

RGM_INLINE size_t digit_of(item_type type, digit_place place, const char *item)
{
    return (rank_of(type, item) - place.least) >> place.shift;
}

RGM_INLINE void insertion_sort(item_type type, char *items, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        char item[sizeof(rgm_keyed)];
        char *place = items + i * type.size;
        memcpy(item, place, type.size);
        while (place > items && rank_of(type, place - type.size) > rank_of(type, item)) {
            memcpy(place, place - type.size, type.size);
            place -= type.size;
        }
        memcpy(place, item, type.size);
    }
}

/* Groups the items by digit, and says where each group ends. `ends` starts as zeros. */
RGM_INLINE rgm_status distribute(rgm_context *context, item_type type, digit_place place,
                                 char *items, char *spare, size_t count, size_t ends[DIGITS + 1])
{
    RGM_FOR_POLLED (context, i, count) {
        ends[digit_of(type, place, items + i * type.size) + 1]++;
    }
    for (size_t digit = 1; digit < DIGITS; digit++) {
        ends[digit] += ends[digit - 1];
    }
    RGM_FOR_POLLED (context, i, count) {
        const char *item = items + i * type.size;
        memcpy(spare + ends[digit_of(type, place, item)]++ * type.size, item, type.size);
    }
    return rgm_copy_polled(context, items, spare, count * type.size);
}

RGM_INLINE rgm_status sort(rgm_context *context, item_type type, char *items, char *spare,
                           size_t count)
{
    if (count <= INSERTION_RUN) {
        insertion_sort(type, items, count);
        return RGM_OK;
    }
    if (count >= POLLED_FROM) {
        RGM_TRY(rgm_poll(context));
    }
    uint64_t least = UINT64_MAX;
    uint64_t most = 0;
    RGM_FOR_POLLED (context, i, count) {
        least = rgm_min(least, rank_of(type, items + i * type.size));
        most = rgm_max(most, rank_of(type, items + i * type.size));
    }
    if (least == most) {
        return RGM_OK;
    }
    digit_place place = {least, 64 - DIGIT_BITS - __builtin_clzll((most - least) | DIGITS / 2)};
    size_t ends[DIGITS + 1] = {0};
    RGM_TRY(distribute(context, type, place, items, spare, count, ends));
    for (size_t digit = 0, start = 0; start < count; start = ends[digit++]) {
        if (ends[digit] - start > 1) {
            RGM_TRY(type.sort(context, items + start * type.size, spare, ends[digit] - start));
        }
    }
    return RGM_OK;
}

static rgm_status sort_integers(rgm_context *context, char *items, char *spare, size_t count)
{
    return sort(context, (item_type){sizeof(uint64_t), false, sort_integers}, items, spare, count);
}

static rgm_status sort_reals(rgm_context *context, char *items, char *spare, size_t count)
{
    return sort(context, (item_type){sizeof(double), true, sort_reals}, items, spare, count);
}

static rgm_status sort_keyed(rgm_context *context, char *items, char *spare, size_t count)
{
    return sort(context, (item_type){sizeof(rgm_keyed), true, sort_keyed}, items, spare, count);
}

static rgm_status sort_entries(rgm_context *context, char *items, char *spare, size_t count)
{
    return sort(context, (item_type){sizeof(rgm_entry), false, sort_entries}, items, spare, count);
}

rgm_status rgm_sort_integers(rgm_context *context, uint64_t *items, uint64_t *spare, size_t count)
{
    return sort_integers(context, (char *)items, (char *)spare, count);
}

rgm_status rgm_sort_reals(rgm_context *context, double *items, double *spare, size_t count)
{
    return sort_reals(context, (char *)items, (char *)spare, count);
}

rgm_status rgm_sort_keyed(rgm_context *context, rgm_keyed *items, rgm_keyed *spare, size_t count)
{
    return sort_keyed(context, (char *)items, (char *)spare, count);
}

rgm_status rgm_sort_entries(rgm_context *context, rgm_entry *items, rgm_entry *spare, size_t count)
{
    return sort_entries(context, (char *)items, (char *)spare, count);
}
