#include "fit/growth/citations.h"

#include "core/pace.h"
#include "numeric/sort.h"

enum {
    UNSEEN,
    OPEN,
    PLACED
};

typedef struct {
    rgm_node node;
    uint32_t followed; /* How many of its arcs the search has followed. */
} frame;

typedef struct {
    const rgm_adjacency *cited;
    uint8_t *states;
    frame *stack;
    uint32_t *out_degrees;
    uint64_t placed, work;
} placing;

/* A depth-first search, which places each node when it leaves it. */
static rgm_status place_from(rgm_context *context, placing *self, rgm_node root,
                             rgm_citations *citations)
{
    self->stack[0] = (frame){root};
    self->states[root] = OPEN;
    for (uint64_t depth = 1; depth > 0;) {
        frame *top = &self->stack[depth - 1];
        if (top->followed == rgm_degree(self->cited, top->node)) {
            self->states[top->node] = PLACED;
            self->out_degrees[self->placed] = (uint32_t)rgm_min(top->followed, self->placed);
            citations->arcs += self->out_degrees[self->placed++];
            depth--;
        } else {
            rgm_node target = rgm_row(self->cited, top->node)[top->followed++];
            citations->arcs_against_order += self->states[target] == OPEN;
            if (self->states[target] == UNSEEN) {
                self->states[target] = OPEN;
                self->stack[depth++] = (frame){target};
            }
        }
        RGM_TRY(rgm_spend(context, &self->work, 1));
    }
    return RGM_OK;
}

rgm_status rgm_order_citations(rgm_context *context, const rgm_graph *graph, rgm_pool *pool,
                               rgm_citations *citations)
{
    uint64_t n = graph->n;
    RGM_POOL(scratch);
    uint64_t *in_degrees;
    placing self = {.out_degrees = rgm_pool_array(context, pool, n, sizeof *self.out_degrees)};
    RGM_TRY(pool->status);
    RGM_TRY(rgm_graph_simple(context, graph, RGM_OUT, &self.cited));
    RGM_TRY(rgm_simple_degrees(context, graph, RGM_IN, &scratch, &in_degrees));
    self.states = rgm_pool_zeroed(context, &scratch, n, sizeof *self.states);
    self.stack = rgm_pool_array(context, &scratch, n, sizeof *self.stack);
    rgm_entry *roots = rgm_pool_array(context, &scratch, 2 * n, sizeof *roots);
    RGM_TRY(scratch.status);
    RGM_FOR_POLLED (context, node, n) {
        roots[node] = (rgm_entry){n - in_degrees[node], .integer = node};
    }
    RGM_TRY(rgm_sort_entries(context, roots, roots + n, n));
    *citations = (rgm_citations){.n = n, .out_degrees = self.out_degrees};
    RGM_FOR_POLLED (context, i, n) {
        if (self.states[roots[i].integer] == UNSEEN) {
            RGM_TRY(place_from(context, &self, (rgm_node)roots[i].integer, citations));
        }
    }
    return RGM_OK;
}

typedef struct {
    uint32_t in_degree;
    rgm_node last_citer;
} paper;

/* A pick copies the target of an earlier arc, or is a uniform earlier node. Which of the two it is
 * follows from the weights that the node has not yet picked, and only then is a repeat drawn again.
 * Otherwise a small `a` would keep drawing the same few hubs. */
static rgm_status draw(rgm_context *context, const rgm_blocks *blocks, rgm_edge_list *edges)
{
    const rgm_citations *law = blocks->model->state;
    double a = blocks->model->arguments[0].real;
    RGM_POOL(pool);
    paper *papers = rgm_pool_zeroed(context, &pool, law->n, sizeof *papers);
    RGM_TRY(pool.status);
    RGM_TRY(rgm_edge_list_reserve(context, edges, law->arcs + 1));
    rgm_node *ends = edges->ends;
    edges->count = law->arcs;
    rgm_stream stream;
    rgm_stream_open(&stream, context, blocks->key, 0);
    uint64_t work = 0;
    for (uint64_t node = 1, arc = 0; node < law->n; node++) {
        uint64_t earlier_arcs = arc;
        uint64_t arcs_left = arc;
        for (uint64_t pick = 0; pick < law->out_degrees[node]; pick++, arc++) {
            double weight = (double)arcs_left + a * (double)(node - pick);
            bool copies = rgm_random_unit(&stream) * weight < (double)arcs_left;
            rgm_node target;
            do {
                uint64_t index = rgm_random_below(&stream, copies ? earlier_arcs : node);
                target = copies ? ends[2 * index + 1] : (rgm_node)index;
                RGM_TRY(rgm_spend(context, &work, 1));
            } while (papers[target].last_citer == node);
            arcs_left -= papers[target].in_degree++;
            papers[target].last_citer = ends[2 * arc] = (rgm_node)node;
            ends[2 * arc + 1] = target;
        }
    }
    return RGM_OK;
}

/* It has no spec, and so no place in the registry. */
static const rgm_model_type citations_type = {
    .name = "citations", .parameters = {{"a", RGM_KIND_REAL}}, .flags = RGM_DIRECTED, .draw = draw};

rgm_status rgm_model_citations(rgm_context *context, const rgm_citations *citations, double a,
                               rgm_model **model)
{
    rgm_argument argument = rgm_real_argument(a);
    RGM_TRY(rgm_model_new(context, &citations_type, citations->n, RGM_DIRECTED, &argument, model));
    (*model)->state = citations;
    (*model)->expected_edges = (double)citations->arcs;
    return RGM_OK;
}
