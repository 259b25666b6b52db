#include "motif/class_table.h"

#include "core/pace.h"
#include "numeric/sort.h"

#include <stdlib.h>

enum {
    FIRST_CAPACITY = 64,
    MOST_CLASSES = 1 << 30
};

void rgm_class_table_clear(rgm_class_table *table)
{
    free(table->entries);
    free(table->slots);
    *table = (rgm_class_table){0};
}

/* The slot that holds the class, or the empty one where it belongs. */
static uint32_t *slot_of(const rgm_class_table *table, rgm_class class)
{
    size_t mask = 2 * table->capacity - 1;
    size_t at = rgm_scramble(rgm_scramble(class.id) + class.colors) & mask;
    while (table->slots[at] && !rgm_same_class(table->entries[table->slots[at] - 1].class, class)) {
        at = (at + 1) & mask;
    }
    return &table->slots[at];
}

static rgm_status grow(rgm_context *context, rgm_class_table *table)
{
    if (table->count == MOST_CLASSES) {
        return RGM_FAIL(context, RGM_ERROR_MEMORY, "the census has over 2^30 classes");
    }
    size_t capacity = rgm_max(2 * table->capacity, FIRST_CAPACITY);
    RGM_TRY(rgm_memory_require(
        context, (double)capacity * (sizeof *table->entries + 2 * sizeof *table->slots),
        "the table of the classes that occur"));
    free(table->slots);
    table->slots = rgm_allocate_zeroed(context, 2 * capacity, sizeof *table->slots);
    if (!table->slots) {
        return RGM_ERROR_MEMORY;
    }
    RGM_TRY(
        rgm_reserve(context, &table->entries, &table->capacity, capacity, sizeof *table->entries));
    RGM_FOR_POLLED (context, i, table->count) {
        *slot_of(table, table->entries[i].class) = (uint32_t)i + 1;
    }
    return RGM_OK;
}

rgm_status rgm_find_class(rgm_context *context, rgm_class_table *table, rgm_class class,
                          uint32_t *number)
{
    if (table->count == table->capacity) {
        rgm_status status = grow(context, table);
        if (status != RGM_OK) {
            /* Half grown, it would be unsafe for another thread that shares it under a lock. */
            rgm_class_table_clear(table);
            return status;
        }
    }
    uint32_t *slot = slot_of(table, class);
    if (!*slot) {
        table->entries[table->count++] = (rgm_class_entry){class};
        *slot = (uint32_t)table->count;
    }
    *number = *slot - 1;
    return RGM_OK;
}

rgm_status rgm_add_to_class(rgm_context *context, rgm_class_table *table, rgm_class_entry entry)
{
    uint32_t number;
    RGM_TRY(rgm_find_class(context, table, entry.class, &number));
    table->entries[number].total += entry.total;
    table->entries[number].squares += entry.squares;
    return RGM_OK;
}

rgm_status rgm_order_classes(rgm_context *context, const rgm_class_table *table, rgm_pool *pool,
                             uint32_t **numbers)
{
    size_t count = table->count;
    *numbers = rgm_pool_array(context, pool, count, sizeof **numbers);
    RGM_TRY(pool->status);
    RGM_POOL(scratch);
    rgm_entry *order = rgm_pool_array(context, &scratch, 2 * count, sizeof *order);
    RGM_TRY(scratch.status);
    RGM_FOR_POLLED (context, i, count) {
        order[i] = (rgm_entry){.key = table->entries[i].class.colors, .integer = i};
    }
    RGM_TRY(rgm_sort_entries(context, order, order + count, count));
    RGM_FOR_POLLED (context, i, count) {
        order[i].key = table->entries[order[i].integer].class.id;
    }
    RGM_TRY(rgm_sort_entries(context, order, order + count, count));
    RGM_FOR_POLLED (context, i, count) {
        (*numbers)[i] = (uint32_t)order[i].integer;
    }
    return RGM_OK;
}
