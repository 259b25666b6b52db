#include "io/keyed_list.h"

#include "core/pace.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* Wider digits need fewer passes, but scatter to more cache lines at once. */
    DIGIT_BITS = 11,
    DIGITS = 1 << DIGIT_BITS
};

void rgm_keyed_list_clear(rgm_keyed_list *list)
{
    free(list->items);
    *list = (rgm_keyed_list){0};
}

static rgm_status sort_by_digit(rgm_context *context, const rgm_keyed_list *list, int shift,
                                rgm_keyed *sorted)
{
    size_t next[DIGITS + 1] = {0};
    RGM_FOR_POLLED (context, i, list->count) {
        next[(list->items[i].key >> shift) % DIGITS + 1]++;
    }
    for (size_t digit = 0; digit < DIGITS; digit++) {
        next[digit + 1] += next[digit];
    }
    RGM_FOR_POLLED (context, i, list->count) {
        sorted[next[(list->items[i].key >> shift) % DIGITS]++] = list->items[i];
    }
    return RGM_OK;
}

rgm_status rgm_keyed_list_sort(rgm_context *context, rgm_keyed_list *list)
{
    uint64_t varying = 0;
    bool in_order = true;
    for (size_t i = 1; i < list->count; i++) {
        varying |= list->items[i].key ^ list->items[0].key;
        in_order &= list->items[i - 1].key <= list->items[i].key;
    }
    if (in_order) {
        return RGM_OK;
    }
    RGM_KEYED_LIST(spare);
    RGM_TRY(rgm_reserve(context, &spare.items, &spare.capacity, list->count, sizeof *spare.items));
    spare.count = list->count;
    while (varying != 0) {
        int shift = __builtin_ctzll(varying);
        RGM_TRY(sort_by_digit(context, list, shift, spare.items));
        rgm_keyed_list sorted = spare;
        spare = *list;
        *list = sorted;
        varying &= ~((uint64_t)(DIGITS - 1) << shift);
    }
    return RGM_OK;
}

rgm_status rgm_find_asymmetry(rgm_context *context, rgm_keyed_list *entries, const rgm_keyed **odd)
{
    RGM_TRY(rgm_keyed_list_sort(context, entries));
    RGM_KEYED_LIST(mirror);
    RGM_FOR_POLLED (context, i, entries->count) {
        rgm_keyed entry = entries->items[i];
        entry.key = rgm_place((rgm_node)entry.key, entry.key >> 32);
        RGM_TRY(rgm_keyed_list_add(context, &mirror, entry));
    }
    RGM_TRY(rgm_keyed_list_sort(context, &mirror));
    *odd = NULL;
    RGM_FOR_POLLED (context, i, mirror.count) {
        if (mirror.items[i].key != entries->items[i].key ||
            mirror.items[i].integer != entries->items[i].integer) {
            *odd = &entries->items[i];
            return RGM_OK;
        }
    }
    return RGM_OK;
}
