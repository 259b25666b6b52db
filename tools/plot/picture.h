/* The pictures that rgm plot and rgm report share. Each call returns an exit status. */
#ifndef RGM_TOOLS_PLOT_PICTURE_H
#define RGM_TOOLS_PLOT_PICTURE_H

#include "program.h"

/* Okabe and Ito's colours, which colour-blind readers can tell apart. Shape or fill always repeats
 * what a colour says. */
#define BLUE "#0072B2"
#define SKY "#56B4E9"
#define VERMILION "#D55E00"
#define GREEN "#009E73"
#define PINK "#CC79A7"
#define ORANGE "#E69F00"
#define PALE_BLUE "#BFE1F6"
#define GREY "#666666"
#define INK "#222222"

/* In pixels. Narrow, so that the type is still legible when a phone shrinks the picture. */
enum {
    PICTURE_WIDTH = 480,
    CHART_HEIGHT = 360,
    FOOT_HEIGHT = 96, /* Under a chart: its axis and its key. */
    FONT_SIZE = 14,
    LONGEST_TITLE = 50, /* Characters. */
    MOST_TICS = 7,
    PNG_SCALE = 2
};

#define SIGNIFICANCE_LEVEL 0.05

typedef struct {
    bool png;
    const char *title; /* NULL for none. */
    text image;
    text caption; /* Plain sentences on how to read it, and on what it leaves out. */
} picture;

void picture_free(picture *self);
#define PICTURE(name) __attribute__((cleanup(picture_free))) picture name = {0}

/* picture.c */
void start_chart(const picture *self, int height, text *script); /* Sets the terminal and style. */
void add_chart_title(const picture *self, text *script);
/* The edges of the next panel, as shares of the picture from its lower left corner. */
void set_margins(text *script, double left, double right, double bottom, double top);
/* Adds `word` and a point, given in pixels from the same corner of a picture this high. */
void add_position(text *script, const char *word, double x, double y, int height);
double tic_step(double range, double most_tics); /* 1, 2 or 5 times a power of ten. */
int finish_chart(const invocation *call, const text *script, picture *self);
/* Runs Graphviz on nodes that are placed already. */
int finish_drawing(const invocation *call, const text *dot, picture *self);
/* Writes the text, and commits the file. */
int save_text(invocation *call, rgm_file *file, const text *content);
const char *short_file_name(const char *path);
/* A node's name, or else its number as its file has it. */
const char *node_label(const rgm_graph *graph, rgm_node node, pretty_number *number);
void add_null_words(text *self, const rgm_result *test); /* As in "the same degrees". */

/* svg.c. Adds `svg` without its prologue, comments, titles and layout, and with `prefix` before
 * each id, so that several can share a page. `description` is for screen readers. */
void add_tidy_svg(text *self, const char *svg, const char *prefix, const char *description);

/* network.c */
typedef enum {
    LAYOUT_AUTOMATIC,
    LAYOUT_FORCE,
    LAYOUT_RING,
    LAYOUT_BLOCKS
} network_layout;
enum {
    DEFAULT_MOST_EDGES = 5000
};
typedef struct {
    network_layout layout;
    uint64_t most_edges;
    const char *colour, *size; /* Node attributes to show, or NULL. */
    /* The attribute that holds the blocks. With NULL it is `block`, if the graph has one. They are
     * laid apart unless another layout is asked for, and coloured unless another colour is. */
    const char *blocks;
    const char *edge_colour; /* An edge attribute to show, or NULL. */
} network_style;
int draw_network(invocation *call, const rgm_graph *graph, network_style style, picture *self,
                 bool *sampled);

/* matrix.c */
int draw_matrix(invocation *call, const rgm_graph *graph, picture *self);

/* blocks.c. `fit` is a block model's, and `found` says that it found the partition itself. */
int draw_blocks(const invocation *call, const rgm_result *fit, bool found, picture *self);

/* degrees.c */
typedef enum {
    STYLE_AUTOMATIC,
    STYLE_HISTOGRAM,
    STYLE_LOG_HISTOGRAM,
    STYLE_TAIL
} degree_style;
typedef struct {
    degree_style style;
    uint32_t direction; /* RGM_IN or RGM_OUT. */
    const char *law;    /* "powerlaw", "none", a model's name, or NULL for the style's own. */
} degree_choices;
int draw_degrees(invocation *call, const rgm_graph *graph, degree_choices choices, picture *self);
const char *degree_noun(bool directed, uint32_t direction);
int find_long_tail(invocation *call, const rgm_graph *graph, uint32_t direction, bool *found);

/* null.c. `test` is from rgm_test_statistics(), with its distribution. */
int draw_null(const invocation *call, const rgm_result *test, size_t row, picture *self);

/* curve.c. The same `test` is a curve if its rows differ only by rising numbers that end their
 * names. */
bool is_curve(const rgm_result *test);
int draw_curve(const invocation *call, const rgm_result *test, picture *self);

/* glyph.c. The drawing of a class is at the left, and the key at the foot, of a chart this high. */
void add_motif_glyph(text *script, const rgm_result *test, size_t row, int height, double centre);
int motif_key_height(const rgm_result *test);
void add_motif_key(text *script, const rgm_result *test, int height);

/* profile.c. `test` is from rgm_test_motifs(). */
int draw_profile(const invocation *call, const rgm_result *test, picture *self);
/* Whether the test lists the same classes whatever the graph, so that profiles can be compared. */
bool has_fixed_classes(const rgm_result *test);
void add_motif_name(text *self, const rgm_result *test, size_t row);
int read_motif_size(const invocation *call, uint32_t otherwise, uint32_t *size); /* --size. */
typedef struct {
    const char *column;
    const char *name;
} profile_kind;
profile_kind profile_of(const rgm_result *test); /* Which of the two profiles is drawn. */
void note_classes_left_out(text *caption, size_t drawn, size_t classes);
/* Draws a class and its name, `centre` pixels up a picture of this height. */
void add_motif_heading(text *script, const rgm_result *test, size_t row, int height, double centre);

/* profiles.c. The `tests` have the same classes. */
enum {
    MOST_PROFILES = 8
};
int draw_profiles(const invocation *call, const rgm_result *const *tests, char *const *paths,
                  size_t count, picture *self);

/* goodness.c. `result` is from rgm_goodness(). */
int draw_goodness(const invocation *call, const rgm_result *result, picture *self);

/* nearest.c. The `comparison` has a nearest model. */
int draw_nearest(const invocation *call, const rgm_result *comparison, picture *self);

/* chain.c. `fit` is an ERGM's, with a trace. */
int draw_chains(const invocation *call, const rgm_result *fit, picture *self);

/* sweep.c */
int run_sweep(invocation *call, rgm_result **sweep);
int draw_sweep(invocation *call, const rgm_result *sweep, picture *self);

#endif
