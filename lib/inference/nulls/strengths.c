/* `strengths`: uniform over the weights, within the observed range, that give each node its
 * strength on the same edges. The observed weights lie on that set's boundary, so runs from them
 * begin at a typical point that a pilot reached. */
#include "rewire/strengths.h"

#include "core/pace.h"
#include "inference/nulls/weights.h"

static rgm_status prepare(rgm_context *context, rgm_null *null)
{
    RGM_TRY(rgm_take_weights(context, RGM_ANY_WEIGHTS, null));
    rgm_strength_chain *chain = rgm_pool_array(context, &null->memory, 1, sizeof *chain);
    RGM_TRY(null->memory.status);
    RGM_TRY(rgm_strength_chain_new(context, null->simple, &null->memory, chain));
    null->state = chain;
    null->trials = null->trials ? null->trials : chain->moves;
    null->is_single = chain->directions.count == 0;
    return RGM_OK;
}

static rgm_status draw(rgm_context *context, const rgm_null *null, rgm_runner *runner,
                       rgm_run_facts *facts, rgm_graph **graph)
{
    (void)facts;
    const rgm_strength_chain *chain = null->state;
    const rgm_polytope *polytope = &chain->polytope;
    RGM_OWNED(rgm_graph) made = NULL;
    double *weights;
    RGM_TRY(rgm_copy_observed_edges(context, null, &made));
    RGM_TRY(rgm_add_weight(context, made, null->simple->weight->name, &weights));
    RGM_FOR_POLLED (context, edge, made->edges) {
        weights[edge] = runner->from == null->graph
                            ? polytope->point[edge]
                            : runner->from->weight->reals[edge] - polytope->least;
    }
    rgm_stream stream;
    rgm_stream_open(&stream, context, rgm_key_draw(context), 0);
    RGM_TRY(rgm_strength_chain_run(context, chain, &stream, null->trials, weights));
    RGM_FOR_POLLED (context, edge, made->edges) { /* Rounding may have passed a bound. */
        weights[edge] = polytope->least + fmin(fmax(weights[edge], 0), polytope->range);
    }
    *graph = RGM_TAKE(made);
    return RGM_OK;
}

static bool judge(const rgm_null *null, const rgm_run_facts *mean, rgm_result *result)
{
    (void)mean;
    const rgm_strength_chain *chain = null->state;
    bool mixed = chain->settled && 2 * null->trials >= chain->moves;
    rgm_put_integer(result, NULL, "trials", null->trials);
    rgm_put_real(result, NULL, "trials_per_edge",
                 (double)null->trials / (double)null->counts.edges);
    rgm_put_integer(result, NULL, "free_weights", chain->directions.dimension);
    rgm_put_note(result,
                 "This null keeps the strengths but not the histogram of the weights, which "
                 "alone can make a statistic significant. The null weights keeps that.");
    if (!mixed) {
        rgm_put_note(result,
                     "The weights did not mix, and for this null the p-values rest on that.");
    }
    return mixed;
}

static const rgm_sampler SAMPLER = {
    .is_chain = true, .prepare = prepare, .draw = draw, .judge = judge, .sets_weights = true};

const rgm_null_word rgm_strengths_word = {
    .name = "strengths", .needs = RGM_NEEDS_WEIGHTS, .sampler = &SAMPLER};
