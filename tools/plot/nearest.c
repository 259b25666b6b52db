/* The picture of a comparison: how far the graph lies from its nearest model, feature by feature.
 */
#include "picture.h"

#include <math.h>
#include <string.h>

enum {
    /* In pixels. */
    ROW_HEIGHT = 44,
    HEAD_HEIGHT = 40,
    LEFT_MARGIN = 184,

    FURTHEST = 8 /* Standard deviations. */
};

static double cell(const rgm_result *comparison, const char *column, size_t row)
{
    return rgm_result_real(comparison, "features", column, row);
}

/* A feature that is the same in every sample has no z, and lies at 0 or at an edge. */
static double place_of(const rgm_result *comparison, size_t row)
{
    double z = cell(comparison, "z", row);
    double lean = cell(comparison, "p_under", row) - cell(comparison, "p_over", row);
    z = !isnan(z) ? z : fabs(lean) > 0.9 ? copysign(INFINITY, lean) : 0;
    return fmax(-FURTHEST, fmin(FURTHEST, z));
}

int draw_nearest(const invocation *call, const rgm_result *comparison, picture *self)
{
    const char *nearest = rgm_result_text(comparison, NULL, "nearest", 0);
    double level = rgm_result_real(comparison, NULL, "level", 0);
    TEXT(rows);
    int count = 0;
    for (size_t row = 0; row < rgm_result_row_count(comparison, "features"); row++) {
        if (strcmp(rgm_result_text(comparison, "features", "model", row), nearest) == 0) {
            add(&rows, "%d %g %d \"%s\" \"%s, model %s\"\n", count++, place_of(comparison, row),
                cell(comparison, "p_adjusted", row) <= level,
                rgm_result_text(comparison, "features", "name", row),
                pretty(cell(comparison, "observed", row)).digits,
                pretty(cell(comparison, "mean", row)).digits);
        }
    }
    TEXT(script);
    start_chart(self, HEAD_HEIGHT + FOOT_HEIGHT + ROW_HEIGHT * count, &script);
    add_chart_title(self, &script);
    add(&script, "$data << END\n");
    add_text(&script, &rows);
    add(&script,
        "END\nset lmargin at screen %g\nset xrange [-%d.5:%d.5]\nset xtics 4\nunset grid\n"
        "set yrange [%d-0.5:-0.7]\nset xlabel 'standard deviations from %s'\nset key horizontal\n"
        "set object rectangle from -2, graph 0 to 2, graph 1 behind fillcolor '" PALE_BLUE
        "' fillstyle "
        "solid noborder\n"
        "plot $data using 2:1:(-$2):(0):ytic(4) with vectors nohead linecolor '" GREY "' notitle, "
        "'' using 2:($3 > 0 ? NaN : $1) with points pointtype 6 pointsize dot * 1.4 linewidth 2 "
        "linecolor '" BLUE "' title 'matched', "
        "'' using 2:($3 > 0 ? $1 : NaN) with points pointtype 7 pointsize dot * 1.4 "
        "linecolor '" VERMILION "' title 'missed', "
        "'' using (0):($1-0.35):5 with labels textcolor '" INK "' notitle\n",
        (double)LEFT_MARGIN / PICTURE_WIDTH, FURTHEST, FURTHEST, count, nearest);
    add(&self->caption,
        "Each dot is one feature of the graph, against the graphs of the nearest model, %s. The "
        "band "
        "is two standard deviations, and a dot at %d is that far out or further.",
        nearest, FURTHEST);
    return finish_chart(call, &script, self);
}
