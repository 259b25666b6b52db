/* A counting sort in two steps, both parallel and both within the cache: each chunk of edges is
 * sorted by bucket of lesser nodes, then each bucket gathers its rows and merges their repeats. */
#include "motif/dyads.h"

#include "core/pace.h"
#include "core/parallel.h"

#include <string.h>

enum {
    MAX_NODES = 1 << 30,
    CHUNK_EDGES = 1 << 12, /* Their records wait on the stack. */
    MAX_BUCKETS = 32,      /* More would shorten the runs that a bucket reads from each chunk. */
    ONE_BUCKET_SHIFT = 14, /* The rows of so many nodes fit in the cache as they are. */
    STEPS_PER_POLL = 1 << 20,
    NANOSECONDS_PER_EDGE = 3 /* For each step. */
};

typedef struct {
    rgm_node lesser;
    rgm_dyad dyad;
} record;

typedef struct {
    uint32_t start;
    uint32_t longest_row;
    uint64_t pairs;
    uint64_t mutual_pairs;
    uint64_t loops;
} bucket_summary;

typedef struct {
    const rgm_graph *graph;
    rgm_dyads *dyads;
    uint64_t chunks;
    uint32_t shift; /* From a node to its bucket. */
    uint32_t buckets;
    record *records;
    uint16_t (*runs)[MAX_BUCKETS + 1]; /* Where each bucket starts within each chunk. */
    uint8_t *links;                    /* n for each worker; zero between rows. */
    bucket_summary summaries[MAX_BUCKETS];
} builder;

/* Task 0 counts the sources and task 1 the targets, loops and repeats included. */
static rgm_status count_ends(rgm_context *worker, void *shared, uint64_t side)
{
    const builder *build = shared;
    const rgm_node *ends = build->graph->ends;
    uint32_t *degrees = side ? build->dyads->in_degrees : build->dyads->out_degrees;
    RGM_TRY(rgm_zero_polled(worker, degrees, build->dyads->n * sizeof *degrees));
    RGM_FOR_POLLED (worker, edge, build->graph->edges) {
        degrees[ends[2 * edge + side]]++;
    }
    return RGM_OK;
}

/* A float's exponent and first three bits: eight levels to each doubling of the degree. */
RGM_KERNEL(void, find_levels, (n, out, in, levels), size_t n, const uint32_t *out,
           const uint32_t *in, uint8_t *restrict levels)
{
    for (size_t node = 0; node < n; node++) {
        union {
            float real;
            uint32_t bits;
        } degree = {.real = (float)(int32_t)((out[node] + in[node] + 1) & INT32_MAX)};
        levels[node] = (uint8_t)((degree.bits >> 20) - (127 << 3));
    }
}

RGM_KERNEL(void, orient, (ends, count, levels, records), const rgm_node *ends, size_t count,
           const uint8_t *levels, record *restrict records)
{
    /* Apart from the look-ups, so that the rest is vectorised. */
    uint8_t end_levels[2 * CHUNK_EDGES];
    for (size_t i = 0; i < count; i++) {
        end_levels[2 * i] = levels[ends[2 * i]];
        end_levels[2 * i + 1] = levels[ends[2 * i + 1]];
    }
    for (size_t i = 0; i < count; i++) {
        rgm_node source = ends[2 * i];
        rgm_node target = ends[2 * i + 1];
        uint32_t backward = end_levels[2 * i] + (source > target) > end_levels[2 * i + 1];
        rgm_node swap = (source ^ target) & -backward;
        records[i] = (record){source ^ swap, rgm_dyad_to(target ^ swap, RGM_LINK_OUT + backward)};
    }
}

static rgm_status sort_chunk(rgm_context *worker, void *shared, uint64_t chunk)
{
    const builder *build = shared;
    uint64_t first = chunk * CHUNK_EDGES;
    size_t count = rgm_min(CHUNK_EDGES, build->graph->edges - first);
    record *sorted = build->records + first;
    record waiting[CHUNK_EDGES];
    orient[worker->isa](build->graph->ends + 2 * first, count, build->dyads->levels,
                        build->buckets == 1 ? sorted : waiting);
    /* Worked out here, since the next chunk's runs share a cache line with these. */
    uint16_t runs[MAX_BUCKETS + 1] = {0};
    if (build->buckets == 1) {
        runs[1] = (uint16_t)count;
    } else {
        uint32_t shift = build->shift;
        uint32_t sizes[MAX_BUCKETS] = {0};
        uint16_t places[CHUNK_EDGES];
        for (size_t i = 0; i < count; i++) {
            __builtin_prefetch(sorted + i, 1);
            places[i] = (uint16_t)sizes[waiting[i].lesser >> shift]++;
        }
        for (uint32_t bucket = 0; bucket < build->buckets; bucket++) {
            runs[bucket + 1] = (uint16_t)(runs[bucket] + sizes[bucket]);
        }
        for (size_t i = 0; i < count; i++) {
            sorted[runs[waiting[i].lesser >> shift] + places[i]] = waiting[i];
        }
    }
    memcpy(build->runs[chunk], runs, sizeof runs);
    return RGM_OK;
}

/* Counts the bucket's records in their rows' lengths and, if `place` is set, stores them there. */
RGM_INLINE rgm_status visit_records(rgm_context *worker, const builder *build, uint64_t bucket,
                                    bool place)
{
    rgm_dyad_row *rows = build->dyads->rows;
    rgm_dyad *entries = build->dyads->entries;
    for (uint64_t chunk = 0; chunk < build->chunks; chunk++) {
        const record *records = build->records + chunk * CHUNK_EDGES;
        if (chunk + 2 < build->chunks) {
            const record *later = records + 2 * CHUNK_EDGES + build->runs[chunk + 2][bucket];
            for (size_t line = 0; line < 8; line++) {
                __builtin_prefetch(later + 8 * line);
            }
        }
        for (size_t i = build->runs[chunk][bucket], end = build->runs[chunk][bucket + 1]; i < end;
             i++) {
            rgm_dyad_row *row = &rows[records[i].lesser];
            uint32_t position = row->length++;
            if (place) {
                entries[row->start + position] = records[i].dyad;
            }
        }
        if ((chunk + 1) % (STEPS_PER_POLL / CHUNK_EDGES) == 0) {
            RGM_TRY(rgm_poll(worker));
        }
    }
    return RGM_OK;
}

/* The greater node may be in another worker's bucket. */
static void add_to_degree(uint32_t *degree, int change)
{
    __atomic_fetch_add(degree, (uint32_t)change, __ATOMIC_RELAXED);
}

/* Leaves one entry for each neighbour, and takes loops and repeats out of the degrees. */
static void merge_row(const rgm_dyads *dyads, rgm_node node, uint8_t *links,
                      bucket_summary *summary)
{
    rgm_dyad *row = dyads->entries + dyads->rows[node].start;
    uint32_t length = dyads->rows[node].length;
    uint32_t kept = 0;
    links[node] = RGM_LINK_MUTUAL;
    for (uint32_t i = 0; i < length; i++) {
        rgm_node neighbor = rgm_dyad_node(row[i]);
        uint32_t link = rgm_dyad_link(row[i]);
        uint32_t known = links[neighbor];
        links[neighbor] = (uint8_t)(known | link);
        if (known == 0) {
            row[kept++] = row[i];
        } else if (known & link) {
            add_to_degree(&dyads->out_degrees[link == RGM_LINK_OUT ? node : neighbor], -1);
            add_to_degree(&dyads->in_degrees[link == RGM_LINK_OUT ? neighbor : node], -1);
            summary->loops += neighbor == node;
        } else {
            add_to_degree(&dyads->mutual_degrees[node], 1);
            add_to_degree(&dyads->mutual_degrees[neighbor], 1);
            summary->mutual_pairs++;
        }
    }
    links[node] = 0;
    for (uint32_t i = 0; i < kept; i++) {
        rgm_node neighbor = rgm_dyad_node(row[i]);
        row[i] |= links[neighbor];
        links[neighbor] = 0;
    }
    dyads->rows[node].length = kept;
    summary->pairs += kept;
    summary->longest_row = (uint32_t)rgm_max(summary->longest_row, kept);
}

static rgm_status fill_bucket(rgm_context *worker, void *shared, uint64_t bucket)
{
    builder *build = shared;
    const rgm_dyads *dyads = build->dyads;
    bucket_summary summary = build->summaries[bucket];
    rgm_node first = (rgm_node)(bucket << build->shift);
    rgm_node last = (rgm_node)rgm_min((bucket + 1) << build->shift, dyads->n);
    memset(dyads->rows + first, 0, (last - first) * sizeof *dyads->rows);
    RGM_TRY(visit_records(worker, build, bucket, false));
    for (uint32_t node = first, start = summary.start; node < last; node++) {
        uint32_t length = dyads->rows[node].length;
        dyads->rows[node] = (rgm_dyad_row){.start = start};
        start += length;
    }
    RGM_TRY(visit_records(worker, build, bucket, true));
    uint64_t steps = 0;
    for (rgm_node node = first; node < last; node++) {
        steps += dyads->rows[node].length + 1;
        merge_row(dyads, node, build->links + (size_t)worker->worker * dyads->n, &summary);
        if (steps > STEPS_PER_POLL) {
            steps = 0;
            RGM_TRY(rgm_poll(worker));
        }
    }
    build->summaries[bucket] = summary;
    return RGM_OK;
}

static void summarise(const builder *build, rgm_dyads *dyads)
{
    for (uint32_t bucket = 0; bucket < build->buckets; bucket++) {
        const bucket_summary *summary = &build->summaries[bucket];
        dyads->pairs += summary->pairs;
        dyads->mutual_pairs += summary->mutual_pairs;
        dyads->counts.loops += summary->loops;
        dyads->longest_row = (uint32_t)rgm_max(dyads->longest_row, summary->longest_row);
    }
    dyads->counts.edges = dyads->pairs + (build->graph->directed ? dyads->mutual_pairs : 0);
    dyads->counts.repeats = build->graph->edges - dyads->counts.edges - dyads->counts.loops;
}

static rgm_status fill(rgm_context *context, const rgm_graph *graph, rgm_dyads *dyads)
{
    builder build = {.graph = graph,
                     .dyads = dyads,
                     .chunks = rgm_divide_up(graph->edges, CHUNK_EDGES),
                     .shift = graph->n >> ONE_BUCKET_SHIFT ? 0 : ONE_BUCKET_SHIFT};
    while (graph->n > (uint64_t)MAX_BUCKETS << build.shift) {
        build.shift++;
    }
    build.buckets = (uint32_t)rgm_divide_up(graph->n, UINT64_C(1) << build.shift);
    uint32_t workers =
        rgm_worker_count(context, build.buckets, NANOSECONDS_PER_EDGE * (double)graph->edges);
    RGM_POOL(pool);
    build.records = rgm_pool_array(context, &pool, graph->edges, sizeof *build.records);
    build.runs = rgm_pool_array(context, &pool, build.chunks, sizeof *build.runs);
    build.links = rgm_pool_zeroed(context, &pool, workers * graph->n, sizeof *build.links);
    RGM_TRY(pool.status);

    const char *stage = "sorting edges";
    RGM_TRY(rgm_parallel_for(context, stage, 2, workers > 1 ? 2 : 1, count_ends, &build));
    find_levels[context->isa](graph->n, dyads->out_degrees, dyads->in_degrees, dyads->levels);
    RGM_TRY(rgm_parallel_for(context, stage, build.chunks, workers, sort_chunk, &build));
    for (uint64_t chunk = 0; chunk < build.chunks; chunk++) {
        for (uint32_t bucket = 0; bucket < build.buckets; bucket++) {
            build.summaries[bucket].start += build.runs[chunk][bucket];
        }
    }
    RGM_TRY(rgm_parallel_for(context, stage, build.buckets, workers, fill_bucket, &build));
    summarise(&build, dyads);
    return RGM_OK;
}

rgm_status rgm_dyads_build(rgm_context *context, const rgm_graph *graph, rgm_pool *pool,
                           rgm_dyads *dyads)
{
    uint64_t n = graph->n;
    if (n > MAX_NODES || graph->edges > UINT32_MAX) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "the graph has %" PRIu64 " nodes and %" PRIu64
                        " edges; a census takes at most 2^30 nodes and 2^32-1 edges",
                        n, graph->edges);
    }
    *dyads = (rgm_dyads){.n = (uint32_t)n, .entry_count = graph->edges};
    dyads->rows = rgm_pool_array(context, pool, n, sizeof *dyads->rows);
    dyads->entries = rgm_pool_array(context, pool, graph->edges, sizeof *dyads->entries);
    dyads->levels = rgm_pool_array(context, pool, n, sizeof *dyads->levels);
    dyads->out_degrees = rgm_pool_array(context, pool, n, sizeof(uint32_t));
    dyads->in_degrees = rgm_pool_array(context, pool, n, sizeof(uint32_t));
    dyads->mutual_degrees = rgm_pool_zeroed(context, pool, n, sizeof(uint32_t));
    RGM_TRY(pool->status);
    return fill(context, graph, dyads);
}
