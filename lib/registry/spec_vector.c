#include "registry/spec_vector.h"

#include "core/text.h"

#include <math.h>
#include <string.h>

static rgm_status parse_list(rgm_context *context, rgm_pool *pool, const char *name,
                             const char *text, rgm_argument *argument)
{
    uint64_t length = *text != '\0';
    for (const char *comma = text; (comma = strchr(comma, ',')); comma++) {
        length++;
    }
    double *values = rgm_pool_array(context, pool, length, sizeof *values);
    RGM_TRY(pool->status);
    for (uint64_t i = 0; i < length; i++) {
        size_t size = strcspn(text, ",");
        if (!rgm_parse_real(text, size, &values[i])) {
            return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                            "value %" PRIu64 " of %s is '%.*s'; write numbers with commas between "
                            "them, or @FILE",
                            i + 1, name, (int)rgm_min(size, 80), text);
        }
        text += size + (text[size] == ',');
    }
    *argument = (rgm_argument){.reals = values, .length = length};
    return RGM_OK;
}

static rgm_status take_bound(rgm_context *context, const char *name, const char *text,
                             const rgm_bound_vectors *bound, rgm_argument *argument)
{
    uint64_t index;
    if (!rgm_parse_integer(text + 1, strlen(text + 1), &index) || index >= bound->count ||
        (!bound->values[index] && bound->lengths[index] > 0)) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "%s is '%.80s', but no such vector is among the %zu passed", name, text,
                        bound->count);
    }
    *argument = (rgm_argument){.reals = bound->values[index], .length = bound->lengths[index]};
    return RGM_OK;
}

static rgm_status convert_to_integers(rgm_context *context, rgm_pool *pool, const char *name,
                                      rgm_argument *argument)
{
    uint64_t *integers = rgm_pool_array(context, pool, argument->length, sizeof *integers);
    RGM_TRY(pool->status);
    for (uint64_t i = 0; i < argument->length; i++) {
        double value = argument->reals[i];
        if (!(value >= 0 && value <= 0x1p53) || (double)(int64_t)value != value) {
            return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                            "value %" PRIu64 " of %s is %.15g; it must be a whole number from 0 to "
                            "2^53",
                            i + 1, name, value);
        }
        integers[i] = (uint64_t)(int64_t)value;
    }
    argument->integers = integers;
    return RGM_OK;
}

rgm_status rgm_parse_vector(rgm_context *context, rgm_pool *pool, const rgm_parameter *parameter,
                            const char *text, const rgm_bound_vectors *bound,
                            rgm_argument *argument)
{
    if (*text == '$') {
        RGM_TRY(take_bound(context, parameter->name, text, bound, argument));
    } else {
        RGM_TRY(parse_list(context, pool, parameter->name, text, argument));
    }
    if (parameter->kind == RGM_KIND_INTEGERS) {
        return convert_to_integers(context, pool, parameter->name, argument);
    }
    return RGM_OK;
}
