#include "support/law.h"

static const double QUADRANTS[] = {0.5, 0.25, 0.15, 0.1};

/* Of the five levels from `shift` up, which the draws of a larger scale cut in several ways. */
static double p_of_levels(const rgm_graph *graph, unsigned shift, const double *quadrants)
{
    double counts[1024] = {0};
    double chances[1024];
    for (uint64_t arc = 0; arc < graph->edges; arc++) {
        counts[(graph->ends[2 * arc] >> shift & 31) << 5 |
               (graph->ends[2 * arc + 1] >> shift & 31)]++;
    }
    for (unsigned cell = 0; cell < 1024; cell++) {
        chances[cell] = 1;
        for (unsigned bit = 0; bit < 5; bit++) {
            chances[cell] *= quadrants[2 * (cell >> (5 + bit) & 1) + (cell >> bit & 1)];
        }
    }
    return chi_square_p(counts, chances, 1024);
}

TEST_EACH(each_level_picks_its_quadrant_independently, 3)
{
    unsigned scale = (unsigned[]){5, 20, 31}[_i];
    RGM_OWNED(rgm_model) model = NULL;
    RGM_OWNED(rgm_graph) graph = NULL;
    OK(rgm_model_rmat(context, scale, 500001, QUADRANTS, 0, &model));
    OK(rgm_model_sample(context, model, &graph));
    ck_assert_uint_eq(graph->edges, 500001);
    for (uint64_t end = 0; end < 2 * graph->edges; end++) {
        REQUIRE(graph->ends[end] < UINT64_C(1) << scale);
    }
    for (unsigned shift = 0; shift + 5 <= scale; shift++) {
        ck_assert_double_gt(p_of_levels(graph, shift, QUADRANTS), TEST_LEVEL);
    }
    ck_assert_double_lt(p_of_levels(graph, 0, (double[]){0.51, 0.24, 0.15, 0.1}), TEST_LEVEL);
}

TEST(the_arcs_are_independent)
{
    RGM_OWNED(graph_law) law = graph_law_new(true);
    for (rgm_node three = 0; three < 64; three++) {
        rgm_node ends[6];
        double weight = 1;
        for (size_t arc = 0; arc < 3; arc++) {
            rgm_node quadrant = three >> 2 * arc & 3;
            ends[2 * arc] = quadrant / 2;
            ends[2 * arc + 1] = quadrant % 2;
            weight *= QUADRANTS[quadrant];
        }
        graph_law_add(law, ends, 3, weight);
    }
    RGM_OWNED(rgm_model) model = NULL;
    OK(rgm_model_rmat(context, 1, 3, QUADRANTS, 0, &model));
    assert_model_follows(law, model, 40000);
}

TEST(a_quadrant_of_probability_zero_is_never_picked)
{
    RGM_OWNED(rgm_graph) graph = sample_of("rmat scale=14 m=1e6 probabilities=0.5,0.25,0.25,0");
    for (uint64_t arc = 0; arc < graph->edges; arc++) {
        REQUIRE((graph->ends[2 * arc] & graph->ends[2 * arc + 1]) == 0);
    }
    rgm_model *model;
    FAILS(rgm_model_rmat(context, 32, 1, QUADRANTS, 0, &model), RGM_ERROR_ARGUMENT, "1 to 31");
    FAILS(rgm_model_rmat(context, 3, 1, (double[]){0.5, 0.5, 0.5, 0}, 0, &model),
          RGM_ERROR_ARGUMENT, "sum to 1.5");
}
