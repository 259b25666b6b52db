#include "inference/census_store.h"

#include "core/pace.h"

#include <stdlib.h>

void rgm_census_store_clear(rgm_census_store *store)
{
    pthread_mutex_destroy(&store->lock);
    rgm_class_table_clear(&store->classes);
    free(store->censuses);
    rgm_pool_clear(&store->memory);
}

static rgm_status add_census(rgm_context *context, rgm_census_store *store,
                             const rgm_census *census)
{
    RGM_TRY(rgm_reserve(context, &store->censuses, &store->capacity, store->count + 1,
                        sizeof *store->censuses));
    rgm_stored_census made = {census->count};
    made.numbers = rgm_pool_array(context, &store->memory, made.length, sizeof *made.numbers);
    made.counts =
        rgm_pool_copy(context, &store->memory, census->counts, made.length, sizeof *made.counts);
    RGM_TRY(store->memory.status);
    RGM_FOR_POLLED (context, i, made.length) {
        RGM_TRY(rgm_find_class(context, &store->classes, census->classes[i], &made.numbers[i]));
    }
    store->censuses[store->count++] = made;
    /* The table of all the counts is made later, by one thread. So it is checked against the whole
     * memory limit, and not just this thread's share. */
    double bytes = (double)store->classes.count * (double)store->rows * sizeof(double);
    if (rgm_memory_require(context, bytes / (double)rgm_max(context->memory_sharers, 1), "") !=
        RGM_OK) {
        return RGM_FAIL(
            context, RGM_ERROR_MEMORY,
            "%zu classes have occurred so far, and their counts in all %" PRIu64
            " graphs would pass the memory limit; take fewer samples, a smaller size or "
            "fewer colours",
            store->classes.count, store->rows);
    }
    return RGM_OK;
}

rgm_status rgm_store_census(rgm_context *context, rgm_census_store *store, const rgm_census *census,
                            size_t *token)
{
    pthread_mutex_lock(&store->lock);
    *token = store->count;
    rgm_status status = add_census(context, store, census);
    pthread_mutex_unlock(&store->lock);
    return status;
}

rgm_status rgm_close_store(rgm_context *context, rgm_census_store *store, rgm_census *first)
{
    size_t count = store->classes.count;
    uint32_t *order;
    RGM_TRY(rgm_order_classes(context, &store->classes, &store->memory, &order));
    store->column_of = rgm_pool_array(context, &store->memory, count, sizeof *store->column_of);
    RGM_TRY(store->memory.status);
    rgm_class *classes = rgm_pool_array(context, &first->memory, count, sizeof *classes);
    uint64_t *counts = rgm_pool_zeroed(context, &first->memory, count, sizeof *counts);
    double *errors = rgm_pool_zeroed(context, &first->memory, count, sizeof *errors);
    RGM_TRY(first->memory.status);
    RGM_FOR_POLLED (context, column, count) {
        store->column_of[order[column]] = (uint32_t)column;
        classes[column] = store->classes.entries[order[column]].class;
    }
    RGM_FOR_POLLED (context, i, first->count) {
        uint32_t column = store->column_of[store->censuses[0].numbers[i]];
        counts[column] = first->counts[i];
        errors[column] = first->errors[i];
    }
    *first = (rgm_census){count, classes, counts, errors, first->edges, first->memory};
    return RGM_OK;
}
