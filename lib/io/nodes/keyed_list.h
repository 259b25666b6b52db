/* A growing array of keys with values, which sorts in linear time. */
#ifndef RGM_IO_NODES_KEYED_LIST_H
#define RGM_IO_NODES_KEYED_LIST_H

#include "core/memory.h"
#include "numeric/sort.h"

/* A zeroed struct is an empty list. */
typedef struct {
    rgm_entry *items;
    size_t count;
    size_t capacity;
} rgm_keyed_list;

#define RGM_KEYED_LIST(name)                                                                       \
    __attribute__((cleanup(rgm_keyed_list_clear))) rgm_keyed_list name = {0}

void rgm_keyed_list_clear(rgm_keyed_list *list);

static inline rgm_status rgm_keyed_list_add(rgm_context *context, rgm_keyed_list *list,
                                            rgm_entry item)
{
    if (list->count == list->capacity) {
        RGM_TRY(rgm_reserve(context, &list->items, &list->capacity, list->count + 1, sizeof item));
    }
    list->items[list->count++] = item;
    return RGM_OK;
}

/* By key. Equal keys keep their order. */
rgm_status rgm_keyed_list_sort(rgm_context *context, rgm_keyed_list *list);

/* The key of an entry of a matrix. Keys sort by row, then by column. */
static inline uint64_t rgm_entry_key(uint64_t row, uint64_t column)
{
    return row << 32 | column;
}

#endif
