#include "core/text.h"
#include "model/laws/checks.h"
#include "model/theory/close_pair.h"

#include <math.h>
#include <string.h>

typedef struct {
    uint64_t n;
    double r;
    uint32_t dimension;
    uint32_t space;
} geometry;

static const double *axis_of(const rgm_result *points, uint32_t axis)
{
    char column[16];
    rgm_format(column, sizeof column, "x%u", axis + 1);
    return rgm_result_column_data(points, "points", column);
}

static double squared_gap(const geometry *g, double a, double b)
{
    double gap = fabs(a - b);
    gap = g->space == RGM_TORUS && gap > 0.5 ? 1 - gap : gap;
    return gap * gap;
}

static const geometry brute_force_cases[] = {
    {4000, 0.02, 2, RGM_CUBE},  {4000, 0.02, 2, RGM_TORUS}, {3000, 0.2, 2, RGM_CUBE},
    {2400, 0.2, 2, RGM_TORUS},  {2000, 0.25, 1, RGM_CUBE},  {2000, 0.01, 1, RGM_TORUS},
    {800, 0.49, 1, RGM_TORUS},  {800, 0.5, 2, RGM_TORUS},   {800, 0.6, 2, RGM_TORUS},
    {600, 1.2, 2, RGM_CUBE},    {6500, 0.2, 4, RGM_TORUS},  {6500, 0.22, 5, RGM_CUBE},
    {500, 2.4, 50, RGM_CUBE},   {400, 1e300, 3, RGM_TORUS}, {400, 0, 2, RGM_CUBE},
    {100, 4.4, 256, RGM_TORUS}, {0, 0.1, 2, RGM_CUBE},      {1, 0.1, 2, RGM_TORUS},
    {3200, 0.45, 7, RGM_CUBE},  {2000, 0.4, 6, RGM_TORUS},  {3000, 0.3, 5, RGM_CUBE},
};

TEST_EACH(geometric_equals_brute_force_on_its_points, RGM_COUNT_OF(brute_force_cases))
{
    const geometry *g = &brute_force_cases[_i];
    RGM_OWNED(rgm_model) model = NULL;
    RGM_OWNED(rgm_graph) graph = NULL;
    RGM_OWNED(rgm_result) points = NULL;
    RGM_OWNED(rgm_context) twin = rgm_context_new(1);
    OK(rgm_model_geometric(context, g->n, g->r, g->dimension, g->space, 0, &model));
    OK(rgm_model_sample(context, model, &graph));
    OK(rgm_model_points(twin, model, &points));
    ck_assert_uint_eq(rgm_key_draw(context).low, rgm_key_draw(twin).low);
    ck_assert_uint_eq(rgm_result_row_count(points, "points"), g->n);
    static const double *axes[256];
    for (uint32_t axis = 0; axis < g->dimension; axis++) {
        axes[axis] = axis_of(points, axis);
    }
    uint64_t *edges = sorted_edges(graph);
    size_t matched = 0;
    for (uint64_t u = 0; u < g->n; u++) {
        for (uint64_t v = u + 1; v < g->n; v++) {
            double squares = 0;
            for (uint32_t axis = 0; axis < g->dimension && squares <= g->r * g->r; axis++) {
                squares += squared_gap(g, axes[axis][u], axes[axis][v]);
            }
            REQUIRE(squares > g->r * g->r || edges[matched++] == (u << 32 | v));
        }
    }
    free(edges);
    ck_assert_uint_eq(matched, graph->edges);
}

/* The boxes cut across the cells, and their counts must be neither more nor less even than chance.
 */
TEST(points_are_independent_and_uniform)
{
    enum {
        SIDE = 7,
        BOXES = SIDE * SIDE * SIDE,
        SAMPLES = 100
    };
    RGM_OWNED(rgm_model) model = model_of("geometric n=10000 r=0.22 dimension=3");
    double statistic = 0;
    for (int sample = 0; sample < SAMPLES; sample++) {
        RGM_OWNED(rgm_result) points = NULL;
        OK(rgm_model_points(context, model, &points));
        const double *axes[] = {axis_of(points, 0), axis_of(points, 1), axis_of(points, 2)};
        double counts[BOXES] = {0};
        for (size_t node = 0; node < model->n; node++) {
            size_t box = 0;
            for (size_t axis = 0; axis < 3; axis++) {
                REQUIRE(axes[axis][node] >= 0 && axes[axis][node] < 1);
                box = box * SIDE + (size_t)(axes[axis][node] * SIDE);
            }
            counts[box]++;
        }
        for (size_t box = 0; box < BOXES; box++) {
            statistic += pow(counts[box] - 10000.0 / BOXES, 2) / (10000.0 / BOXES);
        }
    }
    assert_total_plausible(statistic, SAMPLES, BOXES - 1, 2 * (BOXES - 1));
}

static const geometry pair_cases[] = {
    {2, 0.3, 1, RGM_CUBE},  {2, 0.9, 5, RGM_CUBE},   {2, 0.45, 3, RGM_TORUS},
    {2, 1.7, 20, RGM_CUBE}, {2, 0.8, 10, RGM_TORUS},
};

TEST_EACH(two_points_are_joined_as_often_as_expected, RGM_COUNT_OF(pair_cases))
{
    const geometry *g = &pair_cases[_i];
    RGM_OWNED(rgm_model) model = NULL;
    OK(rgm_model_geometric(context, g->n, g->r, g->dimension, g->space, 0, &model));
    RGM_OWNED(graph_law) law = graph_law_new(false);
    graph_law_add(law, (const rgm_node[]){0, 1}, 0, 1 - rgm_model_expected_edges(model));
    graph_law_add(law, (const rgm_node[]){0, 1}, 1, rgm_model_expected_edges(model));
    assert_model_follows(law, model, 50000);
}

TEST(close_pair_probability_matches_formulas)
{
    bool exact;
    double r = 0.3;
    assert_close(rgm_close_pair_probability(2, false, r, &exact),
                 M_PI * r * r - 8 * pow(r, 3) / 3 + pow(r, 4) / 2, 1e-13);
    assert_close(rgm_close_pair_probability(3, true, r, &exact), 4 * M_PI * pow(r, 3) / 3, 1e-13);
    REQUIRE(exact);
    r = 0.6; /* A disc, less four segments. */
    assert_close(rgm_close_pair_probability(2, true, r, &exact),
                 M_PI * r * r - 4 * (r * r * acos(0.5 / r) - sqrt(r * r - 0.25) / 2), 1e-5);
    REQUIRE(!exact);
    for (uint32_t dimension = 2; dimension <= 128; dimension *= 4) {
        for (int torus = 0; torus < 2; torus++) {
            r = torus ? 0.5 : 1; /* The integral takes over from the formula here. */
            assert_close(rgm_close_pair_probability(dimension, torus, r + 1e-12, &exact),
                         rgm_close_pair_probability(dimension, torus, r, &exact),
                         dimension < 100 ? 1e-4 : 0.1);
        }
    }
}

TEST_EACH(geometric_is_reproducible, 2)
{
    RGM_OWNED(rgm_model) model =
        model_of(_i ? "geometric n=20000 r=0.06 dimension=3 torus=1" : "geometric n=3000 r=0.2");
    assert_reproducible(model);
}

TEST(geometric_refuses_bad_arguments)
{
    rgm_model *model;
    FAILS(rgm_model_geometric(context, 9, -1, 2, 0, 0, &model), RGM_ERROR_ARGUMENT, "r is -1");
    FAILS(rgm_model_geometric(context, 9, NAN, 2, 0, 0, &model), RGM_ERROR_ARGUMENT, "r is nan");
    FAILS(rgm_model_geometric(context, 9, 1, 0, 0, 0, &model), RGM_ERROR_ARGUMENT, "1 to 256");
    FAILS(rgm_model_geometric(context, 9, 1, 2, 2, 0, &model), RGM_ERROR_ARGUMENT, "space is 2");
    FAILS(rgm_model_geometric(context, 9, 1, 2, 0, 1, &model), RGM_ERROR_ARGUMENT, "directed");
    FAILS(rgm_model_from_spec(context, "geometric n=9 r=1 torus=2", &model), RGM_ERROR_ARGUMENT,
          "torus is 2");
    RGM_OWNED(rgm_model) tree = model_of("tree n=3");
    RGM_OWNED(rgm_model) huge = model_of("geometric n=4e9 r=0.1 dimension=256");
    rgm_result *points;
    FAILS(rgm_model_points(context, tree, &points), RGM_ERROR_ARGUMENT, "only geometric");
    FAILS(rgm_model_points(context, NULL, &points), RGM_ERROR_ARGUMENT, "model is NULL");
    OK(rgm_context_set_memory_limit(context, 1 << 30));
    FAILS(rgm_model_points(context, huge, &points), RGM_ERROR_MEMORY, "points");
}
