/* The undirected census of size 4, by identities (Pinar, Seshadhri and Vishal 2017). Degrees and
 * the triangles on each edge count the copies of the star, path, paw and diamond. Cycles come from
 * pairs of two-edge paths, cliques from bit sets, and induced counts by subtraction. */
#include "core/pace.h"
#include "core/parallel.h"
#include "motif/methods.h"
#include "stats/four_cycles.h"

#include <math.h>
#include <string.h>

/* The classes, in order of id. */
enum {
    STAR,
    PATH,
    PAW,
    CYCLE,
    DIAMOND,
    CLIQUE,
    CLASSES
};

enum {
    MAX_TASKS = 1000,
    NANOSECONDS_PER_TASK = 50 * 1000
};

typedef struct {
    /* Copies, induced or not, but with each paw twice, and each triangle as three more paths. */
    rgm_wide copies[CLASSES];
    rgm_wide triangle_sides;
    rgm_path_counts paths;
    uint32_t *places; /* Numbers the root's neighbours from 1, the greater first. Others have 0. */
    uint64_t *bits;   /* The graph among the root's greater neighbours. */
    uint64_t steps;   /* Since the last poll. */
} counter;

typedef struct {
    rgm_ranked graph;
    uint32_t tasks;
    counter **counters; /* One for each worker. */
} count_job;

/* One scan of the lesser end's row gives the edge's triangles, and the cycles that it closes among
 * those whose greatest node is `root`. */
RGM_INLINE uint64_t count_on_edge(const rgm_ranked *graph, counter *self, rgm_node root,
                                  uint64_t root_degree, rgm_node lesser)
{
    uint64_t degree = graph->offsets[lesser + 1] - graph->offsets[lesser];
    uint64_t triangles = 0;
    uint64_t cycles =
        rgm_close_four_cycles(graph, self->paths, root, lesser, self->places, &triangles);
    self->triangle_sides += triangles;
    self->copies[PATH] += (root_degree - 1) * (degree - 1);
    self->copies[PAW] += triangles * (root_degree + degree - 4);
    self->copies[CYCLE] += cycles;
    self->copies[DIAMOND] += rgm_pairs_among(triangles);
    return degree;
}

/* Sets the bits of the places of the greater neighbours of `node`, and returns the steps taken. */
RGM_INLINE uint64_t fill_bits(const rgm_ranked *graph, const uint32_t *places, rgm_node node,
                              size_t words, uint64_t *restrict bits)
{
    memset(bits, 0, words * sizeof *bits);
    for (uint64_t i = graph->middles[node], end = graph->offsets[node + 1]; i < end; i++) {
        uint32_t place = places[graph->entries[i]];
        bits[words == 1 ? 0 : place / 64] |= UINT64_C(1) << place % 64;
    }
    bits[0] &= ~UINT64_C(1);
    return graph->offsets[node + 1] - graph->middles[node];
}

/* The cliques whose least node is the root are the triangles among its `greater` neighbours. */
RGM_INLINE rgm_status count_cliques(rgm_context *worker, const rgm_ranked *graph, counter *self,
                                    const rgm_node *greater, size_t length, size_t words)
{
    uint64_t *bits = self->bits;
    for (size_t place = 1; place <= length; place++) {
        uint64_t steps =
            fill_bits(graph, self->places, greater[place - 1], words, bits + place * words);
        if (words != 1) {
            RGM_TRY(rgm_spend(worker, &self->steps, steps));
        }
    }
    for (size_t place = 1; place <= length; place++) {
        const uint64_t *first = bits + place * words;
        uint64_t cliques = 0;
        for (size_t word = 0; word < words; word++) {
            for (uint64_t rest = first[word]; rest; rest &= rest - 1) {
                const uint64_t *second = bits + (64 * word + (size_t)__builtin_ctzll(rest)) * words;
                for (size_t i = 0; i < words; i++) {
                    cliques += (uint64_t)__builtin_popcountll(first[i] & second[i]);
                }
            }
        }
        self->copies[CLIQUE] += cliques;
        RGM_TRY(rgm_spend(worker, &self->steps, length * words));
    }
    return RGM_OK;
}

RGM_KERNEL(rgm_status, count_at_root, (worker, graph, self, root), rgm_context *worker,
           const rgm_ranked *graph, counter *self, rgm_node root)
{
    const rgm_node *row = graph->entries + graph->offsets[root];
    uint32_t degree = (uint32_t)(graph->offsets[root + 1] - graph->offsets[root]);
    uint32_t lesser = (uint32_t)(graph->middles[root] - graph->offsets[root]);
    uint32_t greater = degree - lesser;
    RGM_FOR_POLLED (worker, i, degree) {
        self->places[row[i]] = (uint32_t)i + 1 - lesser + (i < lesser ? degree : 0);
    }
    self->copies[STAR] += rgm_triples_among(degree);
    for (uint32_t i = 0; i < lesser; i++) {
        uint64_t steps = count_on_edge(graph, self, root, degree, row[i]);
        RGM_TRY(rgm_spend(worker, &self->steps, steps));
    }
    rgm_leave_root(graph, root, &self->paths);
    if (greater >= 64) {
        RGM_TRY(count_cliques(worker, graph, self, row + lesser, greater, greater / 64 + 1));
    } else if (greater >= 3) {
        RGM_TRY(count_cliques(worker, graph, self, row + lesser, greater, 1));
    }
    for (uint32_t i = 0; i < degree; i++) {
        self->places[row[i]] = 0;
    }
    return RGM_OK;
}

/* Every task takes roots of all degrees, so tasks take about equally long. */
static rgm_status run_task(rgm_context *worker, void *shared, uint64_t task)
{
    const count_job *job = shared;
    for (rgm_node root = (rgm_node)task; root < job->graph.n; root += job->tasks) {
        RGM_TRY(
            count_at_root[worker->isa](worker, &job->graph, job->counters[worker->worker], root));
    }
    return RGM_OK;
}

static counter *new_counter(rgm_context *context, rgm_pool *pool, const rgm_dyads *dyads)
{
    uint64_t longest = dyads->longest_row;
    counter made = {0};
    made.paths.entries = rgm_pool_touched(context, pool, dyads->n, sizeof(uint64_t));
    made.places = rgm_pool_touched(context, pool, dyads->n, sizeof *made.places);
    made.bits =
        rgm_pool_array(context, pool, (longest + 1) * (longest / 64 + 1), sizeof *made.bits);
    return rgm_pool_copy(context, pool, &made, 1, sizeof made);
}

/* Takes from each class's copies those that lie within the denser classes. */
static void keep_induced(rgm_wide *totals)
{
    static const uint8_t copies_within[CLASSES][CLASSES] = {
        [STAR] = {[PAW] = 1, [DIAMOND] = 2, [CLIQUE] = 4},
        [PATH] = {[PAW] = 2, [CYCLE] = 4, [DIAMOND] = 6, [CLIQUE] = 12},
        [PAW] = {[DIAMOND] = 4, [CLIQUE] = 12},
        [CYCLE] = {[DIAMOND] = 1, [CLIQUE] = 3},
        [DIAMOND] = {[CLIQUE] = 6}};
    for (size_t sparse = CLIQUE; sparse-- > 0;) {
        for (size_t dense = sparse + 1; dense < CLASSES; dense++) {
            totals[sparse] -= copies_within[sparse][dense] * totals[dense];
        }
    }
}

/* Cliques are bounded as though every pair of a node's greater neighbours were joined. */
static rgm_status cost(rgm_context *context, const rgm_catalogue *catalogue, const rgm_dyads *dyads,
                       double *nanoseconds)
{
    (void)catalogue;
    *nanoseconds = 20 * (double)dyads->pairs;
    RGM_FOR_POLLED (context, node, dyads->n) {
        double length = (double)rgm_degree(&dyads->rows, node);
        *nanoseconds += length * (dyads->rows.whole_degrees[node] + length * (1 + length / 1000));
    }
    return RGM_OK;
}

static rgm_status count(rgm_context *context, const rgm_catalogue *catalogue,
                        const rgm_dyads *dyads, rgm_wide *totals)
{
    RGM_POOL(pool);
    count_job job;
    double nanoseconds;
    RGM_TRY(rgm_ranked_build(context, &dyads->rows, false, &pool, &job.graph));
    RGM_TRY(cost(context, catalogue, dyads, &nanoseconds));
    job.tasks = (uint32_t)fmin(MAX_TASKS, 1 + nanoseconds / NANOSECONDS_PER_TASK);
    uint32_t workers = rgm_worker_count_within(context, job.tasks, nanoseconds,
                                               (double)(2 * dyads->n * sizeof(uint64_t)));
    job.counters = rgm_pool_array(context, &pool, workers, sizeof *job.counters);
    for (uint32_t worker = 0; worker < workers && pool.status == RGM_OK; worker++) {
        job.counters[worker] = new_counter(context, &pool, dyads);
    }
    RGM_TRY(pool.status);
    RGM_TRY(rgm_parallel_for(context, RGM_CENSUS_STAGE, job.tasks, workers, run_task, &job));
    for (uint32_t worker = 0; worker < workers; worker++) {
        for (size_t index = 0; index < CLASSES; index++) {
            totals[index] += job.counters[worker]->copies[index];
        }
        totals[PATH] -= job.counters[worker]->triangle_sides;
    }
    totals[PAW] /= 2;
    keep_induced(totals);
    return RGM_OK;
}

const rgm_census_method rgm_four_node_method = {count, cost};
