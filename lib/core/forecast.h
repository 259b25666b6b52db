/* Foretells how long a call will take, from the time that its first work took.
 *
 * rgm_progress() and rgm_parallel_for() are measured by themselves. A call that runs several of
 * those in turn says what share of its time each should have:
 *
 *     RGM_PLAN(context, plan, "comparing models", count);
 *     for (size_t i = 0; i < count; i++) {
 *         rgm_plan_step(&plan, 1);
 *         RGM_TRY(try_model(context, i));
 *     }
 *
 * Plans nest, and cost next to nothing. A rough weight is much better than none. The clock is read
 * only when the caller is due to hear of progress, and it never changes a result. */
#ifndef RGM_CORE_FORECAST_H
#define RGM_CORE_FORECAST_H

#include "core/common.h"

/* What the clock has shown of some work. A zeroed struct has seen none. */
typedef struct {
    double first_seen; /* In seconds. */
    double first_done; /* How much of the work was done by then. */
    double last_seen;  /* When that amount was last seen to grow. */
    double last_done;
    uint64_t advances; /* How many times it was seen to grow. */
    double announced;  /* The whole time that the caller was last told, or 0. */
} rgm_timing;

typedef struct rgm_plan {
    rgm_context *context;
    struct rgm_plan *outer;
    const char *stage;
    double total;
    double done; /* The weight of the steps before the current one. */
    double step; /* The weight of the current one. */
    rgm_timing timing;
    const char *advice; /* NULL, or a sentence to end a notice with. */
} rgm_plan;

/* Declares `name`, a plan for the rest of the scope whose steps weigh `total` in all. `stage` is
 * the subject of "... will take about 3 minutes"; with NULL there is no plan. */
#define RGM_PLAN(context, name, stage, total)                                                      \
    __attribute__((cleanup(rgm_plan_end))) rgm_plan name;                                          \
    rgm_plan_begin(context, &(name), stage, (double)(total))

void rgm_plan_begin(rgm_context *context, rgm_plan *plan, const char *stage, double total);
void rgm_plan_end(rgm_plan *plan);

/* Ends the current step, if any, and begins one of this weight. */
void rgm_plan_step(rgm_plan *plan, double weight);

/* For a call that can estimate its time beforehand, even if no step of it would ever end. Gives
 * notice now if that is long, and otherwise if it proves so. `advice` must outlast the plan. */
rgm_status rgm_plan_foretell(rgm_plan *plan, double seconds, const char *advice);

/* Looks at the work on `context`, which is on the calling thread, at time `now`. Sets the root's
 * seconds_left, and gives notice of a long wait. Returns whether the caller then cancels. */
bool rgm_forecast(rgm_context *context, double now);

#endif
