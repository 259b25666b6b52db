#include "inference/lattice.h"

#include "core/pace.h"
#include "graph/adjacency.h"

enum {
    /* The search ends with a round in which fewer than one trial in this many succeeds. */
    TRIALS_PER_SUCCESS = 500,
    MOST_ROUNDS = 200,
    /* A round of a small graph is this long, so that chance does not end the search. */
    FEWEST_TRIALS = 4 * TRIALS_PER_SUCCESS
};

rgm_status rgm_ring_lattice(rgm_context *context, const rgm_graph *graph, rgm_graph **lattice)
{
    const rgm_adjacency *rows;
    RGM_TRY(rgm_graph_simple(context, graph, RGM_ALL, &rows));
    uint64_t n = graph->n;
    uint64_t edges = rows->offsets[n] / 2;
    RGM_EDGE_LIST(list);
    RGM_TRY(rgm_edge_list_reserve(context, &list, edges));
    for (uint64_t step = 1; list.count < edges; step++) {
        RGM_TRY(rgm_poll(context));
        uint64_t pairs = 2 * step == n ? step : n;
        uint64_t taken = rgm_min(pairs, edges - list.count);
        for (uint64_t i = 0; i < taken; i++) {
            uint64_t u = rgm_share_start(pairs, i, taken);
            RGM_TRY(rgm_edge_list_add(context, &list, (rgm_node)u, (rgm_node)((u + step) % n)));
        }
    }
    return rgm_graph_adopt(context, n, &list, NULL, 0, lattice);
}

/* The nodes that have edges, numbered by their places. Rows are in no order. */
typedef struct {
    uint64_t n;
    uint64_t *offsets;
    rgm_node *neighbors;
    rgm_stream stream;
    uint64_t steps; /* Since the last poll. */
} ring;

static rgm_status place_nodes(rgm_context *context, const rgm_adjacency *rows, rgm_pool *pool,
                              ring *self)
{
    rgm_node *nodes = rgm_pool_array(context, pool, rows->n, sizeof *nodes);
    rgm_node *place_of = rgm_pool_array(context, pool, rows->n, sizeof *place_of);
    self->offsets = rgm_pool_zeroed(context, pool, rows->n + 1, sizeof *self->offsets);
    self->neighbors = rgm_pool_array(context, pool, rows->offsets[rows->n], sizeof(rgm_node));
    RGM_TRY(pool->status);
    RGM_FOR_POLLED (context, node, rows->n) {
        if (rgm_degree(rows, node) > 0) {
            nodes[self->n++] = (rgm_node)node;
            uint64_t place = rgm_random_below(&self->stream, self->n);
            nodes[self->n - 1] = nodes[place];
            nodes[place] = (rgm_node)node;
        }
    }
    RGM_FOR_POLLED (context, place, self->n) {
        place_of[nodes[place]] = (rgm_node)place;
        self->offsets[place + 1] = self->offsets[place] + rgm_degree(rows, nodes[place]);
    }
    RGM_FOR_POLLED (context, place, self->n) {
        for (uint64_t i = 0; i < rgm_degree(rows, nodes[place]); i++) {
            self->neighbors[self->offsets[place] + i] = place_of[rgm_row(rows, nodes[place])[i]];
        }
    }
    return RGM_OK;
}

static uint64_t span(const ring *self, uint64_t u, uint64_t v)
{
    uint64_t gap = u > v ? u - v : v - u;
    return rgm_min(gap, self->n - gap);
}

static uint64_t degree_of(const ring *self, rgm_node u)
{
    return self->offsets[u + 1] - self->offsets[u];
}

/* Where `v` is in the row of `u`, or NULL. */
static rgm_node *find(ring *self, rgm_node u, rgm_node v)
{
    self->steps += degree_of(self, u);
    for (uint64_t i = self->offsets[u]; i < self->offsets[u + 1]; i++) {
        if (self->neighbors[i] == v) {
            return &self->neighbors[i];
        }
    }
    return NULL;
}

static bool are_joined(ring *self, rgm_node u, rgm_node v)
{
    return degree_of(self, u) < degree_of(self, v) ? find(self, u, v) : find(self, v, u);
}

/* Tries to turn a-b and c-d into a-c and b-d, for a node c that is nearer to a than b is. Every
 * swap that shortens the edges has such a form, and blind trials would seldom find one on a long
 * ring. Returns whether the edges got shorter. A swap that leaves their length is made too, to
 * unstick others. */
static bool try_swap(ring *self, rgm_node a, rgm_node *b_of_a)
{
    rgm_node b = *b_of_a;
    uint64_t reach = span(self, a, b) - 1;
    if (reach == 0) {
        return false;
    }
    uint64_t step = rgm_random_below(&self->stream, 2 * reach);
    rgm_node c = (rgm_node)((a + self->n - reach + step + (step >= reach)) % self->n);
    rgm_node *d_of_c =
        &self->neighbors[self->offsets[c] + rgm_random_below(&self->stream, degree_of(self, c))];
    rgm_node d = *d_of_c;
    uint64_t before = span(self, a, b) + span(self, c, d);
    uint64_t after = span(self, a, c) + span(self, b, d);
    if (d == a || d == b || after > before || are_joined(self, a, c) || are_joined(self, b, d)) {
        return false;
    }
    *find(self, b, a) = d;
    *find(self, d, c) = b;
    *b_of_a = c;
    *d_of_c = a;
    return after < before;
}

/* Tries each end of each edge once. */
static rgm_status sweep_ring(rgm_context *context, ring *self, uint64_t *swaps)
{
    for (rgm_node a = 0; a < self->n; a++) {
        for (uint64_t i = self->offsets[a]; i < self->offsets[a + 1]; i++) {
            *swaps += try_swap(self, a, &self->neighbors[i]);
            RGM_TRY(rgm_spend(context, &self->steps, 1));
        }
    }
    return RGM_OK;
}

rgm_status rgm_degree_lattice(rgm_context *context, const rgm_graph *graph, rgm_graph **lattice)
{
    const rgm_adjacency *rows;
    RGM_TRY(rgm_graph_simple(context, graph, RGM_ALL, &rows));
    RGM_POOL(pool);
    ring self = {0};
    rgm_stream_open(&self.stream, context, rgm_key_draw(context), 0);
    RGM_TRY(place_nodes(context, rows, &pool, &self));
    uint64_t ends = self.offsets[self.n];
    bool settled = ends == 0;
    for (int round = 0; round < MOST_ROUNDS && !settled; round++) {
        uint64_t swaps = 0;
        uint64_t trials = 0;
        for (; trials < FEWEST_TRIALS; trials += ends) {
            RGM_TRY(sweep_ring(context, &self, &swaps));
        }
        settled = swaps * TRIALS_PER_SUCCESS < trials;
    }
    RGM_EDGE_LIST(list);
    RGM_TRY(rgm_edge_list_reserve(context, &list, ends / 2));
    RGM_FOR_POLLED (context, u, self.n) {
        for (uint64_t i = self.offsets[u]; i < self.offsets[u + 1]; i++) {
            if (u < self.neighbors[i]) {
                RGM_TRY(rgm_edge_list_add(context, &list, (rgm_node)u, self.neighbors[i]));
            }
        }
    }
    return rgm_graph_adopt(context, graph->n, &list, NULL, 0, lattice);
}
