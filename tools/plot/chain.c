/* The picture of an ERGM's last chains: a panel for each statistic, with a line for each chain. */
#include "picture.h"

#include <inttypes.h>
#include <math.h>

enum {
    /* In pixels. */
    PANEL_HEIGHT = 112,
    NAME_HEIGHT = 28,
    AXIS_HEIGHT = 54,
    TITLE_HEIGHT = 28,
    LEFT_MARGIN = 68,
    RIGHT_MARGIN = 24,

    MOST_PANELS = 20,
    MOST_POINTS = 1200, /* In a panel. More would only blacken it. */
    LONGEST_NAME = 34,
    FIRST_STATISTIC = 2 /* The trace's columns start with `chain` and `sweeps`. */
};

static double traced(const rgm_result *fit, const char *column, size_t row)
{
    return rgm_result_real(fit, "trace", column, row);
}

static uint64_t chain_of(const rgm_result *fit, size_t row)
{
    return rgm_result_integer(fit, "trace", "chain", row);
}

static double sweeps_at(const rgm_result *fit, size_t row)
{
    return (double)rgm_result_integer(fit, "trace", "sweeps", row);
}

/* Writes a block for each chain, and returns the furthest that any strays from 0. */
static double write_points(const rgm_result *fit, const char *name, text *script)
{
    size_t rows = rgm_result_row_count(fit, "trace");
    size_t stride = (rows + MOST_POINTS - 1) / MOST_POINTS;
    double reach = 0;
    add(script, "$data << END\n");
    for (size_t row = 0; row < rows; row += stride) {
        if (row > 0 && chain_of(fit, row) != chain_of(fit, row - stride)) {
            add(script, "\n\n");
        }
        add(script, "%.17g %.9g\n", sweeps_at(fit, row), traced(fit, name, row));
        reach = fmax(reach, fabs(traced(fit, name, row)));
    }
    add(script, "END\n");
    return reach > 1e-9 ? reach : 1;
}

static void write_panel(const rgm_result *fit, size_t statistic, double top, double height,
                        text *script)
{
    const char *name = rgm_result_column_name(fit, "trace", FIRST_STATISTIC + statistic);
    double reach = write_points(fit, name, script);
    double size = rgm_result_real(fit, "moments", "effective_size", statistic);
    double left = (double)LEFT_MARGIN / PICTURE_WIDTH;
    double right = 1 - (double)RIGHT_MARGIN / PICTURE_WIDTH;
    double line = (top - NAME_HEIGHT + 10) / height;
    set_margins(script, left, right, (top - PANEL_HEIGHT) / height, (top - NAME_HEIGHT) / height);
    add(script, "set yrange [%g:%g]\nset ytics %g\nset label 2 ", -1.05 * reach, 1.05 * reach,
        tic_step(2 * reach, 5));
    add_gnuplot_string(script, name, LONGEST_NAME);
    add(script, " at screen %g, screen %g left\n", left, line);
    if (isfinite(size)) {
        add(script, "set label 3 'ESS %.0f' at screen %g, screen %g right textcolor '" GREY "'\n",
            size, right, line);
    }
    add(script,
        "plot for [i=0:%" PRIu64 "] $data index i with lines linewidth 0.6 "
        "linecolor rgb word(colours, i %% 4 + 1), 0 linewidth 1.5 linecolor '" VERMILION "'\n"
        "unset label\n",
        chain_of(fit, rgm_result_row_count(fit, "trace") - 1) - 1);
}

int draw_chains(const invocation *call, const rgm_result *fit, picture *self)
{
    size_t rows = rgm_result_row_count(fit, "trace");
    size_t panels = rgm_result_row_count(fit, "moments");
    add(&self->caption,
        "Each line is one of the fit's last chains, less the observed value, which is the level "
        "line. Chains that have mixed overlap, and wander around that line with no trend. ESS is "
        "the effective sample size.");
    if (panels > MOST_PANELS) {
        add(&self->caption, " Only the first %d of %zu statistics are drawn.", MOST_PANELS, panels);
        panels = MOST_PANELS;
    }
    int top = AXIS_HEIGHT + PANEL_HEIGHT * (int)panels;
    int height = top + (self->title ? TITLE_HEIGHT : 0);
    double first = sweeps_at(fit, 0);
    double last = fmax(sweeps_at(fit, rows - 1), first + 1);
    TEXT(script);
    start_chart(self, height, &script);
    add_chart_title(self, &script);
    add(&script,
        "colours = '" BLUE " " SKY " " GREY " " INK "'\n"
        "set multiplot\nunset key\nset xrange [%.17g:%.17g]\nset xtics %g\nset format x ''\n",
        first, last, tic_step(last - first, MOST_TICS - 1));
    for (size_t i = 0; i < panels; i++) {
        if (i + 1 == panels) {
            add(&script, "set format x '%%g'\nset xlabel 'sweeps in each chain'\n");
        }
        write_panel(fit, i, top - PANEL_HEIGHT * (double)i, height, &script);
    }
    add(&script, "unset multiplot\n");
    return finish_chart(call, &script, self);
}
