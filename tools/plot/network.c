/* The picture of a network. Nodes are placed first, and Graphviz then draws them where they are, so
 * that the picture and its type have one size for every graph. */
#include "../block_options.h"
#include "looks.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

enum {
    LONGEST_LABEL = 16, /* Characters. */
    LABEL_FONT_SIZE = 13,
    HUBS_LABELLED = 6,
    MOST_ARROWS = 2000, /* More would be specks, at three times the bytes. */
};

static const double FULL_STRENGTH_INK = 12000; /* The length of all edges, in points. */
static const double LABEL_HALF_HEIGHT = 11;
static const double MARKER_OVERLAP = 3; /* Into the blank part of the label's box. */
/* Labels that cover more of the picture than this hide the edges. */
static const double MOST_LABELLED_SHARE = 0.22;

static spot with_label(const scene *self, spot one)
{
    pretty_number number;
    double letters = name_width(node_label(self->graph, one.node, &number), LONGEST_LABEL);
    one.half_width = fmax(LABEL_HALF_HEIGHT, LETTER_WIDTH * letters / 2 + 3);
    one.half_height = LABEL_HALF_HEIGHT + (self->marked ? one.mark.radius - MARKER_OVERLAP : 0);
    one.labelled = true;
    return one;
}

/* A plain dot grows with its node's degree, unless its colour or shape has to be seen. */
static void size_dots(scene *self)
{
    double most_degree = 1;
    for (size_t i = 0; i < self->spot_count; i++) {
        most_degree = fmax(most_degree, (double)self->spots[i].degree);
    }
    double count = (double)self->spot_count;
    double radius = fmin(6, fmax(1.5, self->ring ? 400 / count : 70 / sqrt(count)));
    for (spot *one = self->spots; one < self->spots + self->spot_count; one++) {
        bool even = self->ring || self->marked;
        one->mark.radius = radius * (even ? 1 : 0.6 + sqrt((double)one->degree / most_degree));
    }
}

/* Returns whether every node has a label. Otherwise none has. */
static bool label_all(scene *self)
{
    double taken = 0;
    for (size_t i = 0; i < self->spot_count; i++) {
        spot label = with_label(self, self->spots[i]);
        taken += 2 * label.half_width * (self->ring ? 1 : 2 * label.half_height);
    }
    double room =
        self->ring ? 2.2 * PICTURE_WIDTH : MOST_LABELLED_SHARE * PICTURE_WIDTH * PICTURE_WIDTH;
    for (spot *one = self->spots; one < self->spots + self->spot_count; one++) {
        one->half_width = one->half_height = one->mark.radius;
        *one = taken <= room ? with_label(self, *one) : *one;
    }
    return taken <= room;
}

static bool has_room(const scene *self, const spot *label)
{
    for (size_t i = 0; i < self->spot_count; i++) {
        if (self->spots[i].labelled && spots_overlap(label, &self->spots[i])) {
            return false;
        }
    }
    return label->x > label->half_width && label->x < PICTURE_WIDTH - label->half_width;
}

static bool ranks_before(const spot *one, const spot *other)
{
    return one->degree > other->degree || (one->degree == other->degree && one < other);
}

static bool label_hubs(scene *self)
{
    bool any = false;
    const spot *last = NULL;
    for (int rank = 0; rank < HUBS_LABELLED; rank++) {
        spot *hub = NULL;
        for (spot *one = self->spots; one < self->spots + self->spot_count; one++) {
            if ((!last || ranks_before(last, one)) && (!hub || ranks_before(one, hub))) {
                hub = one;
            }
        }
        if (!hub || hub->degree < 2) {
            break;
        }
        spot label = with_label(self, *hub);
        if (has_room(self, &label)) {
            *hub = label;
            any = true;
        }
        last = hub;
    }
    return any;
}

/* Draws a translucent white box behind a hub's name, since the layout left no room for it among the
 * markers and edges. */
static void add_veil(const spot *hub, size_t index, double y, text *dot)
{
    add(dot,
        "veil%zu [pos=\"%.1f,%.1f\" width=%.3f height=%.3f shape=box label=\"\" "
        "style=\"filled,rounded\" penwidth=0 fillcolor=\"#FFFFFFCC\"]\n",
        index, hub->x, y, 2 * hub->half_width / POINTS_PER_INCH,
        (double)LABEL_FONT_SIZE / POINTS_PER_INCH);
}

static void add_marked_spots(const scene *self, text *dot)
{
    for (size_t i = 0; i < self->spot_count; i++) {
        const spot *one = &self->spots[i];
        add_marker(dot, "", i, one->x, one->y, one->mark);
    }
    for (size_t i = 0; i < self->spot_count; i++) {
        const spot *one = &self->spots[i];
        pretty_number number;
        if (one->labelled) {
            double y = one->y + 2 * one->half_height - one->mark.radius - LABEL_HALF_HEIGHT;
            if (one->half_width > one->mark.radius) {
                add_veil(one, i, y, dot);
            }
            add_words(dot, "name", i, one->x, y, node_label(self->graph, one->node, &number),
                      LONGEST_LABEL);
        }
    }
}

/* Moves each marker to the foot of the box that it shares with its label. */
static void lower_markers(scene *self)
{
    for (spot *one = self->spots; one < self->spots + self->spot_count; one++) {
        one->y -= one->half_height - one->mark.radius;
        one->half_width = one->mark.radius;
    }
}

static void add_spots(const scene *self, bool labelled, text *dot)
{
    for (size_t i = 0; i < self->spot_count; i++) {
        const spot *one = &self->spots[i];
        if (one->labelled != labelled) {
            continue;
        }
        add(dot, "%zu [pos=\"%.1f,%.1f\" width=%.3f height=%.3f", i, one->x, one->y,
            2 * one->half_width / POINTS_PER_INCH, 2 * one->half_height / POINTS_PER_INCH);
        if (labelled) {
            pretty_number number;
            add(dot, " shape=%s label=", one->half_width > one->half_height ? "box" : "circle");
            add_dot_string(dot, node_label(self->graph, one->node, &number), LONGEST_LABEL);
        }
        add(dot, "]\n");
    }
}

/* A short chord would run along the ring and hide the others, so it bows towards the centre. */
static void add_chord(const spot *tail, const spot *head, bool directed, double arrow, text *dot)
{
    double centre = PICTURE_WIDTH / 2.0;
    double length = hypot(tail->x - head->x, tail->y - head->y) / PICTURE_WIDTH;
    double pull = fmin(2.2 * length * length + 0.6 * length, 0.25 * (1 - length));
    double x = (1 - pull) * (tail->x + head->x) / 2 + pull * centre;
    double y = (1 - pull) * (tail->y + head->y) / 2 + pull * centre;
    double reach = fmax(1, hypot(x - head->x, y - head->y));
    double tip = directed ? fmin(0.6, head->half_width / reach) : 0;
    double base = directed ? fmin(0.9, tip + arrow / reach) : 0;
    add(dot, " pos=\"");
    if (directed) {
        add(dot, "e,%.1f,%.1f ", head->x + tip * (x - head->x), head->y + tip * (y - head->y));
    }
    add(dot, "%.1f,%.1f %.1f,%.1f %.1f,%.1f %.1f,%.1f\"", tail->x, tail->y, x, y, x, y,
        head->x + base * (x - head->x), head->y + base * (y - head->y));
}

static bool has_arrows(const scene *self)
{
    return (rgm_graph_flags(self->graph) & RGM_DIRECTED) && self->tie_count <= MOST_ARROWS;
}

static bool has_two_lines(const scene *self, const tie *joined)
{
    const stroke *lines = joined->strokes;
    return joined->upward && joined->downward &&
           (self->ring || lines[0].colour != lines[1].colour || lines[0].width != lines[1].width);
}

/* What all the lines of a picture share. */
typedef struct {
    double arrow, width;
    unsigned opacity;
} pen;

static void add_edge(const scene *self, const tie *joined, bool downward, pen used, text *dot)
{
    size_t tail = downward ? joined->high : joined->low;
    size_t head = downward ? joined->low : joined->high;
    stroke line = joined->strokes[downward];
    add(dot, "%zu->%zu [penwidth=%.2f color=\"#%06" PRIX32 "%02X\" ", tail, head,
        used.width * line.width, line.colour, used.opacity);
    if (self->ring) {
        add_chord(&self->spots[tail], &self->spots[head], has_arrows(self), used.arrow, dot);
        add(dot, !is_shortcut(self, joined) ? ""
                 : self->coloured_ties      ? " style=dashed"
                                            : " color=\"" VERMILION "\" style=dashed");
    } else if (has_arrows(self) && joined->upward && joined->downward &&
               !has_two_lines(self, joined)) {
        add(dot, "dir=both");
    }
    add(dot, "]\n");
}

static void add_ties(const scene *self, text *dot)
{
    /* Lines fade with the ink that they take in all, and arrows shrink with their number. */
    double ink = 1;
    for (const tie *joined = self->ties; joined < self->ties + self->tie_count; joined++) {
        const spot *low = &self->spots[joined->low];
        const spot *high = &self->spots[joined->high];
        ink += hypot(low->x - high->x, low->y - high->y);
    }
    double sparseness = fmin(1, pow(FULL_STRENGTH_INK / ink, 0.7));
    double arrow = fmin(8, fmax(3, 110 / sqrt((double)self->tie_count + 1)));
    pen used = {arrow, 0.3 + 0.9 * sparseness, (unsigned)(30 + 190 * sparseness)};
    used.opacity = self->coloured_ties ? (used.opacity + 255) / 2 : used.opacity;
    add(dot, "edge [dir=%s arrowsize=%.2f]\n", has_arrows(self) ? "forward" : "none", arrow / 10);
    for (const tie *joined = self->ties; joined < self->ties + self->tie_count; joined++) {
        add_edge(self, joined, joined->downward && !joined->upward, used, dot);
        if (has_two_lines(self, joined)) {
            add_edge(self, joined, true, used, dot);
        }
    }
}

static void add_line(const char *name, const char *words, int y, text *dot)
{
    add(dot, "%s [pos=\"%d,%d\" label=", name, PICTURE_WIDTH / 2, y);
    add_dot_string(dot, words, LONGEST_TITLE);
    add(dot, "]\n");
}

static void add_plain_spots(const scene *self, text *dot)
{
    add(dot, "node [shape=circle label=\"\" style=filled color=white penwidth=0.3 "
             "fillcolor=\"" BLUE "\"]\n");
    add_spots(self, false, dot);
    add(dot,
        "node [style=\"filled,rounded\" color=\"" BLUE "\" penwidth=1 fillcolor=\"#E3F1FA\"]\n");
    add_spots(self, true, dot);
}

static void write_dot(const scene *self, const legend *keys, const picture *drawn,
                      const char *footer, text *dot)
{
    add(dot, "digraph { outputorder=edgesfirst; pad=0; bgcolor=white; %s\n",
        drawn->png ? "dpi=144" : "");
    add(dot,
        "node [shape=none fixedsize=true fontname=Arial fontsize=%d fontcolor=\"" INK
        "\" width=%.3f height=%.3f]\n",
        FONT_SIZE, (double)PICTURE_WIDTH / POINTS_PER_INCH, (double)LINE_HEIGHT / POINTS_PER_INCH);
    /* These two also hold the picture open to its full size. */
    add_line("footer", footer, -LINE_HEIGHT / 2, dot);
    add_line("title", drawn->title ? drawn->title : "",
             PICTURE_WIDTH + (drawn->title ? LINE_HEIGHT : -LINE_HEIGHT) / 2, dot);
    add(dot, "node [fontsize=%d]\n", LABEL_FONT_SIZE);
    add_legend(keys, -LINE_HEIGHT, dot);
    if (self->marked) {
        add_marked_spots(self, dot);
    } else {
        add_plain_spots(self, dot);
    }
    add_ties(self, dot);
    add(dot, "}\n");
}

static void describe(const scene *self, bool sampled, text *footer, text *caption)
{
    double edges = 0;
    bool shortcuts = false;
    for (const tie *joined = self->ties; joined < self->ties + self->tie_count; joined++) {
        edges += 1 + (joined->upward && joined->downward);
        shortcuts |= self->ring && is_shortcut(self, joined);
    }
    pretty_number shown = pretty((double)self->spot_count);
    if (sampled) {
        pretty_number all = pretty((double)rgm_graph_node_count(self->graph));
        add(footer, "a sample: %s of %s nodes", shown.digits, all.digits);
        add(caption,
            "The picture shows %s of the %s nodes: a snowball sample that starts at the "
            "best-connected node, with all the edges among them. ",
            shown.digits, all.digits);
    } else {
        add(footer, "%s node%s", shown.digits, self->spot_count == 1 ? "" : "s");
    }
    add(footer, ", %s %s%s%s", pretty(edges).digits,
        rgm_graph_flags(self->graph) & RGM_DIRECTED ? "arc" : "edge", edges == 1 ? "" : "s",
        shortcuts && !sampled ? "; shortcuts dashed" : "");
    add(caption, self->ring ? "The nodes lie in order around a ring."
                 : self->blocks
                     ? "Each block is a disc, with its best-connected nodes at the centre. The "
                       "layout parts any blocks, so only the edges show whether they are real."
                     : "A force layout puts joined nodes near each other.");
    if (self->tethers > 1) {
        add(caption, " It gathers the %s components around one point, so those may look joined.",
            pretty((double)self->tethers).digits);
    }
    if ((rgm_graph_flags(self->graph) & RGM_DIRECTED) && !has_arrows(self)) {
        add(caption, " There are too many arcs to show their directions.");
    }
}

int draw_network(invocation *call, const rgm_graph *graph, network_style style, picture *self,
                 bool *sampled)
{
    __attribute__((cleanup(scene_free))) scene shown = {0};
    __attribute__((cleanup(legend_free))) legend keys = {0};
    TRY(choose_scene(call, graph, style.most_edges, &shown));
    *sampled = shown.spot_count < rgm_graph_node_count(graph);
    style.blocks = style.blocks ? style.blocks : has_blocks(call, graph) ? BLOCK_ATTRIBUTE : NULL;
    style.colour = style.colour ? style.colour : style.blocks;
    if (style.blocks && (style.layout == LAYOUT_AUTOMATIC || style.layout == LAYOUT_BLOCKS)) {
        style.layout = LAYOUT_BLOCKS;
        TRY_LIBRARY(call, rgm_graph_attribute(call->context, graph, RGM_OF_NODES, style.blocks,
                                              &shown.blocks));
    }
    shown.ring = style.layout == LAYOUT_RING ||
                 (style.layout == LAYOUT_AUTOMATIC && !*sampled && looks_like_ring(&shown));
    shown.marked = style.colour || style.size || rgm_graph_modes(graph);
    size_dots(&shown);
    TRY(choose_looks(call, &style, &shown, &keys));
    bool all_labelled = label_all(&shown);
    TRY(place_spots(call, &shown));
    TEXT(footer);
    describe(&shown, *sampled, &footer, &self->caption);
    shown.coloured_ties = style.edge_colour;
    TRY(choose_strokes(call, style.edge_colour, &shown, &keys, &self->caption));
    if (shown.marked) {
        lower_markers(&shown);
    }
    if (!all_labelled && !shown.ring) {
        bool named = rgm_graph_node_name(graph, 0) && label_hubs(&shown);
        add(&self->caption, "%s%s", shown.marked ? "" : " Larger dots have more edges.",
            named ? " The nodes with the most edges are named where there is room." : "");
    }
    TEXT(dot);
    write_dot(&shown, &keys, self, string_of(&footer), &dot);
    dot.failed |= footer.failed;
    return finish_drawing(call, &dot, self);
}
