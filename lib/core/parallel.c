#include "core/parallel.h"

#include "core/machine.h"
#include "core/memory.h"
#include "system/resources.h"

#include <pthread.h>
#include <stdlib.h>
#include <time.h>

enum {
    /* A thread costs about 20 microseconds to make and join, and starts with a cold cache. */
    NANOSECONDS_PER_THREAD = 150 * 1000,
    /* Reading the cgroup's CPU quota takes about 50 microseconds, and shorter work than this ends
     * before the quota would stop it. */
    QUOTA_NANOSECONDS = 5 * 1000 * 1000,
    WAIT_NANOSECONDS = 10 * 1000 * 1000,
    /* Set, because musl's default is smaller than the kernels' buffers. */
    STACK_BYTES = 1 << 20
};

typedef struct {
    rgm_context *context;
    const char *stage;
    uint64_t tasks;
    uint32_t workers;
    rgm_task task;
    void *shared;
    rgm_plan *plan; /* For the calling thread alone. */

    atomic_uint_fast64_t next_task;
    atomic_bool stop;
    pthread_mutex_t lock; /* Guards the fields below. */
    pthread_cond_t finished;
    uint32_t finished_threads;
    rgm_status status;
} loop_state;

typedef struct {
    loop_state *loop;
    uint32_t worker;
    pthread_t handle;
} thread;

uint32_t rgm_worker_count(const rgm_context *context, uint64_t tasks, double nanoseconds)
{
    double worthwhile = nanoseconds / NANOSECONDS_PER_THREAD;
    if (tasks < 2 || worthwhile < 2) {
        return 1;
    }
    uint64_t threads = rgm_min(context->threads ? context->threads : rgm_machine_threads(), tasks);
    if (context->threads == 0 && threads > 1 && nanoseconds >= QUOTA_NANOSECONDS) {
        threads = rgm_min(threads, rgm_machine_cpu_quota(""));
    }
    return (uint32_t)(worthwhile < (double)threads ? worthwhile : (double)threads);
}

uint32_t rgm_worker_count_within(const rgm_context *context, uint64_t tasks, double nanoseconds,
                                 double bytes)
{
    return rgm_memory_fits(context, 2 * bytes, rgm_worker_count(context, tasks, nanoseconds));
}

static void record_failure(loop_state *loop, rgm_status status, const rgm_context *worker)
{
    pthread_mutex_lock(&loop->lock);
    if (loop->status == RGM_OK) {
        loop->status = status;
        rgm_set_error(loop->context, "%s", worker->error);
        atomic_store(&loop->stop, true);
    }
    pthread_mutex_unlock(&loop->lock);
}

static void work(loop_state *loop, rgm_context *worker)
{
    for (;;) {
        uint64_t index = atomic_fetch_add_explicit(&loop->next_task, 1, memory_order_relaxed);
        if (index >= loop->tasks) {
            return;
        }
        if (worker->worker == 0 && loop->stage) {
            loop->context->stage = loop->stage;
            loop->context->fraction = (double)index / (double)loop->tasks;
            loop->plan->done = (double)index;
        }
        rgm_status status = rgm_poll(worker);
        if (status == RGM_OK) {
            status = loop->task(worker, loop->shared, index);
        }
        if (status != RGM_OK) {
            record_failure(loop, status, worker);
            return;
        }
    }
}

static void *run_thread(void *argument)
{
    const thread *self = argument;
    loop_state *loop = self->loop;
    rgm_context worker;
    rgm_context_derive(&worker, loop->context, self->worker, loop->workers, &loop->stop);
    work(loop, &worker);
    pthread_mutex_lock(&loop->lock);
    loop->finished_threads++;
    pthread_cond_signal(&loop->finished);
    pthread_mutex_unlock(&loop->lock);
    return NULL;
}

typedef struct {
    loop_state *loop;
    thread *threads;
    uint32_t started;
} launch;

static void launch_threads(void *argument)
{
    launch *self = argument;
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0) {
        return;
    }
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    for (; self->started + 1 < self->loop->workers; self->started++) {
        thread *next = &self->threads[self->started];
        *next = (thread){.loop = self->loop, .worker = self->started + 1};
        if (pthread_create(&next->handle, &attributes, run_thread, next) != 0) {
            break;
        }
    }
    pthread_attr_destroy(&attributes);
}

/* The threads block every signal, so that the host's handlers run on the host's threads. */
static uint32_t start_threads(loop_state *loop, thread *threads)
{
    launch self = {loop, threads, 0};
    rgm_system_without_signals(launch_threads, &self);
    return self.started;
}

static bool wait_briefly_for(loop_state *loop, uint32_t threads)
{
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_nsec += WAIT_NANOSECONDS;
    deadline.tv_sec += deadline.tv_nsec / 1000000000;
    deadline.tv_nsec %= 1000000000;
    pthread_mutex_lock(&loop->lock);
    if (loop->finished_threads < threads) {
        pthread_cond_timedwait(&loop->finished, &loop->lock, &deadline);
    }
    bool done = loop->finished_threads == threads;
    pthread_mutex_unlock(&loop->lock);
    return done;
}

rgm_status rgm_parallel_for(rgm_context *context, const char *stage, uint64_t tasks,
                            uint32_t workers, rgm_task task, void *shared)
{
    /* Only the calling thread's tasks are timed, so each of them stands for one task of every
     * worker. */
    RGM_PLAN(context, plan, stage, tasks);
    plan.step = workers;
    loop_state loop = {.plan = &plan,
                       .context = context,
                       .stage = stage,
                       .tasks = tasks,
                       .workers = workers,
                       .task = task,
                       .shared = shared,
                       .lock = PTHREAD_MUTEX_INITIALIZER,
                       .finished = PTHREAD_COND_INITIALIZER};
    thread *threads = workers > 1 ? malloc(workers * sizeof *threads) : NULL;
    uint32_t started = threads ? start_threads(&loop, threads) : 0;

    rgm_context worker;
    rgm_context_derive(&worker, context, 0, workers, &loop.stop);
    work(&loop, &worker);
    /* Only this thread may call the host, so it keeps listening while the others finish. */
    while (started > 0 && !wait_briefly_for(&loop, started)) {
        if (rgm_poll(&worker) != RGM_OK) {
            record_failure(&loop, RGM_ERROR_CANCELLED, &worker);
        }
    }

    for (uint32_t i = 0; i < started; i++) {
        pthread_join(threads[i].handle, NULL);
    }
    free(threads);
    pthread_cond_destroy(&loop.finished);
    pthread_mutex_destroy(&loop.lock);
    return loop.status;
}
