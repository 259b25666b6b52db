/* Makes attributes, and reads their values. */
#include "graph/attribute.h"

#include "core/memory.h"
#include "core/pace.h"

#include <stdlib.h>
#include <string.h>

rgm_status rgm_attribute_new(rgm_context *context, const char *name, uint32_t type, uint64_t length,
                             rgm_attribute **attribute)
{
    RGM_REQUIRE(context, name);
    if (!*name) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "name is empty; an attribute needs one");
    }
    RGM_TRY(rgm_memory_require(context, (double)length * sizeof(int64_t), "the attribute"));
    RGM_OWNED(rgm_attribute) made = rgm_allocate_zeroed(context, 1, sizeof *made);
    if (!made) {
        return RGM_ERROR_MEMORY;
    }
    made->type = type;
    made->length = length;
    made->name = rgm_allocate(context, strlen(name) + 1, 1);
    made->integers = rgm_allocate(context, length, sizeof *made->integers);
    if (!made->name || !made->integers) {
        return RGM_ERROR_MEMORY;
    }
    memcpy(made->name, name, strlen(name) + 1);
    *attribute = RGM_TAKE(made);
    return RGM_OK;
}

rgm_attribute *rgm_attribute_share(const rgm_attribute *attribute)
{
    rgm_add_share(&attribute->shares);
    return (rgm_attribute *)attribute;
}

void rgm_attribute_free(rgm_attribute *attribute)
{
    if (attribute && rgm_drop_share(&attribute->shares)) {
        rgm_names_clear(&attribute->levels);
        free(attribute->integers);
        free(attribute->name);
        free(attribute);
    }
}

static rgm_status copy_values(rgm_context *context, const char *name, uint32_t type,
                              const void *values, uint64_t count, rgm_attribute **attribute)
{
    RGM_OUTPUT(context, attribute);
    if (count > 0) {
        RGM_REQUIRE(context, values);
    }
    RGM_OWNED(rgm_attribute) made = NULL;
    RGM_TRY(rgm_attribute_new(context, name, type, count, &made));
    RGM_TRY(rgm_copy_polled(context, made->integers, values, count * sizeof *made->integers));
    *attribute = RGM_TAKE(made);
    return RGM_OK;
}

static rgm_status check_codes(rgm_context *context, const rgm_attribute *attribute, uint64_t bound)
{
    RGM_FOR_POLLED (context, i, attribute->length) {
        int64_t code = attribute->integers[i];
        if ((uint64_t)code >= bound && code != RGM_MISSING) {
            return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                            "value %" PRIu64 " of '%.80s' is %" PRId64
                            "; it must be missing, or from 0 and below %" PRIu64,
                            i, attribute->name, code, bound);
        }
    }
    return RGM_OK;
}

rgm_status rgm_attribute_from_reals(rgm_context *context, const char *name, const double *values,
                                    uint64_t count, rgm_attribute **attribute)
{
    return copy_values(context, name, RGM_ATTRIBUTE_REAL, values, count, attribute);
}

rgm_status rgm_attribute_from_integers(rgm_context *context, const char *name,
                                       const int64_t *values, uint64_t count,
                                       rgm_attribute **attribute)
{
    return copy_values(context, name, RGM_ATTRIBUTE_INTEGER, values, count, attribute);
}

rgm_status rgm_attribute_from_booleans(rgm_context *context, const char *name,
                                       const int64_t *values, uint64_t count,
                                       rgm_attribute **attribute)
{
    RGM_OUTPUT(context, attribute);
    RGM_OWNED(rgm_attribute) made = NULL;
    RGM_TRY(copy_values(context, name, RGM_ATTRIBUTE_BOOLEAN, values, count, &made));
    RGM_TRY(check_codes(context, made, 2));
    *attribute = RGM_TAKE(made);
    return RGM_OK;
}

rgm_status rgm_attribute_from_codes(rgm_context *context, const char *name, const int64_t *codes,
                                    uint64_t count, const char *const *levels, uint64_t level_count,
                                    rgm_attribute **attribute)
{
    RGM_OUTPUT(context, attribute);
    RGM_TRY(rgm_memory_require(context, (double)level_count * sizeof(size_t), "the levels"));
    RGM_OWNED(rgm_attribute) made = NULL;
    RGM_TRY(copy_values(context, name, RGM_ATTRIBUTE_CATEGORY, codes, count, &made));
    RGM_TRY(check_codes(context, made, level_count));
    RGM_TRY(rgm_names_add_all(context, &made->levels, "levels", levels, level_count));
    RGM_TRY(rgm_attribute_sort_levels(context, made));
    *attribute = RGM_TAKE(made);
    return RGM_OK;
}

rgm_status rgm_attribute_from_text(rgm_context *context, const char *name, const char *const *texts,
                                   uint64_t count, rgm_attribute **attribute)
{
    RGM_OUTPUT(context, attribute);
    RGM_OWNED(rgm_attribute) made = NULL;
    RGM_TRY(rgm_attribute_new(context, name, RGM_ATTRIBUTE_CATEGORY, count, &made));
    RGM_FOR_POLLED (context, i, count) {
        RGM_REQUIRE(context, texts);
        made->integers[i] = texts[i] ? (int64_t)made->levels.count : RGM_MISSING;
        if (texts[i]) {
            RGM_TRY(rgm_names_add(context, &made->levels, texts[i], strlen(texts[i])));
        }
    }
    RGM_TRY(rgm_attribute_sort_levels(context, made));
    *attribute = RGM_TAKE(made);
    return RGM_OK;
}

const char *rgm_attribute_name(const rgm_attribute *attribute)
{
    return attribute ? attribute->name : NULL;
}

uint32_t rgm_attribute_value_type(const rgm_attribute *attribute)
{
    return attribute ? attribute->type : 0;
}

uint64_t rgm_attribute_length(const rgm_attribute *attribute)
{
    return attribute ? attribute->length : 0;
}

const double *rgm_attribute_reals(const rgm_attribute *attribute)
{
    return attribute && attribute->type == RGM_ATTRIBUTE_REAL ? attribute->reals : NULL;
}

const int64_t *rgm_attribute_integers(const rgm_attribute *attribute)
{
    return attribute && attribute->type != RGM_ATTRIBUTE_REAL ? attribute->integers : NULL;
}

uint64_t rgm_attribute_level_count(const rgm_attribute *attribute)
{
    return attribute ? attribute->levels.count : 0;
}

const char *rgm_attribute_level(const rgm_attribute *attribute, int64_t code)
{
    bool known = (uint64_t)code < rgm_attribute_level_count(attribute);
    return known ? rgm_names_text(&attribute->levels, (size_t)code) : NULL;
}

const char *rgm_attribute_type_word(uint32_t type)
{
    static const char *const words[] = {[RGM_ATTRIBUTE_REAL] = "real",
                                        [RGM_ATTRIBUTE_INTEGER] = "integer",
                                        [RGM_ATTRIBUTE_BOOLEAN] = "boolean",
                                        [RGM_ATTRIBUTE_CATEGORY] = "category"};
    return words[type];
}

const char *rgm_value_as_text(const rgm_attribute *attribute, uint64_t index,
                              char digits[RGM_REAL_TEXT_SIZE])
{
    if (rgm_value_is_missing(attribute, index)) {
        return NULL;
    }
    switch (attribute->type) {
    case RGM_ATTRIBUTE_REAL:
        return rgm_format_real(digits, attribute->reals[index]);
    case RGM_ATTRIBUTE_INTEGER:
        rgm_format(digits, RGM_REAL_TEXT_SIZE, "%" PRId64, attribute->integers[index]);
        return digits;
    case RGM_ATTRIBUTE_BOOLEAN:
        return attribute->integers[index] ? "TRUE" : "FALSE";
    default:
        return rgm_attribute_level(attribute, attribute->integers[index]);
    }
}
