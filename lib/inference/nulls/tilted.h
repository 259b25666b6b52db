/* The Metropolis chain of edge swaps that the Chung-Lu and degree-block nulls share.
 *
 * Given the degrees, either model gives a graph a probability in proportion to a product over its
 * edges. An edge's factor is its *tilt*: if all were 1, the law would be uniform. The tilts are
 * only estimated, so each run raises them to a random power, which widens the null as far as that
 * doubt matters to a statistic. */
#ifndef RGM_INFERENCE_NULLS_TILTED_H
#define RGM_INFERENCE_NULLS_TILTED_H

#include "inference/null_model.h"
#include "rewire/chain/edge_set.h"

#include <math.h>

typedef struct rgm_tilted_chain {
    /* Tries so many swaps of `edges` with the tilts raised to `power`. Returns how many it made. */
    uint64_t (*try_swaps)(const struct rgm_tilted_chain *chain, double power, rgm_edge_list *edges,
                          rgm_stream *stream, uint64_t trials);
    const void *tilts; /* Whatever try_swaps() needs. */
    double least_power;
    double most_power;

    /* rgm_tilted_open() sets these. */
    rgm_edge_set set;
    const rgm_node *start; /* The ends of the edges that each run begins with. */
} rgm_tilted_chain;

/* Makes the runner's state a copy of `chain`, ready to run from runner->from. */
rgm_status rgm_tilted_open(rgm_context *context, const rgm_null *null, rgm_tilted_chain chain,
                           rgm_runner *runner);

/* The `draw` and the `judge` of a sampler whose runners were opened so. */
rgm_status rgm_tilted_draw(rgm_context *context, const rgm_null *null, rgm_runner *runner,
                           rgm_run_facts *facts, rgm_graph **graph);
bool rgm_tilted_judge(const rgm_null *null, const rgm_run_facts *mean, rgm_result *result);

/* Decides whether a-b and c-d become a-d and c-b, which adds `gain` to the log-probability. If so,
 * it updates the set of edges, and the caller updates their list. */
RGM_INLINE bool rgm_tilted_accepts(const rgm_edge_set *set, rgm_node a, rgm_node b, rgm_node c,
                                   rgm_node d, double gain, rgm_stream *stream)
{
    double chance = rgm_random_unit(stream);
    /* The first comparison spares most trials the exponential. */
    if ((chance > 1 + gain && chance > exp(gain)) || rgm_edge_set_has(set, a, d) ||
        rgm_edge_set_has(set, c, b)) {
        return false;
    }
    rgm_edge_set_swap(set, a, b, c, d);
    return true;
}

#endif
