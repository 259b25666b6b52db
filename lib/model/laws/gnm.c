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

static rgm_split split_of(const rgm_blocks *blocks)
{
    const rgm_model *model = blocks->model;
    return (rgm_split){.key = blocks->key,
                       .positions = rgm_pair_count(model->n, model->flags),
                       .chosen = model->arguments[M].integer,
                       .blocks = model->blocks,
                       .first = blocks->first,
                       .count = blocks->count};
}

static uint64_t count_edges(const rgm_context *context, const rgm_blocks *blocks)
{
    rgm_split split = split_of(blocks);
    return rgm_split_count(context, &split);
}

typedef struct {
    rgm_pairs pairs;
    rgm_edge_list *edges;
} destination;

static rgm_status draw_block(rgm_context *context, void *user, rgm_stream *stream, rgm_span span,
                             uint64_t count)
{
    destination *to = user;
    return rgm_choose_pairs(context, stream, &to->pairs, span, count, to->edges);
}

static rgm_status draw(rgm_context *context, const rgm_blocks *blocks, rgm_edge_list *edges)
{
    rgm_split split = split_of(blocks);
    destination to = {rgm_pairs_within(0, blocks->model->n, blocks->model->flags), edges};
    return rgm_split_visit(context, &split, draw_block, &to);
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
