#include "inference/nulls/tilted.h"

#include "core/pace.h"
#include "graph/simplify.h"

rgm_status rgm_tilted_open(rgm_context *context, const rgm_null *null, rgm_tilted_chain chain,
                           rgm_runner *runner)
{
    rgm_pool *pool = &runner->memory;
    RGM_EDGE_LIST(edges);
    RGM_TRY(rgm_append_simple_edges(context, runner->from, &edges));
    chain.start = rgm_pool_copy(context, pool, edges.ends, edges.count, RGM_EDGE_BYTES);
    rgm_tilted_chain *self = runner->state = rgm_pool_copy(context, pool, &chain, 1, sizeof chain);
    RGM_TRY(pool->status);
    return rgm_edge_set_new(context, pool, null->graph->n, edges.count, null->graph->directed,
                            &self->set);
}

rgm_status rgm_tilted_draw(rgm_context *context, const rgm_null *null, rgm_runner *runner,
                           rgm_run_facts *facts, rgm_graph **graph)
{
    const rgm_tilted_chain *self = runner->state;
    RGM_EDGE_LIST(edges);
    RGM_TRY(rgm_edge_list_append(context, &edges, self->start, null->counts.edges));
    RGM_TRY(rgm_edge_set_fill(context, &self->set, edges.ends, edges.count));
    rgm_stream stream;
    rgm_stream_open(&stream, context, rgm_key_draw(context), 0);
    double power =
        self->least_power + (self->most_power - self->least_power) * rgm_random_unit(&stream);
    for (uint64_t done = 0; done < null->trials && edges.count > 0; done += RGM_STEPS_PER_POLL) {
        RGM_TRY(rgm_poll(context));
        uint64_t trials = rgm_min(RGM_STEPS_PER_POLL, null->trials - done);
        facts->mixing.accepted += (double)self->try_swaps(self, power, &edges, &stream, trials);
    }
    uint64_t lost;
    RGM_TRY(rgm_edge_set_lacks(context, &self->set, self->start, edges.count, &lost));
    facts->mixing.lost = (double)lost;
    return rgm_graph_adopt(context, null->graph->n, &edges, NULL, rgm_graph_flags(null->graph),
                           graph);
}

/* This check is weak, so the verdict rests mostly on the comparison of starts: see starts.h. */
bool rgm_tilted_judge(const rgm_null *null, const rgm_run_facts *mean, rgm_result *result)
{
    double edges = (double)null->counts.edges;
    rgm_put_integer(result, NULL, "trials", null->trials);
    rgm_put_real(result, NULL, "trials_per_edge", (double)null->trials / edges);
    rgm_put_real(result, NULL, "acceptance_rate", mean->mixing.accepted / (double)null->trials);
    rgm_put_real(result, NULL, "overlap", 1 - mean->mixing.lost / edges);
    /* An accepted swap replaces two edges, so this asks for three replacements for each edge of the
     * start that was lost. */
    return mean->mixing.accepted >= 1.5 * mean->mixing.lost;
}
