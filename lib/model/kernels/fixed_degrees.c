/* Making such a model costs no more than checking it. The start graph is realised for each sample,
 * and the default length is found for the first. */
#include "model/kernels/fixed_degrees.h"

#include "core/pace.h"
#include "rewire/chain.h"
#include "rewire/chain/edge_set.h"
#include "rewire/exact/pairing.h"

#include <rgm/rewire.h>
#include <string.h>

typedef struct {
    rgm_degrees_of degrees_of;
    const rgm_node *start;
    uint64_t edges;
    uint64_t trials; /* As the caller set them, or 0. */
    /* 0 until it is known. Threads that race find the same number. */
    _Atomic uint64_t *default_trials;
} fixed_degrees;

static bool has_fixed_degrees(const rgm_model *model)
{
    return (model->type->traits & RGM_TRAIT_FIXED_DEGREES) && !(model->flags & RGM_MULTI);
}

rgm_status rgm_set_fixed_degrees(rgm_context *context, rgm_model *model, uint64_t edges,
                                 rgm_degrees_of degrees_of, const rgm_node *start)
{
    rgm_pool *pool = &model->memory;
    fixed_degrees state = {.degrees_of = degrees_of, .edges = edges};
    if (!degrees_of) {
        rgm_node *copy = rgm_pool_array(context, pool, edges, RGM_EDGE_BYTES);
        RGM_TRY(pool->status);
        RGM_TRY(rgm_copy_polled(context, copy, start, edges * RGM_EDGE_BYTES));
        state.start = copy;
    }
    state.default_trials = rgm_pool_zeroed(context, pool, 1, sizeof *state.default_trials);
    model->state = rgm_pool_copy(context, pool, &state, 1, sizeof state);
    model->expected_edges = (double)edges;
    return pool->status;
}

void rgm_set_trials(rgm_model *model, uint64_t trials)
{
    ((fixed_degrees *)model->state)->trials = trials;
}

static rgm_status run_chain(rgm_context *context, const rgm_blocks *blocks, const rgm_chain *chain,
                            rgm_edge_list *edges)
{
    const fixed_degrees *state = blocks->model->state;
    uint64_t trials = state->trials ? state->trials : atomic_load(state->default_trials);
    double pilot_share = trials == 0 ? rgm_chain_pilot_share(chain) : 0;
    RGM_PLAN(context, plan, "rewiring", 1 + pilot_share);
    if (trials == 0) {
        rgm_plan_step(&plan, pilot_share);
        RGM_TRY(rgm_chain_default_trials(context, chain, &trials));
        atomic_store(state->default_trials, trials);
    }
    rgm_plan_step(&plan, 1);
    RGM_OWNED(rgm_walker) walker = NULL;
    rgm_mixing mixing;
    RGM_TRY(rgm_walker_new(context, chain, &walker));
    RGM_TRY(rgm_walker_run(context, walker, trials, blocks->report ? &mixing : NULL, edges));
    if (blocks->report) {
        rgm_put_text(blocks->report, NULL, "method", rgm_chain_is_exact(chain) ? "exact" : "chain");
        rgm_put_mixing(blocks->report, chain, trials, &mixing, 1);
    }
    return RGM_OK;
}

rgm_status rgm_draw_fixed_degrees(rgm_context *context, const rgm_blocks *blocks,
                                  rgm_edge_list *edges)
{
    const rgm_model *model = blocks->model;
    const fixed_degrees *state = model->state;
    RGM_OWNED(rgm_chain) chain = NULL;
    if (state->start) {
        RGM_TRY(rgm_chain_of_edges(context, model->n, model->nodes, state->start, state->edges,
                                   model->flags, &chain));
        return run_chain(context, blocks, chain, edges);
    }
    RGM_POOL(pool);
    rgm_degrees degrees;
    RGM_TRY(state->degrees_of(context, model, &pool, &degrees));
    if (model->flags & RGM_MULTI) {
        rgm_stream stream;
        rgm_stream_open(&stream, context, rgm_key_draw(context), 0);
        return rgm_pair_stubs(context, &stream, &degrees, edges);
    }
    bool sampled;
    RGM_TRY(rgm_sample_exactly(context, &degrees, edges, &sampled));
    if (sampled) {
        return RGM_OK;
    }
    RGM_TRY(rgm_chain_of_degrees(context, &degrees, model->flags, &chain));
    return run_chain(context, blocks, chain, edges);
}

bool rgm_model_is_chain(const rgm_model *model, uint64_t *trials)
{
    *trials = has_fixed_degrees(model) ? ((const fixed_degrees *)model->state)->trials : 0;
    return has_fixed_degrees(model);
}

static rgm_status has_start(rgm_context *context, const rgm_model *model,
                            const rgm_edge_list *edges, bool *holds)
{
    const fixed_degrees *state = model->state;
    RGM_POOL(pool);
    rgm_edge_set set;
    uint64_t lacking;
    RGM_TRY(rgm_edge_set_new(context, &pool, model->n, edges->count, model->flags & RGM_DIRECTED,
                             &set));
    RGM_TRY(rgm_edge_set_fill(context, &set, edges->ends, edges->count));
    RGM_TRY(rgm_edge_set_lacks(context, &set, state->start, state->edges, &lacking));
    *holds = lacking == 0;
    return RGM_OK;
}

static bool has_same_modes(const rgm_model *model, const rgm_graph *graph)
{
    const uint8_t *modes = model->nodes ? model->nodes->modes : NULL;
    if (!modes || !graph->nodes->modes) {
        return modes == graph->nodes->modes;
    }
    return memcmp(modes, graph->nodes->modes, graph->n) == 0;
}

rgm_status rgm_model_chain_holds(rgm_context *context, const rgm_model *model,
                                 const rgm_graph *graph, bool *holds)
{
    *holds = false;
    const fixed_degrees *state = model->state;
    uint64_t n = graph->n;
    if (!has_fixed_degrees(model) || model->n != n ||
        graph->directed != (model->flags & RGM_DIRECTED) || !has_same_modes(model, graph)) {
        return RGM_OK;
    }
    RGM_EDGE_LIST(edges);
    RGM_TRY(rgm_edges_to_rewire(context, graph, model->flags, &edges));
    if (edges.count != state->edges) {
        return RGM_OK;
    }
    if (model->flags & ~(uint32_t)(RGM_DIRECTED | RGM_LOOPS)) {
        return has_start(context, model, &edges, holds);
    }
    RGM_POOL(pool);
    rgm_degrees has;
    rgm_degrees wants;
    RGM_TRY(rgm_degrees_count(context, &pool, n, edges.ends, edges.count, graph->directed, &has));
    RGM_TRY(state->start ? rgm_degrees_count(context, &pool, n, state->start, state->edges,
                                             graph->directed, &wants)
                         : state->degrees_of(context, model, &pool, &wants));
    *holds = memcmp(has.out, wants.out, n * sizeof *has.out) == 0 &&
             memcmp(has.in, wants.in, n * sizeof *has.in) == 0;
    return RGM_OK;
}

rgm_status rgm_model_with_trials(rgm_context *context, const rgm_model *model, uint64_t trials,
                                 rgm_model **copy)
{
    RGM_OUTPUT(context, copy);
    RGM_REQUIRE(context, model);
    if (!has_fixed_degrees(model)) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "this %s model runs no chain; only rewiring, regular and the simple "
                        "configuration model have trials",
                        model->type->name);
    }
    const fixed_degrees *state = model->state;
    RGM_OWNED(rgm_model) made = NULL;
    RGM_TRY(rgm_model_new(context, model->type, model->n, model->flags, model->arguments, &made));
    made->nodes = rgm_nodes_share(model->nodes);
    RGM_TRY(rgm_set_fixed_degrees(context, made, state->edges, state->degrees_of, state->start));
    rgm_set_trials(made, trials);
    *copy = RGM_TAKE(made);
    return RGM_OK;
}
