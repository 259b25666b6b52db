/* The motif profiles of several networks together, as in Milo et al. (2004): a row for each class,
 * and a line for each network. */
#include "picture.h"

#include <math.h>

enum {
    MOST_ROWS = 21,
    /* In pixels. */
    ROW_HEIGHT = 50,
    TITLE_HEIGHT = 36,
    AXIS_HEIGHT = 64,
    KEY_ROW_HEIGHT = 21,
    LINES_START = 200
};

/* gnuplot's point type after an open shape is the same shape filled. */
static const struct {
    const char *colour;
    int open_point;
    int dashes;
} STYLES[MOST_PROFILES] = {{BLUE, 6, 1},    {VERMILION, 4, 1}, {GREEN, 8, 1}, {PINK, 12, 1},
                           {ORANGE, 10, 1}, {SKY, 14, 2},      {INK, 6, 2},   {"#999999", 4, 2}};

typedef struct {
    const rgm_result *const *tests;
    size_t count;
    const char *column;
    size_t rows[MOST_ROWS];
    size_t row_count;
} chart;

/* A class with no z has one count in every sample, and adds nothing to the profile. */
static double height_of(const chart *self, size_t network, size_t row)
{
    const rgm_result *test = self->tests[network];
    double value = rgm_result_real(test, "motifs", self->column, row);
    return isnan(value) && !isnan(rgm_result_real(test, "motifs", "mean", row)) ? 0 : value;
}

static double furthest_in(const chart *self, size_t row)
{
    double furthest = 0;
    for (size_t network = 0; network < self->count; network++) {
        furthest = fmax(furthest, fabs(height_of(self, network, row)));
    }
    return furthest;
}

/* The classes that are furthest out in any network, in the table's order. */
static void choose_rows(chart *self)
{
    for (size_t row = 0; row < rgm_result_row_count(self->tests[0], "motifs"); row++) {
        if (self->row_count == MOST_ROWS) {
            size_t nearest = 0;
            for (size_t i = 1; i < MOST_ROWS; i++) {
                bool nearer =
                    furthest_in(self, self->rows[i]) <= furthest_in(self, self->rows[nearest]);
                nearest = nearer ? i : nearest;
            }
            if (furthest_in(self, row) <= furthest_in(self, self->rows[nearest])) {
                continue;
            }
            for (self->row_count--; nearest < self->row_count; nearest++) {
                self->rows[nearest] = self->rows[nearest + 1];
            }
        }
        self->rows[self->row_count++] = row;
    }
}

static void write_points(const chart *self, size_t network, text *script)
{
    add(script, "$data%zu << END\n", network);
    for (size_t i = 0; i < self->row_count; i++) {
        double p = rgm_result_real(self->tests[network], "motifs", "p_adjusted", self->rows[i]);
        add(script, "%.17g %g %d\n", height_of(self, network, self->rows[i]),
            (double)(self->row_count - i) - 0.5, p <= SIGNIFICANCE_LEVEL);
    }
    add(script, "END\n");
}

static void write_line(size_t network, const char *name, text *script)
{
    const char *colour = STYLES[network].colour;
    add(script,
        "%s$data%zu using 1:2 with linespoints linewidth 1.5 dashtype %d pointtype %d "
        "pointsize dot * 1.3 linecolor '%s' title ",
        network ? ", " : "plot ", network, STYLES[network].dashes, STYLES[network].open_point,
        colour);
    add_gnuplot_string(script, name, LONGEST_TITLE);
    add(script,
        ", '' using ($3 > 0 ? $1 : NaN):2 with points pointtype %d pointsize dot * 1.3 linecolor "
        "'%s' "
        "notitle",
        STYLES[network].open_point + 1, colour);
}

static void write_caption(const chart *self, text *caption)
{
    add(caption, "Points to the right are subgraphs that are more common in a network than in "
                 "random graphs with ");
    add_null_words(caption, self->tests[0]);
    add(caption, ". They are filled if the adjusted p is at most %g.", SIGNIFICANCE_LEVEL);
    note_classes_left_out(caption, self->row_count, rgm_result_row_count(self->tests[0], "motifs"));
}

int draw_profiles(const invocation *call, const rgm_result *const *tests, char *const *paths,
                  size_t count, picture *self)
{
    chart shown = {tests, count, profile_of(tests[0]).column};
    choose_rows(&shown);
    write_caption(&shown, &self->caption);
    int foot = AXIS_HEIGHT + KEY_ROW_HEIGHT * (int)count;
    int top = foot + ROW_HEIGHT * (int)shown.row_count;
    int height = top + (self->title ? TITLE_HEIGHT : 4);
    TEXT(script);
    start_chart(self, height, &script);
    add_chart_title(self, &script);
    set_margins(&script, (double)LINES_START / PICTURE_WIDTH, 0.97, (double)foot / height,
                (double)top / height);
    add(&script,
        "set border 1\nset ytics 0.5,1 scale 0 format ''\n"
        "set xtics 0.5\nset xrange [-1.04:1.04]\nset yrange [0:%zu]\n"
        "set yzeroaxis linetype 1 linecolor '" GREY "'\nset xlabel '%s'\n",
        shown.row_count, profile_of(tests[0]).name);
    for (size_t i = 0; i < shown.row_count; i++) {
        add_motif_heading(&script, tests[0], shown.rows[i], height,
                          top - ROW_HEIGHT * ((double)i + 0.5));
    }
    for (size_t network = 0; network < count; network++) {
        write_points(&shown, network, &script);
    }
    for (size_t network = 0; network < count; network++) {
        write_line(network, short_file_name(paths[network]), &script);
    }
    add(&script, "\n");
    return finish_chart(call, &script, self);
}
