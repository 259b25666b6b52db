#include "io/nodes/name_table.h"

#include "core/arguments.h"
#include "core/memory.h"
#include "core/pace.h"

#include <stdlib.h>

enum {
    FIRST_SLOT_COUNT = 64
};

/* A name of up to eight bytes is its own key, so that finding it costs one cache miss. */
struct rgm_name_slot {
    uint64_t key;
    rgm_node number;
    uint32_t length_plus_one; /* 0 where empty. */
};

static uint64_t key_of(const rgm_name_table *table, rgm_span name)
{
    uint64_t key = 0;
    if (name.length <= sizeof key) {
        for (size_t i = 0; i < name.length; i++) {
            key = key << 8 | (unsigned char)name.text[i];
        }
        return key;
    }
    key = table->salt;
    for (size_t i = 0; i < name.length; i += sizeof key) {
        uint64_t word;
        memcpy(&word, name.text + rgm_min(i, name.length - sizeof word), sizeof word);
        key = rgm_mix_bits(key ^ word);
    }
    return key;
}

static size_t home_of(const rgm_name_table *table, uint64_t key)
{
    return rgm_mix_bits(rgm_mix_bits(key ^ table->salt)) & (table->slot_count - 1);
}

static struct rgm_name_slot *find_slot(const rgm_name_table *table, rgm_span name, uint64_t key)
{
    for (size_t i = home_of(table, key);; i = (i + 1) & (table->slot_count - 1)) {
        struct rgm_name_slot *slot = &table->slots[i];
        if (slot->length_plus_one == 0 ||
            (slot->key == key && slot->length_plus_one == (uint32_t)name.length + 1 &&
             (name.length <= sizeof key ||
              rgm_span_equal(name, rgm_name_at(&table->names, slot->number))))) {
            return slot;
        }
    }
}

static rgm_status grow(rgm_context *context, rgm_name_table *table)
{
    struct rgm_name_slot *old = table->slots;
    size_t old_count = old ? table->slot_count : 0;
    size_t count = rgm_max(2 * old_count, FIRST_SLOT_COUNT);
    struct rgm_name_slot *slots = rgm_allocate_zeroed(context, count, sizeof *slots);
    if (!slots) {
        return RGM_ERROR_MEMORY;
    }
    /* The salt comes from an address, which differs from run to run, so that no file can be crafted
     * to collide. The numbers that names get do not depend on it. */
    table->salt = old ? table->salt : rgm_mix_bits((uintptr_t)slots);
    table->slots = slots;
    table->slot_count = count;
    rgm_status status = RGM_OK;
    uint64_t spent = 0;
    for (size_t i = 0; i < old_count && status == RGM_OK; i++) {
        if (old[i].length_plus_one > 0) {
            size_t place = home_of(table, old[i].key);
            while (slots[place].length_plus_one > 0) {
                place = (place + 1) & (count - 1);
            }
            slots[place] = old[i];
        }
        status = rgm_spend(context, &spent, 1);
    }
    free(old);
    return status;
}

rgm_status rgm_name_table_add(rgm_context *context, rgm_name_table *table, rgm_span name,
                              rgm_node *number)
{
    if (2 * table->names.count >= table->slot_count) {
        RGM_TRY(grow(context, table));
    }
    uint64_t key = key_of(table, name);
    struct rgm_name_slot *slot = find_slot(table, name, key);
    if (slot->length_plus_one == 0) {
        size_t count = table->names.count;
        RGM_TRY(rgm_check_node_count(context, count + 1));
        RGM_TRY(rgm_names_add(context, &table->names, name.text, name.length));
        *slot = (struct rgm_name_slot){key, (rgm_node)count, (uint32_t)name.length + 1};
    }
    *number = slot->number;
    return RGM_OK;
}

bool rgm_name_table_find(const rgm_name_table *table, rgm_span name, rgm_node *number)
{
    if (!table->slots) {
        return false;
    }
    const struct rgm_name_slot *slot = find_slot(table, name, key_of(table, name));
    *number = slot->number;
    return slot->length_plus_one > 0;
}

void rgm_name_table_prefetch(const rgm_name_table *table, rgm_span name)
{
    if (table->slots) {
        __builtin_prefetch(&table->slots[home_of(table, key_of(table, name))]);
    }
}

void rgm_name_table_clear(rgm_name_table *table)
{
    rgm_names_clear(&table->names);
    free(table->slots);
    *table = (rgm_name_table){0};
}

bool rgm_names_are_numbers(const rgm_names *names)
{
    for (size_t i = 0; i < names->count; i++) {
        uint64_t value;
        if (!rgm_span_decimal(rgm_name_at(names, i), &value) || value != i) {
            return false;
        }
    }
    return true;
}
