/* The progress bar, the note of a long wait, and Ctrl-C as a cancelled call, so that no
 * half-written file is left. */
#include "tool.h"

#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <time.h>

enum {
    BAR_WIDTH = 24
};

/* Short runs show no bar at all. */
static const double FIRST_DRAWN_AFTER_SECONDS = 0.5;
static const double REDRAWN_AFTER_SECONDS = 0.1;

static volatile sig_atomic_t caught_signal;
static bool bar_is_wanted;
static bool bar_is_drawn;
static double next_drawing;
static const invocation *watched;

double seconds_now(void)
{
    struct timespec clock;
    clock_gettime(CLOCK_MONOTONIC, &clock);
    return (double)clock.tv_sec + (double)clock.tv_nsec * 1e-9;
}

static void remember_signal(int number)
{
    caught_signal = number;
}

static void draw_time_left(double seconds)
{
    if (seconds >= 1 && seconds < 1e9) {
        long left = lround(seconds);
        fprintf(stderr, ", %ld:%02ld:%02ld left", left / 3600, left / 60 % 60, left % 60);
    }
}

static int note_long_wait(void *user, const char *message, double seconds)
{
    (void)user, (void)seconds;
    note(watched, "%s", message);
    return 0;
}

int report_progress(void *user, const char *stage, double fraction)
{
    (void)user;
    if (bar_is_wanted && seconds_now() >= next_drawing) {
        fprintf(stderr, "\r[%-*.*s] %3.0f%% %s", BAR_WIDTH, (int)(fraction * BAR_WIDTH),
                "########################", 100 * fraction, stage);
        draw_time_left(rgm_context_seconds_left(watched->context));
        fputs("\033[K", stderr);
        bar_is_drawn = true;
        next_drawing = seconds_now() + REDRAWN_AFTER_SECONDS;
    }
    return was_interrupted();
}

void watch_progress(invocation *call)
{
    catch_stop_signals(remember_signal);
    bar_is_wanted = !call->silent && !option_given(call, "quiet") && can_draw_on_terminal();
    next_drawing = seconds_now() + FIRST_DRAWN_AFTER_SECONDS;
    watched = call;
    rgm_context_set_progress(call->context, report_progress, NULL);
    rgm_context_set_notice(call->context, note_long_wait, NULL);
}

void clear_progress(void)
{
    if (bar_is_drawn) {
        fputs("\r\033[K", stderr);
        bar_is_drawn = false;
    }
}

bool was_interrupted(void)
{
    return caught_signal != 0;
}

void die_if_interrupted(void)
{
    if (was_interrupted()) {
        signal(caught_signal, SIG_DFL);
        raise(caught_signal);
    }
}
