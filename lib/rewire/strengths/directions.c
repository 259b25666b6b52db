/* Given a spanning forest, an edge outside it closes one cycle. An even cycle, with signs that
 * alternate, keeps every strength. An odd one leaves a surplus that can be passed up to the root,
 * where that of another odd cycle cancels it. These span all the directions (Puolamaki, Henelius
 * and Ukkonen 2020). But they all pass through the forest's edges, so several forests are used.
 * Four-cycles are added too, since they are short and spread evenly. */
#include "core/pace.h"
#include "numeric/sort.h"
#include "rewire/strengths/polytope.h"

#include <stdlib.h>

enum {
    FORESTS = 3,
    TRIES_FOR_FOUR_CYCLE = 24,
    /* More directions in a batch spread the cost of choosing it; fewer keep a short run random. */
    BATCH_SIZE = 16
};

#define NONE UINT32_MAX

typedef struct {
    rgm_context *context;
    const rgm_polytope *polytope;
    rgm_stream *stream;
    uint64_t spent;

    uint32_t *depth; /* NONE before a vertex is reached. */
    rgm_incidence *to_parent;
    uint32_t *queue;
    uint32_t *odd; /* The edges that close odd cycles in the current tree. */

    /* The direction that is being summed. Each edge is touched at most four times. */
    int8_t *coefficients;
    uint32_t *touched;
    uint64_t touched_count;

    rgm_share_of_move *shares;
    size_t share_count, share_capacity;
    rgm_entry *found; /* Each direction's length, and where its shares start. */
    size_t found_count, found_capacity;
} finder;

static void clear_finder(finder *self)
{
    free(self->shares);
    free(self->found);
}

static void touch(finder *self, uint32_t edge, int sign)
{
    self->coefficients[edge] = (int8_t)(self->coefficients[edge] + sign);
    self->touched[self->touched_count++] = edge;
}

static rgm_status keep_direction(finder *self)
{
    RGM_TRY(rgm_reserve(self->context, &self->shares, &self->share_capacity,
                        self->share_count + self->touched_count, sizeof *self->shares));
    RGM_TRY(rgm_reserve(self->context, &self->found, &self->found_capacity, self->found_count + 1,
                        sizeof *self->found));
    size_t first = self->share_count;
    for (uint64_t i = 0; i < self->touched_count; i++) {
        float coefficient = self->coefficients[self->touched[i]];
        if (coefficient != 0) {
            self->shares[self->share_count++] =
                (rgm_share_of_move){self->touched[i], coefficient, 1 / coefficient};
        }
        self->coefficients[self->touched[i]] = 0;
    }
    self->found[self->found_count++] = (rgm_entry){self->share_count - first, .integer = first};
    uint64_t steps = self->touched_count;
    self->touched_count = 0;
    return rgm_spend(self->context, &self->spent, steps);
}

/* What the direction so far adds to the strength of a vertex. */
typedef struct {
    uint32_t vertex;
    int amount;
} surplus;

/* Passes two surpluses up the tree until they meet, and returns what is left there. */
static surplus meet(finder *self, surplus one, surplus other)
{
    while (one.vertex != other.vertex) {
        surplus *deeper = self->depth[one.vertex] > self->depth[other.vertex] ? &one : &other;
        rgm_incidence up = self->to_parent[deeper->vertex];
        touch(self, up.edge, -deeper->amount);
        *deeper = (surplus){up.vertex, -deeper->amount};
    }
    return (surplus){one.vertex, one.amount + other.amount};
}

static surplus add_cycle(finder *self, uint32_t edge, int sign)
{
    const uint32_t *ends = self->polytope->ends + 2 * (uint64_t)edge;
    touch(self, edge, sign);
    return meet(self, (surplus){ends[0], sign}, (surplus){ends[1], sign});
}

/* In a breadth-first tree, the ends of an edge that closes an odd cycle have one depth. Each such
 * edge is paired with an earlier one, with signs that leave opposite surpluses at the root. */
static rgm_status add_odd_cycle(finder *self, uint32_t edge, uint32_t *odd_count)
{
    self->odd[(*odd_count)++] = edge;
    if (*odd_count == 1) {
        return RGM_OK;
    }
    uint32_t partner = self->odd[rgm_random_below(self->stream, *odd_count - 1)];
    const uint32_t *ends = self->polytope->ends;
    uint32_t gap = self->depth[ends[2 * (uint64_t)edge]] - self->depth[ends[2 * (uint64_t)partner]];
    surplus own = add_cycle(self, edge, 1);
    meet(self, own, add_cycle(self, partner, gap % 2 ? 1 : -1));
    return keep_direction(self);
}

static rgm_status add_tree(finder *self, uint32_t root)
{
    const rgm_polytope *polytope = self->polytope;
    uint32_t odd_count = 0;
    self->depth[root] = 0;
    self->queue[0] = root;
    for (uint32_t next = 0, reached = 1; next < reached; next++) {
        uint32_t vertex = self->queue[next];
        uint32_t depth = self->depth[vertex];
        uint32_t degree = polytope->offsets[vertex + 1] - polytope->offsets[vertex];
        RGM_TRY(rgm_spend(self->context, &self->spent, 1 + degree));
        for (uint32_t i = 0; i < degree; i++) {
            rgm_incidence along = polytope->incident[polytope->offsets[vertex] + i];
            if (self->depth[along.vertex] == NONE) {
                self->depth[along.vertex] = depth + 1;
                self->to_parent[along.vertex] = (rgm_incidence){vertex, along.edge};
                self->queue[reached++] = along.vertex;
            } else if (self->depth[along.vertex] > depth) {
                add_cycle(self, along.edge, 1);
                RGM_TRY(keep_direction(self));
            } else if (self->depth[along.vertex] == depth && along.vertex < vertex) {
                RGM_TRY(add_odd_cycle(self, along.edge, &odd_count));
            }
        }
    }
    return RGM_OK;
}

/* The first root is the end of a uniform edge, so it is likely to be central. */
static rgm_status add_forest(finder *self)
{
    const rgm_polytope *polytope = self->polytope;
    memset(self->depth, 0xff, polytope->vertices * sizeof *self->depth);
    uint64_t place = rgm_random_below(self->stream, polytope->offsets[polytope->vertices]);
    RGM_FOR_POLLED (self->context, i, polytope->vertices) {
        uint32_t root = (uint32_t)((polytope->incident[place].vertex + i) % polytope->vertices);
        if (self->depth[root] == NONE) {
            RGM_TRY(add_tree(self, root));
        }
    }
    return RGM_OK;
}

static rgm_incidence random_incidence(const finder *self, uint32_t vertex)
{
    const uint32_t *offsets = self->polytope->offsets + vertex;
    return self->polytope
        ->incident[offsets[0] + rgm_random_below(self->stream, offsets[1] - offsets[0])];
}

static uint32_t edge_between(const rgm_polytope *polytope, uint32_t vertex, uint32_t other)
{
    const rgm_incidence *first = polytope->incident + polytope->offsets[vertex];
    for (uint32_t count = polytope->offsets[vertex + 1] - polytope->offsets[vertex]; count > 1;
         count -= count / 2) {
        first += first[count / 2].vertex <= other ? count / 2 : 0;
    }
    return first->vertex == other ? first->edge : NONE;
}

static rgm_status add_four_cycle(finder *self, uint32_t vertex, rgm_incidence along)
{
    for (int i = 0; i < TRIES_FOR_FOUR_CYCLE; i++) {
        rgm_incidence near = random_incidence(self, vertex);
        rgm_incidence far = random_incidence(self, along.vertex);
        uint32_t closing = edge_between(self->polytope, near.vertex, far.vertex);
        if (closing != NONE && near.edge != along.edge && far.edge != along.edge) {
            touch(self, along.edge, 1);
            touch(self, near.edge, -1);
            touch(self, closing, 1);
            touch(self, far.edge, -1);
            return keep_direction(self);
        }
    }
    return rgm_spend(self->context, &self->spent, TRIES_FOR_FOUR_CYCLE);
}

static rgm_status add_four_cycles(finder *self)
{
    const rgm_polytope *polytope = self->polytope;
    RGM_FOR_POLLED (self->context, vertex, polytope->vertices) {
        for (uint32_t i = polytope->offsets[vertex]; i < polytope->offsets[vertex + 1]; i++) {
            if (polytope->incident[i].vertex < vertex) {
                RGM_TRY(add_four_cycle(self, (uint32_t)vertex, polytope->incident[i]));
            }
        }
    }
    return RGM_OK;
}

/* Within a length the order is random, so that one move seldom waits for the last one's edges. */
static rgm_status form_batches(finder *self, rgm_pool *pool, rgm_directions *directions)
{
    RGM_POOL(scratch);
    size_t count = self->found_count;
    rgm_entry *spare = rgm_pool_array(self->context, &scratch, count, sizeof *spare);
    rgm_share_of_move *shares =
        rgm_pool_array(self->context, pool, self->share_count, sizeof *shares);
    rgm_direction_batch *batches = rgm_pool_array(self->context, pool, count, sizeof *batches);
    RGM_TRY(scratch.status);
    RGM_TRY(pool->status);
    RGM_FOR_POLLED (self->context, i, count) {
        self->found[i].key = self->found[i].key << 32 | rgm_random_word(self->stream) >> 32;
    }
    RGM_TRY(rgm_sort_entries(self->context, self->found, spare, count));
    /* A small graph has no batches, which would make its few directions take turns. */
    uint64_t size = rgm_min(BATCH_SIZE, 1 + count / BATCH_SIZE / BATCH_SIZE);
    uint64_t made = 0;
    RGM_FOR_POLLED (self->context, i, count) {
        uint32_t length = (uint32_t)(self->found[i].key >> 32);
        if (made == 0 || batches[made - 1].length != length || batches[made - 1].count == size) {
            batches[made++] = (rgm_direction_batch){shares, length, 0};
        }
        batches[made - 1].count++;
        memcpy(shares, self->shares + self->found[i].integer, length * sizeof *shares);
        shares += length;
    }
    *directions = (rgm_directions){batches, made, count, directions->dimension};
    return RGM_OK;
}

rgm_status rgm_find_directions(rgm_context *context, const rgm_polytope *polytope,
                               rgm_stream *stream, rgm_pool *pool, rgm_directions *directions)
{
    *directions = (rgm_directions){0};
    uint64_t vertices = polytope->vertices;
    if (polytope->offsets[vertices] == 0) {
        return RGM_OK;
    }
    RGM_POOL(scratch);
    __attribute__((cleanup(clear_finder))) finder self = {
        context,
        polytope,
        stream,
        .depth = rgm_pool_array(context, &scratch, vertices, sizeof(uint32_t)),
        .to_parent = rgm_pool_array(context, &scratch, vertices, sizeof(rgm_incidence)),
        .queue = rgm_pool_array(context, &scratch, vertices, sizeof(uint32_t)),
        .odd = rgm_pool_array(context, &scratch, polytope->edges, sizeof(uint32_t)),
        .coefficients = rgm_pool_zeroed(context, &scratch, polytope->edges, sizeof(int8_t)),
        .touched = rgm_pool_array(context, &scratch, 4 * vertices, sizeof(uint32_t))};
    RGM_TRY(scratch.status);
    for (int forest = 0; forest < FORESTS; forest++) {
        RGM_TRY(add_forest(&self));
    }
    directions->dimension = self.found_count / FORESTS;
    RGM_TRY(add_four_cycles(&self));
    return form_batches(&self, pool, directions);
}
