#include "core/context.h"

#include "core/text.h"

#include <math.h>
#include <rgm/gsl.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    MOST_THREADS = 4096,
    /* Nanoseconds between progress reports: short enough to cancel promptly, and long enough that
     * the callback of an interpreter costs little. */
    SHORTEST_PAUSE = 10 * 1000 * 1000,
    LONGEST_PAUSE = 50 * 1000 * 1000
};

const char *rgm_version(void)
{
    return PACKAGE_VERSION;
}

rgm_context *rgm_context_new(uint64_t seed)
{
    rgm_context *context = malloc(sizeof *context);
    if (context) {
        *context = (rgm_context){.isa = rgm_isa_detect(),
                                 .memory_sharers = 1,
                                 .stage = "",
                                 .seconds_left = NAN,
                                 .on_calling_thread = true};
        rgm_context_set_seed(context, seed);
    }
    return context;
}

rgm_context *rgm_context_from_gsl(gsl_rng *rng)
{
    if (!rng || gsl_rng_max(rng) <= gsl_rng_min(rng)) {
        return NULL;
    }
    rgm_context *context = rgm_context_new(0);
    if (context) {
        context->rng = rng;
    }
    return context;
}

void rgm_context_free(rgm_context *context)
{
    if (context && context->definitions) {
        context->free_definitions(context->definitions);
    }
    free(context);
}

void rgm_context_derive(rgm_context *child, rgm_context *parent, uint32_t worker, uint32_t workers,
                        const atomic_bool *stop)
{
    /* Field by field, because small calls cannot afford to clear the buffers. */
    child->rng = NULL;
    child->isa = parent->isa;
    child->threads = workers > 1 ? 1 : parent->threads;
    child->memory_limit = parent->memory_limit;
    child->memory_sharers = parent->memory_sharers * workers;
    child->dialect = parent->dialect;
    child->progress = NULL;
    child->engine = NULL;
    child->definitions = NULL;
    child->stage = "";
    child->plan = worker == 0 ? parent->plan : NULL;
    child->reported = 0;
    child->stage_timing = (rgm_timing){0};
    child->parent = parent;
    child->stop = stop;
    child->worker = worker;
    child->on_calling_thread = parent->on_calling_thread && worker == 0;
    child->error[0] = '\0';
}

void rgm_context_use_substream(rgm_context *context, rgm_key key, uint64_t index)
{
    rgm_stream_open(&context->stream, context, key, index);
    context->rng = &context->stream.rng;
}

rgm_status rgm_context_set_seed(rgm_context *context, uint64_t seed)
{
    if (!context) {
        return RGM_ERROR_ARGUMENT;
    }
    rgm_context_use_substream(context, (rgm_key){.low = seed}, 0);
    return RGM_OK;
}

rgm_status rgm_context_set_threads(rgm_context *context, uint32_t threads)
{
    if (!context || threads > MOST_THREADS) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "threads is %" PRIu32 "; it must be from 0 (the default) to %d", threads,
                        MOST_THREADS);
    }
    context->threads = threads;
    return RGM_OK;
}

rgm_status rgm_context_set_memory_limit(rgm_context *context, uint64_t bytes)
{
    if (!context) {
        return RGM_ERROR_ARGUMENT;
    }
    context->memory_limit = bytes;
    return RGM_OK;
}

rgm_status rgm_context_set_progress(rgm_context *context, rgm_progress_callback callback,
                                    void *user)
{
    if (!context) {
        return RGM_ERROR_ARGUMENT;
    }
    context->progress = callback;
    context->progress_user = user;
    context->next_report = 0;
    return RGM_OK;
}

rgm_status rgm_context_set_notice(rgm_context *context, rgm_notice_callback callback, void *user)
{
    if (!context) {
        return RGM_ERROR_ARGUMENT;
    }
    context->notice = callback;
    context->notice_user = user;
    return RGM_OK;
}

double rgm_context_seconds_left(const rgm_context *context)
{
    return context ? context->seconds_left : NAN;
}

const char *rgm_context_error(const rgm_context *context)
{
    return context ? context->error : "context is NULL";
}

const char *rgm_context_instruction_set(const rgm_context *context)
{
    return rgm_isa_name(context ? context->isa : rgm_isa_detect());
}

void rgm_set_error(rgm_context *context, const char *format, ...)
{
    if (!context) {
        return;
    }
    char message[RGM_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    rgm_format_list(message, sizeof message, format, arguments);
    va_end(arguments);
    memcpy(context->error, message, strlen(message) + 1);
}

static uint64_t nanoseconds(void)
{
    struct timespec clock;
    clock_gettime(CLOCK_MONOTONIC, &clock);
    return (uint64_t)clock.tv_sec * 1000000000 + (uint64_t)clock.tv_nsec;
}

static bool caller_cancels(rgm_context *root, rgm_context *polled)
{
    uint64_t before = nanoseconds();
    if (before < root->next_report) {
        return false;
    }
    bool cancels =
        rgm_forecast(polled, (double)before * 1e-9) ||
        (root->progress && root->progress(root->progress_user, root->stage, root->fraction) != 0);
    /* A slow callback, such as one that waits for Python's lock, is called less often. */
    uint64_t after = nanoseconds();
    uint64_t pause = rgm_min(rgm_max(10 * (after - before), SHORTEST_PAUSE), LONGEST_PAUSE);
    root->next_report = cancels ? 0 : after + pause;
    return cancels;
}

rgm_status rgm_poll(rgm_context *context)
{
    bool stopped = false;
    rgm_context *root = context;
    for (; root->parent; root = root->parent) {
        stopped |= atomic_load_explicit(root->stop, memory_order_relaxed);
    }
    bool is_heard = context->on_calling_thread && (root->progress || root->notice);
    if (stopped || (is_heard && caller_cancels(root, context))) {
        return RGM_FAIL(context, RGM_ERROR_CANCELLED, "cancelled");
    }
    return RGM_OK;
}

rgm_status rgm_progress(rgm_context *context, const char *stage, double fraction)
{
    if (stage != context->stage || fraction < context->reported) {
        context->stage_timing = (rgm_timing){0};
    }
    context->stage = stage;
    context->fraction = context->reported = fraction;
    return rgm_poll(context);
}
