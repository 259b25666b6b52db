/* The picture of a curve, such as the rich club, against the band of its null. A second panel
 * divides by the null's mean, as the normalised rich-club coefficient does. */
#include "picture.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

enum {
    /* In pixels. */
    PANEL_HEIGHT = 190,
    PANEL_GAP = 16,
    TITLE_HEIGHT = 34,
    KEY_HEIGHT = 118, /* With the axis. */
    LEFT_MARGIN = 84,

    LONGEST_NAME = 24,
    LONGEST_NULL = 40,
    /* The axis of k is logarithmic if the last k is this many times the first. */
    LOG_AXIS_FROM = 200,
    MOST_DOTS = 60 /* More would run together, so only the significant points get one. */
};

static const double BAND_TAIL = 0.025;

static const char *name_of(const rgm_result *test, size_t row)
{
    return rgm_result_text(test, "statistics", "name", row);
}

static double figure(const rgm_result *test, const char *column, size_t row)
{
    return rgm_result_real(test, "statistics", column, row);
}

/* The length of a name without the number that ends it, as in rich-club.12 or degree3. */
static size_t stem_length(const char *name)
{
    size_t length = strlen(name);
    while (length > 0 && isdigit((unsigned char)name[length - 1])) {
        length--;
    }
    return length;
}

static double place_of(const rgm_result *test, size_t row)
{
    const char *name = name_of(test, row);
    return name[stem_length(name)] ? strtod(name + stem_length(name), NULL) : NAN;
}

bool is_curve(const rgm_result *test)
{
    size_t rows = rgm_result_row_count(test, "statistics");
    size_t stem = stem_length(name_of(test, 0));
    bool rising = rows > 1;
    for (size_t row = 1; rising && row < rows; row++) {
        rising = stem_length(name_of(test, row)) == stem &&
                 strncmp(name_of(test, row), name_of(test, 0), stem) == 0 &&
                 place_of(test, row) > place_of(test, row - 1);
    }
    return rising;
}

static int compare_reals(const void *a, const void *b)
{
    double x = *(const double *)a;
    double y = *(const double *)b;
    return (x > y) - (x < y);
}

/* Adds the two ends of a row's band. `sorted` has room for its samples. */
static void add_band(const rgm_result *test, size_t row, double *sorted, text *script)
{
    const double *values = rgm_result_column_data(test, "distribution", name_of(test, row));
    size_t samples = rgm_result_row_count(test, "distribution");
    size_t count = 0;
    for (size_t i = 0; i < samples; i++) {
        sorted[count] = values[i];
        count += isfinite(values[i]) ? 1U : 0U;
    }
    qsort(sorted, count, sizeof *sorted, compare_reals);
    size_t outside = (size_t)fmax(0, BAND_TAIL * (double)(count + 1) - 1);
    add(script, " %.17g %.17g", count ? sorted[outside] : NAN,
        count ? sorted[count - 1 - outside] : NAN);
}

typedef struct {
    size_t points;
    double first, last;
    bool has_ratio;
} extent;

/* The columns are the place, the observed value, the mean, the band and whether it stands out. */
static extent write_points(const rgm_result *test, text *script)
{
    double *sorted = calloc(rgm_result_row_count(test, "distribution") + 1, sizeof *sorted);
    extent seen = {.has_ratio = true};
    script->failed |= !sorted;
    add(script, "$data << END\n");
    for (size_t row = 0; sorted && row < rgm_result_row_count(test, "statistics"); row++) {
        if (isnan(figure(test, "observed", row))) {
            continue;
        }
        seen.last = place_of(test, row);
        seen.first = seen.points++ ? seen.first : seen.last;
        seen.has_ratio &= figure(test, "mean", row) > 0;
        add(script, "%.17g %.17g %.17g", seen.last, figure(test, "observed", row),
            figure(test, "mean", row));
        add_band(test, row, sorted, script);
        add(script, " %d\n", figure(test, "p_adjusted", row) <= SIGNIFICANCE_LEVEL);
    }
    add(script, "END\n");
    free(sorted);
    return seen;
}

static void write_axis(const extent *seen, text *script)
{
    if (seen->first > 0 && seen->last > LOG_AXIS_FROM * seen->first) {
        add(script, "set logscale x\nset xrange [%g:%g]\n", 0.9 * seen->first, 1.1 * seen->last);
        return;
    }
    double margin = fmax(0.3, (seen->last - seen->first) / 50);
    add(script, "set xrange [%g:%g]\nset xtics %g\n", seen->first - margin, seen->last + margin,
        fmax(1, tic_step(seen->last - seen->first + 2 * margin, MOST_TICS)));
}

/* Each value is divided by `unit`, which is an expression of gnuplot's. */
static void write_panel(const extent *seen, const char *unit, const char *null, text *script)
{
    add(script,
        "plot $data using 1:($4/%s):($5/%s) with filledcurves linecolor '" PALE_BLUE "' title ",
        unit, unit);
    add(script, "'95%% with '.");
    add_gnuplot_string(script, null, LONGEST_NULL);
    add(script,
        ", '' using 1:($3/%s) with lines linewidth 1.5 dashtype 2 linecolor '" BLUE "' "
        "notitle, '' using 1:($2/%s) with %s linewidth 2 linecolor '" INK "' title 'observed'",
        unit, unit,
        seen->points > MOST_DOTS ? "lines" : "linespoints pointtype 7 pointsize dot / 2");
    add(script,
        ", '' using 1:($6 > 0 ? $2/%s : NaN) with points pointtype 7 pointsize dot "
        "linecolor '" VERMILION "' title 'adjusted p ≤ %g'\n",
        unit, SIGNIFICANCE_LEVEL);
}

static void place_panel(int below, int height, text *script)
{
    double foot = KEY_HEIGHT + below * (PANEL_HEIGHT + PANEL_GAP);
    add(script, "set bmargin at screen %g\nset tmargin at screen %g\n", foot / height,
        (foot + PANEL_HEIGHT) / height);
}

int draw_curve(const invocation *call, const rgm_result *test, picture *self)
{
    TEXT(points);
    extent seen = write_points(test, &points);
    TEXT(name);
    size_t stem = stem_length(name_of(test, 0));
    add_bytes(&name, name_of(test, 0), stem - (stem > 0 && name_of(test, 0)[stem - 1] == '.'));
    if (seen.points == 0 && !points.failed) {
        return fail(call, "%s is undefined for this graph, so there is nothing to draw",
                    string_of(&name));
    }
    TEXT(null);
    add_null_words(&null, test);
    add(&self->caption,
        "The band holds the middle 95%% of %s at each k in %s random graphs with %s, and the "
        "dashed "
        "line is their mean. The large dots stand out even when all k are tested together.",
        string_of(&name), pretty((double)rgm_result_row_count(test, "distribution")).digits,
        string_of(&null));
    int height = KEY_HEIGHT + (1 + seen.has_ratio) * (PANEL_HEIGHT + PANEL_GAP) +
                 (self->title ? TITLE_HEIGHT - PANEL_GAP : 0);
    TEXT(script);
    start_chart(self, height, &script);
    add_chart_title(self, &script);
    add_text(&script, &points);
    write_axis(&seen, &script);
    add(&script,
        "set lmargin at screen %g\nset rmargin at screen 0.96\nset offsets 0,0,graph 0.03,"
        "graph 0.03\nset autoscale yfix\nset multiplot\nset ylabel ",
        (double)LEFT_MARGIN / PICTURE_WIDTH);
    add_gnuplot_string(&script, string_of(&name), LONGEST_NAME);
    add(&script, seen.has_ratio ? "\nset format x ''\n" : "\nset xlabel 'k'\n");
    place_panel(seen.has_ratio, height, &script);
    write_panel(&seen, "1", string_of(&null), &script);
    if (seen.has_ratio) {
        add(&script, "unset key\nunset label\nset format x '%%g'\nset xlabel 'k'\n"
                     "set ylabel 'over the mean'\n");
        place_panel(0, height, &script);
        write_panel(&seen, "$3", string_of(&null), &script);
    }
    add(&script, "unset multiplot\n");
    script.failed |= null.failed || name.failed;
    return finish_chart(call, &script, self);
}
