/* The Chung-Lu model given the observed degrees, by a Metropolis chain of swaps. See
 * chung_lu_tilt.h for the law. The chain does not reverse directed triangles, so it may miss a few
 * graphs; the test is then conditional on the graphs that it reaches, and is still valid. */
#include "inference/nulls/chung_lu_tilt.h"
#include "inference/nulls/tilted.h"
#include "inference/nulls/words.h"

/* Each run raises the tilts to a random power in this range: see tilted.h. Its middle is above 1,
 * since rounding off the cap understates the tilts a little. Its width gives calibrated p-values in
 * small dense graphs, where the tilts are least certain. */
static const double LEAST_POWER = 0.15;
static const double MOST_POWER = 2.35;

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
    if (!rgm_tilted_accepts(set, a, b, c, d, gain, stream)) {
        return false;
    }
    ends[first + 1] = d;
    ends[second ^ 1] = b;
    return true;
}

RGM_KERNEL(uint64_t, try_swaps, (chain, power, edges, stream, trials),
           const rgm_tilted_chain *chain, double power, rgm_edge_list *edges, rgm_stream *stream,
           uint64_t trials)
{
    const rgm_tilt *tilt = chain->tilts;
    uint64_t accepted = 0;
    for (uint64_t trial = 0; trial < trials; trial++) {
        accepted += try_swap(tilt, power, &chain->set, edges, stream);
    }
    return accepted;
}

static rgm_status open_runner(rgm_context *context, const rgm_null *null, rgm_runner *runner)
{
    rgm_tilted_chain chain = {try_swaps[context->isa], null->state, LEAST_POWER, MOST_POWER};
    return rgm_tilted_open(context, null, chain, runner);
}

const rgm_sampler rgm_chung_lu_sampler = {.is_chain = true,
                                          .prepare = prepare,
                                          .open = open_runner,
                                          .draw = rgm_tilted_draw,
                                          .judge = rgm_tilted_judge};
