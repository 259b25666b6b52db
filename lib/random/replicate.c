#include "random/replicate.h"

#include "core/memory.h"
#include "core/parallel.h"

#include <string.h>

struct rgm_batch {
    const rgm_replicates *replicates;
    rgm_key key;
    char *records;
    bool *present;
    uint64_t first; /* The first sample of the range that is being computed. */
    bool failed;
};

rgm_status rgm_context_set_engine(rgm_context *context, rgm_engine engine, void *user)
{
    if (!context) {
        return RGM_ERROR_ARGUMENT;
    }
    context->engine = engine;
    context->engine_user = user;
    return RGM_OK;
}

uint64_t rgm_batch_sample_count(const rgm_batch *batch)
{
    return batch ? batch->replicates->count : 0;
}

size_t rgm_batch_record_size(const rgm_batch *batch)
{
    return batch ? batch->replicates->record_size : 0;
}

static char *record_of(const rgm_batch *batch, uint64_t index)
{
    return batch->records + index * batch->replicates->record_size;
}

static rgm_status check_range(rgm_context *context, rgm_batch *batch, uint64_t first,
                              uint64_t count)
{
    RGM_REQUIRE(context, batch);
    uint64_t total = batch->replicates->count;
    if (first > total || count > total - first) {
        batch->failed = true;
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "first is %" PRIu64 " and count %" PRIu64 "; the batch has %" PRIu64
                        " samples",
                        first, count, total);
    }
    return RGM_OK;
}

static rgm_status run_sample(rgm_context *worker, void *shared, uint64_t offset)
{
    const rgm_batch *batch = shared;
    uint64_t index = batch->first + offset;
    rgm_context_use_substream(worker, batch->key, index);
    return batch->replicates->run(worker, batch->replicates->shared, index,
                                  record_of(batch, index));
}

rgm_status rgm_batch_compute(rgm_context *context, rgm_batch *batch, uint64_t first, uint64_t count,
                             const void **records)
{
    RGM_OUTPUT(context, records);
    RGM_TRY(check_range(context, batch, first, count));
    batch->first = first;
    rgm_status status = rgm_parallel_for(context, batch->replicates->stage, count,
                                         batch->replicates->workers, run_sample, batch);
    batch->failed |= status != RGM_OK;
    RGM_TRY(status);
    memset(batch->present + first, true, count);
    *records = record_of(batch, first);
    return RGM_OK;
}

rgm_status rgm_batch_merge(rgm_context *context, rgm_batch *batch, uint64_t first, uint64_t count,
                           const void *records)
{
    RGM_REQUIRE(context, records);
    RGM_TRY(check_range(context, batch, first, count));
    memmove(record_of(batch, first), records, count * batch->replicates->record_size);
    memset(batch->present + first, true, count);
    return RGM_OK;
}

static rgm_status run_engine(rgm_context *context, rgm_batch *batch)
{
    rgm_status status = context->engine(context->engine_user, context, batch);
    if (status != RGM_OK) {
        /* If one of the batch's calls failed, its own message is the better one. */
        return batch->failed ? status : RGM_FAIL(context, status, "the engine failed");
    }
    const bool *missing = memchr(batch->present, false, batch->replicates->count);
    if (missing) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "the engine neither computed nor merged sample %td",
                        missing - batch->present);
    }
    return RGM_OK;
}

rgm_status rgm_replicates_run(rgm_context *context, const rgm_replicates *replicates, void *records)
{
    RGM_POOL(pool);
    rgm_batch batch = {.replicates = replicates, .key = rgm_key_draw(context), .records = records};
    batch.present = rgm_pool_zeroed(context, &pool, replicates->count, sizeof *batch.present);
    RGM_TRY(pool.status);
    if (context->engine) {
        return run_engine(context, &batch);
    }
    const void *computed;
    return rgm_batch_compute(context, &batch, 0, replicates->count, &computed);
}
