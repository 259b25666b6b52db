/* Passes one part of a model's graph to the caller's sink. */
#include "model/kernels/tasks.h"
#include "model/order.h"

enum {
    TASKS_PER_WORKER = 4
};

typedef struct {
    rgm_edge_sink sink;
    void *user;
} receiver;

static rgm_status send_edges(rgm_context *context, const receiver *to, const rgm_node *ends,
                             uint64_t first, uint64_t last)
{
    const uint64_t piece = (uint64_t)RGM_BLOCKS_PER_PIECE * RGM_BLOCK_EDGES;
    for (; first < last; first += piece) {
        RGM_TRY(rgm_poll(context));
        if (to->sink(to->user, ends + 2 * first, rgm_min(piece, last - first)) != 0) {
            return RGM_FAIL(context, RGM_ERROR_CANCELLED, "the sink stopped the stream");
        }
    }
    return RGM_OK;
}

static rgm_status draw_and_send(rgm_context *context, rgm_division *round, uint32_t workers,
                                const rgm_node *order, const receiver *to)
{
    RGM_TRY(rgm_parallel_for(context, NULL, round->tasks, workers, rgm_draw_task, round));
    for (uint64_t task = 0; task < round->tasks; task++) {
        RGM_TRY(rgm_apply_order(context, order, &round->lists[task]));
        RGM_TRY(send_edges(context, to, round->lists[task].ends, 0, round->lists[task].count));
    }
    return RGM_OK;
}

/* Draws a few MiB at a time, into lists that are used again. */
static rgm_status stream_in_rounds(rgm_context *context, const rgm_blocks *blocks,
                                   const receiver *to)
{
    uint32_t workers = (uint32_t)rgm_min(rgm_blocks_workers(context, blocks), RGM_BLOCKS_PER_TASK);
    uint64_t rounds =
        rgm_blocks_steps(blocks, workers > 1 ? RGM_BLOCKS_PER_TASK : RGM_BLOCKS_PER_PIECE);
    RGM_POOL(pool);
    rgm_division round = {
        .tasks =
            workers > 1 ? rgm_min((uint64_t)workers * TASKS_PER_WORKER, RGM_BLOCKS_PER_TASK) : 1};
    round.lists = rgm_pool_zeroed(context, &pool, round.tasks, sizeof *round.lists);
    RGM_TRY(pool.status);
    const rgm_node *order;
    RGM_TRY(rgm_sample_order(context, blocks->model, blocks->key, &pool, &order));
    rgm_status status = RGM_OK;
    for (uint64_t i = 0; i < rounds && status == RGM_OK; i++) {
        round.blocks = rgm_blocks_share(blocks, i, rounds);
        status = rgm_progress(context, "sampling", (double)i / (double)rounds);
        if (status == RGM_OK) {
            status = draw_and_send(context, &round, workers, order, to);
        }
    }
    for (uint64_t task = 0; task < round.tasks; task++) {
        rgm_edge_list_clear(&round.lists[task]);
    }
    return status;
}

rgm_status rgm_stream_sample(rgm_context *context, const rgm_model *model, rgm_key key,
                             uint64_t part, uint64_t parts, rgm_edge_sink sink, void *user)
{
    receiver to = {sink, user};
    if (model->blocks > 0) {
        RGM_POOL(pool);
        rgm_blocks all;
        RGM_TRY(rgm_blocks_of_sample(context, model, key, &pool, &all));
        rgm_blocks mine = rgm_blocks_share(&all, part, parts);
        return stream_in_rounds(context, &mine, &to);
    }
    RGM_EDGE_LIST(edges);
    RGM_TRY(rgm_draw_whole(context, model, NULL, key, &edges));
    return send_edges(context, &to, edges.ends, rgm_share_start(edges.count, part, parts),
                      rgm_share_start(edges.count, part + 1, parts));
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
    return rgm_stream_sample(context, model, rgm_key_draw(context), part, parts, sink, user);
}
