/* Foretells the time of a whole report. The library gives notice only of a long call, but a report
 * makes several calls that may each be short. The first is timed, and the others are estimated in
 * proportion to it. */
#include "report.h"

#include <math.h>

/* In seconds: how long the work is watched first, and what is worth a note. */
static const double SETTLING = 1.5;
static const double LONG_WAIT = 8;

static void announce(schedule *self, double left)
{
    double unit = left >= 7200 ? 3600 : left >= 120 ? 60 : 1;
    note(self->call, "The report will take about %.0f %s%s.", left / unit,
         self->announced > 0 ? "more " : "",
         unit == 1    ? "seconds"
         : unit == 60 ? "minutes"
                      : "hours");
}

static int watch(void *user, const char *stage, double fraction)
{
    schedule *self = user;
    double now = seconds_now();
    double spent = now - self->start;
    double left_of_step = fmax(0, rgm_context_seconds_left(self->call->context));
    if (self->done == 0) {
        self->pace = (spent + left_of_step) / self->step;
    }
    left_of_step = fmax(left_of_step, self->pace * self->step - (now - self->step_start));
    double left = left_of_step + self->pace * fmax(0, self->total - self->done - self->step);
    if (spent >= SETTLING && left >= 2 && spent + left >= fmax(LONG_WAIT, 2 * self->announced)) {
        announce(self, left);
        self->announced = spent + left;
    }
    return report_progress(NULL, stage, fraction);
}

void begin_step(schedule *self, double weight)
{
    self->step_start = seconds_now();
    if (self->step == 0) {
        self->start = self->step_start;
    } else if (self->done == 0) {
        self->pace = (self->step_start - self->start) / self->step;
    }
    self->done += self->step;
    self->step = weight;
    rgm_context_set_notice(self->call->context, NULL, NULL);
    rgm_context_set_progress(self->call->context, watch, self);
}
