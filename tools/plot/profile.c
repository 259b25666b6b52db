/* The picture of a motif profile: a row for each class, with a drawing of it and a bar. */
#include "picture.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

/* Lengths are in pixels. */
enum {
    MOST_ROWS = 21, /* All the undirected classes of five nodes. */
    ROW_HEIGHT = 50,
    TITLE_HEIGHT = 36,
    NAME_START = 66,
    BARS_START = 224,
    LONGEST_NAME = 21 /* Characters. */
};

typedef struct {
    const rgm_result *test;
    size_t rows[MOST_ROWS]; /* Of the table. */
    size_t count;
    int height;
    int foot;     /* The height under the bars. */
    double reach; /* The axis runs from -reach to reach. */
    text *script;
} profile;

static double figure(const rgm_result *test, const char *column, size_t row)
{
    return rgm_result_real(test, "motifs", column, row);
}

void add_motif_name(text *self, const rgm_result *test, size_t row)
{
    const char *name = rgm_result_text(test, "motifs", "name", row);
    const char *label = rgm_result_text(test, "motifs", "class", row);
    if (label && !(name && strstr(name, " feed-forward"))) {
        /* Alon's names give the signs themselves. */
        add(self, "%s%s", name ? name : "", name ? strchr(label, '/') : label);
    } else if (name) {
        add(self, "%s", name);
    } else {
        uint64_t id = rgm_result_integer(test, "motifs", "id", row);
        add(self, "%s%" PRIu64, id > UINT32_MAX ? "" : "class ", id);
    }
}

bool has_fixed_classes(const rgm_result *test)
{
    static const char *const signs_of_others[] = {"id_text", "node_colors", "edge_colors"};
    bool fixed = rgm_result_row_count(test, "motifs") > 0;
    for (size_t i = 0; i < sizeof signs_of_others / sizeof *signs_of_others; i++) {
        fixed &= !rgm_result_column_type(test, "motifs", signs_of_others[i]);
    }
    return fixed && !(rgm_result_column_type(test, "motifs", "modes") &&
                      rgm_result_integer(test, NULL, "directed", 0));
}

/* The length of the item at the start of `list` if it names this row's class, and otherwise 0. */
static size_t match_class(const rgm_result *test, size_t row, const char *list)
{
    char id[32];
    snprintf(id, sizeof id, "%" PRIu64, rgm_result_integer(test, "motifs", "id", row));
    const char *name = rgm_result_text(test, "motifs", "name", row);
    char short_name[3] = "";
    if (name && strstr(name, " feed-forward")) {
        memcpy(short_name, name, 2);
        name = strncmp(list, short_name, 2) == 0 ? name : name + 3;
    }
    const char *keys[] = {id, name, short_name, rgm_result_text(test, "motifs", "class", row),
                          rgm_result_text(test, "motifs", "triad", row)};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        size_t length = keys[i] ? strlen(keys[i]) : 0;
        if (length && strncmp(list, keys[i], length) == 0 && strchr(",", list[length])) {
            return length;
        }
    }
    return 0;
}

/* The classes in `list`, in its order. Of those that one item names, the strongest come first. */
static int choose_listed_rows(const invocation *call, const char *list, profile *self,
                              size_t *named)
{
    size_t shown = rgm_result_shown_count(self->test, "motifs");
    do {
        list += strspn(list, ", ");
        size_t length = 0;
        for (size_t i = 0; i < shown + rgm_result_row_count(self->test, "motifs"); i++) {
            size_t row = i < shown ? rgm_result_shown_row(self->test, "motifs", i) : i - shown;
            size_t matched = match_class(self->test, row, list);
            bool occurs =
                figure(self->test, "observed", row) > 0 || figure(self->test, "p_under", row) < 1;
            bool is_new = matched > 0 && (i < shown || !occurs);
            length = matched ? matched : length;
            *named += is_new;
            if (is_new && self->count < MOST_ROWS) {
                self->rows[self->count++] = row;
            }
        }
        if (length == 0) {
            return fail_usage(call,
                              "--classes has '%.*s', which is no id, name or class in this test",
                              (int)strcspn(list, ","), list);
        }
        list += length;
    } while (*list);
    return 0;
}

/* All the classes in order if they fit, so that profiles compare by shape; or else the strongest.
 */
static void choose_rows(profile *self)
{
    size_t classes = rgm_result_row_count(self->test, "motifs");
    bool all = classes <= MOST_ROWS && has_fixed_classes(self->test);
    size_t shown = all ? classes : rgm_result_shown_count(self->test, "motifs");
    for (; self->count < MOST_ROWS && self->count < shown; self->count++) {
        self->rows[self->count] =
            all ? self->count : rgm_result_shown_row(self->test, "motifs", self->count);
    }
    self->count += self->count == 0; /* With no subgraph at all, the first class stands for them. */
}

/* From four nodes on, the ratio profile is drawn. Rare classes would dominate the profile of
 * z-scores, which then changes from seed to seed. */
profile_kind profile_of(const rgm_result *test)
{
    return rgm_result_integer(test, NULL, "size", 0) >= 4
               ? (profile_kind){"ratio_profile", "ratio profile"}
               : (profile_kind){"profile", "profile (z, normalised)"};
}

void note_classes_left_out(text *caption, size_t drawn, size_t classes)
{
    if (classes > drawn) {
        add(caption, " Only the %zu of the %zu classes that are furthest out are drawn.", drawn,
            classes);
    }
}

static void write_name(const profile *self, size_t row, double y)
{
    TEXT(name);
    add_motif_name(&name, self->test, row);
    self->script->failed |= name.failed;
    add(self->script, "set label ");
    add_gnuplot_string(self->script, string_of(&name), LONGEST_NAME);
    add_position(self->script, "at", NAME_START, y, self->height);
    add(self->script, "\n");
}

void add_motif_heading(text *script, const rgm_result *test, size_t row, int height, double centre)
{
    profile alone = {.test = test, .height = height, .script = script};
    add_motif_glyph(script, test, row, height, centre);
    write_name(&alone, row, centre);
}

static void write_labels(const profile *self, size_t row, double centre)
{
    write_name(self, row, centre + 9);
    add(self->script, "set label '%s vs %s' textcolor '" GREY "' font ',13'",
        pretty(figure(self->test, "observed", row)).digits,
        pretty(figure(self->test, "mean", row)).digits);
    add_position(self->script, "at", NAME_START, centre - 9, self->height);
    add(self->script, "\n");
}

static double bar_length(const rgm_result *test, size_t row)
{
    return figure(test, profile_of(test).column, row);
}

/* A profile has length 1, so among thousands of classes every bar is short. */
static double choose_reach(const profile *self)
{
    double longest = 0;
    for (size_t i = 0; i < self->count; i++) {
        longest = fmax(longest, fabs(bar_length(self->test, self->rows[i])));
    }
    return has_fixed_classes(self->test) || longest == 0 ? 1 : fmin(1, 2 * tic_step(longest, 2));
}

static void write_bar(const profile *self, size_t row, double y)
{
    double z = figure(self->test, "z", row);
    bool significant = figure(self->test, "p_adjusted", row) <= SIGNIFICANCE_LEVEL;
    bool over = figure(self->test, "p_over", row) < figure(self->test, "p_under", row);
    double length = bar_length(self->test, row);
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
    add(self->script, " at %g,%g %s front textcolor '%s'\n", self->reach * (right ? -0.05 : 0.05),
        y, right ? "right" : "left", significant || !isnan(z) ? INK : GREY);
}

static void write_frame(const profile *self, const char *null)
{
    set_margins(self->script, (double)BARS_START / PICTURE_WIDTH, self->reach < 1 ? 0.94 : 0.97,
                (double)self->foot / self->height,
                (double)((size_t)self->foot + ROW_HEIGHT * self->count) / self->height);
    add(self->script,
        "set border 1\nunset ytics\nunset grid\nunset key\nset xtics %g\nset xrange [%g:%g]\n"
        "set yrange [0:%zu]\nset yzeroaxis linetype 1 linecolor '" GREY "'\n",
        self->reach / (self->reach < 1 ? 1 : 2), -self->reach, self->reach, self->count);
    add(self->script, "set label '%s; filled if adjusted p ≤ %g' center",
        profile_of(self->test).name, SIGNIFICANCE_LEVEL);
    add_position(self->script, "at", PICTURE_WIDTH / 2.0, self->foot - FOOT_HEIGHT + 42,
                 self->height);
    add(self->script, "\nset label 'count vs mean with '.");
    add_gnuplot_string(self->script, null, LONGEST_TITLE);
    add(self->script, " center textcolor '" GREY "'");
    add_position(self->script, "at", PICTURE_WIDTH / 2.0, self->foot - FOOT_HEIGHT + 20,
                 self->height);
    add(self->script, "\n");
}

int draw_profile(const invocation *call, const rgm_result *test, picture *self)
{
    TEXT(script);
    profile shown = {.test = test, .foot = FOOT_HEIGHT + motif_key_height(test), .script = &script};
    size_t classes = rgm_result_row_count(test, "motifs");
    if (classes == 0) {
        return fail(call, "no connected subgraph has this size, so there is nothing to draw");
    }
    if (option_given(call, "classes")) {
        classes = 0;
        TRY(choose_listed_rows(call, option_text(call, "classes"), &shown, &classes));
    } else {
        choose_rows(&shown);
    }
    shown.reach = choose_reach(&shown);
    shown.height = shown.foot + ROW_HEIGHT * (int)shown.count + (self->title ? TITLE_HEIGHT : 4);
    TEXT(null);
    add_null_words(&null, test);
    add(&self->caption,
        "Bars to the right are subgraphs that are more common here than in random graphs with %s.",
        string_of(&null));
    note_classes_left_out(&self->caption, shown.count, classes);
    start_chart(self, shown.height, &script);
    add_chart_title(self, &script);
    write_frame(&shown, string_of(&null));
    add_motif_key(&script, test, shown.height);
    for (size_t i = 0; i < shown.count; i++) {
        double y = (double)(shown.count - i) - 0.5;
        add_motif_glyph(&script, test, shown.rows[i], shown.height, shown.foot + ROW_HEIGHT * y);
        write_labels(&shown, shown.rows[i], shown.foot + ROW_HEIGHT * y);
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
               ? fail_usage(call, "--size is %" PRIu64 "; it must be from 3 to 8", given)
               : 0;
}
