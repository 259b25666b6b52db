/* The degree-corrected block model given the observed degrees and edges between blocks.
 *
 * A graph's probability is proportional to the product over its edges of the odds e^x - 1, where x
 * is the pair's mean. The product of the x is the same for all these graphs. That leaves a *tilt*
 * of (e^x - 1) / x for each edge, which favours edges between hubs. The means are the fit's, which
 * depend only on what is kept. A Metropolis chain exchanges two ends that are in one block. */
#include "core/pace.h"
#include "inference/nulls/tilted.h"
#include "inference/nulls/words.h"
#include "model/kernels/group_law.h"

#include <math.h>

enum {
    /* The logarithm of the tilt is nearly straight, so a coarse table serves. */
    STEPS_PER_UNIT = 4,
    STEPS = 128
};

/* Each run raises the tilts to a random power in this range: see tilted.h. Its middle is below 1,
 * since noise in the degrees overstates the tilts a little. */
static const double LEAST_POWER = 0.2;
static const double MOST_POWER = 1.5;

typedef struct {
    const rgm_group_law *law;
    const uint64_t *blocks;
    double *shares[2]; /* By node. */
    double log_tilts[STEPS + 1];
    /* The places in the array of ends, grouped by kind: the node's block and, if directed, whether
     * it is a source or a target. A swap keeps the kind of each place. Kind k begins at
     * firsts[k]. */
    uint64_t *places;
    uint64_t *firsts;
} walk;

static rgm_status prepare(rgm_context *context, rgm_null *null)
{
    RGM_TRY(rgm_grouped_sampler.prepare(context, null));
    null->sampler = null->is_single ? &rgm_grouped_sampler : null->sampler;
    return RGM_OK;
}

RGM_INLINE uint64_t kind_of(const walk *self, const rgm_node *ends, uint64_t place)
{
    return 2 * self->blocks[ends[place]] + (place & self->law->directed);
}

static rgm_status index_places(rgm_context *context, const rgm_node *ends, uint64_t edges,
                               walk *self)
{
    RGM_FOR_POLLED (context, place, 2 * edges) {
        self->firsts[kind_of(self, ends, place) + 2]++;
    }
    for (size_t kind = 0; kind < 2 * (size_t)self->law->groups; kind++) {
        self->firsts[kind + 2] += self->firsts[kind + 1];
    }
    RGM_FOR_POLLED (context, place, 2 * edges) {
        self->places[self->firsts[kind_of(self, ends, place) + 1]++] = place;
    }
    return RGM_OK;
}

RGM_INLINE double log_tilt(const walk *self, rgm_node source, rgm_node target)
{
    double place = rgm_group_rate(self->law, self->blocks[source], self->blocks[target]) *
                   self->shares[0][source] * self->shares[1][target] * STEPS_PER_UNIT;
    int step = place < STEPS - 1 ? (int)place : STEPS - 1;
    const double *near = self->log_tilts + step;
    return near[0] + (place - step) * (near[1] - near[0]);
}

/* Proposes to turn a-b and c-d into a-d and c-b, and returns whether it did. */
RGM_INLINE bool try_swap(const walk *self, double power, const rgm_edge_set *set,
                         rgm_edge_list *edges, rgm_stream *stream)
{
    rgm_node *ends = edges->ends;
    uint64_t one = rgm_random_below(stream, 2 * edges->count);
    const uint64_t *first = self->firsts + kind_of(self, ends, one);
    uint64_t other = self->places[first[0] + rgm_random_below(stream, first[1] - first[0])];
    /* Exchanging two arcs' sources gives the same arcs as exchanging their targets. */
    uint64_t to_target = self->law->directed;
    rgm_node a = ends[(one | to_target) ^ 1];
    rgm_node b = ends[one | to_target];
    rgm_node c = ends[(other | to_target) ^ 1];
    rgm_node d = ends[other | to_target];
    if (a == d || c == b || a == c || b == d) {
        return false;
    }
    double gain = power * (log_tilt(self, a, d) + log_tilt(self, c, b) - log_tilt(self, a, b) -
                           log_tilt(self, c, d));
    if (!rgm_tilted_accepts(set, a, b, c, d, gain, stream)) {
        return false;
    }
    rgm_node moved = ends[one];
    ends[one] = ends[other];
    ends[other] = moved;
    return true;
}

RGM_KERNEL(uint64_t, try_swaps, (chain, power, edges, stream, trials),
           const rgm_tilted_chain *chain, double power, rgm_edge_list *edges, rgm_stream *stream,
           uint64_t trials)
{
    const walk *self = chain->tilts;
    uint64_t accepted = 0;
    for (uint64_t trial = 0; trial < trials; trial++) {
        accepted += try_swap(self, power, &chain->set, edges, stream);
    }
    return accepted;
}

static rgm_status open_runner(rgm_context *context, const rgm_null *null, rgm_runner *runner)
{
    const rgm_group_law *law = null->model->state;
    uint64_t n = null->graph->n;
    rgm_pool *pool = &runner->memory;
    uint64_t edges = null->counts.edges;
    walk *self = rgm_pool_array(context, pool, 1, sizeof *self);
    RGM_TRY(pool->status);
    *self = (walk){law, null->node_classes};
    self->places = rgm_pool_array(context, pool, 2 * edges, sizeof *self->places);
    self->firsts = rgm_pool_zeroed(context, pool, 2 * (uint64_t)law->groups + 2, sizeof(uint64_t));
    for (int side = 0; side < 2; side++) {
        self->shares[side] = rgm_pool_array(context, pool, n, sizeof(double));
        RGM_TRY(pool->status);
        RGM_FOR_POLLED (context, place, n) {
            self->shares[side][law->members[place]] = law->shares[side][place];
        }
    }
    for (int step = 1; step <= STEPS; step++) {
        double mean = (double)step / STEPS_PER_UNIT;
        self->log_tilts[step] = log(expm1(mean) / mean);
    }
    rgm_tilted_chain chain = {try_swaps[context->isa], self, LEAST_POWER, MOST_POWER};
    RGM_TRY(rgm_tilted_open(context, null, chain, runner));
    const rgm_tilted_chain *opened = runner->state;
    return index_places(context, opened->start, edges, self);
}

const rgm_sampler rgm_degree_block_sampler = {.is_chain = true,
                                              .prepare = prepare,
                                              .open = open_runner,
                                              .draw = rgm_tilted_draw,
                                              .judge = rgm_tilted_judge};
