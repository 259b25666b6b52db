/* Numbers distinct names in order of first appearance: a hash table with linear probing. */
#ifndef RGM_IO_NODES_NAME_TABLE_H
#define RGM_IO_NODES_NAME_TABLE_H

#include "graph/names.h"
#include "io/stream/span.h"

/* A zeroed struct is an empty table. */
typedef struct {
    rgm_names names;
    struct rgm_name_slot *slots;
    size_t slot_count;
    uint64_t salt;
} rgm_name_table;

#define RGM_NAME_TABLE(name)                                                                       \
    __attribute__((cleanup(rgm_name_table_clear))) rgm_name_table name = {0}

void rgm_name_table_clear(rgm_name_table *table);

/* The number of `name`, which is added if it is new. */
rgm_status rgm_name_table_add(rgm_context *context, rgm_name_table *table, rgm_span name,
                              rgm_node *number);
bool rgm_name_table_find(const rgm_name_table *table, rgm_span name, rgm_node *number);

/* Starts to load what adding `name` will need. */
void rgm_name_table_prefetch(const rgm_name_table *table, rgm_span name);

static inline uint64_t rgm_mix_bits(uint64_t value)
{
    rgm_wide product = (rgm_wide)value * RGM_GOLDEN_RATIO;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

static inline rgm_span rgm_name_at(const rgm_names *names, size_t index)
{
    return (rgm_span){rgm_names_text(names, index), rgm_names_length(names, index)};
}

/* Whether each name is its own index, in decimal. */
bool rgm_names_are_numbers(const rgm_names *names);

#endif
