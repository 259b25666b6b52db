#include "model/laws/checks.h"

#include <math.h>

enum {
    MOST_NODES = 700,
    MOST_BLOCKS = 120
};

static double matrix[MOST_NODES * MOST_NODES];

static pair_law law_of(size_t blocks, const uint64_t *sizes, const double *probabilities,
                       uint32_t flags)
{
    size_t block_of[MOST_NODES];
    size_t n = 0;
    for (size_t block = 0; block < blocks; block++) {
        for (size_t i = 0; i < sizes[block]; i++) {
            REQUIRE(n < MOST_NODES);
            block_of[n++] = block;
        }
    }
    for (size_t cell = 0; cell < n * n; cell++) {
        matrix[cell] = probabilities[block_of[cell / n] * blocks + block_of[cell % n]];
    }
    return (pair_law){n, flags, matrix};
}

static const struct {
    uint32_t flags;
    uint64_t sizes[3];
    double probabilities[9];
} small_cases[] = {
    {0, {2, 1, 1}, {0.7, 0.2, 0.5, 0.2, 0.9, 0.4, 0.5, 0.4, 0.1}},
    {0, {2, 0, 3}, {1, 0.3, 0.2, 0.3, 0.3, 0.3, 0.2, 0.3, 0}},
    {RGM_LOOPS, {2, 1, 0}, {0.6, 0.3, 1, 0.3, 0.2, 1, 1, 1, 1}},
    {RGM_DIRECTED, {1, 1, 1}, {1, 0.2, 0.7, 0.5, 1, 0, 0.4, 0.9, 1}},
    {RGM_DIRECTED, {0, 2, 1}, {0, 0, 0, 0, 0.6, 0.2, 0, 0.8, 0.5}},
    {RGM_DIRECTED | RGM_LOOPS, {2, 1, 0}, {0.6, 0, 0, 0.3, 0.8, 0, 0, 0, 0}},
};

TEST_EACH(small_block_models_follow_their_laws, RGM_COUNT_OF(small_cases))
{
    const uint64_t *sizes = small_cases[_i].sizes;
    pair_law law = law_of(3, sizes, small_cases[_i].probabilities, small_cases[_i].flags);
    RGM_OWNED(rgm_model) model = NULL;
    OK(rgm_model_block(context, 3, sizes, small_cases[_i].probabilities, law.flags, &model));
    assert_follows_enumeration(&law, model, 40000);
    assert_sums_match(&law, model, 1e-12);
}

/* The low bits of `variant` are the flags; then come few blocks, many, and a planted partition. */
static rgm_model *make_large(int variant, size_t nodes, pair_law *law)
{
    static double probabilities[MOST_BLOCKS * MOST_BLOCKS];
    uint32_t flags = (uint32_t)variant % 4;
    size_t blocks = variant < 4 ? 3 : MOST_BLOCKS;
    bool planted = variant >= 8;
    uint64_t sizes[MOST_BLOCKS];
    for (size_t r = 0; r < blocks; r++) {
        sizes[r] = (r + 1) % 5 * nodes / (2 * blocks);
        for (size_t s = 0; s < blocks; s++) {
            double p = pow(rgm_random_unit(&context->stream), 3);
            p = planted ? (r == s ? 0.8 : 0.15) : (r * s % 7 == 3 ? 0 : p);
            bool mirrored = s < r && !(flags & RGM_DIRECTED);
            probabilities[r * blocks + s] = mirrored ? probabilities[s * blocks + r] : p;
        }
    }
    *law = law_of(blocks, sizes, probabilities, flags);
    rgm_model *model;
    OK(planted ? rgm_model_planted_partition(context, blocks, sizes, 0.8, 0.15, flags, &model)
               : rgm_model_block(context, blocks, sizes, probabilities, flags, &model));
    return model;
}

TEST_EACH(block_models_follow_their_laws_over_many_blocks, 12)
{
    pair_law law;
    RGM_OWNED(rgm_model) model = make_large(_i, _i < 4 ? MOST_NODES : 400, &law);
    REQUIRE(model->blocks > 1);
    assert_pairs_follow(&law, model, 50);
}

TEST_EACH(block_closed_forms_equal_the_sums, 12)
{
    pair_law law;
    RGM_OWNED(rgm_model) model = make_large(_i, 240, &law);
    assert_sums_match(&law, model, 1e-10);
}

TEST_EACH(block_models_are_reproducible, 3)
{
    pair_law law;
    RGM_OWNED(rgm_model) model = make_large(4 * _i + 1, MOST_NODES, &law);
    assert_reproducible(model);
}

TEST(large_tiles_are_counted_and_drawn_in_place)
{
    RGM_OWNED(rgm_model) model =
        model_of("block sizes=3000,2,5000 probabilities=0.03,0.01 directed");
    RGM_OWNED(rgm_model) even = model_of("block sizes=3000,200,5000 probabilities=0.03,0.01");
    REQUIRE(even->type->count);
    assert_reproducible(model);
    assert_reproducible(even);
}

TEST(two_probabilities_are_a_planted_partition)
{
    RGM_OWNED(rgm_model) planted = model_of("block sizes=300,200 probabilities=0.5,0.1");
    RGM_OWNED(rgm_model) full = model_of("block sizes=300,200 probabilities=0.5,0.1,0.1,0.5");
    assert_same_sample(planted, full);
}

TEST(blocks_may_hold_the_most_nodes)
{
    RGM_OWNED(rgm_graph) graph =
        sample_of("block sizes=4e9,294967295 probabilities=1e-15,1e-14,0,1e-13 directed");
    double observed[3] = {0};
    for (size_t i = 0; i < graph->edges; i++) {
        REQUIRE(graph->ends[2 * i] < 4000000000 || graph->ends[2 * i + 1] >= 4000000000);
        observed[(graph->ends[2 * i] >= 4000000000) + (graph->ends[2 * i + 1] >= 4000000000)]++;
    }
    const double expected[] = {16000, 4e-5 * 294967295, 1e-13 * 294967295 * 294967294};
    for (size_t i = 0; i < 3; i++) {
        assert_total_plausible(observed[i], 1, expected[i], expected[i]);
    }
    assert_no_loops_or_repeats(graph);
}

TEST(block_refuses_bad_arguments)
{
    static const char *const cases[][2] = {
        {"block sizes=2,2 probabilities=0.1,0.2,0.3", "probabilities has 3 values"},
        {"block sizes=2,2 probabilities=0.1,0.2,0.3,0.4", "symmetric"},
        {"block sizes=2,2 probabilities=0.1,0.2,1.5,0.4 directed", "probabilities[1][0] is 1.5"},
        {"block sizes=2,2 probabilities=-1,0.5", "within is -1"},
        {"block sizes=2,2 probabilities=0.5,2", "between is 2"},
        {"block sizes=4e9,4e9 probabilities=0,0", "sizes sum to more than"},
        {"block sizes=2 probabilities=1 multi", "multi"},
    };
    rgm_model *model;
    for (size_t i = 0; i < RGM_COUNT_OF(cases); i++) {
        FAILS(rgm_model_from_spec(context, cases[i][0], &model), RGM_ERROR_ARGUMENT, cases[i][1]);
    }
    FAILS(rgm_model_block(context, 2, (uint64_t[]){2, UINT64_MAX}, matrix, 0, &model),
          RGM_ERROR_ARGUMENT, "sizes sum to more than");
    const uint64_t size = 2;
    FAILS(rgm_model_block(context, 1, NULL, matrix, 0, &model), RGM_ERROR_ARGUMENT, "sizes is");
    FAILS(rgm_model_block(context, 1, &size, NULL, 0, &model), RGM_ERROR_ARGUMENT, "NULL");
    FAILS(rgm_model_block(context, UINT64_MAX, &size, matrix, 0, &model), RGM_ERROR_ARGUMENT,
          "blocks is");
    OK(rgm_model_block(context, 0, NULL, NULL, 0, &model));
    ck_assert_uint_eq(rgm_model_node_count(model), 0);
    rgm_model_free(model);
}
