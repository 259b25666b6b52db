/* A radix sort in two stages, so that no write goes to a random place in memory. The first deals
 * the arcs into buckets of consecutive rows, straight into the final array: an arc is one 32-bit
 * key, with its neighbour in the low bits and its row's place in the bucket above them. The second
 * sorts each bucket while it is in cache. Both are stable, so edges that come in order need no
 * passes over the neighbour's bits. */
#include "graph/rows.h"

#include "core/pace.h"
#include "core/parallel.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* Wider digits save passes, but their counters and write positions leave the first cache. */
    MOST_DIGIT_BITS = 11,
    FEWEST_DIGIT_BITS = 4,
    /* A bucket and its scratch should fit in the second cache. */
    KEYS_PER_BUCKET = 1 << 16,
    /* Up to this many rows, a cache line of each fits in the last-level cache. Rows that need no
     * sorting are then filled directly, with no buckets. */
    MOST_ROWS_IN_ONE_STAGE = 1 << 18,
    /* Two stages cost more, but threads can share them. That pays from this many rows each. */
    ROWS_PER_THREAD = 1 << 14,
    WHOLE_KEY = 32,
    EDGES_PER_CHUNK = 1 << 11,
    ROWS_PER_TASK = 1 << 12,
    KEYS_AHEAD = 16,
    STREAMS = 4,
    NANOSECONDS_PER_KEY = 2
};

/* Each bit says that the edge array is not in some order. The comments describe the order. */
enum {
    NOT_BY_SOURCE = 1, /* Strictly increasing by source, then target. */
    NOT_BY_TARGET = 2,
    NOT_UPWARD = 4, /* No source is above its target. */
    NOT_DOWNWARD = 8
};

typedef struct {
    uint32_t *keys;
    size_t capacity;
} scratch;

typedef struct {
    const rgm_graph *graph;
    uint32_t direction;
    const uint8_t *levels;
    unsigned link_bits;
    rgm_adjacency *rows;

    unsigned neighbor_bits;
    unsigned row_bits; /* A bucket has 2^row_bits rows. */
    uint64_t buckets;
    uint64_t buckets_per_task;
    uint32_t workers;
    uint64_t *cursors; /* For each worker's share of the edges, one for each bucket. */
    scratch *scratches;
    bool sorts_neighbors;

    atomic_uint disorder;
    atomic_uint_fast64_t loops;
    atomic_bool repeats;
} builder;

static unsigned bit_length(uint64_t value)
{
    return value ? 64 - (unsigned)__builtin_clzll(value) : 0;
}

RGM_KERNEL(uint32_t, count_loops, (ends, edges), const rgm_node *ends, size_t edges)
{
    uint32_t loops = 0;
    for (size_t edge = 0; edge < edges; edge++) {
        loops += ends[2 * edge] == ends[2 * edge + 1];
    }
    return loops;
}

RGM_KERNEL(unsigned, find_disorder, (ends, edges), const rgm_node *ends, size_t edges)
{
    unsigned found = 0;
    for (size_t edge = 1; edge < edges; edge++) {
        rgm_node last_source = ends[2 * edge - 2];
        rgm_node last_target = ends[2 * edge - 1];
        rgm_node source = ends[2 * edge];
        rgm_node target = ends[2 * edge + 1];
        bool by_source =
            (source > last_source) | ((source == last_source) & (target > last_target));
        bool by_target =
            (target > last_target) | ((target == last_target) & (source > last_source));
        bool upward = (source <= target) & (last_source <= last_target);
        bool downward = (source >= target) & (last_source >= last_target);
        found |= (by_source ? 0 : NOT_BY_SOURCE) | (by_target ? 0 : NOT_BY_TARGET) |
                 (upward ? 0 : NOT_UPWARD) | (downward ? 0 : NOT_DOWNWARD);
    }
    return found;
}

/* Whether each row's neighbours arrive in increasing order, with no repeats but those of loops. */
static bool arrive_in_order(const builder *build, unsigned disorder)
{
    bool sorted = !(disorder & NOT_BY_SOURCE) || !(disorder & NOT_BY_TARGET);
    bool one_way = !(disorder & NOT_UPWARD) || !(disorder & NOT_DOWNWARD);
    return sorted && (one_way || build->direction != RGM_ALL);
}

RGM_INLINE void visit_arc(bool store, unsigned row_bits, unsigned neighbor_bits, uint64_t *cursors,
                          uint32_t *keys, uint64_t row, rgm_node neighbor)
{
    uint64_t position = cursors[row >> row_bits]++;
    if (store) {
        __builtin_prefetch(keys + position + KEYS_AHEAD, 1);
        keys[position] = (uint32_t)(row << neighbor_bits) | neighbor;
    }
}

/* Advances the cursor of each arc's bucket and, with `store`, writes its key there. */
RGM_INLINE void visit_arcs(bool store, const builder *build, uint64_t *cursors,
                           const rgm_node *ends, size_t edges)
{
    unsigned row_bits = build->row_bits;
    unsigned neighbor_bits = build->neighbor_bits;
    uint32_t *keys = build->rows->neighbors;
    const uint8_t *levels = build->levels;
    if (levels) {
        unsigned link_bits = build->link_bits;
        uint32_t link_mask = (1U << link_bits) - 1;
        for (size_t end = 0; end < 2 * edges; end += 2) {
            uint64_t source = (uint64_t)levels[ends[end]] << 32 | ends[end];
            uint64_t target = (uint64_t)levels[ends[end + 1]] << 32 | ends[end + 1];
            uint32_t link = (1U + (source > target)) & link_mask;
            visit_arc(store, row_bits, neighbor_bits, cursors, keys,
                      (rgm_node)rgm_min(source, target),
                      (rgm_node)rgm_max(source, target) << link_bits | link);
        }
    } else if (build->direction == RGM_ALL) {
        for (size_t end = 0; end < 2 * edges; end += 2) {
            rgm_node source = ends[end];
            rgm_node target = ends[end + 1];
            visit_arc(store, row_bits, neighbor_bits, cursors, keys, source, target);
            visit_arc(store, row_bits, neighbor_bits, cursors, keys, target, source);
        }
    } else {
        for (size_t end = build->direction == RGM_IN; end < 2 * edges; end += 2) {
            visit_arc(store, row_bits, neighbor_bits, cursors, keys, ends[end], ends[end ^ 1]);
        }
    }
}

RGM_KERNEL(void, count_arcs, (build, cursors, ends, edges), const builder *build, uint64_t *cursors,
           const rgm_node *ends, size_t edges)
{
    if (build->buckets == 1) {
        cursors[0] += build->direction == RGM_ALL ? 2 * edges : edges;
    } else {
        visit_arcs(false, build, cursors, ends, edges);
    }
}

RGM_KERNEL(void, store_arcs, (build, cursors, ends, edges), const builder *build, uint64_t *cursors,
           const rgm_node *ends, size_t edges)
{
    visit_arcs(true, build, cursors, ends, edges);
}

static uint64_t *cursors_of(const builder *build, uint64_t share)
{
    /* The spare cursors keep two shares off one cache line. */
    return build->cursors + share * (build->buckets + KEYS_AHEAD);
}

static rgm_status survey_share(rgm_context *worker, void *shared, uint64_t share)
{
    builder *build = shared;
    const rgm_graph *graph = build->graph;
    uint64_t last = rgm_share_start(graph->edges, share + 1, build->workers);
    uint64_t loops = 0;
    unsigned disorder = 0;
    for (uint64_t first = rgm_share_start(graph->edges, share, build->workers); first < last;
         first += EDGES_PER_CHUNK) {
        RGM_TRY(rgm_poll(worker));
        const rgm_node *ends = graph->ends + 2 * first;
        size_t edges = rgm_min(EDGES_PER_CHUNK, last - first);
        count_arcs[worker->isa](build, cursors_of(build, share), ends, edges);
        if (build->levels) {
            continue;
        }
        loops += graph->known_simple ? 0 : count_loops[worker->isa](ends, edges);
        if (arrive_in_order(build, disorder)) {
            disorder |= find_disorder[worker->isa](ends, edges + (first + edges < graph->edges));
        }
    }
    atomic_fetch_add(&build->loops, loops);
    atomic_fetch_or(&build->disorder, disorder);
    return RGM_OK;
}

static rgm_status deal_share(rgm_context *worker, void *shared, uint64_t share)
{
    const builder *build = shared;
    const rgm_graph *graph = build->graph;
    uint64_t first = rgm_share_start(graph->edges, share, build->workers);
    uint64_t count = rgm_share_start(graph->edges, share + 1, build->workers) - first;
    for (uint64_t done = 0, edges = 0; done < count; done += edges) {
        RGM_TRY(rgm_poll(worker));
        edges = rgm_min(EDGES_PER_CHUNK, rgm_run_end(done, count) - done);
        store_arcs[worker->isa](build, cursors_of(build, share), graph->ends + 2 * (first + done),
                                edges);
    }
    return RGM_OK;
}

/* Advances the position of each key's digit and, unless `to` is NULL, copies the key there. */
RGM_KERNEL(void, advance_digits, (from, to, count, shift, mask, positions),
           const uint32_t *restrict from, uint32_t *restrict to, size_t count, unsigned shift,
           uint32_t mask, uint64_t *restrict positions)
{
    if (to) {
#pragma GCC unroll 4
        for (size_t i = 0; i < count; i++) {
            to[positions[(uint64_t)from[i] >> shift & mask]++] = from[i];
        }
        return;
    }
    /* Neighbouring keys often share a digit, and would wait on one counter. */
    size_t stride = count / STREAMS;
    for (size_t i = 0; i < stride; i++) {
        for (size_t stream = 0; stream < STREAMS; stream++) {
            __builtin_prefetch(from + stream * stride + i + 8 * KEYS_AHEAD);
            positions[(uint64_t)from[stream * stride + i] >> shift & mask]++;
        }
    }
    for (size_t i = STREAMS * stride; i < count; i++) {
        positions[(uint64_t)from[i] >> shift & mask]++;
    }
}

/* Two arrays of `count` keys, which swap at each pass. */
typedef struct {
    uint32_t *keys;
    uint32_t *spare;
    uint64_t count;
    uint64_t ends[1 << MOST_DIGIT_BITS]; /* Where each digit of the last pass ends. */
} sorter;

static rgm_status advance_all(rgm_context *context, sorter *sort, uint32_t *to, unsigned shift,
                              unsigned bits)
{
    for (uint64_t first = 0; first < sort->count; first += RGM_STEPS_PER_POLL) {
        if (first > 0) {
            RGM_TRY(rgm_poll(context));
        }
        advance_digits[context->isa](sort->keys + first, to,
                                     rgm_min(RGM_STEPS_PER_POLL, sort->count - first), shift,
                                     (1U << bits) - 1, sort->ends);
    }
    return RGM_OK;
}

static rgm_status sort_by_digit(rgm_context *context, sorter *sort, unsigned shift, unsigned bits)
{
    memset(sort->ends, 0, sizeof *sort->ends << bits);
    RGM_TRY(advance_all(context, sort, NULL, shift, bits));
    uint64_t start = 0;
    for (size_t digit = 0; digit < (size_t)1 << bits; digit++) {
        uint64_t count = sort->ends[digit];
        sort->ends[digit] = start;
        start += count;
    }
    uint32_t *sorted = sort->spare;
    RGM_TRY(advance_all(context, sort, sorted, shift, bits));
    sort->spare = sort->keys;
    sort->keys = sorted;
    return RGM_OK;
}

/* Writes the low bits of the sorted `keys` to `neighbors`, which may be the same array. Returns
 * whether two keys are equal. */
RGM_KERNEL(bool, unpack, (keys, count, mask, neighbors), const uint32_t *keys, size_t count,
           uint32_t mask, rgm_node *neighbors)
{
    uint32_t equal = 0;
    for (size_t i = 1; i < count; i++) {
        equal |= keys[i] == keys[i - 1];
    }
    /* Two loops, since the compiler will not vectorise one whose arrays may or may not be the same.
     */
    for (size_t i = 0; keys == neighbors && i < count; i++) {
        neighbors[i] &= mask;
    }
    for (size_t i = 0; keys != neighbors && i < count; i++) {
        neighbors[i] = keys[i] & mask;
    }
    return equal;
}

static rgm_status sort_bucket(rgm_context *worker, builder *build, uint64_t bucket)
{
    const uint64_t *bucket_ends = cursors_of(build, build->workers - 1);
    uint64_t start = bucket > 0 ? bucket_ends[bucket - 1] : 0;
    sorter sort;
    sort.keys = build->rows->neighbors + start;
    sort.count = bucket_ends[bucket] - start;
    scratch *spare = &build->scratches[worker->worker];
    RGM_TRY(rgm_reserve(worker, &spare->keys, &spare->capacity, sort.count, sizeof *spare->keys));
    sort.spare = spare->keys;

    unsigned bits = build->neighbor_bits;
    uint64_t widest = rgm_min(rgm_max(bit_length(sort.count), FEWEST_DIGIT_BITS), MOST_DIGIT_BITS);
    uint64_t passes = build->sorts_neighbors && sort.count > 1 ? rgm_divide_up(bits, widest) : 0;
    for (unsigned shift = 0; passes > 0; passes--) {
        unsigned width = (unsigned)rgm_divide_up(bits - shift, passes);
        RGM_TRY(sort_by_digit(worker, &sort, shift, width));
        shift += width;
    }
    RGM_TRY(sort_by_digit(worker, &sort, bits, build->row_bits));
    if (unpack[worker->isa](sort.keys, sort.count, (uint32_t)((UINT64_C(1) << bits) - 1),
                            build->rows->neighbors + start)) {
        atomic_store_explicit(&build->repeats, true, memory_order_relaxed);
    }
    uint64_t first_row = bucket << build->row_bits;
    uint64_t rows = rgm_min(UINT64_C(1) << build->row_bits, build->graph->n - first_row);
    for (uint64_t row = 0; row < rows; row++) {
        build->rows->offsets[first_row + row + 1] = start + sort.ends[row];
    }
    return RGM_OK;
}

static rgm_status sort_buckets(rgm_context *worker, void *shared, uint64_t task)
{
    builder *build = shared;
    uint64_t last = rgm_min((task + 1) * build->buckets_per_task, build->buckets);
    for (uint64_t bucket = task * build->buckets_per_task; bucket < last; bucket++) {
        RGM_TRY(sort_bucket(worker, build, bucket));
    }
    return RGM_OK;
}

static void plan(rgm_context *context, builder *build, uint64_t keys)
{
    uint64_t n = build->graph->n;
    double nanoseconds = (double)keys * NANOSECONDS_PER_KEY;
    bool one_stage = build->levels && n <= MOST_ROWS_IN_ONE_STAGE &&
                     rgm_worker_count(context, n / ROWS_PER_THREAD, nanoseconds) == 1;
    build->neighbor_bits = one_stage ? WHOLE_KEY : bit_length(rgm_max(n, 1) - 1) + build->link_bits;
    uint64_t rows_that_fit = rgm_max(n * KEYS_PER_BUCKET / rgm_max(keys, 1), 1);
    build->row_bits =
        (unsigned)rgm_min(rgm_min(bit_length(rows_that_fit) - 1, MOST_DIGIT_BITS),
                          rgm_min(build->neighbor_bits, WHOLE_KEY - build->neighbor_bits));
    build->buckets = rgm_divide_up(n, UINT64_C(1) << build->row_bits);
    build->buckets_per_task = rgm_max(rgm_min(rows_that_fit, ROWS_PER_TASK) >> build->row_bits, 1);
    /* The workers' cursors stay small beside the keys. */
    build->workers =
        rgm_worker_count(context, keys / (KEYS_AHEAD * (build->buckets + 1)), nanoseconds);
}

static void place_buckets(const builder *build)
{
    uint64_t start = 0;
    for (uint64_t bucket = 0; bucket < build->buckets; bucket++) {
        for (uint32_t share = 0; share < build->workers; share++) {
            uint64_t count = cursors_of(build, share)[bucket];
            cursors_of(build, share)[bucket] = start;
            start += count;
        }
    }
}

static rgm_status build_rows(rgm_context *context, builder *build)
{
    static const char stage[] = "sorting edges";
    const rgm_graph *graph = build->graph;
    rgm_adjacency *rows = build->rows;
    uint64_t keys = build->direction == RGM_ALL ? 2 * graph->edges : graph->edges;
    plan(context, build, keys);
    uint32_t workers = build->workers;
    rows->n = graph->n;
    rows->offsets = rgm_pool_array(context, &rows->memory, graph->n + 1, sizeof *rows->offsets);
    rows->neighbors = rgm_pool_array(context, &rows->memory, keys, sizeof *rows->neighbors);
    RGM_TRY(rows->memory.status);
    rows->offsets[0] = 0;
    RGM_POOL(pool);
    build->cursors =
        rgm_pool_zeroed(context, &pool, workers * (build->buckets + KEYS_AHEAD), sizeof(uint64_t));
    build->scratches = rgm_pool_zeroed(context, &pool, workers, sizeof(scratch));
    RGM_TRY(pool.status);

    RGM_TRY(rgm_parallel_for(context, stage, workers, workers, survey_share, build));
    build->sorts_neighbors = !build->levels && !arrive_in_order(build, build->disorder);
    place_buckets(build);
    RGM_TRY(rgm_parallel_for(context, stage, workers, workers, deal_share, build));
    if (build->neighbor_bits == WHOLE_KEY && build->levels) {
        return rgm_copy_polled(context, rows->offsets + 1, cursors_of(build, workers - 1),
                               graph->n * sizeof *rows->offsets);
    }
    uint64_t tasks = rgm_divide_up(build->buckets, build->buckets_per_task);
    rgm_status status = rgm_parallel_for(context, stage, tasks, workers, sort_buckets, build);
    for (uint32_t worker = 0; worker < workers; worker++) {
        free(build->scratches[worker].keys);
    }
    rows->loops = build->loops;
    rows->has_repeats = build->repeats;
    return status;
}

rgm_status rgm_build_rows(rgm_context *context, const rgm_graph *graph, uint32_t direction,
                          rgm_adjacency *adjacency)
{
    builder build = {.graph = graph, .direction = direction, .rows = adjacency};
    return build_rows(context, &build);
}

rgm_status rgm_build_oriented_rows(rgm_context *context, const rgm_graph *graph,
                                   const uint8_t *levels, bool with_links, rgm_adjacency *adjacency)
{
    builder build = {.graph = graph,
                     .direction = RGM_OUT,
                     .levels = levels,
                     .link_bits = with_links ? 2 : 0,
                     .rows = adjacency};
    return build_rows(context, &build);
}
