#include "io/nodes/keyed_list.h"

#include <stdlib.h>

void rgm_keyed_list_clear(rgm_keyed_list *list)
{
    free(list->items);
    *list = (rgm_keyed_list){0};
}

rgm_status rgm_keyed_list_sort(rgm_context *context, rgm_keyed_list *list)
{
    bool in_order = true;
    for (size_t i = 1; in_order && i < list->count; i++) {
        in_order = list->items[i - 1].key <= list->items[i].key;
    }
    if (in_order) {
        return RGM_OK;
    }
    RGM_POOL(pool);
    rgm_entry *spare = rgm_pool_array(context, &pool, list->count, sizeof *spare);
    RGM_TRY(pool.status);
    return rgm_sort_entries(context, list->items, spare, list->count);
}
