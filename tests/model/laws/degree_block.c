#include "model/kernels/group_law.h"
#include "model/laws/checks.h"
#include "support/results.h"

#include <math.h>

enum {
    MOST_NODES = 700,
    MOST_BLOCKS = 9
};

static double matrix[MOST_NODES * MOST_NODES];

typedef struct {
    size_t n, count;
    uint32_t flags;
    uint64_t blocks[MOST_NODES];
    double edges[MOST_BLOCKS * MOST_BLOCKS];
    double weights[2][MOST_NODES];
} parameters;

static rgm_model *make(const parameters *of, pair_law *law)
{
    const double *sides[] = {of->weights[0], of->weights[of->flags ? 1 : 0]};
    double sums[2][MOST_BLOCKS] = {{0}};
    for (size_t i = 0; i < 2 * of->n; i++) {
        sums[i % 2][of->blocks[i / 2]] += sides[i % 2][i / 2];
    }
    for (size_t u = 0; u < of->n; u++) {
        for (size_t v = 0; v < of->n; v++) {
            size_t r = of->blocks[u];
            size_t s = of->blocks[v];
            double edges = of->edges[r * of->count + s] * (r == s && !of->flags ? 2 : 1);
            matrix[u * of->n + v] =
                edges > 0 ? -expm1(-edges * sides[0][u] / sums[0][r] * sides[1][v] / sums[1][s])
                          : 0;
        }
    }
    *law = (pair_law){of->n, of->flags, matrix};
    rgm_model *model;
    OK(rgm_model_degree_block(context, of->n, of->blocks, sides[0], of->flags ? sides[1] : NULL,
                              of->count, of->edges, of->flags, &model));
    return model;
}

static const parameters small_cases[] = {
    {4, 2, 0, {1, 0, 1, 0}, {2, 1.5, 1.5, 3}, {{1, 2, 3, 1}}},
    {5, 3, 0, {2, 0, 2, 2, 0}, {0, 0, 2, 0, 0, 0, 2, 0, 1}, {{1, 2, 0, 1, 5}}},
    {3, 2, RGM_DIRECTED, {0, 1, 0}, {3, 1, 2, 0}, {{1, 2, 3}, {4, 1, 1}}},
    {4, 2, 0, {0, 1, 0, 1}, {30, 40, 40, 1}, {{50, 40, 1, 1}}},
    {3, 2, RGM_DIRECTED, {0, 1, 0}, {40, 30, 1, 0}, {{30, 2, 1}, {40, 1, 1}}},
};

TEST_EACH(small_degree_block_models_follow_their_laws, RGM_COUNT_OF(small_cases))
{
    pair_law law;
    RGM_OWNED(rgm_model) model = make(&small_cases[_i], &law);
    assert_follows_enumeration(&law, model, 20000);
    assert_sums_match(&law, model, 1e-9);
}

/* Heavy tails, some empty cells, and one block large enough to be summarised. */
static rgm_model *make_large(size_t n, uint32_t flags, double density, pair_law *law)
{
    static parameters of;
    of = (parameters){n, MOST_BLOCKS, flags};
    for (size_t node = 0; node < n; node++) {
        of.blocks[node] = node % 2 ? 3 : node / 2 % MOST_BLOCKS;
        of.weights[0][node] = pow(rgm_random_unit(&context->stream), -0.9);
        of.weights[1][node] = pow(rgm_random_unit(&context->stream), -0.5);
    }
    for (size_t r = 0; r < MOST_BLOCKS; r++) {
        for (size_t s = 0; s < MOST_BLOCKS; s++) {
            double edges = (r + s) % 4 == 1 ? 0 : rgm_random_unit(&context->stream) + 8 * (r == s);
            of.edges[r * MOST_BLOCKS + s] =
                s < r && !flags ? of.edges[s * MOST_BLOCKS + r] : edges * density * (double)n;
        }
    }
    return make(&of, law);
}

TEST_EACH(larger_degree_block_models_follow_their_laws, 2)
{
    pair_law law;
    RGM_OWNED(rgm_model) model = make_large(150, _i ? RGM_DIRECTED : 0, 0.3, &law);
    assert_pairs_follow(&law, model, 1500);
    /* So sparse that few nodes ask each partner in turn. */
    RGM_OWNED(rgm_model) sparse = make_large(150, _i ? RGM_DIRECTED : 0, 0.02, &law);
    assert_pairs_follow(&law, sparse, 10000);
    RGM_OWNED(rgm_model) summarised = make_large(500, _i ? RGM_DIRECTED : 0, 0.5, &law);
    assert_sums_match(&law, summarised, 1e-8);
}

TEST_EACH(degree_block_models_are_reproducible, 2)
{
    pair_law law;
    RGM_OWNED(rgm_model) model =
        _i ? make_large(MOST_NODES, RGM_DIRECTED, 4, &law)
           : model_of("communities n=20000 mean-degree=12 exponent=2.2 size-exponent=1 mixing=0.3");
    assert_reproducible(model);
}

static const int64_t *blocks_of(const rgm_graph *graph)
{
    const rgm_attribute *blocks;
    OK(rgm_graph_attribute(context, graph, RGM_OF_NODES, "block", &blocks));
    return rgm_attribute_integers(blocks);
}

TEST(a_degree_block_sample_carries_its_blocks)
{
    RGM_OWNED(rgm_graph)
    graph = sample_of("degree-block blocks=2,0,2,0 weights=1,1,1,1 edges=1e9,0,0,0,0,0,0,0,1e9");
    ck_assert_mem_eq(blocks_of(graph), ((int64_t[]){2, 0, 2, 0}), 4 * sizeof(int64_t));
    ck_assert_uint_eq(graph->edges, 2);
}

/* The second has blocks that are as full as they can be. */
static const struct {
    const char *spec;
    double mean_degree, mixing;
    uint64_t min_size, max_size;
} benchmarks[] = {
    {"communities n=200 mean-degree=10 exponent=2.5 size-exponent=1.5 mixing=0.25", 10, 0.25, 11,
     38},
    {"communities n=150 mean-degree=14 exponent=2 size-exponent=1 mixing=0.05 max-degree=30 "
     "min-size=5 max-size=30",
     14, 0.05, 5, 30},
};

TEST_EACH(communities_have_the_stated_mean_degree_mixing_and_sizes, RGM_COUNT_OF(benchmarks))
{
    RGM_OWNED(rgm_model) model = model_of(benchmarks[_i].spec);
    RGM_OWNED(rgm_graph) graph = NULL;
    OK(rgm_model_sample(context, model, &graph));
    const int64_t *blocks = blocks_of(graph);
    const rgm_group_law *groups = model->state;
    size_t n = model->n;
    double edges[2] = {0};
    for (size_t u = 0; u < n; u++) {
        for (size_t v = 0; v < n; v++) {
            double rate = rgm_group_rate(groups, (size_t)blocks[u], (size_t)blocks[v]);
            matrix[u * n + v] = -expm1(-rate * groups->shares[0][u] * groups->shares[0][v]);
            edges[blocks[u] != blocks[v]] += u < v ? matrix[u * n + v] : 0;
        }
    }
    assert_close(2 * (edges[0] + edges[1]) / (double)n, benchmarks[_i].mean_degree, 1e-7);
    assert_close(edges[1] / (edges[0] + edges[1]), benchmarks[_i].mixing, 1e-7);
    for (size_t r = 0; r < groups->groups; r++) {
        ck_assert_uint_ge(rgm_group_size(groups, r), benchmarks[_i].min_size);
        ck_assert_uint_le(rgm_group_size(groups, r), benchmarks[_i].max_size);
    }
    pair_law law = {n, 0, matrix};
    assert_pairs_follow(&law, model, 1500);
    assert_sums_match(&law, model, 1e-7);
    RGM_OWNED(rgm_result) theory = NULL;
    OK(rgm_model_theory(context, model, NULL, &theory));
    assert_close(figure_of(theory, "edges_between_blocks"), edges[1], 1e-7);
}

/* Between x and 2x a power law has 2^(exponent - 1) times what it has between 2x and 4x. */
TEST(communities_have_power_law_sizes_and_weights)
{
    RGM_OWNED(rgm_model)
    model = model_of("communities n=200000 mean-degree=8 exponent=2.5 size-exponent=2 mixing=0.2 "
                     "max-degree=200 min-size=20 max-size=320");
    const rgm_group_law *law = model->state;
    double sizes[2] = {0};
    double weights[2] = {0};
    for (size_t r = 0; r < law->groups; r++) {
        rgm_node size = rgm_group_size(law, r);
        sizes[size >= 140] += size >= 70 && size < 280;
        for (size_t node = law->starts[r]; node < law->starts[r + 1]; node++) {
            double weight = law->shares[0][node] * law->masses[r];
            weights[weight >= 20] += weight >= 10 && weight < 40;
            REQUIRE(weight < 200.1 && 0.8 * weight <= size - 1);
        }
    }
    assert_close(sizes[0] / sizes[1], 2, 0.02);
    assert_close(weights[0] / weights[1], pow(2, 1.5), 0.001);
}

TEST(impossible_degree_block_models_are_refused)
{
#define COMMUNITIES "communities n=100 exponent=2.5 size-exponent=1 "
    static const char *const cases[][2] = {
        {"degree-block blocks=0,1 weights=1 edges=1,1,1,1", "weights has 1 values"},
        {"degree-block blocks=0,1 weights=1,1 edges=1,1,1", "square"},
        {"degree-block blocks=0,2 weights=1,1 edges=1,1,1,1", "blocks[1] is 2; it must be below 2"},
        {"degree-block blocks=0,1 weights=1,-1 edges=1,1,1,1", "weights[1] is -1"},
        {"degree-block blocks=0,1 weights=1,1 edges=1,2,1,1", "symmetric"},
        {"degree-block blocks=0,1 weights=1,0 edges=1,1,1,0", "no node of positive weight"},
        {"degree-block blocks=0 weights=1 in-weights=1 edges=1", "only if it is directed"},
        {COMMUNITIES "mean-degree=100 mixing=0.2", "mean-degree is 100; it must be from"},
        {COMMUNITIES "mean-degree=10 mixing=1.5", "mixing is 1.5"},
        {COMMUNITIES "mean-degree=10 mixing=0.2 max-degree=5", "from 10 to 99"},
        {COMMUNITIES "mean-degree=10 mixing=0.2 min-size=40 max-size=45", "at least 50"},
        {COMMUNITIES "mean-degree=10 mixing=0.2 min-size=5 max-size=5", "from 0.608"},
        {COMMUNITIES "mean-degree=10 mixing=0.2 min-size=100", "from 0 to 0"},
    };
    rgm_model *model;
    for (size_t i = 0; i < RGM_COUNT_OF(cases); i++) {
        FAILS(rgm_model_from_spec(context, cases[i][0], &model), RGM_ERROR_ARGUMENT, cases[i][1]);
    }
}
