/* The nulls that swap the ends of edges: uniform over the graphs with the observed degrees and
 * modes, and whatever else the words keep. */
#include "inference/nulls/words.h"

#include <rgm/rewire.h>

static rgm_status prepare(rgm_context *context, rgm_null *null)
{
    RGM_TRY(rgm_chain_new(context, null->graph, null->chain_flags, &null->chain));
    null->is_single = rgm_chain_is_alone(null->chain);
    null->one_start = !(null->chain_flags & RGM_KEEP_TRIADS);
    return null->trials ? RGM_OK : rgm_chain_default_trials(context, null->chain, &null->trials);
}

static rgm_status open_runner(rgm_context *context, const rgm_null *null, rgm_runner *runner)
{
    if (runner->from == null->graph) {
        return rgm_walker_new(context, null->chain, &runner->walker);
    }
    RGM_TRY(rgm_chain_new(context, runner->from, null->chain_flags, &runner->chain));
    return rgm_walker_new(context, runner->chain, &runner->walker);
}

static rgm_status draw(rgm_context *context, const rgm_null *null, rgm_runner *runner,
                       rgm_run_facts *facts, rgm_graph **graph)
{
    return rgm_walker_sample(context, runner->walker, null->trials, &facts->mixing, graph);
}

static bool judge(const rgm_null *null, const rgm_run_facts *mean, rgm_result *result)
{
    rgm_put_mixing(result, null->chain, null->trials, &mean->mixing, null->samples);
    if (rgm_chain_is_exact(null->chain)) {
        rgm_put_note(result, "The connected graphs with these degrees are trees or rings, which "
                             "are drawn exactly, with no chain.");
    }
    return rgm_chain_mixed(null->chain, null->trials, &mean->mixing, null->samples);
}

const rgm_sampler rgm_swap_sampler = {
    .is_chain = true, .prepare = prepare, .open = open_runner, .draw = draw, .judge = judge};

const rgm_null_word rgm_degrees_word = {.name = "degrees", .sampler = &rgm_swap_sampler};
const rgm_null_word rgm_mutual_word = {
    .name = "mutual", .sampler = &rgm_swap_sampler, .chain_flags = RGM_KEEP_MUTUAL};
const rgm_null_word rgm_triads_word = {
    .name = "triads", .sampler = &rgm_swap_sampler, .chain_flags = RGM_KEEP_TRIADS};
const rgm_null_word rgm_connected_word = {
    .name = "connected", .sampler = &rgm_swap_sampler, .chain_flags = RGM_KEEP_CONNECTED};
const rgm_null_word rgm_loops_word = {.name = "loops",
                                      .needs = RGM_NEEDS_ONE_MODE,
                                      .sampler = &rgm_swap_sampler,
                                      .chain_flags = RGM_LOOPS};
