/** @file
 * The context: a random stream, the thread count, the memory limit, progress and the last error.
 */
#ifndef RGM_CONTEXT_H
#define RGM_CONTEXT_H

#include <rgm/base.h>

RGM_BEGIN_DECLARATIONS

/** Hears of a long call's progress, on the calling thread, at most every 10 ms. @p stage says
 * what is being done and @p fraction, from 0 to 1, how much of it. A non-zero return cancels the
 * call, which then gives ::RGM_ERROR_CANCELLED. It must not use the context that calls it, except
 * for rgm_context_seconds_left(). */
typedef int (*rgm_progress_callback)(void *user, const char *stage, double fraction);

/** Makes a context on the library's own generator. All 64 bits of @p seed count, and 0 is a seed
 * like any other. Returns NULL when out of memory. */
RGM_API rgm_context *rgm_context_new(uint64_t seed);

/** Frees a context, or does nothing for NULL. The handles that it made stay valid. */
RGM_API void rgm_context_free(rgm_context *context);

/** Restarts the context's random stream as rgm_context_new() would for @p seed, and keeps its
 * settings. A context that was on the caller's GSL generator leaves it. */
RGM_API rgm_status rgm_context_set_seed(rgm_context *context, uint64_t seed);

/** Sets the most threads that a call may use, up to 4096. The default, 0, is the CPUs that the
 * process may run on, capped by its cgroup's CPU quota and by the environment's `RGM_NUM_THREADS`.
 * A call uses fewer if the memory limit asks for that. Results never depend on it. */
RGM_API rgm_status rgm_context_set_threads(rgm_context *context, uint32_t threads);

/** Refuses work that needs more than @p bytes of memory. The default, 0, is what the machine or
 * the process's cgroup has. */
RGM_API rgm_status rgm_context_set_memory_limit(rgm_context *context, uint64_t bytes);

/** Sets the progress callback, or removes it for NULL. @p user is passed to it. */
RGM_API rgm_status rgm_context_set_progress(rgm_context *context, rgm_progress_callback callback,
                                            void *user);

/** Within the progress callback, about how many seconds the call has left, by the pace of its work
 * so far. NaN while that is unknown. */
RGM_API double rgm_context_seconds_left(const rgm_context *context);

/** Hears, on the calling thread, that a call will take about @p seconds more. @p message says so in
 * a sentence, such as "Counting subgraphs will take about 3 minutes." A non-zero return cancels the
 * call. It must not use the context that calls it. */
typedef int (*rgm_notice_callback)(void *user, const char *message, double seconds);

/** Sets the callback that is told of a long wait, or removes it for NULL. It is called about two
 * seconds into work that will take ten or more, and again if the work proves twice as long as that.
 * @p user is passed to it. */
RGM_API rgm_status rgm_context_set_notice(rgm_context *context, rgm_notice_callback callback,
                                          void *user);

/** How messages and notes spell an option that they advise. */
enum rgm_dialect {
    RGM_DIALECT_C = 0,      /**< `the option min_weight = 2`. The default. */
    RGM_DIALECT_SHELL = 1,  /**< `--min-weight 2`. */
    RGM_DIALECT_PYTHON = 2, /**< `min_weight=2`. */
    RGM_DIALECT_R = 3       /**< `min_weight = 2`. */
};

/** Sets the ::rgm_dialect of the context's messages and notes. */
RGM_API rgm_status rgm_context_set_dialect(rgm_context *context, uint32_t dialect);

/** The message of the last call that failed, or "". Valid until the next call on the context. */
RGM_API const char *rgm_context_error(const rgm_context *context);

/** The kernels that the context runs: "baseline", "v3" or "v4". They are the best that the CPU
 * has, capped by the environment's `RGM_ISA`. Results never depend on them. */
RGM_API const char *rgm_context_instruction_set(const rgm_context *context);

RGM_END_DECLARATIONS

#endif
