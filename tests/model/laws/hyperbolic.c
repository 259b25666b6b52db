#include "model/theory/hyperbolic_theory.h"
#include "numeric/elementary.h"
#include "numeric/special.h"
#include "support/law.h"

#include <math.h>

static const struct {
    uint64_t n;
    double exponent, radius;
} disks[] = {{1500, 3, 11}, {1500, 2.1, 14}, {800, 1.2, 20},
             {900, 21, 9},  {200, 2.5, 1.5}, {3, 3, 4}};

typedef struct {
    const double *radii, *angles;
} points;

static points points_of(const rgm_graph *graph)
{
    const rgm_attribute *radius;
    const rgm_attribute *angle;
    OK(rgm_graph_attribute(context, graph, RGM_OF_NODES, "radius", &radius));
    OK(rgm_graph_attribute(context, graph, RGM_OF_NODES, "angle", &angle));
    return (points){rgm_attribute_reals(radius), rgm_attribute_reals(angle)};
}

static double distance(points all, uint64_t u, uint64_t v)
{
    double sine = sin((all.angles[u] - all.angles[v]) / 2);
    return acosh(cosh(all.radii[u] - all.radii[v]) +
                 2 * sinh(all.radii[u]) * sinh(all.radii[v]) * sine * sine);
}

static rgm_graph *sample_disk(uint64_t n, double exponent, double radius, double temperature)
{
    RGM_OWNED(rgm_model) model = NULL;
    rgm_graph *graph;
    OK(rgm_model_hyperbolic_by_radius(context, n, exponent, radius, temperature, 0, &model));
    OK(rgm_model_sample(context, model, &graph));
    return graph;
}

/* Entry u n + v, for u < v. The caller frees it. */
static bool *matrix_of(const rgm_graph *graph)
{
    bool *joined = calloc(graph->n * graph->n, sizeof *joined);
    for (uint64_t edge = 0; edge < graph->edges; edge++) {
        uint64_t u = rgm_min(graph->ends[2 * edge], graph->ends[2 * edge + 1]);
        uint64_t v = rgm_max(graph->ends[2 * edge], graph->ends[2 * edge + 1]);
        REQUIRE(u < v && !joined[u * graph->n + v]);
        joined[u * graph->n + v] = true;
    }
    return joined;
}

TEST_EACH(cold_points_are_joined_just_when_they_are_near, 2 * RGM_COUNT_OF(disks))
{
    size_t which = (size_t)_i / 2;
    double radius = disks[which].radius;
    RGM_OWNED(rgm_graph) graph =
        sample_disk(disks[which].n, disks[which].exponent, radius, _i % 2 ? 1e-12 : 0);
    points all = points_of(graph);
    bool *joined = matrix_of(graph);
    for (uint64_t u = 0; u < graph->n; u++) {
        for (uint64_t v = u + 1; v < graph->n; v++) {
            REQUIRE(joined[u * graph->n + v] == (distance(all, u, v) < radius));
        }
    }
    free(joined);
}

enum {
    BINS = 24
};

/* Among the pairs of each range of distances, the edges and their mean and variance. */
typedef struct {
    double edges[BINS], mean[BINS], variance[BINS];
} tally;

static void add_pairs(const rgm_graph *graph, double radius, double temperature, tally *sums)
{
    points all = points_of(graph);
    bool *joined = matrix_of(graph);
    for (uint64_t u = 0; u < graph->n; u++) {
        for (uint64_t v = u + 1; v < graph->n; v++) {
            double log_odds = (radius - distance(all, u, v)) / (2 * temperature);
            double p = 1 / (1 + exp(-log_odds));
            size_t bin = (size_t)fmin(fmax(2 * log_odds + 18, 0), BINS - 1);
            sums->edges[bin] += joined[u * graph->n + v];
            sums->mean[bin] += p;
            sums->variance[bin] += p * (1 - p);
        }
    }
    free(joined);
}

static double p_value(const tally *sums)
{
    double statistic = 0;
    double freedom = 0;
    for (size_t bin = 0; bin < BINS; bin++) {
        if (sums->variance[bin] > 20) {
            statistic += pow(sums->edges[bin] - sums->mean[bin], 2) / sums->variance[bin];
            freedom++;
        }
    }
    return rgm_chi_square_tail(statistic, freedom);
}

static const struct {
    uint64_t n, graphs;
    double exponent, radius, temperature;
} warm[] = {
    {1000, 2, 2.6, 9, 0.5}, {1000, 2, 2.1, 9, 0.1}, {700, 2, 5, 12, 1.5}, {4, 30000, 2, 3, 0.4}};

TEST_EACH(warm_points_are_joined_with_the_stated_chance, RGM_COUNT_OF(warm))
{
    for (int biased = 0; biased < 2; biased++) {
        RGM_OWNED(rgm_model) model = NULL;
        OK(rgm_model_hyperbolic_by_radius(context, warm[_i].n, warm[_i].exponent, warm[_i].radius,
                                          warm[_i].temperature * (biased ? 1.25 : 1), 0, &model));
        tally sums = {0};
        for (uint64_t i = 0; i < warm[_i].graphs; i++) {
            RGM_OWNED(rgm_graph) graph = NULL;
            OK(rgm_model_sample(context, model, &graph));
            add_pairs(graph, warm[_i].radius, warm[_i].temperature, &sums);
        }
        ck_assert(biased ? p_value(&sums) < TEST_LEVEL : p_value(&sums) > TEST_LEVEL);
    }
}

/* Over a grid that is even in the angle and in the logarithm of the mass within the radius. */
static double p_of_points(const rgm_graph *graph, double exponent, double radius)
{
    enum {
        SIDE = 20
    };
    double counts[SIDE * SIDE] = {0};
    double chances[SIDE * SIDE];
    points all = points_of(graph);
    double alpha = (exponent - 1) / 2;
    for (uint64_t u = 0; u < graph->n; u++) {
        double mass = (cosh(alpha * all.radii[u]) - 1) / (cosh(alpha * radius) - 1);
        size_t ring = (size_t)fmin(-3 * log(mass), SIDE - 1);
        counts[ring * SIDE + (size_t)(all.angles[u] / (2 * M_PI) * SIDE)]++;
    }
    for (size_t ring = 0; ring < SIDE; ring++) {
        double inner = ring == SIDE - 1 ? 0 : exp(-(double)(ring + 1) / 3);
        for (size_t i = 0; i < SIDE; i++) {
            chances[ring * SIDE + i] = (exp(-(double)ring / 3) - inner) / SIDE;
        }
    }
    return chi_square_p(counts, chances, RGM_COUNT_OF(counts));
}

TEST(the_points_have_the_stated_law)
{
    RGM_OWNED(rgm_graph) graph = sample_disk(200000, 2.5, 28, 0);
    ck_assert_double_gt(p_of_points(graph, 2.5, 28), TEST_LEVEL);
    ck_assert_double_lt(p_of_points(graph, 2.6, 28), TEST_LEVEL);
}

static const struct {
    double exponent, temperature, mean_degree;
} wanted[] = {{3, 0, 8}, {2.1, 0, 3}, {1.5, 0.3, 10}, {2.5, 0.9, 6}, {15, 0.5, 20}, {3, 2, 5}};

TEST_EACH(the_mean_degree_is_the_one_that_was_asked_for, RGM_COUNT_OF(wanted))
{
    const double graphs = 1500;
    RGM_OWNED(rgm_model) model = NULL;
    OK(rgm_model_hyperbolic(context, 100, wanted[_i].exponent, wanted[_i].mean_degree,
                            wanted[_i].temperature, 0, &model));
    double sum = 0;
    double squares = 0;
    for (int i = 0; i < graphs; i++) {
        RGM_OWNED(rgm_graph) graph = NULL;
        OK(rgm_model_sample(context, model, &graph));
        double excess = (double)graph->edges / 50 - wanted[_i].mean_degree;
        sum += excess;
        squares += excess * excess;
    }
    ck_assert_double_lt(fabs(sum), TEST_LEVEL_SD * sqrt(squares));
}

/* Krioukov et al. 2010, for a large disk. */
TEST(the_density_has_the_published_limit)
{
    for (int i = 0; i < 9; i++) {
        rgm_hyperbolic_law law = {(double[]){0.9, 1, 10}[i / 3], 50,
                                  (double[]){0, 0.05, 0.5}[i % 3]};
        double warmth =
            law.temperature > 0 ? M_PI * law.temperature / sin(M_PI * law.temperature) : 1;
        double limit = 2 / M_PI * pow(law.alpha / (law.alpha - 0.5), 2) * exp(-25) * warmth;
        ck_assert_double_eq_tol(rgm_hyperbolic_density(context, &law) / limit, 1, 3e-4);
    }
}

TEST(impossible_disks_are_refused_with_the_range)
{
    rgm_model *model;
    FAILS(rgm_model_hyperbolic(context, 100, 1, 5, 0, 0, &model), RGM_ERROR_ARGUMENT, "1.01 to 21");
    FAILS(rgm_model_hyperbolic(context, 100, 3, 70, 0, 0, &model), RGM_ERROR_ARGUMENT, "and 58.");
    FAILS(rgm_model_hyperbolic(context, 100, 3, 5, -1, 0, &model), RGM_ERROR_ARGUMENT,
          "temperature");
    FAILS(rgm_model_from_spec(context, "hyperbolic n=9 exponent=3", &model), RGM_ERROR_ARGUMENT,
          "either mean-degree or radius");
}

TEST(the_elementary_functions_match_libm)
{
    for (int i = -1000; i <= 1000; i++) {
        double x = i * 0.0599;
        ck_assert_double_eq_tol(rgm_exp(x) / exp(x), 1, 1e-14);
        ck_assert_double_ge(rgm_power_of_two_above(x), exp2(x));
        ck_assert_double_le(rgm_log2_below(exp2(x)), x + 1e-14);
        rgm_direction_vector unit = rgm_unit_vector(i / 2000.0);
        ck_assert_double_lt(hypot(unit.x - cos(i * M_PI / 1000), unit.y - sin(i * M_PI / 1000)),
                            2e-15);
    }
}
