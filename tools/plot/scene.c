/* Chooses the part of a graph to draw. */
#include "scene.h"

enum {
    /* Neighbours that a node brings into the sample at each turn. With all of them at once, the
     * sample would be one hub's star. */
    SNOWBALL_WIDTH = 3,
    /* A layout's time follows the nodes, so they have a limit of their own. */
    EDGES_PER_NODE = 3,
    FEWEST_NODES = 2
};

typedef struct {
    const uint64_t *offsets;
    const rgm_node *neighbors;
    uint64_t n;
    uint32_t *places;  /* For each node, 1 + its place in the scene, or 0. */
    uint64_t *cursors; /* For each spot, the next neighbour to try. */
    uint64_t most_nodes;
    uint64_t edges_left;
    bool full;
} snowball;

void scene_free(scene *self)
{
    free(self->spots);
    free(self->ties);
}

static uint64_t degree_of(const snowball *ball, uint64_t node)
{
    return ball->offsets[node + 1] - ball->offsets[node];
}

static bool is_repeat(const snowball *ball, rgm_node node, uint64_t at)
{
    return at > ball->offsets[node] && ball->neighbors[at] == ball->neighbors[at - 1];
}

static void take(snowball *ball, rgm_node node, scene *self)
{
    uint64_t edges = 0;
    for (uint64_t at = ball->offsets[node]; at < ball->offsets[node + 1]; at++) {
        edges += ball->places[ball->neighbors[at]] && !is_repeat(ball, node, at);
    }
    ball->full = edges > ball->edges_left || self->spot_count == ball->most_nodes;
    if (!ball->full) {
        ball->edges_left -= edges;
        self->tie_count += edges;
        ball->cursors[self->spot_count] = ball->offsets[node];
        self->spots[self->spot_count++] = (spot){.node = node, .degree = degree_of(ball, node)};
        ball->places[node] = (uint32_t)self->spot_count;
    }
}

/* One round of the snowball sample: each spot from `first` on, those added in this round included,
 * brings in up to SNOWBALL_WIDTH neighbours. */
static void roll(snowball *ball, size_t first, scene *self)
{
    for (size_t i = first; i < self->spot_count && !ball->full; i++) {
        uint64_t end = ball->offsets[self->spots[i].node + 1];
        size_t enough = self->spot_count + SNOWBALL_WIDTH;
        while (ball->cursors[i] < end && self->spot_count < enough && !ball->full) {
            rgm_node next = ball->neighbors[ball->cursors[i]++];
            if (!ball->places[next]) {
                take(ball, next, self);
            }
        }
    }
}

static void gather(snowball *ball, scene *self)
{
    uint64_t hub = 0;
    for (uint64_t node = 0; node < ball->n; node++) {
        hub = degree_of(ball, node) > degree_of(ball, hub) ? node : hub;
    }
    for (uint64_t i = 0; i < ball->n && !ball->full; i++) {
        rgm_node start = (rgm_node)((hub + i) % ball->n);
        size_t first = self->spot_count;
        if (!ball->places[start]) {
            take(ball, start, self);
            self->spots[first].leads = true;
        }
        for (size_t before = first; before < self->spot_count;) {
            before = self->spot_count;
            roll(ball, first, self);
        }
    }
}

int compare_nodes(const void *one, const void *other)
{
    rgm_node a = *(const rgm_node *)one;
    rgm_node b = *(const rgm_node *)other;
    return (a > b) - (a < b);
}

static bool has_arc(const snowball *out, rgm_node source, rgm_node target)
{
    return out->offsets && bsearch(&target, out->neighbors + out->offsets[source],
                                   degree_of(out, source), sizeof target, compare_nodes);
}

static void list_ties(snowball *ball, const snowball *out, scene *self)
{
    qsort(self->spots, self->spot_count, sizeof *self->spots, compare_nodes);
    for (size_t i = 0; i < self->spot_count; i++) {
        ball->places[self->spots[i].node] = (uint32_t)i + 1;
    }
    tie *next = self->ties;
    for (size_t i = 0; i < self->spot_count; i++) {
        rgm_node node = self->spots[i].node;
        for (uint64_t at = ball->offsets[node]; at < ball->offsets[node + 1]; at++) {
            rgm_node other = ball->neighbors[at];
            if (other > node && ball->places[other] && !is_repeat(ball, node, at)) {
                *next++ = (tie){i, ball->places[other] - 1, has_arc(out, node, other),
                                has_arc(out, other, node)};
            }
        }
    }
}

int choose_scene(invocation *call, const rgm_graph *graph, uint64_t most_edges, scene *self)
{
    snowball ball = {.n = rgm_graph_node_count(graph), .edges_left = most_edges};
    snowball out = {0};
    TRY_LIBRARY(call,
                rgm_graph_adjacency(call->context, graph, RGM_ALL, &ball.offsets, &ball.neighbors));
    if (rgm_graph_flags(graph) & RGM_DIRECTED) {
        TRY_LIBRARY(
            call, rgm_graph_adjacency(call->context, graph, RGM_OUT, &out.offsets, &out.neighbors));
    }
    uint64_t affordable = most_edges / EDGES_PER_NODE + FEWEST_NODES;
    ball.most_nodes = ball.n < affordable ? ball.n : affordable;
    ball.places = calloc(ball.n + 1, sizeof *ball.places);
    ball.cursors = calloc(ball.most_nodes + 1, sizeof *ball.cursors);
    *self = (scene){.graph = graph, .spots = calloc(ball.most_nodes + 1, sizeof *self->spots)};
    if (ball.places && ball.cursors && self->spots) {
        gather(&ball, self);
        self->ties = calloc(self->tie_count + 1, sizeof *self->ties);
        if (self->ties) {
            list_ties(&ball, &out, self);
        }
    }
    free(ball.places);
    free(ball.cursors);
    return self->ties ? 0 : fail(call, "out of memory");
}
