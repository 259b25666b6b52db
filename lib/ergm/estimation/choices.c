/* Lists the choices of each network. Nodes are taken in order of class, and each pair is listed
 * from its earlier node. A pair is *single* if it has a tie, is missing or is special; *near* if it
 * is none of those, but a tie there would close a triangle; and otherwise *far*. */
#include "ergm/estimation/choices.h"

#include "core/pace.h"

enum {
    /* Rough choices sample about ROUGH_PAIRS near pairs, plus ROUGH_PAIRS_PER_TIE for each tie, and
     * as many far ones. */
    ROUGH_PAIRS = 20000,
    ROUGH_PAIRS_PER_TIE = 2,
    /* Exact choices are visited in batches of this many parts, which take about 16 MiB. */
    BATCH_PARTS = 1 << 19
};

/* Takes every stride-th pair. The members are in order of class, so the sample is stratified. */
typedef struct {
    uint64_t stride;
    uint64_t due;
} thinning;

typedef struct {
    rgm_context *context;
    rgm_choices *choices;
    rgm_choice_visitor *visit;
    void *user;
    bool batched;
    uint64_t spent;

    const rgm_network *network;
    const rgm_ergm_space *space;
    rgm_term *terms;
    rgm_toggle_graph *graph;
    rgm_toggle_graph *empty;
    rgm_toggle_graph *listed; /* Undirected: the pairs that are missing or special, or NULL. */
    bool finds_near;
    bool counts_far; /* Far pairs are counted by class, and not listed one by one. */
    thinning near;
    thinning far;

    size_t size;     /* The length of a vector of statistics. */
    double *vectors; /* Room for eight vectors: a pair's four states, then its alternatives. */
    uint32_t *ranks; /* Each node's place among the members. */
    uint32_t *marks; /* 1 + the last node with which it made a single or a near pair. */
    uint64_t *taken; /* For each class, its single and near pairs with the class being listed. */
} lister;

static rgm_status add_row(lister *self, double weight, double *alternatives, uint32_t count)
{
    rgm_choices *choices = self->choices;
    RGM_TRY(rgm_add_choice(self->context, choices, weight, alternatives, count));
    if (!choices->rough && choices->part_count > BATCH_PARTS) {
        RGM_TRY(self->visit(self->context, choices, self->user));
        rgm_forget_choices(choices);
        self->batched = true;
    }
    return rgm_spend(self->context, &self->spent, 8 + self->size);
}

/* With `by_class`, the pair stands for the far pairs of its cell. */
static rgm_status add_arc(lister *self, rgm_node tail, rgm_node head, bool by_class, double weight)
{
    const rgm_ergm_space *space = self->space;
    double *change = self->vectors;
    if (!by_class && rgm_is_listed(&self->network->missing, tail, head)) {
        return RGM_OK;
    }
    bool present = !by_class && rgm_toggle_has(self->graph, tail, head);
    rgm_add_independent(space, tail, head, by_class, change);
    change[space->count] = 1;
    if (self->choices->kind == RGM_TIES_GIVEN_REST && by_class) {
        RGM_TRY(rgm_add_reciprocal(self->context, space, self->empty, tail, head, false, change));
    } else if (self->choices->kind == RGM_TIES_GIVEN_REST) {
        for (const rgm_term *term = self->terms; term < self->terms + space->term_count; term++) {
            if (term->dependence != RGM_ON_NO_EDGE) {
                term->change(term, self->graph, tail, head, present, change + term->first);
            }
        }
        self->spent += rgm_toggle_degree(self->graph, RGM_SIDE_OUT, tail);
    }
    for (size_t k = 0; present && k < self->size; k++) {
        change[k] = -change[k];
    }
    return add_row(self, weight, change, 1);
}

/* The states are: no arc, the arc from `first`, the reverse arc, and both. */
static rgm_status add_whole_pair(lister *self, rgm_node first, rgm_node second, bool by_class,
                                 double weight)
{
    if (!by_class && rgm_is_listed(&self->network->missing, first, second)) {
        return RGM_OK;
    }
    size_t size = self->size;
    double *states = memset(self->vectors, 0, 4 * size * sizeof *states);
    for (size_t state = 1; state < 4; state++) {
        rgm_node tail = state == 1 ? first : second;
        rgm_node head = state == 1 ? second : first;
        if (state == 3) {
            memcpy(states + 3 * size, states + size, size * sizeof *states);
        }
        rgm_add_independent(self->space, tail, head, by_class, states + state * size);
        RGM_TRY(rgm_add_reciprocal(self->context, self->space, self->empty, tail, head, state == 3,
                                   states + state * size));
    }
    size_t observed = by_class ? 0
                               : rgm_toggle_has(self->graph, first, second) +
                                     2U * rgm_toggle_has(self->graph, second, first);
    double *next = states + 4 * size;
    for (size_t state = 0; state < 4; state++) {
        for (size_t k = 0; state != observed && k < size; k++) {
            *next++ = states[state * size + k] - states[observed * size + k];
        }
    }
    return add_row(self, weight, states + 4 * size, RGM_MOST_ALTERNATIVES);
}

static rgm_status add_pair(lister *self, rgm_node first, rgm_node second, bool by_class,
                           double weight)
{
    if (self->choices->kind == RGM_WHOLE_PAIRS) {
        return add_whole_pair(self, first, second, by_class, weight);
    }
    RGM_TRY(add_arc(self, first, second, by_class, weight));
    return self->space->directed ? add_arc(self, second, first, by_class, weight) : RGM_OK;
}

/* Adds the pairs of `node` with those neighbours of `center` that come after it and are not yet
 * paired with it. `thin` says how many of them to skip. */
static rgm_status meet(lister *self, rgm_node node, const rgm_toggle_graph *graph, rgm_node center,
                       thinning *thin)
{
    for (int side = 0; side <= graph->directed; side++) {
        const rgm_toggle_row *row = &graph->rows[side][center];
        for (uint32_t i = 0; i < row->degree; i++) {
            rgm_node other = row->nodes[i];
            if (self->marks[other] == node + 1 || self->ranks[other] <= self->ranks[node] ||
                !rgm_may_tie(self->space, node, other)) {
                continue;
            }
            self->marks[other] = node + 1;
            self->taken[self->space->classes.of_node[other]]++;
            if (thin->due-- == 0) {
                thin->due = thin->stride - 1;
                RGM_TRY(add_pair(self, node, other, false, (double)thin->stride));
            }
        }
        RGM_TRY(rgm_spend(self->context, &self->spent, 1 + row->degree));
    }
    return RGM_OK;
}

static rgm_status list_node(lister *self, rgm_node node)
{
    thinning every = {.stride = 1};
    RGM_TRY(meet(self, node, self->graph, node, &every));
    if (self->listed) {
        RGM_TRY(meet(self, node, self->listed, node, &every));
    }
    for (int side = 0; self->finds_near && side <= self->graph->directed; side++) {
        const rgm_toggle_row *row = &self->graph->rows[side][node];
        for (uint32_t i = 0; i < row->degree; i++) {
            RGM_TRY(meet(self, node, self->graph, row->nodes[i], &self->near));
        }
    }
    if (self->counts_far) {
        return RGM_OK;
    }
    uint64_t rank = self->ranks[node] + 1 + self->far.due;
    for (; rank < self->space->n; rank += self->far.stride) {
        rgm_node other = self->space->classes.members[rank];
        if (self->marks[other] != node + 1 && rgm_may_tie(self->space, node, other)) {
            RGM_TRY(add_pair(self, node, other, false, (double)self->far.stride));
        }
    }
    self->far.due = rank - self->space->n;
    return rgm_spend(self->context, &self->spent, self->space->n / self->far.stride);
}

static rgm_status list_class(lister *self, uint64_t own)
{
    const rgm_node_sets *classes = &self->space->classes;
    for (uint64_t rank = classes->starts[own]; rank < classes->starts[own + 1]; rank++) {
        RGM_TRY(list_node(self, classes->members[rank]));
    }
    for (uint64_t other = own; self->counts_far && other < classes->count; other++) {
        uint64_t far = rgm_cell_size(self->space, classes, own, other) - self->taken[other];
        self->taken[other] = 0;
        if (far > 0) {
            rgm_node first;
            rgm_node second;
            rgm_cell_example(classes, own, other, &first, &second);
            RGM_TRY(add_pair(self, first, second, true, (double)far));
        }
    }
    return RGM_OK;
}

static uint64_t stride_for(const lister *self, double pairs)
{
    double wanted = ROUGH_PAIRS + ROUGH_PAIRS_PER_TIE * (double)self->network->ties.count;
    /* An odd stride does not fall in step with classes of even sizes. */
    return self->choices->rough && pairs > 2 * wanted ? (uint64_t)(pairs / wanted) | 1 : 1;
}

static void plan(lister *self)
{
    const rgm_ergm_space *space = self->space;
    bool given_rest = self->choices->kind == RGM_TIES_GIVEN_REST;
    self->finds_near = given_rest && space->closes_triangles;
    self->counts_far = stride_for(self, (double)rgm_pair_count(space->classes.count, 0)) == 1;
    for (size_t i = 0; given_rest && i < space->term_count; i++) {
        const rgm_term *term = &space->terms[i];
        self->counts_far &= term->dependence != RGM_ON_ANY_EDGE || term->closes_triangles;
    }
    double paths = 0;
    for (uint64_t node = 0; self->finds_near && node < space->n; node++) {
        double degree = rgm_whole_degree(self->graph, space->directed, (rgm_node)node);
        paths += degree * (degree - 1) / 2;
    }
    double pairs = (double)rgm_pair_count(space->n, 0);
    self->near = (thinning){.stride = stride_for(self, fmin(paths, pairs))};
    self->far = (thinning){.stride = self->counts_far ? 1 : stride_for(self, pairs)};
    self->choices->sampled |= self->near.stride > 1 || self->far.stride > 1;
}

static rgm_status join_pairs(rgm_context *context, const rgm_pair_list *pairs,
                             rgm_toggle_graph *graph)
{
    RGM_FOR_POLLED (context, i, pairs->count) {
        if (!rgm_toggle_has(graph, pairs->ends[2 * i], pairs->ends[2 * i + 1])) {
            RGM_TRY(rgm_toggle_add(context, graph, pairs->ends[2 * i], pairs->ends[2 * i + 1]));
        }
    }
    return RGM_OK;
}

static rgm_status list_network(lister *self, const rgm_network *network)
{
    rgm_context *context = self->context;
    const rgm_ergm_space *space = network->space;
    RGM_OWNED(rgm_toggle_graph) graph = NULL;
    RGM_OWNED(rgm_toggle_graph) empty = NULL;
    RGM_OWNED(rgm_toggle_graph) listed = NULL;
    RGM_TRY(rgm_toggle_graph_from(context, network->graph, &graph));
    if (space->reads_reverse) {
        RGM_TRY(rgm_toggle_graph_new(context, space->n, true, space->modes, &empty));
    }
    if (network->missing.count + space->special.count > 0) {
        RGM_TRY(rgm_toggle_graph_new(context, space->n, false, NULL, &listed));
        RGM_TRY(join_pairs(context, &network->missing, listed));
        RGM_TRY(join_pairs(context, &space->special, listed));
    }
    RGM_POOL(pool);
    self->network = network;
    self->space = space;
    self->graph = graph;
    self->empty = empty;
    self->listed = listed;
    self->vectors = rgm_pool_zeroed(context, &pool, 8 * self->size, sizeof(double));
    self->ranks = rgm_pool_array(context, &pool, space->n, sizeof(uint32_t));
    self->marks = rgm_pool_zeroed(context, &pool, space->n, sizeof(uint32_t));
    self->taken = rgm_pool_zeroed(context, &pool, space->classes.count, sizeof(uint64_t));
    RGM_TRY(rgm_ergm_fix_terms(context, space, self->choices->coefficients, &pool, &self->terms));
    RGM_FOR_POLLED (context, rank, space->n) {
        self->ranks[space->classes.members[rank]] = (uint32_t)rank;
    }
    plan(self);
    for (uint64_t own = 0; own < space->classes.count; own++) {
        if (self->batched) {
            double left = 1 - (double)space->classes.starts[own] / (double)space->n;
            RGM_TRY(rgm_progress(context, "going over the pairs", 1 - left * left));
        }
        RGM_TRY(list_class(self, own));
    }
    return RGM_OK;
}

rgm_status rgm_visit_choices(rgm_context *context, rgm_choices *choices, rgm_choice_visitor *visit,
                             void *user)
{
    if (!choices->complete) {
        const rgm_ergm_problem *problem = choices->problem;
        lister self = {context, choices, visit, user, .size = problem->count + 1};
        rgm_forget_choices(choices);
        for (size_t i = 0; i < problem->network_count; i++) {
            RGM_TRY(list_network(&self, &problem->networks[i]));
        }
        choices->complete = !self.batched;
    }
    return visit(context, choices, user);
}
