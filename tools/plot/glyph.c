/* The drawing of a motif's class, and the key to its colours. A dash pattern or a letter repeats
 * what each colour says, and the nodes of the second mode are squares. */
#include "picture.h"

#include <math.h>
#include <string.h>

/* Lengths are in pixels. */
enum {
    GLYPH_CENTRE = 34,
    GLYPH_RADIUS = 20,
    KEY_COLUMNS = 3,
    KEY_ROW_HEIGHT = 20,
    KEY_MARGIN = 14,
    KEY_SAMPLE_WIDTH = 30,
    LONGEST_KEY = 14 /* Characters. */
};

static const double NODE_RADIUS = 3.2;
static const double LETTERED_RADIUS = 6;

/* There are 7 colours and 5 dash patterns, so the first 35 edge colours all look different. */
static const char *const COLOURS[] = {BLUE, VERMILION, GREY, GREEN, PINK, ORANGE, SKY};
static const char *const DASHES[] = {"solid", "(8,4)", "(3,3)", "(16,4)", "(8,3,2,3)"};

typedef struct {
    text *script;
    int height;
} canvas;

typedef struct {
    double x, y;
} point;

static void add_point(canvas on, const char *word, point at)
{
    add_position(on.script, word, at.x, at.y, on.height);
}

static size_t number_of(char letter)
{
    return (size_t)(letter >= 'a' ? letter - 'a' : letter - 'A' + 26);
}

static const char *colour_of(char letter)
{
    return COLOURS[number_of(letter) % (sizeof COLOURS / sizeof *COLOURS)];
}

/* A `letter` of 0 is no colour, here and for an edge. */
static void draw_node(canvas on, point at, char letter, bool square)
{
    double radius = letter ? LETTERED_RADIUS : NODE_RADIUS;
    add(on.script, "set object %s", square ? "rectangle" : "circle");
    add_point(on, "at", at);
    if (square) {
        add(on.script, " size screen %g,%g", 2 * radius / PICTURE_WIDTH, 2 * radius / on.height);
    } else {
        add(on.script, " size screen %g", radius / PICTURE_WIDTH);
    }
    add(on.script, " noclip front fillcolor '%s'",
        letter   ? colour_of(letter)
        : square ? "white"
                 : INK);
    add(on.script, square ? " fillstyle solid border linecolor '" INK "'\n" : "\n");
    if (letter) {
        add(on.script, "set label '%c' center front font ',10' textcolor 'white'", letter);
        add_point(on, "at", (point){at.x, at.y + 1});
        add(on.script, "\n");
    }
}

static void draw_edge(canvas on, point from, point to, bool directed, char letter)
{
    add(on.script, "set arrow");
    add_point(on, "from", from);
    add_point(on, "to", to);
    /* A head's border would be dashed too. */
    const char *head =
        letter ? "noborder size screen 0.018,24 fixed" : "filled size screen 0.015,24 fixed";
    add(on.script, " %s linecolor '%s'", directed ? head : "nohead",
        letter ? colour_of(letter) : "#444444");
    add(on.script, " linewidth %g dashtype %s\n", directed && !letter ? 1 : 1.5,
        DASHES[letter ? number_of(letter) % (sizeof DASHES / sizeof *DASHES) : 0]);
}

typedef struct {
    const char *edges; /* As in "0>1 0-2". */
    int size;
    int tried[RGM_MOTIF_MAX_SIZE];
    int places[RGM_MOTIF_MAX_SIZE];
    int most_on_rim;
} arrangement;

/* Finds the places around a circle that put the most edges on its rim, so that a cycle looks like
 * one. The first `placed` nodes hold the places in `taken`. */
static void arrange(arrangement *self, int placed, unsigned taken)
{
    for (int place = 0; placed < self->size && place < self->size; place++) {
        if (!(taken >> place & 1)) {
            self->tried[placed] = place;
            arrange(self, placed + 1, taken | 1U << place);
        }
    }
    int on_rim = 0;
    for (const char *edge = self->edges; placed == self->size && *edge; edge += edge[3] ? 4 : 3) {
        int steps = abs(self->tried[edge[0] - '0'] - self->tried[edge[2] - '0']);
        on_rim += steps == 1 || steps == self->size - 1;
    }
    if (placed == self->size && on_rim > self->most_on_rim) {
        self->most_on_rim = on_rim;
        memcpy(self->places, self->tried, sizeof self->places);
    }
}

/* If the class has that `column`, returns the next part of its label, and moves on past it. */
static const char *next_part(const rgm_result *test, const char *column, const char **label)
{
    if (!*label || !rgm_result_column_type(test, "motifs", column)) {
        return NULL;
    }
    *label = strchr(*label, '/') + 1;
    return *label;
}

void add_motif_glyph(text *script, const rgm_result *test, size_t row, int height, double centre)
{
    canvas on = {script, height};
    int size = (int)rgm_result_integer(test, NULL, "size", 0);
    const char *edges = rgm_result_text(test, "motifs", "edges", row);
    const char *label = rgm_result_text(test, "motifs", "class", row);
    const char *modes = next_part(test, "modes", &label);
    const char *of_nodes = next_part(test, "node_colors", &label);
    const char *of_edges = next_part(test, "edge_colors", &label);
    arrangement circle = {edges, size, .most_on_rim = -1};
    arrange(&circle, 1, 1);
    point at[RGM_MOTIF_MAX_SIZE] = {0};
    double radius = GLYPH_RADIUS - (of_nodes && size > 4 ? 2 : 0);
    for (int i = 0; i < size; i++) {
        double angle = 2 * M_PI * (circle.places[i] - (size == 4 ? 0.5 : 0)) / size;
        at[i] = (point){GLYPH_CENTRE + radius * sin(angle),
                        centre + radius * (cos(angle) - (size == 3 ? 0.25 : 0))};
        draw_node(on, at[i], (char)(of_nodes ? of_nodes[i] : 0), modes && modes[i] == '2');
    }
    for (size_t i = 0; 4 * i + 3 <= strlen(edges); i++) {
        const char *edge = edges + 4 * i;
        point tail = at[edge[0] - '0'];
        point head = at[edge[2] - '0'];
        double length = hypot(head.x - tail.x, head.y - tail.y);
        point along = {(head.x - tail.x) / length, (head.y - tail.y) / length};
        double trim = 1 + (of_nodes ? LETTERED_RADIUS : NODE_RADIUS);
        /* The arcs of a mutual pair may differ in colour, so they run side by side. */
        double aside = of_edges && strstr(edges, (char[]){edge[2], '>', edge[0], '\0'}) ? 2.5 : 0;
        draw_edge(on,
                  (point){tail.x + trim * along.x + aside * along.y,
                          tail.y + trim * along.y - aside * along.x},
                  (point){head.x - trim * along.x + aside * along.y,
                          head.y - trim * along.y - aside * along.x},
                  edge[1] == '>', (char)(of_edges ? of_edges[i] : 0));
    }
}

/* The colours, and then any two modes. */
static size_t count_key_entries(const rgm_result *test)
{
    return rgm_result_row_count(test, "colors") +
           (rgm_result_column_type(test, "motifs", "modes") ? 2 : 0);
}

int motif_key_height(const rgm_result *test)
{
    return KEY_ROW_HEIGHT * (int)((count_key_entries(test) + KEY_COLUMNS - 1) / KEY_COLUMNS);
}

void add_motif_key(text *script, const rgm_result *test, int height)
{
    canvas on = {script, height};
    size_t colours = rgm_result_row_count(test, "colors");
    for (size_t i = 0; i < count_key_entries(test); i++) {
        size_t row = i / KEY_COLUMNS;
        point at = {KEY_MARGIN +
                        (double)(i % KEY_COLUMNS) * (PICTURE_WIDTH - KEY_MARGIN) / KEY_COLUMNS,
                    motif_key_height(test) - KEY_ROW_HEIGHT * ((double)row + 0.3)};
        const char *words = i == colours ? "first mode" : "second mode";
        char letter = 0;
        if (i < colours) {
            words = rgm_result_text(test, "colors", "value", i);
            letter = *rgm_result_text(test, "colors", "letter", i);
        }
        if (i < colours && strcmp(rgm_result_text(test, "colors", "of", i), "edge") == 0) {
            draw_edge(on, at, (point){at.x + KEY_SAMPLE_WIDTH - 4, at.y}, false, letter);
        } else {
            draw_node(on, (point){at.x + KEY_SAMPLE_WIDTH / 2.0, at.y}, letter, i > colours);
        }
        add(script, "set label ");
        add_gnuplot_string(script, words, LONGEST_KEY);
        add_point(on, "font ',13' at", (point){at.x + KEY_SAMPLE_WIDTH, at.y});
        add(script, "\n");
    }
}
