/* Finds the ordering that gives a shape its id, by branch and bound.
 *
 * The last node's row holds the id's top bits, so places are filled from the last down. The nodes
 * without a place are in *cells*, whose order is settled but not the order within each. A row is
 * least when its node's targets come last in each cell, which splits the cells. Only ties between
 * rows make the search branch. */
#include "motif/shape.h"

#include <string.h>

/* Sets of nodes, for the places from the last down. A node with a place is a cell by itself. */
typedef struct {
    uint8_t sets[RGM_MOTIF_MAX_SIZE];
    uint32_t count;
} cells;

typedef struct {
    rgm_shape_format format;
    const rgm_shape *shape;
    uint8_t targets[RGM_MOTIF_MAX_SIZE];
    uint8_t sources[RGM_MOTIF_MAX_SIZE];
    rgm_class best;
    uint8_t order[RGM_MOTIF_MAX_SIZE];
} labelling;

static uint32_t members_of(uint32_t set)
{
    const uint64_t of_nibble = 0x4332322132212110;
    return (of_nibble >> 4 * (set & 15) & 15) + (of_nibble >> 4 * (set >> 4) & 15);
}

static uint64_t colors_in_order(const labelling *self, const uint8_t *order)
{
    rgm_shape_format format = self->format;
    uint64_t colors = 0;
    for (uint32_t i = 0; format.node_bits > 0 && i < format.size; i++) {
        colors = colors << format.node_bits | self->shape->nodes[order[i]];
    }
    for (uint32_t from = 0; format.arc_bits > 1 && from < format.size; from++) {
        for (uint32_t to = format.directed ? 0 : from; to < format.size; to++) {
            uint32_t color = self->shape->arcs[order[from]][order[to]];
            colors = color ? colors << format.arc_bits | color : colors;
        }
    }
    return colors;
}

static void offer(labelling *self, const cells *placed, uint64_t id)
{
    uint8_t order[RGM_MOTIF_MAX_SIZE] = {0};
    for (uint32_t i = 0; i < self->format.size; i++) {
        order[self->format.size - 1 - i] = (uint8_t)__builtin_ctz(placed->sets[i]);
    }
    uint64_t colors = colors_in_order(self, order);
    if (id < self->best.id || colors < self->best.colors) {
        self->best = (rgm_class){id, colors};
        memcpy(self->order, order, sizeof order);
    }
}

/* Whether exchanging two nodes changes nothing, so that only one of them need be tried. */
static bool are_twins(const labelling *self, uint32_t u, uint32_t v)
{
    const rgm_shape *shape = self->shape;
    uint32_t differ = (self->targets[u] ^ self->targets[v]) | (self->sources[u] ^ self->sources[v]);
    bool same = !(differ & ~(1U << u | 1U << v)) && shape->nodes[u] == shape->nodes[v] &&
                shape->arcs[u][v] == shape->arcs[v][u];
    for (uint32_t w = 0; same && self->format.arc_bits > 1 && w < self->format.size; w++) {
        same = w == u || w == v ||
               (shape->arcs[u][w] == shape->arcs[v][w] && shape->arcs[w][u] == shape->arcs[w][v]);
    }
    return same;
}

/* The least row that a node can have, with the cells as they are. */
static uint32_t least_row(const labelling *self, const cells *given, uint32_t node)
{
    uint32_t row = 0;
    for (uint32_t i = 0; i < given->count; i++) {
        row = row << members_of(given->sets[i]) |
              ((1U << members_of(given->sets[i] & self->targets[node])) - 1);
    }
    return row;
}

static cells split_cells(const labelling *self, const cells *given, uint32_t next, uint32_t node)
{
    cells split = *given;
    split.sets[next] = (uint8_t)(1U << node);
    split.count = next + 1;
    for (uint32_t i = next; i < given->count; i++) {
        uint8_t others = given->sets[i] & (uint8_t) ~(self->targets[node] | 1U << node);
        uint8_t targets = given->sets[i] & self->targets[node];
        if (others) {
            split.sets[split.count++] = others;
        }
        if (targets) {
            split.sets[split.count++] = targets;
        }
    }
    return split;
}

/* The first `placed` cells have given the `rows` at the top of the id. */
static void place_next(labelling *self, const cells *given, uint32_t placed, uint64_t rows)
{
    uint32_t size = self->format.size;
    if (placed == size) {
        offer(self, given, rows);
        return;
    }
    uint32_t least = UINT32_MAX;
    uint32_t tied = 0;
    for (uint32_t rest = given->sets[placed]; rest; rest &= rest - 1) {
        uint32_t row = least_row(self, given, (uint32_t)__builtin_ctz(rest));
        tied = (row < least ? 0 : tied) | (row <= least ? rest & -rest : 0);
        least = row < least ? row : least;
    }
    rows = rows << size | least;
    for (uint32_t rest = tied; rest && rows <= self->best.id >> (size - 1 - placed) * size;) {
        uint32_t node = (uint32_t)__builtin_ctz(rest);
        cells split = split_cells(self, given, placed, node);
        place_next(self, &split, placed + 1, rows);
        rest &= rest - 1;
        for (uint32_t others = rest; others; others &= others - 1) {
            rest &=
                are_twins(self, node, (uint32_t)__builtin_ctz(others)) ? ~(others & -others) : ~0U;
        }
    }
}

rgm_class rgm_classify(rgm_shape_format format, const rgm_shape *shape, uint8_t *order)
{
    labelling self = {.format = format, .shape = shape, .best = {UINT64_MAX, UINT64_MAX}};
    for (uint32_t from = 0; from < format.size; from++) {
        for (uint32_t to = 0; to < format.size; to++) {
            self.targets[from] |= (uint8_t)((shape->arcs[from][to] != 0) << to);
            self.sources[to] |= (uint8_t)((shape->arcs[from][to] != 0) << from);
        }
    }
    place_next(&self, &(cells){{(uint8_t)((1U << format.size) - 1)}, 1}, 0, 0);
    if (order) {
        memcpy(order, self.order, format.size);
    }
    return self.best;
}

rgm_shape rgm_shape_of(rgm_shape_format format, rgm_class class)
{
    rgm_shape shape = {0};
    uint64_t colors = class.colors;
    for (uint32_t bit = format.size * format.size; bit-- > 0;) {
        uint32_t from = bit / format.size;
        uint32_t to = bit % format.size;
        if (class.id >> bit & 1 && (format.directed || from < to)) {
            uint8_t color = (uint8_t)(format.arc_bits > 1 ? colors % (1U << format.arc_bits) : 1);
            colors >>= format.arc_bits > 1 ? format.arc_bits : 0;
            shape.arcs[from][to] = color;
            shape.arcs[to][from] = format.directed ? shape.arcs[to][from] : color;
        }
    }
    for (uint32_t node = format.size; node-- > 0; colors >>= format.node_bits) {
        shape.nodes[node] = (uint8_t)(colors % (1U << format.node_bits));
    }
    return shape;
}

rgm_shape rgm_spell_shape(rgm_shape_format format, const char *edges)
{
    rgm_shape shape = {0};
    for (const char *edge = edges; *edge; edge += edge[2] ? 3 : 2) {
        shape.arcs[edge[0] - '0'][edge[1] - '0'] = 1;
        shape.arcs[edge[1] - '0'][edge[0] - '0'] |= !format.directed;
    }
    return shape;
}

bool rgm_shape_is_connected(rgm_shape_format format, const rgm_shape *shape)
{
    uint32_t reached = 1;
    for (uint32_t earlier = 0; reached != earlier;) {
        earlier = reached;
        RGM_FOR_SHAPE_ARCS (format, shape, from, to) {
            uint32_t ends = 1U << from | 1U << to;
            reached |= reached & ends ? ends : 0;
        }
    }
    return reached + 1 == 1U << format.size;
}
