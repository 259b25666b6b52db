/* An attribute's fields, and the lists of attributes that nodes and edges have. */
#ifndef RGM_GRAPH_ATTRIBUTE_H
#define RGM_GRAPH_ATTRIBUTE_H

#include "core/shares.h"
#include "core/text.h"
#include "graph/names.h"

#include <math.h>
#include <rgm/attributes.h>

/* Every type takes eight bytes a value, so code that only moves values treats all as integers. */
struct rgm_attribute {
    char *name;
    uint32_t type;
    uint64_t length;
    union { /* From malloc(), and never NULL. */
        double *reals;
        int64_t *integers;
    };
    rgm_names levels; /* Of a category. */
    rgm_shares shares;
};

RGM_DEFINE_OWNED(rgm_attribute)

/* Makes an attribute for the caller to fill. A category then needs rgm_attribute_sort_levels(). */
rgm_status rgm_attribute_new(rgm_context *context, const char *name, uint32_t type, uint64_t length,
                             rgm_attribute **attribute);

/* Sorts a new category's levels, merges equal ones and drops unused ones, and renumbers its values
 * to suit. Does nothing to another type. */
rgm_status rgm_attribute_sort_levels(rgm_context *context, rgm_attribute *attribute);

/* Another share of the same attribute, for rgm_attribute_free(). */
rgm_attribute *rgm_attribute_share(const rgm_attribute *attribute);

/* "real", "integer", "boolean" or "category". */
const char *rgm_attribute_type_word(uint32_t type);

static inline bool rgm_value_is_missing(const rgm_attribute *attribute, uint64_t index)
{
    return attribute->type == RGM_ATTRIBUTE_REAL ? isnan(attribute->reals[index])
                                                 : attribute->integers[index] == RGM_MISSING;
}

/* A value as a number, with NaN if it is missing. A category gives its level's number. */
static inline double rgm_value_as_real(const rgm_attribute *attribute, uint64_t index)
{
    if (attribute->type == RGM_ATTRIBUTE_REAL) {
        return attribute->reals[index];
    }
    return attribute->integers[index] == RGM_MISSING ? NAN : (double)attribute->integers[index];
}

/* A value as text that reads back exactly, or NULL if it is missing. Booleans are TRUE and FALSE.
 * A number is written into `digits`. */
const char *rgm_value_as_text(const rgm_attribute *attribute, uint64_t index,
                              char digits[RGM_REAL_TEXT_SIZE]);

/* Attributes with distinct names. The list holds a share of each. A zeroed struct is empty. */
typedef struct {
    const rgm_attribute **items;
    size_t count;
    size_t capacity;
} rgm_attributes;

#define RGM_ATTRIBUTES(name)                                                                       \
    __attribute__((cleanup(rgm_attributes_clear))) rgm_attributes name = {0}

void rgm_attributes_clear(rgm_attributes *list);

/* NULL if there is none of that name. */
const rgm_attribute *rgm_attributes_find(const rgm_attributes *list, const char *name);

/* Takes a share of `attribute`, in place of any that has its name. */
rgm_status rgm_attributes_put(rgm_context *context, rgm_attributes *list,
                              const rgm_attribute *attribute);
rgm_status rgm_attributes_put_all(rgm_context *context, rgm_attributes *list,
                                  const rgm_attributes *more);

/* Puts into `picked`, for each attribute of `list`, the one whose value i is its value indices[i].
 * An index of RGM_NO_INDEX gives a missing value. */
rgm_status rgm_attributes_pick(rgm_context *context, const rgm_attributes *list,
                               const uint64_t *indices, uint64_t count, rgm_attributes *picked);

#define RGM_NO_INDEX UINT64_MAX

#endif
