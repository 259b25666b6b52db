/* The null `strengths` is uniform on its polytope. Each case gives the polytope as a point and a
 * basis, and the volumes come from a fine grid over that basis's coefficients. */
#include "graph/weights.h"
#include "inference/starts.h"
#include "inference/support.h"

#include <math.h>

enum {
    MOST_EDGES = 9,
    BINS = 5,
    GRID = 1000,
    SAMPLES = 10000
};

/* The weights run from 0 to 1. */
typedef struct {
    uint64_t n, edges;
    uint32_t flags;
    rgm_node ends[2 * MOST_EDGES];
    double weights[MOST_EDGES];
    double basis[2][MOST_EDGES];
    size_t shown[2]; /* Two edges whose weights fix the point. */
} polytope_case;

static const polytope_case cases[] = {
    /* A hexagon has no four-cycle. */
    {6,
     6,
     0,
     {0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 0},
     {0, 1, 0.2, 0.9, 0.1, 0.8},
     {{1, -1, 1, -1, 1, -1}},
     {0, 0}},
    /* Two triangles and a path have no even cycle. */
    {7,
     8,
     0,
     {0, 1, 0, 2, 1, 2, 2, 3, 3, 4, 4, 5, 4, 6, 5, 6},
     {0.5, 0.6, 0.5, 0, 1, 0.3, 0.3, 0.6},
     {{1, -1, -1, 2, -2, 1, 1, -1}},
     {3, 3}},
    /* The complete graph on four nodes. */
    {4,
     6,
     0,
     {0, 1, 2, 3, 0, 2, 1, 3, 0, 3, 1, 2},
     {0, 0.2, 0.6, 1, 0.4, 0.4},
     {{1, 1, 0, 0, -1, -1}, {0, 0, 1, 1, -1, -1}},
     {0, 2}},
    /* Arcs from two nodes to three, in a corner, beside arcs that are pinned at the least. */
    {5,
     9,
     RGM_DIRECTED,
     {0, 2, 0, 3, 0, 4, 1, 2, 1, 3, 1, 4, 2, 0, 2, 1, 3, 0},
     {0, 0, 1, 1, 1, 0, 0, 0, 0},
     {{1, 0, -1, -1, 0, 1}, {0, 1, -1, 0, -1, 1}},
     {0, 1}},
    /* Two squares that share an edge. One is pinned, since it has a least weight of each sign. */
    {6,
     7,
     0,
     {0, 1, 1, 2, 2, 3, 3, 0, 1, 4, 4, 5, 5, 0},
     {0.4, 0.6, 0.2, 1, 0, 0, 0.6},
     {{1, -1, 1, -1}},
     {0, 0}},
};

static size_t cell_of(const polytope_case *own, const double *weights)
{
    return BINS * (size_t)fmin(weights[own->shown[0]] * BINS, BINS - 1) +
           (size_t)fmin(weights[own->shown[1]] * BINS, BINS - 1);
}

static void find_volumes(const polytope_case *own, double *shares)
{
    double total = 0;
    for (int i = 0; i < GRID; i++) {
        for (int j = 0; j < GRID; j++) {
            double weights[MOST_EDGES] = {0};
            bool inside = true;
            for (size_t edge = 0; edge < own->edges; edge++) {
                weights[edge] = own->weights[edge] +
                                ((2 * i + 1.0) / GRID - 1) * own->basis[0][edge] +
                                ((2 * j + 0.7) / GRID - 1) * own->basis[1][edge];
                inside &= weights[edge] >= 0 && weights[edge] <= 1;
            }
            if (inside) {
                shares[cell_of(own, weights)]++;
                total++;
            }
        }
    }
    for (size_t cell = 0; cell < (size_t)BINS * BINS; cell++) {
        shares[cell] /= total;
    }
}

static void assert_same_strengths(const rgm_graph *one, const rgm_graph *other)
{
    RGM_POOL(pool);
    double *strengths = rgm_pool_array(context, &pool, 2 * one->n, sizeof *strengths);
    OK(pool.status);
    for (uint32_t direction = RGM_OUT; direction <= RGM_IN; direction++) {
        OK(rgm_strengths(context, one, direction, strengths));
        OK(rgm_strengths(context, other, direction, strengths + one->n));
        for (size_t node = 0; node < one->n; node++) {
            REQUIRE(fabs(strengths[node] - strengths[one->n + node]) < 1e-9);
        }
    }
}

TEST_EACH(strengths_is_uniform_by_volume, RGM_COUNT_OF(cases))
{
    const polytope_case *own = &cases[_i];
    RGM_OWNED(rgm_graph) graph = make_graph(own->n, own->flags, own->ends, own->edges);
    double *weights;
    OK(rgm_add_weight(context, graph, "weight", &weights));
    memcpy(weights, own->weights, own->edges * sizeof *weights);
    RGM_NULL(null);
    OK(rgm_null_named(context, graph, "strengths", &(rgm_fit_options){0}, 1, &null));
    double shares[BINS * BINS] = {0};
    double counts[BINS * BINS] = {0};
    double biased[BINS * BINS] = {0};
    find_volumes(own, shares);
    for (int i = 0; i < SAMPLES; i++) {
        RGM_OWNED(rgm_graph) sample = NULL;
        OK(rgm_null_draw_once(context, &null, graph, &sample));
        assert_same_strengths(graph, sample);
        size_t cell = cell_of(own, sample->weight->reals);
        REQUIRE(shares[cell] > 0);
        counts[cell]++;
        biased[i % 8 ? cell : cell_of(own, own->weights)]++;
    }
    ck_assert_double_gt(chi_square_p(counts, shares, RGM_COUNT_OF(shares)), TEST_LEVEL);
    ck_assert_double_lt(chi_square_p(biased, shares, RGM_COUNT_OF(shares)), TEST_LEVEL);
}

/* Most weights tie at the least, which is a corner where single cycles cannot move. */
TEST_EACH(tied_weights_leave_their_corner, 2)
{
    RGM_OWNED(rgm_graph) graph = sample_of(_i ? "gnm n=60 m=600 directed" : "gnm n=60 m=400");
    double *weights;
    OK(rgm_add_weight(context, graph, "weight", &weights));
    for (uint64_t edge = 0; edge < graph->edges; edge++) {
        weights[edge] = rgm_random_below(&context->stream, 4) ? 1 : 9;
    }
    RGM_NULL(null);
    RGM_OWNED(rgm_graph) sample = NULL;
    OK(rgm_null_named(context, graph, "strengths", &(rgm_fit_options){0}, 1, &null));
    OK(rgm_null_draw_once(context, &null, graph, &sample));
    assert_same_strengths(graph, sample);
    ck_assert(null.sampler->judge(&null, NULL, NULL));
    uint64_t inside = 0;
    for (uint64_t edge = 0; edge < graph->edges; edge++) {
        double weight = sample->weight->reals[edge];
        REQUIRE(weight >= 1 && weight <= 9);
        inside += weight > 1.001 && weight < 8.999;
    }
    ck_assert_uint_gt(inside, graph->edges * 3 / 4);
}
