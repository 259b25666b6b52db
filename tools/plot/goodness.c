/* The picture of goodness of fit: a panel of box plots for each distribution, and one for the
 * statistics that have a single value. */
#include "picture.h"

#include <math.h>
#include <string.h>

enum {
    /* In pixels. */
    PANEL_HEIGHT = 210,
    AXIS_HEIGHT = 58,
    TITLE_HEIGHT = 32,
    KEY_HEIGHT = 30,
    ROW_HEIGHT = 20,
    LEFT_MARGIN = 88,
    RIGHT_MARGIN = 16,
    LETTER_WIDTH = 7,

    MOST_BOXES = 60, /* More would run together, so a band stands for them. */
    MOST_ROWS = 40,
    LONGEST_NAME = 30,
    FURTHEST = 6 /* Standard deviations. */
};

typedef struct {
    const rgm_result *result;
    picture *drawn;
    text script;
    int height;
    int top; /* Of the next panel, from the picture's foot. */
} sheet;

static double cell(const sheet *self, const char *column, size_t row)
{
    return rgm_result_real(self->result, "goodness", column, row);
}

static const char *name_of(const sheet *self, size_t row)
{
    return rgm_result_text(self->result, "goodness", "statistic", row);
}

/* The pairs with no path or no partner would dwarf the rest, so they are drawn as single values. */
static bool is_single(const sheet *self, size_t row)
{
    double value = cell(self, "value", row);
    return !isfinite(value) || (value == 0 && strstr(name_of(self, row), "dsp"));
}

static bool starts_panel(const sheet *self, size_t row)
{
    return !is_single(self, row) && (row == 0 || is_single(self, row - 1) ||
                                     strcmp(name_of(self, row), name_of(self, row - 1)) != 0);
}

static void start_panel(sheet *self, int height, int left)
{
    set_margins(&self->script, (double)left / PICTURE_WIDTH,
                1 - (double)RIGHT_MARGIN / PICTURE_WIDTH,
                (double)(self->top - height + AXIS_HEIGHT) / self->height,
                (double)(self->top - 8) / self->height);
    self->top -= height;
}

static void write_labels(sheet *self, const char *name)
{
    static const char *const labels[][3] = {
        {"degree", "degree", "nodes"},
        {"idegree", "in-degree", "nodes"},
        {"odegree", "out-degree", "nodes"},
        {"b1degree", "degree in the first mode", "nodes"},
        {"b2degree", "degree in the second mode", "nodes"},
        {"esp", "partners that an edge shares", "edges"},
        {"dsp", "partners that a pair shares", "pairs"},
        {"b1dsp", "shared partners in the first mode", "pairs"},
        {"b2dsp", "shared partners in the second mode", "pairs"},
        {"distance", "distance", "pairs"}};
    for (size_t i = 0; i < sizeof labels / sizeof *labels; i++) {
        if (strcmp(name, labels[i][0]) == 0) {
            add(&self->script, "set xlabel '%s'\nset ylabel '%s'\n", labels[i][1], labels[i][2]);
        }
    }
}

/* The columns of $data are a place, then these. */
static const char *const figures[] = {"low",  "lower_quartile", "median", "upper_quartile",
                                      "high", "observed"};

#define OBSERVED_STYLE "pointtype 7 pointsize dot * 0.8 linewidth 1.5 linecolor '" VERMILION "'"

static void write_panel(sheet *self, size_t first)
{
    text *script = &self->script;
    size_t count = rgm_result_row_count(self->result, "goodness");
    size_t end = first + 1;
    size_t shown = end;
    for (; end < count && !is_single(self, end) && !starts_panel(self, end); end++) {
        shown = cell(self, "high", end) > 0 || cell(self, "observed", end) > 0 ? end + 1 : shown;
    }
    double tallest = 1;
    add(script, "$data << END\n");
    for (size_t row = first; row < shown; row++) {
        add(script, "%.17g", cell(self, "value", row));
        for (size_t i = 0; i < sizeof figures / sizeof *figures; i++) {
            add(script, " %.17g", cell(self, figures[i], row));
            tallest = fmax(tallest, cell(self, figures[i], row));
        }
        add(script, "\n");
    }
    double low = cell(self, "value", first) - 0.6;
    double high = cell(self, "value", shown - 1) + 0.6;
    add(script,
        "END\nset xrange [%g:%g]\nset xtics nomirror %g\nset yrange [%g:%g]\nset ytics nomirror "
        "%g\n",
        low, high, fmax(1, tic_step(high - low, MOST_TICS + 3)), -0.03 * tallest, 1.05 * tallest,
        fmax(1, tic_step(tallest, 5)));
    add(script, "set format y '%s'\n", tallest < 1e5 ? "%.0f" : "%.1s%c");
    write_labels(self, name_of(self, first));
    start_panel(self, PANEL_HEIGHT, LEFT_MARGIN);
    if (shown - first > MOST_BOXES) {
        add(script, "plot $data using 1:2:6 with filledcurves linecolor '" SKY "', "
                    "'' using 1:7 with lines linewidth 1.5 linecolor '" VERMILION "'\n");
        return;
    }
    add(script, "plot $data using 1:2:(0):($6-$2) with vectors nohead linecolor '" BLUE "', "
                "'' using 1:4:($1-0.35):($1+0.35):3:5 with boxxyerror linecolor '" SKY "', "
                "'' using ($1-0.35):4:(0.7):(0) with vectors nohead linecolor '" BLUE "', "
                "'' using 1:7 with linespoints " OBSERVED_STYLE "\n");
}

/* In standard deviations from the model's mean, and no further than the panel's edge. */
static double standardized(const sheet *self, const char *column, size_t row)
{
    double centre = cell(self, isnan(cell(self, "mean", row)) ? "median" : "mean", row);
    double gap = cell(self, column, row) - centre;
    double sd = cell(self, "sd", row);
    sd = isnan(sd) ? (cell(self, "high", row) - cell(self, "low", row)) / 4 : sd;
    if (isnan(gap) || fabs(gap) <= 1e-9 * fabs(centre)) {
        return gap * 0;
    }
    return fmax(-FURTHEST, fmin(FURTHEST, gap / sd));
}

static const char *single_name(const sheet *self, size_t row)
{
    double value = cell(self, "value", row);
    if (isnan(value)) {
        return name_of(self, row);
    }
    return isinf(value) ? "pairs with no path" : "pairs with no partner";
}

static void write_singles(sheet *self, size_t count)
{
    text *script = &self->script;
    TEXT(tics);
    double widest = 0;
    bool is_clipped = false;
    add(script, "$data << END\n");
    for (size_t row = 0, place = 0; place < count; row++) {
        if (!is_single(self, row)) {
            continue;
        }
        add(&tics, place ? ", " : "");
        add_gnuplot_string(&tics, single_name(self, row), LONGEST_NAME);
        add(&tics, " %zu", place);
        widest = fmax(widest, name_width(single_name(self, row), LONGEST_NAME));
        add(script, "%zu", place++);
        for (size_t i = 0; i < sizeof figures / sizeof *figures; i++) {
            add(script, " %.17g", standardized(self, figures[i], row));
        }
        add(script, "\n");
        is_clipped |= fabs(standardized(self, "observed", row)) == FURTHEST;
    }
    add(script,
        "END\nset xrange [%g:%g]\nset xtics nomirror 2\nset yrange [%zu-0.4:-0.6]\nset ytics "
        "nomirror (%s)\n"
        "set format y '%%s'\nunset ylabel\nset xlabel 'standard deviations from the mean'\n",
        -FURTHEST - 0.3, FURTHEST + 0.3, count, string_of(&tics));
    script->failed |= tics.failed;
    start_panel(self, AXIS_HEIGHT + 12 + ROW_HEIGHT * (int)count,
                (int)fmax(LEFT_MARGIN, 20 + LETTER_WIDTH * widest));
    add(script, "plot $data using 2:1:($6-$2):(0) with vectors nohead linecolor '" BLUE "', "
                "'' using 4:1:3:5:($1-0.3):($1+0.3) with boxxyerror linecolor '" SKY "', "
                "'' using 4:($1-0.3):(0):(0.6) with vectors nohead linecolor '" BLUE "', "
                "'' using 7:1 with points " OBSERVED_STYLE "\n");
    if (is_clipped) {
        add(&self->drawn->caption, " A dot at %d standard deviations is that far out or further.",
            FURTHEST);
    }
}

int draw_goodness(const invocation *call, const rgm_result *result, picture *self)
{
    sheet page = {result, self};
    size_t rows = rgm_result_row_count(result, "goodness");
    size_t singles = 0;
    for (size_t row = 0; row < rows; row++) {
        page.height += starts_panel(&page, row) ? PANEL_HEIGHT : 0;
        singles += is_single(&page, row);
    }
    add(&self->caption,
        "Dots are the observed graph. Boxes hold the middle half of %s graphs from the model, and "
        "whiskers or a band the middle 95%%.",
        pretty((double)rgm_result_integer(result, NULL, "samples", 0)).digits);
    if (singles > MOST_ROWS) {
        add(&self->caption, " Only the first %d of %zu single values are drawn.", MOST_ROWS,
            singles);
        singles = MOST_ROWS;
    }
    page.height += singles ? AXIS_HEIGHT + 12 + ROW_HEIGHT * (int)singles : 0;
    page.top = page.height += KEY_HEIGHT;
    page.height += self->title ? TITLE_HEIGHT : 0;
    start_chart(self, page.height, &page.script);
    add_chart_title(self, &page.script);
    add(&page.script, "set multiplot\nunset border\nunset tics\n"
                      "set key horizontal\nplot [0:1][0:1] NaN with linespoints " OBSERVED_STYLE
                      " title 'observed', NaN with boxes linecolor '" SKY "' title 'model'\n"
                      "unset key\nunset label\nset border 3 linecolor '" GREY "'\n"
                      "set tics nomirror out scale 0.6 textcolor '" INK "'\n");
    for (size_t row = 0; row < rows; row++) {
        if (starts_panel(&page, row)) {
            write_panel(&page, row);
        }
    }
    if (singles > 0) {
        write_singles(&page, singles);
    }
    add(&page.script, "unset multiplot\n");
    int status = finish_chart(call, &page.script, self);
    text_free(&page.script);
    return status;
}
