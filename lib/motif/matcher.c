/* Backtracking, in which each node comes from the shortest row of a neighbour that is placed
 * already. So it looks only at sets that are parts of the shape, where the census's walk would meet
 * every connected set. Conditions on the nodes' ranks leave one of a copy's symmetric placings
 * (Grochow and Kellis 2007). */
#include "motif/matcher.h"

#include "core/pace.h"

#include <math.h>

enum {
    PROBES = 2000,
    NANOSECONDS_PER_TEST = 15
};

/* Whether `images` for the first `placed` nodes of `order` extend to a symmetry. */
static bool extends(const rgm_shape *shape, uint32_t size, const uint8_t *order, uint8_t *images,
                    uint32_t placed)
{
    for (uint32_t i = 0; i + 1 < placed; i++) {
        uint32_t last = placed - 1;
        if (images[i] == images[last] ||
            shape->arcs[order[i]][order[last]] != shape->arcs[images[i]][images[last]] ||
            shape->arcs[order[last]][order[i]] != shape->arcs[images[last]][images[i]]) {
            return false;
        }
    }
    for (uint32_t image = 0; placed < size && image < size; image++) {
        images[placed] = (uint8_t)image;
        if (extends(shape, size, order, images, placed + 1)) {
            return true;
        }
    }
    return placed == size;
}

static uint32_t neighbors_of(const rgm_shape *shape, uint32_t node)
{
    uint32_t neighbors = 0;
    for (uint32_t other = 0; other < RGM_MOTIF_MAX_SIZE; other++) {
        neighbors |= (uint32_t)(shape->arcs[node][other] | shape->arcs[other][node]) << other;
    }
    return neighbors;
}

/* The next node has the most neighbours that are placed, and then the most of all. */
static uint8_t choose_next(const rgm_shape *shape, uint32_t size, uint32_t placed)
{
    uint8_t best = 0;
    int best_score = 0;
    for (uint32_t node = 0; node < size; node++) {
        uint32_t neighbors = neighbors_of(shape, node);
        int score = RGM_MOTIF_MAX_SIZE * __builtin_popcount(neighbors & placed) +
                    __builtin_popcount(neighbors);
        if (!(placed >> node & 1) && score > best_score) {
            best = (uint8_t)node;
            best_score = score;
        }
    }
    return best;
}

rgm_matcher rgm_plan_match(rgm_context *context, const rgm_census_kind *kind,
                           const rgm_colored_graph *graph, uint64_t id)
{
    uint32_t size = kind->format.size;
    rgm_matcher made = {context, graph, kind->format, !(kind->flags & RGM_CENSUS_NON_INDUCED),
                        pow(kind->fraction, 1.0 / (size - 1))};
    rgm_shape shape = rgm_shape_of(rgm_plain_format(kind->format), (rgm_class){id});
    uint8_t order[RGM_MOTIF_MAX_SIZE] = {0};
    for (uint32_t step = 0, placed = 0; step < size; placed |= 1U << order[step++]) {
        uint8_t node = order[step] = choose_next(&shape, size, placed);
        rgm_match_step *own = &made.steps[step];
        *own = (rgm_match_step){node, (uint32_t)__builtin_popcount(neighbors_of(&shape, node))};
        for (uint32_t i = 0; i < step; i++) {
            own->links[i] = (uint8_t)(shape.arcs[order[i]][node] |
                                      (shape.arcs[node][order[i]] & kind->format.directed) << 1);
        }
    }
    for (uint32_t step = 0; step < size; step++) {
        for (uint32_t later = step + 1; later < size; later++) {
            uint8_t images[RGM_MOTIF_MAX_SIZE];
            memcpy(images, order, sizeof images);
            images[step] = order[later];
            made.steps[later].above |= (uint32_t)extends(&shape, size, order, images, step + 1)
                                       << step;
        }
    }
    return made;
}

uint32_t rgm_link_between(const rgm_colored_graph *graph, rgm_shape_format format, rgm_node from,
                          rgm_node to)
{
    uint64_t arc = rgm_find_arc(&graph->numbered, from, to);
    if (arc == RGM_NO_ARC) {
        return 0;
    }
    return from < to ? graph->links[arc] : rgm_reverse_colors(format, graph->links[arc]);
}

static bool link_suits(const rgm_matcher *self, uint32_t link, uint32_t wanted)
{
    uint32_t arcs = (link % (1U << self->format.arc_bits) ? RGM_LINK_OUT : 0U) |
                    (link >> self->format.arc_bits ? RGM_LINK_IN : 0U);
    return (self->induced ? arcs : arcs & wanted) == wanted;
}

static rgm_node rank_at(const rgm_matcher *self, uint32_t step)
{
    return self->ranks[self->steps[step].node];
}

/* The earlier step in whose node's row this step's node is sought. */
static uint32_t choose_anchor(const rgm_matcher *self, uint32_t step)
{
    const uint32_t *degrees = self->graph->numbered.degrees;
    uint32_t anchor = step;
    for (uint32_t i = 0; i < step; i++) {
        if (self->steps[step].links[i] &&
            (anchor == step || degrees[rank_at(self, i)] < degrees[rank_at(self, anchor)])) {
            anchor = i;
        }
    }
    return anchor;
}

static bool fits(const rgm_matcher *self, uint32_t step, uint32_t anchor, uint64_t arc)
{
    const rgm_match_step *own = &self->steps[step];
    rgm_node node = self->graph->numbered.rows.entries[arc];
    if (!link_suits(self, self->graph->links[arc], own->links[anchor]) ||
        self->graph->numbered.degrees[node] < own->degree) {
        return false;
    }
    for (uint32_t i = 0; i < step; i++) {
        if (node == rank_at(self, i) || (own->above >> i & 1 && node < rank_at(self, i))) {
            return false;
        }
    }
    for (uint32_t i = 0; i < step; i++) {
        if (i != anchor && (self->induced || own->links[i]) &&
            !link_suits(self, rgm_link_between(self->graph, self->format, rank_at(self, i), node),
                        own->links[i])) {
            return false;
        }
    }
    return true;
}

/* It recurses once for each node of the shape. */
static rgm_status place(rgm_matcher *self, uint32_t step, rgm_match_sink *sink, void *shared)
{
    if (step == self->format.size) {
        return sink(shared, self->ranks, &self->stopped);
    }
    const rgm_ranked *rows = &self->graph->numbered.rows;
    uint32_t anchor = choose_anchor(self, step);
    uint64_t end = rows->offsets[rank_at(self, anchor) + 1];
    for (uint64_t arc = rows->offsets[rank_at(self, anchor)]; arc < end && !self->stopped; arc++) {
        RGM_TRY(rgm_spend(self->context, &self->spent, 1));
        if ((self->chance == 1 || rgm_random_unit(&self->stream) < self->chance) &&
            fits(self, step, anchor, arc)) {
            self->ranks[self->steps[step].node] = rows->entries[arc];
            RGM_TRY(place(self, step + 1, sink, shared));
        }
    }
    return RGM_OK;
}

rgm_status rgm_match_all(rgm_matcher *self, rgm_match_sink *sink, void *shared)
{
    const rgm_numbered_graph *graph = &self->graph->numbered;
    if (self->chance < 1) {
        rgm_stream_open(&self->stream, self->context, rgm_key_draw(self->context), 0);
    }
    for (uint64_t node = 0; node < graph->rows.n && !self->stopped; node++) {
        rgm_node rank = self->ranks[self->steps[0].node] = graph->rows.ranks[node];
        RGM_TRY(rgm_spend(self->context, &self->spent, 1));
        if (graph->degrees[rank] >= self->steps[0].degree) {
            RGM_TRY(place(self, 1, sink, shared));
        }
    }
    return RGM_OK;
}

/* Follows one random branch from `rank`, which stands for `branches` of them (Knuth 1975). */
static void probe(rgm_matcher *self, rgm_node rank, double branches, double *copies, double *tests)
{
    const rgm_numbered_graph *graph = &self->graph->numbered;
    self->ranks[self->steps[0].node] = rank;
    for (uint32_t step = 1; step < self->format.size; step++) {
        uint32_t anchor = choose_anchor(self, step);
        uint32_t degree = graph->degrees[rank_at(self, anchor)];
        uint64_t arc =
            graph->rows.offsets[rank_at(self, anchor)] + rgm_random_below(&self->stream, degree);
        *tests += branches * degree;
        if (!fits(self, step, anchor, arc)) {
            return;
        }
        branches *= degree * self->chance;
        self->ranks[self->steps[step].node] = graph->rows.entries[arc];
    }
    *copies += branches;
}

/* Hubs rule the cost, so roots are probed in proportion to their squared degrees. */
rgm_status rgm_match_cost(rgm_matcher *self, double *copies, double *seconds)
{
    const rgm_numbered_graph *graph = &self->graph->numbered;
    rgm_stream_open(&self->stream, self->context, (rgm_key){0}, 0);
    double spacing = 0;
    RGM_FOR_POLLED (self->context, rank, graph->rows.n) {
        spacing += (double)graph->degrees[rank] * graph->degrees[rank] / PROBES;
    }
    double due = -spacing / 2;
    double tests = 0;
    *copies = 0;
    RGM_FOR_POLLED (self->context, rank, graph->rows.n) {
        double weight = (double)graph->degrees[rank] * graph->degrees[rank];
        due += weight;
        while (due > 0) {
            probe(self, (rgm_node)rank, spacing / weight, copies, &tests);
            due -= spacing;
        }
    }
    *seconds = 1e-9 * NANOSECONDS_PER_TEST * tests;
    return RGM_OK;
}
