/* `shuffle(A)`: uniform over the permutations of the edge attribute A, such as a sign, over the
 * observed edges. Their other attributes stay put. */
#include "core/pace.h"
#include "graph/levels.h"
#include "inference/nulls/weights.h"

static rgm_status take_attribute(rgm_context *context, const char *name, rgm_null *null)
{
    const rgm_attribute *attribute;
    RGM_TRY(rgm_graph_simplify(context, null->graph, &null->simple));
    RGM_TRY(rgm_complete_edge_attribute(context, null->simple, name, &attribute));
    null->state = attribute;
    return RGM_OK;
}

static rgm_status draw(rgm_context *context, const rgm_null *null, rgm_runner *runner,
                       rgm_run_facts *facts, rgm_graph **graph)
{
    (void)runner, (void)facts;
    const rgm_attribute *observed = null->state;
    RGM_POOL(pool);
    uint64_t *order = rgm_pool_array(context, &pool, observed->length, sizeof *order);
    RGM_TRY(pool.status);
    rgm_stream stream;
    rgm_stream_open(&stream, context, rgm_key_draw(context), 0);
    RGM_FOR_POLLED (context, edge, observed->length) {
        uint64_t place = rgm_random_below(&stream, edge + 1);
        order[edge] = edge;
        order[edge] = order[place];
        order[place] = edge;
    }
    RGM_OWNED(rgm_graph) made = NULL;
    RGM_TRY(rgm_copy_observed_edges(context, null, &made));
    rgm_attributes alone = {&observed, 1, 1};
    RGM_TRY(rgm_attributes_pick(context, &alone, order, made->edges, &made->edge_attributes));
    if (made->weight == observed) {
        made->weight = rgm_attributes_find(&made->edge_attributes, observed->name);
    }
    *graph = RGM_TAKE(made);
    return RGM_OK;
}

/* It may shuffle the weights themselves, so it does not join `weights`. */
static const rgm_sampler SAMPLER = {.sets_weights = true, .draw = draw};

const rgm_null_word rgm_shuffle_word = {.name = "shuffle",
                                        .needs = RGM_NEEDS_EDGE_ATTRIBUTE,
                                        .sampler = &SAMPLER,
                                        .take_attribute = take_attribute};
