/* The picture of a motif profile: a row for each class, with a drawing of it and a bar. */
#include "picture.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

/* Lengths are in pixels. */
enum {
    MOST_ROWS = 21, /* All the undirected classes of five nodes. */
    MOST_NODES = 6,
    ROW_HEIGHT = 50,
    TITLE_HEIGHT = 36,
    GLYPH_CENTRE = 34,
    GLYPH_RADIUS = 20,
    NAME_START = 66,
    BARS_START = 224,
    LONGEST_NAME = 20 /* Characters. */
};

static const double NODE_RADIUS = 3.2;

typedef struct {
    const rgm_result *test;
    size_t rows[MOST_ROWS]; /* Of the table. */
    size_t count;
    int height;
    text *script;
} profile;

static double figure(const rgm_result *test, const char *column, size_t row)
{
    return rgm_result_real(test, "motifs", column, row);
}

void add_motif_name(text *self, const rgm_result *test, size_t row)
{
    const char *name = rgm_result_text(test, "motifs", "name", row);
    if (name) {
        add(self, "%s", name);
    } else {
        add(self, "class %" PRIu64, rgm_result_integer(test, "motifs", "id", row));
    }
}

/* All the classes in order if they fit, so that profiles compare by shape; or else the strongest.
 */
static void choose_rows(profile *self)
{
    size_t classes = rgm_result_row_count(self->test, "motifs");
    bool all = classes <= MOST_ROWS;
    size_t shown = all ? classes : rgm_result_shown_count(self->test, "motifs");
    for (; self->count < MOST_ROWS && self->count < shown; self->count++) {
        self->rows[self->count] =
            all ? self->count : rgm_result_shown_row(self->test, "motifs", self->count);
    }
    self->count += self->count == 0; /* With no subgraph at all, the first class stands for them. */
}

/* From four nodes on, rare classes rule the profile of z, which then changes from seed to seed. */
bool shows_ratios(const rgm_result *test)
{
    return rgm_result_integer(test, NULL, "size", 0) >= 4;
}

static void add_position(const profile *self, const char *word, double x, double y)
{
    add(self->script, " %s screen %.5f,%.5f", word, x / PICTURE_WIDTH, y / self->height);
}

/* Gives the nodes the places around a circle that put the most edges on its rim, so that a cycle
 * looks like one. Edges are spelled as in "0>1 0-2". */
static void arrange(const char *edges, int size, int places[static MOST_NODES])
{
    int best = -1;
    for (int code = 0; code < (int)pow(size, size); code++) {
        int tried[MOST_NODES] = {0};
        unsigned taken = 0;
        for (int i = size - 1, rest = code; i >= 0; i--, rest /= size) {
            tried[i] = rest % size;
            taken |= 1U << tried[i];
        }
        int on_rim = taken + 1 == 1U << size ? 0 : -1;
        for (size_t at = 0; on_rim >= 0 && at + 3 <= strlen(edges); at += 4) {
            int steps = abs(tried[edges[at] - '0'] - tried[edges[at + 2] - '0']);
            on_rim += steps == 1 || steps == size - 1;
        }
        if (on_rim > best) {
            best = on_rim;
            memcpy(places, tried, sizeof tried);
        }
    }
}

static void write_glyph(const profile *self, size_t row, double centre)
{
    int size = (int)rgm_result_integer(self->test, NULL, "size", 0);
    const char *edges = rgm_result_text(self->test, "motifs", "edges", row);
    int places[MOST_NODES] = {0};
    arrange(edges, size, places);
    double x[MOST_NODES] = {0};
    double y[MOST_NODES] = {0};
    for (int i = 0; i < size; i++) {
        double angle = 2 * M_PI * (places[i] - (size == 4 ? 0.5 : 0)) / size;
        x[i] = GLYPH_CENTRE + GLYPH_RADIUS * sin(angle);
        y[i] = centre + GLYPH_RADIUS * (cos(angle) - (size == 3 ? 0.25 : 0));
        add(self->script, "set object circle");
        add_position(self, "at", x[i], y[i]);
        add(self->script, " size screen %g noclip front fillcolor '" INK "'\n",
            NODE_RADIUS / PICTURE_WIDTH);
    }
    for (size_t at = 0; at + 3 <= strlen(edges); at += 4) {
        int tail = edges[at] - '0';
        int head = edges[at + 2] - '0';
        double trim = (NODE_RADIUS + 1) / hypot(x[head] - x[tail], y[head] - y[tail]);
        double across = trim * (x[head] - x[tail]);
        double up = trim * (y[head] - y[tail]);
        add(self->script, "set arrow");
        add_position(self, "from", x[tail] + across, y[tail] + up);
        add_position(self, "to", x[head] - across, y[head] - up);
        add(self->script, " %s linecolor '#444444'\n",
            edges[at + 1] == '>' ? "filled size screen 0.015,24 fixed" : "nohead linewidth 1.5");
    }
}

static void write_name(const profile *self, size_t row, double y)
{
    TEXT(name);
    add_motif_name(&name, self->test, row);
    self->script->failed |= name.failed;
    add(self->script, "set label ");
    add_gnuplot_string(self->script, string_of(&name), LONGEST_NAME);
    add_position(self, "at", NAME_START, y);
    add(self->script, "\n");
}

void add_motif_heading(text *script, const rgm_result *test, size_t row, int height, double centre)
{
    profile alone = {.test = test, .height = height, .script = script};
    write_glyph(&alone, row, centre);
    write_name(&alone, row, centre);
}

static void write_labels(const profile *self, size_t row, double centre)
{
    write_name(self, row, centre + 9);
    add(self->script, "set label '%s vs %s' textcolor '" GREY "' font ',13'",
        pretty(figure(self->test, "observed", row)).digits,
        pretty(figure(self->test, "mean", row)).digits);
    add_position(self, "at", NAME_START, centre - 9);
    add(self->script, "\n");
}

static void write_bar(const profile *self, size_t row, double y)
{
    double z = figure(self->test, "z", row);
    bool significant = figure(self->test, "p_adjusted", row) <= SIGNIFICANCE_LEVEL;
    bool over = figure(self->test, "p_over", row) < figure(self->test, "p_under", row);
    double length = figure(self->test, shows_ratios(self->test) ? "ratio_profile" : "profile", row);
    bool right = length > 0;
    if (fabs(length) > 0) {
        const char *colour = right ? BLUE : VERMILION;
        add(self->script,
            "set object rectangle from 0,%g to %g,%g front fillcolor '%s' linewidth 1.5 "
            "fillstyle solid border linecolor '%s'\n",
            y - 0.24, length, y + 0.24, significant ? colour : "white", colour);
    }
    if (isnan(z)) {
        add(self->script, "set label '%s'",
            !significant ? "no z"
            : over       ? "over; no z"
                         : "under; no z");
    } else {
        add(self->script, "set label 'z = %s'", pretty(round(100 * z) / 100).digits);
    }
    add(self->script, " at %g,%g %s front textcolor '%s'\n", right ? -0.05 : 0.05, y,
        right ? "right" : "left", significant || !isnan(z) ? INK : GREY);
}

static void write_frame(const profile *self, const char *null)
{
    add(self->script,
        "set lmargin at screen %g\nset rmargin at screen 0.97\n"
        "set bmargin at screen %g\nset tmargin at screen %g\n",
        (double)BARS_START / PICTURE_WIDTH, (double)FOOT_HEIGHT / self->height,
        (double)(FOOT_HEIGHT + ROW_HEIGHT * self->count) / self->height);
    add(self->script,
        "set border 1\nunset ytics\nunset grid\nunset key\nset xtics 0.5\nset xrange [-1:1]\n"
        "set yrange [0:%zu]\nset yzeroaxis linetype 1 linecolor '" GREY "'\n",
        self->count);
    add(self->script, "set label '%s; filled if adjusted p ≤ %g' center",
        shows_ratios(self->test) ? "ratio profile" : "profile (z, normalised)", SIGNIFICANCE_LEVEL);
    add_position(self, "at", PICTURE_WIDTH / 2.0, 42);
    add(self->script, "\nset label 'count vs mean with '.");
    add_gnuplot_string(self->script, null, LONGEST_TITLE);
    add(self->script, " center textcolor '" GREY "'");
    add_position(self, "at", PICTURE_WIDTH / 2.0, 20);
    add(self->script, "\n");
}

int draw_profile(const invocation *call, const rgm_result *test, picture *self)
{
    TEXT(script);
    profile shown = {.test = test, .script = &script};
    choose_rows(&shown);
    shown.height = FOOT_HEIGHT + ROW_HEIGHT * (int)shown.count + (self->title ? TITLE_HEIGHT : 4);
    TEXT(null);
    add_null_words(&null, test);
    add(&self->caption,
        "Bars to the right are subgraphs that are more common here than in random graphs with %s.",
        string_of(&null));
    size_t classes = rgm_result_row_count(test, "motifs");
    if (classes > shown.count) {
        add(&self->caption, " Only the %zu of the %zu classes that are furthest out are drawn.",
            shown.count, classes);
    }
    start_chart(self, shown.height, &script);
    add_chart_title(self, &script);
    write_frame(&shown, string_of(&null));
    for (size_t i = 0; i < shown.count; i++) {
        double y = (double)(shown.count - i) - 0.5;
        write_glyph(&shown, shown.rows[i], FOOT_HEIGHT + ROW_HEIGHT * y);
        write_labels(&shown, shown.rows[i], FOOT_HEIGHT + ROW_HEIGHT * y);
        write_bar(&shown, shown.rows[i], y);
    }
    add(&script, "plot NaN\n");
    script.failed |= null.failed;
    return finish_chart(call, &script, self);
}

int read_motif_size(const invocation *call, uint32_t otherwise, uint32_t *size)
{
    uint64_t given = otherwise;
    if (option_given(call, "size")) {
        TRY(text_as_integer(call, "size", option_text(call, "size"), &given));
    }
    *size = (uint32_t)given;
    return given > UINT32_MAX
               ? fail_usage(call, "--size is %" PRIu64 "; it must be from 3 to 6", given)
               : 0;
}
