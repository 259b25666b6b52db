/* The one parallel loop. Its threads live for one call, so a host may fork or unload at will. */
#ifndef RGM_CORE_PARALLEL_H
#define RGM_CORE_PARALLEL_H

#include "core/context.h"

/* Runs task number `index`. `worker` is a context for this thread alone: it takes errors,
 * allocations and nested calls, and `worker->worker` indexes per-thread scratch. */
typedef rgm_status (*rgm_task)(rgm_context *worker, void *shared, uint64_t index);

/* How many threads are worth starting for `tasks` tasks that take about `nanoseconds` in all. */
uint32_t rgm_worker_count(const rgm_context *context, uint64_t tasks, double nanoseconds);

/* The same for workers that each need about `bytes` of their own. They are fewer where they would
 * otherwise take over half of the memory limit. */
uint32_t rgm_worker_count_within(const rgm_context *context, uint64_t tasks, double nanoseconds,
                                 double bytes);

/* The `bytes` of a worker that draws and measures graphs of this size. */
static inline double rgm_sample_bytes(uint64_t n, double edges)
{
    return 128 * (double)n + 32 * edges;
}

/* Hands out tasks 0 to tasks-1 in order to `workers` threads, the calling one among them. It
 * reports progress as `stage` between tasks (NULL keeps the stage last reported), so a task that
 * may take more than a few milliseconds calls rgm_poll(). The first failure stops the loop and
 * becomes its status and message. If a thread cannot start, the others do its share. */
rgm_status rgm_parallel_for(rgm_context *context, const char *stage, uint64_t tasks,
                            uint32_t workers, rgm_task task, void *shared);

#endif
