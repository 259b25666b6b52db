/* Forecasts of work whose clock the test sets. */
#include "core/context.h"
#include "support/suite.h"

#include <math.h>
#include <string.h>

typedef struct {
    int count;
    double first_at;
    double seconds;
    char message[200];
} notices;

static notices heard;
static double now;

static int hear(void *user, const char *message, double seconds)
{
    (void)user;
    heard.first_at = heard.count++ ? heard.first_at : now;
    heard.seconds = seconds;
    strncpy(heard.message, message, sizeof heard.message - 1);
    return 0;
}

static const double START = 1000;

static void start_listening(void)
{
    now = START;
    heard = (notices){0};
}

/* The first `share` of a stage of `seconds`, seen 100 times a second. The notice is set only for
 * the look, so that the poll in rgm_progress() does not read the true clock. */
static void work(const char *stage, double seconds, double share)
{
    for (int tick = 0; tick < 100 * seconds * share; tick++) {
        OK(rgm_progress(context, stage, tick / (100 * seconds)));
        OK(rgm_context_set_notice(context, hear, NULL));
        REQUIRE(!rgm_forecast(context, now));
        OK(rgm_context_set_notice(context, NULL, NULL));
        now += 0.01;
    }
}

TEST(a_long_stage_is_announced_once_at_its_start)
{
    start_listening();
    ck_assert(isnan(rgm_context_seconds_left(context)));
    work("counting", 180, 0.5);
    ck_assert_int_eq(heard.count, 1);
    ck_assert_double_lt(heard.first_at - START, 2);
    ck_assert_str_eq(heard.message, "Counting will take about 3 minutes.");
    ck_assert_double_eq_tol(rgm_context_seconds_left(context), 90, 0.1);
}

TEST(short_calls_are_not_announced_however_long_the_pauses)
{
    start_listening();
    for (int call = 0; call < 10; call++) {
        work("counting", 5, 0.9);
        now += 3600;
    }
    ck_assert_int_eq(heard.count, 0);
}

TEST(a_plan_foretells_all_its_steps_from_the_start_of_the_first)
{
    start_listening();
    RGM_PLAN(context, outer, "testing", 1001);
    rgm_plan_step(&outer, 1);
    RGM_PLAN(context, inner, "measuring", 4);
    rgm_plan_step(&inner, 1);
    work("counting", 25, 0.5);
    ck_assert_int_eq(heard.count, 1);
    ck_assert_double_lt(heard.first_at - START, 2);
    ck_assert_double_eq_tol(heard.seconds, 100100, 100);
    ck_assert_str_eq(heard.message, "Testing will take about 28 hours.");
}

TEST(a_forecast_that_proves_wrong_is_mended)
{
    start_listening();
    RGM_PLAN(context, plan, "fitting", 10);
    rgm_plan_step(&plan, 1);
    work("simulating", 2, 1);
    ck_assert_int_eq(heard.count, 1);
    rgm_plan_step(&plan, 1);
    work("simulating", 60, 0.1);
    ck_assert_int_eq(heard.count, 2);
    ck_assert_str_eq(heard.message, "Fitting will take about 5 more minutes.");
}
