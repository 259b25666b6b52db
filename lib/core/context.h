/* The context's fields, and how calls report errors and progress through it. */
#ifndef RGM_CORE_CONTEXT_H
#define RGM_CORE_CONTEXT_H

#include "core/forecast.h"
#include "core/stream.h"

#include <rgm/context.h>
#include <rgm/engine.h>
#include <stdatomic.h>

enum {
    RGM_MESSAGE_SIZE = 1024
};

struct rgm_context {
    gsl_rng *rng; /* &stream.rng, or the caller's generator. */
    rgm_stream stream;
    rgm_isa isa;
    uint32_t threads;      /* 0 for the default. */
    uint64_t memory_limit; /* 0 for the default. */
    uint32_t memory_sharers;
    uint32_t dialect;

    rgm_progress_callback progress;
    void *progress_user;
    const char *stage;
    double fraction;
    uint64_t next_report; /* On the monotonic clock, in nanoseconds. */

    /* See forecast.h. */
    rgm_notice_callback notice;
    void *notice_user;
    double seconds_left;
    rgm_plan *plan;  /* The innermost open plan, or NULL. */
    double reported; /* The fraction that rgm_progress() was last given. */
    rgm_timing stage_timing;

    rgm_engine engine;
    void *engine_user;

    /* The graphs and terms that the caller has named for formulas: see term/definitions.h. */
    struct rgm_definition *definitions;
    void (*free_definitions)(struct rgm_definition *definitions);

    /* A task of a parallel loop gets a context of its own, which has these set. */
    rgm_context *parent;
    const atomic_bool *stop;
    uint32_t worker; /* This worker's number, from 0: an index for per-thread scratch. */
    bool on_calling_thread;

    char error[RGM_MESSAGE_SIZE];
};

RGM_DEFINE_OWNED(rgm_context)

/* Readies the context of worker number `worker` of `workers`. It has no generator until
 * rgm_context_use_substream() gives it one. */
void rgm_context_derive(rgm_context *child, rgm_context *parent, uint32_t worker, uint32_t workers,
                        const atomic_bool *stop);
void rgm_context_use_substream(rgm_context *context, rgm_key key, uint64_t index);

/* Sets the message, in the C locale. The arguments may include the current message. */
RGM_PRINTF(2) void rgm_set_error(rgm_context *context, const char *format, ...);

/* return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "p is %g; it must be from 0 to 1", p); */
#define RGM_FAIL(context, status, ...) (rgm_set_error(context, __VA_ARGS__), (rgm_status)(status))

/* In a public call: returns an error that names `argument` if it, or `context`, is NULL. */
#define RGM_REQUIRE(context, argument)                                                             \
    do {                                                                                           \
        if (!(context) || !(argument)) {                                                           \
            return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "%s is NULL", #argument);                 \
        }                                                                                          \
    } while (0)

/* Opens a public call: clears an output, so that it is NULL or 0 on failure, and requires it. */
#define RGM_OUTPUT(context, output)                                                                \
    do {                                                                                           \
        if (output) {                                                                              \
            *(output) = 0;                                                                         \
        }                                                                                          \
        RGM_REQUIRE(context, output);                                                              \
    } while (0)

/* Lets the caller cancel. Long work calls this, or rgm_progress(), every few milliseconds. */
rgm_status rgm_poll(rgm_context *context);

/* As rgm_poll(), and reports progress. `stage` is a constant such as "counting triangles". Within a
 * task of a parallel loop the figures only feed the forecast of the time, since the outermost loop
 * reports for the whole call. */
rgm_status rgm_progress(rgm_context *context, const char *stage, double fraction);

#endif
