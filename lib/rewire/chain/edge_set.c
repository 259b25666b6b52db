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
    EDGES_AT_ONCE = 64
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

typedef struct {
    uint32_t buckets[EDGES_AT_ONCE];
    uint32_t keys[EDGES_AT_ONCE];
} probes;

/* Hashes some edges in vectors, and starts to fetch their buckets. */
RGM_INLINE void fetch_buckets(const rgm_edge_set *set, const rgm_node *ends, size_t count,
                              probes *restrict found)
{
    for (size_t i = 0; i < count; i++) {
        rgm_probe probe = rgm_probe_of(set, ends[2 * i], ends[2 * i + 1], set->directed);
        found->buckets[i] = probe.bucket;
        found->keys[i] = probe.key;
    }
    for (size_t i = 0; i < count; i++) {
        __builtin_prefetch(&set->table[found->buckets[i]], 1);
    }
}

/* Adds up to EDGES_AT_ONCE edges, or else counts those that the set lacks. The set is a copy, which
 * the compiler need not reload after each store. */
RGM_KERNEL(uint64_t, visit_table, (set, ends, count, adds), rgm_edge_set set, const rgm_node *ends,
           size_t count, bool adds)
{
    probes found;
    uint64_t lacking = 0;
    fetch_buckets(&set, ends, count, &found);
    for (size_t i = 0; i < count; i++) {
        rgm_probe probe = {found.buckets[i], found.keys[i]};
        if (adds) {
            rgm_probe_add(&set, probe);
        } else {
            lacking += !rgm_probe_finds(&set, probe);
        }
    }
    return lacking;
}

RGM_INLINE rgm_status visit(rgm_context *context, rgm_edge_set set, const rgm_node *ends,
                            uint64_t edges, bool adds, uint64_t *lacking)
{
    uint64_t count = 0;
    RGM_FOR_POLLED (context, edge, set.cells ? edges : 0) {
        uint8_t *cell = rgm_edge_cell(&set, ends[2 * edge], ends[2 * edge + 1], set.directed);
        if (adds) {
            *cell = true;
        }
        count += !*cell;
    }
    for (uint64_t done = 0, spent = 0; !set.cells && done < edges; done += EDGES_AT_ONCE) {
        RGM_TRY(rgm_spend(context, &spent, EDGES_AT_ONCE));
        count += visit_table[context->isa](set, ends + 2 * done,
                                           rgm_min(edges - done, EDGES_AT_ONCE), adds);
    }
    *lacking = count;
    return RGM_OK;
}

rgm_status rgm_edge_set_fill(rgm_context *context, const rgm_edge_set *set, const rgm_node *ends,
                             uint64_t edges)
{
    if (set->cells) {
        RGM_TRY(rgm_zero_polled(context, set->cells, set->n * set->n));
        for (uint64_t node = 0; node < set->n; node++) {
            set->cells[node * set->n + node] = !set->loops;
        }
    } else {
        RGM_TRY(rgm_zero_polled(context, set->table, set->buckets * sizeof *set->table));
        set->spill->used = set->spill->given_back = 0;
    }
    uint64_t lacking;
    return visit(context, *set, ends, edges, true, &lacking);
}

rgm_status rgm_edge_set_lacks(rgm_context *context, const rgm_edge_set *set, const rgm_node *ends,
                              uint64_t edges, uint64_t *lacking)
{
    return visit(context, *set, ends, edges, false, lacking);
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
