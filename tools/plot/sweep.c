/* A sweep of one parameter: its values, and its picture with a panel for each statistic. */
#include "picture.h"

#include "../null_options.h"

#include <math.h>
#include <string.h>

enum {
    DEFAULT_STEPS = 21,
    MOST_VALUES = 1000,
    PANEL_HEIGHT = 200,
    /* Around the panels, in pixels. */
    HEAD_HEIGHT = 40,
    PANEL_GAP = 18
};

typedef struct {
    double values[MOST_VALUES];
    size_t count;
} value_list;

static bool read_numbers(const char *at, char separator, value_list *list)
{
    for (list->count = 0; list->count < MOST_VALUES;) {
        char *end;
        double value = strtod(at, &end);
        if (end == at || !isfinite(value) || (*end && *end != separator)) {
            return false;
        }
        list->values[list->count++] = value;
        if (!*end) {
            return true;
        }
        at = end + 1;
    }
    return false;
}

static int is_whole_parameter(invocation *call, const char *spec, const char *name, bool *whole)
{
    OWNED(rgm_result) registry = NULL;
    TRY_LIBRARY(call, rgm_registry(call->context, &registry));
    *whole = false;
    for (size_t row = 0; row < rgm_result_row_count(registry, "parameters"); row++) {
        const char *model = rgm_result_text(registry, "parameters", "model", row);
        *whole |= strcspn(spec, " ") == strlen(model) && !strncmp(spec, model, strlen(model)) &&
                  !strcmp(rgm_result_text(registry, "parameters", "name", row), name) &&
                  !strcmp(rgm_result_text(registry, "parameters", "kind", row), "integer");
    }
    return 0;
}

/* Turns FROM, TO and perhaps STEPS into the values between. */
static void fill_range(bool logarithmic, bool whole, value_list *list)
{
    double from = list->values[0];
    double to = list->values[1];
    size_t steps = list->count == 3 ? (size_t)list->values[2] : DEFAULT_STEPS;
    list->count = 0;
    for (size_t i = 0; i < steps; i++) {
        double share = (double)i / (double)(steps - 1);
        TEXT(digits); /* Twelve digits drop the rounding error, so that 0.3 is printed as such. */
        add(&digits, "%.12g",
            logarithmic ? from * pow(to / from, share) : from + (to - from) * share);
        double value = digits.failed ? NAN : strtod(digits.bytes, NULL);
        value = whole ? round(value) : value;
        if (i == 0 || value != list->values[list->count - 1]) {
            list->values[list->count++] = value;
        }
    }
}

static int read_values(invocation *call, const char *given, bool whole, value_list *list)
{
    bool range = strchr(given, ':');
    if (!read_numbers(given, range ? ':' : ',', list) || (range && list->count > 3)) {
        return fail_usage(call,
                          "--vary has '%s'; it must be FROM:TO, FROM:TO:STEPS, or a list of "
                          "up to %d numbers",
                          given, MOST_VALUES);
    }
    double steps = range && list->count == 3 ? list->values[2] : DEFAULT_STEPS;
    if (steps < 2 || steps > MOST_VALUES || steps != floor(steps)) {
        return fail_usage(call, "--vary has %g steps; it must have from 2 to %d", steps,
                          MOST_VALUES);
    }
    for (size_t i = 0; i < list->count; i++) {
        if (option_given(call, "log") && list->values[i] <= 0) {
            return fail_usage(call, "--vary has %g; with --log every value must be above 0",
                              list->values[i]);
        }
    }
    if (range) {
        fill_range(option_given(call, "log"), whole, list);
    }
    return 0;
}

int run_sweep(invocation *call, rgm_result **sweep)
{
    const char *vary = option_text(call, "vary");
    const char *equals = vary ? strchr(vary, '=') : NULL;
    if (!equals || equals == vary || !option_given(call, "stat")) {
        return fail_usage(call, "a sweep needs --vary NAME=VALUES and --stat, as in "
                                "--vary p=0:0.004 --stat largest-component-share");
    }
    TEXT(name);
    add_bytes(&name, vary, (size_t)(equals - vary));
    const char *parameter = string_of(&name);
    if (name.failed) {
        return fail(call, "out of memory");
    }
    OWNED(char) spec = NULL;
    TRY(read_spec(call, 1, &spec));
    bool whole;
    TRY(is_whole_parameter(call, spec, parameter, &whole));
    value_list list = {0};
    TRY(read_values(call, equals + 1, whole, &list));
    rgm_sweep_options options = {.size = sizeof options};
    TRY(read_samples(call, &options.samples));
    announce_seed(call);
    return exit_status_of(call, rgm_sweep(call->context, spec, parameter, list.values, list.count,
                                          option_text(call, "stat"), &options, sweep));
}

static int find_mean_degree(invocation *call, const rgm_result *sweep, double *value)
{
    TEXT(spec);
    add(&spec, "%s %s=%.17g", rgm_result_text(sweep, NULL, "model", 0),
        rgm_result_text(sweep, NULL, "parameter", 0), *value);
    OWNED(rgm_model) model = NULL;
    TRY_LIBRARY(call, rgm_model_from_spec(call->context, string_of(&spec), &model));
    *value = (rgm_model_flags(model) & RGM_DIRECTED ? 1 : 2) * rgm_model_expected_edges(model) /
             fmax(1, (double)rgm_model_node_count(model));
    return 0;
}

static const char *statistic_of(const rgm_result *sweep, size_t row)
{
    return rgm_result_text(sweep, "sweep", "statistic", row);
}

typedef struct {
    double left, right, bottom, top;
    const char *theory_kind; /* NULL if there is no theory. */
} extent;

static int write_data(invocation *call, const rgm_result *sweep, size_t panel, size_t panels,
                      extent *seen, text *script)
{
    *seen = (extent){INFINITY, -INFINITY, INFINITY, -INFINITY};
    add(script, "$data%zu << END\n", panel);
    for (size_t row = panel; row < rgm_result_row_count(sweep, "sweep"); row += panels) {
        double x = rgm_result_real(sweep, "sweep", "value", row);
        if (option_given(call, "by-degree")) {
            TRY(find_mean_degree(call, sweep, &x));
        }
        double mean = rgm_result_real(sweep, "sweep", "mean", row);
        double sd = fmax(0, rgm_result_real(sweep, "sweep", "sd", row));
        double theory = rgm_result_real(sweep, "sweep", "theory", row);
        add(script, "%.17g %.17g %.17g %.17g\n", x, mean, sd, isfinite(theory) ? theory : NAN);
        seen->left = fmin(seen->left, x);
        seen->right = fmax(seen->right, x);
        seen->bottom = fmin(seen->bottom, mean - sd);
        seen->top = fmax(seen->top, mean + sd);
        if (isfinite(theory) && !(seen->theory_kind && strcmp(seen->theory_kind, "exact") != 0)) {
            seen->theory_kind = rgm_result_text(sweep, "sweep", "theory_kind", row);
        }
    }
    add(script, "END\n");
    return 0;
}

/* The range follows the simulation, since an asymptotic form may run off near a threshold. */
static void write_ranges(const extent *seen, bool logarithmic, text *script)
{
    bool any = seen->top >= seen->bottom;
    double pad = seen->top > seen->bottom ? 0.08 * (seen->top - seen->bottom) : 1;
    add(script, "set yrange [%.17g:%.17g]\n", any ? seen->bottom - pad : 0,
        any ? seen->top + pad : 1);
    if (logarithmic && seen->left > 0) {
        add(script, "set logscale x\nset xrange [%.17g:%.17g]\n", seen->left / 1.2,
            seen->right * 1.2);
    } else {
        pad = seen->right > seen->left ? 0.03 * (seen->right - seen->left) : 1;
        add(script, "set xrange [%.17g:%.17g]\n", seen->left - pad, seen->right + pad);
        add(script, "set xtics %.17g\n", tic_step(seen->right - seen->left + 2 * pad, MOST_TICS));
    }
}

static void write_panel(const rgm_result *sweep, size_t panel, const extent *seen, bool last,
                        text *script)
{
    add(script, "set ylabel ");
    add_gnuplot_string(script, statistic_of(sweep, panel), LONGEST_TITLE);
    add(script, "\nset format x '%s'\n", last ? "%g" : "");
    add(script,
        "plot $data%zu using 1:2:3 with yerrorbars pointtype 7 pointsize dot "
        "linecolor '" BLUE "' title 'simulated: mean and sd of %s graphs'",
        panel, pretty(rgm_result_real(sweep, NULL, "samples", 0)).digits);
    add(script, ", $data%zu using 1:4 with lines linewidth 2 linecolor '" VERMILION "' notitle",
        panel);
    if (seen->theory_kind) {
        add(script, ", NaN with lines linewidth 2 linecolor '" VERMILION "' title 'theory%s'",
            strcmp(seen->theory_kind, "exact") == 0 ? "" : " (asymptotic)");
    }
    add(script, "\nunset label\n");
}

int draw_sweep(invocation *call, const rgm_result *sweep, picture *self)
{
    size_t panels = 1;
    while (statistic_of(sweep, panels) &&
           strcmp(statistic_of(sweep, panels), statistic_of(sweep, 0)) != 0) {
        panels++;
    }
    double each = panels == 1 ? 1.2 * PANEL_HEIGHT : PANEL_HEIGHT;
    double height = HEAD_HEIGHT + FOOT_HEIGHT + (each + PANEL_GAP) * (double)panels - PANEL_GAP;
    TEXT(script);
    start_chart(self, (int)height, &script);
    add_chart_title(self, &script);
    add(&script, "set multiplot\nset errorbars 0\nunset key\nset lmargin at screen 0.2\n"
                 "set rmargin at screen 0.95\n");
    const char *theory_kind = NULL;
    for (size_t panel = 0; panel < panels; panel++) {
        extent seen;
        TRY(write_data(call, sweep, panel, panels, &seen, &script));
        if (!seen.theory_kind) {
            add(&self->caption, "The model has no closed form for %s. ",
                statistic_of(sweep, panel));
        } else if (!theory_kind || strcmp(theory_kind, "exact") == 0) {
            theory_kind = seen.theory_kind;
        }
        seen.theory_kind = theory_kind;
        double top = height - HEAD_HEIGHT - (each + PANEL_GAP) * (double)panel;
        add(&script, "set tmargin at screen %g\nset bmargin at screen %g\n", top / height,
            (top - each) / height);
        write_ranges(&seen, option_given(call, "log"), &script);
        if (panel + 1 == panels) {
            add(&script, "set key on\nset xlabel ");
            add_gnuplot_string(&script,
                               option_given(call, "by-degree")
                                   ? "mean degree"
                                   : rgm_result_text(sweep, NULL, "parameter", 0),
                               LONGEST_TITLE);
            add(&script, "\n");
        }
        write_panel(sweep, panel, &seen, panel + 1 == panels, &script);
    }
    add(&script, "unset multiplot\n");
    return finish_chart(call, &script, self);
}
