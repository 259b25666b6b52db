/* Samples and streams any model from its draw(), on as many threads as help. */
#include "core/parallel.h"
#include "model/model.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* 4 MiB of edges: two huge pages, so that threads seldom fault in the same one. */
    BLOCKS_PER_TASK = 256,
    TASKS_PER_WORKER = 4,
    /* A lone thread streams in pieces that its sink finds in the second-level cache. */
    BLOCKS_PER_PIECE = 32,
    NANOSECONDS_PER_BLOCK = 2 * RGM_BLOCK_EDGES
};

static const double EMPTY_BLOCK_COST = 0.25;
static const char STAGE[] = "sampling";

/* Blocks cut into even tasks, with a list of edges for each. */
typedef struct {
    rgm_blocks blocks;
    uint64_t tasks;
    rgm_edge_list *lists;
} division;

static rgm_blocks share_of(const rgm_blocks *blocks, uint64_t index, uint64_t shares)
{
    uint64_t start = rgm_share_start(blocks->count, index, shares);
    return (rgm_blocks){blocks->model, blocks->key, blocks->first + start,
                        rgm_share_start(blocks->count, index + 1, shares) - start};
}

/* How many usual blocks these are worth. A model's may be larger, or nearly empty. */
static uint64_t usual_blocks(const rgm_blocks *blocks)
{
    const rgm_model *model = blocks->model;
    double size = model->expected_edges / (double)model->blocks / RGM_BLOCK_EDGES;
    return (uint64_t)ceil((double)blocks->count * fmax(size, EMPTY_BLOCK_COST));
}

static uint64_t steps_for(const rgm_blocks *blocks, uint64_t usual_blocks_per_step)
{
    return rgm_min(rgm_divide_up(usual_blocks(blocks), usual_blocks_per_step), blocks->count);
}

static uint32_t workers_for(const rgm_context *context, const rgm_blocks *blocks)
{
    return rgm_worker_count(context, blocks->count,
                            (double)usual_blocks(blocks) * NANOSECONDS_PER_BLOCK);
}

static rgm_status draw_task(rgm_context *worker, void *shared, uint64_t task)
{
    const division *work = shared;
    rgm_blocks blocks = share_of(&work->blocks, task, work->tasks);
    /* A copy, because neighbouring lists share a cache line. */
    rgm_edge_list list = work->lists[task];
    list.count = 0;
    rgm_status status = blocks.count ? blocks.model->type->draw(worker, &blocks, &list) : RGM_OK;
    work->lists[task] = list;
    return status;
}

static rgm_status count_task(rgm_context *worker, void *shared, uint64_t task)
{
    const division *work = shared;
    rgm_blocks blocks = share_of(&work->blocks, task, work->tasks);
    work->lists[task].capacity = blocks.count ? blocks.model->type->count(worker, &blocks) : 0;
    return RGM_OK;
}

/* Counts each task's edges first, so that its list can be a window on the graph's own array. */
static rgm_status draw_in_place(rgm_context *context, const rgm_blocks *blocks, uint32_t workers,
                                rgm_edge_list *edges)
{
    RGM_POOL(pool);
    division work = {.blocks = *blocks,
                     .tasks = rgm_divide_up(steps_for(blocks, BLOCKS_PER_TASK), workers) * workers};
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
    return rgm_parallel_for(context, STAGE, work.tasks, workers, draw_task, &work);
}

typedef rgm_status (*round_consumer)(rgm_context *context, const division *round, void *user);

/* Draws a few MiB at a time into lists that are used again, and hands on each round in order. */
static rgm_status draw_in_rounds(rgm_context *context, const rgm_blocks *blocks,
                                 round_consumer consume, void *user)
{
    uint32_t workers = (uint32_t)rgm_min(workers_for(context, blocks), BLOCKS_PER_TASK);
    uint64_t rounds = steps_for(blocks, workers > 1 ? BLOCKS_PER_TASK : BLOCKS_PER_PIECE);
    RGM_POOL(pool);
    division round = {
        .tasks = workers > 1 ? rgm_min((uint64_t)workers * TASKS_PER_WORKER, BLOCKS_PER_TASK) : 1};
    round.lists = rgm_pool_zeroed(context, &pool, round.tasks, sizeof *round.lists);
    RGM_TRY(pool.status);
    rgm_status status = RGM_OK;
    for (uint64_t i = 0; i < rounds && status == RGM_OK; i++) {
        round.blocks = share_of(blocks, i, rounds);
        status = rgm_progress(context, STAGE, (double)i / (double)rounds);
        if (status == RGM_OK) {
            status = rgm_parallel_for(context, NULL, round.tasks, workers, draw_task, &round);
        }
        if (status == RGM_OK) {
            status = consume(context, &round, user);
        }
    }
    for (uint64_t task = 0; task < round.tasks; task++) {
        rgm_edge_list_clear(&round.lists[task]);
    }
    return status;
}

typedef struct {
    const division *round;
    rgm_node *destination;
} gathering;

static rgm_status copy_task(rgm_context *worker, void *shared, uint64_t task)
{
    (void)worker;
    const gathering *gather = shared;
    const rgm_edge_list *lists = gather->round->lists;
    uint64_t before = 0;
    for (uint64_t earlier = 0; earlier < task; earlier++) {
        before += lists[earlier].count;
    }
    if (lists[task].count > 0) {
        memcpy(gather->destination + 2 * before, lists[task].ends,
               lists[task].count * RGM_EDGE_BYTES);
    }
    return RGM_OK;
}

static rgm_status gather_round(rgm_context *context, const division *round, void *edges)
{
    uint64_t total = 0;
    for (uint64_t task = 0; task < round->tasks; task++) {
        total += round->lists[task].count;
    }
    gathering gather = {.round = round};
    RGM_TRY(rgm_edge_list_extend(context, edges, total, &gather.destination));
    uint32_t workers = rgm_worker_count(context, round->tasks, (double)total);
    return rgm_parallel_for(context, NULL, round->tasks, workers, copy_task, &gather);
}

static rgm_status draw_in_order(rgm_context *context, const rgm_blocks *blocks,
                                rgm_edge_list *edges)
{
    uint64_t steps = steps_for(blocks, BLOCKS_PER_TASK);
    for (uint64_t step = 0; step < steps; step++) {
        RGM_TRY(rgm_progress(context, STAGE, (double)step / (double)steps));
        rgm_blocks some = share_of(blocks, step, steps);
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

static rgm_status draw_whole(rgm_context *context, const rgm_model *model, rgm_edge_list *edges)
{
    RGM_TRY(rgm_memory_require(context, model->expected_edges * RGM_EDGE_BYTES, "the graph"));
    rgm_blocks blocks = {model, rgm_key_draw(context), 0, model->blocks};
    if (model->blocks == 0) {
        return draw_sequential(context, &blocks, edges);
    }
    uint32_t workers = model->blocks_recompute ? 1 : workers_for(context, &blocks);
    if (workers > 1 && model->type->count) {
        return draw_in_place(context, &blocks, workers, edges);
    }
    /* Six standard deviations of room, so that the array almost never has to grow. */
    double room = model->expected_edges + 6 * sqrt(model->expected_edges) + 1;
    RGM_TRY(rgm_edge_list_reserve(context, edges, (uint64_t)room));
    return workers > 1 ? draw_in_rounds(context, &blocks, gather_round, edges)
                       : draw_in_order(context, &blocks, edges);
}

rgm_status rgm_model_sample(rgm_context *context, const rgm_model *model, rgm_graph **graph)
{
    RGM_OUTPUT(context, graph);
    RGM_REQUIRE(context, model);
    RGM_EDGE_LIST(edges);
    RGM_NAMES(names);
    RGM_TRY(draw_whole(context, model, &edges));
    RGM_TRY(rgm_names_copy(context, &model->names, &names));
    return rgm_graph_adopt(context, model->n, &edges, &names, model->flags, graph);
}

typedef struct {
    rgm_edge_sink sink;
    void *user;
} receiver;

static rgm_status send_edges(rgm_context *context, const receiver *to, const rgm_node *ends,
                             uint64_t first, uint64_t last)
{
    const uint64_t piece = (uint64_t)BLOCKS_PER_PIECE * RGM_BLOCK_EDGES;
    for (; first < last; first += piece) {
        RGM_TRY(rgm_poll(context));
        if (to->sink(to->user, ends + 2 * first, rgm_min(piece, last - first)) != 0) {
            return RGM_FAIL(context, RGM_ERROR_CANCELLED, "the sink stopped the stream");
        }
    }
    return RGM_OK;
}

static rgm_status send_round(rgm_context *context, const division *round, void *to)
{
    for (uint64_t task = 0; task < round->tasks; task++) {
        RGM_TRY(send_edges(context, to, round->lists[task].ends, 0, round->lists[task].count));
    }
    return RGM_OK;
}

rgm_status rgm_model_stream(rgm_context *context, const rgm_model *model, uint64_t part,
                            uint64_t parts, rgm_edge_sink sink, void *user)
{
    RGM_REQUIRE(context, model);
    RGM_REQUIRE(context, sink);
    if (part >= parts) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "part is %" PRIu64 " of %" PRIu64
                        "; parts count from 0, so it must be below their number",
                        part, parts);
    }
    receiver to = {sink, user};
    if (model->blocks > 0) {
        rgm_blocks all = {model, rgm_key_draw(context), 0, model->blocks};
        rgm_blocks mine = share_of(&all, part, parts);
        return draw_in_rounds(context, &mine, send_round, &to);
    }
    RGM_EDGE_LIST(edges);
    RGM_TRY(draw_whole(context, model, &edges));
    return send_edges(context, &to, edges.ends, rgm_share_start(edges.count, part, parts),
                      rgm_share_start(edges.count, part + 1, parts));
}
