/* Newman-Watts: a ring in which each node has k neighbours in all, and for each of its nk/2 edges,
 * with probability p, one shortcut (Newman and Watts 1999). A shortcut is a uniform pair of nodes
 * that are not yet joined, and is left out if there is none. With RGM_LOOPS and RGM_MULTI its ends
 * are independent uniform nodes. With RGM_DIRECTED the ring's arcs go forward, and a shortcut is an
 * ordered pair.
 *
 * Numbering the ring's edges on past j = k/2 (see ring.h) numbers every other pair too. So the
 * shortcuts are a uniform subset, of binomial size, of the numbers after the ring's. */
#include "core/arguments.h"
#include "model/kernels/ring.h"
#include "model/kernels/split.h"
#include "model/theory/ring_theory.h"
#include "numeric/special.h"
#include "random/binomial.h"

#include <math.h>

enum {
    FOR_NUMBER = 2 /* After the two purposes of the split. */
};

static uint64_t free_pairs(const rgm_model *model)
{
    return rgm_pair_count(model->n, model->flags & RGM_DIRECTED) - rgm_ring_edges(model);
}

/* The ring's blocks come first, and then the shortcuts'. */
static uint64_t ring_blocks(const rgm_model *model)
{
    return rgm_block_count((double)rgm_ring_edges(model));
}

static rgm_pair_span ring_span(const rgm_blocks *blocks)
{
    uint64_t edges = rgm_ring_edges(blocks->model);
    uint64_t shares = ring_blocks(blocks->model);
    uint64_t first = rgm_share_start(edges, rgm_min(blocks->first, shares), shares);
    uint64_t end = rgm_share_start(edges, rgm_min(blocks->first + blocks->count, shares), shares);
    return (rgm_pair_span){first, end - first};
}

/* With RGM_MULTI the split chooses the ring's edges that get a shortcut. */
static rgm_split shortcut_split(const rgm_context *context, const rgm_blocks *blocks)
{
    const rgm_model *model = blocks->model;
    uint64_t before = ring_blocks(model);
    uint64_t first = rgm_max(blocks->first, before);
    rgm_stream stream;
    rgm_stream_open(&stream, context, rgm_key_for(blocks->key, FOR_NUMBER), 0);
    uint64_t wanted = rgm_random_binomial(&stream, rgm_ring_edges(model), rgm_ring_p(model));
    uint64_t positions = model->flags & RGM_MULTI ? rgm_ring_edges(model) : free_pairs(model);
    return (rgm_split){.key = blocks->key,
                       .positions = positions,
                       .chosen = rgm_min(wanted, positions),
                       .blocks = model->blocks - before,
                       .first = first - before,
                       .count = rgm_max(blocks->first + blocks->count, before) - first};
}

static uint64_t count_edges(const rgm_context *context, const rgm_blocks *blocks)
{
    rgm_split split = shortcut_split(context, blocks);
    return ring_span(blocks).size + rgm_split_count(context, &split);
}

typedef struct {
    const rgm_model *model;
    rgm_edge_list *edges;
} destination;

static rgm_status add_any_pairs(rgm_context *context, void *user, rgm_stream *stream,
                                rgm_pair_span span, uint64_t count)
{
    (void)span;
    const destination *to = user;
    RGM_TRY(rgm_edge_list_reserve(context, to->edges, count));
    for (uint64_t i = 0; i < count; i++) {
        rgm_node source = (rgm_node)rgm_random_below(stream, to->model->n);
        rgm_node target = (rgm_node)rgm_random_below(stream, to->model->n);
        RGM_TRY(rgm_edge_list_add(context, to->edges, source, target));
    }
    return RGM_OK;
}

/* Turns each (j, u) into (u, u+j mod n). */
RGM_KERNEL(void, step_forward, (n, ends, count), rgm_node n, rgm_node *ends, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        rgm_node j = ends[2 * i];
        rgm_node u = ends[2 * i + 1];
        ends[2 * i] = u;
        ends[2 * i + 1] = u + j - (j < n - u ? 0 : n);
    }
}

static rgm_status add_free_pairs(rgm_context *context, void *user, rgm_stream *stream,
                                 rgm_pair_span span, uint64_t count)
{
    const destination *to = user;
    uint64_t n = to->model->n;
    rgm_pairs steps_and_nodes = rgm_pairs_between(1, n - 1, 0, n);
    span.first += rgm_ring_edges(to->model);
    RGM_TRY(rgm_choose_pairs(context, stream, &steps_and_nodes, span, count, to->edges));
    if (count > 0) {
        step_forward[context->isa]((rgm_node)n, to->edges->ends + 2 * (to->edges->count - count),
                                   count);
    }
    return RGM_OK;
}

static rgm_status draw(rgm_context *context, const rgm_blocks *blocks, rgm_edge_list *edges)
{
    const rgm_model *model = blocks->model;
    rgm_pair_span ring = ring_span(blocks);
    rgm_node *ends;
    RGM_TRY(rgm_edge_list_extend(context, edges, ring.size, &ends));
    rgm_write_ring(context, model->n, ring.first, ring.size, ends);
    rgm_split split = shortcut_split(context, blocks);
    return rgm_split_visit(context, &split,
                           model->flags & RGM_MULTI ? add_any_pairs : add_free_pairs,
                           &(destination){model, edges});
}

static bool may_run_out(const rgm_model *model)
{
    return !(model->flags & RGM_MULTI) && free_pairs(model) < rgm_ring_edges(model);
}

/* E min(X, F) = E[X; X <= F] + F P(X > F), for X binomial with M trials. */
static double expected_shortcuts(const rgm_model *model)
{
    double p = rgm_ring_p(model);
    double trials = (double)rgm_ring_edges(model);
    if (!may_run_out(model)) {
        return trials * p;
    }
    double room = (double)free_pairs(model);
    double excess = (double)(rgm_ring_edges(model) - free_pairs(model));
    return room > 0 ? trials * p * rgm_beta_tail(p, room, excess) +
                          room * rgm_beta_cdf(p, room + 1, excess)
                    : 0;
}

static double off_ring_probability(const rgm_model *model)
{
    if (!(model->flags & RGM_MULTI)) {
        return expected_shortcuts(model) / (double)rgm_max(free_pairs(model), 1);
    }
    double each =
        rgm_ring_p(model) * (model->flags & RGM_DIRECTED ? 1 : 2) / pow((double)model->n, 2);
    return -expm1((double)rgm_ring_edges(model) * log1p(-each));
}

static double edge_probability(const rgm_model *model, rgm_node source, rgm_node target)
{
    bool directed = model->flags & RGM_DIRECTED;
    uint64_t steps = rgm_ring_steps(model->n, source, target);
    if (2 * (directed ? steps : rgm_min(steps, model->n - steps)) <= rgm_ring_k(model)) {
        return 1;
    }
    return off_ring_probability(model);
}

static uint64_t ring_degree(const rgm_model *model)
{
    return rgm_ring_k(model) / (model->flags & RGM_DIRECTED ? 2 : 1);
}

/* The chance of a shortcut to each node that could have one. With RGM_MULTI they are as if
 * countless, which makes the degree Poisson. */
static double shortcut_share(const rgm_model *model, uint64_t *partners)
{
    *partners = model->flags & RGM_MULTI ? UINT64_C(1) << 53 : model->n - 1 - ring_degree(model);
    double ends = expected_shortcuts(model) * (model->flags & RGM_DIRECTED ? 1 : 2);
    return fmin(ends / (double)model->n / (double)rgm_max(*partners, 1), 1);
}

static double degree_probability(const void *user, uint64_t degree)
{
    uint64_t partners;
    double p = shortcut_share(user, &partners);
    return exp(rgm_log_binomial_probability(degree - ring_degree(user), partners, p));
}

static rgm_status theory(rgm_context *context, const rgm_model *model,
                         const rgm_theory_options *options, rgm_result *result)
{
    double p = rgm_ring_p(model);
    if (!may_run_out(model)) {
        rgm_put_figure(result, "edges_sd", RGM_EXACT, sqrt(expected_shortcuts(model) * (1 - p)));
    }
    rgm_put_figure(result, "shortcuts", RGM_EXACT, expected_shortcuts(model));
    if (options->flags & RGM_THEORY_PAIR) {
        rgm_put_figure(result, "edge_probability", RGM_EXACT,
                       edge_probability(model, options->source, options->target));
    }
    double off_ring = off_ring_probability(model);
    off_ring *= model->flags & RGM_DIRECTED ? 2 - off_ring : 1;
    double strangers = (double)(model->n - 1 - rgm_ring_k(model));
    rgm_put_small_world(result, model,
                        (rgm_ring_pairs){1, off_ring, strangers * off_ring * (1 - off_ring), 1});

    uint64_t partners;
    double share = shortcut_share(model, &partners);
    double gained = share * (double)partners;
    rgm_degree_law law = rgm_bell_law(gained, sqrt(gained * (1 - share)));
    law.first += ring_degree(model);
    law.last += ring_degree(model);
    if (model->flags & RGM_DIRECTED) {
        RGM_TRY(rgm_put_degree_law(context, result, "in_degrees", RGM_ASYMPTOTIC, law,
                                   degree_probability, model, options));
    }
    return rgm_put_degree_law(context, result, "degrees", RGM_ASYMPTOTIC, law, degree_probability,
                              model, options);
}

static rgm_status construct(rgm_context *context, const rgm_argument *arguments, uint32_t flags,
                            rgm_model **model)
{
    return rgm_model_newman_watts(context, arguments[RGM_RING_N].integer,
                                  arguments[RGM_RING_K].integer, arguments[RGM_RING_P].real, flags,
                                  model);
}

const rgm_model_type rgm_newman_watts_type = {
    .name = "newman-watts",
    .summary = "a ring, plus uniform shortcuts",
    .example = "newman-watts n=200 k=6 p=0.1",
    .parameters = {{"n", RGM_KIND_INTEGER, "the number of nodes"},
                   {"k", RGM_KIND_INTEGER, "each node's ring neighbours in all: even, and below n"},
                   {"p", RGM_KIND_REAL, "the probability of a shortcut for each edge of the ring"}},
    .flags = RGM_DIRECTED | RGM_LOOPS | RGM_MULTI,
    .construct = construct,
    .draw = draw,
    .count = count_edges,
    .theory = theory,
};

rgm_status rgm_model_newman_watts(rgm_context *context, uint64_t n, uint64_t k, double p,
                                  uint32_t flags, rgm_model **model)
{
    RGM_OUTPUT(context, model);
    RGM_TRY(rgm_ring_model_new(context, &rgm_newman_watts_type, n, k, p, flags, model));
    rgm_model *made = *model;
    made->expected_edges = (double)rgm_ring_edges(made) + expected_shortcuts(made);
    /* Not from expected_edges, whose last bits depend on libm. */
    made->blocks = ring_blocks(made) + rgm_block_count((double)rgm_ring_edges(made) * p);
    return RGM_OK;
}
