#include "graph/names.h"

#include "core/memory.h"
#include "core/pace.h"

#include <stdlib.h>
#include <string.h>

void rgm_names_clear(rgm_names *names)
{
    free(names->bytes);
    free(names->starts);
    *names = (rgm_names){0};
}

static rgm_status reserve(rgm_context *context, rgm_names *names, size_t count, size_t size)
{
    RGM_TRY(rgm_reserve(context, &names->starts, &names->capacity, count, sizeof *names->starts));
    return rgm_reserve(context, &names->bytes, &names->byte_capacity, size, 1);
}

rgm_status rgm_names_add(rgm_context *context, rgm_names *names, const char *name, size_t length)
{
    RGM_TRY(reserve(context, names, names->count + 1, names->size + length + 1));
    memcpy(names->bytes + names->size, name, length);
    names->bytes[names->size + length] = '\0';
    names->starts[names->count++] = names->size;
    names->size += length + 1;
    return RGM_OK;
}

rgm_status rgm_names_add_all(rgm_context *context, rgm_names *names, const char *argument,
                             const char *const *texts, uint64_t count)
{
    RGM_FOR_POLLED (context, i, count) {
        if (!texts || !texts[i]) {
            return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "%s[%" PRIu64 "] is NULL", argument, i);
        }
        RGM_TRY(rgm_names_add(context, names, texts[i], strlen(texts[i])));
    }
    return RGM_OK;
}

rgm_status rgm_names_copy(rgm_context *context, const rgm_names *names, rgm_names *copy)
{
    if (names->count == 0) {
        return RGM_OK;
    }
    RGM_TRY(reserve(context, copy, names->count, names->size));
    RGM_TRY(rgm_copy_polled(context, copy->bytes, names->bytes, names->size));
    RGM_TRY(rgm_copy_polled(context, copy->starts, names->starts,
                            names->count * sizeof *names->starts));
    copy->size = names->size;
    copy->count = names->count;
    return RGM_OK;
}
