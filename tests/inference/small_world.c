#include "support.h"

#include <math.h>

static rgm_result *indices_of(const char *spec, const char *null)
{
    RGM_OWNED(rgm_graph) graph = sample_of(spec);
    rgm_result *result;
    rgm_test_options options = {sizeof options, .null_name = null, .samples = 30};
    OK(rgm_test_small_world(context, graph, &options, &result));
    return result;
}

static double index_of(const rgm_result *result, const char *column, size_t row)
{
    return rgm_result_real(result, "small_world", column, row);
}

TEST(the_indices_of_a_ring_follow_their_definitions)
{
    RGM_OWNED(rgm_result) result = indices_of("watts-strogatz n=61 k=6 p=0", "gnm");
    double distance = rgm_result_real(result, "statistics", "observed", 2);
    double null_distance = rgm_result_real(result, "statistics", "mean", 2);
    ck_assert_double_eq_tol(distance, 5.5, 1e-12);
    for (size_t row = 0; row < 2; row++) {
        double null = rgm_result_real(result, "statistics", "mean", row);
        ck_assert_str_eq(rgm_result_text(result, "small_world", "clustering", row),
                         row ? "transitivity" : "mean-clustering");
        ck_assert_double_eq_tol(index_of(result, "lattice", row), 0.6, 1e-12);
        ck_assert_double_eq_tol(index_of(result, "sigma", row),
                                (0.6 / null) / (distance / null_distance), 1e-12);
        ck_assert_double_eq_tol(index_of(result, "omega", row), null_distance / distance - 1,
                                1e-12);
    }
    ck_assert(has_note(result, "sigma = ") && has_note(result, "pairs that a path joins"));
}

TEST(omega_runs_from_lattice_to_random)
{
    RGM_OWNED(rgm_result) ring = indices_of("watts-strogatz n=300 k=8 p=0", NULL);
    RGM_OWNED(rgm_result) small = indices_of("watts-strogatz n=300 k=8 p=0.1", NULL);
    RGM_OWNED(rgm_result) random = indices_of("gnm n=300 m=1250", NULL);
    ck_assert_double_lt(index_of(ring, "omega", 0), -0.7);
    ck_assert_double_eq_tol(index_of(small, "omega", 0), 0, 0.25);
    ck_assert_double_gt(index_of(small, "sigma", 0), 10);
    ck_assert_double_gt(index_of(random, "omega", 0), 0.9);
    ck_assert_double_eq_tol(index_of(random, "sigma", 0), 1, 0.6);
}

TEST(the_extremes_of_density_have_plain_answers)
{
    RGM_OWNED(rgm_result) complete = indices_of("gnp n=6 p=1 directed", NULL);
    ck_assert(index_of(complete, "sigma", 1) == 1 && index_of(complete, "omega", 1) == 0);
    RGM_OWNED(rgm_result) tree = indices_of("tree n=12", "connected");
    ck_assert(isnan(index_of(tree, "sigma", 0)) && isnan(index_of(tree, "omega", 0)));
    ck_assert(has_note(tree, "sigma is undefined") && has_note(tree, "omega is undefined"));
}
