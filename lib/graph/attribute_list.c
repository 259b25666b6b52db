/* Lists of attributes. */
#include "core/memory.h"
#include "core/pace.h"
#include "graph/attribute.h"

#include <stdlib.h>
#include <string.h>

void rgm_attributes_clear(rgm_attributes *list)
{
    for (size_t i = 0; i < list->count; i++) {
        rgm_attribute_free((rgm_attribute *)list->items[i]);
    }
    free((void *)list->items);
    *list = (rgm_attributes){0};
}

/* The place of the attribute with this name, or the list's count if there is none. */
static size_t position_of(const rgm_attributes *list, const char *name)
{
    size_t position = 0;
    while (position < list->count && strcmp(list->items[position]->name, name) != 0) {
        position++;
    }
    return position;
}

const rgm_attribute *rgm_attributes_find(const rgm_attributes *list, const char *name)
{
    size_t position = position_of(list, name);
    return position < list->count ? list->items[position] : NULL;
}

rgm_status rgm_attributes_put(rgm_context *context, rgm_attributes *list,
                              const rgm_attribute *attribute)
{
    RGM_TRY(
        rgm_reserve(context, &list->items, &list->capacity, list->count + 1, sizeof *list->items));
    size_t position = position_of(list, attribute->name);
    const rgm_attribute *replaced = position < list->count ? list->items[position] : NULL;
    list->items[position] = rgm_attribute_share(attribute);
    list->count += !replaced;
    rgm_attribute_free((rgm_attribute *)replaced);
    return RGM_OK;
}

rgm_status rgm_attributes_put_all(rgm_context *context, rgm_attributes *list,
                                  const rgm_attributes *more)
{
    for (size_t i = 0; i < more->count; i++) {
        RGM_TRY(rgm_attributes_put(context, list, more->items[i]));
    }
    return RGM_OK;
}

static rgm_status pick_values(rgm_context *context, const rgm_attribute *whole,
                              const uint64_t *indices, rgm_attribute *part)
{
    union {
        double real;
        int64_t integer;
    } missing = {.real = NAN};
    if (whole->type != RGM_ATTRIBUTE_REAL) {
        missing.integer = RGM_MISSING;
    }
    RGM_FOR_POLLED (context, i, part->length) {
        memcpy(&part->integers[i],
               indices[i] == RGM_NO_INDEX ? &missing.integer : &whole->integers[indices[i]],
               sizeof missing);
    }
    RGM_TRY(rgm_names_copy(context, &whole->levels, &part->levels));
    return rgm_attribute_sort_levels(context, part);
}

rgm_status rgm_attributes_pick(rgm_context *context, const rgm_attributes *list,
                               const uint64_t *indices, uint64_t count, rgm_attributes *picked)
{
    for (size_t i = 0; i < list->count; i++) {
        const rgm_attribute *whole = list->items[i];
        RGM_OWNED(rgm_attribute) part = NULL;
        RGM_TRY(rgm_attribute_new(context, whole->name, whole->type, count, &part));
        RGM_TRY(pick_values(context, whole, indices, part));
        RGM_TRY(rgm_attributes_put(context, picked, part));
    }
    return RGM_OK;
}
