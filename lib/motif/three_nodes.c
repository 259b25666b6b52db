/* The census of size 3, by identities. Only triangles are listed. Each node's degrees count the
 * pairs of links that meet at it, and those that no triangle closes are the open triads. The
 * disconnected triads follow from each joined pair being in n-2 triads. */
#include "core/parallel.h"
#include "motif/methods.h"

#include <string.h>

enum {
    LANES = 16, /* Rows are copied in steps of this, so that most take one step and no branch. */
    BATCH = 1024,
    PREFETCH_DISTANCE = 16,
    NANOSECONDS_PER_TASK = 100 * 1000,
    BATCHES_PER_POLL = 1 << 12,
    LINK_TRIPLES = 64
};

/* Indexed by the links ab, bc and ac, two bits each from the top. */
typedef struct {
    _Alignas(64) uint64_t triangles[LINK_TRIPLES];
    rgm_wide wedges[4][4]; /* By the two links from the middle node. */
} triad_tally;

typedef struct {
    const rgm_dyads *dyads;
    uint64_t tasks;
    uint8_t *links; /* n for each worker: the link from node a to each node. */
    triad_tally *tallies;
} triad_job;

/* Paths a-b-c that wait to be tested, from many rows, so that the test is one long loop. */
typedef struct {
    rgm_dyad last[BATCH + LANES];
    uint8_t first_link[BATCH + LANES];
} path_batch;

RGM_INLINE void close_paths(const path_batch *paths, size_t count, const uint8_t *links,
                            uint64_t *triangles)
{
    uint32_t closed[BATCH + LANES];
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        closed[found] = (uint32_t)i;
        found += links[rgm_dyad_node(paths->last[i])] != 0;
    }
    for (size_t i = 0; i < found; i++) {
        rgm_dyad last = paths->last[closed[i]];
        triangles[(uint32_t)paths->first_link[closed[i]] << 4 | rgm_dyad_link(last) << 2 |
                  links[rgm_dyad_node(last)]]++;
    }
}

/* Asks for the rows that later entries lead to, in two steps: where a row is, then the row. */
RGM_INLINE void prefetch_after(const rgm_dyads *dyads, size_t position)
{
    if (position + 2 * PREFETCH_DISTANCE < dyads->entry_count) {
        const rgm_dyad *soon = dyads->entries + position + PREFETCH_DISTANCE;
        const rgm_dyad *row = dyads->entries + dyads->rows[rgm_dyad_node(*soon)].start;
        __builtin_prefetch(&dyads->rows[rgm_dyad_node(soon[PREFETCH_DISTANCE])]);
        __builtin_prefetch(row);
        __builtin_prefetch(row + LANES - 1);
    }
}

/* Tallies the triangles whose least node has `row`, and returns how many batches that took. */
RGM_INLINE uint64_t close_row(const rgm_dyads *dyads, rgm_dyad_row row, uint8_t *links,
                              uint64_t *triangles)
{
    const rgm_dyad *entries = dyads->entries;
    const rgm_dyad_row *rows = dyads->rows;
    const rgm_dyad *firsts = entries + row.start;
    path_batch paths;
    size_t count = 0;
    uint64_t batches = 1;
    for (size_t i = 0; i < row.length; i++) {
        uint8_t link = (uint8_t)rgm_dyad_link(firsts[i]);
        links[rgm_dyad_node(firsts[i])] = link;
    }
    for (size_t i = 0; i < row.length; i++) {
        rgm_dyad_row next = rows[rgm_dyad_node(firsts[i])];
        prefetch_after(dyads, row.start + i);
        for (size_t done = 0; done < next.length; done += LANES) {
            memcpy(paths.last + count, entries + next.start + done, LANES * sizeof *entries);
            memset(paths.first_link + count, (int)rgm_dyad_link(firsts[i]), LANES);
            count += rgm_min(LANES, next.length - done);
            if (count > BATCH) {
                close_paths(&paths, count, links, triangles);
                count = 0;
                batches++;
            }
        }
    }
    close_paths(&paths, count, links, triangles);
    for (size_t i = 0; i < row.length; i++) {
        links[rgm_dyad_node(firsts[i])] = 0;
    }
    return batches;
}

RGM_KERNEL(rgm_status, tally_triangles, (worker, job, first, last), rgm_context *worker,
           const triad_job *job, size_t first, size_t last)
{
    /* A copy, which stores to the links cannot be thought to change. */
    const rgm_dyads copy = *job->dyads;
    const rgm_dyads *dyads = &copy;
    uint8_t *links = job->links + (size_t)worker->worker * dyads->n;
    uint64_t batches = 0;
    for (size_t node = first; node < last; node++) {
        if (dyads->rows[node].length > 1) {
            batches +=
                close_row(dyads, dyads->rows[node], links, job->tallies[worker->worker].triangles);
        }
        if (batches > BATCHES_PER_POLL) {
            batches = 0;
            RGM_TRY(rgm_poll(worker));
        }
    }
    return RGM_OK;
}

static void tally_wedges(const rgm_dyads *dyads, size_t first, size_t last, triad_tally *tally)
{
    for (size_t node = first; node < last; node++) {
        uint64_t mutual = dyads->mutual_degrees[node];
        uint64_t degrees[] = {[RGM_LINK_OUT] = dyads->out_degrees[node] - mutual,
                              [RGM_LINK_IN] = dyads->in_degrees[node] - mutual,
                              [RGM_LINK_MUTUAL] = mutual};
        for (size_t a = RGM_LINK_OUT; a <= RGM_LINK_MUTUAL; a++) {
            tally->wedges[a][a] += rgm_pairs_among(degrees[a]);
            for (size_t b = RGM_LINK_OUT; b < a; b++) {
                tally->wedges[a][b] += degrees[a] * degrees[b];
            }
        }
    }
}

static rgm_status tally_nodes(rgm_context *worker, void *shared, uint64_t task)
{
    const triad_job *job = shared;
    size_t first = rgm_share_start(job->dyads->n, task, job->tasks);
    size_t last = rgm_share_start(job->dyads->n, task + 1, job->tasks);
    tally_wedges(job->dyads, first, last, &job->tallies[worker->worker]);
    return tally_triangles[worker->isa](worker, job, first, last);
}

static rgm_wide *total_of(const rgm_catalogue *catalogue, rgm_wide *totals, uint32_t ab,
                          uint32_t ac, uint32_t bc)
{
    if (catalogue->directed) {
        return &totals[catalogue->class_of[rgm_triad_code(ab, ac, bc)]];
    }
    return &totals[ab && ac && bc]; /* The path, then the triangle. */
}

static void add_connected(const rgm_catalogue *catalogue, const triad_tally *tally,
                          rgm_wide *totals)
{
    for (uint32_t ab = RGM_LINK_OUT; ab <= RGM_LINK_MUTUAL; ab++) {
        for (uint32_t ac = RGM_LINK_OUT; ac <= RGM_LINK_MUTUAL; ac++) {
            *total_of(catalogue, totals, ab, ac, 0) += tally->wedges[ab][ac];
            for (uint32_t bc = RGM_LINK_OUT; bc <= RGM_LINK_MUTUAL; bc++) {
                uint64_t triangles = tally->triangles[ab << 4 | bc << 2 | ac];
                *total_of(catalogue, totals, ab, ac, bc) += triangles;
                *total_of(catalogue, totals, ab, ac, 0) -= triangles;
                *total_of(catalogue, totals, ab, 0, bc) -= triangles;
                *total_of(catalogue, totals, 0, ac, bc) -= triangles;
            }
        }
    }
}

static void add_disconnected(const rgm_catalogue *catalogue, const rgm_dyads *dyads,
                             rgm_wide *totals)
{
    rgm_wide mutual = (rgm_wide)dyads->mutual_pairs * (dyads->n - 2);
    rgm_wide single = (rgm_wide)dyads->pairs * (dyads->n - 2) - mutual;
    rgm_wide empty = rgm_triples_among(dyads->n);
    for (uint32_t index = 0; index < catalogue->classes; index++) {
        for (uint32_t a = 0; a < 3; a++) {
            uint32_t b = (a + 1) % 3;
            uint32_t both = rgm_arc_code(catalogue, a, b) | rgm_arc_code(catalogue, b, a);
            uint32_t arcs = catalogue->codes[index] & both;
            mutual -= arcs == both ? totals[index] : 0;
            single -= arcs && arcs != both ? totals[index] : 0;
        }
        empty -= totals[index];
    }
    *total_of(catalogue, totals, RGM_LINK_MUTUAL, 0, 0) = mutual;
    *total_of(catalogue, totals, RGM_LINK_OUT, 0, 0) = single;
    *total_of(catalogue, totals, 0, 0, 0) = empty - mutual - single;
}

/* The paths to test are about the pairs times half of the longest row. */
static double rough_cost(const rgm_dyads *dyads)
{
    return (double)dyads->pairs * (4 + 0.25 * dyads->longest_row) + 5.0 * dyads->n;
}

static rgm_status count(rgm_context *context, const rgm_catalogue *catalogue,
                        const rgm_dyads *dyads, rgm_wide *totals)
{
    uint64_t tasks = rgm_min(dyads->n, 1 + (uint64_t)(rough_cost(dyads) / NANOSECONDS_PER_TASK));
    uint32_t workers = rgm_worker_count(context, tasks, rough_cost(dyads));
    RGM_POOL(pool);
    triad_job job = {.dyads = dyads, .tasks = tasks};
    job.links = rgm_pool_zeroed(context, &pool, (uint64_t)workers * dyads->n, sizeof *job.links);
    job.tallies = rgm_pool_zeroed(context, &pool, workers, sizeof *job.tallies);
    RGM_TRY(pool.status);
    RGM_TRY(rgm_parallel_for(context, RGM_CENSUS_STAGE, tasks, workers, tally_nodes, &job));
    for (uint32_t worker = 0; worker < workers; worker++) {
        add_connected(catalogue, &job.tallies[worker], totals);
    }
    if (catalogue->all_triads) {
        add_disconnected(catalogue, dyads, totals);
    }
    return RGM_OK;
}

static rgm_status cost(rgm_context *context, const rgm_catalogue *catalogue, const rgm_dyads *dyads,
                       double *nanoseconds)
{
    (void)context;
    (void)catalogue;
    *nanoseconds = rough_cost(dyads);
    return RGM_OK;
}

const rgm_census_method rgm_three_node_method = {count, cost};
