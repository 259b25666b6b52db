#include "model/kernels/tasks.h"

#include <math.h>

static const double NANOSECONDS_PER_BLOCK = 2.0 * RGM_BLOCK_EDGES;
static const double EMPTY_BLOCK_COST = 0.25;

rgm_blocks rgm_blocks_share(const rgm_blocks *blocks, uint64_t index, uint64_t shares)
{
    uint64_t start = rgm_share_start(blocks->count, index, shares);
    return (rgm_blocks){blocks->model, blocks->key, blocks->first + start,
                        rgm_share_start(blocks->count, index + 1, shares) - start,
                        .shared = blocks->shared};
}

rgm_status rgm_blocks_of_sample(rgm_context *context, const rgm_model *model, rgm_key key,
                                rgm_pool *pool, rgm_blocks *blocks)
{
    *blocks = (rgm_blocks){model, key, 0, model->blocks};
    return model->type->share ? model->type->share(context, model, key, pool, &blocks->shared)
                              : RGM_OK;
}

/* How many usual blocks these are worth. A model's may be larger, or nearly empty. */
static uint64_t usual_blocks(const rgm_blocks *blocks)
{
    const rgm_model *model = blocks->model;
    double size = model->expected_edges / (double)model->blocks / RGM_BLOCK_EDGES;
    return (uint64_t)ceil((double)blocks->count * fmax(size, EMPTY_BLOCK_COST));
}

uint64_t rgm_blocks_steps(const rgm_blocks *blocks, uint64_t usual_blocks_per_step)
{
    return rgm_min(rgm_divide_up(usual_blocks(blocks), usual_blocks_per_step), blocks->count);
}

uint32_t rgm_blocks_workers(const rgm_context *context, const rgm_blocks *blocks)
{
    return rgm_worker_count(context, blocks->count,
                            (double)usual_blocks(blocks) * NANOSECONDS_PER_BLOCK);
}

rgm_status rgm_draw_task(rgm_context *worker, void *shared, uint64_t task)
{
    const rgm_division *work = shared;
    rgm_blocks blocks = rgm_blocks_share(&work->blocks, task, work->tasks);
    /* A copy, because neighbouring lists share a cache line. */
    rgm_edge_list list = work->lists[task];
    list.count = 0;
    rgm_status status = blocks.count ? blocks.model->type->draw(worker, &blocks, &list) : RGM_OK;
    work->lists[task] = list;
    return status;
}
