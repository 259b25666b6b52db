/* G(n,M): uniform over the graphs with exactly m edges (Erdos and Renyi 1959).
 * RGM_DIRECTED and RGM_LOOPS change the set of pairs.
 *
 * The m edges are shared among blocks of pairs, and each block draws a uniform subset. */
#include "core/arguments.h"
#include "model/kernels/split.h"
#include "model/theory/erdos_renyi.h"

enum {
    N,
    M
};

static uint64_t count_edges(const rgm_context *context, const rgm_blocks *blocks)
{
    const rgm_model *model = blocks->model;
    return rgm_count_uniform_pairs(context, blocks, rgm_pair_count(model->n, model->flags),
                                   model->arguments[M].integer);
}

static rgm_status draw(rgm_context *context, const rgm_blocks *blocks, rgm_edge_list *edges)
{
    const rgm_model *model = blocks->model;
    return rgm_draw_uniform_pairs(context, blocks, rgm_pairs_within(0, model->n, model->flags),
                                  model->arguments[M].integer, edges);
}

static double log_probability_among(const rgm_model *model, uint64_t pairs, uint64_t edges)
{
    return rgm_log_hypergeometric(edges, pairs, rgm_pair_count(model->n, model->flags),
                                  model->arguments[M].integer);
}

static rgm_status theory(rgm_context *context, const rgm_model *model,
                         const rgm_theory_options *options, rgm_result *result)
{
    uint64_t pairs = rgm_pair_count(model->n, model->flags);
    rgm_erdos_renyi law = {.p = model->expected_edges / (double)rgm_max(pairs, 1),
                           .log_probability_among = log_probability_among};
    return rgm_put_erdos_renyi(context, model, &law, options, result);
}

static rgm_status construct(rgm_context *context, const rgm_argument *arguments, uint32_t flags,
                            rgm_model **model)
{
    return rgm_model_gnm(context, arguments[N].integer, arguments[M].integer, flags, model);
}

const rgm_model_type rgm_gnm_type = {
    .name = "gnm",
    .summary = "uniform over the graphs with m edges",
    .example = "gnm n=200 m=1000",
    .parameters = {{"n", RGM_KIND_INTEGER, "the number of nodes"},
                   {"m", RGM_KIND_INTEGER, "the number of edges"}},
    .flags = RGM_DIRECTED | RGM_LOOPS,
    .construct = construct,
    .draw = draw,
    .count = count_edges,
    .theory = theory,
};

rgm_status rgm_model_gnm(rgm_context *context, uint64_t n, uint64_t m, uint32_t flags,
                         rgm_model **model)
{
    RGM_OUTPUT(context, model);
    RGM_TRY(rgm_check_node_count(context, n));
    RGM_TRY(rgm_check_graph_flags(context, rgm_gnm_type.name, flags, rgm_gnm_type.flags));
    if (m > rgm_pair_count(n, flags)) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "m is %" PRIu64 "; with %" PRIu64 " nodes it must be from 0 to %" PRIu64, m,
                        n, rgm_pair_count(n, flags));
    }
    rgm_argument arguments[] = {rgm_integer_argument(n), rgm_integer_argument(m)};
    RGM_TRY(rgm_model_new(context, &rgm_gnm_type, n, flags, arguments, model));
    (*model)->expected_edges = (double)m;
    (*model)->blocks = rgm_block_count((double)m);
    return RGM_OK;
}
