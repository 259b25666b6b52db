/* A hypergeometric draw shares the chosen positions between the two halves of the blocks, and so on
 * down to single blocks. Each split has its own substream, so a block's count needs only the splits
 * above it (Funke et al. 2018). */
#include "model/kernels/split.h"

#include "random/binomial.h"

/* Blocks `low` up to but not including `high`. */
typedef struct {
    uint64_t low;
    uint64_t high;
    uint64_t chosen;
} branch;

static void halve(const rgm_context *context, const rgm_split *split, branch whole, branch *left,
                  branch *right)
{
    uint64_t middle = whole.low + (whole.high - whole.low) / 2;
    uint64_t start = rgm_share_start(split->positions, whole.low, split->blocks);
    uint64_t cut = rgm_share_start(split->positions, middle, split->blocks);
    uint64_t end = rgm_share_start(split->positions, whole.high, split->blocks);
    rgm_stream stream;
    rgm_stream_open(&stream, context, rgm_key_for(split->key, split->key.purpose + 1), middle);
    uint64_t on_left = rgm_random_hypergeometric(&stream, cut - start, end - cut, whole.chosen);
    *left = (branch){whole.low, middle, on_left};
    *right = (branch){middle, whole.high, whole.chosen - on_left};
}

static bool is_unwanted(const rgm_split *split, branch here)
{
    return split->count == 0 || here.high <= split->first ||
           here.low >= split->first + split->count;
}

static uint64_t count_branch(const rgm_context *context, const rgm_split *split, branch here)
{
    if (is_unwanted(split, here)) {
        return 0;
    }
    if (here.low >= split->first && here.high <= split->first + split->count) {
        return here.chosen;
    }
    branch left;
    branch right;
    halve(context, split, here, &left, &right);
    return count_branch(context, split, left) + count_branch(context, split, right);
}

uint64_t rgm_split_count(const rgm_context *context, const rgm_split *split)
{
    return count_branch(context, split, (branch){0, split->blocks, split->chosen});
}

static rgm_status visit_branch(rgm_context *context, const rgm_split *split, branch here,
                               rgm_split_visitor visit, void *user)
{
    if (is_unwanted(split, here)) {
        return RGM_OK;
    }
    if (here.high - here.low == 1) {
        rgm_stream stream;
        rgm_stream_open(&stream, context, split->key, here.low);
        rgm_pair_span span = rgm_block_span(split->positions, here.low, split->blocks);
        return visit(context, user, &stream, span, here.chosen);
    }
    branch left;
    branch right;
    halve(context, split, here, &left, &right);
    RGM_TRY(visit_branch(context, split, left, visit, user));
    return visit_branch(context, split, right, visit, user);
}

rgm_status rgm_split_visit(rgm_context *context, const rgm_split *split, rgm_split_visitor visit,
                           void *user)
{
    return visit_branch(context, split, (branch){0, split->blocks, split->chosen}, visit, user);
}

static rgm_split split_of(const rgm_blocks *blocks, uint64_t pairs, uint64_t m)
{
    return (rgm_split){blocks->key, pairs, m, blocks->model->blocks, blocks->first, blocks->count};
}

typedef struct {
    rgm_pairs pairs;
    rgm_edge_list *edges;
} destination;

static rgm_status draw_block(rgm_context *context, void *user, rgm_stream *stream,
                             rgm_pair_span span, uint64_t count)
{
    destination *to = user;
    return rgm_choose_pairs(context, stream, &to->pairs, span, count, to->edges);
}

rgm_status rgm_draw_uniform_pairs(rgm_context *context, const rgm_blocks *blocks, rgm_pairs pairs,
                                  uint64_t m, rgm_edge_list *edges)
{
    rgm_split split = split_of(blocks, pairs.count, m);
    return rgm_split_visit(context, &split, draw_block, &(destination){pairs, edges});
}

uint64_t rgm_count_uniform_pairs(const rgm_context *context, const rgm_blocks *blocks,
                                 uint64_t pairs, uint64_t m)
{
    rgm_split split = split_of(blocks, pairs, m);
    return rgm_split_count(context, &split);
}
