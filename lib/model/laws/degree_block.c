/* The degree-corrected block model (Karrer and Newman 2011). Each node has a block and a weight,
 * and its share is its part of its block's weight. Blocks r and s get a Poisson number of edges
 * with mean edges[r][s], and each end is a node of its block, drawn by share. Then self-loops are
 * dropped and repeats are merged. So two nodes are joined independently, with probability
 *
 *     1 - exp(-edges[r][s] share_i share_j),
 *
 * in which edges[r][r] counts twice unless RGM_DIRECTED. Arcs take their targets by `in-weights`.
 */
#include "core/pace.h"
#include "core/text.h"
#include "model/theory/group_theory.h"

#include <math.h>

enum {
    BLOCKS,
    WEIGHTS,
    EDGES,
    IN_WEIGHTS
};

/* Far past the point where every pair is joined, and far from overflow in any sum. */
#define MOST_VALUE 1e100

static rgm_status construct(rgm_context *context, const rgm_argument *arguments, uint32_t flags,
                            rgm_model **model)
{
    uint64_t n = arguments[BLOCKS].length;
    for (int i = WEIGHTS; i <= IN_WEIGHTS; i += IN_WEIGHTS - WEIGHTS) {
        if (arguments[i].given && arguments[i].length != n) {
            return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                            "%s has %" PRIu64 " values; it must have %" PRIu64 ", as blocks has",
                            i == WEIGHTS ? "weights" : "in-weights", arguments[i].length, n);
        }
    }
    uint64_t count = (uint64_t)round(sqrt((double)arguments[EDGES].length));
    if (count * count != arguments[EDGES].length) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "edges has %" PRIu64 " values; it must be a square matrix, row by row, "
                        "with a row for each block",
                        arguments[EDGES].length);
    }
    return rgm_model_degree_block(context, n, arguments[BLOCKS].integers, arguments[WEIGHTS].reals,
                                  arguments[IN_WEIGHTS].reals, count, arguments[EDGES].reals, flags,
                                  model);
}

const rgm_model_type rgm_degree_block_type = {
    .name = "degree-block",
    .summary = "the degree-corrected block model: independent edges, by blocks and by weights",
    .example = "degree-block blocks=0,0,0,0,1,1,1,1 weights=3,2,1,1,3,2,1,1 edges=6,1,1,6",
    .parameters = {{"blocks", RGM_KIND_INTEGERS, "each node's block, from 0"},
                   {"weights", RGM_KIND_REALS, "each node's weight within its block"},
                   {"edges", RGM_KIND_REALS,
                    "the matrix of expected edges, row by row, before repeats are merged"},
                   {"in-weights", RGM_KIND_REALS,
                    "if directed, each node's weight as a target (default: weights)",
                    .optional = true}},
    .flags = RGM_DIRECTED,
    .traits = RGM_TRAIT_PER_NODE | RGM_TRAIT_TILTED_GIVEN_BLOCK_DEGREES,
    .construct = construct,
    .draw = rgm_draw_rows,
    .reveal = rgm_reveal_groups,
    .theory = rgm_group_theory,
};

static rgm_status check_values(rgm_context *context, const rgm_model *model, int parameter)
{
    const rgm_argument *given = &model->arguments[parameter];
    RGM_FOR_POLLED (context, i, given->length) {
        if (!(given->reals[i] >= 0 && given->reals[i] <= MOST_VALUE)) {
            char text[RGM_REAL_TEXT_SIZE];
            return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                            "%s[%" PRIu64 "] is %s; it must be from 0 to %g",
                            model->type->parameters[parameter].name, i,
                            rgm_format_real(text, given->reals[i]), MOST_VALUE);
        }
    }
    return RGM_OK;
}

static rgm_status place_nodes(rgm_context *context, rgm_model *model, rgm_group_law *law)
{
    const uint64_t *blocks = model->arguments[BLOCKS].integers;
    /* Each block's count becomes its start, and then its end, which is the next one's start. */
    rgm_node *starts = rgm_pool_zeroed(context, &model->memory, law->groups + 2, sizeof *starts);
    rgm_node *members = rgm_pool_array(context, &model->memory, model->n, sizeof *members);
    RGM_TRY(model->memory.status);
    RGM_FOR_POLLED (context, node, model->n) {
        if (blocks[node] >= law->groups) {
            return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                            "blocks[%" PRIu64 "] is %" PRIu64 "; it must be below %" PRIu32
                            ", the number of rows in edges",
                            node, blocks[node], law->groups);
        }
        starts[blocks[node] + 2]++;
    }
    for (size_t r = 0; r < law->groups; r++) {
        starts[r + 2] += starts[r + 1];
    }
    RGM_FOR_POLLED (context, node, model->n) {
        members[starts[blocks[node] + 1]++] = (rgm_node)node;
    }
    law->starts = starts;
    law->members = members;
    return RGM_OK;
}

static rgm_status check_block(rgm_context *context, const rgm_group_law *law, int side, size_t r,
                              double weight)
{
    const double *edges = law->outer_rates;
    for (size_t s = 0; s < law->groups; s++) {
        double own = edges[side ? s * law->groups + r : r * law->groups + s];
        if (own > 0 && weight == 0) {
            return RGM_FAIL(
                context, RGM_ERROR_ARGUMENT,
                "block %zu has no node of positive weight, so its %s of edges must be 0", r,
                side ? "column" : "row");
        }
        if (!law->directed && own != edges[s * law->groups + r]) {
            return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                            "edges[%zu][%zu] is %g and [%zu][%zu] is %g; the matrix must be "
                            "symmetric unless the model is directed",
                            r, s, own, s, r, edges[s * law->groups + r]);
        }
    }
    return RGM_OK;
}

static rgm_status find_shares(rgm_context *context, rgm_model *model, rgm_group_law *law, int side)
{
    bool own = side == 1 && model->arguments[IN_WEIGHTS].given;
    const double *weights = model->arguments[own ? IN_WEIGHTS : WEIGHTS].reals;
    double *shares =
        rgm_pool_zeroed(context, &model->memory, model->n + RGM_ASKED_AT_ONCE, sizeof *shares);
    RGM_TRY(model->memory.status);
    for (size_t r = 0; r < law->groups; r++) {
        RGM_TRY(rgm_poll(context));
        double *first = shares + law->starts[r];
        double sum = 0;
        RGM_FOR_POLLED (context, i, rgm_group_size(law, r)) {
            sum += first[i] = weights[law->members[law->starts[r] + i]];
        }
        RGM_TRY(check_block(context, law, side, r, sum));
        RGM_FOR_POLLED (context, i, sum > 0 ? rgm_group_size(law, r) : 0) {
            first[i] /= sum;
        }
    }
    law->shares[side] = law->shares[1] = shares;
    return RGM_OK;
}

static rgm_status make_law(rgm_context *context, rgm_model *model, uint32_t groups)
{
    rgm_group_law *law = rgm_pool_array(context, &model->memory, 1, sizeof *law);
    double *inner_rates = rgm_pool_array(context, &model->memory, groups, sizeof *inner_rates);
    RGM_TRY(model->memory.status);
    *law = (rgm_group_law){.groups = groups,
                           .directed = model->flags & RGM_DIRECTED,
                           .inner_rates = inner_rates,
                           .outer_rates = model->arguments[EDGES].reals};
    for (size_t r = 0; r < groups; r++) {
        inner_rates[r] = law->outer_rates[r * groups + r] * (law->directed ? 1 : 2);
    }
    RGM_TRY(place_nodes(context, model, law));
    for (int side = 0; side < 1 + law->directed; side++) {
        RGM_TRY(find_shares(context, model, law, side));
    }
    RGM_TRY(rgm_expect_group_edges(context, law, &model->expected_edges));
    return rgm_prepare_rows(context, model, law);
}

rgm_status rgm_model_degree_block(rgm_context *context, uint64_t n, const uint64_t *blocks,
                                  const double *weights, const double *in_weights,
                                  uint64_t block_count, const double *edges, uint32_t flags,
                                  rgm_model **model)
{
    RGM_OUTPUT(context, model);
    if (block_count < 1 || block_count > UINT16_MAX) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "edges has %" PRIu64 " rows; it must have from 1 to %d", block_count,
                        UINT16_MAX);
    }
    RGM_REQUIRE(context, edges);
    if (n > 0) {
        RGM_REQUIRE(context, blocks);
        RGM_REQUIRE(context, weights);
    }
    if (in_weights && !(flags & RGM_DIRECTED)) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "degree-block takes in-weights only if it is directed");
    }
    const rgm_argument arguments[] = {
        {.given = true, .integers = blocks, .length = n},
        {.given = true, .reals = weights, .length = n},
        {.given = true, .reals = edges, .length = block_count * block_count},
        {.given = in_weights, .reals = in_weights, .length = in_weights ? n : 0}};
    RGM_OWNED(rgm_model) made = NULL;
    RGM_TRY(rgm_model_new(context, &rgm_degree_block_type, n, flags, arguments, &made));
    for (int parameter = WEIGHTS; parameter <= IN_WEIGHTS; parameter++) {
        RGM_TRY(check_values(context, made, parameter));
    }
    RGM_TRY(make_law(context, made, (uint32_t)block_count));
    *model = RGM_TAKE(made);
    return RGM_OK;
}
