/* The colours that split a census's classes: the values of a node attribute and of an edge
 * attribute, and the two modes. */
#ifndef RGM_MOTIF_PALETTE_H
#define RGM_MOTIF_PALETTE_H

#include "motif/numbered.h"
#include "motif/shape.h"

enum {
    /* Each has a letter. */
    RGM_MOST_NODE_COLORS = 52,
    /* Two arcs' colours fit in a byte. */
    RGM_MOST_EDGE_COLORS = 15
};

typedef struct {
    const char *attribute; /* Its name, or NULL if there are no such colours. */
    uint32_t count;
    const char *values[RGM_MOST_NODE_COLORS];
} rgm_colors;

/* A zeroed struct has no colours. */
typedef struct {
    bool modes; /* The lowest bit of a node's code is its mode, and its colour is above that. */
    rgm_colors nodes;
    rgm_colors edges;
    int signs[RGM_MOST_EDGE_COLORS]; /* Of each edge colour: 1, -1, or 0 if it has none. */
    uint64_t mixed_edges;            /* Those that were listed with several colours. */
    uint8_t *node_codes;             /* NULL if all are 0. */

    /* With edge colours, the graph with that attribute as a category, and its simple graph. */
    rgm_graph *categorized;
    rgm_graph *simple;
    rgm_pool memory;
} rgm_palette;

void rgm_palette_clear(rgm_palette *palette);

/* Fills a zeroed palette, which the caller clears even after a failure. */
rgm_status rgm_read_palette(rgm_context *context, const rgm_graph *graph,
                            const rgm_census_options *options, bool modes, rgm_palette *palette);

/* Refuses colours that are too many for this size. */
rgm_status rgm_palette_format(rgm_context *context, const rgm_palette *palette, bool directed,
                              uint32_t size, rgm_shape_format *format);

/* A graph as the searches see it. Nodes go by their ranks. */
typedef struct {
    rgm_numbered_graph numbered;
    uint8_t *links; /* Of each arc: see rgm_link_bits(). */
    uint8_t *node_codes;
    rgm_edge_counts edges;
} rgm_colored_graph;

/* `graph` is the one that gave the palette, or a sample on its nodes. */
rgm_status rgm_color_graph(rgm_context *context, const rgm_palette *palette,
                           rgm_shape_format format, const rgm_graph *graph, rgm_pool *pool,
                           rgm_colored_graph *colored);

RGM_INLINE uint32_t rgm_reverse_colors(rgm_shape_format format, uint32_t link)
{
    uint32_t forward = link % (1U << format.arc_bits);
    return format.directed ? link >> format.arc_bits | forward << format.arc_bits : link;
}

#endif
