/* The edges of a simple graph, as a set that takes removals: a matrix of bytes if that is small,
 * and otherwise a hash table of buckets.
 *
 * An edge's *key* is one node and the low bits of the other. Its bucket is the other's high bits
 * plus a hash of the key, so a key of 32 bits and its bucket name the edge exactly, and one
 * comparison of vectors looks for it. Keys that find their bucket full go on a list. */
#ifndef RGM_REWIRE_CHAIN_EDGE_SET_H
#define RGM_REWIRE_CHAIN_EDGE_SET_H

#include "core/memory.h"

#if defined(__SSE2__)
#include <emmintrin.h>
#endif

enum {
    RGM_BUCKET_WORDS = 8,
    RGM_BUCKET_LIST = RGM_BUCKET_WORDS - 1 /* The word that starts the list; the others are keys. */
};

/* 0 is an empty place, and an empty list. */
typedef struct {
    uint32_t words[RGM_BUCKET_WORDS];
} rgm_bucket;

typedef struct {
    bool directed;
    bool loops; /* Whether it may hold self-loops. Set it before the set is filled. */
    uint64_t n;
    uint8_t *cells; /* The matrix, or NULL for a table. Without `loops` its diagonal is set. */
    uint32_t buckets;
    uint32_t low_bits;
    rgm_bucket *table;
    struct rgm_spill *spill; /* The lists. */
} rgm_edge_set;

/* A set with room for `capacity` edges, to be cleared before use. */
rgm_status rgm_edge_set_new(rgm_context *context, rgm_pool *pool, uint64_t n, uint64_t capacity,
                            bool directed, rgm_edge_set *set);

/* Makes the set hold these edges and no others. */
rgm_status rgm_edge_set_fill(rgm_context *context, const rgm_edge_set *set, const rgm_node *ends,
                             uint64_t edges);

/* How many of these edges the set lacks. */
rgm_status rgm_edge_set_lacks(rgm_context *context, const rgm_edge_set *set, const rgm_node *ends,
                              uint64_t edges, uint64_t *lacking);

/* Where the table would have an edge. */
typedef struct {
    uint32_t bucket;
    uint32_t key;
} rgm_probe;

/* The rare paths, for a bucket that has a list or is full. */
bool rgm_spill_has(const rgm_edge_set *set, rgm_probe probe);
void rgm_spill_add(const rgm_edge_set *set, rgm_probe probe);
void rgm_spill_remove(const rgm_edge_set *set, rgm_probe probe);

/* The cell of an edge in the matrix. `directed` must equal the set's. It is used as a mask, so that
 * the compiler does not branch on which node is the lesser. */
RGM_INLINE uint8_t *rgm_edge_cell(const rgm_edge_set *set, rgm_node u, rgm_node v, bool directed)
{
    uint64_t forward = u * set->n + v;
    uint64_t backward = (v * set->n + u) | -(uint64_t)directed;
    return set->cells + rgm_min(forward, backward);
}

/* Hashes in 32 bits, which vectors of every width can multiply. */
RGM_INLINE rgm_probe rgm_probe_of(const rgm_edge_set *set, rgm_node u, rgm_node v, bool directed)
{
    rgm_node rival = v | -(rgm_node)directed;
    rgm_node whole = u < rival ? u : rival;
    rgm_node split = u ^ v ^ whole;
    uint32_t high = split >> set->low_bits;
    uint32_t key = ~(((whole - high) << set->low_bits) + split);
    uint32_t hash = key * UINT32_C(0x9e3779b1);
    hash = (hash ^ hash >> 15) * UINT32_C(0x85ebca77);
    uint32_t turn = (uint32_t)((uint64_t)hash * set->buckets >> 32);
    return (rgm_probe){high - turn + (high < turn ? set->buckets : 0), key};
}

/* A *look* at a bucket has a bit for each word that is 0, and above those a bit for each word that
 * equals the key. */
enum {
    RGM_EMPTY_PLACES = (1 << RGM_BUCKET_LIST) - 1,
    RGM_NO_LIST = 1 << RGM_BUCKET_LIST,
    RGM_KEY_FOUND = RGM_EMPTY_PLACES << RGM_BUCKET_WORDS
};

RGM_INLINE uint32_t rgm_bucket_look(const rgm_bucket *bucket, uint32_t key)
{
#if defined(__SSE2__) /* From the loop below, compilers make twice as many instructions. */
    __m128i low = _mm_loadu_si128((const __m128i *)bucket);
    __m128i high = _mm_loadu_si128((const __m128i *)bucket + 1);
    __m128i keys = _mm_set1_epi32((int)key);
    /* Packing saturates, so only 0 gives 0. */
    __m128i empty = _mm_cmpeq_epi16(_mm_packs_epi32(low, high), _mm_setzero_si128());
    __m128i equal = _mm_packs_epi32(_mm_cmpeq_epi32(low, keys), _mm_cmpeq_epi32(high, keys));
    return (uint32_t)_mm_movemask_epi8(_mm_packs_epi16(empty, equal));
#else
    uint32_t look = 0;
    for (unsigned word = 0; word < RGM_BUCKET_WORDS; word++) {
        look |= (uint32_t)(bucket->words[word] == 0) << word |
                (uint32_t)(bucket->words[word] == key) << (RGM_BUCKET_WORDS + word);
    }
    return look;
#endif
}

/* Fills the first empty place that a look found. */
RGM_INLINE void rgm_bucket_put(rgm_bucket *bucket, uint32_t look, uint32_t key)
{
    bucket->words[__builtin_ctz(look)] = key;
}

/* For a bucket with no list. */
RGM_INLINE void rgm_bucket_drop(rgm_bucket *bucket, uint32_t key)
{
#pragma GCC unroll 1
    for (size_t word = 0; word < RGM_BUCKET_WORDS; word++) {
        bucket->words[word] &= -(uint32_t)(bucket->words[word] != key);
    }
}

RGM_INLINE bool rgm_probe_finds(const rgm_edge_set *set, rgm_probe probe)
{
    uint32_t look = rgm_bucket_look(&set->table[probe.bucket], probe.key);
    return look & RGM_KEY_FOUND ||
           (__builtin_expect(!(look & RGM_NO_LIST), 0) && rgm_spill_has(set, probe));
}

/* The edge must be absent. */
RGM_INLINE void rgm_probe_add(const rgm_edge_set *set, rgm_probe probe)
{
    rgm_bucket *bucket = &set->table[probe.bucket];
    uint32_t empty = rgm_bucket_look(bucket, probe.key) & RGM_EMPTY_PLACES;
    if (__builtin_expect(empty != 0, 1)) {
        rgm_bucket_put(bucket, empty, probe.key);
    } else {
        rgm_spill_add(set, probe);
    }
}

/* The edge must be present. */
RGM_INLINE void rgm_probe_remove(const rgm_edge_set *set, rgm_probe probe)
{
    rgm_bucket *bucket = &set->table[probe.bucket];
    if (__builtin_expect(bucket->words[RGM_BUCKET_LIST] == 0, 1)) {
        rgm_bucket_drop(bucket, probe.key);
    } else {
        rgm_spill_remove(set, probe);
    }
}

/* u and v differ, unless the set may hold self-loops. */
RGM_INLINE bool rgm_edge_set_has(const rgm_edge_set *set, rgm_node u, rgm_node v)
{
    return set->cells ? *rgm_edge_cell(set, u, v, set->directed)
                      : rgm_probe_finds(set, rgm_probe_of(set, u, v, set->directed));
}

/* Adds an absent edge, or removes a present one. */
RGM_INLINE void rgm_edge_set_put(const rgm_edge_set *set, rgm_node u, rgm_node v, bool present)
{
    if (set->cells) {
        *rgm_edge_cell(set, u, v, set->directed) = present;
        return;
    }
    rgm_probe probe = rgm_probe_of(set, u, v, set->directed);
    if (present) {
        rgm_probe_add(set, probe);
    } else {
        rgm_probe_remove(set, probe);
    }
}

/* Replaces a-b and c-d, which are present, with a-d and c-b, which are not. */
RGM_INLINE void rgm_edge_set_swap(const rgm_edge_set *set, rgm_node a, rgm_node b, rgm_node c,
                                  rgm_node d)
{
    if (set->cells) {
        /* A local copy, which the compiler need not reload after each store. */
        const rgm_edge_set copy = *set;
        *rgm_edge_cell(&copy, a, b, copy.directed) = false;
        *rgm_edge_cell(&copy, c, d, copy.directed) = false;
        *rgm_edge_cell(&copy, a, d, copy.directed) = true;
        *rgm_edge_cell(&copy, c, b, copy.directed) = true;
        return;
    }
    rgm_probe_remove(set, rgm_probe_of(set, a, b, set->directed));
    rgm_probe_remove(set, rgm_probe_of(set, c, d, set->directed));
    rgm_probe_add(set, rgm_probe_of(set, a, d, set->directed));
    rgm_probe_add(set, rgm_probe_of(set, c, b, set->directed));
}

#endif
