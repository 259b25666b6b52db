/* Samples any model from its draw(), on as many threads as help. */
#include "model/kernels/tasks.h"
#include "model/order.h"

#include <math.h>
#include <rgm/rewire.h>
#include <sched.h>
#include <string.h>

static rgm_status count_task(rgm_context *worker, void *shared, uint64_t task)
{
    const rgm_division *work = shared;
    rgm_blocks blocks = rgm_blocks_share(&work->blocks, task, work->tasks);
    work->lists[task].capacity = blocks.count ? blocks.model->type->count(worker, &blocks) : 0;
    return RGM_OK;
}

/* Counts each task's edges first, so that its list can be a window on the graph's own array. */
static rgm_status draw_in_place(rgm_context *context, const rgm_blocks *blocks, uint32_t workers,
                                rgm_edge_list *edges)
{
    RGM_POOL(pool);
    rgm_division work = {
        .blocks = *blocks,
        .tasks = rgm_divide_up(rgm_blocks_steps(blocks, RGM_BLOCKS_PER_TASK), workers) * workers};
    work.lists = rgm_pool_zeroed(context, &pool, work.tasks, sizeof *work.lists);
    RGM_TRY(pool.status);
    RGM_TRY(rgm_parallel_for(context, "counting edges", work.tasks, workers, count_task, &work));
    uint64_t total = 0;
    for (uint64_t task = 0; task < work.tasks; task++) {
        total += work.lists[task].capacity;
    }
    rgm_node *next;
    RGM_TRY(rgm_edge_list_extend(context, edges, total, &next));
    for (uint64_t task = 0; task < work.tasks && next; task++) {
        work.lists[task].ends = next;
        next += 2 * work.lists[task].capacity;
    }
    return rgm_parallel_for(context, "sampling", work.tasks, workers, rgm_draw_task, &work);
}

/* Tasks draw side by side, take their places in the graph's array in turn, and copy side by side.
 */
typedef struct {
    rgm_division work; /* Its lists are the workers'. */
    rgm_edge_list *edges;
    atomic_uint_fast64_t turn;
    atomic_uint_fast64_t copied;
} relay;

static rgm_status await(rgm_context *worker, const atomic_uint_fast64_t *counter, uint64_t value)
{
    while (atomic_load(counter) != value) {
        RGM_TRY(rgm_poll(worker));
        sched_yield();
    }
    return RGM_OK;
}

static rgm_status relay_task(rgm_context *worker, void *shared, uint64_t task)
{
    relay *race = shared;
    rgm_division own = {rgm_blocks_share(&race->work.blocks, task, race->work.tasks), 1,
                        &race->work.lists[worker->worker]};
    RGM_TRY(rgm_draw_task(worker, &own, 0));
    RGM_TRY(await(worker, &race->turn, task));
    size_t count = own.lists->count;
    if (count > race->edges->capacity - race->edges->count) {
        RGM_TRY(await(worker, &race->copied, task)); /* The array is about to move. */
    }
    rgm_node *place;
    RGM_TRY(rgm_edge_list_extend(worker, race->edges, count, &place));
    atomic_fetch_add(&race->turn, 1);
    if (place && count > 0) {
        memcpy(place, own.lists->ends, count * RGM_EDGE_BYTES);
    }
    atomic_fetch_add(&race->copied, 1);
    return RGM_OK;
}

static rgm_status draw_in_relay(rgm_context *context, const rgm_blocks *blocks, uint32_t workers,
                                rgm_edge_list *edges)
{
    RGM_POOL(pool);
    uint64_t tasks =
        rgm_divide_up(rgm_blocks_steps(blocks, RGM_BLOCKS_PER_PIECE), workers) * workers;
    relay race = {.work = {*blocks, tasks}, .edges = edges};
    race.work.lists = rgm_pool_zeroed(context, &pool, workers, sizeof *race.work.lists);
    RGM_TRY(pool.status);
    rgm_status status = rgm_parallel_for(context, "sampling", tasks, workers, relay_task, &race);
    for (uint32_t worker = 0; worker < workers; worker++) {
        rgm_edge_list_clear(&race.work.lists[worker]);
    }
    return status;
}

static rgm_status draw_in_order(rgm_context *context, const rgm_blocks *blocks,
                                rgm_edge_list *edges)
{
    uint64_t steps = rgm_blocks_steps(blocks, RGM_BLOCKS_PER_TASK);
    for (uint64_t step = 0; step < steps; step++) {
        RGM_TRY(rgm_progress(context, "sampling", (double)step / (double)steps));
        rgm_blocks some = rgm_blocks_share(blocks, step, steps);
        RGM_TRY(blocks->model->type->draw(context, &some, edges));
    }
    return RGM_OK;
}

/* Lends the context's generator to the model as substream (key, 0), so that the caller's stream
 * moves by exactly one key whatever the model draws. */
static rgm_status draw_sequential(rgm_context *context, const rgm_blocks *blocks,
                                  rgm_edge_list *edges)
{
    rgm_stream stream;
    rgm_stream_open(&stream, context, blocks->key, 0);
    gsl_rng *own = context->rng;
    context->rng = &stream.rng;
    rgm_status status = blocks->model->type->draw(context, blocks, edges);
    context->rng = own;
    return status;
}

static rgm_status draw_all(rgm_context *context, const rgm_model *model, rgm_result *report,
                           rgm_key key, rgm_edge_list *edges)
{
    RGM_POOL(pool);
    rgm_blocks blocks;
    RGM_TRY(rgm_blocks_of_sample(context, model, key, &pool, &blocks));
    blocks.report = report;
    if (model->blocks == 0) {
        return draw_sequential(context, &blocks, edges);
    }
    uint32_t workers = model->blocks_recompute ? 1 : rgm_blocks_workers(context, &blocks);
    if (workers > 1 && model->type->count) {
        return draw_in_place(context, &blocks, workers, edges);
    }
    /* Six standard deviations of room, so that the array almost never has to grow. */
    double room = model->expected_edges + 6 * sqrt(model->expected_edges) + 1;
    RGM_TRY(rgm_edge_list_reserve(context, edges, (uint64_t)room));
    return workers > 1 ? draw_in_relay(context, &blocks, workers, edges)
                       : draw_in_order(context, &blocks, edges);
}

rgm_status rgm_draw_whole(rgm_context *context, const rgm_model *model, rgm_result *report,
                          rgm_key key, rgm_edge_list *edges)
{
    RGM_TRY(rgm_memory_require(context, model->expected_edges * RGM_EDGE_BYTES, "the graph"));
    RGM_TRY(draw_all(context, model, report, key, edges));
    RGM_POOL(pool);
    const rgm_node *order;
    RGM_TRY(rgm_sample_order(context, model, key, &pool, &order));
    return rgm_apply_order(context, order, edges);
}

rgm_status rgm_adopt_sample(rgm_context *context, const rgm_model *model, rgm_key key,
                            rgm_edge_list *edges, rgm_graph **graph)
{
    RGM_TRY(rgm_graph_adopt(context, model->n, edges, model->nodes, model->flags, graph));
    if (model->type->reveal) {
        rgm_add_share(&model->shares);
        (*graph)->hidden =
            (rgm_hidden_structure){rgm_reveal_in_order, rgm_model_free, (rgm_model *)model, key};
    }
    return RGM_OK;
}

static rgm_status sample(rgm_context *context, const rgm_model *model, rgm_result *report,
                         rgm_graph **graph)
{
    RGM_REQUIRE(context, model);
    RGM_EDGE_LIST(edges);
    rgm_key key = rgm_key_draw(context);
    if (model->type->traits & RGM_TRAIT_EDGE_ATTRIBUTES) {
        return draw_sequential(context, &(rgm_blocks){model, key, .report = report, .graph = graph},
                               &edges);
    }
    RGM_TRY(rgm_draw_whole(context, model, report, key, &edges));
    return rgm_adopt_sample(context, model, key, &edges, graph);
}

rgm_status rgm_model_sample(rgm_context *context, const rgm_model *model, rgm_graph **graph)
{
    RGM_OUTPUT(context, graph);
    return sample(context, model, NULL, graph);
}

rgm_status rgm_model_sample_nodes(rgm_context *context, const rgm_model *model, rgm_graph **graph)
{
    RGM_OUTPUT(context, graph);
    RGM_REQUIRE(context, model);
    RGM_EDGE_LIST(no_edges);
    return rgm_adopt_sample(context, model, rgm_key_draw(context), &no_edges, graph);
}

rgm_status rgm_model_sample_report(rgm_context *context, const rgm_model *model, rgm_graph **graph,
                                   rgm_result **report)
{
    if (report) {
        *report = NULL;
    }
    RGM_OUTPUT(context, graph);
    RGM_REQUIRE(context, report);
    RGM_OWNED(rgm_result) built = rgm_result_new(context);
    rgm_put_text(built, NULL, "method", "exact");
    RGM_OWNED(rgm_graph) drawn = NULL;
    RGM_TRY(sample(context, model, built, &drawn));
    RGM_TRY(rgm_result_finish(&built, report));
    *graph = RGM_TAKE(drawn);
    return RGM_OK;
}
