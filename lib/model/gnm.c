/* G(n,M): uniform over the graphs with exactly m edges (Erdos and Renyi 1959).
 * RGM_DIRECTED and RGM_LOOPS change the set of pairs.
 *
 * The pairs are cut into blocks. A hypergeometric draw shares the edges between the two halves of
 * the blocks, and so on down to single blocks, which draw uniform subsets. Each split has its own
 * substream, so a block's count needs only the splits above it (Funke et al. 2018). */
#include "core/arguments.h"
#include "model/pairs.h"
#include "random/binomial.h"

enum {
    N,
    M
};

enum {
    FOR_SPLITS = 1
};

/* Blocks `low` up to but not including `high`, and their edges. */
typedef struct {
    uint64_t low;
    uint64_t high;
    uint64_t edges;
} branch;

static branch root(const rgm_model *model)
{
    return (branch){0, model->blocks, model->arguments[M].integer};
}

static void split(const rgm_context *context, const rgm_blocks *blocks, branch whole, branch *left,
                  branch *right)
{
    const rgm_model *model = blocks->model;
    uint64_t pairs = rgm_pair_count(model->n, model->flags);
    uint64_t middle = whole.low + (whole.high - whole.low) / 2;
    uint64_t start = rgm_share_start(pairs, whole.low, model->blocks);
    uint64_t cut = rgm_share_start(pairs, middle, model->blocks);
    uint64_t end = rgm_share_start(pairs, whole.high, model->blocks);
    rgm_stream stream;
    rgm_stream_open(&stream, context, rgm_key_for(blocks->key, FOR_SPLITS), middle);
    uint64_t on_left = rgm_random_hypergeometric(&stream, cut - start, end - cut, whole.edges);
    *left = (branch){whole.low, middle, on_left};
    *right = (branch){middle, whole.high, whole.edges - on_left};
}

static bool is_outside(const rgm_blocks *blocks, branch here)
{
    return here.high <= blocks->first || here.low >= blocks->first + blocks->count;
}

static uint64_t count_branch(const rgm_context *context, const rgm_blocks *blocks, branch here)
{
    if (is_outside(blocks, here)) {
        return 0;
    }
    if (here.low >= blocks->first && here.high <= blocks->first + blocks->count) {
        return here.edges;
    }
    branch left;
    branch right;
    split(context, blocks, here, &left, &right);
    return count_branch(context, blocks, left) + count_branch(context, blocks, right);
}

static rgm_status draw_branch(rgm_context *context, const rgm_blocks *blocks, branch here,
                              rgm_edge_list *edges)
{
    if (is_outside(blocks, here)) {
        return RGM_OK;
    }
    if (here.high - here.low == 1) {
        const rgm_model *model = blocks->model;
        rgm_pairs pairs = rgm_pairs_within(0, model->n, model->flags);
        rgm_span span = rgm_block_span(pairs.count, here.low, model->blocks);
        rgm_stream stream;
        rgm_stream_open(&stream, context, blocks->key, here.low);
        return rgm_choose_pairs(context, &stream, &pairs, span, here.edges, edges);
    }
    branch left;
    branch right;
    split(context, blocks, here, &left, &right);
    RGM_TRY(draw_branch(context, blocks, left, edges));
    return draw_branch(context, blocks, right, edges);
}

static uint64_t count_edges(const rgm_context *context, const rgm_blocks *blocks)
{
    return count_branch(context, blocks, root(blocks->model));
}

static rgm_status draw(rgm_context *context, const rgm_blocks *blocks, rgm_edge_list *edges)
{
    return draw_branch(context, blocks, root(blocks->model), edges);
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
