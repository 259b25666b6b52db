/* The Chung-Lu and beta models. */
#include "model/laws/checks.h"

#include <math.h>

enum {
    MOST_NODES = 600
};

static double weights[MOST_NODES];
static double in_weights[MOST_NODES];
static double matrix[MOST_NODES * MOST_NODES];

static rgm_model *make(bool beta, const pair_law *law)
{
    bool directed = law->flags & RGM_DIRECTED;
    double sum = 0;
    for (size_t u = 0; u < law->n; u++) {
        sum += weights[u];
    }
    for (size_t u = 0; u < law->n; u++) {
        for (size_t v = 0; v < law->n; v++) {
            long double product = (long double)weights[u] * (directed ? in_weights : weights)[v];
            law->matrix[u * law->n + v] =
                (double)(beta ? product / (1 + product) : fminl(1, product / sum));
        }
    }
    rgm_model *model;
    OK((beta ? rgm_model_beta : rgm_model_chung_lu)(
        context, law->n, weights, directed ? in_weights : NULL, law->flags, &model));
    return model;
}

static const struct {
    bool beta;
    uint8_t n;
    uint32_t flags;
    double weights[5], in_weights[5];
} small_cases[] = {
    {false, 4, 0, {1, 1.7, 2.5, 1.2}},
    {false, 5, 0, {9, 2, 0, 1, 1}}, /* One pair is capped. */
    {false, 3, RGM_DIRECTED, {1, 3, 1.5}, {2.5, 1, 2}},
    {true, 4, 0, {0.3, 1, 1.9, 5}},
    {true, 4, 0, {0.8, 0.8, 0.8, 0.8}},
    {true, 3, RGM_DIRECTED, {0.5, 0.7, 3}, {2, 0, 0.6}},
};

TEST_EACH(small_weighted_models_follow_their_laws, RGM_COUNT_OF(small_cases))
{
    pair_law law = {small_cases[_i].n, small_cases[_i].flags, matrix};
    for (size_t u = 0; u < law.n; u++) {
        weights[u] = small_cases[_i].weights[u];
        in_weights[u] = small_cases[_i].in_weights[u];
    }
    RGM_OWNED(rgm_model) model = make(small_cases[_i].beta, &law);
    assert_follows_enumeration(&law, model, 40000);
    assert_sums_match(&law, model, 1e-12);
}

typedef enum {
    DISTINCT_AND_DENSE,
    HUBS,
    FEW_VALUES,
    WIDE_RANGE,
    SHAPE_COUNT
} shape;

static rgm_model *make_large(int variant, pair_law *law, size_t n)
{
    bool beta = variant & 1;
    *law = (pair_law){n, variant & 2 ? RGM_DIRECTED : 0, matrix};
    for (size_t u = 0; u < n; u++) {
        double unit = rgm_random_unit(&context->stream);
        double shapes[SHAPE_COUNT] = {[DISTINCT_AND_DENSE] = (20 + 300 * unit),
                                      [HUBS] = 5 / unit,
                                      [FEW_VALUES] = 70 * floor(3 * unit),
                                      [WIDE_RANGE] = u % 9 ? 90 * unit : pow(unit, 99)};
        weights[u] = shapes[variant / 4] / (beta ? 100 : 1);
        in_weights[(7 * u + 3) % n] = weights[u];
    }
    return make(beta, law);
}

TEST_EACH(weighted_models_follow_their_laws_over_many_blocks, 4 * SHAPE_COUNT)
{
    pair_law law;
    RGM_OWNED(rgm_model) model = make_large(_i, &law, MOST_NODES);
    REQUIRE(model->blocks > 1);
    assert_pairs_follow(&law, model, 150);
}

TEST_EACH(weighted_closed_forms_equal_the_sums, 4 * SHAPE_COUNT)
{
    pair_law law;
    RGM_OWNED(rgm_model) model = make_large(_i, &law, 200);
    assert_sums_match(&law, model, 1e-10);
}

/* Enough nodes for the finest classes, sorted on several threads. With no pair capped, a node
 * expects the degree w (1 - w/S), and its variance is that less the sum of the squares. */
TEST_EACH(many_distinct_weights_give_their_degrees, 2)
{
    enum {
        N = 400000,
        GROUPS = 97
    };
    RGM_POOL(pool);
    double *many = rgm_pool_array(context, &pool, N, sizeof *many);
    uint64_t *degrees = rgm_pool_array(context, &pool, N, sizeof *degrees);
    OK(pool.status);
    double sum = 0;
    for (size_t u = 0; u < N; u++) {
        sum += many[u] = 1 + ((double)(u % GROUPS) + rgm_random_unit(&context->stream)) / 32;
    }
    RGM_OWNED(rgm_model) model = NULL;
    RGM_OWNED(rgm_model) on_one_thread = NULL;
    RGM_OWNED(rgm_graph) graph = NULL;
    OK(rgm_context_set_threads(context, 3));
    OK(rgm_model_chung_lu(context, N, many, NULL, _i ? RGM_DIRECTED : 0, &model));
    OK(rgm_context_set_threads(context, 1));
    context->isa = RGM_ISA_BASELINE;
    OK(rgm_model_chung_lu(context, N, many, NULL, _i ? RGM_DIRECTED : 0, &on_one_thread));
    assert_same_sample(model, on_one_thread);
    assert_reproducible(model);
    OK(rgm_model_sample(context, model, &graph));
    OK(rgm_graph_degrees(context, graph, RGM_IN, degrees));
    double observed[GROUPS] = {0};
    double expected[GROUPS] = {0};
    double total = 0;
    for (size_t u = 0; u < N; u++) {
        observed[u % GROUPS] += (double)degrees[u];
        expected[u % GROUPS] += many[u] * (1 - many[u] / sum);
        total += many[u] * (1 - many[u] / sum) / (_i ? 1 : 2);
    }
    ck_assert_double_gt(chi_square_p(observed, expected, GROUPS), TEST_LEVEL);
    assert_close(rgm_model_expected_edges(model), total, 1e-11);
    assert_total_plausible((double)graph->edges, 1, total, total);
}

TEST(beta_is_reproducible)
{
    pair_law law;
    RGM_OWNED(rgm_model) model = make_large(1, &law, MOST_NODES);
    assert_reproducible(model);
}

TEST(extreme_weights_give_certain_graphs)
{
    static const struct {
        const char *spec;
        uint64_t edges;
    } cases[] = {
        {"chung-lu weights=0,-0,0", 0},
        {"chung-lu weights=5", 0},
        {"chung-lu weights=1e300,1e300,1e300,5e-324", 3},
        {"chung-lu weights=1e300,2,2,2,0 directed", 6},
        {"beta weights=1.7e308,1.7e308,1e200,0", 3},
        {"beta weights=1e300,1e-200,1e-200 directed", 4},
    };
    for (size_t i = 0; i < RGM_COUNT_OF(cases); i++) {
        RGM_OWNED(rgm_model) model = model_of(cases[i].spec);
        RGM_OWNED(rgm_graph) graph = sample_of(cases[i].spec);
        ck_assert_uint_eq(graph->edges, cases[i].edges);
        ck_assert_double_eq_tol(rgm_model_expected_edges(model), (double)cases[i].edges, 1e-9);
    }
    RGM_OWNED(rgm_model) empty = NULL;
    RGM_OWNED(rgm_graph) graph = NULL;
    OK(rgm_model_beta(context, 0, NULL, NULL, 0, &empty));
    OK(rgm_model_sample(context, empty, &graph));
    ck_assert_uint_eq(graph->n + graph->edges, 0);
}

TEST(weighted_models_refuse_bad_arguments)
{
    static const char *const cases[][2] = {
        {"chung-lu weights=1,2 in-weights=2,1", "only if it is directed"},
        {"chung-lu weights=1,2 in-weights=2,2 directed", "the sums must be equal"},
        {"chung-lu weights=1e308,1e308", "must be finite"},
        {"beta weights=1,2 in-weights=2 directed", "in-weights has 1 values"},
        {"beta weights=1,2 loops", "loops"},
    };
    rgm_model *model;
    for (size_t i = 0; i < RGM_COUNT_OF(cases); i++) {
        FAILS(rgm_model_from_spec(context, cases[i][0], &model), RGM_ERROR_ARGUMENT, cases[i][1]);
    }
    FAILS(rgm_model_beta(context, 2, NULL, NULL, 0, &model), RGM_ERROR_ARGUMENT, "weights is NULL");
    FAILS(rgm_model_beta(context, 2, (double[]){1, -2}, NULL, 0, &model), RGM_ERROR_ARGUMENT,
          "weights[1] is -2");
    FAILS(rgm_model_beta(context, 2, weights, (double[]){NAN, 1}, RGM_DIRECTED, &model),
          RGM_ERROR_ARGUMENT, "in-weights[0] is nan");
    FAILS(rgm_model_chung_lu(context, 1, (double[]){INFINITY}, NULL, 0, &model), RGM_ERROR_ARGUMENT,
          "weights[0] is inf");
    FAILS(rgm_model_chung_lu(context, UINT64_MAX, weights, NULL, 0, &model), RGM_ERROR_ARGUMENT,
          "n is");
}
