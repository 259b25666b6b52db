/* How a network's nodes show their attributes and modes, and the legend that explains it. */
#ifndef RGM_TOOLS_PLOT_LOOKS_H
#define RGM_TOOLS_PLOT_LOOKS_H

#include "scene.h"

enum {
    MOST_KEYS = 42 /* The levels of two colours, sizes, modes, and their headings. */
};

#define LINE_SHAPE "box" /* The key of an edge's colour, which is drawn flat. */

/* One entry of the legend. */
typedef struct {
    marker mark;
    text label;
    bool is_heading; /* It has no marker. */
} legend_key;

typedef struct {
    legend_key keys[MOST_KEYS];
    size_t count;
} legend;

void legend_free(legend *self);

/* Sets the spots' markers, which have their plain radii already, by the attributes that `style`
 * names and by the graph's modes. The legend stays empty if there is nothing to show. */
int choose_looks(invocation *call, const network_style *style, scene *shown, legend *self);

/* Colours edges by the code for nodes: `edges` has a spot for each edge, with the edge's number in
 * place of a node's. */
int colour_edges(invocation *call, const char *name, scene *edges, legend *keys);

/* strokes.c. Sets the ties' widths by the weights, and their colours by the attribute `colour`, if
 * that is not NULL. */
int choose_strokes(invocation *call, const char *colour, scene *shown, legend *keys, text *caption);

/* legend.c. These add Graphviz's nodes. The legend hangs below the height `top`. */
void add_marker(text *dot, const char *prefix, size_t index, double x, double y, marker mark);
void add_words(text *dot, const char *prefix, size_t index, double x, double y, const char *words,
               size_t longest);
void add_legend(const legend *self, double top, text *dot);

#endif
