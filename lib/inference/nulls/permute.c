/* `permute`: uniform over the relabellings of the nodes within their modes, as in the quadratic
 * assignment procedure (QAP). The edges take their attributes along. The nodes' attributes, and any
 * other graph in the formula, stay put. */
#include "core/pace.h"
#include "graph/modes.h"
#include "inference/nulls/weights.h"

static rgm_status prepare(rgm_context *context, rgm_null *null)
{
    return rgm_graph_simplify(context, null->graph, &null->simple);
}

static rgm_status draw(rgm_context *context, const rgm_null *null, rgm_runner *runner,
                       rgm_run_facts *facts, rgm_graph **graph)
{
    (void)runner, (void)facts;
    RGM_POOL(pool);
    rgm_mode_lists lists;
    rgm_node *labels = rgm_pool_array(context, &pool, null->graph->n, sizeof *labels);
    RGM_TRY(rgm_list_modes(context, null->graph, &pool, &lists));
    rgm_stream stream;
    rgm_stream_open(&stream, context, rgm_key_draw(context), 0);
    for (size_t mode = 0; mode < 2; mode++) {
        const rgm_node *nodes = lists.nodes + (mode ? lists.sizes[0] : 0);
        RGM_FOR_POLLED (context, i, lists.sizes[mode]) {
            rgm_node other = nodes[rgm_random_below(&stream, i + 1)];
            labels[nodes[i]] = nodes[i];
            labels[nodes[i]] = labels[other];
            labels[other] = nodes[i];
        }
    }
    RGM_OWNED(rgm_graph) made = NULL;
    RGM_TRY(rgm_copy_observed_edges(context, null, &made));
    RGM_FOR_POLLED (context, end, 2 * made->edges) {
        made->ends[end] = labels[made->ends[end]];
    }
    *graph = RGM_TAKE(made);
    return RGM_OK;
}

static const rgm_sampler SAMPLER = {.prepare = prepare, .draw = draw};

const rgm_null_word rgm_permute_word = {.name = "permute", .sampler = &SAMPLER};
