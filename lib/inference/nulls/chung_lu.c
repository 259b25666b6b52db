/* The Chung-Lu model given the observed degrees, by a Metropolis chain of swaps. See
 * chung_lu_tilt.h for the law. The chain does not reverse directed triangles, so it may miss a few
 * graphs; the test is then conditional on the graphs that it reaches, and as valid. */
#include "core/pace.h"
#include "graph/simplify.h"
#include "inference/nulls/chung_lu_tilt.h"
#include "inference/nulls/words.h"
#include "rewire/chain/edge_set.h"

#include <math.h>

/* The tilt is only estimated, and rounding off the cap understates it a little. So each run raises
 * it to a power between these, which widens the null as far as that doubt matters to a statistic.
 * The range is the one that calibrates small dense graphs, where the doubt is greatest. */
static const double LEAST_POWER = 0.15;
static const double MOST_POWER = 2.35;

typedef struct {
    rgm_edge_set set;
    rgm_node *start;
} walk;

static rgm_status prepare(rgm_context *context, rgm_null *null)
{
    RGM_TRY(rgm_swap_sampler.prepare(context, null));
    rgm_tilt tilt = {0};
    if (!null->is_single) {
        RGM_TRY(rgm_estimate_tilt(context, null->graph, &null->memory, &tilt));
    }
    if (!tilt.logs) {
        null->sampler = &rgm_swap_sampler;
        return RGM_OK;
    }
    null->one_start = false;
    null->state = rgm_pool_copy(context, &null->memory, &tilt, 1, sizeof tilt);
    return null->memory.status;
}

static rgm_status open_runner(rgm_context *context, const rgm_null *null, rgm_runner *runner)
{
    RGM_EDGE_LIST(edges);
    RGM_TRY(rgm_append_simple_edges(context, runner->from, &edges));
    walk *self = runner->state = rgm_pool_array(context, &runner->memory, 1, sizeof *self);
    RGM_TRY(runner->memory.status);
    self->start = rgm_pool_copy(context, &runner->memory, edges.ends, edges.count, RGM_EDGE_BYTES);
    RGM_TRY(runner->memory.status);
    return rgm_edge_set_new(context, &runner->memory, null->graph->n, edges.count,
                            null->graph->directed, &self->set);
}

/* Proposes to turn a-b and c-d into a-d and c-b, and returns whether it did. */
RGM_INLINE bool try_swap(const rgm_tilt *tilt, double power, const rgm_edge_set *set,
                         rgm_edge_list *edges, rgm_stream *stream)
{
    uint64_t first = 2 * rgm_random_below(stream, edges->count);
    /* The end that is c: a source, or in an undirected graph either end. */
    uint64_t second = rgm_random_below(stream, 2 * edges->count) & ~(uint64_t)set->directed;
    rgm_node *ends = edges->ends;
    rgm_node a = ends[first];
    rgm_node b = ends[first + 1];
    rgm_node c = ends[second];
    rgm_node d = ends[second ^ 1];
    if (a == d || c == b || a == c || b == d) {
        return false;
    }
    double gain = power * (rgm_log_tilt(tilt, a, d) + rgm_log_tilt(tilt, c, b) -
                           rgm_log_tilt(tilt, a, b) - rgm_log_tilt(tilt, c, d));
    double chance = rgm_random_unit(stream);
    /* The first comparison spares most trials the exponential. */
    if ((chance > 1 + gain && chance > exp(gain)) || rgm_edge_set_has(set, a, d) ||
        rgm_edge_set_has(set, c, b)) {
        return false;
    }
    rgm_edge_set_swap(set, a, b, c, d);
    ends[first + 1] = d;
    ends[second ^ 1] = b;
    return true;
}

RGM_KERNEL(uint64_t, try_swaps, (tilt, power, set, edges, stream, trials), const rgm_tilt *tilt,
           double power, const rgm_edge_set *set, rgm_edge_list *edges, rgm_stream *stream,
           uint64_t trials)
{
    uint64_t accepted = 0;
    for (uint64_t trial = 0; trial < trials; trial++) {
        accepted += try_swap(tilt, power, set, edges, stream);
    }
    return accepted;
}

static rgm_status draw(rgm_context *context, const rgm_null *null, rgm_runner *runner,
                       rgm_run_facts *facts, rgm_graph **graph)
{
    const walk *self = runner->state;
    RGM_EDGE_LIST(edges);
    RGM_TRY(rgm_edge_list_append(context, &edges, self->start, null->counts.edges));
    RGM_TRY(rgm_edge_set_fill(context, &self->set, edges.ends, edges.count));
    rgm_stream stream;
    rgm_stream_open(&stream, context, rgm_key_draw(context), 0);
    double power = LEAST_POWER + (MOST_POWER - LEAST_POWER) * rgm_random_unit(&stream);
    for (uint64_t done = 0; done < null->trials; done += RGM_STEPS_PER_POLL) {
        RGM_TRY(rgm_poll(context));
        uint64_t trials = rgm_min(RGM_STEPS_PER_POLL, null->trials - done);
        facts->mixing.accepted += (double)try_swaps[context->isa](null->state, power, &self->set,
                                                                  &edges, &stream, trials);
    }
    uint64_t lost;
    RGM_TRY(rgm_edge_set_lacks(context, &self->set, self->start, edges.count, &lost));
    facts->mixing.lost = (double)lost;
    return rgm_graph_adopt(context, null->graph->n, &edges, NULL, rgm_graph_flags(null->graph),
                           graph);
}

/* Whether it mixed is left to the comparison of its starts. */
static bool judge(const rgm_null *null, const rgm_run_facts *mean, rgm_result *result)
{
    double edges = (double)null->counts.edges;
    rgm_put_integer(result, NULL, "trials", null->trials);
    rgm_put_real(result, NULL, "trials_per_edge", (double)null->trials / edges);
    rgm_put_real(result, NULL, "acceptance_rate", mean->mixing.accepted / (double)null->trials);
    rgm_put_real(result, NULL, "overlap", 1 - mean->mixing.lost / edges);
    /* Each move renews two edges, so this asks for three renewals of each that was lost. */
    return mean->mixing.accepted >= 1.5 * mean->mixing.lost;
}

const rgm_sampler rgm_chung_lu_sampler = {
    .is_chain = true, .prepare = prepare, .open = open_runner, .draw = draw, .judge = judge};
