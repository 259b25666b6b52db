/* Holme and Kim (2002): preferential attachment with triadic closure. Start from the complete graph
 * on m+1 nodes. Each later node picks m distinct earlier ones. Its first pick is preferential: in
 * proportion to degree before this step, among the nodes not yet picked. Each further one is, with
 * probability p, a uniform unpicked neighbour of the last preferential pick, and is otherwise
 * preferential. For p = 0 it is Barabasi-Albert.
 *
 * A node has at least m neighbours, so some are always unpicked, and both steps draw until they
 * find one. */
#include "core/arguments.h"
#include "core/pace.h"
#include "model/order.h"
#include "model/theory.h"

#include <stdlib.h>

enum {
    N,
    M,
    P,
    ORDER
};

enum {
    FIRST_CAPACITY = 4 /* Of a list of citers. It doubles whenever it is full. */
};

/* A node's neighbours are its own picks, which the edges list, and the later nodes that cite it. */
typedef struct {
    uint64_t first_citer; /* In the arena. */
    uint32_t citers;
    rgm_node picked_by; /* The last node that picked it. */
} node_state;

typedef struct {
    rgm_context *context;
    uint64_t m;
    rgm_node *ends;
    uint64_t edges; /* Before this step. */
    node_state *nodes;
    rgm_node *arena;
    size_t used, capacity;
    rgm_stream stream;
} growth;

static void clear_growth(growth *self)
{
    free(self->arena);
}

static rgm_node draw_neighbor(growth *self, rgm_node node)
{
    const node_state *own = &self->nodes[node];
    uint64_t m = self->m;
    uint64_t place = rgm_random_below(&self->stream, m + own->citers);
    if (place >= m) {
        return self->arena[own->first_citer + place - m];
    }
    if (node <= m) { /* The others of the complete graph. */
        return (rgm_node)(place + (place >= node));
    }
    return self->ends[2 * (node * m - m * (m + 1) / 2 + place) + 1];
}

static void pick_for(growth *self, rgm_node newcomer, double p)
{
    rgm_node *ends = self->ends + 2 * self->edges;
    rgm_node anchor = 0;
    for (uint64_t i = 0; i < self->m; i++) {
        bool closes = i > 0 && rgm_random_unit(&self->stream) < p;
        rgm_node pick;
        do {
            pick = closes ? draw_neighbor(self, anchor)
                          : self->ends[rgm_random_below(&self->stream, 2 * self->edges)];
        } while (self->nodes[pick].picked_by == newcomer);
        self->nodes[pick].picked_by = newcomer;
        anchor = closes ? anchor : pick;
        ends[2 * i] = newcomer;
        ends[2 * i + 1] = pick;
    }
}

static rgm_status add_citer(growth *self, node_state *node, rgm_node citer)
{
    uint64_t count = node->citers;
    if (count == 0 || (count >= FIRST_CAPACITY && (count & (count - 1)) == 0)) {
        uint64_t room = rgm_max(FIRST_CAPACITY, 2 * count);
        RGM_TRY(rgm_reserve(self->context, &self->arena, &self->capacity, self->used + room,
                            sizeof *self->arena));
        memcpy(self->arena + self->used, self->arena + node->first_citer, count * sizeof(rgm_node));
        node->first_citer = self->used;
        self->used += room;
    }
    self->arena[node->first_citer + node->citers++] = citer;
    return RGM_OK;
}

static uint64_t edge_count(uint64_t n, uint64_t m)
{
    return n <= m ? rgm_pair_count(n, 0) : rgm_pair_count(m, 0) + (n - m) * m;
}

static rgm_status draw(rgm_context *context, const rgm_blocks *blocks, rgm_edge_list *edges)
{
    const rgm_model *model = blocks->model;
    uint64_t m = rgm_min(model->arguments[M].integer, model->n);
    RGM_POOL(pool);
    __attribute__((cleanup(clear_growth))) growth self = {
        context, m, .nodes = rgm_pool_zeroed(context, &pool, model->n, sizeof(node_state))};
    RGM_TRY(pool.status);
    RGM_TRY(rgm_edge_list_extend(context, edges, edge_count(model->n, m), &self.ends));
    rgm_stream_open(&self.stream, context, blocks->key, 0);
    uint64_t reported = 0;
    for (rgm_node node = 0; node < model->n; node++) {
        if (self.edges - reported >= RGM_STEPS_PER_POLL / 8) {
            reported = self.edges;
            RGM_TRY(rgm_progress(context, "sampling", (double)reported / (double)edges->count));
        }
        for (rgm_node other = 0; node <= m && other < node; other++, self.edges++) {
            self.ends[2 * self.edges] = node;
            self.ends[2 * self.edges + 1] = other;
        }
        if (node > m) {
            pick_for(&self, node, model->arguments[P].real);
            for (uint64_t end = self.edges + m; self.edges < end; self.edges++) {
                RGM_TRY(add_citer(&self, &self.nodes[self.ends[2 * self.edges + 1]], node));
            }
        }
    }
    return RGM_OK;
}

static rgm_status theory(rgm_context *context, const rgm_model *model,
                         const rgm_theory_options *options, rgm_result *result)
{
    (void)context, (void)options;
    uint64_t m = model->arguments[M].integer;
    if (model->n - 1 <= m) {
        rgm_put_fixed_degree(result, "degrees", RGM_EXACT, model->n - 1);
    } else {
        /* A uniform neighbour of a preferential pick is itself nearly a preferential pick. */
        rgm_put_figure(result, "tail_exponent", RGM_ASYMPTOTIC, 3);
    }
    return RGM_OK;
}

static rgm_status construct(rgm_context *context, const rgm_argument *arguments, uint32_t flags,
                            rgm_model **model)
{
    RGM_TRY(rgm_model_holme_kim(context, arguments[N].integer, arguments[M].integer,
                                arguments[P].real, flags, model));
    return rgm_model_take_order(context, arguments[ORDER], model);
}

const rgm_model_type rgm_holme_kim_type = {
    .name = "holme-kim",
    .summary = "preferential attachment in which new nodes also close triangles",
    .example = "holme-kim n=200 m=3 p=0.5",
    .parameters = {{"n", RGM_KIND_INTEGER, "the number of nodes"},
                   {"m", RGM_KIND_INTEGER, "the edges that each new node brings"},
                   {"p", RGM_KIND_REAL,
                    "the chance that an edge after the first closes a triangle"},
                   RGM_ORDER_PARAMETER("the nodes in order of arrival (default 0, 1, 2, ...)")},
    .traits = RGM_TRAIT_COSTLY_FIT,
    .construct = construct,
    .draw = draw,
    .theory = theory,
};

rgm_status rgm_model_holme_kim(rgm_context *context, uint64_t n, uint64_t m, double p,
                               uint32_t flags, rgm_model **model)
{
    RGM_OUTPUT(context, model);
    if (m == 0) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "m is 0; it must be at least 1");
    }
    RGM_TRY(rgm_check_probability(context, "p", p));
    rgm_argument arguments[RGM_MOST_PARAMETERS] = {rgm_integer_argument(n), rgm_integer_argument(m),
                                                   rgm_real_argument(p)};
    RGM_TRY(rgm_model_new(context, &rgm_holme_kim_type, n, flags, arguments, model));
    (*model)->expected_edges = (double)edge_count(n, m);
    return RGM_OK;
}
