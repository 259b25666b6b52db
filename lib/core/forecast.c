#include "core/forecast.h"

#include "core/context.h"
#include "core/text.h"

#include <math.h>

enum {
    /* A stage is timed only once it has advanced this many times. With fewer, the stages of several
     * short calls could pass for one slow stage. */
    FEWEST_ADVANCES = 4,
    NOTICE_SIZE = 400
};

/* Work is watched for this many seconds before its time is told. */
static const double SETTLING = 1.5;
/* The shortest wait, in seconds, that gets a notice. It is under ten, so that a wait of ten gets
 * one even if the forecast is a little low. */
static const double LONG_WAIT = 8;
/* The same for rgm_plan_foretell(). It is longer, since an estimate made beforehand is rough, and a
 * measured forecast usually follows soon. */
static const double LONG_ESTIMATE = 60;
/* A stage that has not reported for this many seconds is taken to have ended, since nothing marks
 * the end of a call. */
static const double SILENCE = 5;

void rgm_plan_begin(rgm_context *context, rgm_plan *plan, const char *stage, double total)
{
    *plan = (rgm_plan){.context = context, .outer = context->plan, .stage = stage, .total = total};
    if (stage) {
        context->plan = plan;
        context->stage_timing = (rgm_timing){0};
    }
}

void rgm_plan_end(rgm_plan *plan)
{
    plan->context->plan = plan->outer;
}

void rgm_plan_step(rgm_plan *plan, double weight)
{
    plan->done += plan->step;
    plan->step = weight;
}

/* The seconds left of work that weighs `total`, at the pace of what is `done`; 0 if unknown. */
static double left_at_pace(rgm_timing *timing, double now, double done, double total)
{
    if (timing->first_seen == 0) {
        *timing = (rgm_timing){now, done, now, done, .announced = timing->announced};
    }
    if (done > timing->last_done) {
        timing->last_seen = now;
        timing->last_done = done;
        timing->advances++;
    }
    if (timing->advances == 0) {
        return 0;
    }
    double pace = (timing->last_seen - timing->first_seen) / (done - timing->first_done);
    return fmax(pace * (total - done) - (now - timing->last_seen), 0);
}

static double left_of_stage(rgm_context *context, double now)
{
    rgm_timing *timing = &context->stage_timing;
    if (now - timing->last_seen > SILENCE) {
        *timing = (rgm_timing){0};
    }
    double left = left_at_pace(timing, now, context->reported, 1);
    return timing->advances < FEWEST_ADVANCES ? 0 : left;
}

/* The seconds left of a plan. Its current step needs at least `left_of_step` seconds, and more if
 * it has stages that are yet to begin. */
static double left_of_plan(rgm_plan *plan, double now, double left_of_step)
{
    double left = left_at_pace(&plan->timing, now, plan->done, plan->total);
    double after_step = fmin(plan->done + plan->step, plan->total);
    double measured = after_step - plan->timing.first_done;
    double pace = measured > 0 ? (now - plan->timing.first_seen + left_of_step) / measured : 0;
    return fmax(left, left_of_step + pace * (plan->total - after_step));
}

static bool give_notice(const rgm_context *root, const char *stage, double left, bool is_first,
                        const char *advice)
{
    static const struct {
        const char *name;
        double seconds;
    } units[] = {{"second", 1}, {"minute", 60}, {"hour", 3600}, {"day", 86400}, {"year", 31557600}};
    size_t unit = 0;
    while (unit + 1 < RGM_COUNT_OF(units) && left >= 2 * units[unit + 1].seconds) {
        unit++;
    }
    double count = fmax(left / units[unit].seconds, 2);
    double last_digit = pow(10, fmax(floor(log10(count)) - 1, 0)); /* Rounds to two digits. */
    char message[NOTICE_SIZE];
    rgm_format(message, sizeof message, "%s will take about %.0f %s%ss.%s%s", stage,
               last_digit * round(count / last_digit), is_first ? "" : "more ", units[unit].name,
               advice ? " " : "", advice ? advice : "");
    if (message[0] >= 'a' && message[0] <= 'z') {
        message[0] -= 'a' - 'A';
    }
    return root->notice(root->notice_user, message, left) != 0;
}

rgm_status rgm_plan_foretell(rgm_plan *plan, double seconds, const char *advice)
{
    rgm_context *context = plan->context;
    plan->advice = advice;
    if (!context->notice || context->parent || seconds < LONG_ESTIMATE) {
        return RGM_OK;
    }
    plan->timing.announced = seconds;
    return give_notice(context, plan->stage, seconds, true, advice)
               ? RGM_FAIL(context, RGM_ERROR_CANCELLED, "cancelled by the notice callback")
               : RGM_OK;
}

bool rgm_forecast(rgm_context *context, double now)
{
    /* Take the stage with the most time left, then extend that through each enclosing plan, from
     * the innermost out. */
    rgm_context *root = context;
    rgm_timing *whole = &context->stage_timing;
    const char *stage = context->stage;
    const char *advice = NULL;
    double left = left_of_stage(context, now);
    while (root->parent) {
        root = root->parent;
        double left_of_outer = left_of_stage(root, now);
        if (left_of_outer > left) {
            left = left_of_outer;
            whole = &root->stage_timing;
            stage = root->stage;
        }
    }
    for (rgm_plan *plan = context->plan; plan; plan = plan->outer) {
        left = left_of_plan(plan, now, left);
        whole = &plan->timing;
        stage = plan->stage;
        advice = plan->advice;
    }
    root->seconds_left = left > 0 ? left : NAN;
    double spent = now - whole->first_seen;
    if (root->notice && spent >= SETTLING && left >= SETTLING &&
        spent + left >= fmax(LONG_WAIT, 2 * whole->announced)) {
        bool is_first = whole->announced == 0;
        whole->announced = spent + left;
        return give_notice(root, stage, left, is_first, advice);
    }
    return false;
}
