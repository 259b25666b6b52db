#include "core/arguments.h"
#include "core/machine.h"
#include "core/parallel.h"
#include "support/suite.h"
#include "system/resources.h"

#include <pthread.h>
#include <string.h>

TEST(version_is_reported)
{
    ck_assert_str_eq(rgm_version(), PACKAGE_VERSION);
}

TEST(settings_refuse_bad_values)
{
    FAILS(rgm_context_set_threads(context, 5000), RGM_ERROR_ARGUMENT, "threads is 5000");
    ck_assert_int_eq(rgm_context_set_threads(NULL, 1), RGM_ERROR_ARGUMENT);
    ck_assert_int_eq(rgm_context_set_memory_limit(NULL, 1), RGM_ERROR_ARGUMENT);
    ck_assert_int_eq(rgm_context_set_progress(NULL, NULL, NULL), RGM_ERROR_ARGUMENT);
    ck_assert_str_eq(rgm_context_error(NULL), "context is NULL");
}

TEST(environment_caps_threads_and_kernels)
{
    setenv("RGM_NUM_THREADS", "1", 1);
    ck_assert_uint_eq(rgm_worker_count(context, 100, 1e12), 1);
    OK(rgm_context_set_threads(context, 7));
    ck_assert_uint_eq(rgm_worker_count(context, 100, 1e12), 7);
    ck_assert_uint_eq(rgm_worker_count(context, 100, 1000), 1);
    setenv("RGM_ISA", "baseline", 1);
    RGM_OWNED(rgm_context) capped = rgm_context_new(0);
    ck_assert_str_eq(rgm_context_instruction_set(capped), "baseline");
}

TEST(options_of_other_releases_are_read)
{
    struct {
        size_t size;
        uint64_t old_field;
        uint64_t new_field;
    } given = {2 * sizeof(uint64_t), 5, 6}, read;
    OK(rgm_read_options(context, &given, &read, sizeof read));
    ck_assert(read.old_field == 5 && read.new_field == 0);
    given.size = sizeof given;
    FAILS(rgm_read_options(context, &given, &read, 16), RGM_ERROR_ARGUMENT, "does not have");
    given.new_field = 0;
    OK(rgm_read_options(context, &given, &read, 16));
    given.size = 0;
    FAILS(rgm_read_options(context, &given, &read, 16), RGM_ERROR_ARGUMENT, "options.size is 0");
}

TEST(a_pool_counts_its_total_against_the_limit)
{
    OK(rgm_context_set_memory_limit(context, 3 << 20));
    RGM_POOL(pool);
    char *first = rgm_pool_zeroed(context, &pool, 2 << 20, 1);
    REQUIRE(first && (uintptr_t)first % 64 == 0 && first[(2 << 20) - 1] == 0);
    ck_assert_ptr_null(rgm_pool_array(context, &pool, 2 << 20, 1));
    FAILS(pool.status, RGM_ERROR_MEMORY, "needs 4 MiB of memory; the limit is 3 MiB");
    ck_assert_ptr_null(rgm_pool_array(context, &pool, 1, 1));
}

TEST(a_size_that_would_wrap_is_refused)
{
    OK(rgm_context_set_memory_limit(context, UINT64_MAX));
    ck_assert_ptr_null(rgm_allocate(context, UINT64_C(1) << 61, 8));
    ck_assert_ptr_null(rgm_allocate_zeroed(context, UINT64_MAX, 2));
    ck_assert_uint_le(rgm_machine_memory(), rgm_system_memory());
}

static rgm_status count_visit(rgm_context *worker, void *visits, uint64_t index)
{
    ((int *)visits)[index]++;
    return index == 700 ? RGM_FAIL(worker, RGM_ERROR_DATA, "task 700") : RGM_OK;
}

TEST(each_task_runs_once_and_a_failure_comes_back)
{
    int visits[1000] = {0};
    OK(rgm_parallel_for(context, "testing", 700, 7, count_visit, visits));
    for (int i = 0; i < 1000; i++) {
        REQUIRE(visits[i] == (i < 700));
    }
    FAILS(rgm_parallel_for(context, "testing", 1000, 7, count_visit, visits), RGM_ERROR_DATA,
          "task 700");
}

typedef struct {
    pthread_t thread;
    int calls;
    atomic_bool other_started;
} watcher;

static int cancel_on_third_call(void *user, const char *stage, double fraction)
{
    watcher *self = user;
    REQUIRE(pthread_equal(self->thread, pthread_self()));
    REQUIRE(strcmp(stage, "waiting") == 0 && fraction >= 0 && fraction <= 1);
    return self->other_started && ++self->calls == 3;
}

/* The calling thread finishes early, and the other runs until it is stopped. */
static rgm_status outlast_the_caller(rgm_context *worker, void *user, uint64_t index)
{
    (void)index;
    watcher *self = user;
    while (worker->worker != 0 || !self->other_started) {
        self->other_started |= worker->worker != 0;
        RGM_TRY(rgm_poll(worker));
    }
    return RGM_OK;
}

TEST(an_idle_calling_thread_still_hears_a_cancel)
{
    watcher self = {.thread = pthread_self()};
    OK(rgm_context_set_progress(context, cancel_on_third_call, &self));
    FAILS(rgm_parallel_for(context, "waiting", 2, 2, outlast_the_caller, &self),
          RGM_ERROR_CANCELLED, "cancelled");
    ck_assert_int_eq(self.calls, 3);
}
