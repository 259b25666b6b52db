/* A network on its way to a picture: the nodes that are shown, and where. */
#ifndef RGM_TOOLS_PLOT_SCENE_H
#define RGM_TOOLS_PLOT_SCENE_H

#include "picture.h"

enum {
    LINE_HEIGHT = 24,
    POINTS_PER_INCH = 72
};
#define LETTER_WIDTH 7.6

typedef struct {
    uint32_t colour;   /* As 0xRRGGBB. */
    const char *shape; /* Graphviz's name for it. */
    double radius;
} marker;

/* A node that is shown. */
typedef struct {
    rgm_node node;   /* In the graph. */
    uint64_t degree; /* In the graph, with loops and repeats. */
    double x, y;     /* In points, from the picture's lower left corner. */
    double half_width, half_height;
    marker mark;
    size_t disc; /* If the blocks are laid apart, which it is in. */
    bool labelled;
    bool leads; /* It is the first of its component to be taken. */
} spot;

typedef struct {
    uint32_t colour;
    double width; /* Over that of a plain line. */
} stroke;

/* A pair of joined spots, the lower first. An undirected edge goes neither way. */
typedef struct {
    size_t low, high;
    bool upward, downward;
    stroke strokes[2]; /* Of the edge or the upward arc, and of the downward arc. */
} tie;

typedef struct {
    const rgm_graph *graph;
    spot *spots; /* In the graph's order. */
    size_t spot_count;
    tie *ties;
    size_t tie_count;
    const rgm_attribute *blocks; /* If not NULL, nodes with one value of it are laid together. */
    bool ring;
    bool coloured_ties;
    bool marked;    /* Markers have a meaning, so a label goes above one and not in its place. */
    size_t tethers; /* Components that the layout holds to one unseen point. */
} scene;

/* scene.c. Takes the whole graph if it is small enough, and else a snowball sample. */
int choose_scene(invocation *call, const rgm_graph *graph, uint64_t most_edges, scene *self);
void scene_free(scene *self);
int compare_nodes(const void *one, const void *other); /* Or spots, which start with a node. */

/* layout.c. The spots must have their sizes, and end up in a square of PICTURE_WIDTH. */
bool looks_like_ring(const scene *self);
bool is_shortcut(const scene *self, const tie *joined);
int place_spots(const invocation *call, scene *self);
bool spots_overlap(const spot *one, const spot *other);

/* discs.c. Places the spots by block, at any scale. */
int place_in_discs(const invocation *call, scene *self);

#endif
