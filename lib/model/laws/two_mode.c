/* Random two-mode (bipartite) graphs. Nodes 0 to n1-1 are the first mode and the next n2 the
 * second, and every edge joins the two. There are three laws:
 * - with p, each of the n1 n2 pairs is an edge independently;
 * - with m, the graph is uniform over those with m edges;
 * - with each mode's degrees, it is uniform over the 0/1 matrices with those margins. */
#include "model/laws/two_mode.h"

#include "core/arguments.h"
#include "core/pace.h"
#include "model/kernels/fixed_degrees.h"
#include "model/kernels/split.h"
#include "model/kernels/tiles.h"
#include "rewire/exact/pairing.h"

static rgm_pairs pairs_of(const rgm_model *model)
{
    uint64_t n1 = model->arguments[RGM_TWO_MODE_N1].integer;
    return rgm_pairs_between(0, n1, (rgm_node)n1, model->n - n1);
}

static rgm_status draw_edges(rgm_context *context, const rgm_blocks *blocks, rgm_edge_list *edges)
{
    const rgm_model *model = blocks->model;
    return rgm_draw_uniform_pairs(context, blocks, pairs_of(model),
                                  model->arguments[RGM_TWO_MODE_M].integer, edges);
}

static uint64_t count_edges(const rgm_context *context, const rgm_blocks *blocks)
{
    const rgm_model *model = blocks->model;
    return rgm_count_uniform_pairs(context, blocks, pairs_of(model).count,
                                   model->arguments[RGM_TWO_MODE_M].integer);
}

/* The same graphs as arcs from the first mode to the second. */
static rgm_status as_arcs(rgm_context *context, const rgm_argument *arguments, rgm_pool *pool,
                          rgm_degrees *degrees)
{
    const rgm_argument *first = &arguments[RGM_TWO_MODE_DEGREES];
    const rgm_argument *second = &arguments[RGM_TWO_MODE_SECOND_DEGREES];
    uint64_t n = first->length + second->length;
    uint64_t *out = rgm_pool_zeroed(context, pool, n, sizeof *out);
    uint64_t *in = rgm_pool_zeroed(context, pool, n, sizeof *in);
    RGM_TRY(pool->status);
    RGM_TRY(rgm_copy_polled(context, out, first->integers, first->length * sizeof *out));
    RGM_TRY(rgm_copy_polled(context, in + first->length, second->integers,
                            second->length * sizeof *in));
    rgm_status status = rgm_degrees_read(context, n, out, in, RGM_DIRECTED, degrees);
    if (status == RGM_ERROR_ARGUMENT) {
        return RGM_FAIL(context, status,
                        "%s (taking degrees as out-degrees, and second-degrees as in-degrees)",
                        context->error);
    }
    return status;
}

static rgm_status draw_degrees(rgm_context *context, const rgm_blocks *blocks, rgm_edge_list *edges)
{
    RGM_POOL(pool);
    rgm_degrees degrees;
    bool sampled;
    RGM_TRY(as_arcs(context, blocks->model->arguments, &pool, &degrees));
    RGM_TRY(rgm_sample_exactly(context, &degrees, edges, &sampled));
    return sampled ? RGM_OK : rgm_draw_fixed_degrees(context, blocks, edges);
}

static rgm_status construct(rgm_context *context, const rgm_argument *arguments, uint32_t flags,
                            rgm_model **model)
{
    uint32_t given = 0;
    for (uint32_t i = 0; i <= RGM_TWO_MODE_ORDER; i++) {
        given |= (uint32_t)arguments[i].given << i;
    }
    const uint32_t sizes = 1 << RGM_TWO_MODE_N1 | 1 << RGM_TWO_MODE_N2;
    uint64_t n1 = arguments[RGM_TWO_MODE_N1].integer;
    uint64_t n2 = arguments[RGM_TWO_MODE_N2].integer;
    const rgm_argument *first = &arguments[RGM_TWO_MODE_DEGREES];
    const rgm_argument *second = &arguments[RGM_TWO_MODE_SECOND_DEGREES];
    if ((given & ~sizes) == (1 << RGM_TWO_MODE_DEGREES | 1 << RGM_TWO_MODE_SECOND_DEGREES)) {
        if ((arguments[RGM_TWO_MODE_N1].given && n1 != first->length) ||
            (arguments[RGM_TWO_MODE_N2].given && n2 != second->length)) {
            return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                            "degrees has %" PRIu64 " values and second-degrees %" PRIu64
                            "; n1 and n2 must be those, or be left out",
                            first->length, second->length);
        }
        return rgm_model_two_mode_degrees(context, first->length, first->integers, second->length,
                                          second->integers, flags, model);
    }
    given &= ~(1U << RGM_TWO_MODE_ORDER);
    if (given == (sizes | 1 << RGM_TWO_MODE_P)) {
        RGM_TRY(rgm_model_two_mode(context, n1, n2, arguments[RGM_TWO_MODE_P].real, flags, model));
    } else if (given == (sizes | 1 << RGM_TWO_MODE_M)) {
        RGM_TRY(rgm_model_two_mode_edges(context, n1, n2, arguments[RGM_TWO_MODE_M].integer, flags,
                                         model));
    } else {
        return RGM_FAIL(
            context, RGM_ERROR_ARGUMENT,
            "two-mode needs n1, n2 and either p or m, as in 'two-mode n1=30 n2=50 p=0.1'; "
            "or else only degrees and second-degrees");
    }
    return rgm_order_modes(context, arguments[RGM_TWO_MODE_ORDER], n1, model);
}

/* The three laws have one name and one list of parameters, but each has its own operations. */
#define TWO_MODE_TYPE                                                                              \
    .name = "two-mode",                                                                            \
    .summary = "two modes of nodes, with a given probability, number of edges or degrees",         \
    .example = "two-mode n1=60 n2=140 p=0.05",                                                     \
    .parameters = {{"n1", RGM_KIND_INTEGER, "the number of nodes in the first mode", true},        \
                   {"n2", RGM_KIND_INTEGER, "the number in the second", true},                     \
                   {"p", RGM_KIND_REAL, "the probability of each edge between the modes", true},   \
                   {"m", RGM_KIND_INTEGER, "in place of p, the number of edges", true},            \
                   {"degrees", RGM_KIND_INTEGERS,                                                  \
                    "in place of all those, the first mode's degrees", true},                      \
                   {"second-degrees", RGM_KIND_INTEGERS, "and the second mode's", true},           \
                   RGM_MODE_ORDER_PARAMETER},                                                      \
    .construct = construct

const rgm_model_type rgm_two_mode_type = {TWO_MODE_TYPE, .traits = RGM_TRAIT_UNIFORM_GIVEN_EDGES,
                                          .draw = rgm_draw_tiles, .count = rgm_count_candidates,
                                          .theory = rgm_two_mode_theory};

static const rgm_model_type edges_type = {TWO_MODE_TYPE, .draw = draw_edges, .count = count_edges,
                                          .theory = rgm_two_mode_theory};

static const rgm_model_type degrees_type = {
    TWO_MODE_TYPE, .traits = RGM_TRAIT_CHAIN | RGM_TRAIT_FIXED_DEGREES | RGM_TRAIT_PER_NODE,
    .draw = draw_degrees, .theory = rgm_two_mode_degrees_theory};

rgm_status rgm_check_mode_sizes(rgm_context *context, uint64_t n1, uint64_t n2)
{
    if (n1 > UINT32_MAX || n2 > UINT32_MAX - n1) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "n1 is %" PRIu64 " and n2 is %" PRIu64
                        "; their sum must be at most %" PRIu32,
                        n1, n2, UINT32_MAX);
    }
    return RGM_OK;
}

rgm_status rgm_set_model_modes(rgm_context *context, rgm_model *model, uint64_t n1)
{
    RGM_OWNED(rgm_nodes) nodes = NULL;
    RGM_TRY(rgm_nodes_new(context, &nodes));
    RGM_TRY(rgm_nodes_reserve_modes(context, nodes, model->n));
    RGM_FOR_POLLED (context, place, model->n) {
        nodes->modes[model->order ? model->order[place] : place] = place >= n1;
    }
    rgm_nodes_free(model->nodes);
    model->nodes = RGM_TAKE(nodes);
    return RGM_OK;
}

rgm_status rgm_order_modes(rgm_context *context, rgm_argument order, uint64_t n1, rgm_model **model)
{
    RGM_TRY(rgm_model_take_order(context, order, model));
    RGM_OWNED(rgm_model) made = RGM_TAKE(*model);
    if (order.given) {
        RGM_TRY(rgm_set_model_modes(context, made, n1));
    }
    *model = RGM_TAKE(made);
    return RGM_OK;
}

rgm_status rgm_model_two_mode(rgm_context *context, uint64_t n1, uint64_t n2, double p,
                              uint32_t flags, rgm_model **model)
{
    RGM_OUTPUT(context, model);
    RGM_TRY(rgm_check_mode_sizes(context, n1, n2));
    RGM_TRY(rgm_check_probability(context, "p", p));
    rgm_argument arguments[RGM_MOST_PARAMETERS] = {rgm_integer_argument(n1),
                                                   rgm_integer_argument(n2), rgm_real_argument(p)};
    RGM_OWNED(rgm_model) made = NULL;
    RGM_TRY(rgm_model_new(context, &rgm_two_mode_type, n1 + n2, flags, arguments, &made));
    RGM_TRY(rgm_set_model_modes(context, made, n1));
    rgm_tiling *tiling = rgm_pool_zeroed(context, &made->memory, 1, sizeof *tiling);
    RGM_TRY(made->memory.status);
    RGM_TILER(tiler);
    rgm_tile all = {{0, (rgm_node)n1}, {(rgm_node)n1, (rgm_node)n2}, p, p};
    RGM_TRY(rgm_tiler_add(context, &tiler, &all));
    RGM_TRY(rgm_tiler_finish(context, &tiler, tiling, made));
    made->expected_edges = (double)(n1 * n2) * p;
    *model = RGM_TAKE(made);
    return RGM_OK;
}

rgm_status rgm_model_two_mode_edges(rgm_context *context, uint64_t n1, uint64_t n2, uint64_t m,
                                    uint32_t flags, rgm_model **model)
{
    RGM_OUTPUT(context, model);
    RGM_TRY(rgm_check_mode_sizes(context, n1, n2));
    if (m > n1 * n2) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "m is %" PRIu64 "; it must be from 0 to n1 n2 = %" PRIu64, m, n1 * n2);
    }
    rgm_argument arguments[RGM_MOST_PARAMETERS] = {
        rgm_integer_argument(n1),
        rgm_integer_argument(n2), [RGM_TWO_MODE_M] = rgm_integer_argument(m)};
    RGM_OWNED(rgm_model) made = NULL;
    RGM_TRY(rgm_model_new(context, &edges_type, n1 + n2, flags, arguments, &made));
    RGM_TRY(rgm_set_model_modes(context, made, n1));
    made->expected_edges = (double)m;
    made->blocks = rgm_block_count((double)m);
    *model = RGM_TAKE(made);
    return RGM_OK;
}

rgm_status rgm_model_two_mode_degrees(rgm_context *context, uint64_t n1, const uint64_t *degrees,
                                      uint64_t n2, const uint64_t *second_degrees, uint32_t flags,
                                      rgm_model **model)
{
    RGM_OUTPUT(context, model);
    RGM_TRY(rgm_check_mode_sizes(context, n1, n2));
    if (n1 > 0) {
        RGM_REQUIRE(context, degrees);
    }
    if (n2 > 0) {
        RGM_REQUIRE(context, second_degrees);
    }
    rgm_argument arguments[RGM_MOST_PARAMETERS] = {
        [RGM_TWO_MODE_DEGREES] = {.given = true, .integers = degrees, .length = n1},
        [RGM_TWO_MODE_SECOND_DEGREES] = {.given = true, .integers = second_degrees, .length = n2}};
    RGM_OWNED(rgm_model) made = NULL;
    RGM_TRY(rgm_model_new(context, &degrees_type, n1 + n2, flags, arguments, &made));
    RGM_TRY(rgm_set_model_modes(context, made, n1));
    RGM_POOL(pool);
    rgm_degrees arcs;
    RGM_EDGE_LIST(start);
    RGM_TRY(as_arcs(context, arguments, &pool, &arcs));
    RGM_TRY(rgm_realize(context, &arcs, &start));
    RGM_TRY(rgm_set_fixed_degrees(context, made, start.count, NULL, start.ends));
    *model = RGM_TAKE(made);
    return RGM_OK;
}
