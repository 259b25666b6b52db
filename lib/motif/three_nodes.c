/* The census of size 3, by identities. Only triangles are listed. Each node's degrees count the
 * pairs of links that meet at it, and those that no triangle closes are the open triads. The
 * disconnected triads follow from each joined pair being in n-2 triads. A small directed graph,
 * of which a test measures a thousand, has its triangles counted in rows of bits instead. */
#include "core/parallel.h"
#include "motif/methods.h"
#include "motif/triad.h"
#include "stats/triangle_rows.h"

enum {
    NANOSECONDS_PER_TASK = 100 * 1000,
    /* With longer rows of bits, a sparse graph is counted faster by its adjacency. */
    MOST_ROW_WORDS = 8
};

/* An undirected edge counts as an arc that leaves whichever node is in hand. */
typedef struct {
    _Alignas(64) uint64_t triangles[RGM_LINK_TRIPLES];
    rgm_wide wedges[4][4]; /* By the two links from the middle node. */
} triad_tally;

typedef struct {
    const rgm_adjacency *rows;
    uint64_t tasks;
    uint8_t *marks; /* n for each worker. */
    triad_tally *tallies;
} triad_job;

/* `degrees` has a node's number of each kind of link. */
RGM_INLINE void tally_directed_wedges(const uint64_t *degrees, triad_tally *tally)
{
    for (size_t a = RGM_LINK_OUT; a <= RGM_LINK_MUTUAL; a++) {
        tally->wedges[a][a] += rgm_pairs_among(degrees[a]);
        for (size_t b = RGM_LINK_OUT; b < a; b++) {
            tally->wedges[a][b] += degrees[a] * degrees[b];
        }
    }
}

static void tally_wedges(const rgm_adjacency *rows, size_t first, size_t last, triad_tally *tally)
{
    for (size_t node = first; !rows->arc_degrees && node < last; node++) {
        tally->wedges[RGM_LINK_OUT][RGM_LINK_OUT] += rgm_pairs_among(rows->whole_degrees[node]);
    }
    for (size_t node = first; rows->arc_degrees && node < last; node++) {
        uint64_t mutual = rgm_mutual_pairs_at(rows, node);
        uint64_t degrees[] = {[RGM_LINK_OUT] = rows->arc_degrees[2 * node] - mutual,
                              [RGM_LINK_IN] = rows->arc_degrees[2 * node + 1] - mutual,
                              [RGM_LINK_MUTUAL] = mutual};
        tally_directed_wedges(degrees, tally);
    }
}

static rgm_status tally_nodes(rgm_context *worker, void *shared, uint64_t task)
{
    const triad_job *job = shared;
    const rgm_adjacency *rows = job->rows;
    triad_tally *tally = &job->tallies[worker->worker];
    size_t first = rgm_share_start(rows->n, task, job->tasks);
    size_t last = rgm_share_start(rows->n, task + 1, job->tasks);
    tally_wedges(rows, first, last, tally);
    uint64_t triangles;
    RGM_TRY(rgm_search_triangle_rows(worker, rows, first, last,
                                     job->marks + worker->worker * rows->n,
                                     rows->arc_degrees ? tally->triangles : NULL, &triangles));
    if (!rows->arc_degrees) {
        tally->triangles[RGM_LINK_OUT << 4 | RGM_LINK_OUT << 2 | RGM_LINK_OUT] += triangles;
    }
    return RGM_OK;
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
    uint32_t workers = rgm_worker_count_within(context, tasks, rough_cost(dyads), (double)dyads->n);
    RGM_POOL(pool);
    triad_job job = {.rows = &dyads->rows, .tasks = tasks};
    job.marks = rgm_pool_zeroed(context, &pool, (uint64_t)workers * dyads->n, sizeof *job.marks);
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

/* Each node has three rows of bits in turn, for the nodes to which it has each kind of link. */
RGM_INLINE uint64_t *row_of(uint64_t *bits, uint64_t words, uint64_t node, uint32_t link)
{
    return bits + (RGM_LINK_MUTUAL * node + link - 1) * words;
}

/* Fills zeroed rows, tallies the wedges, and returns the number of mutual pairs. */
RGM_INLINE uint64_t fill_rows(const rgm_graph *graph, uint64_t *restrict bits, uint64_t words,
                              triad_tally *restrict tally)
{
    for (const rgm_node *arc = graph->ends; arc < graph->ends + 2 * graph->edges; arc += 2) {
        row_of(bits, words, arc[0], RGM_LINK_OUT)[arc[1] / 64] |= UINT64_C(1) << arc[1] % 64;
        row_of(bits, words, arc[1], RGM_LINK_IN)[arc[0] / 64] |= UINT64_C(1) << arc[0] % 64;
    }
    uint64_t mutual_ends = 0;
    for (uint64_t node = 0; node < graph->n; node++) {
        uint64_t degrees[RGM_LINK_MUTUAL + 1] = {0};
        for (uint64_t word = 0; word < words; word++) {
            uint64_t mutual = row_of(bits, words, node, RGM_LINK_OUT)[word] &
                              row_of(bits, words, node, RGM_LINK_IN)[word];
            for (uint32_t link = RGM_LINK_OUT; link <= RGM_LINK_MUTUAL; link++) {
                uint64_t *own = row_of(bits, words, node, link) + word;
                *own ^= mutual;
                degrees[link] += (uint64_t)__builtin_popcountll(*own);
            }
        }
        tally_directed_wedges(degrees, tally);
        mutual_ends += degrees[RGM_LINK_MUTUAL];
    }
    return mutual_ends / 2;
}

/* The seven classes of triangle, by the links among nodes a, b and c, and the number of arcs from
 * an a to a b at which each triangle is found. */
static const struct {
    uint32_t ab, ac, bc;
    uint32_t times;
} TRIANGLES[] = {{RGM_LINK_OUT, RGM_LINK_OUT, RGM_LINK_OUT, 1},
                 {RGM_LINK_OUT, RGM_LINK_IN, RGM_LINK_OUT, 3},
                 {RGM_LINK_MUTUAL, RGM_LINK_OUT, RGM_LINK_OUT, 2},
                 {RGM_LINK_MUTUAL, RGM_LINK_IN, RGM_LINK_IN, 2},
                 {RGM_LINK_MUTUAL, RGM_LINK_OUT, RGM_LINK_IN, 1},
                 {RGM_LINK_MUTUAL, RGM_LINK_MUTUAL, RGM_LINK_OUT, 1},
                 {RGM_LINK_MUTUAL, RGM_LINK_MUTUAL, RGM_LINK_MUTUAL, 6}};

/* Adds to `found` the triangles of an arc whose link is `ab`, a constant. */
RGM_INLINE void find_at_arc(uint64_t *bits, uint64_t words, const rgm_node *arc, uint32_t ab,
                            uint64_t *restrict found)
{
    for (uint64_t word = 0; word < words; word++) {
#pragma GCC unroll 7
        for (size_t i = 0; i < RGM_COUNT_OF(TRIANGLES); i++) {
            uint64_t closed = row_of(bits, words, arc[0], TRIANGLES[i].ac)[word] &
                              row_of(bits, words, arc[1], TRIANGLES[i].bc)[word];
            found[i] += TRIANGLES[i].ab == ab ? (uint64_t)__builtin_popcountll(closed) : 0;
        }
    }
}

RGM_KERNEL(uint64_t, tally_by_bits, (graph, bits, words, tally), const rgm_graph *graph,
           uint64_t *bits, uint64_t words, triad_tally *tally)
{
    if (words > MOST_ROW_WORDS) {
        __builtin_unreachable(); /* So that the loops over words are unrolled whole. */
    }
    uint64_t mutual_pairs = fill_rows(graph, bits, words, tally);
    uint64_t found[RGM_COUNT_OF(TRIANGLES)] = {0};
    for (const rgm_node *arc = graph->ends; arc < graph->ends + 2 * graph->edges; arc += 2) {
        if (row_of(bits, words, arc[0], RGM_LINK_OUT)[arc[1] / 64] >> arc[1] % 64 & 1) {
            find_at_arc(bits, words, arc, RGM_LINK_OUT, found);
        } else {
            find_at_arc(bits, words, arc, RGM_LINK_MUTUAL, found);
        }
    }
    for (size_t i = 0; i < RGM_COUNT_OF(TRIANGLES); i++) {
        tally->triangles[TRIANGLES[i].ab << 4 | TRIANGLES[i].bc << 2 | TRIANGLES[i].ac] =
            found[i] / TRIANGLES[i].times;
    }
    return mutual_pairs;
}

bool rgm_suits_triad_bits(const rgm_catalogue *catalogue, const rgm_graph *graph)
{
    return catalogue->size == 3 && graph->directed && graph->known_simple && graph->n >= 3 &&
           graph->n <= UINT64_C(64) * MOST_ROW_WORDS;
}

rgm_status rgm_count_triads_by_bits(rgm_context *context, const rgm_catalogue *catalogue,
                                    const rgm_graph *graph, rgm_wide *totals)
{
    RGM_POOL(pool);
    uint64_t words = rgm_divide_up(graph->n, 64);
    uint64_t *bits =
        rgm_pool_zeroed(context, &pool, RGM_LINK_MUTUAL * graph->n * words, sizeof *bits);
    RGM_TRY(pool.status);
    triad_tally tally = {0};
    rgm_dyads dyads = {.n = (uint32_t)graph->n};
    dyads.mutual_pairs = tally_by_bits[context->isa](graph, bits, words, &tally);
    dyads.pairs = graph->edges - dyads.mutual_pairs;
    add_connected(catalogue, &tally, totals);
    if (catalogue->all_triads) {
        add_disconnected(catalogue, &dyads, totals);
    }
    return RGM_OK;
}
