/* Real weights often tie at the least, which puts them in a corner of the polytope where no simple
 * move is possible, and may even pin some of them for good. This finds the pinned edges, and steps
 * the others off their bounds.
 *
 * Strengths are kept by any closed walk that raises and lowers its edges in turn. So a *state* is a
 * vertex together with what its next edge must do, and an edge can move if and only if it lies
 * within a strong component of the states. */
#include "rewire/strengths/polytope.h"

#include "core/pace.h"
#include "numeric/sort.h"

enum {
    RAISES = 0,
    LOWERS = 1,
    MOST_ITEMS = 1 << 30 /* Nodes or edges, so that 32 bits number the states and the ends. */
};

#define NONE UINT32_MAX

static rgm_status list_incidences(rgm_context *context, rgm_pool *pool, rgm_polytope *self)
{
    uint64_t count = 2 * (uint64_t)self->edges;
    RGM_POOL(scratch);
    rgm_entry *sorted = rgm_pool_array(context, &scratch, 2 * count, sizeof *sorted);
    self->offsets = rgm_pool_zeroed(context, pool, self->vertices + 1, sizeof *self->offsets);
    self->incident = rgm_pool_array(context, pool, count, sizeof *self->incident);
    RGM_TRY(scratch.status);
    RGM_TRY(pool->status);
    RGM_FOR_POLLED (context, end, count) {
        sorted[end] =
            (rgm_entry){(uint64_t)self->ends[end] << 32 | self->ends[end ^ 1], .integer = end / 2};
        self->offsets[self->ends[end] + 1]++;
    }
    RGM_TRY(rgm_sort_entries(context, sorted, sorted + count, count));
    RGM_FOR_POLLED (context, i, count) {
        self->incident[i] = (rgm_incidence){(uint32_t)sorted[i].key, (uint32_t)sorted[i].integer};
    }
    RGM_FOR_POLLED (context, vertex, self->vertices) {
        self->offsets[vertex + 1] += self->offsets[vertex];
    }
    return RGM_OK;
}

static bool can(const rgm_polytope *self, uint32_t edge, uint32_t action)
{
    return action == RAISES ? self->point[edge] < self->range : self->point[edge] > 0;
}

static uint32_t next_state(rgm_incidence along, uint32_t state)
{
    return 2 * along.vertex + !(state & 1);
}

/* Lists the states in the order in which a depth-first search leaves them. */
static rgm_status order_by_finish(rgm_context *context, const rgm_polytope *self, uint32_t *order)
{
    uint32_t states = 2 * self->vertices;
    RGM_POOL(pool);
    uint32_t *stack = rgm_pool_array(context, &pool, states, sizeof *stack);
    uint32_t *explored = rgm_pool_zeroed(context, &pool, states, sizeof *explored);
    bool *seen = rgm_pool_zeroed(context, &pool, states, sizeof *seen);
    RGM_TRY(pool.status);
    uint64_t spent = 0;
    RGM_FOR_POLLED (context, root, states) {
        stack[0] = (uint32_t)root;
        uint32_t depth = !seen[root];
        seen[root] = true;
        while (depth > 0) {
            RGM_TRY(rgm_spend(context, &spent, 1));
            uint32_t state = stack[depth - 1];
            uint32_t place = self->offsets[state / 2] + explored[state]++;
            if (place == self->offsets[state / 2 + 1]) {
                *order++ = stack[--depth];
                continue;
            }
            uint32_t next = next_state(self->incident[place], state);
            if (!seen[next] && can(self, self->incident[place].edge, state & 1)) {
                seen[next] = true;
                stack[depth++] = next;
            }
        }
    }
    return RGM_OK;
}

/* A breadth-first tree in each strong component, whose walks lead to its root or away from it. */
typedef struct {
    bool to_root;
    uint32_t *root;  /* Of each state, or NONE before it is reached. */
    uint32_t *order; /* The states, in the order in which they were reached. */
    uint32_t reached;
    rgm_incidence *to_parent;
    double *walks; /* How many walks pass through each state. */
} forest;

static forest new_forest(rgm_context *context, rgm_pool *pool, uint32_t states, bool to_root)
{
    forest made = {to_root,
                   rgm_pool_array(context, pool, states, sizeof(uint32_t)),
                   rgm_pool_array(context, pool, states, sizeof(uint32_t)),
                   0,
                   rgm_pool_array(context, pool, states, sizeof(rgm_incidence)),
                   rgm_pool_zeroed(context, pool, states, sizeof(double))};
    if (pool->status == RGM_OK) {
        memset(made.root, 0xff, states * sizeof *made.root);
    }
    return made;
}

/* If `component` is given, the tree stays within that of its root. */
static rgm_status grow_tree(rgm_context *context, const rgm_polytope *self, uint32_t root,
                            const uint32_t *component, forest *trees)
{
    uint32_t next = trees->reached;
    trees->root[root] = trees->order[trees->reached++] = root;
    for (uint64_t spent = 0; next < trees->reached; next++) {
        uint32_t state = trees->order[next];
        const uint32_t *offsets = self->offsets + state / 2;
        RGM_TRY(rgm_spend(context, &spent, 1 + offsets[1] - offsets[0]));
        for (uint32_t place = offsets[0]; place < offsets[1]; place++) {
            rgm_incidence along = self->incident[place];
            uint32_t other = next_state(along, state);
            if (trees->root[other] == NONE && (!component || component[other] == root) &&
                can(self, along.edge, (trees->to_root ? other : state) & 1)) {
                trees->root[other] = root;
                trees->to_parent[other] = (rgm_incidence){state / 2, along.edge};
                trees->order[trees->reached++] = other;
            }
        }
    }
    return RGM_OK;
}

static rgm_status add_tree_walks(rgm_context *context, forest *trees, double *change)
{
    RGM_FOR_POLLED (context, i, trees->reached) {
        uint32_t state = trees->order[trees->reached - 1 - i];
        if (trees->root[state] != state) {
            uint32_t parent = next_state(trees->to_parent[state], state);
            bool lowers = (trees->to_root ? state : parent) & 1;
            change[trees->to_parent[state].edge] += (lowers ? -1 : 1) * trees->walks[state];
            trees->walks[parent] += trees->walks[state];
        }
    }
    return RGM_OK;
}

/* Sums, for each edge that is at a bound and can leave it, a closed walk through that edge and its
 * component's root. Drops the pinned edges from the incidences. */
static rgm_status free_edges(rgm_context *context, rgm_polytope *self, forest *inward,
                             forest *outward, double *change)
{
    uint32_t kept = 0;
    uint32_t place = 0;
    RGM_FOR_POLLED (context, vertex, self->vertices) {
        for (; place < self->offsets[vertex + 1]; place++) {
            rgm_incidence along = self->incident[place];
            uint32_t action = can(self, along.edge, RAISES) ? RAISES : LOWERS;
            uint32_t state = 2 * (uint32_t)vertex + action;
            if (inward->root[state] != inward->root[next_state(along, state)] ||
                !can(self, along.edge, action)) {
                continue;
            }
            self->incident[kept++] = along;
            if (!can(self, along.edge, !action)) {
                change[along.edge] += action == RAISES ? 1 : -1;
                outward->walks[state]++;
                inward->walks[next_state(along, state)]++;
            }
        }
        self->offsets[vertex + 1] = kept;
    }
    RGM_TRY(add_tree_walks(context, inward, change));
    return add_tree_walks(context, outward, change);
}

static rgm_status go_half_way(rgm_context *context, const double *change, rgm_polytope *self)
{
    double step = self->range;
    RGM_FOR_POLLED (context, edge, self->edges) {
        if (change[edge] != 0) {
            double room = change[edge] > 0 ? self->range - self->point[edge] : self->point[edge];
            step = fmin(step, room / fabs(change[edge]) / 2);
        }
    }
    RGM_FOR_POLLED (context, edge, self->edges) {
        self->point[edge] += step * change[edge];
    }
    return RGM_OK;
}

/* Drops the pinned edges, and moves the others off their bounds. The strong components are found by
 * Kosaraju's algorithm. */
static rgm_status leave_the_bounds(rgm_context *context, rgm_polytope *self)
{
    uint32_t states = 2 * self->vertices;
    RGM_POOL(pool);
    uint32_t *finished = rgm_pool_array(context, &pool, states, sizeof *finished);
    double *change = rgm_pool_zeroed(context, &pool, self->edges, sizeof *change);
    forest inward = new_forest(context, &pool, states, true);
    forest outward = new_forest(context, &pool, states, false);
    RGM_TRY(pool.status);
    RGM_TRY(order_by_finish(context, self, finished));
    RGM_FOR_POLLED (context, i, states) {
        uint32_t root = finished[states - 1 - i];
        if (inward.root[root] == NONE) {
            RGM_TRY(grow_tree(context, self, root, NULL, &inward));
            RGM_TRY(grow_tree(context, self, root, inward.root, &outward));
        }
    }
    RGM_TRY(free_edges(context, self, &inward, &outward, change));
    return go_half_way(context, change, self);
}

rgm_status rgm_find_polytope(rgm_context *context, const rgm_graph *simple, rgm_pool *pool,
                             rgm_polytope *polytope)
{
    if (rgm_max(simple->n, simple->edges) >= MOST_ITEMS) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "strengths can be kept only under 2^30 nodes and edges");
    }
    uint32_t n = (uint32_t)simple->n;
    *polytope = (rgm_polytope){simple->directed ? 2 * n : n, (uint32_t)simple->edges,
                               rgm_pool_array(context, pool, simple->edges, RGM_EDGE_BYTES)};
    polytope->point = rgm_pool_array(context, pool, simple->edges, sizeof(double));
    RGM_TRY(pool->status);
    const double *weights = simple->weight->reals;
    polytope->least = simple->edges > 0 ? weights[0] : 0;
    RGM_FOR_POLLED (context, edge, simple->edges) {
        polytope->ends[2 * edge] = simple->ends[2 * edge];
        polytope->ends[2 * edge + 1] = simple->ends[2 * edge + 1] + (simple->directed ? n : 0);
        polytope->least = fmin(polytope->least, weights[edge]);
    }
    RGM_FOR_POLLED (context, edge, simple->edges) {
        polytope->point[edge] = weights[edge] - polytope->least;
        polytope->range = fmax(polytope->range, polytope->point[edge]);
    }
    RGM_TRY(list_incidences(context, pool, polytope));
    return leave_the_bounds(context, polytope);
}
