/* Graphs on up to eight nodes, with colours, and their isomorphism classes. */
#ifndef RGM_MOTIF_SHAPE_H
#define RGM_MOTIF_SHAPE_H

#include "core/common.h"

#include <rgm/motif.h>

/* What a census's shapes have in common. A shape's nodes and arcs fit in 64 bits together. */
typedef struct {
    uint32_t size;
    bool directed;
    uint32_t node_bits; /* Of a node's colour; 0 if there is one. */
    uint32_t arc_bits;  /* Of an arc's colour, counted from 1 so that 0 is no arc. */
} rgm_shape_format;

/* An undirected edge is two arcs. */
typedef struct {
    uint8_t arcs[RGM_MOTIF_MAX_SIZE][RGM_MOTIF_MAX_SIZE];
    uint8_t nodes[RGM_MOTIF_MAX_SIZE];
} rgm_shape;

/* Among the orderings of the nodes that give the id, the class has the one with the least `colors`:
 * from the top bits down, those of the nodes and then those of the arcs. */
typedef struct {
    uint64_t id;
    uint64_t colors;
} rgm_class;

static inline bool rgm_same_class(rgm_class a, rgm_class b)
{
    return a.id == b.id && a.colors == b.colors;
}

static inline rgm_shape_format rgm_plain_format(rgm_shape_format format)
{
    return (rgm_shape_format){format.size, format.directed, .arc_bits = 1};
}

/* The bits of a *link*: the colour of the arc from one node to another, and if directed, above it,
 * that of the arc back. */
static inline uint32_t rgm_link_bits(rgm_shape_format format)
{
    return format.arc_bits << format.directed;
}

/* The bits that the first `size` nodes of a shape take, with the links among them. */
static inline uint32_t rgm_shape_bits(rgm_shape_format format, uint32_t size)
{
    return size * format.node_bits + size * (size - 1) / 2 * rgm_link_bits(format);
}

static inline void rgm_set_link(rgm_shape_format format, rgm_shape *shape, uint32_t from,
                                uint32_t to, uint64_t link)
{
    uint32_t mask = (1U << format.arc_bits) - 1;
    shape->arcs[from][to] = (uint8_t)(link & mask);
    shape->arcs[to][from] = (uint8_t)(link >> (format.directed ? format.arc_bits : 0) & mask);
}

/* Runs over a shape's arcs, or over its edges from their lesser ends, in the order of `edges`. */
#define RGM_FOR_SHAPE_ARCS(format, shape, from, to)                                                \
    for (uint32_t from = 0; (from) < (format).size; (from)++)                                      \
        for (uint32_t to = (format).directed ? 0 : (from); (to) < (format).size; (to)++)           \
            if ((shape)->arcs[from][to])

/* Unless it is NULL, order[i] becomes the shape's node that is node i of the class. */
rgm_class rgm_classify(rgm_shape_format format, const rgm_shape *shape, uint8_t *order);

/* The class's own shape, in its ordering. */
rgm_shape rgm_shape_of(rgm_shape_format format, rgm_class class);

/* A plain shape, from arcs or edges that are written as in "01 12". */
rgm_shape rgm_spell_shape(rgm_shape_format format, const char *edges);

/* Whatever the arcs' directions. */
bool rgm_shape_is_connected(rgm_shape_format format, const rgm_shape *shape);

#endif
