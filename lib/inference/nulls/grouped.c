/* The sampler of the nulls that keep the degrees and something that depends on attributes. Joined
 * to `mutual`, they keep it for the mutual pairs and for the one-way arcs, each by themselves. */
#include "inference/nulls/words.h"

#include <string.h>

static rgm_grouping grouping_of(const rgm_null *null)
{
    return (rgm_grouping){.classes = null->node_classes,
                          .ranks = null->node_ranks,
                          .types = null->edge_types,
                          .mutual = null->chain_flags & RGM_KEEP_MUTUAL};
}

rgm_status rgm_check_nodes_unsorted(rgm_context *context, const rgm_null *null)
{
    if (null->node_classes || null->node_ranks) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "the nulls %s cannot be joined; take only one of mixing, joint-degrees "
                        "and order",
                        null->words);
    }
    return RGM_OK;
}

static rgm_status check_words(rgm_context *context, const rgm_null *null)
{
    if (null->chain_flags & ~(uint32_t)RGM_KEEP_MUTUAL) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "the nulls %s cannot be joined; triads, connected and loops go with none "
                        "of mixing, joint-degrees, order and types",
                        null->words);
    }
    const rgm_attribute *weight = null->graph->weight;
    if (null->deals_weights && null->edge_types && weight &&
        strcmp(weight->name, null->edge_types) == 0) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "the nulls %s cannot be joined, since the types are the weights",
                        null->words);
    }
    return RGM_OK;
}

/* The chain borrows its start graph. That is kept in `owned_graph` and not in `simple`, which a
 * null with weights frees and replaces. */
static rgm_status prepare(rgm_context *context, rgm_null *null)
{
    RGM_TRY(check_words(context, null));
    RGM_TRY(rgm_graph_simplify(context, null->graph, &null->owned_graph));
    rgm_grouping grouping = grouping_of(null);
    const rgm_grouped_chain *chain;
    RGM_TRY(rgm_grouped_chain_new(context, null->owned_graph, &grouping, &null->memory, &chain));
    null->state = chain;
    null->is_single = rgm_grouped_is_alone(chain);
    return null->trials ? RGM_OK : rgm_grouped_default_trials(context, chain, &null->trials);
}

static rgm_status open_runner(rgm_context *context, const rgm_null *null, rgm_runner *runner)
{
    const rgm_grouped_chain *chain = null->state;
    if (runner->from != null->graph) {
        rgm_grouping grouping = grouping_of(null);
        RGM_TRY(rgm_grouped_chain_new(context, runner->from, &grouping, &runner->memory, &chain));
    }
    rgm_grouped_walker *walker;
    RGM_TRY(rgm_grouped_walker_new(context, chain, &runner->memory, &walker));
    runner->state = walker;
    return RGM_OK;
}

static rgm_status draw(rgm_context *context, const rgm_null *null, rgm_runner *runner,
                       rgm_run_facts *facts, rgm_graph **graph)
{
    return rgm_grouped_sample(context, runner->state, null->trials, &facts->mixing, graph);
}

static bool judge(const rgm_null *null, const rgm_run_facts *mean, rgm_result *result)
{
    rgm_put_grouped_mixing(result, null->state, null->trials, &mean->mixing, null->samples);
    return rgm_grouped_mixed(null->state, null->trials, &mean->mixing, null->samples);
}

const rgm_sampler rgm_grouped_sampler = {
    .is_chain = true, .prepare = prepare, .open = open_runner, .draw = draw, .judge = judge};
