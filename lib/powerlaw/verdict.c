/* Weighs the test, the rivals and the size of the tail, and says what they come to. */
#include "core/text.h"
#include "powerlaw/powerlaw.h"

#include <math.h>
#include <string.h>

enum {
    TEXT_SIZE = 640,
    LIST_SIZE = 128
};

/* Clauset, Shalizi and Newman's level for both kinds of test, and the fewest values that they
 * consider a reliable tail. */
static const double LEVEL = 0.1;
static const double LEAST_TAIL = 50;

/* Over less than a decade, almost any falling law looks straight on logarithmic axes. */
static const double LEAST_SPAN = 10;

typedef struct {
    char better[LIST_SIZE], undecided[LIST_SIZE], worse[LIST_SIZE];
} standings;

/* 1 if the power law is significantly better than the rival, -1 if it is worse, and else 0. */
static int sign_of(const rgm_rival_test *test)
{
    return !(test->name && test->p < LEVEL) ? 0 : test->ratio > 0 ? 1 : -1;
}

static void add_sentence(char *text, const char *opening, const char *list)
{
    size_t used = strlen(text);
    if (list[0]) {
        rgm_format(text + used, TEXT_SIZE - used, " %s: %s.", opening, list);
    }
}

typedef struct {
    const char *support, *opening;
} judgement;

/* The law with a cut-off contains the power law, so it is never worse: it is ruled out by being no
 * better. */
static bool all_are_ruled_out(const rgm_rival_test *tests)
{
    bool all = true;
    for (int index = 0; index < RGM_RIVAL_COUNT; index++) {
        all &= !tests[index].name || sign_of(&tests[index]) == (index == RGM_RIVAL_CUTOFF ? 0 : 1);
    }
    return all;
}

static double span_of(const rgm_value_tally *tally, const rgm_tail_fit *fit)
{
    return tally->levels[tally->size - 1].value / fit->law.xmin;
}

static judgement judge(const rgm_value_tally *tally, const rgm_tail_fit *fit, double p,
                       const rgm_rival_test *tests, const standings *rivals)
{
    bool small = fit->count < LEAST_TAIL || span_of(tally, fit) < LEAST_SPAN;
    if (p <= LEVEL) {
        return (judgement){"none", "A power law is rejected"};
    }
    if (rgm_tail_is_too_coarse(tally, fit)) {
        return (judgement){"inconclusive",
                           "The tail has too few distinct values to show a power law"};
    }
    if (small) {
        return (judgement){"inconclusive", fit->count < LEAST_TAIL
                                               ? "The tail is too small to show a power law"
                                               : "The tail is too narrow to show a power law"};
    }
    if (isnan(p)) {
        return (judgement){"untested", "The fit of a power law was not tested"};
    }
    if (rivals->better[0]) {
        return (judgement){sign_of(&tests[RGM_RIVAL_CUTOFF]) < 0 ? "cutoff" : "weak",
                           "A power law is not rejected, but it is not the best law"};
    }
    if (sign_of(&tests[RGM_RIVAL_EXPONENTIAL]) <= 0) {
        return (judgement){"weak", "A power law is not rejected, but neither is a light tail"};
    }
    if (!all_are_ruled_out(tests)) {
        return (judgement){"moderate", "A power law is plausible, but so is another heavy tail"};
    }
    return (judgement){"good",
                       "A power law is plausible, and no other law that was tried is needed"};
}

void rgm_put_tail_verdict(rgm_result *result, const rgm_value_tally *tally, const rgm_tail_fit *fit,
                          double p, const rgm_rival_test tests[RGM_RIVAL_COUNT])
{
    standings rivals = {0};
    for (int index = 0; index < RGM_RIVAL_COUNT; index++) {
        int sign = sign_of(&tests[index]);
        if (tests[index].name) {
            char *list = sign == 0 ? rivals.undecided : sign > 0 ? rivals.worse : rivals.better;
            rgm_append_to_list(list, LIST_SIZE, tests[index].prose);
        }
    }
    judgement found = judge(tally, fit, p, tests, &rivals);
    char chance[RGM_REAL_TEXT_SIZE] = "";
    if (!isnan(p)) {
        rgm_format(chance, sizeof chance, "p = %.2g; ", p);
    }
    char text[TEXT_SIZE];
    rgm_format(text, sizeof text, "%s (%sa tail of %.0f value%s over %.1f decades).", found.opening,
               chance, fit->count, fit->count == 1 ? "" : "s", log10(span_of(tally, fit)));
    add_sentence(text, "Better", rivals.better);
    add_sentence(text, "Not told apart from it", rivals.undecided);
    add_sentence(text, "Worse", rivals.worse);
    rgm_put_text(result, NULL, "support", found.support);
    rgm_put_text(result, NULL, "verdict", text);
}
