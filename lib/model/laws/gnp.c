/* G(n,p): each of the N pairs is an edge independently with probability p (Gilbert 1959).
 * RGM_DIRECTED and RGM_LOOPS change the set of pairs.
 *
 * The pairs are cut into blocks. A block draws its number of edges from the binomial, and then a
 * uniform subset of that size. */
#include "core/arguments.h"
#include "model/kernels/pairs.h"
#include "model/theory/erdos_renyi.h"
#include "numeric/special.h"
#include "random/binomial.h"

enum {
    N,
    P
};

static uint64_t open_block(const rgm_context *context, const rgm_blocks *blocks, uint64_t block,
                           rgm_stream *stream, rgm_pair_span *span)
{
    const rgm_model *model = blocks->model;
    *span = rgm_block_span(rgm_pair_count(model->n, model->flags), block, model->blocks);
    rgm_stream_open(stream, context, blocks->key, block);
    return rgm_random_binomial(stream, span->size, model->arguments[P].real);
}

static uint64_t count_edges(const rgm_context *context, const rgm_blocks *blocks)
{
    uint64_t edges = 0;
    for (uint64_t i = 0; i < blocks->count; i++) {
        rgm_stream stream;
        rgm_pair_span span;
        edges += open_block(context, blocks, blocks->first + i, &stream, &span);
    }
    return edges;
}

static rgm_status draw(rgm_context *context, const rgm_blocks *blocks, rgm_edge_list *edges)
{
    rgm_pairs pairs = rgm_pairs_within(0, blocks->model->n, blocks->model->flags);
    for (uint64_t i = 0; i < blocks->count; i++) {
        rgm_stream stream;
        rgm_pair_span span;
        uint64_t count = open_block(context, blocks, blocks->first + i, &stream, &span);
        RGM_TRY(rgm_choose_pairs(context, &stream, &pairs, span, count, edges));
    }
    return RGM_OK;
}

static double log_probability_among(const rgm_model *model, uint64_t pairs, uint64_t edges)
{
    return rgm_log_binomial_probability(edges, pairs, model->arguments[P].real);
}

static rgm_status theory(rgm_context *context, const rgm_model *model,
                         const rgm_theory_options *options, rgm_result *result)
{
    rgm_erdos_renyi law = {.p = model->arguments[P].real,
                           .independent = true,
                           .log_probability_among = log_probability_among};
    return rgm_put_erdos_renyi(context, model, &law, options, result);
}

static rgm_status construct(rgm_context *context, const rgm_argument *arguments, uint32_t flags,
                            rgm_model **model)
{
    return rgm_model_gnp(context, arguments[N].integer, arguments[P].real, flags, model);
}

const rgm_model_type rgm_gnp_type = {
    .name = "gnp",
    .summary = "each pair is an edge independently",
    .example = "gnp n=200 p=0.05",
    .parameters = {{"n", RGM_KIND_INTEGER, "the number of nodes"},
                   {"p", RGM_KIND_REAL, "the probability of each edge"}},
    .flags = RGM_DIRECTED | RGM_LOOPS,
    .traits = RGM_TRAIT_UNIFORM_GIVEN_EDGES,
    .construct = construct,
    .draw = draw,
    .count = count_edges,
    .theory = theory,
};

rgm_status rgm_model_gnp(rgm_context *context, uint64_t n, double p, uint32_t flags,
                         rgm_model **model)
{
    RGM_OUTPUT(context, model);
    RGM_TRY(rgm_check_probability(context, "p", p));
    rgm_argument arguments[] = {rgm_integer_argument(n), rgm_real_argument(p)};
    RGM_TRY(rgm_model_new(context, &rgm_gnp_type, n, flags, arguments, model));
    (*model)->expected_edges = (double)rgm_pair_count(n, flags) * p;
    (*model)->blocks = rgm_block_count((*model)->expected_edges);
    return RGM_OK;
}
