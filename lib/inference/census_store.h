/* The censuses of a test whose classes are not known beforehand.
 *
 * The test's columns are all the classes that occur in the graph or in any sample. Those of the
 * graph alone would not do: each sample has rare classes of its own too, and only a rule that
 * treats all rows alike gives a valid adjusted p. */
#ifndef RGM_INFERENCE_CENSUS_STORE_H
#define RGM_INFERENCE_CENSUS_STORE_H

#include "motif/census.h"

#include <pthread.h>

typedef struct {
    size_t length;
    uint32_t *numbers; /* Each of its classes' number in the store. */
    uint64_t *counts;
} rgm_stored_census;

typedef struct {
    pthread_mutex_t lock;
    uint64_t rows; /* The graphs in the test: the observed one and the samples. */
    rgm_class_table classes;
    rgm_stored_census *censuses;
    size_t count;
    size_t capacity;
    uint32_t *column_of; /* Each class's place in order, once the store is closed. */
    rgm_pool memory;
} rgm_census_store;

#define RGM_CENSUS_STORE(name)                                                                     \
    __attribute__((cleanup(rgm_census_store_clear)))                                               \
    rgm_census_store name = {PTHREAD_MUTEX_INITIALIZER}

void rgm_census_store_clear(rgm_census_store *store);

/* Any thread may call this. Censuses get their `token`s in the order of their arrival, from 0. */
rgm_status rgm_store_census(rgm_context *context, rgm_census_store *store, const rgm_census *census,
                            size_t *token);

/* Orders the classes, and gives `first`, the census with token 0, a count for every one of them. */
rgm_status rgm_close_store(rgm_context *context, rgm_census_store *store, rgm_census *first);

#endif
