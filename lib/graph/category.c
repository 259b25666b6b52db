/* Gives a category its one form: the levels that occur, once each and in byte order. */
#include "core/memory.h"
#include "core/pace.h"
#include "graph/attribute.h"
#include "numeric/sort.h"

#include <string.h>

/* A run of levels that agree in their first `depth` bytes. */
typedef struct {
    size_t first, count, depth;
} tied_run;

/* Eight bytes of a level as a number in byte order, with zeros past its end. */
static uint64_t word_at(const rgm_names *levels, uint64_t level, size_t depth)
{
    const char *text = rgm_names_text(levels, level) + depth;
    size_t length = rgm_names_length(levels, level) - depth;
    uint64_t word = 0;
    for (size_t i = 0; i < sizeof word; i++) {
        word = word << 8 | (i < length ? (unsigned char)text[i] : 0U);
    }
    return word;
}

/* Sorts by eight bytes at a time, going deeper only where levels tie. The runs that wait are
 * disjoint and hold two levels or more, which bounds their number. */
static rgm_status sort_levels(rgm_context *context, const rgm_names *levels, rgm_entry *entries,
                              size_t count)
{
    RGM_POOL(pool);
    rgm_entry *spare = rgm_pool_array(context, &pool, count, sizeof *spare);
    tied_run *waiting = rgm_pool_array(context, &pool, count / 2 + 1, sizeof *waiting);
    RGM_TRY(pool.status);
    waiting[0] = (tied_run){0, count, 0};
    uint64_t spent = 0;
    for (size_t runs = 1; runs > 0;) {
        tied_run run = waiting[--runs];
        rgm_entry *tied = entries + run.first;
        RGM_TRY(rgm_spend(context, &spent, run.count));
        RGM_FOR_POLLED (context, i, run.count) {
            tied[i].key = word_at(levels, tied[i].integer, run.depth);
        }
        RGM_TRY(rgm_sort_entries(context, tied, spare, run.count));
        for (size_t first = 0, end = 1; first < run.count; first = end++) {
            while (end < run.count && tied[end].key == tied[first].key) {
                end++;
            }
            bool text_goes_on = (tied[first].key & UINT8_MAX) != 0;
            if (end - first > 1 && text_goes_on) {
                waiting[runs++] =
                    (tied_run){run.first + first, end - first, run.depth + sizeof(uint64_t)};
            }
        }
    }
    return RGM_OK;
}

/* Lists the levels that some value has. `marks` is zeroed, with a place for each level. */
static rgm_status list_used(rgm_context *context, const rgm_attribute *attribute, int64_t *marks,
                            rgm_entry *used, size_t *count)
{
    RGM_FOR_POLLED (context, i, attribute->length) {
        int64_t code = attribute->integers[i];
        if (code != RGM_MISSING && !marks[code]) {
            marks[code] = 1;
            used[(*count)++].integer = (uint64_t)code;
        }
    }
    return RGM_OK;
}

rgm_status rgm_attribute_sort_levels(rgm_context *context, rgm_attribute *attribute)
{
    const rgm_names *given = &attribute->levels;
    if (given->count == 0) {
        return RGM_OK;
    }
    RGM_POOL(pool);
    int64_t *new_codes = rgm_pool_zeroed(context, &pool, given->count, sizeof *new_codes);
    rgm_entry *used = rgm_pool_array(context, &pool, given->count, sizeof *used);
    RGM_TRY(pool.status);
    size_t count = 0;
    RGM_TRY(list_used(context, attribute, new_codes, used, &count));
    RGM_TRY(sort_levels(context, given, used, count));
    RGM_NAMES(sorted);
    RGM_FOR_POLLED (context, i, count) {
        const char *text = rgm_names_text(given, used[i].integer);
        if (i == 0 || strcmp(text, rgm_names_text(&sorted, sorted.count - 1)) != 0) {
            RGM_TRY(rgm_names_add(context, &sorted, text, strlen(text)));
        }
        new_codes[used[i].integer] = (int64_t)sorted.count - 1;
    }
    RGM_FOR_POLLED (context, i, attribute->length) {
        int64_t code = attribute->integers[i];
        attribute->integers[i] = code == RGM_MISSING ? code : new_codes[code];
    }
    rgm_names_clear(&attribute->levels);
    attribute->levels = sorted;
    sorted = (rgm_names){0};
    return RGM_OK;
}
