#include "model/kernels/degree_classes.h"

#include "core/pace.h"
#include "numeric/sort.h"

enum {
    CACHE_BITS = 10
};

static uint64_t key_of(bool paired, uint64_t out, uint64_t in)
{
    return paired ? out << 32 | in : out;
}

static size_t slot_of(uint64_t key)
{
    return key * RGM_GOLDEN_RATIO >> (64 - CACHE_BITS);
}

/* Lists keys with counts of their nodes, perhaps a key more than once. Most nodes share a few keys,
 * so counting in a small cache leaves little to sort. */
static rgm_status count_keys(rgm_context *context, uint64_t n, const uint64_t *out,
                             const uint64_t *in, rgm_entry *list, uint64_t *count)
{
    rgm_entry cache[1 << CACHE_BITS] = {0};
    uint64_t listed = 0;
    RGM_FOR_POLLED (context, node, n) {
        uint64_t key = key_of(in != out, out[node], in[node]);
        rgm_entry *own = &cache[slot_of(key)];
        if (own->key != key) {
            list[listed] = *own;
            listed += own->integer > 0;
            *own = (rgm_entry){.key = key};
        }
        own->integer++;
    }
    for (size_t i = 0; i < RGM_COUNT_OF(cache); i++) {
        if (cache[i].integer > 0) {
            list[listed++] = cache[i];
        }
    }
    *count = listed;
    return RGM_OK;
}

rgm_status rgm_group_by_degree(rgm_context *context, uint64_t n, const uint64_t *out,
                               const uint64_t *in, rgm_pool *pool, rgm_degree_classes *groups)
{
    RGM_POOL(scratch);
    rgm_entry *list = rgm_pool_array(context, &scratch, n, sizeof *list);
    RGM_TRY(scratch.status);
    uint64_t listed;
    RGM_TRY(count_keys(context, n, out, in, list, &listed));
    rgm_entry *spare = rgm_pool_array(context, &scratch, listed, sizeof *spare);
    RGM_TRY(scratch.status);
    RGM_TRY(rgm_sort_entries(context, list, spare, listed));
    uint64_t count = 0;
    RGM_FOR_POLLED (context, i, listed) {
        if (count > 0 && list[count - 1].key == list[i].key) {
            list[count - 1].integer += list[i].integer;
        } else {
            list[count++] = list[i];
        }
    }
    bool paired = in != out;
    *groups = (rgm_degree_classes){.count = count};
    groups->classes = rgm_pool_array(context, pool, count, sizeof *groups->classes);
    groups->keys = rgm_pool_array(context, pool, count, sizeof *groups->keys);
    RGM_TRY(pool->status);
    RGM_FOR_POLLED (context, i, count) {
        uint64_t key = groups->keys[i] = list[i].key;
        groups->classes[i] = (rgm_degree_class){
            {paired ? key >> 32 : key, paired ? key & UINT32_MAX : key}, list[i].integer};
    }
    return rgm_poll(context);
}

rgm_status rgm_find_degree_classes(rgm_context *context, const rgm_degree_classes *groups,
                                   uint64_t n, const uint64_t *out, const uint64_t *in,
                                   uint32_t *class_of)
{
    uint32_t cache[1 << CACHE_BITS] = {0};
    RGM_FOR_POLLED (context, node, n) {
        uint64_t key = key_of(in != out, out[node], in[node]);
        uint32_t *own = &cache[slot_of(key)];
        if (groups->keys[*own] != key) {
            *own = (uint32_t)rgm_count_below(groups->keys, groups->count, key);
        }
        class_of[node] = *own;
    }
    return RGM_OK;
}
