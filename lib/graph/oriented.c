#include "graph/oriented.h"

#include "core/pace.h"
#include "core/parallel.h"
#include "graph/rows.h"

enum {
    ENDS_PER_TASK = 1 << 17,
    NODES_PER_TASK = 1 << 14,
    MERGED_AT_ONCE = 256
};

/* What one task dropped from its rows when it merged their repeats. */
typedef struct {
    uint64_t entries;
    uint64_t loops;
} losses;

/* One worker's record of where each node is in the row that it is merging. */
typedef struct {
    /* Where each node was last seen, counted from 1 over all the worker's rows. */
    uint32_t *places;
    uint32_t row_start; /* A place below this is from an earlier row, and means "not seen". */
} row_index;

typedef struct {
    const rgm_graph *graph;
    rgm_adjacency *rows;
    uint32_t workers;
    uint64_t sides; /* 2 if sources and targets are tallied apart, and otherwise 1. */
    /* sides * n numbers for each worker: first its counts of the edges' ends at each node, and
     * later the `places` of its row_index. With many multi-edges a count may wrap past 2^32. That
     * can only make the order of the nodes worse, since subtracting the repeats wraps it back. */
    uint32_t *scratch;
    row_index *indexes;
    losses *lost; /* One for each task. */
} orienter;

static uint32_t *scratch_of(const orienter *job, uint32_t worker)
{
    return job->scratch + worker * job->sides * job->graph->n;
}

RGM_INLINE void tally_run(uint64_t sides, const rgm_node *ends, uint64_t first, uint64_t last,
                          uint32_t *tallies)
{
    for (uint64_t end = first; end < last; end += 2) {
        tallies[sides * ends[end]]++;
        tallies[sides * ends[end + 1] + sides - 1]++;
    }
}

static rgm_status tally_ends(rgm_context *worker, void *shared, uint64_t task)
{
    const orienter *job = shared;
    const rgm_node *ends = job->graph->ends;
    uint32_t *tallies = scratch_of(job, worker->worker);
    uint64_t last = rgm_min((task + 1) * ENDS_PER_TASK, 2 * job->graph->edges);
    if (job->sides == 1) {
        tally_run(1, ends, task * ENDS_PER_TASK, last, tallies);
    } else {
        tally_run(2, ends, task * ENDS_PER_TASK, last, tallies);
    }
    return RGM_OK;
}

static rgm_status assign_levels(rgm_context *worker, void *shared, uint64_t task)
{
    (void)worker;
    const orienter *job = shared;
    const rgm_adjacency *rows = job->rows;
    uint64_t first = task * NODES_PER_TASK;
    uint64_t last = rgm_min(first + NODES_PER_TASK, job->graph->n);
    uint32_t *sums = rows->arc_degrees ? rows->arc_degrees : rows->whole_degrees;
    for (uint32_t share = 0; share < job->workers; share++) {
        uint32_t *restrict tallies = scratch_of(job, share);
        for (uint64_t i = job->sides * first, end = job->sides * last; i < end; i++) {
            sums[i] = (share > 0 ? sums[i] : 0) + tallies[i];
            tallies[i] = 0;
        }
    }
    uint32_t *degrees = rows->whole_degrees;
    for (uint64_t node = first; sums != degrees && node < last; node++) {
        degrees[node] = sums[2 * node] + sums[2 * node + 1];
    }
    uint8_t *restrict levels = rows->levels;
    for (uint64_t node = first; node < last; node++) {
        levels[node] = rgm_degree_level(degrees[node]);
    }
    return RGM_OK;
}

/* Subtracts atomically if the work is `shared`, since the node may be in another worker's task. */
RGM_INLINE void lower_degree(bool shared, uint32_t *degree, uint32_t by)
{
    if (shared) {
        __atomic_fetch_sub(degree, by, __ATOMIC_RELAXED);
    } else {
        *degree -= by;
    }
}

/* Accounts for `count` entries that were dropped from the row of `node` as repeats or self-loops:
 * lowers the degrees, and adds each one's link to the entry in `kept` for the same neighbour.
 * Returns how many are self-loops. */
RGM_INLINE uint64_t merge_entries(unsigned shift, const orienter *job, row_index index,
                                  uint64_t node, const uint32_t *dropped, size_t count,
                                  uint32_t *kept)
{
    const rgm_adjacency rows = *job->rows;
    bool shared = job->workers > 1;
    uint64_t loops = 0;
    lower_degree(shared, &rows.whole_degrees[node], (uint32_t)count);
    for (size_t i = 0; i < count; i++) {
        /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): `count` are set. */
        uint64_t neighbor = dropped[i] >> shift;
        loops += neighbor == node;
        lower_degree(shared, &rows.whole_degrees[neighbor], 1);
        if (!shift) {
            continue;
        }
        if (neighbor != node) {
            uint32_t *earlier = &kept[index.places[neighbor] - index.row_start];
            bool is_new_arc = !rgm_dyad_link(*earlier & dropped[i]);
            *earlier |= dropped[i];
            if (is_new_arc) {
                continue;
            }
        }
        uint64_t enters = rgm_dyad_link(dropped[i]) == RGM_LINK_IN;
        lower_degree(shared, &rows.arc_degrees[2 * node + enters], 1);
        lower_degree(shared, &rows.arc_degrees[2 * neighbor + !enters], 1);
    }
    return loops;
}

/* Copies the `count` entries at `row` to `kept`, which is `row` or lies before it, with one entry
 * for each neighbour. Returns how many that leaves. Most rows have no repeat, and need only the
 * first loop. From the first repeat on, the second loop sets repeats aside without a branch. */
RGM_INLINE uint32_t merge_row(unsigned shift, const orienter *job, row_index index, uint64_t node,
                              const uint32_t *row, uint64_t count, uint32_t *kept, uint64_t *loops)
{
    uint32_t length = 0;
    for (; length < count; length++) {
        rgm_node neighbor = row[length] >> shift;
        if (index.places[neighbor] >= index.row_start || neighbor == node) {
            break;
        }
        index.places[neighbor] = index.row_start + length;
        kept[length] = row[length];
    }
    for (uint64_t first = length; first < count; first += MERGED_AT_ONCE) {
        uint32_t dropped[MERGED_AT_ONCE];
        size_t drops = 0;
        for (uint64_t i = first, last = rgm_min(first + MERGED_AT_ONCE, count); i < last; i++) {
            uint32_t entry = dropped[drops] = kept[length] = row[i];
            uint32_t *place = &index.places[entry >> shift];
            uint32_t if_new = -(uint32_t)((*place < index.row_start) & (entry >> shift != node));
            *place ^= (*place ^ (index.row_start + length)) & if_new;
            length -= if_new;
            drops += 1 + if_new;
        }
        if (drops > 0) {
            *loops += merge_entries(shift, job, index, node, dropped, drops, kept);
        }
    }
    return length;
}

/* Each task compacts its own rows. The offsets at its borders, which other tasks read, stay as they
 * are until close_gaps(). */
RGM_INLINE rgm_status merge_task(unsigned shift, rgm_context *worker, const orienter *job,
                                 uint64_t task)
{
    row_index index = job->indexes[worker->worker];
    uint64_t *offsets = job->rows->offsets;
    uint32_t *entries = job->rows->neighbors;
    uint64_t first = task * NODES_PER_TASK;
    uint64_t last = rgm_min(first + NODES_PER_TASK, job->graph->n);
    uint64_t kept = offsets[first];
    uint64_t loops = 0;
    uint64_t spent = 0;
    for (uint64_t node = first, start = kept; node < last; node++) {
        uint64_t end = offsets[node + 1];
        if (kept != start) {
            offsets[node] = kept;
        }
        if (end - start > UINT32_MAX - index.row_start) {
            RGM_TRY(rgm_zero_polled(worker, index.places, job->graph->n * sizeof(uint32_t)));
            index.row_start = 1;
        }
        uint32_t length = merge_row(shift, job, index, node, entries + start, end - start,
                                    entries + kept, &loops);
        index.row_start += length;
        kept += length;
        RGM_TRY(rgm_spend(worker, &spent, end - start));
        start = end;
    }
    job->indexes[worker->worker] = index;
    job->lost[task] = (losses){offsets[last] - kept, loops};
    return RGM_OK;
}

static rgm_status merge_rows(rgm_context *worker, void *shared, uint64_t task)
{
    const orienter *job = shared;
    return job->rows->arc_degrees ? merge_task(RGM_LINK_BITS, worker, job, task)
                                  : merge_task(0, worker, job, task);
}

static rgm_status close_gaps(rgm_context *context, const orienter *job, uint64_t tasks)
{
    rgm_adjacency *rows = job->rows;
    uint64_t gap = 0;
    for (uint64_t task = 0; task < tasks; task++) {
        uint64_t first = task * NODES_PER_TASK;
        uint64_t last = rgm_min(first + NODES_PER_TASK, rows->n);
        if (gap > 0) {
            RGM_TRY(rgm_poll(context));
            rgm_node *entries = rows->neighbors + rows->offsets[first];
            uint64_t count = rows->offsets[last] - job->lost[task].entries - rows->offsets[first];
            memmove(entries - gap, entries, count * sizeof *entries);
            for (uint64_t node = first; node < last; node++) {
                rows->offsets[node] -= gap;
            }
        }
        gap += job->lost[task].entries;
        rows->loops += job->lost[task].loops;
    }
    rows->offsets[rows->n] -= gap;
    return RGM_OK;
}

static rgm_status merge_repeats(rgm_context *context, orienter *job, uint64_t tasks)
{
    RGM_POOL(pool);
    job->indexes = rgm_pool_array(context, &pool, job->workers, sizeof *job->indexes);
    job->lost = rgm_pool_array(context, &pool, tasks, sizeof *job->lost);
    RGM_TRY(pool.status);
    for (uint32_t worker = 0; worker < job->workers; worker++) {
        job->indexes[worker] = (row_index){scratch_of(job, worker), 1};
    }
    RGM_TRY(
        rgm_parallel_for(context, "finding repeated edges", tasks, job->workers, merge_rows, job));
    return close_gaps(context, job, tasks);
}

rgm_status rgm_orient(rgm_context *context, const rgm_graph *graph, bool with_links,
                      rgm_adjacency *rows)
{
    static const char stage[] = "counting degrees";
    uint64_t n = graph->n;
    uint64_t node_tasks = rgm_divide_up(n, NODES_PER_TASK);
    orienter job = {.graph = graph, .rows = rows, .sides = with_links ? 2 : 1};
    job.workers = rgm_worker_count_within(context, 2 * graph->edges / (n + 1), (double)graph->edges,
                                          (double)(job.sides * n * sizeof(uint32_t)));
    rows->whole_degrees = rgm_pool_array(context, &rows->memory, n, sizeof *rows->whole_degrees);
    rows->levels = rgm_pool_array(context, &rows->memory, n, sizeof *rows->levels);
    if (with_links) {
        rows->arc_degrees = rgm_pool_array(context, &rows->memory, 2 * n, sizeof(uint32_t));
    }
    RGM_TRY(rows->memory.status);
    RGM_POOL(pool);
    job.scratch = rgm_pool_touched(context, &pool, job.workers * job.sides * n, sizeof(uint32_t));
    RGM_TRY(pool.status);
    RGM_TRY(rgm_parallel_for(context, stage, rgm_divide_up(2 * graph->edges, ENDS_PER_TASK),
                             job.workers, tally_ends, &job));
    RGM_TRY(rgm_parallel_for(context, stage, node_tasks, job.workers, assign_levels, &job));
    RGM_TRY(rgm_build_oriented_rows(context, graph, rows->levels, with_links, rows));
    rows->loops = 0;
    bool may_repeat = graph->directed || !graph->known_simple;
    return may_repeat ? merge_repeats(context, &job, node_tasks) : RGM_OK;
}

static rgm_status orient_without_links(rgm_context *context, const rgm_graph *graph,
                                       uint32_t direction, rgm_adjacency *rows)
{
    (void)direction;
    return rgm_orient(context, graph, false, rows);
}

rgm_status rgm_graph_oriented(rgm_context *context, const rgm_graph *graph,
                              const rgm_adjacency **oriented)
{
    return rgm_kept_rows(context, graph, RGM_ALL, &rgm_edge_holder(graph)->oriented,
                         orient_without_links, oriented);
}
