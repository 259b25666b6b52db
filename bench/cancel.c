/* Measures how promptly each long call can be cancelled. A case is named CALL/INPUT, and its input
 * has about ten million edges, nodes or values. It runs twice: to its end or for two seconds,
 * for the longest gap between progress callbacks; then with a cancel at a seeded random moment, for
 * the wait until it returns. The exit status is 1 if either passes LONGEST_WAIT.
 *
 * Times are the CPU time of one thread, which other load barely changes, or with --wall the elapsed
 * time on all threads. Without patterns, it lists the cases.
 *
 * Usage: cancel [--wall] [--patience SECONDS] PATTERN...      as in: cancel 'sample*' '*hubs' */
#include "cancel_cases.h"

#include <fnmatch.h>
#include <time.h>

#define LONGEST_WAIT 0.1

typedef struct {
    clockid_t clock;
    double start, last, cancel_at;
    bool cancelled;
    double gap, gap_start;
    const char *gap_stage;
} watch;

static watch timer;
static double patience = 2;

static double seconds(const watch *self)
{
    struct timespec clock;
    clock_gettime(self->clock, &clock);
    return (double)clock.tv_sec + (double)clock.tv_nsec * 1e-9 - self->start;
}

static int hear_progress(void *user, const char *stage, double fraction)
{
    (void)fraction;
    watch *self = user;
    double now = seconds(self);
    if (now - self->last > self->gap) {
        self->gap = now - self->last;
        self->gap_start = self->last;
        self->gap_stage = stage;
    }
    self->last = now;
    /* One cancel must be enough. Later ones only end a call that missed it. */
    bool cancels = now >= self->cancel_at + (self->cancelled ? patience / 4 : 0);
    self->cancelled |= cancels;
    return cancels;
}

static rgm_status run(const call *what, const input *in, double cancel_at)
{
    job self = {must(rgm_context_new(1)), in, what->number, what->word};
    rgm_context_set_threads(self.context, timer.clock == CLOCK_MONOTONIC ? 0 : 1);
    rgm_context_set_progress(self.context, hear_progress, &timer);
    timer = (watch){.clock = timer.clock, .cancel_at = cancel_at};
    timer.start = seconds(&timer);
    rgm_status status = what->run(&self);
    hear_progress(&timer, "the return", 1);
    rgm_model_free(self.model);
    rgm_graph_free(self.graph);
    rgm_result_free(self.result);
    rgm_context_free(self.context);
    return status;
}

static bool is_prompt(const char *name, const call *what, const input *in, gsl_rng *moments)
{
    rgm_status status = run(what, in, patience);
    watch whole = timer;
    run(what, in, whole.last * gsl_rng_uniform(moments));
    double wait = fmax(0, fmax(timer.last - timer.cancel_at, whole.last - patience));
    bool prompt = fmax(whole.gap, wait) <= LONGEST_WAIT;
    printf("%-36s %-7s %5.0f ms  cancel %4.0f ms  gap %4.0f ms from %4.0f ms to '%s'%s\n", name,
           status == RGM_OK                ? "done"
           : status == RGM_ERROR_CANCELLED ? "stopped"
                                           : "refused",
           whole.last * 1e3, wait * 1e3, whole.gap * 1e3, whole.gap_start * 1e3, whole.gap_stage,
           prompt ? "" : "  SLOW");
    fflush(stdout);
    return prompt;
}

static bool is_wanted(const char *name, char **patterns)
{
    if (!*patterns) {
        puts(name);
    }
    while (*patterns && fnmatch(*patterns, name, 0) != 0) {
        patterns++;
    }
    return *patterns != NULL;
}

static int count_slow(const call *calls, const source *sources,
                      void (*make)(rgm_context *, input *), char **patterns)
{
    int slow = 0;
    gsl_rng *moments = must(gsl_rng_alloc(gsl_rng_mt19937));
    for (; sources->name; sources++) {
        rgm_context *maker = NULL;
        input in = {.text = sources->text};
        for (const call *what = calls; what->name; what++) {
            char name[128];
            snprintf(name, sizeof name, "%s/%s", what->name, sources->name);
            if (!is_wanted(name, patterns)) {
                continue;
            }
            if (!maker) {
                maker = must(rgm_context_new(2));
                make(maker, &in);
            }
            slow += !is_prompt(name, what, &in, moments);
        }
        clear_input(&in);
        rgm_context_free(maker);
    }
    gsl_rng_free(moments);
    return slow;
}

int main(int argc, char **argv)
{
    bool wall = argc > 1 && strcmp(argv[1], "--wall") == 0;
    char **patterns = argv + 1 + wall;
    if (patterns[0] && patterns[1] && strcmp(patterns[0], "--patience") == 0) {
        patience = strtod(patterns[1], NULL);
        patterns += 2;
    }
    timer.clock = wall ? CLOCK_MONOTONIC : CLOCK_THREAD_CPUTIME_ID;
    int slow = count_slow(MODEL_CALLS, MODELS, make_model, patterns);
    slow += count_slow(GRAPH_CALLS, GRAPHS, make_graph, patterns);
    slow += count_slow(SMALL_CALLS, SMALL, make_graph, patterns);
    slow += count_slow(FILE_CALLS, FILES, make_file, patterns);
    slow += count_slow(VALUE_CALLS, VALUES, make_values, patterns);
    return slow > 0;
}
