/* A growing set of classes with their counts. Classes are numbered in the order of their arrival.
 */
#ifndef RGM_MOTIF_CLASS_TABLE_H
#define RGM_MOTIF_CLASS_TABLE_H

#include "core/memory.h"
#include "motif/shape.h"

typedef struct {
    rgm_class class;
    rgm_wide total;   /* Modulo 2^128, so it may dip below zero on the way. */
    rgm_wide squares; /* From which a sampled total has its variance: see walk/tally.h. */
} rgm_class_entry;

/* A zeroed struct is empty. */
typedef struct {
    rgm_class_entry *entries;
    size_t count;
    size_t capacity;
    uint32_t *slots; /* 2 * capacity of them: 0, or 1 more than a class's number. */
} rgm_class_table;

#define RGM_CLASS_TABLE(name)                                                                      \
    __attribute__((cleanup(rgm_class_table_clear))) rgm_class_table name = {0}

void rgm_class_table_clear(rgm_class_table *table);

/* Adds the class, with a total of 0, if it is new. That may move the entries. */
rgm_status rgm_find_class(rgm_context *context, rgm_class_table *table, rgm_class class,
                          uint32_t *number);

rgm_status rgm_add_to_class(rgm_context *context, rgm_class_table *table, rgm_class_entry entry);

/* The classes' numbers in order of id and then of colours, in `pool`. */
rgm_status rgm_order_classes(rgm_context *context, const rgm_class_table *table, rgm_pool *pool,
                             uint32_t **numbers);

/* SplitMix64's finalizer: each bit of the result depends on every bit of `word`. */
static inline uint64_t rgm_scramble(uint64_t word)
{
    word = (word ^ word >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    word = (word ^ word >> 27) * UINT64_C(0x94d049bb133111eb);
    return word ^ word >> 31;
}

#endif
