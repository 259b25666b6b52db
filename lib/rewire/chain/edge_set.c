#include "rewire/chain/edge_set.h"

#include "core/pace.h"

#include <string.h>

enum {
    /* A matrix is the faster while the caches hold it, and it is cleared for every run. */
    SMALL_MATRIX_BYTES = 1 << 18,
    LARGEST_MATRIX_BYTES = 1 << 21,
    CLEARED_BYTES_PER_EDGE = 512,
    /* At any size, a matrix this full is hardly larger than the table, and faster. */
    TABLE_BYTES_PER_EDGE = 36,
    /* With two edges a bucket, one insertion in 200 finds it full. */
    EDGES_PER_BUCKET = 2,
    EDGES_AHEAD = 16
};

/* Items are numbered from 1. Those that were given back form a list too. */
struct rgm_spill {
    uint32_t used;
    uint32_t given_back;
    struct {
        uint32_t key;
        uint32_t next;
    } items[];
};

static bool suits_matrix(uint64_t n, uint64_t edges)
{
    uint64_t bytes = n * n;
    return bytes <= SMALL_MATRIX_BYTES || bytes / TABLE_BYTES_PER_EDGE <= edges ||
           (bytes <= LARGEST_MATRIX_BYTES && bytes / CLEARED_BYTES_PER_EDGE <= edges);
}

rgm_status rgm_edge_set_new(rgm_context *context, rgm_pool *pool, uint64_t n, uint64_t capacity,
                            bool directed, rgm_edge_set *set)
{
    *set = (rgm_edge_set){.directed = directed, .n = n};
    if (suits_matrix(n, capacity)) {
        set->cells = rgm_pool_array(context, pool, n * n, sizeof *set->cells);
    } else {
        /* A key has room for only so many low bits, and each value of the rest needs a bucket. */
        uint64_t wanted = capacity / EDGES_PER_BUCKET + 1;
        while (n >> set->low_bits >= wanted && n << (set->low_bits + 1) <= UINT32_MAX) {
            set->low_bits++;
        }
        set->buckets = (uint32_t)rgm_max(wanted, ((n - 1) >> set->low_bits) + 1);
        set->table = rgm_pool_array(context, pool, set->buckets, sizeof *set->table);
        set->spill = rgm_pool_array(context, pool, capacity + 2, sizeof *set->spill->items);
    }
    return pool->status;
}

RGM_INLINE rgm_probe probe_of(const rgm_edge_set *set, const rgm_node *ends, uint64_t edge)
{
    return rgm_probe_of(set, ends[2 * edge], ends[2 * edge + 1], set->directed);
}

RGM_INLINE void prefetch_edge(const rgm_edge_set *set, const rgm_node *ends, uint64_t edge,
                              uint64_t edges)
{
    if (!set->cells && edge < edges) {
        __builtin_prefetch(&set->table[probe_of(set, ends, edge).bucket], 1);
    }
}

rgm_status rgm_edge_set_fill(rgm_context *context, const rgm_edge_set *set, const rgm_node *ends,
                             uint64_t edges)
{
    /* A local copy, which the compiler need not reload after each store. */
    const rgm_edge_set copy = *set;
    if (copy.cells) {
        RGM_TRY(rgm_zero_polled(context, copy.cells, copy.n * copy.n));
        for (uint64_t node = 0; node < copy.n; node++) {
            copy.cells[node * copy.n + node] = !copy.loops;
        }
    } else {
        RGM_TRY(rgm_zero_polled(context, copy.table, copy.buckets * sizeof *copy.table));
        copy.spill->used = copy.spill->given_back = 0;
    }
    RGM_FOR_POLLED (context, edge, edges) {
        prefetch_edge(&copy, ends, edge + EDGES_AHEAD, edges);
        rgm_edge_set_put(&copy, ends[2 * edge], ends[2 * edge + 1], true);
    }
    return RGM_OK;
}

rgm_status rgm_edge_set_lacks(rgm_context *context, const rgm_edge_set *set, const rgm_node *ends,
                              uint64_t edges, uint64_t *lacking)
{
    const rgm_edge_set copy = *set; /* As above. */
    uint64_t count = 0;
    RGM_FOR_POLLED (context, edge, edges) {
        prefetch_edge(&copy, ends, edge + EDGES_AHEAD, edges);
        count += !rgm_edge_set_has(&copy, ends[2 * edge], ends[2 * edge + 1]);
    }
    *lacking = count;
    return RGM_OK;
}

/* The word that holds the number of the key's item, or else the 0 that ends the list. */
static uint32_t *find_on_list(const rgm_edge_set *set, rgm_probe probe)
{
    uint32_t *link = &set->table[probe.bucket].words[RGM_BUCKET_LIST];
    while (*link != 0 && set->spill->items[*link].key != probe.key) {
        link = &set->spill->items[*link].next;
    }
    return link;
}

bool rgm_spill_has(const rgm_edge_set *set, rgm_probe probe)
{
    return *find_on_list(set, probe) != 0;
}

void rgm_spill_add(const rgm_edge_set *set, rgm_probe probe)
{
    struct rgm_spill *spill = set->spill;
    uint32_t *list = &set->table[probe.bucket].words[RGM_BUCKET_LIST];
    uint32_t item = spill->given_back;
    if (item != 0) {
        spill->given_back = spill->items[item].next;
    } else {
        item = ++spill->used;
    }
    spill->items[item].key = probe.key;
    spill->items[item].next = *list;
    *list = item;
}

/* A key in the bucket itself makes room for the first on the list, which keeps lists rare. */
void rgm_spill_remove(const rgm_edge_set *set, rgm_probe probe)
{
    struct rgm_spill *spill = set->spill;
    uint32_t *words = set->table[probe.bucket].words;
    size_t word = 0;
    while (word < RGM_BUCKET_LIST && words[word] != probe.key) {
        word++;
    }
    uint32_t *link = word < RGM_BUCKET_LIST ? &words[RGM_BUCKET_LIST] : find_on_list(set, probe);
    uint32_t item = *link;
    if (word < RGM_BUCKET_LIST) {
        words[word] = spill->items[item].key;
    }
    *link = spill->items[item].next;
    spill->items[item].next = spill->given_back;
    spill->given_back = item;
}
