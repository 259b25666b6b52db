/* The stochastic block model. The nodes are cut into consecutive groups of the given sizes, and a
 * node of group r joins one of group s independently with probability p_rs. The matrix is symmetric
 * unless RGM_DIRECTED; RGM_LOOPS adds each node's pair with itself. Two probabilities in place of
 * the matrix are its diagonal and the rest: the planted partition. With an order, the groups are
 * consecutive in that order.
 *
 * Each two groups are a tile: see tiles.h. */
#include "model/laws/block.h"

#include "core/arguments.h"
#include "core/pace.h"
#include "core/text.h"
#include "model/order.h"

enum {
    SIZES,
    PROBABILITIES,
    ORDER
};

enum {
    PLANTED_LENGTH = 2, /* No square matrix has this length. */
    /* More make it rarer that a search is needed, and take more cache. */
    GUIDES_PER_GROUP = 16,
    MOST_GUIDES = 1 << 18
};

static size_t group_of(const rgm_partition *law, rgm_node node)
{
    const rgm_node *guide = law->guide + ((uint64_t)node >> law->guide_shift);
    size_t group = guide[0];
    for (size_t span = guide[1] - group + 1; span > 1; span -= span / 2) {
        group += law->starts[group + span / 2] <= node ? span / 2 : 0;
    }
    return group;
}

static double pair_probability(const rgm_tiling *tiling, rgm_node source, rgm_node target)
{
    const rgm_partition *law = (const rgm_partition *)tiling;
    return rgm_group_probability(law, group_of(law, source), group_of(law, target));
}

static rgm_node_run nodes_of(const rgm_partition *law, size_t first_group, size_t end_group)
{
    return (rgm_node_run){law->starts[first_group],
                          law->starts[end_group] - law->starts[first_group]};
}

/* Where the equal entries of row r that start at column s end. The diagonal stands alone. */
static size_t end_of_run(const rgm_partition *law, size_t r, size_t s)
{
    size_t limit = s < r ? r : s == r ? r + 1 : law->groups;
    size_t end = law->planted ? limit : s + 1;
    while (end < limit && rgm_group_probability(law, r, end) == rgm_group_probability(law, r, s)) {
        end++;
    }
    return end;
}

static rgm_status lay_tiles(rgm_context *context, rgm_model *model, rgm_partition *law)
{
    RGM_TILER(tiler);
    for (size_t r = 0; r < law->groups; r++) {
        RGM_TRY(rgm_poll(context));
        for (size_t s = model->flags & RGM_DIRECTED ? 0 : r, end; s < law->groups; s = end) {
            end = end_of_run(law, r, s);
            double p = rgm_group_probability(law, r, s);
            rgm_tile tile = {nodes_of(law, r, r + 1), nodes_of(law, s, end), p, p,
                             .diagonal = r == s};
            model->expected_edges += p * (double)rgm_tile_pairs(&tile, model->flags).count;
            RGM_TRY(rgm_tiler_add(context, &tiler, &tile));
        }
    }
    return rgm_tiler_finish(context, &tiler, &law->tiling, model);
}

static rgm_status construct_consecutive(rgm_context *context, const rgm_argument *arguments,
                                        uint32_t flags, rgm_model **model)
{
    uint64_t groups = arguments[SIZES].length;
    const uint64_t *sizes = arguments[SIZES].integers;
    const double *p = arguments[PROBABILITIES].reals;
    uint64_t length = arguments[PROBABILITIES].length;
    if (length == PLANTED_LENGTH) {
        return rgm_model_planted_partition(context, groups, sizes, p[0], p[1], flags, model);
    }
    if (length != (rgm_wide)groups * groups) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "probabilities has %" PRIu64 " values; it must have %" PRIu64 " x %" PRIu64
                        ", row by row, or 2: within and between blocks",
                        length, groups, groups);
    }
    return rgm_model_block(context, groups, sizes, p, flags, model);
}

static rgm_status construct(rgm_context *context, const rgm_argument *arguments, uint32_t flags,
                            rgm_model **model)
{
    RGM_TRY(construct_consecutive(context, arguments, flags, model));
    return rgm_model_take_order(context, arguments[ORDER], model);
}

static rgm_status reveal(rgm_context *context, const rgm_model *model, rgm_key key,
                         rgm_attributes *attributes)
{
    (void)key;
    const rgm_partition *law = model->state;
    return rgm_reveal_blocks(context, model, law->starts, NULL, attributes);
}

const rgm_model_type rgm_block_type = {
    .name = "block",
    .summary = "independent edges with a probability for each two blocks of nodes",
    .example = "block sizes=60,40 probabilities=0.2,0.02,0.02,0.3",
    .parameters = {{"sizes", RGM_KIND_INTEGERS, "the number of nodes in each block"},
                   {"probabilities", RGM_KIND_REALS,
                    "the matrix row by row, or two values: within and between blocks"},
                   RGM_ORDER_PARAMETER("the nodes, block after block (default 0, 1, 2, ...)")},
    .flags = RGM_DIRECTED | RGM_LOOPS,
    .traits = RGM_TRAIT_UNIFORM_GIVEN_BLOCK_EDGES,
    .construct = construct,
    .draw = rgm_draw_tiles,
    .reveal = reveal,
    .theory = rgm_block_theory,
};

static rgm_status check_entry(rgm_context *context, const rgm_partition *law, size_t r, size_t s,
                              bool symmetric)
{
    double p = rgm_group_probability(law, r, s);
    char texts[2][RGM_REAL_TEXT_SIZE];
    if (!(p >= 0 && p <= 1)) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "probabilities[%zu][%zu] is %s; it must be from 0 to 1", r, s,
                        rgm_format_real(texts[0], p));
    }
    if (symmetric && s < r && p != rgm_group_probability(law, s, r)) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "probabilities[%zu][%zu] is %s and [%zu][%zu] is %s; the matrix must be "
                        "symmetric unless the model is directed",
                        r, s, rgm_format_real(texts[0], p), s, r,
                        rgm_format_real(texts[1], rgm_group_probability(law, s, r)));
    }
    return RGM_OK;
}

static rgm_status check_matrix(rgm_context *context, const rgm_partition *law, bool symmetric)
{
    for (size_t r = 0; r < law->groups && !law->planted; r++) {
        RGM_TRY(rgm_poll(context));
        for (size_t s = 0; s < law->groups; s++) {
            RGM_TRY(check_entry(context, law, r, s, symmetric));
        }
    }
    return RGM_OK;
}

static rgm_status count_nodes(rgm_context *context, uint64_t groups, const uint64_t *sizes,
                              uint64_t *n)
{
    if (groups > UINT32_MAX) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "blocks is %" PRIu64 "; it must be from 0 to %" PRIu32, groups, UINT32_MAX);
    }
    *n = 0;
    RGM_FOR_POLLED (context, r, groups) {
        RGM_REQUIRE(context, sizes);
        if (sizes[r] > UINT32_MAX - *n) {
            return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                            "sizes sum to more than %" PRIu32 ", the most nodes that a graph has",
                            UINT32_MAX);
        }
        *n += sizes[r];
    }
    return RGM_OK;
}

static rgm_status index_groups(rgm_context *context, rgm_model *model, rgm_partition *law)
{
    while (model->n >> law->guide_shift > rgm_min(GUIDES_PER_GROUP * law->groups, MOST_GUIDES)) {
        law->guide_shift++;
    }
    uint64_t guides = (model->n >> law->guide_shift) + 2;
    rgm_node *guide = rgm_pool_array(context, &model->memory, guides, sizeof *guide);
    rgm_node *starts = rgm_pool_zeroed(context, &model->memory, law->groups + 1, sizeof *starts);
    RGM_TRY(model->memory.status);
    RGM_FOR_POLLED (context, r, law->groups) {
        starts[r + 1] = starts[r] + (rgm_node)model->arguments[SIZES].integers[r];
    }
    for (uint64_t i = 0, group = 0; i < guides; i++) {
        while (group + 1 < law->groups && starts[group + 1] <= i << law->guide_shift) {
            group++;
        }
        guide[i] = (rgm_node)group;
    }
    law->starts = starts;
    law->guide = guide;
    return RGM_OK;
}

/* Counting first spares threads a copy. It needs tiles that keep every candidate, and pays only if
 * they are large, so it is an operation of this one model and not of its type. */
static rgm_status offer_count(rgm_context *context, rgm_model *model, const rgm_tiling *tiling)
{
    bool countable = tiling->count < model->blocks;
    for (size_t i = 0; i < tiling->count && countable; i++) {
        countable = tiling->tiles[i].least == tiling->tiles[i].most;
    }
    if (countable) {
        rgm_model_type *type = rgm_pool_copy(context, &model->memory, model->type, 1, sizeof *type);
        RGM_TRY(model->memory.status);
        type->count = rgm_count_candidates;
        model->type = type;
    }
    return RGM_OK;
}

static rgm_status make(rgm_context *context, uint64_t groups, const uint64_t *sizes,
                       const double *probabilities, bool planted, uint32_t flags, rgm_model **model)
{
    uint64_t n;
    RGM_TRY(count_nodes(context, groups, sizes, &n));
    rgm_argument arguments[RGM_MOST_PARAMETERS] = {
        {.given = true, .integers = sizes, .length = groups},
        {.given = true,
         .reals = probabilities,
         .length = planted ? PLANTED_LENGTH : groups * groups}};
    RGM_OWNED(rgm_model) made = NULL;
    RGM_TRY(rgm_model_new(context, &rgm_block_type, n, flags, arguments, &made));
    rgm_partition *law = rgm_pool_array(context, &made->memory, 1, sizeof *law);
    RGM_TRY(made->memory.status);
    *law = (rgm_partition){.tiling.probability = pair_probability,
                           .groups = groups,
                           .probabilities = made->arguments[PROBABILITIES].reals,
                           .planted = planted};
    RGM_TRY(check_matrix(context, law, !(flags & RGM_DIRECTED)));
    RGM_TRY(index_groups(context, made, law));
    RGM_TRY(lay_tiles(context, made, law));
    RGM_TRY(offer_count(context, made, &law->tiling));
    *model = RGM_TAKE(made);
    return RGM_OK;
}

rgm_status rgm_model_block(rgm_context *context, uint64_t blocks, const uint64_t *sizes,
                           const double *probabilities, uint32_t flags, rgm_model **model)
{
    RGM_OUTPUT(context, model);
    if (blocks > 0) {
        RGM_REQUIRE(context, probabilities);
    }
    return make(context, blocks, sizes, probabilities, false, flags, model);
}

rgm_status rgm_model_planted_partition(rgm_context *context, uint64_t blocks, const uint64_t *sizes,
                                       double within, double between, uint32_t flags,
                                       rgm_model **model)
{
    RGM_OUTPUT(context, model);
    RGM_TRY(rgm_check_probability(context, "within", within));
    RGM_TRY(rgm_check_probability(context, "between", between));
    return make(context, blocks, sizes, (const double[]){within, between}, true, flags, model);
}
